//! Reads and writes the file of a baseline.

use std::path::Path;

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
    load::Base,
    model::Severity,
    report::{Comparison, Detail},
    text::display::counted,
};

pub(super) fn read(file: &Path) -> Result<Baseline, Error> {
    if matches!(file.try_exists(), Ok(false)) {
        let cause =
            format!("there is no baseline here; record one with `--write-baseline {}`", file.display());
        return Err(Error::in_file(file.display(), cause));
    }
    Source::open(file).and_then(Baseline::read)
}

/// Records today's findings. Where an input could not be read, it leaves the file as it is.
pub(super) fn write(
    file: &Path,
    reports: &[Report<'_>],
    unreadable: &[Error],
    run: &Run<'_>,
) -> Result<Option<Baseline>, Error> {
    if !unreadable.is_empty() {
        let refusal = Error::in_file(file.display(), "not written, since an input could not be read");
        run.output.complain(Severity::Error, &refusal);
        return Ok(None);
    }
    // What is there may hold the entries of other files, or be no baseline at all.
    let has_content = file.metadata().is_ok_and(|found| found.is_file() && found.len() > 0);
    let mut baseline =
        if has_content { read(file) } else { Ok(Baseline::default()) }.map_err(|error| Error {
            cause: format!("{}. It is left as it is: repair it, or delete it first", error.cause),
            ..error
        })?;
    with_files(file, |files| baseline.record(reports, files));
    Output { to: Destination::File(file.to_owned()), color: run.output.color }
        .plain(|out| baseline.write(out))?;
    if run.detail != Detail::Quiet {
        let count = reports.iter().map(|report| report.findings.len() - report.count(Severity::Info)).sum();
        run.output.complain(
            Severity::Info,
            &format!("recorded {} in {}", counted(count, "finding"), file.display()),
        );
    }
    Ok(Some(baseline))
}

pub(super) fn compare<'a>(file: &'a Path, baseline: &Baseline, reports: &mut [Report<'_>]) -> Comparison<'a> {
    Comparison { file, fixed: with_files(file, |files| baseline.apply(reports, files)) }
}

fn with_files<T>(baseline: &Path, job: impl FnOnce(&Files<'_>) -> T) -> T {
    let base = Base::beside(baseline);
    job(&Files { name: &|file| base.name(file), exists: &|name| base.has(name) })
}
