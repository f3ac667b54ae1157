//! A tool list as people save it gives the clean file's result, or a message that names the cause.

use serde_json::{Value, json};

use crate::support::*;

fn tools() -> Vec<Value> {
    list(&library()["tools"]).to_vec()
}

fn lines(values: impl IntoIterator<Item = Value>, end: &str) -> String {
    values.into_iter().map(|value| format!("{value}{end}")).collect()
}

fn reply() -> Value {
    json!({"jsonrpc": "2.0", "id": 2, "result": library()})
}

/// The list as Pydantic dumps it, with either the Python field names or those of the protocol.
fn dumped(is_snake_case: bool) -> Vec<Value> {
    let dump = |mut tool: Value| {
        for key in ["title", "outputSchema", "icons", "annotations", "meta"] {
            tool.as_object_mut().unwrap().entry(key).or_insert(Value::Null);
        }
        let names = [
            ("inputSchema", "input_schema"),
            ("outputSchema", "output_schema"),
            ("readOnlyHint", "read_only_hint"),
            ("destructiveHint", "destructive_hint"),
            ("openWorldHint", "open_world_hint"),
            ("idempotentHint", "idempotent_hint"),
        ];
        let renamed = names
            .iter()
            .filter(|_| is_snake_case)
            .fold(tool.to_string(), |text, (camel, snake)| text.replace(camel, snake));
        serde_json::from_str(&renamed).unwrap()
    };
    tools().into_iter().map(dump).collect()
}

#[test]
fn a_form_that_is_not_ambiguous_gives_the_clean_result_also_in_a_search() {
    let greeting = json!({"jsonrpc": "2.0", "id": 1, "result": {"capabilities": {}}});
    let forms = [
        ("a.jsonl", lines(tools(), "\n")),
        ("a.ndjson", lines(tools(), "\r\n\r\n")),
        ("a.json", lines(tools(), "\n")),
        (
            "a.yaml",
            tools().iter().map(|tool| format!("---\n{}", serde_yaml_ng::to_string(tool).unwrap())).collect(),
        ),
        ("a.jsonl", lines([greeting.clone(), reply()], "\n")),
        ("a.json", json!([reply()]).to_string()),
        ("a.json", json!([greeting, reply()]).to_string()),
        ("a.json", json!({"request": {"method": "tools/list"}, "response": library()}).to_string()),
        ("a.json", json!({"request": {}, "response": reply()}).to_string()),
        ("a.json", json!({"meta": null, "next_cursor": null, "tools": dumped(true)}).to_string()),
        ("a.json", json!({"server": {"name": "library"}, "tools": dumped(true), "prompts": []}).to_string()),
        ("a.json", json!(dumped(true)).to_string()),
        ("a.jsonl", lines(dumped(true), "\n")),
    ];
    let clean = lint(&library());
    for (name, text) in forms {
        let server = Project::new().with(name, &text).run("lint --format json").expect(0).server();
        assert_eq!((&server["format"], essence(&server)), (&clean["format"], essence(&clean)), "{text}");
    }
}

#[test]
fn a_dump_is_judged_as_the_server_would_send_it() {
    let page = json!({"next_cursor": "2", "tools": dumped(true)});
    assert_eq!(findings(&lint(&page), "incomplete-list").len(), 1);
    let project =
        Project::new().with("page.json", page.to_string()).with("all.json", fixture("library.json"));
    assert_eq!(project.run("diff all.json page.json --format json").expect(3).json()["changes"], json!([]));

    let mut wrong = dumped(true);
    wrong[0]["annotations"]["read_only_hint"] = json!("yes");
    assert_eq!(
        findings(&lint(&json!(wrong)), "invalid-field")[0]["pointer"],
        "/0/annotations/read_only_hint"
    );

    let anthropic = json!([{"name": "find_tree", "input_schema": {"type": "object"}, "cache_control": {}}]);
    assert_eq!(lint(&anthropic)["format"], "anthropic");
    let with_nulls = lint(&json!({"tools": dumped(false)}));
    assert!(findings(&with_nulls, "invalid-field")[0]["message"].as_str().unwrap().contains("Pydantic dump"));
}

#[test]
fn any_other_form_gets_a_message_that_names_its_cause() {
    let (pretty, compact) = (fixture("library.json"), library().to_string());
    let forms = [
        (format!("```json\n{pretty}```\n"), 1, "code fence"),
        (format!("Here are the tools:\n\n```\n{compact}\n```\n"), 3, "code fence"),
        ("name:\u{a0}find_book\ninputSchema: {type: object}\n".to_owned(), 1, "no-break space"),
        (format!("~~~\r\n{compact}\r\n~~~"), 1, "code fence"),
        (
            format!("HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\n\r\ndata: {}\r\n", reply()),
            1,
            "HTTP headers",
        ),
        (format!("HTTP/2 200\ncontent-type: application/json\n\n{compact}"), 1, "HTTP headers"),
        (format!("Content-Length: 900\r\n\r\n{}", reply()), 1, "HTTP headers"),
        (format!("Server is running on stdio\n{pretty}"), 1, "log line"),
        (format!("[INFO] ready\n{compact}"), 1, "log line"),
        (format!("2026-01-05 INFO: ready\n{}", reply()), 1, "log line"),
        (
            format!(
                "ready\n{}",
                json!([{"name": "a"}]).to_string().replace(":\"a\"", ":{\"inputSchema\":{}}")
            ),
            1,
            "log line",
        ),
        (format!("{compact}\nServer stopped\n"), 2, "log line"),
        ("[Tool(name='find_tree', inputSchema={'type': 'object'})]".to_owned(), 1, "Python `repr`"),
        (
            "meta=None nextCursor=None tools=[Tool(name='find_tree', inputSchema={'type': 'object'})]"
                .to_owned(),
            1,
            "Python `repr`",
        ),
        ("{'tools': [{'name': 'find_tree', 'inputSchema': {}}]}".to_owned(), 1, "Python `repr`"),
        (r#"{"name": "a", "inputSchema": {"additionalProperties": False}}"#.to_owned(), 1, "is Python"),
        (json!(compact).to_string(), 1, "encoded a second time"),
        (format!("export const tools = {compact};"), 1, "source code"),
        (pretty.replacen("  \"tools\"", "<<<<<<< HEAD\n  \"tools\"", 1), 2, "conflict"),
    ];
    for (text, line, cause) in forms {
        let project = Project::new().with("saved.json", &text);
        for command in ["lint saved.json", "lint"] {
            let outcome = project.run(command);
            outcome.assert_refused(cause);
            outcome.assert_refused(&format!("saved.json:{line}:"));
        }
    }
}
