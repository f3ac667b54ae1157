//! Reads which inputs and tools the config named at an earlier git revision.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    rc::Rc,
};

use super::{Paths, paths, select, snapshot_name};
use crate::{
    document::{Error, Tree},
    files::FileSystem,
    load::{Exclusions, Input, Select},
};

#[derive(Default)]
pub(crate) struct FormerInputs {
    files: Vec<PathBuf>,
    /// The path of each snapshot, by server name.
    pub(crate) snapshots: BTreeMap<String, PathBuf>,
    exclusions: Rc<Exclusions>,
}

impl FormerInputs {
    /// Reads only the keys that name inputs, because the other keys may refer to rules that do not exist in
    /// this version.
    pub(crate) fn read(revision: &FileSystem, config: &Path) -> Result<Self, Error> {
        let mut tree = Tree::default();
        let root = tree.add_toml(revision.open(config)?)?;
        let root = tree.node(root);
        let folder = config.parent().unwrap_or(Path::new(""));
        let mut snapshots: BTreeMap<String, PathBuf> = BTreeMap::new();
        for (name, server) in root.entries_at("servers") {
            let file =
                folder.join(server.str_at("snapshot").map_or_else(|| snapshot_name(name), str::to_owned));
            if revision.exists(&file) {
                snapshots.insert(name.to_owned(), file);
            }
        }
        // An entry of `files` that matched nothing at that revision is not an error: it only had no tools to compare.
        let (files, _) = Paths::read(folder, root.items_at("files"))?.find(revision);
        Ok(Self { files, snapshots, exclusions: Rc::new(paths::exclusions(folder, root)?) })
    }

    pub(crate) fn inputs(&self) -> impl Iterator<Item = Input> + '_ {
        let paths = self.files.iter().chain(self.snapshots.values());
        paths.map(|path| Input::Former(path.clone(), self.exclusions.clone()))
    }
}

/// The `[select]` of the config at the revision. A table that cannot be read never chose anything, so it counts as none.
pub(crate) fn former_select(revision: &FileSystem, config: &Path) -> Option<Select> {
    let mut tree = Tree::default();
    let root = tree.add_toml(revision.open(config).ok()?).ok()?;
    let root = tree.node(root);
    let keys = root.get("select")?.read().ok()?;
    select::read(keys, root, config.parent().unwrap_or(Path::new(""))).ok()
}
