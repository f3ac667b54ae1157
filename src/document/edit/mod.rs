//! Describes edits to a tree, and turns them into patches to the text of its files. All other bytes stay as
//! they are.

mod append;
mod block;
mod flow;
mod hazards;
mod layout;
mod outcome;
mod overlaid;
mod spelling;
mod strings;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, ops::Range};

pub(crate) use append::{block_yaml, with_items};
use indexmap::IndexMap;
pub(crate) use outcome::{Content, matches_edits};
pub(crate) use overlaid::matches_overlaid_edits;
use rustc_hash::FxHashSet;
use serde_json::Value as Json;
use spelling::Style;

use super::{Node, NodeId, Tree};

/// A range of bytes in a text, and the new text for that range.
pub(crate) type Splice = (Range<usize>, String);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Edit {
    /// The node to edit. It is always written in a file, and never derived.
    pub(crate) node: NodeId,
    pub(crate) action: Action,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    Replace(Json),
    Splice(Vec<Splice>),
    Rename(String),
    Remove,
    /// Adds an entry with this key to an object.
    Add(String, Json),
    /// Appends an item to a list. With a key, the node is an object, and the list is created under that key.
    Push(Option<String>, Json),
}

/// Each constructor returns `None` if the edit is impossible. For example, a schema that the OpenAPI loader
/// has rewritten cannot be edited, because no file contains it in that form.
impl Edit {
    pub(crate) fn replace(node: Node<'_>, value: impl Into<Json>) -> Option<Self> {
        Self::on(node, Action::Replace(value.into()))
    }

    pub(crate) fn splice(string: Node<'_>, splices: Vec<Splice>) -> Option<Self> {
        if string.is_alias() {
            return None;
        }
        Self::on(string, Action::Splice(splices))
    }

    pub(crate) fn rename(node: Node<'_>, key: &str) -> Option<Self> {
        let object = node.parent()?;
        if !object.is_object() || object.has(key) {
            return None;
        }
        Self::on(node, Action::Rename(key.to_owned()))
    }

    pub(crate) fn remove(node: Node<'_>) -> Option<Self> {
        let is_member = node.parent().is_some();
        if !is_member {
            return None;
        }
        Self::on(node, Action::Remove)
    }

    pub(crate) fn add(object: Node<'_>, key: &str, value: impl Into<Json>) -> Option<Self> {
        if !object.is_object() || object.has(key) || object.is_alias() {
            return None;
        }
        Self::on(object, Action::Add(key.to_owned(), value.into()))
    }

    /// Appends to the list under the key, and creates the list if it does not exist.
    pub(crate) fn push(object: Node<'_>, key: &str, item: impl Into<Json>) -> Option<Self> {
        match object.get(key) {
            Some(list) if list.is_array() && !list.is_alias() => {
                Self::on(list, Action::Push(None, item.into()))
            }
            Some(_) => None,
            None if object.is_alias() => None,
            None => Self::on(object, Action::Push(Some(key.to_owned()), item.into())),
        }
    }

    fn on(node: Node<'_>, action: Action) -> Option<Self> {
        let written = node.written();
        let is_as_written = written.id() == node.id() || written.to_json() == node.to_json();
        is_as_written.then(|| Self { node: written.id(), action })
    }

    /// The new value, if the edit replaces the node with a string.
    pub(crate) fn new_text(&self) -> Option<&str> {
        if let Action::Replace(value) = &self.action { value.as_str() } else { None }
    }

    /// Whether the edit throws away the node's whole value.
    pub(crate) fn discards(&self) -> bool {
        matches!(self.action, Action::Replace(_) | Action::Remove)
    }
}

/// A range of bytes in one file, and the new text for that range.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Patch {
    /// The index of the file among the tree's sources.
    pub(crate) source: usize,
    pub(crate) range: Range<usize>,
    pub(crate) text: String,
}

/// The members to remove from one object or list, and those to add to it.
#[derive(Default)]
struct MemberChanges {
    removed: FxHashSet<NodeId>,
    entries: IndexMap<String, Json>,
    items: Vec<Json>,
}

impl MemberChanges {
    /// Groups the edits by container, because the commas in a container depend on all of its changes
    /// together.
    fn by_container(tree: &Tree, edits: &[&Edit]) -> BTreeMap<NodeId, Self> {
        let mut containers: BTreeMap<NodeId, Self> = BTreeMap::new();
        for Edit { node, action } in edits {
            match action {
                Action::Remove => {
                    if let Some(parent) = tree.node(*node).parent() {
                        containers.entry(parent.id()).or_default().removed.insert(*node);
                    }
                }
                Action::Add(key, value) => {
                    containers.entry(*node).or_default().entries.insert(key.clone(), value.clone());
                }
                Action::Push(None, item) => containers.entry(*node).or_default().items.push(item.clone()),
                Action::Push(Some(key), item) => {
                    let entries = &mut containers.entry(*node).or_default().entries;
                    let list = entries.entry(key.clone()).or_insert_with(|| Json::Array(Vec::new()));
                    if let Json::Array(items) = list {
                        items.push(item.clone());
                    }
                }
                Action::Replace(_) | Action::Splice(_) | Action::Rename(_) => {}
            }
        }
        containers
    }

    /// The text of each new member.
    fn added_texts(&self, style: Style) -> Vec<String> {
        let entries = self.entries.iter().map(|(key, value)| style.entry(key, value));
        entries.chain(self.items.iter().map(|item| style.value(item))).collect()
    }

    /// The member after which the new members go, or `None` if they go first. By convention `type` is the
    /// first keyword of a schema, and `enum` or `properties` comes right after it.
    fn insert_after<'a>(&self, kept: &[Node<'a>]) -> Option<Node<'a>> {
        if self.entries.contains_key("type") {
            return None;
        }
        let follows_type = self.entries.contains_key("enum") || self.entries.contains_key("properties");
        if follows_type && let Some(&type_member) = kept.iter().find(|member| member.key() == Some("type")) {
            return Some(type_member);
        }
        kept.last().copied()
    }
}

/// The patches that make these edits, in order. Returns `None` if the patches would overlap, or if an edit
/// would damage something else in a file, for example by deleting a comment.
pub(crate) fn patches(tree: &Tree, edits: &[&Edit]) -> Option<Vec<Patch>> {
    if edits.iter().any(|edit| edit.is_hazardous(tree)) {
        return None;
    }
    if tree.has_overlaid_changes() {
        let as_written = overlaid::all_as_written(tree, edits);
        return patches(tree.without_overlaid_changes(), &Vec::from_iter(&as_written));
    }
    let mut patches: Vec<Patch> = Vec::new();
    let mut add = |node: Node<'_>, splices: Vec<Splice>| {
        patches.extend(splices.into_iter().map(|(range, text)| Patch {
            source: node.source_index(),
            range,
            text,
        }));
    };
    for Edit { node, action } in edits {
        let node = tree.node(*node);
        match action {
            Action::Replace(value) => add(node, vec![spelling::replacement(node, value)?]),
            Action::Splice(splices) => add(node, strings::splice(node, splices)?),
            Action::Rename(key) => add(node, vec![spelling::new_key(node, key)?]),
            _ => {}
        }
    }
    for (container, changes) in MemberChanges::by_container(tree, edits) {
        let container = tree.node(container);
        let change = if container.is_flow() { flow::change } else { block::change };
        add(container, change(container, &changes)?);
    }
    patches.sort_by_key(|patch| (patch.source, patch.range.start, patch.range.end));
    let are_disjoint = patches.is_sorted_by(|a, b| a.source < b.source || a.range.end <= b.range.start);
    are_disjoint.then_some(patches)
}

/// Applies the patches, which must be in order, to the text.
pub(crate) fn patched<'p>(
    text: &str,
    patches: impl IntoIterator<Item = (&'p Range<usize>, &'p String)>,
) -> String {
    let mut result = String::with_capacity(text.len());
    let mut done = 0;
    for (range, new) in patches {
        result.extend([&text[done..range.start.max(done)], new]);
        done = range.end.max(done);
    }
    result + &text[done..]
}
