//! Splits names and prose into words and sentences, in any script.

use super::{
    class::Class,
    lexicon::spelling::{ABBREVIATIONS, SENTENCE_OPENERS},
};

/// A real name has fewer words than this, so a check that compares names reads no more.
pub(crate) const MAX_NAME_WORDS: usize = 12;
/// A low estimate of the length of a word with its space. It is used to reserve room for the words of a text.
pub(super) const TYPICAL_WORD_BYTES: usize = 4;

/// Whether the character's script puts no spaces between words: Thai, Lao, Burmese, Khmer, Japanese or Chinese.
pub(crate) fn is_unspaced(c: char) -> bool {
    !c.is_ascii()
        && matches!(c, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}'
        | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{3ffff}')
}

/// Whether the text has only white space and characters without width.
pub(crate) fn is_blank(text: &str) -> bool {
    text.chars().all(|c| c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'))
}

fn is_letter(c: char) -> bool {
    matches!(Class::of(c), Class::Upper | Class::Lower | Class::Caseless | Class::Mark)
}

/// The words of an identifier in any case style. `getHTTPUrl2` has the words `get`, `HTTP`, `Url` and `2`.
pub(crate) fn name_words(name: &str) -> impl Iterator<Item = &str> {
    split(name, TextKind::Identifier)
}

/// The lower-cased words of an identifier.
pub(crate) fn lowercase_words(name: &str) -> Vec<String> {
    name_words(name).map(str::to_lowercase).collect()
}

/// Whether every client accepts the character in a tool's name.
pub(crate) fn is_portable(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '-'
}

/// Replaces each run of characters that clients refuse with one underscore.
pub(crate) fn portable_name(name: &str) -> String {
    name.split(|c: char| !is_portable(c)).filter(|part| !part.is_empty()).collect::<Vec<&str>>().join("_")
}

/// A key that is equal for texts that differ only in case, spacing or a final full stop.
pub(crate) fn same_wording_key(text: &str) -> String {
    let mut key = String::with_capacity(text.len());
    key.extend(text.split_ascii_whitespace());
    if !key.is_ascii() {
        key.retain(|c| !c.is_whitespace());
    }
    key.trim_end_matches(['.', '。']).to_lowercase()
}

/// The words of running text. `pageSize` is two words, but a proper name such as `GitHub` is one word.
pub(crate) fn prose_words(text: &str) -> impl Iterator<Item = &str> {
    split(text, TextKind::Prose)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum TextKind {
    Identifier,
    Prose,
}

fn split(mut text: &str, kind: TextKind) -> impl Iterator<Item = &str> {
    let mut in_camel_case = false;
    std::iter::from_fn(move || {
        if let Some((word, rest)) = plain_word(text) {
            (text, in_camel_case) = (rest, true);
            return Some(word);
        }
        let start = text.find(|c: char| c.is_ascii_alphanumeric() || (!c.is_ascii() && is_letter(c)))?;
        text = &text[start..];
        let mut characters = text.chars();
        let first = characters.next()?;
        if is_unspaced(first) {
            // In a script without spaces, each pair of neighbouring characters counts as a word. The pairs overlap.
            let second = characters.next().filter(|&c| is_unspaced(c));
            let pair = &text[..first.len_utf8() + second.map_or(0, char::len_utf8)];
            let has_next_pair = characters.next().is_some_and(is_unspaced);
            let advance = if has_next_pair { first.len_utf8() } else { pair.len() };
            text = &text[advance..];
            return Some(pair);
        }
        let length = if first.is_ascii_digit() {
            text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len())
        } else {
            // In prose, only a name that starts in lower case is split at its capitals.
            let continues_camel_case = in_camel_case && start == 0;
            in_camel_case = kind == TextKind::Identifier || first.is_lowercase() || continues_camel_case;
            word_length(text, in_camel_case)
        };
        let (word, rest) = text.split_at(length);
        text = rest;
        Some(word)
    })
}

/// A fast path for the commonest kind of word: lower-case ASCII letters, perhaps after a space or an underscore.
/// Returns the word and the text after it, or `None` if the text starts in any other way.
#[inline]
fn plain_word(text: &str) -> Option<(&str, &str)> {
    let text = if matches!(text.as_bytes(), [b' ' | b'_', ..]) { &text[1..] } else { text };
    let length = text.bytes().position(|byte| !byte.is_ascii_lowercase()).unwrap_or(text.len());
    let ends_there = text.as_bytes().get(length).is_none_or(u8::is_ascii);
    (length > 0 && ends_there).then(|| text.split_at(length))
}

/// The length of the word of letters that the text starts with. In camel case, a capital may start the next word.
fn word_length(text: &str, in_camel_case: bool) -> usize {
    // Most words are ASCII, with at most their first letter in upper case.
    let after_first = &text.as_bytes()[1..];
    let simple_length =
        1 + after_first.iter().position(|byte| !byte.is_ascii_lowercase()).unwrap_or(after_first.len());
    if text.as_bytes()[0].is_ascii()
        && text.as_bytes().get(simple_length).is_none_or(|next| next.is_ascii() && !next.is_ascii_uppercase())
    {
        return simple_length;
    }
    let mut previous = Class::Other;
    for (offset, c) in text.char_indices() {
        let class = Class::of(c);
        if !is_letter(c) || is_unspaced(c) {
            return offset;
        }
        if in_camel_case && class == Class::Upper {
            let ends_acronym = previous == Class::Upper && starts_capitalised_word(&text[offset..]);
            if previous == Class::Lower || ends_acronym {
                return offset;
            }
        }
        previous = class;
    }
    text.len()
}

/// Whether two lower-case letters follow the first character. `HTTPServer` is then split, but the plural `IDs` is not.
fn starts_capitalised_word(text: &str) -> bool {
    text.chars().skip(1).take(2).filter(|c| c.is_lowercase()).count() == 2
}

/// The sentences of a text, trimmed. A line break ends a sentence too, unless the next line starts in lower case.
pub(crate) fn sentences(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start();
        let (sentence, rest) = text.split_at(sentence_length(text));
        text = rest;
        (!sentence.is_empty()).then(|| sentence.trim_end())
    })
}

/// The bytes that `sentence_length` looks at. A table lets it pass over the others quickly.
static MAY_END_SENTENCE: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = matches!(byte as u8, b'.' | b'!' | b'?' | b'\n' | b'A'..=b'Z' | 0xe3 | 0xef);
        byte += 1;
    }
    table
};

/// The length of the first sentence. The scan is over bytes, because that is faster than decoding each character.
fn sentence_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let mut next = 0;
    while let Some(skipped) = bytes[next..].iter().position(|&byte| MAY_END_SENTENCE[usize::from(byte)]) {
        let offset = next + skipped;
        next = offset + 1;
        match bytes[offset] {
            b'.' | b'!' | b'?' => {
                let is_abbreviation = || ABBREVIATIONS.iter().any(|short| text[..offset].ends_with(short));
                if text[offset + 1..].starts_with(char::is_whitespace) && !is_abbreviation() {
                    return offset + 1;
                }
            }
            b'\n' => {
                let next_line = text[offset + 1..].trim_start_matches([' ', '\t']);
                if !next_line.starts_with(char::is_lowercase) {
                    return offset + 1;
                }
            }
            b'A'..=b'Z' => {
                if let Some(before) = text[..offset].strip_suffix(' ')
                    && opens_sentence(before, &text[offset..])
                {
                    return offset;
                }
            }
            // These are the first bytes of the full-width marks in UTF-8.
            0xe3 | 0xef => {
                if let Some(rest) = text[offset..].strip_prefix(['。', '！', '？']) {
                    return text.len() - rest.len();
                }
            }
            _ => {}
        }
    }
    text.len()
}

/// Whether the capitalised word at the start of `rest` opens a sentence, although `before` has no full stop.
/// That happens when text is appended to a short description, as in "Find a book Use this for loans".
fn opens_sentence(before: &str, rest: &str) -> bool {
    let (word, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_alphabetic).count());
    let is_label = after.starts_with(": ");
    let continues_in_lowercase =
        after.strip_prefix(' ').is_some_and(|next| next.starts_with(char::is_lowercase));
    before.ends_with(char::is_alphanumeric)
        && (is_label || continues_in_lowercase)
        && SENTENCE_OPENERS.contains(word)
}

/// The loose key of a name: its letters and digits in lower case. It is equal for `get_user`, `getUser` and `Get User`.
pub(crate) fn loose_key(name: &str) -> String {
    if name.is_ascii() {
        let mut key = name.to_ascii_lowercase();
        key.retain(|c| c.is_ascii_alphanumeric());
        return key;
    }
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_split_alike_in_every_case_style() {
        for name in ["list_user_ids", "listUserIDs", "List-User-Ids", "LIST.USER.IDS"] {
            assert_eq!(lowercase_words(name), ["list", "user", "ids"], "{name}");
        }
        assert_eq!(lowercase_words("getHTTPServer2"), ["get", "http", "server", "2"]);
    }

    #[test]
    fn prose_keeps_proper_names_and_pairs_unspaced_characters() {
        let words: Vec<_> = prose_words("GitHub maxPageSize，查询天气API 书").collect();
        assert_eq!(words, ["GitHub", "max", "Page", "Size", "查询", "询天", "天气", "API", "书"]);
    }

    #[test]
    fn sentences_survive_wrapping_and_abbreviations() {
        let found: Vec<_> = sentences("Find a book, e.g. by\n  title. Fast!\nArgs:").collect();
        assert_eq!(found, ["Find a book, e.g. by\n  title.", "Fast!", "Args:"]);
    }
}
