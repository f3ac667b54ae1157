//! `FileSystem` reads every input file, from the disk or from a git revision. Text in `UnsavedTexts`
//! takes precedence over what is stored.

mod names;
mod revision;
mod tracked;
mod walk;
mod write;

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
    rc::Rc,
    time::SystemTime,
};

pub(crate) use names::{RelativeNames, repository_of, resolve};
use revision::Revision;
pub(crate) use walk::{is_dependency_folder, without_leading_dot};
pub(crate) use write::write_atomically;

use crate::document::{Error, Source, SourceId};

/// Texts that take the place of what is stored: an editor's unsaved files, or the result of a fix that is being tried.
#[derive(Clone, Default)]
pub(crate) struct UnsavedTexts {
    /// Files are listed by their canonical path.
    texts: BTreeMap<SourceId, Rc<str>>,
}

impl UnsavedTexts {
    pub(crate) fn insert(&mut self, source: &SourceId, text: Rc<str>) {
        self.texts.insert(Self::key(source), text);
    }

    pub(crate) fn get(&self, source: &SourceId) -> Option<&str> {
        if self.texts.is_empty() {
            return None;
        }
        self.texts.get(&Self::key(source)).map(|text| &**text)
    }

    /// Returns a key that is the same for every path that leads to one file.
    pub(crate) fn key(source: &SourceId) -> SourceId {
        source.path().map_or_else(|| source.clone(), |path| SourceId::File(resolve(path)))
    }

    fn file(&self, path: &Path) -> Option<&str> {
        // Most paths have no unsaved text, and comparing names is much quicker than making a path canonical.
        let may_be_here = self.paths().any(|known| known.file_name() == path.file_name())
            || (!self.texts.is_empty() && path.is_symlink());
        if may_be_here { self.get(&SourceId::file(path)) } else { None }
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.texts.keys().filter_map(SourceId::path)
    }
}

/// Reads and writes files. By default it covers the whole disk. A clone is cheap.
#[derive(Clone, Default)]
pub(crate) struct FileSystem {
    /// If set, files come from this git revision instead of the disk, under the paths that they would have in
    /// the work tree.
    revision: Option<Rc<Revision>>,
    unsaved: Rc<UnsavedTexts>,
    /// If set, nothing outside this canonical folder is read, even if a config or a symbolic link names it.
    root: Option<Rc<Path>>,
    /// If set, this canonical folder is used in place of the working folder. An editor may start toolvet anywhere.
    project_folder: Option<Rc<Path>>,
}

impl FileSystem {
    pub(crate) fn confined_to(self, root: &Path) -> io::Result<Self> {
        Ok(Self { root: Some(root.canonicalize()?.into()), ..self })
    }

    pub(crate) fn in_project(&self, folder: &Path) -> Self {
        Self { project_folder: Some(folder.into()), ..self.clone() }
    }

    /// The canonical folder that the user works in. If source code has no manifest, its package ends at this folder.
    pub(crate) fn working_folder(&self) -> PathBuf {
        self.project_folder.as_deref().map_or_else(|| resolve(Path::new(".")), Path::to_owned)
    }

    /// The files of a git revision, in the repository that holds `near`. Unsaved texts do not apply to them.
    pub(crate) fn at_revision(&self, name: &str, near: &Path) -> Result<Self, Error> {
        let revision = Some(Rc::new(Revision::open(name, near)?));
        Ok(Self { revision, unsaved: Rc::default(), ..self.clone() })
    }

    /// A file outside the repository has no revisions, so it comes from the disk.
    pub(crate) fn holding(&self, path: &Path) -> Self {
        let revision = self.revision.clone().filter(|revision| revision.covers(path));
        Self { revision, ..self.clone() }
    }

    /// Returns a copy with these texts added. They take precedence over earlier ones.
    pub(crate) fn with_unsaved(&self, unsaved: &UnsavedTexts) -> Self {
        let mut joined = UnsavedTexts::clone(&self.unsaved);
        joined.texts.extend(unsaved.texts.clone());
        Self { unsaved: Rc::new(joined), ..self.clone() }
    }

    pub(crate) fn is_revision(&self) -> bool {
        self.revision.is_some()
    }

    /// The absolute path, with every link followed. It is an error if there is nothing at the path.
    pub(crate) fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        let stored = match &self.revision {
            Some(revision) => revision.canonical(path),
            None => path.canonicalize(),
        };
        stored.or_else(|error| self.unsaved.file(path).map(|_| resolve(path)).ok_or(error))
    }

    /// The absolute path, with every link followed. Unlike `canonical`, this also works if the file does not exist.
    pub(crate) fn full_path(&self, path: &Path) -> PathBuf {
        self.canonical(path).unwrap_or_else(|_| resolve(path))
    }

    pub(crate) fn exists(&self, path: &Path) -> bool {
        self.canonical(path).is_ok()
    }

    /// Whether the path is known not to exist. Unlike `!exists`, this is false if toolvet cannot tell, for
    /// example because it may not read the folder.
    pub(crate) fn is_absent(&self, path: &Path) -> bool {
        match self.revision {
            Some(_) => !self.exists(path),
            None => matches!(path.try_exists(), Ok(false)) && self.unsaved.file(path).is_none(),
        }
    }

    pub(crate) fn is_file(&self, path: &Path) -> bool {
        let is_stored = match &self.revision {
            Some(revision) => revision.canonical(path).is_ok_and(|path| revision.has_file(&path)),
            None => path.is_file(),
        };
        is_stored || self.unsaved.file(path).is_some()
    }

    pub(crate) fn is_folder(&self, path: &Path) -> bool {
        match &self.revision {
            Some(revision) => revision.canonical(path).is_ok_and(|path| !revision.has_file(&path)),
            None => path.is_dir(),
        }
    }

    /// Whether the path is inside `root`. This is always true if there is no `root`.
    pub(crate) fn is_within_reach(&self, path: &Path) -> bool {
        self.root.as_ref().is_none_or(|root| self.canonical(path).is_ok_and(|path| path.starts_with(root)))
    }

    /// The file's size in bytes. Returns `None` for anything but a regular file.
    pub(crate) fn size(&self, path: &Path) -> Option<usize> {
        if self.is_revision() || self.unsaved.file(path).is_some() {
            return self.read(path, |_, size| size).ok();
        }
        path.metadata().ok().filter(fs::Metadata::is_file).map(|metadata| metadata.len() as usize)
    }

    /// Whether the path is a regular file that is not empty.
    pub(crate) fn has_content(&self, path: &Path) -> bool {
        self.size(path).is_some_and(|size| size > 0)
    }

    /// When the file was last saved. A revision has no such times.
    pub(crate) fn modified(&self, path: &Path) -> Option<SystemTime> {
        path.metadata().and_then(|metadata| metadata.modified()).ok().filter(|_| !self.is_revision())
    }

    /// What a symbolic link in the work tree points at, whether or not that exists.
    pub(crate) fn link_target(&self, path: &Path) -> Option<PathBuf> {
        path.read_link().ok()
    }

    pub(crate) fn open(&self, path: &Path) -> Result<Source, Error> {
        let id = SourceId::file(path);
        self.read(path, |reader, size| Source::read(id.clone(), reader, size))
            .map_err(|error| Error::unreadable(id, &error))?
    }

    pub(crate) fn open_standard_input(&self) -> Result<Source, Error> {
        match self.unsaved.get(&SourceId::StandardInput) {
            Some(text) => Ok(Source::with_id(SourceId::StandardInput, text)),
            None => Source::read(SourceId::StandardInput, io::stdin().lock(), 0),
        }
    }

    /// Gives `consume` the content of a file and its size, which is 0 where it is not known.
    pub(crate) fn read<T>(
        &self,
        path: &Path,
        consume: impl FnOnce(&mut dyn Read, usize) -> T,
    ) -> io::Result<T> {
        // When confined to a root, as in `toolvet mcp`, do not open a pipe, because reading it might never end.
        if self.root.is_some() && !(self.is_within_reach(path) && self.is_file(path)) {
            return Err(out_of_reach());
        }
        if let Some(text) = self.unsaved.file(path) {
            return Ok(consume(&mut text.as_bytes(), text.len()));
        }
        if let Some(revision) = &self.revision {
            return revision.read(&revision.canonical(path)?, consume);
        }
        let mut file = File::open(path)?;
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        Ok(consume(&mut file, size as usize))
    }
}

fn out_of_reach() -> io::Error {
    io::Error::new(ErrorKind::NotFound, "there is no such file or folder below the server's root")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unsaved(path: &Path, text: &str) -> UnsavedTexts {
        let mut unsaved = UnsavedTexts::default();
        unsaved.insert(&SourceId::file(path), text.into());
        unsaved
    }

    #[test]
    fn unsaved_text_hides_the_stored_file_by_any_path() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("tools.json");
        fs::create_dir(folder.path().join("inner")).unwrap();
        fs::write(&file, "stored").unwrap();
        let disk = FileSystem::default();
        let edited = disk.with_unsaved(&unsaved(&file, "unsaved"));
        assert_eq!(edited.open(&folder.path().join("inner/../tools.json")).unwrap().text, "unsaved");
        assert_eq!(edited.size(&file), Some("unsaved".len()));
        assert_eq!(edited.with_unsaved(&unsaved(&file, "fixed")).open(&file).unwrap().text, "fixed");
        assert_eq!(disk.open(&file).unwrap().text, "stored");
    }

    #[test]
    fn a_file_that_was_never_saved_exists_and_is_found() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("new.json");
        let edited = FileSystem::default().with_unsaved(&unsaved(&file, "[]"));
        assert!(edited.exists(&file) && edited.is_file(&file) && !edited.is_absent(&file));
        assert_eq!(edited.list(folder.path()).unwrap(), std::slice::from_ref(&file));
        assert_eq!(edited.files_under(folder.path()).collect::<Vec<_>>(), [file]);
    }

    #[test]
    fn confinement_holds_for_one_file_system_and_not_for_another() {
        let folder = tempfile::tempdir().unwrap();
        let (root, outside) = (folder.path().join("root"), folder.path().join("secret.json"));
        fs::create_dir(&root).unwrap();
        fs::write(&outside, "{}").unwrap();
        let confined = FileSystem::default().confined_to(&root).unwrap();
        assert!(confined.open(&root.join("../secret.json")).is_err());
        assert!(confined.with_unsaved(&unsaved(&outside, "[]")).open(&outside).is_err());
        assert!(confined.list(folder.path()).is_err());
        assert_eq!(confined.files_under(folder.path()).count(), 0);
        assert!(FileSystem::default().open(&outside).is_ok());
    }
}
