//! Finds an operation whose `summary` says what it does, and is dropped for a description that does not.
//! See `rules/description/dropped-summary.yaml`.

use rustc_hash::FxHashSet;

use crate::{
    model::Tool,
    rules::{Context, Problem, Rule},
    text::{
        display::quote,
        vocabulary::{self, Role, Term, Word},
    },
};

/// A summary with fewer telling words than this is a label, such as "Books".
const MIN_TELLING_WORDS: usize = 2;

pub(super) struct DroppedSummary;

impl Rule for DroppedSummary {
    fn tool(&self, tool: Tool<'_>, context: &mut Context<'_>) {
        let (Some(summary), Some(served)) = (tool.node().get("summary"), tool.description_node()) else {
            return;
        };
        // A description from a mark replaces both texts on purpose.
        let is_own = tool.node().get("description").is_some_and(|own| own.id() == served.id());
        let converter = tool.server.converter;
        if !is_own || !converter.drops_summary() {
            return;
        }
        let text = summary.as_str().unwrap_or_default();
        let description = served.as_str().unwrap_or_default();
        let meanings = |words: Vec<Word<'_>>| -> FxHashSet<Term> {
            let telling = words.into_iter().filter(|word| word.role == Role::Specific || word.is_action);
            telling.map(|word| word.meaning).collect()
        };
        let stated = meanings(vocabulary::prose(text));
        let is_unrelated = stated.is_disjoint(&meanings(vocabulary::prose(description)));
        // Without letter case, words may not be separated either, and cannot be compared.
        if stated.len() < MIN_TELLING_WORDS || !is_unrelated || !text.contains(char::is_lowercase) {
            return;
        }
        let beyond_name = stated.difference(&meanings(vocabulary::name(tool.name()))).count();
        let message = format!(
            "{} drops the summary of {}, {}, and the description says none of it",
            converter.name(),
            context.label(),
            quote(text)
        );
        context.report(Problem::new(message).at(summary).info_if(beyond_name < MIN_TELLING_WORDS));
    }
}
