//! The report of `simulate`: each case that failed, the tools that are taken for others, and a row for each model.

use std::io::{self, Write};

use super::{BAD, BOLD, DIM, Detail, GOOD, paint};
use crate::{
    report::{SimulationRun, simulation},
    text::display::{printable, quote},
};

const LISTED_CONFUSIONS: usize = 10;

pub(crate) fn write(out: &mut impl Write, run: &SimulationRun<'_>, detail: Detail) -> io::Result<()> {
    for trial in &run.trials {
        let (label, mut lines): (String, Vec<String>) = (printable(&trial.label()).into_owned(), Vec::new());
        for outcome in &trial.outcomes {
            let place = paint(DIM, printable(&run.place(outcome)));
            match simulation::fault(outcome) {
                Some(fault) if detail == Detail::Quiet => {
                    writeln!(out, "{place}: {label}: {}", printable(&fault))?
                }
                Some(fault) => {
                    lines.push(format!("{}  {place}: {}", paint(BAD.bold(), "fail"), printable(&fault)))
                }
                None if detail == Detail::Verbose && outcome.telling().passed => {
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
            let most = if detail == Detail::Verbose { usize::MAX } else { LISTED_CONFUSIONS };
            let confusions = trial.confusions().into_iter().take(most);
            lines.extend(
                confusions
                    .map(|confusion| format!("Picked {}", printable(&simulation::confusion(&confusion)))),
            );
            writeln!(out, "{}\n  {}\n", paint(BOLD, label), lines.join("\n  "))?;
        }
    }
    if detail != Detail::Quiet {
        table(out, run)?;
        run.notes().iter().try_for_each(|note| writeln!(out, "{}", printable(note)))?;
    }
    let mut misses = run.trials.iter().filter_map(|trial| run.miss(trial));
    misses.try_for_each(|miss| writeln!(out, "{}: {}", paint(BAD.bold(), "Failed"), printable(&miss)))
}

fn table(out: &mut impl Write, run: &SimulationRun<'_>) -> io::Result<()> {
    let rows =
        [simulation::COLUMNS.map(str::to_owned)].into_iter().chain(run.trials.iter().map(simulation::row));
    let rows: Vec<[String; 8]> = rows.map(|row| row.map(|cell| printable(&cell).into_owned())).collect();
    // The ranker has neither tokens nor times.
    let columns =
        if run.trials.iter().all(|trial| trial.model.is_none()) { 3 } else { simulation::COLUMNS.len() };
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or_default();
    for row in &rows {
        let figures: String =
            (1..columns).map(|column| format!("  {:>1$}", row[column], width(column))).collect();
        writeln!(out, "{:1$}{figures}", row[0], width(0))?;
    }
    Ok(())
}
