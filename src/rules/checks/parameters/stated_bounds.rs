//! Matches the bounds that prose gives a parameter with the keywords of its schema.

use super::{is_numeric, lists_values, need::is_listed, paging::is_page_size, takes_only};
use crate::{
    document::Node,
    model::{Parameter, Schema},
    rules::Context,
    text::{
        claims::{Bound, Claims, Measure, Side},
        lexicon::{
            parameters::UNITS,
            quantities::{SIZE_WORDS, SPECIAL_VALUES, TEXT_UNITS},
        },
        number::MAX_SAFE_INTEGER,
        words::{name_words, prose_words},
    },
};

pub(super) struct StatedBound<'a> {
    pub(super) side: Side,
    pub(super) value: f64,
    /// The keyword that would express the bound, such as `maxLength`.
    pub(super) keyword: &'static str,
    /// The schema's own value for that keyword.
    pub(super) declared: Option<(Node<'a>, f64)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bounded {
    Value,
    Length,
    Count,
}

/// The bounds in the first text about the parameter that has any.
pub(super) fn stated_bounds<'a>(parameter: Parameter<'a>, context: &Context<'_>) -> Vec<StatedBound<'a>> {
    let mut texts = context.claims().map(|claims| (claims, claims.bounds()));
    let Some((claims, bounds)) = texts.find(|(_, bounds)| !bounds.is_empty()) else { return Vec::new() };
    let schema = parameter.schema();
    let Some(bounded) = what_is_bounded(schema) else { return Vec::new() };
    let is_range = bounds.len() > 1;
    let may_bound_each_item = is_range && is_numeric(schema.element());
    // "1-50, or 0 for all" has no lower bound.
    let is_real = |bound: &&Bound<'_>| bound.side == Side::Upper || !has_special_value(claims.text);
    let is_own = |bound: &&Bound<'_>| match (bounded, bound.measure) {
        // `first_line`: "Returns at most 200 lines"
        _ if bound.is_on_result && !(bounded == Bounded::Value && caps_the_result(parameter)) => false,
        // "The page to show, with up to 50 books a page"
        (Bounded::Value, Measure::Noun(_)) if parameter.name() == "page" => false,
        // "In seconds, up to 5 minutes"
        (Bounded::Value, Measure::Noun(noun)) => !has_other_unit(parameter, claims, noun),
        (Bounded::Value, _) => true,
        // "At most 80 characters"
        (Bounded::Length, measure) => measure == Measure::Characters,
        // "Up to 9 books", but not "up to 9 MB" or "0-6 for Sunday to Saturday"
        (Bounded::Count, Measure::Noun(noun)) if bound.side == Side::Upper && !may_bound_each_item => {
            !is_unit(noun)
        }
        // `books`: "At least 2 books", but not "each with at least 2 authors"
        (Bounded::Count, Measure::Noun(noun)) => noun.starts_with("item") || parameter.name().contains(noun),
        // "Books (max 9)". A range, as in "Ratings (1-5)", is about each item.
        (Bounded::Count, Measure::Unnamed) => !is_range && !is_numeric(schema.element()),
        (Bounded::Count, Measure::Characters) => false,
    };
    let stated = |bound: &Bound<'_>| {
        let keyword = keyword(bounded, bound.side);
        let is_exclusive = bounded == Bounded::Value && schema.find(exclusive_keyword(bound.side)).is_some();
        let is_possible = bounded == Bounded::Value || (bound.value >= 0.0 && bound.value.fract() == 0.0);
        let declared = declared_bound(schema, keyword);
        (!is_exclusive && is_possible).then_some(StatedBound {
            side: bound.side,
            value: bound.value,
            keyword,
            declared,
        })
    };
    let mut stated: Vec<StatedBound<'a>> =
        bounds.iter().filter(is_real).filter(is_own).filter_map(stated).collect();
    stated.sort_by_key(|bound| bound.side == Side::Upper);
    stated.dedup_by_key(|bound| bound.side);
    stated
}

fn caps_the_result(parameter: Parameter<'_>) -> bool {
    is_page_size(parameter.name()) || name_words(parameter.name()).any(|word| SIZE_WORDS.contains(word))
}

/// Whether the text gives a value such as -1 a special meaning. The `-1` in the range "0-1" does not count.
fn has_special_value(mut text: &str) -> bool {
    while let Some(found) = SPECIAL_VALUES.find(text) {
        if !text[..found.start].ends_with(|c: char| c.is_ascii_digit()) {
            return true;
        }
        text = &text[found.end..];
    }
    false
}

pub(super) fn declared_bound<'a>(schema: Schema<'a>, keyword: &str) -> Option<(Node<'a>, f64)> {
    let node = schema.find(keyword)?;
    Some((node, node.as_f64().filter(|value| value.abs() < MAX_SAFE_INTEGER)?))
}

fn what_is_bounded(schema: Schema<'_>) -> Option<Bounded> {
    if lists_values(schema) || schema.is_partly_unknown() {
        None
    } else if is_numeric(schema) {
        Some(Bounded::Value)
    } else if takes_only(schema, &["string"]) {
        // A pattern may well hold the length.
        schema.find("pattern").is_none().then_some(Bounded::Length)
    } else {
        takes_only(schema, &["array"]).then_some(Bounded::Count)
    }
}

fn keyword(bounded: Bounded, side: Side) -> &'static str {
    match (bounded, side) {
        (Bounded::Value, Side::Lower) => "minimum",
        (Bounded::Value, Side::Upper) => "maximum",
        (Bounded::Length, Side::Lower) => "minLength",
        (Bounded::Length, Side::Upper) => "maxLength",
        (Bounded::Count, Side::Lower) => "minItems",
        (Bounded::Count, Side::Upper) => "maxItems",
    }
}

fn exclusive_keyword(side: Side) -> &'static str {
    match side {
        Side::Lower => "exclusiveMinimum",
        Side::Upper => "exclusiveMaximum",
    }
}

fn is_unit(word: &str) -> bool {
    is_listed(UNITS, word) || is_listed(TEXT_UNITS, word)
}

/// Whether the bound's noun is a unit, and the parameter may be in another one.
fn has_other_unit(parameter: Parameter<'_>, claims: Claims<'_>, noun: &str) -> bool {
    let singular = |unit: &str| unit.trim_end_matches('s').to_lowercase();
    let mut words = name_words(parameter.name()).chain(prose_words(claims.text));
    is_unit(noun) && words.any(|word| is_listed(UNITS, word) && singular(word) != singular(noun))
}
