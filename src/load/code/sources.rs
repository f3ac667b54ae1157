//! Reads the source code of a server whose tool list is already known, from a capture or a file.

use std::path::PathBuf;

use super::{CodeFiles, asks_for_capture};
use crate::{
    document::Error,
    load::Options,
    model::{Server, Severity},
    source::Language,
};

pub(crate) struct SourceReading {
    pub(crate) servers: Vec<Server>,
    /// What would have been an error if the code had been linted by itself.
    pub(crate) errors: Vec<Error>,
    /// Whether every file could be read, and no limit was reached.
    pub(crate) is_complete: bool,
}

impl SourceReading {
    /// Files in a language that has no reader are passed over.
    pub(crate) fn of(paths: &[PathBuf], options: &Options) -> Self {
        let mut code = CodeFiles::default();
        for path in paths {
            if let Some(language) = Language::of(path) {
                code.add_named(&options.files, path, language);
            }
        }
        let (loaded, _) = code.load(options);
        let is_complete = loaded.errors.is_empty()
            && loaded.warnings.is_empty()
            && loaded.notices.iter().all(|notice| notice.severity == Severity::Info);
        Self { servers: loaded.servers, errors: loaded.errors, is_complete }
    }

    /// The errors that the author should mend, such as a syntax error. The others only ask for a capture.
    pub(crate) fn faults(&self) -> impl Iterator<Item = &Error> {
        self.errors.iter().filter(|error| !asks_for_capture(error))
    }
}
