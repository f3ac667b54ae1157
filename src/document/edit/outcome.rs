//! Checks patched text against the edits that it was made for.

use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use super::{Action, Edit, Members, Splice, patched};
use crate::document::{Node, NodeId, Source, Tree};

/// Whether the new text of a source parses to its old content with the edits made, and to nothing else.
pub(crate) fn is_outcome(tree: &Tree, edits: &[&Edit], source: usize, text: &str) -> bool {
    let mut parsed = Tree::default();
    if parsed.add_stream(Source::new(&tree.sources[source].name, text)).is_err() {
        return false;
    }
    let mut actions: FxHashMap<NodeId, Vec<&Action>> = FxHashMap::default();
    edits.iter().for_each(|edit| actions.entry(edit.node).or_default().push(&edit.action));
    let members =
        Members::of(tree, edits).into_iter().map(|(id, members)| (identity(tree.node(id)), members));
    let (edited, unedited) = (Content { actions, members: members.collect() }, Content::default());
    tree.roots(source).map(|root| edited.of(root)).eq(parsed.roots(0).map(|root| unedited.of(root)))
}

#[derive(Default)]
struct Content<'e> {
    actions: FxHashMap<NodeId, Vec<&'e Action>>,
    members: FxHashMap<Result<u32, NodeId>, Members>,
}

/// A YAML alias shares the members of its anchor, and so gains what that gains.
fn identity(container: Node<'_>) -> Result<u32, NodeId> {
    let content = container.tree.data(container.id).content;
    if content.range().is_empty() { Err(container.id) } else { Ok(content.start) }
}

impl Content<'_> {
    fn actions(&self, node: Node<'_>) -> impl Iterator<Item = &Action> {
        self.actions.get(&node.id).into_iter().flatten().copied()
    }

    fn of(&self, node: Node<'_>) -> Json {
        let mut splices: Vec<&Splice> = Vec::new();
        for action in self.actions(node) {
            match action {
                Action::Replace(value) => return value.clone(),
                Action::Splice(more) => splices.extend(more),
                _ => {}
            }
        }
        splices.sort_by_key(|(range, _)| range.start);
        let stays = |member: &Node<'_>| !self.actions(*member).any(|action| *action == Action::Remove);
        let added = self.members.get(&identity(node));
        if let Some(text) = node.as_str() {
            patched(text, splices.into_iter().map(|(range, text)| (range, text))).into()
        } else if node.is_array() {
            let items = node.items().filter(stays).map(|item| self.of(item));
            items.chain(added.into_iter().flat_map(|added| added.items.clone())).collect()
        } else if node.is_object() {
            let entries = node.entries().filter(|(_, value)| stays(value)).map(|(key, value)| {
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
