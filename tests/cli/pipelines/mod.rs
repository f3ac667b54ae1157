//! The hooks, the Action, the packages and the recipes, run with the real programs.
#![cfg(unix)]

mod action;
mod github;
mod npm;
mod released_wheel;
mod runner;

use std::{env, fs, os::unix::fs::PermissionsExt, path::Path, process::Command};

use serde_json::{Value, json};

use crate::{docs::blocks, source, support::*};

/// The `PATH`, with the toolvet under test first.
fn path_with_toolvet() -> String {
    let folder = Path::new(env!("CARGO_BIN_EXE_toolvet")).parent().unwrap();
    format!("{}:{}", folder.display(), env::var("PATH").unwrap())
}

/// The tag of this version's release.
const TAG: &str = concat!("v", env!("CARGO_PKG_VERSION"));

/// Adds a shell script that can be run.
fn with_program(project: Project, name: &str, script: &str) -> Project {
    let project = project.with(name, format!("#!/bin/sh\n{script}"));
    fs::set_permissions(project.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    project
}

/// A folder whose `toolvet` starts the toolvet under test, which would take seconds to compress.
fn small_toolvet() -> Project {
    with_program(Project::new(), "toolvet", &format!("exec '{}' \"$@\"", env!("CARGO_BIN_EXE_toolvet")))
}

fn bash(project: &Project, script: &str) -> Command {
    let mut bash = Command::new("bash");
    bash.current_dir(project.path("")).args(["-ec", script]);
    bash
}

/// The manual's YAML for a file.
fn recipe(file: &str) -> String {
    blocks("yaml").into_iter().find(|block| block.starts_with(&format!("# {file}\n"))).unwrap()
}

const COMMIT: &str = "git add --all; git -c user.name=Test -c user.email=test@example.com commit -m next";

/// A repository of the hooks, and the manual's config for one of them.
fn hooks(id: &str) -> (Project, String) {
    let hooks = Project::new().with(".pre-commit-hooks.yaml", own_file(".pre-commit-hooks.yaml")).committed();
    let config = recipe(".pre-commit-config.yaml")
        .replace("https://github.com/OWNER/toolvet", hooks.path("").to_str().unwrap())
        .replace("REV", hooks.git("rev-parse HEAD").trim())
        .replace("id: toolvet", &format!("id: {id}"));
    (hooks, config)
}

fn with_hooks(hooks: &Project, project: &Project, script: &str) -> Outcome {
    Outcome::of(
        bash(project, script).env("PATH", path_with_toolvet()).env("PRE_COMMIT_HOME", hooks.path("home")),
    )
}

#[test]
#[ignore = "needs pre-commit, git and the SDKs"]
fn the_snapshot_hook_and_diff_guard_a_python_and_a_typescript_server() {
    let (hooks, config) = hooks("toolvet-snapshot-system");
    for (file, start) in [
        ("library.py", "\"$TOOLVET_PYTHONS/2.4.1/bin/python\" library.py"),
        ("library.mjs", "node library.mjs 2"),
    ] {
        let source = own_file(&format!("tests/sdk/{file}"));
        let config = config.split("        args:").next().unwrap();
        let project = Project::new().with(".pre-commit-config.yaml", config).with(file, &source).committed();
        with_hooks(&hooks, &project, &format!("toolvet init -- {start}; pre-commit install; {COMMIT}"))
            .expect(0);

        let project = project.with(file, source.replace("by title", "by author"));
        let refusal = with_hooks(&hooks, &project, COMMIT).expect(1).stderr;
        assert!(refusal.contains("library.tools.json is stale") && refusal.contains("{+author"), "{refusal}");
        with_hooks(&hooks, &project, &format!("toolvet snapshot; {COMMIT}")).expect(0);

        let project = project.with(file, source.replace(", \"audio\"", ""));
        let text = project.run("diff --against HEAD --server library").expect(1).stdout;
        assert!(
            text.contains(r#"now refused: {"binding": "audio", "title": "#)
                && text.contains(&format!("{file}:")),
            "{text}"
        );
    }
}

#[test]
#[ignore = "needs pre-commit and git"]
fn the_hook_blocks_an_undescribed_tool_in_source_code() {
    let (hooks, config) = hooks("toolvet-system");
    let config = config.split("        args:").next().unwrap();
    for (file, code, undescribed) in source::SERVERS {
        let project = Project::new().with(".pre-commit-config.yaml", config).committed().with(file, code);
        with_hooks(&hooks, &project, &format!("pre-commit install; {COMMIT}")).expect(0);
        let project = project.with(file, format!("{code}{undescribed}"));
        let refusal = with_hooks(&hooks, &project, COMMIT).expect(1).stderr;
        assert!(refusal.contains("error[missing-description]") && refusal.contains(file), "{refusal}");
    }
}

#[test]
#[ignore = "needs pre-commit and git"]
fn pre_commit_blocks_a_bad_commit_and_passes_a_good_one() {
    let (hooks, config) = hooks("toolvet-system");
    let project = Project::new()
        .with(".pre-commit-config.yaml", config)
        .with("package.json", r#"{"name": "library", "description": "A server.", "version": "1.0.0"}"#)
        .with("tools/search.json", library()["tools"][0].to_string())
        .committed();
    let shell = |project: &Project, script: &str| with_hooks(&hooks, project, script);
    shell(&project, "pre-commit install").expect(0);

    let project = project.with("tools/ring.json", tool("ring_bell", "", json!({})).to_string());
    assert!(shell(&project, COMMIT).expect(1).stderr.contains("error[missing-description]"));
    assert_eq!(project.git("rev-list --count HEAD"), "1\n");

    let project =
        project.with("tools/ring.json", library()["tools"][2].to_string()).with("package.json", "{}");
    assert!(shell(&project, COMMIT).expect(0).stderr.contains("Passed"));

    // Only the new file is staged. Its tool clashes with one in a file that is not staged.
    let project = project.with("tools/again.json", library()["tools"][2].to_string());
    assert!(shell(&project, COMMIT).expect(1).stderr.contains("error[duplicate-name]"));
}

#[test]
#[ignore = "needs actionlint and shellcheck"]
fn the_workflows_the_action_and_the_manuals_workflow_are_sound() {
    let shown = recipe(".github/workflows/toolvet.yml").replace("OWNER/toolvet@REV", "./");
    let own = ["action.yml", ".github/workflows/ci.yml", ".github/workflows/release.yml"];
    let project = own.into_iter().fold(Project::new(), |project, file| project.with(file, own_file(file)));
    let actionlint =
        |project: &Project| Outcome::of(Command::new("actionlint").current_dir(project.path("")));
    let project = project.with(".github/workflows/shown.yml", &shown);
    actionlint(&project).expect(0);
    actionlint(&project.with(".github/workflows/shown.yml", shown.replace("diff:", "dif:"))).expect(1);
    let check = "shellcheck --external-sources action/*.sh .ci/*";
    Outcome::of(Command::new("bash").current_dir(ROOT).args(["-c", check])).expect(0);
}

#[test]
#[ignore = "needs git"]
fn the_gitlab_job_writes_its_artifacts_and_fails_on_a_breaking_change() {
    let job = &serde_yaml_ng::from_str::<Value>(&recipe(".gitlab-ci.yml")).unwrap()["toolvet"];
    let script: Vec<_> = list(&job["script"]).iter().flat_map(Value::as_str).collect();
    let project = Project::new().with("tools.json", fixture("library.json")).committed();
    let project = project.with("tools.json", fixture("library-next.json")).committed();
    for (base, code) in [("", 0), (project.git("rev-parse HEAD~1").trim(), 1)] {
        let mut bash = Command::new("bash");
        bash.current_dir(project.path("")).env("PATH", path_with_toolvet()).env_remove("GITHUB_ACTIONS");
        Outcome::of(bash.env("CI_MERGE_REQUEST_DIFF_BASE_SHA", base).args(["-ec", &script.join("\n")]))
            .expect(code);
    }
    let artifacts = &job["artifacts"];
    for file in artifacts["reports"].as_object().unwrap().values().chain(list(&artifacts["paths"])) {
        assert!(project.path(&file.as_str().unwrap().replace('*', "diff")).is_file(), "{file}");
    }
}
