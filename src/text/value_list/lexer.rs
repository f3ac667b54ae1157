//! Prose as the tokens that a list of values is made of.

use std::ops::Range;

const LONGEST_VALUE: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Quoted(&'a str),
    Bare(&'a str),
    Separator,
    Open,
    Close,
    Colon,
    Dash,
    Stop,
    Newline,
    Other,
}

/// Whether there is anything that could separate two values, or set a list off.
pub(super) fn may_hold_list(text: &str) -> bool {
    text.bytes()
        .any(|byte| matches!(byte, b',' | b'|' | b'/' | b'\n' | b':' | b'(' | b'\'' | b'"' | b'`' | 0x80..))
        || text.contains(" or ")
}

pub(super) fn lex(text: &str) -> Vec<(Token<'_>, Range<usize>)> {
    let mut tokens: Vec<(Token<'_>, Range<usize>)> = Vec::with_capacity(text.len() / 4);
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let follows_word = text[..at].ends_with(|c: char| c.is_ascii_alphanumeric());
        let (token, length) = match first {
            '\n' => (Some(Token::Newline), 1),
            '*' if rest.starts_with("**") => (None, 2),
            _ if first.is_whitespace() => (None, first.len_utf8()),
            _ if first.is_alphanumeric() => word(rest),
            _ => match quoted(rest, first).filter(|_| !follows_word) {
                Some((value, length)) => (Some(Token::Quoted(value)), length),
                None => (Some(punctuation(first)), first.len_utf8()),
            },
        };
        tokens.extend(token.map(|token| (token, at..at + length)));
        at += length;
    }
    tokens
}

fn word(text: &str) -> (Option<Token<'_>>, usize) {
    let joins = |at: usize, c: char| "_-.".contains(c) && text[at + 1..].starts_with(char::is_alphanumeric);
    let end = text
        .char_indices()
        .find(|&(at, c)| !c.is_alphanumeric() && !joins(at, c))
        .map_or(text.len(), |(at, _)| at);
    let word = &text[..end];
    // In capitals, `AND` and `OR` are values.
    let is_conjunction = matches!(word, "or" | "and" | "o" | "u" | "ou" | "oder" | "или" | "或" | "或者");
    (Some(if is_conjunction { Token::Separator } else { Token::Bare(word) }), end)
}

fn quoted(text: &str, opener: char) -> Option<(&str, usize)> {
    let closer = match opener {
        '\'' | '"' | '`' => opener,
        '‘' | '’' => '’',
        '“' | '”' => '”',
        '„' => '“',
        '«' => '»',
        '「' => '」',
        _ => return None,
    };
    let inner = &text[opener.len_utf8()..];
    let (end, _) = inner
        .char_indices()
        .take(LONGEST_VALUE)
        .take_while(|&(_, c)| c != '\n')
        .find(|&(_, c)| c == closer)?;
    Some((inner[..end].trim_matches(['"', '\'', '`']), opener.len_utf8() + end + closer.len_utf8()))
}

fn punctuation(c: char) -> Token<'static> {
    match c {
        ',' | '|' | '/' | '，' | '、' => Token::Separator,
        '(' | '[' | '{' | '（' => Token::Open,
        ')' | ']' | '}' | '）' => Token::Close,
        ':' | '：' => Token::Colon,
        '-' | '*' | '•' | '–' | '—' => Token::Dash,
        '.' | ';' | '。' | '；' => Token::Stop,
        _ => Token::Other,
    }
}
