//! Finds a tool description with too few informative words. See `rules/description/short-description.yaml`.

use super::{is_bare_label, is_enough_for_operation, needs_rewriting};
use crate::{
    rules::{Context, Problem, wording::Described},
    text::{display::quote, vocabulary::Role},
};

/// Languages such as German join words into compounds, so outside English, 22 letters count as three words.
const LETTERS_IN_THREE_WORDS: usize = 22;
/// The fraction of the rule's points that is lost if the description at least names an object.
const COST_IF_IT_NAMES_AN_OBJECT: f64 = 0.12;
/// The fraction that is lost if the description may be enough, but only repeats the name.
const COST_IF_IT_MAY_BE_ENOUGH: f64 = 0.03;

pub(super) fn check(described: &Described<'_>, context: &Context<'_>) -> Option<Problem> {
    let is_parameter = context.subject.site.is_some();
    if is_parameter {
        return None;
    }
    let tool = context.subject.tool?;
    let prose = &described.prose;
    let min_words = context.option("min")?;
    if prose.informative_words() >= min_words || is_enough_for_operation(described, context) {
        return None;
    }
    let specific_words = || prose.lead.iter().filter(|word| word.role == Role::Specific);
    let letters: usize = specific_words().map(|word| usize::from(word.letters)).sum();
    if !prose.is_english && letters * 3 >= LETTERS_IN_THREE_WORDS * min_words {
        return None;
    }

    let names_object = specific_words().any(|word| !word.is_action);
    let adds_to_name = described.words_beyond_name() > 0;
    let takes_no_parameters = tool.input_schema().is_some() && tool.properties().is_empty();
    let may_be_enough =
        names_object && ((adds_to_name && takes_no_parameters) || !is_bare_label(described, context));
    let fault = if !prose.meanings.is_empty() && !adds_to_name {
        "is short, and only repeats its name"
    } else {
        "says too little to choose the tool by"
    };
    let message = format!("the description of {} {fault}: {}", context.label(), quote(described.text));
    let cost = match (may_be_enough, names_object) {
        // A few words that add to the name can be all that there is to say.
        (true, _) if adds_to_name => 0.0,
        (true, _) => COST_IF_IT_MAY_BE_ENOUGH,
        (false, true) => COST_IF_IT_NAMES_AN_OBJECT,
        (false, false) => 1.0,
    };
    Some(needs_rewriting(message, context).points_fraction(cost).info_if(may_be_enough))
}
