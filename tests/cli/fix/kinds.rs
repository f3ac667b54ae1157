//! The result of each fix, and the inputs that no fix may change.

use super::*;
use crate::faults::{faults, tools_of};

#[test]
fn each_listed_fault_gets_its_fix_and_an_unsafe_one_only_on_request() {
    let rows: Vec<Value> = serde_yaml_ng::from_str(&fixture("fixes.yaml")).unwrap();
    let document = |row: &Value, key: &str| match row.get("parameter") {
        Some(fault) => with_parameter(row.get(key).unwrap_or(fault).clone()),
        None => json!({"tools": tools_of(row.get(key).unwrap_or(&row["tool"]))}),
    };
    for row in rows {
        let faulty = document(&row, "neither");
        assert_eq!(fixed(&faulty, ""), document(&row, "safe"), "{row}");
        let further = if row.get("unsafe").is_some() { "unsafe" } else { "safe" };
        assert_eq!(fixed(&faulty, "--unsafe"), document(&row, further), "{row}");
    }
}

#[test]
fn no_fault_of_the_fixtures_is_made_worse() {
    let spellings = |file| faults(file).into_iter().flat_map(|fault| list(&fault["faulty"]).to_vec());
    let with_name = |(n, mut tool): (usize, Value)| {
        tool["name"] = json!(format!("find_{n}"));
        tool
    };
    let parameters = spellings("parameters").map(|schema| with_parameter(schema)["tools"][0].take());
    let tools = parameters
        .chain(spellings("tools").flat_map(|spelling| tools_of(&spelling)))
        .enumerate()
        .map(with_name);
    let document = json!({"tools": tools.collect::<Value>()});
    for flags in ["", "--unsafe"] {
        assert_ne!(fixed(&document, flags), document);
    }
}

#[test]
fn many_fixes_in_one_object_are_made_in_one_run() {
    let flagged: Value =
        (0..300).map(|n| (format!("p{n}"), json!({"type": "str", "required": true}))).collect();
    let mut document = json!([tool("find_book", DESCRIPTION, flagged)]);
    document[0]["inputSchema"]["properties"]["p0"]["enum"] = json!(["a"; 300].as_slice());
    let schema = &fixed(&document, "--unsafe")[0]["inputSchema"];
    assert_eq!(
        (list(&schema["required"]).len(), &schema["properties"]["p0"]),
        (300, &json!({"type": "string", "enum": ["a"]}))
    );
}

#[test]
fn any_number_of_stray_parameters_is_moved_in_one_run() {
    let strays: serde_json::Map<_, _> =
        (0..22).map(|n| (format!("is_on_shelf_{n}"), json!({"type": "boolean"}))).collect();
    let mut shelves =
        json!({"type": "object", "description": "Where the book must stand.", "properties": {}});
    shelves.as_object_mut().unwrap().extend(strays.clone());
    let tools = fixed(&json!([tool("find_book", DESCRIPTION, json!({"shelves": shelves}))]), "--unsafe");
    assert_eq!(tools[0]["inputSchema"]["properties"]["shelves"]["properties"], json!(strays));
}

#[test]
fn draft_4_stays_where_draft_7_would_read_more() {
    let mut document =
        with_parameter(json!({"type": "number", "minimum": 0, "exclusiveMinimum": true, "const": 3}));
    document["tools"][0]["inputSchema"]["$schema"] = json!("http://json-schema.org/draft-04/schema#");
    assert_eq!(fixed(&document, ""), document);
}

#[test]
fn a_request_chooses_a_renamed_tool_by_its_new_name() {
    let request = |name: &str| {
        let function = json!({"name": name, "description": DESCRIPTION, "parameters": {"type": "object", "properties": {}}});
        json!({"tools": [{"type": "function", "function": function}], "tool_choice": {"type": "function", "function": {"name": name}}})
    };
    assert_eq!(fixed(&request("books.find"), "--unsafe"), request("books_find"));
}

#[test]
fn the_config_and_only_choose_the_fixes() {
    let document = with_parameter(json!({"type": "int", "enum": [1, 1], "title": "P"}));
    let after = |config: &str, flags: &str| {
        let project = Project::new().with("tools.json", document.to_string()).with("toolvet.toml", config);
        project.run(&format!("fix {flags}")).expect(0);
        serde_json::from_str::<Value>(&project.read("tools.json")).unwrap()
    };
    let only_the_type = with_parameter(json!({"type": "integer", "enum": [1, 1], "title": "P"}));
    assert_eq!(after("rules.duplicate-enum-value = 'off'", ""), only_the_type);
    assert_eq!(after("[[ignore]]\nrule = 'duplicate-enum-value'", ""), only_the_type);
    assert_eq!(after("", "--unsafe --only invalid-schema"), only_the_type);
    assert_eq!(
        after("", "--unsafe --only boilerplate"),
        with_parameter(json!({"type": "int", "enum": [1, 1]}))
    );
    run("fix fixtures/library.json --diff --only invalid-shema")
        .assert_refused("did you mean `invalid-schema`?");
}

#[test]
fn a_fix_that_would_lower_the_score_is_held_back_and_the_others_are_made() {
    let names = ["find.book", "find_book", "lend.book"];
    let tools: Vec<_> = names.iter().zip(list(&library()["tools"])).map(|(name, old)| {
        json!({"name": name, "description": old["description"], "inputSchema": {"type": "object", "properties": {}}})
    }).collect();
    let project = Project::new().with("tools.json", json!(tools).to_string());
    let text = project.run("fix --unsafe").expect(0).stdout;
    assert!(text.contains("not made tools.json:1:3: Rename `find.book` to `find_book`, since"), "{text}");
    assert_eq!(
        each(&project.run("lint --format json").server()["tools"], "name"),
        ["find.book", "find_book", "lend_book"]
    );
}

#[test]
fn lint_marks_what_is_fixable_and_sarif_carries_the_edit() {
    let text = serde_json::to_string_pretty(&with_parameter(
        json!({"description": "é📚\u{200b}", "type": "int", "enum": [1, 1]}),
    ))
    .unwrap();
    let project = Project::new().with("tools.json", &text);
    assert!(project.run("lint").stdout.contains("Fixable: 3 with `toolvet fix`\n"));
    let server = project.run("lint --format json").server();
    assert_eq!(
        findings(&server, "invalid-schema")[0]["fix"],
        json!({"safe": true, "summary": "Write `\"integer\"`"})
    );

    let log = project.run("lint --format sarif").json();
    let changes = list(&log["runs"][0]["results"])
        .iter()
        .filter_map(|result| result.pointer("/fixes/0/artifactChanges/0/replacements"));
    let offset = |region: &Value, end: &str| {
        let [line, column] =
            ["Line", "Column"].map(|unit| region[format!("{end}{unit}")].as_u64().unwrap() as usize - 1);
        text.split_inclusive('\n').take(line).map(|line| line.chars().count()).sum::<usize>() + column
    };
    let mut replacements: Vec<_> = changes.flat_map(list).collect();
    replacements.sort_by_key(|replacement| std::cmp::Reverse(offset(&replacement["deletedRegion"], "start")));
    let mut characters: Vec<char> = text.chars().collect();
    for replacement in replacements {
        let [start, end] = ["start", "end"].map(|end| offset(&replacement["deletedRegion"], end));
        characters.splice(start..end, replacement["insertedContent"]["text"].as_str().unwrap().chars());
    }
    project.run("fix").expect(0);
    assert_eq!(String::from_iter(characters), project.read("tools.json"));
}
