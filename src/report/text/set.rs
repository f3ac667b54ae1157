//! Writes the part of `lint`'s report that is about a set of servers: its findings, its totals and its table.

use std::io::{self, Write};

use super::{BAD, BOLD, DIM, Detail, FAIR, findings, lint::style_of, paint};
use crate::{
    lint::set::SetReport,
    model::Severity,
    report::{LintOutcome, set, summary},
    text::display::{clip, listed, printable, thousands},
};

const MAX_NAME_CHARACTERS: usize = 80;
const SCORE_WIDTH: usize = "100 (A)".len();

pub(super) fn write(
    out: &mut dyn Write,
    run: &LintOutcome<'_>,
    set: &SetReport,
    detail: Detail,
) -> io::Result<()> {
    for report in run.reports_with_set_findings() {
        findings::write(out, report, &report.set_findings, detail)?;
    }
    if !detail.is_quiet {
        writeln!(out, "{}: {}", paint(BOLD, "The set"), set::totals(run, set))?;
        table(out, run, set)?;
        if let Some(note) = set::shadowing_note(run, set) {
            writeln!(out, "{note}")?;
        }
        if let Some(found) = set::found(run) {
            let hides_some = !detail.is_verbose && !run.set_findings().all(summary::is_listed_by_default);
            writeln!(
                out,
                "Found {found} about the set{}",
                if hides_some { " (--verbose lists all)" } else { "" }
            )?;
        }
    }
    if let Some(sentence) = set::incompleteness(run, set) {
        writeln!(out, "{}", paint(FAIR, sentence))?;
    }
    if !set.failures.is_empty() {
        writeln!(out, "{} the set: {}", paint(BAD.bold(), "Failed"), listed(set.failures.iter().cloned()))?;
    }
    Ok(())
}

/// What follows "8 of 8 servers passed", so that the last line never sounds better than the set is.
pub(super) fn verdict(run: &LintOutcome<'_>) -> &'static str {
    let has_warning =
        || run.set_findings().any(|finding| finding.severity > Severity::Info && !finding.is_baselined);
    match &run.set {
        Some(set) if !set.failures.is_empty() => ", and the set failed",
        Some(_) if has_warning() => ", and the set needs attention",
        _ => "",
    }
}

fn table(out: &mut dyn Write, run: &LintOutcome<'_>, set: &SetReport) -> io::Result<()> {
    if set.members.is_empty() {
        return Ok(());
    }
    let name = |index: usize| {
        printable(&clip(&run.servers[index].0.server.source, MAX_NAME_CHARACTERS)).into_owned()
    };
    let longest_name = set.members.iter().map(|member| name(member.index).chars().count()).max();
    let name_width = longest_name.unwrap_or_default().max("Server".len());
    let headings: Vec<&str> = ["Tools", "Tokens"].into_iter().chain(set::ACCESS_HEADINGS).collect();
    let widths = || headings.iter().map(|heading| heading.len().max(thousands(set.tokens).len()));
    let row = |cells: Vec<String>| -> String {
        cells.iter().zip(widths()).map(|(cell, width)| format!("  {cell:>width$}")).collect()
    };
    let header = row(headings.iter().map(|&heading| heading.to_owned()).collect());
    writeln!(
        out,
        "{}",
        paint(DIM, format_args!("  {:name_width$}  {:>SCORE_WIDTH$}{header}", "Server", "Score"))
    )?;
    for member in &set.members {
        let (report, _) = &run.servers[member.index];
        let score = report.scores.server;
        let grade = format!("{} ({})", score.whole(), score.grade());
        let counts = [report.server.tools.len(), report.server.tokens()]
            .into_iter()
            .chain(member.access.values().copied());
        writeln!(
            out,
            "  {:name_width$}  {}{}",
            name(member.index),
            paint(style_of(score), format_args!("{grade:>SCORE_WIDTH$}")),
            row(counts.map(thousands).collect())
        )?;
    }
    Ok(())
}
