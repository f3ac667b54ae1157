//! `init`, `completions` and the help.

use serde_json::json;

use crate::support::*;

const COMMANDS: [&str; 18] = [
    "lint",
    "diff",
    "fix",
    "watch",
    "show",
    "tokens",
    "similar",
    "badge",
    "rules",
    "snapshot",
    "probe",
    "simulate",
    "gen",
    "improve",
    "mcp",
    "lsp",
    "init",
    "completions",
];

fn sources(project: &Project) -> Vec<String> {
    let report = project.run("lint --format json").json();
    each(&report["servers"], "source").into_iter().map(str::to_owned).collect()
}

#[test]
fn init_names_the_tool_files_that_it_finds() {
    let project = Project::new()
        .with("api/my [v2] tools.json", fixture("library.json"))
        .with("package.json", r#"{"name": "library"}"#)
        .with("tools/a.json", library()["tools"][0].to_string())
        .with("tools/b.json", library()["tools"][1].to_string());
    let said = project.run("init").expect(0).stdout;
    assert!(
        said.starts_with("Found 5 tools in api/my [v2] tools.json and tools.")
            && said.contains("toolvet watch"),
        "{said}"
    );
    let project = project.with("later.json", fixture("library.json"));
    assert_eq!(sources(&project), ["api/my [v2] tools.json", "tools"]);
}

#[test]
fn every_commented_setting_of_the_config_works() {
    let project = Project::new().with("tools.json", fixture("library.json"));
    project.run("init").expect(0);
    let setting = regex::Regex::new(r"(?m)^# ([a-z-]+ = )").unwrap();
    let config = setting.replace_all(&project.read("toolvet.toml"), "$1").into_owned();
    let report = project
        .with("toolvet.toml", config)
        .run("lint --write-baseline toolvet-baseline.json --format json")
        .expect(0);
    assert_eq!(report.json()["rules_off"], json!(["missing-enum"]));
}

#[test]
fn many_files_are_named_by_their_folders() {
    let project = (0..20).fold(Project::new(), |project, n| {
        project.with(&format!("api/v{n}/tools.json"), fixture("library.json"))
    });
    project.run("init").expect(0);
    assert!(project.read("toolvet.toml").contains("\nfiles = [\"api\"]\n"));
    assert_eq!(sources(&project).len(), 20);
}

#[test]
fn where_there_is_nothing_it_writes_a_sample_that_teaches() {
    let project = Project::new().with("tools.json", r#"{"linters": []}"#);
    assert!(project.run("init").expect(0).stdout.contains("sample-tools.json"));
    assert_eq!(project.read("tools.json"), r#"{"linters": []}"#);
    assert!(
        project.run("lint").expect(1).stdout.contains("with `toolvet fix` and 1 with `toolvet fix --unsafe`")
    );
    project.run("fix").expect(0);
    project.run("lint").expect(0);
    project.run("lint --fail-on warning").expect(1);
}

#[test]
fn it_never_overwrites_and_takes_a_broken_tool_file_for_one() {
    let project = Project::new().with("toolvet.toml", "mine = ");
    project.run("init").assert_refused("never overwrites");
    assert!(project.read("toolvet.toml") == "mine = " && !project.path("tools.json").exists());
    let project = Project::new().with("api.json", &fixture("library.json")[..300]);
    assert!(project.run("init").expect(0).stderr.contains("warning: api.json:"));
    assert!(project.read("toolvet.toml").contains("[\"api.json\"]"));
}

#[test]
fn each_shell_completes_every_command() {
    let project = Project::new().with("toolvet.toml", "broken");
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = project.run(&format!("completions {shell}")).expect(0).stdout;
        assert!(COMMANDS.iter().chain(&["write-baseline"]).all(|word| script.contains(word)), "{shell}");
    }
}

#[test]
fn each_commands_help_has_an_example_that_parses() {
    let listed = run("--help").stdout;
    let listed = listed.split("Commands:\n").nth(1).unwrap().split("  help").next().unwrap();
    let names: Vec<_> = listed
        .lines()
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !name.is_empty())
        .collect();
    assert_eq!(names, COMMANDS);
    for name in names {
        let help = run(&format!("{name} --help")).stdout;
        let example = help.lines().find_map(|line| line.strip_prefix("Example: toolvet ")).unwrap();
        assert!(example.starts_with(name));
        // With a config that is missing, a command that parses ends before it does anything.
        let example = example.split(" >").next().unwrap().replace(" uv ", " absent ");
        let outcome = Project::new().run(&format!("--config absent {example}"));
        assert!(!outcome.stderr.contains("--help"), "{}", outcome.stderr);
    }
}
