//! What the reports of `simulate` and `improve` have to tell, and the wording that they share.

use crate::{
    document::Error,
    lint::Report,
    provider::Model,
    simulate::{Confusion, Outcome, Trial, cases::Cases, suggestions::Improved, tool_or_none},
    text::display::{code, counted, listed, quote, thousands},
};

pub(super) const OFFLINE: &str =
    "offline is a lexical ranker. It tests wording, is no model, and checks no arguments.";

pub(crate) struct SimulationRun<'a> {
    pub(crate) cases: &'a Cases,
    pub(crate) trials: Vec<Trial<'a>>,
    /// The tools that no case expects.
    pub(crate) uncovered: Vec<&'a str>,
    pub(crate) min_accuracy: Option<f64>,
    /// The providers' failures.
    pub(crate) errors: &'a [Error],
    pub(crate) passed: bool,
}

pub(crate) struct ImproveRun<'a> {
    pub(crate) model: &'a Model,
    /// Before, and with all that was kept.
    pub(crate) reports: &'a [Report<'a>; 2],
    pub(crate) improved: &'a Improved,
    /// How many tools the model was asked about, and how many more are past the limit.
    pub(crate) asked: usize,
    pub(crate) left: usize,
    pub(crate) is_written: bool,
    pub(crate) errors: &'a [Error],
}

impl SimulationRun<'_> {
    /// Why the trial fails the gate.
    pub(super) fn miss(&self, trial: &Trial<'_>) -> Option<String> {
        let (accuracy, least) = trial.accuracy().zip(self.min_accuracy)?;
        trial.misses(self.min_accuracy).then(|| {
            format!(
                "the accuracy of {} is {}, which is less than {}",
                code(&trial.label()),
                percent(accuracy),
                percent(least)
            )
        })
    }

    pub(super) fn place(&self, outcome: &Outcome<'_>) -> String {
        format!("{}:{}", self.cases.file, outcome.case.line)
    }

    /// What holds for all trials.
    pub(super) fn notes(&self) -> Vec<String> {
        let uncovered = (!self.uncovered.is_empty())
            .then(|| format!("No case covers {}.", listed(self.uncovered.iter().map(|name| code(name)))));
        let unanswered: usize = self.trials.iter().flat_map(|trial| trial.failures().into_values()).sum();
        let unanswered = (unanswered > 0)
            .then(|| format!("The figures leave out {} that had no answer.", counted(unanswered, "request")));
        let blanks = (self.cases.blanks > 0).then(|| {
            format!("Skipped {} whose query is still a `TODO:`.", counted(self.cases.blanks, "case"))
        });
        let offline = self.trials.iter().any(|trial| trial.model.is_none()).then(|| OFFLINE.to_owned());
        [unanswered, uncovered, blanks, offline].into_iter().flatten().collect()
    }
}

pub(super) const COLUMNS: [&str; 8] =
    ["Model", "Accuracy", "Passed", "Flaky", "Tokens in", "Tokens out", "p50 ms", "p95 ms"];

pub(super) fn row(trial: &Trial<'_>) -> [String; 8] {
    let [passed, answered] = trial.tally();
    let [sent, received] =
        trial.tokens.map(|count| if count == 0 { "-".to_owned() } else { thousands(count as usize) });
    let [median, high] = trial.latency.as_ref().map_or(["-", "-"].map(str::to_owned), |latency| {
        [latency.p50_ms, latency.p95_ms].map(|time| thousands(time.round() as usize))
    });
    let flaky = trial.outcomes.iter().filter(|outcome| outcome.is_flaky()).count();
    [
        trial.label(),
        trial.accuracy().map_or("-".to_owned(), percent),
        format!("{passed} of {answered}"),
        flaky.to_string(),
        sent,
        received,
        median,
        high,
    ]
}

/// The query, and why it did not pass. `None` if it did, or had no answer.
pub(super) fn fault(outcome: &Outcome<'_>) -> Option<String> {
    let [passed, answered] = outcome.tally();
    let flaky =
        if outcome.is_flaky() { format!(" (flaky: passed {passed} of {answered})") } else { String::new() };
    Some(format!("{}: {}{flaky}", quote(&outcome.case.query), outcome.telling().reason.as_ref()?))
}

pub(super) fn confusion(Confusion { expected_tool, picked, count }: &Confusion<'_>) -> String {
    format!(
        "{} in place of {}, {}",
        tool_or_none(*picked),
        tool_or_none(*expected_tool),
        counted(*count, "time")
    )
}

/// Rounded down, so that a miss never reads as the figure that it missed.
pub(super) fn percent(fraction: f64) -> String {
    format!("{}%", (fraction * 1000.0 + 1e-9).floor() / 10.0)
}
