//! Choosing tools by flag and by `[select]`, and what the reports say of an API's operations.

use serde_json::{Value, json};

use crate::support::{Project, each, findings, fixture, list, run_with_input, tool};

fn nursery() -> Project {
    Project::new().with("api.yaml", fixture("nursery.openapi.yaml"))
}

fn chosen(project: &Project, arguments: &str) -> String {
    let server = project.run(&format!("show --format json {arguments}")).expect(0).server();
    each(&server["tools"], "name").join(" ")
}

fn shelf() -> Value {
    let mode = json!({"mode": {"type": "string", "description": "One of `fast`, `exact` or `fuzzy`."}});
    json!({"tools": [
        tool("find_book", "Finds books by their title, and returns their ids.", mode.clone()),
        tool("find_author", "Finds authors by their surname, and returns their ids.", mode),
        {"name": "lend_book", "inputSchema": {"type": "object"}},
    ]})
}

/// A document with one operation for each of `extras`, which are added to it.
fn document(extras: &[Value]) -> Value {
    let path = |(index, extra): (usize, &Value)| {
        let mut operation =
            json!({"operationId": format!("op{index}"), "summary": "Lists the trees in one bed."});
        operation.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
        (format!("/v1/beds{}/row{index}", index % 2), json!({"get": operation}))
    };
    let paths: serde_json::Map<_, _> = extras.iter().enumerate().map(path).collect();
    json!({"openapi": "3.1.0", "info": {"title": "Beds", "version": "1"}, "paths": paths})
}

#[test]
fn each_flag_chooses_and_several_narrow_together() {
    let project = nursery();
    for (flags, expected) in [
        ("--tag photos,orders", "listPhotos placeOrder"),
        ("--tag trees --method POST --method get", "trees_list trees_add"),
        ("--only trees_* --skip *add", "trees_list trees_repot"),
        ("--only trees/list,{placeOrder,x}", "trees_list placeOrder"),
        ("--path /trees/{tree_id}", "trees_repot"),
        ("--path /trees/*/photos", "listPhotos"),
        ("--path /trees/{tree_id}*", "trees_repot listPhotos"),
        ("--mark x-internal,deprecated", "trees_list trees_repot placeOrder"),
    ] {
        assert_eq!(chosen(&project, flags), expected, "{flags}");
    }
    let with_comma =
        run_with_input(project.path(""), &["show", "--format", "json", "--tag", "Staff, senior"], b"");
    assert_eq!(each(&with_comma.server()["tools"], "name"), ["trees_add"]);
}

#[test]
fn a_flag_replaces_only_its_own_key_of_the_config() {
    let project = nursery().with("toolvet.toml", "[select]\ntags = ['trees']\nmethods = ['post']");
    assert_eq!(chosen(&project, ""), "trees_add");
    assert_eq!(chosen(&project, "--tag orders"), "placeOrder");
}

#[test]
fn a_choice_that_matches_nothing_is_refused_with_the_nearest_match() {
    let project = nursery().with("lists/tools.json", shelf().to_string());
    for (arguments, expected) in [
        (
            "lint api.yaml --tag trees,Photos",
            "--tag: no operation has the tag `Photos`; did you mean `photos`?",
        ),
        ("tokens api.yaml --only tress_*", "did you mean `trees_*`?"),
        ("show api.yaml --skip placeOrdr", "did you mean `placeOrder`?"),
        ("lint api.yaml --path /trees/{id}", "did you mean `/trees/{tree_id}`?"),
        ("lint api.yaml --method delete", "the choices are `GET`, `POST` and `PATCH`"),
        ("lint api.yaml --tag photos --method post", "api.yaml: the choice leaves none of its 5 tools"),
        ("diff api.yaml api.yaml --tag tree", "did you mean `trees`?"),
        ("lint lists --tag trees", "no input is one"),
        ("lint lists --only [a", "--only: invalid glob"),
        ("fix lists --only missing-enun", "did you mean `missing-enum`?"),
        ("fix lists --unsafe --skip find_boko", "did you mean `find_book`?"),
    ] {
        project.run(arguments).assert_refused(expected);
    }
    assert_eq!(project.read("lists/tools.json"), shelf().to_string());
    let project = project.with("toolvet.toml", "[select]\ntags = [\n  'tres',\n]");
    project.run("lint api.yaml").assert_refused("toolvet.toml:3:3: no operation has the tag `tres`");
}

#[test]
fn the_config_chooses_for_all_of_its_inputs() {
    let config =
        "files = ['api.yaml', 'tools.json']\n[select]\nonly = ['find_*', 'trees_*']\ntags = ['trees']";
    let project = nursery().with("tools.json", shelf().to_string()).with("toolvet.toml", config);
    assert_eq!(chosen(&project, "tools.json"), "find_book find_author");
    let outcome = project.run("lint --format json --only find_*").expect(0);
    assert_eq!(outcome.server()["unchosen_tools"], 1);
    assert!(outcome.stderr.contains("api.yaml: not checked: the choice leaves none"), "{}", outcome.stderr);
}

#[test]
fn what_only_unchosen_operations_reach_is_not_linted() {
    let rules = |tag: &str| {
        let server = nursery().run(&format!("lint --format json --tag {tag}")).server();
        ["invalid-default", "dangling-ref", "duplicate-key"].map(|rule| findings(&server, rule).len())
    };
    assert_eq!(rules("trees"), [1, 0, 0]);
    assert_eq!(rules("orders"), [0, 1, 1]);
    assert_eq!(rules("photos"), [0, 0, 0]);
}

#[test]
fn marks_choose_name_and_describe_only_on_request() {
    let marked = |extras: &[Value]| Project::new().with("api.json", document(extras).to_string());
    let named =
        json!({"x-speakeasy-mcp": {"name": "list-trees", "description": "Lists a bed's trees by height."}});
    let project = marked(&[named, json!({"x-speakeasy-mcp": {"disabled": true}}), json!({})]);
    assert_eq!(chosen(&project, ""), "op0 op1 op2");
    assert_eq!(chosen(&project, "--mark x-speakeasy-mcp"), "list-trees op2");
    assert!(project.run("show --mark x-speakeasy-mcp").stdout.contains("by height"));
    assert!(project.run("lint").stdout.contains("`--mark x-speakeasy-mcp` would follow"));
    assert!(!project.run("lint --mark x-speakeasy-mcp").stdout.contains("would follow"));

    assert_eq!(chosen(&marked(&[json!({"x-mcp": {"enabled": true}}), json!({})]), "--mark x-mcp"), "op0");
    assert_eq!(chosen(&marked(&[json!({"x-mcp": false}), json!({})]), "--mark x-mcp"), "op1");
    let mut off_by_default = document(&[json!({"x-mcp": true}), json!({"x-mcp": false}), json!({})]);
    off_by_default["x-mcp"] = false.into();
    assert_eq!(chosen(&Project::new().with("api.json", off_by_default.to_string()), "--mark x-mcp"), "op0");
}

#[test]
fn fix_takes_rules_and_tools_under_only() {
    let project = Project::new().with("tools.json", shelf().to_string());
    project.run("fix --unsafe --only missing-enum,find_author").expect(0);
    let fixed: Value = serde_json::from_str(&project.read("tools.json")).unwrap();
    let has_enum = |tool: &Value| tool.pointer("/inputSchema/properties/mode/enum").is_some();
    assert_eq!(list(&fixed["tools"]).iter().map(has_enum).collect::<Vec<_>>(), [false, true, false]);
}

#[test]
fn source_code_is_chosen_by_name_and_still_compared_whole_with_its_snapshot() {
    let code = "import fastmcp\nmcp = fastmcp.FastMCP()\n@mcp.tool\ndef find_tree():\n    'Finds a tree.'\n\
                @mcp.tool\ndef fell_tree():\n    'Fells a tree.'\n@mcp.tool\ndef sow_seed():\n    'Sows a seed.'\n";
    let tools = json!({"tools": [tool("find_tree", "Finds a tree.", json!({})), tool("fell_tree", "Old words.", json!({}))]});
    let project = Project::new().with("server.py", code).with("orchard.tools.json", tools.to_string());
    assert_eq!(chosen(&project, "server.py --skip find_*"), "fell_tree sow_seed");
    let project = project.with("toolvet.toml", "[servers.orchard]\ncommand = ['none']\nsources = ['*.py']");
    let stale = |flags: &str| {
        let server = project.run(&format!("lint --format json {flags}")).server();
        findings(&server, "stale-snapshot").iter().map(|finding| finding["tool"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(stale("").len(), 2);
    assert_eq!(stale("--only fell_tree"), ["fell_tree"]);
    assert!(stale("--only find_tree").is_empty());
}

#[test]
fn both_sides_of_a_diff_are_chosen() {
    let mut newer = shelf();
    newer["tools"].as_array_mut().unwrap().pop();
    let project = Project::new().with("old.json", shelf().to_string()).with("new.json", newer.to_string());
    project.run("diff old.json new.json --only find_*").expect(0);
    let removed = project.run("diff old.json new.json --only lend_book --format json").expect(1).json();
    assert_eq!(each(&removed["changes"], "tool"), ["lend_book"]);
}

#[test]
fn a_flag_keeps_the_baseline_and_the_ignores_of_the_other_tools() {
    let config = "[[ignore]]\nrule = 'missing-enum'\ntool = 'find_author'";
    let project = Project::new().with("tools.json", shelf().to_string()).with("toolvet.toml", config);
    project.run("lint --write-baseline known.json").expect(0);
    let whole = project.read("known.json");
    assert!(whole.contains("lend_book"));
    let narrowed = project.run("lint --only find_book --baseline known.json --format json").json();
    assert_eq!((&narrowed["baseline"]["fixed"], &narrowed["unused_ignores"]), (&json!([]), &json!([])));
    project.run("lint --only find_book --write-baseline known.json").expect(0);
    assert_eq!(project.read("known.json"), whole);

    // What the config leaves out is not shipped, so its entries can go.
    let project = project.with("toolvet.toml", format!("{config}\n[select]\nonly = ['find_book']"));
    let report = project.run("lint --baseline known.json --format json").json();
    assert!(each(&report["baseline"]["fixed"], "tool").contains(&"lend_book"));
    assert_eq!(list(&report["unused_ignores"]).len(), 1);
}

#[test]
fn a_comment_in_an_unchosen_tool_is_not_called_unused() {
    let text = "tools:\n  - {name: find_book, description: Finds a book., inputSchema: {type: object}}\n  \
                # toolvet: ignore[missing-description] Later.\n  - {name: lend_book, inputSchema: {type: object}}\n";
    let report = Project::new().with("tools.yaml", text).run("lint --only find_book --format json").json();
    assert_eq!(report["unused_ignores"], json!([]));
}

#[test]
fn simulate_skips_the_cases_of_unchosen_tools() {
    let cases = json!([{"query": "books by title", "expected_tool": "find_book"}, {"query": "lend", "expected_tool": "lend_book"}]);
    let project =
        Project::new().with("tools.json", shelf().to_string()).with("cases.json", cases.to_string());
    let outcome = project.run("simulate tools.json --cases cases.json --only find_* --format json").expect(0);
    assert_eq!(each(&outcome.json()["runs"][0]["cases"], "expected_tool"), ["find_book"]);
    assert!(outcome.stderr.contains("skipped 1 case"), "{}", outcome.stderr);
}

#[test]
fn too_many_operations_lead_the_report_with_their_cost_by_tag() {
    let tag = |index: usize| {
        if index < 100 { json!({"tags": ["oaks"]}) } else { json!({"tags": ["<b>|elms"], "summary": ""}) }
    };
    let project =
        Project::new().with("api.json", document(&(0..130).map(tag).collect::<Vec<_>>()).to_string());
    let text = project.run("lint").expect(1).stdout;
    assert!(text.starts_with("warning[too-many-tools]: the document makes 130 tools"), "{text}");
    assert!(text.find("oaks (100 operations)").unwrap() < text.find("error[").unwrap());
    assert!(project.run("lint --format markdown").stdout.contains("| `<b>\\u{7c}elms` | 30 |"));
    assert!(project.run("lint --format html").stdout.contains("&lt;b&gt;|elms"));
    let server = project.run("tokens --format json").server();
    assert_eq!(each(&server["tags"], "tag"), ["oaks", "<b>|elms"]);
    let tokens: u64 = list(&server["tags"]).iter().map(|tag| tag["tokens"].as_u64().unwrap()).sum();
    assert_eq!(server["tokens"], tokens);
    assert!(project.run("lint --tag <b>|elms").stdout.contains("Chosen: 30 of 130 operations"));

    let untagged = Project::new().with("api.json", document(&vec![json!({}); 4]).to_string());
    assert!(untagged.run("tokens").stdout.contains("/v1/beds1* (2 operations)"));
}

#[test]
fn a_finding_names_its_operations_as_the_document_does() {
    let server = nursery().run("lint --format json --tag trees").server();
    let shared = findings(&server, "invalid-default")[0];
    let message = shared["message"].as_str().unwrap();
    assert!(message.contains("`Container.litres`"), "{message}");
    assert!(message.contains("(in `trees/add`, POST /trees, and 1 more operation)"), "{message}");
    assert_eq!(
        shared["operations"],
        json!([
            {"tool": "trees_add", "method": "POST", "path": "/trees", "operation_id": "trees/add"},
            {"tool": "trees_repot", "method": "PATCH", "path": "/trees/{tree_id}", "operation_id": "trees/repot"},
        ])
    );
    let renamed = findings(&server, "name-characters")[0];
    assert_eq!(each(&renamed["operations"], "operation_id"), ["trees/list", "trees/add", "trees/repot"]);
    assert!(renamed["message"].as_str().unwrap().contains("`trees/list` (GET /trees)"), "{renamed}");
}

#[test]
#[ignore = "needs git"]
fn a_revision_keeps_its_own_choice() {
    let changes = |before: &str, after: &str, arguments: &str| {
        let project = Project::new().with("api.json", document(&[json!({}), json!({})]).to_string());
        let project = project.with("toolvet.toml", before).committed().with("toolvet.toml", after);
        let report = project.run(&format!("diff --against HEAD --format json {arguments}")).json();
        each(&report["changes"], "kind").join(" ")
    };
    let (one, both) = ("select.only = ['op0']", "select.only = ['op0', 'op1']");
    for inputs in ["", "api.json"] {
        assert_eq!(changes(both, one, inputs), "tool-removed");
        assert_eq!(changes(one, both, inputs), "tool-added");
        assert_eq!(changes("", one, inputs), "");
        assert_eq!(changes("select.onyl = ['op1']", one, inputs), "");
    }
    assert_eq!(changes(both, one, "--only op1"), "");
    assert_eq!(changes(one, &format!("{one}\nselect.converter = 'fastmcp'"), ""), "");
}

#[test]
fn a_report_never_replaces_a_file_that_the_choice_leaves_out() {
    let overlay = "overlay: 1.0.0\ninfo: {title: T, version: '1'}\nactions: [{target: $.info, remove: true}]";
    let project = nursery()
        .with("shelf.json", shelf().to_string())
        .with("o.yaml", overlay)
        .with("with.toml", "select.overlays = ['o.yaml']");
    for arguments in [
        "lint shelf.json api.yaml --only find_book --report sarif=api.yaml",
        "lint api.yaml --tag typo -o api.yaml",
        "diff shelf.json api.yaml --tag typo -o api.yaml",
        "lint shelf.json --config with.toml -o o.yaml",
    ] {
        project.run(arguments).expect(2);
        assert_eq!(project.read("api.yaml"), fixture("nursery.openapi.yaml"), "{arguments}");
        assert_eq!(project.read("o.yaml"), overlay, "{arguments}");
    }
}

#[test]
fn the_credentials_of_unchosen_tools_stay_hidden() {
    let secret = "Zq8vN2kLp0Xw7Tr4";
    let password = json!({"type": "string", "default": secret});
    let tools = json!([
        tool("sign_in", "Signs a reader in.", json!({"password": password})),
        tool("find_book", "Finds books by their title.", json!({"floor": {"type": "int"}})),
    ]);
    let parameters = json!([{"name": "password", "in": "query", "schema": password}]);
    let target = "$..parameters[?@.schema.default == 'old']";
    let project = Project::new()
        .with("tools.json", tools.to_string())
        .with("api.json", document(&[json!({}), json!({"parameters": parameters})]).to_string())
        .with("o.json", json!({"overlay": "1.0.0", "info": {"title": "T", "version": "1"}, "actions": [{"target": target, "remove": true}]}).to_string());
    for arguments in [
        "fix tools.json --diff --only find_book",
        "show api.json --format openapi --only op0 --overlay o.json",
    ] {
        let outcome = project.run(arguments).expect(0);
        assert!(outcome.stdout.contains("****"), "{}", outcome.stdout);
        assert!(!outcome.stdout.contains(secret) && !outcome.stderr.contains(secret), "{arguments}");
    }
}

#[test]
fn fix_edits_nothing_on_a_mistyped_choice_and_renames_in_unchosen_tools_too() {
    let tools = json!([
        tool("lend.a book", "Lends a book to a reader, and returns the loan.", json!({})),
        tool("renew_loan", "Renews a loan. Call `lend.a book` first.", json!({})),
    ]);
    let project = Project::new().with("tools.json", tools.to_string()).with("broken.json", "{");
    let refusal = project.run("fix tools.json broken.json --unsafe --skip lend.a*bok").expect(2).stderr;
    assert!(refusal.contains("bok"), "{refusal}");
    assert_eq!(project.read("tools.json"), tools.to_string());
    project.run("fix tools.json --unsafe --skip renew_loan").expect(0);
    assert!(project.read("tools.json").contains("Call `lend_a_book` first"));
}

#[test]
fn a_route_follows_its_own_operation() {
    let listing =
        |id: &str| json!({"get": {"operationId": id, "summary": "Lists the trees of the orchard."}});
    let search = json!([{"name": "search", "in": "query", "schema": {"type": "array"}}]);
    let paths = json!({
        "/trees/all": listing("getTrees"),
        "/trees": listing("get_trees"),
        "/search": {"get": {"operationId": "search", "parameters": search}},
    });
    let server = crate::support::lint(&json!({"openapi": "3.1.0", "paths": paths}));
    let messages = each(&server["findings"], "message");
    let has_both = |message: &&str| message.contains("(GET /trees)") && message.contains("(GET /trees/all)");
    assert!(messages.iter().any(has_both), "{messages:?}");
    assert!(messages.iter().any(|message| message.starts_with("`search` of `search` (GET")), "{messages:?}");
}
