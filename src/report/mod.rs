//! Renders results, one module for each format. Nothing here decides anything.

mod alerts;
pub(crate) mod badge;
mod changes;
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
mod summary;
pub(crate) mod text;

use std::path::Path;

pub(crate) use formats::{DiffFormat, LintFormat, Render};

use crate::{
    config::Gate,
    diff::release::Release,
    document::Error,
    fix::{Changes, Fixed},
    lint::{Linter, Report, baseline::Entry},
    rules::{Definition, Limit, Target},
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
    pub(crate) changes: &'a Changes,
    /// The inputs that could not be read or written.
    pub(crate) errors: &'a [Error],
    pub(crate) is_preview: bool,
}
