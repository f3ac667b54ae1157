//! Finds a tool that deletes, overwrites, sends, pays or runs code, and does not say so.
//! See `rules/annotations/undeclared-side-effect.yaml`.

use super::{
    fixes::{CHANGING, DESTRUCTIVE, set_hints},
    hazard::{Harm, Hazard, Sign},
    hint,
};
use crate::{
    document::Node,
    model::Tool,
    rules::{Context, Problem, Rule, hints},
    text::{
        display::code,
        gibberish::Form,
        lexicon::side_effects as words,
        phrases::PhraseList,
        prose::Prose,
        vocabulary::verbs::{Effect, certain_effect},
        words::{is_unspaced, name_words, prose_words, sentences},
    },
};

/// The fraction of the rule's points that is lost if a reader can tell the effect, or the effect is mild.
const COST_IF_PLAIN: f64 = 0.6;
/// This many bytes of a description are enough to tell its language.
const LANGUAGE_SAMPLE_BYTES: usize = 400;

/// Whether a tool deletes, overwrites, sends, pays or runs code, as far as its definition shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SideEffects {
    None,
    Declared,
    /// `undeclared-side-effect` reports the tool, unless `wrong-annotation` does.
    Undeclared,
}

pub(crate) fn side_effects(tool: Tool<'_>) -> SideEffects {
    match Hazard::of(tool) {
        Some(hazard) if gap(tool, hazard).is_some() => SideEffects::Undeclared,
        Some(_) => SideEffects::Declared,
        None if is_marked_destructive(tool) => SideEffects::Declared,
        None => SideEffects::None,
    }
}

pub(super) struct UndeclaredSideEffect;

impl Rule for UndeclaredSideEffect {
    fn tool(&self, tool: Tool<'_>, context: &mut Context<'_>) {
        // Any other method declares that the operation changes something.
        let is_excused = hints::value(tool, "readOnlyHint") == Some(false)
            && hint(tool, "destructiveHint", false).is_none();
        if tool.route().is_some() && is_excused {
            return;
        }
        let Some(hazard) = Hazard::of(tool) else { return };
        let Some(gap) = gap(tool, hazard) else { return };
        let mut can = format!("{} can {}", context.label(), hazard.harm.action());
        let mut node = tool.description_node().unwrap_or(tool.node());
        if let Sign::Choice { parameter, value, schema } = hazard.sign {
            can += &format!(" when {} is {}", code(parameter), code(value));
            node = schema.node;
        } else if let Sign::Switch { parameter, schema } = hazard.sign {
            can += &format!(" unless {} is turned off", code(parameter));
            node = schema.node;
        }
        let problem = match gap {
            Gap::Denied(hint) => Problem::new(format!("{can}, but has `{}: {}`", hint.key().unwrap_or_default(), hint.is_true()))
                .at(hint)
                .fix(set_hints(tool, &[CHANGING, DESTRUCTIVE].concat()))
                .help("Write `\"readOnlyHint\": false` and `\"destructiveHint\": true`, so that clients ask before they run it."),
            Gap::SafeMethod => Problem::new(format!("{can}, but its method makes it read-only"))
                .help("Use `POST` or `DELETE`. Converters and clients take a `GET` for read-only."),
            Gap::Unsaid if tool.server.format.has_mcp_fields() => {
                let hints = if hazard.harm == Harm::Sends { CHANGING } else { DESTRUCTIVE };
                let fix = tool.server.code.as_ref().and_then(|_| set_hints(tool, hints));
                Problem::new(format!("{can}, but its hints and description do not warn of it")).at(node).help(help(hazard.harm)).fix(fix)
            }
            Gap::Unsaid => Problem::new(format!("{can}, but its description does not warn of that"))
                .at(node)
                .help("Say in the description what the call changes, and whether that can be undone."),
        };
        let is_serious = is_serious(tool, hazard, gap);
        context.report(problem.info_if(!is_serious).points_fraction(if is_serious {
            1.0
        } else {
            COST_IF_PLAIN
        }));
    }
}

/// How a definition fails to declare a hazard.
#[derive(Clone, Copy)]
enum Gap<'a> {
    Unsaid,
    /// This hint says the opposite.
    Denied(Node<'a>),
    /// The operation's method promises that it changes nothing.
    SafeMethod,
}

fn gap<'a>(tool: Tool<'a>, hazard: Hazard<'a>) -> Option<Gap<'a>> {
    let Hazard { harm, sign } = hazard;
    let is_denied_by_mark =
        || hint(tool, "readOnlyHint", true).or(hint(tool, "destructiveHint", false)).is_some();
    if tool.route().is_some() && !is_denied_by_mark() {
        let deletes = harm == Harm::Deletes && matches!(sign, Sign::Name) && !is_marked_destructive(tool);
        return (deletes && hints::is_read_only_by_method(tool)).then_some(Gap::SafeMethod);
    }
    let choice_text = match sign {
        Sign::Choice { schema, .. } | Sign::Switch { schema, .. } => {
            schema.description().and_then(Node::as_str)
        }
        Sign::Name | Sign::Description | Sign::Aside => None,
    };
    let says = |phrases: &PhraseList| {
        tool.description().into_iter().chain(choice_text).any(|text| phrases.is_in(text))
    };
    let is_made_safe = match harm {
        Harm::Deletes | Harm::Removes | Harm::Overwrites => says(words::REVERSIBLE),
        Harm::RunsCode | Harm::RunsQueries => says(words::CONFINED) && !says(words::UNCONFINED),
        Harm::Sends | Harm::Pays => false,
    };
    if is_made_safe || is_marked_destructive(tool) {
        return None;
    }
    if let Some(read_only) = hint(tool, "readOnlyHint", true) {
        // A database can refuse writes, an expression can be pure, and a text can be "removed" from a copy.
        let may_be_right = match harm {
            Harm::Deletes | Harm::Pays => false,
            Harm::RunsCode => !runs_in_shell(tool) || says(words::ALLOW_LISTS),
            Harm::Overwrites => !matches!(sign, Sign::Switch { .. }),
            Harm::Removes | Harm::Sends | Harm::RunsQueries => true,
        };
        return (!may_be_right).then_some(Gap::Denied(read_only));
    }
    if let Some(additive) = hint(tool, "destructiveHint", false) {
        // A message only adds, and what is removed can often be put back.
        return (!matches!(harm, Harm::Sends | Harm::Removes)).then_some(Gap::Denied(additive));
    }
    let is_plain_in_prose = match sign {
        Sign::Choice { value, .. } => tool
            .description()
            .is_some_and(|text| prose_words(text).any(|word| word.eq_ignore_ascii_case(value))),
        Sign::Name | Sign::Description => harm != Harm::Pays || says(words::CHARGES),
        Sign::Aside | Sign::Switch { .. } => true,
    };
    // "Charges the saved card" only names the action, as "Deletes a hold" does, if the name does not.
    let warns_of_charge = harm == Harm::Pays && matches!(sign, Sign::Name) && says(words::CHARGES);
    // `destructiveHint` is true unless it is set, so `readOnlyHint: false` declares the effect.
    let is_declared = hint(tool, "readOnlyHint", false).is_some()
        || (!tool.server.format.has_mcp_fields() && is_plain_in_prose)
        || says(words::CAUTIONS)
        || tool.description().is_some_and(has_loose_caution)
        || warns_of_charge
        || (harm == Harm::Overwrites && says(words::OVERWRITES))
        || tool.properties().iter().any(|(name, _)| name.starts_with("confirm"))
        || !tool.description().is_none_or(is_in_known_language);
    (!is_declared).then_some(Gap::Unsaid)
}

/// Whether a model or a client is likely to be misled.
fn is_serious(tool: Tool<'_>, hazard: Hazard<'_>, gap: Gap<'_>) -> bool {
    match (gap, hazard.harm) {
        (Gap::SafeMethod, _) | (Gap::Unsaid, Harm::Removes | Harm::Overwrites | Harm::Sends) => false,
        (Gap::Unsaid, Harm::Deletes) => match hazard.sign {
            Sign::Name | Sign::Aside => false,
            // The name promises something else, as `get_notices` does.
            Sign::Description => name_words(tool.name())
                .any(|word| certain_effect(word).is_some_and(|effect| effect != Effect::Removes)),
            Sign::Choice { .. } | Sign::Switch { .. } => true,
        },
        (Gap::Unsaid, Harm::Pays) => !tool.description().is_some_and(|text| words::CHARGES.is_in(text)),
        (Gap::Denied(_), _) | (Gap::Unsaid, Harm::RunsCode) => true,
        // A tool named `query` may be limited to reading.
        (Gap::Unsaid, Harm::RunsQueries) => !tool.name().to_ascii_lowercase().contains("query"),
    }
}

fn is_marked_destructive(tool: Tool<'_>) -> bool {
    hints::value(tool, "destructiveHint") == Some(true) && hint(tool, "readOnlyHint", true).is_none()
}

/// Whether the tool hands its input to a shell, which no hint can keep from writing.
fn runs_in_shell(tool: Tool<'_>) -> bool {
    let first_sentence = sentences(tool.description().unwrap_or_default()).next().unwrap_or_default();
    name_words(tool.name()).chain(prose_words(first_sentence)).any(|word| words::SYSTEM_SHELLS.contains(word))
}

/// Whether a phrase such as "with care" warns, as in "Use with care" and not in "Built with care".
fn has_loose_caution(text: &str) -> bool {
    words::LOOSE_CAUTIONS.is_in(text)
        && sentences(text).enumerate().any(|(index, sentence)| {
            words::LOOSE_CAUTIONS.is_in(sentence)
                && (index == 0 || prose_words(sentence).any(|word| words::CAUTION_CONTEXTS.contains(word)))
                && !prose_words(sentence).any(|word| words::WORKMANSHIP.contains(word))
        })
}

/// Whether the words of caution cover the text's language: English, Chinese, Japanese or Korean. One English
/// sentence is enough, so that adding a sentence in another language hides nothing.
fn is_in_known_language(text: &str) -> bool {
    let sample = &text[..text.floor_char_boundary(LANGUAGE_SAMPLE_BYTES)];
    let is_east_asian = |c: char| (c >= '\u{3040}' && is_unspaced(c)) || ('가'..='힣').contains(&c);
    let is_english = |text: &str| Prose::read(text, Form::Sentence, &|_| false, &|_| false).is_english;
    // A few words of any language can pass for English, so a lone sentence needs a sure sign too.
    let is_sure_sign = |word: &str| {
        word == "the"
            || certain_effect(word).is_some_and(|effect| effect != Effect::Reads)
            || words::RUNNING.contains(word)
    };
    sample.contains(is_east_asian)
        || is_english(sample)
        || sentences(sample).any(|sentence| prose_words(sentence).any(is_sure_sign) && is_english(sentence))
}

fn help(harm: Harm) -> &'static str {
    match harm {
        Harm::Deletes | Harm::Removes | Harm::Overwrites => {
            "Set `\"destructiveHint\": true` under `annotations`, and say what is lost and whether it can be undone."
        }
        Harm::Sends => {
            "Set `\"readOnlyHint\": false` under `annotations`, and say who receives it and whether it can be taken back."
        }
        Harm::Pays => {
            "Set `\"destructiveHint\": true` under `annotations`, and say who is charged and whether it can be undone."
        }
        Harm::RunsCode | Harm::RunsQueries => {
            "Set `\"destructiveHint\": true` under `annotations`, and say what a call may change. If it can only read, set `\"readOnlyHint\": true`."
        }
    }
}
