//! How the aliases of a YAML anchor use it.

use rustc_hash::FxHashMap;

use super::{Node, NodeId, Tree, tree::Link};

/// Under these keys, what looks like a schema is a value.
const DATA_KEYS: [&str; 5] = ["const", "default", "enum", "example", "examples"];

#[derive(Clone, Copy, Default)]
pub(crate) struct Sharing {
    /// After a `<<`, where the mapping may override some of its keys.
    pub(crate) is_merged: bool,
    /// As a value where the anchor is a schema, or the other way round.
    pub(super) has_other_role: bool,
}

impl<'a> Node<'a> {
    /// `None` unless the node is an anchor that has aliases.
    pub(crate) fn sharing(self) -> Option<Sharing> {
        self.tree.sharing.get_or_init(|| survey(self.tree)).get(&self.id).copied()
    }

    fn data_key(self) -> Option<&'a str> {
        let is_keyword = |node: &Self| node.parent().and_then(Node::key) != Some("properties");
        self.ancestors().filter(is_keyword).filter_map(Node::key).find(|key| DATA_KEYS.contains(key))
    }
}

fn survey(tree: &Tree) -> FxHashMap<NodeId, Sharing> {
    let mut anchors: FxHashMap<NodeId, Sharing> = FxHashMap::default();
    for &(anchor, alias) in &tree.aliases {
        let sharing = anchors.entry(anchor).or_default();
        sharing.is_merged |= matches!(tree.data(alias).link, Link::MergedInto(_));
        let role = tree.node(anchor).data_key();
        // An anchor outside every schema, in a list of definitions, takes the role of its aliases.
        let is_in_schema =
            || tree.node(anchor).ancestors().any(|node| node.has("type") || node.has("properties"));
        sharing.has_other_role |= tree.node(alias).data_key() != role && (role.is_some() || is_in_schema());
    }
    anchors
}
