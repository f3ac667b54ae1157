//! Writes new values, keys and lines in the style of the code around them.

use std::fmt::Write;

use oxc_ast::AstKind;
use oxc_syntax::identifier::is_identifier_name;
use serde_json::Value as Json;

use super::outline::Syntax;

/// How many nodes on each side of a place are searched for an example of the style.
const MAX_DISTANCE: u32 = 200;
/// An indentation, or a line's end, is looked for only this far away. A minified file is one long line.
const MAX_LINE_BYTES: usize = 4096;

#[derive(Clone, Copy)]
pub(super) struct Style {
    quote: char,
    quotes_keys: bool,
    /// The space inside the braces of an object on one line.
    padding: &'static str,
}

impl Style {
    pub(super) fn near(place: Syntax<'_>) -> Self {
        let all = place.outline.root().subtree();
        let indexes =
            (0..MAX_DISTANCE).flat_map(|step| [place.index.checked_add(step), place.index.checked_sub(step)]);
        let nearby =
            indexes.flatten().filter(|index| all.contains(index)).map(|index| place.outline.node(index));
        let mut plain_keys =
            place.children().filter(|property| property.key().is_some_and(is_identifier_name));
        Self {
            quote: nearby.clone().find_map(freely_chosen_quote).unwrap_or('"'),
            padding: nearby.clone().find_map(padding_of).unwrap_or(" "),
            quotes_keys: plain_keys.next().is_some_and(|property| property.text().starts_with(['"', '\''])),
        }
    }

    pub(super) fn entry(self, key: &str, value: &Json) -> String {
        format!("{}: {}", self.key(key), self.value(value))
    }

    pub(super) fn key(self, key: &str) -> String {
        if is_identifier_name(key) && !self.quotes_keys { key.to_owned() } else { self.string(key) }
    }

    pub(super) fn value(self, value: &Json) -> String {
        match value {
            Json::String(text) => self.string(text),
            Json::Array(items) => {
                format!("[{}]", items.iter().map(|item| self.value(item)).collect::<Vec<_>>().join(", "))
            }
            Json::Object(entries) if !entries.is_empty() => {
                let entries: Vec<String> =
                    entries.iter().map(|(key, value)| self.entry(key, value)).collect();
                format!("{{{0}{1}{0}}}", self.padding, entries.join(", "))
            }
            _ => value.to_string(),
        }
    }

    pub(super) fn string(self, text: &str) -> String {
        let mut literal = String::from(self.quote);
        for c in text.chars() {
            match c {
                '\n' => literal.push_str("\\n"),
                '\t' => literal.push_str("\\t"),
                _ if c == '\\' || c == self.quote => literal.extend(['\\', c]),
                _ if c.is_control() || matches!(c, '\u{2028}' | '\u{2029}') => {
                    let _ = write!(literal, "\\u{:04x}", u32::from(c));
                }
                _ => literal.push(c),
            }
        }
        literal.push(self.quote);
        literal
    }
}

/// The quote of a string literal. A string that has a quote inside shows nothing of the author's habit.
fn freely_chosen_quote(node: Syntax<'_>) -> Option<char> {
    let AstKind::StringLiteral(literal) = node.kind() else { return None };
    node.text().chars().next().filter(|_| !literal.value.contains(['"', '\'']))
}

/// The space after the opening brace, if the node is an object with a property on that line.
fn padding_of(node: Syntax<'_>) -> Option<&'static str> {
    let first = node.children().next().filter(|_| node.is_object())?;
    let gap = &node.outline.text()[node.range().start + 1..first.range().start];
    ["", " "].into_iter().find(|padding| gap == *padding)
}

/// The line break and the indentation before the offset, if nothing else is before it on its line.
pub(super) fn line_opening(text: &str, offset: usize) -> Option<&str> {
    let before = text[..offset].trim_end_matches([' ', '\t']).strip_suffix('\n')?;
    Some(&text[before.strip_suffix('\r').unwrap_or(before).len()..offset])
}

/// The offset of the next line break, if it is near.
pub(super) fn line_end(text: &str, offset: usize) -> Option<usize> {
    let length =
        text.as_bytes()[offset..].iter().take(MAX_LINE_BYTES).position(|byte| b"\r\n".contains(byte))?;
    Some(offset + length)
}
