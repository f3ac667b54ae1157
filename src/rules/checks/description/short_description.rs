use super::{is_bare_label, needs_rewriting};
use crate::{
    rules::{Context, Problem, wording::Described},
    text::{display::quote, vocabulary::Role},
};

/// Compounding languages say in two long words what others say in five.
const ENOUGH_LETTERS: usize = 22;
/// The rule's full points are for a description that says nothing at all, like filler.
const SHARE_IF_IT_SAYS_SOMETHING: f64 = 0.12;

pub(super) fn check(described: &Described<'_>, context: &Context<'_>) -> Option<Problem> {
    let tool = context.subject.tool.filter(|_| context.subject.site.is_none())?;
    let prose = &described.prose;
    let letters: usize = prose
        .lead
        .iter()
        .filter(|word| word.role == Role::Specific)
        .map(|word| usize::from(word.letters))
        .sum();
    let least = context.option("min")?;
    if prose.informative_words() >= least || (!prose.is_english && letters * 3 >= ENOUGH_LETTERS * least) {
        return None;
    }
    let says_something = prose.lead.iter().any(|word| word.role == Role::Specific && !word.is_action);
    let is_all_there_is = says_something
        && described.words_beyond_name() > 0
        && tool.input_schema().is_some()
        && tool.properties().is_empty();
    let repeats_name = !prose.meanings.is_empty() && described.words_beyond_name() == 0;
    let fault = if repeats_name {
        "is short, and only repeats its name"
    } else {
        "says too little to choose the tool by"
    };
    let problem = needs_rewriting(
        format!("the description of {} {fault}: {}", context.label(), quote(described.text)),
        context,
    );
    let is_enough = is_all_there_is || (says_something && !is_bare_label(described, context));
    Some(problem.share(if says_something { SHARE_IF_IT_SAYS_SOMETHING } else { 1.0 }).info_if(is_enough))
}
