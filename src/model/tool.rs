//! A tool, and the data that the loader stores for it.

use serde::Deserialize;

use super::{
    Operation, Route, Schema, SchemaRoot, Server,
    inlining::{Inliner, with_exact_numbers},
    unknown::Unknown,
};
use crate::document::{Node, NodeId, Tree};
use crate::text::words::is_blank;

/// How a provider is asked to read a tool's schema.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Mode {
    #[default]
    Plain,
    /// The tool has `strict: true`.
    Strict,
    /// The schema is in Gemini's `parameters` field, which takes a subset of OpenAPI instead of JSON Schema.
    Subset,
}

/// A request body whose properties became parameters of the tool. This keeps the facts about the body that
/// the tool's own schema leaves out.
pub(crate) struct FlatBody {
    pub(crate) node: NodeId,
    pub(crate) is_required: bool,
    /// The input schema for calls that send the body. If the body is optional, only this schema lists the
    /// body's required properties.
    pub(crate) input: SchemaRoot,
    /// The schema of the body alone, without the other parameters. It keeps keywords such as `minProperties`.
    pub(crate) alone: SchemaRoot,
}

/// The parts of a tool. Each part is whatever the file has there, so it may be of the wrong type.
pub(crate) struct ToolData {
    /// The object that holds the parts, or the OpenAPI operation.
    pub(crate) node: NodeId,
    pub(crate) name: Option<NodeId>,
    pub(crate) description: Option<NodeId>,
    pub(crate) input: Option<SchemaRoot>,
    pub(crate) flat_body: Option<Box<FlatBody>>,
    pub(crate) output: Option<SchemaRoot>,
    pub(crate) operation: Option<Box<Operation>>,
    pub(crate) mode: Mode,
    pub(crate) tokens: usize,
    pub(crate) unknowns: Vec<Unknown>,
}

impl ToolData {
    /// The input schema that a client gets, without the shared components.
    pub(crate) fn served_input<'a>(&'a self, tree: &'a Tree) -> Option<Node<'a>> {
        match self.operation.as_ref().and_then(|operation| operation.served_input) {
            Some(served) => Some(tree.node(served.schema)),
            None => Some(self.input.as_ref()?.schema(tree).node),
        }
    }
}

/// A tool, or the tool that a converter makes of an OpenAPI operation.
#[derive(Clone, Copy)]
pub struct Tool<'a> {
    pub(crate) server: &'a Server,
    pub(crate) index: usize,
}

impl<'a> Tool<'a> {
    /// The tool's name, or an empty string if it has none.
    pub fn name(self) -> &'a str {
        self.name_node().and_then(Node::as_str).unwrap_or_default()
    }

    /// The tool's description, or `None` if it is absent or blank.
    pub fn description(self) -> Option<&'a str> {
        self.description_node()?.as_str().filter(|text| !is_blank(text))
    }

    /// The schema of the tool's arguments.
    pub fn input_schema(self) -> Option<Schema<'a>> {
        Some(self.data().input.as_ref()?.schema(&self.server.tree))
    }

    /// The `o200k_base` tokens of the tool's name, description and input schema, as compact JSON.
    pub fn tokens(self) -> usize {
        self.data().tokens
    }

    /// The input schema as it is served, with the OpenAPI components that the tool refers to inlined or under `$defs`.
    pub(crate) fn input_json(self) -> Option<serde_json::Value> {
        let input = self.data().served_input(&self.server.tree)?;
        if self.has_inlined_references() {
            return Some(Inliner { definitions: self.input_schema()?.shared_definitions()? }.to_json(input));
        }
        let is_exact = self.server.converter.is_exact();
        let read = |node: Node<'_>| if is_exact { Some(with_exact_numbers(node)) } else { node.read().ok() };
        let mut schema: serde_json::Value = read(input)?;
        let components = self.server.components.iter();
        for component in components.filter(|component| component.listed_by.contains(self.index as u32)) {
            schema["$defs"][&component.name] = read(self.server.node(component.schema)).unwrap_or_default();
        }
        Some(schema)
    }

    /// Whether a converter made the description up, because the operation has none.
    pub(crate) fn has_made_up_description(self) -> bool {
        self.operation().is_some()
            && self.description_node().is_some_and(|text| text.written().id() == self.data().node)
    }

    /// Whether a client gets each `$ref` of the input schema replaced with its target.
    pub(crate) fn has_inlined_references(self) -> bool {
        self.operation().and_then(|operation| operation.served_input).is_some_and(|served| served.is_inlined)
    }

    /// The tool as an MCP server would serve it, whatever the input's format.
    pub(crate) fn in_mcp_shape(self) -> serde_json::Value {
        if self.server.format.has_mcp_fields() || self.server.code.is_some() {
            return self.node().read().unwrap_or_default();
        }
        let output = self.output_schema().filter(|_| self.server.format.serves_output_schemas());
        let fields = [
            ("name", self.name_node().and_then(|name| name.read().ok())),
            ("description", self.description_node().and_then(|description| description.read().ok())),
            ("inputSchema", self.input_json()),
            ("outputSchema", output.and_then(|schema| schema.node.read().ok())),
            ("strict", (self.mode() == Mode::Strict).then_some(serde_json::Value::Bool(true))),
        ];
        let present = fields.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?)));
        serde_json::Value::Object(present.collect())
    }

    /// Whether source code serves the tool only under a condition, such as a setting.
    pub(crate) fn is_conditional(self) -> bool {
        self.server.code.as_ref().is_some_and(|code| code.tools[self.index].is_conditional)
    }

    pub(crate) fn flat_body(self) -> Option<&'a FlatBody> {
        self.data().flat_body.as_deref()
    }

    pub(crate) fn operation(self) -> Option<&'a Operation> {
        self.data().operation.as_deref()
    }

    /// What messages call the tool: its `operationId` as it is written, or else its name.
    pub(crate) fn written_name(self) -> &'a str {
        self.route().and_then(|route| route.id.as_deref()).unwrap_or(self.name())
    }

    pub(crate) fn route(self) -> Option<&'a Route> {
        Some(&self.operation()?.route)
    }

    pub(crate) fn output_schema(self) -> Option<Schema<'a>> {
        Some(self.data().output.as_ref()?.schema(&self.server.tree))
    }

    pub(crate) fn mode(self) -> Mode {
        self.data().mode
    }

    /// The tool's object, or its OpenAPI operation, as it is written.
    pub fn node(self) -> Node<'a> {
        self.server.node(self.data().node)
    }

    pub(crate) fn name_node(self) -> Option<Node<'a>> {
        Some(self.server.node(self.data().name?))
    }

    /// Marks the source code that takes the tool's options, such as its hints.
    pub(crate) fn registration(self) -> Option<Node<'a>> {
        Some(self.server.node(self.server.code.as_ref()?.tools[self.index].registration?))
    }

    pub(crate) fn description_node(self) -> Option<Node<'a>> {
        Some(self.server.node(self.data().description?))
    }

    /// The top-level properties of the input schema, through `$ref` and `allOf`.
    pub(crate) fn properties(self) -> Vec<(&'a str, Schema<'a>)> {
        let parts = self.input_schema().map(|schema| schema.parts(&["allOf"])).unwrap_or_default();
        parts
            .iter()
            .flat_map(|&part| {
                part.node.entries_at("properties").map(move |(name, node)| (name, part.with_node(node)))
            })
            .collect()
    }

    pub(crate) fn data(self) -> &'a ToolData {
        &self.server.tools[self.index]
    }
}
