//! The storage for all the nodes of one server, which may come from several files.

use std::{ops::Range, sync::OnceLock};

use rustc_hash::FxHashMap;

use super::{Node, Source, overlaid::Overlaid, sharing::Sharing};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct NodeId(pub(super) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Null,
    Boolean,
    Number,
    String,
    Array,
    Object,
}

impl Kind {
    /// The name of the kind, for use in a message.
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Boolean => "a boolean",
            Self::Number => "a number",
            Self::String => "a string",
            Self::Array => "a list",
            Self::Object => "an object",
        }
    }
}

/// A `Range<u32>` that is `Copy`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Extent {
    pub(super) start: u32,
    pub(super) end: u32,
}

impl Extent {
    pub(super) fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    pub(super) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// How a node is connected to the rest of its file.
#[derive(Clone, Copy, Debug)]
pub(super) enum Link {
    /// The node is not attached yet, or a later duplicate key overwrote it.
    Detached,
    Root,
    Member {
        parent: NodeId,
        /// An index into the tree's `members`.
        member: u32,
    },
    /// The node is the value of a YAML `<<` key, so it adds no step to a JSON pointer.
    MergedInto(NodeId),
    /// A loader derived the node from this written node, and the two have the same location.
    Derived(NodeId),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct NodeData {
    pub(super) kind: Kind,
    /// The `key_bit` of all of an object's keys, combined. Most look-ups are for a key that is absent, and
    /// these bits usually show that without a search.
    pub(super) key_bits: u16,
    pub(super) link: Link,
    pub(super) source: u32,
    pub(super) span: Extent,
    /// For a container, a range of the tree's `members`. For a scalar, a range of the tree's `text`, which
    /// has the content of a string or the JSON text of any other scalar.
    pub(super) content: Extent,
}

/// An entry of an object or an item of an array. An item has an empty key.
#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub(super) key: Extent,
    pub(super) key_offset: u32,
    pub(super) value: NodeId,
}

/// A key that appears twice in one object. The later value is kept, as JSON parsers do.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DuplicateKey {
    pub(crate) overwritten: NodeId,
    pub(crate) kept: NodeId,
}

#[derive(Clone, Default)]
pub(crate) struct Tree {
    pub(super) sources: Vec<Source>,
    /// The root of each document, for each source.
    pub(super) roots: Vec<Vec<NodeId>>,
    pub(super) nodes: Vec<NodeData>,
    pub(super) members: Vec<Member>,
    pub(super) text: String,
    /// The members of each large object, sorted by key. The map's key is the index of the object's first
    /// member.
    pub(super) sorted_members: FxHashMap<u32, Box<[u32]>>,
    pub(super) duplicate_keys: Vec<DuplicateKey>,
    /// A pair of (anchor, alias) for each YAML alias.
    pub(super) aliases: Vec<(NodeId, NodeId)>,
    pub(super) sharing: OnceLock<FxHashMap<NodeId, Sharing>>,
    pub(super) overlaid: Overlaid,
}

/// Up to this size, scanning an object's keys is faster than searching an index.
pub(super) const MAX_SMALL_OBJECT_KEYS: usize = 16;

/// A very cheap hash of a key to one of 16 bits. See `NodeData::key_bits`. The factor keeps `type` and `description`,
/// which most schemas have, apart from the keywords that are looked up most, such as `$ref`.
#[inline]
pub(super) fn key_bit(key: &str) -> u16 {
    let [first, last] = [key.bytes().next(), key.bytes().next_back()].map(Option::unwrap_or_default);
    let hash = key.len() + usize::from(first) + usize::from(last) * 7;
    1 << (hash % u16::BITS as usize)
}

impl Tree {
    pub(crate) fn node(&self, id: NodeId) -> Node<'_> {
        Node { tree: self, id }
    }

    pub(crate) fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// The documents of one source.
    pub(super) fn roots(&self, source: usize) -> impl Iterator<Item = Node<'_>> {
        self.roots[source].iter().map(|&root| self.node(root))
    }

    pub(crate) fn into_sources(self) -> Vec<Source> {
        self.sources
    }

    pub(crate) fn duplicate_keys(&self) -> &[DuplicateKey] {
        &self.duplicate_keys
    }

    pub(super) fn data(&self, id: NodeId) -> &NodeData {
        &self.nodes[id.0 as usize]
    }

    pub(super) fn text(&self, extent: Extent) -> &str {
        &self.text[extent.range()]
    }

    pub(super) fn store_text(&mut self, text: &str) -> Extent {
        let start = self.text.len();
        self.text.push_str(text);
        Extent::new(start..self.text.len())
    }

    pub(super) fn store_node(&mut self, data: NodeData) -> NodeId {
        self.nodes.push(self.with_key_bits(data));
        NodeId(self.nodes.len() as u32 - 1)
    }

    pub(super) fn with_key_bits(&self, data: NodeData) -> NodeData {
        let members = if data.kind == Kind::Object { &self.members[data.content.range()] } else { &[] };
        let key_bits = if members.len() <= MAX_SMALL_OBJECT_KEYS {
            members.iter().fold(0, |bits, member| bits | key_bit(self.text(member.key)))
        } else {
            u16::MAX
        };
        NodeData { key_bits, ..data }
    }

    /// Stores a container's members. For an object, their keys must be distinct.
    pub(super) fn store_members(&mut self, kind: Kind, members: &[Member]) -> Extent {
        let start = self.members.len();
        self.members.extend_from_slice(members);
        let extent = Extent::new(start..self.members.len());
        if kind == Kind::Object && members.len() > MAX_SMALL_OBJECT_KEYS {
            let mut order: Box<[u32]> = (extent.start..extent.end).collect();
            order.sort_unstable_by_key(|&index| self.text(self.members[index as usize].key));
            self.sorted_members.insert(extent.start, order);
        }
        extent
    }
}
