//! Holds the text of the files that are open in the editor.

use std::{
    collections::BTreeMap,
    ops,
    path::{Path, PathBuf},
    rc::Rc,
};

use lsp_types::{DidChangeTextDocumentParams, Position, Range, TextDocumentItem, Uri};

use super::{positions, uris};
use crate::{
    document::{Source, SourceId},
    files::{FileSystem, UnsavedTexts, resolve},
};

const BYTE_ORDER_MARK: char = '\u{feff}';

struct Document {
    /// The URI as the editor wrote it. It may lead to the file through a symbolic link.
    uri: Uri,
    version: i32,
    text: Rc<str>,
}

#[derive(Default)]
pub(super) struct Documents {
    /// By canonical path.
    open: BTreeMap<PathBuf, Document>,
    /// The files that were opened, changed or closed since `take_edited` was last called.
    edited: Vec<PathBuf>,
    /// The editor's folders, by canonical path, each with the path that the editor uses for it.
    pub(super) folders: BTreeMap<PathBuf, PathBuf>,
}

/// The canonical path of a document that is a file.
pub(super) fn file_of(uri: &Uri) -> Option<PathBuf> {
    uris::to_path(uri).map(|path| resolve(&path))
}

impl Documents {
    pub(super) fn open(&mut self, TextDocumentItem { uri, version, text, .. }: TextDocumentItem) {
        let Some(file) = file_of(&uri) else { return };
        self.open.insert(file.clone(), Document { uri, version, text: text.into() });
        self.edited.push(file);
    }

    pub(super) fn change(&mut self, changes: DidChangeTextDocumentParams) {
        let Some(file) = file_of(&changes.text_document.uri) else { return };
        let Some(document) = self.open.get_mut(&file) else { return };
        let mut text = document.text.to_string();
        for change in changes.content_changes {
            let Some(range) = change.range else {
                text = change.text;
                continue;
            };
            let source = Source::new("", text);
            let [start, end] = [range.start, range.end].map(|position| positions::offset(&source, position));
            text = source.text;
            text.replace_range(start.min(end)..end.max(start), &change.text);
        }
        (document.text, document.version) = (text.into(), changes.text_document.version);
        self.edited.push(file);
    }

    pub(super) fn close(&mut self, uri: &Uri) {
        if let Some(file) = file_of(uri) {
            self.open.remove(&file);
        }
        self.note_change(uri);
    }

    pub(super) fn note_change(&mut self, uri: &Uri) {
        self.edited.extend(file_of(uri));
    }

    pub(super) fn add_folder(&mut self, uri: &Uri) {
        self.folders.extend(uris::to_path(uri).map(|path| (resolve(&path), path)));
    }

    pub(super) fn take_edited(&mut self) -> Vec<PathBuf> {
        let mut edited = std::mem::take(&mut self.edited);
        edited.dedup();
        edited
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.open.keys()
    }

    /// The disk, with the open documents in place of their files.
    pub(super) fn file_system(&self) -> FileSystem {
        let mut unsaved = UnsavedTexts::default();
        for (file, document) in &self.open {
            unsaved.insert(&SourceId::file(file), Rc::clone(&document.text));
        }
        FileSystem::default().with_unsaved(&unsaved)
    }

    pub(super) fn version(&self, file: &Path) -> Option<i32> {
        self.open.get(file).map(|document| document.version)
    }

    /// Whether the file is open, and its text in the editor differs from `source`.
    pub(super) fn differs(&self, file: &Path, source: &Source) -> bool {
        self.open
            .get(file)
            .is_some_and(|document| document.text.trim_start_matches(BYTE_ORDER_MARK) != source.text)
    }

    /// The URI by which the editor knows a canonical file, or would know it.
    pub(super) fn uri(&self, file: &Path) -> Option<Uri> {
        if let Some(document) = self.open.get(file) {
            return Some(document.uri.clone());
        }
        let in_folder =
            self.folders.iter().find_map(|(folder, alias)| Some(alias.join(file.strip_prefix(folder).ok()?)));
        uris::from_path(in_folder.as_deref().unwrap_or(file))
    }

    /// The editor's range for bytes of a file's text. `Source` has no byte order mark, but an editor may keep one.
    pub(super) fn range(&self, file: &Path, source: &Source, bytes: ops::Range<usize>) -> Range {
        let has_mark = self.open.get(file).is_some_and(|document| document.text.starts_with(BYTE_ORDER_MARK));
        let position = |offset: usize| {
            let Position { line, character } = positions::position(source, offset);
            Position::new(line, character + u32::from(has_mark && line == 0))
        };
        Range::new(position(bytes.start), position(bytes.end))
    }
}
