//! Renders results, one module for each format. Nothing here decides anything.

mod alerts;
pub(crate) mod badge;
mod changes;
pub(crate) mod drafts;
mod excerpt;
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
mod simulation;
mod summary;
pub(crate) mod text;

use std::path::Path;

pub(crate) use formats::{DiffFormat, LintFormat, Render, TrialFormat};
pub(crate) use simulation::{ImproveRun, SimulationRun};

use crate::{
    config::Gate,
    diff::{Diff, release::Release},
    document::Error,
    fix::Fixed,
    lint::{Linter, Report, baseline::Entry},
    live::staleness::{Drift, SnapshotStatus},
    model::Server,
    probe::{Probed, Status},
    rules::{Definition, Limit, Target},
    text::{display::counted, safety::Mask},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    Quiet,
    Normal,
    Verbose,
}

/// A target's own limits, each with what breaks it in words.
pub(crate) struct TargetLimits {
    pub(crate) target: &'static Target,
    pub(crate) limits: Vec<(&'static Limit, String)>,
}

/// A rule's own evidence, then the limits that it enforces.
fn evidence(rule: &Definition) -> Vec<String> {
    let limits = Target::limits_of(&rule.id).map(|(target, limit)| {
        let Limit { client, effect, severity, date, source, .. } = limit;
        format!(
            "`{}`, {severity}: {}. Then {client} {effect} ({date}): {source}",
            target.id,
            limit.condition(rule)
        )
    });
    rule.evidence.iter().cloned().chain(limits).collect()
}

/// All that a `lint` run has to tell.
pub(crate) struct LintRun<'a> {
    /// Each server's report, and why it fails the gate.
    pub(crate) servers: Vec<(Report<'a>, Vec<String>)>,
    /// The inputs that could not be read.
    pub(crate) errors: &'a [Error],
    pub(crate) unused_ignores: Vec<&'a Error>,
    pub(crate) rules_off: Vec<&'a str>,
    pub(crate) linter: &'a Linter,
    pub(crate) gate: Gate,
    pub(crate) baseline: Option<Comparison<'a>>,
    pub(crate) passed: bool,
}

/// How a run stands to its baseline.
pub(crate) struct Comparison<'a> {
    pub(crate) file: &'a Path,
    /// The entries that are no longer found.
    pub(crate) fixed: Vec<Entry>,
}

/// All that a `diff` run has to tell.
pub(crate) struct DiffRun<'a> {
    pub(crate) release: Release<'a>,
    /// Where the old side was read, if in git.
    pub(crate) revision: Option<&'a str>,
    /// Why the gate fails.
    pub(crate) failures: Vec<String>,
    /// The sides that could not be read, or are incomplete.
    pub(crate) errors: &'a [Error],
    pub(crate) passed: bool,
}

/// All that a `fix` run has to tell.
pub(crate) struct FixRun<'a> {
    pub(crate) servers: Vec<Fixed>,
    /// The inputs that could not be read or written.
    pub(crate) errors: &'a [Error],
    pub(crate) is_preview: bool,
}

impl FixRun<'_> {
    pub(crate) fn mask(&self) -> Mask {
        let mut mask = Mask::default();
        self.servers.iter().for_each(|server| mask.add_all(&server.mask));
        mask
    }
}

/// All that a `snapshot` run has to tell.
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
    /// From the saved list to the live one, where they differ.
    pub(crate) diff: Option<Diff<'a>>,
}

/// All that one round of `probe` has to tell.
pub(crate) struct ProbeRun<'a> {
    pub(crate) time: &'a str,
    pub(crate) servers: &'a [Probed],
    /// The servers that could not be reached.
    pub(crate) errors: &'a [Error],
    pub(crate) passed: bool,
}

impl ProbeRun<'_> {
    fn tally(server: &Probed) -> String {
        let [passed, warnings, failures] =
            [Status::Pass, Status::Warn, Status::Fail].map(|status| server.count(status));
        format!("{passed} passed, {}, {}", counted(warnings, "warning"), counted(failures, "failure"))
    }
}
