//! Matches the old alternatives of a union with the new alternatives, and labels each for messages.

use std::{collections::BTreeSet, rc::Rc};

use super::{
    comparison::{Branch, Comparer, Label, Pair},
    types::type_names,
    view::Alternative,
};
use crate::{
    diff::{
        canonical::canonical,
        logic::{Kinds, Value},
        matching::Matching,
        side::{NEW, OLD},
    },
    document::Node,
    model::{reference::last_segment, written_path},
    text::display::{code, listed},
};

/// Two objects count as versions of the same alternative only if their property names overlap by this much.
const MIN_OVERLAP: f64 = 0.5;

/// The properties that have only one possible value. A union uses these to tell its branches apart.
type Tags<'a> = BTreeSet<(&'a str, Value)>;

impl<'c, 'a> Comparer<'c, 'a> {
    pub(super) fn match_alternatives(&mut self, kinds: Kinds) -> Matching<&'c Alternative<'a>> {
        let mut matching = Matching::new(self.views[OLD].of_kind(kinds), self.views[NEW].of_kind(kinds));
        matching.pair_if_sole();
        matching.by_unique(|side| Some((side.guard(self.logic), name(side))));
        matching.by(|side| Some(side.guard(self.logic)));
        matching.by_unique(|side| Some(canonical(side.branches.last()?.node)));
        matching.by_unique(|side| side.values.clone());
        matching.by_unique(name);
        matching.by_unique(|side| {
            let tags = self.tags(side);
            if tags.is_empty() { None } else { Some(tags) }
        });
        // If an alternative is equally similar to several on the other side, it counts as split into them or
        // joined from them, and gets no partner.
        if matching.pairs.is_empty() && matching.old.len().min(matching.new.len()) == 1 {
            let pairs = matching.old.iter().flat_map(|old| matching.new.iter().map(move |new| [*old, *new]));
            let mut overlaps: Vec<f64> = pairs.filter_map(|sides| self.overlap(sides)).collect();
            overlaps.sort_by(f64::total_cmp);
            if matches!(overlaps[..], [.., second, best] if second == best) {
                return matching;
            }
        }
        matching.by_likeness(|old, new| self.overlap([old, new]));
        matching
    }

    /// How alike two alternatives are, by their property names or, if they have none, by their keywords.
    /// Returns `None` if they cannot be versions of the same alternative.
    fn overlap(&mut self, sides: [&Alternative<'a>; 2]) -> Option<f64> {
        let [old_names, new_names] = sides.map(property_names);
        let [old_tags, new_tags] = sides.map(|side| self.tags(side));
        let overlap = if old_names.is_empty() && new_names.is_empty() {
            MIN_OVERLAP + (1.0 - MIN_OVERLAP) * dice_coefficient(sides.map(Alternative::written_keywords))
        } else {
            dice_coefficient([old_names, new_names])
        };
        let has_different_tag = old_tags.iter().any(|(name, value)| {
            new_tags.iter().any(|(new_name, new_value)| new_name == name && new_value != value)
        });
        let has_enum = sides.iter().any(|side| side.values.is_some());
        (overlap >= MIN_OVERLAP && !has_different_tag && !has_enum).then_some(overlap)
    }

    pub(super) fn tags(&mut self, side: &Alternative<'a>) -> Tags<'a> {
        let tag = |(name, schema)| {
            let formula = self.logic.schema(schema);
            if let [only] = self.logic.listed_values(formula)?[..] { Some((name, only)) } else { None }
        };
        side.properties().filter_map(tag).collect()
    }

    /// Names the pair's alternative for a message. Returns `None` if there is no other to confuse it with.
    pub(super) fn branch(&mut self, pair: Pair<'c, 'a>) -> Option<Branch> {
        let old = pair.sides[OLD];
        if self.is_only(pair) || old.branches.is_empty() {
            return None;
        }
        let is_selected = old.parts.iter().any(|part| part.node.written().has("discriminator"));
        Some(Branch { label: self.label(old, pair.kinds), is_selected })
    }

    pub(super) fn label(&mut self, alternative: &Alternative<'a>, kinds: Kinds) -> Label {
        let detail: Rc<str> = self.describe(alternative, kinds, name(alternative)).into();
        let branch = alternative.branches.last().or(alternative.parts.first());
        // The key of a shared OpenAPI schema under `$defs` may be as meaningless as `oneOf_4`.
        let shown = match branch
            .filter(|branch| branch.has_shared_definitions())
            .and_then(|branch| branch.target())
        {
            None => detail.clone(),
            Some(target)
                if target.node.written().parent().is_some_and(Node::is_array)
                    && !property_names(alternative).is_empty() =>
            {
                self.describe(alternative, kinds, None).into()
            }
            Some(target) => code(&written_path(target.node)).into(),
        };
        Label { detail, shown }
    }

    fn describe(&mut self, alternative: &Alternative<'a>, kinds: Kinds, name: Option<&str>) -> String {
        let tags = self
            .tags(alternative)
            .into_iter()
            .map(|(name, value)| code(&format!("{name}: {}", self.logic.values.to_json(value))));
        let tags = listed(tags);
        let names = listed(property_names(alternative).into_iter().map(code));
        let written = alternative.branches.last().map(|branch| branch.node.to_json());
        match name {
            Some(name) => code(name),
            None if !tags.is_empty() => format!("an object with {tags}"),
            None if !names.is_empty() => format!("an object with {names}"),
            None => written.map_or_else(|| format!("any {}", type_names(kinds)), |json| code(&json)),
        }
    }
}

/// The overlap of two sets, from 0 if they have nothing in common to 1 if they are equal.
fn dice_coefficient<T: Ord>([old, new]: [BTreeSet<T>; 2]) -> f64 {
    2.0 * old.intersection(&new).count() as f64 / (old.len() + new.len()).max(1) as f64
}

/// The name of the definition that the alternative refers to, or else its title.
fn name<'a>(alternative: &Alternative<'a>) -> Option<&'a str> {
    let branch = alternative.branches.last().or(alternative.parts.first())?.node;
    branch.str_at("$ref").map(last_segment).or(branch.str_at("title"))
}

pub(super) fn property_names<'a>(alternative: &Alternative<'a>) -> BTreeSet<&'a str> {
    alternative.properties().map(|(name, _)| name).collect()
}
