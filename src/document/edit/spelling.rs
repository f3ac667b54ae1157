//! Writes new keys and values the way that their neighbours are written.

use serde_json::Value as Json;

use super::Splice;
use crate::document::{Node, Source, syntax};

/// Readers of YAML 1.1 take these for booleans or null.
const NOT_STRINGS: [&str; 9] = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"];

#[derive(Clone, Copy)]
pub(super) struct Style {
    is_quoted: bool,
    /// After a colon or a comma. Empty in minified JSON.
    pub(super) space: &'static str,
    pub(super) line_end: &'static str,
}

impl Style {
    pub(super) fn of(node: Node<'_>) -> Self {
        let source = node.source();
        let is_yaml = syntax::is_yaml(source);
        let keyed = node.ancestors().find(|node| node.key().is_some());
        let before_value =
            keyed.map(|node| &source.text[node.span().start..node.value_span().start.max(node.span().start)]);
        let first_line = Line::at(source, 0);
        Self {
            is_quoted: !is_yaml || before_value.is_some_and(|key| key.starts_with('"')),
            space: if !is_yaml && before_value.is_some_and(|key| key.ends_with(':')) { "" } else { " " },
            line_end: ["\r\n", "\r"]
                .into_iter()
                .find(|end| source.text[first_line.end..].starts_with(end))
                .unwrap_or("\n"),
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

    fn string(self, text: &str) -> String {
        let is_plain = text.starts_with(|c: char| c.is_ascii_alphabetic())
            && text.chars().all(|c| c.is_ascii_alphanumeric() || "_-./".contains(c))
            && !NOT_STRINGS.iter().any(|word| word.eq_ignore_ascii_case(text));
        if is_plain && !self.is_quoted { text.to_owned() } else { Json::from(text).to_string() }
    }

    /// In the quotes of what it replaces.
    fn string_like(self, text: &str, old: &str) -> String {
        match old.chars().next() {
            Some('\'') if !text.contains(|c: char| c == '\'' || c.is_control()) => format!("'{text}'"),
            first => Self { is_quoted: self.is_quoted || first == Some('"'), ..self }.string(text),
        }
    }
}

pub(super) fn replacement(node: Node<'_>, value: &Json) -> Option<Splice> {
    let (style, start) = (Style::of(node), node.block_header().unwrap_or(node.value_span().start));
    let loses_comment = node.source().text[start..node.value_span().start].contains('#');
    let text = match value {
        Json::String(text) => style.string_like(text, &node.source().text[start..]),
        _ => style.value(value),
    };
    (start < node.end() && !node.is_unwritten() && !loses_comment).then(|| (start..node.end(), text))
}

pub(super) fn new_key(node: Node<'_>, key: &str) -> Option<Splice> {
    let (start, old) = (node.span().start, node.key()?);
    let written = &node.source().text[start..];
    let quotes = usize::from(written.starts_with(['"', '\'']));
    written[quotes..]
        .starts_with(old)
        .then(|| (start..start + old.len() + 2 * quotes, Style::of(node).string_like(key, written)))
}

/// The line that holds an offset.
pub(super) struct Line<'a> {
    text: &'a str,
    offset: usize,
    pub(super) start: usize,
    /// Before its line end, and after.
    pub(super) end: usize,
    pub(super) next: usize,
}

impl<'a> Line<'a> {
    pub(super) fn at(source: &'a Source, offset: usize) -> Self {
        let (text, line) = (source.text.as_str(), source.line_at(offset).1);
        let next = (line.end + if text[line.end..].starts_with("\r\n") { 2 } else { 1 }).min(text.len());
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
