//! Findings with their source lines. The repeats of a rule are folded under the first.

use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::{DIM, Detail, label, paint};
use crate::{
    lint::Report,
    model::{Finding, Severity},
    report::{excerpt::Excerpt, summary},
    text::{
        display::{printable, thousands},
        safety::Mask,
    },
};

const FOLDED_REPEATS: usize = 5;

pub(super) fn write(out: &mut impl Write, report: &Report<'_>, detail: Detail) -> io::Result<()> {
    if detail == Detail::Quiet {
        return report.findings.iter().filter(|finding| summary::is_pressing(finding)).try_for_each(
            |finding| {
                writeln!(
                    out,
                    "{}: {}[{}]: {}",
                    place(finding),
                    label(finding.severity),
                    finding.rule,
                    printable(&finding.message)
                )
            },
        );
    }
    for group in summary::groups(report, |finding| detail == Detail::Verbose || summary::is_pressing(finding))
    {
        writeln!(out, "{}", in_full(group[0], &report.mask))?;
        let listed = if detail == Detail::Verbose { group.len() } else { FOLDED_REPEATS };
        for repeat in group[1..].iter().take(listed) {
            writeln!(out, "  {} {}", paint(DIM, format_args!("also {}:", place(repeat))), message(repeat))?;
        }
        if let Some(more @ 1..) = group.len().checked_sub(1 + listed) {
            writeln!(
                out,
                "  {}",
                paint(DIM, format_args!("and {} more, which --verbose lists", thousands(more)))
            )?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn place(finding: &Finding<'_>) -> String {
    printable(&summary::place(finding)).into_owned()
}

fn message(finding: &Finding<'_>) -> String {
    format!("{}{}", printable(&finding.message), if finding.is_baselined { " (in the baseline)" } else { "" })
}

fn in_full(finding: &Finding<'_>, mask: &Mask) -> String {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Info => Level::INFO,
    };
    let place = finding.place();
    let (position, file) = (place.position(), printable(&place.source.name));
    let excerpt = Excerpt::of(place, mask);
    let snippet = Snippet::source(&excerpt.text)
        .line_start(position.line)
        .annotation(AnnotationKind::Primary.span(excerpt.marked.clone()));
    let mut group = level.primary_title(message(finding)).id(finding.rule).element(snippet.path(&*file));
    if let sharers @ 2.. = finding.affected.count() {
        group =
            group.element(Level::NOTE.message(format!("{} tools share this definition", thousands(sharers))));
    }
    if !finding.help.is_empty() {
        group = group.element(Level::HELP.message(printable(&finding.help)));
    }
    if let Some(command) = summary::fix_command(finding) {
        group = group.element(Level::NOTE.message(format!("fixable with {command}")));
    }
    // The renderer counts the column in the excerpt, which may have been cut.
    let origin = |column: usize| format!("{file}:{}:{column}\n", position.line);
    let column_in_excerpt = excerpt.text[..excerpt.marked.start].chars().count() + 1;
    Renderer::styled().term_width(1000).render(&[group]).replacen(
        &origin(column_in_excerpt),
        &origin(position.column),
        1,
    )
}
