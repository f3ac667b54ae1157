//! Parses each file of a package once, and finds the syntax at a place.

use std::{
    cell::{OnceCell, RefCell},
    ops::Range,
    rc::Rc,
};

use ruff_python_ast::{
    AnyNodeRef, Expr, ExprStringLiteral, Stmt,
    visitor::source_order::{SourceOrderVisitor, TraversalSignal, walk_expr},
};
use ruff_python_parser::typing::parse_type_annotation;
use ruff_text_size::{Ranged, TextRange};
use rustc_hash::FxHashMap;

use super::{names::Names, sdk::Sdk, style::Style};
use crate::{
    document::Node,
    source::{
        FileId, Package, Span,
        python::{
            syntax::{self, ParsedFile},
            versions::Versions,
        },
    },
};

pub(super) struct Project<'a> {
    pub(super) package: &'a Package<'a>,
    modules: RefCell<FxHashMap<FileId, Option<Rc<Module>>>>,
    versions: OnceCell<Versions>,
    /// The SDK of the files that import none themselves.
    pub(super) sdk: OnceCell<Option<Sdk>>,
}

impl<'a> Project<'a> {
    pub(super) fn new(package: &'a Package<'a>) -> Self {
        Self { package, modules: RefCell::default(), versions: OnceCell::new(), sdk: OnceCell::new() }
    }

    pub(super) fn module(&self, file: FileId) -> Option<Rc<Module>> {
        let parse = || {
            let parsed = ParsedFile::parse(&self.package.file(file)).ok()?;
            Some(Rc::new(Module { names: Names::of(&parsed), style: Style::of(&parsed), parsed }))
        };
        self.modules.borrow_mut().entry(file).or_insert_with(parse).clone()
    }

    /// The module in which a node of a tool is written, and its range there.
    pub(super) fn locate(&self, node: Node<'_>) -> Option<(Rc<Module>, TextRange)> {
        let span = self.package.span_of(node)?;
        Some((self.module(span.file)?, range_of(span)))
    }

    pub(super) fn versions(&self) -> &Versions {
        self.versions.get_or_init(|| Versions::read(self.package))
    }
}

pub(super) struct Module {
    pub(super) parsed: ParsedFile,
    pub(super) names: Names,
    pub(super) style: Style,
}

impl Module {
    pub(super) fn text(&self) -> &str {
        &self.parsed.file.text
    }

    pub(super) fn span(&self, bytes: Range<usize>) -> Span {
        Span { file: self.parsed.file.id, start: bytes.start as u32, end: bytes.end as u32 }
    }

    /// The nodes that contain the range, from the outermost to the innermost.
    pub(super) fn path_to(&self, range: TextRange) -> Vec<AnyNodeRef<'_>> {
        let mut descent = Descent { target: range, path: Vec::new() };
        descent.visit_body(&self.parsed.body);
        descent.path
    }

    /// The expression that has exactly this range.
    pub(super) fn expression_at(&self, range: TextRange) -> Option<&Expr> {
        let path = self.path_to(range);
        let parent = path.into_iter().rfind(|node| node.range() != range)?;
        let mut search = ChildSearch { target: range, found: None };
        match parent {
            AnyNodeRef::ExprDict(dict) => {
                let item = item_at(&dict.items, range)?;
                item.key.iter().chain([&item.value]).for_each(|part| search.visit_expr(part));
            }
            _ => parent.visit_source_order(&mut search),
        }
        search.found
    }

    /// The type that a quoted annotation names, with its ranges in the file. A string with escapes has none.
    pub(super) fn unquoted(&self, string: &ExprStringLiteral) -> Option<Expr> {
        // This refuses a type that is nested too deeply.
        syntax::parse_annotation(string.value.to_str())?;
        let parsed = parse_type_annotation(string, self.text()).ok()?;
        parsed.kind().is_simple().then(|| parsed.expression().clone())
    }
}

pub(super) fn range_of(span: Span) -> TextRange {
    TextRange::new(span.start.into(), span.end.into())
}

pub(super) fn bytes(node: &impl Ranged) -> Range<usize> {
    node.range().into()
}

/// An expression and every expression inside it, in the order in which they are written.
pub(super) fn parts_of(expression: &Expr) -> Vec<&Expr> {
    struct Parts<'a>(Vec<&'a Expr>);

    impl<'a> SourceOrderVisitor<'a> for Parts<'a> {
        fn visit_expr(&mut self, expression: &'a Expr) {
            self.0.push(expression);
            walk_expr(self, expression);
        }
    }

    let mut parts = Parts(Vec::new());
    parts.visit_expr(expression);
    parts.0
}

/// The first item that ends after the start of the range.
pub(super) fn item_at<T: Ranged>(items: &[T], range: TextRange) -> Option<&T> {
    items.get(items.partition_point(|item| item.end() <= range.start()))
}

/// Goes down to a range. Blocks, lists and dicts may hold thousands of tools, so they are bisected.
struct Descent<'a> {
    target: TextRange,
    path: Vec<AnyNodeRef<'a>>,
}

impl<'a> SourceOrderVisitor<'a> for Descent<'a> {
    fn enter_node(&mut self, node: AnyNodeRef<'a>) -> TraversalSignal {
        if !node.range().contains_range(self.target) {
            return TraversalSignal::Skip;
        }
        self.path.push(node);
        TraversalSignal::Traverse
    }

    fn visit_body(&mut self, body: &'a [Stmt]) {
        if let Some(statement) = item_at(body, self.target) {
            self.visit_stmt(statement);
        }
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        let children: Vec<&Expr> = match expression {
            Expr::List(list) => item_at(&list.elts, self.target).into_iter().collect(),
            Expr::Tuple(tuple) => item_at(&tuple.elts, self.target).into_iter().collect(),
            Expr::Dict(dict) => {
                let item = item_at(&dict.items, self.target);
                item.into_iter().flat_map(|item| item.key.iter().chain([&item.value])).collect()
            }
            _ => return walk_expr(self, expression),
        };
        if self.enter_node(expression.into()).is_traverse() {
            children.into_iter().for_each(|child| self.visit_expr(child));
        }
    }
}

/// Looks for a range among the expressions directly in a node.
struct ChildSearch<'a> {
    target: TextRange,
    found: Option<&'a Expr>,
}

impl<'a> SourceOrderVisitor<'a> for ChildSearch<'a> {
    fn visit_body(&mut self, _: &'a [Stmt]) {}

    fn visit_expr(&mut self, expression: &'a Expr) {
        if expression.range() == self.target {
            self.found = Some(expression);
        }
    }
}
