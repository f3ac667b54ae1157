//! Works out whether a tool does something that a user would want to be asked about first.
//! The words are in `rules/lexicon/side-effects.yaml`.

use super::{asides, hint};
use crate::{
    document::Node,
    model::{Schema, Tool},
    text::{
        lexicon::{WordList, annotations::HARMLESS, grammar::JOINERS, side_effects as words},
        vocabulary::verbs::{Effect, certain_effect, is_tool_verb},
        words::{name_words, prose_words, sentences},
    },
};

/// Only this many words of a name or of a first sentence are read.
const MAX_WORDS: usize = 24;
/// The object of a verb is expected among this many of the words that follow it.
const MAX_OBJECT_DISTANCE: usize = 5;
/// A longer `enum` is not a list of actions.
const MAX_ACTIONS: usize = 200;
/// Only this many parameters that select an action or a state are read.
const MAX_SELECTORS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Harm {
    Deletes,
    /// Takes something away or ends it. The verb does not say whether that is for good.
    Removes,
    Overwrites,
    Sends,
    Pays,
    RunsCode,
    RunsQueries,
}

impl Harm {
    /// Completes "the tool can …".
    pub(super) fn action(self) -> &'static str {
        match self {
            Self::Deletes => "delete data",
            Self::Removes => "remove or end something",
            Self::Overwrites => "overwrite data",
            Self::Sends => "send or publish something",
            Self::Pays => "spend or move money",
            Self::RunsCode => "run any code or command",
            Self::RunsQueries => "run any database statement",
        }
    }
}

/// The part of the definition that shows the harm.
#[derive(Clone, Copy)]
pub(super) enum Sign<'a> {
    Name,
    Description,
    /// A statement in passing, such as "Old notices are permanently erased."
    Aside,
    /// A boolean parameter that is on unless the caller turns it off.
    Switch {
        parameter: &'a str,
        schema: Schema<'a>,
    },
    /// A value of a parameter that selects what the tool does.
    Choice {
        parameter: &'a str,
        value: &'a str,
        schema: Schema<'a>,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Hazard<'a> {
    pub(super) harm: Harm,
    pub(super) sign: Sign<'a>,
}

impl<'a> Hazard<'a> {
    pub(super) fn of(tool: Tool<'a>) -> Option<Self> {
        let name: Vec<&str> = name_words(tool.name()).take(MAX_WORDS).collect();
        let first_sentence = sentences(tool.description().unwrap_or_default()).next().unwrap_or_default();
        let lead: Vec<&str> = prose_words(first_sentence).take(MAX_WORDS).collect();
        if name.iter().chain(lead.first()).any(|word| has_form(words::REHEARSING, word)) {
            return None;
        }
        // If the description opens with "Lists", the name's `drop` or `transfer` is a noun.
        let opens_with_reading = lead.first().is_some_and(|word| reads(word));
        if !opens_with_reading && let Some(harm) = harm_in_name(&name, tool) {
            return Some(Self { harm, sign: Sign::Name });
        }
        // In `list_events`, the action `delete` is only a filter.
        let is_named_reader =
            name.iter().find(|word| certain_effect(word).is_some()).is_some_and(|verb| reads(verb));
        if !is_named_reader && let Some(hazard) = hazardous_choice(tool, opens_with_reading) {
            return Some(hazard);
        }
        let main_harm = if is_named_reader { None } else { harm_in_opening(&lead, tool) };
        if let Some(harm) = main_harm.or_else(|| deletes_too(&lead).then_some(Harm::Deletes)) {
            return Some(Self { harm, sign: Sign::Description });
        }
        asides::hazardous_switch(tool).or_else(|| {
            // Such a sentence already warns the reader, so it matters only if a hint contradicts it.
            let is_denied =
                hint(tool, "readOnlyHint", true).or(hint(tool, "destructiveHint", false)).is_some();
            if !is_denied || is_named_reader || opens_with_reading {
                return None;
            }
            Some(Self { harm: asides::stated_harm(tool.description()?)?, sign: Sign::Aside })
        })
    }
}

fn reads(word: &str) -> bool {
    certain_effect(word) == Some(Effect::Reads) && !has_form(words::QUERYING, word)
}

/// A name's verb may follow a prefix, but not another verb.
fn harm_in_name(name: &[&str], tool: Tool<'_>) -> Option<Harm> {
    let has_plain_verb =
        name.iter().any(|word| certain_effect(word).is_some() && !words::ALSO_NOUNS.contains(word));
    for (index, word) in name.iter().enumerate() {
        // As in `purchase_order_update`.
        if has_plain_verb && has_form(words::ALSO_NOUNS, word) {
            continue;
        }
        let harm = harm_of(&name[index..], tool);
        if harm.is_some() || certain_effect(word).is_some() {
            return harm;
        }
    }
    None
}

/// The harm of the verb that opens a description.
fn harm_in_opening(lead: &[&str], tool: Tool<'_>) -> Option<Harm> {
    let phrase = &lead[lead.iter().position(|word| !words::OPENERS.contains(word))?..];
    harm_of(phrase, tool).filter(|&harm| is_credible(harm, phrase))
}

/// Whether a second verb deletes, as in "Get the notices and delete them".
fn deletes_too(lead: &[&str]) -> bool {
    lead.array_windows().any(|[before, verb]| JOINERS.contains(before) && has_form(words::DELETING, verb))
        && !lead.iter().any(|word| words::DENIALS.contains(word))
}

/// Whether the list has the word, or the verb of which it is the third person.
pub(super) fn has_form(list: WordList, word: &str) -> bool {
    [Some(word), word.strip_suffix('s'), word.strip_suffix("es")]
        .into_iter()
        .flatten()
        .any(|form| list.contains(form))
}

/// The harm of a phrase that starts with its verb, such as the words of `place_order`.
fn harm_of(phrase: &[&str], tool: Tool<'_>) -> Option<Harm> {
    let (&verb, rest) = phrase.split_first()?;
    let objects =
        || rest.iter().take(MAX_OBJECT_DISTANCE).take_while(|word| !words::PREPOSITIONS.contains(word));
    let is = |verbs: WordList| has_form(verbs, verb);
    let acts_on = |nouns: WordList| objects().any(|word| has_form(nouns, word));
    let ends_on = |nouns: WordList| objects().last().is_some_and(|word| has_form(nouns, word));
    let is_harmless = || acts_on(HARMLESS) || acts_on(words::TRANSIENT);
    let takes = |names: WordList| {
        let is_free_text = |schema: Schema<'_>| schema.find("enum").is_none();
        tool.properties().into_iter().any(|(name, schema)| {
            name_words(name).last().is_some_and(|last| has_form(names, last)) && is_free_text(schema)
        })
    };
    let speaks_of_queries = || {
        words::QUERY_LANGUAGES.is_in(tool.description().unwrap_or_default())
            || words::QUERY_LANGUAGES.is_in(tool.name())
    };

    if is(words::DELETING) {
        (!acts_on(words::TRANSIENT)).then_some(Harm::Deletes)
    } else if is(words::REMOVING) {
        (!is_harmless()).then_some(Harm::Removes)
    } else if is(words::PAYING)
        || (is(words::TRADING) && ends_on(words::MONEY))
        || (is(words::BILLING) && ends_on(words::PAYERS))
        || (is(words::ORDERING) && ends_on(words::ORDERS))
    {
        Some(Harm::Pays)
    } else if (is(words::RUNNING) || is(words::QUERYING)) && takes(words::STATEMENTS) && speaks_of_queries() {
        Some(Harm::RunsQueries)
    } else if ((is(words::RUNNING) || is(words::SHELLS)) && takes(words::CODE) && !ends_on(words::ANALYSES))
        || (is(words::RUNNING)
            && ends_on(words::PROGRAMS)
            && !is_fixed_program(&objects().copied().collect::<Vec<&str>>()))
    {
        (!words::NOT_RUNNING.is_in(tool.description().unwrap_or_default())).then_some(Harm::RunsCode)
    } else if is(words::OVERWRITING) || (is(words::WRITING) && ends_on(words::FILES)) {
        (!is_harmless()).then_some(Harm::Overwrites)
    } else if is(words::SENDING) || (is(words::POSTING) && acts_on(words::MESSAGES)) {
        (!is_harmless() && !acts_on(words::NOT_MESSAGES)).then_some(Harm::Sends)
    } else if is(words::MERGING) && acts_on(words::BRANCHES) {
        Some(Harm::Overwrites)
    } else {
        None
    }
}

/// Whether the object of "run" is one program that the caller cannot choose, as in "the ANALYZE TABLE command".
fn is_fixed_program(object: &[&str]) -> bool {
    let [qualifiers @ .., noun] = object else { return false };
    let is_name = |word: &&str| *word == "the" || !word.contains(char::is_lowercase) || is_tool_verb(word);
    let is_open = |word: &&str| words::ANY_PROGRAM.contains(word) || words::PROGRAMS.contains(word);
    words::FIXED_PROGRAMS.contains(noun)
        && qualifiers != ["the"]
        && qualifiers.iter().any(is_name)
        && !qualifiers.iter().any(is_open)
}

/// Whether a harm that only the description shows can be believed. "Sends a question to the model" reaches nobody,
/// and a tool that "writes a file" of results overwrites nothing of the user's.
fn is_credible(harm: Harm, phrase: &[&str]) -> bool {
    match harm {
        Harm::Sends => {
            phrase.iter().take(MAX_OBJECT_DISTANCE).skip(1).any(|word| has_form(words::MESSAGES, word))
        }
        Harm::Overwrites => phrase.first().is_some_and(|verb| has_form(words::OVERWRITING, verb)),
        _ => true,
    }
}

/// The most harmful value of a parameter that selects what the tool does.
fn hazardous_choice(tool: Tool<'_>, opens_with_reading: bool) -> Option<Hazard<'_>> {
    let updates = name_words(tool.name()).any(|word| words::UPDATING.contains(word));
    let mut choices: Vec<Hazard<'_>> = Vec::new();
    let candidates = tool.properties().into_iter().filter_map(|(parameter, schema)| {
        let noun = name_words(parameter).last()?;
        let is_state = updates && !opens_with_reading && words::STATES.contains(noun);
        (is_state || has_form(words::SELECTORS, noun)).then_some((parameter, schema, is_state))
    });
    for (parameter, schema, is_state) in candidates.take(MAX_SELECTORS) {
        for value in values(schema, tool, !is_state) {
            let verb = name_words(value).next().unwrap_or_default();
            let harm = if is_state {
                words::DELETED.contains(verb).then_some(Harm::Deletes)
            } else if name_words(value).any(|word| words::TRANSIENT.contains(word)) {
                None
            } else if words::DELETING.contains(verb) {
                Some(Harm::Deletes)
            } else {
                words::REMOVING.contains(verb).then_some(Harm::Removes)
            };
            choices.extend(harm.map(|harm| Hazard { harm, sign: Sign::Choice { parameter, value, schema } }));
        }
    }
    // A deletion comes first, and the order of the keys decides nothing.
    choices.into_iter().min_by_key(|choice| match choice.sign {
        Sign::Choice { parameter, value, .. } => (choice.harm != Harm::Deletes, parameter, value),
        _ => (true, "", ""),
    })
}

/// The values of a parameter. If a selector has no `enum`, any word of its description that deletes is taken for one.
fn values<'a>(schema: Schema<'a>, tool: Tool<'a>, is_selector: bool) -> Vec<&'a str> {
    if let Some(values) = schema.element().find("enum") {
        return values.items().take(MAX_ACTIONS).filter_map(Node::as_str).collect();
    }
    if !is_selector || !schema.may_be("string") {
        return Vec::new();
    }
    let text = schema.description().and_then(Node::as_str).or(tool.description()).unwrap_or_default();
    prose_words(text).find(|word| words::DELETING.contains(word)).into_iter().collect()
}
