//! Keeps the reports of a part together with the servers and the rules that they borrow from.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
};

use rustc_hash::FxHashMap;

use crate::{
    document::SourceId,
    files::resolve,
    lint::{Linter, Report},
    load::Loaded,
    model::{Finding, Server},
    parallel,
    rules::Neighbours,
    workspace::{BaselinePlan, Workspace},
};

type Reports<'a> = Vec<Report<'a>>;

self_cell::self_cell!(
    struct OwnedReports {
        owner: (Arc<Linter>, Rc<Loaded>),
        #[covariant]
        dependent: Reports,
    }
);

pub(super) struct Linted {
    reports: OwnedReports,
    /// For each canonical file, the indexes of the report and the finding that are placed there.
    by_file: BTreeMap<PathBuf, Vec<(usize, usize)>>,
}

impl Linted {
    pub(super) fn new(
        loaded: Rc<Loaded>,
        workspace: &Workspace,
        baseline: &BaselinePlan,
        neighbours: &Neighbours<'_>,
        open: &BTreeSet<PathBuf>,
    ) -> Self {
        let reports = OwnedReports::new((Arc::clone(&workspace.linter), loaded), |(linter, loaded)| {
            let servers: Vec<&Server> =
                loaded.servers.iter().filter(|server| is_shown(server, open)).collect();
            let mut reports =
                parallel::jobs(&servers, |server| linter.lint_with(server, neighbours, &linter.settings));
            workspace.mark_known(baseline, &mut reports);
            reports
        });
        let mut by_source: FxHashMap<&SourceId, Vec<(usize, usize)>> = FxHashMap::default();
        for (report_index, report) in reports.borrow_dependent().iter().enumerate() {
            for (index, finding) in report.findings.iter().enumerate() {
                by_source.entry(&finding.place().source.id).or_default().push((report_index, index));
            }
        }
        let mut by_file: BTreeMap<PathBuf, Vec<(usize, usize)>> = BTreeMap::new();
        for (source, indexes) in by_source {
            if let Some(path) = source.path() {
                by_file.entry(resolve(path)).or_default().extend(indexes);
            }
        }
        Self { reports, by_file }
    }

    pub(super) fn loaded(&self) -> &Rc<Loaded> {
        &self.reports.borrow_owner().1
    }

    /// The canonical files that have a finding or an error.
    pub(super) fn files(&self) -> impl Iterator<Item = PathBuf> {
        let warned = self.loaded().warnings.iter().filter_map(|warning| warning.source.path());
        self.loaded().files().chain(warned).map(resolve).chain(self.by_file.keys().cloned())
    }

    pub(super) fn reports(&self) -> &[Report<'_>] {
        self.reports.borrow_dependent()
    }

    pub(super) fn findings_in(
        &self,
        file: &Path,
    ) -> impl Iterator<Item = (&Report<'_>, &Finding<'_>)> + use<'_> {
        let reports = self.reports();
        let indexes = self.by_file.get(file).into_iter().flatten();
        indexes.map(|&(report, finding)| (&reports[report], &reports[report].findings[finding]))
    }
}

/// One package may make many servers, such as a folder of examples. Only those with a part in an open file are linted.
fn is_shown(server: &Server, open: &BTreeSet<PathBuf>) -> bool {
    let mut files = server.tree.sources().iter().filter_map(|source| source.id.path());
    server.code.is_none() || files.any(|file| open.contains(&resolve(file)))
}
