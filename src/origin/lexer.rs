//! Cuts source code into words, strings, signs and brackets, and drops its comments.

use std::{ops::Range, sync::Arc};

use crate::document::Source;

const LONG_SIGNS: [&str; 10] = ["...", "===", "!==", "==", "!=", "=>", "->", "::", ":=", "<="];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Syntax {
    Python,
    /// Any other language whose comments start with `#`.
    Script,
    JavaScript,
    Rust,
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    Text,
    Open,
    Close,
    Sign,
}

pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) span: Range<usize>,
    /// The opening bracket around it.
    pub(super) parent: Option<usize>,
    /// Of a bracket, the other one. Of anything else, itself.
    pub(super) partner: usize,
    /// Present for the first token of a line.
    pub(super) indent: Option<usize>,
}

pub(super) struct File {
    pub(super) source: Arc<Source>,
    pub(super) syntax: Syntax,
    pub(super) tokens: Vec<Token>,
}

impl File {
    pub(super) fn new(source: Source, syntax: Syntax) -> Self {
        let text = source.text.as_str();
        let (mut tokens, mut open): (Vec<Token>, Vec<usize>) = (Vec::new(), Vec::new());
        let (mut at, mut line_start) = (0, Some(0));
        while let Some(first) = text[at..].chars().next() {
            if first.is_whitespace() {
                at += first.len_utf8();
                line_start = if matches!(first, '\n' | '\r') { Some(at) } else { line_start };
                continue;
            }
            let previous = tokens.last().map_or("", |token| &text[token.span.clone()]);
            let (kind, length) = next(&text[at..], syntax, previous);
            if let Some(kind) = kind {
                let (index, mut partner) = (tokens.len(), tokens.len());
                if let Some(opener) = open.pop_if(|_| kind == Kind::Close) {
                    (tokens[opener].partner, partner) = (index, opener);
                }
                let indent = line_start.take().map(|start| at - start);
                tokens.push(Token {
                    kind,
                    span: at..at + length,
                    parent: open.last().copied(),
                    partner,
                    indent,
                });
                open.extend((kind == Kind::Open).then_some(index));
            }
            at += length;
        }
        // In a half-typed file, a bracket holds all the rest.
        let end = tokens.len();
        open.into_iter().for_each(|opener| tokens[opener].partner = end);
        Self { source: Arc::new(source), syntax, tokens }
    }

    pub(super) fn is_python(&self) -> bool {
        self.syntax == Syntax::Python
    }
}

/// The kind and the length of the token that `rest` starts with. A comment has no kind.
fn next(rest: &str, syntax: Syntax, previous: &str) -> (Option<Kind>, usize) {
    let has_hash_comments = matches!(syntax, Syntax::Python | Syntax::Script);
    if rest.starts_with(if has_hash_comments { "#" } else { "//" }) {
        return (None, rest.find(['\n', '\r']).unwrap_or(rest.len()));
    }
    if !has_hash_comments && rest.starts_with("/*") {
        return (None, rest[2..].find("*/").map_or(rest.len(), |end| end + 4));
    }
    if let Some(length) = string(rest, syntax, previous) {
        return (Some(Kind::Text), length);
    }
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let (kind, length) = match rest.chars().next().unwrap_or_default() {
        '(' | '[' | '{' => (Kind::Open, 1),
        ')' | ']' | '}' => (Kind::Close, 1),
        first if is_in_word(first) => (Kind::Word, rest.find(|c| !is_in_word(c)).unwrap_or(rest.len())),
        first => (
            Kind::Sign,
            LONG_SIGNS
                .iter()
                .find(|sign| rest.starts_with(**sign))
                .map_or(first.len_utf8(), |sign| sign.len()),
        ),
    };
    (Some(kind), length)
}

/// The length of the string that `rest` starts with. A JavaScript pattern counts as one, since it may hold quotes.
fn string(rest: &str, syntax: Syntax, previous: &str) -> Option<usize> {
    let prefix = match syntax {
        Syntax::Python => rest.bytes().take(2).take_while(|byte| b"rbfuRBFU".contains(byte)).count(),
        Syntax::Rust if rest.starts_with('r') => {
            1 + rest[1..].bytes().take_while(|&byte| byte == b'#').count()
        }
        _ => 0,
    };
    let body = &rest[prefix..];
    let until =
        |end: &str, from: usize| Some(body[from..].find(end).map_or(body.len(), |at| from + at + end.len()));
    let length = match (body.bytes().next()?, syntax) {
        (b'"', Syntax::Rust) if prefix > 0 => until(&format!("\"{}", &rest[1..prefix]), 1),
        (_, Syntax::Rust) if prefix > 0 => None,
        (b'"', Syntax::Rust) => quoted(body, "\"", true),
        // Otherwise it is a lifetime.
        (b'\'', Syntax::Rust) => (body[1..].starts_with('\\') || body.chars().nth(2) == Some('\''))
            .then(|| quoted(body, "'", false))?,
        (b'"' | b'\'', _)
            if syntax != Syntax::JavaScript
                && ["\"\"\"", "'''"].iter().any(|quotes| body.starts_with(quotes)) =>
        {
            quoted(body, &body[..3], true)
        }
        (b'"' | b'\'', _) => quoted(body, &body[..1], false),
        (b'`', Syntax::JavaScript) => Some(template(body)),
        (b'`', Syntax::Other) => until("`", 1),
        (b'/', Syntax::JavaScript)
            if ["(", ",", "=", ":", "[", "!", "&", "|", "?", "=>", "return"].contains(&previous) =>
        {
            pattern(body)
        }
        _ => None,
    };
    Some(prefix + length?)
}

/// One that is never closed ends with its line, or with the file.
fn quoted(text: &str, quotes: &str, spans_lines: bool) -> Option<usize> {
    let (bytes, mut at) = (text.as_bytes(), quotes.len());
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'\\' => at += if bytes[at..].starts_with(b"\\\r\n") { 3 } else { 2 },
            b'\n' | b'\r' if !spans_lines => return Some(at),
            _ if bytes[at..].starts_with(quotes.as_bytes()) => return Some(at + quotes.len()),
            _ => at += 1,
        }
    }
    Some(text.len())
}

/// Templates nest inside `${…}`.
fn template(text: &str) -> usize {
    let (bytes, mut at, mut open): (&[u8], usize, Vec<u8>) = (text.as_bytes(), 1, vec![b'`']);
    while let Some((&byte, &inner)) = bytes.get(at).zip(open.last()) {
        at += 1;
        match (inner, byte) {
            (_, b'\\') => at += 1,
            (b'`', b'`') | (b'{', b'}') => _ = open.pop(),
            (b'`', b'$') if bytes.get(at) == Some(&b'{') => (at, _) = (at + 1, open.push(b'{')),
            (b'{', b'{' | b'`') => open.push(byte),
            (b'{', b'"' | b'\'' | b'/') => {
                let before = text[..at - 1].trim_end();
                let previous = &before[before.floor_char_boundary(before.len().saturating_sub(1))..];
                at += string(&text[at - 1..], Syntax::JavaScript, previous).map_or(0, |length| length - 1);
            }
            _ => {}
        }
    }
    at.min(text.len())
}

fn pattern(text: &str) -> Option<usize> {
    const LONGEST: usize = 1000;
    let (mut is_escaped, mut is_in_class) = (false, false);
    let end = text.bytes().skip(1).take(LONGEST).take_while(|&byte| byte != b'\n').position(|byte| {
        let is_plain = !std::mem::replace(&mut is_escaped, false);
        match byte {
            b'\\' => is_escaped = is_plain,
            b'[' | b']' if is_plain => is_in_class = byte == b'[',
            _ => {}
        }
        byte == b'/' && is_plain && !is_in_class
    });
    Some(end? + 2)
}
