//! A repeated edit is one entry, and the entries that break a call come first.

use super::*;

/// One tool for each name, all with these parameters.
pub(super) fn server(names: &[&str], properties: Value) -> Value {
    let tool = |name: &&str| tool(name, &format!("Look up the {name} of an orchard."), properties.clone());
    json!({"tools": names.iter().map(tool).collect::<Value>()})
}

pub(super) fn depth(most: u32) -> Value {
    json!({"depth": {"type": "integer", "description": "How many levels to descend.", "maximum": most}})
}

/// The tools of each group.
fn groups(report: &Value) -> Vec<Value> {
    let groups = report.get("groups").map_or(&[][..], list);
    groups.iter().map(|group| group["tools"].clone()).collect()
}

/// The groups of tools `t0`, `t1` and so on, each of which has one pair of values for this field.
fn groups_of(pointer: &str, pairs: &[[Value; 2]]) -> Vec<Value> {
    let side = |side: usize| {
        let tool = |(index, pair): (usize, &[Value; 2])| {
            let mut tool = tool(&format!("t{index}"), "Store the given value for later use.", json!({}));
            *tool.pointer_mut(pointer).unwrap() = pair[side].clone();
            tool
        };
        json!({"tools": pairs.iter().enumerate().map(tool).collect::<Value>()})
    };
    groups(&report(&side(0), &side(1)))
}

#[test]
fn one_fingerprint_accepts_a_repeated_edit_and_so_do_those_of_its_changes() {
    let names = ["rows", "soil", "trees"];
    let [old, new] = [9, 3].map(|most| server(&names, depth(most)));
    let found = report(&old, &new);
    let group = found["groups"][0]["fingerprint"].as_str().unwrap();
    let own = each(&found["changes"], "fingerprint");
    assert_eq!((groups(&found), each(&found["changes"], "group")), (vec![json!(names)], vec![group; 3]));
    assert_eq!(found["groups"][0]["changes"], json!(own));

    let accept =
        |new: &Value, list: &str| project(&old, new).run(&format!("diff old.json new.json --accept {list}"));
    for all in [group.to_owned(), own.join(",")] {
        let passed = accept(&new, &all).expect(0);
        assert!(passed.stdout.contains("(accepted)") && passed.stderr.is_empty(), "{}", passed.stderr);
    }
    assert!(accept(&new, own[1]).expect(1).stdout.contains("(1 of 3 accepted)"));
    accept(&reversed(&new, "tools"), group).expect(0);
}

#[test]
fn the_same_edit_in_a_further_tool_is_not_accepted() {
    let [old, later] = [9, 3].map(|most| server(&["rows", "soil", "trees"], depth(most)));
    let mut new = later.clone();
    new["tools"][2] = old["tools"][2].clone();
    let group = report(&old, &new)["groups"][0]["fingerprint"].take();
    let accept = format!("diff old.json new.json --accept {}", group.as_str().unwrap());
    project(&old, &new).run(&accept).expect(0);
    assert!(project(&old, &later).run(&accept).expect(1).stderr.contains("no change has the fingerprint"));
}

#[test]
fn every_format_for_people_shows_a_repeated_edit_once() {
    let [old, new] = [9, 3].map(|most| server(&["rows", "soil", "trees"], depth(most)));
    let group = report(&old, &new)["groups"][0]["fingerprint"].as_str().unwrap().to_owned();
    let project = project(&old, &new);
    let output = |flags: &str| project.run(&format!("diff old.json new.json {flags}")).expect(1).stdout;
    for format in ["text", "text --quiet", "markdown", "github", "gitlab", "sarif"] {
        let text = output(&format!("--format {format}"));
        assert_eq!((text.matches("maximum: 3").count(), text.matches("3 tools (").count()), (1, 1), "{text}");
    }
    assert!(output("").contains("Breaking for calls: 3 changes in 1 entry"));
    assert!(output("").contains(r#"now refused by rows: {"depth": 4}"#));
    let verbose = output("--verbose");
    assert!(each(&report(&old, &new)["changes"], "fingerprint").iter().all(|own| verbose.contains(own)));
    let junit = output("--format junit");
    assert_eq!((junit.matches("<failure").count(), junit.matches(&group).count()), (3, 3));
}

#[test]
fn texts_fold_only_if_the_same_words_mean_the_same() {
    let texts = |pairs: &[[&str; 2]]| {
        groups_of("/description", &pairs.iter().map(|pair| pair.map(Value::from)).collect::<Vec<_>>())
    };
    let folded = [
        [
            ["Plant a tree.", "Plant a tree. Needs a signed permit."],
            ["Fell it.", "Fell it. Needs a signed permit."],
        ],
        [
            ["Call find_tree first.", "Call seek_tree first."],
            ["Ids come from `find_tree`.", "Ids come from `seek_tree`."],
        ],
        [
            ["See https://a.example/v1/plant now.", "See https://a.example/v2/plant now."],
            ["Read [a/b](https://a.example/v1/x/fell).", "Read [a/b](https://a.example/v2/x/fell)."],
        ],
    ];
    for pairs in folded {
        assert_eq!(texts(&pairs), [json!(["t0", "t1"])], "{pairs:?}");
    }
    let apart = [
        [
            ["It does ask first.", "It does not ask first."],
            ["It does delete rows.", "It does not delete rows."],
        ],
        [["Waits 30 seconds.", "Waits 90 seconds."], ["Returns 30 trees.", "Returns 90 trees."]],
        [["Plant.", "Plant. Needs a signed permit."], ["Fell it.", "Fell all. Needs a signed permit."]],
        [
            ["See https://a.example/v1/x", "See https://a.example/v2/x"],
            ["See https://a.example/v1/y", "See https://b.example/v2/y"],
        ],
    ];
    for pairs in apart {
        assert!(texts(&pairs).is_empty(), "{pairs:?}");
    }
}

#[test]
fn schemas_fold_only_if_the_same_thing_changes_in_the_same_way() {
    let properties = |pairs: &[[Value; 2]]| groups_of("/inputSchema/properties", pairs);
    let bound =
        |name: &str, most: u32| [9, most].map(|most| json!({name: {"type": "integer", "maximum": most}}));
    assert_eq!(
        properties(&[bound("max_depth", 3), bound("maxDepth", 3), bound("max_depth", 4), bound("age", 3)]),
        [json!(["t0", "t1"])]
    );
    let without_id = |owner: &str| {
        [json!({"id": {"type": "string"}, "a": {}}), json!({"a": {}})]
            .map(|inner| json!({owner: {"properties": inner}}))
    };
    assert_eq!(properties(&["tree", "row", "tree"].map(without_id)), [json!(["t0", "t2"])]);
    let losing_oak = |name: &str, other: &str| {
        [json!(["oak", other]), json!([other])].map(|values| json!({name: {"enum": values}}))
    };
    assert_eq!(
        properties(&[losing_oak("from", "elm"), losing_oak("to", "elm"), losing_oak("barrel", "steel")]),
        [json!(["t0", "t1"])]
    );
    let example = |name: &str, values: [&str; 2]| {
        values.map(|value| json!({name: {"type": "string", "examples": [value]}}))
    };
    let examples = [
        example("planted", ["2030-01-01T10:00:01Z", "2030-02-01T10:00:05Z"]),
        example("felled", ["2030-01-01T10:00:02Z", "2030-02-01T10:00:07Z"]),
        example("pruned", ["2030-01-01T10:00:02Z", "2030-02-01"]),
    ];
    assert_eq!(properties(&examples), [json!(["t0", "t1"])]);
}

#[test]
fn each_lost_tool_stands_alone_and_every_new_name_is_shown() {
    let new_names = ["a", "b", "c", "d", "e", "f", "g", "h"];
    let mut new = server(&new_names, json!({}));
    let extra: Value =
        new_names.iter().map(|name| (format!("by_{name}"), json!({"type": "string"}))).collect();
    new["tools"].as_array_mut().unwrap().push(server(&["kept"], extra)["tools"][0].take());
    let mut old = server(&["rows", "soil", "kept"], depth(9));
    old["tools"][2]["inputSchema"]["properties"] = json!({});
    let text = project(&old, &new).run("diff old.json new.json").stdout;
    assert!(text.starts_with("Breaking for calls: 2 changes\n"), "{text}");
    assert!(
        text.contains("Compatible: 16 changes in 2 entries") && text.contains("            h\n"),
        "{text}"
    );
    assert!(text.contains("`by_g` and `by_h` are new, and optional"), "{text}");
}

fn api(status: Value, most: u32, tags: Value) -> Value {
    let tree = json!({"type": "object", "properties": {"status": {"type": "string", "enum": status}}});
    let returns_tree = json!({"200": {"description": "The tree.", "content": {
        "application/json": {"schema": {"$ref": "#/components/schemas/Tree"}}}}});
    let limit = json!({"name": "limit", "in": "query", "schema": {"type": "integer", "maximum": most}});
    json!({"openapi": "3.0.3", "info": {"title": "Orchard", "version": "1"}, "components": {"schemas": {"Tree": tree}},
    "paths": {
        "/tree": {"get": {"operationId": "a/tree", "summary": "Get the oldest tree.", "tags": ["agent"], "responses": returns_tree}},
        "/rows": {"get": {"operationId": "rows", "summary": "List the rows.", "tags": tags, "parameters": [limit], "responses": {}}},
    }})
}

#[test]
fn what_breaks_a_call_leads_and_is_named_as_the_api_names_it() {
    let [old, new] = [api(json!(["alive"]), 9, json!([])), api(json!(["alive", "felled"]), 3, json!([]))];
    let text = project(&old, &new).run("diff old.json new.json").stdout;
    let parts = [
        "Breaking for calls: 1 change\n\nGET /rows (rows)",
        "Breaking for results only: 1 change\n\nGET /tree (a/tree)",
        "in the component `Tree`",
        "1 breaking change to calls and 1 breaking change to results only",
    ];
    assert!(parts.map(|part| text.find(part).unwrap_or_else(|| panic!("{part}\n{text}"))).is_sorted());
    let change = report(&old, &new)["changes"][0].take();
    assert_eq!(
        json!([change["operation"], change["component"], change["in_output"]]),
        json!([{"method": "GET", "path": "/tree", "operation_id": "a/tree"}, "Tree", true])
    );
}

#[test]
fn an_alternative_is_not_named_after_its_position_in_a_union() {
    let with_branches = |branches: Value| {
        let mut api = api(json!(["alive"]), 9, json!([]));
        let shape = |name: &str| json!({"type": "object", "properties": {name: {"type": "string"}}, "required": [name]});
        api["components"]["schemas"]["Plant"] =
            json!({"oneOf": [shape("trunk"), shape("stem"), shape("frond")]});
        let to = |index: &Value| json!({"$ref": format!("#/components/schemas/Plant/oneOf/{index}")});
        api["components"]["schemas"]["Tree"] =
            json!({"anyOf": list(&branches).iter().map(to).collect::<Value>()});
        api
    };
    let found = report(&with_branches(json!([0, 1])), &with_branches(json!([0, 1, 2])));
    assert_eq!(each(&found["changes"], "message"), ["`output` may now also be an object with `frond`"]);
}

#[test]
fn a_new_fault_in_many_tools_is_one_entry() {
    let [old, new] = [json!(1), json!("deep")].map(|default| {
        let mut properties = depth(9);
        properties["depth"]["default"] = default;
        server(&["rows", "soil"], properties)
    });
    let project = project(&old, &new).with("toolvet.toml", "[rules]\ninvalid-default = 'error'");
    let found = project.run("diff old.json new.json --format json").json();
    let mut kinds = each(&found["groups"], "kind");
    kinds.sort_unstable();
    assert_eq!(kinds, ["default-changed", "new-finding"], "{found}");
}

#[test]
fn an_operation_that_left_the_choice_does_not_seem_deleted() {
    let [tagged, untagged] = [json!(["agent"]), json!([])].map(|tags| api(json!(["alive"]), 9, tags));
    let change = |old: &Value, new: &Value| {
        project(old, new).run("diff old.json new.json --tag agent --format json").json()["changes"][0].take()
    };
    let left = change(&tagged, &untagged);
    assert_eq!(left["message"], "the tool still exists, but is no longer chosen: it lost the tag `agent`");
    assert_eq!(left["impact"], "breaking");
    assert_eq!(
        change(&untagged, &tagged)["message"],
        "the tool already existed, and is now chosen: it gained the tag `agent`"
    );
    let mut deleted = tagged.clone();
    deleted["paths"].as_object_mut().unwrap().remove("/rows");
    assert_eq!(change(&tagged, &deleted)["message"], "the tool was removed");
}
