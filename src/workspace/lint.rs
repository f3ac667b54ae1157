//! Lints the loaded servers, applies the baseline and decides whether the run passes.

use std::collections::BTreeSet;

use super::{BaselineComparison, BaselinePlan, Recording, Workspace};
use crate::{
    config::Gate,
    document::{Error, SourceId},
    files::FileSystem,
    fix,
    lint::{Linter, Report, gate, ignore_comments, set::SetReport},
    load::{Loaded, Mark},
    model::Server,
    parallel,
};

pub(crate) struct LintOutcome<'a> {
    /// Each server's report, with the reasons why the server fails the gate. The list is empty if it passes.
    pub(crate) servers: Vec<(Report<'a>, Vec<String>)>,
    /// Present if the servers, or some of them, are used together.
    pub(crate) set: Option<SetReport>,
    /// The inputs that could not be read.
    pub(crate) errors: &'a [Error],
    /// What was wrong with the inputs that were read, such as an overlay's action that matched nothing.
    pub(crate) warnings: &'a [Error],
    /// The ignores that match nothing, and the ignore comments that are malformed.
    pub(crate) unused_ignores: Vec<Error>,
    pub(crate) rules_off: Vec<&'a str>,
    pub(crate) linter: &'a Linter,
    pub(crate) files: &'a FileSystem,
    pub(crate) gate: Gate,
    /// The marks of OpenAPI documents that were followed.
    pub(crate) marks: &'a [Mark],
    pub(crate) baseline: Option<BaselineComparison>,
    /// Present if a baseline was to be recorded.
    pub(crate) recording: Option<Recording>,
    /// Whether every input was read, and every server and the set passed the gate.
    pub(crate) passed: bool,
}

impl Workspace {
    /// Lints the servers, and applies the baseline and the gate. Returns an error only if a baseline cannot
    /// be recorded.
    pub(crate) fn lint<'a>(
        &'a self,
        loaded: &'a Loaded,
        plan: &BaselinePlan,
    ) -> Result<LintOutcome<'a>, Error> {
        let (settings, gate) = (&self.linter.settings, self.config.gate);
        let mut reports = self.reports(&loaded.servers);
        reports.iter_mut().for_each(|report| fix::prepare_fixes(report, &self.files));
        let (baseline, recording) = self.apply_baseline(plan, loaded, &mut reports)?;
        reports.iter_mut().for_each(Report::split_off_set_findings);
        let set = self.set_report(loaded, &reports);
        let failures: Vec<Vec<String>> = reports.iter().map(|report| gate::failures(report, gate)).collect();
        let unused_ignores = self.unused_ignores(&reports, loaded);
        Ok(LintOutcome {
            passed: loaded.errors.is_empty()
                && failures.iter().chain(set.iter().map(|set| &set.failures)).all(Vec::is_empty),
            set,
            servers: reports.into_iter().zip(failures).collect(),
            errors: &loaded.errors,
            warnings: &loaded.warnings,
            unused_ignores,
            rules_off: settings
                .rules
                .keys()
                .map(String::as_str)
                .filter(|rule| settings.is_off(rule))
                .collect(),
            linter: &self.linter,
            files: &self.files,
            gate,
            marks: &self.config.select.marks,
            baseline,
            recording,
        })
    }

    /// The findings and the scores, without a baseline or a gate.
    pub(crate) fn reports<'a>(&'a self, servers: &'a [Server]) -> Vec<Report<'a>> {
        let (linter, neighbours) = (&self.linter, self.neighbours(servers));
        parallel::jobs(servers, |server| linter.lint_with(server, &neighbours, &linter.settings))
    }

    fn unused_ignores(&self, reports: &[Report<'_>], loaded: &Loaded) -> Vec<Error> {
        let reports: Vec<&Report<'_>> = reports.iter().collect();
        // If an input could not be read, report no ignore as unused, because the ignore may be for that input.
        if !loaded.errors.is_empty() {
            return ignore_comments::malformed(&reports);
        }
        let used: BTreeSet<usize> =
            reports.iter().flat_map(|report| &report.suppressed.used_ignores).copied().collect();
        let ignores = self.linter.settings.ignores.all.iter().enumerate();
        let unchosen = || loaded.servers.iter().flat_map(|server| &server.unchosen.tools);
        let unused = ignores.filter(|(index, ignore)| {
            let may_be_for_unchosen = || {
                !loaded.unchosen_files.is_empty() || unchosen().any(|tool| ignore.may_match_tool(&tool.name))
            };
            let is_needed = used.contains(index) || (self.is_narrowed_by_flags() && may_be_for_unchosen());
            !is_needed
        });
        let in_config = unused.map(|(_, ignore)| ignore.unused.clone());
        in_config.chain(ignore_comments::unused(&reports)).collect()
    }
}

impl LintOutcome<'_> {
    /// Whether a finding other than advice points at source code that was saved after the snapshot. The user
    /// may then have fixed the fault already. A server that has a `stale-snapshot` finding needs no such hint.
    pub(crate) fn may_be_stale(&self) -> bool {
        let saved_at = |source: &SourceId| self.files.modified(source.path()?);
        self.servers.iter().any(|(Report { server, findings, .. }, _)| {
            let Some(snapshot_saved_at) = server.is_captured.then(|| saved_at(&server.id)).flatten() else {
                return false;
            };
            if findings.iter().any(|finding| finding.rule == "stale-snapshot") {
                return false;
            }
            let shown = findings.iter().filter(|finding| !finding.is_advice());
            let mut origins = shown.filter_map(|finding| server.origin(finding.node));
            origins.any(|origin| saved_at(&origin.source.id) > Some(snapshot_saved_at))
        })
    }
}
