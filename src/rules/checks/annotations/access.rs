//! Sorts a tool by the most that it can do, for the table of a set of servers.

use serde::Serialize;

use super::{
    action::Action,
    hazard::{Harm, Hazard},
    hint,
};
use crate::{
    document::Node,
    model::Tool,
    rules::hints,
    text::{
        lexicon::{
            WordList,
            actions::NEVER_NOUNS,
            side_effects::{CODE, LIKELY_CHANGING, LIKELY_READING, PROGRAMS, RUNNING},
        },
        vocabulary::verbs::{Effect, certain_effect},
        words::{name_words, prose_words, sentences},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Access {
    Read,
    Write,
    Destroy,
    RunCode,
    /// Neither the hints nor the words say what the tool does.
    Unclear,
}

impl Access {
    pub(crate) const ALL: [Self; 5] = [Self::Read, Self::Write, Self::Destroy, Self::RunCode, Self::Unclear];

    /// A server can claim anything in its hints, so words that show a greater effect outrank them.
    pub(crate) fn of(tool: Tool<'_>) -> Self {
        let is_marked = |name: &str, value: bool| hint(tool, name, value).is_some();
        let is_marked_read_only = is_marked("readOnlyHint", true);
        let harm = Hazard::of(tool).map(|hazard| hazard.harm);
        match harm {
            Some(Harm::RunsCode) => return Self::RunCode,
            Some(Harm::Deletes) => return Self::Destroy,
            Some(Harm::Pays) => return Self::Write,
            _ => {}
        }
        if is_marked_read_only {
            let action = Action::apparent(tool);
            let surely_changes =
                action.is_some_and(|action| action.effect != Effect::Reads && action.is_confirmed(tool));
            return if surely_changes { Self::Write } else { Self::Read };
        }
        let may_lose_data = matches!(harm, Some(Harm::Removes | Harm::Overwrites));
        if harm == Some(Harm::RunsQueries) || runs_a_parameter(tool) {
            Self::RunCode
        } else if hints::value(tool, "destructiveHint") == Some(true)
            || (may_lose_data && !is_marked("destructiveHint", false))
        {
            Self::Destroy
        } else if harm.is_some() || is_marked("readOnlyHint", false) {
            Self::Write
        } else if hints::is_read_only_by_method(tool) {
            Self::Read
        } else {
            match likely_effect(tool) {
                Some(Effect::Reads) => Self::Read,
                Some(Effect::Changes | Effect::Removes) => Self::Write,
                None if tool.route().is_some() => Self::Write,
                None => Self::Unclear,
            }
        }
    }
}

/// Whether a free-text parameter holds a program, and it or the tool speaks of running one. This is too weak a sign to
/// support a finding.
fn runs_a_parameter(tool: Tool<'_>) -> bool {
    let speaks_of_running = |text: Option<&str>| {
        let first_sentence = sentences(text.unwrap_or_default()).next().unwrap_or_default();
        let has = |list: WordList| {
            prose_words(first_sentence).any(|word| list.contains(word.trim_end_matches('s')))
        };
        has(RUNNING) && has(PROGRAMS)
    };
    tool.properties().into_iter().any(|(name, schema)| {
        let holds_program = CODE.contains(name) || matches!(name, "function" | "expression");
        holds_program
            && schema.find("enum").is_none()
            && (speaks_of_running(tool.description())
                || speaks_of_running(schema.description().and_then(Node::as_str)))
    })
}

/// Guesses the effect from the first verb that it knows. It tries an unambiguous verb in the name, then the
/// description's first word, and then any verb in the name.
fn likely_effect(tool: Tool<'_>) -> Option<Effect> {
    let of_word = |word: &str| {
        let is_in = |verbs: WordList| verbs.contains(word) || verbs.contains(word.trim_end_matches('s'));
        let weak_effect = [(LIKELY_READING, Effect::Reads), (LIKELY_CHANGING, Effect::Changes)]
            .into_iter()
            .find_map(|(verbs, effect)| is_in(verbs).then_some(effect));
        certain_effect(word).or(weak_effect)
    };
    // A name such as `get_or_create_shelf` has the effect of its stronger verb.
    if name_words(tool.name()).any(|word| NEVER_NOUNS.contains(word)) {
        return Some(Effect::Changes);
    }
    let sure_effect = Action::apparent(tool).map(|action| action.effect);
    let first_word = prose_words(tool.description().unwrap_or_default()).take(1);
    sure_effect.or_else(|| first_word.chain(name_words(tool.name())).find_map(of_word))
}
