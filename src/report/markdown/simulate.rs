//! Writes the report of `simulate` in Markdown.

use std::io::{self, Write};

use super::{code, fit, prose};
use crate::report::{Detail, SimulationRun, simulation};

pub(crate) fn simulate(out: &mut dyn Write, run: &SimulationRun<'_>, detail: Detail) -> io::Result<()> {
    fit(out, detail, [()], |out, ()| {
        writeln!(out, "## toolvet simulate: {}\n", if run.passed { "passed" } else { "failed" })?;
        writeln!(
            out,
            "| {} |\n|---|{}",
            simulation::COLUMNS.join(" | "),
            "--:|".repeat(simulation::COLUMNS.len() - 1)
        )?;
        for [model, figures @ ..] in run.trials.iter().map(simulation::row) {
            writeln!(out, "| {} | {} |", code(&model.replace('|', r"\u{7c}")), figures.join(" | "))?;
        }
        let failures = run
            .errors
            .iter()
            .map(ToString::to_string)
            .chain(run.trials.iter().filter_map(|trial| run.gate_failure(trial)));
        for failure in failures {
            writeln!(out, "\n**Failed:** {}.", prose(&failure))?;
        }
        run.notes().iter().try_for_each(|note| writeln!(out, "\n{}", prose(note)))?;
        for trial in &run.trials {
            let confusions = trial
                .confusions()
                .into_iter()
                .map(|confusion| format!("Picked {}", prose(&simulation::confusion(&confusion))));
            let failed_cases = trial.outcomes.iter().filter_map(|outcome| {
                Some(format!("{}: {}", code(&run.place(outcome)), prose(&simulation::case_failure(outcome)?)))
            });
            let lines: Vec<String> = confusions.chain(failed_cases).collect();
            if !lines.is_empty() {
                writeln!(out, "\n### {}\n\n- {}", code(&trial.label()), lines.join("\n- "))?;
            }
        }
        Ok(())
    })
}
