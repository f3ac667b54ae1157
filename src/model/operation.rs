//! The details of how an OpenAPI operation is called that its tool's schemas do not show.

use std::fmt;

use super::SchemaRoot;
use crate::document::NodeId;

/// What an API's own documentation calls an operation. It displays as `GET /books/{id}`.
#[derive(Clone)]
pub(crate) struct Route {
    /// In upper case.
    pub(crate) method: String,
    pub(crate) path: String,
    /// The `operationId` as it is written, unless it is absent or blank.
    pub(crate) id: Option<String>,
    pub(crate) tags: Vec<String>,
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.method, self.path)
    }
}

/// Each `NodeId` here is an object of the document, after any `$ref` has been followed.
pub(crate) struct Operation {
    pub(crate) route: Route,
    pub(crate) renaming: Renaming,
    /// Present if a client gets another form of the input schema than the one that the rules check.
    pub(crate) served_input: Option<ServedInput>,
    /// The operation's own `servers`, or else those of its path.
    pub(crate) servers: Option<NodeId>,
    /// The parameter behind each property of the input schema, in order. It is `None` for a property that
    /// comes from the request body.
    pub(crate) arguments: Vec<Option<NodeId>>,
    /// The header parameters `Accept`, `Content-Type` and `Authorization`, if they do not become arguments.
    pub(crate) reserved_headers: Vec<NodeId>,
    pub(crate) body: Option<Payload>,
    /// The successful responses with their status codes, sorted by status code.
    pub(crate) successes: Vec<(String, Payload)>,
}

/// What the converter did to the tool's name, besides repairing its characters.
#[derive(Clone, Copy, Default)]
pub(crate) struct Renaming {
    /// The end of the name was cut off for its length.
    pub(crate) is_cut: bool,
    /// A number was added, because an earlier tool has the same name.
    pub(crate) is_numbered: bool,
}

/// A converter may put a component in the place of an argument's `$ref`. The tool's own input schema keeps that
/// reference, so that the component is checked once.
#[derive(Clone, Copy)]
pub(crate) struct ServedInput {
    pub(crate) schema: NodeId,
    /// Whether the references inside this schema are replaced too, so that it has no `$defs`.
    pub(crate) is_inlined: bool,
}

/// A request body or a response.
pub(crate) struct Payload {
    pub(crate) node: NodeId,
    /// The media type object that a converter chooses.
    pub(crate) media: Option<NodeId>,
    /// For a response, the schema of the chosen media type. A request body's schema is in the tool's input
    /// instead.
    pub(crate) schema: Option<SchemaRoot>,
    /// The other media types that have a schema of their own.
    pub(crate) variants: Vec<(String, SchemaRoot)>,
}
