use serde_json::json;

use crate::support::*;

#[test]
fn each_refusal_names_the_file_the_place_and_the_cause() {
    let bomb = (1..12).fold("a0: &a0 [x, x]\n".to_owned(), |text, n| {
        text + &format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9))
    });
    let deep_alias =
        format!("a: &a {}1{}\nb: {}*a{}", "[".repeat(150), "]".repeat(150), "[".repeat(150), "]".repeat(150));
    let too_many = format!(r#"{{"tools": [{}{{}}]}}"#, "{},".repeat(100_000));
    let cases: Vec<(&str, Vec<u8>, &str)> = vec![
        ("empty.json", b" \n".into(), "empty.json:1:1: the file is empty"),
        ("comment.yaml", b"# Nothing yet.\n".into(), "comment.yaml:1:1: the file is empty"),
        (
            "cut.json",
            b"{\n \"tools\": [\n  {\"name\": \"a\"".into(),
            "cut.json:3:15: invalid JSON: the file ends before the `{` on line 3",
        ),
        ("comma.json", b"{\"a\": 1\n \"b\": 2}".into(), "comma.json:2:2: invalid JSON: expected `,` or `}`"),
        (
            "quote.json",
            b"{\"a\": \"b,\n \"c\": 2}".into(),
            "quote.json:1:7: invalid JSON: this string is not closed",
        ),
        ("python", b"{\"tools\": [None]}".into(), "python:1:12: invalid JSON: `None` is not valid here"),
        ("image.json", b"\x89PNG\r\n\x1a\n\0\0".into(), "image.json:3:1: a NUL byte: the file is binary"),
        ("latin.json", b"{\"a\":\n \"a\xf1o\"}".into(), "latin.json:2:4: this is not valid UTF-8"),
        (
            "package.json",
            br#"{"name": "a", "description": "b"}"#.into(),
            "package.json:1:1: no tool definitions",
        ),
        ("people.json", br#"[{"name": "a"}]"#.into(), "people.json:1:1: no tool definitions"),
        ("map.json", br#"{"tools": {"a": {}}}"#.into(), "map.json:1:2: `tools` should be a list"),
        (
            "reply.json",
            br#"{"jsonrpc": "2.0", "error": {"message": "No."}}"#.into(),
            "reply.json:1:20: this is a JSON-RPC error",
        ),
        ("two.yaml", b"tools: []\n---\ntools: []\n".into(), "two.yaml:3:1: a second document"),
        (
            "indent.yaml",
            b"tools:\n  - name: a\n   b: c\n".into(),
            "indent.yaml:3:4: invalid YAML: while parsing",
        ),
        ("tab.yaml", b"tools:\n\t- name: a\n".into(), "tab.yaml:2:2: invalid YAML: tabs"),
        ("self.yaml", b"tools: &a [*a]\n".into(), "self.yaml:1:12: invalid YAML"),
        ("bomb.yaml", bomb.into(), "YAML aliases expand past the limit of 32 MiB"),
        ("deep.json", "[".repeat(200_000).into(), "deep.json:1:201: nesting is past the limit of 200 levels"),
        (
            "deep.yaml",
            format!("a: {}", "[".repeat(200_000)).into(),
            "nesting is past the limit of 200 levels",
        ),
        ("deep-alias.yaml", deep_alias.into(), "deep-alias.yaml:2:154: nesting is past the limit"),
        ("many.json", too_many.into(), "many.json:1:2: the server is past the limit of 100,000 tools"),
        (
            "future.yaml",
            b"openapi: 4.0.0\npaths: {}\n".into(),
            "future.yaml:1:1: version `4.0.0` is not supported",
        ),
    ];
    for (name, content, expected) in cases {
        let outcome = Project::new().with(name, content).run(&format!("lint {name}"));
        outcome.assert_refused(expected);
        outcome.assert_refused(&format!("error: {name}:"));
    }
}

#[test]
fn a_file_past_the_size_limit_is_refused() {
    let project = Project::new();
    std::fs::File::create(project.path("huge.json")).unwrap().set_len((256 << 20) + 1).unwrap();
    project.run("lint huge.json").assert_refused("huge.json: the file is past the size limit of 256 MiB");
}

#[test]
fn the_other_inputs_are_still_reported() {
    let outcome = run("lint absent.json fixtures/museum/openapi.yaml --format json");
    outcome.assert_refused("absent.json: cannot be read");
    assert_eq!(outcome.server()["source"], "fixtures/museum/openapi.yaml");
    assert_eq!(
        (&outcome.json()["passed"], each(&outcome.json()["errors"], "file")),
        (&json!(false), vec!["absent.json"])
    );
}

#[test]
fn malformed_tools_are_findings_with_fingerprints_of_their_own() {
    let server =
        lint(&json!({"tools": [null, 7, {}, {}, {"name": 5, "inputSchema": []}, library()["tools"][0]]}));
    assert_eq!(list(&server["tools"]).len(), 6);
    assert_eq!(findings(&server, "malformed-tool").len(), 8);
    let fingerprints = each(&server["findings"], "fingerprint");
    assert_eq!(fingerprints.iter().collect::<std::collections::HashSet<_>>().len(), fingerprints.len());
}

#[test]
fn a_small_schema_cannot_make_the_validator_run_away() {
    let calls: String = (0..40).map(|n| format!(r"(?P<g{}>\g<g{n}>\g<g{n}>)", n + 1)).collect();
    let unevaluated = (0..40).fold(
        json!({"type": "string"}),
        |inner, _| json!({"anyOf": [inner], "unevaluatedProperties": false}),
    );
    let names: Vec<_> = (0..5000).map(|n| format!("k{n}")).collect();
    let schemas = [
        json!({"pattern": format!("(?P<g0>a){calls}"), "default": "b"}),
        json!({"pattern": "^((?=.*x).)*y", "default": "a".repeat(500_000) + "x"}),
        json!({"allOf": [unevaluated], "default": {"a": 1}}),
        json!({"items": {"required": names}, "default": vec![json!({}); 5000]}),
    ];
    for schema in schemas {
        let server = lint(&tool("find_book", "Search the catalogue by title.", json!({"query": schema})));
        assert!(findings(&server, "invalid-default").is_empty());
    }
}

#[test]
fn enormous_texts_and_lists_give_findings() {
    for text in [format!("Find{}it.", " ".repeat(1 << 20)), "a".repeat(1 << 20)] {
        assert_eq!(findings(&lint(&tool("find_book", &text, json!({}))), "long-description").len(), 1);
    }
    let same = vec![tool("find_book", "Search the catalogue by title.", json!({})); 20_000];
    assert!(!findings(&lint(&json!(same)), "duplicate-name").is_empty());
}

#[test]
fn the_later_of_two_equal_keys_wins_and_is_reported() {
    let yaml = "name: find_book\ndescription: TODO\ninputSchema: {type: object, properties: {}}\ndescription: Search the catalogue by title.\n";
    let server = Project::new().with("tool.yaml", yaml).run("lint tool.yaml --format json").server();
    assert_eq!(
        each(&alarms(&server), "message"),
        ["the key `description` is given twice, and its value on line 2 is lost"]
    );
    assert_eq!(
        (&server["findings"][0]["line"], &server["findings"][0]["tool"]),
        (&json!(4), &json!("find_book"))
    );
}

#[test]
fn references_that_double_or_run_on_are_visited_once() {
    for (levels, branches) in [(60, vec!["left", "right"]), (20_000, vec!["next"])] {
        let mut definitions = json!({format!("d{levels}"): {"enum": []}});
        for level in 0..levels {
            let next = json!({"$ref": format!("#/$defs/d{}", level + 1), "description": "The branch below this one."});
            let properties: serde_json::Map<_, _> =
                branches.iter().map(|name| (name.to_string(), next.clone())).collect();
            definitions[format!("d{level}")] = json!({"properties": properties});
        }
        let server =
            lint(&json!({"name": "plant_tree", "inputSchema": {"$ref": "#/$defs/d0", "$defs": definitions}}));
        assert_eq!(findings(&server, "empty-enum").len(), 1);
    }
}

#[test]
fn a_closed_pipe_ends_quietly_with_the_gates_code() {
    let tools: Vec<_> =
        (0..2000).map(|index| json!({"name": format!("ring_{index}"), "inputSchema": {}})).collect();
    let project = Project::new().with("tools.json", json!(tools).to_string());
    for format in ["text", "json"] {
        let mut child =
            command(project.path(""), &["lint", "--verbose", "--format", format]).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(1), Vec::new()));
    }
}

#[test]
fn deep_values_whose_keys_are_in_different_orders_are_compared() {
    let one = (0..40).fold(json!(1), |inner, _| json!({"a": inner, "b": 1, "c": 1}));
    let same = (0..40).fold(json!(1), |inner, _| json!({"a": inner, "c": 1, "b": 1}));
    let properties = json!({
        "constant": {"const": one, "default": same},
        "listed": {"enum": [one], "default": same},
        "repeated": {"type": "array", "uniqueItems": true, "default": [one, same]},
    });
    let server = lint(&tool("find_book", "Search the catalogue by title or author.", properties));
    let paths: Vec<_> = findings(&server, "invalid-default").iter().map(|finding| &finding["path"]).collect();
    assert_eq!(paths, ["repeated"]);
}
