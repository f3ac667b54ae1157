//! What lint and diff say of values that exist only when the code runs.

use serde_json::{Value, json};

use crate::support::*;

const PYTHON_START: &str = "import os\n\nfrom mcp.server.fastmcp import FastMCP\n\
                            import catalogue_plugins\n\nmcp = FastMCP(\"library\")\n\n";
const TYPESCRIPT_START: &str = "import { McpServer } from \"@modelcontextprotocol/sdk/server/mcp.js\";\n\
                                import { z } from \"zod\";\nimport * as plugins from \"catalogue-plugins\";\n\n\
                                const server = new McpServer({ name: \"library\", version: \"1\" });\n";

fn python(tools: &str) -> String {
    PYTHON_START.to_owned() + tools
}

fn typescript(tools: &str) -> String {
    TYPESCRIPT_START.to_owned() + tools
}

/// `find_book`, with a description that is unknown.
fn find_book(parameters: &str) -> String {
    python(&format!("@mcp.tool(description=catalogue_plugins.text())\ndef find_book({parameters}): ...\n"))
}

fn linted(file: &str, code: &str) -> Value {
    Project::new().with(file, code).run(&format!("lint {file} --format json")).server()
}

/// The decision, and each change as "impact kind".
fn compared(extension: &str, old: &str, new: &str) -> (String, Vec<String>) {
    let [old_file, new_file] = ["old", "new"].map(|side| format!("{side}/server.{extension}"));
    let project = Project::new().with(&old_file, old).with(&new_file, new);
    let report = project.run(&format!("diff {old_file} {new_file} --format json")).json();
    let changes = &report["changes"];
    let pairs = each(changes, "impact").into_iter().zip(each(changes, "kind"));
    (
        report["decision"].as_str().unwrap().to_owned(),
        pairs.map(|(impact, kind)| format!("{impact} {kind}")).collect(),
    )
}

#[test]
fn an_unknown_description_may_explain_the_parameters() {
    let server = linted("server.py", &find_book("wing: str"));
    for rule in ["missing-description", "parameter-description"] {
        assert!(findings(&server, rule).is_empty(), "{server}");
    }
    assert!(server["coverage"]["parameters_described"].is_null(), "{server}");
}

#[test]
fn a_tool_with_an_unknown_schema_still_needs_a_description() {
    let code = typescript(
        "server.registerTool(\"find_book\", { inputSchema: plugins.shape() }, async () => ({}));\n",
    );
    let server = linted("server.ts", &code);
    assert_eq!(each(&alarms(&server), "rule"), ["missing-description"]);
}

#[test]
fn an_unknown_default_leaves_its_parameter_checked() {
    let code = python(
        "@mcp.tool()\ndef find_book(wing: str = os.environ[\"WING\"]):\n    \
         \"\"\"Search the catalogue, and return each match with its shelf mark.\"\"\"\n",
    );
    assert_eq!(findings(&linted("server.py", &code), "parameter-description").len(), 1);
}

#[test]
fn a_server_that_is_mostly_unknown_has_no_grade_and_meets_no_minimum_score() {
    let code = typescript(
        "server.registerTool(\"find_book\", { description: plugins.text(), inputSchema: plugins.shape() }, \
         async () => ({}));\n",
    );
    let server = linted("server.ts", &code);
    assert_eq!((&server["grade"], &server["known_percent"]), (&json!("?"), &json!(10)));
    let outcome = Project::new().with("server.ts", code).run("lint server.ts --min-score 50").expect(1);
    assert!(outcome.stdout.contains("too little for a grade"), "{}", outcome.stdout);
}

#[test]
fn the_same_code_with_an_unknown_part_needs_review() {
    let code = find_book("title: str");
    assert_eq!(compared("py", &code, &code), ("review".to_owned(), vec!["risky unproven".to_owned()]));
}

#[test]
fn a_certain_break_beside_an_unknown_part_is_breaking() {
    let (decision, changes) = compared("py", &find_book("title: str, author: str"), &find_book("title: str"));
    assert_eq!(decision, "blocked");
    assert_eq!(changes, ["breaking parameter-removed", "risky unproven"]);
}

#[test]
fn values_that_become_unknown_are_not_removed() {
    let tool = |values: &str| {
        typescript(&format!(
            "server.tool(\"find_book\", \"Find a book.\", {{ binding: z.enum({values}) }}, async () => ({{}}));\n"
        ))
    };
    let (_, changes) =
        compared("ts", &tool("[\"cloth\", \"paper\"]"), &tool("[\"cloth\", ...plugins.bindings()]"));
    assert_eq!(changes, ["risky unproven"]);
}

#[test]
fn a_tool_that_may_be_among_unknown_tools_or_becomes_conditional_is_risky() {
    let add = |name: &str| format!("server.tool({name}, \"Find a book.\", async () => ({{}}));\n");
    let with = |second: &str| typescript(&(add("\"find_book\"") + second));
    let old = with(&add("\"lend_book\""));
    for new in [add("plugins.name()"), format!("if (process.env.LENDING) {}", add("\"lend_book\""))] {
        let (decision, changes) = compared("ts", &old, &with(&new));
        assert_eq!(decision, "review", "{new}");
        assert!(changes.iter().all(|change| change == "risky unproven"), "{changes:?}");
    }
}

#[test]
fn an_attribute_that_python_refuses_to_set_on_a_builtin_is_not_read_back() {
    let code = python(
        "try:\n    str.doc = 'TODO'\nexcept TypeError:\n    pass\n\n\
         @mcp.tool(description=getattr(str, 'doc', 'Search the catalogue.'))\ndef find_book(): ...\n",
    );
    let server = linted("server.py", &code);
    assert_eq!(each(&server["unknown"], "tool"), ["find_book"]);
    assert!(findings(&server, "placeholder-description").is_empty());
}
