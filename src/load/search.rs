//! Finds the files under a folder that may contain tools.

use std::path::{Path, PathBuf};

use globset::{GlobMatcher, GlobSet};

use crate::{
    document::Error,
    files::{FileSystem, without_leading_dot},
    source::Language,
};

const EXTENSIONS: [&str; 5] = ["json", "jsonc", "yaml", "yml", "sse"];
const JSON_LINES_EXTENSIONS: [&str; 2] = ["jsonl", "ndjson"];

/// The globs of the config's `exclude` key.
#[derive(Clone, Default)]
pub(crate) struct Exclusions {
    /// The canonical folder that the globs are relative to.
    pub(crate) base: PathBuf,
    pub(crate) globs: GlobSet,
}

impl Exclusions {
    /// Whether the globs match the path, or a folder above it.
    pub(crate) fn cover(&self, files: &FileSystem, path: &Path) -> bool {
        if self.globs.is_empty() {
            return false;
        }
        let full = files.full_path(path);
        let Ok(relative) = full.strip_prefix(&self.base) else { return false };
        relative.ancestors().any(|part| self.globs.is_match(part))
    }
}

/// The JSON, YAML and source files under the folder, and an error for each part of it that cannot be searched.
pub(super) fn candidates(files: &FileSystem, folder: &Path) -> Vec<Result<PathBuf, Error>> {
    let mut found = files.search(folder, None);
    found.retain(|file| file.as_deref().map_or(true, is_candidate));
    found
}

pub(crate) fn is_candidate(path: &Path) -> bool {
    has_tool_extension(path) || Language::of(path).is_some()
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(crate) fn has_tool_extension(path: &Path) -> bool {
    has_extension(path, &EXTENSIONS) || is_json_lines(path)
}

pub(super) fn is_json_lines(path: &Path) -> bool {
    has_extension(path, &JSON_LINES_EXTENSIONS)
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

/// The folders of a glob that come before its first wildcard.
pub(crate) fn literal_start(pattern: &Path) -> &Path {
    let is_literal = |part: &Path| !part.to_string_lossy().contains(['*', '?', '[', '{']);
    pattern.ancestors().find(|part| is_literal(part)).unwrap_or(Path::new(""))
}

/// The files that a glob of the config matches. Unless the glob has `**`, it also matches hidden and ignored
/// files.
pub(crate) fn matching_files(
    files: &FileSystem,
    base: &Path,
    glob: &GlobMatcher,
) -> Result<Vec<PathBuf>, Error> {
    let pattern = Path::new(glob.glob().glob());
    let literal = literal_start(pattern);
    let folder = Path::new(".").join(base).join(literal);
    if !files.is_folder(&folder) {
        return Ok(Vec::new());
    }
    let is_recursive = glob.glob().glob().contains("**");
    let depth =
        if is_recursive { None } else { Some(pattern.components().count() - literal.components().count()) };
    let matches = |file: &Path| {
        file.strip_prefix(without_leading_dot(&folder)).is_ok_and(|rest| glob.is_match(literal.join(rest)))
    };
    files.search(&folder, depth).into_iter().filter(|file| file.as_deref().map_or(true, matches)).collect()
}
