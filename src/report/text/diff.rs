//! Writes the report of `diff`: the changes by impact and by tool, then the figures and the decision.

use std::io::{self, Write};

use anstyle::Style;

use super::{BAD, BOLD, DIM, Detail, FAIR, GOOD, label, paint};
use crate::{
    diff::{Diff, Entry, Impact, release::Decision},
    report::{DiffOutcome, changes, entries},
    text::{
        display::{code, counted, listed, printable, thousands},
        word_diff::{self, WordChange},
    },
};

const INDENT: &str = "            ";
const LISTED_FINDINGS: usize = 5;

pub(crate) fn write(out: &mut dyn Write, run: &DiffOutcome<'_>, detail: Detail) -> io::Result<()> {
    if detail.is_quiet {
        one_line_each(out, run)?;
    } else {
        full_report(out, run, detail)?;
    }
    if !run.failures.is_empty() {
        let failures = listed(run.failures.iter().cloned());
        writeln!(out, "{}: {}", paint(BAD.bold(), "Failed"), printable(&failures))?;
    }
    let mut entries = run.release.diffs.iter().flat_map(Diff::entries);
    if !detail.is_quiet
        && let Some(entry) = entries.find(|&entry| run.release.entry_fails(entry))
    {
        let hint = format!(
            "To pass an intended change, add its fingerprint to `accept` under `[diff]`, or give --accept {}",
            entry.fingerprint()
        );
        writeln!(out, "{}", paint(DIM, hint))?;
    }
    Ok(())
}

/// Writes a line for each breaking or risky entry that was not accepted.
fn one_line_each(out: &mut dyn Write, run: &DiffOutcome<'_>) -> io::Result<()> {
    for entry in run.release.diffs.iter().flat_map(Diff::entries) {
        let change = entry.change;
        if change.impact() == Impact::Safe || run.release.is_entry_accepted(entry) {
            continue;
        }
        let impact = paint(style_of(change.impact()).bold(), change.impact());
        writeln!(
            out,
            "{}: {impact}[{}]: {}: {}{}",
            printable(&run.place(entry.diff, change)),
            change.kind,
            entries::heading(entry, entries::list_limit(entry, false), &plain),
            printable(entry.message()),
            remarks(entries::remarks(entry, &run.release)),
        )?;
    }
    Ok(())
}

fn full_report(out: &mut dyn Write, run: &DiffOutcome<'_>, detail: Detail) -> io::Result<()> {
    for diff in &run.release.diffs {
        for section in diff.entries().chunk_by(|a, b| a.change.section() == b.change.section()) {
            let change = section[0].change;
            let title = paint(style_of(change.impact()).bold().underline(), change.section().title());
            writeln!(out, "{title}: {}\n", changes::count_of(section))?;
            under_headings(out, section, detail, |out, entry| {
                in_full(out, entry, entries::remarks(entry, &run.release), detail)?;
                footer(out, run, entry, detail)
            })?;
        }
        summary(out, run, diff, detail)?;
    }
    for note in run.policy_notes() {
        writeln!(out, "Policy: {}", printable(&note))?;
    }
    let decision = run.release.decision();
    let style = match decision {
        Decision::Blocked => BAD,
        Decision::Review => FAIR,
        Decision::Safe => GOOD,
    };
    writeln!(out, "Decision: {} ({})", paint(style.bold(), decision), run.tally())
}

/// Writes a diff that has no gate, and so needs no fingerprints.
pub(super) fn without_gate(out: &mut dyn Write, diff: &Diff<'_>, detail: Detail) -> io::Result<()> {
    under_headings(out, &diff.entries(), detail, |out, entry| {
        in_full(out, entry, Vec::from_iter(entries::policy_remark(entry.change)), detail)
    })
}

fn plain(name: &str) -> String {
    printable(name).into_owned()
}

fn remarks(remarks: Vec<String>) -> String {
    if remarks.is_empty() {
        String::new()
    } else {
        paint(GOOD, format!(" ({})", printable(&remarks.join("; "))))
    }
}

/// Neighbouring entries of the same tools share a heading.
fn under_headings<'a>(
    out: &mut dyn Write,
    list: &[Entry<'a>],
    detail: Detail,
    write: impl Fn(&mut dyn Write, Entry<'a>) -> io::Result<()>,
) -> io::Result<()> {
    let headed = entries::with_headings(list, detail.is_verbose, &plain);
    for neighbours in headed.chunk_by(|(a, _), (b, _)| a == b) {
        writeln!(out, "{}", paint(BOLD, &neighbours[0].0))?;
        neighbours.iter().try_for_each(|&(_, entry)| write(out, entry))?;
        writeln!(out)?;
    }
    Ok(())
}

fn in_full(out: &mut dyn Write, entry: Entry<'_>, notes: Vec<String>, detail: Detail) -> io::Result<()> {
    let change = entry.change;
    let impact = paint(style_of(change.impact()).bold(), format_args!("{:8}", change.impact()));
    writeln!(out, "  {impact}  {}{}", printable(entry.message()), remarks(notes))?;
    if entries::is_list_of_tools(entry) {
        for member in entry.changes() {
            writeln!(out, "{INDENT}{}", entries::subject(entry.diff, member, &plain))?;
        }
    }
    if !entry.words().is_empty() {
        let show = |word_change: WordChange, text: &str| {
            let text = word_diff::marked(word_change, &printable(text));
            if word_change == WordChange::Kept {
                text
            } else {
                paint(if word_change == WordChange::Added { GOOD } else { BAD }, text)
            }
        };
        writeln!(out, "{INDENT}{}", word_diff::abridged(entry.words(), show))?;
    }
    if let Some((label, example)) = entries::example(entry, &plain) {
        writeln!(out, "{INDENT}{label}: {}", printable(&example))?;
    }
    if let Some(reason) = change.reason {
        let label = if change.edit.impact == Impact::Breaking { "no witness" } else { "unproven" };
        writeln!(out, "{INDENT}{label}: {reason}")?;
    }
    for (label, names) in entries::other_places(entry, entries::list_limit(entry, detail.is_verbose), &plain)
    {
        writeln!(out, "{INDENT}{label}: {names}")?;
    }
    Ok(())
}

/// Writes the entry's place, kind and fingerprint. With `--verbose`, each member of a group follows.
fn footer(out: &mut dyn Write, run: &DiffOutcome<'_>, entry: Entry<'_>, detail: Detail) -> io::Result<()> {
    let Entry { diff, change, group } = entry;
    if change.impact() == Impact::Safe && !detail.is_verbose {
        return Ok(());
    }
    let mut place = run.place(diff, change);
    if let Some(group) = group {
        place += &format!(" and {} more", thousands(group.size() - 1));
    }
    if let Some(component) = entries::component(entry) {
        place += &format!(" in the component {}", code(component));
    }
    let line = format!("{}  {}  {}", printable(&place), change.kind, entry.fingerprint());
    writeln!(out, "{INDENT}{}", paint(DIM, line))?;
    for member in entry.changes().filter(|_| group.is_some() && detail.is_verbose) {
        let subject = format!("{} {}", entries::subject(diff, member, &plain), printable(&member.path));
        let place = plain(&run.place(diff, member));
        let line = format!("{place}  {}  {}", subject.trim_end(), member.fingerprint);
        writeln!(out, "{INDENT}  {}", paint(DIM, line))?;
    }
    Ok(())
}

fn summary(out: &mut dyn Write, run: &DiffOutcome<'_>, diff: &Diff<'_>, detail: Detail) -> io::Result<()> {
    let heading = match run.names(diff).map(|name| name.map(|name| paint(BOLD, printable(&name)))) {
        [Some(old), Some(new)] => format!("From {old} to {new}"),
        [Some(old), None] => format!("{old} is gone"),
        [None, new] => format!("{} is new", new.unwrap_or_default()),
    };
    writeln!(out, "{heading}")?;
    for changes::Figure { name, old, new, change } in changes::figures(diff) {
        writeln!(out, "{}", format!("  {name:8}  {old} → {new}  {change}").trim_end())?;
    }
    if let Some(note) = changes::not_compared(diff) {
        writeln!(out, "  {}", paint(DIM, note))?;
    }
    for (word, findings) in [("new", &diff.new_findings), ("fixed", &diff.fixed_findings)] {
        let shown = if detail.is_verbose { findings.len() } else { LISTED_FINDINGS };
        for finding in findings.iter().take(shown) {
            writeln!(
                out,
                "  {word:8}  {}[{}]: {}",
                label(finding.severity),
                finding.rule,
                printable(&finding.message)
            )?;
        }
        if findings.len() > shown {
            let more = findings.len() - shown;
            writeln!(
                out,
                "{INDENT}{}",
                paint(DIM, format_args!("and {}, which --verbose lists", counted(more, "more finding")))
            )?;
        }
    }
    Ok(())
}

fn style_of(impact: Impact) -> Style {
    match impact {
        Impact::Breaking => BAD,
        Impact::Risky => FAIR,
        Impact::Safe => GOOD,
    }
}
