//! Changes a part of a string where it is written, so that its quotes, escapes and line breaks stay.

use std::{collections::BTreeMap, ops::Range};

use super::{Splice, patched, spelling};
use crate::document::Node;

pub(super) fn splice(node: Node<'_>, splices: &[Splice]) -> Option<Vec<Splice>> {
    let value = node.as_str()?;
    let new = patched(value, splices.iter().map(|(range, text)| (range, text)));
    in_place(node, value, splices, &new).or_else(|| Some(vec![spelling::replacement(node, &new.into())?]))
}

fn in_place(node: Node<'_>, value: &str, splices: &[Splice], new: &str) -> Option<Vec<Splice>> {
    let (written, start) = (node.written_value(), node.value_span().start);
    let is_block = node.block_header().is_some();
    let quote = written.chars().next().filter(|c| ['"', '\''].contains(c) && !is_block);
    // Without quotes, what is left might be read as another type, a comment or a mapping.
    let gains = |mark: &str| new.matches(mark).count() > value.matches(mark).count();
    let has_new_start = new.chars().next() != value.chars().next() && !new.starts_with(char::is_alphabetic);
    if quote.is_none()
        && !is_block
        && (has_new_start
            || gains(" #")
            || gains(": ")
            || new.trim_end().len() + value.len() < value.trim_end().len() + new.len())
    {
        return None;
    }
    let places = places(value, written, quote);
    let locate = |(range, text): &Splice| {
        let last = value[..range.end].char_indices().next_back()?.0;
        let needs_no_escape = text.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
        let range = start + places.get(&range.start)?.start..start + places.get(&last)?.end;
        needs_no_escape.then(|| (range, text.clone()))
    };
    splices.iter().map(locate).collect()
}

/// By its offset in the value, where each character is written. YAML folds white space, so some of that has no place.
fn places(value: &str, written: &str, quote: Option<char>) -> BTreeMap<usize, Range<usize>> {
    let mut at = usize::from(quote.is_some());
    let mut places: BTreeMap<usize, Range<usize>> = BTreeMap::new();
    for (offset, wanted) in value.char_indices() {
        while let Some((found, length)) = character(&written[at..], quote) {
            if found == wanted {
                places.insert(offset, at..at + length);
                at += length;
            } else if found.is_whitespace() && !wanted.is_whitespace() {
                at += length;
                continue;
            }
            break;
        }
    }
    places
}

/// The first character that the text stands for, and how many bytes spell it.
fn character(text: &str, quote: Option<char>) -> Option<(char, usize)> {
    let mut characters = text.chars();
    let code = |range: Range<usize>| u32::from_str_radix(text.get(range)?, 16).ok();
    match (characters.next()?, characters.next(), quote) {
        ('\'', Some('\''), Some('\'')) => Some(('\'', 2)),
        ('\\', Some('x'), Some('"')) => Some((char::from_u32(code(2..4)?)?, 4)),
        ('\\', Some('U'), Some('"')) => Some((char::from_u32(code(2..10)?)?, 10)),
        ('\\', Some('u'), Some('"')) => {
            let units = [code(2..6)? as u16, code(8..12).unwrap_or_default() as u16];
            char::decode_utf16(units).next()?.ok().map(|c| (c, 6 * c.len_utf16()))
        }
        ('\\', Some(letter), Some('"')) => {
            let named = "0abtnvfreN_LP".find(letter).and_then(|index| {
                "\0\x07\x08\t\n\x0b\x0c\r\x1b\u{85}\u{a0}\u{2028}\u{2029}".chars().nth(index)
            });
            Some((named.unwrap_or(letter), 1 + letter.len_utf8()))
        }
        (c, ..) => Some((c, c.len_utf8())),
    }
}
