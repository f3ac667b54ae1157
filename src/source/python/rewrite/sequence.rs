//! Adds and removes the items between a pair of brackets, keeping their layout.

use std::ops::Range;

use ruff_python_ast::Arguments;
use ruff_text_size::{Ranged, TextSize};

use super::{
    lines::{ends_line, has_comment, indentation, line_end, next_token},
    module::{Module, bytes},
};
use crate::document::edit::Splice;

pub(super) struct Sequence<'m> {
    text: &'m str,
    newline: &'static str,
    /// The bytes between the brackets.
    inside: Range<usize>,
    /// Each item, with any parentheses around it.
    items: Vec<Range<usize>>,
}

impl<'m> Sequence<'m> {
    /// `brackets` is the range of the whole, and `ends` has the end of each item's last node.
    pub(super) fn new(
        module: &'m Module,
        brackets: Range<usize>,
        ends: impl Iterator<Item = TextSize>,
    ) -> Self {
        let text = module.text();
        let inside = brackets.start + 1..brackets.end - 1;
        let mut items = Vec::new();
        let mut after_comma = inside.start;
        for end in ends {
            let mut end = usize::from(end).min(inside.end);
            let mut next = next_token(text, end);
            while next < inside.end && text[next..].starts_with(')') {
                end = next + 1;
                next = next_token(text, end);
            }
            items.push(next_token(text, after_comma)..end);
            after_comma = next + 1;
        }
        Self { text, newline: module.style.newline, inside, items }
    }

    pub(super) fn of_arguments(module: &'m Module, arguments: &Arguments) -> Self {
        Self::new(module, bytes(arguments), arguments.iter_source_order().map(|argument| argument.end()))
    }

    pub(super) fn append(&self, new: &[String]) -> Vec<Splice> {
        self.insert(self.items.len(), new)
    }

    /// Puts the new items before the one at `index`. They get lines of their own if their neighbour has one.
    pub(super) fn insert(&self, index: usize, new: &[String]) -> Vec<Splice> {
        let at = |offset: usize, text: String| (offset..offset, text);
        let Some(neighbour) = self.items.get(index.saturating_sub(1)) else {
            return vec![at(self.inside.start, new.join(", "))];
        };
        let shares_line =
            self.items.get(index.max(1)).is_some_and(|next| indentation(self.text, next.start).is_none());
        let Some(indent) = indentation(self.text, neighbour.start).filter(|_| !shares_line) else {
            return vec![match index {
                0 => at(neighbour.start, format!("{}, ", new.join(", "))),
                _ => at(neighbour.end, format!(", {}", new.join(", "))),
            }];
        };
        let lines: Vec<String> = new.iter().map(|item| format!("{}{indent}{item}", self.newline)).collect();
        let lines = lines.join(",");
        let after_comma = if index == 0 { Some(self.inside.start) } else { self.after_comma(neighbour) };
        match after_comma {
            Some(offset) if ends_line(self.text, offset) => {
                vec![at(line_end(self.text, offset), lines + ",")]
            }
            // A comment after the last item stays with that item.
            None if self.has_trailing_comment(neighbour.end) => {
                vec![at(neighbour.end, ",".to_owned()), at(line_end(self.text, neighbour.end), lines)]
            }
            _ if index == 0 => vec![at(self.inside.start, lines + ",")],
            _ => vec![at(neighbour.end, format!(",{lines}"))],
        }
    }

    /// Removes the items at these indexes, which are in order. Returns `None` if a comment would go or move.
    pub(super) fn remove(&self, indexes: &[usize]) -> Option<Vec<Splice>> {
        let remove_run = |run: &[usize]| {
            let (first, last) = (self.items.get(run[0])?, self.items.get(run[run.len() - 1])?);
            let previous = run[0].checked_sub(1).map(|index| &self.items[index]);
            let range = match (previous, self.items.get(run[run.len() - 1] + 1)) {
                (_, Some(next)) => first.start..next.start,
                (Some(_), None) if self.has_trailing_comment(self.after_comma(last).unwrap_or(last.end)) => {
                    return None;
                }
                (Some(previous), None) => previous.end..last.end,
                (None, None) => self.inside.clone(),
            };
            (!has_comment(&self.text[range.clone()])).then_some((range, String::new()))
        };
        indexes.chunk_by(|a, b| a + 1 == *b).map(remove_run).collect()
    }

    /// The offset after the comma that follows an item.
    fn after_comma(&self, item: &Range<usize>) -> Option<usize> {
        let next = next_token(self.text, item.end);
        self.text[next..].starts_with(',').then_some(next + 1)
    }

    fn has_trailing_comment(&self, offset: usize) -> bool {
        self.text[offset..].trim_start_matches([' ', '\t']).starts_with('#')
    }
}
