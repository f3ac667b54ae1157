use serde_json::{Value, json};

use crate::{reports::schemas::faults_by, support::*};

const EXAMPLES: [&str; 3] = ["id-states-format", "deletes-are-marked", "page-size-is-bounded"];

fn with_rule(rule: &str) -> Project {
    Project::new().with("tools.json", fixture("library.json")).with("rules/own.yaml", rule)
}

#[test]
fn one_rule_covers_every_format() {
    let schema = json!({"type": "object", "properties": {"hold_id": {"type": "string"}, "card_id": {"type": "string", "format": "uuid"}}});
    let parameter = |name: &str| json!({"name": name, "in": "query", "schema": schema["properties"][name]});
    let documents = [
        json!({"tools": [{"name": "delete_hold", "inputSchema": schema}]}),
        json!([{"type": "function", "function": {"name": "delete_hold", "parameters": schema}}]),
        json!({"openapi": "3.0.3", "paths": {"/holds": {"delete": {"parameters": [parameter("hold_id"), parameter("card_id")]}}}}),
    ];
    for document in documents {
        let server = piped("lint --rules examples/team-rules", &document);
        let route = if document.get("openapi").is_some() { " (in DELETE /holds)" } else { "" };
        assert_eq!(
            each(&json!(findings(&server, "acme/id-states-format")), "message"),
            [format!("`hold_id` does not say what the id looks like{route}")]
        );
    }
}

#[test]
fn the_examples_pass_their_tests_and_the_schema() {
    let count = |flags: &str| {
        run(&format!("rules test --format json {flags}")).expect(0).json()["examples"].as_u64().unwrap()
    };
    assert_eq!(count("--rules examples/team-rules") - count(""), 10);
    for name in EXAMPLES {
        let rule: Value =
            serde_yaml_ng::from_str(&own_file(&format!("examples/team-rules/{name}.yaml"))).unwrap();
        assert_eq!(faults_by("rule-file", &rule), [""; 0]);
    }
}

#[test]
fn a_bad_rule_is_refused_at_its_line_by_toolvet_and_most_by_the_schema() {
    let rule = |rest: &str| format!("id: acme/x\non: parameter\nmessage: wrong\n{rest}");
    let sound = "assert: {field: name, present: true}";
    let bomb = format!(
        "assert: {{all: [&a {{all: [&b {{field: name, present: true}}{}]}}{}]}}",
        ", *b".repeat(20),
        ", *a".repeat(20)
    );
    let cases = [
        (
            rule("assert: {field: nmae, present: true}"),
            "own.yaml:4:10: unknown field `nmae`; did you mean `name`?",
            true,
        ),
        (
            rule("assert: {field: name, match: a}"),
            "own.yaml:4:23: unknown key `match`; did you mean `matches`?",
            true,
        ),
        (
            rule(&format!("{sound}\nsevrity: error")),
            "own.yaml:5:1: unknown key `sevrity`; did you mean `severity`?",
            true,
        ),
        (rule("assert: {field: name}"), "own.yaml:4:1: a condition is a `field` with a test", true),
        (rule(""), "own.yaml: `assert` is missing", true),
        (rule("assert: {field: schema.formt, present: true}"), "did you mean `schema.format`?", false),
        (
            rule("assert: {field: tool.annotations.readonlyHint, equals: true}"),
            "did you mean `annotations.readOnlyHint`?",
            false,
        ),
        (
            rule("assert: {field: name, matches: '(a'}"),
            "own.yaml:4:23: invalid pattern: unclosed group",
            false,
        ),
        (
            rule("assert: {field: name, matches: '((a{1,99}){99}){99}'}"),
            "past the limit of 1000 characters",
            false,
        ),
        (rule(&bomb), "past the limit of 200 conditions", false),
        (
            rule(&format!("{sound}\nyields-to: [missing-enun]")),
            "own.yaml:5:13: unknown rule `missing-enun`; did you mean",
            false,
        ),
        (
            rule(sound).replace("acme/x", "missing-enum"),
            "own.yaml:1:1: there is already a rule `missing-enum`",
            false,
        ),
        (rule(sound).replace("acme/x", "test"), "try `acme/test`", false),
    ];
    for (text, cause, is_seen_by_schema) in cases {
        with_rule(&text).run("lint --rules rules").assert_refused(cause);
        if is_seen_by_schema {
            assert!(!faults_by("rule-file", &serde_yaml_ng::from_str(&text).unwrap()).is_empty(), "{text}");
        }
    }
}

#[test]
fn a_pattern_that_would_backtrack_for_ever_ends() {
    let project =
        with_rule("id: acme/x\non: tool\nassert: {field: description, matches: '^(a+)+$'}\nmessage: wrong");
    let project = project
        .with("tools.json", json!([tool("find_book", &("a".repeat(50_000) + "!"), json!({}))]).to_string());
    assert_eq!(findings(&project.run("lint --rules rules --format json").server(), "acme/x").len(), 1);
}

#[test]
fn the_least_rule_has_a_summary_and_a_folder_may_be_named_twice() {
    let project =
        with_rule("id: acme/x\non: tool\nassert: {field: title, present: true}\nmessage: it has no title")
            .with("rules/._own.yaml", "\0")
            .with("toolvet.toml", "rule-dirs = ['rules']");
    assert!(project.run("rules acme/x --rules ./rules").expect(0).stdout.contains("it has no title"));
}
