//! Checks that rewritten source code gives the tools that the edits were meant to produce.

use rustc_hash::FxHashSet;
use serde_json::{Map, Value as Json, json};

use crate::{
    document::edit::{Content, Edit},
    model::Server,
    text::number::MAX_SAFE_INTEGER,
};

/// The indexes of the tools of `new` that are not those of `old` with the edits made.
pub(in crate::fix) fn unintended_tools(old: &Server, edits: &[&Edit], new: &Server) -> FxHashSet<usize> {
    let (edited, unedited) = (Content::after(&old.tree, edits), Content::default());
    let pairs = old.tools().zip(new.tools());
    let differing = pairs.filter(|(old, new)| {
        old.data().unknowns.len() != new.data().unknowns.len()
            || normalised(edited.of(old.node())) != normalised(unedited.of(new.node()))
    });
    differing.map(|(old, _)| old.index).collect()
}

/// Removes the differences between the ways in which libraries spell one schema.
fn normalised(value: Json) -> Json {
    match value {
        Json::Number(number) => json!(number.as_f64()),
        Json::Array(items) => items.into_iter().map(normalised).collect(),
        Json::Object(members) => {
            let mut object: Map<String, Json> =
                members.into_iter().map(|(key, value)| (key, normalised(value))).collect();
            // Zod gives every integer these limits.
            object.retain(|key, value| {
                let is_bound = key == "minimum" || key == "maximum";
                !(is_bound && value.as_f64().is_some_and(|bound| bound.abs() == MAX_SAFE_INTEGER))
            });
            if let Some(only_value) = object.remove("const") {
                object.insert("enum".to_owned(), json!([only_value]));
            }
            // Zod gives a list of integers the type `number`.
            if object.contains_key("enum") && object.get("type").is_some_and(|name| name == "integer") {
                object.insert("type".to_owned(), json!("number"));
            }
            // A list of values takes the place of `.min(1)`.
            if object.contains_key("enum") && object.get("minLength") == Some(&json!(1.0)) {
                object.remove("minLength");
            }
            merge_null_branch(&mut object);
            unrequire_null_defaults(&mut object);
            Json::Object(object)
        }
        other => other,
    }
}

/// Rewrites `{"anyOf": [X, {"type": "null"}]}` as `X` with `null` among its types and values.
fn merge_null_branch(schema: &mut Map<String, Json>) {
    let null_branch = json!({"type": "null"});
    let Some([Json::Object(branch), last]) = schema.get("anyOf").and_then(Json::as_array).map(Vec::as_slice)
    else {
        return;
    };
    if *last != null_branch {
        return;
    }
    let mut branch = branch.clone();
    let own_type = branch.remove("type").unwrap_or_default();
    branch.insert("type".to_owned(), json!([own_type, "null"]));
    if let Some(Json::Array(values)) = branch.get_mut("enum") {
        values.push(Json::Null);
    }
    schema.remove("anyOf");
    schema.extend(branch);
}

/// Zod 3 requires a property for as long as its own type refuses its `null` default.
fn unrequire_null_defaults(schema: &mut Map<String, Json>) {
    let Some(Json::Array(required)) = schema.get("required") else { return };
    let default_of = |name: &Json| schema.get("properties")?.get(name.as_str()?)?.get("default");
    let others: Vec<Json> =
        required.iter().filter(|name| default_of(name) != Some(&Json::Null)).cloned().collect();
    if others.is_empty() {
        schema.remove("required");
    } else {
        schema.insert("required".to_owned(), others.into());
    }
}
