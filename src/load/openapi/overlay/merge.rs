//! Merges the value of an `update` or a `copy` into the values that an action selects.

use rustc_hash::FxHashSet;

use super::{actions::Version, bundle::Bundle};
use crate::{
    document::{Error, Kind, NodeId, SlotId},
    text::display::code,
};

/// OpenAPI allows values of several kinds under these keys, such as a string or a list under `type`.
const KEYS_OF_SEVERAL_KINDS: [&str; 9] =
    ["type", "items", "additionalProperties", "required", "example", "examples", "default", "const", "value"];

/// The three kinds of value that the specification tells apart.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Object,
    List,
    Primitive,
}

impl Shape {
    fn of(kind: Kind) -> Self {
        match kind {
            Kind::Object => Self::Object,
            Kind::Array => Self::List,
            _ => Self::Primitive,
        }
    }
}

pub(super) struct Merge<'m, 't> {
    bundle: &'m mut Bundle<'t>,
    version: Version,
    /// The action's `target`.
    action: NodeId,
    /// Each container, with a value that has been merged into it. Several links may lead to one container.
    done: FxHashSet<(SlotId, SlotId)>,
}

impl<'m, 't> Merge<'m, 't> {
    pub(super) fn new(bundle: &'m mut Bundle<'t>, version: Version, action: NodeId) -> Self {
        Self { bundle, version, action, done: FxHashSet::default() }
    }

    pub(super) fn run(mut self, targets: &[SlotId], value: SlotId) -> Result<(), Error> {
        let kinds: Vec<Kind> = targets.iter().map(|&target| self.bundle.kind(target)).collect();
        if self.version == Version::V1_1
            && let Some(other) = kinds.iter().find(|&&kind| Shape::of(kind) != Shape::of(kinds[0]))
        {
            let (first, other) = (kinds[0].noun(), other.noun());
            let message =
                format!("this target selects both {first} and {other}; narrow it to one kind of value");
            return Err(self.bundle.error(self.action, message));
        }
        let value_kind = self.bundle.draft.node(value).kind();
        for (&target, kind) in targets.iter().zip(kinds) {
            if kind == Kind::Array && value_kind != Kind::Array {
                self.append(target, value)?;
            } else if Shape::of(kind) == Shape::of(value_kind) {
                self.merge(target, value)?;
            } else {
                let (value, target) = (value_kind.noun(), kind.noun());
                let message = format!("this target selects {target}, and {value} cannot be merged into that");
                return Err(self.bundle.error(self.action, message));
            }
        }
        Ok(())
    }

    fn merge(&mut self, target: SlotId, value: SlotId) -> Result<(), Error> {
        let (old, new) = (self.bundle.kind(target), self.bundle.draft.node(value).kind());
        let members: Vec<SlotId> = self.bundle.draft.members(value).collect();
        match (Shape::of(old), Shape::of(new)) {
            (Shape::Object, Shape::Object) => self.merge_entries(target, value, &members),
            (Shape::List, Shape::List) => members.into_iter().try_for_each(|item| self.append(target, item)),
            (Shape::Primitive, Shape::Primitive) => self.replace(target, value),
            // The example in version 1.0 has keys with nothing after them, such as `components:`.
            _ if self.version == Version::V1_0 && new == Kind::Null => Ok(()),
            _ if self.version == Version::V1_0 && self.takes_any_kind(target) => self.replace(target, value),
            _ => Err(self.incompatible(target, value, old)),
        }
    }

    fn merge_entries(&mut self, target: SlotId, value: SlotId, entries: &[SlotId]) -> Result<(), Error> {
        // A value with a `$ref` is about the reference itself, and not about what that leads to.
        let is_about_reference = self.bundle.draft.get(value, "$ref").is_some();
        let resolved = if is_about_reference { target } else { self.bundle.resolved(target) };
        for &entry in entries {
            self.bundle.count(entry, self.action)?;
            let key = self.bundle.draft.key(entry).to_owned();
            let existing = if is_about_reference {
                self.bundle.draft.get(target, &key)
            } else {
                self.bundle.get(target, &key)
            };
            let owner = existing.and_then(|existing| self.bundle.draft.parent(existing)).unwrap_or(resolved);
            if !self.done.insert((owner, entry)) {
                continue;
            }
            match existing {
                Some(existing) => self.merge(existing, entry)?,
                None => self.add(owner, entry)?,
            }
        }
        Ok(())
    }

    fn append(&mut self, list: SlotId, item: SlotId) -> Result<(), Error> {
        let list = self.bundle.resolved(list);
        if self.done.insert((list, item)) {
            self.add(list, item)
        } else {
            self.bundle.count(item, self.action)
        }
    }

    fn add(&mut self, container: SlotId, value: SlotId) -> Result<(), Error> {
        let copy = self.bundle.copy(value, self.bundle.draft.depth(container) + 1, self.action)?;
        self.bundle.draft.append(container, copy);
        Ok(())
    }

    fn replace(&mut self, target: SlotId, value: SlotId) -> Result<(), Error> {
        let draft = &self.bundle.draft;
        // An unchanged `$ref` stays relative to its own file.
        if draft.key(target) == "$ref" && draft.node(target).as_str() == draft.node(value).as_str() {
            return Ok(());
        }
        let copy = self.bundle.copy(value, draft.depth(target), self.action)?;
        self.bundle.draft.replace(target, copy);
        Ok(())
    }

    /// Version 1.0 asks only that an update be "compatible" with its target.
    fn takes_any_kind(&self, target: SlotId) -> bool {
        let key = self.bundle.draft.key(target);
        self.bundle.draft.node(target).kind() == Kind::Null
            || key.starts_with("x-")
            || KEYS_OF_SEVERAL_KINDS.contains(&key)
    }

    fn incompatible(&self, target: SlotId, value: SlotId, old: Kind) -> Error {
        let value = self.bundle.draft.node(value);
        let message = format!(
            "{} is {} in the document, and {} cannot be merged into that; \
             to replace it, remove it in an earlier action",
            code(self.bundle.draft.key(target)),
            old.noun(),
            value.kind().noun()
        );
        let action = self.bundle.draft.tree.node(self.action);
        let is_in_action =
            value.ancestors().any(|outer| Some(outer.id()) == action.parent().map(|it| it.id()));
        if is_in_action { value.error(message) } else { action.error(message) }
    }
}
