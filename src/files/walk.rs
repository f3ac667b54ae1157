//! Lists what is in a folder, with the same rules for the disk and for a revision.

use std::{
    collections::BTreeSet,
    ffi::OsStr,
    fs, io,
    path::{Path, PathBuf},
};

use ignore::WalkBuilder;

use super::{FileSystem, out_of_reach, repository_of, tracked::tracked_but_ignored};
use crate::document::{Cause, Error};

/// These folders hold installed dependencies, so a search skips them even if no `.gitignore` says so.
const DEPENDENCY_FOLDERS: [&str; 2] = ["node_modules", "site-packages"];

impl FileSystem {
    /// Everything directly in the folder, in order.
    pub(crate) fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        if !self.is_within_reach(folder) {
            return Err(out_of_reach());
        }
        let mut paths: BTreeSet<PathBuf> = BTreeSet::new();
        if !self.is_revision() {
            for entry in fs::read_dir(folder)? {
                paths.insert(entry?.path());
            }
        }
        let others = self.files_not_on_disk(folder);
        paths.extend(others.iter().filter_map(|file| Some(folder.join(file.iter().next()?))));
        Ok(paths.into_iter().collect())
    }

    /// Returns an error for each part of the folder that cannot be searched, followed by the files in sorted
    /// order. A symbolic link with a missing target counts as a file. Dependency folders are always skipped.
    ///
    /// With a `depth`, it returns every file down to that depth. Without a `depth`, it searches to any depth,
    /// but skips hidden files and the ignored files that git does not track.
    pub(crate) fn search(&self, folder: &Path, depth: Option<usize>) -> Vec<Result<PathBuf, Error>> {
        if !self.is_within_reach(folder) {
            return Vec::new();
        }
        let (mut files, errors) =
            if self.is_revision() { Default::default() } else { self.search_disk(folder, depth) };
        files.extend(keep_searched(folder, &self.files_not_on_disk(folder), depth));
        errors.into_iter().map(Err).chain(files.into_iter().map(Ok)).collect()
    }

    /// The regular files that a search of the folder finds.
    pub(crate) fn files_under<'f>(&'f self, folder: &Path) -> impl Iterator<Item = PathBuf> + use<'f> {
        self.search(folder, None).into_iter().flatten().filter(|file| self.is_file(file))
    }

    /// The folders of the work tree that a search would look in.
    pub(crate) fn folders_under(&self, folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
        let entries = walk(folder, None).flatten();
        let folders = entries.filter(|entry| entry.file_type().is_some_and(|kind| kind.is_dir()));
        folders.map(ignore::DirEntry::into_path)
    }

    /// The folders and the wanted files of the work tree that a search leaves out, each with the reason.
    pub(crate) fn unsearched(&self, folder: &Path, is_wanted: fn(&Path) -> bool) -> Vec<Error> {
        let visited: BTreeSet<PathBuf> =
            walk(folder, None).flatten().map(ignore::DirEntry::into_path).collect();
        let found: BTreeSet<PathBuf> = self.search(folder, None).into_iter().flatten().collect();
        let entered = visited.iter().filter(|path| path.is_dir() && (*path == folder || !path.is_symlink()));
        let mut paths: Vec<PathBuf> = entered.flat_map(|path| self.list(path).unwrap_or_default()).collect();
        paths.sort_unstable();
        let reason = |path: &Path| {
            let name = path.file_name()?;
            let could_matter = if path.is_dir() { name != ".git" } else { is_wanted(path) };
            if !could_matter || found.contains(without_leading_dot(path)) {
                None
            } else if visited.contains(path) {
                (path.is_dir() && path.is_symlink()).then_some("a link to a folder is not followed")
            } else if is_hidden(name) {
                Some("it is hidden")
            } else if is_dependency_folder(name) {
                Some("it holds dependencies")
            } else {
                Some("an ignore file such as `.gitignore` names it")
            }
        };
        let explain = |path: &PathBuf| {
            Some(Error::in_file(without_leading_dot(path), Cause::PassedOver(reason(path)?.to_owned())))
        };
        paths.iter().filter_map(explain).collect()
    }

    fn search_disk(&self, folder: &Path, depth: Option<usize>) -> (BTreeSet<PathBuf>, Vec<Error>) {
        let mut files: BTreeSet<PathBuf> = BTreeSet::new();
        let mut unchecked: Vec<PathBuf> = Vec::new();
        let mut errors: Vec<Error> = Vec::new();
        for entry in walk(folder, depth) {
            match entry {
                // The walk already knows the type of all but a link, which saves a system call for each file.
                Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_file()) => {
                    files.insert(without_leading_dot(entry.path()).to_owned());
                }
                Ok(entry) if entry.path_is_symlink() => {
                    unchecked.push(without_leading_dot(entry.path()).to_owned())
                }
                Ok(_) => {}
                Err(error) => {
                    let cause = Cause::Unreadable(format!("cannot be searched: {error}"));
                    errors.push(Error::in_file(folder, cause));
                }
            }
        }
        if depth.is_none() && is_in_repository(folder) {
            unchecked.extend(keep_searched(folder, &tracked_but_ignored(folder), depth));
        }
        unchecked.retain(|path| {
            if path.exists() { path.is_file() && self.is_within_reach(path) } else { path.is_symlink() }
        });
        files.extend(unchecked);
        (files, errors)
    }

    /// The files under the folder that come from a git revision or exist only as unsaved text. The paths are
    /// relative to the folder.
    fn files_not_on_disk(&self, folder: &Path) -> Vec<PathBuf> {
        let Ok(top) = self.canonical(folder) else { return Vec::new() };
        let committed = self.revision.iter().flat_map(|revision| revision.files_under(&top));
        let unsaved = self.unsaved.paths().filter(|path| self.is_revision() || !path.exists());
        committed.chain(unsaved).flat_map(|file| file.strip_prefix(&top)).map(Path::to_owned).collect()
    }
}

/// Applies the filters of a search to files that git or the unsaved texts listed. `files` are relative to the folder.
fn keep_searched(folder: &Path, files: &[PathBuf], depth: Option<usize>) -> Vec<PathBuf> {
    if files.is_empty() {
        return Vec::new();
    }
    // Unlike `.gitignore`, an `.ignore` file also applies to tracked files.
    let mut builder = WalkBuilder::new(folder);
    let mut matchers = builder.standard_filters(false).parents(true).ignore(depth.is_none()).build_matchers();
    let is_left_out = |name: &OsStr| (depth.is_none() && is_hidden(name)) || is_dependency_folder(name);
    let is_searched = |file: &&PathBuf| {
        depth.is_none_or(|depth| file.iter().count() <= depth)
            && !file.iter().any(is_left_out)
            && !matchers.iter_mut().any(|matcher| matcher.matched(file, false).is_ignore())
    };
    files.iter().filter(is_searched).map(|file| without_leading_dot(&folder.join(file)).to_owned()).collect()
}

fn walk(folder: &Path, depth: Option<usize>) -> ignore::Walk {
    WalkBuilder::new(folder)
        .standard_filters(depth.is_none())
        .max_depth(depth)
        // If the folder is in a repository, ignore files above that repository do not count.
        .require_git(is_in_repository(folder))
        .sort_by_file_path(Path::cmp)
        .filter_entry(|entry| !is_dependency_folder(entry.file_name()))
        .build()
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

pub(crate) fn is_dependency_folder(name: &OsStr) -> bool {
    DEPENDENCY_FOLDERS.iter().any(|known| name == *known)
}

fn is_in_repository(folder: &Path) -> bool {
    folder.canonicalize().is_ok_and(|folder| repository_of(&folder).is_some())
}

pub(crate) fn without_leading_dot(path: &Path) -> &Path {
    path.strip_prefix(".").unwrap_or(path)
}
