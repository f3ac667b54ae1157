//! Writes findings with their source lines. Further findings of the same rule are listed briefly under the
//! first, and those with one cause share an entry.

use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::{DIM, Detail, cost_table, label, paint};
use crate::{
    lint::Report,
    model::{Finding, Severity},
    report::{
        choosing::{self, CostTable},
        excerpt::Excerpt,
        folding::{self, Cause},
        summary,
    },
    text::{
        display::{printable, thousands},
        safety::Mask,
    },
};

const LISTED_REPEATS: usize = 5;
/// This is wide enough that the renderer never cuts an excerpt again.
const RENDER_WIDTH: usize = 1000;

/// `findings` are those of the report's server, or those about its set.
pub(super) fn write<'a>(
    out: &mut dyn Write,
    report: &Report<'a>,
    findings: &[Finding<'a>],
    detail: Detail,
) -> io::Result<()> {
    let is_shown = |finding: &Finding<'_>| detail.is_verbose || summary::is_listed_by_default(finding);
    if detail.is_quiet {
        for finding in findings.iter().filter(|finding| is_shown(finding)) {
            writeln!(
                out,
                "{}: {}[{}]: {}",
                place(finding),
                label(finding.severity),
                finding.rule,
                message(finding)
            )?;
        }
        return Ok(());
    }
    for group in summary::groups(report, findings, is_shown) {
        // A habit has its own help, so it is never reduced to a line under another fault.
        let (habits, others): (Vec<Cause<'_, '_>>, Vec<Cause<'_, '_>>) =
            folding::widest_first(&group).into_iter().partition(Cause::is_habit);
        for causes in habits.chunks(1).chain([&others[..]]) {
            entry(out, causes, &report.mask, detail)?;
        }
        if choosing::leads_report(group[0])
            && let Some(table) = CostTable::of(report.server, detail)
        {
            cost_table::write(out, &table)?;
            writeln!(out)?;
        }
    }
    Ok(())
}

/// Writes the first cause in full, and a line for each of the next few.
fn entry(out: &mut dyn Write, causes: &[Cause<'_, '_>], mask: &Mask, detail: Detail) -> io::Result<()> {
    let Some((first, others)) = causes.split_first() else { return Ok(()) };
    writeln!(out, "{}", in_full(first, mask))?;
    if detail.is_verbose {
        for finding in causes.iter().flat_map(|cause| &cause.findings).skip(1) {
            writeln!(out, "{}", also(finding))?;
        }
        return writeln!(out);
    }
    let (listed, left_out) = others.split_at(others.len().min(LISTED_REPEATS));
    for cause in listed {
        writeln!(out, "{}", also(cause.first()))?;
        if let Some(extent) = cause.extent(mask) {
            writeln!(out, "       {}", paint(DIM, extent))?;
        }
    }
    if !left_out.is_empty() {
        let more = thousands(folding::count_findings(left_out));
        writeln!(out, "  {}", paint(DIM, format_args!("and {more} more, which --verbose lists")))?;
    }
    writeln!(out)
}

fn also(finding: &Finding<'_>) -> String {
    format!("  {} {}", paint(DIM, format_args!("also {}:", place(finding))), message(finding))
}

fn place(finding: &Finding<'_>) -> String {
    printable(&summary::place(finding)).into_owned()
}

fn message(finding: &Finding<'_>) -> String {
    format!("{}{}", printable(&finding.message), if finding.is_baselined { " (in the baseline)" } else { "" })
}

fn in_full(cause: &Cause<'_, '_>, mask: &Mask) -> String {
    let finding = cause.first();
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Info => Level::INFO,
    };
    let place = finding.place();
    let position = place.position();
    let file = printable(&place.source.name);
    let excerpt = Excerpt::of(place, mask);
    let snippet = Snippet::source(&excerpt.text)
        .line_start(position.line)
        .annotation(AnnotationKind::Primary.span(excerpt.marked.clone()));
    let mut group = level.primary_title(message(finding)).id(finding.rule).element(snippet.path(&*file));
    if let Some(extent) = cause.extent(mask) {
        group = group.element(Level::NOTE.message(extent));
    }
    if !finding.help.is_empty() {
        group = group.element(Level::HELP.message(printable(&finding.help)));
    }
    if let Some(command) = summary::fix_command(finding) {
        group = group.element(Level::NOTE.message(format!("fixable with {command}")));
    }
    // The renderer counts the column from the start of the excerpt, which may not be the start of the line.
    // So replace the renderer's column with the real column.
    let location_line = |column: usize| format!("{file}:{}:{column}\n", position.line);
    let column_in_excerpt = excerpt.text[..excerpt.marked.start].chars().count() + 1;
    Renderer::styled().term_width(RENDER_WIDTH).render(&[group]).replacen(
        &location_line(column_in_excerpt),
        &location_line(position.column),
        1,
    )
}
