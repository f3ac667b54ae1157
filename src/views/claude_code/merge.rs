//! Anthropic's API takes no `anyOf`, `oneOf` or `allOf` at the root, so Claude Code merges their branches into one
//! object.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashSet;
use serde_json::{Map, Value as Json, json};

use crate::document::key_order::with_deep_keys_sorted;

/// The root's keywords that a merge keeps as they are.
pub(crate) const KEPT_ROOT_KEYWORDS: [&str; 6] =
    ["$defs", "definitions", "$schema", "additionalProperties", "description", "title"];
const MAX_KEY_LENGTH: usize = 64;
const CHECKED_DIALECT: &str = "https://json-schema.org/draft/2020-12/schema";

pub(super) struct Merged {
    pub(super) schema: Json,
    /// The sentence that is put before the tool's description.
    pub(super) constraint: String,
}

/// Returns `None` if the root has no combinator.
pub(super) fn root_combinators(root: &Json) -> Option<Merged> {
    let [any_of, one_of, all_of] = ["anyOf", "oneOf", "allOf"].map(|keyword| branches(root, keyword));
    let constraint = match (&one_of, &any_of, &all_of) {
        (Some(branches), ..) => choice("exactly", "oneOf", branches),
        (_, Some(branches), _) => choice("at least", "anyOf", branches),
        (.., Some(_)) => {
            "all listed parameters apply together (flattened from a JSON Schema allOf)".to_owned()
        }
        _ => return None,
    };
    let [any_of, one_of, all_of] = [any_of, one_of, all_of].map(Option::unwrap_or_default);

    // The first definition of a property wins.
    let mut properties: Map<String, Json> = Map::new();
    let own = |schema| usable_properties(schema).map(|(name, property)| (name, property.clone()));
    let is_checked =
        root.get("$schema").is_none_or(|dialect| dialect.as_str().is_some_and(is_checked_dialect));
    let in_alternatives = united_properties(any_of.iter().chain(&one_of).copied(), is_checked);
    for (name, property) in own(root).chain(in_alternatives).chain(all_of.iter().copied().flat_map(own)) {
        properties.entry(name).or_insert(property);
    }
    let required: IndexSet<&str> = required_names(root)
        .chain(all_of.iter().copied().flat_map(required_names))
        .chain(required_by_all(&any_of))
        .chain(required_by_all(&one_of))
        .filter(|name| properties.contains_key(*name))
        .collect();

    let mut schema =
        json!({"type": "object", "properties": properties, "required": Vec::from_iter(required)});
    for keyword in KEPT_ROOT_KEYWORDS {
        if let Some(value) = root.get(keyword) {
            schema[keyword] = value.clone();
        }
    }
    if schema.get("additionalProperties").is_none() {
        schema["additionalProperties"] = true.into();
    }
    Some(Merged { schema, constraint: format!("Input constraint: {constraint}.") })
}

/// The branches, each with its `$ref` followed once. A definition that several branches name is listed once.
fn branches<'a>(root: &'a Json, keyword: &str) -> Option<Vec<&'a Json>> {
    let mut seen: FxHashSet<*const Json> = FxHashSet::default();
    let resolved = root[keyword].as_array()?.iter().map(|branch| definition(root, branch).unwrap_or(branch));
    Some(resolved.filter(|&branch| seen.insert(branch)).collect())
}

/// The client follows only a `$ref` that names a definition of the root, and decodes no escapes in it.
fn definition<'a>(root: &'a Json, branch: &Json) -> Option<&'a Json> {
    let (table, name) = branch["$ref"].as_str()?.strip_prefix("#/")?.split_once('/')?;
    let is_definition = matches!(table, "$defs" | "definitions") && !name.contains('/');
    root[table].get(name).filter(|target| is_definition && target.is_object())
}

fn properties_of(schema: &Json) -> impl Iterator<Item = (&str, &Json)> {
    schema["properties"].as_object().into_iter().flatten().map(|(name, property)| (name.as_str(), property))
}

/// Leaves out a property whose name the API would refuse, or whose schema is not an object.
fn usable_properties(schema: &Json) -> impl Iterator<Item = (&str, &Json)> {
    properties_of(schema).filter(|(name, property)| property.is_object() && is_plain_key(name))
}

/// Whether Anthropic's API takes this name for a top-level property.
pub(crate) fn is_plain_key(key: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte);
    (1..=MAX_KEY_LENGTH).contains(&key.len()) && key.bytes().all(is_allowed)
}

/// Whether Claude Code validates a schema whose `$schema` has this value.
pub(crate) fn is_checked_dialect(name: &str) -> bool {
    name.trim_end_matches('#') == CHECKED_DIALECT
}

/// A property that the branches define differently becomes an `anyOf`, with the strings first. `is_checked` says
/// whether Claude Code validates this schema. If it does, and one of a property's definitions is invalid, it keeps only
/// the first definition.
fn united_properties<'a>(
    branches: impl Iterator<Item = &'a Json>,
    is_checked: bool,
) -> impl Iterator<Item = (&'a str, Json)> {
    // Definitions are compared as text, so the order of their keys matters.
    let mut definitions: IndexMap<&str, IndexMap<String, &Json>> = IndexMap::new();
    for (name, property) in branches.flat_map(usable_properties) {
        definitions.entry(name).or_default().insert(property.to_string(), property);
    }
    let is_refused = move |variant: &&Json| {
        is_checked && !jsonschema::draft202012::meta::is_valid(&with_deep_keys_sorted(Json::clone(variant)))
    };
    definitions.into_iter().map(move |(name, variants)| {
        let mut variants: Vec<&Json> = variants.into_values().collect();
        if variants.len() == 1 || variants.iter().any(is_refused) {
            return (name, variants[0].clone());
        }
        variants.sort_by_key(|variant| variant["type"] != "string");
        (name, json!({"anyOf": variants}))
    })
}

fn required_names(schema: &Json) -> impl Iterator<Item = &str> {
    schema["required"].as_array().into_iter().flatten().filter_map(Json::as_str)
}

fn required_by_all<'a>(branches: &[&'a Json]) -> impl Iterator<Item = &'a str> {
    let mut counts: IndexMap<&str, usize> = IndexMap::new();
    for branch in branches {
        for name in required_names(branch).collect::<IndexSet<&str>>() {
            *counts.entry(name).or_default() += 1;
        }
    }
    counts.into_iter().filter(|&(_, count)| count == branches.len()).map(|(name, _)| name)
}

fn choice(how_many: &str, keyword: &str, branches: &[&Json]) -> String {
    let groups: IndexSet<String> = branches.iter().copied().filter_map(parameter_group).collect();
    let choices = if groups.is_empty() {
        format!(" the documented parameter groups (flattened from a JSON Schema {keyword})")
    } else {
        format!(": {}", Vec::from_iter(groups).join(" or "))
    };
    format!("Provide parameters for {how_many} one of{choices}")
}

/// The parameters that the branch requires, or else those that it has.
fn parameter_group(branch: &Json) -> Option<String> {
    let required: Option<Vec<&str>> =
        branch["required"].as_array().and_then(|names| names.iter().map(Json::as_str).collect());
    let names = required
        .filter(|names| !names.is_empty())
        .unwrap_or_else(|| properties_of(branch).map(|(name, _)| name).collect());
    (!names.is_empty()).then(|| format!("({})", names.join(", ")))
}
