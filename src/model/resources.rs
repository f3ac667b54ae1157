//! Indexes the schemas that name themselves with `$id` or `$anchor`, and resolves references among them.

use fluent_uri::{Uri, UriRef};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use rustc_hash::FxHashMap;

use super::{
    Dialect, reference,
    subschemas::{Holds, holds, subschemas},
};
use crate::document::{DATA_KEYS, Node, NodeId};

/// The base URI of a tool's schema that has no `$id`.
const DEFAULT_BASE: &str = "json-schema:///";
/// Generators put these characters into an `$id`, although a URI may not contain them.
const NOT_IN_URI: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'\\')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// A resource is the root, or a schema with an `$id`. References inside it are relative to its address.
pub(crate) struct Resources {
    root: NodeId,
    addresses: FxHashMap<NodeId, String>,
    by_address: FxHashMap<String, NodeId>,
    /// The schema of each anchor, by its resource and its name.
    anchors: FxHashMap<(NodeId, String), NodeId>,
    /// The resource of each schema that has a `$ref`. This is stored because the ancestors of a schema behind
    /// a YAML alias do not show which resource it is in.
    resource_by_holder: FxHashMap<NodeId, NodeId>,
    pub(crate) clashes: Vec<Clash>,
    /// Whether two schemas with different content have the same `$id` or anchor.
    pub(super) has_conflicting_names: bool,
}

/// Two schemas that have the same `$id` or anchor.
pub(crate) struct Clash {
    pub(crate) first: NodeId,
    pub(crate) second: NodeId,
    /// The keyword that gives the second schema its name.
    pub(crate) keyword: &'static str,
    /// Whether both have the same content, so that it does not matter which one a validator uses.
    pub(crate) is_copy: bool,
}

/// A node that is still to be indexed, with what it inherits from the node around it.
struct Pending<'a> {
    node: Node<'a>,
    resource: NodeId,
    dialect: Option<Dialect>,
    is_in_schema: bool,
}

impl Resources {
    /// Indexes a tool's schema. An `$id` in an example or under an unknown keyword is ignored.
    pub(crate) fn of_schema(root: Node<'_>) -> Self {
        Self::index(root, DEFAULT_BASE, true)
    }

    /// Indexes one file of an OpenAPI document, in which schemas can appear in many places.
    pub(crate) fn of_document(root: Node<'_>, address: &str) -> Self {
        Self::index(root, &join(DEFAULT_BASE, address), false)
    }

    fn index(root: Node<'_>, base: &str, is_schema: bool) -> Self {
        let mut resources = Self {
            root: root.id(),
            addresses: FxHashMap::from_iter([(root.id(), base.to_owned())]),
            by_address: FxHashMap::from_iter([(base.to_owned(), root.id())]),
            anchors: FxHashMap::default(),
            resource_by_holder: FxHashMap::default(),
            clashes: Vec::new(),
            has_conflicting_names: false,
        };
        let mut pending =
            vec![Pending { node: root, resource: root.id(), dialect: None, is_in_schema: is_schema }];
        while let Some(next) = pending.pop() {
            let schema = next.node;
            let starts_resource = schema.id() == root.id() || schema.has("$id") || schema.has("id");
            let declared =
                if starts_resource { schema.str_at("$schema").and_then(Dialect::named) } else { None };
            let dialect = declared.or(next.dialect);
            let resource = resources.add_names(schema, next.resource, dialect);
            if schema.has("$ref") {
                resources.resource_by_holder.entry(schema.id()).or_insert(resource);
            }
            let is_in_schema = next.is_in_schema || resource != root.id();
            let children = if is_in_schema {
                subschemas(schema).map(|(.., inner)| inner).collect()
            } else {
                document_parts(schema)
            };
            pending.extend(children.into_iter().rev().map(|node| Pending {
                node,
                resource,
                dialect,
                is_in_schema,
            }));
        }
        resources
    }

    /// Records the schema's `$id` and anchors. Returns the schema itself if it starts a resource, and
    /// otherwise the `resource` that it is in.
    fn add_names(&mut self, schema: Node<'_>, mut resource: NodeId, dialect: Option<Dialect>) -> NodeId {
        let keyword = if dialect == Some(Dialect::Draft4) { "id" } else { "$id" };
        // Up to draft-07, the keywords beside a `$ref` are ignored.
        let is_ignored = schema.has("$ref") && dialect.is_some_and(|dialect| dialect <= Dialect::Draft7);
        if !is_ignored && let Some(id) = schema.str_at(keyword) {
            let (relative, fragment) = id.split_once('#').unwrap_or((id, ""));
            let address = join(&self.addresses[&resource], relative);
            // Before 2019-09, an anchor was written as the fragment of an `$id`.
            let is_only_anchor = !fragment.is_empty() && address == self.addresses[&resource];
            if !relative.is_empty() && !is_only_anchor {
                resource = schema.id();
                let first = *self.by_address.entry(address.clone()).or_insert(resource);
                self.addresses.insert(resource, address);
                self.note_clash(first, schema, keyword);
            }
            if !fragment.is_empty() {
                self.add_anchor(resource, &reference::split(id).1, schema, keyword);
            }
        }
        for keyword in ["$anchor", "$dynamicAnchor"] {
            if let Some(name) = schema.str_at(keyword) {
                self.add_anchor(resource, name, schema, keyword);
            }
        }
        resource
    }

    fn add_anchor(&mut self, resource: NodeId, name: &str, schema: Node<'_>, keyword: &'static str) {
        let first = *self.anchors.entry((resource, name.to_owned())).or_insert(schema.id());
        self.note_clash(first, schema, keyword);
    }

    fn note_clash(&mut self, first: NodeId, second: Node<'_>, keyword: &'static str) {
        if first != second.id() {
            let is_copy = second.with_id(first).is_same_json(second);
            self.has_conflicting_names |= !is_copy;
            self.clashes.push(Clash { first, second: second.id(), keyword, is_copy });
        }
    }

    /// Whether any schema below the root has an `$id`.
    pub(crate) fn has_embedded(&self) -> bool {
        self.addresses.len() > 1
    }

    /// The resource that a reference in `holder` is relative to.
    pub(crate) fn resource_of(&self, holder: Node<'_>) -> NodeId {
        if !self.has_embedded() {
            return self.root;
        }
        let nearest = || holder.ancestors().map(Node::id).find(|id| self.addresses.contains_key(id));
        self.resource_by_holder.get(&holder.id()).copied().or_else(nearest).unwrap_or(self.root)
    }

    /// The address that a reference in `holder` names, without its fragment.
    pub(crate) fn absolute(&self, holder: Node<'_>, written: &str) -> String {
        join(&self.addresses[&self.resource_of(holder)], written.split('#').next().unwrap_or_default())
    }

    pub(crate) fn at_address(&self, absolute: &str) -> Option<NodeId> {
        self.by_address.get(absolute).copied()
    }

    /// The place that a fragment, which is a pointer or an anchor, names in a resource.
    pub(crate) fn inside<'a>(&self, resource: Node<'a>, fragment: &str) -> Option<Node<'a>> {
        if reference::is_pointer(fragment) {
            return resource.at_pointer(fragment);
        }
        Some(resource.with_id(*self.anchors.get(&(resource.id(), fragment.to_owned()))?))
    }

    /// The node that a reference in `holder` points at, if it is in one of these resources.
    pub(crate) fn resolve<'a>(&self, holder: Node<'a>, written: &str) -> Option<Node<'a>> {
        let (address, fragment) = reference::split(written);
        let resource = if address.is_empty() {
            self.resource_of(holder)
        } else {
            self.at_address(&self.absolute(holder, written))?
        };
        self.inside(holder.with_id(resource), &fragment)
    }
}

/// The objects and lists directly inside a part of an OpenAPI document, except those that are only data.
fn document_parts(node: Node<'_>) -> Vec<Node<'_>> {
    // Under these keys the author chooses the names, so an entry named `default` is not data.
    let has_names =
        |key: &str| matches!(key, "schemas" | "responses") || holds(key) == Some(Holds::NamedSchemas);
    let members =
        node.entries().filter(|(key, _)| !DATA_KEYS.contains(key) || node.key().is_some_and(has_names));
    members.map(|(_, value)| value).chain(node.items()).filter(|part| part.scalar().is_none()).collect()
}

/// Resolves a relative address by RFC 3986. If that fails, as for a path whose base is a URN, it returns the
/// address unresolved.
fn join(base: &str, relative: &str) -> String {
    let encoded = utf8_percent_encode(relative, NOT_IN_URI).to_string();
    let resolved = || {
        let target = UriRef::parse(encoded.as_str()).ok()?.resolve_against(&Uri::parse(base).ok()?).ok()?;
        Some(target.normalize().into_string())
    };
    if relative.is_empty() { base.to_owned() } else { resolved().unwrap_or_else(|| encoded.clone()) }
}
