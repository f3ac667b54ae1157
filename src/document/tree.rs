//! The arena that holds every node of one server, whichever file it came from.

use std::{ops::Range, sync::OnceLock};

use rustc_hash::FxHashMap;

use super::{Node, Source, sharing::Sharing};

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
    /// As it reads in a sentence.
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

/// How a node hangs in its file.
#[derive(Clone, Copy, Debug)]
pub(super) enum Link {
    /// Not attached yet, or overwritten by a later duplicate key.
    Loose,
    Root,
    Member {
        parent: NodeId,
        member: u32,
    },
    /// What is written after a YAML `<<` key, and so has no step of its own in a pointer.
    MergedInto(NodeId),
    /// Made by a loader, and located at the written node that it stands for.
    Derived(NodeId),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct NodeData {
    pub(super) kind: Kind,
    /// The `key_bit` of each of an object's keys. Most look-ups are for a key that is not there.
    pub(super) key_bits: u16,
    pub(super) link: Link,
    pub(super) source: u32,
    pub(super) span: Extent,
    /// Into `members` for a container. Otherwise into `text`, spelt as in JSON but for strings.
    pub(super) content: Extent,
}

/// An entry of an object, or with an empty key, of an array.
#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub(super) key: Extent,
    pub(super) key_offset: u32,
    pub(super) value: NodeId,
}

/// A key that one object gives twice. The later value is kept, as JSON parsers do.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DuplicateKey {
    pub(crate) overwritten: NodeId,
    pub(crate) kept: NodeId,
}

#[derive(Default)]
pub(crate) struct Tree {
    pub(super) sources: Vec<Source>,
    /// For each source.
    pub(super) roots: Vec<Vec<NodeId>>,
    pub(super) nodes: Vec<NodeData>,
    pub(super) members: Vec<Member>,
    pub(super) text: String,
    /// For each large object, by its first member: its members in key order.
    pub(super) sorted_members: FxHashMap<u32, Box<[u32]>>,
    pub(super) duplicate_keys: Vec<DuplicateKey>,
    /// Each YAML alias, after its anchor.
    pub(super) aliases: Vec<(NodeId, NodeId)>,
    pub(super) sharing: OnceLock<FxHashMap<NodeId, Sharing>>,
}

/// Up to this size, scanning an object beats searching an index.
pub(super) const SMALL_OBJECT: usize = 16;

#[inline]
pub(super) fn key_bit(key: &str) -> u16 {
    1 << ((key.len() + usize::from(key.bytes().next().unwrap_or_default()) * 3) % 16)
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
        let members = if data.kind == Kind::Object { &self.members[data.content.range()] } else { &[] };
        let key_bits = match members.len() {
            ..=SMALL_OBJECT => members.iter().fold(0, |bits, member| bits | key_bit(self.text(member.key))),
            _ => u16::MAX,
        };
        self.nodes.push(NodeData { key_bits, ..data });
        NodeId(self.nodes.len() as u32 - 1)
    }

    /// Stores a container's members, whose keys must be distinct in an object.
    pub(super) fn store_members(&mut self, kind: Kind, members: &[Member]) -> Extent {
        let start = self.members.len();
        self.members.extend_from_slice(members);
        let extent = Extent::new(start..self.members.len());
        if kind == Kind::Object && members.len() > SMALL_OBJECT {
            let mut order: Box<[u32]> = (extent.start..extent.end).collect();
            order.sort_unstable_by_key(|&index| self.text(self.members[index as usize].key));
            self.sorted_members.insert(extent.start, order);
        }
        extent
    }
}
