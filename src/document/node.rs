//! Reads the value of a node, and finds where the node is written.

use std::ops::Range;

use super::{
    Cause, Error, Kind, NodeId, Place, Position, Source, Tree,
    pointer::{escape, unescape},
    tree::{Link, MAX_SMALL_OBJECT_KEYS, Member, NodeData, key_bit},
};

/// An estimate of the length of one step of a JSON pointer.
const TYPICAL_STEP_BYTES: usize = 16;

/// A value in a tool file or an OpenAPI document, together with the place where it is written.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(super) tree: &'a Tree,
    pub(super) id: NodeId,
}

impl<'a> Node<'a> {
    pub(crate) fn id(self) -> NodeId {
        self.id
    }

    /// Identifies the node's tree. The result is valid only until the tree is moved.
    pub(crate) fn tree_address(self) -> usize {
        std::ptr::from_ref(self.tree).addr()
    }

    /// Another node of the same tree.
    pub(crate) fn with_id(self, id: NodeId) -> Self {
        Self { id, ..self }
    }

    /// Whether two values are the same JSON, whatever the order of their keys.
    pub(crate) fn is_same_json(self, other: Node<'_>) -> bool {
        self.has_shape_of(other, &mut Node::is_same_json)
    }

    /// Whether both nodes are the same scalar, or are containers with the same keys or length whose
    /// corresponding members satisfy `are_alike`.
    pub(crate) fn has_shape_of<'b>(
        self,
        other: Node<'b>,
        are_alike: &mut dyn FnMut(Node<'a>, Node<'b>) -> bool,
    ) -> bool {
        self.kind() == other.kind()
            && self.scalar() == other.scalar()
            && self.entries().len() == other.entries().len()
            && self.items().len() == other.items().len()
            && self.items().zip(other.items()).all(|(a, b)| are_alike(a, b))
            && self.entries().all(|(key, a)| other.get(key).is_some_and(|b| are_alike(a, b)))
    }

    pub(crate) fn kind(self) -> Kind {
        self.data().kind
    }

    pub(crate) fn is_object(self) -> bool {
        self.kind() == Kind::Object
    }

    pub(crate) fn is_array(self) -> bool {
        self.kind() == Kind::Array
    }

    /// The content of a string, or the JSON text of any other scalar. Returns `None` for a container.
    pub(crate) fn scalar(self) -> Option<&'a str> {
        (!self.is_object() && !self.is_array()).then(|| self.tree.text(self.data().content))
    }

    /// The content of a string. Returns `None` for any other kind of value.
    #[inline]
    pub fn as_str(self) -> Option<&'a str> {
        let data = self.data();
        (data.kind == Kind::String).then(|| self.tree.text(data.content))
    }

    pub(crate) fn as_f64(self) -> Option<f64> {
        self.scalar().filter(|_| self.kind() == Kind::Number)?.parse().ok()
    }

    pub(crate) fn is_true(self) -> bool {
        self.kind() == Kind::Boolean && self.scalar() == Some("true")
    }

    /// An object's entries in source order. Other kinds of value have no entries.
    pub fn entries(self) -> impl ExactSizeIterator<Item = (&'a str, Node<'a>)> + Clone {
        let tree = self.tree;
        self.members(Kind::Object).iter().map(move |member| (tree.text(member.key), tree.node(member.value)))
    }

    /// An array's items. Other kinds of value have no items.
    pub fn items(self) -> impl ExactSizeIterator<Item = Node<'a>> + Clone {
        let tree = self.tree;
        self.members(Kind::Array).iter().map(move |member| tree.node(member.value))
    }

    /// The value of one key of an object.
    #[inline]
    pub fn get(self, key: &str) -> Option<Node<'a>> {
        if self.data().key_bits & key_bit(key) == 0 { None } else { self.search(key) }
    }

    fn search(self, key: &str) -> Option<Node<'a>> {
        let tree = self.tree;
        let members = self.members(Kind::Object);
        let key_of = |member: &Member| &tree.text.as_bytes()[member.key.range()];
        let member = if members.len() <= MAX_SMALL_OBJECT_KEYS {
            members
                .iter()
                .find(|member| member.key.range().len() == key.len() && key_of(member) == key.as_bytes())?
        } else {
            let order = tree.sorted_members.get(&self.data().content.start)?;
            let found =
                order.binary_search_by_key(&key.as_bytes(), |&index| key_of(&tree.members[index as usize]));
            &tree.members[order[found.ok()?] as usize]
        };
        Some(tree.node(member.value))
    }

    #[inline]
    pub(crate) fn has(self, key: &str) -> bool {
        self.get(key).is_some()
    }

    pub(crate) fn str_at(self, key: &str) -> Option<&'a str> {
        self.get(key)?.as_str()
    }

    pub(crate) fn items_at(self, key: &str) -> impl Iterator<Item = Node<'a>> + Clone + use<'a> {
        self.get(key).into_iter().flat_map(Node::items)
    }

    pub(crate) fn entries_at(self, key: &str) -> impl Iterator<Item = (&'a str, Node<'a>)> + Clone + use<'a> {
        self.get(key).into_iter().flat_map(Node::entries)
    }

    /// An object's entry by key, or an array's item by index.
    pub(crate) fn child(self, step: &str) -> Option<Node<'a>> {
        if self.is_object() {
            return self.get(step);
        }
        let index: usize = step.parse().ok()?;
        let member = self.members(Kind::Array).get(index)?;
        Some(self.tree.node(member.value))
    }

    /// Follows an RFC 6901 pointer.
    pub(crate) fn at_pointer(self, pointer: &str) -> Option<Node<'a>> {
        if pointer.is_empty() {
            return Some(self);
        }
        pointer.strip_prefix('/')?.split('/').try_fold(self, |node, step| node.child(&unescape(step)))
    }

    /// The node as it is written in a file. For a derived node, this is the node that it was derived from.
    pub(crate) fn written(self) -> Node<'a> {
        match self.data().link {
            Link::Derived(written) => self.tree.node(written),
            _ => self,
        }
    }

    /// Whether a loader made the node, so that it is in no file.
    pub(crate) fn is_derived(self) -> bool {
        matches!(self.data().link, Link::Derived(_))
    }

    /// This node as it is written, followed by each container around it from the inside out.
    pub(crate) fn ancestors(self) -> impl Iterator<Item = Node<'a>> {
        std::iter::successors(Some(self.written()), |node| match node.data().link {
            Link::Member { parent, .. } | Link::MergedInto(parent) => Some(node.tree.node(parent)),
            _ => None,
        })
    }

    /// This node and every node inside it.
    pub(crate) fn descendants(self) -> impl Iterator<Item = Node<'a>> {
        let mut pending: Vec<Self> = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.items().chain(node.entries().map(|(_, value)| value)));
            Some(node)
        })
    }

    /// The container that the node is written in.
    pub(crate) fn parent(self) -> Option<Node<'a>> {
        Some(self.membership()?.0)
    }

    /// Whether the node can be reached from the root. That is false if a later duplicate key overwrote the
    /// node, or a container around the node.
    pub(crate) fn is_attached(self) -> bool {
        self.ancestors().any(|node| matches!(node.data().link, Link::Root))
    }

    /// The key under which the node is written.
    pub(crate) fn key(self) -> Option<&'a str> {
        let (parent, member) = self.membership()?;
        parent.is_object().then(|| self.tree.text(self.tree.members[member as usize].key))
    }

    /// The RFC 6901 pointer from the root of the file that has the node's text.
    pub(crate) fn pointer(self) -> String {
        let steps: Vec<(Node<'a>, u32)> = self.original().ancestors().filter_map(Node::membership).collect();
        let mut pointer = String::with_capacity(TYPICAL_STEP_BYTES * steps.len());
        for &(parent, member) in steps.iter().rev() {
            pointer.push('/');
            let key = self.tree.text(self.tree.members[member as usize].key);
            if parent.is_array() {
                let index = member - self.tree.data_as_written(parent.id).content.start;
                pointer += &index.to_string();
            } else {
                pointer += &escape(key);
            }
        }
        pointer
    }

    pub(crate) fn source(self) -> &'a Source {
        &self.tree.sources[self.source_index()]
    }

    pub(crate) fn source_index(self) -> usize {
        self.data().source as usize
    }

    /// The node's range of bytes in its file. It starts at the key if the node has one.
    pub(crate) fn span(self) -> Range<usize> {
        let value = self.data().span.range();
        let start = self
            .membership()
            .map_or(value.start, |(_, member)| self.tree.members[member as usize].key_offset as usize);
        start..value.end.max(start)
    }

    pub(super) fn value_span(self) -> Range<usize> {
        self.data().span.range()
    }

    pub(crate) fn place(self) -> Place<'a> {
        Place { source: self.source(), span: self.span() }
    }

    pub(crate) fn position(self) -> Position {
        self.source().position(self.span().start)
    }

    pub(crate) fn error(self, cause: impl Into<Cause>) -> Error {
        self.source().error(self.span().start, cause)
    }

    fn data(self) -> &'a NodeData {
        self.tree.data(self.id)
    }

    fn members(self, kind: Kind) -> &'a [Member] {
        if self.kind() == kind { &self.tree.members[self.data().content.range()] } else { &[] }
    }

    /// The container that the node is written in, and the node's index in the tree's `members`.
    fn membership(self) -> Option<(Node<'a>, u32)> {
        match self.written().data().link {
            Link::Member { parent, member } => Some((self.tree.node(parent), member)),
            _ => None,
        }
    }
}
