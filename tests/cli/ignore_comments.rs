//! Comments that ignore a finding. The cases for what a comment covers are in `fixtures/ignore-comments.yaml`.

use std::time::Instant;

use serde_json::{Value, json};

use crate::{origins::marking, support::*, watch::Watching};

const PYTHON_START: &str =
    "from fastmcp import FastMCP; from pydantic import BaseModel; mcp = FastMCP('garden')\n";
const TYPESCRIPT_START: &str = "import {McpServer} from '@modelcontextprotocol/sdk/server/mcp.js'; \
                                import {z} from 'zod'; const server = new McpServer({name: 'garden'});\n";
/// `COMMENT` stands above a parameter whose fault is an error that `fix` can mend.
const TOOLS: &str = "\
- name: sow_seed
  description: Sows one seed in a bed, and returns the day on which it should sprout.
  inputSchema:
    type: object
    properties:
      COMMENT
      depth: {type: int, description: How deep the seed goes in millimetres.}
";
const IGNORE: &str = "# toolvet: ignore[invalid-schema] -- Our client wants it.  # other: directive";

fn tools(comment: &str) -> String {
    TOOLS.replace("COMMENT", comment)
}

fn with_comment(comment: &str) -> Project {
    Project::new().with("tools.yaml", tools(comment))
}

/// What the marking rules still report, and each `prompt-injection`.
fn left(report: &Value) -> Vec<String> {
    let all = list(&report["servers"]).iter().flat_map(|server| list(&server["findings"]));
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let name = |finding: &Value| match finding["rule"].as_str()? {
        "mark/tool" => Some(text(&finding["tool"])),
        "mark/parameter" => Some(format!("{} {}", text(&finding["tool"]), text(&finding["path"]))),
        rule @ ("prompt-injection" | "similar-tools") => Some(rule.to_owned()),
        _ => None,
    };
    let mut names: Vec<String> = all.filter_map(name).collect();
    names.sort();
    names
}

/// Describes how the case fails, if it does.
fn failure(case: &Value, save: fn(String) -> String) -> Option<String> {
    let mut project = marking(Project::new());
    let mut added_lines = 0;
    for (name, text) in case["files"].as_object().unwrap() {
        let start = match name.as_str() {
            "server.py" => PYTHON_START,
            "server.ts" => TYPESCRIPT_START,
            _ => "",
        };
        added_lines += start.lines().count() as u64;
        project = project.with(name, save(format!("{start}{}", text.as_str().unwrap())));
    }
    let outcome = project.run("lint --rules marks --fail-on never --format json");
    let report = outcome.json();
    let mut expected: Vec<&str> = list(&case["left"]).iter().map(|name| name.as_str().unwrap()).collect();
    expected.sort_unstable();
    let (warnings, expected_warnings) =
        (list(&report["unused_ignores"]), case["warnings"].as_array().map_or(&[][..], Vec::as_slice));
    let is_expected = |(warning, expected): (&Value, &Value)| {
        let words = expected[1].as_str().unwrap();
        warning["line"] == expected[0].as_u64().unwrap() + added_lines
            && warning["message"].as_str().unwrap().contains(words)
            && outcome.stderr.contains(words)
    };
    let passes = outcome.code == 0
        && left(&report) == expected
        && warnings.len() == expected_warnings.len()
        && warnings.iter().zip(expected_warnings).all(is_expected);
    (!passes).then(|| format!("{}: {:?}\n{}", case["about"], left(&report), outcome.stderr))
}

#[test]
fn each_comment_covers_what_it_should() {
    let as_on_windows = |text: String| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let cases = yaml_cases("ignore-comments.yaml");
    let failures: Vec<String> = cases
        .iter()
        .filter_map(|case| failure(case, |text| text).or_else(|| failure(case, as_on_windows)))
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_comment_lifts_the_deduction_and_is_counted() {
    let plain = with_comment("").run("lint --format json").expect(1).server();
    let ignoring = with_comment(IGNORE).run("lint --format json").expect(0).server();
    assert!(score(&ignoring) > score(&plain));
    assert_eq!(ignoring["suppressed"]["by_ignores"], 1);
    let fingerprints = each(&plain["findings"], "fingerprint");
    assert!(each(&ignoring["findings"], "fingerprint").iter().all(|kept| fingerprints.contains(kept)));
}

#[test]
fn sarif_has_the_reason() {
    let log = with_comment(IGNORE).run("lint --format sarif").json();
    let result = list(&log["runs"][0]["results"]).iter().find(|result| result["ruleId"] == "invalid-schema");
    let suppression =
        json!({"kind": "inSource", "status": "accepted", "justification": "Our client wants it."});
    assert_eq!(result.unwrap()["suppressions"], json!([suppression]));
}

#[test]
fn fix_skips_an_ignored_finding() {
    for (comment, expected) in [("", "type: integer,"), (IGNORE, "type: int,")] {
        let project = with_comment(comment);
        project.run("fix").expect(0);
        assert!(project.read("tools.yaml").contains(expected));
    }
}

#[test]
fn a_comment_is_no_change() {
    let project = Project::new().with("plain.yaml", tools("")).with("ignoring.yaml", tools(IGNORE));
    for files in ["plain.yaml ignoring.yaml", "ignoring.yaml plain.yaml"] {
        let report = project.run(&format!("diff {files} --fail-on risky --format json")).expect(0).json();
        assert_eq!(report["changes"], json!([]));
    }
}

#[test]
fn only_a_malformed_comment_is_reported_when_an_input_cannot_be_read() {
    let project = with_comment("# toolvet: ignore[missing-enum, no-such-rule]").with("broken.json", "{");
    let report = project.run("lint tools.yaml broken.json --format json").expect(2).json();
    let messages = each(&report["unused_ignores"], "message");
    assert!(messages.len() == 1 && messages[0].starts_with("unknown rule `no-such-rule`"), "{messages:?}");
}

#[test]
fn watch_and_the_mcp_server_report_an_unused_comment() {
    let project = with_comment("# toolvet: ignore[missing-enum]");
    let meta = json!({"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}});
    let parameters = json!({"name": "lint_definitions", "arguments": {}, "_meta": meta});
    let request = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": parameters});
    let reply = run_with_input(project.path(""), &["mcp"], format!("{request}\n").as_bytes()).json();
    assert_eq!(reply["result"]["structuredContent"]["untrusted"]["summary"]["unused_ignores"][0]["line"], 6);

    Watching::start(project, &[]).expect("tools.yaml:6:25: this ignore of `missing-enum` matches no finding");
}

/// Each comment covers each finding, so a search that lists the matches would take quadratic time.
#[test]
fn time_is_linear_in_comments_and_findings() {
    let seconds = |count: usize| {
        let comments = "  # toolvet: ignore[mark/parameter]\n".repeat(count);
        let parameters: String = (0..count).map(|index| format!("      bed{index}: {{}}\n")).collect();
        let text = format!("- name: sow\n{comments}  inputSchema:\n    properties:\n{parameters}");
        let project = marking(Project::new().with("tools.yaml", text));
        let start = Instant::now();
        let report = project.run("lint --rules marks --format json").json();
        assert_eq!((left(&report), &report["unused_ignores"]), (vec!["sow".to_owned()], &json!([])));
        start.elapsed().as_secs_f64()
    };
    let (few, many) = (seconds(500), seconds(5000));
    assert!(many < few * 40.0, "{few} s, then {many} s");
}
