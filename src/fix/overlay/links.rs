//! Follows the `$ref`s that an overlay's target can step through: those that lead into any file but the main one.

use std::path::PathBuf;

use rustc_hash::FxHashMap;

use crate::{
    document::Node,
    files::resolve,
    model::{Server, reference},
};

pub(super) struct Links<'a> {
    server: &'a Server,
    /// The root of each loaded file but the main one, by its canonical path.
    roots: FxHashMap<PathBuf, Node<'a>>,
}

impl<'a> Links<'a> {
    pub(super) fn new(server: &'a Server) -> Self {
        let with_path = |root: Node<'a>| Some((resolve(root.source().id.path()?), root));
        Self { server, roots: server.tree.document_roots().skip(1).filter_map(with_path).collect() }
    }

    pub(super) fn follow(&self, holder: Node<'a>) -> Option<Node<'a>> {
        let written = holder.get("$ref").filter(|_| !self.roots.is_empty())?;
        let (address, pointer) = reference::split(written.as_str()?);
        if reference::is_remote(&address) {
            return None;
        }
        let base = if written.is_in_overlay() { self.server.document() } else { written };
        let base = base.source().id.path().map(resolve).unwrap_or_default();
        let file = if address.is_empty() { base } else { resolve(&base.with_file_name(&*address)) };
        self.roots.get(&file)?.at_pointer(&pointer)
    }

    /// The text under a key of the object, or of the object that its link leads to.
    pub(super) fn text_at(&self, object: Node<'a>, key: &str) -> Option<&'a str> {
        object.str_at(key).or_else(|| self.follow(object)?.str_at(key))
    }
}
