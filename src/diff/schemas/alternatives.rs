//! Finds the edits of a union: the alternatives that were added, removed, split or joined.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    branches::property_names,
    comparison::{Comparer, Flow, Label, Pair},
    constraints::Family,
    contents::fingerprint_text,
    view::Alternative,
};
use crate::{
    diff::{
        change::{Edit, Impact},
        logic::{Formula, Kinds},
        side::{NEW, OLD, other_side},
    },
    document::{Node, NodeId},
    model::{Schema, reference::last_segment},
    text::display::{code, listed},
};

const ALTERNATIVES: Family = Family {
    tightened: "alternatives-tightened",
    loosened: "alternatives-loosened",
    changed: "alternatives-changed",
};

/// For each definition's name, the values of a discriminator that select that definition.
type Mapping<'a> = BTreeMap<&'a str, BTreeMap<&'a str, Node<'a>>>;
/// The mapping of each discriminator that has been read.
type Mappings<'a> = BTreeMap<NodeId, Mapping<'a>>;

fn by_target(discriminator: Node<'_>) -> Mapping<'_> {
    let mut mapping = Mapping::new();
    for (value, target) in discriminator.entries_at("mapping") {
        if let Some(address) = target.as_str() {
            mapping.entry(last_segment(address)).or_default().insert(value, target);
        }
    }
    mapping
}

impl<'c, 'a> Comparer<'c, 'a> {
    /// Reports the types, values and alternatives that were added or removed. Returns the pairs of
    /// alternatives that both versions have.
    pub(super) fn compare_alternatives(&mut self) -> Vec<Pair<'c, 'a>> {
        let retyped = self.compare_types();
        let listed_kinds = self.compare_values(retyped);
        let mut pairs: Vec<Pair<'c, 'a>> = Vec::new();
        let mut added: Vec<Formula> = Vec::new();
        let common = self.views[OLD].kinds() & self.views[NEW].kinds();
        for kinds in
            Kinds::JSON.map(|(_, kinds)| kinds & common).into_iter().filter(|&kinds| kinds != Kinds::NONE)
        {
            let matching = self.match_alternatives(kinds);
            let is_regrouped = matching.pairs.is_empty() && matching.old.len().min(matching.new.len()) == 1;
            if is_regrouped && !listed_kinds.meets(kinds) {
                added.push(self.report_regrouping([matching.old, matching.new], kinds));
                continue;
            }
            let known = pairs.len();
            for (old, new) in matching.pairs {
                let is_same = |pair: &&mut Pair<'c, 'a>| {
                    std::ptr::eq(pair.sides[OLD], old) && std::ptr::eq(pair.sides[NEW], new)
                };
                match pairs[..known].iter_mut().find(is_same) {
                    Some(pair) => pair.kinds = pair.kinds | kinds,
                    None => pairs.push(Pair { sides: [old, new], kinds }),
                }
            }
            if !listed_kinds.meets(kinds) {
                for old in matching.old {
                    self.report_alternative(OLD, old, kinds);
                }
                for new in matching.new {
                    added.push(self.report_alternative(NEW, new, kinds));
                }
            }
        }
        self.compare_overlap(added);
        let mut mappings: [Mappings<'a>; 2] = Default::default();
        for &pair in &pairs {
            self.compare_discriminator(pair, &mut mappings);
        }
        pairs
    }

    /// Reports that one alternative was split into several, or that several were joined. Returns a formula
    /// for the values that this concerns.
    fn report_regrouping(&mut self, sides: [Vec<&'c Alternative<'a>>; 2], kinds: Kinds) -> Formula {
        let concerned = self.logic.of_kind(kinds);
        let [mut narrows, mut widens] = [OLD, NEW].map(|side| {
            let values = self.logic.all([self.views[side].formula, concerned]);
            self.may_break(values, self.views[other_side(side)].formula)
        });
        let is_refused_by_format =
            self.flow.sender(sides.each_ref()).iter().any(|sent| self.is_refused_by_format(sent));
        let mut min_impact = Impact::Safe;
        if is_refused_by_format {
            min_impact = Impact::Risky;
            match self.flow {
                Flow::Input => narrows = true,
                Flow::Output => widens = true,
            }
        }
        if let Some(kind) = ALTERNATIVES.kind(narrows, widens) {
            let labels = sides.each_ref().map(|side| {
                listed(side.iter().map(|alternative| self.label(alternative, kinds).shown.to_string()))
            });
            let predicate = match sides.each_ref().map(Vec::len) {
                [1, count] => format!("is now split into {count} alternatives: {}", labels[NEW]),
                [count, _] => format!("now has one schema in place of {count} alternatives: {}", labels[OLD]),
            };
            let edit = Edit::new(kind, min_impact, predicate, self.views.map(|view| view.place_of(&[])));
            let parts: Vec<Schema<'a>> =
                sides[NEW].iter().flat_map(|alternative| &alternative.parts).copied().collect();
            self.report(edit.with_detail(fingerprint_text(&parts)), concerned);
        }
        let known: BTreeSet<&str> =
            sides[NEW].iter().flat_map(|alternative| property_names(alternative)).collect();
        let declared = sides[OLD].iter().flat_map(|alternative| alternative.properties());
        self.report_removed_parameters(
            declared.filter(|(name, _)| !known.contains(name)).map(|(name, schema)| (name, schema.node)),
        );
        self.compare_lost_wording(&sides);
        concerned
    }

    /// Reports an alternative that only `side` has. Returns a formula for the values that belong to it.
    fn report_alternative(&mut self, side: usize, alternative: &Alternative<'a>, kinds: Kinds) -> Formula {
        let Label { detail, shown: label } = self.label(alternative, kinds);
        let mut nodes = [None; 2];
        nodes[side] = alternative.branches.last().map(|branch| branch.node).or(self.views[side].node);
        let mut edit = match side {
            OLD => Edit::new("alternative-removed", Impact::Safe, format!("may no longer be {label}"), nodes),
            _ => Edit::new("alternative-added", Impact::Safe, format!("may now also be {label}"), nodes),
        };
        let is_sender = self.flow.is_sender(side);
        if is_sender && self.is_refused_by_format(alternative) {
            edit.impact = Impact::Risky;
        }
        // Another object in the union may allow undeclared keys, and so accept the same arguments. But the
        // server would ignore the arguments that it does not declare.
        let is_known = |name: &&str| {
            self.views[NEW]
                .alternatives
                .iter()
                .any(|other| other.keywords(&["properties"]).iter().any(|list| list.value.has(name)))
        };
        let is_input = self.flow == Flow::Input;
        if is_input && side == OLD && !property_names(alternative).iter().all(is_known) {
            edit.impact = Impact::Breaking;
        }
        let parts = [alternative.guard(self.logic), self.logic.of_kind(kinds)];
        let taken = self.logic.all(parts);
        // A value that fits a new branch of a `oneOf` may fit an old branch too, and is then refused.
        let may_overlap = side == NEW && !self.views[NEW].exclusive_unions.is_empty();
        let at_risk = if is_sender || may_overlap { taken } else { Formula::FALSE };
        let reported = self.report(edit.with_detail(&*detail), at_risk);
        if is_input && side == NEW {
            reported.suffix_if_breaking = ", so that some values fit two branches of the `oneOf`";
        }
        taken
    }

    /// Reports each value of a discriminator's `mapping` that selects this branch for the sender but not for
    /// the receiver. Comparing the schemas misses such a value, unless the branch also fixes it with `const`
    /// or `enum`.
    fn compare_discriminator(&mut self, pair: Pair<'c, 'a>, mappings: &mut [Mappings<'a>; 2]) {
        let [old, new] = [OLD, NEW].map(|side| {
            let Alternative { parts, branches, .. } = pair.sides[side];
            let discriminator = parts.iter().find_map(|part| part.node.written().get("discriminator"))?;
            let address = branches.last()?.node.written().str_at("$ref")?;
            let mapping =
                mappings[side].entry(discriminator.id()).or_insert_with(|| by_target(discriminator));
            Some((discriminator, mapping.get(last_segment(address)).cloned().unwrap_or_default()))
        });
        let tags = self.tags(pair.sides[OLD]);
        let (Some(old), Some(new)) = (old, new) else { return };
        let [(discriminator, sent), (_, known)] = self.flow.order([old, new]);
        let is_stated = tags.iter().any(|&(name, _)| Some(name) == discriminator.str_at("propertyName"));
        for (value, node) in sent.into_iter().filter(|(value, _)| !is_stated && !known.contains_key(value)) {
            let predicate = format!(
                "{} chooses {} by {}",
                if self.flow == Flow::Input { "no longer" } else { "now" },
                self.label(pair.sides[OLD], pair.kinds).shown,
                code(value)
            );
            let edit = Edit::new(
                "discriminator-changed",
                Impact::Risky,
                predicate,
                self.flow.order([Some(node), None]),
            );
            self.report(edit.with_detail(value), Formula::FALSE);
        }
    }

    /// A `oneOf` refuses a value that fits two branches, so widening one branch can narrow the whole. The
    /// values in `added` have already been reported.
    fn compare_overlap(&mut self, added: Vec<Formula>) {
        let [old, new] = self.views;
        if self.flow == Flow::Output || old.formula == new.formula {
            return;
        }
        let explained = self.logic.any(added);
        for &union in &new.exclusive_unions {
            let branches: Vec<Formula> =
                union.value.items().map(|node| self.logic.schema(union.holder.with_node(node))).collect();
            let parts = [self.logic.any(branches), !union.formula(self.logic), !explained];
            let at_risk = self.logic.all(parts);
            let predicate = "may now fit several branches of a `oneOf`, which refuses that";
            let edit = Edit::new("alternatives-overlap", Impact::Safe, predicate, [None, Some(union.value)]);
            self.report(edit, at_risk).is_reported_only_if_breaking = true;
        }
    }
}
