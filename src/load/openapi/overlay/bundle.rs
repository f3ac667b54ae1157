//! Shows a draft of a document as if its files were bundled into one.
//!
//! A `$ref` that leads into any file but the main one is called a link here. An object with a link seems to have the
//! members of the link's target. Every other `$ref` is plain text, as the Overlay Specification has it.

use crate::{
    document::{Cause, Draft, Error, Kind, MAX_NESTING, NodeId, SlotId, Tree, pointer::pointer_steps},
    load::openapi::{MAX_CHAIN_LENGTH, files::Files},
    model::reference,
};

/// The limit on what all actions together merge into a document.
const MAX_MERGED_BYTES: usize = 64 << 20;
/// The size that each value adds, on top of its text.
const VALUE_BYTES: usize = 32;

pub(super) struct Bundle<'t> {
    pub(super) draft: Draft<'t>,
    pub(super) files: &'t mut Files,
    pub(super) root: SlotId,
    merged_bytes: usize,
}

impl<'t> Bundle<'t> {
    pub(super) fn new(tree: &'t mut Tree, files: &'t mut Files, root: NodeId) -> Self {
        let mut draft = Draft::new(tree);
        Self { root: draft.open(root), draft, files, merged_bytes: 0 }
    }

    pub(super) fn error(&self, place: NodeId, cause: impl Into<Cause>) -> Error {
        self.draft.tree.node(place).error(cause)
    }

    /// The container that the slot's link leads to.
    pub(super) fn link(&mut self, holder: SlotId) -> Option<SlotId> {
        let written = self.draft.get(holder, "$ref")?;
        let written = self.draft.node(written).id();
        let root = self.files.other_file(self.draft.tree, written)?;
        let pointer = reference::split(self.draft.tree.node(written).as_str()?).1.into_owned();
        if !reference::is_pointer(&pointer) {
            return None;
        }
        let mut target = self.draft.open(root);
        for step in pointer_steps(&pointer) {
            target = match step.parse::<usize>() {
                Ok(index) if self.draft.node(target).is_array() => self.draft.members(target).nth(index)?,
                _ => self.draft.get(target, &step)?,
            };
        }
        self.draft.node(target).scalar().is_none().then_some(target)
    }

    /// The slots that a slot's links lead to, in order. It is empty for most slots, and for links that form a loop.
    fn linked(&mut self, holder: SlotId) -> Vec<SlotId> {
        let mut chain: Vec<SlotId> = Vec::new();
        while let Some(next) = self.link(chain.last().copied().unwrap_or(holder)) {
            if chain.len() == MAX_CHAIN_LENGTH {
                return Vec::new();
            }
            chain.push(next);
        }
        chain
    }

    /// The end of the slot's links, or else the slot itself.
    pub(super) fn resolved(&mut self, slot: SlotId) -> SlotId {
        self.linked(slot).pop().unwrap_or(slot)
    }

    pub(super) fn kind(&mut self, slot: SlotId) -> Kind {
        let resolved = self.resolved(slot);
        self.draft.node(resolved).kind()
    }

    /// A key beside a link comes before the same key behind it.
    pub(super) fn get(&mut self, object: SlotId, key: &str) -> Option<SlotId> {
        let own = self.draft.get(object, key);
        own.or_else(|| self.linked(object).into_iter().find_map(|linked| self.draft.get(linked, key)))
    }

    /// The links themselves are not among the members.
    pub(super) fn members(&mut self, container: SlotId) -> Vec<SlotId> {
        let mut members: Vec<SlotId> = Vec::new();
        let mut holder = container;
        for next in self.linked(container) {
            let link = self.draft.get(holder, "$ref");
            members.extend(self.draft.members(holder).filter(|&member| Some(member) != link));
            holder = next;
        }
        members.extend(self.draft.members(holder));
        members
    }

    /// Counts one value, without its members, against the limit. `action` is where an error is placed.
    pub(super) fn count(&mut self, value: SlotId, action: NodeId) -> Result<(), Error> {
        let text = self.draft.node(value).scalar().unwrap_or_default();
        self.merged_bytes += VALUE_BYTES + self.draft.key(value).len() + text.len();
        if self.merged_bytes > MAX_MERGED_BYTES {
            let limit = MAX_MERGED_BYTES >> 20;
            let message = format!("with this action, what the overlays add is past the limit of {limit} MiB");
            return Err(self.error(action, Cause::PastLimit(message)));
        }
        Ok(())
    }

    /// A copy of a value that is to go inside `depth` containers.
    pub(super) fn copy(&mut self, value: SlotId, depth: usize, action: NodeId) -> Result<SlotId, Error> {
        let mut pending: Vec<(SlotId, usize)> = vec![(value, depth)];
        while let Some((part, depth)) = pending.pop() {
            self.count(part, action)?;
            if depth > MAX_NESTING {
                let message =
                    format!("this action nests the document past the limit of {MAX_NESTING} levels");
                return Err(self.error(action, Cause::PastLimit(message)));
            }
            pending.extend(self.draft.members(part).map(|member| (member, depth + 1)));
        }
        Ok(self.draft.copy(value))
    }
}
