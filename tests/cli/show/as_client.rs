//! `show --as`. `tests/lab` checks the same behaviour against the real clients.

use serde_json::{Value, json};

use crate::{reports::schemas::faults_by, support::*};

const CLIENTS: [&str; 3] = ["claude-code", "codex", "gemini-cli"];

fn shown(client: &str, tools: Value) -> Value {
    piped(&format!("show --as {client} --server-name orchard"), &json!({"tools": tools}))
}

fn with_schema(schema: Value) -> Value {
    json!({"name": "find_tree", "description": "Find a tree.", "inputSchema": schema})
}

fn sent(client: &str, tool: Value) -> Value {
    shown(client, json!([tool]))["tools"][0].clone()
}

/// Tools whose descriptions are their positions.
fn named(names: &[&str]) -> Value {
    names.iter().enumerate().map(|(index, name)| tool(name, &index.to_string(), json!({}))).collect()
}

fn parameters_by_codex(properties: Value) -> Value {
    sent("codex", tool("find_tree", "Find a tree.", properties))["inputSchema"]["properties"].clone()
}

#[test]
fn claude_code_keeps_the_first_of_two_names_that_it_spells_alike() {
    let server = shown("claude-code", named(&["find.tree", "find_tree", "ﬁnd-é"]));
    assert_eq!(each(&server["tools"], "name"), ["mcp__orchard__find_tree", "mcp__orchard__find-_"]);
    assert_eq!(each(&server["tools"], "description"), ["0", "2"]);
    assert_eq!(
        server["dropped"],
        json!([{"tool": "find_tree", "reason": "tool 1, `find.tree`, gets the same name"}])
    );
}

#[test]
fn claude_code_cleans_text_and_cuts_it_between_characters() {
    let description =
        |text: &str| sent("claude-code", tool("find_tree", text, json!({})))["description"].clone();
    assert_eq!(description("10 m²\u{200b}…"), "10 m2...");
    assert_eq!(description(&"🌳".repeat(2048)), "🌳".repeat(2048));
    assert_eq!(
        description(&format!("a{}", "🌳".repeat(2048))),
        format!("a{}… [truncated]", "🌳".repeat(2047))
    );
}

#[test]
fn claude_code_merges_the_branches_at_the_root() {
    let (text, number) = (json!({"type": "string"}), json!({"type": "integer"}));
    let by_tag = json!({"properties": {"id": text, "tag": text}, "required": ["id", "tag"]});
    let tool = with_schema(json!({
        "type": "object",
        "minProperties": 1,
        "oneOf": [{"properties": {"id": number}, "required": ["id"]}, {"$ref": "#/$defs/ByTag"}],
        "allOf": [{"properties": {"row": number, "no key": text}, "required": ["row"]}],
        "$defs": {"ByTag": by_tag},
    }));
    let expected = json!({
        "name": "mcp__orchard__find_tree",
        "description": "Input constraint: Provide parameters for exactly one of: (id) or (id, tag).\n\nFind a tree.",
        "inputSchema": {
            "type": "object",
            "properties": {"id": {"anyOf": [text, number]}, "tag": text, "row": number},
            "required": ["row", "id"],
            "$defs": {"ByTag": by_tag},
            "additionalProperties": true,
        },
    });
    assert_eq!(sent("claude-code", tool).to_string(), expected.to_string());
}

#[test]
fn claude_code_keeps_only_the_first_definition_if_another_is_invalid() {
    let (text, invalid) = (json!({"type": "string"}), json!({"type": "string", "minLength": -1}));
    let branches = json!([{"properties": {"id": text}}, {"properties": {"id": invalid}}]);
    let sent_id =
        |schema| sent("claude-code", with_schema(schema))["inputSchema"]["properties"]["id"].clone();
    assert_eq!(sent_id(json!({"type": "object", "anyOf": branches})), text);
    // Claude Code validates no other dialect than 2020-12.
    let older =
        json!({"$schema": "http://json-schema.org/draft-07/schema#", "type": "object", "anyOf": branches});
    assert_eq!(sent_id(older), json!({"anyOf": [text, invalid]}));
}

#[test]
fn a_javascript_client_rounds_numbers_and_puts_indexes_first() {
    let tool =
        tool("find_tree", "Find a tree.", json!({"row": {"minimum": i64::MIN, "default": 1.0}, "7": {}}));
    let project = Project::new().with("tools.json", json!({"tools": [tool]}).to_string());
    let written =
        project.run("show --as claude-code --format tools").expect(0).stdout.replace([' ', '\n'], "");
    assert!(written.contains(r#"{"7":{},"row":{"minimum":-9223372036854776000,"default":1}}"#), "{written}");
}

#[test]
fn codex_adds_a_hash_to_names_that_clash_or_are_too_long() {
    let server =
        shown("codex", named(&["find-tree", "find_tree", "find_tree", "fell.tree", &"n".repeat(120)]));
    let cut = format!("{}_1e821c388754", "n".repeat(101));
    assert_eq!(
        each(&server["tools"], "name"),
        ["find_tree_83a870de83b0", "find_tree_41ffaf308e9b", "fell_tree", &cut]
    );
    assert_eq!(each(&server["tools"], "description"), ["0", "1", "3", "4"]);
    assert_eq!(server["as"]["namespace"]["name"], "mcp__orchard");
}

#[test]
fn codex_keeps_a_few_keywords_and_guesses_types() {
    let sent = parameters_by_codex(json!({
        "row": {"maximum": 9, "description": "The row."},
        "kind": {"const": 1},
        "tags": {"type": ["array", "null"], "prefixItems": [{"type": "integer"}]},
        "any": {"description": "Anything."},
        "free": true,
    }));
    let expected = json!({
        "any": {},
        "free": {"type": "string"},
        "kind": {"type": "string", "enum": [1]},
        "row": {"type": "number", "description": "The row."},
        "tags": {"type": ["array", "null"], "items": {"type": "string"}},
    });
    assert_eq!(sent.to_string(), expected.to_string());
}

#[test]
fn codex_removes_the_definitions_that_nothing_reaches() {
    let tool = with_schema(json!({
        "type": "object",
        "properties": {"tree": {"$ref": "#/$defs/Tree", "not": {"$ref": "#/$defs/Stump"}}},
        "$defs": {"Tree": {"items": {"$ref": "#/$defs/Leaf"}}, "Leaf": {"type": "string"}, "Stump": {"type": "null"}},
    }));
    let expected =
        json!({"Leaf": {"type": "string"}, "Tree": {"type": "array", "items": {"$ref": "#/$defs/Leaf"}}});
    assert_eq!(sent("codex", tool)["inputSchema"]["$defs"], expected);
}

#[test]
fn codex_compacts_a_schema_only_until_it_fits() {
    let large = json!({"type": "string", "enum": ["x".repeat(5000)]});
    let small = json!({"anyOf": [{"type": "string"}]});
    let nested = |inner: &Value| json!({"type": "array", "items": {"type": "array", "items": inner}});
    let stages = [
        (json!({"type": "string", "description": "x".repeat(5000)}), json!({"type": "string"}), &small),
        (nested(&json!({"items": large})), nested(&json!({})), &small),
        (json!({"anyOf": [large]}), json!({}), &json!({})),
    ];
    for (written, compacted, other) in stages {
        assert_eq!(
            parameters_by_codex(json!({"a": written, "b": small})),
            json!({"a": compacted, "b": other})
        );
    }
    let referring =
        json!({"type": "object", "properties": {"a": {"$ref": "#/$defs/A"}}, "$defs": {"A": large}});
    let server = shown("codex", json!([with_schema(referring)]));
    assert_eq!(server["tools"][0]["inputSchema"], json!({"type": "object", "properties": {"a": {}}}));
    assert!(server["as"]["tools"][0]["notes"][0].as_str().unwrap().ends_with("removes the definitions."));
}

#[test]
fn lint_reports_the_size_from_which_codex_compacts() {
    // Codex adds types here, and drops the title.
    let of_size = |padding: usize| {
        let tree = json!({"format": "uri", "title": "Tree", "description": "x".repeat(padding)});
        let body = json!({"content": {"application/json": {"schema": {"items": {"$ref": "#/components/schemas/Tree"}}}}});
        json!({
            "openapi": "3.1.0",
            "paths": {"/trees": {"post": {"operationId": "plantTrees", "requestBody": body}}},
            "components": {"schemas": {"Tree": tree}},
        })
    };
    let schema = |document: &Value| piped("show --as codex", document)["tools"][0]["inputSchema"].to_string();
    let largest = 5001 - schema(&of_size(1)).len();
    for (padding, is_compacted) in [(largest, false), (largest + 1, true)] {
        let document = of_size(padding);
        assert_eq!(schema(&document).contains("xxx"), !is_compacted);
        assert_eq!(
            findings(&piped("lint --target openai", &document), "schema-size").len(),
            usize::from(is_compacted)
        );
    }
}

#[test]
fn gemini_cli_keeps_the_last_of_two_names_that_it_shortens_alike() {
    let long = |middle: &str| format!("{}{middle}{}", "a".repeat(30), "z".repeat(30));
    let server = shown("gemini-cli", named(&[&long("1"), &long("2"), "find tree"]));
    let shortened = format!("mcp_orchard_{}...{}", "a".repeat(18), "z".repeat(30));
    assert_eq!(each(&server["tools"], "name"), [shortened.as_str(), "mcp_orchard_find_tree"]);
    assert_eq!(each(&server["tools"], "description"), ["1", "2"]);
}

#[test]
fn changes_and_tokens_describe_the_form_that_is_sent() {
    let tool = tool("find_tree", "Find a tree.", json!({"row": {"type": ["integer", "null"]}}));
    let server = shown("gemini-cli", json!([tool]));
    let sent = &server["tools"][0];
    assert_eq!(sent["inputSchema"]["properties"]["row"], json!({"type": "integer", "nullable": true}));
    let changes = json!([
        {"pointer": "/name", "kind": "changed", "written": "find_tree"},
        {"pointer": "/inputSchema/properties/row/type", "kind": "changed", "written": ["integer", "null"]},
        {"pointer": "/inputSchema/properties/row/nullable", "kind": "added"},
        {"pointer": "/inputSchema/properties/wait_for_previous", "kind": "added"},
    ]);
    assert_eq!(server["as"]["tools"][0]["changes"], changes);
    assert_eq!(server["as"]["tokens"], oracle_tokens(sent));
    assert_eq!(server["as"]["written_tokens"], oracle_tokens(&tool));
}

#[test]
fn a_tool_for_an_app_is_hidden_by_the_clients_that_know_apps() {
    let mut for_app = tool("draw_map", "Draw the map.", json!({}));
    for_app["_meta"] = json!({"ui": {"visibility": ["app"]}});
    let dropped = CLIENTS.map(|client| list(&shown(client, json!([for_app]))["dropped"]).len());
    assert_eq!(dropped, [1, 1, 0]);
}

#[test]
fn what_lint_says_is_dropped_is_dropped_whatever_is_ignored() {
    let tools = json!({"tools": [with_schema(json!({"type": "string"})), tool("fell_tree", "Fell a tree.", json!({}))]});
    let report = lint(&tools);
    let message = findings(&report, "root-not-object")[0]["message"].as_str().unwrap();
    let (fault, _clients) = message.split_once(": ").unwrap();
    let project = Project::new()
        .with("tools.jsonc", format!("// toolvet: ignore[root-not-object] On purpose.\n{tools}"))
        .with("toolvet.toml", "targets = ['cursor']\n[rules]\nroot-not-object = 'off'");
    for (client, names) in [("claude-code", &["find_tree"][..]), ("gemini-cli", &["find_tree", "fell_tree"])]
    {
        let outcome = project.run(&format!("show tools.jsonc --as {client} --format json")).expect(0);
        let dropped = &outcome.server()["dropped"];
        assert_eq!(each(dropped, "tool"), names);
        assert!(each(dropped, "reason").iter().all(|reason| reason.starts_with(fault)), "{dropped}");
        assert_eq!(faults_by("show", &outcome.json()), [""; 0]);
    }
}

#[test]
fn an_unknown_part_is_not_shown_as_lost() {
    let source = "import fastmcp, other, pydantic, typing\nmcp = fastmcp.FastMCP()\n\
        @mcp.tool(description=other.text())\n\
        def find_tree(row: typing.Annotated[other.Row, pydantic.Field(description='The row.')]): ...";
    let server = Project::new().with("server.py", source).run("show --as codex --format json").server();
    assert_eq!(server["tools"][0].get("description"), None);
    assert_eq!(server["tools"][0]["inputSchema"]["properties"]["row"], json!({"description": "The row."}));
    assert_eq!(server["as"]["server_name_guessed"], true);
}

#[test]
fn the_text_marks_each_change_at_its_place() {
    let description = format!("Find a tree.\n{}\nNever fell it.", "x".repeat(4096));
    let tools = json!({"tools": [tool("find.tree", &description, json!({})), 7]});
    let project = Project::new().with("tools.json", tools.to_string());
    let text = project.run("show --as claude-code --server-name orchard").expect(0).stdout;
    for part in [
        "\n+ name: \"mcp__orchard__find_tree\"\n  Find a tree.\n- xxx",
        "\n- Never fell it.\n+ xxx",
        "tool 2  dropped",
    ] {
        assert!(text.contains(part), "{part} in {text}");
    }
    assert!(!text.contains("is a guess"));
}

#[test]
fn credentials_stay_masked_and_text_stays_text() {
    let token = format!("ghp_{}", "aB3dE5gH7jK9mN1pQ2sT4vW6yZ8bC0eF2hJ4");
    let hostile = format!("{token}\n::error::x \u{1b}[2J");
    let parameter = json!({"type": "string", "default": hostile});
    let tools = json!({"instructions": hostile, "tools": [
        tool(&hostile, &hostile, json!({"key": parameter})),
        tool("find_tree", &hostile, json!({hostile.clone(): parameter})),
    ]});
    let project = Project::new().with("tools.json", tools.to_string());
    for client in CLIENTS {
        for format in ["text", "json", "tools"] {
            let shown = project.run(&format!("show --as {client} --format {format}")).expect(0).stdout;
            assert!(shown.contains("***") && !shown.contains(&token[8..]), "{shown}");
            assert!(!shown.contains('\u{1b}') && !shown.contains("  ::error"), "{shown}");
        }
    }
}

#[test]
fn a_long_key_is_not_repeated_for_every_change_below_it() {
    let extensions: Value = (0..500)
        .map(|index| (format!("x-{index}"), json!(1)))
        .chain([("type".into(), json!("null"))])
        .collect();
    let server =
        shown("codex", json!([tool("find_tree", "Find a tree.", json!({"k".repeat(2000): extensions}))]));
    assert_eq!(list(&server["as"]["tools"][0]["changes"]).len(), 1);
}
