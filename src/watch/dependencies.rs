//! Lists the files and folders that a `Reading` depends on, and makes a digest that shows whether they changed.

use std::{
    collections::{BTreeSet, HashSet},
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
};

use super::{Reading, events::names_of};
use crate::{config::Paths, document::Error, files::FileSystem, model::Server};

#[derive(Default)]
pub(super) struct Dependencies {
    /// The files that were read, or looked for.
    pub(super) files: BTreeSet<PathBuf>,
    /// The folders in which a new file may be an input.
    pub(super) folders: BTreeSet<PathBuf>,
}

impl Dependencies {
    pub(super) fn add(&mut self, named_files: Vec<PathBuf>, reading: Result<&Reading, &Error>) {
        self.files.extend(named_files);
        match reading {
            Ok(reading) => self.add_reading(reading),
            Err(error) => {
                // The path may be a file or a folder, so it is added as both.
                self.files.extend(error.source.path().map(Path::to_owned));
                self.folders.extend(error.source.path().map(Path::to_owned));
            }
        }
    }

    fn add_reading(&mut self, reading: &Reading) {
        let Reading { workspace, inputs, loaded } = reading;
        let files = &workspace.files;
        let read = loaded.files().chain(workspace.rule_files()).chain(workspace.baseline_file());
        self.files.extend(read.map(Path::to_owned));
        self.files.extend(loaded.servers.iter().flat_map(Server::missing_files));
        self.files.extend(code_files(reading).chain(loaded.unchosen_files.iter().cloned()));

        let mut roots = if inputs.is_empty() { workspace.config.roots(files) } else { inputs.paths() };
        roots.extend(code_patterns(reading).flat_map(|patterns| patterns.roots(files)));
        self.folders.extend(roots.iter().flat_map(|root| files.folders_under(root)));
        self.folders.extend(workspace.linter.registry.folders.iter().cloned());
        self.files.extend(roots);
    }
}

/// The globs for the source code of the snapshots and of the live servers.
fn code_patterns(Reading { workspace, inputs, loaded }: &Reading) -> impl Iterator<Item = &Paths> {
    let saved = loaded.servers.iter().map(|server| workspace.config.server_of(&server.id));
    saved.chain(inputs.servers.iter().map(Some)).map(|server| workspace.sources_of(server))
}

fn code_files(reading: &Reading) -> impl Iterator<Item = PathBuf> {
    code_patterns(reading).flat_map(|patterns| patterns.sources(&reading.workspace.files).0)
}

/// The state of the files that a `Reading` was made from. Other files in a searched folder are not part of
/// the state. So if the user logs the reports to such a file, writing the log does not trigger another
/// report.
#[derive(Clone)]
pub(super) struct State {
    /// A hash of the errors, the warnings, and each file's size and modification time.
    pub(super) digest: u64,
    /// The files that could be read, under the paths that file system events use for them.
    pub(super) files: HashSet<PathBuf>,
}

impl State {
    pub(super) fn of(reading: Result<&Reading, &Error>) -> Self {
        let mut hasher = DefaultHasher::new();
        let reading @ Reading { workspace, loaded, .. } = match reading {
            Ok(reading) => reading,
            Err(error) => {
                error.to_string().hash(&mut hasher);
                return Self { digest: hasher.finish(), files: HashSet::new() };
            }
        };
        loaded.errors.iter().for_each(|error| error.to_string().hash(&mut hasher));
        loaded.unchecked(false).iter().for_each(|notice| notice.to_string().hash(&mut hasher));
        let definitions = loaded.servers.iter().flat_map(Server::files);
        let settings =
            workspace.rule_files().chain(workspace.config_files()).chain(workspace.baseline_file());
        let files: Vec<PathBuf> =
            definitions.chain(settings).map(Path::to_owned).chain(code_files(reading)).collect();
        files.iter().for_each(|file| hash_stamp(&workspace.files, file, &mut hasher));
        Self { digest: hasher.finish(), files: files.iter().flat_map(|file| names_of(file)).collect() }
    }
}

/// Hashes the file's path, size and modification time, so that saving the file changes the hash.
pub(super) fn hash_stamp(files: &FileSystem, file: &Path, hasher: &mut DefaultHasher) {
    (file, files.size(file), files.modified(file)).hash(hasher);
}
