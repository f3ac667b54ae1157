//! Writes the JSON output of `simulate` and `improve`.

use std::io::{self, Write};

use serde::Serialize;

use super::{Placed, placed, write};
use crate::{
    document::Error,
    fix::Figures,
    probe::Latency,
    provider::Model,
    report::{ImproveRun, SimulationRun},
    simulate::{Attempt, Confusion, Outcome, Trial, suggestions::Suggestion},
};

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Simulated<'a> {
    /// Whether every request was answered, and every run reached the minimum accuracy.
    passed: bool,
    runs: Vec<SimulatedRun<'a>>,
    /// The tools that no case expects.
    uncovered_tools: &'a [&'a str],
    /// How many cases were skipped because their query has not been written yet.
    skipped: usize,
    /// The providers' failures, or the inputs that could not be read.
    errors: Vec<Placed<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct SimulatedRun<'a> {
    /// The provider's id. `offline` means the lexical ranker, which uses no model.
    provider: &'a str,
    model: Option<&'a str>,
    /// The fraction of the answered attempts that passed, from 0 to 1. Null if no attempt was answered.
    accuracy: Option<f64>,
    /// The cases, in the order of their file.
    cases: Vec<SimulatedCase<'a>>,
    confusions: Vec<Confusion<'a>>,
    input_tokens: u64,
    output_tokens: u64,
    latency: Option<&'a Latency>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct SimulatedCase<'a> {
    query: &'a str,
    expected_tool: Option<&'a str>,
    line: usize,
    // If there are several attempts, this is the first that did not pass.
    #[serde(flatten)]
    worst_attempt: &'a Attempt,
    /// Whether some attempts passed and others failed.
    flaky: bool,
    /// Every attempt. Present only if `--repeat` is above 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    attempts: Option<&'a [Attempt]>,
}

pub(crate) fn simulate(out: &mut dyn Write, run: &SimulationRun<'_>) -> io::Result<()> {
    write(
        out,
        Simulated {
            passed: run.passed,
            runs: run.trials.iter().map(simulated_run).collect(),
            uncovered_tools: &run.uncovered,
            skipped: run.cases.blanks,
            errors: run.errors.iter().map(placed).collect(),
        },
    )
}

/// Writes the output for a run in which some inputs could not be read.
pub(crate) fn failed_simulation(out: &mut dyn Write, errors: &[Error]) -> io::Result<()> {
    let errors = errors.iter().map(placed).collect();
    write(out, Simulated { passed: false, runs: Vec::new(), uncovered_tools: &[], skipped: 0, errors })
}

fn simulated_run<'a>(trial: &'a Trial<'a>) -> SimulatedRun<'a> {
    let case = |outcome: &'a Outcome<'a>| SimulatedCase {
        query: &outcome.case.query,
        expected_tool: outcome.case.expected_tool.as_deref(),
        line: outcome.case.line,
        worst_attempt: outcome.worst_attempt(),
        flaky: outcome.is_flaky(),
        attempts: (outcome.attempts.len() > 1).then_some(&outcome.attempts),
    };
    SimulatedRun {
        provider: trial.model.map_or("offline", Model::provider),
        model: trial.model.map(|model| model.name.as_str()),
        accuracy: trial.accuracy(),
        cases: trial.outcomes.iter().map(case).collect(),
        confusions: trial.confusions(),
        input_tokens: trial.input_tokens,
        output_tokens: trial.output_tokens,
        latency: trial.latency.as_ref(),
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Improvements<'a> {
    source: &'a str,
    provider: &'a str,
    model: &'a str,
    /// Whether the files were changed.
    written: bool,
    before: Figures,
    /// The figures with all the suggestions applied.
    after: Figures,
    /// The suggestions that were shown to help.
    suggestions: &'a [Suggestion],
    dropped: Vec<Dropped<'a>>,
    errors: Vec<Placed<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Dropped<'a> {
    tool: &'a str,
    reason: &'a str,
}

pub(crate) fn improve(out: &mut dyn Write, run: &ImproveRun<'_>) -> io::Result<()> {
    let [before, after] = run.reports.each_ref().map(Figures::of);
    write(
        out,
        Improvements {
            source: &run.reports[0].server.source,
            provider: run.model.provider(),
            model: &run.model.name,
            written: run.is_written,
            before,
            after,
            suggestions: &run.improved.kept,
            dropped: run.improved.dropped.iter().map(|(tool, reason)| Dropped { tool, reason }).collect(),
            errors: run.errors.iter().map(placed).collect(),
        },
    )
}
