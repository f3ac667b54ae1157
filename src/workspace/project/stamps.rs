//! Remembers when files and folders were last changed on disk. Comparing that is cheap enough to do every second,
//! and works with every editor, whether or not it can watch files.

use std::{collections::BTreeMap, path::PathBuf, time::SystemTime};

use crate::files::FileSystem;

#[derive(Default)]
pub(super) struct Stamps {
    /// `None` for a path that does not exist.
    modified: BTreeMap<PathBuf, Option<SystemTime>>,
}

impl Stamps {
    pub(super) fn take(paths: impl IntoIterator<Item = PathBuf>, files: &FileSystem) -> Self {
        let mut stamps = Self::default();
        for path in paths {
            stamps.modified.entry(path).or_insert_with_key(|path| files.modified(path));
        }
        stamps
    }

    /// The paths that have changed since the stamps were taken.
    pub(super) fn changed(&self, files: &FileSystem) -> impl Iterator<Item = &PathBuf> {
        self.modified.iter().filter(|(path, stamp)| files.modified(path) != **stamp).map(|(path, _)| path)
    }

    pub(super) fn are_current(&self, files: &FileSystem) -> bool {
        self.changed(files).next().is_none()
    }
}
