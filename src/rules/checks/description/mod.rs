//! The checks of what the descriptions of tools and parameters say.

mod contradicted_verb;
mod copied_description;
mod cut_off_description;
mod dropped_summary;
mod duplicate_description;
mod filler_description;
mod generated_description;
mod gibberish_description;
mod implementation_detail;
mod long_description;
mod long_instructions;
mod mismatched_description;
mod missing_description;
mod name_fit;
mod placeholder_description;
mod repeats_name;
mod short_description;
mod unchosen_reference;
mod undescribed_item;
mod unfilled_slot;
mod unknown_reference;
mod unrelated_description;
mod unstated_result;
mod vague_description;

super::bind! {
    "copied-description" => copied_description::CopiedDescription,
    "cut-off-description" => OnDescriptions(cut_off_description::check),
    "description-repeats-name" => OnDescriptions(repeats_name::check),
    "dropped-summary" => dropped_summary::DroppedSummary,
    "duplicate-description" => duplicate_description::DuplicateDescription,
    "filler-description" => OnDescriptions(filler_description::check),
    "generated-description" => OnDescriptions(generated_description::check),
    "gibberish-description" => OnDescriptions(gibberish_description::check),
    "implementation-detail" => implementation_detail::ImplementationDetail,
    "long-description" => long_description::LongDescription,
    "long-instructions" => long_instructions::LongInstructions,
    "mismatched-description" => mismatched_description::MismatchedDescription,
    "missing-description" => missing_description::MissingDescription,
    "placeholder-description" => OnDescriptions(placeholder_description::check),
    "short-description" => OnDescriptions(short_description::check),
    "unchosen-reference" => unchosen_reference::UnchosenReference,
    "undescribed-item" => undescribed_item::UndescribedItem,
    "unknown-reference" => unknown_reference::UnknownReference,
    "unrelated-description" => unrelated_description::UnrelatedDescription,
    "unstated-result" => unstated_result::UnstatedResult,
    "vague-description" => vague_description::VagueDescription,
}

use rustc_hash::FxHashSet;

use crate::{
    model::{Parameter, Tool},
    rules::{Context, Problem, Rule, wording::Described},
    text::{
        lexicon::{spelling::ARTICLES, vagueness::OPEN_NOUNS},
        words::prose_words,
    },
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

/// Whether the description is only a label: the words of the name, and at most one more.
fn is_bare_label(described: &Described<'_>, context: &Context<'_>) -> bool {
    const MAX_LABEL_WORDS: usize = 2;

    // The summary of an operation is a label by convention.
    if context.format().is_api_reference() {
        return false;
    }
    let lead = &described.prose.lead;
    let new_words = described.words_beyond_name();
    if lead.len() <= MAX_LABEL_WORDS && new_words <= 1 {
        return true;
    }
    // A word such as "the" turns a label into a sentence, unless most of the server's descriptions add nothing.
    let counts_as_sentence = !context.analysis.facts.has_mostly_uninformative_descriptions
        && lead.iter().any(|word| word.is_grammar());
    new_words == 0 && !counts_as_sentence
}

/// Whether an operation's description leaves nothing to add, although it has few words that its name lacks.
fn is_enough_for_operation(described: &Described<'_>, context: &Context<'_>) -> bool {
    const MIN_SENTENCE_WORDS: usize = 5;
    /// A text with this many different words says something, even if some of them are filler.
    const MIN_FULL_TEXT_WORDS: usize = 14;

    let operation = context.subject.tool.filter(|_| context.subject.site.is_none());
    let Some(route) = operation.and_then(Tool::route) else { return false };
    let words: FxHashSet<String> = prose_words(described.text).map(str::to_lowercase).collect();
    let is_sentence =
        ARTICLES.iter().any(|&article| words.contains(article)) && !described.prose.meanings.is_empty();
    // "Delete a comment" says all that `DELETE /comments/{id}` does.
    let acts_on_one = matches!(route.method.as_str(), "GET" | "DELETE")
        && route.path.rsplit('/').next().is_some_and(|segment| segment.starts_with('{'));
    let is_plain = described.prose.filler.is_empty() && (acts_on_one || words.len() >= MIN_SENTENCE_WORDS);
    is_sentence && (is_plain || words.len() >= MIN_FULL_TEXT_WORDS)
}

/// Whether the word names a kind of value, as "status" does, and leaves open which values there are.
fn is_open_noun(word: &str) -> bool {
    OPEN_NOUNS.contains(word) || word.strip_suffix('s').is_some_and(|singular| OPEN_NOUNS.contains(singular))
}

/// A problem whose only remedy is to write a real description.
fn needs_rewriting(message: String, context: &Context<'_>) -> Problem {
    Problem::new(message).help(match context.subject.site {
        Some(_) => "Say what the value means and what form it takes, with an example.",
        None => "Say what the tool does, what it returns, and when to choose it over the others.",
    })
}
