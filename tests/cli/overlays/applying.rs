use serde_json::{Value, json};

use super::{many_files, orchard, overlaid, overlay};
use crate::support::*;

/// What the actions make of a document's `x-data`.
fn applied(version: &str, data: &str, actions: &str) -> Value {
    let document = format!("openapi: 3.1.0\npaths: {{}}\nx-data: {data}");
    let project = Project::new().with("api.yaml", document).with("o.yaml", overlay(version, actions));
    overlaid(&project)["x-data"].take()
}

#[test]
fn an_update_merges_objects_joins_lists_and_replaces_scalars() {
    let actions = "- {target: $.x-data, update: {a: 2, list: [2], inner: {c: 3}, new: []}}
- {target: $.x-data.list, update: [3, 4]}
- {target: $.x-data.list, update: {five: 5}}
- {target: $.x-data.inner.b, update: text}";
    for version in ["1.0.0", "1.1.0"] {
        assert_eq!(
            applied(version, "{a: 1, list: [1], inner: {b: 1}}", actions),
            json!({"a": 2, "list": [1, 2, 3, 4, {"five": 5}], "inner": {"b": "text", "c": 3}, "new": []})
        );
    }
}

#[test]
fn only_version_1_0_replaces_a_type_by_a_list_and_skips_an_empty_key() {
    let actions = "- {target: $.x-data, update: {type: [string, 'null'], inner: }}";
    assert_eq!(
        applied("1.0.0", "{type: string, inner: {a: 1}}", actions),
        json!({"type": ["string", "null"], "inner": {"a": 1}})
    );
    orchard("- {target: '$..schema', update: {type: [string]}}")
        .run("lint api.yaml --overlay o.yaml")
        .assert_refused("o.yaml:4:34: `type` is a string in the document, and a list cannot");
}

#[test]
fn actions_see_the_results_of_earlier_ones() {
    let actions = "- {target: $.x-data, update: {moved: {}}}
- {target: $.x-data.moved, copy: $.x-data}
- {target: '$.x-data.list[0, 0, 2]', remove: true}
- {target: '$.x-data.list[0]', update: 9}
- {target: $.x-data.old, remove: true}
- {target: $.x-data, update: {old: [again]}}";
    assert_eq!(
        applied("1.1.0", "{old: 1, list: [1, 2, 3]}", actions),
        json!({"list": [9], "moved": {"old": 1, "list": [1, 2, 3], "moved": {}}, "old": ["again"]})
    );
}

#[test]
fn queries_select_what_rfc_9535_says() {
    let data = "[{n: 1, s: ab}, {n: 2.0, s: cab, l: [1]}, {n: 3, x-a: true, 200: [1]}]";
    for (query, removed) in [
        ("[-1]", vec![3]),
        ("[:2]", vec![1, 2]),
        ("[::-2]", vec![1, 3]),
        ("[?@.n >= 2 && !(@.s)]", vec![3]),
        ("[?(@.n == 2 || @.n < 1.5)]", vec![1, 2]),
        ("[?match(@.s, 'a.')]", vec![1]),
        ("[?search(@.s, 'a.')]", vec![1, 2]),
        ("[?length(@.s) == 3]", vec![2]),
        ("[?count(@..*) == 2]", vec![1]),
        ("[?@.l == $.x-data[2].200]", vec![2]),
        ("[?@.x-a]", vec![3]),
    ] {
        let left = applied("1.1.0", data, &format!("- {{target: \"$.x-data{query}\", remove: true}}"));
        let left: Vec<u8> = list(&left).iter().map(|item| item["n"].as_f64().unwrap() as u8).collect();
        assert_eq!(left, Vec::from_iter((1..=3).filter(|n| !removed.contains(n))), "{query}");
    }
}

#[test]
fn a_filter_of_the_older_dialect_is_explained_or_read_on_request() {
    let action = "- {target: \"$.paths.*.*[?(@.operationId=='plant_tree')]\", remove: true}";
    let outcome = orchard(action).run("show api.yaml --overlay o.yaml");
    assert!(outcome.stderr.contains("x-speakeasy-jsonpath: legacy") && outcome.stdout.contains("plant_tree"));
    let legacy = orchard(&format!("{action}\nx-speakeasy-jsonpath: legacy"));
    assert_eq!(overlaid(&legacy)["paths"]["/trees"].get("post"), None);
}

#[test]
fn changing_one_use_of_an_anchor_leaves_the_others() {
    let data = "{anchor: &a {inner: {n: 0}}, alias: *a, merged: {<<: *a}, other: *a}";
    for changed in ["anchor", "alias", "merged"] {
        let result = applied("1.1.0", data, &format!("- {{target: $.x-data.{changed}.inner.n, update: 1}}"));
        for (name, value) in result.as_object().unwrap() {
            assert_eq!(value["inner"]["n"], u8::from(name == changed), "{changed}: {result}");
        }
    }
}

#[test]
fn an_alias_keeps_the_reference_that_its_anchor_loses() {
    let document = "openapi: 3.1.0
paths:
  /a: {get: {parameters: [{name: a, in: query, schema: &s {$ref: '#/x-old'}}, {name: b, in: query, schema: *s}]}}
x-old: {type: string}
x-new: {type: integer}";
    let action = "- {target: '$..parameters[0].schema', update: {$ref: '#/x-new'}}";
    let shown = orchard(action)
        .with("api.yaml", document)
        .run("show api.yaml --overlay o.yaml --format tools")
        .json();
    let expected = json!({"a": {"$ref": "#/$defs/x-new"}, "b": {"$ref": "#/$defs/x-old"}});
    assert_eq!(shown["tools"][0]["inputSchema"]["properties"], expected);
}

#[test]
fn a_target_steps_into_other_files_and_its_references_start_from_the_main_one() {
    let project = many_files(
        "- target: $.paths.*[?@.operationId == 'list_trees']
  update:
    description: List the trees.
    parameters: [{name: id, in: query, schema: {$ref: '#/components/schemas/Id'}}]
- {target: \"$..[?@.type == 'int']\", update: {type: number, enum: [1]}}",
    );
    let outcome = project.run("show api.yaml --overlay o.yaml --format tools").expect(0);
    assert_eq!(outcome.stderr, "");
    let tool = &outcome.json()["tools"][0];
    assert_eq!(tool["description"], "List the trees.");
    let definitions = &tool["inputSchema"]["$defs"];
    assert_eq!(
        (&definitions["Id"]["type"], &definitions["number"]["enum"]),
        (&json!("integer"), &json!([1]))
    );
}

#[test]
fn an_enum_that_an_update_doubles_is_explained_and_an_idle_action_is_in_the_json() {
    let update = "- {target: $.paths.*.get.parameters.*.schema, update: {enum: [pear]}}\n- {target: $.x, remove: true}";
    let fruit = "{name: fruit, in: query, schema: {type: string, enum: [apple, pear]}}";
    let document = format!("openapi: 3.1.0\npaths: {{/trees: {{get: {{parameters: [{fruit}]}}}}}}");
    let report =
        orchard(update).with("api.yaml", document).run("lint api.yaml --overlay o.yaml --format json").json();
    let finding = findings(&report["servers"][0], "duplicate-enum-value")[0];
    assert!(finding["help"].as_str().unwrap().contains("appends") && finding["fix"].is_null(), "{finding}");
    assert_eq!(report["warnings"][0]["line"], 5, "{report}");
}
