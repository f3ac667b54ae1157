//! Reads and writes baseline files, and marks the findings that they already hold.

use std::path::{Path, PathBuf};

use super::{Inputs, Workspace};
use crate::{
    document::{Cause, Error, SourceId},
    files::{RelativeNames, resolve},
    lint::{
        Report,
        baseline::{Baseline, Entry, Files},
    },
    load::Loaded,
    model::Severity,
};

/// Which baseline a lint run compares with, and where it records a new baseline. By default it does neither.
#[derive(Default)]
pub(crate) struct BaselinePlan {
    /// The baseline to compare with, and its file.
    known: Option<(PathBuf, Baseline)>,
    /// The file to record the current findings in.
    record_in: Option<PathBuf>,
    /// The canonical files and folders that the run looks in. If a baseline's entry is for a deleted file
    /// among these paths, the entry counts as fixed.
    scope: Vec<PathBuf>,
}

pub(crate) struct BaselineComparison {
    pub(crate) file: PathBuf,
    /// The entries that are no longer found.
    pub(crate) fixed: Vec<Entry>,
}

pub(crate) enum Recording {
    Written { file: PathBuf, findings: usize },
    Refused(Error),
}

impl Workspace {
    /// The baseline file that `--baseline` or the config names.
    pub(crate) fn baseline_file(&self) -> Option<&Path> {
        self.options.baseline.as_deref().or(self.config.baseline.as_deref())
    }

    /// Reads the baseline. Call this before loading the inputs, so that a bad baseline is reported before any
    /// server is started.
    pub(crate) fn plan_baseline(
        &self,
        inputs: &Inputs,
        record_in: Option<&Path>,
    ) -> Result<BaselinePlan, Error> {
        // A run that records a baseline ignores the config's baseline. It compares with the new baseline,
        // unless `--baseline` names another.
        let file = if record_in.is_some() { self.options.baseline.as_deref() } else { self.baseline_file() };
        let known = match file {
            Some(file) => Some((file.to_owned(), self.read_baseline(file)?)),
            None if record_in.is_some() => None,
            None => return Ok(BaselinePlan::default()),
        };
        let scope = if inputs.is_empty() { vec![self.config.scope().to_owned()] } else { inputs.paths() };
        Ok(BaselinePlan {
            known,
            record_in: record_in.map(Path::to_owned),
            scope: scope.iter().map(|path| resolve(path)).collect(),
        })
    }

    pub(super) fn apply_baseline(
        &self,
        plan: &BaselinePlan,
        loaded: &Loaded,
        reports: &mut [Report<'_>],
    ) -> Result<(Option<BaselineComparison>, Option<Recording>), Error> {
        let mut recorded: Option<(PathBuf, Baseline)> = None;
        let mut recording: Option<Recording> = None;
        if let Some(file) = &plan.record_in {
            if loaded.errors.is_empty() {
                recorded = Some((file.clone(), self.record_baseline(file, plan, reports)?));
                let findings =
                    reports.iter().map(|report| report.findings.len() - report.count(Severity::Info));
                recording = Some(Recording::Written { file: file.clone(), findings: findings.sum() });
            } else {
                let cause = Cause::Unwritable("not written, since an input could not be read".to_owned());
                recording = Some(Recording::Refused(Error::in_file(file, cause)));
            }
        }
        let comparison = plan.known.as_ref().or(recorded.as_ref()).map(|(file, baseline)| {
            let fixed = self.seen_from(file, plan, |files| baseline.apply(reports, files));
            BaselineComparison { file: file.clone(), fixed }
        });
        Ok((comparison, recording))
    }

    /// Marks the findings that the baseline holds.
    pub(super) fn mark_known(&self, plan: &BaselinePlan, reports: &mut [Report<'_>]) {
        if let Some((file, baseline)) = &plan.known {
            self.seen_from(file, plan, |files| baseline.apply(reports, files));
        }
    }

    fn read_baseline(&self, file: &Path) -> Result<Baseline, Error> {
        if self.files.is_absent(file) {
            let message =
                format!("there is no baseline here; record one with `--write-baseline {}`", file.display());
            return Err(Error::in_file(file, Cause::Unreadable(message)));
        }
        Baseline::read(self.files.open(file)?)
    }

    fn record_baseline(
        &self,
        file: &Path,
        plan: &BaselinePlan,
        reports: &[Report<'_>],
    ) -> Result<Baseline, Error> {
        // An existing file may hold the entries of other inputs, which must stay. It may also be no baseline
        // at all, and must then not be overwritten.
        let mut baseline = if self.files.has_content(file) {
            self.read_baseline(file)
                .map_err(|error| error.with_advice("It is left as it is: repair it, or delete it first"))?
        } else {
            Baseline::default()
        };
        self.seen_from(file, plan, |files| baseline.record(reports, files));
        let mut text: Vec<u8> = Vec::new();
        baseline.write(&mut text).map_err(|error| Error::unwritable(SourceId::file(file), &error))?;
        self.files.save(file, &text)?;
        Ok(baseline)
    }

    /// Calls `job` with a `Files` that names each file as the baseline does: relative to the baseline's folder.
    fn seen_from<T>(&self, baseline: &Path, plan: &BaselinePlan, job: impl FnOnce(&Files<'_>) -> T) -> T {
        let names = RelativeNames::from_folder_of(baseline);
        job(&Files {
            name: &|source| names.name(source),
            exists: &|name| self.files.exists(&names.path(name)),
            keeps_unchosen: self.is_narrowed_by_flags(),
            is_in_scope: &|name| {
                let path = names.path(name);
                plan.scope.iter().any(|searched| path.starts_with(searched))
            },
        })
    }
}
