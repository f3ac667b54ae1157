//! Reads a tool so that its spelling does not matter, and tells an absent value from an unknown one.

use std::collections::BTreeSet;

use crate::{
    document::{Kind, Node, pointer::pointer_to},
    model::{Schema, Tool, unknown::Extent},
};

const COMBINATORS: [&str; 3] = ["allOf", "anyOf", "oneOf"];
/// How many references and wrappers are followed from one schema.
const MAX_LAYERS: usize = 8;

#[derive(Clone, Copy)]
pub(super) enum Lookup<'a> {
    Found(Node<'a>),
    Absent,
    Unknown,
}

impl<'a> Lookup<'a> {
    /// A member of an object in the tool. Its own members may still be unknown.
    pub(super) fn member(tool: Tool<'a>, object: Node<'a>, key: &str) -> Self {
        let is_unknown =
            !tool.data().unknowns.is_empty() && tool.is_unknown(&pointer_to(&pointer_in(tool, object), key));
        match object.get(key) {
            _ if is_unknown => Self::Unknown,
            Some(value) => Self::Found(value),
            None => Self::Absent,
        }
    }

    /// The text of a description. A description that is absent or `null` is empty.
    pub(super) fn text(self) -> Option<&'a str> {
        match self {
            Self::Found(node) if node.kind() != Kind::Null => node.as_str(),
            Self::Found(_) | Self::Absent => Some(""),
            Self::Unknown => None,
        }
    }

    pub(super) fn node(self) -> Option<Node<'a>> {
        if let Self::Found(node) = self { Some(node) } else { None }
    }
}

/// Whether the code may give this list more items than it shows.
fn may_have_more(tool: Tool<'_>, node: Node<'_>) -> bool {
    let mut open = tool.data().unknowns.iter().filter(|unknown| unknown.extent == Extent::MoreMembers);
    open.any(|unknown| unknown.pointer == pointer_in(tool, node))
}

/// Whether nothing inside the value is unknown.
pub(super) fn is_wholly_known(tool: Tool<'_>, node: Node<'_>) -> bool {
    tool.data().unknowns.is_empty() || !tool.hides(&pointer_in(tool, node))
}

fn pointer_in(tool: Tool<'_>, node: Node<'_>) -> String {
    node.pointer().strip_prefix(&tool.node().pointer()).unwrap_or_default().to_owned()
}

/// A schema together with those that it only wraps: by `$ref`, or as the one branch that is not `null`.
pub(super) struct View<'a> {
    pub(super) tool: Tool<'a>,
    pub(super) schema: Schema<'a>,
    /// From the outside in.
    layers: Vec<Node<'a>>,
    /// Whether the layers are all there is. That is not so for a union, or behind a broken reference.
    is_whole: bool,
}

impl<'a> View<'a> {
    pub(super) fn new(tool: Tool<'a>, schema: Schema<'a>) -> Self {
        let mut view = Self { tool, schema, layers: Vec::new(), is_whole: false };
        let mut layer = schema;
        while layer.node.is_object() && view.layers.len() < MAX_LAYERS {
            view.layers.push(layer.node);
            let mut inner: Vec<Node<'a>> = Vec::new();
            for keyword in COMBINATORS.into_iter().chain(["$ref"]) {
                match Lookup::member(tool, layer.node, keyword) {
                    Lookup::Absent => {}
                    Lookup::Found(_) if keyword == "$ref" => match layer.target() {
                        Some(target) => inner.push(target.node),
                        None => return view,
                    },
                    Lookup::Found(branches) if !may_have_more(tool, branches) => {
                        inner.extend(branches.items().filter(|branch| branch.str_at("type") != Some("null")));
                    }
                    Lookup::Found(_) | Lookup::Unknown => return view,
                }
            }
            let [only] = inner[..] else {
                view.is_whole = inner.is_empty();
                break;
            };
            layer = layer.with_node(only);
        }
        view
    }

    pub(super) fn get(&self, keyword: &str) -> Lookup<'a> {
        let mut lookups = self.layers.iter().map(|&layer| Lookup::member(self.tool, layer, keyword));
        let otherwise = if self.is_whole { Lookup::Absent } else { Lookup::Unknown };
        lookups.find(|lookup| !matches!(lookup, Lookup::Absent)).unwrap_or(otherwise)
    }

    pub(super) fn has(&self, keyword: &str) -> bool {
        self.get(keyword).node().is_some()
    }

    /// The view of a schema inside this one.
    pub(super) fn inner(&self, node: Node<'a>) -> Self {
        Self::new(self.tool, self.schema.with_node(node))
    }

    /// `enum`, or else `const`, which some versions of a library write for a single value.
    pub(super) fn allowed_values(&self) -> Lookup<'a> {
        match self.get("enum") {
            Lookup::Absent => self.get("const"),
            values => values,
        }
    }

    /// The types other than `null`. The set is empty if they are not known.
    pub(super) fn types(&self) -> BTreeSet<&'a str> {
        let known = self.get("type").node().filter(|&node| is_wholly_known(self.tool, node));
        let names = known.into_iter().flat_map(|node| node.items().chain([node])).filter_map(Node::as_str);
        names.filter(|&name| name != "null").collect()
    }

    pub(super) fn property(&self, name: &str) -> Lookup<'a> {
        match self.get("properties") {
            Lookup::Found(properties) => match properties.get(name) {
                // The name of a property is known even if its schema is not.
                Some(schema) => Lookup::Found(schema),
                None => Lookup::member(self.tool, properties, name),
            },
            other => other,
        }
    }

    pub(super) fn properties(&self) -> impl Iterator<Item = (&'a str, Node<'a>)> + use<'a> {
        self.get("properties").node().into_iter().flat_map(Node::entries)
    }

    /// The names that are certainly required, and whether there are no others.
    pub(super) fn required(&self) -> (BTreeSet<&'a str>, bool) {
        match self.get("required") {
            Lookup::Found(list) => {
                (list.items().filter_map(Node::as_str).collect(), !may_have_more(self.tool, list))
            }
            Lookup::Absent => (BTreeSet::new(), true),
            Lookup::Unknown => (BTreeSet::new(), false),
        }
    }
}
