//! Writes the report of `simulate`: each case that failed, the tools that were confused, and a row for each
//! model.

use std::io::{self, Write};

use super::{BAD, BOLD, DIM, Detail, GOOD, paint};
use crate::{
    report::{SimulationRun, simulation},
    text::display::{printable, quote},
};

const LISTED_CONFUSIONS: usize = 10;
/// The offline ranker is never flaky and has no tokens or times, so it needs only the first columns.
const OFFLINE_COLUMNS: usize = 3;

pub(crate) fn write(out: &mut dyn Write, run: &SimulationRun<'_>, detail: Detail) -> io::Result<()> {
    for trial in &run.trials {
        let label = printable(&trial.label()).into_owned();
        let mut lines: Vec<String> = Vec::new();
        for outcome in &trial.outcomes {
            let place = paint(DIM, printable(&run.place(outcome)));
            match simulation::case_failure(outcome) {
                Some(failure) if detail.is_quiet => {
                    writeln!(out, "{place}: {label}: {}", printable(&failure))?
                }
                Some(failure) => {
                    lines.push(format!("{}  {place}: {}", paint(BAD.bold(), "fail"), printable(&failure)))
                }
                None if detail.is_verbose && outcome.worst_attempt().passed => {
                    lines.push(format!(
                        "{}  {place}: {}",
                        paint(GOOD, "pass"),
                        printable(&quote(&outcome.case.query))
                    ));
                }
                None => {}
            }
        }
        if !lines.is_empty() {
            let limit = if detail.is_verbose { usize::MAX } else { LISTED_CONFUSIONS };
            let confusions = trial.confusions().into_iter().take(limit);
            lines.extend(
                confusions
                    .map(|confusion| format!("Picked {}", printable(&simulation::confusion(&confusion)))),
            );
            writeln!(out, "{}\n  {}\n", paint(BOLD, label), lines.join("\n  "))?;
        }
    }
    if !detail.is_quiet {
        table(out, run)?;
        run.notes().iter().try_for_each(|note| writeln!(out, "{}", printable(note)))?;
    }
    for failure in run.trials.iter().filter_map(|trial| run.gate_failure(trial)) {
        writeln!(out, "{}: {}", paint(BAD.bold(), "Failed"), printable(&failure))?;
    }
    Ok(())
}

fn table(out: &mut dyn Write, run: &SimulationRun<'_>) -> io::Result<()> {
    let rows =
        [simulation::COLUMNS.map(str::to_owned)].into_iter().chain(run.trials.iter().map(simulation::row));
    let rows: Vec<[String; 8]> = rows.map(|row| row.map(|cell| printable(&cell).into_owned())).collect();
    let columns = if run.trials.iter().all(|trial| trial.model.is_none()) {
        OFFLINE_COLUMNS
    } else {
        simulation::COLUMNS.len()
    };
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or_default();
    for row in &rows {
        let figures: String =
            (1..columns).map(|column| format!("  {:>1$}", row[column], width(column))).collect();
        writeln!(out, "{:1$}{figures}", row[0], width(0))?;
    }
    Ok(())
}
