//! Converts between offsets in bytes and the editor's positions, whose columns count UTF-16 code units.

use std::ops::Range;

use lsp_types::Position;

use crate::document::{self, Place, Source};

pub(super) fn position(source: &Source, offset: usize) -> Position {
    Position::new(source.line_at(offset).0 as u32 - 1, source.utf16_column(offset) as u32)
}

/// A position past the end of its line means that end, and one past the last line means the end of the text.
pub(super) fn offset(source: &Source, position: Position) -> usize {
    let Some(line) = source.line(position.line as usize + 1) else { return source.text.len() };
    let mut units: usize = 0;
    for (at, c) in source.text[line.clone()].char_indices() {
        if units >= position.character as usize {
            return line.start + at;
        }
        units += c.len_utf16();
    }
    line.end
}

/// The part of a place to underline: its first line. If that is only an opening bracket, the next line too.
pub(super) fn underlined(Place { source, span }: &Place<'_>) -> Range<usize> {
    let (number, first_line) = source.line_at(span.start);
    let on_first_line = source.text.get(span.start..first_line.end).unwrap_or_default();
    let is_bare = ["{", "[", "\"\"\""].contains(&on_first_line.trim());
    let last_line = source.line(number + 1).filter(|_| is_bare).unwrap_or(first_line);
    span.start..span.end.min(last_line.end).max(span.start)
}

/// From an error's position to the end of its line. An error without a position gets the first line.
pub(super) fn rest_of_line(source: &Source, position: Option<document::Position>) -> Range<usize> {
    let document::Position { line, column } = position.unwrap_or(document::Position { line: 1, column: 1 });
    let Some(line) = source.line(line) else { return source.text.len()..source.text.len() };
    let column_offset =
        source.text[line.clone()].char_indices().nth(column - 1).map(|(at, _)| line.start + at);
    column_offset.unwrap_or(line.end)..line.end
}
