//! The files of one git revision, read from the repository without touching the work tree.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    io::{self, BufRead, BufReader, ErrorKind, Read, Write},
    path::{Component, Path, PathBuf},
    process::{Child, ChildStdout, Command, Stdio},
};

use super::repository_of;
use crate::{document::Error, text::display::code};

/// Linux gives up after this many symbolic links too.
const MAX_LINKS: usize = 40;

struct Blob {
    id: String,
    is_link: bool,
}

pub(super) struct Revision {
    /// The canonical path of the work tree.
    root: PathBuf,
    /// The key is the absolute path that a file would have in the work tree.
    files: BTreeMap<PathBuf, Blob>,
    /// The `git cat-file` process that serves every file. It is started at the first read.
    reader: RefCell<Option<(Child, BufReader<ChildStdout>)>>,
}

impl Revision {
    /// Opens a revision of the repository that holds `near`. If nothing has been committed yet, the revision
    /// has no files.
    pub(super) fn open(name: &str, near: &Path) -> Result<Self, Error> {
        let failure = |cause: String| Error::usage("--against", cause);
        if name.contains("..") {
            return Err(failure(format!(
                "{} is a range; give one revision, such as the one that `git merge-base` prints",
                code(name)
            )));
        }
        let folder = Path::new(".")
            .join(near)
            .ancestors()
            .find_map(|path| path.canonicalize().ok().filter(|path| path.is_dir()));
        let root = folder.as_deref().and_then(repository_of).map(Path::to_owned);
        let root = root.ok_or_else(|| {
            failure(format!("{} is not in a git repository", code(&near.display().to_string())))
        })?;
        let mut revision = Self { root, files: BTreeMap::new(), reader: RefCell::default() };
        let answer = |arguments: &[&str]| revision.answer(arguments).map_err(&failure);
        let Some(tree) =
            answer(&["rev-parse", "--quiet", "--verify", "--end-of-options", &format!("{name}^{{tree}}")])?
        else {
            // For the first push of a branch, GitHub and GitLab give a base commit of all zeros.
            let is_first_push = name.len() >= 40 && name.bytes().all(|digit| digit == b'0');
            if is_first_push
                || answer(&["rev-list", "--max-count=1", "--all"])?.is_some_and(|commits| commits.is_empty())
            {
                return Ok(revision);
            }
            return Err(failure(format!(
                "git has no revision {}. A shallow clone is a likely cause: fetch the revision first, or check out with `fetch-depth: 0`",
                code(name)
            )));
        };
        let listing = answer(&["ls-tree", "-r", "-z", "--full-tree", tree.trim()])?.unwrap_or_default();
        for (entry, path) in listing.split('\0').filter_map(|line| line.split_once('\t')) {
            if let [mode, "blob", id] = entry.split(' ').collect::<Vec<&str>>()[..] {
                revision
                    .files
                    .insert(revision.root.join(path), Blob { id: id.to_owned(), is_link: mode == "120000" });
            }
        }
        Ok(revision)
    }

    fn git(&self) -> Command {
        let mut git = Command::new("git");
        git.current_dir(&self.root).stdin(Stdio::null());
        git
    }

    /// Runs git and returns its output, or `None` if it exits with 1, which means "not found".
    fn answer(&self, arguments: &[&str]) -> Result<Option<String>, String> {
        let output =
            self.git().args(arguments).output().map_err(|error| format!("git cannot be started: {error}"))?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        match output.status.code() {
            Some(0) => Ok(Some(String::from_utf8_lossy(&output.stdout).into_owned())),
            Some(1) => Ok(None),
            _ => Err(format!("git failed: {}", complaint.lines().next().unwrap_or("it gave no reason"))),
        }
    }

    /// Whether the path is in the repository.
    pub(super) fn covers(&self, path: &Path) -> bool {
        self.canonical(path).map_or(true, |path| path.starts_with(&self.root))
    }

    /// Resolves symbolic links. Inside the repository it follows the revision's links, and outside it follows
    /// the links on disk.
    pub(super) fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        let mut path = std::path::absolute(path)?;
        'links: for _ in 0..MAX_LINKS {
            let mut found = PathBuf::new();
            let mut components = path.components();
            while let Some(component) = components.next() {
                match component {
                    Component::ParentDir => _ = found.pop(),
                    other => found.push(other),
                }
                if !found.starts_with(&self.root) {
                    found = found.canonicalize()?;
                } else if self.files.get(&found).is_some_and(|blob| blob.is_link) {
                    let target = self.read(&found, |reader, _| io::read_to_string(reader))??;
                    path = found.with_file_name(target).join(components);
                    continue 'links;
                }
            }
            let exists = found == self.root
                || !found.starts_with(&self.root)
                || self.files_under(&found).next().is_some();
            return if exists { Ok(found) } else { Err(ErrorKind::NotFound.into()) };
        }
        Err(io::Error::other("its links lead in a circle"))
    }

    pub(super) fn has_file(&self, canonical: &Path) -> bool {
        self.files.contains_key(canonical)
    }

    /// The files below a folder, sorted. For the path of a file, it gives that file.
    pub(super) fn files_under<'r>(&'r self, canonical: &'r Path) -> impl Iterator<Item = &'r Path> {
        self.files
            .range(canonical.to_owned()..)
            .map(|(path, _)| path.as_path())
            .take_while(move |path| path.starts_with(canonical))
    }

    /// Gives `consume` the content of a file, and its size.
    pub(super) fn read<T>(
        &self,
        canonical: &Path,
        consume: impl FnOnce(&mut dyn Read, usize) -> T,
    ) -> io::Result<T> {
        let blob = self
            .files
            .get(canonical)
            .ok_or(io::Error::new(ErrorKind::NotFound, "the revision has no such file"))?;
        let mut reader = self.reader.borrow_mut();
        if reader.is_none() {
            let mut child = self
                .git()
                .args(["cat-file", "--batch"])
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()?;
            *reader = child.stdout.take().map(|replies| (child, BufReader::new(replies)));
        }
        let (child, replies) = reader.as_mut().ok_or(ErrorKind::BrokenPipe)?;
        writeln!(child.stdin.as_mut().ok_or(ErrorKind::BrokenPipe)?, "{}", blob.id)?;
        let mut header = String::new();
        replies.read_line(&mut header)?;
        let size: u64 = header
            .split_whitespace()
            .nth(2)
            .and_then(|size| size.parse().ok())
            .ok_or(io::Error::other("git does not have the content of this file"))?;
        let mut content = replies.by_ref().take(size);
        let result = consume(&mut content, size as usize);
        // Skip the unread content and the line break after it, so that the next reply starts cleanly.
        content.set_limit(content.limit() + 1);
        io::copy(&mut content, &mut io::sink())?;
        Ok(result)
    }
}

impl Drop for Revision {
    fn drop(&mut self) {
        // `wait` closes git's standard input, which makes it exit.
        if let Some((mut child, _)) = self.reader.take() {
            _ = child.wait();
        }
    }
}
