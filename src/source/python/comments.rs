//! Finds the comments of a Python file, and the definitions that they may be about.

use std::ops::Range;

use ruff_python_ast::{
    AnyNodeRef, Expr, Stmt, StmtFunctionDef,
    token::{Token, TokenKind},
    visitor::source_order::{SourceOrderVisitor, TraversalSignal},
};
use ruff_text_size::{Ranged, TextRange, TextSize};

use super::{STACK_BYTES, syntax::is_too_deep};
use crate::document::outline::{CommentStyle, Header, Outline, Parts, Role};

pub(in crate::source) fn outline(text: &str) -> Option<Outline> {
    if is_too_deep(text) {
        return None;
    }
    stacker::maybe_grow(STACK_BYTES, STACK_BYTES, || {
        let parsed = ruff_python_parser::parse_module(text).ok()?;
        let tokens: &[Token] = parsed.tokens();
        let of_kind = |kind: TokenKind| tokens.iter().filter(move |token| token.kind() == kind);
        let mut collector = Collector {
            text,
            tokens,
            docstring: None,
            line_ends: of_kind(TokenKind::Newline).map(Ranged::start).collect(),
            parts: Parts { comments: of_kind(TokenKind::Comment).map(bytes).collect(), ..Parts::default() },
        };
        collector.visit_body(&parsed.syntax().body);
        Some(Outline::new(CommentStyle::Hash, collector.parts))
    })
}

fn bytes(node: impl Ranged) -> Range<usize> {
    node.start().into()..node.end().into()
}

struct Collector<'a> {
    text: &'a str,
    tokens: &'a [Token],
    /// Where each logical line ends.
    line_ends: Vec<TextSize>,
    /// Where the docstring of the latest function starts.
    docstring: Option<TextSize>,
    parts: Parts,
}

impl<'a> SourceOrderVisitor<'a> for Collector<'_> {
    fn enter_node(&mut self, node: AnyNodeRef<'a>) -> TraversalSignal {
        match node {
            AnyNodeRef::StmtImport(_) | AnyNodeRef::StmtImportFrom(_) => self.statement(node, Role::Import),
            AnyNodeRef::ElifElseClause(_)
            | AnyNodeRef::ExceptHandlerExceptHandler(_)
            | AnyNodeRef::MatchCase(_) => {
                self.statement(node, Role::Member);
            }
            AnyNodeRef::StmtExpr(_) if self.docstring == Some(node.start()) => {
                self.statement(node, Role::Continuation)
            }
            _ if node.is_statement() => self.statement(node, Role::Member),
            _ => {}
        }
        match node {
            AnyNodeRef::StmtFunctionDef(function) => self.function(function),
            AnyNodeRef::StmtClassDef(class) => {
                for decorator in &class.decorator_list {
                    let rest = TextRange::new(self.code_after(decorator.end()), class.end());
                    self.statement(rest, Role::Continuation);
                }
            }
            AnyNodeRef::ParameterWithDefault(_) | AnyNodeRef::Parameter(_) => self.define(node, Role::Detail),
            AnyNodeRef::Arguments(arguments) => {
                arguments.args.iter().for_each(|argument| self.define(argument, Role::Detail));
            }
            AnyNodeRef::Keyword(keyword) => {
                self.define(keyword, Role::Detail);
                self.named_string(keyword, &keyword.value);
            }
            AnyNodeRef::StmtAssign(assignment) => self.named_string(assignment, &assignment.value),
            AnyNodeRef::ExprList(list) => self.items(&list.elts),
            AnyNodeRef::ExprTuple(tuple) => self.items(&tuple.elts),
            AnyNodeRef::ExprSet(set) => self.items(&set.elts),
            AnyNodeRef::ExprDict(dict) => dict.items.iter().for_each(|item| self.define(item, Role::Member)),
            // What is between the braces of an f-string is no place for a comment.
            AnyNodeRef::ExprStringLiteral(_) | AnyNodeRef::ExprFString(_) | AnyNodeRef::ExprTString(_) => {
                self.parts.strings.push(bytes(node));
                return TraversalSignal::Skip;
            }
            _ => {}
        }
        TraversalSignal::Traverse
    }
}

impl Collector<'_> {
    /// Code after a `\` is left out, because no comment can stand in front of it.
    fn define(&mut self, node: impl Ranged, role: Role) {
        let earlier = &self.tokens[..self.index_at(node.start())];
        let gap_start = earlier.last().map_or(0, |token| token.end().into());
        if !self.text.get(gap_start..node.start().into()).is_some_and(|gap| gap.contains('\\')) {
            self.parts.define(bytes(node), role);
        }
    }

    /// Statements that are joined by `;` count as one.
    fn statement(&mut self, node: impl Ranged, role: Role) {
        let line_end = self.line_ends.get(self.line_ends.partition_point(|&end| end < node.end()));
        self.define(TextRange::new(node.start(), line_end.copied().unwrap_or(node.end())), role);
    }

    fn items(&mut self, items: &[Expr]) {
        items.iter().for_each(|item| self.define(item, Role::Member));
    }

    /// The brackets around a long string often close on the line after it.
    fn named_string(&mut self, whole: impl Ranged, value: &Expr) {
        if value.is_string_literal_expr() || value.is_f_string_expr() {
            self.parts.strings.push(bytes(whole));
        }
    }

    fn function(&mut self, function: &StmtFunctionDef) {
        let Some(first) = function.body.first() else { return };
        let before_body = &self.tokens[..self.index_at(first.start())];
        let Some(colon) = before_body.iter().rfind(|token| token.kind() == TokenKind::Colon) else { return };
        // A formatter moves a comment to the closing bracket when it wraps a line, so those lines count too.
        let mut marks: Vec<usize> = vec![function.name.start().into(), colon.start().into()];
        for decorator in &function.decorator_list {
            marks.extend([bytes(decorator).start, bytes(decorator).end - 1]);
            let rest = TextRange::new(self.code_after(decorator.end()), function.end());
            self.statement(rest, Role::Continuation);
        }
        let is_docstring = matches!(first, Stmt::Expr(text) if text.value.is_string_literal_expr());
        self.docstring = is_docstring.then(|| first.start());
        let span =
            bytes(TextRange::new(function.start(), if is_docstring { first.end() } else { colon.end() }));
        self.parts.headers.extend(marks.into_iter().map(|mark| Header { mark, span: span.clone() }));
    }

    /// The index of the first token that starts at the offset or later.
    fn index_at(&self, offset: TextSize) -> usize {
        self.tokens.partition_point(|token| token.start() < offset)
    }

    fn code_after(&self, offset: TextSize) -> TextSize {
        let is_code = |token: &&Token| !token.kind().is_trivia() && !token.kind().is_any_newline();
        self.tokens[self.index_at(offset)..].iter().find(is_code).map_or(offset, Ranged::start)
    }
}
