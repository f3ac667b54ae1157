//! Finds the place for a new import among those at the top of a file, in isort's order.

use std::path::Path;

use ruff_python_ast::{Stmt, helpers::is_docstring_stmt};

use super::{
    lines::{ends_line, indentation, line_end, line_start},
    module::{Module, bytes},
};
use crate::{
    document::edit::Splice,
    source::{Package, python::syntax::ParsedFile},
};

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

pub(super) struct Import {
    /// The statement's index in the file.
    pub(super) index: usize,
    /// It is empty for a relative import.
    pub(super) module: String,
    is_from: bool,
    section: Section,
}

impl Import {
    /// The unconditional imports before the file's first function or class.
    pub(super) fn all_at_top(package: &Package<'_>, file: &ParsedFile) -> Vec<Self> {
        let top = file.body.iter().take_while(|it| !matches!(it, Stmt::FunctionDef(_) | Stmt::ClassDef(_)));
        let imports = top.enumerate().filter_map(|(index, statement)| {
            let module = match statement {
                Stmt::Import(import) => import.names.first()?.name.as_str(),
                Stmt::ImportFrom(import) if import.level > 0 => "",
                Stmt::ImportFrom(import) => import.module.as_deref()?,
                _ => return None,
            };
            let section = section_of(module, package, &file.file.path);
            Some(Self { index, module: module.to_owned(), is_from: statement.is_import_from_stmt(), section })
        });
        imports.collect()
    }
}

fn section_of(module: &str, package: &Package<'_>, importer: &Path) -> Section {
    let name = module.split('.').next().unwrap_or_default();
    let has_module = |folder: &Path| {
        [format!("{name}.py"), format!("{name}/__init__.py")]
            .iter()
            .any(|file| package.open(&folder.join(file)).is_some())
    };
    let mut folders = importer.ancestors().skip(1).take_while(|folder| folder.starts_with(&package.folder));
    match name {
        "__future__" => Section::Future,
        "mcp" | "fastmcp" | "pydantic" => Section::ThirdParty,
        _ if STANDARD_MODULES.split(' ').any(|standard| standard == name) => Section::Standard,
        _ if name.is_empty() || folders.any(|folder| folder.ends_with(name) || has_module(folder)) => {
            Section::Own
        }
        _ => Section::ThirdParty,
    }
}

/// Inserts `from library import name`. A new section of imports is set off by a blank line.
pub(super) fn line(module: &Module, library: &str, name: &str) -> Option<Splice> {
    let (text, body, newline) = (module.text(), &module.parsed.body, module.style.newline);
    let line = format!("from {library} import {name}");
    let after = |index: usize, gap: &str| {
        let end = bytes(&body[index]).end;
        ends_line(text, end).then(|| (line_end(text, end), format!("{newline}{gap}{line}")))
    };
    let before = |index: usize, gap: &str| {
        Some((start_with_comments(module, index)?, format!("{line}{newline}{gap}")))
    };
    let section = if library == "typing" { Section::Standard } else { Section::ThirdParty };
    let imports = &module.top_imports;
    let mut peers = imports.iter().filter(|import| import.section == section);
    let earlier_peers =
        peers.clone().take_while(|import| !import.is_from || import.module.to_lowercase().as_str() < library);
    let (offset, text) = if let Some(previous) = earlier_peers.last() {
        after(previous.index, "")?
    } else if let Some(next) = peers.next() {
        before(next.index, "")?
    } else if let Some(previous) = imports.iter().take_while(|import| import.section < section).last() {
        after(previous.index, newline)?
    } else {
        let first_code = usize::from(is_docstring_stmt(body.first()?));
        before(imports.first().map_or(first_code, |import| import.index), newline)?
    };
    Some((offset..offset, text))
}

/// The start of a statement's line, or of the comment directly above it. A comment that opens the file, such as a
/// shebang or a licence, is not the statement's.
fn start_with_comments(module: &Module, index: usize) -> Option<usize> {
    let (text, body) = (module.text(), &module.parsed.body);
    let mut start = bytes(body.get(index)?).start;
    start -= indentation(text, start)?.len();
    let Some(previous) = body[..index].last() else { return Some(start) };
    while let Some(above) = text[..start].strip_suffix(module.style.newline) {
        let above_start = line_start(text, above.len());
        if !above[above_start..].starts_with('#') || above_start < bytes(previous).end {
            break;
        }
        start = above_start;
    }
    Some(start)
}
