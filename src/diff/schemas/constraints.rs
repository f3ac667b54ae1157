//! Finds the edits of bounds, patterns and conditions.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    comparison::{Comparer, Pair},
    contents::{fingerprint_text, held_by},
    view::Keyword,
};
use crate::{
    diff::{
        canonical::canonical,
        change::{Edit, Impact, had_and_has},
        logic::{Formula, Kinds},
        side::{NEW, OLD, other_side},
    },
    document::Node,
    model::subschemas::holds,
    text::display::{code, listed},
};

/// A longer schema is left out of a message, which then names only its keyword.
const MAX_SCHEMA_BYTES_SHOWN: usize = 60;

/// Three related kinds of change: for an edit that only narrows, one that only widens, and one that does
/// both.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Family {
    pub(super) tightened: &'static str,
    pub(super) loosened: &'static str,
    pub(super) changed: &'static str,
}

impl Family {
    /// Returns `None` for an edit that does not change the meaning.
    pub(super) fn kind(self, narrows: bool, widens: bool) -> Option<&'static str> {
        match (narrows, widens) {
            (false, false) => None,
            (true, false) => Some(self.tightened),
            (false, true) => Some(self.loosened),
            (true, true) => Some(self.changed),
        }
    }
}

const BOUND: Family =
    Family { tightened: "bound-tightened", loosened: "bound-loosened", changed: "bound-changed" };
const PATTERN: Family =
    Family { tightened: "pattern-tightened", loosened: "pattern-loosened", changed: "pattern-changed" };
const CONDITION: Family =
    Family { tightened: "condition-tightened", loosened: "condition-loosened", changed: "condition-changed" };

/// Keywords that express one constraint together, and so are compared together.
struct Group {
    kinds: Kinds,
    keywords: &'static [&'static str],
    family: Family,
}

const GROUPS: [Group; 18] = [
    Group { kinds: Kinds::NUMBER, keywords: &["minimum", "exclusiveMinimum"], family: BOUND },
    Group { kinds: Kinds::NUMBER, keywords: &["maximum", "exclusiveMaximum"], family: BOUND },
    Group { kinds: Kinds::NUMBER, keywords: &["multipleOf"], family: BOUND },
    Group { kinds: Kinds::STRING, keywords: &["minLength"], family: BOUND },
    Group { kinds: Kinds::STRING, keywords: &["maxLength"], family: BOUND },
    Group { kinds: Kinds::STRING, keywords: &["pattern"], family: PATTERN },
    Group { kinds: Kinds::ARRAY, keywords: &["minItems"], family: BOUND },
    Group { kinds: Kinds::ARRAY, keywords: &["maxItems"], family: BOUND },
    Group { kinds: Kinds::ARRAY, keywords: &["uniqueItems"], family: BOUND },
    Group { kinds: Kinds::ARRAY, keywords: &["contains", "minContains", "maxContains"], family: CONDITION },
    Group { kinds: Kinds::ARRAY, keywords: &["unevaluatedItems"], family: CONDITION },
    Group { kinds: Kinds::OBJECT, keywords: &["minProperties"], family: BOUND },
    Group { kinds: Kinds::OBJECT, keywords: &["maxProperties"], family: BOUND },
    Group { kinds: Kinds::OBJECT, keywords: &["propertyNames"], family: CONDITION },
    Group {
        kinds: Kinds::OBJECT,
        keywords: &["dependentRequired", "dependentSchemas", "dependencies"],
        family: CONDITION,
    },
    Group { kinds: Kinds::ANY, keywords: &["not"], family: CONDITION },
    Group { kinds: Kinds::ANY, keywords: &["if", "then", "else"], family: CONDITION },
    // A view keeps these keywords only if it did not expand them into alternatives.
    Group { kinds: Kinds::ANY, keywords: &["anyOf", "oneOf", "allOf"], family: CONDITION },
];

/// The keywords whose schemas are compared as a whole, and not value by value.
pub(super) fn conditions() -> Vec<&'static str> {
    GROUPS
        .iter()
        .filter(|group| group.family == CONDITION)
        .flat_map(|group| group.keywords)
        .copied()
        .collect()
}

/// The keywords that express one constraint together with this one, including itself.
pub(super) fn compared_with(keyword: &str) -> &'static [&'static str] {
    GROUPS.iter().map(|group| group.keywords).find(|keywords| keywords.contains(&keyword)).unwrap_or_default()
}

impl<'c, 'a> Comparer<'c, 'a> {
    pub(super) fn compare_constraints(&mut self, pair: Pair<'c, 'a>) {
        for group in GROUPS.into_iter().filter(|group| pair.kinds.meets(group.kinds)) {
            let keywords = pair.sides.map(|side| side.keywords(group.keywords));
            self.compare_group(Pair { kinds: pair.kinds & group.kinds, ..pair }, keywords, group.family);
        }
        if pair.kinds != Kinds::NULL {
            self.compare_formats(pair);
        }
    }

    /// If the sides differ in references that toolvet cannot follow, such as a `$ref` to a URL, reports that
    /// and returns true. Nothing else can be compared then, because whatever a side seems to lack may be
    /// behind its reference.
    pub(super) fn compare_unfollowed_references(&mut self) -> bool {
        let references = self.views.map(|view| {
            let found = view
                .alternatives
                .iter()
                .flat_map(|side| side.keywords(&["$ref", "$dynamicRef", "$recursiveRef"]));
            found
                .map(|reference| (in_words(&reference), reference.value))
                .collect::<BTreeMap<String, Node<'a>>>()
        });
        if references[OLD].keys().eq(references[NEW].keys()) {
            return false;
        }
        let shown =
            references.each_ref().map(|found| (!found.is_empty()).then(|| listed(found.keys().cloned())));
        let predicate = format!("{}, which cannot be followed", had_and_has(shown));
        let edit = Edit::new(
            "unproven",
            Impact::Risky,
            &predicate,
            references.map(|found| found.into_values().next()),
        );
        self.report(edit.with_detail(predicate), Formula::TRUE);
        true
    }

    pub(super) fn compare_as_condition(&mut self, pair: Pair<'c, 'a>, keywords: [Vec<Keyword<'a>>; 2]) {
        self.compare_group(pair, keywords, CONDITION);
    }

    fn compare_group(&mut self, pair: Pair<'c, 'a>, keywords: [Vec<Keyword<'a>>; 2], family: Family) {
        let demands = keywords.each_ref().map(|keywords| {
            let parts: Vec<Formula> = keywords.iter().map(|keyword| keyword.formula(self.logic)).collect();
            self.logic.all(parts)
        });
        if demands[OLD] == demands[NEW] {
            return;
        }
        let [narrows, widens] = [OLD, NEW].map(|side| {
            let parts = [
                self.views[side].formula,
                pair.sides[side].guard(self.logic),
                self.logic.of_kind(pair.kinds),
            ];
            let values = self.logic.all(parts);
            self.may_break(values, demands[other_side(side)])
        });
        let Some(kind) = family.kind(narrows, widens) else { return };
        let shown = keywords
            .each_ref()
            .map(|keywords| (!keywords.is_empty()).then(|| listed(keywords.iter().map(in_words))));
        let detail = keywords.each_ref().map(|keywords| detail_of(keywords));
        let edit = Edit::new(
            kind,
            Impact::Safe,
            had_and_has(shown),
            keywords.map(|keywords| Some(keywords.first()?.value)),
        );
        self.report_in(pair, edit.with_detail(detail.join("\0")), None, !self.flow.receiver(demands));
    }
}

/// The text that stands for these keywords in a fingerprint.
fn detail_of(keywords: &[Keyword<'_>]) -> String {
    let text = |keyword: &Keyword<'_>| {
        if keyword.value.is_array() {
            keyword.name.to_owned()
        } else {
            format!("{} {}", keyword.name, canonical(keyword.value))
        }
    };
    let written: BTreeSet<String> = keywords.iter().map(text).collect();
    Vec::from_iter(written).join(" ") + &fingerprint_text(&held_by(keywords.iter().copied()))
}

fn in_words(keyword: &Keyword<'_>) -> String {
    let json = keyword.value.to_json();
    let is_long = holds(keyword.name).is_some() && json.len() > MAX_SCHEMA_BYTES_SHOWN;
    code(&if is_long { keyword.name.to_owned() } else { format!("{}: {json}", keyword.name) })
}
