//! Checks that a narrower type still allows the parameter's own default.

use serde_json::Value as Json;

use crate::{
    document::Node,
    model::{Tool, TypeChange},
};

/// The schema of the parameter that this schema is, or is a part of.
pub(super) fn parameter_of(schema: Node<'_>) -> Option<Node<'_>> {
    schema.ancestors().find(|node| node.parent().and_then(Node::key) == Some("properties"))
}

/// A default that exists only when the code runs may be any value. `None` is the matter of another fix.
pub(super) fn may_be_refused(tool: Tool<'_>, schema: Node<'_>, change: &TypeChange) -> bool {
    let Some(parameter) = parameter_of(schema) else { return false };
    let pointer = parameter.pointer();
    let pointer = pointer.strip_prefix(&tool.node().pointer()).unwrap_or_default();
    if tool.is_unknown(&format!("{pointer}/default")) {
        return true;
    }
    let default: Json = parameter.get("default").and_then(|node| node.read().ok()).unwrap_or_default();
    let values = default.as_array().map_or(std::slice::from_ref(&default), Vec::as_slice);
    match change {
        TypeChange::Enum(allowed) => values.iter().any(|value| !value.is_null() && !allowed.contains(value)),
        TypeChange::Integer => values.iter().filter_map(Json::as_f64).any(|number| number.fract() != 0.0),
        TypeChange::Bounds(bounds) => {
            bounds.iter().any(|(keyword, bound)| is_outside(&default, keyword, bound))
        }
        TypeChange::Nullable => false,
    }
}

fn is_outside(default: &Json, keyword: &str, bound: &Json) -> bool {
    let size = match default {
        Json::String(text) => Some(text.chars().count() as f64),
        Json::Array(items) => Some(items.len() as f64),
        other => other.as_f64(),
    };
    let Some((size, bound)) = size.zip(bound.as_f64()) else { return false };
    match keyword {
        "exclusiveMinimum" => size <= bound,
        "exclusiveMaximum" => size >= bound,
        "minimum" | "minLength" | "minItems" => size < bound,
        _ => size > bound,
    }
}
