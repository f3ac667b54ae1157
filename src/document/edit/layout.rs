//! Finds out how a node is laid out in its file: in which style it is written, and where its text ends.

use super::spelling::Line;
use crate::document::{Kind, Node};

impl<'a> Node<'a> {
    pub(super) fn written_value(self) -> &'a str {
        &self.source().text[self.value_span()]
    }

    /// Whether this is the null value of a YAML key with nothing after it. Such a node has no text of its
    /// own, so its span is the span of a nearby token.
    pub(super) fn is_implicit_null(self) -> bool {
        self.kind() == Kind::Null
            && !matches!(self.written_value().to_lowercase().as_str(), "~" | "null")
            && !self.is_alias()
    }

    pub(crate) fn is_alias(self) -> bool {
        self.written_value().starts_with('*') && self.block_header().is_none()
    }

    /// The offset of the `|` or `>` of a YAML block scalar. The scalar's span covers only the lines below it.
    pub(super) fn block_header(self) -> Option<usize> {
        let source = self.source();
        let start = self.value_span().start;
        if !Line::at(source, start).is_blank_before() || self.kind() != Kind::String {
            return None;
        }
        let line_above = Line::at(source, source.text[..start].trim_end().len());
        let without_comment = line_above.before().split(" #").next()?.trim_end();
        if without_comment.trim_start().starts_with('#') {
            return None;
        }
        // The header may end in modifiers, as in `|-` or `>2`.
        let without_modifiers =
            without_comment.trim_end_matches(|c: char| c.is_ascii_digit() || "+-".contains(c));
        let before_header = without_modifiers.strip_suffix(['|', '>'])?;
        Some(line_above.start + before_header.len())
    }

    /// Whether a container is written in brackets, as in JSON. A block mapping's text starts at its first
    /// key, and that of a block sequence without indentation at its first item.
    pub(super) fn is_flow(self) -> bool {
        let starts_at_item =
            self.items().next().is_some_and(|first| first.value_span().start == self.value_span().start);
        self.written_value().starts_with(['{', '[']) && !starts_at_item
    }

    /// The members that are written in this container, in source order. Those that `<<` merges in are left
    /// out.
    pub(super) fn own_members(self) -> Vec<Node<'a>> {
        let all = self.items().chain(self.entries().map(|(_, value)| value));
        let mut own: Vec<Node<'a>> =
            all.filter(|member| member.parent().is_some_and(|parent| parent.id() == self.id())).collect();
        own.sort_by_key(|member| member.span().start);
        own
    }

    /// The offset just past the last character of the value. The span's end cannot be used for this, because
    /// the span of a YAML block includes the blank lines and comments after it.
    pub(super) fn end(self) -> usize {
        let text = &self.source().text;
        if let Some(key) = self.key()
            && self.is_implicit_null()
        {
            let after_key = text.ceil_char_boundary(self.span().start + key.len());
            return text[after_key..].find(':').map_or(after_key, |colon| after_key + colon + 1);
        }
        let is_block = self.scalar().is_none() && !self.is_flow();
        if is_block && let Some(last) = self.own_members().pop() {
            return last.end();
        }
        self.span().start + text[self.span()].trim_end().len()
    }
}
