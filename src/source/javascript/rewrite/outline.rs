//! The syntax tree of one file as a flat list, in which a node is found by its place and knows its parent.

use std::{cell::OnceCell, iter, ops::Range};

use oxc_allocator::Allocator;
use oxc_ast::{AstKind, ast::Program};
use oxc_ast_visit::Visit;
use oxc_span::GetSpan;

use super::names::Names;
use crate::source::{
    FileId, Span,
    javascript::parse::{parse, with_stack_for},
    package::File,
};

/// Most questions about a node walk through its ancestors, so a deeper tree is not rewritten.
const MAX_DEPTH: usize = 1000;

pub(super) struct Outline<'a> {
    file: FileId,
    program: &'a Program<'a>,
    allocator: &'a Allocator,
    /// Each node comes before its descendants.
    entries: &'a [Entry<'a>],
    /// The start and the index of each node, in order.
    starts: &'a [(u32, u32)],
    names: OnceCell<Names<'a>>,
}

#[derive(Clone, Copy)]
struct Entry<'a> {
    kind: AstKind<'a>,
    parent: Option<u32>,
    /// The index after the node's last descendant.
    end: u32,
}

/// A node of an outline.
#[derive(Clone, Copy)]
pub(super) struct Syntax<'a> {
    pub(super) outline: &'a Outline<'a>,
    pub(super) index: u32,
}

#[derive(Default)]
struct Builder<'a> {
    entries: Vec<Entry<'a>>,
    open: Vec<u32>,
    is_too_deep: bool,
}

impl<'a> Visit<'a> for Builder<'a> {
    fn enter_node(&mut self, kind: AstKind<'a>) {
        let index = self.entries.len() as u32;
        self.entries.push(Entry { kind, parent: self.open.last().copied(), end: index });
        self.open.push(index);
        self.is_too_deep |= self.open.len() > MAX_DEPTH;
    }

    fn leave_node(&mut self, _kind: AstKind<'a>) {
        if let Some(index) = self.open.pop() {
            self.entries[index as usize].end = self.entries.len() as u32;
        }
    }
}

impl<'a> Outline<'a> {
    pub(super) fn of(file: &File, allocator: &'a Allocator) -> Option<&'a Self> {
        let program = parse(file, allocator).ok()?;
        let mut builder = Builder::default();
        with_stack_for(file, || builder.visit_program(program));
        if builder.is_too_deep {
            return None;
        }
        let mut starts: Vec<(u32, u32)> =
            builder.entries.iter().map(|entry| entry.kind.span().start).zip(0..).collect();
        starts.sort();
        Some(allocator.alloc(Self {
            file: file.id,
            program,
            allocator,
            entries: allocator.alloc_slice_copy(&builder.entries),
            starts: allocator.alloc_slice_copy(&starts),
            names: OnceCell::new(),
        }))
    }

    pub(super) fn root(&'a self) -> Syntax<'a> {
        self.node(0)
    }

    pub(super) fn node(&'a self, index: u32) -> Syntax<'a> {
        Syntax { outline: self, index }
    }

    pub(super) fn text(&self) -> &'a str {
        self.program.source_text
    }

    pub(super) fn is_typescript(&self) -> bool {
        self.program.source_type.is_typescript()
    }

    pub(super) fn names(&'a self) -> &'a Names<'a> {
        self.names.get_or_init(|| Names::of(self.root(), self.allocator))
    }

    pub(super) fn place(&self, range: Range<usize>) -> Span {
        Span { file: self.file, start: range.start as u32, end: range.end as u32 }
    }

    /// The innermost node that covers the place.
    pub(super) fn covering(&'a self, place: Span) -> Option<Syntax<'a>> {
        let count = self.starts.partition_point(|&(start, _)| start <= place.start);
        let &(_, index) = self.starts[..count].last()?;
        self.node(index).ancestors().find(|node| node.span().contains(place))
    }

    pub(super) fn has_comment_in(&self, range: Range<usize>) -> bool {
        let comments = &self.program.comments;
        let first = comments.partition_point(|comment| (comment.span.start as usize) < range.start);
        comments.get(first).is_some_and(|comment| (comment.span.start as usize) < range.end)
    }

    /// The offset of the next character that is neither white space nor a part of a comment.
    pub(super) fn next_token(&self, mut offset: usize) -> usize {
        let (text, comments) = (self.text(), &self.program.comments);
        loop {
            offset = text.len() - text[offset..].trim_start().len();
            match comments.binary_search_by_key(&offset, |comment| comment.span.start as usize) {
                Ok(index) => offset = comments[index].span.end as usize,
                Err(_) => return offset,
            }
        }
    }
}

impl PartialEq for Syntax<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.outline.file == other.outline.file && self.index == other.index
    }
}

impl<'a> Syntax<'a> {
    pub(super) fn kind(self) -> AstKind<'a> {
        self.entry().kind
    }

    pub(super) fn range(self) -> Range<usize> {
        let span = self.kind().span();
        span.start as usize..span.end as usize
    }

    pub(super) fn span(self) -> Span {
        self.outline.place(self.range())
    }

    pub(super) fn text(self) -> &'a str {
        &self.outline.text()[self.range()]
    }

    pub(super) fn parent(self) -> Option<Self> {
        Some(self.outline.node(self.entry().parent?))
    }

    /// This node, and then each one around it.
    pub(super) fn ancestors(self) -> impl Iterator<Item = Self> {
        iter::successors(Some(self), |node| node.parent())
    }

    /// The indexes of this node and of all those inside it.
    pub(super) fn subtree(self) -> Range<u32> {
        self.index..self.entry().end
    }

    /// This node, and all those inside it.
    pub(super) fn descendants(self) -> impl Iterator<Item = Self> {
        self.subtree().map(move |index| self.outline.node(index))
    }

    pub(super) fn children(self) -> impl Iterator<Item = Self> {
        let child_at = move |index| self.subtree().contains(&index).then(|| self.outline.node(index));
        iter::successors(child_at(self.index + 1), move |child| child_at(child.entry().end))
    }

    /// The expression without the `as`, `satisfies` and `!` around it.
    pub(super) fn without_casts(self) -> Self {
        let operand = |node: &Self| {
            let mut operands = node.children().filter(|child| !child.kind().is_type());
            node.is_cast().then(|| operands.next())?
        };
        iter::successors(Some(self), operand).last().unwrap_or(self)
    }

    /// The expression with the `as`, `satisfies` and `!` around it.
    pub(super) fn with_casts(self) -> Self {
        self.ancestors().skip(1).take_while(|node| node.is_cast()).last().unwrap_or(self)
    }

    /// The syntax that takes this expression's value.
    pub(super) fn consumer(self) -> Option<Self> {
        self.with_casts().parent()
    }

    /// The key of an object's property, unless it is computed.
    pub(super) fn key(self) -> Option<&'a str> {
        let AstKind::ObjectProperty(property) = self.kind() else { return None };
        let key = self.children().next().filter(|_| !property.computed)?;
        key.name().or_else(|| key.as_string())
    }

    /// The value of an object's property or of a variable, without casts.
    pub(super) fn value(self) -> Option<Self> {
        let has_value = match self.kind() {
            AstKind::ObjectProperty(_) => true,
            AstKind::VariableDeclarator(declarator) => declarator.init.is_some(),
            _ => false,
        };
        Some(self.children().last().filter(|_| has_value)?.without_casts())
    }

    /// The property of an object literal that has this key.
    pub(super) fn property(self, key: &str) -> Option<Self> {
        self.children().filter(|property| property.key() == Some(key)).last()
    }

    /// The name of an identifier of any kind.
    pub(super) fn name(self) -> Option<&'a str> {
        self.kind().identifier_name().map(|name| name.as_str())
    }

    pub(super) fn as_string(self) -> Option<&'a str> {
        self.kind().as_string_literal().map(|literal| literal.value.as_str())
    }

    /// The `b` of a call such as `a.b()`.
    pub(super) fn method_name(self) -> Option<&'a str> {
        let callee = self.kind().as_call_expression()?.callee.get_inner_expression();
        callee.as_member_expression()?.static_property_name()
    }

    /// The arguments of a call. Any other node has none.
    pub(super) fn arguments(self) -> Vec<Self> {
        let count = self.kind().as_call_expression().map_or(0, |call| call.arguments.len());
        let mut children: Vec<Self> = self.children().collect();
        children.split_off(children.len() - count)
    }

    pub(super) fn is_object(self) -> bool {
        matches!(self.kind(), AstKind::ObjectExpression(_))
    }

    pub(super) fn is_array(self) -> bool {
        matches!(self.kind(), AstKind::ArrayExpression(_))
    }

    pub(super) fn is_call(self) -> bool {
        matches!(self.kind(), AstKind::CallExpression(_))
    }

    pub(super) fn is_function(self) -> bool {
        self.kind().is_function_like()
    }

    fn is_cast(self) -> bool {
        matches!(
            self.kind(),
            AstKind::TSAsExpression(_)
                | AstKind::TSSatisfiesExpression(_)
                | AstKind::TSTypeAssertion(_)
                | AstKind::TSNonNullExpression(_)
        )
    }

    fn entry(self) -> Entry<'a> {
        self.outline.entries[self.index as usize]
    }
}
