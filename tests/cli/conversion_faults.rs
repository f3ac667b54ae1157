//! The rules on what converters break, and what an operation's method, path and tags give to rules.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use crate::support::*;

const METHODS: [&str; 5] = ["get", "post", "put", "patch", "delete"];

fn api(paths: Value) -> Value {
    json!({"openapi": "3.1.0", "servers": [{"url": "https://library.example"}], "paths": paths})
}

#[test]
fn each_fault_gets_one_finding_at_its_place() {
    let cases = yaml_cases("faults/operations.yaml");
    let rules: BTreeSet<&str> = cases.iter().filter_map(|case| case["rule"].as_str()).collect();
    for case in &cases {
        let entries = case.as_object().unwrap().clone().into_iter();
        let item: Map<String, Value> = entries.filter(|(key, _)| METHODS.contains(&key.as_str())).collect();
        let server = lint(&api(json!({"/books": item})));
        let found: Vec<&Value> = rules.iter().flat_map(|rule| findings(&server, rule)).collect();
        assert_eq!(found.len(), usize::from(case["rule"].is_string()), "{case}: {found:#?}");
        for finding in found {
            assert_eq!(
                [&finding["rule"], &finding["severity"]],
                [&case["rule"], &case["severity"]],
                "{case}"
            );
            assert!(
                finding["pointer"].as_str().unwrap().ends_with(case["at"].as_str().unwrap()),
                "{finding}"
            );
        }
    }
}

fn library_api() -> Value {
    let id = json!([{"name": "id", "in": "path", "schema": {"type": "string"}}]);
    api(json!({
        "/books": {
            "get": {"operationId": "books/list", "tags": ["catalogue", "agent"]},
            "post": {"operationId": "search", "x-speakeasy-mcp": {"readOnlyHint": true}},
        },
        "/books/{id}": {
            "put": {"operationId": "replace", "tags": ["staff"], "parameters": id},
            "delete": {"parameters": id, "x-mcp": {"annotations": {"idempotentHint": false}}},
        },
    }))
}

/// The sorted messages of a rule that reports everything that `when` holds for.
fn matching(document: &Value, on: &str, when: &str, message: &str) -> Vec<String> {
    let rule = format!("id: acme/x\non: {on}\nassert: {{not: {when}}}\nmessage: '<{message}>'");
    let project = Project::new().with("api.json", document.to_string()).with("rules/x.yaml", rule);
    let server = project.run("lint api.json --rules rules --format json").server();
    let own_text =
        |finding: &&Value| finding["message"].as_str().unwrap().split(['<', '>']).nth(1).unwrap().to_owned();
    let mut messages: Vec<String> = findings(&server, "acme/x").iter().map(own_text).collect();
    messages.sort();
    messages
}

#[test]
fn a_teams_rule_reads_the_route_and_the_hints() {
    let cases: [(&str, &[&str]); 11] = [
        ("{field: method, equals: delete}", &["DELETE"]),
        ("{field: method, matches: '^p'}", &["POST", "PUT"]),
        ("{field: path, equals: '/books/{id}'}", &["DELETE", "PUT"]),
        ("{field: tags, equals: agent}", &["GET"]),
        ("{field: tags, matches: '^(staff|agent)$'}", &["GET", "PUT"]),
        ("{field: tags, present: false}", &["DELETE", "POST"]),
        ("{field: tags.length, min: 2}", &["GET"]),
        ("{field: operation-id, present: false}", &["DELETE"]),
        ("{field: annotations.readOnlyHint, equals: true}", &["GET", "POST"]),
        ("{field: annotations.destructiveHint, equals: true}", &["DELETE"]),
        ("{field: annotations.idempotentHint, equals: true}", &["GET", "PUT"]),
    ];
    for (when, methods) in cases {
        assert_eq!(matching(&library_api(), "tool", when, "{method}"), methods, "{when}");
    }
    let message = "{operation-id} {path} {tags}";
    let listing = matching(&library_api(), "tool", "{field: method, equals: GET}", message);
    assert_eq!(listing, ["books/list /books catalogue, agent"]);
}

#[test]
fn a_parameter_keeps_its_own_path_and_a_plain_tool_has_no_route() {
    let of_put =
        matching(&library_api(), "parameter", "{field: tool.method, equals: PUT}", "{path} {tool.path}");
    assert_eq!(of_put, ["id /books/{id}"]);
    let tools = json!([{"name": "find_book", "tags": ["agent"], "inputSchema": {"type": "object"}}]);
    for field in ["method", "path", "tags", "operation-id"] {
        let when = format!("{{field: {field}, present: false}}");
        assert_eq!(matching(&tools, "tool", &when, "{name}"), ["find_book"], "{field}");
    }
}

#[test]
fn a_mark_outranks_the_method_in_the_coverage() {
    let declared = |method: &str, mark: Value| {
        let operation =
            json!({"operationId": "deleteHold", "summary": "Delete a hold", "x-speakeasy-mcp": mark});
        lint(&api(json!({"/holds": {method: operation}})))["coverage"]["side_effects_declared"]["count"]
            .clone()
    };
    assert_eq!(declared("delete", json!({})), 1);
    assert_eq!(declared("delete", json!({"destructiveHint": false})), 0);
    assert_eq!(declared("get", json!({})), 0);
    assert_eq!(declared("get", json!({"readOnlyHint": false, "destructiveHint": true})), 1);
}

#[test]
fn only_an_unclear_parameter_of_an_operation_needs_a_description() {
    let text = json!({"type": "string"});
    let place = json!({"type": "object", "properties": {"name": text, "bay": text}});
    let operation = json!({
        "operationId": "moveShelf",
        "summary": "Move a shelf to another room of the library",
        "parameters": [{"name": "shelf_id", "in": "path", "schema": text}, {"name": "slot", "in": "path", "schema": text}],
        "requestBody": {"content": {"application/json": {"schema": {"properties": {"place": place}}}}},
    });
    let server = lint(&api(json!({"/shelves/{shelf_id}/moves/{slot}": {"post": operation}})));
    let reported = json!(findings(&server, "parameter-description"));
    let names: Vec<&str> =
        each(&reported, "message").iter().map(|text| text.split('`').nth(1).unwrap()).collect();
    assert_eq!(names, ["slot", "place.bay"]);
}
