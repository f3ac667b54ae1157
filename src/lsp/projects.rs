//! Keeps one project for each group of open files that share a folder and a config.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use super::documents::Documents;
use crate::{
    document::Error,
    workspace::{Options, Project, Root},
};

pub(super) struct Projects {
    options: Options,
    by_root: BTreeMap<Root, Project>,
    /// The project of each open file.
    roots: BTreeMap<PathBuf, Root>,
}

impl Projects {
    pub(super) fn new(options: Options) -> Self {
        Self { options, by_root: BTreeMap::new(), roots: BTreeMap::new() }
    }

    /// Brings every project up to date, and returns the files whose problems may have changed.
    pub(super) fn update(&mut self, documents: &Documents, edited: &[PathBuf]) -> BTreeSet<PathBuf> {
        let files = documents.file_system();
        let folders: Vec<PathBuf> = documents.folders.keys().cloned().collect();
        // A config may have been created or deleted, which moves files to another project.
        let root_of =
            |file: &PathBuf| Some((file.clone(), Root::of(file, &folders, &self.options.config, &files)?));
        self.roots = documents.paths().filter_map(root_of).collect();
        let mut open: BTreeMap<&Root, BTreeSet<PathBuf>> = BTreeMap::new();
        for (file, root) in &self.roots {
            open.entry(root).or_default().insert(file.clone());
        }
        let mut affected: BTreeSet<PathBuf> = BTreeSet::new();
        for (_, closed) in self.by_root.extract_if(.., |root, _| !open.contains_key(root)) {
            affected.extend(closed.files_with_problems());
        }
        for (root, open) in open {
            let new_project = || Project::new(root.clone(), &self.options, &files);
            affected.extend(
                self.by_root.entry(root.clone()).or_insert_with(new_project).update(&files, open, edited),
            );
        }
        affected
    }

    pub(super) fn settings_errors(&self) -> impl Iterator<Item = &Error> {
        self.by_root.values().filter_map(Project::settings_error)
    }

    /// The projects that may use the file, starting with its own. Another project may import it or refer to it.
    pub(super) fn around(&self, file: &Path) -> impl Iterator<Item = &Project> {
        let own = self.roots.get(file);
        let others = self.by_root.values().filter(move |project| Some(&project.root) != own);
        own.and_then(|root| self.by_root.get(root)).into_iter().chain(others)
    }
}
