//! Parses each file of a package once, and finds the syntax at a place.

use std::{
    cell::{OnceCell, RefCell},
    ops::Range,
    rc::Rc,
};

use ruff_python_ast::{
    AnyNodeRef, Expr, ExprName, ExprStringLiteral, Stmt,
    visitor::source_order::{SourceOrderVisitor, TraversalSignal, walk_expr},
};
use ruff_python_parser::typing::parse_type_annotation;
use ruff_text_size::{Ranged, TextRange};
use rustc_hash::FxHashMap;

use super::{names::Names, new_import::Import, sdk::Sdk, style::Style};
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
    /// The SDK to assume for a file that does not import one itself.
    pub(super) sdk: OnceCell<Option<Sdk>>,
}

impl<'a> Project<'a> {
    pub(super) fn new(package: &'a Package<'a>) -> Self {
        Self { package, modules: RefCell::default(), versions: OnceCell::new(), sdk: OnceCell::new() }
    }

    pub(super) fn module(&self, file: FileId) -> Option<Rc<Module>> {
        let parse = || {
            let parsed = ParsedFile::parse(&self.package.file(file)).ok()?;
            let top_imports = Import::all_at_top(self.package, &parsed);
            Some(Rc::new(Module {
                names: Names::of(&parsed),
                style: Style::of(&parsed),
                top_imports,
                parsed,
            }))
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
    pub(super) top_imports: Vec<Import>,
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
        self.descend(range).path
    }

    /// The expression that has exactly this range.
    /// The node that takes the value at the range. For an argument, that is the call.
    pub(super) fn around(&self, range: TextRange) -> Option<AnyNodeRef<'_>> {
        self.path_to(range).into_iter().rfind(|node| node.range() != range && !node.is_arguments())
    }

    pub(super) fn expression_at(&self, range: TextRange) -> Option<&Expr> {
        self.descend(range).expression
    }

    /// The value of a name that is assigned once.
    pub(super) fn constant(&self, name: &ExprName) -> Option<&Expr> {
        let mut bindings = self.names.bindings(&name.id, name.range);
        let target = bindings.next().filter(|_| bindings.next().is_none())?.place;
        match self.path_to(target).into_iter().rfind(|node| node.range() != target)? {
            AnyNodeRef::StmtAssign(assignment) => Some(&assignment.value),
            AnyNodeRef::StmtAnnAssign(assignment) => assignment.value.as_deref(),
            _ => None,
        }
    }

    fn descend(&self, target: TextRange) -> Descent<'_> {
        let mut descent = Descent { target, path: Vec::new(), expression: None };
        descent.visit_body(&self.parsed.body);
        descent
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
    /// The expression that has exactly the target's range.
    expression: Option<&'a Expr>,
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
        if expression.range() == self.target {
            self.expression = Some(expression);
        }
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
