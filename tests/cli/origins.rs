//! Findings point at the line of source code, and their help uses the terms of its schema library.

use std::collections::BTreeMap;

use proptest::{prelude::*, strategy::ValueTree, test_runner::TestRunner};
use serde_json::{Value, json};

use crate::support::*;

const DESCRIPTION: &str = "Find books in the catalogue by their title.";
/// Columns count characters, and `é` takes two bytes.
const WITH_WIDE_CHARACTER: &str = r#"from fastmcp import Context, FastMCP
from pydantic import Field
mcp = FastMCP("library")
@mcp.tool
def find_book(
    é: Context, order: str = Field(None, description="One of 'now' or 'queued'."),
):
    """Find books in the catalogue by their title."""
"#;

/// A project with rules that report every tool and parameter, so that each shows its origin.
pub(crate) fn marking(project: Project) -> Project {
    ["tool", "parameter"].into_iter().fold(project, |project, scope| {
        let rule =
            format!("{{id: mark/{scope}, on: {scope}, assert: {{field: name, equals: ''}}, message: here}}");
        project.with(&format!("marks/{scope}.yaml"), rule)
    })
}

/// Each origin is listed under the tool's name, followed by the path if it is a parameter's.
pub(crate) fn origins(server: &Value) -> BTreeMap<(String, String), Value> {
    let marks = ["mark/tool", "mark/parameter"].into_iter().flat_map(|rule| findings(server, rule));
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    marks.map(|mark| ((text(&mark["tool"]), text(&mark["path"])), mark["origin"].clone())).collect()
}

fn project() -> Project {
    let shelf =
        json!({"type": "object", "properties": {"row": {"type": "integer"}, "title": {"type": "string"}}});
    let tools = json!([tool("find_book", DESCRIPTION, json!({"title": {"type": "string"}, "shelf": shelf}))]);
    marking(Project::new().with("tools.json", tools.to_string()))
}

fn cases() -> BTreeMap<String, BTreeMap<String, String>> {
    serde_yaml_ng::from_str(&fixture("origins.yaml")).unwrap()
}

#[test]
fn each_style_of_source_code_is_placed_at_its_line_or_nowhere() {
    let mut faults = Vec::new();
    for ((case, files), line_end) in cases().iter().flat_map(|case| [(case, "\n"), (case, "\r\n")]) {
        let (mut project, mut expected) = (project(), BTreeMap::new());
        for (name, text) in files {
            let lines = text.lines().zip(1..).map(|(line, number)| {
                let (code, marks) =
                    line.rsplit_once("  @").filter(|(code, _)| !code.trim().is_empty()).unwrap_or((line, ""));
                expected.extend(marks.split(" @").map(|mark| (mark, json!([format!("src/{name}"), number]))));
                code.to_owned() + line_end
            });
            project = project.with(&format!("src/{name}"), lines.collect::<String>());
        }
        let found =
            origins(&project.run("lint tools.json --sources src --rules marks --format json").server());
        for (path, marks) in [
            ("", &[][..]),
            ("title", &["title"]),
            ("shelf", &["shelf"]),
            ("shelf.row", &["shelf.row", "shelf"]),
        ] {
            let origin = &found[&("find_book".to_owned(), path.to_owned())];
            let place = origin.is_object().then(|| json!([origin["file"], origin["line"]]));
            let wanted = marks.iter().chain(&["find_book"]).find_map(|mark| expected.get(mark));
            if place.as_ref() != wanted {
                faults.push(format!("{case}: `{path}` is at {place:?}, not {wanted:?}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn source_code_that_is_cut_anywhere_is_read() {
    let files: Vec<(String, String)> = cases().into_values().flatten().collect();
    let cuts = prop::collection::vec(
        (0..files.len(), any::<prop::sample::Index>(), any::<prop::sample::Index>()),
        40,
    );
    let mut runner = TestRunner::deterministic();
    for _ in 0..10 {
        let pieces = cuts.new_tree(&mut runner).unwrap().current().into_iter().enumerate();
        let project = pieces.fold(project(), |project, (number, (file, from, to))| {
            let (name, text) = &files[file];
            let [from, to] = [from, to].map(|at| at.index(text.len()));
            project.with(&format!("src/{number}/{name}"), format!("{}é\\{}", &text[..from], &text[to..]))
        });
        project.run("lint tools.json --sources src --rules marks").expect(0);
    }
}

#[test]
fn every_format_prefers_the_origin_and_json_has_both() {
    let order = json!({"type": "string", "description": "One of 'now' or 'queued'."});
    let project = Project::new()
        .with("tools.json", json!({"_toolvet": {"version": 1}, "tools": [tool("find_book", DESCRIPTION, json!({"order": order}))]}).to_string())
        .with("server.py", WITH_WIDE_CHARACTER)
        .with("toolvet.toml", "[servers.library]\ncommand = ['false']\nsources = ['*.py']\nsnapshot = 'tools.json'");
    let server = project.run("lint --format json").server();
    let finding = findings(&server, "missing-enum")[0];
    assert_eq!(finding["origin"], json!({"file": "server.py", "line": 6, "column": 17}));
    assert_eq!((&finding["file"], &finding["fix"]), (&json!("tools.json"), &Value::Null));
    let text = project.run("lint").stdout;
    assert!(
        text.contains("--> server.py:6:17\n") && text.contains("6 |     é: Context, order: str"),
        "{text}"
    );
    assert!(
        project
            .run("lint --format github")
            .stdout
            .contains("file=server.py,line=6,endLine=6,col=17,endColumn=")
    );
    let sarif = project.run("lint -q --format sarif").json();
    let place = &sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(
        (&place["artifactLocation"]["uri"], &place["region"]["startLine"]),
        (&json!("server.py"), &json!(6))
    );
    project
        .run("fix tools.json")
        .assert_refused("this is a snapshot, so a fix here would be lost; edit `server.py`");
    assert!(project.run("fix --unsafe").expect(0).stderr.contains("run `toolvet snapshot` afterwards"));
    assert!(project.read("server.py").contains("Literal[") && !project.read("tools.json").contains("enum"));
    project.run("lint -o server.py").assert_refused("may not overwrite");
}

#[test]
fn help_speaks_of_the_library_that_made_the_schema() {
    let help = |more: Value, title: Option<&str>| {
        let mut order = json!({"type": "string", "description": "One of 'now' or 'queued'."});
        title.into_iter().for_each(|title| order["title"] = title.into());
        let mut tool = tool("find_book", DESCRIPTION, json!({"loan_order": order, "q": {"title": "Q"}}));
        tool["inputSchema"].as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        let server = lint(&json!([tool]));
        ["missing-enum", "untyped-parameter"]
            .map(|rule| findings(&server, rule)[0]["help"].as_str().unwrap().to_owned())
    };
    let draft = "http://json-schema.org/draft-07/schema#";
    let pydantic = help(json!({"title": "find_bookArguments"}), Some("Loan Order"));
    assert!(
        pydantic[0].contains(r#"`Literal["now", "queued"]`"#) && pydantic[1].contains("Pydantic"),
        "{pydantic:?}"
    );
    let zod = help(json!({"additionalProperties": false, "$schema": draft}), None);
    assert!(zod[0].contains(r#"`z.enum(["now", "queued"])`"#) && zod[1].contains("z.any()"), "{zod:?}");
    for by_hand in
        [help(json!({"$schema": draft}), None), help(json!({"title": "Search"}), Some("The order"))]
    {
        assert!(by_hand[0].starts_with("Add `\"enum\"") && !by_hand[1].contains("With"), "{by_hand:?}");
    }
}
