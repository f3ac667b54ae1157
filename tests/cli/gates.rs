use crate::support::*;

#[test]
fn the_exit_code_follows_the_gate_in_every_format() {
    let library = lint(&library());
    let (least, most) = (score(&library), library["tokens"].as_u64().unwrap());
    let cases = [
        ("fixtures/library.json".to_owned(), 0),
        ("fixtures/library.json --ci".to_owned(), 0),
        ("fixtures/library.json --fail-on warning".to_owned(), 1),
        (format!("fixtures/library.json --min-score {least}"), 0),
        (format!("fixtures/library.json --min-score {}", least + 0.1), 1),
        (format!("fixtures/library.json --max-tokens {most}"), 0),
        (format!("fixtures/library.json --max-tokens {} --fail-on never", most - 1), 1),
        ("fixtures/museum".to_owned(), 1),
        ("fixtures/museum --ci".to_owned(), 1),
        ("fixtures/museum --fail-on never".to_owned(), 0),
        ("fixtures/museum fixtures/library.json".to_owned(), 1),
    ];
    for (arguments, code) in cases {
        let json = run(&format!("check {arguments} --format json"));
        assert_eq!((run(&format!("lint {arguments}")).code, json.code), (code, code), "{arguments}");
        assert_eq!(json.json()["passed"], code == 0, "{arguments}");
    }
}

#[test]
fn a_token_gate_is_also_the_budget() {
    assert_eq!(findings(&piped("lint --max-tokens 100", &library()), "token-budget").len(), 1);
}

#[test]
fn bad_usage_is_exit_2() {
    run("lint fixtures --min-score 200").assert_refused("from 0 to 100");
    run("lint fixtures --target antropic").assert_refused("did you mean `anthropic`?");
    run("similar fixtures --min 7").assert_refused("from 0 to 1");
}

#[test]
fn diff_takes_its_budget_from_the_config_too() {
    let project = Project::new()
        .with("old.json", serde_json::json!([library()["tools"][0]]).to_string())
        .with("new.json", fixture("library.json"))
        .with("toolvet.toml", "max-tokens = 150");
    let report = project.run("diff old.json new.json --format json").json();
    assert!(each(&report["servers"][0]["new_findings"], "rule").contains(&"token-budget"), "{report}");
}
