//! Edits of a tree, and the changes to its files' text that make them. All other bytes stay as they are.

mod block;
mod flow;
mod hazards;
mod outcome;
mod spelling;
mod strings;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, ops::Range};

use indexmap::IndexMap;
pub(crate) use outcome::is_outcome;
use rustc_hash::FxHashSet;
use serde_json::Value as Json;
use spelling::{Line, Style};

use super::{Kind, Node, NodeId, Tree};

/// A part of a string's value, and what to put there.
pub(crate) type Splice = (Range<usize>, String);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Edit {
    /// As it is written in a file.
    pub(crate) node: NodeId,
    action: Action,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Action {
    Replace(Json),
    Splice(Vec<Splice>),
    Rename(String),
    Remove,
    /// To an object, under this key.
    Add(String, Json),
    /// To a list, or to one that is added to an object under the key.
    Push(Option<String>, Json),
}

/// Each is `None` for a node that no file holds in that form, such as a part of a converted operation.
impl Edit {
    pub(crate) fn replace(node: Node<'_>, value: impl Into<Json>) -> Option<Self> {
        Self::on(node, Action::Replace(value.into()))
    }

    pub(crate) fn splice(string: Node<'_>, splices: Vec<Splice>) -> Option<Self> {
        Self::on(string, Action::Splice(splices)).filter(|_| !string.is_alias())
    }

    pub(crate) fn rename(node: Node<'_>, key: &str) -> Option<Self> {
        node.parent().filter(|object| object.is_object() && !object.has(key))?;
        Self::on(node, Action::Rename(key.to_owned()))
    }

    pub(crate) fn remove(node: Node<'_>) -> Option<Self> {
        Self::on(node, Action::Remove).filter(|_| node.parent().is_some())
    }

    pub(crate) fn add(object: Node<'_>, key: &str, value: impl Into<Json>) -> Option<Self> {
        let is_possible = object.is_object() && !object.has(key) && !object.is_alias();
        Self::on(object, Action::Add(key.to_owned(), value.into())).filter(|_| is_possible)
    }

    /// Adds to the list under the key, which need not exist yet.
    pub(crate) fn push(object: Node<'_>, key: &str, item: impl Into<Json>) -> Option<Self> {
        match object.get(key) {
            Some(list) if list.is_array() && !list.is_alias() => {
                Self::on(list, Action::Push(None, item.into()))
            }
            Some(_) => None,
            None => Self::on(object, Action::Push(Some(key.to_owned()), item.into()))
                .filter(|_| !object.is_alias()),
        }
    }

    fn on(node: Node<'_>, action: Action) -> Option<Self> {
        let written = node.written();
        let is_as_written = written.id() == node.id() || written.to_json() == node.to_json();
        is_as_written.then(|| Self { node: written.id(), action })
    }

    /// The string that takes the node's place, if one does.
    pub(crate) fn new_text(&self) -> Option<&str> {
        if let Action::Replace(value) = &self.action { value.as_str() } else { None }
    }

    /// Whether nothing of the node's present value is left.
    pub(crate) fn discards(&self) -> bool {
        matches!(self.action, Action::Replace(_) | Action::Remove)
    }
}

/// Bytes of one file's text, and what to put there.
pub(crate) struct Patch {
    pub(crate) source: usize,
    pub(crate) range: Range<usize>,
    pub(crate) text: String,
}

/// What happens to the members of one object or list.
#[derive(Default)]
struct Members {
    removed: FxHashSet<NodeId>,
    entries: IndexMap<String, Json>,
    items: Vec<Json>,
}

impl Members {
    /// By container, since the commas of one depend on all that happens in it.
    fn of(tree: &Tree, edits: &[&Edit]) -> BTreeMap<NodeId, Self> {
        let mut containers: BTreeMap<NodeId, Self> = BTreeMap::new();
        for Edit { node, action } in edits {
            match (action, tree.node(*node).parent()) {
                (Action::Remove, Some(parent)) => {
                    _ = containers.entry(parent.id()).or_default().removed.insert(*node)
                }
                (Action::Add(key, value), _) => {
                    _ = containers.entry(*node).or_default().entries.insert(key.clone(), value.clone())
                }
                (Action::Push(None, item), _) => {
                    containers.entry(*node).or_default().items.push(item.clone())
                }
                (Action::Push(Some(key), item), _) => {
                    let entries = &mut containers.entry(*node).or_default().entries;
                    let list = entries.entry(key.clone()).or_insert_with(|| Json::Array(Vec::new()));
                    list.as_array_mut().into_iter().for_each(|list| list.push(item.clone()));
                }
                _ => {}
            }
        }
        containers
    }

    fn added(&self, style: Style) -> Vec<String> {
        let entries = self.entries.iter().map(|(key, value)| style.entry(key, value));
        entries.chain(self.items.iter().map(|item| style.value(item))).collect()
    }

    /// The member that new ones follow. `type` leads a schema, and what qualifies it comes next.
    fn place<'a>(&self, kept: &[Node<'a>]) -> Option<Node<'a>> {
        let qualifies = self.entries.contains_key("enum") || self.entries.contains_key("properties");
        let typed = kept.iter().find(|member| qualifies && member.key() == Some("type"));
        typed.or(kept.last()).copied().filter(|_| !self.entries.contains_key("type"))
    }
}

/// In order, and without overlap. `None` if the files are written in a way that these edits cannot keep.
pub(crate) fn patches(tree: &Tree, edits: &[&Edit]) -> Option<Vec<Patch>> {
    if edits.iter().any(|edit| edit.is_hazardous(tree)) {
        return None;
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
    for (container, members) in Members::of(tree, edits) {
        let container = tree.node(container);
        let change = if container.is_flow() { flow::change } else { block::change };
        add(container, change(container, &members)?);
    }
    patches.sort_by_key(|patch| (patch.source, patch.range.start, patch.range.end));
    patches.is_sorted_by(|a, b| a.source < b.source || a.range.end <= b.range.start).then_some(patches)
}

/// The text with its patches made.
pub(crate) fn patched<'p>(
    text: &str,
    patches: impl IntoIterator<Item = (&'p Range<usize>, &'p String)>,
) -> String {
    let (mut result, mut done) = (String::with_capacity(text.len()), 0);
    for (range, new) in patches {
        result.extend([&text[done..range.start.max(done)], new]);
        done = range.end.max(done);
    }
    result + &text[done..]
}

impl<'a> Node<'a> {
    fn written_value(self) -> &'a str {
        &self.source().text[self.value_span()]
    }

    /// Whether it is the null of a YAML key with nothing after it, whose span is that of some token nearby.
    fn is_unwritten(self) -> bool {
        self.kind() == Kind::Null
            && !["~", "null"].contains(&&*self.written_value().to_lowercase())
            && !self.is_alias()
    }

    pub(crate) fn is_alias(self) -> bool {
        self.written_value().starts_with('*') && self.block_header().is_none()
    }

    /// Where the `|` or `>` of a YAML block scalar stands. Its span has only the lines below that.
    fn block_header(self) -> Option<usize> {
        let (source, start) = (self.source(), self.value_span().start);
        Line::at(source, start).is_blank_before().then_some(()).filter(|()| self.as_str().is_some())?;
        let above = Line::at(source, source.text[..start].trim_end().len());
        let code = above.before().split(" #").next()?.trim_end();
        let header = code
            .trim_end_matches(|c: char| c.is_ascii_digit() || "+-".contains(c))
            .strip_suffix(['|', '>'])?;
        (!code.trim_start().starts_with('#')).then_some(above.start + header.len())
    }

    /// Whether a container is in brackets, as in JSON. A block mapping starts where its first key does.
    fn is_flow(self) -> bool {
        self.written_value().starts_with(['{', '['])
    }

    /// The members that are written in this container, and not merged into it.
    fn own_members(self) -> Vec<Node<'a>> {
        let all = self.items().chain(self.entries().map(|(_, value)| value));
        let mut own: Vec<Node<'a>> =
            all.filter(|member| member.parent().is_some_and(|parent| parent.id() == self.id())).collect();
        own.sort_by_key(|member| member.span().start);
        own
    }

    /// Just past the last character of the value. A block's span runs on over blank lines and comments.
    fn end(self) -> usize {
        if let Some(key) = self.key().filter(|_| self.is_unwritten()) {
            let after_key = self.source().text.ceil_char_boundary(self.span().start + key.len());
            return self.source().text[after_key..]
                .find(':')
                .map_or(after_key, |colon| after_key + colon + 1);
        }
        let is_block = self.scalar().is_none() && !self.is_flow();
        match is_block.then(|| self.own_members().pop()).flatten() {
            Some(last) => last.end(),
            None => self.span().start + self.source().text[self.span()].trim_end().len(),
        }
    }
}
