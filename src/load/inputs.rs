//! Loads the inputs that the user named into servers. A bad input becomes an error, and the others still
//! load.

use std::{
    collections::{BTreeMap, HashSet},
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
};

use super::{
    Exclusions, Notice, Options, build,
    code::CodeFiles,
    load_source,
    search::{self, folder_of},
    shape::{self, Shape, ToolList},
    tool_list,
    triage::{Triage, triage},
};
use crate::{
    document::{Cause, Error, Source, SourceId, Tree},
    files::{resolve, without_leading_dot},
    model::{CodeFile, Server, Severity},
    source::Language,
};

#[derive(Clone)]
pub(crate) enum Input {
    Stdin,
    /// A file that must hold tools, or a folder to search.
    Path(PathBuf),
    /// A path that the config of an earlier revision named, with the exclusions of that config.
    Former(PathBuf, Rc<Exclusions>),
    /// A JSON or YAML file from an earlier search. It need not hold tools.
    Found(PathBuf),
    /// The source files of one package, from an earlier search.
    Package(Arc<[CodeFile]>),
}

impl Input {
    pub(crate) fn path(&self) -> Option<&Path> {
        match self {
            Self::Stdin | Self::Package(_) => None,
            Self::Path(path) | Self::Former(path, _) | Self::Found(path) => Some(path),
        }
    }
}

#[derive(Default)]
pub(crate) struct Loaded {
    pub(crate) servers: Vec<Server>,
    pub(crate) errors: Vec<Error>,
    /// The inputs that have no tools in the git revision that is being read. Outside a revision, such an
    /// input is an error instead.
    pub(crate) missing: Vec<PathBuf>,
    /// The files of the servers that were removed because none of their tools is chosen.
    pub(crate) unchosen_files: Vec<PathBuf>,
    /// The files that were skipped.
    pub(crate) notices: Vec<Notice>,
    /// Problems that did not stop an input from being checked.
    pub(crate) warnings: Vec<Error>,
    /// Whether a file held one bare tool. Such files in one folder together make one server.
    pub(crate) has_lone_tool: bool,
}

impl Loaded {
    pub(crate) fn keep(&mut self, server: Result<Server, Error>) {
        match server {
            Ok(server) => self.servers.push(server),
            // Several documents may share a broken file, such as an overlay.
            Err(error) if self.errors.last().is_some_and(|last| last.to_string() == error.to_string()) => {}
            Err(error) => self.errors.push(error),
        }
    }

    pub(crate) fn append(&mut self, mut more: Self) {
        self.servers.append(&mut more.servers);
        self.errors.append(&mut more.errors);
        self.missing.append(&mut more.missing);
        self.unchosen_files.append(&mut more.unchosen_files);
        self.notices.append(&mut more.notices);
        self.warnings.append(&mut more.warnings);
        self.has_lone_tool |= more.has_lone_tool;
    }

    /// Removes every server, so that no job acts on a faulty choice of tools.
    pub(crate) fn refuse_choice(&mut self, errors: Vec<Error>) {
        if !errors.is_empty() {
            self.errors.extend(errors);
            self.unchosen_files.extend(self.servers.iter().flat_map(Server::files).map(Path::to_owned));
            self.servers.clear();
        }
    }

    /// Leaves out the source code of a server whose tools were also found in a tool file, such as an export. A
    /// job that takes all the tools as one set would otherwise have each of them twice.
    pub(crate) fn without_copies_in_code(mut self) -> Self {
        let tool_files = self.servers.iter().filter(|server| server.code.is_none());
        let names: HashSet<String> =
            tool_files.flat_map(Server::tools).map(|tool| tool.name().to_owned()).collect();
        self.servers.retain(|server| {
            server.code.is_none() || !server.tools().any(|tool| names.contains(tool.name()))
        });
        self
    }

    /// The files that gave a server or an error.
    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        let failed = self.errors.iter().filter_map(|error| error.source.path());
        self.servers.iter().flat_map(Server::files).chain(failed)
    }

    /// Notices about the files, and the parts of files, that were not checked. Without `is_verbose`, only
    /// warnings are returned.
    pub(crate) fn unchecked(&self, is_verbose: bool) -> Vec<Notice> {
        let is_shown = |notice: &Notice| is_verbose || notice.severity > Severity::Info;
        let mut notices: Vec<Notice> =
            self.notices.iter().filter(|notice| is_shown(notice)).cloned().collect();
        if !notices.is_empty() {
            // A skipped file may still have been read, through a `$ref` or because it was also named
            // directly.
            let mut reported: HashSet<PathBuf> = self.files().map(resolve).collect();
            notices.retain(|notice| {
                notice.reason.source.path().is_none_or(|path| reported.insert(resolve(path)))
            });
        }
        notices.extend(self.servers.iter().flat_map(|server| Notice::of_server(server, is_verbose)));
        notices
    }
}

pub(crate) fn load_all(inputs: &[Input], options: &Options) -> Loaded {
    let mut loader = Loader {
        options,
        loaded: Loaded::default(),
        seen: HashSet::new(),
        lone_tools: BTreeMap::new(),
        possible_lone_tools: Vec::new(),
        code: CodeFiles::default(),
        folders_without_tool_files: Vec::new(),
    };
    for input in inputs {
        match input {
            Input::Stdin => {
                let source = options.files.open_standard_input();
                loader.loaded.keep(source.and_then(|source| load_source(source, options)));
            }
            // A glob such as `*.yaml` may match an overlay beside its document.
            Input::Path(path) | Input::Former(path, _)
                if inputs.len() > 1 && options.select.overlays.include(path) => {}
            Input::Path(path) => loader.load_path(path, &options.exclusions),
            Input::Former(path, exclusions) => loader.load_path(path, exclusions),
            Input::Found(path) => {
                loader.load_found_file(path);
            }
            Input::Package(files) => loader.code.add_package(files),
        }
    }
    let Loader { mut loaded, lone_tools, possible_lone_tools, code, mut folders_without_tool_files, .. } =
        loader;
    for (folder, notice) in possible_lone_tools {
        let is_beside_lone_tools = lone_tools.contains_key(&folder);
        loaded.notices.push(if is_beside_lone_tools { Notice::warning(notice.reason) } else { notice });
    }
    loaded.has_lone_tool = !lone_tools.is_empty();
    for (folder, sources) in lone_tools.into_values() {
        loaded.keep(join_lone_tools(&folder, sources));
    }
    let (mut from_code, inputs_with_code) = code.load(options);
    from_code.servers.retain(|server| !only_repeats_tool_files(server, &loaded));
    loaded.append(from_code);
    folders_without_tool_files.retain(|folder| !inputs_with_code.contains(folder));
    for folder in folders_without_tool_files {
        if options.files.is_revision() {
            loaded.missing.push(folder);
        } else {
            loaded.errors.push(Error::in_file(&folder, Cause::NothingFound));
        }
    }
    loaded
}

/// Whether the code takes all its tools from files that were already loaded, such as a `tools.json`, and
/// has nothing else.
fn only_repeats_tool_files(server: &Server, loaded: &Loaded) -> bool {
    let is_loaded = |path: &Path| {
        search::has_tool_extension(path)
            && loaded.servers.iter().flat_map(Server::files).any(|file| without_leading_dot(file) == path)
    };
    server.items().next().is_none()
        && server
            .tools()
            .all(|tool| tool.name_node().and_then(|name| name.source().id.path()).is_some_and(is_loaded))
}

struct Loader<'a> {
    options: &'a Options,
    loaded: Loaded,
    /// The files that gave a server or an error, so that a file that is named twice is loaded once.
    seen: HashSet<PathBuf>,
    /// The files that each contain a single tool, grouped by the canonical path of their folder. Each value
    /// starts with the folder's path as the user first wrote it.
    lone_tools: BTreeMap<PathBuf, (PathBuf, Vec<Source>)>,
    /// The notices about skipped files that may have been meant as single tools, each with its canonical
    /// folder.
    possible_lone_tools: Vec<(PathBuf, Notice)>,
    /// Source files are read last, a whole package at a time.
    code: CodeFiles,
    folders_without_tool_files: Vec<PathBuf>,
}

impl Loader<'_> {
    fn load_path(&mut self, path: &Path, exclusions: &Exclusions) {
        let files = &self.options.files;
        if files.is_folder(path) {
            self.search(path, exclusions);
        } else if exclusions.cover(files, path) {
            self.exclude(path);
        } else if files.is_revision() && !files.exists(path) {
            self.loaded.missing.push(path.to_owned());
        } else if let Some(language) = Language::of(path) {
            self.code.add_named(files, path, language);
        } else if self.seen.insert(self.identity(path)) {
            let mut tree = Tree::default();
            let roots = files.open(path).and_then(|source| tree.add_stream(source));
            match roots.and_then(|roots| shape::detect(&tree, &roots).map_err(|mismatch| mismatch.error)) {
                Ok(shape) => self.add(path, tree, shape),
                Err(error) => self.loaded.errors.push(error),
            }
        }
    }

    fn search(&mut self, folder: &Path, exclusions: &Exclusions) {
        let files = &self.options.files;
        let mut found_any = false;
        let mut source_files: Vec<PathBuf> = Vec::new();
        for candidate in search::candidates(files, folder) {
            match candidate {
                Ok(file) if exclusions.cover(files, &file) => self.exclude(&file),
                Ok(file) if Language::of(&file).is_some() => source_files.push(file),
                Ok(file) => found_any |= self.load_found_file(&file),
                Err(error) => self.loaded.errors.push(error),
            }
        }
        self.loaded.notices.extend(self.code.add_found(self.options, folder, source_files));
        if self.options.is_verbose && !files.is_revision() {
            let unsearched = files.unsearched(folder, search::is_candidate);
            self.loaded.notices.extend(unsearched.into_iter().map(Notice::info));
        }
        if !found_any {
            self.folders_without_tool_files.push(folder.to_owned());
        }
    }

    fn exclude(&mut self, path: &Path) {
        let reason = Cause::PassedOver("the config's `exclude` names it".to_owned());
        self.loaded.notices.push(Notice::info(Error::in_file(path, reason)));
    }

    /// Loads a file that a search found. Returns whether it was treated as a tool file.
    fn load_found_file(&mut self, path: &Path) -> bool {
        let identity = self.identity(path);
        if self.seen.contains(&identity) {
            return true;
        }
        if self.options.select.overlays.include(path) {
            return false;
        }
        match triage(&self.options.files, path) {
            Triage::Tools(tree, shape) => self.add(path, *tree, shape),
            Triage::Broken(error) => self.loaded.errors.push(error),
            Triage::PassedOver { notice, may_be_lone_tool } => {
                if may_be_lone_tool {
                    self.possible_lone_tools.push((self.identity(folder_of(path)), notice));
                } else {
                    self.loaded.notices.push(notice);
                }
                return false;
            }
        }
        self.seen.insert(identity);
        true
    }

    fn add(&mut self, path: &Path, tree: Tree, shape: Shape) {
        if matches!(&shape, Shape::Tools(list) if list.is_lone_tool) {
            let folder = folder_of(path);
            let entry = self.lone_tools.entry(self.identity(folder));
            let (_, sources) = entry.or_insert_with(|| (folder.to_owned(), Vec::new()));
            sources.extend(tree.into_sources());
        } else {
            self.loaded.keep(build(tree, shape, self.options));
        }
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.options.files.canonical(path).unwrap_or_else(|_| path.to_owned())
    }
}

/// Makes one server from the single-tool files of a folder. They are parsed again, because a server has one
/// tree.
fn join_lone_tools(folder: &Path, sources: Vec<Source>) -> Result<Server, Error> {
    let id = match &sources[..] {
        [only] => only.id.clone(),
        _ => SourceId::file(folder),
    };
    let mut tree = Tree::default();
    let mut lists: Vec<ToolList> = Vec::new();
    for source in sources {
        let root = tree.add(source)?;
        if let Ok(Shape::Tools(list)) = shape::detect(&tree, &[root]) {
            lists.push(list);
        }
    }
    let tools = lists.iter().flat_map(|list| &list.tools).copied().collect();
    tool_list::load(id, tree, ToolList { tools, ..lists.swap_remove(0) })
}
