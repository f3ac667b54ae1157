//! Writes a value as text in which equivalent spellings are equal.

use serde_json::Value as Json;

use crate::{
    document::{Kind, Node},
    text::word_diff,
};

/// The text of a string without its line wrapping and indentation. For any other value, its canonical JSON.
pub(super) fn text_of(node: Node<'_>) -> String {
    match node.read::<Option<&str>>() {
        Ok(text) => word_diff::unwrapped(text.unwrap_or_default()),
        Err(_) => canonical(node),
    }
}

/// JSON text that does not depend on how numbers are written, or on the order of keys and of union branches.
pub(super) fn canonical(node: Node<'_>) -> String {
    let members = node.entries().map(|(key, value)| {
        let is_set =
            value.is_array() && matches!(key, "required" | "enum" | "type" | "anyOf" | "oneOf" | "allOf");
        format!(
            "{}:{}",
            Json::from(key),
            if is_set { sorted(value.items().map(canonical)) } else { canonical(value) }
        )
    });
    match node.kind() {
        Kind::Object => format!("{{{}}}", sorted(members)),
        Kind::Array => format!("[{}]", node.items().map(canonical).collect::<Vec<String>>().join(",")),
        Kind::Number if node.to_json().parse::<i128>().is_err() => {
            node.as_f64().unwrap_or_default().to_string()
        }
        _ => node.to_json(),
    }
}

fn sorted(texts: impl Iterator<Item = String>) -> String {
    let mut texts: Vec<String> = texts.collect();
    texts.sort_unstable();
    texts.join(",")
}
