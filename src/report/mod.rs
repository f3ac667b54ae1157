//! Renders results, one module for each format. Nothing here decides anything.

mod alerts;
pub(crate) mod badge;
mod best_fixes;
mod changes;
mod choosing;
pub(crate) mod drafts;
mod entries;
mod excerpt;
mod folding;
mod formats;
pub(crate) mod github;
mod gitlab;
mod html;
pub(crate) mod json;
mod junit;
mod markdown;
pub(crate) mod patch;
pub(crate) mod reference;
mod sarif;
mod set;
mod simulation;
mod summary;
pub(crate) mod text;

pub(crate) use formats::{DiffFormat, LintFormat, Render, TrialFormat};
pub(crate) use markdown::tool_card;
pub(crate) use simulation::{ImproveRun, SimulationRun};

use crate::{
    diff::Diff,
    document::Error,
    live::staleness::{Drift, SnapshotStatus},
    model::Server,
    probe::{Probed, Status},
    rules::{Definition, Limit, Target},
    text::display::counted,
    workspace::{DiffOutcome, FixOutcome, LintOutcome},
};

/// What `--quiet` and `--verbose` ask for. Together, they list everything in the briefest form.
#[derive(Clone, Copy, Default)]
pub(crate) struct Detail {
    /// One line for each item, and no summary.
    pub(crate) is_quiet: bool,
    /// No item is left out.
    pub(crate) is_verbose: bool,
}

/// A target's own limits, each with a description of what breaks it.
pub(crate) struct TargetLimits {
    pub(crate) target: &'static Target,
    pub(crate) limits: Vec<(&'static Limit, String)>,
}

/// Returns the rule's own evidence, followed by the target limits that the rule enforces.
fn evidence(rule: &Definition) -> Vec<String> {
    let limits = Target::limits_of(&rule.id).map(|(target, limit)| {
        let Limit { client, effect, severity, date, source, .. } = limit;
        format!(
            "`{}`, {severity}: {}. Then {client} {effect} ({date}): {source}",
            target.id,
            limit.condition(rule)
        )
    });
    rule.evidence.iter().map(ToString::to_string).chain(limits).collect()
}

/// The result of a `snapshot` run.
pub(crate) struct SnapshotRun<'a> {
    pub(crate) lists: Vec<SavedList<'a>>,
    /// The servers that could not be listed, or whose snapshots could not be read or written.
    pub(crate) errors: &'a [Error],
    pub(crate) passed: bool,
}

pub(crate) struct SavedList<'a> {
    pub(crate) server: &'a Server,
    pub(crate) file: &'a str,
    pub(crate) status: SnapshotStatus,
    pub(crate) drift: &'a Drift,
    /// The changes from the saved list to the live list, if they differ.
    pub(crate) diff: Option<Diff<'a>>,
}

/// The result of one round of `probe`.
pub(crate) struct ProbeRun<'a> {
    pub(crate) time: &'a str,
    pub(crate) servers: &'a [Probed],
    /// The servers that could not be reached.
    pub(crate) errors: &'a [Error],
    pub(crate) passed: bool,
}

impl ProbeRun<'_> {
    fn tally(server: &Probed) -> String {
        let passed = server.count(Status::Pass);
        let warnings = server.count(Status::Warn);
        let failures = server.count(Status::Fail);
        format!("{passed} passed, {}, {}", counted(warnings, "warning"), counted(failures, "failure"))
    }
}
