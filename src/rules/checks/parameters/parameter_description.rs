use super::need::{Need, need_for_description};
use crate::{
    model::Parameter,
    rules::{Context, Described, Problem, Rule},
    text::{display::quote, vocabulary},
};

pub(super) struct ParameterDescription;

impl Rule for ParameterDescription {
    fn parameter(&self, parameter: Parameter<'_>, context: &mut Context<'_>) {
        // "Required." and "A string" say only what the schema does.
        let says_something = |described: &Described<'_>| {
            described.text.trim().chars().nth(1).is_some()
                && (described
                    .prose
                    .meanings
                    .iter()
                    .any(|meaning| !vocabulary::is_vague(meaning) || described.prose.filler.is_empty())
                    || described.text.contains(|c: char| c.is_numeric() || "(%<>=".contains(c)))
        };
        if context.described.is_some_and(says_something) {
            return;
        }
        let label = context.label();
        let problem = match (need_for_description(parameter, context), context.described) {
            (Need::None, _) | (Need::Slight, Some(_)) => return,
            (Need::Slight, None) => Problem::new(format!("{label} has no description")).info_if(true),
            (Need::Pressing, None) => Problem::new(format!(
                "{label} has no description, and its name and schema do not say what to pass"
            )),
            (Need::Pressing, Some(described)) => Problem::new(format!(
                "the description of {label} does not say what to pass: {}",
                quote(described.text)
            ))
            .at(described.node),
        };
        context.report(problem);
    }
}
