//! Records how the aliases of each YAML anchor use it, so that a fix to the anchor does not change the
//! aliases by accident.

use rustc_hash::FxHashMap;

use super::{Node, NodeId, Tree, tree::Link};

/// The value of one of these keywords is data, even if it looks like a schema.
pub(crate) const DATA_KEYS: [&str; 5] = ["const", "default", "enum", "example", "examples"];

#[derive(Clone, Copy, Default)]
pub(crate) struct Sharing {
    /// Whether an alias is merged with `<<` into a mapping, which may override some of the anchor's keys.
    pub(crate) is_merged: bool,
    /// Whether an alias is used as data, for example under `default`, while the anchor is a schema, or the
    /// other way round.
    pub(super) has_other_role: bool,
}

impl<'a> Node<'a> {
    /// Returns `None` unless the node is an anchor that has aliases.
    pub(crate) fn sharing(self) -> Option<Sharing> {
        self.tree.sharing.get_or_init(|| sharing_by_anchor(self.tree)).get(&self.id).copied()
    }

    /// The nearest keyword of `DATA_KEYS` that the node is under, or `None` if the node is not data.
    fn data_key(self) -> Option<&'a str> {
        let is_keyword = |node: &Self| node.parent().and_then(Node::key) != Some("properties");
        self.ancestors().filter(is_keyword).filter_map(Node::key).find(|key| DATA_KEYS.contains(key))
    }
}

fn sharing_by_anchor(tree: &Tree) -> FxHashMap<NodeId, Sharing> {
    let mut anchors: FxHashMap<NodeId, Sharing> = FxHashMap::default();
    for &(anchor, alias) in &tree.aliases {
        let sharing = anchors.entry(anchor).or_default();
        sharing.is_merged |= matches!(tree.data(alias).link, Link::MergedInto(_));
        let role = tree.node(anchor).data_key();
        // An anchor that is outside every schema, as in a list of definitions, counts neither as a schema nor as data.
        let is_in_schema =
            || tree.node(anchor).ancestors().any(|node| node.has("type") || node.has("properties"));
        sharing.has_other_role |= tree.node(alias).data_key() != role && (role.is_some() || is_in_schema());
    }
    anchors
}
