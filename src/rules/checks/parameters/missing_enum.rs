//! Finds a parameter whose values are listed only in its description. See `rules/parameters/missing-enum.yaml`.

use serde_json::Value as Json;

use super::{
    MAX_IMPLIED_LIST_OFFSET, editable_branch, is_english, last_word,
    need::is_listed,
    sibling_names,
    stated_bounds::declared_bound,
    stated_values::own_lists,
    tool_text,
    value_kind::{self, Gap},
};
use crate::{
    document::{Node, edit::Edit},
    model::{Fix, Parameter, Schema, SchemaLibrary, TypeChange},
    rules::{Context, Problem, Rule},
    text::{
        claims::{Claims, Completeness, ValueList},
        display::{clip, code, listed},
        lexicon::{claims::EXAMPLE_OPENERS, enums, parameters::PLAIN_NOUNS, value_kinds::CLOSED_SETS},
        phrases,
        words::sentences,
    },
};

/// The help shows at most this much of the list of values.
const MAX_SHOWN_LENGTH: usize = 300;

pub(super) struct MissingEnum;

impl Rule for MissingEnum {
    fn parameter(&self, parameter: Parameter<'_>, context: &mut Context<'_>) {
        if context.claims().next().is_none() {
            return;
        }
        let Some(value_type) = unrestricted_type(parameter) else { return };
        let in_prose =
            context.claims().find_map(|claims| values_in_prose(parameter, claims, value_type, context));
        context.problems.extend(in_prose.or_else(|| values_nowhere(parameter, context)));
    }
}

fn values_in_prose(
    parameter: Parameter<'_>,
    claims: Claims<'_>,
    value_type: ValueType,
    context: &Context<'_>,
) -> Option<Problem> {
    let lists = own_lists(parameter, claims);
    let list = match &lists[..] {
        [only] => only,
        // Of several lists, one must stand out as the values.
        several => {
            let mut complete = several.iter().filter(|list| list.completeness == Completeness::Complete);
            let first = complete.next().filter(|_| complete.next().is_none());
            first.or(several.first().filter(|first| several.iter().all(|list| is_part_of(list, first))))?
        }
    };
    if !has_values_of_type(list, value_type)
        || takes_composite_value(parameter, claims.text, list)
        || has_unlisted_default(parameter, list)
        || allows_others(claims, list)
    {
        return None;
    }
    let certainty = match Signals::new(list, parameter, context).certainty(list.completeness)? {
        Certainty::Certain if may_offer_more(parameter, claims, list) => Certainty::Likely,
        other => other,
    };
    Some(missing_enum(parameter, list, value_type, certainty, context))
}

fn is_part_of(list: &ValueList<'_>, whole: &ValueList<'_>) -> bool {
    list.values.iter().all(|value| whole.values.contains(value))
}

/// A parameter such as `status`, whose prose gives no values, or only the first few.
fn values_nowhere(parameter: Parameter<'_>, context: &Context<'_>) -> Option<Problem> {
    let trails_off = context.claims().any(|claims| phrases::contains(claims.text, "etc"));
    if trails_off && is_listed(CLOSED_SETS, last_word(parameter.name())) {
        let message = format!("{} gives only some of its values, followed by \"etc.\"", context.label());
        return Some(Problem::new(message).info_if(true));
    }
    let kind = value_kind::unexplained(parameter, Gap::Values, context)?;
    let message = format!("{} {}", context.label(), kind.fault());
    Some(Problem::new(message).help(kind.advice).info_if(true))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ValueType {
    String,
    Integer,
}

/// The type of the parameter, or of its items, if it takes any string or any integer.
fn unrestricted_type(parameter: Parameter<'_>) -> Option<ValueType> {
    let schema = parameter.schema().element();
    let value_type = if schema.may_be("string") {
        ValueType::String
    } else if schema.may_be("integer") || schema.may_be("number") {
        ValueType::Integer
    } else {
        return None;
    };
    let is_restricted = |branch: &Schema<'_>| {
        ["enum", "const", "pattern", "format"].iter().any(|keyword| branch.node.has(keyword))
    };
    // `minimum: 0, maximum: 1` allows two integers, as an `enum` would.
    let is_bounded = value_type == ValueType::Integer && declared_bound(schema, "maximum").is_some();
    if is_bounded
        || schema.may_be("object")
        || schema.branches().iter().any(is_restricted)
        || parameter.schema().node.has("enum")
        || schema.is_partly_unknown()
    {
        return None;
    }
    Some(value_type)
}

fn has_values_of_type(list: &ValueList<'_>, value_type: ValueType) -> bool {
    let are_integers = list.values.iter().all(|value| value.parse::<u64>().is_ok());
    match value_type {
        ValueType::String => !are_integers,
        // Numbers in prose are usually examples or bounds, so the text must call them the values, or explain each.
        ValueType::Integer => {
            are_integers && (list.completeness == Completeness::Complete || list.text.contains(['=', ':']))
        }
    }
}

/// How sure it is that a list holds every value that the parameter takes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Certainty {
    /// Sure enough to offer a fix that refuses every other value.
    Certain,
    Likely,
    /// The finding is only `info`.
    Doubtful,
}

/// What speaks for and against a list being the parameter's closed set of values.
struct Signals {
    is_english: bool,
    /// The name ends in a word such as `status` or `mode`.
    is_named_as_choice: bool,
    /// The name ends in a word such as `id`, `title` or `path`.
    is_named_as_free_text: bool,
    /// Each value is a plain word, and not a sample, a placeholder or syntax.
    has_keywords: bool,
    /// There are three or more values in lower case, and none names a kind of value, as "email" does.
    has_only_plain_values: bool,
    has_placeholder: bool,
    /// The values are quoted, or have bars between them, so they are meant to be copied.
    is_literal: bool,
    /// The list has the schema's default, or marks one value as the default.
    has_default: bool,
    /// The prose gives examples somewhere.
    has_examples: bool,
    is_early: bool,
    takes_array: bool,
}

impl Signals {
    fn new(list: &ValueList<'_>, parameter: Parameter<'_>, context: &Context<'_>) -> Self {
        let noun = last_word(parameter.name());
        let is_sort_key = phrases::starts_with(parameter.name(), enums::SORT_KEYS);
        let is_named_as_choice = is_listed(enums::CHOICES, noun) || noun.ends_with("type") || is_sort_key;
        let default = parameter.schema().find("default").and_then(Node::scalar);
        let has_default = default.is_some_and(|default| list.values.contains(&default))
            || phrases::contains(list.text, "(default)");
        let is_literal = list.is_quoted || list.text.contains(['|', '=']) || list.text.contains(": ");
        let may_have_digits = is_named_as_choice || has_default || (is_literal && !list.is_quoted);
        let is_keyword = |value: &&str| {
            // File names, paths and IDs are examples.
            let is_example =
                value.contains(['.', '/']) || (!may_have_digits && value.contains(char::is_numeric));
            let is_syntax = !value.starts_with(char::is_alphanumeric)
                || value.contains([' ', '<', '{', '=', ':', ','])
                || enums::FORMAT_SIGNS.iter().any(|sign| value.to_lowercase().contains(sign));
            !is_example && !is_syntax
        };
        let is_plain_value =
            |value: &&str| !value.contains(char::is_uppercase) && !is_listed(PLAIN_NOUNS, value);
        Self {
            is_english: is_english(parameter, context),
            is_named_as_choice,
            is_named_as_free_text: is_listed(enums::FREE_TEXT, noun),
            has_only_plain_values: list.values.len() > 2
                && !list.is_quoted
                && list.values.iter().all(is_plain_value),
            has_keywords: list.values.iter().all(is_keyword),
            // "minLength: 1, maxLength: 3" is a list of constraints.
            has_placeholder: list
                .values
                .iter()
                .any(|value| value.contains(['<', '{']) || value.ends_with("Length")),
            is_literal,
            has_default,
            has_examples: context.claims().any(|claims| EXAMPLE_OPENERS.is_in(claims.text)),
            is_early: list.offset <= MAX_IMPLIED_LIST_OFFSET,
            takes_array: parameter.schema().may_be("array"),
        }
    }

    /// The first row that fits wins.
    fn certainty(&self, completeness: Completeness) -> Option<Certainty> {
        match completeness {
            // "A genre, such as 'poetry' or 'drama'"
            Completeness::Examples => None,
            // "One of 'latest' or '<year>'"
            _ if self.has_placeholder => None,
            // `name`: "Must be one of a town, county or region"
            _ if self.is_named_as_free_text && !self.is_literal => None,
            // `name`: "One of 'Emma' or 'Ulysses'"
            Completeness::Complete if self.is_named_as_free_text => Some(Certainty::Likely),
            // "One of 'hardback' or 'audio'"
            Completeness::Complete => Some(Certainty::Certain),
            // `title`: "The title ('Emma' or 'Ulysses')"
            _ if self.is_named_as_free_text || !self.has_keywords || !self.is_early => None,
            // `order`: "'newest' (default) or 'oldest'"
            _ if self.is_literal && self.has_default && self.is_named_as_choice => Some(Certainty::Certain),
            // `shelf`: "new (default) | old"
            _ if self.has_default && (self.is_literal || self.is_english) => Some(Certainty::Likely),
            // In another language, the words for "such as" may have been missed.
            _ if !self.is_english => {
                (self.is_literal && self.is_named_as_choice).then_some(Certainty::Doubtful)
            }
            // `order`: "Sort order (newest, oldest)"
            _ if self.is_named_as_choice => Some(Certainty::Likely),
            // `binding`: "'hardback' or 'audio'"
            _ if self.is_literal && !self.takes_array => Some(Certainty::Likely),
            // `parts`: "What to return: 'cover', 'index'"
            _ if self.is_literal && !self.has_examples => Some(Certainty::Doubtful),
            // `wine`: "The wine (red/white/rose)"
            _ if self.has_only_plain_values => Some(Certainty::Doubtful),
            // `reader`: "The reader (name, email or card)"
            _ => None,
        }
    }
}

/// Whether one string may hold several values, or more than a value. For example, "Comma-separated".
fn takes_composite_value(parameter: Parameter<'_>, text: &str, list: &ValueList<'_>) -> bool {
    let text = text.to_lowercase();
    let is_in_a_value = |sign: &str| list.values.iter().any(|value| value.to_lowercase().contains(sign));
    if enums::COMPOSITE_SIGNS.iter().any(|sign| text.contains(sign) && !is_in_a_value(sign)) {
        return true;
    }
    // If a tool has only one parameter, what its description says about a format is about that parameter.
    let tool = parameter.tool();
    enums::COMPOSITE_SIGNS_IN_TOOL.iter().any(|sign| tool_text(tool).contains(sign))
        && sibling_names(parameter).count() == 1
}

/// Whether the words soon after a list open it up, as in "Other fonts work too."
fn allows_others(claims: Claims<'_>, list: &ValueList<'_>) -> bool {
    let after = &claims.text[list.offset + list.text.len()..];
    sentences(after).take(2).any(|sentence| enums::OPEN_SIGNS.is_in(sentence))
}

/// Whether the prose has a value outside the list, as in "Pass 'all' for every status."
fn may_offer_more(parameter: Parameter<'_>, claims: Claims<'_>, list: &ValueList<'_>) -> bool {
    let after = Claims::new(&claims.text[list.offset + list.text.len()..], parameter.name());
    let is_other_value = |text: &str| {
        !text.contains([' ', '='])
            && !list.values.contains(&text)
            && sibling_names(parameter).all(|name| name != text)
    };
    after.quoted().any(is_other_value) || (parameter.is_required() && enums::EMPTY_SIGNS.is_in(claims.text))
}

/// A default that is not in the list shows that the list is incomplete.
fn has_unlisted_default(parameter: Parameter<'_>, list: &ValueList<'_>) -> bool {
    let default = parameter.schema().find("default").and_then(|default| default.as_str()).unwrap_or_default();
    !default.is_empty() && !list.values.iter().any(|value| value.eq_ignore_ascii_case(default))
}

fn missing_enum(
    parameter: Parameter<'_>,
    list: &ValueList<'_>,
    value_type: ValueType,
    certainty: Certainty,
    context: &Context<'_>,
) -> Problem {
    let message = format!(
        "{} lists its values only in prose: {}",
        context.label(),
        listed(list.values.iter().map(|value| code(value)))
    );
    let is_integer = value_type == ValueType::Integer;
    let to_json = |text: &str| match text.parse::<u64>() {
        Ok(number) if is_integer => Json::from(number),
        _ => Json::from(text),
    };
    let values: Vec<Json> = list.values.iter().copied().map(to_json).collect();
    let joined = values.iter().map(Json::to_string).collect::<Vec<String>>().join(", ");
    let shown = clip(&joined, MAX_SHOWN_LENGTH);

    let schema = parameter.schema();
    let is_array = schema.element().node.id() != schema.node.id();
    let null =
        if schema.element().is_nullable() && schema.element().node.has("type") { ", null" } else { "" };
    let help = format!("Add `\"enum\": [{shown}{null}]`{}.", if is_array { " to its `items`" } else { "" });
    let for_items = if is_array { " for its items" } else { "" };
    let library_help = |maker: SchemaLibrary| match maker {
        SchemaLibrary::Pydantic => format!("With Pydantic, use the type `Literal[{shown}]`{for_items}."),
        SchemaLibrary::Zod if is_integer => format!("With Zod, use `z.literal([{shown}])`{for_items}."),
        SchemaLibrary::Zod => format!("With Zod, use `z.enum([{shown}])`{for_items}."),
    };
    let is_complete = certainty == Certainty::Certain && !are_picked_numbers(&values);
    let fix = if is_complete { add_enum(schema, values) } else { None };
    let problem = Problem::new(message).help(help).help_in(context.subject.tool, library_help);
    problem.fix(fix).info_if(certainty == Certainty::Doubtful)
}

/// Numbers that are out of order and have gaps, such as 8, 16 and 4, are usually examples from a longer list.
fn are_picked_numbers(values: &[Json]) -> bool {
    let mut numbers: Vec<u64> = values.iter().filter_map(Json::as_u64).collect();
    let is_in_order = numbers.is_sorted() || numbers.iter().rev().is_sorted();
    numbers.sort_unstable();
    !is_in_order && numbers.array_windows().any(|[lower, higher]| higher - lower > 1)
}

/// Adds the `enum` beside the one `type` that it restricts.
fn add_enum(parameter: Schema<'_>, mut values: Vec<Json>) -> Option<Fix> {
    let typed = editable_branch(editable_branch(parameter)?.element())?;
    if typed.is_nullable() {
        values.push(Json::Null);
    }
    // An empty default stands for "not given", and must stay valid.
    if parameter.node.str_at("default") == Some("") {
        values.push(Json::from(""));
    }
    let fix = Fix::risky(
        "Add the values as an `enum`",
        [Edit::add(typed.written_object()?, "enum", values.clone())],
    )?;
    fix.changing_type(typed.node, TypeChange::Enum(values))
}
