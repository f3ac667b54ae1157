//! Splits inputs into the smallest pieces that can be loaded by themselves: single files, and packages of source
//! code. A change to one file then needs only its piece to be loaded again.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Input, Options,
    code::{CodeFiles, has_marks},
    search,
};
use crate::{
    files::{FileSystem, resolve},
    source::Language,
};

pub(crate) struct Splitter<'a> {
    options: &'a Options,
    /// The canonical paths of the files that were added.
    seen: HashSet<PathBuf>,
    documents: Vec<Input>,
    code: CodeFiles,
}

impl<'a> Splitter<'a> {
    pub(crate) fn new(options: &'a Options) -> Self {
        Self { options, seen: HashSet::new(), documents: Vec::new(), code: CodeFiles::default() }
    }

    /// Adds a file that must hold tools, or searches a folder.
    pub(crate) fn add_named(&mut self, path: &Path) {
        let files = &self.options.files;
        if files.is_folder(path) {
            self.add_found(path, search::candidates(files, path).into_iter().flatten().collect());
        } else if !self.options.select.overlays.include(path) && self.is_new(path) {
            match Language::of(path) {
                Some(language) => self.code.add_named(files, path, language),
                None => self.documents.push(Input::Path(path.to_owned())),
            }
        }
    }

    /// Adds files under `folder` as if a search had found them.
    pub(crate) fn add_found(&mut self, folder: &Path, mut paths: Vec<PathBuf>) {
        paths.retain(|path| search::is_candidate(path) && self.is_new(path));
        let (code, documents): (Vec<PathBuf>, Vec<PathBuf>) =
            paths.into_iter().partition(|path| Language::of(path).is_some());
        self.documents.extend(documents.into_iter().map(Input::Found));
        self.code.add_found(self.options, folder, code);
    }

    pub(crate) fn finish(self) -> Vec<Input> {
        let packages = self.code.into_inputs(&self.options.files).map(Input::Package);
        self.documents.into_iter().chain(packages).collect()
    }

    fn is_new(&mut self, path: &Path) -> bool {
        !self.options.exclusions.cover(&self.options.files, path) && self.seen.insert(resolve(path))
    }
}

impl Input {
    /// Looks at a changed file of a package again, since it may have gained or lost the marks of a server.
    pub(crate) fn recheck(&mut self, files: &FileSystem, changed: &Path) {
        let (Self::Package(package), Some(language)) = (self, Language::of(changed)) else { return };
        let Some(index) = package.iter().position(|file| file.full_path == changed) else { return };
        let is_marked = has_marks(files, changed, language);
        if package[index].has_marks != is_marked {
            Arc::make_mut(package)[index].has_marks = is_marked;
        }
    }
}
