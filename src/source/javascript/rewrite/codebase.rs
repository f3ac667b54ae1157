//! The package as the rewriter sees it. Each file is parsed, and each version looked up, at most once.

use std::{
    cell::{OnceCell, RefCell},
    rc::Rc,
    sync::LazyLock,
};

use oxc_allocator::Allocator;
use regex::Regex;
use rustc_hash::FxHashMap;

use super::{
    outline::{Outline, Syntax},
    uses::References,
};
use crate::{
    document::Node,
    source::{
        FileId, Language, Package, Span,
        javascript::{
            versions::{Version, Versions, installed_version},
            zod::{self, Release},
        },
    },
};

static EXPORT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("export (?:interface|type|function|const) ([A-Za-z0-9_$]+)").expect("the pattern is valid")
});

/// The place of a definition, and a file that may refer to it.
type DefinitionInFile = (Span, FileId);

pub(super) struct Codebase<'a> {
    package: &'a Package<'a>,
    allocator: &'a Allocator,
    outlines: RefCell<FxHashMap<FileId, Option<&'a Outline<'a>>>>,
    references: RefCell<FxHashMap<DefinitionInFile, Option<Rc<References<'a>>>>>,
    versions: RefCell<Versions>,
    oldest_versions: RefCell<FxHashMap<&'static str, Option<Version>>>,
    /// The files that export each name.
    exports: OnceCell<FxHashMap<String, Vec<FileId>>>,
    replaces_tool_method: OnceCell<bool>,
}

impl<'a> Codebase<'a> {
    pub(super) fn new(package: &'a Package<'a>, allocator: &'a Allocator) -> Self {
        Self {
            package,
            allocator,
            outlines: RefCell::default(),
            references: RefCell::default(),
            versions: RefCell::default(),
            oldest_versions: RefCell::default(),
            exports: OnceCell::new(),
            replaces_tool_method: OnceCell::new(),
        }
    }

    /// Returns `None` for a file that is not code, or that cannot be parsed.
    pub(super) fn outline(&self, file: FileId) -> Option<&'a Outline<'a>> {
        *self.outlines.borrow_mut().entry(file).or_insert_with(|| {
            let file = self.package.file(file);
            let is_code = Language::of(&file.path) == Some(Language::JavaScript);
            is_code.then(|| Outline::of(&file, self.allocator))?
        })
    }

    /// The innermost syntax that covers the place.
    pub(super) fn syntax_at(&self, place: Span) -> Option<Syntax<'a>> {
        self.outline(place.file)?.covering(place)
    }

    /// The code that gives a part of a tool.
    pub(super) fn syntax_of(&self, node: Node<'_>) -> Option<Syntax<'a>> {
        self.syntax_at(self.package.span_of(node)?)
    }

    /// Calls `find` once for each definition and file, because every entry of a table of schemas asks for the same result.
    pub(super) fn references(
        &self,
        definition: Syntax<'a>,
        file: FileId,
        find: impl FnOnce() -> Option<References<'a>>,
    ) -> Option<Rc<References<'a>>> {
        let mut references = self.references.borrow_mut();
        references.entry((definition.span(), file)).or_insert_with(|| find().map(Rc::new)).clone()
    }

    /// The older of the declared and the installed version.
    pub(super) fn version_of(&self, library: &'static str) -> Option<Version> {
        *self.oldest_versions.borrow_mut().entry(library).or_insert_with(|| {
            let declared = self.versions.borrow_mut().version_of(self.package, library);
            declared.into_iter().chain(installed_version(self.package, library)).min()
        })
    }

    pub(super) fn zod_release(&self, module: &str) -> Release {
        zod::release_in(self.package, &mut self.versions.borrow_mut(), module)
    }

    /// The declarations that a name may mean. For an import from another file of the package, these are all
    /// the exports of that name.
    pub(super) fn declarations(&self, reference: Syntax<'a>) -> Vec<Syntax<'a>> {
        let Some(name) = reference.name() else { return Vec::new() };
        match reference.imported_from() {
            Some(module) if module.starts_with(['.', '#', '~']) || module.starts_with("@/") => {
                let exports = self.exports.get_or_init(|| self.find_exports());
                let files = exports.get(name).into_iter().flatten().filter_map(|file| self.outline(*file));
                files.flat_map(|outline| outline.root().declarations(name)).collect()
            }
            Some(_) => Vec::new(),
            None => match reference.binding().filter(|_| !reference.is_in_type()) {
                Some(binding) => binding.parent().into_iter().collect(),
                None => reference.outline.root().declarations(name).collect(),
            },
        }
    }

    /// The file that an identifier is imported from, if the import names it by a plain relative path.
    pub(super) fn source_of(&self, imported: Syntax<'_>) -> Option<FileId> {
        let module = imported.imported_from().filter(|module| module.starts_with('.'))?;
        let folder = self.package.file(imported.span().file).path.parent()?.to_owned();
        let stem = module.strip_suffix(".js").unwrap_or(module);
        let names = [module.to_owned(), format!("{stem}.ts"), format!("{stem}.js")];
        names.iter().find_map(|name| Some(self.package.open(&folder.join(name))?.id))
    }

    /// This file, and the other files that mention the name and seem to import this file.
    pub(super) fn file_and_importers(&self, file: FileId, name: &str) -> Vec<Syntax<'a>> {
        let stem = self
            .package
            .file(file)
            .path
            .file_stem()
            .map(|stem| format!("/{}", stem.display()))
            .unwrap_or_default();
        let others = self.package.sources.iter().filter_map(|path| self.package.open(path));
        let importers = others
            .filter(|other| other.id != file && other.text.contains(&stem) && other.text.contains(name));
        [file]
            .into_iter()
            .chain(importers.map(|other| other.id))
            .filter_map(|file| Some(self.outline(file)?.root()))
            .collect()
    }

    /// A search of the text, which spares parsing every file.
    fn find_exports(&self) -> FxHashMap<String, Vec<FileId>> {
        let mut exports: FxHashMap<String, Vec<FileId>> = FxHashMap::default();
        for file in self.package.sources.iter().filter_map(|path| self.package.open(path)) {
            for found in EXPORT.captures_iter(&file.text) {
                exports.entry(found[1].to_owned()).or_default().push(file.id);
            }
        }
        exports
    }

    /// Whether the code puts a wrapper in place of `server.tool`. A wrapper may find the handler by its position.
    pub(super) fn replaces_tool_method(&self) -> bool {
        *self.replaces_tool_method.get_or_init(|| {
            let mut files = self.package.sources.iter().filter_map(|path| self.package.open(path));
            files.any(|file| file.text.contains(".tool = "))
        })
    }
}
