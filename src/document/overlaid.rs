//! What a tree remembers of its files after OpenAPI overlays have changed it.
//!
//! A node's parent and key are then those of the changed document. Its file, span and pointer still say where its
//! text is written, which may be in an overlay.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::{Node, NodeId, Source, Tree, tree::NodeData};

#[derive(Clone, Default)]
pub(super) struct Overlaid {
    /// The overlays are the sources that come right after the main file.
    overlay_count: usize,
    /// The written node that each copy was made from.
    originals: FxHashMap<NodeId, NodeId>,
    /// The data that each node had before it was changed in place.
    earlier_data: FxHashMap<NodeId, NodeData>,
    unchanged_tree: OnceLock<Box<Tree>>,
}

impl Tree {
    /// Marks every source after the first as an overlay.
    pub(crate) fn mark_overlays(&mut self) {
        self.overlaid.overlay_count = self.sources.len() - 1;
    }

    pub(crate) fn overlays(&self) -> &[Source] {
        self.sources.get(1..=self.overlaid.overlay_count).unwrap_or_default()
    }

    /// The root of each file that is not an overlay, starting with the main file.
    pub(crate) fn document_roots(&self) -> impl Iterator<Item = Node<'_>> {
        let others = self.overlaid.overlay_count + 1..self.sources.len();
        [0].into_iter().chain(others).flat_map(|source| self.roots(source))
    }

    pub(super) fn has_overlaid_changes(&self) -> bool {
        !self.overlaid.earlier_data.is_empty()
    }

    /// The tree as it was before any overlay changed it. Its nodes have the same ids.
    pub(super) fn without_overlaid_changes(&self) -> &Self {
        self.overlaid.unchanged_tree.get_or_init(|| {
            let mut tree = Self { overlaid: Overlaid::default(), sharing: OnceLock::new(), ..self.clone() };
            for (&id, &data) in &self.overlaid.earlier_data {
                tree.nodes[id.0 as usize] = data;
            }
            Box::new(tree)
        })
    }

    /// Pairs of a written node and a copy of it.
    pub(super) fn copies(&self) -> impl Iterator<Item = (NodeId, NodeId)> {
        self.overlaid.originals.iter().map(|(&copy, &original)| (original, copy))
    }

    pub(super) fn data_as_written(&self, id: NodeId) -> &NodeData {
        self.overlaid.earlier_data.get(&id).unwrap_or(self.data(id))
    }

    /// Call this before a node is changed in place.
    pub(super) fn remember_as_written(&mut self, id: NodeId) -> NodeData {
        *self.overlaid.earlier_data.entry(id).or_insert(self.nodes[id.0 as usize])
    }

    pub(super) fn store_copy(&mut self, original: NodeId, data: NodeData) -> NodeId {
        let copy = self.store_node(data);
        self.overlaid.originals.insert(copy, original);
        copy
    }
}

impl<'a> Node<'a> {
    /// The parsed node that has this node's text. It differs from `written` only for a value that an overlay copied.
    pub(super) fn original(self) -> Self {
        let written = self.written();
        self.tree.overlaid.originals.get(&written.id).map_or(written, |&original| self.with_id(original))
    }

    /// Whether an overlay changed something inside this container.
    pub(crate) fn has_overlaid_changes(self) -> bool {
        let written = self.tree.data_as_written(self.original().id).content.range();
        let is_in_document = !self.is_in_overlay();
        is_in_document && written != self.tree.data(self.written().id).content.range()
    }

    pub(crate) fn is_in_overlay(self) -> bool {
        (1..=self.tree.overlaid.overlay_count).contains(&self.source_index())
    }

    /// Whether overlays have put this node's text in more than one place.
    pub(crate) fn is_repeated_by_overlay(self) -> bool {
        let original = self.original();
        let copies = self.tree.copies().filter(|&(copied, _)| copied == original.id).count();
        copies > usize::from(original.is_in_overlay())
    }

    /// The root of the file that the node is part of. For text that an overlay adds, that is the file that it is
    /// added to.
    pub(crate) fn home(self) -> Self {
        self.ancestors().last().unwrap_or(self)
    }

    pub(crate) fn is_in_main_file(self) -> bool {
        self.home().source_index() == 0
    }
}
