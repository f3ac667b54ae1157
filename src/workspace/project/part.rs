//! A part of a project that is loaded by itself: a document with the files that it refers to, a folder of single
//! tools, or a package of source code.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    rc::Rc,
};

use super::{linted::Linted, stamps::Stamps};
use crate::{
    document::Error,
    files::{FileSystem, resolve},
    load::{Input, Loaded},
    model::Server,
    source::Language,
    workspace::{Workspace, overlays::idle_actions, select::drop_servers_without_choice, sources::Staleness},
};

#[derive(Default)]
pub(super) struct Part {
    pub(super) inputs: Vec<Input>,
    /// The canonical files of the inputs.
    pub(super) members: BTreeSet<PathBuf>,
    /// Whether the config names the part, which means that its servers are used together with the config's others.
    pub(super) is_configured: bool,
    /// The canonical files that the last load read or looked for. It is `None` before the first load.
    pub(super) read: Option<BTreeSet<PathBuf>>,
    /// The source code that the config gives for the part's snapshot.
    pub(super) sources: Option<Vec<PathBuf>>,
    pub(super) stamps: Stamps,
    /// It is `None` if the part has changed since it was loaded, or is not needed now.
    pub(super) loaded: Option<Rc<Loaded>>,
    /// Whether the part was loaded after it was last linted.
    pub(super) needs_lint: bool,
    /// Whether the part has all the single tools of its folder.
    pub(super) is_joined: bool,
    pub(super) linted: Option<Linted>,
    /// The error in each open file that cannot be parsed.
    pub(super) syntax_errors: Vec<Error>,
}

impl Part {
    pub(super) fn new(input: Input, configured: &[PathBuf]) -> Self {
        let members: BTreeSet<PathBuf> = match &input {
            Input::Package(package) => package.iter().map(|file| file.full_path.clone()).collect(),
            other => other.path().map(resolve).into_iter().collect(),
        };
        let is_configured =
            members.iter().any(|member| configured.iter().any(|path| member.starts_with(path)));
        Self { inputs: vec![input], members, is_configured, ..Self::default() }
    }

    /// Takes over what an earlier search knew of the same files.
    pub(super) fn inherit(&mut self, earlier: Self, files: &FileSystem) {
        if earlier.linted.is_some() || earlier.stamps.are_current(files) {
            (self.read, self.stamps, self.linted) = (earlier.read, earlier.stamps, earlier.linted);
        }
    }

    /// Makes one part of two that each hold single tools of the same folder.
    pub(super) fn join(mut self, mut other: Self) -> Self {
        self.inputs.append(&mut other.inputs);
        self.inputs.sort_by(|a, b| a.path().cmp(&b.path()));
        self.members.append(&mut other.members);
        self.is_configured |= other.is_configured;
        Self { loaded: None, ..self }
    }

    pub(super) fn uses(&self, file: &Path) -> bool {
        self.members.contains(file) || self.has_read(file)
    }

    pub(super) fn has_read(&self, file: &Path) -> bool {
        self.read.as_ref().is_some_and(|read| read.contains(file))
    }

    /// Whether changes on disk matter now. An unloaded document may gain a `$ref` to an open file.
    pub(super) fn is_watched(&self) -> bool {
        let has_server = self.read.as_ref().is_some_and(|read| !read.is_empty());
        self.loaded.is_some() || (has_server && self.document_folder().is_some())
    }

    /// The canonical files that have a syntax error.
    pub(super) fn broken_files(&self) -> impl Iterator<Item = PathBuf> {
        self.syntax_errors.iter().filter_map(|error| error.source.path()).map(resolve)
    }

    /// The folder of the part's files, unless it is a package.
    pub(super) fn document_folder(&self) -> Option<&Path> {
        self.inputs[0].path()?;
        self.members.first()?.parent()
    }

    pub(super) fn has_lone_tool(&self) -> bool {
        self.loaded.as_ref().is_some_and(|loaded| loaded.has_lone_tool)
    }

    pub(super) fn note_change(&mut self, file: &Path, files: &FileSystem) {
        if self.uses(file) {
            self.inputs.iter_mut().for_each(|input| input.recheck(files, file));
            self.loaded = None;
        }
    }

    pub(super) fn load(&mut self, workspace: &Workspace, open: &BTreeSet<PathBuf>) {
        let files = &workspace.files;
        self.stamps.renew(files);
        let mut loaded =
            workspace.load_without_origins(files, &self.inputs, workspace.config.exclusions.clone());
        workspace.add_origins_to_files(&mut loaded, Staleness::Checked);
        workspace.choose_tools(&mut loaded);
        loaded.warnings.extend(idle_actions(&loaded.servers, &[]));
        drop_servers_without_choice(&mut loaded);
        self.syntax_errors = syntax_errors(&loaded, open, files);

        let entry = loaded.servers.iter().find_map(|server| workspace.config.server_of(&server.id));
        if let (None, Some(entry)) = (&self.sources, entry) {
            self.sources = Some(entry.sources.sources(files).0.iter().map(|path| resolve(path)).collect());
        }
        let warned = loaded.warnings.iter().filter_map(|warning| warning.source.path());
        let missing = loaded.servers.iter().flat_map(Server::missing_files).map(|path| resolve(&path));
        let mut read: BTreeSet<PathBuf> = loaded.files().chain(warned).map(resolve).chain(missing).collect();
        read.extend(
            self.inputs.iter().filter_map(Input::path).filter(|_| !loaded.errors.is_empty()).map(resolve),
        );
        read.extend(loaded.unchosen_files.iter().map(|file| resolve(file)));
        read.extend(self.sources.iter().flatten().cloned());
        if !self.syntax_errors.is_empty() {
            // The imports of a file that cannot be parsed are unknown, so keep the files that the last load read.
            read.extend(self.read.take().into_iter().flatten());
        }
        let documents = self.inputs.iter().filter_map(Input::path).map(Path::to_owned);
        self.stamps.watch(read.iter().cloned().chain(documents), files);
        self.read = Some(read);
        self.loaded = Some(Rc::new(loaded));
        self.needs_lint = true;
    }

    /// Frees the memory of a part that no open file uses.
    pub(super) fn put_away(&mut self) {
        self.linted = None;
        self.needs_lint = true;
        self.syntax_errors.clear();
        if !self.is_configured {
            self.loaded = None;
        }
    }
}

fn syntax_errors(loaded: &Loaded, open: &BTreeSet<PathBuf>, files: &FileSystem) -> Vec<Error> {
    let mut errors: Vec<Error> = Vec::new();
    for error in loaded.errors.iter().chain(&loaded.warnings) {
        let Some(path) = error.source.path().filter(|path| open.contains(&resolve(path))) else { continue };
        let is_broken = || match Language::of(path) {
            Some(language) => {
                files.open(path).is_ok_and(|source| language.outline(path, &source.text).is_none())
            }
            // A document with an error gives no server at all.
            None => loaded.errors.iter().any(|fatal| fatal.source == error.source),
        };
        if errors.iter().all(|known| known.source != error.source) && is_broken() {
            errors.push(error.clone());
        }
    }
    errors
}
