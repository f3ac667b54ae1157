//! Whether a parameter's name and schema leave a model guessing.

use crate::{
    document::Node,
    model::{Parameter, Schema},
    rules::{Context, validity::keywords::is_schema},
    text::{lexicon::WordList, vocabulary, words::lowercase_words},
};

/// A name that ends in one of these says what to pass.
const PLAIN_NOUNS: WordList = WordList(
    "id uuid guid sid name title label description text message comment note content body summary subject query keyword \
     term search question prompt instruction reason url uri link path filepath filename file directory dir folder root email \
     phone username user login password token key secret owner repo repository org organization branch tag sha commit \
     hash host hostname domain port ip address street city country zip postcode latitude longitude lat lon lng limit \
     offset page cursor count number num index total quantity namespace sql command code pid author assignee slug \
     version year month day age row col column line depth topic bucket table database project workspace channel isbn \
     source destination company nickname emoji nonce signature identifier revision cell sheet formula field property \
     symbol ticker timezone amount price bio nick string cwd metadata cc bcc recipient",
);
/// So does a name that starts with one of these and goes on: `max_results`, `per_page`.
const COUNTING_WORDS: WordList = WordList("max min num per page number total is has include");
/// Unless it ends in one of these, which have a unit or a format.
const MEASURES: WordList = WordList("time timeout duration delay interval date age wait period ttl");
/// A number whose name holds one of these says what it counts.
pub(super) const UNITS: WordList = WordList(
    "ms msec millis milli millisecond ns us s sec secs second min mins minute hour hr day week month year byte kb mb gb px \
     pixel percent pct meter metre km mile cent degree frame tick block epoch slot",
);
/// How often a description must have a parameter's word to be explaining it.
const DWELLING_MENTIONS: usize = 3;
const CONSTRAINTS: [&str; 7] =
    ["enum", "const", "format", "pattern", "examples", "example", "contentMediaType"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::rules::checks) enum Need {
    /// It is described elsewhere, or cannot be judged.
    None,
    /// The name or the schema says enough.
    Slight,
    Pressing,
}

pub(in crate::rules::checks) fn need_for_description(
    parameter: Parameter<'_>,
    context: &Context<'_>,
) -> Need {
    let schema = parameter.schema();
    if context.analysis.is_explained_above(parameter)
        || !is_schema(schema.node)
        || schema.is_partly_unknown()
        || schema.node.has("const")
    {
        return Need::None;
    }
    // A name in a language that the lists do not cover may be as plain as any.
    let is_foreign = || {
        !parameter.name().is_ascii()
            || context
                .analysis
                .wording(parameter.tool())
                .described
                .as_ref()
                .is_some_and(|tool| !tool.prose.is_english && tool.prose.gibberish.is_none())
    };
    let is_optional_detail = parameter.depth() > 1 && !parameter.is_required();
    if is_optional_detail
        || schema_speaks(schema)
        || has_plain_name(parameter.name())
        || is_value_of_key(parameter)
        || is_operand(parameter)
        || (parameter.name() == "to" && has_sibling(parameter, &["subject", "cc"]))
        || is_dwelt_on(parameter, context)
        || is_foreign()
    {
        Need::Slight
    } else {
        Need::Pressing
    }
}

/// Whether the schema itself shows what to pass.
fn schema_speaks(schema: Schema<'_>) -> bool {
    let default = schema.node.get("default").and_then(Node::scalar);
    default.is_some_and(|text| !["", "null"].contains(&text))
        || (schema.may_be("boolean") && !schema.may_be("string"))
        || is_constrained(schema)
}

fn has_sibling(parameter: Parameter<'_>, names: &[&str]) -> bool {
    let properties = parameter.schema().node.ancestors().nth(1);
    properties.is_some_and(|all| names.iter().any(|name| *name != parameter.name() && all.has(name)))
}

/// Numbers such as `a` and `b`, or `x` and `y`.
pub(super) fn is_operand(parameter: Parameter<'_>) -> bool {
    parameter.name().trim_end_matches(|c: char| c.is_ascii_digit()).len() == 1
        && has_sibling(parameter, &["x", "y", "a", "b", "x1", "y1"])
        && (parameter.schema().may_be("number") || parameter.schema().may_be("integer"))
}

/// Beside a key, a value is plain enough: `value` with `key`, or `Tag.Value` with `Tag.Name`.
pub(super) fn is_value_of_key(parameter: Parameter<'_>) -> bool {
    let name = parameter.name();
    let Some(stem) = name.strip_suffix("value").or(name.strip_suffix("Value")) else { return false };
    let has = |key: &str| has_sibling(parameter, &[key, &format!("{stem}{key}")]);
    ["key", "name", "field", "Key", "Name"].into_iter().any(has)
}

/// Whether the tool's description speaks of it more than in passing.
fn is_dwelt_on(parameter: Parameter<'_>, context: &Context<'_>) -> bool {
    let wording = context.analysis.wording(parameter.tool());
    let name = vocabulary::name(parameter.name());
    let last = name
        .last()
        .filter(|word| !wording.name_meanings.contains(word.meaning) && !vocabulary::is_vague(word.meaning));
    parameter.depth() == 1 && last.is_some_and(|word| wording.vector.count(word.stem) > DWELLING_MENTIONS)
}

/// Whether the schema shows the values, or has properties that speak for it.
pub(super) fn is_constrained(schema: Schema<'_>) -> bool {
    let shows_values = |branch: &Schema<'_>| {
        CONSTRAINTS.iter().any(|keyword| branch.node.has(keyword))
            || branch.node.entries_at("properties").next().is_some()
            || branch.node.get("additionalProperties").and_then(Node::scalar) == Some("false")
    };
    schema.branches().iter().chain(&schema.element().branches()).any(shows_values)
}

pub(super) fn is_listed(list: WordList, word: &str) -> bool {
    list.contains(word)
        || ["s", "es"]
            .iter()
            .filter_map(|ending| word.strip_suffix(ending))
            .any(|singular| list.contains(singular))
}

fn has_plain_name(name: &str) -> bool {
    let mut words = lowercase_words(name);
    // `id__path` and `line_2` are judged as `id` and `line`.
    words.truncate(words.len() - usize::from(name.contains("__") && words.len() > 1));
    words.retain(|word| !word.starts_with(|c: char| c.is_ascii_digit()));
    match &words[..] {
        [] => false,
        [only] => {
            is_listed(PLAIN_NOUNS, only)
                || only == "q"
                || only == "queries"
                || (only.len() > 3 && is_listed(UNITS, only))
        }
        [.., last] if is_listed(PLAIN_NOUNS, last) || is_listed(UNITS, last) => true,
        [first, .., last] => COUNTING_WORDS.contains(first) && !MEASURES.contains(last),
    }
}
