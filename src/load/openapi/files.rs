//! Resolves `$ref` within and across the files of one document, and never leaves its root folder.

use std::{
    cell::OnceCell,
    path::{Path, PathBuf},
};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    document::{Cause, Error, Node, NodeId, Tree, pointer::pointer_steps},
    files::{FileSystem, repository_of, resolve},
    load::{Options, has_tool_extension},
    model::{
        Resources,
        reference::{self, Unresolved},
    },
    text::display::code,
};

/// The outer error stops the whole load. The inner error becomes a finding.
type Resolution<T> = Result<Result<T, Unresolved>, Error>;

struct File {
    root: NodeId,
    /// The canonical path of the file's folder.
    folder: PathBuf,
    resources: OnceCell<Resources>,
}

pub(super) struct Files {
    /// The files, in the same order as the tree's sources, but without the overlays.
    files: Vec<File>,
    by_path: FxHashMap<PathBuf, usize>,
    /// A cache of the file that each address leads to, by the referring file and the address as it is
    /// written.
    by_address: FxHashMap<(usize, String), Result<usize, Unresolved>>,
    /// The folder that references may not leave.
    boundary: PathBuf,
    file_system: FileSystem,
    /// The first file's folder as the user wrote it. It decides whether the other files are shown with
    /// relative paths.
    shown_folder: PathBuf,
    /// The files that an overlay could not look into.
    unreadable: FxHashSet<PathBuf>,
    /// The `target` of the overlay's action that removed a key from an object.
    removals: FxHashMap<(NodeId, String), NodeId>,
}

impl Files {
    pub(super) fn new(root: NodeId, path: Option<&Path>, options: &Options) -> Result<Self, Error> {
        let file_system = options.files.clone();
        let canonical = |path: &Path| {
            file_system.canonical(path).map_err(|error| {
                Error::in_file(path, Cause::Unreadable(format!("cannot be opened: {error}")))
            })
        };
        let shown_folder = path.and_then(Path::parent).unwrap_or(Path::new("")).to_owned();
        let folder = canonical(&Path::new(".").join(&shown_folder))?;
        let boundary = match &options.root {
            Some(boundary) => canonical(boundary)?,
            None => repository_of(&folder).or(folder.parent()).unwrap_or(&folder).to_owned(),
        };
        let mut by_path: FxHashMap<PathBuf, usize> = FxHashMap::default();
        if let Some(first_file) = path.and_then(|path| file_system.canonical(path).ok()) {
            by_path.insert(first_file, 0);
        }
        Ok(Self {
            boundary,
            by_path,
            by_address: FxHashMap::default(),
            files: vec![File { root, folder, resources: OnceCell::new() }],
            shown_folder,
            file_system,
            unreadable: FxHashSet::default(),
            removals: FxHashMap::default(),
        })
    }

    /// The node that the `$ref` of `holder` points at.
    pub(super) fn resolve(&mut self, tree: &mut Tree, holder: NodeId) -> Resolution<NodeId> {
        let from = base_of(tree, tree.node(holder));
        let written = tree.node(holder).str_at("$ref").unwrap_or_default().to_owned();
        let (address, fragment) = reference::split(&written);
        let file = match self.named_by_id(tree.node(holder), from, &written) {
            Some((file, resource)) => {
                let resource = tree.node(resource);
                let target = self.resources(file, resource).inside(resource, &fragment).map(Node::id);
                // Converters resolve `#/components/…` from the file's root even under an `$id`, so fall back
                // to that.
                if target.is_some() || !address.is_empty() {
                    return Ok(target.ok_or(Unresolved::NoSuchPlace));
                }
                from
            }
            None => match self.file_at(tree, from, &address)? {
                Ok(file) => file,
                Err(cause) => return Ok(Err(cause)),
            },
        };
        let root = tree.node(self.files[file].root);
        let target = if reference::is_pointer(&fragment) {
            root.at_pointer(&fragment)
        } else {
            self.resources(file, root).inside(root, &fragment)
        };
        if target.is_none() {
            self.check_not_removed(root, &fragment, tree.node(holder))?;
        }
        Ok(target.map(Node::id).ok_or(Unresolved::NoSuchPlace))
    }

    /// The root of the file that a `$ref`'s text leads into, unless that is the main file. A file that cannot be read
    /// gives no error here, because it may be a code sample, or of no use to the chosen operations.
    pub(super) fn other_file(&mut self, tree: &mut Tree, written: NodeId) -> Option<NodeId> {
        let from = file_of(tree, tree.node(written));
        let address = reference::split(tree.node(written).as_str()?).0.into_owned();
        if !address.is_empty() && !self.by_address.contains_key(&(from, address.clone())) {
            let path = self.locate(from, &address).ok()?;
            if (path.extension().is_some() && !has_tool_extension(&path)) || self.unreadable.contains(&path) {
                return None;
            }
            if self.open(tree, path.clone()).is_err() {
                self.unreadable.insert(path);
                return None;
            }
        }
        let file = self.file_at(tree, from, &address).ok()?.ok()?;
        (file > 0).then(|| self.files[file].root)
    }

    pub(super) fn record_removal(&mut self, object: NodeId, key: &str, action: NodeId) {
        self.removals.insert((object, key.to_owned()), action);
    }

    pub(super) fn remover_of(&self, object: NodeId, key: &str) -> Option<NodeId> {
        self.removals.get(&(object, key.to_owned())).copied()
    }

    /// If an overlay removed what a reference points at, the fault is the overlay's and not the reference's.
    fn check_not_removed(&self, root: Node<'_>, pointer: &str, holder: Node<'_>) -> Result<(), Error> {
        let mut reached = root;
        for step in pointer_steps(pointer) {
            match (reached.child(&step), self.remover_of(reached.id(), &step)) {
                (Some(next), _) => reached = next,
                (None, None) => break,
                (None, Some(action)) => {
                    let user = holder.get("$ref").unwrap_or(holder).place();
                    let message =
                        format!("this action removes {}, but {user} still refers to it", code(&step));
                    return Err(root.with_id(action).error(message));
                }
            }
        }
        Ok(())
    }

    /// The schema whose `$id` matches the reference's address, with its file. The reference's own file is searched
    /// first.
    fn named_by_id(&self, holder: Node<'_>, from: usize, written: &str) -> Option<(usize, NodeId)> {
        if written.starts_with('#') {
            let is_embedded = holder.ancestors().any(|node| node.str_at("$id").is_some());
            return is_embedded.then(|| (from, self.resources(from, holder).resource_of(holder)));
        }
        let absolute = self.resources(from, holder).absolute(holder, written);
        // Searching every file for every reference would take quadratic time. So for a `file:` address,
        // search only the reference's own file and the document's first file.
        let others = if absolute.starts_with("file:") { 0..1 } else { 0..self.files.len() };
        let mut files = [from].into_iter().chain(others);
        files.find_map(|file| Some((file, self.resources(file, holder).at_address(&absolute)?)))
    }

    /// The resources of a file. `node` is any node of the tree.
    fn resources(&self, file: usize, node: Node<'_>) -> &Resources {
        let File { root, folder, resources } = &self.files[file];
        resources.get_or_init(|| {
            let name = Path::new(&node.with_id(*root).source().name).file_name().unwrap_or_default();
            let path = folder.join(name).to_string_lossy().replace('\\', "/").replace(['#', '?', '%'], "_");
            Resources::of_document(node.with_id(*root), &format!("file:///{}", path.trim_start_matches('/')))
        })
    }

    fn file_at(&mut self, tree: &mut Tree, from: usize, address: &str) -> Resolution<usize> {
        if address.is_empty() {
            return Ok(Ok(from));
        }
        let key = (from, address.to_owned());
        if let Some(known) = self.by_address.get(&key) {
            return Ok(known.clone());
        }
        let file = match self.locate(from, address) {
            Ok(path) => Ok(self.open(tree, path)?),
            Err(cause) => Err(cause),
        };
        self.by_address.insert(key, file.clone());
        Ok(file)
    }

    fn locate(&self, from: usize, address: &str) -> Result<PathBuf, Unresolved> {
        let address = address.strip_prefix("file://").unwrap_or(address);
        if reference::is_remote(address) {
            return Err(Unresolved::Network);
        }
        let path = self
            .file_system
            .canonical(&self.files[from].folder.join(address))
            .map_err(|_| Unresolved::NoSuchFile)?;
        if !path.starts_with(&self.boundary) {
            return Err(Unresolved::OutsideRoot(self.shown(&self.boundary)));
        }
        if self.file_system.is_file(&path) { Ok(path) } else { Err(Unresolved::NoSuchFile) }
    }

    fn open(&mut self, tree: &mut Tree, path: PathBuf) -> Result<usize, Error> {
        if let Some(&file) = self.by_path.get(&path) {
            return Ok(file);
        }
        let root = tree.add(self.file_system.open(Path::new(&self.shown(&path)))?)?;
        self.files.push(File {
            root,
            folder: path.parent().unwrap_or(&path).to_owned(),
            resources: OnceCell::new(),
        });
        self.by_path.insert(path, self.files.len() - 1);
        Ok(self.files.len() - 1)
    }

    /// Shows a canonical path as the user would write it. It is absolute only if the document's path was.
    fn shown(&self, path: &Path) -> String {
        let relative = if self.shown_folder.is_relative() {
            pathdiff::diff_paths(path, resolve(Path::new(".")))
        } else {
            None
        };
        let shown = relative.unwrap_or_else(|| path.to_owned());
        if shown.as_os_str().is_empty() { ".".to_owned() } else { shown.display().to_string() }
    }
}

/// The file that has the node's text. An overlay's text counts as the main file's.
fn file_of(tree: &Tree, node: Node<'_>) -> usize {
    node.source_index().saturating_sub(tree.overlays().len())
}

/// The file that the `$ref` of `holder` is relative to.
fn base_of(tree: &Tree, holder: Node<'_>) -> usize {
    file_of(tree, holder.get("$ref").unwrap_or(holder))
}
