//! Finds a description that only repeats the name. See `rules/description/description-repeats-name.yaml`.

use super::{is_bare_label, is_enough_for_operation, is_open_noun, needs_rewriting};
use crate::{
    model::Parameter,
    rules::{
        Context, Problem,
        checks::parameters::need::{Need, need_for_description},
        wording::Described,
    },
    text::{
        display::quote,
        vocabulary::{self, Role, Word},
        words::{name_words, sentences},
    },
};

/// The fraction of the rule's points that a tool loses if the finding is only `info`.
const COST_IF_MINOR: f64 = 0.25;
/// A name with this many words, such as `shelf_width_in_inches`, is a description in itself.
const MIN_EXPLICIT_NAME_WORDS: usize = 4;
/// A sentence about the subject tells something if it has this many concrete words that the name lacks.
const MIN_TELLING_WORDS: usize = 2;

pub(super) fn check(described: &Described<'_>, context: &Context<'_>) -> Option<Problem> {
    let prose = &described.prose;
    if described.words_beyond_name() > 0 || prose.meanings.is_empty() {
        return None;
    }
    // A number, or a unit in brackets, adds something to the name.
    if described.text.contains(['(', '%']) || prose.lead.iter().any(|word| word.role == Role::Number) {
        return None;
    }
    // If a parameter needs no description, a description that adds nothing does no harm.
    if let Some(parameter) = context.subject.parameter()
        && (need_for_description(parameter, context) != Need::High || has_explicit_name(parameter))
    {
        return None;
    }
    let is_tool = context.subject.site.is_none();
    // Without an `operationId`, toolvet made up the name, so the author has repeated nothing.
    if is_tool && context.subject.tool?.name_node()?.written().is_object() {
        return None;
    }
    if has_telling_sentence(described) || is_enough_for_operation(described, context) {
        return None;
    }
    let is_minor = if context.format().is_api_reference() {
        true
    } else if let Some(parameter) = context.subject.parameter() {
        !parameter.is_required() || !name_words(parameter.name()).last().is_some_and(is_open_noun)
    } else {
        !context.analysis.facts.has_mostly_uninformative_descriptions || !is_bare_label(described, context)
    };
    let message =
        format!("the description of {} only repeats its name: {}", context.label(), quote(described.text));
    let cost = if is_minor && is_tool { COST_IF_MINOR } else { 1.0 };
    // "List the loans of a member" adds nothing, but a model can still choose the tool by it.
    let is_sentence = is_tool && prose.lead.iter().any(Word::is_grammar);
    Some(needs_rewriting(message, context).info_if(is_minor || is_sentence).points_fraction(cost))
}

fn has_explicit_name(parameter: Parameter<'_>) -> bool {
    name_words(parameter.name()).nth(MIN_EXPLICIT_NAME_WORDS - 1).is_some()
}

/// Whether a sentence that was set aside as wordy still says something concrete about the subject.
fn has_telling_sentence(described: &Described<'_>) -> bool {
    sentences(described.text).skip(1).any(|sentence| {
        let words = vocabulary::prose(sentence);
        let (repeated, new): (Vec<&Word<'_>>, Vec<&Word<'_>>) = words
            .iter()
            .filter(|word| {
                word.role == Role::Specific && !word.is_action && !vocabulary::is_vague(word.meaning)
            })
            .partition(|word| described.name.contains(word.meaning));
        !repeated.is_empty() && new.len() >= MIN_TELLING_WORDS
    })
}
