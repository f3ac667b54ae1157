//! Keeps a project's config, rule files and baseline current.

use std::path::{Path, PathBuf};

use super::{Root, stamps::Stamps};
use crate::{
    document::Error,
    files::{FileSystem, resolve},
    workspace::{BaselinePlan, ConfigChoice, Inputs, Options, Workspace},
};

#[derive(Default)]
pub(super) struct Settings {
    /// The last settings that could be read. They stay in use while the author is halfway through a change.
    pub(super) usable: Option<(Workspace, BaselinePlan)>,
    /// Why the current settings cannot be read.
    pub(super) error: Option<Error>,
    /// Whether the config or a rule file is broken. The repair may be in any file, such as a rule that is still to be
    /// written, so they are read again at every update.
    are_broken: bool,
    /// The canonical files and rule folders that the settings were read from.
    paths: Vec<PathBuf>,
    stamps: Stamps,
}

impl Settings {
    /// Reads the settings again. Returns whether they could be used.
    pub(super) fn read(&mut self, root: &Root, options: &Options, files: &FileSystem) -> bool {
        self.stamps.renew(files);
        let config = root.config.clone().map_or(ConfigChoice::None, ConfigChoice::Named);
        let opened = Workspace::open(files.clone(), Options { config, ..options.clone() });
        self.are_broken = opened.is_err();
        match opened {
            Ok(workspace) => {
                let baseline = workspace.plan_baseline(&Inputs::default(), None);
                self.error = baseline.as_ref().err().cloned();
                let earlier = self.usable.take().map(|(_, baseline)| baseline);
                self.usable = Some((workspace, baseline.ok().or(earlier).unwrap_or_default()));
            }
            Err(error) => self.error = Some(error),
        }
        let read = self.usable.iter().flat_map(|(workspace, _)| {
            workspace.settings_files().chain(workspace.linter.registry.folders.iter().map(PathBuf::as_path))
        });
        let broken = self.error.as_ref().and_then(|error| error.source.path());
        self.paths = read.chain(broken).chain(root.config.as_deref()).map(resolve).collect();
        self.stamps.watch(self.paths.iter().cloned(), files);
        !self.are_broken
    }

    pub(super) fn are_outdated(&self, edited: &[PathBuf], files: &FileSystem) -> bool {
        self.are_broken || edited.iter().any(|file| self.include(file)) || !self.stamps.are_current(files)
    }

    /// Whether the file is the config, the baseline or in a folder of rules.
    pub(super) fn include(&self, file: &Path) -> bool {
        self.paths.iter().any(|path| path == file || Some(path.as_path()) == file.parent())
    }
}
