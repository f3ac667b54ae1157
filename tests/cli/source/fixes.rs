//! `fix` in source code, on the cases in `fixtures/source/<language>/fixes.yaml`.

use std::collections::BTreeMap;

use super::*;

/// A case's `files` or `fixed`, with this line ending.
fn texts(files: &Value, newline: &str) -> BTreeMap<String, String> {
    let files = files.as_object().into_iter().flatten();
    files.map(|(name, text)| (name.clone(), text.as_str().unwrap().replace('\n', newline))).collect()
}

/// Describes each way in which `fix --unsafe` does not give the case's `fixed` files.
fn faults(case: &Value, newline: &str) -> Vec<String> {
    let before = texts(&case["files"], newline);
    let project = before.iter().fold(Project::new(), |project, (name, text)| project.with(name, text));
    let mut expected = before.clone();
    expected.extend(texts(&case["fixed"], newline));
    let only = case["only"].as_str().map_or(String::new(), |rules| format!("--only {rules}"));
    let mut faults = Vec::new();
    for run in ["first", "second"] {
        let outcome = project.run(&format!("fix --unsafe {only}"));
        let label = format!("{} ({run} run, {newline:?})", case["name"]);
        if outcome.code != 0 || outcome.stdout.contains("would not give the intended tool") {
            faults.push(format!("{label}:\n{}{}", outcome.stdout, outcome.stderr));
        }
        let wrong = expected.iter().filter(|(name, text)| project.read(name) != **text);
        faults.extend(wrong.map(|(name, _)| format!("{label} left {name} as:\n{}", project.read(name))));
        if !faults.is_empty() || before == expected {
            break;
        }
    }
    faults
}

fn check_cases(language: &str) {
    let cases = yaml_cases(&format!("source/{language}/fixes.yaml"));
    assert!(!cases.is_empty());
    let first_faults =
        |case| ["\n", "\r\n"].iter().map(|newline| faults(case, newline)).find(|it| !it.is_empty());
    let faults: Vec<String> = cases.iter().filter_map(first_faults).flatten().collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn python_is_fixed_as_its_author_would_write_it() {
    check_cases("python");
}

#[test]
fn javascript_is_fixed_as_its_author_would_write_it() {
    check_cases("javascript");
}

#[test]
fn lint_offers_a_fix_only_where_it_can_be_written() {
    let fix_of = |code: &str| {
        let server = Project::new().with("server.py", code).run("lint --format json").server();
        findings(&server, "missing-enum")[0]["fix"]["summary"].clone()
    };
    let code = fixture("library.py");
    assert_eq!(fix_of(&code), "Write the values as a `Literal`");
    assert_eq!(fix_of(&format!("from rdflib import Literal\n{code}")), Value::Null);
}

#[test]
fn a_byte_order_mark_stays_before_a_new_import() {
    let project = Project::new().with("server.py", format!("\u{feff}{}", fixture("library.py")));
    project.run("fix --unsafe").expect(0);
    assert!(project.read("server.py").starts_with("\u{feff}from typing import Literal\n\nfrom mcp"));
}
