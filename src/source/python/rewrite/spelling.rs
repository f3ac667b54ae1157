//! Writes values as Python literals, and the protocol's fields under their Python names.

use serde_json::Value as Json;

/// Each field's name on the wire, and its name in SDK 2.
const SNAKE_CASE_FIELDS: [(&str, &str); 5] = [
    ("inputSchema", "input_schema"),
    ("readOnlyHint", "read_only_hint"),
    ("destructiveHint", "destructive_hint"),
    ("idempotentHint", "idempotent_hint"),
    ("openWorldHint", "open_world_hint"),
];

pub(super) fn is_camel_case_field(name: &str) -> bool {
    SNAKE_CASE_FIELDS.iter().any(|(camel_case, _)| *camel_case == name)
}

pub(super) fn is_snake_case_field(name: &str) -> bool {
    SNAKE_CASE_FIELDS.iter().any(|(_, snake_case)| *snake_case == name)
}

pub(super) fn snake_case_field(name: &str) -> &str {
    let field = SNAKE_CASE_FIELDS.iter().find(|(camel_case, _)| *camel_case == name);
    field.map_or(name, |(_, snake_case)| snake_case)
}

pub(super) fn literal(value: &Json, quote: char) -> String {
    match value {
        Json::Null => "None".to_owned(),
        Json::Bool(true) => "True".to_owned(),
        Json::Bool(false) => "False".to_owned(),
        Json::Number(number) => number.to_string(),
        Json::String(text) => string(text, quote),
        Json::Array(items) => format!("[{}]", joined(items.iter().map(|item| literal(item, quote)))),
        Json::Object(members) => {
            format!("{{{}}}", joined(members.iter().map(|(key, value)| entry(key, value, quote))))
        }
    }
}

/// `"key": value`
pub(super) fn entry(key: &str, value: &Json, quote: char) -> String {
    format!("{}: {}", string(key, quote), literal(value, quote))
}

pub(super) fn joined(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().collect::<Vec<_>>().join(", ")
}

/// Takes the other kind of quote where that saves an escape, as formatters do.
pub(super) fn string(text: &str, quote: char) -> String {
    let other = other_quote(quote);
    let quote = if text.contains(quote) && !text.contains(other) { other } else { quote };
    format!("{quote}{}{quote}", escaped(text, quote))
}

pub(super) fn other_quote(quote: char) -> char {
    if quote == '"' { '\'' } else { '"' }
}

/// The text as it is written between these quotes, on one line.
pub(super) fn escaped(text: &str, quote: char) -> String {
    let mut written = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' | '\r' | '\t' | '\\' => written.extend(character.escape_default()),
            _ if character == quote => written.extend(['\\', quote]),
            _ if character.is_control() || (character.is_whitespace() && character != ' ') => {
                written.push_str(&format!("\\u{:04x}", u32::from(character)))
            }
            _ => written.push(character),
        }
    }
    written
}
