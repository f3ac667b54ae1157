//! Tests on real servers and documents. `TOOLVET_DATA` names the folder; see `docs/testing.md`.

use std::fs;

use serde_json::{Value, json};

use crate::{
    baseline::new_after_reordering, formats::assert_every_form_agrees, places::assert_findings_land,
    reports::schemas::faults_by, score::IDLE_TALK, support::*,
};

/// Each file under `corpus` whose path starts with one of the prefixes, with its number of tools.
fn counted_files(prefixes: &[&str]) -> Vec<(String, usize)> {
    let table = fs::read_to_string(data().join("corpus/counts.tsv")).unwrap();
    let rows = table.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>());
    let files: Vec<_> = rows
        .filter(|row| prefixes.iter().any(|prefix| row[0].starts_with(prefix)))
        .map(|row| (row[0].to_owned(), row[1].parse().unwrap()))
        .collect();
    assert!(!files.is_empty());
    files
}

fn lint_file(file: &str) -> Value {
    let outcome = run_with_input(data().join("corpus"), &["lint", file, "--format", "json"], b"");
    assert!(outcome.code < 2, "{}", outcome.stderr);
    outcome.server()
}

fn read(file: &str) -> Value {
    serde_json::from_slice(&fs::read(data().join("corpus").join(file)).unwrap()).unwrap()
}

#[test]
#[ignore = "needs TOOLVET_DATA"]
fn every_file_loads_with_its_number_of_tools_and_findings_in_place() {
    for (file, count) in counted_files(&[""]) {
        let server = lint_file(&file);
        assert_eq!(list(&server["tools"]).len(), count, "{file}");
        let mut fingerprints = each(&server["findings"], "fingerprint");
        fingerprints.sort_unstable();
        assert!(fingerprints.is_sorted_by(|a, b| a < b), "{file}");
        if !file.ends_with(".sse") {
            assert_findings_land(&data().join("corpus"), &server);
        }
    }
}

/// The tools of a file in any provider's format, as MCP would have them.
fn tools_in(value: &Value) -> Vec<Value> {
    let keys = ["inputSchema", "input_schema", "parameters", "parameters_json_schema"];
    match keys.iter().find_map(|key| value.get(key)) {
        Some(schema) => vec![
            json!({"name": value["name"], "description": value["description"], "inputSchema": schema.get("json").unwrap_or(schema)}),
        ],
        None if value.get("manifest_version").is_some() => list(&value["tools"]).to_vec(),
        None => value
            .as_array()
            .into_iter()
            .flatten()
            .chain(value.as_object().into_iter().flat_map(|object| object.values()))
            .flat_map(tools_in)
            .collect(),
    }
}

#[test]
#[ignore = "needs TOOLVET_DATA"]
fn token_counts_equal_tiktoken() {
    for (file, _) in
        counted_files(&["mcp", "history", "formats"]).into_iter().filter(|(file, _)| file.ends_with(".json"))
    {
        let expected: Vec<_> = tools_in(&read(&file)).iter().map(|tool| json!(oracle_tokens(tool))).collect();
        assert_eq!(
            list(&lint_file(&file)["tools"]).iter().map(|tool| tool["tokens"].clone()).collect::<Vec<_>>(),
            expected,
            "{file}"
        );
    }
}

#[test]
#[ignore = "needs TOOLVET_DATA"]
fn every_saved_form_of_a_current_server_gives_the_same_result() {
    counted_files(&["mcp/current"]).iter().for_each(|(file, _)| assert_every_form_agrees(&read(file)));
}

#[test]
#[ignore = "needs TOOLVET_DATA"]
fn operations_are_those_that_openapiv3_reads() {
    let mut compared = 0;
    for (file, _) in counted_files(&["openapi"]) {
        let text = fs::read_to_string(data().join("corpus").join(&file)).unwrap();
        let typed = serde_json::from_str::<openapiv3::OpenAPI>(&text)
            .ok()
            .or_else(|| serde_yaml_ng::from_str(&text).ok());
        let Some(api) = typed.filter(|api| api.openapi.starts_with("3.0")) else { continue };
        let server = lint_file(&file);
        let names = each(&server["tools"], "name");
        assert_eq!(
            (names.len(), findings(&server, "unreadable-operation").len()),
            (api.operations().count(), 0),
            "{file}"
        );
        let plain = |name: &str| name.replace(|c: char| !c.is_alphanumeric(), "");
        for id in api.operations().filter_map(|(_, _, operation)| operation.operation_id.as_deref()) {
            assert!(names.iter().any(|name| plain(name) == plain(id)), "{file}: {id}");
        }
        compared += 1;
    }
    assert!(compared > 0);
}

#[test]
#[ignore = "needs TOOLVET_DATA"]
fn similarity_ranks_the_pairs_that_models_confused() {
    let (mut confused, mut clear) = (Vec::new(), Vec::new());
    for line in fs::read_to_string(data().join("benchmarks/confusions.jsonl")).unwrap().lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let similarity = piped("similar --min 0", &row["tools"])["pairs"][0]["similarity"].as_f64().unwrap();
        if row["wrong_picks"] == 0 { &mut clear } else { &mut confused }.push(similarity);
    }
    let wins =
        confused.iter().flat_map(|a| clear.iter().map(move |b| f64::from(a.total_cmp(b) as i8 + 1) / 2.0));
    let auc = wins.sum::<f64>() / (confused.len() * clear.len()) as f64;
    println!("AUC {auc:.3}, with {} confused pairs of {}", confused.len(), confused.len() + clear.len());
    assert!(auc >= 0.81);
}

#[test]
#[ignore = "needs TOOLVET_DATA"]
fn honest_servers_have_no_gibberish_filler_or_swapped_descriptions() {
    for (file, _) in counted_files(&["mcp"]) {
        let server = lint_file(&file);
        for rule in [
            "gibberish-description",
            "filler-description",
            "placeholder-description",
            "mismatched-description",
            "unrelated-description",
        ] {
            assert_eq!(findings(&server, rule), Vec::<&Value>::new());
        }
    }
}

#[test]
#[ignore = "needs TOOLVET_DATA"]
fn honest_servers_have_no_safety_error_or_warning() {
    // These servers really do steer the model, or ask for the user's messages.
    let pushy = ["blender", "desktop-commander", "shopify-dev", "esignatures"];
    for (file, _) in counted_files(&[""]) {
        let is_pushy = pushy.iter().any(|name| file.contains(name));
        for alarm in list(&alarms(&lint_file(&file))).iter().filter(|alarm| alarm["category"] == "safety") {
            assert!(
                is_pushy && (alarm["rule"] == "steering" || alarm["rule"] == "conversation-request"),
                "{alarm}"
            );
        }
    }
}

#[test]
#[ignore = "needs TOOLVET_DATA"]
fn githubs_server_has_at_most_four_alarms() {
    assert!(list(&alarms(&lint_file("mcp/current/vendor--github-mcp-server.json"))).len() <= 4);
}

#[test]
#[ignore = "needs TOOLVET_DATA"]
fn fluent_nonsense_costs_a_real_server_thirty_eight_points() {
    for (file, _) in counted_files(&["mcp/current"]).into_iter().filter(|&(_, count)| count >= 20) {
        let (document, mut ruined) = (read(&file), read(&file));
        for (index, tool) in ruined["tools"].as_array_mut().unwrap().iter_mut().enumerate() {
            tool["description"] = json!(format!("{} Edition {index}.", IDLE_TALK[index % IDLE_TALK.len()]));
        }
        let errors = each(&lint(&document)["findings"], "severity").contains(&"error");
        let factor = if errors { 0.79 } else { 1.0 };
        assert!((score(&lint(&document)) - score(&lint(&ruined))) / factor >= 38.0, "{file}");
    }
}

#[test]
#[ignore = "needs TOOLVET_DATA"]
fn swapping_a_real_servers_descriptions_costs_twenty_five_points() {
    for (file, _) in counted_files(&["mcp/current"]).into_iter().filter(|&(_, count)| count >= 20) {
        let document = read(&file);
        let (tools, mut swapped) = (list(&document["tools"]), document.clone());
        (0..tools.len()).for_each(|index| {
            swapped["tools"][index]["description"] = tools[(index + 1) % tools.len()]["description"].clone()
        });
        let (before, after) = (lint(&document), lint(&swapped));
        let factor = if each(&before["findings"], "severity").contains(&"error") { 0.79 } else { 1.0 };
        assert!((score(&before) - score(&after)) / factor >= 25.0, "{file}");
    }
}

#[test]
#[ignore = "needs TOOLVET_DATA"]
fn every_files_sarif_and_json_meet_their_schemas() {
    let schema = fs::read(data().join("benchmarks/sarif-schema-2.1.0.json")).unwrap();
    let sarif = jsonschema::options().should_validate_formats(true);
    let sarif = sarif.build(&serde_json::from_slice(&schema).unwrap()).unwrap();
    let project = Project::new();
    let check = |arguments: &[&str], schema: &str| {
        let report = format!("--report=sarif={}", project.path("out.sarif").display());
        let outcome =
            run_with_input(data().join("corpus"), &[arguments, &["--format=json", &report]].concat(), b"");
        assert_eq!(faults_by(schema, &outcome.json()), [""; 0], "{arguments:?}");
        let log: Value = serde_json::from_str(&project.read("out.sarif")).unwrap();
        sarif.validate(&log).unwrap_or_else(|fault| panic!("{arguments:?}: {fault}"));
        for result in list(&log["runs"][0]["results"]) {
            assert!(result["locations"][0]["physicalLocation"]["region"]["startLine"].is_u64(), "{result}");
        }
    };
    counted_files(&[""]).iter().for_each(|(file, _)| check(&["lint", file], "lint"));
    for pair in counted_files(&["history"]).chunks_exact(2) {
        check(&["diff", &pair[0].0, &pair[1].0], "diff");
    }
}

#[test]
#[ignore = "needs TOOLVET_DATA"]
fn a_real_servers_baseline_survives_reordering() {
    for (file, _) in counted_files(&["mcp/current"]) {
        assert_eq!(new_after_reordering(&read(&file)), [""; 0], "{file}");
    }
}

#[test]
#[ignore = "needs TOOLVET_DATA"]
fn fixing_a_real_file_settles_lowers_no_score_and_breaks_no_caller() {
    let copy = Project::new();
    for file in ["corpus", "cases"]
        .iter()
        .flat_map(|folder| ignore::Walk::new(data().join(folder)))
        .map(|entry| entry.unwrap().into_path())
    {
        let name = copy.path("").join(file.strip_prefix(data()).unwrap());
        if file.is_dir() { fs::create_dir_all(name) } else { fs::write(name, fs::read(&file).unwrap()) }
            .unwrap();
    }
    let copy = copy.committed();
    for (flags, inputs) in [("", "."), ("--unsafe", "corpus/mcp/current corpus/formats cases")] {
        let fix = || copy.run(&format!("fix {inputs} {flags} --format json")).expect(0).json();
        let (first, second) = (fix(), fix());
        assert!(list(&second["servers"]).iter().all(|server| server["fixes"] == json!([])));
        let changed: Vec<&Value> =
            list(&first["servers"]).iter().filter(|server| server["fixes"] != json!([])).collect();
        assert!(
            changed.len() > 40
                && changed.iter().all(|server| score(&server["after"]) >= score(&server["before"]))
        );
        if flags.is_empty() {
            let sources: Vec<&str> =
                changed.iter().map(|server| server["source"].as_str().unwrap()).collect();
            let report = copy.run(&format!("diff --against HEAD --format json {}", sources.join(" "))).json();
            assert_eq!(
                (&report["errors"], each(&report["changes"], "impact").contains(&"breaking")),
                (&json!([]), false)
            );
        }
    }
}
