//! Runs import statements, and finds the names that no scope declares.

use std::{path::Path, rc::Rc};

use ruff_python_ast as ast;

use super::{
    evaluator::Evaluator,
    library,
    objects::Module,
    outside::Form,
    scope::Scope,
    value::{Arguments, Kind, Value},
};
use crate::source::Span;

/// The variable that holds the last library imported with `*`, under a name that code cannot write.
const STAR_LIBRARY: &str = "<star>";

impl Evaluator<'_> {
    pub(super) fn run_import(&mut self, import: &ast::StmtImport, scope: &Rc<Scope>) {
        for alias in &import.names {
            let span = scope.span(alias);
            let module = self.import(&alias.name, 0, span);
            match (&alias.asname, alias.name.split_once('.')) {
                (Some(name), _) => self.bind(name, module, scope),
                (None, None) => self.bind(&alias.name, module, scope),
                (None, Some((top, _))) => {
                    let module = self.import(top, 0, span);
                    self.bind(top, module, scope);
                }
            }
        }
    }

    pub(super) fn run_import_from(&mut self, import: &ast::StmtImportFrom, scope: &Rc<Scope>) {
        let name = import.module.as_ref().map_or("", |name| name.as_str());
        let module = self.import(name, import.level as usize, scope.span(import));
        for alias in &import.names {
            if &alias.name == "*" {
                self.import_all(&module, scope);
            } else {
                let value = self.attribute(&module, &alias.name, scope.span(alias));
                self.bind(alias.asname.as_ref().unwrap_or(&alias.name), value, scope);
            }
        }
    }

    fn import_all(&mut self, source: &Value, scope: &Scope) {
        match &source.kind {
            Kind::Module(module) => {
                let names: Vec<Rc<str>> = match module.globals.get("__all__") {
                    Some(listed) => {
                        self.iterate(&listed).iter().filter_map(|item| item.value.text()).collect()
                    }
                    None => module
                        .globals
                        .entries()
                        .into_iter()
                        .map(|(name, _)| name)
                        .filter(|name| !name.starts_with('_'))
                        .collect(),
                };
                for name in names {
                    let value = self.attribute(source, &name, source.span);
                    self.bind(&name, value, scope);
                }
            }
            Kind::Outside(outside) if &*outside.path == "typing" => {
                for name in library::TYPING_NAMES.split(' ') {
                    let value = self.attribute(source, name, source.span);
                    self.bind(name, value, scope);
                }
            }
            _ => self.bind(STAR_LIBRARY, source.clone(), scope),
        }
    }

    /// Imports a dotted name for the code at `span`. `level` is the number of leading dots.
    pub(super) fn import(&mut self, name: &str, level: usize, span: Span) -> Value {
        let file = self.package.file(span.file);
        let folder = file.path.parent().unwrap_or(Path::new(""));
        let mut parts = name.split('.').filter(|part| !part.is_empty());
        let first = match level.checked_sub(1) {
            Some(up) => folder.ancestors().nth(up).map(|folder| self.package_in(folder, span)),
            None => match parts.next().and_then(|top| self.top_level_module(folder, top, span)) {
                None => return self.import_outside(name, span),
                found => found,
            },
        };
        let step = |module: Value, part: &str| match &module.kind {
            Kind::Module(parent) => self.submodule(parent.folder.as_ref()?, part, span),
            _ => None,
        };
        first.and_then(|first| parts.try_fold(first, step)).unwrap_or(Value::unknown(span))
    }

    /// Something from a library, by its dotted name.
    pub(super) fn import_outside(&mut self, path: &str, span: Span) -> Value {
        let path = match path.strip_prefix("typing_extensions") {
            Some(rest) => &format!("typing{rest}"),
            None => path,
        };
        self.servers.note_import(path);
        self.library_constant(path, span).unwrap_or_else(|| self.outside(path, Form::Name, span))
    }

    pub(super) fn module_attribute(&mut self, module: &Module, name: &str, span: Span) -> Option<Value> {
        if name == "__dict__" {
            return Some(self.record(module.globals.entries(), span));
        }
        let found = module.globals.get(name).or_else(|| self.submodule(module.folder.as_ref()?, name, span));
        found.or_else(|| {
            let fallback = module.globals.get("__getattr__")?;
            Some(self.call(&fallback, Arguments::new(vec![Value::string(name, span)], span)))
        })
    }

    /// A name that no scope has: a builtin, or something that came with `from library import *`.
    pub(super) fn undeclared(&mut self, name: &str, span: Span, scope: &Scope) -> Value {
        if let Some(builtin) = self.builtins.get(name) {
            return builtin.at(span);
        }
        if library::is_builtin(name) {
            let builtin = self.outside(&format!("builtins.{name}"), Form::Name, span);
            self.builtins.insert(name.to_owned(), builtin.clone());
            return builtin;
        }
        scope.find(STAR_LIBRARY).map_or(Value::unknown(span), |library| self.attribute(&library, name, span))
    }
}
