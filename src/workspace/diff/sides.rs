//! Loads the old and the new side of a diff.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use crate::{
    config::{ClientConfig, Config, FormerInputs, LiveServer, former_select},
    diff::release::inside,
    document::{Cause, Error, SourceId},
    files::{FileSystem, resolve},
    load::{self, Input, Loaded, Select},
    model::Server,
    text::display::code,
    workspace::{Capturer, ConfigChoice, Workspace, live::Tools, overlays::idle_actions},
};

pub(crate) struct DiffRequest {
    pub(crate) versions: Versions,
    /// If true, it is not an error that the old version does not exist yet.
    pub(crate) allows_missing_base: bool,
}

pub(crate) enum Versions {
    /// Two files, or two folders.
    Files {
        old: Input,
        new: Input,
    },
    /// Compares these paths at a git revision with the same paths now. An empty list means the default inputs.
    Revision {
        name: String,
        paths: Vec<PathBuf>,
    },
    Live(LiveVersions),
}

/// Compares saved tool lists with running servers. toolvet never runs the old version's code.
pub(crate) struct LiveVersions {
    pub(crate) servers: Vec<LiveServer>,
    /// The old version. An empty list means the servers' snapshots.
    pub(crate) old: Vec<Input>,
    /// The git revision to read the old version from.
    pub(crate) revision: Option<String>,
    /// Whether `servers` has every server of the config. If so, a server that only the old config has counts
    /// as removed.
    pub(crate) has_every_server: bool,
}

#[derive(Default)]
pub(crate) struct Sides {
    pub(crate) old: Loaded,
    pub(crate) new: Loaded,
    pub(super) revision: Option<String>,
    /// An error for each input that has no old version to be compared with.
    pub(super) missing_bases: Vec<Error>,
    /// The old and the new folder. Servers are paired by their paths relative to these folders.
    pub(super) folders: [PathBuf; 2],
}

impl Workspace {
    pub(crate) fn load_sides(&self, request: &DiffRequest, capture: Capturer<'_>) -> Result<Sides, Error> {
        let mut sides = match &request.versions {
            Versions::Files { old, new } => self.sides_from_files(old, new, request.allows_missing_base),
            Versions::Revision { name, paths } => self.sides_from_revision(name, paths)?,
            Versions::Live(versions) => self.sides_from_live(versions, capture)?,
        };
        // A chosen tool that only one side has is a change, so the choice need only match on either side.
        if sides.old.errors.is_empty() && sides.new.errors.is_empty() {
            sides.new.warnings.extend(idle_actions(&sides.new.servers, &sides.old.servers));
            let servers: Vec<&Server> = sides.new.servers.iter().chain(&sides.old.servers).collect();
            let errors = self.choice_errors(&servers, true);
            sides.new.refuse_choice(errors);
        }
        if !request.allows_missing_base {
            let revision = sides.revision.as_deref();
            sides.missing_bases = sides.old.missing.iter().map(|path| missing_base(path, revision)).collect();
        }
        Ok(sides)
    }

    fn sides_from_files(&self, old: &Input, new: &Input, allows_missing_base: bool) -> Sides {
        let mut options = self.load_options(&self.files);
        options.select.overlays.versions =
            [old, new].into_iter().filter_map(Input::path).map(Path::to_owned).collect();
        let load = |input: &Input| self.load_version(std::slice::from_ref(input), &options);
        let is_first_run = allows_missing_base && old.path().is_some_and(|path| self.files.is_absent(path));
        let mut sides = Sides {
            old: if is_first_run { Loaded::default() } else { load(old) },
            new: load(new),
            folders: [old, new].map(|input| input.path().map(Path::to_owned).unwrap_or_default()),
            ..Sides::default()
        };
        if sides.folders.iter().all(|folder| self.files.is_folder(folder)) {
            self.load_passed_over(&mut sides, &options, |_| true);
        }
        sides
    }

    fn sides_from_revision(&self, name: &str, paths: &[PathBuf]) -> Result<Sides, Error> {
        let revision =
            self.files.at_revision(name, paths.first().map_or(Path::new("."), PathBuf::as_path))?;
        let (former, current_paths) = if paths.is_empty() {
            (self.former_inputs(&revision, name)?, self.default_paths(&revision).0)
        } else {
            (FormerInputs::default(), paths.to_vec())
        };
        let old_inputs: Vec<Input> = as_inputs(&current_paths).into_iter().chain(former.inputs()).collect();
        let old_options = self.former_options(&revision);
        let exclusions = self.config.exclusions.clone();
        let mut sides = Sides {
            old: self.load_version(&old_inputs, &load::Options { exclusions, ..old_options.clone() }),
            new: self.load_files(&as_inputs(paths)),
            revision: Some(name.to_owned()),
            ..Sides::default()
        };
        // A file that only the old config named counts as removed, even if the file still exists.
        let roots: HashSet<PathBuf> = current_paths.iter().map(|path| resolve(path)).collect();
        let is_still_named = |file: &Path| {
            resolve(file).ancestors().any(|path| roots.contains(path))
                && !self.config.exclusions.cover(&self.files, file)
        };
        self.load_passed_over(&mut sides, &old_options, is_still_named);
        sides.old.missing = self.paths_without_base(&sides, !paths.is_empty());
        Ok(sides)
    }

    /// Returns the paths that should have an old version and have none. Each path that the user named should
    /// have one. Any default input may be new, so default inputs are returned only if the revision has no
    /// tools at all.
    fn paths_without_base(&self, Sides { old, new, .. }: &Sides, were_named: bool) -> Vec<PathBuf> {
        if were_named {
            let has_old_server = |path: &Path| {
                old.servers.iter().filter_map(|server| server.id.path()).any(|file| file.starts_with(path))
            };
            old.missing
                .iter()
                .filter(|path| self.files.exists(path) && !has_old_server(path))
                .cloned()
                .collect()
        } else if old.servers.is_empty() && old.errors.is_empty() {
            new.servers.iter().filter_map(|server| server.id.path()).map(Path::to_owned).collect()
        } else {
            Vec::new()
        }
    }

    fn sides_from_live(&self, versions: &LiveVersions, capture: Capturer<'_>) -> Result<Sides, Error> {
        let mut inputs =
            if versions.old.is_empty() { snapshots_of(&versions.servers)? } else { versions.old.clone() };
        let mut old_files = self.files.clone();
        if let Some(name) = &versions.revision {
            old_files = self
                .files
                .at_revision(name, inputs.iter().find_map(Input::path).unwrap_or(Path::new(".")))?;
            if versions.old.is_empty() {
                let mut former = self.former_inputs(&old_files, name)?.snapshots;
                // The old config may have kept a server's snapshot in another place.
                for (input, entry) in
                    inputs.iter_mut().zip(versions.servers.iter().flat_map(|server| &server.entry))
                {
                    if let Some(path) = former.remove(&entry.name) {
                        *input = Input::Path(path);
                    }
                }
                if versions.has_every_server {
                    let removed = match &self.options.client_config {
                        Some(file) => self
                            .removed_from_client(&old_files, file, &versions.servers)
                            .map_err(|error| error.in_revision(name))?,
                        None => former.into_values().collect(),
                    };
                    inputs.extend(removed.into_iter().map(Input::Path));
                }
            }
        }
        let (present, absent): (Vec<Input>, Vec<Input>) =
            inputs.into_iter().partition(|input| input.path().is_none_or(|path| old_files.exists(path)));
        let mut old = self.load_version(&present, &self.former_options(&old_files));
        old.missing.splice(..0, absent.iter().filter_map(Input::path).map(Path::to_owned));
        let new = self.load_live(&versions.servers, Tools::Served, capture);
        Ok(Sides { old, new, revision: versions.revision.clone(), ..Sides::default() })
    }

    /// The snapshots of the servers that the client's config had at the revision, and has no longer.
    fn removed_from_client(
        &self,
        revision: &FileSystem,
        file: &Path,
        current: &[LiveServer],
    ) -> Result<Vec<PathBuf>, Error> {
        if !revision.is_file(file) {
            return Ok(Vec::new());
        }
        let former = ClientConfig::read(revision, file, &self.config)?;
        let kept: HashSet<SourceId> = current.iter().map(LiveServer::id).collect();
        let removed =
            former.enabled().filter(|server| !kept.contains(&server.id())).flat_map(|server| &server.entry);
        Ok(removed
            .map(|entry| entry.snapshot.clone())
            .filter(|snapshot| revision.is_file(snapshot))
            .collect())
    }

    fn former_config(&self, revision: &FileSystem) -> Option<PathBuf> {
        let same_file = self.config_file.clone().filter(|file| revision.is_file(file));
        match self.options.config {
            ConfigChoice::Named(_) | ConfigChoice::None => same_file,
            ConfigChoice::Nearest | ConfigChoice::InWorkingFolder => {
                same_file.or_else(|| Config::find(revision))
            }
        }
    }

    /// How to load the old side. An edit of `[select]` changes which tools are shipped, so a revision keeps its own.
    /// Naming the converter, or choosing for the first time, only tells toolvet what was shipped all along.
    fn former_options(&self, old_files: &FileSystem) -> load::Options {
        let mut options = self.load_options(old_files);
        if old_files.is_revision()
            && let Some(config) = self.former_config(old_files)
            && let Some(former) = former_select(old_files, &config)
        {
            options.select =
                Select { converter: options.select.converter, ..self.options.select.over(former) };
        }
        options
    }

    /// The inputs that the config named at the revision.
    fn former_inputs(&self, revision: &FileSystem, name: &str) -> Result<FormerInputs, Error> {
        match self.former_config(revision) {
            Some(config) => FormerInputs::read(revision, &config).map_err(|error| error.in_revision(name)),
            None => Ok(FormerInputs::default()),
        }
    }

    /// The search of a folder skips a file that is empty or that git ignores. If the other side has tools in
    /// that file, this loads the file by name, so that its server does not seem to have been added or
    /// removed.
    fn load_passed_over(
        &self,
        sides: &mut Sides,
        old_options: &load::Options,
        is_new_input: impl Fn(&Path) -> bool,
    ) {
        let Sides { old, new, folders: [old_folder, new_folder], .. } = sides;
        let mut paths = only_on_other_side((old, old_folder), (new, new_folder));
        paths.retain(|path| old_options.files.is_file(path));
        old.append(self.load_version(&as_inputs(&paths), old_options));

        let mut paths = only_on_other_side((new, new_folder), (old, old_folder));
        paths.retain(|path| self.files.is_file(path) && is_new_input(path));
        new.append(self.load_version(&as_inputs(&paths), &self.load_options(&self.files)));
    }
}

/// Finds the files that hold a server on the other side and that this side did not read. Returns the paths
/// that they would have on this side.
fn only_on_other_side(
    (this, folder): (&Loaded, &Path),
    (other, other_folder): (&Loaded, &Path),
) -> Vec<PathBuf> {
    let read: HashSet<&Path> = this.files().map(|file| inside(file, folder)).collect();
    let tool_files = other.servers.iter().filter(|server| server.code.is_none());
    let others = tool_files.filter_map(|server| server.id.path()).map(|file| inside(file, other_folder));
    others.filter(|file| !read.contains(file)).map(|file| folder.join(file)).collect()
}

fn as_inputs(paths: &[PathBuf]) -> Vec<Input> {
    paths.iter().cloned().map(Input::Path).collect()
}

fn snapshots_of(servers: &[LiveServer]) -> Result<Vec<Input>, Error> {
    let snapshot = |server: &LiveServer| match &server.entry {
        Some(entry) => Ok(Input::Path(entry.snapshot.clone())),
        None => Err(Error::usage(
            "diff",
            "name the file that has the old tool list, such as the server's snapshot",
        )),
    };
    servers.iter().map(snapshot).collect()
}

fn missing_base(path: &Path, revision: Option<&str>) -> Error {
    let subject = revision.map_or("there are".to_owned(), |name| format!("{} has", code(name)));
    let message =
        format!("{subject} no tools here to compare with; on a first run, pass `--allow-missing-base`");
    Error::new(SourceId::file(path), Cause::Unreadable(message))
}
