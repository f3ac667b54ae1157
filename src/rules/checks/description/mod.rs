mod duplicate_description;
mod filler_description;
mod gibberish_description;
mod long_description;
mod mismatched_description;
mod missing_description;
mod name_fit;
mod placeholder_description;
mod repeats_name;
mod short_description;
mod unknown_reference;
mod unrelated_description;

super::bind! {
    "description-repeats-name" => OnDescriptions(repeats_name::check),
    "duplicate-description" => duplicate_description::DuplicateDescription,
    "filler-description" => OnDescriptions(filler_description::check),
    "gibberish-description" => OnDescriptions(gibberish_description::check),
    "long-description" => OnDescriptions(long_description::check),
    "mismatched-description" => mismatched_description::MismatchedDescription,
    "missing-description" => missing_description::MissingDescription,
    "placeholder-description" => OnDescriptions(placeholder_description::check),
    "short-description" => OnDescriptions(short_description::check),
    "unknown-reference" => OnDescriptions(unknown_reference::check),
    "unrelated-description" => unrelated_description::UnrelatedDescription,
}

use crate::{
    model::{Parameter, Tool},
    rules::{Context, Problem, Rule, wording::Described},
};

/// Runs a check on the description of every tool and parameter that has one.
struct OnDescriptions(fn(&Described<'_>, &Context<'_>) -> Option<Problem>);

impl OnDescriptions {
    fn check(&self, context: &mut Context<'_>) {
        if let Some(described) = context.described
            && let Some(problem) = self.0(described, context)
        {
            context.report(problem.at(described.node));
        }
    }
}

impl Rule for OnDescriptions {
    fn tool(&self, _: Tool<'_>, context: &mut Context<'_>) {
        self.check(context);
    }

    fn parameter(&self, _: Parameter<'_>, context: &mut Context<'_>) {
        self.check(context);
    }
}

/// Whether the description is a label and no sentence: the words of the name, or a single one more. An API's summary
/// is a label by convention.
fn is_bare_label(described: &Described<'_>, context: &Context<'_>) -> bool {
    let lead = &described.prose.lead;
    // An article makes a sentence of one label, but excuses no server that has nothing else.
    let is_echo = described.words_beyond_name() == 0
        && (context.analysis.survey.is_mostly_idle || lead.iter().all(|word| !word.is_grammar()));
    !context.is_openapi() && ((lead.len() <= 2 && described.words_beyond_name() < 2) || is_echo)
}

/// A description fault whose cure is to write a real one.
fn needs_rewriting(message: String, context: &Context<'_>) -> Problem {
    Problem::new(message).help(match context.subject.site {
        Some(_) => "Say what the value means and what form it takes, with an example.",
        None => "Say what the tool does, what it returns, and when to choose it over the others.",
    })
}
