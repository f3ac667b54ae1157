use serde_json::{Value, json};

use super::{Editor, FILES, OPENAPI, TYPESCRIPT, editing, library};
use crate::support::{Project, fixture, list, tool};

#[test]
fn the_errors_and_warnings_are_those_of_lint_at_the_same_places() {
    let mut editor = Editor::new(library());
    let report = editor.project.run("lint --format json").json();
    let findings: Vec<&Value> =
        list(&report["servers"]).iter().flat_map(|server| list(&server["findings"])).collect();
    for name in FILES {
        editor.open(name);
        let in_file =
            findings.iter().filter(|finding| finding["file"] == name && finding["severity"] != "info");
        let expected: Vec<Value> =
            in_file.map(|found| json!([found["rule"], found["line"], found["column"]])).collect();
        let from_one = |number: &Value| number.as_u64().unwrap() + 1;
        let shown: Vec<Value> = (editor.diagnostics(name).iter())
            .filter(|shown| shown["severity"] != 4)
            .map(|shown| {
                json!([
                    shown["code"],
                    from_one(&shown["range"]["start"]["line"]),
                    from_one(&shown["range"]["start"]["character"])
                ])
            })
            .collect();
        assert_eq!(shown, expected, "{name}");
        assert!(editor.diagnostic(name, "missing-enum")["message"].as_str().unwrap().contains("hardback"));
    }
}

#[test]
fn unsaved_text_is_linted_and_closing_the_file_clears_it() {
    let mut editor = Editor::new(library());
    for name in FILES {
        let saved = editor.project.read(name);
        editor.open(name);
        editor.replace(
            name,
            "One of 'hardback', 'paperback' or 'audio'.",
            "The publisher's word for the cover.",
        );
        assert!(!editor.has(name, "missing-enum"), "{name}");
        editor.replace(name, "The publisher's word for the cover.", "One of 'cloth' or 'paperback'.");
        assert!(editor.has(name, "missing-enum"), "{name}");
        editor.close(name);
        assert_eq!(editor.diagnostics(name), [] as [Value; 0]);
        assert_eq!(editor.project.read(name), saved);
    }
}

fn package() -> Project {
    let server = fixture("library.py")
        .replace("from library_system", "from texts import RENEW\nfrom library_system")
        .replace("@mcp.tool()", "@mcp.tool(description=RENEW)");
    Project::new()
        .with("server.py", server)
        .with("texts.py", "RENEW = 'Extend a loan by three weeks, and return the new due date.'\n")
}

#[test]
fn an_edit_in_an_imported_file_is_seen_in_the_server_and_closing_undoes_it() {
    let mut editor = editing(package(), "server.py");
    assert!(!editor.has("server.py", "missing-description"));
    editor.open("texts.py");
    editor.replace("texts.py", "'Extend a loan by three weeks, and return the new due date.'", "None");
    assert!(editor.has("server.py", "missing-description"));
    editor.close("texts.py");
    assert!(!editor.has("server.py", "missing-description"));
    editor.save("texts.py", "RENEW = None\n");
    assert!(editor.has("server.py", "missing-description"));
}

#[test]
fn a_referenced_file_that_is_created_deleted_or_never_saved_is_followed() {
    let mut editor = editing(Project::new().with("openapi.yaml", OPENAPI), "openapi.yaml");
    let broken = editor.alarms("openapi.yaml");
    assert_eq!(broken.len(), 1);
    editor.save("parameters.yaml", super::PARAMETERS);
    assert_eq!(editor.alarms("openapi.yaml"), [""; 0]);
    assert!(editor.has("parameters.yaml", "missing-enum"));
    std::fs::remove_file(editor.project.path("parameters.yaml")).unwrap();
    assert_eq!(editor.alarms("openapi.yaml"), broken);
    assert!(!editor.has("parameters.yaml", "missing-enum"));
    editor.open_with("parameters.yaml", super::PARAMETERS);
    assert_eq!(editor.alarms("openapi.yaml"), [""; 0]);
    editor.close("parameters.yaml");
    assert_eq!(editor.alarms("openapi.yaml"), broken);
}

#[test]
fn a_document_whose_referenced_file_is_broken_does_not_look_clean() {
    let mut editor = editing(library().with("api/parameters.yaml", "binding: ["), "api/openapi.yaml");
    assert!(editor.alarms("api/openapi.yaml")[0].contains("parameters.yaml:"));
    assert_eq!(editor.alarms("api/parameters.yaml").len(), 1);
    editor.save("api/parameters.yaml", super::PARAMETERS);
    assert_eq!(editor.alarms("api/openapi.yaml"), [""; 0]);
}

#[test]
fn another_server_of_the_package_is_shown_only_while_it_is_open() {
    let mut editor = editing(library().with("example.py", fixture("library.py")), "server.py");
    assert!(editor.has("server.py", "missing-enum") && editor.diagnostics("example.py").is_empty());
    editor.open("example.py");
    assert!(editor.has("example.py", "missing-enum"));
    editor.close("server.py");
    assert!(editor.has("example.py", "missing-enum") && editor.diagnostics("server.py").is_empty());
}

#[test]
fn a_new_file_gets_findings_once_it_defines_tools() {
    let mut editor = Editor::new(Project::new());
    for (name, text) in [
        ("new.py", fixture("library.py")),
        ("app/[transport]/my route.ts", TYPESCRIPT.to_owned()),
        ("new.json", fixture("library.json")),
    ] {
        editor.open_with(name, "half(");
        assert_eq!(editor.diagnostics(name), [] as [Value; 0], "{name}");
        editor.replace(name, "half(", &text);
        assert!(editor.has(name, "missing-enum"), "{name}");
    }
}

#[test]
fn a_half_typed_file_shows_one_error_and_the_other_files_keep_their_findings() {
    let mut editor = Editor::new(library());
    for name in FILES {
        editor.open(name);
        let before = editor.diagnostics(name);
        editor.replace(name, "binding", "]\"\n(");
        let shown = editor.diagnostics(name);
        assert!(
            shown.len() == 1 && shown[0]["severity"] == 1 && shown[0].get("code").is_none(),
            "{name}: {shown:#?}"
        );
        assert_eq!(editor.actions(name, &shown[0]["range"], None), [] as [Value; 0]);
        editor.replace(name, "]\"\n(", "binding");
        assert_eq!(editor.diagnostics(name), before);
    }
    let mut editor = editing(package(), "server.py");
    editor.open("texts.py");
    let before = editor.diagnostics("server.py");
    editor.replace("texts.py", "RENEW =", "RENEW = (");
    assert_eq!(editor.diagnostics("texts.py").len(), 1);
    assert_eq!(editor.diagnostics("server.py"), before);
    editor.save("notes.py", "");
    assert_eq!(editor.diagnostics("server.py"), before);
    let action = editor.action("server.py", "missing-enum", "(unsafe)");
    editor.apply(&action);
    assert!(!editor.has("server.py", "missing-enum"));
}

#[test]
fn a_file_that_is_opened_broken_does_not_hide_the_findings_of_another_server() {
    let broken = format!("{}half(", fixture("library.py"));
    let mut editor = editing(library().with("example.py", broken), "example.py");
    editor.open("server.py");
    assert_eq!(editor.diagnostics("example.py").len(), 1);
    assert!(editor.has("server.py", "missing-enum") && editor.hover("server.py", "search_books").is_some());
}

#[test]
fn a_closed_document_that_comes_to_refer_to_an_open_file_is_noticed() {
    let unrelated = OPENAPI.replace("$ref: parameters.yaml#/binding", "{name: title, in: query}");
    let project =
        Project::new().with("openapi.yaml", unrelated).with("common/parameters.yaml", super::PARAMETERS);
    let mut editor = editing(project, "common/parameters.yaml");
    assert_eq!(editor.alarms("common/parameters.yaml"), [""; 0]);
    editor.save("openapi.yaml", &OPENAPI.replace("$ref: ", "$ref: common/"));
    assert!(editor.has("common/parameters.yaml", "missing-enum"));
}

#[test]
fn every_prefix_of_a_file_is_survived_without_a_flood() {
    let mut editor = Editor::new(library());
    for name in ["server.py", "web/server.ts", "tools.json", "api/openapi.yaml"] {
        let text = editor.project.read(name);
        for end in (0..text.len()).step_by(23) {
            editor.open_with(name, &text[..end]);
            let alarms = editor.alarms(name);
            assert!(alarms.len() <= 4, "{name} up to {end}: {alarms:?}");
        }
    }
}

#[test]
fn positions_count_utf16_units_after_emoji_and_with_crlf_and_a_byte_order_mark() {
    let text = TYPESCRIPT.replace("      binding:", "      /* 📚📚 é */ binding:");
    for text in [text.clone(), text.replace('\n', "\r\n"), format!("\u{feff}{}", text.replace('\n', " "))] {
        let mut editor = editing(Project::new().with("server.ts", text), "server.ts");
        let start = editor.range_of("server.ts", "binding:")["start"].clone();
        assert_eq!(editor.diagnostic("server.ts", "missing-enum")["range"]["start"], start);
        let action = editor.action("server.ts", "missing-enum", "(unsafe)");
        editor.apply(&action);
        assert!(
            editor.texts["server.ts"]
                .contains(r#"é */ binding: z.enum(["hardback", "paperback", "audio"]).describe("#)
        );
        assert!(!editor.has("server.ts", "missing-enum"));
    }
}

#[test]
fn single_tools_in_one_folder_are_one_server() {
    let file = |name: &str| {
        tool(name, "Look up the opening hours of one branch of the library.", json!({})).to_string()
    };
    let project =
        Project::new().with("tools/a.json", file("get_hours")).with("tools/b.json", file("find_branch"));
    let mut editor = editing(project, "tools/b.json");
    assert!(!editor.has("tools/b.json", "duplicate-name"));
    editor.replace("tools/b.json", "find_branch", "get_hours");
    assert!(editor.has("tools/b.json", "duplicate-name"));
    assert!(editor.hover("tools/b.json", "get_hours").unwrap().contains("2 tools"));
}

#[test]
fn other_files_tests_and_dependencies_get_nothing() {
    let project = library()
        .with("package.json", r#"{"name": "library", "description": "", "version": "1.0.0"}"#)
        .with("util.py", "def broken(:")
        .with("tests/test_server.py", fixture("library.py"))
        .with("node_modules/sdk/server.ts", TYPESCRIPT)
        .with("README.md", "{");
    let mut editor = Editor::new(project);
    for name in ["package.json", "util.py", "tests/test_server.py", "node_modules/sdk/server.ts", "README.md"]
    {
        editor.open(name);
        assert_eq!(editor.diagnostics(name), [] as [Value; 0], "{name}");
    }
}

#[test]
fn a_hover_gives_the_score_the_tokens_and_what_the_model_sees() {
    let mut editor = Editor::new(library());
    for name in ["server.py", "web/server.ts", "tools.json", "api/openapi.yaml"] {
        editor.open(name);
        let server = editor.project.run(&format!("lint {name} --format json")).server();
        let first = &server["tools"][0];
        let card = editor.hover(name, first["name"].as_str().unwrap()).unwrap();
        assert!(card.contains(&format!("scores {} (", first["score"].as_f64().unwrap().floor())), "{card}");
        assert!(card.contains(&format!(" {} tokens", first["tokens"])), "{card}");
        let definition = card.split("```json").nth(1).unwrap().trim_end_matches('`');
        let seen: Value = serde_json::from_str(definition).unwrap();
        assert_eq!(seen["inputSchema"]["properties"]["binding"]["type"], "string");
    }
    assert_eq!(editor.hover("server.py", "import"), None);
}

#[test]
fn a_hover_keeps_an_inputs_text_as_text_and_masks_credentials() {
    let secret = ["ghp_", "Zk3Jd8Qm1Xv7Lp0Rt5Yb9Nc2Hs6Wf4Ga8Ue1"].concat();
    let description = format!("Log in with {secret}.\n```\n![](https://example.com/x.png)\u{202e}");
    let list = json!({"tools": [tool("a`](b)", &description, json!({}))]});
    let card = editing(Project::new().with("tools.json", list.to_string()), "tools.json")
        .hover("tools.json", "a`]")
        .unwrap();
    assert!(!card.contains(&secret) && !card.contains('\u{202e}'), "{card}");
    let is_link = |event: pulldown_cmark::Event<'_>| {
        matches!(
            event,
            pulldown_cmark::Event::Start(
                pulldown_cmark::Tag::Link { .. } | pulldown_cmark::Tag::Image { .. }
            )
        )
    };
    assert!(!pulldown_cmark::Parser::new(&card).any(is_link), "{card}");
}
