//! Counts the tokens of a text that is joined from parts, without reading a repeated part again.

use super::count;
use crate::text::class::Class;

/// A text of which only the two ends are kept. What lies between them is counted, and its count stays exact whatever
/// is put before or after the text.
#[derive(Default)]
pub(crate) struct Tally {
    /// The text before the first boundary. It is `None` as long as nothing has been counted.
    head: Option<String>,
    tokens: usize,
    /// The text after the part that has been counted.
    tail: String,
}

impl Tally {
    pub(crate) fn push_str(&mut self, text: &str) {
        self.tail += text;
    }

    pub(crate) fn push(&mut self, other: &Self) {
        if let Some(head) = &other.head {
            self.tail += head;
            self.count_up_to(self.tail.len());
            self.tokens += other.tokens;
        }
        self.tail += &other.tail;
    }

    /// Counts as much as can be counted, so that pushing this tally is cheap.
    pub(crate) fn settled(mut self) -> Self {
        let last_boundary = boundaries(&self.tail).next_back();
        if let Some(end) = last_boundary {
            self.count_up_to(end);
        }
        self
    }

    pub(crate) fn total(&self) -> usize {
        self.head.as_deref().map_or(0, count) + self.tokens + count(&self.tail)
    }

    /// `end` must be a boundary.
    fn count_up_to(&mut self, end: usize) {
        let mut start = 0;
        if self.head.is_none() {
            start = boundaries(&self.tail[..end]).next().unwrap_or(end);
            self.head = Some(self.tail[..start].to_owned());
        }
        self.tokens += count(&self.tail[start..end]);
        self.tail = self.tail[end..].to_owned();
    }
}

/// The offsets that no token spans in any context: those between a letter or digit and a space or punctuation. An
/// apostrophe is the exception, because it may continue a word.
fn boundaries(text: &str) -> impl DoubleEndedIterator<Item = usize> {
    let ends_word = |c: char| c == ' ' || (c.is_ascii_punctuation() && c != '\'');
    let is_in_word =
        |c: char| matches!(Class::of(c), Class::Upper | Class::Lower | Class::Caseless | Class::Number);
    let offsets = text.match_indices(ends_word).map(|(offset, _)| offset);
    offsets.filter(move |&offset| text[..offset].ends_with(is_in_word))
}
