//! Splits source code into words, strings, punctuation and brackets, and drops its comments.

use std::{ops::Range, path::Path, sync::Arc};

use crate::document::Source;

/// Operators of several characters. Each comes before any shorter operator that it starts with.
const LONG_OPERATORS: [&str; 10] = ["...", "===", "!==", "==", "!=", "=>", "->", "::", ":=", "<="];

/// A family of languages that write their comments and strings in the same way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Syntax {
    /// A language whose comments start with `#`, such as Ruby.
    Script,
    Rust,
    /// Any other language with the comments of C, such as Go, Java or C#.
    Other,
}

impl Syntax {
    pub(super) fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "rb" | "ex" | "exs" | "sh" | "r" | "jl" | "pl" => Some(Self::Script),
            "rs" => Some(Self::Rust),
            "go" | "java" | "kt" | "cs" | "php" | "swift" | "dart" | "scala" | "c" | "cc" | "cpp" | "h"
            | "hpp" | "zig" => Some(Self::Other),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A name, a keyword or a number.
    Word,
    String,
    OpenBracket,
    CloseBracket,
    Punctuation,
}

pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) span: Range<usize>,
    /// The index of the innermost opening bracket that encloses this token.
    pub(super) parent: Option<usize>,
    /// For a bracket, the index of the matching bracket. For any other token, its own index.
    pub(super) partner: usize,
    pub(super) starts_line: bool,
}

pub(super) struct File {
    pub(super) source: Arc<Source>,
    pub(super) syntax: Syntax,
    pub(super) tokens: Vec<Token>,
}

impl File {
    pub(super) fn new(source: Source, syntax: Syntax) -> Self {
        let tokens = tokenize(&source.text, syntax);
        Self { source: Arc::new(source), syntax, tokens }
    }
}

pub(super) fn tokenize(text: &str, syntax: Syntax) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut open_brackets: Vec<usize> = Vec::new();
    let mut offset = 0;
    let mut starts_line = true;
    while let Some(first) = text[offset..].chars().next() {
        if first.is_whitespace() {
            offset += first.len_utf8();
            starts_line |= matches!(first, '\n' | '\r');
            continue;
        }
        if let Some(length) = comment_length(&text[offset..], syntax) {
            offset += length;
            continue;
        }
        let (kind, length) = next_token(&text[offset..], syntax);
        let index = tokens.len();
        let mut partner = index;
        if kind == Kind::CloseBracket
            && let Some(opener) = open_brackets.pop()
        {
            tokens[opener].partner = index;
            partner = opener;
        }
        tokens.push(Token {
            kind,
            span: offset..offset + length,
            parent: open_brackets.last().copied(),
            partner,
            starts_line: std::mem::take(&mut starts_line),
        });
        if kind == Kind::OpenBracket {
            open_brackets.push(index);
        }
        offset += length;
    }
    // In a file that is still being typed, a bracket that is never closed encloses the rest of the file.
    let end = tokens.len();
    for opener in open_brackets {
        tokens[opener].partner = end;
    }
    tokens
}

/// The length of the comment that `rest` starts with, if it starts with a comment.
pub(super) fn comment_length(rest: &str, syntax: Syntax) -> Option<usize> {
    let has_hash_comments = syntax == Syntax::Script;
    if rest.starts_with(if has_hash_comments { "#" } else { "//" }) {
        return Some(rest.find(['\n', '\r']).unwrap_or(rest.len()));
    }
    if !has_hash_comments && rest.starts_with("/*") {
        return Some(length_through(rest, "*/", "/*".len()));
    }
    None
}

/// The kind and the length of the token that `rest` starts with.
fn next_token(rest: &str, syntax: Syntax) -> (Kind, usize) {
    if let Some(length) = string_length(rest, syntax) {
        return (Kind::String, length);
    }
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    match rest.chars().next().unwrap_or_default() {
        '(' | '[' | '{' => (Kind::OpenBracket, 1),
        ')' | ']' | '}' => (Kind::CloseBracket, 1),
        first if is_in_word(first) => (Kind::Word, rest.find(|c| !is_in_word(c)).unwrap_or(rest.len())),
        first => {
            let operator = LONG_OPERATORS.iter().find(|operator| rest.starts_with(**operator));
            (Kind::Punctuation, operator.map_or(first.len_utf8(), |operator| operator.len()))
        }
    }
}

/// The length of the string that `rest` starts with, if it starts with a string.
fn string_length(rest: &str, syntax: Syntax) -> Option<usize> {
    if syntax == Syntax::Rust {
        return rust_string_length(rest);
    }
    let has_triple_quotes = rest.starts_with("\"\"\"") || rest.starts_with("'''");
    match (rest.bytes().next()?, syntax) {
        _ if has_triple_quotes => Some(quoted_length(rest, &rest[..3], Lines::Many)),
        (b'"' | b'\'', _) => Some(quoted_length(rest, &rest[..1], Lines::One)),
        // Go writes a raw string between backticks.
        (b'`', Syntax::Other) => Some(length_through(rest, "`", 1)),
        _ => None,
    }
}

fn rust_string_length(rest: &str) -> Option<usize> {
    if let Some(after_prefix) = rest.strip_prefix('r') {
        // A raw string such as `r#"…"#` ends with a quote and as many hashes as it starts with.
        let hashes = &after_prefix[..after_prefix.bytes().take_while(|&byte| byte == b'#').count()];
        let content = after_prefix[hashes.len()..].strip_prefix('"')?;
        return Some(length_through(rest, &format!("\"{hashes}"), rest.len() - content.len()));
    }
    if rest.starts_with('"') {
        return Some(quoted_length(rest, "\"", Lines::Many));
    }
    // An apostrophe starts either a character, as in `'a'` and `'\n'`, or a lifetime, as in `'a`.
    let after_apostrophe = rest.strip_prefix('\'')?;
    let is_character = after_apostrophe.starts_with('\\') || after_apostrophe.chars().nth(1) == Some('\'');
    is_character.then(|| quoted_length(rest, "'", Lines::One))
}

/// The length of `text` up to and including the first `end` after the offset `from`, or else its whole length.
fn length_through(text: &str, end: &str, from: usize) -> usize {
    text[from..].find(end).map_or(text.len(), |offset| from + offset + end.len())
}

/// How many lines a kind of string may take.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lines {
    One,
    Many,
}

/// The length of a string with backslash escapes. If it is never closed, it ends with its line or with the file.
fn quoted_length(text: &str, quotes: &str, lines: Lines) -> usize {
    const ESCAPED_WINDOWS_LINE_BREAK: &[u8] = b"\\\r\n";
    let bytes = text.as_bytes();
    let mut offset = quotes.len();
    while let Some(&byte) = bytes.get(offset) {
        let rest = &bytes[offset..];
        match byte {
            b'\\' if rest.starts_with(ESCAPED_WINDOWS_LINE_BREAK) => {
                offset += ESCAPED_WINDOWS_LINE_BREAK.len()
            }
            b'\\' => offset += 2,
            b'\n' | b'\r' if lines == Lines::One => return offset,
            _ if rest.starts_with(quotes.as_bytes()) => return offset + quotes.len(),
            _ => offset += 1,
        }
    }
    text.len()
}
