//! Remembers the last text of each open file that had no syntax error.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    rc::Rc,
};

use crate::{
    document::SourceId,
    files::{FileSystem, UnsavedTexts},
};

#[derive(Default)]
pub(super) struct ParsedTexts {
    /// By canonical path.
    texts: BTreeMap<PathBuf, Rc<str>>,
}

impl ParsedTexts {
    pub(super) fn record(&mut self, file: &Path, files: &FileSystem) {
        if let Ok(source) = files.open(file) {
            self.texts.insert(file.to_owned(), source.text.into());
        }
    }

    pub(super) fn keep_only(&mut self, open: &BTreeSet<PathBuf>) {
        self.texts.retain(|file, _| open.contains(file));
    }

    /// The texts of these files. A file that was already broken when it was opened has none.
    pub(super) fn unsaved(&self, files: &BTreeSet<PathBuf>) -> UnsavedTexts {
        let mut unsaved = UnsavedTexts::default();
        for (file, text) in self.texts.iter().filter(|(file, _)| files.contains(*file)) {
            unsaved.insert(&SourceId::file(file), Rc::clone(text));
        }
        unsaved
    }
}
