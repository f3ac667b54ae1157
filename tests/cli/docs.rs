use std::{fs, path::Path};

use crate::{
    editors::HELIX_CONFIG,
    reports::schemas::{faults_by, toml_as_json},
    support::*,
};

fn pages() -> Vec<String> {
    let docs = fs::read_dir(Path::new(ROOT).join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|file| file.extension().is_some_and(|kind| kind == "md"))
        .map(|file| fs::read_to_string(file).unwrap());
    docs.chain([own_file("README.md")]).collect()
}

pub(crate) fn blocks(language: &str) -> Vec<String> {
    let in_page = |page: &String| {
        page.split(&format!("```{language}\n"))
            .skip(1)
            .map(|rest| rest.split("```").next().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    pages().iter().flat_map(in_page).collect()
}

#[test]
fn the_rule_and_target_references_are_current() {
    for (page, command) in [("docs/rules.md", "rules"), ("docs/targets.md", "rules targets")] {
        let command = format!("{command} --format markdown");
        assert!(own_file(page) == run(&command).stdout, "run: cargo run -- {command} -o {page}");
    }
}

#[test]
fn every_shown_command_prints_what_is_shown() {
    let shown = blocks("console");
    assert!(!shown.is_empty());
    for block in shown {
        let (command, output) = block.split_once('\n').unwrap();
        let arguments =
            command.strip_prefix("$ cargo run -q -- ").or(command.strip_prefix("$ toolvet ")).unwrap();
        assert_eq!(run(arguments).stdout, output, "{command}");
    }
}

#[test]
fn every_shown_config_is_accepted() {
    let mut shown = blocks("toml");
    shown.retain(|config| *config != own_file(HELIX_CONFIG));
    assert!(!shown.is_empty());
    for config in shown {
        let project = Project::new()
            .with("tools/library.json", fixture("library.json"))
            .with("team-rules/id.yaml", own_file("examples/team-rules/id-states-format.yaml"));
        let project = project.with("toolvet.toml", &config);
        project.run("lint --write-baseline toolvet-baseline.json").expect(0);
        project.run("lint").expect(0);
        assert_eq!(faults_by("config", &toml_as_json(&config)), [""; 0], "{config}");
    }
}
