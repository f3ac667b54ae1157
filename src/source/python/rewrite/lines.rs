//! Looks at the lines around an offset in Python code.

use ruff_python_ast::token::TokenKind;
use ruff_python_parser::{Mode, lexer};

pub(super) fn line_start(text: &str, offset: usize) -> usize {
    memchr::memrchr2(b'\n', b'\r', &text.as_bytes()[..offset]).map_or(0, |ending| ending + 1)
}

/// The offset of the line ending, or of the end of the text.
pub(super) fn line_end(text: &str, offset: usize) -> usize {
    offset + memchr::memchr2(b'\n', b'\r', &text.as_bytes()[offset..]).unwrap_or(text.len() - offset)
}

/// The indentation before the offset, if nothing else is before it on its line.
pub(super) fn indentation(text: &str, offset: usize) -> Option<&str> {
    let before = text[..offset].trim_end_matches([' ', '\t']);
    (before.is_empty() || before.ends_with(['\n', '\r'])).then(|| &text[before.len()..offset])
}

/// Whether at most a comment follows the offset on its line.
pub(super) fn ends_line(text: &str, offset: usize) -> bool {
    let rest = text[offset..].trim_start_matches([' ', '\t']);
    rest.is_empty() || rest.starts_with(['#', '\n', '\r'])
}

/// The offset of the next character that is neither white space nor in a comment.
pub(super) fn next_token(text: &str, mut offset: usize) -> usize {
    loop {
        let rest = text[offset..].trim_start_matches(|c: char| c.is_whitespace() || c == '\\');
        offset = text.len() - rest.len();
        if !rest.starts_with('#') {
            return offset;
        }
        offset = line_end(text, offset);
    }
}

/// Whether a piece of an expression has a comment. A `#` in a string does not count.
pub(super) fn has_comment(code: &str) -> bool {
    let code = format!("({code}\n)");
    let mut lexer = lexer::lex(&code, Mode::Expression);
    let tokens = std::iter::repeat_with(|| lexer.next_token());
    tokens.take_while(|token| *token != TokenKind::EndOfFile).any(|token| token == TokenKind::Comment)
}
