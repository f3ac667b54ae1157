//! Turns the new text of files into the small edits that an editor applies.

use std::{collections::HashMap, path::Path};

use lsp_types::{TextEdit, WorkspaceEdit};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::documents::Documents;
use crate::{
    document::{Source, edit::Splice},
    files::resolve,
};

/// `changes` has each file with the splices for it. Returns `None` if the editor's text differs, as it does for a
/// half-typed file.
pub(super) fn workspace_edit<'s>(
    changes: impl IntoIterator<Item = (&'s Source, Vec<Splice>)>,
    documents: &Documents,
) -> Option<WorkspaceEdit> {
    let for_file = |(source, splices): (&Source, Vec<Splice>)| {
        let file = source.id.path().map(resolve).filter(|file| !documents.differs(file, source))?;
        Some((documents.uri(&file)?, text_edits(&file, source, splices, documents)))
    };
    #[expect(clippy::mutable_key_type, reason = "`WorkspaceEdit` is keyed by `Uri`")]
    let changes = changes.into_iter().map(for_file).collect::<Option<HashMap<_, _>>>()?;
    (!changes.is_empty()).then(|| WorkspaceEdit::new(changes))
}

fn text_edits(file: &Path, source: &Source, splices: Vec<Splice>, documents: &Documents) -> Vec<TextEdit> {
    splices
        .into_iter()
        .map(|(range, text)| TextEdit::new(documents.range(file, source, range), text))
        .collect()
}

/// One splice for each run of changed lines, so that the cursor and the editor's marks stay where they are.
pub(super) fn splices(old: &str, new: &str) -> Vec<Splice> {
    let [old_lines, new_lines] = [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<&str>>());
    let mut splices: Vec<Splice> = Vec::new();
    let mut start: usize = 0;
    for operation in capture_diff_slices(Algorithm::Myers, &old_lines, &new_lines) {
        let length: usize = old_lines[operation.old_range()].iter().map(|line| line.len()).sum();
        if operation.tag() != DiffTag::Equal {
            let (removed, added) = (&old[start..start + length], new_lines[operation.new_range()].concat());
            let prefix = shared_bytes(removed.chars(), added.chars());
            let suffix = shared_bytes(removed[prefix..].chars().rev(), added[prefix..].chars().rev());
            let is_in_crlf = |at: usize| removed[..at].ends_with('\r') && removed[at..].starts_with('\n');
            let (prefix, suffix) =
                if is_in_crlf(prefix) || is_in_crlf(length - suffix) { (0, 0) } else { (prefix, suffix) };
            splices.push((
                start + prefix..start + length - suffix,
                added[prefix..added.len() - suffix].to_owned(),
            ));
        }
        start += length;
    }
    splices
}

fn shared_bytes(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum()
}
