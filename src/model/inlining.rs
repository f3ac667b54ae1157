//! Measures, counts and writes an input schema as a converter serves it that replaces each `$ref` with its target.
//! Only `to_json` expands anything. The others visit each definition once, however often it is used.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::{
    document::{Kind, Node, NodeId},
    text::tokens::Tally,
};

/// The size of a schema once its references are inlined.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extent {
    pub(crate) nodes: usize,
    pub(crate) depth: usize,
    /// The length of all keys and scalars.
    pub(crate) text_bytes: usize,
}

impl Extent {
    /// The extent of a schema that cannot be inlined, such as a recursive one.
    pub(crate) const ENDLESS: Self = Self { nodes: usize::MAX, depth: usize::MAX, text_bytes: usize::MAX };

    /// The extent of two schemas side by side.
    pub(crate) fn plus(self, other: Self) -> Self {
        Self {
            nodes: self.nodes.saturating_add(other.nodes),
            depth: self.depth.max(other.depth),
            text_bytes: self.text_bytes.saturating_add(other.text_bytes),
        }
    }

    pub(crate) fn one_level_down(self) -> Self {
        Self { depth: self.depth.saturating_add(1), ..self }
    }

    pub(crate) fn fits(self, max: Self) -> bool {
        self.nodes <= max.nodes && self.depth <= max.depth && self.text_bytes <= max.text_bytes
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Inliner<'a> {
    /// The `$defs` that all tools share.
    pub(crate) definitions: Node<'a>,
}

/// The value of a key in an inlined object.
#[derive(Clone, Copy)]
enum Member<'a> {
    Inlined(Node<'a>),
    /// A keyword beside a `$ref`. It replaces the target's keyword, and the references inside it stay.
    Sibling(Node<'a>),
}

impl<'a> Inliner<'a> {
    /// `known` has the extents of definitions. A definition that it lacks is taken to be part of a cycle.
    pub(crate) fn extent(self, node: Node<'a>, known: &FxHashMap<NodeId, Extent>) -> Extent {
        let keys: usize = node.entries().map(|(key, _)| key.len()).sum();
        let own = Extent { nodes: 1, depth: 0, text_bytes: keys + node.scalar().map_or(0, str::len) };
        let members = node.items().chain(node.entries().map(|(_, value)| value)).map(|member| {
            let extent = self.extent(member, known);
            if member.scalar().is_some() { extent } else { extent.one_level_down() }
        });
        let target = self.target(node).map(|target| known.get(&target.id()).unwrap_or(&Extent::ENDLESS));
        members.chain(target.map(|extent| extent.one_level_down())).fold(own, Extent::plus)
    }

    /// The node's extent must not be endless.
    pub(crate) fn to_json(self, node: Node<'a>) -> Value {
        if node.is_array() {
            return node.items().map(|item| self.to_json(item)).collect();
        }
        if !node.is_object() {
            return with_exact_numbers(node);
        }
        let entry = |(key, member): (&'a str, Member<'a>)| match member {
            Member::Inlined(value) => (key, self.to_json(value)),
            Member::Sibling(value) => (key, with_exact_numbers(value)),
        };
        self.members(node).into_iter().map(entry).collect()
    }

    /// Adds the text of `to_json` to the tally. `counted` remembers the values of the definitions' keywords.
    pub(crate) fn count(self, node: Node<'a>, tally: &mut Tally, counted: &mut FxHashMap<NodeId, Tally>) {
        if node.scalar().is_some() {
            return tally.push_str(&node.to_json());
        }
        tally.push_str(if node.is_array() { "[" } else { "{" });
        for (index, item) in node.items().enumerate() {
            tally.push_str(if index > 0 { "," } else { "" });
            self.count(item, tally, counted);
        }
        let is_reference = self.target(node).is_some();
        for (index, (key, member)) in self.members(node).into_iter().enumerate() {
            tally.push_str(if index > 0 { "," } else { "" });
            tally.push_str(&format!("{}:", Value::from(key)));
            match member {
                Member::Sibling(value) => tally.push_str(&value.to_json()),
                Member::Inlined(value) if is_reference => self.count_once(value, tally, counted),
                Member::Inlined(value) => self.count(value, tally, counted),
            }
        }
        tally.push_str(if node.is_array() { "]" } else { "}" });
    }

    fn count_once(self, node: Node<'a>, tally: &mut Tally, counted: &mut FxHashMap<NodeId, Tally>) {
        if !counted.contains_key(&node.id()) {
            let mut own = Tally::default();
            self.count(node, &mut own, counted);
            counted.insert(node.id(), own.settled());
        }
        tally.push(&counted[&node.id()]);
    }

    fn members(self, object: Node<'a>) -> IndexMap<&'a str, Member<'a>> {
        let Some(target) = self.target(object) else {
            return object.entries().map(|(key, value)| (key, Member::Inlined(value))).collect();
        };
        let siblings = object.entries().filter(|&(key, _)| key != "$ref");
        let mut members = self.members(target);
        members.extend(siblings.map(|(key, value)| (key, Member::Sibling(value))));
        members
    }

    /// Only the loader's own references count. A written one is data, as in an example, or is broken.
    fn target(self, node: Node<'a>) -> Option<Node<'a>> {
        let reference = node.get("$ref").filter(|reference| reference.is_derived())?;
        self.definitions.get(reference.as_str()?.strip_prefix("#/$defs/")?)
    }
}

/// The node as JSON. Unlike `Node::read`, this keeps `1.0` apart from `1`, as the token count does.
pub(crate) fn with_exact_numbers(node: Node<'_>) -> Value {
    match node.kind() {
        Kind::Array => node.items().map(with_exact_numbers).collect(),
        Kind::Object => node.entries().map(|(key, value)| (key, with_exact_numbers(value))).collect(),
        Kind::Number => node.scalar().and_then(|text| text.parse().ok()).map_or(Value::Null, Value::Number),
        _ => node.read().unwrap_or_default(),
    }
}
