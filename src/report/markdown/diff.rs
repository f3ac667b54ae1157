//! Writes the changes of `diff` as release notes, grouped by impact and then by tool.

use std::io::{self, Write};

use super::{code, fit, prose, unusable};
use crate::{
    diff::{Change, Diff, Entry, Impact},
    report::{Detail, DiffOutcome, changes, entries},
    text::{display::listed, word_diff},
};

pub(crate) fn diff(out: &mut dyn Write, run: &DiffOutcome<'_>, detail: Detail) -> io::Result<()> {
    fit(out, detail, [Impact::Safe, Impact::Risky, Impact::Breaking], |out, min_impact| {
        write(out, run, min_impact, detail)
    })
}

/// Lists the changes whose impact is at least `min_impact`.
fn write(out: &mut dyn Write, run: &DiffOutcome<'_>, min_impact: Impact, detail: Detail) -> io::Result<()> {
    // The most severe changes are always listed, even if their list then has to be cut short.
    let max_impact = run.release.changes().map(Change::impact).max().unwrap_or(Impact::Safe);
    let lists_everything = min_impact == Impact::Safe;
    let min_impact = min_impact.min(max_impact);
    writeln!(out, "## Tool changes\n\nDecision: **{}** ({}).", run.release.decision(), run.tally())?;
    if !run.failures.is_empty() {
        writeln!(out, "\n**Failed:** {}.", prose(&listed(run.failures.iter().cloned())))?;
    }
    for note in run.policy_notes() {
        writeln!(out, "\nPolicy: {}.", prose(&note))?;
    }
    if !lists_everything {
        writeln!(
            out,
            "\nTo fit in a comment, this lists only the most severe changes. `--verbose` lists everything."
        )?;
    }
    unusable(out, &run.errors)?;
    let has_listed_changes = |diff: &&Diff<'_>| {
        lists_everything || diff.changes.iter().any(|change| change.impact() >= min_impact)
    };
    for diff in run.release.diffs.iter().filter(has_listed_changes) {
        let sides = match run.names(diff).map(|name| name.map(|name| code(&name))) {
            [Some(old), Some(new)] => format!("From {old} to {new}"),
            [Some(old), None] => format!("{old} is gone"),
            [None, new] => format!("{} is new", new.unwrap_or_default()),
        };
        writeln!(out, "\n{sides}:\n\n| | Before | After | Change |\n|---|--:|--:|--:|")?;
        for changes::Figure { name, old, new, change } in changes::figures(diff) {
            writeln!(out, "| {name} | {old} | {new} | {change} |")?;
        }
        if let Some(note) = changes::not_compared(diff) {
            writeln!(out, "\n{note}.")?;
        }
        for entries in diff.entries().chunk_by(|a, b| a.change.section() == b.change.section()) {
            if entries[0].change.impact() >= min_impact {
                section(out, run, entries, detail)?;
            }
        }
        for (heading, findings) in
            [("New findings", &diff.new_findings), ("Fixed findings", &diff.fixed_findings)]
        {
            if !lists_everything || findings.is_empty() {
                continue;
            }
            writeln!(out, "\n### {heading}\n")?;
            for finding in findings {
                writeln!(out, "- {} {}: {}", finding.severity, code(finding.rule), prose(&finding.message))?;
            }
        }
    }
    Ok(())
}

fn section(out: &mut dyn Write, run: &DiffOutcome<'_>, list: &[Entry<'_>], detail: Detail) -> io::Result<()> {
    writeln!(out, "\n### {}\n", list[0].change.section().title())?;
    let headed = entries::with_headings(list, detail.is_verbose, &code);
    for neighbours in headed.chunk_by(|(a, _), (b, _)| a == b) {
        if let [(heading, only)] = neighbours {
            item(out, run, *only, &format!("- {heading}: "), "  ", detail)?;
        } else {
            writeln!(out, "- {}", neighbours[0].0)?;
            neighbours.iter().try_for_each(|&(_, entry)| item(out, run, entry, "  - ", "    ", detail))?;
        }
    }
    Ok(())
}

/// `start` comes before the message, and `indent` before each of its details.
fn item(
    out: &mut dyn Write,
    run: &DiffOutcome<'_>,
    entry: Entry<'_>,
    start: &str,
    indent: &str,
    detail: Detail,
) -> io::Result<()> {
    let is_safe = entry.change.impact() == Impact::Safe;
    let remarks = entries::remarks(entry, &run.release).join("; ");
    let remarks = if remarks.is_empty() { remarks } else { format!(" ({})", prose(&remarks)) };
    // An HTML comment keeps the fingerprint in the source, without showing it in the release notes.
    let fingerprint = if is_safe { String::new() } else { format!(" <!-- {} -->", entry.fingerprint()) };
    writeln!(out, "{start}{}{remarks}{fingerprint}", prose(entry.message()))?;
    if entries::is_list_of_tools(entry) {
        for member in entry.changes() {
            writeln!(out, "{indent}- {}", entries::subject(entry.diff, member, &code))?;
        }
    }
    let words = word_diff::abridged(entry.words(), word_diff::marked);
    if !words.is_empty() {
        writeln!(out, "{indent}- {}", code(&words))?;
    }
    if let Some((label, example)) = entries::example(entry, &code) {
        writeln!(out, "{indent}- {label}: {}", code(&example))?;
    }
    if let Some(reason) = entry.change.reason {
        writeln!(out, "{indent}- {reason}")?;
    }
    if let Some(component) = entries::component(entry).filter(|_| !is_safe) {
        writeln!(out, "{indent}- in the component {}", code(component))?;
    }
    for (label, names) in entries::other_places(entry, entries::list_limit(entry, detail.is_verbose), &code) {
        writeln!(out, "{indent}- {label} {names}")?;
    }
    Ok(())
}
