//! Codex removes the definitions of the root that no `$ref` reaches.

use percent_encoding::percent_decode_str;
use rustc_hash::FxHashSet;
use serde_json::Value as Json;

use super::filter::{self, TABLES};
use crate::document::pointer::unescape;

/// The table and the name of a definition.
type Definition = (&'static str, String);

/// The definition of the root that the schema's `$ref` leads to or into.
pub(super) fn referred_to(schema: &Json) -> Option<Definition> {
    let pointer = percent_decode_str(schema["$ref"].as_str()?.strip_prefix('#')?).decode_utf8().ok()?;
    let mut steps = pointer.strip_prefix('/')?.split('/');
    let first_step = steps.next()?;
    let table = TABLES.into_iter().find(|table| *table == first_step)?;
    Some((table, unescape(steps.next()?).into_owned()))
}

/// `sent` is the filtered form of the input schema `written`.
pub(super) fn remove_unused(sent: &mut Json, written: &Json) {
    let mut pending: Vec<Definition> = Vec::new();
    add_kept_references(sent, &mut pending);
    let mut used: FxHashSet<Definition> = FxHashSet::default();
    while let Some((table, name)) = pending.pop() {
        let definition = &written[table][&name];
        if used.insert((table, name)) {
            add_written_references(definition, &mut pending);
        }
    }
    let Json::Object(root) = sent else { return };
    for table in TABLES {
        if let Some(Json::Object(definitions)) = root.get_mut(table) {
            definitions.retain(|name, _| used.contains(&(table, name.clone())));
            if definitions.is_empty() {
                root.shift_remove(table);
            }
        }
    }
}

fn add_kept_references(schema: &mut Json, found: &mut Vec<Definition>) {
    found.extend(referred_to(schema));
    for inner in filter::subschemas(schema) {
        add_kept_references(inner, found);
    }
}

/// Inside a definition, a `$ref` counts even under a keyword that Codex drops, unless Codex empties its schema.
fn add_written_references(schema: &Json, found: &mut Vec<Definition>) {
    match schema {
        Json::Array(schemas) => schemas.iter().for_each(|inner| add_written_references(inner, found)),
        Json::Object(keywords) if filter::types(keywords).is_some() => {
            found.extend(referred_to(schema));
            for (keyword, value) in keywords {
                match (keyword.as_str(), value) {
                    ("properties" | "$defs" | "definitions", Json::Object(table)) => {
                        table.values().for_each(|inner| add_written_references(inner, found));
                    }
                    ("items" | "prefixItems" | "additionalProperties" | "anyOf" | "oneOf" | "allOf", _) => {
                        add_written_references(value, found);
                    }
                    _ => add_all_references(value, found),
                }
            }
        }
        _ => {}
    }
}

fn add_all_references(value: &Json, found: &mut Vec<Definition>) {
    found.extend(referred_to(value));
    let members = value.as_object().into_iter().flat_map(|members| members.values());
    for inner in members.chain(value.as_array().into_iter().flatten()) {
        add_all_references(inner, found);
    }
}
