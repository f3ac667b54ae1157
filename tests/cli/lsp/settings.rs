use serde_json::{Value, json};

use super::{editing, library};
use crate::support::{Project, fixture, list};

const RULE: &str =
    "id: acme/prefix\non: tool\nassert: {field: name, matches: '^acme_'}\nmessage: no prefix\n";

#[test]
fn a_config_is_followed_when_it_is_created_changed_typed_in_and_deleted() {
    let mut editor = editing(library(), "server.py");
    assert_eq!(editor.diagnostic("server.py", "missing-enum")["severity"], 2);
    editor.save("toolvet.toml", "[rules]\nmissing-enum = 'error'\n");
    assert_eq!(editor.diagnostic("server.py", "missing-enum")["severity"], 1);
    editor.save("toolvet.toml", "exclude = ['server.py']\n");
    assert_eq!(editor.diagnostics("server.py"), [] as [Value; 0]);
    editor.open_with("toolvet.toml", "[rules]\nmissing-enum = 'off'\n");
    assert_eq!(
        editor.alarms("server.py").iter().filter(|rule| rule.starts_with("missing-")).collect::<Vec<_>>(),
        ["missing-description"]
    );
    editor.close("toolvet.toml");
    std::fs::remove_file(editor.project.path("toolvet.toml")).unwrap();
    assert_eq!(editor.diagnostic("server.py", "missing-enum")["severity"], 2);
}

#[test]
fn a_change_on_disk_is_published_without_any_message_from_the_editor() {
    let mut editor = editing(library(), "tools.json");
    assert!(editor.has("tools.json", "missing-enum"));
    editor.save("toolvet.toml", "[rules]\nmissing-enum = 'off'\n");
    while list(&editor.receive()["params"]["diagnostics"]).iter().any(|found| found["code"] == "missing-enum")
    {
    }
}

#[test]
fn rule_files_are_followed_and_a_broken_one_is_a_diagnostic_on_it() {
    let project = library().with("toolvet.toml", "rule-dirs = ['team']").with("team/prefix.yaml", RULE);
    let mut editor = editing(project, "server.py");
    assert!(editor.has("server.py", "acme/prefix"));
    editor.save("team/second.yaml", &RULE.replace("acme/prefix", "acme/second"));
    assert!(editor.has("server.py", "acme/second"));
    editor.open("team/prefix.yaml");
    editor.replace("team/prefix.yaml", "^acme_", "(");
    assert_eq!(editor.diagnostics("team/prefix.yaml")[0]["range"]["start"]["line"], 2);
    assert!(editor.has("server.py", "acme/prefix"));
    editor.replace("team/prefix.yaml", "(", ".");
    assert_eq!(editor.diagnostics("team/prefix.yaml"), [] as [Value; 0]);
    assert!(!editor.has("server.py", "acme/prefix"));
}

#[test]
fn a_broken_config_is_a_diagnostic_on_that_file() {
    let project = library().with("toolvet.toml", "# 📚\n[rules]\nmissing-enun = 'off'\n");
    let mut editor = editing(project, "server.py");
    while editor.receive()["method"] != "window/showMessage" {}
    let shown = editor.diagnostics("toolvet.toml");
    assert_eq!(shown[0]["range"]["start"], json!({"line": 2, "character": 0}));
    assert!(shown[0]["message"].as_str().unwrap().contains("did you mean `missing-enum`"));
    editor.save("toolvet.toml", "files = ['absent/*.json']\nbaseline = 'absent.json'\n");
    let faults = editor.alarms("toolvet.toml").join("\n");
    assert!(faults.contains("matches no file") && faults.contains("there is no baseline"), "{faults}");
    editor.save("toolvet.toml", "");
    assert_eq!(editor.diagnostics("toolvet.toml"), [] as [Value; 0]);
    assert!(editor.has("server.py", "missing-enum"));
}

#[test]
fn an_error_of_the_settings_goes_when_another_file_cures_it() {
    let config = "rule-dirs = ['team']\nbaseline = 'known.json'\n[rules]\n'acme/second' = 'error'\n";
    let mut editor =
        editing(library().with("toolvet.toml", config).with("team/prefix.yaml", RULE), "server.py");
    assert!(editor.alarms("toolvet.toml")[0].contains("unknown rule"));
    editor.save("team/second.yaml", &RULE.replace("acme/prefix", "acme/second"));
    assert!(editor.has("server.py", "acme/second"));
    assert!(editor.alarms("toolvet.toml")[0].contains("there is no baseline"));
    editor.save("known.json", r#"{"version": 1, "findings": []}"#);
    assert_eq!(editor.alarms("toolvet.toml"), [""; 0]);
    editor.save("team/third.yaml", "id: [");
    assert_eq!(editor.alarms("team/third.yaml").len(), 1);
    std::fs::remove_file(editor.project.path("team/third.yaml")).unwrap();
    assert_eq!(editor.alarms("team/third.yaml"), [""; 0]);
}

#[test]
fn the_baseline_hides_what_it_holds_and_nothing_new() {
    let project = library();
    project.run("lint --write-baseline known.json");
    let mut editor = editing(project.with("toolvet.toml", "baseline = 'known.json'"), "server.py");
    assert_eq!(editor.alarms("server.py"), [""; 0]);
    editor.replace("server.py", "def renew_loan", "def extend_loan");
    assert!(editor.has("server.py", "missing-description") && !editor.has("server.py", "missing-enum"));
    editor.save("known.json", r#"{"version": 1, "findings": []}"#);
    assert!(editor.has("server.py", "missing-enum"));
}

#[test]
fn each_file_gets_its_nearest_config() {
    let project = library().with("web/toolvet.toml", "[rules]\nmissing-enum = 'off'\n");
    let mut editor = editing(project, "server.py");
    editor.open("web/server.ts");
    assert!(editor.has("server.py", "missing-enum") && !editor.has("web/server.ts", "missing-enum"));
}

#[test]
fn a_server_with_a_snapshot_is_never_started_and_nothing_is_shown_twice() {
    let project = Project::new().with("server.py", fixture("library.py"));
    let snapshot = project.run("show server.py --format tools").stdout.replacen(
        '{',
        r#"{"_toolvet": {"version": 1},"#,
        1,
    );
    let command = json!(["touch", project.path("started")]);
    let config = format!("[servers.library]\ncommand = {command}\nsources = ['server.py']\n");
    let mut editor =
        editing(project.with("library.tools.json", snapshot).with("toolvet.toml", config), "server.py");
    let before = editor.alarms("server.py");
    assert_eq!(before.iter().filter(|rule| *rule == "missing-enum").count(), 1, "{before:?}");
    assert!(!editor.has("server.py", "stale-snapshot"));
    let action = editor.action("server.py", "missing-enum", "(unsafe)");
    editor.apply(&action);
    assert!(editor.has("server.py", "stale-snapshot") && !editor.has("server.py", "missing-enum"));
    assert!(!editor.project.path("started").exists());
}
