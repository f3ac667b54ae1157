pub(crate) mod calls;
mod corpus;
pub(crate) mod edits;
mod git;
mod groups;
mod growth;
mod limits;
mod policy;
mod properties;
mod references;
mod reports;
mod tools;

use serde_json::{Value, json};

use crate::support::*;

fn project(old: &Value, new: &Value) -> Project {
    Project::new().with("old.json", old.to_string()).with("new.json", new.to_string())
}

pub(crate) fn report(old: &Value, new: &Value) -> Value {
    project(old, new).run("diff old.json new.json --format json").json()
}

/// The changes of each pair of schemas, without new findings. Every example is checked on the way.
fn changes_under(field: &str, pairs: &[[Value; 2]]) -> Vec<Vec<Value>> {
    let server = |side: usize| {
        let tool = |(index, pair): (usize, &[Value; 2])| {
            let mut tool = tool(&format!("t{index}"), "Store the given value for later use.", json!({}));
            tool[field] = pair[side].clone();
            tool
        };
        json!({"tools": pairs.iter().enumerate().map(tool).collect::<Vec<_>>()})
    };
    let mut found = vec![Vec::new(); pairs.len()];
    for change in list(&report(&server(0), &server(1))["changes"]) {
        let index: usize = change["tool"].as_str().unwrap()[1..].parse().unwrap();
        let [old, new] = &pairs[index];
        for (example, sender, receiver) in [("witness", old, new), ("result", new, old)] {
            if let Some(example) = change.get(example) {
                assert!(is_valid(sender, example) && !is_valid(receiver, example), "{change}\n{old}\n{new}");
            }
        }
        found[index].extend((change["kind"] != "new-finding").then(|| change.clone()));
    }
    found
}

fn input_changes(pairs: &[[Value; 2]]) -> Vec<Vec<Value>> {
    changes_under("inputSchema", pairs)
}

fn is_valid(schema: &Value, value: &Value) -> bool {
    jsonschema::validator_for(schema).unwrap().is_valid(value)
}

/// The schema as the one required parameter of a tool. Its definitions move to the root.
pub(crate) fn as_parameter(schema: &Value) -> Value {
    let mut root = json!({"type": "object", "properties": {"value": schema}, "required": ["value"]});
    for key in ["$defs", "$schema"] {
        if let Some(moved) = root["properties"]["value"].as_object_mut().and_then(|inner| inner.remove(key)) {
            root[key] = moved;
        }
    }
    root
}

/// Each change as `impact kind path`, with `!` after the impact where it has an example.
fn outline(changes: &[Value]) -> Vec<String> {
    let line = |change: &Value| {
        let mark = if change.get("witness").or(change.get("result")).is_some() { "!" } else { "" };
        let [impact, kind, path] = ["impact", "kind", "path"].map(|key| change[key].as_str().unwrap_or(""));
        format!("{impact}{mark} {kind} {path}").trim_end().to_owned()
    };
    changes.iter().map(line).collect()
}

fn highest_impact(changes: &[Value]) -> &'static str {
    let has = |impact: &&str| changes.iter().any(|change| change["impact"] == *impact);
    ["breaking", "risky"].into_iter().find(has).unwrap_or("safe")
}

fn has_witness(changes: &[Value]) -> bool {
    changes.iter().any(|change| change.get("witness").is_some())
}
