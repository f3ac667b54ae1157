//! The overlays that the user named, and the documents that each applies to.

use std::path::{Path, PathBuf};

use super::check_overlay;
use crate::{
    document::{Error, Source, SourceId},
    files::{FileSystem, resolve},
    model::reference,
};

#[derive(Clone, Default)]
pub(crate) struct Overlays {
    /// In the order in which they are applied.
    pub(crate) paths: Vec<PathBuf>,
    /// The overlay that `fix` is to write. It need not exist yet. Unless it is among `paths`, it comes last.
    pub(crate) destination: Option<PathBuf>,
    /// Whether the user named the overlays together with one document, which says more than any `extends`.
    pub(crate) ignores_extends: bool,
    /// The old and the new file or folder of a diff. An overlay that extends one version also applies to the other.
    pub(crate) versions: Vec<PathBuf>,
}

impl Overlays {
    /// The flags replace the config's list.
    pub(crate) fn over(&self, configured: Self) -> Self {
        Self {
            paths: if self.paths.is_empty() { configured.paths } else { self.paths.clone() },
            ..self.clone()
        }
    }

    pub(crate) fn include(&self, file: &Path) -> bool {
        self.paths.iter().chain(&self.destination).any(|path| resolve(path) == resolve(file))
    }

    /// Reads the overlays that apply to a document.
    pub(super) fn for_document(&self, document: &SourceId, files: &FileSystem) -> Result<Vec<Source>, Error> {
        let is_destination =
            |path: &Path| self.destination.as_ref().is_some_and(|to| resolve(to) == resolve(path));
        let last = self.destination.iter().filter(|_| !self.paths.iter().any(|path| is_destination(path)));
        let mut sources: Vec<Source> = Vec::new();
        for path in self.paths.iter().chain(last) {
            let may_be_absent = files.is_revision() || is_destination(path);
            if may_be_absent && files.is_absent(path) {
                continue;
            }
            let source = files.holding(path).open(path)?;
            let extended =
                check_overlay(source.clone())?.and_then(|address| local_file(path, &address, files));
            if self.ignores_extends || extended.is_none_or(|file| self.is_version_of(document, &file)) {
                sources.push(source);
            }
        }
        Ok(sources)
    }

    /// Standard input may be a version of any file.
    fn is_version_of(&self, document: &SourceId, file: &Path) -> bool {
        let Some(document) = document.path().map(resolve) else { return true };
        let inside_versions = |path: &Path| -> Vec<PathBuf> {
            let inside = |version: &PathBuf| Some(path.strip_prefix(resolve(version)).ok()?.to_owned());
            self.versions.iter().filter_map(inside).collect()
        };
        document == file || inside_versions(&document).iter().any(|rest| inside_versions(file).contains(rest))
    }
}

/// The canonical path of the file that an overlay's `extends` names. A URL is never fetched, so it names none.
fn local_file(overlay: &Path, extends: &str, files: &FileSystem) -> Option<PathBuf> {
    let (address, _) = reference::split(extends);
    let address = address.strip_prefix("file://").unwrap_or(&address);
    if reference::is_remote(address) {
        return None;
    }
    let file = overlay.parent()?.join(address);
    files.is_file(&file).then(|| resolve(&file))
}
