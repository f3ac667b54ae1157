//! Writes new keys and values in the same style as the text around them.

use serde_json::Value as Json;

use super::Splice;
use crate::document::{Node, Source, line_ending, syntax};

/// YAML 1.1 parsers read these as booleans or null, so as strings they need quotes.
const YAML_KEYWORDS: [&str; 9] = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"];

#[derive(Clone, Copy)]
pub(super) struct Style {
    /// Whether every new key and string gets double quotes.
    is_quoted: bool,
    /// The space after a colon or a comma. It is empty in minified JSON.
    pub(super) space: &'static str,
    pub(super) line_end: &'static str,
}

impl Style {
    pub(super) const PLAIN_YAML: Self = Self { is_quoted: false, space: " ", line_end: "\n" };

    pub(super) fn of(node: Node<'_>) -> Self {
        let source = node.source();
        let is_yaml = syntax::is_yaml(source);
        // The text from the start of the nearest key to the start of its value, such as `"name": `.
        let key_text = node.ancestors().find(|node| node.key().is_some()).map(|member| {
            let start = member.span().start;
            &source.text[start..member.value_span().start.max(start)]
        });
        let is_minified = !is_yaml && key_text.is_some_and(|key| key.ends_with(':'));
        let after_first_line = &source.text[Line::at(source, 0).end..];
        Self {
            is_quoted: !is_yaml || key_text.is_some_and(|key| key.starts_with('"')),
            space: if is_minified { "" } else { " " },
            line_end: line_ending(after_first_line),
        }
    }

    pub(super) fn entry(self, key: &str, value: &Json) -> String {
        format!("{}:{}{}", self.string(key), self.space, self.value(value))
    }

    pub(super) fn value(self, value: &Json) -> String {
        let joined = |parts: Vec<String>| parts.join(&format!(",{}", self.space));
        match value {
            Json::String(text) => self.string(text),
            Json::Array(items) => {
                format!("[{}]", joined(items.iter().map(|item| self.value(item)).collect()))
            }
            Json::Object(entries) => {
                format!("{{{}}}", joined(entries.iter().map(|(key, value)| self.entry(key, value)).collect()))
            }
            _ => value.to_string(),
        }
    }

    pub(super) fn string(self, text: &str) -> String {
        let is_plain = text.starts_with(|c: char| c.is_ascii_alphabetic())
            && text.chars().all(|c| c.is_ascii_alphanumeric() || "_-./".contains(c))
            && !YAML_KEYWORDS.iter().any(|word| word.eq_ignore_ascii_case(text));
        if is_plain && !self.is_quoted { text.to_owned() } else { Json::from(text).to_string() }
    }

    /// Writes the string with the same kind of quotes as the `old` text that it replaces, where that is
    /// possible.
    fn string_like(self, text: &str, old: &str) -> String {
        match old.chars().next() {
            Some('\'') if !text.contains(|c: char| c == '\'' || c.is_control()) => format!("'{text}'"),
            first => Self { is_quoted: self.is_quoted || first == Some('"'), ..self }.string(text),
        }
    }
}

/// Replaces the node's value. Returns `None` if the value has no text to replace, or if a comment would be
/// lost.
pub(super) fn replacement(node: Node<'_>, value: &Json) -> Option<Splice> {
    let style = Style::of(node);
    let start = node.block_header().unwrap_or(node.value_span().start);
    let end = node.end();
    let loses_comment = node.source().text[start..node.value_span().start].contains('#');
    if start >= end || node.is_implicit_null() || loses_comment {
        return None;
    }
    let text = match value {
        Json::String(text) => style.string_like(text, &node.source().text[start..]),
        _ => style.value(value),
    };
    Some((start..end, text))
}

/// Replaces the node's key. Returns `None` if the old key is not written literally, such as one with escapes.
pub(super) fn new_key(node: Node<'_>, key: &str) -> Option<Splice> {
    let old_key = node.key()?;
    let start = node.span().start;
    let written = &node.source().text[start..];
    let quote_length = usize::from(written.starts_with(['"', '\'']));
    if !written[quote_length..].starts_with(old_key) {
        return None;
    }
    let end = start + old_key.len() + 2 * quote_length;
    Some((start..end, Style::of(node).string_like(key, written)))
}

/// The line that contains an offset. `before` and `after` give its text on each side of that offset.
pub(super) struct Line<'a> {
    text: &'a str,
    offset: usize,
    pub(super) start: usize,
    /// The offset of the line break.
    pub(super) end: usize,
    /// The offset at which the next line starts.
    pub(super) next: usize,
}

impl<'a> Line<'a> {
    pub(super) fn at(source: &'a Source, offset: usize) -> Self {
        let text = source.text.as_str();
        let (_, line) = source.line_at(offset);
        let break_length = if text[line.end..].starts_with("\r\n") { 2 } else { 1 };
        let next = (line.end + break_length).min(text.len());
        Self { text, offset: offset.min(line.end), start: line.start, end: line.end, next }
    }

    pub(super) fn before(&self) -> &'a str {
        &self.text[self.start..self.offset]
    }

    pub(super) fn after(&self) -> &'a str {
        &self.text[self.offset..self.end]
    }

    pub(super) fn is_blank_before(&self) -> bool {
        self.before().trim_end().is_empty()
    }

    pub(super) fn is_blank_after(&self) -> bool {
        self.after().trim_start().is_empty()
    }
}
