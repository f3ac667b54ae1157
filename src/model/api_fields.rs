//! Lists the fields of the OpenAPI objects that a tool is made from. A field of any version from 2.0 to 3.2
//! is allowed in every version.

use super::Owner;
use crate::{
    document::{Kind, Node, NodeId},
    text::lexicon::loading::FALSE_VALUES,
};

/// The keys of an OpenAPI document whose members a `$ref` may name.
pub(crate) const SHAREABLE_SECTIONS: [&str; 5] =
    ["components", "definitions", "parameters", "responses", "paths"];

/// The kind of value that the specification requires for a field.
#[derive(Clone, Copy)]
pub(crate) enum Form {
    Any,
    Text,
    Flag,
    OneOf(&'static [&'static str]),
    List(&'static Form),
    /// An object, with the required forms of some of its fields.
    Object(&'static [(&'static str, Form)]),
}

impl Form {
    /// Checks the node and the nodes inside it. Returns each one that has the wrong form, with the form it
    /// should have.
    pub(crate) fn mismatches(self, node: Node<'_>) -> Vec<(Node<'_>, Self)> {
        match (self, node.kind()) {
            (Self::Any, _) | (Self::Text, Kind::String) | (Self::Flag, Kind::Boolean) => Vec::new(),
            (Self::OneOf(choices), _) if node.as_str().is_some_and(|text| choices.contains(&text)) => {
                Vec::new()
            }
            (Self::List(form), Kind::Array) => node.items().flat_map(|item| form.mismatches(item)).collect(),
            (Self::Object(fields), Kind::Object) => {
                let present = fields.iter().filter_map(|&(key, form)| Some((node.get(key)?, form)));
                present.flat_map(|(value, form)| form.mismatches(value)).collect()
            }
            _ => vec![(node, self)],
        }
    }
}

/// An object of the document that the loader has read.
#[derive(Clone, Copy)]
pub(crate) struct ApiObject {
    pub(crate) kind: ApiKind,
    pub(crate) node: NodeId,
    pub(crate) owner: Owner,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ApiKind {
    Document,
    PathItem,
    Operation,
    Parameter,
    RequestBody,
    Response,
    MediaType,
    SecurityScheme,
    /// A schema. Only the fields that OpenAPI adds to JSON Schema, and that conversion drops, are listed for
    /// it.
    Schema,
}

type Fields = &'static [(&'static str, Form)];

const OBJECT: Form = Form::Object(&[]);
const TEXTS: Form = Form::List(&Form::Text);
const SERVERS: Form = Form::List(&Form::Object(&[("url", Form::Text), ("variables", OBJECT)]));
const LOCATIONS: Form =
    Form::OneOf(&["query", "path", "header", "cookie", "querystring", "body", "formData"]);
const STYLES: Form = Form::OneOf(&[
    "form",
    "simple",
    "label",
    "matrix",
    "spaceDelimited",
    "pipeDelimited",
    "deepObject",
    "cookie",
]);

const DOCUMENT: Fields = &[
    ("openapi", Form::Any),
    ("swagger", Form::Any),
    ("$self", Form::Any),
    ("$schema", Form::Any),
    ("info", Form::Any),
    ("jsonSchemaDialect", Form::Any),
    ("tags", Form::Any),
    ("externalDocs", Form::Any),
    ("paths", OBJECT),
    ("webhooks", OBJECT),
    ("components", Form::Object(&[("securitySchemes", OBJECT)])),
    ("servers", SERVERS),
    ("security", Form::List(&OBJECT)),
    ("host", Form::Text),
    ("basePath", Form::Text),
    ("schemes", TEXTS),
    ("consumes", TEXTS),
    ("produces", TEXTS),
    ("definitions", Form::Any),
    ("parameters", Form::Any),
    ("responses", Form::Any),
    ("securityDefinitions", OBJECT),
];

/// The HTTP methods allow any value here, because `malformed-tool` reports an operation that is not an object.
const PATH_ITEM: Fields = &[
    ("summary", Form::Text),
    ("description", Form::Text),
    ("servers", SERVERS),
    ("parameters", Form::List(&Form::Any)),
    ("additionalOperations", Form::Any),
    ("get", Form::Any),
    ("put", Form::Any),
    ("post", Form::Any),
    ("delete", Form::Any),
    ("options", Form::Any),
    ("head", Form::Any),
    ("patch", Form::Any),
    ("trace", Form::Any),
    ("query", Form::Any),
];

const OPERATION: Fields = &[
    ("operationId", Form::Text),
    ("summary", Form::Text),
    ("description", Form::Text),
    ("tags", Form::List(&Form::Any)),
    ("externalDocs", Form::Any),
    ("parameters", Form::List(&Form::Any)),
    ("requestBody", OBJECT),
    ("responses", OBJECT),
    ("callbacks", Form::Any),
    ("deprecated", Form::Flag),
    ("security", Form::List(&OBJECT)),
    ("servers", SERVERS),
    ("schemes", TEXTS),
    ("consumes", TEXTS),
    ("produces", TEXTS),
];

/// A parameter's `description` and `schema` become part of the tool's schema, and are checked there.
const PARAMETER: Fields = &[
    ("name", Form::Any),
    ("in", LOCATIONS),
    ("description", Form::Any),
    ("required", Form::Flag),
    ("deprecated", Form::Flag),
    ("allowEmptyValue", Form::Flag),
    ("style", STYLES),
    ("explode", Form::Flag),
    ("allowReserved", Form::Flag),
    ("collectionFormat", Form::OneOf(&["csv", "ssv", "tsv", "pipes", "multi"])),
    ("schema", Form::Any),
    ("content", OBJECT),
    ("example", Form::Any),
    ("examples", Form::Any),
];

const REQUEST_BODY: Fields =
    &[("description", Form::Text), ("content", OBJECT), ("required", Form::Flag), ("schema", Form::Any)];

const RESPONSE: Fields = &[
    ("summary", Form::Any),
    ("description", Form::Any),
    ("headers", OBJECT),
    ("content", OBJECT),
    ("links", Form::Any),
    ("schema", Form::Any),
    ("examples", Form::Any),
];

const MEDIA_TYPE: Fields = &[
    ("description", Form::Any),
    ("schema", Form::Any),
    ("itemSchema", Form::Any),
    ("example", Form::Any),
    ("examples", Form::Any),
    ("encoding", OBJECT),
    ("prefixEncoding", Form::Any),
    ("itemEncoding", Form::Any),
];

const SECURITY_SCHEME: Fields = &[
    ("type", Form::OneOf(&["apiKey", "http", "mutualTLS", "oauth2", "openIdConnect", "basic"])),
    ("description", Form::Any),
    ("deprecated", Form::Any),
    ("name", Form::Text),
    ("in", Form::OneOf(&["query", "header", "cookie"])),
    ("scheme", Form::Text),
    ("bearerFormat", Form::Any),
    ("flows", OBJECT),
    ("flow", Form::Text),
    ("authorizationUrl", Form::Text),
    ("tokenUrl", Form::Text),
    ("scopes", Form::Any),
    ("openIdConnectUrl", Form::Text),
    ("oauth2MetadataUrl", Form::Any),
];

impl ApiKind {
    pub(crate) fn fields(self) -> Fields {
        match self {
            Self::Document => DOCUMENT,
            Self::PathItem => PATH_ITEM,
            Self::Operation => OPERATION,
            Self::Parameter => PARAMETER,
            Self::RequestBody => REQUEST_BODY,
            Self::Response => RESPONSE,
            Self::MediaType => MEDIA_TYPE,
            Self::SecurityScheme => SECURITY_SCHEME,
            Self::Schema => &[("nullable", Form::Flag), ("x-nullable", Form::Flag)],
        }
    }

    /// The entries that are neither a known field nor an `x-` extension. A schema has none, because other
    /// rules check its keywords.
    pub(crate) fn unknown_entries(self, object: Node<'_>) -> impl Iterator<Item = (&str, Node<'_>)> {
        object.entries().filter(move |(key, _)| {
            let is_field = *key == "$ref" || self.fields().iter().any(|(field, _)| field == key);
            self != Self::Schema && !is_field && !key.starts_with("x-")
        })
    }
}

/// Whether a parameter has its schema keywords directly on itself, as in OpenAPI 2.0.
pub(crate) fn is_own_schema(parameter: Node<'_>) -> bool {
    !parameter.has("schema") && !parameter.has("content")
}

/// Reads a boolean field such as `required`. Any value that is not clearly false counts as true, so that a
/// parameter with `required: "true"` or `required: yes` is still required.
pub(crate) fn flag(holder: Node<'_>, key: &str) -> Option<bool> {
    let value = holder.get(key).filter(|value| value.kind() != Kind::Null)?;
    let is_false = |text: &str| FALSE_VALUES.iter().any(|word| word.eq_ignore_ascii_case(text));
    Some(!value.scalar().is_some_and(is_false))
}
