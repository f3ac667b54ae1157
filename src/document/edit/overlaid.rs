//! Carries edits of an overlaid document over to the text of the document and of its overlays.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::{Action, Content, Edit};
use crate::document::{Node, NodeId, Tree};

impl Edit {
    /// The same edit, of the parsed node that has the text.
    pub(super) fn as_written(&self, tree: &Tree) -> Self {
        Self { node: tree.node(self.node).original().id(), action: self.action.clone() }
    }

    /// Whether editing the text would not do the same to the overlaid document. For example, an item that an action
    /// appends is written as the action's `update`, and cannot be removed from there.
    pub(super) fn is_lost_in_overlay(&self, tree: &Tree) -> bool {
        let node = tree.node(self.node);
        let original = node.original();
        let written = tree.without_overlaid_changes().node(original.id());
        let has_own_key = original.key() == node.key();
        let conflicts = match &self.action {
            Action::Remove | Action::Rename(_) if !has_own_key => true,
            Action::Add(key, _) | Action::Push(Some(key), _) => written.has(key),
            Action::Rename(key) => written.parent().is_some_and(|object| object.has(key)),
            _ => false,
        };
        conflicts || (self.discards() && node.has_overlaid_changes())
    }
}

/// Several copies of one text may have the same edit, which is then made once.
pub(super) fn all_as_written(tree: &Tree, edits: &[&Edit]) -> IndexSet<Edit> {
    edits.iter().map(|edit| edit.as_written(tree)).collect()
}

/// Whether the overlaid document of `edited` is that of `tree` with the edits made, and nothing else. An edit may
/// spoil that by changing what a target selects. An edit of copied text counts for every copy.
pub(crate) fn matches_overlaid_edits(tree: &Tree, edits: &[&Edit], edited: &Tree) -> bool {
    let mut copies: FxHashMap<NodeId, Vec<NodeId>> = FxHashMap::default();
    for (original, copy) in tree.copies() {
        copies.entry(original).or_default().push(copy);
    }
    let mut everywhere: Vec<Edit> = Vec::new();
    for edit in all_as_written(tree, edits) {
        let of_copies = copies.get(&edit.node).into_iter().flatten();
        everywhere.extend(of_copies.map(|&node| Edit { node, action: edit.action.clone() }));
        everywhere.push(edit);
    }
    let expected = Content::after(tree, &Vec::from_iter(&everywhere));
    let edited_roots: FxHashMap<&str, Node<'_>> =
        edited.document_roots().map(|root| (root.source().name.as_str(), root)).collect();
    tree.document_roots().all(|root| {
        let actual = edited_roots.get(root.source().name.as_str());
        actual.is_none_or(|&actual| expected.of(root) == Content::default().of(actual))
    })
}
