use serde_json::{Value, json};

use crate::support::*;

const GOOD: &str = "Search the catalogue by title or author.";

fn verdicts(server: &Value) -> Vec<String> {
    let pairs = each(&server["verdicts"], "target").into_iter().zip(each(&server["verdicts"], "verdict"));
    pairs.map(|(target, verdict)| format!("{target} {verdict}")).collect()
}

#[test]
fn one_finding_names_each_client_and_what_it_does() {
    let server = lint(&tool("books.find", GOOD, json!({})));
    let found = findings(&server, "name-characters");
    assert_eq!((found.len(), &found[0]["targets"]), (1, &json!(["anthropic", "cursor", "openai", "vscode"])));
    let message = found[0]["message"].as_str().unwrap();
    assert!(message.contains("Anthropic's API and OpenAI's API refuse the request"), "{message}");
    assert!(each(&found[0]["clients"], "client").contains(&"VS Code"));
    assert_eq!(
        verdicts(&server),
        [
            "anthropic refuses",
            "cursor refuses",
            "gemini accepts",
            "mcp accepts",
            "openai refuses",
            "vscode degrades"
        ]
    );
    assert_eq!(
        (&server["verdicts"][0]["rules"], &server["verdicts"][0]["tools"]),
        (&json!(["name-characters"]), &json!(1))
    );
}

#[test]
fn a_warning_about_a_refusal_is_not_called_a_degradation() {
    let mut tools: Vec<Value> = (0..130).map(|n| tool(&format!("find_{n}"), GOOD, json!({}))).collect();
    tools[0]["name"] = json!("books.find");
    let project = Project::new().with("tools.json", json!(tools).to_string());
    let report = |format: &str| project.run(&format!("lint --target vscode --format {format}"));
    let text = report("text").stdout;
    assert!(text.contains("  may refuse   vscode: too-many-tools\n"), "{text}");
    assert!(text.contains("  degrades     vscode: name-characters (1 tool)\n"), "{text}");
    let markdown = report("markdown").stdout;
    assert!(markdown.contains("May be refused by `vscode` for too-many-tools."), "{markdown}");
    assert!(markdown.contains("Degraded by `vscode` for name-characters (1 tool)."), "{markdown}");
    let server = report("json").server();
    assert_eq!(verdicts(&server), ["mcp accepts", "vscode degrades"]);
    assert_eq!(server["verdicts"][1]["rules"], json!(["name-characters", "too-many-tools"]));
}

#[test]
fn no_client_is_said_to_accept_what_the_sdk_refuses() {
    let mut subject = tool("find_book", GOOD, json!({}));
    subject["title"] = Value::Null;
    assert_eq!(verdicts(&piped("lint --target cursor", &subject)), ["cursor unknown", "mcp refuses"]);
}

#[test]
fn a_tool_that_a_client_once_could_not_find_is_not_said_to_be_accepted() {
    let server = piped("lint --target cursor", &tool("library__find_book", GOOD, json!({})));
    assert_eq!(verdicts(&server), ["cursor unknown", "mcp accepts"]);
    assert_eq!(server["verdicts"][0]["rules"], json!(["double-underscore"]));
}

#[test]
fn a_config_changes_the_gate_and_not_the_verdict() {
    for setting in ["off", "info"] {
        let project = Project::new()
            .with("tools.json", tool("books.find", GOOD, json!({})).to_string())
            .with("toolvet.toml", format!("targets = ['openai']\n[rules]\nname-characters = '{setting}'"));
        let outcome = project.run("lint --format json");
        assert_eq!(
            (outcome.code, verdicts(&outcome.server())),
            (0, vec!["mcp accepts".into(), "openai refuses".into()])
        );
        assert!(
            project
                .run("lint")
                .stdout
                .lines()
                .any(|line| line.contains("refuses") && line.contains("openai"))
        );
    }
}

#[test]
fn a_providers_file_is_checked_in_the_mode_that_it_shows() {
    let schema = json!({"type": "object", "properties": {"isbn": {"type": ["string", "null"]}}});
    let openai = |strict: bool| json!([{"type": "function", "name": "find_book", "description": GOOD, "strict": strict, "parameters": schema}]);
    let anthropic = |strict: bool| json!([{"name": "find_book", "description": GOOD, "strict": strict, "input_schema": schema}]);
    let gemini = |key: &str| json!({"functionDeclarations": [{"name": "find_book", "description": GOOD, key: schema}]});
    let cases = [
        (openai(false), "openai accepts"),
        (openai(true), "openai-strict refuses"),
        (anthropic(false), "anthropic accepts"),
        (anthropic(true), "anthropic-strict refuses"),
        (gemini("parametersJsonSchema"), "gemini accepts"),
        (gemini("parameters"), "gemini-openapi refuses"),
    ];
    for (document, expected) in cases {
        assert_eq!(verdicts(&lint(&document)), [expected]);
    }
    let mut mixed = json!([openai(false)[0], openai(true)[0]]);
    mixed[1]["name"] = json!("find_shelf");
    let server = lint(&mixed);
    assert_eq!(
        findings(&server, "open-object").iter().map(|finding| &finding["tool"]).collect::<Vec<_>>(),
        ["find_shelf"]
    );
}

#[test]
fn openais_two_formats_have_their_own_name_lengths() {
    let function = json!({"name": "b".repeat(70), "description": GOOD});
    assert_eq!(verdicts(&lint(&json!([{"type": "function", "function": function}]))), ["openai refuses"]);
    assert_eq!(
        verdicts(&lint(&json!([{"type": "function", "name": function["name"], "description": GOOD}]))),
        ["openai accepts"]
    );
}

#[test]
fn a_shadowed_tool_is_a_warning_only_between_servers_of_one_config() {
    let server = json!([tool("find_book", GOOD, json!({}))]).to_string();
    let project = Project::new().with("a.json", &server).with("b.json", &server);
    let shadows = |project: &Project, inputs: &str| {
        let report = project.run(&format!("lint {inputs} --format json")).json();
        let found = list(&report["servers"]).iter().flat_map(|server| findings(server, "shadowed-tool"));
        let mut severities: Vec<_> = found.map(|finding| finding["severity"].clone()).collect();
        severities.dedup();
        severities
    };
    assert_eq!(shadows(&project, "a.json b.json"), ["info"]);
    assert!(shadows(&project, "a.json").is_empty());
    assert_eq!(shadows(&project.with("toolvet.toml", "files = ['a.json', 'b.json']"), ""), ["warning"]);
}

#[test]
fn every_limit_is_listed_with_its_effect_source_and_date() {
    let listing = run("rules targets --format json").json();
    let ids = "anthropic anthropic-strict bedrock copilot-studio cursor gemini gemini-openapi gpt-actions mcp \
               moonshot openai openai-strict vscode windsurf xai";
    assert!(ids.split(' ').all(|id| each(&listing["targets"], "id").contains(&id)));
    for target in list(&listing["targets"]) {
        for field in ["rule", "client", "effect", "severity", "source", "date"] {
            assert!(!each(&target["limits"], field).contains(&""));
        }
    }
}
