//! Finds an object whose keys nothing explains. See `rules/parameters/shapeless-object.yaml`.

use super::{
    last_word,
    need::{is_constrained, is_listed},
    takes_only, tool_text,
};
use crate::{
    document::Node,
    model::{Parameter, Schema},
    rules::{Context, Problem, Rule, validity::keywords::is_false},
    text::{
        display::quote,
        lexicon::parameters::{EMPTY_OBJECTS, FREE_FORM, OBJECT_PLURALS, OPEN_SHAPES, VAGUE_NAMES},
        words::{name_words, prose_words},
    },
};

/// A longer description may well explain the shape.
const MAX_WORDS: usize = 6;
/// The fraction of the rule's points that is lost if the object is optional, or its prose says something.
const COST_IF_MINOR: f64 = 0.5;
/// The fraction that is lost if the description shows the keys.
const COST_IF_SHOWN: f64 = 0.2;

pub(super) struct ShapelessObject;

impl Rule for ShapelessObject {
    fn parameter(&self, parameter: Parameter<'_>, context: &mut Context<'_>) {
        let problem = has_only_read_only_keys(parameter, context)
            .or_else(|| takes_no_keys(parameter, context))
            .or_else(|| has_unknown_keys(parameter, context));
        context.problems.extend(problem);
    }
}

/// A converter leaves out `readOnly` properties. If a schema for responses is used in a request, none may be left.
fn has_only_read_only_keys(parameter: Parameter<'_>, context: &Context<'_>) -> Option<Problem> {
    if !context.format().is_converted() {
        return None;
    }
    let branches = parameter.schema().element().branches();
    let tables: Vec<Node<'_>> = branches.iter().filter_map(|branch| branch.node.get("properties")).collect();
    let has_entries = |table: Node<'_>| table.entries().next().is_some();
    let was_emptied = tables.iter().any(|table| has_entries(table.written()))
        && !tables.iter().any(|&table| has_entries(table));
    if !was_emptied {
        return None;
    }
    let message =
        format!("every property of {} is `readOnly`, so the tool offers an empty object", context.label());
    let problem = Problem::new(message)
        .help("Remove `readOnly` from the properties that a call sends. If it sends none, mark the object itself.")
        .habit("are objects whose properties are all `readOnly`");
    let is_optional = !parameter.is_required();
    Some(problem.info_if(is_optional).points_fraction(if is_optional { COST_IF_MINOR } else { 1.0 }))
}

/// Zod's `z.object({})` gives a closed object without properties, where any object was meant.
fn takes_no_keys(parameter: Parameter<'_>, context: &Context<'_>) -> Option<Problem> {
    let object = parameter.schema().element().node;
    object.get("additionalProperties").filter(|&others| is_false(others))?;
    let has_keys = object.entries_at("properties").next().is_some()
        || ["patternProperties", "allOf", "anyOf", "oneOf", "$ref"].iter().any(|keyword| object.has(keyword));
    // An API may use an empty object as a marker, and a tool without arguments may keep an empty `params`.
    let is_marker = context.format().is_api_reference()
        || is_listed(VAGUE_NAMES, parameter.name())
        || context.claims().any(|claims| EMPTY_OBJECTS.is_in(claims.text));
    if has_keys || is_marker {
        return None;
    }
    let message =
        format!("{} is a closed object with no `properties`, so only `{{}}` is valid", context.label());
    Some(Problem::new(message).help("Declare its `properties`, or remove `\"additionalProperties\": false`."))
}

fn has_unknown_keys(parameter: Parameter<'_>, context: &Context<'_>) -> Option<Problem> {
    // A parameter without a description is left to `parameter-description`.
    let text = context.claims().next()?.text;
    let schema = parameter.schema();
    let has_untyped_items = || schema.find("items").is_none_or(|items| items.entries().len() == 0);
    let is_list_of_objects =
        || takes_only(schema, &["array"]) && has_untyped_items() && OBJECT_PLURALS.is_in(text);
    let is_object = schema.element().may_be("object") || is_list_of_objects();
    if !is_object || is_constrained(schema) || schema.is_partly_unknown() || is_map(schema.element()) {
        return None;
    }
    if OPEN_SHAPES.is_in(text) {
        return None;
    }
    // An object that every call must build needs its keys in the schema, even if prose shows them.
    let has_sample = text.contains(['{', ':', '`', '/', '\n']) || tool_text(parameter.tool()).contains('{');
    let has_free_name = is_listed(FREE_FORM, last_word(parameter.name()));
    if (has_sample && has_free_name) || ((has_sample || has_free_name) && !parameter.is_required()) {
        return None;
    }
    if has_sample {
        let message = format!("{} is an object whose keys are given only in prose", context.label());
        return Some(Problem::new(message).info_if(true).points_fraction(COST_IF_SHOWN));
    }
    let mut words = name_words(parameter.name()).chain(prose_words(text));
    let is_free_form = words.any(|word| is_listed(FREE_FORM, &word.to_lowercase()));
    let is_terse =
        context.described.is_some_and(|own| own.prose.word_count <= MAX_WORDS && own.prose.is_english);
    let is_minor = !parameter.is_required()
        || !is_terse
        || is_free_form
        || context.analysis.is_explained_by_tool_or_parent(parameter);
    let message = format!(
        "{} is an object with no `properties`, and its description does not show what it holds: {}",
        context.label(),
        quote(text)
    );
    Some(Problem::new(message).info_if(is_minor).points_fraction(if is_minor { COST_IF_MINOR } else { 1.0 }))
}

/// Whether the schema describes the values of the object, and leaves the keys to the caller.
fn is_map(schema: Schema<'_>) -> bool {
    let values = schema.find("additionalProperties");
    schema.find("patternProperties").is_some() || values.is_some_and(|values| values.entries().len() > 0)
}
