//! Validates one value. The validator gets only the part of the schema that applies to the value, with its
//! references inlined. A large or recursive schema therefore costs no more than a small one.

use jsonschema::{Draft, FancyRegex, PatternOptions, Validator, error::ValidationErrorKind};
use serde_json::{Map, Value, json};

use super::{
    Budget, Pattern,
    keywords::{Takes, takes},
    patterns, refusal,
};
use crate::{
    document::{Kind, Node, key_order::with_deep_keys_sorted},
    model::{
        NullFlag, Schema, is_assertion, reference,
        subschemas::{Holds, holds},
    },
};

/// Beyond these limits, it stays unknown whether a pattern matches.
const MAX_BACKTRACKS: usize = 20_000;
const MAX_REGEX_BYTES: usize = 1 << 20;
const MAX_MATCHED_BYTES: usize = 1024;
/// What a keyword costs from the budget. Nested `unevaluatedProperties` or `unevaluatedItems` take the
/// validator exponential time.
const COST_OF_PATTERN: usize = 500;
const COST_OF_UNEVALUATED: usize = 4000;
/// How many bytes of a keyword's value can be copied, or compared with one value, for one unit of the budget.
const COPIED_BYTES_PER_UNIT: usize = 64;
const COMPARED_BYTES_PER_UNIT: usize = 16;

pub(super) fn refusal(schema: Schema<'_>, value: Node<'_>, budget: &mut Budget) -> Option<refusal::Refusal> {
    let (validator, instance) = prepare(schema, value, false, budget)?;
    // An OpenAPI example may show `readOnly` properties, which the tool's schema leaves out.
    let allows_undeclared = schema.has_shared_definitions();
    let mut errors = validator.iter_errors(&instance);
    errors.find_map(|error| refusal::describe(&error, allows_undeclared))
}

pub(super) fn is_valid(
    schema: Schema<'_>,
    value: Node<'_>,
    asserts_formats: bool,
    budget: &mut Budget,
) -> Option<bool> {
    let (validator, instance) = prepare(schema, value, asserts_formats, budget)?;
    match validator.validate(&instance) {
        Err(error) if matches!(error.kind(), ValidationErrorKind::BacktrackLimitExceeded { .. }) => None,
        outcome => Some(outcome.is_ok()),
    }
}

/// Returns the pointer to a part of the value that is invalid when formats are asserted.
pub(super) fn wrong_format(schema: Schema<'_>, value: Node<'_>, budget: &mut Budget) -> Option<String> {
    let (validator, instance) = prepare(schema, value, true, budget)?;
    Some(validator.validate(&instance).err()?.instance_path().to_string())
}

fn prepare(
    schema: Schema<'_>,
    value: Node<'_>,
    asserts_formats: bool,
    budget: &mut Budget,
) -> Option<(Validator, Value)> {
    let extract = extract(schema, &[value], budget)?;
    let options =
        jsonschema::options().with_draft(Draft::Draft202012).with_pattern_options(pattern_options());
    let validator = options.should_validate_formats(asserts_formats).build(&extract).ok()?;
    Some((validator, with_deep_keys_sorted(value.read().ok()?)))
}

pub(super) fn pattern_options() -> PatternOptions<FancyRegex> {
    PatternOptions::fancy_regex().backtrack_limit(MAX_BACKTRACKS).size_limit(MAX_REGEX_BYTES)
}

/// Copies the part of the schema that applies to any of these values, and converts it to 2020-12. Returns
/// `None` if the budget runs out, or if the validator's answer could be wrong, as with a pattern that
/// JavaScript would match differently.
fn extract(schema: Schema<'_>, values: &[Node<'_>], budget: &mut Budget) -> Option<Value> {
    budget.spend(values.len().max(1))?;
    if !schema.node.is_object() {
        return if schema.node.kind() == Kind::Boolean { schema.node.read().ok() } else { None };
    }
    budget.spend(values.iter().map(|value| value.entries().len() + value.items().len()).sum())?;
    for (source, _) in patterns(schema.node) {
        let keys = values.iter().flat_map(|value| value.entries()).map(|(key, _)| key);
        let texts = values.iter().filter_map(|value| value.as_str()).chain(keys);
        budget.spend(COST_OF_PATTERN + source.len())?;
        if !matches_like_javascript(source, texts) {
            return None;
        }
    }
    let kept = budget.visit(schema, |budget| extract_keywords(schema, values, budget))?;
    let null_flag = if budget.is_strict {
        schema.null_flag()
    } else if schema.is_flagged_nullable() {
        NullFlag::Also
    } else {
        NullFlag::Absent
    };
    Some(match null_flag {
        NullFlag::Absent => kept.into(),
        NullFlag::Also => json!({"anyOf": [kept, {"type": "null"}]}),
        NullFlag::Only => json!({"type": "null"}),
    })
}

fn extract_keywords(
    schema: Schema<'_>,
    values: &[Node<'_>],
    budget: &mut Budget,
) -> Option<Map<String, Value>> {
    // The validator applies each keyword to each value, and keeps every error.
    let times = values.len().max(1);
    let dialect = if budget.is_strict { schema.declared_dialect() } else { None };
    let mut kept: Map<String, Value> = Map::new();
    let mut all_of: Vec<Value> = Vec::new();
    for (keyword, value) in schema.assertions_in(dialect) {
        if let Some(count) = schema.count(value)
            && takes(keyword) == Some(Takes::Count)
        {
            budget.spend(times)?;
            kept.insert(keyword.to_owned(), count.into());
        } else if is_assertion(keyword) || (keyword == "format" && budget.is_strict) {
            budget.spend(value.span().len() / COPIED_BYTES_PER_UNIT)?;
            let json = value.to_json();
            budget.spend(times * (1 + json.len() / COMPARED_BYTES_PER_UNIT))?;
            // Gemini writes types in capitals.
            let json = if keyword == "type" { json.to_lowercase() } else { json };
            kept.insert(keyword.to_owned(), with_deep_keys_sorted(serde_json::from_str(&json).ok()?));
        } else if keyword == "$ref" {
            all_of.push(match value.as_str() {
                // The validator has the meta-schemas built in.
                Some(address) if reference::is_meta_schema(address) => json!({"$ref": address}),
                _ => extract(schema.target()?, values, budget)?,
            });
        } else if keyword == "dependencies" {
            for (name, dependency) in value.entries() {
                if let Ok(names) = dependency.read::<Vec<&str>>() {
                    all_of.push(json!({"dependentRequired": {name: names}}));
                } else {
                    let dependent = extract(schema.with_node(dependency), values, budget)?;
                    all_of.push(json!({"dependentSchemas": {name: dependent}}));
                }
            }
        } else if let Some(inner) = values_under(keyword, values) {
            budget.spend(if keyword.starts_with("unevaluated") { COST_OF_UNEVALUATED } else { 0 })?;
            let nested = extract_nested(schema.with_node(value), keyword, values, &inner, budget)?;
            kept.insert(keyword.to_owned(), nested);
        } else if keyword.ends_with("Ref") && budget.is_strict {
            // `$dynamicRef` and `$recursiveRef` cannot be inlined.
            return None;
        }
    }
    if !all_of.is_empty() {
        kept.entry("allOf").or_insert(json!([])).as_array_mut()?.append(&mut all_of);
    }
    Some(kept)
}

/// Whether the validator's regex engine gives the same answer as JavaScript for these texts, in reasonable
/// time.
pub(super) fn matches_like_javascript<'t>(source: &str, mut texts: impl Iterator<Item = &'t str>) -> bool {
    let pattern = Pattern::read(source);
    pattern.is_ecmascript
        && !["\\<", "\\>", "\\g"].iter().any(|escape| source.contains(escape))
        && texts
            .all(|text| text.len() <= MAX_MATCHED_BYTES && (text.is_ascii() || !pattern.has_word_boundary))
}

/// The values that the keyword's subschemas may be applied to, or `None` if the keyword applies to none of
/// them.
fn values_under<'a>(keyword: &str, values: &[Node<'a>]) -> Option<Vec<Node<'a>>> {
    let has = |kind: Kind| values.iter().any(|value| value.kind() == kind);
    match keyword {
        "allOf" | "anyOf" | "oneOf" | "not" | "if" | "then" | "else" => Some(values.to_vec()),
        "dependentSchemas" => has(Kind::Object).then(|| values.to_vec()),
        "items" | "prefixItems" | "contains" | "unevaluatedItems" => {
            has(Kind::Array).then(|| values.iter().flat_map(|value| value.items()).collect())
        }
        "properties"
        | "patternProperties"
        | "additionalProperties"
        | "unevaluatedProperties"
        | "propertyNames" => has(Kind::Object)
            .then(|| values.iter().flat_map(|value| value.entries()).map(|(_, member)| member).collect()),
        _ => None,
    }
}

/// Extracts the subschemas of one keyword. `holder` is the keyword's value, `outer` are the values that the
/// keyword applies to, and `inner` are the values that its subschemas apply to.
fn extract_nested(
    holder: Schema<'_>,
    keyword: &str,
    outer: &[Node<'_>],
    inner: &[Node<'_>],
    budget: &mut Budget,
) -> Option<Value> {
    let mut extract_one =
        |node: Node<'_>, values: &[Node<'_>]| extract(holder.with_node(node), values, budget);
    if keyword == "properties" {
        let mut members: Vec<(&str, Node<'_>)> = outer.iter().flat_map(|value| value.entries()).collect();
        members.sort_by_key(|&(name, _)| name);
        let mut properties: Map<String, Value> = Map::new();
        for same_name in members.chunk_by(|a, b| a.0 == b.0) {
            let (name, _) = same_name[0];
            if let Some(property) = holder.node.get(name) {
                let values: Vec<Node<'_>> = same_name.iter().map(|&(_, member)| member).collect();
                properties.insert(name.to_owned(), extract_one(property, &values)?);
            }
        }
        Some(properties.into())
    } else if holder.node.is_array() {
        holder.node.items().map(|node| extract_one(node, inner)).collect()
    } else if holds(keyword) == Some(Holds::NamedSchemas) {
        holder.node.entries().map(|(name, node)| Some((name, extract_one(node, inner)?))).collect()
    } else {
        extract_one(holder.node, inner)
    }
}
