//! Finds a parameter's description that was written for another parameter.

use std::cell::LazyCell;

use rustc_hash::FxHashMap;

use super::{MAX_COMPARED, doubtful, ignores_own_objects, is_object, occurs, own_objects};
use crate::{
    model::Tool,
    rules::{
        Analysis, Problem,
        checks::description::contradicted_verb::only_verb,
        inputs::{Input, Parent},
        wording::Wording,
    },
    text::{
        display::{code, quote},
        lexicon::{copies, ids},
        vocabulary::{self, Role, Word},
        words::{MAX_NAME_WORDS, prose_words, sentences},
    },
};

pub(super) fn across_tools(analysis: &Analysis<'_>) -> Vec<Problem> {
    let mut problems: Vec<Problem> = Vec::new();
    let mut by_text: FxHashMap<&str, Vec<&Input<'_>>> = FxHashMap::default();
    for input in analysis
        .facts
        .inputs
        .iter()
        .flatten()
        .filter(|input| input.is_outermost && !input.description.is_empty())
    {
        by_text.entry(input.description).or_default().push(input);
    }
    for mut group in by_text.into_values().filter(|group| group.len() > 1) {
        group.sort_by_cached_key(|input| input.tool.name());
        let text = LazyCell::new(|| vocabulary::prose(group[0].description));
        for input in &group {
            let mut others =
                group.iter().take(MAX_COMPARED).filter(|other| other.tool.index != input.tool.index);
            let problem = if has_neutral_name(input) {
                others.find_map(|other| about_other_tool(input, other, &text, analysis))
            } else {
                let original = others.find(|other| input.has_description_of(other));
                original.map(|original| {
                    doubtful(problem(input, &format!("was written for {}", original.label())))
                })
            };
            problems.extend(problem);
        }
    }
    problems
}

pub(super) fn within(tool: Tool<'_>, analysis: &Analysis<'_>) -> Vec<Problem> {
    let mut problems: Vec<Problem> = Vec::new();
    let mut by_text: FxHashMap<(Option<Parent<'_>>, &str), Vec<&Input<'_>>> = FxHashMap::default();
    for input in analysis.facts.inputs[tool.index].iter().filter(|input| !input.description.is_empty()) {
        problems.extend(about_other_action(input, analysis).or_else(|| about_other_object(input, analysis)));
        // Parameters that refer to one definition share its description by design.
        if input.schema.node.has("description") {
            by_text.entry((input.parent, input.description)).or_default().push(input);
        }
    }
    for group in by_text.into_values().filter(|group| group.len() > 1) {
        problems.extend(shared_in_tool(group));
    }
    problems
}

fn problem(input: &Input<'_>, fault: &str) -> Problem {
    let message = format!("the description of {} {fault}: {}", input.label(), quote(input.description));
    input.problem(message).at(input.schema.description().unwrap_or(input.schema.node))
}

/// `id`, `name` or `shelf` of `delete_shelf`: "The shelf to update."
fn about_other_action(input: &Input<'_>, analysis: &Analysis<'_>) -> Option<Problem> {
    let identified = match input.words.split_last().filter(|_| input.is_outermost)? {
        (last, rest) if copies::LABELS.contains(last.text) => rest,
        _ => input.identified().unwrap_or(&input.words),
    };
    let wording = analysis.wording(input.tool);
    let object = wording.name.iter().rfind(|word| !word.is_action)?;
    // `remove_book_from_shelf` does update the shelf.
    if identified.last().is_some_and(|last| last.meaning != object.meaning)
        || wording.name.iter().take(MAX_NAME_WORDS).any(Word::is_grammar)
    {
        return None;
    }
    let verb = only_verb(&wording.name)?;
    let clause = sentences(input.description).next()?.split(['(', ',']).next()?.trim_end_matches(['.', ' ']);
    let (subject, purpose) = clause.rsplit_once(" to ")?;
    let purpose = vocabulary::word(purpose.strip_prefix("be ").unwrap_or(purpose));
    let identifies_object = vocabulary::prose(subject).iter().any(|word| word.meaning == object.meaning);
    let is_plain = |word: &Word<'_>| {
        word.only_reads
            || word.removes
            || copies::PLAIN_CHANGES.words().any(|plain| vocabulary::word(plain).meaning == word.meaning)
    };
    let has_other_effect = (purpose.only_reads, purpose.removes) != (verb.only_reads, verb.removes);
    let is_admitted = wording
        .described
        .as_ref()
        .is_some_and(|described| described.prose.lead.iter().any(|word| word.meaning == purpose.meaning));
    (identifies_object && has_other_effect && is_plain(&purpose) && is_plain(verb) && !is_admitted)
        .then(|| problem(input, &format!("is about another action than {}", code(verb.text))))
}

/// `id` or `shelf_id` of `delete_shelf`: "The ID of the book", in a server that has tools for books.
fn about_other_object(input: &Input<'_>, analysis: &Analysis<'_>) -> Option<Problem> {
    let identified = input.identified().filter(|_| input.is_outermost)?;
    let wording = analysis.wording(input.tool);
    let objects: Vec<&Word<'_>> =
        wording.name.iter().take(MAX_NAME_WORDS).filter(|word| is_object(word)).collect();
    let object = identified.last().or(objects.last().copied())?;
    let text = vocabulary::prose(input.description);
    let content: Vec<&Word<'_>> = text.iter().filter(|word| !word.is_grammar()).collect();
    let is_id = |word: &Word<'_>| ids::ENDINGS.contains(word.text) || word.text == "identifier";
    let said = match content[..] {
        [said, id, ..] | [id, said, ..] if is_id(id) && is_object(said) && !is_id(said) => said,
        [unique, id, said, ..]
            if unique.text.eq_ignore_ascii_case("unique") && is_id(id) && is_object(said) =>
        {
            said
        }
        _ => return None,
    };
    let names = analysis.facts.tool_names();
    let is_copy = objects.iter().any(|own| own.meaning == object.meaning)
        && !occurs(object, &text)
        && !occurs(said, &input.words)
        && names.has_word(said)
        && is_foreign(said, wording);
    is_copy.then(|| {
        doubtful(problem(input, &format!("speaks of {}, not of {}", code(said.text), code(object.text))))
    })
}

/// Whether the name, description and parameter names of an English tool all lack the word.
fn is_foreign(word: &Word<'_>, wording: &Wording<'_>) -> bool {
    wording.vector.count(word.stem) == 0
        && wording.described.as_ref().is_some_and(|described| {
            described.prose.is_english
                && !described.prose.meanings.contains(word.meaning)
                && !occurs(word, &described.prose.lead)
        })
}

/// `start` and `end` of one tool: "The first day."
fn shared_in_tool(mut group: Vec<&Input<'_>>) -> Vec<Problem> {
    let description = group[0].description;
    let text = vocabulary::prose(description);
    if prose_words(description).any(|word| copies::SAME_VALUE_WORDS.contains(word)) {
        return Vec::new();
    }
    let missing_words = |input: &Input<'_>| {
        input.words.iter().take(MAX_NAME_WORDS).filter(|word| !occurs(word, &text)).count()
    };
    group.sort_by_cached_key(|input| (missing_words(input), input.name));
    let original = group[0];
    // The names of `line1` and `line2`, or of `x` and `y`, say all that differs.
    let stems = |input: &Input<'_>| -> Vec<_> {
        let words = input.words.iter().take(MAX_NAME_WORDS);
        words.filter(|word| word.role != Role::Number && word.letters > 1).map(|word| word.stem).collect()
    };
    let copies = group[1..].iter().filter(|input| stems(input) != stems(original));
    copies
        .map(|input| {
            let found = problem(input, &format!("is the same as that of {}", code(original.name)));
            if input.has_description_of(original) {
                found
            } else {
                doubtful(found).habit("have the description of another parameter")
            }
        })
        .collect()
}

/// `limit` of `list_shelves`: "How many books to return", as in `list_books`.
fn about_other_tool(
    input: &Input<'_>,
    other: &Input<'_>,
    text: &[Word<'_>],
    analysis: &Analysis<'_>,
) -> Option<Problem> {
    let (own, sibling) = (analysis.wording(input.tool), analysis.wording(other.tool));
    let foreign = own_objects(sibling, own)
        .find(|word| text.iter().any(|said| said.stem == word.stem) && is_foreign(word, own))?;
    if !ignores_own_objects(text, own, sibling) {
        return None;
    }
    let fault = format!("is that of {}, and speaks of its {}", code(other.tool.name()), code(foreign.text));
    Some(doubtful(problem(input, &fault)))
}

fn has_neutral_name(input: &Input<'_>) -> bool {
    input.words.iter().all(|word| copies::NEUTRAL_NAMES.contains(word.text))
}
