//! Splits names and prose into words and sentences, in any script.

use super::{class::Class, lexicon::WordList};

/// Whether the character's script puts no spaces between words.
pub(crate) fn is_unspaced(c: char) -> bool {
    !c.is_ascii()
        && matches!(c, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}'
        | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{3ffff}')
}

/// Whether there is nothing to see: only white space, or characters without width.
pub(crate) fn is_blank(text: &str) -> bool {
    text.chars().all(|c| c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'))
}

fn is_letter(c: char) -> bool {
    matches!(Class::of(c), Class::Upper | Class::Lower | Class::Caseless | Class::Mark)
}

/// The words of an identifier in any case style: `getHTTPUrl2` is get, HTTP, Url and 2.
pub(crate) fn name_words(name: &str) -> impl Iterator<Item = &str> {
    split(name, true)
}

/// The lower-cased words of an identifier.
pub(crate) fn lowercase_words(name: &str) -> Vec<String> {
    name_words(name).map(str::to_lowercase).collect()
}

/// Whether every client takes the character in a tool's name.
pub(crate) fn is_portable(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '-'
}

/// Replaces each run of characters that clients refuse with one underscore.
pub(crate) fn portable_name(name: &str) -> String {
    name.split(|c: char| !is_portable(c)).filter(|part| !part.is_empty()).collect::<Vec<&str>>().join("_")
}

/// Equal for texts that differ only in case, spacing or a closing full stop.
pub(crate) fn same_wording_key(text: &str) -> String {
    let mut key = String::with_capacity(text.len());
    key.extend(text.split_ascii_whitespace());
    if !key.is_ascii() {
        key.retain(|c| !c.is_whitespace());
    }
    key.trim_end_matches(['.', '。']).to_lowercase()
}

/// The words of running text. `pageSize` is two, but a proper name such as `GitHub` is one.
pub(crate) fn prose_words(text: &str) -> impl Iterator<Item = &str> {
    split(text, false)
}

/// In a script without spaces, each pair of neighbouring characters stands in for a word.
fn split(mut text: &str, split_capitalised: bool) -> impl Iterator<Item = &str> {
    let mut in_camel_case = false;
    std::iter::from_fn(move || {
        let start = text.find(|c: char| c.is_ascii_alphanumeric() || (!c.is_ascii() && is_letter(c)))?;
        text = &text[start..];
        let mut characters = text.chars();
        let first = characters.next()?;
        let (length, advance) = if is_unspaced(first) {
            let second = characters.next().filter(|&c| is_unspaced(c));
            let length = first.len_utf8() + second.map_or(0, char::len_utf8);
            (length, if characters.next().is_some_and(is_unspaced) { first.len_utf8() } else { length })
        } else if first.is_ascii_digit() {
            let length = text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
            (length, length)
        } else {
            in_camel_case = split_capitalised || first.is_lowercase() || (in_camel_case && start == 0);
            let length = letters(text, in_camel_case);
            (length, length)
        };
        let word = &text[..length];
        text = &text[advance..];
        Some(word)
    })
}

fn letters(text: &str, stop_at_hump: bool) -> usize {
    // Most words are ASCII, with at most their first letter in upper case.
    let plain = 1 + text.bytes().skip(1).take_while(u8::is_ascii_lowercase).count();
    if text.as_bytes()[0].is_ascii()
        && text.as_bytes().get(plain).is_none_or(|next| next.is_ascii() && !next.is_ascii_uppercase())
    {
        return plain;
    }
    let mut previous = Class::Other;
    for (at, c) in text.char_indices() {
        let class = Class::of(c);
        if !is_letter(c) || is_unspaced(c) {
            return at;
        }
        if stop_at_hump && class == Class::Upper {
            // An acronym ends before a capitalised word, but keeps a plural: `HTTPServer`, `IDs`.
            let lowercase_after =
                || text[at..].chars().skip(1).take(2).take_while(|c| c.is_lowercase()).count();
            if previous == Class::Lower || (previous == Class::Upper && lowercase_after() == 2) {
                return at;
            }
        }
        previous = class;
    }
    text.len()
}

/// The sentences of a text, trimmed. A line break also ends one, unless the text is merely wrapped.
pub(crate) fn sentences(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start();
        let ends = |&(at, c): &(usize, char)| match c {
            '.' | '!' | '?' => {
                text[at + 1..].starts_with(char::is_whitespace)
                    && !["e.g", "i.e"].iter().any(|short| text[..at].ends_with(short))
            }
            ' ' => opens_sentence(&text[..at], &text[at + 1..]),
            '\n' => !text[at + 1..].trim_start_matches([' ', '\t']).starts_with(char::is_lowercase),
            _ => matches!(c, '。' | '！' | '？'),
        };
        // Few bytes can end one: punctuation, the first byte of a full-width stop, and the space before a capital.
        let mut candidates = text.bytes().enumerate().filter_map(|(at, byte)| match byte {
            b'.' | b'!' | b'?' | b'\n' | 0xe3 | 0xef => Some((at, text[at..].chars().next()?)),
            b'A'..=b'Z' if text[..at].ends_with(' ') => Some((at - 1, ' ')),
            _ => None,
        });
        let end = candidates.find(ends).map_or(text.len(), |(at, c)| at + c.len_utf8());
        let (sentence, rest) = text.split_at(end);
        text = rest;
        (!sentence.is_empty()).then(|| sentence.trim_end())
    })
}

/// A short description often has no full stop before what is added to it.
fn opens_sentence(before: &str, rest: &str) -> bool {
    const OPENERS: WordList = WordList(
        "this the it a an use please note you lorem for if in on all see call example best avoid important output \
         results returns certain appropriate defaults prerequisites when make always be do",
    );
    let (word, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_alphabetic).count());
    before.ends_with(char::is_alphanumeric)
        && (after.starts_with(": ")
            || after.strip_prefix(' ').is_some_and(|next| next.starts_with(char::is_lowercase)))
        && OPENERS.contains(word)
}

/// Equal for `get_user`, `getUser` and `Get User`.
pub(crate) fn loosely(name: &str) -> String {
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
