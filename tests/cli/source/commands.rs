//! Every command works on source code.

use super::*;
use crate::{reports::schemas::faults_by, watch::Watching};

#[test]
fn a_finding_is_at_its_line_with_help_in_the_terms_of_the_framework() {
    let values = "One of 'Bramley', 'Cox' or 'Gala'.";
    let python =
        PYTHON_SERVER.replace("each.", &format!("each.\n\n    Args:\n        variety: {values}\n    "));
    let typescript = TYPESCRIPT_SERVER.replace("The variety's name, such as Bramley.", values);
    for (file, code, place, idiom) in
        [("a.py", python, [7, 15], "Literal["), ("a.ts", typescript, [8, 18], "z.enum(")]
    {
        let outcome = Project::new().with(file, code).run("lint --format json");
        assert_eq!(faults_by("lint", &outcome.json()), [""; 0]);
        let server = outcome.server();
        let finding = findings(&server, "missing-enum")[0];
        assert_eq!(finding["file"], file);
        assert_eq!([&finding["line"], &finding["column"]], place);
        assert!(finding["help"].as_str().unwrap().contains(idiom), "{finding}");
    }
}

#[test]
fn a_baseline_holds_whichever_input_names_the_server() {
    for (file, code, undescribed) in SERVERS {
        let project = Project::new().with(file, format!("{code}{undescribed}"));
        project.run("lint").expect(1);
        project.run("lint --write-baseline known.json").expect(0);
        for input in ["", "src", file] {
            project.run(&format!("lint {input} --baseline known.json")).expect(0);
        }
        let one_more = undescribed.replace("fell_tree", "graft_tree");
        project
            .with(file, format!("{code}{undescribed}{one_more}"))
            .run("lint --baseline known.json")
            .expect(1);
    }
}

#[test]
fn init_names_the_package_so_that_a_new_file_is_read() {
    let project = Project::new().with("pyproject.toml", "").with("server.py", PYTHON_SERVER);
    assert!(project.run("init").expect(0).stdout.contains("Found 1 tool in server.py."));
    project.run("lint").expect(0);
    project
        .with("felling.py", format!("from server import mcp{PYTHON_UNDESCRIBED_TOOL}"))
        .run("lint")
        .expect(1);
}

#[test]
fn tokens_are_marked_as_estimates() {
    let project = Project::new().with("server.py", PYTHON_SERVER);
    for (command, mark) in [
        ("lint", "an estimated"),
        ("lint --format markdown", "estimated"),
        ("lint --format html", "estimated"),
        ("tokens", "estimated"),
        ("tokens --format json", r#""tokens_estimated": true"#),
        ("badge --metric tokens --format endpoint", "\"~"),
    ] {
        assert!(project.run(command).expect(0).stdout.contains(mark), "{command}");
    }
}

#[test]
fn the_report_says_how_much_is_unknown_and_where() {
    let code = PYTHON_SERVER.replace("tool()", "tool(description=texts.load())");
    let outcome = Project::new().with("server.py", format!("import texts\n{code}")).run("lint").expect(0);
    assert!(outcome.stdout.contains("not checked: 1 value in 1 tool"), "{}", outcome.stdout);
    assert!(
        outcome.stderr.contains("server.py:7:23: not checked: `description` of `find_tree`"),
        "{}",
        outcome.stderr
    );
}

#[test]
fn an_agent_gets_the_targets_of_its_provider() {
    let code = "from agents import function_tool\n@function_tool\ndef find_tree(variety: str):\n    'Find a tree.'\n";
    let server = Project::new().with("agent.py", code).run("lint --format json").server();
    assert_eq!(server["targets"], serde_json::json!(["openai-strict"]));
}

#[test]
fn fix_edits_source_code_as_well_as_tool_files() {
    let code = fixture("library.py");
    let project = Project::new().with("server.py", &code).with("tools.json", fixture("library.json"));
    project.run("fix").expect(0);
    assert_eq!(project.read("server.py"), code);
    project.run("fix --unsafe").expect(0);
    assert!(project.read("server.py").contains(r#"binding: Literal["hardback", "paperback", "audio"] ="#));
    assert_ne!(project.read("tools.json"), fixture("library.json"));
    project.run("lint -o server.py").assert_refused("this file is an input");
}

#[test]
fn a_server_and_its_exported_list_are_one_set_of_tools() {
    let project = Project::new().with("server.py", PYTHON_SERVER);
    project.run("show --format tools -o tools.json").expect(0);
    let project = project.with("cases.yaml", "- {query: find a variety of tree, expected_tool: find_tree}");
    project.run("simulate --cases cases.yaml --min-accuracy 1").expect(0);
    let badge = |input: &str| project.run(&format!("badge {input} --metric tokens")).expect(0).stdout;
    assert_eq!(badge(""), badge("tools.json"));
}

#[test]
fn watch_follows_an_imported_constant() {
    let code =
        format!("from words import TEXT\n{}", PYTHON_SERVER.replace("tool()", "tool(name='a' + TEXT)"));
    let watching =
        Watching::start(Project::new().with("server.py", code).with("words.py", "TEXT = 'b'"), &[]);
    watching.expect("score");
    watching.save("words.py", "TEXT = ' b!'");
    watching.expect("`a b!`");
}

#[test]
#[ignore = "needs git"]
fn diff_reads_the_old_source_from_git() {
    for (file, code, undescribed) in SERVERS {
        let project = Project::new().with(file, format!("{code}{undescribed}")).committed();
        assert_eq!(project.run("diff --against HEAD --format json").expect(0).json()["decision"], "safe");
        let project = project.with(file, code);
        for input in ["", "src", file] {
            let report = project.run(&format!("diff --against HEAD {input} --format json")).expect(1).json();
            assert_eq!(each(&report["changes"], "kind"), ["tool-removed"]);
        }
    }
}
