use std::fs;

use super::*;

#[test]
fn one_run_writes_every_format_and_none_moves_the_exit_code() {
    let project = library_project();
    let runs = [
        ("lint tools.json", 0),
        ("lint tools.json --fail-on warning", 1),
        ("lint tools.json --min-score 99", 1),
        ("lint tools.json absent.json", 2),
        ("diff tools.json tools.json", 0),
        ("diff tools.json next.json", 1),
        ("diff next.json tools.json --fail-on never --max-score-drop 1", 1),
        ("diff absent.json next.json", 2),
    ];
    for (command, code) in runs {
        let formats = FORMATS.iter().filter(|format| **format != "html" || command.starts_with("lint"));
        let reports: String =
            formats.clone().map(|format| format!(" --report {format}=out.{format}")).collect();
        project.run(&format!("{command}{reports}")).expect(code);
        for format in formats {
            let alone = project.run(&format!("{command} --format {format}")).expect(code);
            assert_eq!(project.read(&format!("out.{format}")), alone.stdout, "{command} {format}");
        }
        let junit = project.read("out.junit");
        assert_eq!(junit.contains("<failure") || junit.contains("<error"), code != 0, "{command}");
    }
}

#[test]
fn an_unwritable_report_is_exit_2_and_the_others_are_written() {
    let project = library_project().with("locked.sarif", "old").with("folder/x", "");
    let mut locked = fs::metadata(project.path("locked.sarif")).unwrap().permissions();
    locked.set_readonly(true);
    fs::set_permissions(project.path("locked.sarif"), locked).unwrap();
    for path in ["locked.sarif", "absent/out.sarif", "folder", "tools.json/out.sarif"] {
        let outcome = project.run(&format!("lint tools.json --report sarif={path} --report junit=out.xml"));
        outcome.assert_refused(&format!("{path}: cannot be written"));
        assert!(outcome.stdout.contains("Score for"));
        fs::remove_file(project.path("out.xml")).unwrap();
    }
    assert_eq!(project.read("locked.sarif"), "old");
}

#[test]
fn a_report_replaces_no_input_and_no_other_report() {
    let project = library_project();
    let refusals = [
        ("lint tools.json --report json=./tools.json", "`--report` may not overwrite"),
        ("diff tools.json next.json --report json=next.json", "`--report` may not overwrite"),
        ("lint --report json=a --report sarif=./a", "would both write here"),
        ("lint -o a --report sarif=a", "would both write here"),
        ("lint --report sarif=-", "already goes to standard output"),
        ("lint --report sarif", "give a format and a file"),
        ("lint --report sarf=a", "gitlab, junit, markdown, html"),
        ("diff tools.json next.json --report html=a", "unknown format `html`"),
    ];
    refusals.iter().for_each(|(command, cause)| project.run(command).assert_refused(cause));
    assert!(!project.path("a").exists());
    assert_eq!(project.read("tools.json"), fixture("library.json"));
}

#[test]
fn no_report_is_taken_for_a_tool_file() {
    let project = Project::new().with("tools.json", fixture("library.json"));
    let reports: String = FORMATS.map(|format| format!(" --report {format}={format}.json")).concat();
    project.run(&format!("lint{reports} --write-baseline known.json")).expect(0);
    project.run("badge --format endpoint -o badge.json").expect(0);
    assert_eq!(project.run("lint --format json").expect(0).server()["source"], "tools.json");
}

#[test]
fn ci_adds_annotations_and_a_summary_only_in_github_actions() {
    let project = library_project().with("summary.md", "```\nleft by another program");
    let in_actions = |arguments: &str| {
        let mut toolvet = command(project.path(""), &arguments.split(' ').collect::<Vec<_>>());
        Outcome::of(toolvet.env("GITHUB_ACTIONS", "true").env("GITHUB_STEP_SUMMARY", "summary.md"))
    };
    let [text, annotations, markdown] = ["text", "github", "markdown"]
        .map(|format| project.run(&format!("lint tools.json --format {format}")).stdout);
    assert_eq!(project.run("lint tools.json --ci").stdout, text);
    assert_eq!(in_actions("lint tools.json").stdout, text);
    assert_eq!(in_actions("lint tools.json --ci").stdout, text + &annotations);
    assert_eq!(project.read("summary.md"), format!("```\nleft by another program\n\n{markdown}"));
    assert_eq!(in_actions("lint tools.json --ci --format github").stdout, annotations);
    let as_json = in_actions("lint tools.json --ci --format json");
    assert_eq!((&as_json.json()["passed"], &as_json.stderr), (&json!(true), &annotations));
    assert!(
        in_actions("diff tools.json next.json --ci")
            .expect(1)
            .stdout
            .contains("\n::error title=toolvet diff")
    );
    assert!(
        in_actions("lint --ci --baseline absent.json")
            .stderr
            .contains("\n::error title=toolvet could not run::")
    );
    assert!(project.read("summary.md").contains("Decision: **blocked**"));
}
