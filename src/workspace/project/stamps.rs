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
    /// Call this before reading the files, so that a change made during the reading is noticed afterwards.
    pub(super) fn renew(&mut self, files: &FileSystem) {
        self.modified.iter_mut().for_each(|(path, stamp)| *stamp = files.modified(path));
    }

    /// Watches exactly these paths from now on. A path that was already watched keeps its stamp.
    pub(super) fn watch(&mut self, paths: impl IntoIterator<Item = PathBuf>, files: &FileSystem) {
        let earlier = std::mem::take(&mut self.modified);
        for path in paths {
            let stamp = |path: &PathBuf| earlier.get(path).copied().unwrap_or_else(|| files.modified(path));
            self.modified.entry(path).or_insert_with_key(stamp);
        }
    }

    /// The paths that have changed since the stamps were taken.
    pub(super) fn changed(&self, files: &FileSystem) -> impl Iterator<Item = &PathBuf> {
        self.modified.iter().filter(|(path, stamp)| files.modified(path) != **stamp).map(|(path, _)| path)
    }

    pub(super) fn are_current(&self, files: &FileSystem) -> bool {
        self.changed(files).next().is_none()
    }
}
