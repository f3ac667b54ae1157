//! Finds the habits of a file's author, so that a fix can keep to them.

use ruff_python_ast::{
    AnyNodeRef, Expr, Keyword, Operator, StringFlags,
    visitor::source_order::{SourceOrderVisitor, TraversalSignal},
};

use super::spelling::{is_camel_case_field, is_snake_case_field};
use crate::{document::line_ending, source::python::syntax::ParsedFile};

/// How often a file writes a thing in one way, and how often in the other.
#[derive(Clone, Copy, Default)]
pub(super) struct Habit {
    kept: usize,
    broken: usize,
}

impl Habit {
    fn note(&mut self, is_kept: bool) {
        if is_kept { self.kept += 1 } else { self.broken += 1 }
    }

    /// Returns `None` if the file writes the thing in neither way.
    pub(super) fn holds(self) -> Option<bool> {
        (self.kept + self.broken > 0).then_some(self.kept > self.broken)
    }
}

#[derive(Default)]
pub(super) struct Style {
    pub(super) newline: &'static str,
    single_quotes: Habit,
    /// `Optional[T]`, and not `T | None`.
    pub(super) optional: Habit,
    /// `annotations={...}`, and not `annotations=ToolAnnotations(...)`.
    pub(super) hints_as_dict: Habit,
    /// `input_schema=` and `read_only_hint=`, and not `inputSchema=` and `readOnlyHint=`.
    pub(super) snake_case_fields: Habit,
}

impl Style {
    pub(super) fn of(file: &ParsedFile) -> Self {
        let mut style = Self { newline: line_ending(&file.file.text), ..Self::default() };
        style.visit_body(&file.body);
        style
    }

    pub(super) fn quote(&self) -> char {
        if self.single_quotes.holds() == Some(true) { '\'' } else { '"' }
    }

    fn note_keyword(&mut self, keyword: &Keyword) {
        let name = keyword.arg.as_deref().unwrap_or_default();
        if name == "annotations" && matches!(keyword.value, Expr::Dict(_) | Expr::Call(_)) {
            let callee = keyword.value.as_call_expr().and_then(|call| call.func.as_name_expr());
            self.hints_as_dict
                .note(keyword.value.is_dict_expr() || callee.is_some_and(|name| name.id == "dict"));
        } else if is_snake_case_field(name) || is_camel_case_field(name) {
            self.snake_case_fields.note(is_snake_case_field(name));
        }
    }
}

impl<'a> SourceOrderVisitor<'a> for Style {
    fn enter_node(&mut self, node: AnyNodeRef<'a>) -> TraversalSignal {
        match node {
            AnyNodeRef::StringLiteral(string) if !string.flags.is_triple_quoted() => {
                self.single_quotes.note(string.flags.quote_style().is_single())
            }
            // The quotes inside an f-string are not the author's choice.
            AnyNodeRef::ExprFString(_) => return TraversalSignal::Skip,
            AnyNodeRef::ExprBinOp(union)
                if union.op == Operator::BitOr && union.right.is_none_literal_expr() =>
            {
                self.optional.note(false)
            }
            AnyNodeRef::ExprName(name) if name.id == "Optional" => self.optional.note(true),
            AnyNodeRef::ExprAttribute(member) if &member.attr == "Optional" => self.optional.note(true),
            AnyNodeRef::Keyword(keyword) => self.note_keyword(keyword),
            _ => {}
        }
        TraversalSignal::Traverse
    }
}
