//! Edits text inside string literals, and replaces a description.

use std::ops::Range;

use ruff_python_ast::{AnyNodeRef, Expr, FStringPart, StringFlags, StringLiteral};
use ruff_text_size::{Ranged, TextRange};
use rustc_hash::FxHashSet;

use super::{
    draft::Draft,
    lines::has_comment,
    module::{Module, bytes, parts_of},
    spelling::{escaped, string},
};
use crate::{
    document::{Node, edit::Splice},
    source::{
        Span,
        python::{syntax::parse_annotation, text::cleandoc},
        rewrite::WrittenText,
    },
};

/// How many constants are searched for the parts of one text.
const MAX_CONSTANTS: usize = 16;

impl Draft<'_> {
    pub(super) fn splice_text(&mut self, node: Node<'_>, splices: &[Splice]) -> Option<()> {
        let (module, range) = self.project.locate(node)?;
        let value = node.as_str()?;
        let found = splices_in(&module, whole_sum(&module, range), value, splices).or_else(|| {
            // The node's place may be a constant that is only a part of the description.
            let is_description = node.id() == self.request.tool.description_node()?.id();
            let options = self.registration().filter(|_| is_description)?;
            splices_in(
                &options.module,
                options.members[options.position("description")?].value,
                value,
                splices,
            )
        });
        self.splices.extend(found?);
        Some(())
    }

    /// Replaces a description that is one literal, or a part of one, such as a line under `Args:` in a docstring.
    pub(super) fn replace_text(&mut self, node: Node<'_>, new: &str) -> Option<()> {
        let (module, range) = self.project.locate(node)?;
        let (written, old) =
            (module.expression_at(whole_sum(&module, range))?.as_string_literal_expr()?, node.as_str()?);
        let flags = written.value.first_literal_flags();
        let quote = flags.quote_style().as_char();
        let plain_content = written.as_single_part_string().filter(|_| !flags.prefix().is_raw());
        let plain_content = plain_content.map(StringLiteral::content_range);
        let is_whole = cleandoc(&written.value.to_str().replace("\r\n", "\n")).trim() == cleandoc(old).trim();
        if !is_whole {
            let content = plain_content.filter(|_| !old.is_empty())?;
            let mut starts = module.parsed.text(content).match_indices(old).map(|(start, _)| start);
            let start = bytes(&content).start + starts.next().filter(|_| starts.next().is_none())?;
            self.add(&module, [(start..start + old.len(), escaped(new, quote))]);
        } else if let Some(content) = plain_content.filter(|_| flags.is_triple_quoted()) {
            self.replace(&module, &content, escaped(new, quote));
        } else if has_comment(module.parsed.text(written.range)) {
            return None;
        } else {
            self.replace(&module, written, string(new, quote));
        }
        Some(())
    }
}

/// The reader places `a + b` at its longer part. This is the range of the whole sum.
fn whole_sum(module: &Module, part: TextRange) -> TextRange {
    let outer_nodes = module.path_to(part).into_iter().rev().skip_while(|node| node.range() == part);
    outer_nodes.take_while(|node| node.is_expr_bin_op()).last().map_or(part, |sum| sum.range())
}

fn splices_in(
    module: &Module,
    range: TextRange,
    value: &str,
    splices: &[Splice],
) -> Option<Vec<(Span, String)>> {
    let mut literals = Literals { module, text: WrittenText::default(), followed: FxHashSet::default() };
    let keyword = module.path_to(range).pop().and_then(AnyNodeRef::keyword);
    literals.add_expression(keyword.map(|keyword| &keyword.value).or_else(|| module.expression_at(range))?);
    literals.text.splices(value, splices)
}

/// Gathers the text of the literals in an expression, and in the constants that it names.
struct Literals<'m> {
    module: &'m Module,
    text: WrittenText,
    followed: FxHashSet<&'m str>,
}

impl<'m> Literals<'m> {
    fn add_expression(&mut self, expression: &'m Expr) {
        for part in parts_of(expression) {
            match part {
                Expr::StringLiteral(strings) => {
                    strings.value.iter().for_each(|string| self.add_string(string))
                }
                Expr::FString(template) => template.value.iter().for_each(|piece| self.add_template(piece)),
                Expr::Name(name) if self.followed.len() < MAX_CONSTANTS && self.followed.insert(&name.id) => {
                    if let Some(value) = self.module.constant(name) {
                        self.add_expression(value);
                    }
                }
                _ => {}
            }
        }
    }

    fn add_string(&mut self, string: &StringLiteral) {
        self.add_characters(bytes(&string.content_range()), string.flags.prefix().is_raw());
    }

    fn add_template(&mut self, piece: &FStringPart) {
        match piece {
            FStringPart::Literal(string) => self.add_string(string),
            FStringPart::FString(template) => {
                for literal in template.elements.literals() {
                    self.add_characters(bytes(literal), template.flags.prefix().is_raw());
                }
            }
        }
    }

    fn add_characters(&mut self, Range { mut start, end }: Range<usize>, is_raw: bool) {
        while let Some(rest) = self.module.text().get(start..end)
            && let Some(first) = rest.chars().next()
        {
            let escape = if first == '\\' && !is_raw { escape_at(rest) } else { None };
            let (character, length) = escape.unwrap_or((Some(first), first.len_utf8()));
            // Python reads `\r\n` as `\n`.
            if let Some(character) = character.filter(|_| first != '\r') {
                self.text.push(character, self.module.span(start..start + length));
            }
            start += length;
        }
    }
}

/// The character that the escape at the start of the text stands for, and the escape's length. An escaped line
/// break stands for none.
fn escape_at(text: &str) -> Option<(Option<char>, usize)> {
    let length = match text.as_bytes().get(1)? {
        b'\r' if text[2..].starts_with('\n') => 3,
        b'x' => 4,
        b'u' => 6,
        b'U' => 10,
        b'N' => text.find('}')? + 1,
        b'0'..=b'7' => {
            1 + text.bytes().skip(1).take(3).take_while(|digit| (b'0'..=b'7').contains(digit)).count()
        }
        other if b"\n\r\\'\"abfnrtv".contains(other) => 2,
        _ => return None,
    };
    let literal = parse_annotation(&format!("\"{}\"", text.get(..length)?))?;
    Some((literal.as_string_literal_expr()?.value.chars().next(), length))
}
