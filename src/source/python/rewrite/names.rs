//! Lists where a file binds and mentions each name, and says what an imported name stands for.

use ruff_python_ast::{
    Alias, AnyNodeRef, ExceptHandlerExceptHandler, Expr, PatternMatchAs, StmtImportFrom,
    visitor::source_order::{SourceOrderVisitor, TraversalSignal},
};
use ruff_text_size::{Ranged, TextRange};
use rustc_hash::FxHashMap;

use crate::source::python::{
    syntax::{self, ParsedFile},
    text::words,
};

/// Modules that offer the same names as another module.
const SAME_MODULES: [(&str, &str); 4] = [
    ("typing_extensions", "typing"),
    ("pydantic.fields", "pydantic"),
    ("mcp_types", "mcp.types"),
    ("sqlmodel", "pydantic"),
];
/// The names of `typing` that a fix looks for or writes.
const TYPING_NAMES: [&str; 6] = ["Annotated", "Literal", "NotRequired", "Optional", "Required", "Union"];

/// How many mentions of one name a check looks at.
pub(super) const MAX_MENTIONS: usize = 200;

pub(super) struct Binding {
    pub(super) place: TextRange,
    /// The function, class or comprehension in which the name is bound. It is `None` for a global.
    pub(super) scope: Option<TextRange>,
    /// The dotted path of what is imported. It is `None` if the binding is not an import.
    pub(super) origin: Option<String>,
    /// Whether it is under an `if`, such as `if TYPE_CHECKING`.
    pub(super) is_conditional: bool,
}

#[derive(Default)]
pub(super) struct Names {
    bindings: FxHashMap<String, Vec<Binding>>,
    /// Each imported path with the name that it is bound to, in the file's order.
    pub(super) imports: Vec<(String, String)>,
    pub(super) has_star_import: bool,
    /// Where each name is read, in the file's order. For a quoted annotation, that is the whole string.
    mentions: FxHashMap<String, Vec<TextRange>>,
    /// Where each attribute is read, as the whole of `object.attribute`.
    attributes: FxHashMap<String, Vec<TextRange>>,
    /// Where each string is a key, as the whole of `object["key"]` or `function("key")`.
    keys: FxHashMap<String, Vec<TextRange>>,
}

impl Names {
    pub(super) fn of(file: &ParsedFile) -> Self {
        let mut collector =
            Collector { names: Self::default(), ancestors: Vec::new(), is_in_annotation: false };
        collector.visit_body(&file.body);
        collector.names
    }

    /// The bindings that the name may refer to at a place.
    pub(super) fn bindings(&self, name: &str, at: TextRange) -> impl Iterator<Item = &Binding> {
        let all = self.bindings.get(name).into_iter().flatten();
        all.filter(move |binding| binding.scope.is_none_or(|scope| scope.contains_range(at)))
    }

    pub(super) fn mentions(&self, name: &str) -> &[TextRange] {
        self.mentions.get(name).map_or(&[], Vec::as_slice)
    }

    pub(super) fn attributes(&self, name: &str) -> &[TextRange] {
        self.attributes.get(name).map_or(&[], Vec::as_slice)
    }

    pub(super) fn keys(&self, key: &str) -> &[TextRange] {
        self.keys.get(key).map_or(&[], Vec::as_slice)
    }

    /// Whether the file imports this module or name, or something inside it.
    pub(super) fn imports_from(&self, path: &str) -> bool {
        self.imports.iter().any(|(origin, _)| is_in_module(origin, path))
    }

    /// The dotted path of what a name certainly stands for, such as `typing.Literal` or `builtins.str`.
    pub(super) fn origin(&self, name: &str, at: TextRange) -> Option<String> {
        let mut origins = self.bindings(name, at).map(|binding| binding.origin.as_ref());
        let Some(first) = origins.next() else { return Some(format!("builtins.{name}")) };
        first.filter(|_| origins.all(|origin| origin == first)).cloned()
    }

    /// Like `origin`, for a name or a chain of attributes.
    pub(super) fn resolve(&self, expression: &Expr) -> Option<String> {
        match expression {
            Expr::Name(name) => self.origin(&name.id, name.range),
            Expr::Attribute(member) => {
                Some(canonical(format!("{}.{}", self.resolve(&member.value)?, member.attr)))
            }
            _ => None,
        }
    }

    pub(super) fn is(&self, expression: &Expr, path: &str) -> bool {
        self.resolve(expression).as_deref() == Some(path)
    }
}

/// Those of a name's mentions that are inside a range.
pub(super) fn within(mentions: &[TextRange], range: TextRange) -> &[TextRange] {
    let first_from = |offset| mentions.partition_point(|mention| mention.start() < offset);
    &mentions[first_from(range.start())..first_from(range.end())]
}

pub(super) fn is_in_module(path: &str, module: &str) -> bool {
    path.strip_prefix(module).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

fn canonical(path: String) -> String {
    match SAME_MODULES.iter().find(|(other, _)| is_in_module(&path, other)) {
        Some((other, usual)) => path.replacen(other, usual, 1),
        None => path,
    }
}

struct Collector<'a> {
    names: Names,
    ancestors: Vec<AnyNodeRef<'a>>,
    is_in_annotation: bool,
}

impl Collector<'_> {
    fn bind(&mut self, name: &str, place: TextRange, origin: Option<String>) {
        let scope = self.ancestors.iter().rev().find_map(|node| match node {
            // A function's annotations and defaults are evaluated outside it, so they cannot see its local names.
            AnyNodeRef::StmtFunctionDef(function) => {
                Some(TextRange::new(function.body.first()?.start(), function.end()))
            }
            AnyNodeRef::StmtClassDef(_)
            | AnyNodeRef::ExprLambda(_)
            | AnyNodeRef::ExprListComp(_)
            | AnyNodeRef::ExprSetComp(_)
            | AnyNodeRef::ExprDictComp(_)
            | AnyNodeRef::ExprGenerator(_) => Some(node.range()),
            _ => None,
        });
        let is_conditional = self.ancestors.iter().any(|node| node.is_stmt_if());
        let origin = origin.map(canonical);
        self.names.imports.extend(origin.clone().map(|origin| (origin, name.to_owned())));
        self.add_binding(name, Binding { place, scope, origin, is_conditional });
    }

    fn add_binding(&mut self, name: &str, binding: Binding) {
        self.names.bindings.entry(name.to_owned()).or_default().push(binding);
    }

    fn mention(&mut self, name: &str, place: TextRange) {
        self.names.mentions.entry(name.to_owned()).or_default().push(place);
    }

    fn note_key(&mut self, key: &Expr, whole: TextRange) {
        if let Expr::StringLiteral(key) = key {
            self.names.keys.entry(key.value.to_str().to_owned()).or_default().push(whole);
        }
    }

    fn import(&mut self, alias: &Alias) {
        // `import a.b` binds `a`.
        let top_package = alias.name.split('.').next().unwrap_or_default();
        match &alias.asname {
            Some(name) => self.bind(name, alias.range, Some(alias.name.to_string())),
            None => self.bind(top_package, alias.range, Some(top_package.to_owned())),
        }
    }

    fn import_from(&mut self, import: &StmtImportFrom) {
        let module = ".".repeat(import.level as usize) + import.module.as_deref().unwrap_or_default();
        for alias in &import.names {
            if &alias.name != "*" {
                let name = alias.asname.as_ref().unwrap_or(&alias.name);
                self.bind(name, alias.range, Some(format!("{module}.{}", alias.name)));
            } else if module == "typing" {
                for name in TYPING_NAMES {
                    self.bind(name, alias.range, Some(format!("typing.{name}")));
                }
            } else {
                self.names.has_star_import = true;
            }
        }
    }
}

impl<'a> SourceOrderVisitor<'a> for Collector<'a> {
    fn enter_node(&mut self, node: AnyNodeRef<'a>) -> TraversalSignal {
        match node {
            AnyNodeRef::StmtImport(import) => import.names.iter().for_each(|alias| self.import(alias)),
            AnyNodeRef::StmtImportFrom(import) => self.import_from(import),
            AnyNodeRef::StmtFunctionDef(function) => self.bind(&function.name, function.name.range, None),
            AnyNodeRef::StmtClassDef(class) => self.bind(&class.name, class.name.range, None),
            AnyNodeRef::Parameter(parameter) => self.bind(&parameter.name, parameter.name.range, None),
            AnyNodeRef::ExceptHandlerExceptHandler(ExceptHandlerExceptHandler {
                name: Some(name), ..
            })
            | AnyNodeRef::PatternMatchAs(PatternMatchAs { name: Some(name), .. }) => {
                self.bind(name, name.range, None)
            }
            AnyNodeRef::StmtGlobal(global) => {
                for name in &global.names {
                    let binding =
                        Binding { place: name.range, scope: None, origin: None, is_conditional: true };
                    self.add_binding(name, binding);
                }
            }
            AnyNodeRef::ExprName(name) if name.ctx.is_load() => self.mention(&name.id, name.range),
            AnyNodeRef::ExprName(name) => self.bind(&name.id, name.range, None),
            AnyNodeRef::ExprAttribute(member) => {
                self.names.attributes.entry(member.attr.to_string()).or_default().push(member.range)
            }
            AnyNodeRef::ExprSubscript(item) => self.note_key(&item.slice, item.range()),
            AnyNodeRef::ExprCall(call) => {
                call.arguments.args.iter().for_each(|key| self.note_key(key, call.range()))
            }
            AnyNodeRef::ExprStringLiteral(string) if self.is_in_annotation => {
                let text = string.value.to_str();
                let is_argument = self.ancestors.last().is_some_and(|parent| parent.is_keyword());
                if !is_argument && syntax::parse_annotation(text).is_some() {
                    words(text).for_each(|name| self.mention(name, string.range));
                }
            }
            _ => {}
        }
        self.ancestors.push(node);
        TraversalSignal::Traverse
    }

    fn leave_node(&mut self, _: AnyNodeRef<'a>) {
        self.ancestors.pop();
    }

    fn visit_annotation(&mut self, annotation: &'a Expr) {
        self.is_in_annotation = true;
        self.visit_expr(annotation);
        self.is_in_annotation = false;
    }
}
