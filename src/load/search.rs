//! Finds the files under a folder that may hold tools.

use std::{
    ffi::OsStr,
    io::Read,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use globset::{GlobMatcher, GlobSet};
use ignore::WalkBuilder;
use regex::bytes::Regex;

use super::{Revision, Store};
use crate::document::{Error, access};

const EXTENSIONS: [&str; 5] = ["json", "jsonc", "yaml", "yml", "sse"];
/// Holds other people's files, even where no `.gitignore` says so.
const DEPENDENCY_FOLDERS: [&str; 2] = ["node_modules", "site-packages"];
const SCREENED_BYTES: u64 = 64 << 20;

/// The config's `exclude`.
#[derive(Clone, Default)]
pub(crate) struct Exclusions {
    /// The canonical folder that the globs are relative to.
    pub(crate) base: PathBuf,
    pub(crate) globs: GlobSet,
}

impl Exclusions {
    /// Whether the globs match the path, or a folder above it.
    pub(super) fn cover(&self, store: &Store, path: &Path) -> bool {
        let matches = |full: PathBuf| {
            full.strip_prefix(&self.base)
                .is_ok_and(|inside| inside.ancestors().any(|part| self.globs.is_match(part)))
        };
        !self.globs.is_empty() && store.canonical(path).is_ok_and(matches)
    }
}

/// The JSON and YAML files under a folder, in order, but for those that are hidden or that git ignores.
pub(super) fn candidates(
    store: &Store,
    folder: &Path,
) -> impl Iterator<Item = Result<PathBuf, Error>> + use<> {
    files(store, folder, None).filter(|file| file.as_deref().map_or(true, has_tool_extension))
}

pub(crate) fn has_tool_extension(path: &Path) -> bool {
    path.extension().is_some_and(|found| EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

/// The files that a search from here would look at, of any kind.
pub(crate) fn files_under(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    files_on_disk(folder, None).flatten()
}

/// The folders that a search from here would look in.
pub(crate) fn folders(root: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = walk(root, None).flatten();
    entries
        .filter(|entry| entry.file_type().is_some_and(|kind| kind.is_dir()))
        .map(ignore::DirEntry::into_path)
}

/// What stands before the first wildcard.
pub(crate) fn literal_start(pattern: &Path) -> &Path {
    let is_literal = |part: &Path| !part.to_string_lossy().contains(['*', '?', '[', '{']);
    pattern.ancestors().find(|part| is_literal(part)).unwrap_or(Path::new(""))
}

/// The files that a glob of the config names. Naming a file outranks hiding it.
pub(crate) fn matching_files(store: &Store, base: &Path, glob: &GlobMatcher) -> Result<Vec<PathBuf>, Error> {
    let pattern = Path::new(glob.glob().glob());
    let literal = literal_start(pattern);
    let folder = Path::new(".").join(base).join(literal);
    if !store.is_folder(&folder) {
        return Ok(Vec::new());
    }
    let depth = (!glob.glob().glob().contains("**"))
        .then(|| pattern.components().count() - literal.components().count());
    let matches = |file: &Path| {
        file.strip_prefix(without_leading_dot(&folder)).is_ok_and(|rest| glob.is_match(literal.join(rest)))
    };
    files(store, &folder, depth).filter(|file| file.as_deref().map_or(true, matches)).collect()
}

/// With a `depth`, every file down to it. Without, those at any depth that are neither hidden nor ignored.
fn files(
    store: &Store,
    folder: &Path,
    depth: Option<usize>,
) -> Box<dyn Iterator<Item = Result<PathBuf, Error>>> {
    match store {
        Store::Disk | Store::Edited(_) => Box::new(files_on_disk(folder, depth)),
        Store::Revision(revision) => Box::new(committed_files(revision, folder, depth).into_iter().map(Ok)),
    }
}

fn committed_files(revision: &Revision, folder: &Path, depth: Option<usize>) -> Vec<PathBuf> {
    let Ok(top) = revision.canonical(folder) else { return Vec::new() };
    let is_wanted = |inside: &&Path| {
        let is_left_out = |name: &OsStr| {
            (depth.is_none() && name.as_encoded_bytes().starts_with(b"."))
                || DEPENDENCY_FOLDERS.iter().any(|known| name == *known)
        };
        depth.is_none_or(|depth| inside.iter().count() <= depth) && !inside.iter().any(is_left_out)
    };
    let inside = revision.files_under(&top).flat_map(|file| file.strip_prefix(&top)).filter(is_wanted);
    inside.map(|inside| without_leading_dot(&folder.join(inside)).to_owned()).collect()
}

fn files_on_disk(
    folder: &Path,
    depth: Option<usize>,
) -> impl Iterator<Item = Result<PathBuf, Error>> + use<> {
    let name = folder.display().to_string();
    let is_wanted = |path: &Path| path.is_file() && access::is_within_reach(path);
    let entries = access::is_within_reach(folder).then(|| walk(folder, depth)).into_iter().flatten();
    entries.filter_map(move |entry| match entry {
        Ok(entry) => is_wanted(entry.path()).then(|| Ok(without_leading_dot(entry.path()).to_owned())),
        Err(error) => Some(Err(Error::in_file(&name, format!("cannot be searched: {error}")))),
    })
}

fn walk(folder: &Path, depth: Option<usize>) -> ignore::Walk {
    // Inside a repository, ignore files above it do not count.
    let is_in_repository = folder.canonicalize().is_ok_and(|folder| repository_of(&folder).is_some());
    WalkBuilder::new(folder)
        .standard_filters(depth.is_none())
        .max_depth(depth)
        .require_git(is_in_repository)
        .sort_by_file_path(Path::cmp)
        .filter_entry(|entry| !DEPENDENCY_FOLDERS.iter().any(|name| entry.file_name() == *name))
        .build()
}

pub(super) fn repository_of(canonical_folder: &Path) -> Option<&Path> {
    canonical_folder.ancestors().find(|above| above.join(".git").exists())
}

fn without_leading_dot(path: &Path) -> &Path {
    path.strip_prefix(".").unwrap_or(path)
}

/// Whether a file that failed to parse was meant to hold tools. One that cannot be opened may have been.
pub(super) fn has_tool_marks(store: &Store, path: &Path) -> bool {
    static MARKS: LazyLock<Regex> = LazyLock::new(|| {
        let marks = [
            r#"\b(inputSchema|input_schema|toolSpec|functionDeclarations|function_declarations)["']?\s*:"#,
            r#"(^|[{,])\s*["']?(openapi|swagger)["']?\s*:\s*["']?[23]\.[0-9]"#,
            r#"["']tools["']\s*:\s*\[\s*(\{|\z)"#,
            r#"^tools:\s*-\s+(name|description):"#,
            r#"\btype["']?\s*:\s*["']?function\b[^\]]*\bparameters["']?\s*:"#,
        ];
        Regex::new(&format!("(?m-u){}", marks.join("|"))).expect("the pattern is valid")
    });
    let mut start: Vec<u8> = Vec::new();
    let read = store.read(path, |file, _| file.take(SCREENED_BYTES).read_to_end(&mut start)).flatten();
    // The log of `watch` quotes the marks of other files.
    let is_own_log = start.starts_with(br#"{"version": 1,"#);
    read.is_err() || !is_own_log && MARKS.is_match(encoding_rs::UTF_8.decode(&start).0.as_bytes())
}
