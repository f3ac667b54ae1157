//! The fixes that set a tool's hints.

use serde_json::{Map, Value as Json};

use super::{action::Action, hazard::Hazard};
use crate::{
    document::edit::Edit,
    model::{Fix, Tool},
    text::{
        display::{code, listed},
        lexicon::annotations::{PASSIVE_OPENERS, SIDE_EFFECTS, TAKEN_THINGS},
        vocabulary::verbs::{Effect, certain_effect},
        words::prose_words,
    },
};

const READ_ONLY: &[(&str, bool)] = &[("readOnlyHint", true)];
pub(super) const CHANGING: &[(&str, bool)] = &[("readOnlyHint", false)];
pub(super) const DESTRUCTIVE: &[(&str, bool)] = &[("destructiveHint", true)];

/// Gives each hint its value. Clients decide by the hints whether to ask the user, so this is never safe.
pub(super) fn set_hints(tool: Tool<'_>, hints: &[(&str, bool)]) -> Option<Fix> {
    if !tool.server.format.has_mcp_fields() {
        return None;
    }
    let summary =
        format!("Set {}", listed(hints.iter().map(|(name, value)| code(&format!("{name}: {value}")))));
    let Some(annotations) = tool.node().get("annotations") else {
        let members: Map<String, Json> =
            hints.iter().map(|&(name, value)| (name.to_owned(), value.into())).collect();
        return Fix::risky(summary, [Edit::add(tool.node(), "annotations", members)]);
    };
    let edit = |&(name, value): &(&str, bool)| match annotations.get(name) {
        Some(hint) => Edit::replace(hint, value),
        None => Edit::add(annotations, name, value),
    };
    Fix::risky(summary, hints.iter().map(edit))
}

/// Adds the hint on which the tool's name and description agree.
///
/// Only source code gets this fix. There the handler stands beside the hint, so that the author can check it.
pub(super) fn add_plain_hint(tool: Tool<'_>) -> Option<Fix> {
    tool.server.code.as_ref()?;
    let action = Action::apparent(tool).filter(|action| action.is_confirmed(tool))?;
    match action.effect {
        Effect::Reads if Hazard::of(tool).is_none() && !may_change_in_passing(tool) => {
            set_hints(tool, READ_ONLY)
        }
        Effect::Removes => set_hints(tool, DESTRUCTIVE),
        Effect::Reads | Effect::Changes => None,
    }
}

/// Finds signs that a tool with a reading verb also changes something, as in
/// "The job is removed from the queue", "…, creating one if none exists" and "Get a lock".
fn may_change_in_passing(tool: Tool<'_>) -> bool {
    let words: Vec<&str> = prose_words(tool.description().unwrap_or_default()).collect();
    let is_change = |word: &str, ending: &str| {
        let Some(stem) = word.strip_suffix(ending) else { return false };
        [stem, &format!("{stem}e")].into_iter().any(|verb| {
            SIDE_EFFECTS.contains(verb) || certain_effect(verb).is_some_and(|effect| effect != Effect::Reads)
        })
    };
    words.array_windows().any(|[previous, word]| {
        TAKEN_THINGS.contains(word)
            || is_change(word, "ing")
            || (PASSIVE_OPENERS.contains(previous) && is_change(word, "ed"))
    })
}
