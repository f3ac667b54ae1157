//! The types that FastMCP demands of a document's fields. It checks them with the models of `openapi-pydantic` 0.6.0,
//! and serves a schema's keywords in the order of those models.

use Shape::{Any, Choice, Count, Filled, Flag, List, Map, Number, Object, OrReference, Positive, Text};

use crate::document::{Kind, Node};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Version {
    V30,
    V31,
}

impl Version {
    pub(super) fn of(document: Node<'_>) -> Self {
        let is_30 =
            document.get("openapi").and_then(Node::scalar).is_some_and(|text| text.starts_with("3.0"));
        if is_30 { Self::V30 } else { Self::V31 }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Shape {
    Any,
    Text,
    Flag,
    Number,
    Positive,
    /// A whole number that is not negative.
    Count,
    Choice(&'static [&'static str]),
    List(&'static Shape),
    /// A list that is not empty.
    Filled(&'static Shape),
    OneOrList(&'static Shape),
    Map(&'static Shape),
    Object(Model),
    OrReference(&'static Shape),
    OrFlag(&'static Shape),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(super) enum Model {
    Document,
    Info,
    Contact,
    License,
    Server,
    ServerVariable,
    Tag,
    ExternalDocs,
    Components,
    PathItem,
    Operation,
    Parameter,
    Header,
    RequestBody,
    Response,
    MediaType,
    Encoding,
    Example,
    Link,
    SecurityScheme,
    Flows,
    Flow,
    Reference,
    Schema,
    Discriminator,
    Xml,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Presence {
    Required,
    /// It may be absent, but not null.
    Defaulted,
    Optional,
}

pub(super) type Field = (&'static str, Shape, Presence);

const fn required(name: &'static str, shape: Shape) -> Field {
    (name, shape, Presence::Required)
}

const fn defaulted(name: &'static str, shape: Shape) -> Field {
    (name, shape, Presence::Defaulted)
}

const fn optional(name: &'static str, shape: Shape) -> Field {
    (name, shape, Presence::Optional)
}

const SCHEMA: Shape = OrReference(&Object(Model::Schema));
const PARAMETER: Shape = OrReference(&Object(Model::Parameter));
const REQUEST_BODY: Shape = OrReference(&Object(Model::RequestBody));
const RESPONSES: Shape = Map(&OrReference(&Object(Model::Response)));
const PATHS: Shape = Map(&Object(Model::PathItem));
const PATHS_OR_REFERENCES: Shape = Map(&OrReference(&Object(Model::PathItem)));
const CONTENT: Shape = Map(&Object(Model::MediaType));
const SERVERS: Shape = List(&Object(Model::Server));

const DESCRIPTION: Field = optional("description", Text);
const SUMMARY: Field = optional("summary", Text);
const EXTERNAL_DOCS: Field = optional("externalDocs", Object(Model::ExternalDocs));
const SECURITY: Field = optional("security", List(&Map(&List(&Text))));
const EXAMPLES: Field = optional("examples", Map(&OrReference(&Object(Model::Example))));
const HEADERS: Field = optional("headers", Map(&OrReference(&Object(Model::Header))));
const LINKS: Field = optional("links", Map(&OrReference(&Object(Model::Link))));

const DOCUMENT: &[Field] = &[
    required("info", Object(Model::Info)),
    defaulted("servers", SERVERS),
    optional("components", Object(Model::Components)),
    SECURITY,
    optional("tags", List(&Object(Model::Tag))),
    EXTERNAL_DOCS,
];
const DOCUMENT_30: &[Field] =
    &[defaulted("openapi", Choice(&["3.0.0", "3.0.1", "3.0.2", "3.0.3", "3.0.4"])), required("paths", PATHS)];
const DOCUMENT_31: &[Field] = &[
    defaulted("openapi", Choice(&["3.1.0", "3.1.1", "3.1.2"])),
    optional("jsonSchemaDialect", Text),
    optional("paths", PATHS),
    optional("webhooks", PATHS_OR_REFERENCES),
];
const INFO: &[Field] = &[
    required("title", Text),
    required("version", Text),
    DESCRIPTION,
    optional("termsOfService", Text),
    optional("contact", Object(Model::Contact)),
    optional("license", Object(Model::License)),
];
const CONTACT: &[Field] = &[optional("name", Text), optional("url", Text), optional("email", Text)];
const LICENSE: &[Field] = &[required("name", Text), optional("url", Text)];
const LICENSE_31: &[Field] = &[optional("identifier", Text)];
const SERVER: &[Field] =
    &[required("url", Text), DESCRIPTION, optional("variables", Map(&Object(Model::ServerVariable)))];
const SERVER_VARIABLE: &[Field] = &[required("default", Text), optional("enum", List(&Text)), DESCRIPTION];
const TAG: &[Field] = &[required("name", Text), DESCRIPTION, EXTERNAL_DOCS];
const DOCUMENTATION: &[Field] = &[required("url", Text), DESCRIPTION];
const COMPONENTS: &[Field] = &[
    optional("responses", RESPONSES),
    optional("parameters", Map(&PARAMETER)),
    optional("requestBodies", Map(&REQUEST_BODY)),
    optional("securitySchemes", Map(&OrReference(&Object(Model::SecurityScheme)))),
    EXAMPLES,
    HEADERS,
    LINKS,
];
const COMPONENTS_30: &[Field] =
    &[optional("schemas", Map(&SCHEMA)), optional("callbacks", Map(&OrReference(&PATHS)))];
const COMPONENTS_31: &[Field] = &[
    optional("schemas", Map(&Object(Model::Schema))),
    optional("callbacks", Map(&OrReference(&PATHS_OR_REFERENCES))),
    optional("pathItems", PATHS_OR_REFERENCES),
];
const PATH_ITEM: &[Field] = &[
    optional("$ref", Text),
    SUMMARY,
    DESCRIPTION,
    optional("get", Object(Model::Operation)),
    optional("put", Object(Model::Operation)),
    optional("post", Object(Model::Operation)),
    optional("delete", Object(Model::Operation)),
    optional("options", Object(Model::Operation)),
    optional("head", Object(Model::Operation)),
    optional("patch", Object(Model::Operation)),
    optional("trace", Object(Model::Operation)),
    optional("servers", SERVERS),
    optional("parameters", List(&PARAMETER)),
];
const OPERATION: &[Field] = &[
    optional("tags", List(&Text)),
    SUMMARY,
    DESCRIPTION,
    EXTERNAL_DOCS,
    optional("operationId", Text),
    optional("parameters", List(&PARAMETER)),
    optional("requestBody", REQUEST_BODY),
    defaulted("deprecated", Flag),
    SECURITY,
    optional("servers", SERVERS),
];
const OPERATION_30: &[Field] = &[required("responses", RESPONSES), optional("callbacks", Map(&PATHS))];
const OPERATION_31: &[Field] =
    &[optional("responses", RESPONSES), optional("callbacks", Map(&OrReference(&PATHS_OR_REFERENCES)))];
const HEADER: &[Field] = &[
    DESCRIPTION,
    defaulted("required", Flag),
    defaulted("deprecated", Flag),
    optional("style", Text),
    optional("explode", Flag),
    optional("schema", SCHEMA),
    EXAMPLES,
    optional("content", CONTENT),
];
/// The fields that a parameter has and a header has not.
const PLACED_PARAMETER: &[Field] = &[
    required("name", Text),
    required("in", Choice(&["query", "header", "path", "cookie"])),
    defaulted("allowEmptyValue", Flag),
    defaulted("allowReserved", Flag),
];
const BODY: &[Field] = &[DESCRIPTION, required("content", CONTENT), defaulted("required", Flag)];
const RESPONSE: &[Field] = &[required("description", Text), HEADERS, optional("content", CONTENT), LINKS];
const MEDIA_TYPE: &[Field] =
    &[optional("schema", SCHEMA), EXAMPLES, optional("encoding", Map(&Object(Model::Encoding)))];
const ENCODING: &[Field] = &[
    optional("contentType", Text),
    HEADERS,
    optional("style", Text),
    optional("explode", Flag),
    defaulted("allowReserved", Flag),
];
const EXAMPLE: &[Field] = &[SUMMARY, DESCRIPTION, optional("externalValue", Text)];
const LINK: &[Field] = &[
    optional("operationRef", Text),
    optional("operationId", Text),
    optional("parameters", Map(&Any)),
    DESCRIPTION,
    optional("server", Object(Model::Server)),
];
const SECURITY_SCHEME: &[Field] = &[
    required("type", Text),
    DESCRIPTION,
    optional("name", Text),
    optional("in", Text),
    optional("scheme", Text),
    optional("bearerFormat", Text),
    optional("flows", Object(Model::Flows)),
    optional("openIdConnectUrl", Text),
];
const FLOWS: &[Field] = &[
    optional("implicit", Object(Model::Flow)),
    optional("password", Object(Model::Flow)),
    optional("clientCredentials", Object(Model::Flow)),
    optional("authorizationCode", Object(Model::Flow)),
];
const FLOW: &[Field] =
    &[optional("authorizationUrl", Text), optional("tokenUrl", Text), optional("refreshUrl", Text)];
const FLOW_30: &[Field] = &[required("scopes", Map(&Text))];
const FLOW_31: &[Field] = &[optional("scopes", Map(&Text))];
const REFERENCE: &[Field] = &[required("$ref", Text)];
const DISCRIMINATOR: &[Field] = &[required("propertyName", Text), optional("mapping", Map(&Text))];
const XML: &[Field] = &[
    optional("name", Text),
    optional("namespace", Text),
    optional("prefix", Text),
    defaulted("attribute", Flag),
    defaulted("wrapped", Flag),
];
const SCHEMA_30: &[Field] = &[
    optional("title", Text),
    optional("multipleOf", Positive),
    optional("maximum", Number),
    optional("exclusiveMaximum", Flag),
    optional("minimum", Number),
    optional("exclusiveMinimum", Flag),
    optional("maxLength", Count),
    optional("minLength", Count),
    optional("pattern", Text),
    optional("maxItems", Count),
    optional("minItems", Count),
    optional("uniqueItems", Flag),
    optional("maxProperties", Count),
    optional("minProperties", Count),
    optional("required", Filled(&Text)),
    optional("enum", Filled(&Any)),
    optional("type", Choice(&["string", "number", "integer", "boolean", "array", "object"])),
    optional("allOf", List(&SCHEMA)),
    optional("oneOf", List(&SCHEMA)),
    optional("anyOf", List(&SCHEMA)),
    optional("not", SCHEMA),
    optional("items", SCHEMA),
    optional("properties", Map(&SCHEMA)),
    optional("additionalProperties", Shape::OrFlag(&SCHEMA)),
    DESCRIPTION,
    optional("format", Text),
    optional("default", Any),
    optional("nullable", Flag),
    optional("discriminator", Object(Model::Discriminator)),
    optional("readOnly", Flag),
    optional("writeOnly", Flag),
    optional("xml", Object(Model::Xml)),
    EXTERNAL_DOCS,
    optional("example", Any),
    optional("deprecated", Flag),
];
const SCHEMA_31: &[Field] = &[
    optional("allOf", List(&SCHEMA)),
    optional("anyOf", List(&SCHEMA)),
    optional("oneOf", List(&SCHEMA)),
    optional("not", SCHEMA),
    optional("if", SCHEMA),
    optional("then", SCHEMA),
    optional("else", SCHEMA),
    optional("dependentSchemas", Map(&SCHEMA)),
    optional("prefixItems", List(&SCHEMA)),
    optional("items", SCHEMA),
    optional("contains", SCHEMA),
    optional("properties", Map(&SCHEMA)),
    optional("patternProperties", Map(&SCHEMA)),
    optional("additionalProperties", Shape::OrFlag(&SCHEMA)),
    optional("propertyNames", SCHEMA),
    optional("unevaluatedItems", SCHEMA),
    optional("unevaluatedProperties", SCHEMA),
    optional(
        "type",
        Shape::OneOrList(&Choice(&["string", "number", "integer", "boolean", "array", "object", "null"])),
    ),
    optional("enum", Filled(&Any)),
    optional("const", Any),
    optional("multipleOf", Positive),
    optional("maximum", Number),
    optional("exclusiveMaximum", Number),
    optional("minimum", Number),
    optional("exclusiveMinimum", Number),
    optional("maxLength", Count),
    optional("minLength", Count),
    optional("pattern", Text),
    optional("maxItems", Count),
    optional("minItems", Count),
    optional("uniqueItems", Flag),
    optional("maxContains", Count),
    optional("minContains", Count),
    optional("maxProperties", Count),
    optional("minProperties", Count),
    optional("required", List(&Text)),
    optional("dependentRequired", Map(&List(&Text))),
    optional("format", Text),
    optional("contentEncoding", Text),
    optional("contentMediaType", Text),
    optional("contentSchema", SCHEMA),
    optional("title", Text),
    DESCRIPTION,
    optional("default", Any),
    optional("deprecated", Flag),
    optional("readOnly", Flag),
    optional("writeOnly", Flag),
    optional("examples", List(&Any)),
    optional("discriminator", Object(Model::Discriminator)),
    optional("xml", Object(Model::Xml)),
    EXTERNAL_DOCS,
    optional("example", Any),
];

impl Model {
    /// Any other field is allowed, with any value.
    pub(super) fn fields(self, version: Version) -> impl Iterator<Item = &'static Field> + Clone {
        let either = |in_30: &'static [Field], in_31: &'static [Field]| match version {
            Version::V30 => in_30,
            Version::V31 => in_31,
        };
        let (common, more): (&[Field], &[Field]) = match self {
            Self::Document => (DOCUMENT, either(DOCUMENT_30, DOCUMENT_31)),
            Self::Info => (INFO, either(&[], &[SUMMARY])),
            Self::Contact => (CONTACT, &[]),
            Self::License => (LICENSE, either(&[], LICENSE_31)),
            Self::Server => (SERVER, &[]),
            Self::ServerVariable => (SERVER_VARIABLE, &[]),
            Self::Tag => (TAG, &[]),
            Self::ExternalDocs => (DOCUMENTATION, &[]),
            Self::Components => (COMPONENTS, either(COMPONENTS_30, COMPONENTS_31)),
            Self::PathItem => (PATH_ITEM, &[]),
            Self::Operation => (OPERATION, either(OPERATION_30, OPERATION_31)),
            Self::Parameter => (PLACED_PARAMETER, HEADER),
            Self::Header => (HEADER, &[]),
            Self::RequestBody => (BODY, &[]),
            Self::Response => (RESPONSE, &[]),
            Self::MediaType => (MEDIA_TYPE, &[]),
            Self::Encoding => (ENCODING, &[]),
            Self::Example => (EXAMPLE, &[]),
            Self::Link => (LINK, &[]),
            Self::SecurityScheme => (SECURITY_SCHEME, &[]),
            Self::Flows => (FLOWS, &[]),
            Self::Flow => (FLOW, either(FLOW_30, FLOW_31)),
            Self::Reference => (REFERENCE, either(&[], &[SUMMARY, DESCRIPTION])),
            Self::Schema => (either(SCHEMA_30, SCHEMA_31), &[]),
            Self::Discriminator => (DISCRIMINATOR, &[]),
            Self::Xml => (XML, &[]),
        };
        common.iter().chain(more)
    }
}

/// Reads a boolean as Pydantic does, which also takes values such as `1` and `"yes"`.
pub(super) fn lax_flag(value: Node<'_>) -> Option<bool> {
    match value.scalar()?.to_ascii_lowercase().as_str() {
        "true" | "t" | "yes" | "y" | "on" | "1" => Some(true),
        "false" | "f" | "no" | "n" | "off" | "0" => Some(false),
        _ => None,
    }
}

/// Reads a number as Pydantic does, which also takes a boolean, and a number in a string.
pub(super) fn lax_number(value: Node<'_>) -> Option<f64> {
    if value.kind() == Kind::Boolean {
        return Some(f64::from(u8::from(value.is_true())));
    }
    value.scalar()?.trim().parse().ok()
}
