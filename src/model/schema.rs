//! A view of JSON Schema that follows references one step at a time, so cycles cost nothing.

use std::sync::OnceLock;

use smallvec::{SmallVec, smallvec};

use super::{Dialect, Resources, subschemas::held, unknown_keywords::UnknownKeywords};
use crate::document::{Node, NodeId, Tree};
use crate::text::words::is_blank;

/// How many schemas one look-up may search through `$ref` and combinators such as `allOf`. Any further
/// schemas count as unknown.
const MAX_PARTS: usize = 64;
/// The number of types in JSON Schema.
const MAX_TYPES: usize = 7;

/// The root of a tool's input or output schema. References inside the schema are resolved against it.
pub(crate) struct SchemaRoot {
    node: NodeId,
    /// The `$defs` that all tools of an OpenAPI document share, so that no tool needs its own copy.
    pub(crate) shared_definitions: Option<NodeId>,
    /// Whether the schema is written in OpenAPI's variant of JSON Schema, which Gemini's `parameters` also
    /// use.
    pub(crate) supports_nullable: bool,
    pub(super) unknown_keywords: UnknownKeywords,
    resources: OnceLock<Box<Resources>>,
}

impl SchemaRoot {
    pub(crate) fn new(node: NodeId) -> Self {
        Self {
            node,
            shared_definitions: None,
            supports_nullable: false,
            unknown_keywords: UnknownKeywords::default(),
            resources: OnceLock::new(),
        }
    }

    pub(crate) fn schema<'a>(&'a self, tree: &'a Tree) -> Schema<'a> {
        Schema { node: tree.node(self.node), tree, root: self }
    }
}

/// Two schemas have the same scope if their references resolve to the same places. Scopes of different
/// servers are never equal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Scope {
    tree: usize,
    definitions: NodeId,
}

/// Schemas that describe one value. There is usually only one, and then nothing is allocated.
pub(crate) type Parts<'a> = SmallVec<[Schema<'a>; 1]>;

/// Identifies a schema, even across servers.
pub(crate) type SchemaKey = (Scope, NodeId);

/// A JSON Schema, or one nested in another.
#[derive(Clone, Copy)]
pub struct Schema<'a> {
    pub(crate) node: Node<'a>,
    tree: &'a Tree,
    root: &'a SchemaRoot,
}

impl<'a> Schema<'a> {
    /// The value of a keyword. If this schema lacks it, the value comes from the first schema behind `$ref`,
    /// `allOf`, `anyOf` or `oneOf` that has it.
    pub fn keyword(self, keyword: &str) -> Option<serde_json::Value> {
        self.find(keyword)?.read().ok()
    }

    /// The schema's own object. Unlike [`Schema::keyword`], it follows no `$ref`.
    pub fn node(self) -> Node<'a> {
        self.node
    }

    pub(crate) fn with_node(self, node: Node<'a>) -> Self {
        Self { node, ..self }
    }

    /// The input or output schema that this one is a part of.
    pub(crate) fn root(self) -> Self {
        self.root.schema(self.tree)
    }

    pub(crate) fn is_root(self) -> bool {
        self.node.id() == self.root.node
    }

    /// The dialect that the root declares, or else the one that MCP prescribes.
    pub(crate) fn dialect(self) -> Dialect {
        self.declared_dialect().unwrap_or(Dialect::Draft2020)
    }

    pub(crate) fn declared_dialect(self) -> Option<Dialect> {
        self.root().node.str_at("$schema").and_then(Dialect::named)
    }

    pub(crate) fn supports_nullable(self) -> bool {
        self.root.supports_nullable
    }

    pub(super) fn unknown_keywords(self) -> &'a UnknownKeywords {
        &self.root.unknown_keywords
    }

    pub(crate) fn scope(self) -> Scope {
        let definitions = self.root.shared_definitions.unwrap_or(self.root.node);
        Scope { tree: std::ptr::from_ref(self.tree).addr(), definitions }
    }

    pub(crate) fn key(self) -> SchemaKey {
        (self.scope(), self.node.id())
    }

    /// The shared OpenAPI definition that `$ref` points at, and its name.
    pub(crate) fn shared_target(self) -> Option<(Self, &'a str)> {
        let definitions = self.shared_definitions()?;
        let name = self.node.str_at("$ref")?.strip_prefix("#/$defs/")?;
        Some((self.with_node(definitions.get(name)?), name))
    }

    /// The table in which an OpenAPI tool's references are looked up.
    pub(crate) fn shared_definitions(self) -> Option<Node<'a>> {
        Some(self.tree.node(self.root.shared_definitions?))
    }

    pub(crate) fn has_shared_definitions(self) -> bool {
        self.root.shared_definitions.is_some()
    }

    /// The schema that `$ref` points at. Returns `None` if there is no `$ref`, or if it cannot be resolved.
    pub(crate) fn target(self) -> Option<Self> {
        self.resolve(self.node.str_at("$ref")?)
    }

    /// The schema that a reference would point at if it were written in this schema.
    pub(crate) fn resolve(self, written: &str) -> Option<Self> {
        if let Some(definitions) = self.shared_definitions() {
            return Some(self.with_node(definitions.get(written.strip_prefix("#/$defs/")?)?));
        }
        Some(self.with_node(self.resources().resolve(self.node, written)?))
    }

    pub(crate) fn resources(self) -> &'a Resources {
        self.root.resources.get_or_init(|| Box::new(Resources::of_schema(self.root().node)))
    }

    /// Whether validators may disagree on the target of this schema's `$ref`. That happens when two different
    /// schemas have the same `$id` or anchor. It also happens when a `$ref` under an inner `$id` points at
    /// nothing there, because a lenient validator then tries the root.
    pub(crate) fn has_ambiguous_reference(self) -> bool {
        let Some(written) = self.node.str_at("$ref") else { return false };
        if self.has_shared_definitions() {
            return false;
        }
        let resources = self.resources();
        let is_pointer_from_root =
            written.starts_with("#/") && resources.resource_of(self.node) == self.root.node;
        (resources.has_conflicting_names && !is_pointer_from_root)
            || (resources.has_embedded() && self.target().is_none())
    }

    /// This schema, followed by the schemas behind `$ref` and the given combinators. Each is listed once,
    /// nearest first.
    pub(crate) fn parts(self, combinators: &[&str]) -> Parts<'a> {
        let mut parts: Parts<'a> = smallvec![self];
        let mut next = 0;
        while let Some(&part) = parts.get(next) {
            let present = combinators.iter().filter_map(|&keyword| Some((keyword, part.node.get(keyword)?)));
            let branches = present
                .flat_map(|(keyword, value)| held(keyword, value))
                .map(|(_, node)| self.with_node(node));
            for found in part.target().into_iter().chain(branches).take(MAX_PARTS) {
                if parts.len() < MAX_PARTS && parts.iter().all(|known| known.node.id() != found.node.id()) {
                    parts.push(found);
                }
            }
            next += 1;
        }
        parts
    }

    /// This schema, and every schema behind `$ref`, `allOf`, `anyOf` or `oneOf`. They all describe the same
    /// value.
    pub(crate) fn branches(self) -> Parts<'a> {
        if self.has_branches() { self.parts(&["allOf", "anyOf", "oneOf"]) } else { Parts::from_buf([self]) }
    }

    fn has_branches(self) -> bool {
        self.node.has("$ref") || self.node.has("allOf") || self.node.has("anyOf") || self.node.has("oneOf")
    }

    /// The schemas that `branches` returns, and those that apply to this value under a condition such as `if`.
    pub(crate) fn refinements(self) -> Parts<'a> {
        self.parts(&["allOf", "anyOf", "oneOf", "if", "then", "else", "dependentSchemas", "dependencies"])
    }

    /// The first value of the keyword among the branches.
    pub(crate) fn find(self, keyword: &str) -> Option<Node<'a>> {
        self.node.get(keyword).or_else(|| self.branches().iter().find_map(|branch| branch.node.get(keyword)))
    }

    /// The type names that this schema itself gives. Gemini writes them in capitals.
    pub(crate) fn own_types(self) -> impl Iterator<Item = &'a str> {
        let types = self.node.get("type");
        let listed = types.into_iter().flat_map(Node::items).take(MAX_TYPES);
        types.into_iter().chain(listed).filter_map(Node::as_str)
    }

    /// Whether the schema has OpenAPI's `nullable: true`. Conversion drops that keyword, so this looks at the
    /// schema as it is written.
    pub(crate) fn is_flagged_nullable(self) -> bool {
        ["nullable", "x-nullable"].iter().any(|flag| self.node.written().get(flag).is_some_and(Node::is_true))
    }

    /// The `deprecated: true` of an OpenAPI parameter. It is written beside the parameter's schema, so
    /// conversion does not copy it.
    pub(crate) fn parameter_deprecation(self) -> Option<Node<'a>> {
        self.node.written().get("deprecated").filter(|flag| flag.is_true() && !self.node.has("deprecated"))
    }

    /// Whether this schema itself, and not a branch, allows `null`.
    pub(crate) fn is_nullable(self) -> bool {
        self.own_types().any(|name| name.eq_ignore_ascii_case("null")) || self.is_flagged_nullable()
    }

    pub(crate) fn may_be(self, type_name: &str) -> bool {
        self.branches()
            .iter()
            .flat_map(|branch| branch.own_types())
            .any(|name| name.eq_ignore_ascii_case(type_name))
    }

    /// The schema of an array's items. If there is none, this schema itself.
    pub(crate) fn element(self) -> Self {
        self.find("items").filter(|items| items.is_object()).map_or(self, |items| self.with_node(items))
    }

    /// The first description that is not blank: here, in a branch, or on an array's items.
    pub(crate) fn description(self) -> Option<Node<'a>> {
        let own = |schema: &Self| {
            schema.node.get("description").filter(|node| node.as_str().is_some_and(|text| !is_blank(text)))
        };
        own(&self)
            .or_else(|| self.branches().iter().find_map(own))
            .or_else(|| self.element().branches().iter().find_map(own))
    }

    /// Whether part of the schema cannot be seen, because of a broken reference or too many branches.
    pub(crate) fn is_partly_unknown(self) -> bool {
        let branches = self.branches();
        branches.len() == MAX_PARTS
            || branches.iter().any(|branch| branch.node.has("$ref") && branch.target().is_none())
    }
}
