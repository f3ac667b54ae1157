//! Writes the report of `fix`: the fixes that were made, the fixes that were withheld, and the findings that
//! remain.

use std::{
    collections::HashSet,
    io::{self, Write},
};

use indexmap::IndexMap;

use super::{BOLD, DIM, Detail, FAIR, GOOD, paint};
use crate::{
    document::SourceId,
    fix::{Fixed, Note},
    report::FixOutcome,
    text::display::{and_more, counted, printable, thousands},
};

const LISTED_FIXES: usize = 5;

pub(crate) fn write(out: &mut dyn Write, run: &FixOutcome, detail: Detail) -> io::Result<()> {
    let limit = if detail.is_verbose { usize::MAX } else { LISTED_FIXES };
    for server in run.servers.iter().filter(|server| server.applied.len() + server.withheld.len() > 0) {
        let [before, after] = server.figures;
        writeln!(
            out,
            "{} {} in {}: score {:.1} → {:.1}, tokens {} → {}",
            paint(GOOD.bold(), if run.is_preview { "Would make" } else { "Made" }),
            fixes(server.applied.len()),
            paint(BOLD, printable(&server.source)),
            before.score,
            after.score,
            thousands(before.tokens),
            thousands(after.tokens)
        )?;
        if !detail.is_quiet {
            applied(out, server, limit)?;
        }
        for (note, reason) in server.withheld.iter().take(limit) {
            writeln!(out, "  {} {}: {}, since {reason}", paint(FAIR, "not made"), place(note), note.summary)?;
        }
        let more = server.withheld.len().saturating_sub(limit);
        if more > 0 {
            writeln!(out, "  {}", paint(DIM, format_args!("and {} more not made", thousands(more))))?;
        }
    }
    if detail.is_quiet || run.servers.is_empty() {
        return Ok(());
    }
    let total = |count: fn(&Fixed) -> usize| run.servers.iter().map(count).sum::<usize>();
    if total(|server| server.applied.len()) == 0 {
        writeln!(out, "Nothing was changed.")?;
    }
    changed_files(out, run, limit)?;
    let errors = total(|Fixed { figures: [_, after], .. }| after.error_count);
    let warnings = total(|Fixed { figures: [_, after], .. }| after.warning_count);
    if errors + warnings > 0 {
        writeln!(
            out,
            "Left: {} and {}, which `toolvet lint` lists.",
            counted(errors, "error"),
            counted(warnings, "warning")
        )?;
    }
    match total(|server| server.unsafe_fixes) {
        0 => Ok(()),
        more => {
            writeln!(out, "`--unsafe` adds {} that may change behaviour. Preview with `--diff`.", fixes(more))
        }
    }
}

/// Names the files, unless each is a server that the report has already named.
fn changed_files(out: &mut dyn Write, run: &FixOutcome, limit: usize) -> io::Result<()> {
    let unwritten: HashSet<&SourceId> = run.errors.iter().map(|error| &error.source).collect();
    let changed = run.changes.iter().map(|(source, _)| &source.id).filter(|id| !unwritten.contains(id));
    let files: Vec<String> = changed.map(SourceId::to_string).collect();
    let named: HashSet<&String> = run.servers.iter().map(|server| &server.source).collect();
    if files.iter().all(|file| named.contains(file)) {
        return Ok(());
    }
    let shown = files.iter().take(limit).map(|file| printable(file).into_owned()).collect();
    writeln!(
        out,
        "{} {}.",
        if run.is_preview { "Would change" } else { "Changed" },
        and_more(shown, files.len())
    )
}

fn applied(out: &mut dyn Write, server: &Fixed, limit: usize) -> io::Result<()> {
    let mut by_rule: IndexMap<&str, IndexMap<&str, Vec<&Note>>> = IndexMap::new();
    for note in &server.applied {
        by_rule.entry(&note.rule).or_default().entry(&note.summary).or_default().push(note);
    }
    for (rule, by_summary) in by_rule {
        for (summary, notes) in by_summary.iter().take(limit) {
            let tools = match (&notes[0].tool, notes.len()) {
                (Some(tool), 1) => format!(" in `{tool}`"),
                (None, 1) => String::new(),
                (_, count) => format!(" ({}×)", thousands(count)),
            };
            let mark = if notes[0].is_safe { String::new() } else { paint(FAIR, " (unsafe)") };
            writeln!(out, "  {rule}: {summary}{tools}{mark}")?;
        }
        let more: usize = by_summary.values().skip(limit).map(Vec::len).sum();
        if more > 0 {
            writeln!(
                out,
                "  {}",
                paint(DIM, format_args!("{rule}: {} more, which --verbose lists", thousands(more)))
            )?;
        }
    }
    Ok(())
}

fn place(note: &Note) -> String {
    format!("{}:{}:{}", printable(&note.file.to_string()), note.position.line, note.position.column)
}

fn fixes(count: usize) -> String {
    format!("{} {}", thousands(count), if count == 1 { "fix" } else { "fixes" })
}
