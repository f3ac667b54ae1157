//! How the arguments and the result of an OpenAPI operation travel over HTTP.

use rustc_hash::FxHashSet;

use crate::{
    document::Node,
    model::{Parameter, Payload, Schema, Tool},
    text::lexicon::http,
};

/// All operations can share one list of media types, so only its start is read.
const MAX_MEDIA_TYPES: usize = 64;
/// Many operations can refer to one object, so only this many of its properties are read for each.
const MAX_FIELDS: usize = 200;

/// A top-level argument of an operation's tool.
#[derive(Clone, Copy)]
pub(super) struct Argument<'a> {
    /// The key in the tool's input, which a converter may have changed.
    pub(super) key: &'a str,
    pub(super) schema: Schema<'a>,
    /// The OpenAPI parameter, or `None` for an argument that comes from the request body.
    pub(super) parameter: Option<Node<'a>>,
    pub(super) is_required: bool,
}

impl<'a> Argument<'a> {
    /// The name that the API knows.
    pub(super) fn name(self) -> &'a str {
        self.parameter.and_then(|parameter| parameter.str_at("name")).unwrap_or(self.key)
    }

    /// The parameter's `in`, or `body`. A form field of OpenAPI 2.0 is in the body too.
    pub(super) fn location(self) -> &'a str {
        match self.parameter.map(|parameter| parameter.str_at("in").unwrap_or_default()) {
            None | Some("formData") => "body",
            Some(location) => location,
        }
    }

    /// Where the argument is declared.
    pub(super) fn node(self) -> Node<'a> {
        self.parameter.unwrap_or(self.schema.node)
    }
}

/// The list is empty for a tool that is no operation.
pub(super) fn arguments(tool: Tool<'_>) -> Vec<Argument<'_>> {
    let (Some(operation), Some(root)) = (tool.operation(), tool.input_schema()) else { return Vec::new() };
    let required: FxHashSet<&str> = root.node.items_at("required").filter_map(Node::as_str).collect();
    let properties = root.node.entries_at("properties").zip(&operation.arguments);
    properties
        .map(|((key, schema), parameter)| Argument {
            key,
            schema: root.with_node(schema),
            parameter: parameter.map(|id| tool.server.node(id)),
            is_required: required.contains(key),
        })
        .collect()
}

/// The arguments that go into the request body. A body that is declared to be empty has none.
pub(super) fn body_arguments(tool: Tool<'_>) -> Vec<Argument<'_>> {
    let mut arguments = arguments(tool);
    arguments.retain(|argument| {
        argument.location() == "body" && !(is_whole_body(argument.schema) && is_empty_object(argument.schema))
    });
    arguments
}

/// Whether this is the schema of an argument that stands for the whole request body.
pub(super) fn is_whole_body(schema: Schema<'_>) -> bool {
    let written = schema.node.written();
    let is_declared_as_body = written.str_at("in") == Some("body")
        || (written.has("content") && !written.has("in"))
        || written.key() == Some("schema");
    // Converters differ in what they call that argument, but it is always the last.
    let argument = || schema.root().node.entries_at("properties").last();
    is_declared_as_body && argument().is_some_and(|(_, argument)| argument.id() == schema.node.id())
}

fn is_empty_object(schema: Schema<'_>) -> bool {
    schema.find("additionalProperties").and_then(Node::scalar) == Some("false") && !has_properties(schema)
}

pub(super) fn has_properties(schema: Schema<'_>) -> bool {
    schema.branches().iter().any(|branch| branch.node.entries_at("properties").next().is_some())
}

/// The first properties of the schema and of its branches.
pub(super) fn fields(schema: Schema<'_>) -> impl Iterator<Item = (&str, Schema<'_>)> {
    let properties = schema.branches().into_iter().flat_map(|branch| branch.node.entries_at("properties"));
    properties.take(MAX_FIELDS).map(move |(name, node)| (name, schema.with_node(node)))
}

/// The name of the placeholder that the parameter fills, if it is in the path.
pub(super) fn placeholder(parameter: Parameter<'_>) -> Option<&str> {
    let written = parameter.schema().node.written();
    written.str_at("name").filter(|_| written.str_at("in") == Some("path"))
}

/// The part of a path before the placeholder, such as `/shelves` for `id` in `/shelves/{id}/books`.
pub(super) fn collection_of<'p>(path: &'p str, placeholder: &str) -> Option<&'p str> {
    Some(path.split_once(&format!("/{{{placeholder}}}"))?.0)
}

/// What a media type means for a converter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Media {
    Json,
    Form,
    Multipart,
    Xml,
    EventStream,
    Image,
    Binary,
    /// Text, a wildcard, or a type that may be either text or binary.
    Other,
}

impl Media {
    pub(super) fn of(media_type: &str) -> Self {
        let essence = media_type.split(';').next().unwrap_or_default().trim().to_ascii_lowercase();
        let (family, subtype) = essence.split_once('/').unwrap_or_default();
        match (family, subtype) {
            _ if subtype.contains("json") => Self::Json,
            (_, "x-www-form-urlencoded") => Self::Form,
            ("multipart", _) => Self::Multipart,
            ("image", _) => Self::Image,
            _ if subtype == "xml" || subtype.ends_with("+xml") => Self::Xml,
            (_, "event-stream") => Self::EventStream,
            ("audio" | "video" | "font", _) => Self::Binary,
            _ if subtype.split(['.', '+', '-']).any(|word| http::BINARY_SUBTYPES.contains(word)) => {
                Self::Binary
            }
            _ => Self::Other,
        }
    }

    pub(super) fn is_binary(self) -> bool {
        matches!(self, Self::Image | Self::Binary)
    }
}

/// A media type that a body or a response may have, and where that is written.
#[derive(Clone, Copy)]
pub(super) struct MediaType<'a> {
    pub(super) name: &'a str,
    pub(super) media: Media,
    pub(super) node: Node<'a>,
}

pub(super) fn request_types(tool: Tool<'_>) -> Vec<MediaType<'_>> {
    media_types(tool, tool.operation().and_then(|operation| operation.body.as_ref()), "consumes")
}

pub(super) fn response_types<'a>(tool: Tool<'a>, response: &Payload) -> Vec<MediaType<'a>> {
    media_types(tool, Some(response), "produces")
}

/// OpenAPI 2.0 has no `content`, but lists the types under `list_key` of the operation or of the document.
fn media_types<'a>(tool: Tool<'a>, payload: Option<&Payload>, list_key: &str) -> Vec<MediaType<'a>> {
    let media_type = |(name, node): (&'a str, Node<'a>)| MediaType { name, media: Media::of(name), node };
    let document = tool.server.document();
    if document.has("swagger") {
        let list = tool.node().get(list_key).or(document.get(list_key));
        let names = list.into_iter().flat_map(Node::items).take(MAX_MEDIA_TYPES);
        return names.filter_map(|node| Some((node.as_str()?, node))).map(media_type).collect();
    }
    let holder = payload.map(|payload| tool.server.node(payload.node));
    let entries = holder.into_iter().flat_map(|holder| holder.entries_at("content"));
    entries.filter(|&(name, _)| name != "$ref").take(MAX_MEDIA_TYPES).map(media_type).collect()
}

/// Whether the schema stands for the raw bytes of a file, or for a list of files.
pub(super) fn is_file(schema: Schema<'_>) -> bool {
    let holds_bytes = |branch: &Schema<'_>| {
        let node = branch.node;
        // The conversion turns `type: file` into a string.
        node.get("type").is_some_and(|name| name.written().as_str() == Some("file"))
            || node.str_at("format") == Some("binary")
            || (node.str_at("contentMediaType").is_some_and(|name| Media::of(name).is_binary())
                && !node.has("contentEncoding"))
    };
    schema.branches().iter().chain(&schema.element().branches()).any(holds_bytes)
}

pub(super) fn is_deprecated(schema: Schema<'_>) -> bool {
    schema.parameter_deprecation().or(schema.node.get("deprecated")).is_some_and(Node::is_true)
}

/// Whether a `format` only tells a code generator how many bits a number has, as `int64` does.
pub(super) fn is_number_width(format: &str) -> bool {
    matches!(format.trim_end_matches(|c: char| c.is_ascii_digit()), "int" | "uint" | "float" | "double")
}
