//! The files of one package, as a reader sees them.

use std::{
    cell::RefCell,
    ops::Range,
    path::{Path, PathBuf},
    rc::Rc,
};

use rustc_hash::FxHashMap;

/// Where a package's files come from: the disk, a git revision or an editor. Every path is absolute.
pub(crate) trait Files {
    /// The file's path with every link followed, if it is a file inside the project.
    fn find(&self, path: &Path) -> Option<PathBuf>;
    /// The text of a file that `find` gave. Returns `None` if it is not text or is past the size limit.
    fn text(&self, path: &Path) -> Option<String>;
    /// The files and folders directly in a folder of the project, in order.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct FileId(usize);

/// A range of bytes in one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub(crate) file: FileId,
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub(crate) fn contains(self, inner: Self) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }
}

pub(crate) struct File {
    pub(crate) id: FileId,
    pub(crate) path: PathBuf,
    pub(crate) text: String,
}

impl File {
    /// A file that is parsed by itself, outside any package.
    pub(super) fn alone(path: &Path, text: &str) -> Self {
        Self { id: FileId(0), path: path.to_owned(), text: text.to_owned() }
    }
}

pub(crate) struct Package<'a> {
    /// The folder that has the manifest. Without a manifest, it is the folder that was searched.
    pub(crate) folder: PathBuf,
    /// The source files that the user named or that a search found, in order. Tests are not among them. An
    /// import may lead to other files.
    pub(crate) sources: Vec<PathBuf>,
    /// Those of `sources` that pass `Language::has_marks`.
    pub(crate) marked: Vec<PathBuf>,
    files: &'a dyn Files,
    opened: RefCell<Vec<Rc<File>>>,
    /// The answer of `open` for each path that was asked for.
    answers: RefCell<FxHashMap<PathBuf, Option<Rc<File>>>>,
}

impl<'a> Package<'a> {
    pub(crate) fn new(
        folder: PathBuf,
        sources: Vec<PathBuf>,
        marked: Vec<PathBuf>,
        files: &'a dyn Files,
    ) -> Self {
        Self { folder, sources, marked, files, opened: RefCell::default(), answers: RefCell::default() }
    }

    /// Opens any text file of the project, such as a module, a manifest or a lock file. The path may have `..`.
    /// Every path to one file gives the same `File`.
    pub(crate) fn open(&self, path: &Path) -> Option<Rc<File>> {
        if let Some(answer) = self.answers.borrow().get(path) {
            return answer.clone();
        }
        let answer = self.files.find(path).and_then(|real_path| {
            let mut answers = self.answers.borrow_mut();
            answers.entry(real_path).or_insert_with_key(|path| self.read(path.clone())).clone()
        });
        self.answers.borrow_mut().insert(path.to_owned(), answer.clone());
        answer
    }

    pub(super) fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.files.list(folder)
    }

    pub(crate) fn file(&self, id: FileId) -> Rc<File> {
        Rc::clone(&self.opened.borrow()[id.0])
    }

    pub(crate) fn opened_paths(&self) -> Vec<PathBuf> {
        self.opened.borrow().iter().map(|file| file.path.clone()).collect()
    }

    fn read(&self, path: PathBuf) -> Option<Rc<File>> {
        let text = self.files.text(&path)?;
        let mut opened = self.opened.borrow_mut();
        let file = Rc::new(File { id: FileId(opened.len()), path, text });
        opened.push(Rc::clone(&file));
        Some(file)
    }
}
