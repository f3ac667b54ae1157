//! Names files by their path from one folder, so that the names hold wherever toolvet is run.

use std::{
    cell::RefCell,
    path::{Path, PathBuf},
    rc::Rc,
};

use rustc_hash::FxHashMap;

use super::{is_no_file, search::repository_of};

pub(crate) struct Base {
    folder: PathBuf,
    /// Whether a file outside the folder is named from its own repository.
    follows_repositories: bool,
    names: RefCell<FxHashMap<String, Rc<str>>>,
}

impl Base {
    /// The repository that holds the working folder, or else that folder.
    pub(crate) fn repository() -> Self {
        let here = resolve(Path::new("."));
        let folder = repository_of(&here).unwrap_or(&here).to_owned();
        Self { folder, follows_repositories: true, names: RefCell::default() }
    }

    /// The folder that holds a file, which need not exist yet.
    pub(crate) fn beside(file: &Path) -> Self {
        let mut folder = resolve(file);
        folder.pop();
        Self { folder, follows_repositories: false, names: RefCell::default() }
    }

    /// With forward slashes, and through any symbolic link, which a forge would not follow.
    pub(crate) fn name(&self, file: &str) -> Rc<str> {
        if let Some(name) = self.names.borrow().get(file) {
            return name.clone();
        }
        let name: Rc<str> = if is_no_file(file) { file.into() } else { self.path_to(file).into() };
        self.names.borrow_mut().insert(file.to_owned(), name.clone());
        name
    }

    /// The way back from a name.
    pub(crate) fn path(&self, name: &str) -> PathBuf {
        resolve(&self.folder.join(name))
    }

    fn path_to(&self, file: &str) -> String {
        let file = resolve(Path::new(file));
        let is_foreign = self.follows_repositories && !file.starts_with(&self.folder);
        let folder = repository_of(&file).filter(|_| is_foreign).unwrap_or(&self.folder);
        let path = pathdiff::diff_paths(&file, folder).unwrap_or(file.clone());
        match path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/") {
            empty if empty.is_empty() => ".".to_owned(),
            name => name,
        }
    }
}

/// The canonical path, as far as it exists.
pub(crate) fn resolve(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    let found = path.ancestors().find_map(|part| {
        let mut full = part.canonicalize().ok()?;
        full.extend(path.strip_prefix(part).ok()?);
        Some(full)
    });
    found.unwrap_or(path)
}
