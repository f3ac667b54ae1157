use super::{is_bare_label, needs_rewriting};
use crate::{
    rules::{
        Context, Problem,
        checks::parameters::need::{Need, need_for_description},
        wording::Described,
    },
    text::{display::quote, vocabulary::Role},
};

pub(super) fn check(described: &Described<'_>, context: &Context<'_>) -> Option<Problem> {
    // A figure, or a unit in brackets, is something that the name lacks.
    let has_figure = || {
        described.text.contains(['(', '%'])
            || described.prose.lead.iter().any(|word| word.role == Role::Number)
    };
    if described.words_beyond_name() > 0 || described.prose.meanings.is_empty() || has_figure() {
        return None;
    }
    // A parameter that could go without a description may as well have an idle one.
    if context
        .subject
        .parameter()
        .is_some_and(|parameter| need_for_description(parameter, context) != Need::Pressing)
    {
        return None;
    }
    // Without an `operationId`, the name is toolvet's own, and the author has repeated nothing.
    if context.subject.site.is_none() && context.subject.tool?.name_node()?.written().is_object() {
        return None;
    }
    let is_fair = context.subject.site.is_none()
        && described.prose.filler.is_empty()
        && !is_bare_label(described, context)
        && !described.prose.lead.iter().any(|word| word.text.eq_ignore_ascii_case("tool"));
    let message =
        format!("the description of {} only repeats its name: {}", context.label(), quote(described.text));
    Some(needs_rewriting(message, context).info_if(is_fair))
}
