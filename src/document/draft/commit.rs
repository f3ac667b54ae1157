//! Makes a draft's changes in its tree. A container is changed in place where possible, so that the nodes that no
//! change touches keep their ids, their ancestors and their places.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::{Draft, Slot, SlotId};
use crate::document::{
    Node, NodeId,
    tree::{Link, Member, NodeData},
};

struct Commit<'t> {
    draft: Draft<'t>,
    /// The nodes that have YAML aliases.
    anchors: FxHashSet<NodeId>,
    /// The nodes that are no longer members of the container that they are written in.
    dropped: FxHashSet<NodeId>,
}

impl Draft<'_> {
    pub(crate) fn commit(self) {
        let mut roots: Vec<SlotId> = self.roots.values().copied().collect();
        roots.retain(|&root| self.slot(root).is_changed);
        roots.sort_unstable_by_key(|root| root.0);
        let anchors = self.tree.aliases.iter().map(|&(anchor, _)| anchor).collect();
        let mut commit = Commit { draft: self, anchors, dropped: FxHashSet::default() };
        for root in roots {
            commit.change_in_place(root);
        }

        let Commit { draft: Draft { tree, .. }, dropped, .. } = commit;
        let mut duplicates = std::mem::take(&mut tree.duplicate_keys);
        duplicates.retain(|pair| !tree.node(pair.kept).ancestors().any(|node| dropped.contains(&node.id())));
        tree.duplicate_keys = duplicates;
        tree.sharing = OnceLock::new();
    }
}

impl Commit<'_> {
    fn change_in_place(&mut self, slot: SlotId) -> NodeId {
        let id = self.draft.slot(slot).node;
        let before = self.draft.tree.remember_as_written(id);
        // The aliases of an anchor share everything inside it.
        let is_anchor = self.anchors.contains(&id);
        let members = self.members(slot, (!is_anchor).then_some(id));

        let written = self.draft.tree.node(id);
        let kept: FxHashSet<NodeId> = members.iter().map(|member| member.value).collect();
        let own = written.items().chain(written.entries().map(|(_, value)| value));
        let own = own.filter(|member| member.parent().map(Node::id) == Some(id)).map(Node::id);
        let dropped: Vec<NodeId> = own.filter(|member| !kept.contains(member)).collect();
        if is_anchor {
            self.keep_for_aliases(id, before, &dropped);
        } else {
            self.dropped.extend(dropped);
        }
        self.fill(id, &members);
        id
    }

    /// The aliases still have the members that the anchor lost, so those get the anchor's old state as their parent.
    fn keep_for_aliases(&mut self, anchor: NodeId, before: NodeData, dropped: &[NodeId]) {
        let tree = &mut *self.draft.tree;
        let parent = tree.store_copy(anchor, before);
        for &node in dropped {
            if let Link::Member { member, .. } = tree.remember_as_written(node).link {
                tree.nodes[node.0 as usize].link = Link::Member { parent, member };
            }
        }
    }

    /// `owner` is the container, if the members that are written in it may be changed in place.
    fn members(&mut self, container: SlotId, owner: Option<NodeId>) -> Vec<Member> {
        let slots: Vec<SlotId> = self.draft.members(container).collect();
        let member = |slot: SlotId| {
            let Slot { node, key, is_changed, is_copy, .. } = *self.draft.slot(slot);
            let written = self.draft.tree.node(node);
            let key_offset = written.span().start as u32;
            let is_owned = owner.is_some() && written.parent().map(Node::id) == owner;
            let value = if is_copy || (is_changed && !is_owned) {
                self.new_node(slot)
            } else if is_changed {
                self.change_in_place(slot)
            } else {
                node
            };
            Member { key, key_offset, value }
        };
        slots.into_iter().map(member).collect()
    }

    fn new_node(&mut self, slot: SlotId) -> NodeId {
        let original = self.draft.slot(slot).node;
        let data = NodeData { link: Link::Detached, ..*self.draft.tree.data(original) };
        let id = self.draft.tree.store_copy(original, data);
        if self.draft.node(slot).scalar().is_none() {
            let members = self.members(slot, None);
            self.fill(id, &members);
        }
        id
    }

    /// Gives the container these members. A member that already has a parent keeps it, with its written index.
    fn fill(&mut self, parent: NodeId, members: &[Member]) {
        let tree = &mut *self.draft.tree;
        let content = tree.store_members(tree.data(parent).kind, members);
        tree.nodes[parent.0 as usize] = tree.with_key_bits(NodeData { content, ..*tree.data(parent) });
        for (member, &Member { value, .. }) in (content.start..).zip(members) {
            let link = &mut tree.nodes[value.0 as usize].link;
            if matches!(link, Link::Detached) {
                *link = Link::Member { parent, member };
            }
        }
    }
}
