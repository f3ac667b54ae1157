//! Tells whether two names differ in a way that no model overlooks, however alike the tools are worded.

use crate::text::{
    lexicon::{WordList, grammar, similar_tools},
    vocabulary::Word,
};

/// For example, `star_book` and `unstar_book`, or `next_page` and `previous_page`.
pub(super) fn are_opposites(first: &[Word<'_>], second: &[Word<'_>]) -> bool {
    let negates = |a: &Word<'_>, b: &Word<'_>| {
        let mut prefixes = grammar::NEGATING_PREFIXES.iter().chain(similar_tools::MORE_NEGATING_PREFIXES);
        prefixes
            .any(|prefix| a.text.strip_prefix(prefix).is_some_and(|rest| rest.eq_ignore_ascii_case(b.text)))
    };
    let are_alternatives = |a: &Word<'_>, b: &Word<'_>| {
        similar_tools::ALTERNATIVES.iter().any(|group| group.contains(a.text) && group.contains(b.text))
    };
    let (only_first, only_second) = (own_words(first, second), own_words(second, first));
    only_first
        .iter()
        .any(|a| only_second.iter().any(|b| negates(a, b) || negates(b, a) || are_alternatives(a, b)))
}

/// For example, `list_dependents` and `list_dependencies`, whose nouns share only their stem.
pub(super) fn name_different_things(first: &[Word<'_>], second: &[Word<'_>]) -> bool {
    let is_own_plural = |word: &Word<'_>, other: &[Word<'_>]| {
        is_plural(word) && !other.iter().any(|said| said.text.eq_ignore_ascii_case(word.text))
    };
    let mut own_plurals = first.iter().filter(|word| is_own_plural(word, second));
    own_plurals.any(|word| second.iter().any(|said| said.stem == word.stem && is_own_plural(said, first)))
}

/// For example, `get_order` beside `get_orders`, `list_order` or `batch_get_order`.
pub(super) fn are_one_and_many(first: &[Word<'_>], second: &[Word<'_>]) -> bool {
    let has = |name: &[Word<'_>], list: WordList| name.iter().any(|word| list.contains(word.text));
    let is_many = |name: &[Word<'_>]| {
        has(name, similar_tools::LISTING_WORDS)
            || has(name, similar_tools::COLLECTIONS)
            || name.iter().any(is_plural)
    };
    // In `order_history`, the singular only qualifies the next word.
    let is_singular_of = |name: &[Word<'_>], other: &[Word<'_>]| {
        name.iter().enumerate().any(|(at, word)| {
            let qualifies =
                name.get(at + 1).is_some_and(|next| similar_tools::COLLECTIONS.contains(next.text));
            !is_plural(word)
                && !qualifies
                && other.iter().any(|said| said.stem == word.stem && is_plural(said))
        })
    };
    let differ_in_number = is_singular_of(first, second) || is_singular_of(second, first);
    let only_one_lists =
        has(first, similar_tools::LISTING_WORDS) != has(second, similar_tools::LISTING_WORDS);
    let has_object = |name: &[Word<'_>]| name.len() > 1;
    differ_in_number
        || has(first, similar_tools::BATCH_WORDS) != has(second, similar_tools::BATCH_WORDS)
        || (only_one_lists && is_many(first) != is_many(second) && has_object(first) && has_object(second))
}

/// The words of `name` that `other` lacks.
pub(super) fn own_words<'n, 'a>(name: &'n [Word<'a>], other: &[Word<'_>]) -> Vec<&'n Word<'a>> {
    name.iter().filter(|word| other.iter().all(|said| said.meaning != word.meaning)).collect()
}

pub(super) fn is_plural(word: &Word<'_>) -> bool {
    word.text.ends_with(['s', 'S']) && !word.text.ends_with("ss") && !word.text.ends_with("us")
}
