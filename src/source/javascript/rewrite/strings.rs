//! Changes a text that is written as string literals and templates.

use oxc_ast::AstKind;

use super::{Splices, codebase::Codebase, literals::is_plain_data, outline::Syntax, spelling::Style};
use crate::{
    document::{Node, edit::Splice},
    source::{Span, rewrite::WrittenText},
};

/// How many constants are followed from one text.
const MAX_CONSTANTS: usize = 32;

/// Changes parts of the text, and keeps its quotes, escapes and line breaks.
pub(super) fn splice(codebase: &Codebase<'_>, node: Node<'_>, splices: &[Splice]) -> Option<Splices> {
    let mut written = WrittenText::default();
    collect(codebase.syntax_of(node)?, &mut written, &mut Vec::new());
    written.splices(node.as_str()?, splices)
}

/// Replaces a text that is made of literals alone.
pub(super) fn replace(codebase: &Codebase<'_>, node: Node<'_>, text: &str) -> Option<(Span, String)> {
    let mut old = codebase.syntax_of(node)?;
    if matches!(old.kind(), AstKind::TemplateElement(_)) {
        old = old.parent()?;
    }
    let is_text = matches!(
        old.kind(),
        AstKind::StringLiteral(_) | AstKind::TemplateLiteral(_) | AstKind::BinaryExpression(_)
    );
    (is_text && is_plain_data(old)).then(|| (old.span(), Style::near(old).string(text)))
}

/// Adds the literals of an expression in the order in which they are written, with those of its constants.
fn collect<'a>(expression: Syntax<'a>, written: &mut WrittenText, followed: &mut Vec<Syntax<'a>>) {
    let mut parts: Vec<Syntax<'a>> = expression.descendants().collect();
    parts.sort_by_key(|part| part.range().start);
    for part in parts {
        let range = part.range();
        match part.kind() {
            AstKind::StringLiteral(_) => decode(part, range.start + 1, range.end - 1, written),
            AstKind::TemplateElement(_) => decode(part, range.start, range.end, written),
            _ => {
                let constant =
                    part.constant_value().filter(|value| !value.is_function() && !followed.contains(value));
                if let Some(value) =
                    constant.filter(|value| followed.len() < MAX_CONSTANTS && !value.is_object())
                {
                    followed.push(value);
                    collect(value, written, followed);
                }
            }
        }
    }
}

fn decode(literal: Syntax<'_>, mut offset: usize, end: usize, written: &mut WrittenText) {
    let tagged = literal.ancestors().nth(2).and_then(|owner| owner.kind().as_tagged_template_expression());
    let is_raw = tagged.is_some_and(|tagged| tagged.tag.is_specific_member_access("String", "raw"));
    let text = &literal.outline.text()[..end];
    while let Some(first) = text[offset..].chars().next() {
        let (character, length) = match first {
            '\\' if !is_raw => escape(&text[offset..]).unwrap_or((Some(first), 1)),
            '\r' if text[offset..].starts_with("\r\n") => (Some('\n'), 2),
            _ => (Some(first), first.len_utf8()),
        };
        if let Some(character) = character {
            written.push(character, literal.outline.place(offset..offset + length));
        }
        offset += length;
    }
}

/// The character of the escape that the text starts with, and the escape's length. A backslash before a line
/// break gives no character.
fn escape(text: &str) -> Option<(Option<char>, usize)> {
    let code = |start: usize, end: usize| u32::from_str_radix(text.get(start..end)?, 16).ok();
    let letter = text[1..].chars().next()?;
    let character = match letter {
        '\r' if text[1..].starts_with("\r\n") => return Some((None, 3)),
        '\n' | '\r' | '\u{2028}' | '\u{2029}' => return Some((None, 1 + letter.len_utf8())),
        'x' => return Some((char::from_u32(code(2, 4)?), 4)),
        'u' if text[2..].starts_with('{') => {
            let brace = 3 + text[3..].bytes().take_while(u8::is_ascii_hexdigit).count();
            return text[brace..].starts_with('}').then_some((char::from_u32(code(3, brace)?), brace + 1));
        }
        'u' => {
            // A surrogate pair is written as two escapes in a row.
            let units = [code(2, 6)? as u16, code(8, 12).unwrap_or_default() as u16];
            let decoded = char::decode_utf16(units).next()?.ok()?;
            return Some((Some(decoded), r"\u0000".len() * decoded.len_utf16()));
        }
        '0' => '\0',
        'b' => '\x08',
        'f' => '\x0c',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\x0b',
        other => other,
    };
    Some((Some(character), 1 + letter.len_utf8()))
}
