//! Visits each schema under a root once, and says which parameter it belongs to.

use std::{collections::BTreeMap, rc::Rc};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Schema, Tool,
    subschemas::{is_applied_by_draft7, subschemas},
};
use crate::{
    document::{Node, NodeId},
    text::{digest, display::clip},
};

/// A longer path is abbreviated, so that a chain of references does not take quadratic space.
const LONGEST_PATH: usize = 300;

#[derive(Clone)]
pub(crate) struct Site<'a> {
    pub(crate) schema: Schema<'a>,
    /// The value that the schema is about, such as `filter.tags[]`. Empty for the whole input.
    pub(crate) path: Rc<str>,
    /// The keyword that holds the schema or refers to it. Empty where the walk starts.
    pub(crate) keyword: &'a str,
    /// Its key under `properties`, `$defs` or the like. Otherwise empty.
    pub(crate) name: &'a str,
    /// Set where the schema declares a parameter.
    property: Option<Property<'a>>,
    /// How many properties lead here.
    pub(crate) depth: usize,
    /// How many properties, items and map values lead here.
    pub(crate) level: usize,
    /// Whether nothing but `properties` leads here from the tool's root.
    pub(crate) is_static: bool,
    /// The outermost schema of the same value, of which this one may be a branch.
    whole: Node<'a>,
    /// The outermost schema of the object or list that the value is in.
    container: Option<Node<'a>>,
    /// The nearest parameter above.
    parent: Option<Node<'a>>,
    /// Under `not`, `if` or an unused definition, properties are nothing that a caller passes.
    pub(crate) declares_parameters: bool,
    /// Whether a draft-07 validator reaches it from the root, and so has to compile it.
    pub(crate) is_compiled: bool,
}

#[derive(Clone, Copy)]
struct Property<'a> {
    name: &'a str,
    is_required: bool,
}

impl<'a> Site<'a> {
    pub(crate) fn parameter(&'a self, tool: Tool<'a>) -> Option<Parameter<'a>> {
        Some(Parameter { tool, site: self, property: self.property? })
    }

    pub(crate) fn whole(&self) -> Schema<'a> {
        self.schema.with_node(self.whole)
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.whole.id() == self.schema.node.id()
    }

    /// Whether the value is a property that another branch of its object declares too.
    pub(crate) fn is_restated(&self) -> bool {
        let Some(container) = self.container else { return false };
        let name = if self.is_whole() { self.name } else { self.whole.written().key().unwrap_or_default() };
        let parts = self.schema.with_node(container).refinements();
        let mut statements = parts.iter().filter_map(|part| part.node.get("properties")?.get(name));
        statements.any(|other| other.id() != self.whole.id())
    }

    /// Whether some branch or condition of the object around this property requires it.
    pub(crate) fn may_be_required_elsewhere(&self) -> bool {
        let Some(container) = self.container else { return false };
        let parts = self.schema.with_node(container).refinements();
        parts.len() > 1 || container.has("dependentRequired")
    }

    /// The path of one of this schema's properties.
    pub(crate) fn path_to(&self, property: &str) -> String {
        extend(&self.path, ".", property).to_string()
    }

    pub(crate) fn property_name(&self) -> Option<&'a str> {
        self.property.map(|property| property.name)
    }
}

/// A property of a tool's input, at any depth.
#[derive(Clone, Copy)]
pub struct Parameter<'a> {
    tool: Tool<'a>,
    site: &'a Site<'a>,
    property: Property<'a>,
}

impl<'a> Parameter<'a> {
    /// The property's key.
    pub fn name(self) -> &'a str {
        self.property.name
    }

    /// The way to the parameter from the top of the input, such as `filter.tags[].name`.
    /// In a shared OpenAPI component it starts with the component's name.
    pub fn path(self) -> &'a str {
        &self.site.path
    }

    /// The description in the parameter's schema. `None` if it is absent or blank.
    pub fn description(self) -> Option<&'a str> {
        self.schema().description()?.as_str()
    }

    /// Whether the object that declares the parameter requires it.
    pub fn is_required(self) -> bool {
        self.property.is_required
    }

    /// The parameter's schema.
    pub fn schema(self) -> Schema<'a> {
        self.site.schema
    }

    /// The tool that takes the parameter. In a shared component, the first such tool.
    pub fn tool(self) -> Tool<'a> {
        self.tool
    }

    /// 1 for a top-level parameter.
    pub(crate) fn depth(self) -> usize {
        self.site.depth
    }

    /// The named object that declares it, where that is no parameter and not the whole input.
    pub(crate) fn component(self) -> Option<Schema<'a>> {
        Some(self.site.schema.with_node(self.site.container?)).filter(|container| !container.is_root())
    }

    pub(crate) fn parent(self) -> Option<Schema<'a>> {
        Some(self.site.schema.with_node(self.site.parent?))
    }
}

/// Every schema under `root`, whose own path is `path`. Shared components are left for a walk of their own.
pub(crate) fn walk<'a>(root: Schema<'a>, path: &str) -> Vec<Site<'a>> {
    let depth = usize::from(!root.is_root());
    let first = Site {
        schema: root,
        path: path.into(),
        keyword: "",
        name: "",
        property: None,
        depth,
        level: depth,
        is_static: root.is_root(),
        whole: root.node,
        container: None,
        parent: None,
        declares_parameters: true,
        is_compiled: true,
    };
    let mut walk = Walk { root_path: first.path.clone(), ..Walk::default() };
    walk.visit(first);
    // What is written in place comes first, so a schema is named by its most direct use.
    while let Some(site) = (walk.referenced.pop_first().map(|(_, site)| site))
        .or_else(|| walk.definitions.pop_first().map(|(_, site)| site))
    {
        if !walk.visited.contains(&site.schema.node.id()) {
            walk.visit(site);
        }
    }
    walk.sites
}

#[derive(Default)]
struct Walk<'a> {
    sites: Vec<Site<'a>>,
    visited: FxHashSet<NodeId>,
    root_path: Rc<str>,
    /// Those that a validator compiles first, then by level and path, so that the order of keys changes no name.
    referenced: BTreeMap<(bool, usize, Rc<str>, usize), Site<'a>>,
    /// By path, for the same reason.
    definitions: BTreeMap<(Rc<str>, NodeId), Site<'a>>,
    /// The site that declares each path. The depth tells a key `a.b` from `b` inside `a`.
    declared: FxHashMap<(Rc<str>, usize), usize>,
}

impl<'a> Walk<'a> {
    /// Recurses only into nodes written in place, whose depth the parsers limit.
    fn visit(&mut self, site: Site<'a>) {
        let schema = site.schema;
        self.visited.insert(schema.node.id());
        let parent = if site.property.is_some() { Some(schema.node) } else { site.parent };
        let inside = Site { property: None, parent, is_static: false, ..site.clone() };
        let is_static = site.is_static;
        self.record(site);
        if let Some(target) = schema.target().filter(|_| !schema.has_shared_definitions()) {
            let rank = (!inside.is_compiled, inside.level, inside.path.clone(), self.sites.len());
            self.referenced.insert(
                rank,
                Site {
                    schema: target,
                    keyword: "$ref",
                    name: target.node.key().unwrap_or_default(),
                    ..inside.clone()
                },
            );
        }
        let required: FxHashSet<&str> = schema.node.items_at("required").filter_map(Node::as_str).collect();
        for (keyword, name, node) in subschemas(schema.node) {
            let mut child = Site { schema: schema.with_node(node), keyword, name, ..inside.clone() };
            child.is_compiled &= is_applied_by_draft7(keyword, schema.node);
            let mut descend = |separator: &str, step: &str| {
                child.path = extend(&inside.path, separator, step);
                child.level += 1;
                (child.whole, child.container) = (node, Some(inside.whole));
            };
            match keyword {
                "properties" => {
                    descend(".", name);
                    child.is_static = is_static;
                    child.depth += 1;
                    child.property = inside
                        .declares_parameters
                        .then(|| Property { name, is_required: required.contains(name) });
                }
                "items" | "prefixItems" | "additionalItems" | "unevaluatedItems" => descend("", "[]"),
                "additionalProperties" | "patternProperties" | "unevaluatedProperties" => descend(".", "*"),
                "allOf" | "anyOf" | "oneOf" | "then" | "else" | "dependentSchemas" | "dependencies" => {}
                "$defs" | "definitions" => {
                    let path = extend(&extend(&self.root_path, ".", keyword), ".", name);
                    let site = Site { path: path.clone(), declares_parameters: false, whole: node, ..child };
                    self.definitions.insert((path, node.id()), site);
                    continue;
                }
                _ => child.declares_parameters = false,
            }
            self.visit(child);
        }
    }

    /// Branches often restate a property. The parameter is its first described statement, or else its first.
    fn record(&mut self, mut site: Site<'a>) {
        if site.property.is_some() {
            let index = self.sites.len();
            let first = self.declared.entry((site.path.clone(), site.depth)).or_insert(index);
            if *first != index {
                if site.schema.description().is_some() && self.sites[*first].schema.description().is_none() {
                    self.sites[std::mem::replace(first, index)].property = None;
                } else {
                    site.property = None;
                }
            }
        }
        self.sites.push(site);
    }
}

fn extend(path: &str, separator: &str, step: &str) -> Rc<str> {
    let step = clip(step, LONGEST_PATH);
    match path.len() {
        0 => step.into(),
        1..=LONGEST_PATH => [path, separator, &step].concat().into(),
        _ => format!("…{:08x}{separator}{step}", digest(&[path]) as u32).into(),
    }
}
