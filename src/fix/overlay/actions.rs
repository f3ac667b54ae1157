//! Works out the overlay actions that turn one version of a document into another.

use std::{collections::VecDeque, rc::Rc};

use rustc_hash::FxHashSet;
use serde_json::{Map, Value as Json, json};

use super::{
    links::Links,
    target::{Target, name_and_location},
};
use crate::{
    document::{Node, NodeId},
    model::Server,
};

#[derive(Default)]
pub(super) struct Actions {
    pub(super) list: Vec<Json>,
    pub(super) removes_scalar: bool,
}

/// One container in both versions.
#[derive(Clone)]
struct Pair<'a> {
    old: Node<'a>,
    new: Node<'a>,
    target: Rc<Target<'a>>,
    /// Whether it is inside a YAML alias, each use of which needs actions of its own.
    is_aliased: bool,
}

struct Comparison<'a> {
    old_links: Links<'a>,
    new_links: Links<'a>,
    actions: Actions,
    /// What links lead to. It is compared last, so that each part gets the target with the fewest links.
    linked: VecDeque<Pair<'a>>,
    compared: FxHashSet<NodeId>,
    /// The operations that were not chosen, and have not been met yet.
    unchosen: FxHashSet<NodeId>,
    /// They wait until the end, so that a shared part gets its target through an operation that the team ships.
    postponed: VecDeque<Pair<'a>>,
}

pub(super) fn between(old: &Server, new: &Server) -> Actions {
    let root =
        Pair { old: old.document(), new: new.document(), target: Rc::new(Target::Root), is_aliased: false };
    let mut comparison = Comparison {
        old_links: Links::new(old),
        new_links: Links::new(new),
        actions: Actions::default(),
        linked: VecDeque::from([root]),
        compared: FxHashSet::default(),
        unchosen: old.unchosen.tools.iter().map(|tool| old.node(tool.node).written().id()).collect(),
        postponed: VecDeque::new(),
    };
    while let Some(pair) = comparison.linked.pop_front().or_else(|| comparison.postponed.pop_front()) {
        comparison.compare(&pair);
    }
    comparison.actions
}

impl<'a> Comparison<'a> {
    fn compare(&mut self, pair: &Pair<'a>) {
        if self.unchosen.remove(&pair.old.id()) {
            self.postponed.push_back(pair.clone());
            return;
        }
        if !pair.is_aliased && !self.compared.insert(pair.old.id()) {
            return;
        }
        if pair.old.is_object() { self.compare_objects(pair) } else { self.compare_lists(pair) }
    }

    fn compare_objects(&mut self, pair: &Pair<'a>) {
        let Pair { old, new, target, .. } = pair;
        let target_of = |key: &'a str| Target::Key(Rc::clone(target), key);
        for (key, removed) in old.entries().filter(|(key, _)| !new.has(key)) {
            self.remove(&target_of(key), removed);
        }
        let mut update: Map<String, Json> = Map::new();
        for (key, value) in new.entries() {
            match old.get(key) {
                Some(earlier) if can_change_into(earlier, value) => {
                    self.compare(&pair.inner(earlier, value, target_of(key)));
                    continue;
                }
                Some(earlier) if earlier.is_same_json(value) => continue,
                // An update replaces only a scalar, and only with another.
                Some(earlier) if earlier.scalar().is_none() || value.scalar().is_none() => {
                    self.remove(&target_of(key), earlier);
                }
                _ => {}
            }
            update.insert(key.to_owned(), value.read().unwrap_or_default());
        }
        let linked = self.old_links.follow(*old).zip(self.new_links.follow(*new));
        if !update.is_empty() {
            if linked.is_some() {
                // This keeps the update beside the `$ref`.
                update.insert("$ref".to_owned(), new.str_at("$ref").into());
            }
            self.update(target, update.into());
        }
        if let Some((old, new)) = linked.filter(|&(old, new)| can_change_into(old, new)) {
            self.linked.push_back(Pair { old, new, target: Rc::clone(target), is_aliased: false });
        }
    }

    fn compare_lists(&mut self, pair: &Pair<'a>) {
        for (index, (old, new)) in pair.old.items().zip(pair.new.items()).enumerate() {
            if old.is_object() {
                let keeps_name =
                    name_and_location(old, &self.old_links) == name_and_location(new, &self.new_links);
                let target =
                    Target::Item { list: Rc::clone(&pair.target), written_list: pair.old, index, keeps_name };
                self.compare(&pair.inner(old, new, target));
            }
        }
        // Version 1.0 appends one item at a time.
        for added in pair.new.items().skip(pair.old.items().len()) {
            self.update(&pair.target, added.read().unwrap_or_default());
        }
    }

    fn update(&mut self, target: &Target<'a>, value: Json) {
        self.actions.list.push(json!({"target": target.text(&self.old_links), "update": value}));
    }

    fn remove(&mut self, target: &Target<'a>, removed: Node<'_>) {
        self.actions.removes_scalar |= removed.scalar().is_some();
        self.actions.list.push(json!({"target": target.text(&self.old_links), "remove": true}));
    }
}

impl<'a> Pair<'a> {
    fn inner(&self, old: Node<'a>, new: Node<'a>, target: Target<'a>) -> Self {
        let is_written_elsewhere = old.parent().map(Node::id) != Some(self.old.id());
        Self { old, new, target: Rc::new(target), is_aliased: self.is_aliased || is_written_elsewhere }
    }
}

/// Whether actions inside the old container can make the new one. A list may only grow, or change inside its objects.
fn can_change_into(old: Node<'_>, new: Node<'_>) -> bool {
    if !old.is_array() || !new.is_array() {
        return old.is_object() && new.is_object();
    }
    let keeps =
        |(old, new): (Node<'_>, Node<'_>)| (old.is_object() && new.is_object()) || old.is_same_json(new);
    let kept = old.items().len();
    kept <= new.items().len()
        && old.items().zip(new.items()).all(keeps)
        && !new.items().skip(kept).any(Node::is_array)
}
