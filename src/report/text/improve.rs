//! Writes the report of `improve`: the diff, and what each suggestion gains.

use std::io::{self, Write};

use super::{BOLD, DIM, Detail, paint};
use crate::{
    report::{ImproveRun, patch, simulation::percent},
    simulate::suggestions::Suggestion,
    text::display::{code, counted, printable},
};

pub(crate) fn write(out: &mut dyn Write, run: &ImproveRun<'_>, detail: Detail) -> io::Result<()> {
    let [before, after] = run.reports;
    if run.asked == 0 {
        return writeln!(out, "No tool has an error or a warning that better wording would fix.");
    }
    patch::write(out, &run.improved.changes, &before.mask)?;
    if detail.is_quiet {
        return Ok(());
    }
    for (index, Suggestion { tool, name, before: old, after: new, .. }) in
        run.improved.kept.iter().enumerate()
    {
        let accuracy = (old.accuracy.zip(new.accuracy))
            .map(|(old, new)| format!(", accuracy {} → {}", percent(old), percent(new)))
            .unwrap_or_default();
        let renamed = name.as_ref().map(|name| {
            format!(". The new name {} breaks callers and test cases that use the old name", code(name))
        });
        let figures = format!(
            "score {:.1} → {:.1}, tokens {} → {}{accuracy}",
            old.score, new.score, old.tokens, new.tokens
        );
        writeln!(
            out,
            "{}{}: {figures}{}",
            if index == 0 { "\n" } else { "" },
            paint(BOLD, printable(tool)),
            renamed.unwrap_or_default()
        )?;
    }
    for (tool, reason) in &run.improved.dropped {
        writeln!(out, "{}", paint(DIM, format_args!("{}: dropped, since {reason}", printable(tool))))?;
    }
    let kept = run.improved.kept.len();
    let model = printable(&run.model.label()).into_owned();
    if kept == 0 && !run.errors.is_empty() {
        return Ok(());
    }
    if kept == 0 {
        writeln!(out, "{model} made no suggestion that helps.")?;
    } else {
        let [old, new] = [before, after].map(|report| report.server.tokens());
        let source = printable(&before.server.source);
        writeln!(
            out,
            "{} by {model} for {source}: score {:.1} → {:.1}, tokens {old} → {new}",
            counted(kept, "suggestion"),
            before.score(),
            after.score()
        )?;
        let next = if run.is_written {
            "The changes were written"
        } else if !before.server.is_editable() {
            "Make these changes in the server's source code"
        } else {
            "Nothing is written without `--write`"
        };
        writeln!(out, "{next}. The model has not seen the code, so check that each is true.")?;
    }
    if run.left > 0 {
        writeln!(out, "`--limit` leaves out {}.", counted(run.left, "more tool"))?;
    }
    Ok(())
}
