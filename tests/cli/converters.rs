//! `--converter fastmcp`. Each `*.fastmcp.json` in `fixtures/converters` is what `list_tools.py` printed for the
//! document beside it.

use std::{env, process::Command};

use serde_json::{Value, json};

use crate::support::{Outcome, Project, each, findings, list, own_file, piped, run};

const LIBRARIES: [&str; 2] = ["fixtures/converters/library-3.0", "fixtures/converters/library-3.1"];

fn document(paths: Value, schemas: Value) -> Value {
    json!({"openapi": "3.1.0", "info": {"title": "Library", "version": "1"}, "paths": paths, "components": {"schemas": schemas}})
}

fn posting(id: &str, schema: Value) -> Value {
    json!({"post": {"operationId": id, "requestBody": {"required": true, "content": {"application/json": {"schema": schema}}}}})
}

fn reference(name: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{name}")})
}

fn lint(document: &Value) -> Value {
    piped("lint --converter fastmcp", document)
}

/// The pointer and the message of each finding of the rule.
fn found<'a>(server: &'a Value, rule: &str) -> Vec<(&'a str, &'a str)> {
    let text = |finding: &'a Value, field: &str| finding[field].as_str().unwrap();
    findings(server, rule)
        .into_iter()
        .map(|finding| (text(finding, "pointer"), text(finding, "message")))
        .collect()
}

fn recorded(library: &str) -> Value {
    serde_json::from_str(&own_file(&format!("{library}.fastmcp.json"))).unwrap()
}

#[test]
#[ignore = "needs FastMCP"]
fn the_recorded_tools_are_those_of_the_real_library() {
    let python = format!("{}/2.4.1/bin/python", env::var("TOOLVET_PYTHONS").expect("source .ci/tools"));
    for library in LIBRARIES {
        let mut command = Command::new(&python);
        command.current_dir(env!("CARGO_MANIFEST_DIR"));
        command.args(["fixtures/converters/list_tools.py", &format!("{library}.yaml")]);
        assert_eq!(Outcome::of(&mut command).expect(0).json(), recorded(library), "{library}");
    }
}

#[test]
fn the_tools_and_their_tokens_are_those_of_fastmcp() {
    for library in LIBRARIES {
        let shown = run(&format!("show {library}.yaml --converter fastmcp --format json")).expect(0).server();
        let expected = recorded(library);
        assert_eq!(each(&shown["tools"], "name"), each(&expected["tools"], "name"));
        for (ours, theirs) in list(&shown["tools"]).iter().zip(list(&expected["tools"])) {
            assert_eq!(ours, theirs);
        }
        let tokens = |input: String| {
            let server = run(&format!("tokens {input} --format json")).expect(0).server();
            Vec::from_iter(
                list(&server["tools"]).iter().map(|tool| (tool["name"].clone(), tool["tokens"].clone())),
            )
        };
        assert_eq!(
            tokens(format!("{library}.yaml --converter fastmcp")),
            tokens(format!("{library}.fastmcp.json"))
        );
    }
}

#[test]
fn the_flag_outranks_the_config_and_the_report_names_the_converter() {
    let api = document(json!({"/books": {"get": {"operationId": "list-books"}}}), json!({}));
    let config = "[select]\nconverter = \"fastmcp\"\n";
    let project = Project::new().with("api.json", api.to_string()).with("toolvet.toml", config);
    let configured = project.run("lint api.json --format json").server();
    assert_eq!(
        (&configured["converter"], each(&configured["tools"], "name")),
        (&json!("fastmcp"), vec!["list_books"])
    );
    let flagged = project.run("lint api.json --format json --converter default").server();
    assert_eq!((flagged.get("converter"), each(&flagged["tools"], "name")), (None, vec!["list-books"]));
    project
        .with("toolvet.toml", "[select]\nconverter = \"fast\"\n")
        .run("lint api.json")
        .assert_refused("toolvet.toml:2");
}

#[test]
fn marks_give_names_and_descriptions_and_only_chosen_tools_are_numbered() {
    let marked = json!({"operationId": "a", "description": "Old.", "x-mcp": {"name": "find-a__book", "description": "New."}});
    let api = document(
        json!({"/books": {"get": {"operationId": "books__list"}, "put": marked, "post": {"operationId": "books__add"}}}),
        json!({}),
    );
    let shown = piped("show --converter fastmcp --mark x-mcp --method put,post", &api);
    assert_eq!(each(&shown["tools"], "name"), ["find_a_book", "books"]);
    assert_eq!(each(&shown["tools"], "description"), ["New.", "Executes POST /books"]);
}

#[test]
fn a_document_that_fastmcp_refuses_fails_at_the_line() {
    let valid = document(json!({"/books": {"get": {"operationId": "listBooks"}}}), json!({}));
    assert_eq!(found(&lint(&valid), "refused-document"), []);
    let cases = [
        ("/openapi", json!("3.2.0"), "/openapi", "reads only OpenAPI 3.0.0"),
        ("/info/version", json!(1), "/info/version", "`version` is the number 1, and not a string"),
        ("/info", json!({"title": "Library"}), "/info", "has no `version`"),
        (
            "/components/schemas",
            json!({"A": {"enum": []}, "B": {"enum": []}}),
            "/components/schemas/A/enum",
            "1 more",
        ),
        (
            "/components/schemas",
            json!({"A": {"items": true}}),
            "/components/schemas/A/items",
            "not an object",
        ),
        (
            "/paths/~1books/get",
            json!({"requestBody": {"$ref": "https://library.example/a"}}),
            "/paths/~1books/get/requestBody/$ref",
            "another file",
        ),
    ];
    for (changed, value, pointer, cause) in cases {
        let mut api = valid.clone();
        *api.pointer_mut(changed).unwrap() = value;
        let server = lint(&api);
        let [(place, message)] = found(&server, "refused-document")[..] else { panic!("{server}") };
        assert!(place == pointer && message.contains(cause), "{place}: {message}");
    }
    let swagger = json!({"swagger": "2.0", "paths": valid["paths"]});
    let project = Project::new().with("api.json", swagger.to_string());
    project.run("lint api.json --converter fastmcp").expect(1);
    assert!(
        project.run("show api.json --converter fastmcp").expect(0).stderr.contains("refuses the document")
    );
}

#[test]
fn a_reference_that_fastmcp_never_reads_is_no_refusal() {
    let responses = json!({"404": {"$ref": "https://library.example/missing"}});
    let api =
        document(json!({"/books": {"get": {"operationId": "listBooks", "responses": responses}}}), json!({}));
    assert_eq!(found(&lint(&api), "refused-document"), []);
}

#[test]
fn what_fastmcp_loses_is_found_where_it_is_written() {
    let server =
        |library: &str| run(&format!("lint {library}.yaml --converter fastmcp --format json")).server();
    let pointers = |server: &Value, rule: &str| {
        let mut pointers: Vec<String> =
            found(server, rule).into_iter().map(|(pointer, _)| pointer.to_owned()).collect();
        pointers.sort();
        pointers
    };
    let [older, newer] = LIBRARIES.map(server);
    assert_eq!(
        pointers(&older, "lost-in-conversion"),
        [
            "/paths/~1books/get/parameters/3/description",
            "/paths/~1books~1{id}/get/parameters/2/$ref",
            "/paths/~1books~1{id}/patch/requestBody/content/application~1merge-patch+json/schema/oneOf",
        ]
    );
    assert_eq!(pointers(&older, "dropped-summary"), ["/paths/~1books/post/summary"]);
    assert_eq!(pointers(&newer, "missing-description").len(), 4);
    assert_eq!(pointers(&older, "name-characters"), ["/paths/~1books/post/operationId"]);
    assert_eq!(pointers(&older, "name-length"), ["/paths/~1books~1{id}/get"]);
    assert_eq!(
        pointers(&older, "colliding-names"),
        ["/paths/~1books/delete/operationId", "/paths/~1books~1{id}/put/operationId"]
    );
    let lost = findings(&newer, "lost-in-conversion");
    let errors = lost.iter().filter(|finding| finding["severity"] == "error");
    assert_eq!(Vec::from_iter(errors.map(|finding| &finding["pointer"])), ["/paths/~1borrowings/$ref"]);
}

#[test]
fn a_fault_in_a_component_is_reported_and_fixed_once_where_it_is_defined() {
    let listing = |id: &str| json!({"get": {"operationId": id, "parameters": [{"name": id, "in": "query", "schema": reference("Genre")}]}});
    let api = document(
        json!({"/a": listing("a"), "/b": listing("b"), "/c": posting("c", json!({"properties": {"genre": reference("Genre")}}))}),
        json!({"Genre": {"type": "string", "enum": ["crime", "poetry", "crime"]}}),
    );
    let server = lint(&api);
    let [(pointer, _)] = found(&server, "duplicate-enum-value")[..] else { panic!("{server}") };
    assert!(pointer.starts_with("/components/schemas/Genre/enum"), "{pointer}");
    let project = Project::new().with("api.json", api.to_string());
    project.run("fix api.json --converter fastmcp");
    let mut expected = api;
    expected["components"]["schemas"]["Genre"]["enum"] = json!(["crime", "poetry"]);
    assert_eq!(serde_json::from_str::<Value>(&project.read("api.json")).unwrap(), expected);
}

#[test]
fn diff_compares_the_tools_that_fastmcp_makes() {
    let version = |id: &str, summary: &str, max: u32| {
        let mut item = posting(id, reference("Tags"));
        item["post"]["summary"] = summary.into();
        item["post"]["description"] = "Adds tags.".into();
        document(json!({"/tags": item}), json!({"Tags": {"title": "Tags", "type": "array", "maxItems": max}}))
    };
    let changes = |new: Value| {
        let project = Project::new().with("old.json", version("add-tags", "Add", 9).to_string());
        project
            .with("new.json", new.to_string())
            .run("diff old.json new.json --converter fastmcp --format json")
            .json()["changes"]
            .take()
    };
    assert_eq!(changes(version("add.tags__v2", "Attach", 9)), json!([]));
    let narrowed = changes(version("add-tags", "Add", 1));
    assert_eq!(each(&narrowed, "impact"), ["breaking"]);
    assert_eq!(list(&narrowed[0]["witness"]["tags"]).len(), 2);
    let mut refused = version("add-tags", "Add", 9);
    refused["info"]["version"] = 2.into();
    assert_eq!(each(&changes(refused), "impact"), ["breaking"]);
}

/// Each level refers to the next twice, so inlining doubles the schema with each level.
fn doubling(levels: usize, tools: usize) -> Value {
    let level = |index: usize| {
        let next = reference(&format!("L{}", index + 1));
        let schema = if index == levels {
            json!({"description": "word ".repeat(200)})
        } else {
            json!({"properties": {"a": next, "b": next}})
        };
        (format!("L{index}"), schema)
    };
    let paths =
        (0..tools).map(|index| (format!("/{index}"), posting(&format!("add{index}"), reference("L0"))));
    document(paths.collect(), (0..=levels).map(level).collect())
}

#[test]
fn a_schema_that_is_too_large_to_inline_keeps_its_references() {
    let is_inlined = |levels: usize| {
        piped("show --converter fastmcp", &doubling(levels, 1))["tools"][0]["inputSchema"]
            .get("$defs")
            .is_none()
    };
    assert!(is_inlined(4));
    assert!(!is_inlined(100));
}

#[test]
fn inlined_tools_count_towards_the_size_limit() {
    let project = Project::new().with("api.json", doubling(12, 100).to_string());
    project.run("lint api.json --converter fastmcp").assert_refused("size limit of 256 MiB");
}

#[test]
fn naming_the_converter_ends_the_notes_on_other_converters() {
    let titles = json!({"type": "array", "items": {"type": "string"}});
    let document = document(json!({"/books": posting("addBooks", titles)}), json!({}));
    assert!(piped("lint", &document)["findings"].to_string().contains("fastapi_mcp"));
    assert!(!lint(&document)["findings"].to_string().contains("fastapi_mcp"));
}

#[test]
fn an_inlined_schema_is_measured_with_each_of_its_copies() {
    let text = json!({"type": "string", "description": "A line of the blurb. ".repeat(50)});
    let languages: serde_json::Map<_, _> =
        (0..6).map(|index| (format!("l{index}"), reference("Text"))).collect();
    let body = json!({"type": "object", "properties": languages});
    let document = document(json!({"/blurbs": posting("addBlurb", body)}), json!({"Text": text}));
    assert_eq!(findings(&lint(&document), "schema-size").len(), 1);
    assert_eq!(findings(&piped("lint", &document), "schema-size").len(), 0);
}
