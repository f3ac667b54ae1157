//! Writes the report of `lint` for a pull request comment or a job summary.

use std::io::{self, Write};

use super::{code, fit, prose, unusable};
use crate::{
    lint::{Report, set::SetReport, verdict::Impact},
    model::{Finding, Severity},
    report::{
        Detail, LintOutcome,
        best_fixes::BestFixes,
        choosing::CostTable,
        folding::{self, Cause},
        set, summary,
    },
    text::display::{counted, listed, thousands},
};

const LISTED_SERVERS: usize = 20;
/// The limits on how many entries each rule gets, and on how many servers get an account of their score. The
/// first limit at which the report fits is used.
const LISTED_REPEATS: [usize; 3] = [10, 3, 1];

pub(crate) fn lint(out: &mut dyn Write, run: &LintOutcome<'_>, detail: Detail) -> io::Result<()> {
    let limits = if detail.is_verbose { [usize::MAX; 3] } else { LISTED_REPEATS };
    fit(out, detail, limits, |out, repeats| write(out, run, repeats, detail))
}

fn write(out: &mut dyn Write, run: &LintOutcome<'_>, repeats: usize, detail: Detail) -> io::Result<()> {
    let is_verbose = detail.is_verbose;
    writeln!(out, "## toolvet lint: {}", if run.passed { "passed" } else { "failed" })?;
    unusable(out, run.errors)?;
    let mut servers: Vec<&(Report<'_>, Vec<String>)> = run.servers.iter().collect();
    servers.sort_by(|a, b| summary::worst_first(a, b));
    table(out, run, &servers, if is_verbose { usize::MAX } else { LISTED_SERVERS })?;
    if let Some(set) = &run.set {
        about_set(out, run, set, repeats, detail)?;
    }
    if let Some((sentence, entries)) = summary::fixed(run) {
        writeln!(out, "\n{}\n", prose(&sentence))?;
        let lines = entries.iter().map(|entry| prose(&summary::entry(entry)));
        items(out, lines, repeats)?;
    }
    for (rank, (report, failures)) in servers.into_iter().enumerate() {
        let lead = CostTable::leading(report, detail).filter(|_| rank < repeats);
        let mut paragraphs = Vec::from_iter(lead.map(|table| cost_table(report, &table)));
        paragraphs.extend(notes(run, report, failures));
        if rank < repeats && !report.server.tools.is_empty() {
            paragraphs.extend(account_of_score(report, detail));
        }
        let groups = listed_groups(report, &report.findings, detail);
        if (run.servers.len() > 1 || run.set.is_some()) && paragraphs.len() + groups.len() > 0 {
            writeln!(out, "\n### {}", code(&report.server.source))?;
        }
        paragraphs.iter().try_for_each(|paragraph| writeln!(out, "\n{paragraph}"))?;
        groups.iter().try_for_each(|causes| findings_of_rule(out, report, causes, repeats))?;
    }
    Ok(())
}

fn cost_table(report: &Report<'_>, table: &CostTable) -> String {
    let (count, grouping) = (counted(report.server.tools.len(), "operation"), table.grouping);
    let mut text = format!(
        "**{count} are more than a client takes.** Choose some with `--{grouping}`:\n\n\
         | By {grouping} | Operations | Tokens |\n|---|--:|--:|"
    );
    for row in &table.rows {
        text += &format!("\n| {} | {} | {} |", cell(&row.name), thousands(row.tools), thousands(row.tokens));
    }
    if let Some(rest) = &table.left_out {
        text += &format!("\n\nThe table leaves out {rest}.");
    }
    text
}

/// A `|` ends a table's cell even inside a code span, and parsers disagree on whether a backslash escapes it.
fn cell(text: &str) -> String {
    code(&text.replace('|', r"\u{7c}"))
}

/// The causes of the findings to list, by rule.
fn listed_groups<'r, 'a>(
    report: &Report<'a>,
    findings: &'r [Finding<'a>],
    detail: Detail,
) -> Vec<Vec<Cause<'r, 'a>>> {
    let is_listed = |finding: &Finding<'_>| detail.is_verbose || summary::is_listed_by_default(finding);
    let fold = if detail.is_verbose { folding::unfolded } else { folding::widest_first };
    summary::groups(report, findings, is_listed).iter().map(|group| fold(group)).collect()
}

fn about_set(
    out: &mut dyn Write,
    run: &LintOutcome<'_>,
    set: &SetReport,
    repeats: usize,
    detail: Detail,
) -> io::Result<()> {
    writeln!(out, "\n### The set\n\n{}.", set::totals(run, set))?;
    if !set.failures.is_empty() {
        writeln!(out, "\n**Failed:** {}.", listed(set.failures.iter().cloned()))?;
    }
    for sentence in [set::incompleteness(run, set), set::shadowing_note(run, set)].into_iter().flatten() {
        writeln!(out, "\n{sentence}.")?;
    }
    for report in run.reports_with_set_findings() {
        let groups = listed_groups(report, &report.set_findings, detail);
        groups.iter().try_for_each(|causes| findings_of_rule(out, report, causes, repeats))?;
    }
    Ok(())
}

fn findings_of_rule(
    out: &mut dyn Write,
    report: &Report<'_>,
    causes: &[Cause<'_, '_>],
    limit: usize,
) -> io::Result<()> {
    let Some(first) = causes.first().map(Cause::first) else { return Ok(()) };
    let noun = if first.severity == Severity::Info { "note" } else { "finding" };
    let count = counted(folding::count_findings(causes), noun);
    writeln!(out, "\n**{}** {} ({count})\n", first.severity, code(first.rule))?;
    let (listed, left_out) = causes.split_at(causes.len().min(limit));
    for (index, cause) in listed.iter().enumerate() {
        let finding = cause.first();
        writeln!(out, "- {}", placed(finding))?;
        if let Some(extent) = cause.extent(&report.mask) {
            writeln!(out, "  - {}", prose(&extent))?;
        }
        let help = finding.help.trim_end();
        if !help.is_empty() && (index == 0 || finding.help != first.help) {
            writeln!(out, "  - Fix: {}", prose(help))?;
        }
    }
    and_more(out, folding::count_findings(left_out))
}

fn placed(finding: &Finding<'_>) -> String {
    let known = if finding.is_baselined { " (in the baseline)" } else { "" };
    format!("{}: {}{known}", code(&summary::place(finding)), prose(&finding.message))
}

/// Returns paragraphs that say where the score stands, and what would raise it most.
fn account_of_score(report: &Report<'_>, detail: Detail) -> Vec<String> {
    let sentences = [summary::standing(report), summary::coverage(report), Some(summary::found(report))];
    let sentences: Vec<String> = sentences.into_iter().flatten().map(|sentence| sentence + ".").collect();
    let mut paragraphs = vec![sentences.join(" ")];
    let BestFixes { fixes, further_rules } = BestFixes::of(report, detail);
    let mut lines: Vec<String> = Vec::new();
    for fix in fixes {
        lines.push(format!("- **{:+.1}** {} ({})", fix.gain, code(fix.rule), fix.tally()));
        lines.extend(fix.example.map(|note| format!("  - {}", placed(note))));
        lines.extend(fix.brief_help().map(|help| format!("  - Fix: {}", prose(help))));
    }
    if further_rules > 0 {
        lines.push(format!("- and {}", counted(further_rules, "more rule")));
    }
    if !lines.is_empty() {
        paragraphs.push(format!("**Fix first**\n\n{}", lines.join("\n")));
    }
    paragraphs
}

fn table(
    out: &mut dyn Write,
    run: &LintOutcome<'_>,
    servers: &[&(Report<'_>, Vec<String>)],
    limit: usize,
) -> io::Result<()> {
    let headings = run.count_headings();
    if !servers.is_empty() {
        writeln!(out, "\n| Server | Score | {} | Gate |", headings.join(" | "))?;
        writeln!(out, "|---|--:|{}---|", "--:|".repeat(headings.len()))?;
    }
    for (report, failures) in servers.iter().take(limit) {
        let server = report.server;
        let score = report.scores.server;
        writeln!(
            out,
            "| {} | **{} ({})** | {} | {} |",
            cell(&server.source),
            score.whole(),
            score.grade(),
            run.count_cells(report).join(" | "),
            if failures.is_empty() { "passed" } else { "**failed**" }
        )?;
    }
    match servers.len().saturating_sub(limit) {
        0 => Ok(()),
        more => writeln!(out, "\nThe table leaves out {}.", counted(more, "more server")),
    }
}

fn notes(run: &LintOutcome<'_>, report: &Report<'_>, failures: &[String]) -> Vec<String> {
    let mut notes: Vec<String> = Vec::new();
    if !failures.is_empty() {
        notes.push(format!("**Failed:** {}.", listed(failures.iter().cloned())));
    }
    let impacts =
        [(Impact::Refuses, "Refused"), (Impact::MayRefuse, "May be refused"), (Impact::Degrades, "Degraded")];
    for (impact, word) in impacts {
        let clients: Vec<String> = summary::causes(report, impact)
            .map(|(target, rules)| format!("{} for {rules}", code(target)))
            .collect();
        if !clients.is_empty() {
            notes.push(format!("{word} by {}.", clients.join("; ")));
        }
    }
    if let Some(reason) = report.server.unknown_reason() {
        notes.push(format!("No verdict on the clients, since {}.", reason.in_words()));
    }
    notes.extend(summary::remarks(report, run).map(|remark| remark + "."));
    notes
}

fn items(out: &mut dyn Write, lines: impl ExactSizeIterator<Item = String>, limit: usize) -> io::Result<()> {
    let more = lines.len().saturating_sub(limit);
    lines.take(limit).try_for_each(|line| writeln!(out, "- {line}"))?;
    and_more(out, more)
}

fn and_more(out: &mut dyn Write, more: usize) -> io::Result<()> {
    if more > 0 { writeln!(out, "- and {} more", thousands(more)) } else { Ok(()) }
}
