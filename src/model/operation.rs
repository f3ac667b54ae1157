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
    /// The operation's own `servers`, or else those of its path.
    pub(crate) servers: Option<NodeId>,
    /// The parameter behind each property of the input schema, in order. It is `None` for a property that
    /// comes from the request body.
    pub(crate) arguments: Vec<Option<NodeId>>,
    /// The header parameters `Accept`, `Content-Type` and `Authorization`, which do not become arguments.
    pub(crate) reserved_headers: Vec<NodeId>,
    pub(crate) body: Option<Payload>,
    /// The successful responses with their status codes, sorted by status code.
    pub(crate) successes: Vec<(String, Payload)>,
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
