//! What a fix does to a parameter's type, in terms that a schema library can express.

use serde_json::Value as Json;

use crate::document::Node;

/// A change to the values that a schema accepts.
#[derive(Clone)]
pub(crate) enum TypeChange {
    /// Accept only these values. The list has `null` if the schema's own `type` allows it.
    Enum(Vec<Json>),
    /// Add these limits, each with its JSON Schema keyword.
    Bounds(Vec<(&'static str, Json)>),
    Integer,
    Nullable,
}

/// The schema of the parameter that this schema is, or is a part of.
pub(crate) fn parameter_of(schema: Node<'_>) -> Option<Node<'_>> {
    schema.ancestors().find(|node| node.parent().and_then(Node::key) == Some("properties"))
}

impl TypeChange {
    /// A `null` default is left to the fix of `invalid-default`.
    pub(super) fn refuses_default(&self, schema: Node<'_>) -> bool {
        let default = parameter_of(schema).unwrap_or(schema).get("default");
        let default: Json = default.and_then(|node| node.read().ok()).unwrap_or_default();
        let values = default.as_array().map_or(std::slice::from_ref(&default), Vec::as_slice);
        match self {
            Self::Enum(allowed) => values.iter().any(|value| !value.is_null() && !is_among(value, allowed)),
            Self::Integer => values.iter().filter_map(Json::as_f64).any(|number| number.fract() != 0.0),
            Self::Bounds(bounds) => {
                bounds.iter().any(|(keyword, bound)| is_outside(&default, keyword, bound))
            }
            Self::Nullable => false,
        }
    }
}

/// Compares numbers by value, so `2.0` is found in `[1, 2]`.
fn is_among(value: &Json, allowed: &[Json]) -> bool {
    allowed.iter().any(|other| other == value || (value.is_number() && other.as_f64() == value.as_f64()))
}

fn is_outside(default: &Json, keyword: &str, bound: &Json) -> bool {
    let size = match default {
        Json::String(text) => Some(text.chars().count() as f64),
        Json::Array(items) => Some(items.len() as f64),
        other => other.as_f64(),
    };
    let Some((size, bound)) = size.zip(bound.as_f64()) else { return false };
    if keyword.starts_with("min") { size < bound } else { size > bound }
}
