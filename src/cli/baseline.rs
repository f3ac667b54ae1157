//! Reads and writes the file of a baseline.

use std::path::{Path, PathBuf};

use super::{
    output::{Destination, Output},
    run::Run,
};
use crate::{
    document::{Error, Source},
    lint::{
        Report,
        baseline::{Baseline, Files},
    },
    load::{Base, resolve},
    model::Severity,
    report::{Comparison, Detail},
    text::display::counted,
};

pub(super) struct BaselineFile<'a, 's> {
    pub(super) path: &'a Path,
    /// The files and folders that the run looks in.
    pub(super) scope: &'s [PathBuf],
}

impl<'a> BaselineFile<'a, '_> {
    pub(super) fn read(&self) -> Result<Baseline, Error> {
        if matches!(self.path.try_exists(), Ok(false)) {
            let name = self.path.display();
            return Err(Error::in_file(
                &name,
                format!("there is no baseline here; record one with `--write-baseline {name}`"),
            ));
        }
        Source::open(self.path).and_then(Baseline::read)
    }

    /// Records today's findings. Where an input could not be read, it leaves the file as it is.
    pub(super) fn write(
        &self,
        reports: &[Report<'_>],
        unreadable: &[Error],
        run: &Run<'_>,
    ) -> Result<Option<Baseline>, Error> {
        let name = self.path.display();
        if !unreadable.is_empty() {
            let refusal = Error::in_file(name, "not written, since an input could not be read");
            run.output.complain(Severity::Error, &refusal);
            return Ok(None);
        }
        // What is there may hold the entries of other files, or be no baseline at all.
        let has_content = self.path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0);
        let left_alone = |error: Error| Error {
            cause: format!("{}. It is left as it is: repair it, or delete it first", error.cause),
            ..error
        };
        let mut baseline = if has_content { self.read().map_err(left_alone)? } else { Baseline::default() };
        self.with_files(|files| baseline.record(reports, files));
        let output = Output { to: Destination::File(self.path.to_owned()), color: run.output.color };
        output.plain(|out| baseline.write(out))?;
        if run.detail != Detail::Quiet {
            let count =
                reports.iter().map(|report| report.findings.len() - report.count(Severity::Info)).sum();
            output.complain(Severity::Info, &format!("recorded {} in {name}", counted(count, "finding")));
        }
        Ok(Some(baseline))
    }

    pub(super) fn compare(&self, baseline: &Baseline, reports: &mut [Report<'_>]) -> Comparison<'a> {
        Comparison { file: self.path, fixed: self.with_files(|files| baseline.apply(reports, files)) }
    }

    fn with_files<T>(&self, job: impl FnOnce(&Files<'_>) -> T) -> T {
        let base = Base::beside(self.path);
        let scope: Vec<PathBuf> = self.scope.iter().map(|path| resolve(path)).collect();
        job(&Files {
            name: &|file| base.name(file),
            exists: &|name| base.path(name).exists(),
            is_in_scope: &|name| {
                base.path(name).ancestors().any(|folder| scope.iter().any(|path| path == folder))
            },
        })
    }
}

impl Run<'_> {
    /// Marks the findings that the config's baseline has, if it names one.
    pub(super) fn apply_baseline<'r>(
        &'r self,
        scope: &[PathBuf],
        reports: &mut [Report<'_>],
    ) -> Result<Option<Comparison<'r>>, Error> {
        let file = self.config.baseline.as_deref().map(|path| BaselineFile { path, scope });
        file.map(|file| Ok(file.compare(&file.read()?, reports))).transpose()
    }
}
