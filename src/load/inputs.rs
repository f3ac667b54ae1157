//! Turns what the user named into servers. A bad input becomes an error, and the others still load.

use std::{
    collections::{BTreeMap, HashSet},
    path::{Path, PathBuf},
};

use super::{
    Options, SNAPSHOT_KEY, STANDARD_INPUT, Store, build, load_source, search,
    shape::{self, Shape, ToolList},
    tool_list,
};
use crate::{
    document::{Error, Source, Tree},
    model::Server,
};

pub(crate) const NOTHING_FOUND: &str = "no tool files or OpenAPI documents were found in this folder";

pub(crate) enum Input {
    StandardInput,
    /// A file that must hold tools, or a folder to search.
    Path(PathBuf),
}

#[derive(Default)]
pub(crate) struct Loaded {
    pub(crate) servers: Vec<Server>,
    pub(crate) errors: Vec<Error>,
    /// The inputs for which a revision has no tools. On disk, that is an error.
    pub(crate) missing: Vec<PathBuf>,
}

impl Loaded {
    pub(crate) fn keep(&mut self, server: Result<Server, Error>) {
        match server {
            Ok(server) => self.servers.push(server),
            Err(error) => self.errors.push(error),
        }
    }

    pub(crate) fn append(&mut self, mut more: Self) {
        self.servers.append(&mut more.servers);
        self.errors.append(&mut more.errors);
        self.missing.append(&mut more.missing);
    }
}

pub(crate) fn load_all(inputs: &[Input], options: &Options) -> Loaded {
    let mut loader =
        Loader { options, loaded: Loaded::default(), seen: HashSet::new(), lone_tools: BTreeMap::new() };
    let store = &options.store;
    for input in inputs {
        match input {
            Input::StandardInput => {
                let source = Source::read(STANDARD_INPUT, std::io::stdin().lock(), 0);
                loader.loaded.keep(source.and_then(|source| load_source(source, None, options)));
            }
            Input::Path(folder) if store.is_folder(folder) => loader.search(folder),
            Input::Path(file) if options.exclusions.cover(store, file) => {}
            Input::Path(file) if matches!(store, Store::Revision(_)) && !store.has(file) => {
                loader.loaded.missing.push(file.clone())
            }
            Input::Path(file) => {
                loader.file(file, false);
            }
        }
    }
    for (folder, sources) in std::mem::take(&mut loader.lone_tools).into_values() {
        loader.loaded.keep(join_lone_tools(&folder, sources));
    }
    loader.loaded
}

struct Loader<'a> {
    options: &'a Options,
    loaded: Loaded,
    /// The files that gave a server or an error, so that one named twice counts once.
    seen: HashSet<PathBuf>,
    /// By canonical folder: the folder as it was first written, and its files that each hold one bare tool.
    lone_tools: BTreeMap<PathBuf, (PathBuf, Vec<Source>)>,
}

impl Loader<'_> {
    fn search(&mut self, folder: &Path) {
        let (store, mut found_any) = (&self.options.store, false);
        for candidate in search::candidates(store, folder) {
            match candidate {
                Ok(file) if self.options.exclusions.cover(store, &file) => {}
                Ok(file) => found_any |= self.file(&file, true),
                Err(error) => self.loaded.errors.push(error),
            }
        }
        if !found_any && matches!(store, Store::Revision(_)) {
            self.loaded.missing.push(folder.to_owned());
        } else if !found_any {
            self.loaded.errors.push(Error::in_file(folder.display(), NOTHING_FOUND));
        }
    }

    /// Returns whether the file was taken for a tool file, which one that the user named always is.
    fn file(&mut self, path: &Path, was_searched_for: bool) -> bool {
        let store = &self.options.store;
        let identity = store.canonical(path).unwrap_or_else(|_| path.to_owned());
        if self.seen.contains(&identity) {
            return true;
        }
        let mut tree = Tree::default();
        let roots = store.open(path).and_then(|source| tree.add_stream(source));
        let was_parsed =
            roots.as_ref().is_ok_and(|roots| roots.len() == 1 && !tree.node(roots[0]).has(SNAPSHOT_KEY));
        match roots.and_then(|roots| shape::detect(&tree, &roots)) {
            Err(_) if was_searched_for && (was_parsed || !search::has_tool_marks(store, path)) => {
                return false;
            }
            Ok(Shape::Tools(list)) if was_searched_for && !list.is_certain => return false,
            Ok(Shape::Tools(list)) if list.is_lone_tool => {
                let folder =
                    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
                let key = store.canonical(folder).unwrap_or_else(|_| folder.to_owned());
                self.lone_tools
                    .entry(key)
                    .or_insert_with(|| (folder.to_owned(), Vec::new()))
                    .1
                    .extend(tree.into_sources());
            }
            shape => self.loaded.keep(shape.and_then(|shape| build(tree, shape, Some(path), self.options))),
        }
        self.seen.insert(identity)
    }
}

/// Parses the files again, now into one tree.
fn join_lone_tools(folder: &Path, sources: Vec<Source>) -> Result<Server, Error> {
    let name = match &sources[..] {
        [only] => only.name.clone(),
        _ => folder.display().to_string(),
    };
    let mut tree = Tree::default();
    let mut lists: Vec<ToolList> = Vec::new();
    for source in sources {
        let root = tree.add(source)?;
        if let Shape::Tools(list) = shape::detect(&tree, &[root])? {
            lists.push(list);
        }
    }
    let tools = lists.iter().flat_map(|list| &list.tools).copied().collect();
    tool_list::load(name, tree, &ToolList { tools, ..lists.swap_remove(0) })
}
