//! What the reports say about a score: the notes behind it, the coverage, and its place among other servers.

use std::{fs, path::Path};

use serde_json::{Value, json};

use crate::{support::*, watch::Watching};

const SAMPLE: &str = "src/lint/published-scores.txt";
const NOTE: &str = "{id: garden/no-pots, severity: info, info-deducts: true, points: 90, on: parameter, \
                    assert: {not: {field: name, equals: pot}}, message: '{subject} is a pot', help: Plant it out. Then water it.}";
const MESSAGE: &str = "`pot` of `find_plant` is a pot";

fn tools(parameter: &str) -> String {
    let properties = json!({parameter: {"type": "string", "description": "The name on its label."}});
    json!([tool("find_plant", "Find the plants that grow in one place.", properties)]).to_string()
}

fn with_costly_note() -> Project {
    Project::new()
        .with("toolvet.toml", "rule-dirs = ['rules']")
        .with("rules/no-pots.yaml", NOTE)
        .with("tools.json", tools("pot"))
}

#[test]
fn fix_first_shows_a_note_that_costs_points_without_verbose() {
    let project = with_costly_note();
    for format in ["text", "markdown"] {
        let text = project.run(&format!("lint --format {format}")).stdout;
        let advice = text.split_once("Fix first").unwrap().1;
        let parts = ["garden/no-pots", "(1 note)", "tools.json:1:", MESSAGE, "Plant it out.\n"];
        assert!(parts.iter().all(|part| advice.contains(part)), "{text}");
        assert!(text.contains(" that cost"), "{text}");
    }
    assert!(project.run("lint --format html").stdout.contains(r##"href="#rule=garden/no-pots""##));
    assert!(project.run("rules garden/no-pots").stdout.contains("points: 90, even as `info`"));
}

#[test]
fn quiet_with_verbose_lists_every_finding_on_a_line() {
    let project = with_costly_note();
    let text = project.run("lint --quiet --verbose").stdout;
    assert_eq!(text.lines().count(), list(&project.run("lint --format json").server()["findings"]).len());
    assert!(text.contains(&format!(": info[garden/no-pots]: {MESSAGE}\n")), "{text}");
    assert!(!project.run("lint --quiet").stdout.contains("info["));
}

#[test]
fn diff_and_watch_name_the_note_that_moved_the_score() {
    let project = with_costly_note().with("old.json", tools("bed"));
    assert!(project.run("diff old.json tools.json").stdout.contains(MESSAGE));
    let server = project.run("diff old.json tools.json --format json").server();
    assert!(each(&server["new_notes"], "rule").contains(&"garden/no-pots"));
    assert!(!each(&server["new_findings"], "rule").contains(&"garden/no-pots"));

    let watching = Watching::start(project, &["tools.json"]);
    assert!(!watching.expect(" that cost").contains(MESSAGE));
    watching.save("tools.json", &tools("bed"));
    watching.expect(&format!("fixed info[garden/no-pots]: {MESSAGE}"));
}

#[test]
fn fixable_counts_the_notes_that_fix_mends() {
    let properties = json!({"soil": {"type": "string", "enum": ["clay", "clay", "sand"], "description": "The kind of earth."}});
    let project = Project::new().with("toolvet.toml", "rules.duplicate-enum-value = 'info'").with(
        "tools.json",
        json!([tool("find_plant", "Find the plants that grow in a soil.", properties)]).to_string(),
    );
    assert!(project.run("lint").stdout.contains("Fixable: 1 with `toolvet fix`\n"));
    assert!(project.run("fix").stdout.starts_with("Made 1 fix in"));
}

#[test]
fn coverage_counts_what_is_declared_whatever_the_config_hides() {
    let properties = json!({
        "soil": {"type": "string", "enum": ["clay", "sand"], "description": "The kind of earth."},
        "light": {"type": "string", "description": "One of 'sun' or 'shade'."},
        "bed_code": {"type": "string"},
        "pot": {"type": "object", "properties": {"glaze": {"type": "string"}}},
    });
    let mut declared = tool("delete_bed", "Delete a bed and its plants for good.", json!({}));
    declared["annotations"] = json!({"destructiveHint": true});
    let tools = json!([
        tool("find_plant", "Find plants. `bed_code` is the text on the stake, such as B4.", properties),
        tool("delete_plant", "Delete the oldest entry of the catalogue.", json!({})),
        declared,
    ]);
    let project = Project::new()
        .with("tools.json", tools.to_string())
        .with("toolvet.toml", "rules.missing-enum = 'off'");
    let expected = json!({
        "parameters_described": {"count": 3, "total": 5},
        "choices_listed": {"count": 1, "total": 2},
        "side_effects_declared": {"count": 1, "total": 2},
    });
    assert_eq!(project.run("lint --format json").server()["coverage"], expected);
    for format in ["text", "markdown", "html"] {
        let text = project.run(&format!("lint --format {format}")).stdout;
        assert!(text.contains("parameters described") && text.contains("3 of 5"), "{text}");
    }
}

#[test]
fn a_share_is_left_out_where_it_cannot_apply() {
    let openai =
        json!([{"type": "function", "function": {"name": "count_beds", "description": "Count the beds."}}]);
    assert_eq!(lint(&openai)["coverage"], json!({}));
}

fn sample() -> Vec<f64> {
    own_file(SAMPLE).lines().filter_map(|line| line.parse().ok()).collect()
}

#[test]
fn only_a_tool_list_is_placed_among_published_servers() {
    let server = lint(&library());
    let lower = sample().iter().filter(|&&other| other < score(&server)).count();
    let standing = &server["standing"];
    assert_eq!((&standing["better_than"], &standing["sample_size"]), (&json!(lower), &json!(sample().len())));
    for format in ["text", "markdown", "html"] {
        let text = run(&format!("lint fixtures/library.json --format {format}")).stdout;
        assert!(text.contains(&format!(" {} published MCP servers (", sample().len())), "{text}");
    }
    assert_eq!(run("lint fixtures/museum/openapi.yaml --format json").server()["standing"], Value::Null);
    assert_eq!(lint(&json!({"tools": []}))["standing"], Value::Null);
}

#[test]
fn a_score_under_the_whole_sample_gets_no_percentage() {
    let project = with_costly_note().with("rules/no-pots.yaml", NOTE.replace("90", "9000"));
    assert!(project.run("lint").stdout.contains("\nNo better than any in a sample of "));
}

#[test]
#[ignore = "needs TOOLVET_DATA"]
fn the_published_scores_are_current() {
    let files = fs::read_dir(data().join("packages")).unwrap().map(|entry| entry.unwrap().path());
    let score_of = |file: &Path| {
        let arguments = ["lint", file.to_str().unwrap(), "--format", "json"];
        score(&run_with_input(Project::new().path(""), &arguments, b"").server())
    };
    let mut scores: Vec<f64> = files
        .filter(|file| file.extension().is_some_and(|kind| kind == "json"))
        .map(|file| score_of(&file))
        .collect();
    scores.sort_by(f64::total_cmp);
    if std::env::var_os("TOOLVET_PIN").is_some() {
        let old = own_file(SAMPLE);
        let header = old.lines().filter(|line| line.parse::<f64>().is_err()).map(str::to_owned);
        let lines: Vec<String> = header.chain(scores.iter().map(|score| format!("{score:.1}"))).collect();
        fs::write(Path::new(ROOT).join(SAMPLE), lines.join("\n") + "\n").unwrap();
    }
    assert_eq!(sample(), scores, "run: TOOLVET_PIN=1 cargo test --test cli published_scores -- --ignored");
}
