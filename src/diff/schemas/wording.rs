//! Finds the edits of a value's descriptions, defaults, examples and other annotations.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::{
    annotations::{annotations, edit_of},
    comparison::{Comparer, Pair},
    constraints::conditions,
    contents::{held_by, with_all_inside},
    view::Alternative,
};
use crate::{
    diff::{
        canonical::{canonical, text_of},
        change::Edit,
        logic::{Formula, Kinds},
        matching::Matching,
        side::{NEW, OLD},
    },
    document::Node,
    model::Schema,
};

impl<'c, 'a> Comparer<'c, 'a> {
    pub(super) fn compare_wording(&mut self, pairs: &[Pair<'c, 'a>]) {
        let substantial: Vec<&Pair<'c, 'a>> = pairs.iter().filter(|pair| pair.kinds != Kinds::NULL).collect();
        for pair in &substantial {
            let inside = self.inside_conditions(pair.sides);
            self.compare_conditional_formats(&inside);
            self.compare_annotations(pair.sides.map(|side| side.parts.clone()), true);
            self.compare_annotations(inside, false);
        }
        if substantial.is_empty() {
            let parts = self
                .views
                .map(|view| view.alternatives.iter().flat_map(|side| &side.parts).copied().collect());
            self.compare_annotations(parts, false);
        }
    }

    /// After alternatives are split or joined, their texts cannot be compared place by place. This reports
    /// only the old texts that appear nowhere in the new alternatives.
    pub(super) fn compare_lost_wording(&mut self, sides: &[Vec<&Alternative<'a>>; 2]) {
        let inside = |alternative: &&Alternative<'a>| {
            alternative.keywords(&["properties", "items", "prefixItems", "additionalProperties"])
        };
        let schemas =
            sides.each_ref().map(|side| with_all_inside(held_by(side.iter().flat_map(inside)), &[]));
        for edit in self.annotation_edits(schemas, false).into_iter().filter(|edit| edit.old.is_some()) {
            self.report(edit, Formula::FALSE);
        }
    }

    /// The schemas under `then`, `not` and the other conditions. It is empty if those are the same on both
    /// sides.
    fn inside_conditions(&mut self, sides: [&Alternative<'a>; 2]) -> [Vec<Schema<'a>>; 2] {
        let names = conditions();
        let inside = sides.map(|side| held_by(side.keywords(&names)));
        if self.are_same(&inside) {
            return Default::default();
        }
        [OLD, NEW].map(|side| with_all_inside(inside[side].clone(), &sides[side].parts))
    }

    fn compare_annotations(&mut self, parts: [Vec<Schema<'a>>; 2], is_one_value: bool) {
        for edit in self.annotation_edits(parts, is_one_value) {
            self.report(edit, Formula::FALSE);
        }
    }

    /// `is_one_value` says that all the parts apply to the same value.
    fn annotation_edits(&self, parts: [Vec<Schema<'a>>; 2], is_one_value: bool) -> Vec<Edit<'a>> {
        let mut edits: Vec<Edit<'a>> = Vec::new();
        let mut by_keyword: BTreeMap<&'a str, [Vec<Node<'a>>; 2]> = BTreeMap::new();
        for (side, parts) in parts.iter().enumerate() {
            for (keyword, node) in parts.iter().flat_map(|&part| annotations(part)) {
                by_keyword.entry(keyword).or_default()[side].push(node);
            }
        }
        for (keyword, nodes) in by_keyword {
            let content = if matches!(keyword, "description" | "title") { text_of } else { canonical };
            // Repeated and empty texts are ignored.
            let [old, new] = nodes.map(|nodes| {
                let mut seen: FxHashSet<String> = FxHashSet::from_iter([String::new()]);
                nodes.into_iter().filter(|&node| seen.insert(content(node))).collect::<Vec<Node<'a>>>()
            });
            // If a value has several defaults, only the outermost counts.
            let counted = if keyword == "default" && is_one_value { 1 } else { usize::MAX };
            let mut matching = Matching::new(old.into_iter().take(counted), new.into_iter().take(counted));
            matching.by(|node| Some(content(node)));
            edits.extend(matching.into_leftovers().filter_map(|nodes| edit_of(keyword, nodes)));
        }
        edits
    }
}
