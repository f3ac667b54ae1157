//! Finds how a file can refer to a library's name, and imports the name if it must.

use ruff_python_ast::StmtImportFrom;
use ruff_text_size::{Ranged, TextRange};

use super::{
    draft::Draft,
    lines::next_token,
    module::{Module, bytes},
    names::is_in_module,
    new_import,
    sequence::Sequence,
};
use crate::{document::edit::Splice, source::python::versions::Version};

/// The Python versions that added these names to `typing`.
const TYPING_SINCE: [(&str, Version); 2] = [("Literal", Version(3, 8, 0)), ("Annotated", Version(3, 9, 0))];
/// Importing any of these loads Pydantic.
const PYDANTIC_USERS: [&str; 3] = ["pydantic", "mcp", "fastmcp"];

impl Draft<'_> {
    /// How to write `library.name` at a place, such as `Literal` or `t.Literal`.
    pub(super) fn refer_to(
        &mut self,
        module: &Module,
        library: &str,
        name: &str,
        at: TextRange,
    ) -> Option<String> {
        if let Some(imported) = imported_as(module, &format!("{library}.{name}"), at) {
            return Some(imported.to_owned());
        }
        if library == "typing" && self.predates(name) {
            return None;
        }
        // A name that is read but never bound comes from a star import, and must keep its meaning.
        let is_free = module.names.bindings(name, at).next().is_none()
            && module
                .names
                .mentions(name)
                .iter()
                .all(|&place| module.names.bindings(name, place).next().is_some());
        let splices = match (import_from(module, library, at), imported_as(module, library, at)) {
            (Some(import), _) if is_free => extend(module, import, name),
            (_, Some(alias)) => return Some(format!("{alias}.{name}")),
            _ if is_free && (library == "typing" || !is_sdk_optional(module)) => {
                vec![
                    new_import::line(module, library, name)
                        .filter(|(range, _)| range.end <= bytes(&at).start)?,
                ]
            }
            _ => return None,
        };
        self.imports.extend(splices.into_iter().map(|(range, text)| (module.span(range), text)));
        Some(name.to_owned())
    }

    /// Whether the package supports a Python that lacks this name of `typing`. No MCP library runs on one.
    fn predates(&self, name: &str) -> bool {
        let oldest = self.project.versions().python;
        let is_too_new =
            |&(added, since): &(&str, Version)| added == name && oldest.is_some_and(|it| it < since);
        !self.request.tool.server.format.has_mcp_fields() && TYPING_SINCE.iter().any(is_too_new)
    }
}

/// The global name under which `path` is imported before this place. Annotations may be resolved among the globals
/// alone, so an import inside a function does not count.
pub(super) fn imported_as<'m>(module: &'m Module, path: &str, at: TextRange) -> Option<&'m str> {
    let names = &module.names;
    let is_usable = |name: &&str| {
        let mut globals = names.bindings(name, at).filter(|binding| binding.scope.is_none());
        globals.any(|binding| !binding.is_conditional && binding.place.end() <= at.start())
            && names.origin(name, at).as_deref() == Some(path)
    };
    names.imports.iter().filter(|(origin, _)| origin == path).map(|(_, name)| name.as_str()).find(is_usable)
}

/// Whether the file imports its SDK only in a function, a `try` or an `if`. It may then have to load without it.
fn is_sdk_optional(module: &Module) -> bool {
    let is_at_top =
        |library: &&str| module.top_imports.iter().any(|import| is_in_module(&import.module, library));
    PYDANTIC_USERS.iter().any(|library| module.names.imports_from(library))
        && !PYDANTIC_USERS.iter().any(is_at_top)
}

/// The first `from library import ...` among the imports at the top.
fn import_from<'m>(module: &'m Module, library: &str, before: TextRange) -> Option<&'m StmtImportFrom> {
    let imports = module.top_imports.iter().filter(|import| import.module == library);
    let imports = imports.filter_map(|import| module.parsed.body[import.index].as_import_from_stmt());
    imports
        .take_while(|import| import.end() <= before.start())
        .find(|import| import.names.iter().all(|alias| &alias.name != "*"))
}

/// Adds the name where isort would put it.
fn extend(module: &Module, import: &StmtImportFrom, name: &str) -> Vec<Splice> {
    let index = import.names.iter().take_while(|alias| sort_key(&alias.name) < sort_key(name)).count();
    let text = module.text();
    let keyword_start = next_token(text, import.module.as_ref().map_or(import.start(), Ranged::end).into());
    let names_start = next_token(text, keyword_start + "import".len());
    if text[names_start..].starts_with('(') {
        let names =
            Sequence::new(module, names_start..bytes(import).end, import.names.iter().map(Ranged::end));
        return names.insert(index, &[name.to_owned()]);
    }
    let (offset, new) = match import.names.get(index) {
        Some(next) => (bytes(next).start, format!("{name}, ")),
        None => (bytes(import).end, format!(", {name}")),
    };
    vec![(offset..offset, new)]
}

/// Constants come first, then classes, and then the rest.
fn sort_key(name: &str) -> (bool, bool, String) {
    let is_constant = name.len() > 1 && !name.contains(char::is_lowercase);
    (!is_constant, !name.starts_with(char::is_uppercase), name.to_lowercase())
}
