//! Finds the lists of values that a description spells out, such as `One of 'a', 'b' or 'c'`.

use std::ops::Range;

use super::{
    lexer::{self, Token},
    list_cues,
};
use crate::text::{
    lexicon::value_lists::{DEFAULT_WORDS, ITEM_OPENERS, OPEN_ENDING_WORDS, PURPOSE_WORDS},
    phrases,
};

/// The most tokens in a remark on a value, such as the brackets in `'a' (the default)`.
const MAX_REMARK_TOKENS: usize = 30;

/// What the text says about values that are not in the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Completeness {
    /// The text says that there are no other values.
    Complete,
    /// The values follow words such as "must be", "can be" or "either".
    Offered,
    /// The values follow a colon or are in brackets, with no sign that there are others.
    Implied,
    /// The text says or hints that there are other values.
    Examples,
}

#[derive(Clone, Debug)]
pub(crate) struct ValueList<'a> {
    pub(crate) values: Vec<&'a str>,
    pub(crate) is_quoted: bool,
    pub(crate) completeness: Completeness,
    /// The byte offset at which the list starts in the description.
    pub(crate) offset: usize,
    /// The words of the list's sentence that come before it.
    pub(crate) introduction: &'a str,
    /// The list as it is written.
    pub(crate) text: &'a str,
}

type Tokens<'t, 'a> = &'t [(Token<'a>, Range<usize>)];

/// A run of values. Whether it is a list depends on the words around it.
struct Run<'a> {
    values: Vec<Token<'a>>,
    /// The index of the first token after the run.
    end: usize,
    /// Whether the run continues with something that is not a value, as in `'a', 'b' or a number`.
    trails_off: bool,
}

/// The lists of two or more values in the description of the parameter named `subject`.
pub(super) fn read<'a>(text: &'a str, subject: &str) -> Vec<ValueList<'a>> {
    if !lexer::may_hold_list(text) {
        return Vec::new();
    }
    let tokens = lexer::lex(text);
    let mut lists: Vec<ValueList<'a>> = Vec::new();
    let mut index = 0;
    while index < tokens.len() {
        // Most of a description is one word after another, and no list starts there.
        let is_running_text = matches!(token(&tokens, index), Token::Bare(_))
            && matches!(token(&tokens, index + 1), Token::Bare(_) | Token::Stop);
        if is_running_text {
            index += 1;
            continue;
        }
        let run = bulleted(&tokens, index).unwrap_or_else(|| inline(&tokens, index));
        if run.values.len() > 1 {
            lists.extend(as_list(text, &tokens, index, &run, subject));
            index = run.end;
        } else {
            // Advance by only one token, because what looked like a remark on one value may be a list, as in
            // `Size (s, m, l)`.
            index += 1;
        }
    }
    if lists.is_empty() {
        lists.extend(with_meanings(text, &tokens, subject));
    }
    lists
}

/// Reads values that each come with their meaning, as in `'s' = small, 'm' = medium` or `0: off, 1: on`.
fn with_meanings<'a>(text: &'a str, tokens: Tokens<'_, 'a>, subject: &str) -> Option<ValueList<'a>> {
    let mut found: Vec<usize> = Vec::new();
    for (index, (item, span)) in tokens.iter().enumerate() {
        let previous = index.checked_sub(1).map_or(Token::Stop, |previous| token(tokens, previous));
        let next = token(tokens, index + 1);
        let has_equals_sign = text[span.end..].trim_start_matches(' ').starts_with('=');
        let is_value = match item {
            Token::Quoted(_) => {
                has_equals_sign
                    || matches!(next, Token::Colon | Token::Dash | Token::Open)
                    || is_word_in(next, PURPOSE_WORDS)
                    || (previous, next) == (Token::Open, Token::Close)
            }
            Token::Bare("asc" | "desc") => is_word_in(next, PURPOSE_WORDS),
            Token::Bare(word) => word.parse::<u8>().is_ok() && (has_equals_sign || next == Token::Colon),
            _ => false,
        };
        // The keys of a JSON object would look like values with their meanings.
        if text[span.clone()].starts_with('{') {
            return None;
        }
        let starts_item = found.is_empty()
            || !matches!(previous, Token::Bare(_) | Token::Other)
            || is_word_in(previous, ITEM_OPENERS);
        if is_value && starts_item {
            found.push(index);
        }
    }
    let (&first, &last) = (found.first()?, found.last()?);
    let is_quoted = |index: &usize| matches!(token(tokens, *index), Token::Quoted(_));
    if first == last || found.iter().any(|index| is_quoted(index) != is_quoted(&first)) {
        return None;
    }
    let (start, end) = (tokens[first].1.start, tokens[last].1.end);
    Some(ValueList {
        values: found.iter().filter_map(|&index| value(token(tokens, index))).collect(),
        is_quoted: is_quoted(&first),
        completeness: list_cues::completeness_with_meanings(&text[..start], &text[start..], subject),
        offset: start,
        introduction: phrases::last_sentence(&text[..start]),
        text: &text[start..end],
    })
}

/// The run that begins at the token `start`, if the text around it presents it as a list.
fn as_list<'a>(
    text: &'a str,
    tokens: Tokens<'_, 'a>,
    start: usize,
    run: &Run<'a>,
    subject: &str,
) -> Option<ValueList<'a>> {
    let is_quoted = matches!(run.values[0], Token::Quoted(_));
    // Unquoted words that continue with something other than a value, as in "a, b or any other text", are a
    // sentence and not a list.
    if !is_quoted && run.trails_off {
        return None;
    }
    let (first_token, first_span) = &tokens[start];
    let (_, last_span) = &tokens[run.end - 1];
    let is_bulleted = *first_token == Token::Newline;
    let (before, after) = (&text[..first_span.start], &text[last_span.end..]);
    let completeness = list_cues::completeness(before, after, subject, is_bulleted)?;
    Some(ValueList {
        values: run.values.iter().filter_map(|&token| value(token)).collect(),
        is_quoted,
        completeness: if run.trails_off { Completeness::Examples } else { completeness },
        offset: first_span.start,
        introduction: phrases::last_sentence(before),
        text: &text[first_span.start..last_span.end],
    })
}

fn value(token: Token<'_>) -> Option<&str> {
    match token {
        Token::Quoted(value) | Token::Bare(value) => Some(value),
        _ => None,
    }
}

/// The token at an index. The end of the text counts as a full stop.
fn token<'a>(tokens: Tokens<'_, 'a>, index: usize) -> Token<'a> {
    tokens.get(index).map_or(Token::Stop, |&(token, _)| token)
}

fn is_word_in(token: Token<'_>, words: &[&str]) -> bool {
    matches!(token, Token::Bare(word) if words.contains(&word))
}

/// Reads values with separators between them, such as `'a', 'b' or 'c'`. They are all quoted, or all bare.
fn inline<'a>(tokens: Tokens<'_, 'a>, start: usize) -> Run<'a> {
    let mut run = Run { values: Vec::new(), end: start, trails_off: false };
    let is_quoted = match token(tokens, start) {
        Token::Quoted(_) => true,
        Token::Bare(_) => false,
        _ => return run,
    };
    let mut index = start;
    while !starts_default(tokens, index) {
        let item = token(tokens, index);
        let is_value = match item {
            Token::Quoted(_) => is_quoted,
            Token::Bare(word) => !is_quoted && !OPEN_ENDING_WORDS.contains(&word),
            _ => false,
        };
        if !is_value {
            run.trails_off = true;
            break;
        }
        run.values.push(item);
        index = skip_remark(tokens, index + 1, is_quoted);
        run.end = index;
        let next = token(tokens, index);
        if next != Token::Separator {
            run.trails_off = !is_quoted && !matches!(next, Token::Stop | Token::Close | Token::Newline);
            break;
        }
        while matches!(token(tokens, index), Token::Separator | Token::Newline) {
            index += 1;
        }
    }
    run
}

/// Whether a remark such as `defaults to 'a'` starts here. Such a remark ends a list, and does not suggest
/// that there are more values.
fn starts_default(tokens: Tokens<'_, '_>, index: usize) -> bool {
    is_word_in(token(tokens, index), DEFAULT_WORDS)
        && matches!(token(tokens, index + 1), Token::Bare(_) | Token::Quoted(_) | Token::Colon)
}

/// The index after the remark that follows a value, or `start` if there is no remark.
/// A remark is in brackets. After a quoted value it may also be a few words, as in `'s' for children, 'm' …`.
fn skip_remark(tokens: Tokens<'_, '_>, start: usize, is_quoted: bool) -> usize {
    let ahead = start..(start + MAX_REMARK_TOKENS).min(tokens.len());
    let first = token(tokens, start);
    if first == Token::Open {
        let mut depth = 0;
        for index in ahead {
            match token(tokens, index) {
                Token::Open => depth += 1,
                Token::Close => depth -= 1,
                _ => {}
            }
            if depth == 0 {
                return index + 1;
            }
        }
    } else if is_quoted && matches!(first, Token::Bare(_)) {
        for index in ahead {
            match token(tokens, index) {
                Token::Separator if matches!(token(tokens, index + 1), Token::Quoted(_)) => return index,
                Token::Separator | Token::Bare(_) => {}
                _ => break,
            }
        }
    }
    start
}

/// Reads lines such as `- 'a': what it means`. `start` is the line break before the first of them.
fn bulleted<'a>(tokens: Tokens<'_, 'a>, start: usize) -> Option<Run<'a>> {
    let mut run = Run { values: Vec::new(), end: start, trails_off: false };
    while token(tokens, run.end) == Token::Newline && token(tokens, run.end + 1) == Token::Dash {
        let item = token(tokens, run.end + 2);
        let next = token(tokens, run.end + 3);
        let is_value = match item {
            Token::Quoted(_) => next != Token::Separator,
            Token::Bare(_) => {
                matches!(next, Token::Colon | Token::Dash | Token::Open | Token::Newline | Token::Stop)
            }
            _ => false,
        };
        if is_value {
            run.values.push(item);
        } else if run.values.is_empty() {
            return None;
        } else {
            run.trails_off = true;
        }
        run.end = (run.end + 1..tokens.len())
            .find(|&index| token(tokens, index) == Token::Newline)
            .unwrap_or(tokens.len());
    }
    (run.values.len() > 1).then_some(run)
}

#[cfg(test)]
mod tests {
    use super::{Completeness::*, read};

    #[test]
    fn lists_are_read_with_their_claim() {
        let cases = [
            ("Size. One of 's', 'm' or 'l'.", Some(Complete)),
            ("Valid sizes are: s, m, l", Some(Complete)),
            ("Options:\n- `s`: small\n- `m`: medium\n- `l`: large", Some(Complete)),
            ("Size: 's' (the default), 'm' or 'l', defaults to 's'", Some(Implied)),
            ("Size: 's' for children, 'm' for most, 'l' for the rest", Some(Implied)),
            ("One of 's' (needs the [kids] extra), 'm' or 'l'", Some(Complete)),
            ("The user's size (s|m|l)", Some(Implied)),
            ("Size (e.g. 's', 'm', 'l')", Some(Examples)),
            ("Size: 's', 'm', 'l' or a number", Some(Examples)),
            ("尺寸，例如：\"s\"、\"m\"、\"l\"", Some(Examples)),
            ("Sizes to include. One of: s, m, l", Some(Complete)),
            ("Size — 's', 'm' or 'l'", Some(Implied)),
            ("Size\n 's'=small, 'm'=medium, 'l'=large", Some(Implied)),
            ("Size. Use 's' to fit a child, 'm' for most (the default); 'l' for the rest", Some(Implied)),
            ("An object: {'s': 1, 'm': 2, 'l': 3}", None),
            ("Size: 's' (default), 'm' adds a pocket, 'l' adds two", Some(Implied)),
            ("Size (s, m, l, etc.)", None),
            ("Matches s, m or l in the label", None),
        ];
        for (text, claim) in cases {
            let found: Vec<_> =
                read(text, "size").into_iter().map(|list| (list.values, list.completeness)).collect();
            assert_eq!(found, Vec::from_iter(claim.map(|claim| (vec!["s", "m", "l"], claim))), "{text}");
        }
    }
}
