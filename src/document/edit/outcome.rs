//! Checks that patched text has exactly the content that the edits were meant to produce.

use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use super::{Action, Edit, MemberChanges, Splice, overlaid, patched};
use crate::document::{Node, NodeId, Source, Tree};

/// Whether the new text of a source parses to its old content with the edits made, and to nothing else.
pub(crate) fn matches_edits(tree: &Tree, edits: &[&Edit], source: usize, text: &str) -> bool {
    if tree.has_overlaid_changes() {
        let as_written = overlaid::all_as_written(tree, edits);
        return matches_edits(tree.without_overlaid_changes(), &Vec::from_iter(&as_written), source, text);
    }
    let mut parsed = Tree::default();
    if parsed.add_stream(Source::new(&tree.sources[source].name, text)).is_err() {
        return false;
    }
    let edited = Content::after(tree, edits);
    let unedited = Content::default();
    let expected = tree.roots(source).map(|root| edited.of(root));
    let actual = parsed.roots(0).map(|root| unedited.of(root));
    expected.eq(actual)
}

/// Computes the JSON value that a node has after some edits.
#[derive(Default)]
pub(crate) struct Content<'e> {
    actions: FxHashMap<NodeId, Vec<&'e Action>>,
    changes: FxHashMap<ContainerKey, MemberChanges>,
}

/// Identifies a container. A YAML anchor and its aliases have the same `ContainerKey`, so a member that is
/// added to the anchor appears in each alias.
#[derive(PartialEq, Eq, Hash)]
enum ContainerKey {
    /// The index in the tree of the container's first member, which its aliases share.
    FirstMember(u32),
    Empty(NodeId),
}

impl ContainerKey {
    fn of(container: Node<'_>) -> Self {
        let content = container.tree.data(container.id).content;
        if content.range().is_empty() { Self::Empty(container.id) } else { Self::FirstMember(content.start) }
    }
}

impl<'e> Content<'e> {
    pub(crate) fn after(tree: &Tree, edits: &[&'e Edit]) -> Self {
        let mut content = Self::default();
        for edit in edits {
            content.actions.entry(edit.node).or_default().push(&edit.action);
        }
        for (container, changes) in MemberChanges::by_container(tree, edits) {
            content.changes.insert(ContainerKey::of(tree.node(container)), changes);
        }
        content
    }

    fn actions(&self, node: Node<'_>) -> impl Iterator<Item = &Action> {
        self.actions.get(&node.id).into_iter().flatten().copied()
    }

    pub(crate) fn of(&self, node: Node<'_>) -> Json {
        let mut splices: Vec<&Splice> = Vec::new();
        for action in self.actions(node) {
            match action {
                Action::Replace(value) => return value.clone(),
                Action::Splice(more) => splices.extend(more),
                _ => {}
            }
        }
        splices.sort_by_key(|(range, _)| range.start);
        let is_kept = |member: &Node<'_>| !self.actions(*member).any(|action| *action == Action::Remove);
        let added = self.changes.get(&ContainerKey::of(node));
        if let Some(text) = node.as_str() {
            patched(text, splices.into_iter().map(|(range, text)| (range, text))).into()
        } else if node.is_array() {
            let items = node.items().filter(is_kept).map(|item| self.of(item));
            items.chain(added.into_iter().flat_map(|added| added.items.clone())).collect()
        } else if node.is_object() {
            let entries = node.entries().filter(|(_, value)| is_kept(value)).map(|(key, value)| {
                let renamed = self.actions(value).find_map(|action| {
                    if let Action::Rename(key) = action { Some(key.as_str()) } else { None }
                });
                (renamed.unwrap_or(key).to_owned(), self.of(value))
            });
            entries.chain(added.into_iter().flat_map(|added| added.entries.clone())).collect()
        } else {
            node.read().unwrap_or_default()
        }
    }
}
