//! Writes the report of `lint`: the findings, then the score and the fixes that would raise it most.

use std::io::{self, Write};

use anstyle::Style;

use super::{BAD, BOLD, DIM, Detail, FAIR, GOOD, bar, findings, paint, set};
use crate::{
    lint::{
        Report, Score,
        verdict::{Impact, Outcome},
    },
    model::Severity,
    report::{LintOutcome, best_fixes::BestFixes, choosing, summary},
    text::display::{counted, listed, printable, thousands},
};

const LISTED_ENTRIES: usize = 5;
const BAR_WIDTH: usize = 20;
/// Aligns a line with the rule's id in "Fix first".
const UNDER_RULE: &str = "         ";

pub(crate) fn write(out: &mut dyn Write, run: &LintOutcome<'_>, detail: Detail) -> io::Result<()> {
    for (report, failures) in &run.servers {
        findings::write(out, report, &report.findings, detail)?;
        if !detail.is_quiet {
            scorecard(out, report, run, detail)?;
        }
        if !failures.is_empty() {
            writeln!(
                out,
                "{} {}: {}",
                paint(BAD.bold(), "Failed"),
                printable(&report.server.source),
                listed(failures.iter().cloned())
            )?;
        }
        if run.servers.len() > 1 && !detail.is_quiet {
            writeln!(out)?;
        }
    }
    if let Some(set) = &run.set {
        set::write(out, run, set, detail)?;
    }
    fixed(out, run, detail)?;
    if run.servers.len() > 1 && !detail.is_quiet {
        let failed = run.servers.iter().filter(|(_, failures)| !failures.is_empty()).count();
        let unread = if run.errors.is_empty() {
            String::new()
        } else {
            format!("; {} could not be read", counted(run.errors.len(), "input"))
        };
        let passed = run.servers.len() - failed;
        let total = counted(run.servers.len(), "server");
        writeln!(
            out,
            "{}",
            paint(BOLD, format_args!("{passed} of {total} passed{}{unread}", set::verdict(run)))
        )?;
    }
    Ok(())
}

fn fixed(out: &mut dyn Write, run: &LintOutcome<'_>, detail: Detail) -> io::Result<()> {
    let Some((sentence, entries)) = summary::fixed(run) else { return Ok(()) };
    writeln!(out, "{}", paint(GOOD, printable(&sentence)))?;
    let limit = match detail {
        Detail { is_verbose: true, .. } => entries.len(),
        Detail { is_quiet: true, .. } => return Ok(()),
        _ => LISTED_ENTRIES,
    };
    entries
        .iter()
        .take(limit)
        .try_for_each(|entry| writeln!(out, "  {}", printable(&summary::entry(entry))))?;
    match entries.len().saturating_sub(limit) {
        0 => Ok(()),
        more => writeln!(
            out,
            "  {}",
            paint(DIM, format_args!("and {} more, which --verbose lists", thousands(more)))
        ),
    }
}

fn scorecard(
    out: &mut dyn Write,
    report: &Report<'_>,
    run: &LintOutcome<'_>,
    detail: Detail,
) -> io::Result<()> {
    let server = report.server;
    let score = report.scores.server;
    let source = paint(BOLD, printable(&server.source));
    if server.tools.is_empty() {
        writeln!(out, "Score for {source}: 0, because it has no tools")?;
        return summary::items(server).map_or(Ok(()), |items| writeln!(out, "{items}"));
    }
    let headline = paint(style_of(score).bold(), format_args!("{} ({})", score.whole(), score.grade()));
    writeln!(
        out,
        "Score for {source}: {headline}, with {} and {}",
        counted(server.tools.len(), "tool"),
        summary::tokens(server)
    )?;
    choosing::remarks(report, run).iter().try_for_each(|remark| writeln!(out, "{remark}"))?;
    if let Some(standing) = summary::standing(report) {
        writeln!(out, "{standing}")?;
    }
    for (category, &score) in &report.scores.categories {
        writeln!(
            out,
            "  {category:<12} {} {:>3}",
            paint(style_of(score), bar(score.tenths() / 100.0, BAR_WIDTH)),
            score.whole()
        )?;
    }
    if let Some(coverage) = summary::coverage(report) {
        writeln!(out, "{coverage}")?;
    }
    if let Some(items) = summary::items(server) {
        writeln!(out, "{items}")?;
    }
    if let Some(unknown) = summary::unknown_in_code(server) {
        writeln!(out, "{}", paint(FAIR, unknown))?;
    }
    verdicts(out, report)?;
    best_fixes(out, report, detail)?;
    let hides_notes = !detail.is_verbose && report.count(Severity::Info) > 0;
    writeln!(
        out,
        "{}{}",
        summary::found(report),
        if hides_notes { " (--verbose lists the notes)" } else { "" }
    )?;
    if let Some(fixable) = summary::fixable(report) {
        writeln!(out, "{fixable}")?;
    }
    if let Some(known) = summary::baseline_note(report) {
        writeln!(out, "{known}{}", if detail.is_verbose { "" } else { " (--verbose lists all)" })?;
    }
    if let Some(note) = summary::not_scored(report, run) {
        writeln!(out, "{}", paint(DIM, note))?;
    }
    Ok(())
}

fn verdicts(out: &mut dyn Write, report: &Report<'_>) -> io::Result<()> {
    writeln!(out, "Clients, by their known limits")?;
    let impacts = [
        (Impact::Refuses, "refuses", BAD),
        (Impact::MayRefuse, "may refuse", FAIR),
        (Impact::Degrades, "degrades", FAIR),
    ];
    for (impact, word, style) in impacts {
        for (target, rules) in summary::causes(report, impact) {
            writeln!(out, "  {} {target}: {rules}", paint(style, format_args!("{word:12}")))?;
        }
    }
    for (target, rules) in summary::causes(report, Impact::Unconfirmed) {
        let word = paint(DIM, format!("{:12}", "unknown"));
        writeln!(out, "  {word} {target}: an unconfirmed report of a refusal for {rules}")?;
    }
    let unknown_reason = format!(", since {}", summary::why_unknown(report));
    let mut on_one_line = |outcome: Outcome, word: &str, style: Style, reason: &str| {
        let verdicts =
            report.verdicts.iter().filter(|verdict| verdict.outcome == outcome && verdict.causes.is_empty());
        let targets: Vec<&str> = verdicts.map(|verdict| verdict.target).collect();
        if targets.is_empty() {
            return Ok(());
        }
        writeln!(out, "  {} {}{reason}", paint(style, format_args!("{word:12}")), targets.join(", "))
    };
    on_one_line(Outcome::Unknown, "unknown", DIM, &unknown_reason)?;
    on_one_line(Outcome::Accepts, "accepts", GOOD, "")
}

fn best_fixes(out: &mut dyn Write, report: &Report<'_>, detail: Detail) -> io::Result<()> {
    let BestFixes { fixes, further_rules } = BestFixes::of(report, detail);
    if !fixes.is_empty() {
        writeln!(out, "Fix first")?;
    }
    for fix in fixes {
        writeln!(
            out,
            "  {}  {} ({})",
            paint(GOOD, format_args!("{:>+5.1}", fix.gain)),
            fix.rule,
            fix.tally()
        )?;
        let Some(note) = fix.example else { continue };
        let place = paint(DIM, format_args!("{}:", printable(&summary::place(note))));
        writeln!(out, "{UNDER_RULE}{place} {}", printable(&note.message))?;
        if let Some(help) = fix.brief_help() {
            writeln!(out, "{UNDER_RULE}{} {}", paint(DIM, "help:"), printable(help))?;
        }
    }
    if further_rules > 0 {
        let rules = counted(further_rules, "more rule");
        writeln!(out, "  {}", paint(DIM, format_args!("and {rules}, which --verbose lists")))?;
    }
    Ok(())
}

pub(super) fn style_of(score: Score) -> Style {
    match score.grade() {
        'A' => GOOD,
        'B' | 'C' => FAIR,
        _ => BAD,
    }
}
