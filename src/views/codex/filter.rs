//! Reduces a schema to the keywords that Codex knows, and fills in what Codex assumes.

use serde_json::{Map, Value as Json, json};

use crate::document::{Kind, Node};

/// In the order in which Codex writes them.
const KEPT_KEYWORDS: [&str; 15] = [
    "$ref",
    "type",
    "description",
    "encrypted",
    "enum",
    "items",
    "minItems",
    "properties",
    "required",
    "additionalProperties",
    "anyOf",
    "oneOf",
    "allOf",
    "$defs",
    "definitions",
];
pub(super) const COMBINATORS: [&str; 3] = ["anyOf", "oneOf", "allOf"];
pub(super) const TABLES: [&str; 2] = ["$defs", "definitions"];
const TYPE_NAMES: [&str; 7] = ["string", "number", "integer", "boolean", "object", "array", "null"];
/// A schema without a type gets the first type of which it has a keyword.
const TYPE_HINTS: [(&str, &[&str]); 4] = [
    ("object", &["properties", "required", "additionalProperties"]),
    ("array", &["items", "prefixItems"]),
    ("string", &["enum", "const", "format"]),
    ("number", &["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"]),
];

/// Marks a schema that has a type which the input does not show.
pub(super) const UNKNOWN_TYPE: &str = "x-toolvet-unknown-type";

/// A value that is no schema is returned as it is. Codex drops the tool for it, which a rule reports.
pub(super) fn schema(written: &Json) -> Json {
    let keywords = match written {
        Json::Bool(_) => return json!({"type": "string"}),
        Json::Array(schemas) => return schemas.iter().map(schema).collect(),
        Json::Object(keywords) => keywords,
        other => return other.clone(),
    };
    let Some(types) = types(keywords) else { return json!({}) };
    let value = |keyword: &str| match (keyword, keywords.get(keyword)) {
        ("type", stated) => match types[..] {
            [] => stated.cloned(),
            [only] => Some(json!(only)),
            _ => Some(json!(types)),
        },
        ("enum", values) => keywords.get("const").map(|only| json!([only])).or(values.cloned()),
        ("items", None) => types.contains(&"array").then(|| json!({"type": "string"})),
        ("properties", None) => types.contains(&"object").then(|| json!({})),
        ("additionalProperties", Some(allowed @ Json::Bool(_))) => Some(allowed.clone()),
        ("items" | "additionalProperties" | "anyOf" | "oneOf" | "allOf", schemas) => schemas.map(schema),
        ("properties", Some(other)) if !other.is_object() => Some(other.clone()),
        ("properties" | "$defs" | "definitions", table) => table?.as_object().map(sorted_schemas),
        (_, other) => other.cloned(),
    };
    let kept = KEPT_KEYWORDS.into_iter().filter_map(|keyword| Some((keyword, value(keyword)?)));
    kept.filter(|(_, value)| !value.is_null()).collect()
}

/// An upper bound on the size of the filtered schema, which is much quicker to find than the size itself.
pub(super) fn most_bytes(written: Node<'_>) -> usize {
    const MOST_ADDED: &str = r#""type":"string","enum":[],"items":{"type":"string"},"properties":{},"#;
    // The same number may be written in a longer way.
    let may_grow = |node: &Node<'_>| matches!(node.kind(), Kind::Object | Kind::Boolean | Kind::Number);
    written.to_json().len() + written.descendants().filter(may_grow).count() * MOST_ADDED.len()
}

fn sorted_schemas(table: &Map<String, Json>) -> Json {
    let mut schemas: Map<String, Json> =
        table.iter().map(|(name, entry)| (name.clone(), schema(entry))).collect();
    schemas.sort_keys();
    Json::Object(schemas)
}

/// The types that Codex gives the schema, or `None` if it finds no hint of one and so empties the schema.
pub(super) fn types(keywords: &Map<String, Json>) -> Option<Vec<&str>> {
    let stated: &[Json] = match keywords.get("type") {
        Some(Json::Array(names)) => names,
        other => other.map(std::slice::from_ref).unwrap_or_default(),
    };
    let known: Vec<&str> =
        stated.iter().filter_map(Json::as_str).filter(|name| TYPE_NAMES.contains(name)).collect();
    let has_any = |wanted: &[&str]| wanted.iter().any(|keyword| keywords.contains_key(*keyword));
    if !known.is_empty() || has_any(&["$ref", UNKNOWN_TYPE]) || has_any(&COMBINATORS) {
        return Some(known);
    }
    TYPE_HINTS.iter().find(|(_, hints)| has_any(hints)).map(|&(name, _)| vec![name])
}

/// The schemas directly inside a filtered schema, apart from its definitions.
pub(super) fn subschemas(schema: &mut Json) -> Vec<&mut Json> {
    let mut inner: Vec<&mut Json> = Vec::new();
    for (keyword, value) in schema.as_object_mut().into_iter().flatten() {
        match (keyword.as_str(), value) {
            ("properties", Json::Object(properties)) => inner.extend(properties.values_mut()),
            ("anyOf" | "oneOf" | "allOf", Json::Array(branches)) => inner.extend(branches),
            ("items" | "additionalProperties", only) => inner.push(only),
            _ => {}
        }
    }
    inner
}
