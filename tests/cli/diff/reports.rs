use super::*;

const RELEASE: &str = "diff fixtures/library.json fixtures/library-next.json";

#[test]
fn the_gate_follows_the_impact_and_not_the_format() {
    let mut reworded = library();
    reworded["tools"][2]["description"] = "Cancel a member's reservation of one book.".into();
    let mut extended = library();
    extended["tools"][0]["inputSchema"]["properties"]["year"] =
        json!({"type": "integer", "description": "The year of publication."});
    let next = serde_json::from_str(&fixture("library-next.json")).unwrap();
    for (new, decision, codes) in
        [(next, "blocked", [1, 1, 0]), (reworded, "review", [0, 1, 0]), (extended, "safe", [0, 0, 0])]
    {
        let project = project(&library(), &new);
        assert_eq!(project.run("diff old.json new.json").code, codes[0]);
        for (level, code) in ["breaking", "risky", "never"].into_iter().zip(codes) {
            let run = |format: &str| {
                project.run(&format!("diff old.json new.json --fail-on {level} --format {format}"))
            };
            assert_eq!(["text", "json", "markdown"].map(|format| run(format).code), [code; 3]);
            let report = run("json").json();
            assert_eq!(
                (&report["version"], &report["passed"], &report["decision"]),
                (&json!(1), &json!(code == 0), &json!(decision))
            );
        }
    }
}

#[test]
fn accepting_a_change_passes_that_change_alone() {
    let with_bindings = |bindings: Value| {
        let mut tools = library();
        tools["tools"][0]["inputSchema"]["properties"]["binding"] =
            json!({"enum": bindings, "type": "string"});
        tools
    };
    let [old, new, later] =
        [json!(["hard", "soft", "audio"]), json!(["hard", "soft"]), json!(["hard"])].map(with_bindings);
    let fingerprint = report(&old, &new)["changes"][0]["fingerprint"].as_str().unwrap().to_owned();
    let accept = format!("diff old.json new.json --format json --accept {fingerprint}");
    let passed = project(&old, &new).run(&accept);
    assert_eq!(
        (passed.code, &passed.json()["decision"], &passed.json()["changes"][0]["accepted"]),
        (0, &json!("blocked"), &json!(true))
    );

    let mut shuffled = new.clone();
    shuffled["tools"].as_array_mut().unwrap().reverse();
    shuffled.sort_all_objects();
    assert_eq!(project(&old, &shuffled).with("new.json", format!("{shuffled:#}")).run(&accept).code, 0);

    let failed = project(&old, &later).run(&accept);
    assert_eq!((failed.code, &failed.json()["unused_accepts"]), (1, &json!([fingerprint])));
    assert!(failed.stderr.contains("no change has the fingerprint"));
}

#[test]
fn the_summary_agrees_with_lint_and_gates_on_the_score() {
    let mut new = library();
    new["tools"][1]["description"] = "TODO".into();
    let server = report(&library(), &new)["servers"][0].take();
    let [before, after] = [library(), new.clone()].map(|tools| lint(&tools));
    for (side, linted) in [("old", &before), ("new", &after)] {
        assert_eq!((&server[side]["score"], &server[side]["tokens"]), (&linted["score"], &linted["tokens"]));
    }
    assert_eq!(each(&server["new_findings"], "rule"), ["placeholder-description"]);
    assert_eq!(each(&server["fixed_findings"], "rule"), ["unknown-reference"]);
    let drop = -server["score_change"].as_f64().unwrap();
    assert!(drop > 1.0 && (score(&before) - score(&after) - drop).abs() < 1e-9);
    let gated = |most: f64| {
        project(&library(), &new).run(&format!("diff old.json new.json --max-score-drop {most}")).code
    };
    assert_eq!([gated(drop), gated(drop - 0.1)], [0, 1]);
}

#[test]
fn a_change_points_into_the_new_file_or_else_the_old() {
    let changes = run(&format!("{RELEASE} --format json")).json()["changes"].take();
    let place = |kind: &str| {
        let change = list(&changes).iter().find(|change| change["kind"] == kind).unwrap();
        json!([change["side"], change["file"], change["pointer"], change["line"], change["column"]])
    };
    assert_eq!(
        place("enum-added"),
        json!(["new", "fixtures/library-next.json", "/tools/0/inputSchema/properties/binding/enum", 10, 42])
    );
    assert_eq!(place("tool-removed"), json!(["old", "fixtures/library.json", "/tools/2/name", 28, 7]));
    assert_eq!(
        run(&format!("{RELEASE} --quiet"))
            .stdout
            .lines()
            .filter(|line| line.starts_with("fixtures/"))
            .count(),
        4
    );
}

#[test]
fn markdown_reads_as_release_notes() {
    let notes = run(&format!("{RELEASE} --format markdown")).stdout;
    let headings: Vec<&str> = notes.lines().filter(|line| line.starts_with('#')).collect();
    assert_eq!(
        headings,
        [
            "## Tool changes",
            "### Breaking for calls",
            "### To review",
            "### Compatible",
            "### Fixed findings"
        ]
    );
    assert!(notes.contains("- `delete_hold`: the tool was removed"), "{notes}");
    assert!(notes.contains(r#"now refused: `{"binding": "example", "query": "example"}`"#), "{notes}");
}

#[test]
fn text_from_an_input_stays_text_and_secrets_stay_hidden() {
    let hostile = "x` <img src=x> [a](b) @team\n# Head\u{1b}[2J``";
    let secret = ["ghp", "R4nd0mT0k3nV4lu3Th4tL00ksR34lEn0ugh1"].join("_");
    let tools = |values: Value, description: &str, default: &str| json!({"tools": [tool(hostile, description, json!({hostile: {"enum": values}, "token": {"type": "string", "default": default}}))]});
    let project = project(
        &tools(json!([hostile, secret, "kept"]), "Old words.", "none"),
        &tools(json!(["kept"]), &format!("{hostile} {secret}"), &secret),
    );
    for format in ["text", "json", "markdown"] {
        let output =
            project.run(&format!("diff old.json new.json --verbose --color always --format {format}")).stdout;
        assert!(
            !output.contains("\u{1b}[2J") && !output.contains("\n# Head") && !output.contains(&secret[4..]),
            "{output}"
        );
        if format == "markdown" {
            let spans = fancy_regex::Regex::new(r"(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)|\\.|<!-- \w+ -->").unwrap();
            let markup = spans.replace_all(&output, "");
            assert!(output.contains("<img") && !markup.contains(['<', '[', '@', '`']), "{markup}");
        }
    }
}

#[test]
fn an_unreadable_side_is_never_no_changes() {
    let project = project(&library(), &library())
        .with("broken.json", "{\"tools\": [")
        .with("empty.json", "")
        .with("other.json", "{}");
    for bad in ["broken.json", "empty.json", "other.json", "absent.json"] {
        for sides in [format!("{bad} new.json"), format!("old.json {bad}")] {
            let outcome = project.run(&format!("diff {sides} --fail-on never"));
            outcome.assert_refused(bad);
            assert_eq!(outcome.stdout, "");
            let report = project.run(&format!("diff {sides} --format json")).json();
            assert_eq!(
                (&report["passed"], &report["decision"], &report["errors"][0]["file"]),
                (&json!(false), &json!("review"), &json!(bad))
            );
        }
    }
    project.run("diff old.json").assert_refused("give OLD and NEW");
    project.run("diff - -").assert_refused("only one side");
    project.run("diff old.json new.json -o old.json").assert_refused("may not overwrite");
    assert_eq!(project.run("diff absent.json new.json --allow-missing-base --fail-on risky").code, 0);
    project.run("diff broken.json new.json --allow-missing-base").assert_refused("broken.json");
}

#[test]
fn one_page_of_a_list_is_never_safe_and_removes_nothing() {
    let page = json!({"tools": [library()["tools"][0]], "nextCursor": "2"});
    for [old, new] in [[&library(), &page], [&page, &library()], [&page, &page]] {
        let outcome = project(old, new).run("diff old.json new.json --fail-on never --format json");
        assert_eq!(
            (outcome.code, &outcome.json()["decision"], &outcome.json()["changes"]),
            (3, &json!("review"), &json!([]))
        );
        assert!(outcome.stderr.contains("nextCursor"));
    }
    project(&page, &page).run("diff old.json absent.json").assert_refused("absent.json");
}

#[test]
fn folders_are_compared_server_by_server() {
    let other =
        json!({"tools": [tool("open_door", "Unlock the reading room's door.", json!({}))]}).to_string();
    let project = Project::new()
        .with("v1/library.json", fixture("library.json"))
        .with("v1/doors.json", &other)
        .with("v2/library.json", fixture("library.json"))
        .with("v2/moved/building.json", &other)
        .with("v3/library.json", fixture("library.json"));
    assert_eq!(project.run("diff v1 v2 --format json").json()["changes"], json!([]));
    assert_eq!(
        outline(list(&project.run("diff v2 v3 --format json").json()["changes"])),
        ["breaking tool-removed"]
    );
    assert_eq!(project.run("diff ./v1 v1/ --format json").json()["changes"], json!([]));
    project.with("v3/doors.json", "").run("diff v3 v1").assert_refused("the file is empty");
}

#[test]
fn the_library_gives_the_same_changes() {
    let [old, new] = ["library.json", "library-next.json"]
        .map(|name| toolvet::load(format!("{ROOT}/fixtures/{name}")).unwrap());
    let linter = toolvet::Linter::default();
    let diff = linter.diff(&old, &new);
    let summary = |change: &toolvet::Change| {
        json!([change.tool(), change.kind(), change.impact().to_string(), change.witness()])
    };
    let expected: Value = list(&run(&format!("{RELEASE} --format json")).json()["changes"])
        .iter()
        .map(|change| json!([change["tool"], change["kind"], change["impact"], change["witness"]]))
        .collect();
    assert_eq!(diff.changes().iter().map(summary).collect::<Value>(), expected);
}
