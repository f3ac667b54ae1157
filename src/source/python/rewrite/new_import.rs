//! Finds the place for a new import among those at the top of a file, in isort's order.

use ruff_python_ast::{Stmt, helpers::is_docstring_stmt};

use super::{
    lines::{ends_line, indentation, line_end, line_start},
    module::{Module, bytes},
};
use crate::document::edit::Splice;

/// The common ones. A module that is missing here only moves a new import by a few lines.
const STANDARD_MODULES: &str = "abc argparse array ast asyncio atexit base64 binascii bisect calendar cmath \
    codecs collections concurrent configparser contextlib contextvars copy csv ctypes dataclasses datetime \
    decimal difflib email enum errno fcntl fnmatch fractions functools gc getpass glob gzip hashlib heapq hmac \
    html http importlib inspect io ipaddress itertools json locale logging math mimetypes multiprocessing \
    numbers operator os pathlib pickle pkgutil platform pprint queue random re secrets select shlex shutil \
    signal socket sqlite3 ssl stat statistics string struct subprocess sys tarfile tempfile textwrap threading \
    time tomllib traceback types typing unicodedata urllib uuid warnings weakref webbrowser xml zipfile zlib \
    zoneinfo";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    Future,
    Standard,
    ThirdParty,
    Own,
}

pub(super) struct Import<'m> {
    pub(super) statement: &'m Stmt,
    /// It is empty for a relative import.
    pub(super) module: &'m str,
}

impl Import<'_> {
    pub(super) fn package(&self) -> &str {
        self.module.split('.').next().unwrap_or_default()
    }

    fn section(&self, file: &Module) -> Section {
        let package = self.package();
        let is_own_folder = || file.parsed.file.path.iter().any(|folder| folder == package);
        match package {
            "__future__" => Section::Future,
            "mcp" | "fastmcp" | "pydantic" => Section::ThirdParty,
            _ if STANDARD_MODULES.split(' ').any(|name| name == package) => Section::Standard,
            _ if package.is_empty() || is_own_folder() => Section::Own,
            _ => Section::ThirdParty,
        }
    }
}

/// The unconditional imports before the file's first function or class.
pub(super) fn top_imports(module: &Module) -> impl Iterator<Item = Import<'_>> {
    let top =
        module.parsed.body.iter().take_while(|it| !matches!(it, Stmt::FunctionDef(_) | Stmt::ClassDef(_)));
    top.filter_map(|statement| {
        let module = match statement {
            Stmt::Import(import) => import.names.first()?.name.as_str(),
            Stmt::ImportFrom(import) if import.level > 0 => "",
            Stmt::ImportFrom(import) => import.module.as_deref()?,
            _ => return None,
        };
        Some(Import { statement, module })
    })
}

/// Inserts `from library import name`. A new section of imports is set off by a blank line.
pub(super) fn line(module: &Module, library: &str, name: &str) -> Option<Splice> {
    let (text, newline) = (module.text(), module.style.newline);
    let line = format!("from {library} import {name}");
    let after = |import: &Import<'_>, gap: &str| {
        let end = bytes(import.statement).end;
        ends_line(text, end).then(|| (line_end(text, end), format!("{newline}{gap}{line}")))
    };
    let before = |statement: &Stmt, gap: &str| {
        Some((start_with_comments(module, statement)?, format!("{line}{newline}{gap}")))
    };
    let section = if library == "typing" { Section::Standard } else { Section::ThirdParty };
    let imports: Vec<Import<'_>> = top_imports(module).collect();
    let peers: Vec<&Import<'_>> = imports.iter().filter(|import| import.section(module) == section).collect();
    let sorts_first = |import: &&&Import<'_>| {
        import.statement.is_import_stmt() || import.module.to_lowercase().as_str() < library
    };
    let (offset, text) = if let Some(previous) = peers.iter().take_while(sorts_first).last() {
        after(previous, "")?
    } else if let Some(next) = peers.first() {
        before(next.statement, "")?
    } else if let Some(previous) = imports.iter().take_while(|import| import.section(module) < section).last()
    {
        after(previous, newline)?
    } else {
        let body = &module.parsed.body;
        let first_code = body.get(usize::from(is_docstring_stmt(body.first()?)))?;
        before(imports.first().map_or(first_code, |import| import.statement), newline)?
    };
    Some((offset..offset, text))
}

/// The start of a statement's line, or of the comment directly above it. A comment that opens the file, such as a
/// shebang or a licence, is not the statement's.
fn start_with_comments(module: &Module, statement: &Stmt) -> Option<usize> {
    let text = module.text();
    let own_start = bytes(statement).start - indentation(text, bytes(statement).start)?.len();
    let body = &module.parsed.body;
    let previous_end = body.iter().map(|other| bytes(other).end).take_while(|&end| end <= own_start).last();
    let mut start = own_start;
    while let Some(above) = text[..start].strip_suffix(module.style.newline) {
        let above_start = line_start(text, above.len());
        if !above[above_start..].starts_with('#') || previous_end.is_none_or(|end| above_start < end) {
            break;
        }
        start = above_start;
    }
    Some(start)
}
