use serde_json::{Value, json};

use super::{Editor, FILES, editing, library};
use crate::support::{Project, each, fixture, tool};

#[test]
fn a_quick_fix_is_marked_unsafe_and_makes_the_edit_that_fix_makes() {
    for name in FILES {
        let mut editor = editing(library(), name);
        let action = editor.action(name, "missing-enum", "(unsafe)");
        assert_eq!((&action["kind"], &action["isPreferred"]), (&json!("quickfix"), &json!(false)));
        editor.apply(&action);
        assert!(!editor.has(name, "missing-enum"), "{name}");
        editor.project.run("fix --unsafe --only missing-enum").expect(0);
        assert_eq!(editor.texts[name], editor.project.read(name));
    }
}

#[test]
fn fix_all_makes_only_the_safe_fixes() {
    let text =
        fixture("library.json").replace(r#""query": { "type": "string""#, r#""query": { "type": "str""#);
    let mut editor = editing(Project::new().with("tools.json", text), "tools.json");
    let safe = editor.action("tools.json", "invalid-schema", "string");
    assert!(safe["isPreferred"] == true && !safe["title"].as_str().unwrap().contains("unsafe"));
    let start = editor.range_of("tools.json", "{");
    let actions = editor.actions("tools.json", &start, Some("source.fixAll"));
    assert_eq!(each(&json!(actions), "kind"), ["source.fixAll.toolvet"]);
    editor.apply(&actions[0]);
    assert_eq!(editor.texts["tools.json"], fixture("library.json"));
    assert_eq!(editor.actions("tools.json", &start, Some("source.fixAll")), [] as [Value; 0]);
}

#[test]
fn ignore_here_writes_a_comment_that_is_reported_once_it_is_unused() {
    for name in ["server.py", "web/server.ts", "api/parameters.yaml"] {
        let mut editor = editing(library(), name);
        let mut others = editor.alarms(name);
        others.retain(|rule| rule != "missing-enum");
        let action = editor.action(name, "missing-enum", "Ignore");
        editor.apply(&action);
        assert!(editor.texts[name].contains("toolvet: ignore[missing-enum]"), "{name}");
        assert_eq!(editor.alarms(name), others, "{name}");
        editor.replace(
            name,
            "One of 'hardback', 'paperback' or 'audio'.",
            "The publisher's word for the cover.",
        );
        assert!(editor.alarms(name).iter().any(|alarm| alarm.contains("matches no finding")), "{name}");
    }
}

#[test]
fn plain_json_is_ignored_in_the_config() {
    let project = library().with("toolvet.toml", "min-score = 10");
    let mut editor = editing(project, "tools.json");
    let action = editor.action("tools.json", "missing-enum", "toolvet.toml");
    editor.apply(&action);
    assert!(editor.texts["toolvet.toml"].ends_with("parameter = \"binding\"\n"));
    assert!(!editor.has("tools.json", "missing-enum"));
    assert_eq!(editor.alarms("toolvet.toml"), [""; 0]);

    let can_create = json!({"workspace": {"workspaceEdit": {"resourceOperations": ["create"]}}});
    let mut editor = Editor::with_capabilities(library(), can_create);
    editor.open("tools.json");
    let steps =
        editor.action("tools.json", "missing-enum", "toolvet.toml")["edit"]["documentChanges"].clone();
    assert_eq!(steps[0], json!({"kind": "create", "uri": editor.uri("toolvet.toml")}));
    editor.save("toolvet.toml", steps[1]["edits"][0]["newText"].as_str().unwrap());
    assert!(!editor.has("tools.json", "missing-enum"));
}

#[test]
fn the_fix_of_a_large_document_is_tried_only_once_it_is_chosen() {
    let binding =
        json!({"binding": {"type": "string", "description": "One of 'hardback', 'paperback' or 'audio'."}});
    let list = json!({"tools": [tool("search_books", "Search the catalogue by title.", binding)], "notes": "x".repeat(1 << 20)});
    let resolves = json!({"textDocument": {"codeAction": {"resolveSupport": {"properties": ["edit"]}}}});
    let mut editor =
        Editor::with_capabilities(Project::new().with("tools.json", format!("{list:#}")), resolves);
    editor.open("tools.json");
    let action = editor.action("tools.json", "missing-enum", "(unsafe)");
    assert!(action.get("edit").is_none());
    let resolved = editor.request("codeAction/resolve", action.clone())["result"].clone();
    editor.apply(&resolved);
    assert!(!editor.has("tools.json", "missing-enum"));
    assert_eq!(editor.request("codeAction/resolve", action)["error"]["code"], -32803);
}

#[test]
fn an_overlay_has_the_findings_and_fixes_of_its_own_text() {
    let project = crate::overlays::orchard("- {target: $..variety.type, update: String}");
    let mut editor = editing(project.with("toolvet.toml", "[select]\noverlays = ['o.yaml']"), "o.yaml");
    let action = editor.action("o.yaml", "invalid-schema", "string");
    editor.apply(&action);
    assert!(editor.texts["o.yaml"].contains("update: string}") && !editor.has("o.yaml", "invalid-schema"));
    editor.replace("o.yaml", "variety", "varety");
    let messages = json!(editor.diagnostics("o.yaml"));
    assert!(each(&messages, "message")[0].contains("did you mean `variety`?"), "{messages}");
}
