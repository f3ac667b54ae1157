//! Decides which of the lists in a parameter's prose hold values of that parameter.

use super::{last_word, sibling_names};
use crate::{
    model::Parameter,
    text::{
        claims::{Claims, Completeness, Dependency, ValueList},
        lexicon::enums::{
            CONDITIONAL_OPENERS, COPULAS, DEFAULT_LABELS, DEMANDS, LIST_LINKS, PARTIAL_LEADS,
            SELF_REFERENCES, SUBCLAUSE_OPENERS,
        },
        phrases,
        words::{name_words, prose_words},
    },
};

/// An introduction of more words than this has a subject of its own, which need not be the parameter.
const MAX_SUBJECTLESS_WORDS: usize = 4;

/// The lists that are about the parameter's own value in every call.
pub(super) fn own_lists<'a>(parameter: Parameter<'_>, claims: Claims<'a>) -> Vec<ValueList<'a>> {
    let mut lists = claims.lists();
    lists.retain(|list| {
        !names_parameters(list, parameter, claims)
            && !holds_under_condition(list)
            && !is_not_the_value(list)
            && !is_default(list)
            && !is_about_something_else(list, parameter)
    });
    lists
}

/// "Either `body` or `body_file` must be given."
fn names_parameters(list: &ValueList<'_>, parameter: Parameter<'_>, claims: Claims<'_>) -> bool {
    let is_sibling = |value: &&str| sibling_names(parameter).any(|name| name == *value);
    let forbids_both = || claims.dependency() == Some(Dependency::Excludes);
    let after = &claims.text[list.offset + list.text.len()..];
    let is_asked_for = phrases::starts_with(after.trim_start_matches(['`', '\'', '"', ' ']), DEMANDS);
    let has_own_name = list.values.contains(&parameter.name());
    (is_asked_for && (has_own_name || list.values.iter().any(is_sibling)))
        || (list.values.iter().all(is_sibling) && (has_own_name || forbids_both()))
}

/// "For a tick box, the value should be `true` or `false`."
fn holds_under_condition(list: &ValueList<'_>) -> bool {
    phrases::starts_with(list.introduction, CONDITIONAL_OPENERS)
}

/// Whether the list is something other than the values that the parameter accepts, as in
/// "Must not be one of 'a' or 'b'", "Starts with 'a' or 'b'" and "Required when `mode` is 'a' or 'b'".
fn is_not_the_value(list: &ValueList<'_>) -> bool {
    let mut lead = list.introduction.trim_end_matches([' ', ':', '(', '[', '\n']);
    while let Some(rest) = phrases::strip_suffix(lead, LIST_LINKS) {
        lead = rest.trim_end();
    }
    let clause = lead.rsplit([',', ';', ':', '(', '\n']).next().unwrap_or_default();
    phrases::ends_with(clause, PARTIAL_LEADS)
        || (phrases::ends_with(clause, COPULAS) && SUBCLAUSE_OPENERS.is_in(clause))
}

/// "Default: ['cover', 'index']"
fn is_default(list: &ValueList<'_>) -> bool {
    let introduction = list.introduction.trim_end_matches(|c: char| !c.is_alphanumeric());
    phrases::ends_with(introduction, DEFAULT_LABELS) && list.introduction.ends_with('[')
}

/// "UUID of the sowing. The sowing must be in a final status (`harvested` or `failed`)."
fn is_about_something_else(list: &ValueList<'_>, parameter: Parameter<'_>) -> bool {
    let is_in_first_sentence = list.introduction.len() == list.offset;
    let noun = last_word(parameter.name());
    let names_parameter = |word: &str| {
        SELF_REFERENCES.contains(word)
            || word.trim_end_matches('s').eq_ignore_ascii_case(noun.trim_end_matches('s'))
    };
    let is_synonym_of_name =
        |value: &&str| name_words(parameter.name()).any(|word| word.eq_ignore_ascii_case(value));
    match list.completeness {
        // "State/County/Province"
        Completeness::Implied
            if !list.is_quoted && list.values.iter().any(is_synonym_of_name) && list.text.contains('/') =>
        {
            true
        }
        Completeness::Complete => false,
        _ => {
            !is_in_first_sentence
                && prose_words(list.introduction).count() > MAX_SUBJECTLESS_WORDS
                && !prose_words(list.introduction).any(names_parameter)
        }
    }
}
