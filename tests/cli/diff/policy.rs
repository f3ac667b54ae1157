//! The config's `[diff]`.

use super::{
    groups::{depth, server},
    *,
};

const DIFF: &str = "diff old.json new.json";

/// A release whose result gains an enum value and a field, and has another description.
fn wider_result(config: &str) -> Project {
    let with_output = |properties: Value| {
        let mut tools = server(&["trees"], depth(9));
        tools["tools"][0]["outputSchema"] = json!({"type": "object", "properties": properties});
        tools
    };
    let old = with_output(json!({"state": {"enum": ["alive"], "description": "Its health."}}));
    let new =
        with_output(json!({"state": {"enum": ["alive", "felled"], "description": "Its fate."}, "tag": {}}));
    project(&old, &new).with("toolvet.toml", config)
}

fn narrower_input(config: &str) -> Project {
    let [old, new] = [9, 3].map(|most| server(&["rows", "trees"], depth(most)));
    project(&old, &new).with("toolvet.toml", config)
}

fn json_of(project: &Project) -> Value {
    project.run(&format!("{DIFF} --format json")).json()
}

#[test]
fn an_impact_in_the_config_decides_in_every_format_and_is_declared() {
    let before = json_of(&wider_result(""));
    let project = wider_result("[diff.impact]\noutput-enum-value-added = 'risky'");
    let after = json_of(&project);
    assert_eq!([&before["decision"], &after["decision"]], ["blocked", "review"]);
    let change =
        list(&after["changes"]).iter().find(|change| change["kind"] == "output-enum-value-added").unwrap();
    assert_eq!(
        json!([change["impact"], change["original_impact"], change["impact_set_by"], change["fingerprint"]]),
        json!(["risky", "breaking", "output-enum-value-added", before["changes"][0]["fingerprint"]])
    );
    for format in ["text", "text --quiet", "markdown", "github", "gitlab", "sarif", "junit"] {
        let output = project.run(&format!("{DIFF} --format {format}")).expect(0).stdout;
        assert!(output.contains("breaking without `[diff.impact]`"), "{output}");
    }
    project.run(&format!("{DIFF} --fail-on risky")).expect(1);
    narrower_input("[diff.impact]\n'output-*' = 'safe'").run(DIFF).expect(1);
}

#[test]
fn a_kind_outranks_a_glob_and_a_glob_leaves_safe_changes_alone() {
    for (keys, expected) in [
        ("", ["risky", "breaking", "safe"]),
        ("'output-*' = 'risky'", ["risky", "risky", "safe"]),
        ("'output-*' = 'safe'", ["safe", "safe", "safe"]),
        ("'output-enum-*' = 'risky'\n'output-*' = 'safe'", ["safe", "risky", "safe"]),
        ("description-changed = 'breaking'\n'output-*' = 'safe'", ["breaking", "safe", "safe"]),
        (
            "output-description-changed = 'safe'\ndescription-changed = 'breaking'",
            ["safe", "breaking", "safe"],
        ),
        ("output-property-added = 'risky'\nenum-value-added = 'safe'", ["risky", "breaking", "risky"]),
    ] {
        let mut changes =
            list(&json_of(&wider_result(&format!("[diff.impact]\n{keys}")))["changes"]).to_vec();
        changes.sort_by_key(|change| change["kind"].to_string());
        assert_eq!(each(&changes.into(), "impact"), expected, "{keys}");
    }
}

#[test]
fn a_fault_in_the_policy_is_refused_at_its_line() {
    for (config, message) in [
        ("[diff.impact]\noutput-enum-added-value = 'risky'", "did you mean `output-enum-"),
        ("[diff.impact]\n'outptu-*' = 'risky'", "did you mean `output-*`?"),
        ("[diff.impact]\n'output-[' = 'risky'", "invalid glob"),
        ("[diff.impact]\ntool-removed = 'riksy'", "did you mean `risky`?"),
        ("[diff]\nfailon = 'risky'", "did you mean `fail-on`?"),
        ("[diff]\nmax-score-drop = -1", "from 0 to 100"),
        ("[diff]\naccept = ['tool-removed']", "is not a fingerprint"),
        ("[diff]\naccept = [{ reason = 'Agreed.' }]", "`fingerprint` is missing"),
        ("[diff]\naccept = [7]", "expected a string"),
    ] {
        let outcome = narrower_input(config).run(DIFF);
        outcome.assert_refused(message);
        outcome.assert_refused("toolvet.toml:2:");
    }
}

#[test]
fn the_config_and_the_flag_accept_together() {
    let found = json_of(&narrower_input(""));
    let [first, second] = each(&found["changes"], "fingerprint")[..] else { panic!("{found}") };
    let project = narrower_input(&format!("[diff]\naccept = ['{first}']"));
    project.run(DIFF).expect(1);
    project.run(&format!("{DIFF} --accept {second}")).expect(0);

    let group = &found["groups"][0]["fingerprint"];
    let project = narrower_input(&format!("[[diff.accept]]\nfingerprint = {group}\nreason = 'Too slow.'"));
    for format in ["text", "markdown", "json", "sarif"] {
        assert!(project.run(&format!("{DIFF} --format {format}")).expect(0).stdout.contains("Too slow."));
    }

    // Once the release is merged, the entry matches nothing.
    let merged = project.run("diff new.json new.json --format json").expect(0);
    assert!(
        merged.stderr.contains("toolvet.toml:2:") && merged.stderr.contains("remove it"),
        "{}",
        merged.stderr
    );
    assert_eq!(
        json!([merged.json()["unused_accepts"], merged.json()["warnings"][0]["line"]]),
        json!([[group], 2])
    );
    assert_eq!(project.run("diff new.json new.json --only rows").expect(0).stderr, "");
    let narrowed = project.run(&format!("{DIFF} --only rows")).expect(1).stderr;
    assert!(narrowed.contains("another fingerprint"), "{narrowed}");
}

#[test]
fn flags_outrank_the_gate_in_the_config() {
    let lenient = narrower_input("[diff]\nfail-on = 'never'");
    assert_eq!([lenient.run(DIFF).code, lenient.run(&format!("{DIFF} --fail-on breaking")).code], [0, 1]);

    let mut worse = library();
    worse["tools"][1]["description"] = "TODO".into();
    let strict = project(&library(), &worse).with("toolvet.toml", "[diff]\nmax-score-drop = 0");
    assert_eq!([strict.run(DIFF).code, strict.run(&format!("{DIFF} --max-score-drop 100")).code], [1, 0]);
}

#[test]
fn the_mcp_verb_folds_and_follows_the_config() {
    let group = json_of(&narrower_input(""))["groups"][0]["fingerprint"].take();
    let config = format!("[diff]\nfail-on = 'risky'\naccept = [{group}]\nimpact.bound-tightened = 'risky'");
    let request = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {
        "name": "diff_versions", "arguments": {"old_path": "old.json", "new_path": "new.json"}}});
    let start = json!({"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": {
        "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}});
    let project = narrower_input(&config);
    let replies =
        run_with_input(project.path(""), &["mcp"], format!("{start}\n{request}\n").as_bytes()).stdout;
    let reply: Value = serde_json::from_str(replies.lines().last().unwrap()).unwrap();
    let answer = &reply["result"]["structuredContent"]["untrusted"];
    assert_eq!(json!([answer["summary"]["decision"], answer["summary"]["passed"]]), json!(["review", true]));
    let [item] = list(&answer["items"]) else { panic!("{answer}") };
    assert_eq!(
        json!([item["tools"], item["fingerprint"], item["original_impact"], item["accepted"]]),
        json!([["rows", "trees"], group, "breaking", true])
    );
}
