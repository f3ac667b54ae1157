//! Adds the nodes that a parser reads to a tree. The JSON, YAML and TOML parsers all use it.

use std::{collections::HashMap, ops::Range};

use super::{
    Cause, Error, Kind, MAX_NESTING, NodeId, Source, Tree,
    tree::{DuplicateKey, Extent, Link, MAX_SMALL_OBJECT_KEYS, Member, NodeData},
};

/// Used to estimate how many values a file has from its size. Most files have fewer than one value in this many bytes.
const MIN_USUAL_VALUE_BYTES: usize = 24;
/// Room is reserved for at most this much of a file, because the file may turn out to be invalid.
const MAX_RESERVED_FILE_BYTES: usize = 16 << 20;

pub(super) struct Builder<'a> {
    pub(super) tree: &'a mut Tree,
    pub(super) source: &'a Source,
    /// The members of every container that is still open, outermost first.
    pending: Vec<Member>,
    /// For each open container, the index in `pending` of its first member.
    open: Vec<usize>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(tree: &'a mut Tree, source: &'a Source) -> Self {
        // Reserve room in advance. A list that outgrows its room is copied to a larger block, and the old block still
        // counts towards the memory of the process.
        let bytes = source.text.len().min(MAX_RESERVED_FILE_BYTES);
        tree.nodes.reserve(bytes / MIN_USUAL_VALUE_BYTES);
        tree.members.reserve(bytes / MIN_USUAL_VALUE_BYTES);
        tree.text.reserve(bytes);
        Self { tree, source, pending: Vec::new(), open: Vec::new() }
    }

    pub(super) fn scalar(&mut self, kind: Kind, text: &str, span: Range<usize>) -> NodeId {
        let content = self.tree.store_text(text);
        self.add(kind, content, span)
    }

    /// Adds a number in a normal form, so that `1e3` in JSON and `1000.0` in YAML cost the same tokens.
    pub(super) fn number(&mut self, text: &str, span: Range<usize>) -> NodeId {
        let is_integer = text
            .bytes()
            .enumerate()
            .all(|(index, byte)| byte.is_ascii_digit() || (index == 0 && byte == b'-'));
        if is_integer {
            return self.scalar(Kind::Number, text, span);
        }
        match text.parse().ok().and_then(serde_json::Number::from_f64) {
            Some(number) => self.scalar(Kind::Number, &number.to_string(), span),
            None => self.scalar(Kind::Number, text, span),
        }
    }

    /// Adds a node that shares the content of `original`.
    pub(super) fn alias(&mut self, original: NodeId, span: Range<usize>) -> NodeId {
        let NodeData { kind, content, .. } = *self.tree.data(original);
        let alias = self.add(kind, content, span);
        self.tree.aliases.push((original, alias));
        alias
    }

    pub(super) fn depth(&self) -> usize {
        self.open.len()
    }

    pub(super) fn check_depth(&self, depth: usize, offset: usize) -> Result<(), Error> {
        if depth > MAX_NESTING {
            return Err(self.source.error(
                offset,
                Cause::PastLimit(format!("nesting is past the limit of {MAX_NESTING} levels")),
            ));
        }
        Ok(())
    }

    /// Starts an object or an array. Add its content with `member` or `item`, and then call `close`.
    pub(super) fn open(&mut self, offset: usize) -> Result<(), Error> {
        self.open.push(self.pending.len());
        self.check_depth(self.depth(), offset)
    }

    pub(super) fn item(&mut self, value: NodeId) {
        self.member("", self.tree.data(value).span.start as usize, value);
    }

    pub(super) fn member(&mut self, key: &str, key_offset: usize, value: NodeId) {
        let key = self.tree.store_text(key);
        self.pending.push(Member { key, key_offset: key_offset as u32, value });
    }

    /// Adds the members of `object` to the open object, for YAML's `<<`. The open object's own keys take
    /// precedence.
    pub(super) fn merge(&mut self, object: NodeId) {
        self.pending.extend_from_slice(&self.tree.members[self.tree.data(object).content.range()]);
    }

    pub(super) fn close(&mut self, kind: Kind, span: Range<usize>) -> NodeId {
        let first = self.open.pop().unwrap_or(0);
        if kind == Kind::Object && self.may_repeat_keys(first) {
            self.drop_repeated_keys(first);
        }
        let content = self.tree.store_members(kind, &self.pending[first..]);
        self.pending.truncate(first);
        let parent = self.add(kind, content, span);
        for member in content.start..content.end {
            self.attach(self.tree.members[member as usize].value, Link::Member { parent, member });
        }
        parent
    }

    /// Links a node to its parent, unless the node already has one. So a node that YAML's `<<` merges into
    /// other mappings keeps the parent that it is written in.
    pub(super) fn attach(&mut self, node: NodeId, link: Link) {
        if self.is_detached(node) {
            self.relink(node, link);
        }
    }

    pub(super) fn relink(&mut self, node: NodeId, link: Link) {
        self.tree.nodes[node.0 as usize].link = link;
    }

    fn is_detached(&self, node: NodeId) -> bool {
        matches!(self.tree.data(node).link, Link::Detached)
    }

    fn add(&mut self, kind: Kind, content: Extent, span: Range<usize>) -> NodeId {
        let source = self.tree.sources.len() as u32;
        self.tree.store_node(NodeData {
            kind,
            key_bits: 0,
            link: Link::Detached,
            source,
            span: Extent::new(span),
            content,
        })
    }

    /// Whether the open object may have a key twice. This quick test needs no hash map. It is exact for a
    /// small object, and always true for a large one.
    fn may_repeat_keys(&self, first: usize) -> bool {
        let members = &self.pending[first..];
        let key = |member: &Member| &self.tree.text.as_bytes()[member.key.range()];
        let repeats_earlier_key =
            |index: usize| members[..index].iter().any(|earlier| key(earlier) == key(&members[index]));
        members.len() > MAX_SMALL_OBJECT_KEYS || (1..members.len()).any(repeats_earlier_key)
    }

    /// Keeps one member for each key, at the position where the key first appears.
    fn drop_repeated_keys(&mut self, first: usize) {
        let mut kept: Vec<Member> = Vec::new();
        let mut duplicates: Vec<DuplicateKey> = Vec::new();
        let mut index_by_key: HashMap<&str, usize> = HashMap::with_capacity(self.pending.len() - first);
        for &member in &self.pending[first..] {
            let index = *index_by_key.entry(self.tree.text(member.key)).or_insert(kept.len());
            if index == kept.len() {
                kept.push(member);
            } else if self.is_detached(member.value) {
                // A value that came from a `<<` merge is already attached. Overriding it is not a duplicate.
                let earlier = std::mem::replace(&mut kept[index], member).value;
                if self.is_detached(earlier) {
                    duplicates.push(DuplicateKey { overwritten: earlier, kept: member.value });
                }
            }
        }
        self.tree.duplicate_keys.extend(duplicates);
        self.pending.splice(first.., kept);
    }
}
