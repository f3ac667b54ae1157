//! Finds the package that a source file belongs to, and keeps its imports inside the project.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::{
    files::{FileSystem, repository_of, resolve},
    source::{Files, Language},
};

/// A larger file is a bundle or a table of data. Parsing it would take most of the run's time and memory.
pub(super) const MAX_SOURCE_BYTES: usize = 4 << 20;

/// Looks for manifests, and remembers the answer for each folder.
pub(super) struct Manifests<'a> {
    files: &'a FileSystem,
    nearest: FxHashMap<(Language, PathBuf), Option<PathBuf>>,
}

impl<'a> Manifests<'a> {
    pub(super) fn new(files: &'a FileSystem) -> Self {
        Self { files, nearest: FxHashMap::default() }
    }

    /// The nearest folder with a manifest, from this canonical folder up to the top of its repository.
    pub(super) fn nearest(&mut self, language: Language, folder: &Path) -> Option<PathBuf> {
        let key = (language, folder.to_owned());
        if let Some(known) = self.nearest.get(&key) {
            return known.clone();
        }
        let found = if language.manifests().iter().any(|name| self.files.is_file(&folder.join(name))) {
            Some(folder.to_owned())
        } else if repository_of(folder) == Some(folder) {
            None
        } else {
            folder.parent().and_then(|parent| self.nearest(language, parent))
        };
        self.nearest.insert(key, found.clone());
        found
    }
}

/// The files under one folder. Nothing else can be imported.
pub(super) struct Project<'a> {
    files: &'a FileSystem,
    root: PathBuf,
    hidden_folders: Vec<PathBuf>,
}

impl<'a> Project<'a> {
    /// The project is the package's repository, or else the package itself. `wider_root` is from `--root`.
    pub(super) fn around(
        files: &'a FileSystem,
        language: Language,
        package: &Path,
        wider_root: Option<&Path>,
    ) -> Self {
        let has_manifest = language.manifests().iter().any(|name| files.is_file(&package.join(name)));
        let root = match repository_of(package) {
            Some(repository) => repository.to_owned(),
            None if has_manifest => package.to_owned(),
            None => root_without_manifest(files, package),
        };
        let wider_root = wider_root.map(resolve).filter(|wider| root.starts_with(wider));
        Self { files, root: wider_root.unwrap_or(root), hidden_folders: Vec::new() }
    }

    /// Makes the project behave as if these folders did not exist.
    pub(super) fn hide(&mut self, folders: impl Iterator<Item = PathBuf>) {
        self.hidden_folders.extend(folders);
    }

    fn canonical_inside(&self, path: &Path) -> Option<PathBuf> {
        let path = self.files.canonical(path).ok()?;
        let is_hidden = self.hidden_folders.iter().any(|folder| path.starts_with(folder));
        (path.starts_with(&self.root) && !is_hidden).then_some(path)
    }
}

/// The working folder if it has the package. Imports also start above `src` and above a Python package.
fn root_without_manifest(files: &FileSystem, package: &Path) -> PathBuf {
    let is_inner = |folder: &Path| folder.ends_with("src") || files.is_file(&folder.join("__init__.py"));
    let top = package.ancestors().find(|folder| !is_inner(folder)).unwrap_or(package);
    let working_folder = files.working_folder();
    if top.starts_with(&working_folder) { working_folder } else { top.to_owned() }
}

impl Files for Project<'_> {
    fn find(&self, path: &Path) -> Option<PathBuf> {
        // Most paths that an import could mean do not exist, and `is_file` is the quicker test.
        if !self.files.is_file(path) {
            return None;
        }
        self.canonical_inside(path)
    }

    fn text(&self, path: &Path) -> Option<String> {
        if self.files.size(path)? > MAX_SOURCE_BYTES {
            return None;
        }
        self.files.open(path).ok().map(|source| source.text)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.canonical_inside(folder).and_then(|folder| self.files.list(&folder).ok()).unwrap_or_default()
    }
}
