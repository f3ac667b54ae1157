//! Finds the identifiers that prose mentions, with the words around each of them.

use super::words::TYPICAL_WORD_BYTES;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mention<'a> {
    pub(crate) name: &'a str,
    pub(crate) is_quoted: bool,
    /// The two words before the name in its sentence, nearest first, skipping "the". A missing word is empty.
    pub(crate) before: [&'a str; 2],
    /// The two words after the name. They are empty if punctuation follows the name.
    pub(crate) after: [&'a str; 2],
    /// Whether a bracket follows, as in `find_book(isbn)`.
    pub(crate) is_called: bool,
    /// What follows the `=` of `page_size=10`.
    pub(crate) value: Option<&'a str>,
}

pub(crate) const QUOTES: [char; 4] = ['`', '\'', '"', '*'];
/// How many words before a mention are read, to find two that are not "the".
const MAX_WORDS_BEFORE: usize = 4;

/// Every word that is quoted, or written in snake case or camel case.
pub(crate) fn mentions(text: &str) -> Vec<Mention<'_>> {
    if !may_have_mention(text) {
        return Vec::new();
    }
    find(text, may_have_mention, |mention| {
        (mention.is_quoted || is_compound(mention.name)) && !mention.name.contains('.')
    })
}

/// The identifiers that `mentions` leaves out because they may be ordinary text: `books.find`, `limit=10`,
/// and, if `with_hyphens` is set, `find-book`.
pub(crate) fn doubtful_mentions(text: &str, with_hyphens: bool) -> Vec<Mention<'_>> {
    let has_joint = |text: &str| {
        text.as_bytes().array_windows().any(|[before, joint, after]| {
            (*joint == b'='
                || (after.is_ascii_lowercase() && (*joint == b'.' || (with_hyphens && *joint == b'-'))))
                && before.is_ascii_alphanumeric()
        })
    };
    if !has_joint(text) {
        return Vec::new();
    }
    find(text, has_joint, |mention| {
        mention.name.contains('.') || !(mention.is_quoted || is_compound(mention.name))
    })
}

/// Reads the chunks of text that pass the fast test `may_match`, and keeps the mentions that are wanted.
fn find<'a>(
    text: &'a str,
    may_match: impl Fn(&str) -> bool,
    is_wanted: fn(&Mention<'_>) -> bool,
) -> Vec<Mention<'a>> {
    // In a script without spaces, such as Chinese, an identifier directly touches the characters around it.
    let is_gap = |c: char| if c.is_ascii() { c.is_ascii_whitespace() } else { !c.is_lowercase() };
    let mut chunks: Vec<&str> = Vec::with_capacity(text.len() / TYPICAL_WORD_BYTES);
    if text.is_ascii() {
        chunks.extend(text.split_ascii_whitespace());
    } else {
        chunks.extend(text.split(is_gap).filter(|chunk| !chunk.is_empty()));
    }
    (0..chunks.len())
        .filter(|&index| may_match(chunks[index]))
        .filter_map(|index| mention(&chunks[..index], chunks[index], &chunks[index + 1..]))
        .filter(is_wanted)
        .collect()
}

/// A fast first test for an underscore, a quote, or a capital inside a word.
fn may_have_mention(text: &str) -> bool {
    text.as_bytes().array_windows().any(|[first, second]| {
        matches!(second, b'_' | b'`' | b'\'' | b'"' | b'*')
            || (first.is_ascii_alphanumeric() && second.is_ascii_uppercase())
    })
}

/// Reads one chunk of text as a mention. `before` and `after` are the chunks on either side of it.
fn mention<'a>(before: &[&'a str], chunk: &'a str, after: &[&'a str]) -> Option<Mention<'a>> {
    let inner =
        chunk.trim_start_matches(['(', '[']).trim_end_matches(['.', ',', ';', ':', ')', ']', '!', '?']);
    let unquoted = inner.trim_matches(QUOTES);
    // The name may come with arguments or a value, as in `find_book(isbn)` and `page_size=10`.
    let name = unquoted.split_once(['(', '=']).map_or(unquoted, |(name, _)| name);
    let is_quoted = inner.starts_with(QUOTES) && inner.ends_with(QUOTES);
    if !is_identifier(name) {
        return None;
    }
    let without_punctuation = |chunk: &&'a str| chunk.trim_matches(|c: char| c.is_ascii_punctuation());
    let words_before = before
        .iter()
        .rev()
        .take(MAX_WORDS_BEFORE)
        .take_while(|chunk| !chunk.ends_with(['.', '!', '?', ';']))
        .map(without_punctuation)
        .filter(|word| !word.eq_ignore_ascii_case("the"));
    let ends_clause = !chunk.ends_with(inner);
    let after = if ends_clause { ["", ""] } else { first_two(after.iter().map(without_punctuation)) };
    let rest = &unquoted[name.len()..];
    Some(Mention {
        name,
        is_quoted,
        before: first_two(words_before),
        after,
        is_called: rest.starts_with('('),
        value: rest.strip_prefix('='),
    })
}

fn first_two<'a>(mut words: impl Iterator<Item = &'a str>) -> [&'a str; 2] {
    let first = words.next().unwrap_or_default();
    let second = words.next().unwrap_or_default();
    [first, second]
}

fn is_identifier(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.ends_with(|c: char| c.is_ascii_alphanumeric())
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte))
}

/// Whether the word is in snake case or camel case, so that it cannot be an ordinary word.
pub(crate) fn is_compound(word: &str) -> bool {
    word.contains('_') || (word.starts_with(char::is_lowercase) && word.contains(char::is_uppercase))
}
