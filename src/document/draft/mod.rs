//! A draft collects changes to parsed documents, and `commit` then makes them in the tree.
//!
//! A container is unfolded only when something looks inside it. Each use of a YAML anchor is unfolded by itself, so a
//! change to one use leaves the others alone.

mod commit;

use rustc_hash::FxHashMap;

use super::{
    Node, NodeId, Tree,
    tree::{Extent, MAX_SMALL_OBJECT_KEYS},
};

/// One position in a draft.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SlotId(u32);

struct Slot {
    /// The written node that gives the slot its kind, its text and its place.
    node: NodeId,
    /// Empty for an item of a list.
    key: Extent,
    parent: Option<SlotId>,
    /// `None` until the container is unfolded. A removed member stays in the list.
    members: Option<Vec<SlotId>>,
    is_removed: bool,
    /// Whether anything inside the slot was added, replaced or removed.
    is_changed: bool,
    /// Whether the value was copied here from another place.
    is_copy: bool,
}

pub(crate) struct Draft<'t> {
    pub(crate) tree: &'t mut Tree,
    slots: Vec<Slot>,
    /// The slot of each node that was opened as a root.
    roots: FxHashMap<NodeId, SlotId>,
    /// The members of each large object that has been searched, by key.
    indexes: FxHashMap<SlotId, FxHashMap<Box<str>, SlotId>>,
}

impl<'t> Draft<'t> {
    pub(crate) fn new(tree: &'t mut Tree) -> Self {
        Self { tree, slots: Vec::new(), roots: FxHashMap::default(), indexes: FxHashMap::default() }
    }

    /// The slot of a file's root, or of a value that is only read.
    pub(crate) fn open(&mut self, root: NodeId) -> SlotId {
        if let Some(&known) = self.roots.get(&root) {
            return known;
        }
        let slot = self.add_slot(root, Extent::default(), None);
        self.roots.insert(root, slot);
        slot
    }

    pub(crate) fn slot_count(&self) -> usize {
        self.slots.len()
    }

    /// The written node. For a container, its members may be outdated.
    pub(crate) fn node(&self, slot: SlotId) -> Node<'_> {
        self.tree.node(self.slot(slot).node)
    }

    pub(crate) fn key(&self, slot: SlotId) -> &str {
        self.tree.text(self.slot(slot).key)
    }

    pub(crate) fn parent(&self, slot: SlotId) -> Option<SlotId> {
        self.slot(slot).parent
    }

    /// How many containers are around the slot.
    pub(crate) fn depth(&self, slot: SlotId) -> usize {
        std::iter::successors(self.parent(slot), |&outer| self.parent(outer)).count()
    }

    /// The entries of an object, or the items of a list.
    pub(crate) fn members(&mut self, container: SlotId) -> impl Iterator<Item = SlotId> + use<'_, 't> {
        self.unfold(container);
        let draft = &*self;
        let all = draft.slot(container).members.iter().flatten().copied();
        all.filter(|&member| !draft.slot(member).is_removed)
    }

    pub(crate) fn get(&mut self, object: SlotId, key: &str) -> Option<SlotId> {
        let node = self.node(object);
        if !node.is_object() || (!self.slot(object).is_changed && !node.has(key)) {
            return None;
        }
        self.unfold(object);
        let Self { tree, slots, indexes, .. } = self;
        let members = slots[object.0 as usize].members.as_deref().unwrap_or_default();
        let key_of = |member: SlotId| tree.text(slots[member.0 as usize].key);
        let latest = if members.len() <= MAX_SMALL_OBJECT_KEYS {
            members.iter().rev().find(|&&member| key_of(member) == key)
        } else {
            let index = || members.iter().map(|&member| (key_of(member).into(), member)).collect();
            indexes.entry(object).or_insert_with(index).get(key)
        };
        latest.copied().filter(|member| !slots[member.0 as usize].is_removed)
    }

    /// A deep copy that is in no container yet. It keeps the key of the original.
    pub(crate) fn copy(&mut self, original: SlotId) -> SlotId {
        let Slot { node, key, is_changed, .. } = *self.slot(original);
        let copy = self.add_slot(node, key, None);
        let originals: Vec<SlotId> = self.members(original).collect();
        let members: Vec<SlotId> = originals.into_iter().map(|member| self.copy(member)).collect();
        for &member in &members {
            self.slot_mut(member).parent = Some(copy);
        }
        let slot = self.slot_mut(copy);
        slot.members = Some(members);
        slot.is_changed = is_changed;
        slot.is_copy = true;
        copy
    }

    /// Adds a copy as the last member. An object must not have its key yet.
    pub(crate) fn append(&mut self, container: SlotId, copy: SlotId) {
        self.unfold(container);
        if self.node(container).is_array() {
            self.slot_mut(copy).key = Extent::default();
        }
        let key = self.slot(copy).key;
        if let Some(index) = self.indexes.get_mut(&container) {
            index.insert(self.tree.text(key).into(), copy);
        }
        self.slot_mut(copy).parent = Some(container);
        self.slot_mut(container).members.get_or_insert_default().push(copy);
        self.mark_changed(Some(container));
    }

    /// Gives the slot the value of a copy, which must not be used afterwards.
    pub(crate) fn replace(&mut self, slot: SlotId, copy: SlotId) {
        let Slot { node, is_changed, .. } = *self.slot(copy);
        let members = self.slot_mut(copy).members.take();
        for &member in members.iter().flatten() {
            self.slot_mut(member).parent = Some(slot);
        }
        self.indexes.remove(&slot);
        let replaced = self.slot_mut(slot);
        *replaced = Slot { node, members, is_changed, is_copy: true, ..*replaced };
        self.mark_changed(self.parent(slot));
    }

    pub(crate) fn remove(&mut self, slot: SlotId) {
        self.slot_mut(slot).is_removed = true;
        self.mark_changed(self.parent(slot));
    }

    fn mark_changed(&mut self, mut container: Option<SlotId>) {
        while let Some(unmarked) = container.filter(|&slot| !self.slot(slot).is_changed) {
            self.slot_mut(unmarked).is_changed = true;
            container = self.parent(unmarked);
        }
    }

    fn unfold(&mut self, container: SlotId) {
        if self.slot(container).members.is_some() || self.node(container).scalar().is_some() {
            return;
        }
        let written = self.tree.data(self.slot(container).node).content.range();
        let add = |index: usize| {
            let member = self.tree.members[index];
            self.add_slot(member.value, member.key, Some(container))
        };
        let members: Vec<SlotId> = written.map(add).collect();
        self.slot_mut(container).members = Some(members);
    }

    fn add_slot(&mut self, node: NodeId, key: Extent, parent: Option<SlotId>) -> SlotId {
        let slot =
            Slot { node, key, parent, members: None, is_removed: false, is_changed: false, is_copy: false };
        self.slots.push(slot);
        SlotId(self.slots.len() as u32 - 1)
    }

    fn slot(&self, id: SlotId) -> &Slot {
        &self.slots[id.0 as usize]
    }

    fn slot_mut(&mut self, id: SlotId) -> &mut Slot {
        &mut self.slots[id.0 as usize]
    }
}
