//! Decides how much a parameter needs a description, given what its name and its schema already say.

use super::{framework_parameter::is_leaked, missing_id_source::kind, tool_text};
use crate::{
    document::Node,
    model::{Parameter, Schema},
    rules::{Context, http, validity::keywords::is_schema},
    text::{
        lexicon::{WordList, parameters},
        phrases, vocabulary,
        words::lowercase_words,
    },
};

/// A tool explains a parameter if its text uses the last word of the parameter's name this often. The
/// parameter's own name counts as one use.
const MIN_EXPLAINING_USES: usize = 4;
/// As a whole name, a shorter unit such as `s` or `min` is ambiguous.
const MIN_UNIT_NAME_LETTERS: usize = 4;
/// The JSON Schema keywords that show what a value looks like.
const CONSTRAINTS: [&str; 7] =
    ["enum", "const", "format", "pattern", "examples", "example", "contentMediaType"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::rules::checks) enum Need {
    /// The parameter is described elsewhere, or cannot be judged.
    None,
    /// The name or the schema says enough.
    Low,
    /// Without a description, a model has to guess what to pass.
    High,
}

pub(in crate::rules::checks) fn need_for_description(
    parameter: Parameter<'_>,
    context: &Context<'_>,
) -> Need {
    let schema = parameter.schema();
    if context.analysis.is_explained_by_tool_or_parent(parameter)
        || !is_schema(schema.node)
        || schema.is_partly_unknown()
        || schema.node.has("const")
        || is_leaked(parameter, context)
        || (context.format().is_api_reference() && is_plain_in_api(parameter))
    {
        return Need::None;
    }
    let is_optional_detail = parameter.depth() > 1 && !parameter.is_required();
    if is_optional_detail
        || shows_what_to_pass(schema)
        || has_plain_name(parameter.name())
        || is_value_of_key(parameter)
        || is_operand(parameter)
        || is_email_recipient(parameter)
        || is_explained_by_tool(parameter, context)
        || may_have_foreign_name(parameter, context)
    {
        Need::Low
    } else {
        Need::High
    }
}

/// API documents describe only what is unclear, and these parameters are not.
fn is_plain_in_api(parameter: Parameter<'_>) -> bool {
    let schema = parameter.schema();
    // The converter made up the name `body`, and the fields of an object speak for it.
    let is_wrapper = http::is_whole_body(schema) && (is_constrained(schema) || http::is_file(schema));
    let is_plain_field = parameter.depth() > 1
        && (has_plain_name(parameter.name())
            || schema.may_be("boolean")
            || is_value_of_key(parameter)
            || parameters::COMPARISONS.contains(parameter.name()));
    is_wrapper
        || is_plain_field
        || http::is_deprecated(schema)
        || http::has_properties(schema.element())
        || (parameter.depth() > 1 && shows_what_to_pass(schema))
        || schema
            .element()
            .find("enum")
            .is_some_and(|values| values.items().all(|value| value.as_str().is_some()))
        || is_named_by_path(parameter)
}

/// Whether the path says what the parameter identifies, as in `/shelves/{shelf_id}` and `/shelves/{shelf}`.
fn is_named_by_path(parameter: Parameter<'_>) -> bool {
    let (Some(name), Some(route)) = (http::placeholder(parameter), parameter.tool().route()) else {
        return false;
    };
    let collection = http::collection_of(&route.path, name).and_then(|path| path.rsplit('/').next());
    let Some(collection) = collection.filter(|segment| !segment.contains('{')).map(vocabulary::name) else {
        return false;
    };
    let is_accounted_for = |word: &vocabulary::Word<'_>| {
        word.text.eq_ignore_ascii_case("id") || collection.iter().any(|noun| kind(noun) == kind(word))
    };
    vocabulary::name(name).iter().all(is_accounted_for)
}

/// Whether a model has a hint at what the name means: it is a known term, or the tool's description uses it.
pub(super) fn is_hinted(parameter: Parameter<'_>) -> bool {
    parameters::TRADE_TERMS.contains(&parameter.name())
        || phrases::contains(tool_text(parameter.tool()), parameter.name())
}

fn shows_what_to_pass(schema: Schema<'_>) -> bool {
    let default = schema.node.get("default").and_then(Node::scalar);
    let has_example_default = default.is_some_and(|text| !["", "null"].contains(&text));
    has_example_default || (schema.may_be("boolean") && !schema.may_be("string")) || is_constrained(schema)
}

/// The word lists cover only English, so a name in another language is assumed to be clear.
fn may_have_foreign_name(parameter: Parameter<'_>, context: &Context<'_>) -> bool {
    let tool_description = context.analysis.wording(parameter.tool()).described.as_ref();
    !parameter.name().is_ascii()
        || tool_description.is_some_and(|tool| !tool.prose.is_english && tool.prose.gibberish.is_none())
}

/// Whether another property of the same object has one of the names.
fn has_sibling(parameter: Parameter<'_>, names: &[&str]) -> bool {
    let Some(properties) = parameter.schema().node.ancestors().nth(1) else { return false };
    names.iter().any(|name| *name != parameter.name() && properties.has(name))
}

fn is_email_recipient(parameter: Parameter<'_>) -> bool {
    parameters::RECIPIENT_NAMES.contains(&parameter.name())
        && has_sibling(parameter, parameters::EMAIL_FIELDS)
}

/// Whether the parameter is one of several numbers such as `a` and `b`, or `x` and `y`.
pub(super) fn is_operand(parameter: Parameter<'_>) -> bool {
    parameter.name().trim_end_matches(|c: char| c.is_ascii_digit()).len() == 1
        && has_sibling(parameter, parameters::OPERANDS)
        && (parameter.schema().may_be("number") || parameter.schema().may_be("integer"))
}

/// Whether the parameter is a value beside its key, such as `value` with `key`, or `Tag.Value` with `Tag.Name`.
pub(super) fn is_value_of_key(parameter: Parameter<'_>) -> bool {
    let prefix = parameters::VALUE_ENDINGS.iter().find_map(|ending| parameter.name().strip_suffix(ending));
    let Some(prefix) = prefix else { return false };
    parameters::KEY_ENDINGS.iter().any(|key| has_sibling(parameter, &[key, &format!("{prefix}{key}")]))
}

/// Whether the tool's description speaks of the parameter more than in passing.
fn is_explained_by_tool(parameter: Parameter<'_>, context: &Context<'_>) -> bool {
    if parameter.depth() != 1 {
        return false;
    }
    let wording = context.analysis.wording(parameter.tool());
    let Some(noun) = vocabulary::name(parameter.name()).pop() else { return false };
    // A word of the tool's own name, or a vague word, is used often for other reasons.
    !wording.name_meanings.contains(noun.meaning)
        && !vocabulary::is_vague(noun.meaning)
        && wording.vector.count(noun.stem) >= MIN_EXPLAINING_USES
}

/// Whether the schema shows what its values look like, or declares the properties of an object.
pub(super) fn is_constrained(schema: Schema<'_>) -> bool {
    let shows_values = |branch: &Schema<'_>| {
        CONSTRAINTS.iter().any(|keyword| branch.node.has(keyword))
            || branch.node.entries_at("properties").next().is_some()
            || branch.node.get("additionalProperties").and_then(Node::scalar) == Some("false")
    };
    schema.branches().iter().chain(&schema.element().branches()).any(shows_values)
}

/// Whether the list has the word or its singular.
pub(super) fn is_listed(list: WordList, word: &str) -> bool {
    let mut singulars = ["s", "es"].iter().filter_map(|ending| word.strip_suffix(ending));
    list.contains(word) || singulars.any(|singular| list.contains(singular))
}

/// Whether the name alone says what to pass.
fn has_plain_name(name: &str) -> bool {
    let mut words = lowercase_words(name);
    // `id__path` and `line_2` are judged as `id` and `line`.
    if name.contains("__") && words.len() > 1 {
        words.pop();
    }
    words.retain(|word| !word.starts_with(|c: char| c.is_ascii_digit()));
    match &words[..] {
        [] => false,
        // `title`, `q` and `seconds`
        [only] => {
            is_listed(parameters::PLAIN_NOUNS, only)
                || parameters::PLAIN_WHOLE_NAMES.contains(only)
                || (only.len() >= MIN_UNIT_NAME_LETTERS && is_listed(parameters::UNITS, only))
        }
        // `user_id` and `timeout_ms`
        [.., last] if is_listed(parameters::PLAIN_NOUNS, last) || is_listed(parameters::UNITS, last) => true,
        // `max_results`, but not `max_wait`
        [first, .., last] => {
            parameters::PLAIN_OPENERS.contains(first) && !parameters::MEASURES.contains(last)
        }
    }
}
