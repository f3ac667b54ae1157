//! Finds the project that a file belongs to.

use std::{
    env,
    path::{Path, PathBuf},
};

use crate::{
    config::Config,
    files::{FileSystem, is_dependency_folder, repository_of},
    workspace::ConfigChoice,
};

/// Identifies a project.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Root {
    pub(crate) folder: PathBuf,
    pub(crate) config: Option<PathBuf>,
    /// If false, only the open files are read, with the files that they or the config lead to.
    pub(super) is_searched: bool,
}

impl Root {
    /// The project is the folder of the nearest config, or else the editor's folder, or else the repository.
    /// Returns `None` for a file of an installed dependency. All paths are canonical.
    pub(crate) fn of(
        file: &Path,
        editor_folders: &[PathBuf],
        choice: &ConfigChoice,
        files: &FileSystem,
    ) -> Option<Self> {
        let parent = file.parent()?;
        let config = match choice {
            ConfigChoice::Named(config) => Some(config.clone()),
            _ => Config::find_above(files, parent),
        };
        let config_folder =
            config.as_deref().and_then(Path::parent).filter(|folder| file.starts_with(folder));
        let editor_folder =
            editor_folders.iter().map(PathBuf::as_path).filter(|folder| file.starts_with(folder)).max();
        // An editor that is started in the home folder reports it as the workspace. Searching it could take minutes.
        let is_project =
            |folder: &&Path| folder.parent().is_some() && env::home_dir().as_deref() != Some(folder);
        let project =
            [config_folder, editor_folder, repository_of(parent)].into_iter().flatten().find(is_project);
        let inside = project.and_then(|folder| file.strip_prefix(folder).ok()).unwrap_or(file);
        let root =
            Self { folder: project.unwrap_or(parent).to_owned(), is_searched: project.is_some(), config };
        (!inside.iter().any(is_dependency_folder)).then_some(root)
    }
}
