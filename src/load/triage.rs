//! Decides whether a file that a search found is a tool file, a broken tool file, or something else.

use std::{
    io::{BufRead, BufReader, Read},
    path::Path,
};

use super::{
    Notice,
    hints::{NameHint, TextHints},
    search::is_json_lines,
    shape::{self, Mismatch, Resemblance, Shape, ToolList},
};
use crate::{
    document::{Error, Source, Tree},
    files::FileSystem,
    text::display::code,
};

/// A larger file is parsed only if a search of its text suggests that it has a schema.
const MAX_SMALL_FILE_BYTES: usize = 1 << 20;

pub(super) enum Triage {
    Tools(Box<Tree>, Shape),
    /// The file was meant to contain tools, but cannot be used.
    Broken(Error),
    PassedOver {
        notice: Notice,
        /// Whether the file looks like a single tool. If its folder has other single-tool files, the notice
        /// becomes a warning.
        may_be_lone_tool: bool,
    },
}

pub(super) fn triage(files: &FileSystem, path: &Path) -> Triage {
    let name = NameHint::of(path);
    if !files.exists(path) {
        return broken_link(files, path, name);
    }
    let may_be_log = is_json_lines(path) && name == NameHint::Other;
    if may_be_log && !starts_with_tools(files, path) {
        let error = Error::in_file(path, "its first line is neither a tool nor a JSON-RPC message");
        return passed_over(Notice::info(error));
    }
    let is_large = files.read(path, |_, size| size > MAX_SMALL_FILE_BYTES).unwrap_or(false);
    if is_large && TextHints::of(files, path).is_ok_and(|hints| !hints.may_have_schemas) {
        let error = Error::in_file(path, "this large file has no sign of a tool's schema, or of OpenAPI");
        return by_name(name, error, false);
    }

    let mut tree = Tree::default();
    let roots = files.open(path).and_then(|source| tree.add_stream(source));
    let first_root = roots.as_ref().ok().map(|roots| tree.node(roots[0]));
    let is_parsed = first_root.is_some();
    // A `package.json` also has a name and a description, but unlike a tool it has a version.
    let may_be_lone_tool =
        first_root.is_none_or(|root| root.has("name") && root.has("description") && !root.has("version"));
    let shape = match roots {
        Ok(roots) => shape::detect(&tree, &roots),
        Err(error) => Err(Mismatch { error, resemblance: Resemblance::Unknown }),
    };
    let Mismatch { error, resemblance } = match shape {
        Ok(Shape::Tools(list)) if !list.is_certain && name != NameHint::Certain => {
            return list_without_schemas(&tree, &list, name);
        }
        Ok(shape) => return Triage::Tools(Box::new(tree), shape),
        Err(mismatch) => mismatch,
    };

    // A JSON Lines log of an MCP session may contain anything, so it gets a warning and never an error.
    if may_be_log {
        return passed_over(Notice::warning(error));
    }
    let name_suggests_tools = name >= NameHint::Likely || (name == NameHint::Possible && !is_parsed);
    // A file that cannot be opened may have been meant to contain tools.
    let text_suggests_tools = || TextHints::of(files, path).map_or(true, |hints| hints.looks_like_tools);
    match resemblance {
        Resemblance::Overlay => passed_over(Notice::info(error)),
        Resemblance::Certain => Triage::Broken(error),
        Resemblance::Unknown if name_suggests_tools || text_suggests_tools() => Triage::Broken(error),
        Resemblance::Slight if name >= NameHint::Likely => Triage::Broken(error),
        Resemblance::Slight => passed_over(Notice::warning(error)),
        Resemblance::Unknown | Resemblance::None => by_name(name, error, may_be_lone_tool),
    }
}

/// A broken link is an error if its own name, or the name of its target, suggests tools.
fn broken_link(files: &FileSystem, path: &Path, name: NameHint) -> Triage {
    let target = files.link_target(path).unwrap_or_default();
    let error = Error::in_file(path, format!("this link leads nowhere: {}", code(&target.to_string_lossy())));
    match name.max(NameHint::of(&target)) {
        NameHint::Other => passed_over(Notice::warning(error)),
        _ => Triage::Broken(error),
    }
}

/// Decides about a `tools` list without schemas. Other programs have `tools` lists too, so toolvet skips the
/// file. It warns the user if every entry has a name and a description.
fn list_without_schemas(tree: &Tree, list: &ToolList, name: NameHint) -> Triage {
    let is_described = |&tool| tree.node(tool).has("name") && tree.node(tool).has("description");
    let error = tree
        .node(list.list)
        .error("no entry of this list has a schema; to lint the file anyway, pass it by name");
    if !list.tools.is_empty() && list.tools.iter().all(is_described) {
        passed_over(Notice::warning(error))
    } else {
        by_name(name, error, false)
    }
}

fn passed_over(notice: Notice) -> Triage {
    Triage::PassedOver { notice, may_be_lone_tool: false }
}

/// Decides by the name alone, for a file whose content shows no tools.
fn by_name(name: NameHint, error: Error, may_be_lone_tool: bool) -> Triage {
    match name {
        NameHint::Certain => Triage::Broken(error),
        NameHint::Likely => passed_over(Notice::warning(error)),
        NameHint::Possible | NameHint::Other => {
            Triage::PassedOver { notice: Notice::info(error), may_be_lone_tool }
        }
    }
}

/// Checks only the first line, because most JSON Lines files are logs or data sets, which may be large and
/// may quote tools.
fn starts_with_tools(files: &FileSystem, path: &Path) -> bool {
    let mut line = String::new();
    let read = files.read(path, |file, _| {
        BufReader::new(encoding_rs_io::DecodeReaderBytes::new(file.take(MAX_SMALL_FILE_BYTES as u64)))
            .read_line(&mut line)
    });
    if read.flatten().is_err() {
        return false;
    }
    let mut tree = Tree::default();
    let Ok(root) = tree.add(Source::new("line.json", line)) else { return false };
    tree.node(root).has("jsonrpc")
        || matches!(shape::detect(&tree, &[root]), Ok(Shape::Tools(list)) if list.is_lone_tool)
}
