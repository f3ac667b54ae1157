use super::*;

/// How the value breaks one of the published schemas.
pub(crate) fn faults_by(schema: &str, value: &Value) -> Vec<String> {
    let schema = serde_json::from_str(&own_file(&format!("schemas/{schema}.schema.json"))).unwrap();
    let validator = jsonschema::validator_for(&schema).unwrap();
    validator.iter_errors(value).map(|fault| format!("{}: {fault}", fault.instance_path())).collect()
}

pub(crate) fn toml_as_json(text: &str) -> Value {
    toml::from_str(text).unwrap()
}

#[test]
fn every_json_output_meets_its_schema_and_lacks_nothing_that_it_requires() {
    let outputs = [
        ("lint", "lint fixtures absent.json --baseline fixtures/baseline-v1.json"),
        ("diff", "diff fixtures/library.json fixtures/library-next.json --accept 0"),
        ("diff", "diff absent.json fixtures/museum --allow-missing-base"),
        ("fix", "fix fixtures --diff --unsafe"),
        ("tokens", "tokens fixtures"),
        ("similar", "similar fixtures --min 0"),
        ("rules", "rules"),
        ("rules-targets", "rules targets"),
        ("rules-test", "rules test"),
    ];
    for (schema, command) in outputs {
        let mut output = run(&format!("{command} --format json")).json();
        assert_eq!(faults_by(schema, &output), [""; 0], "{command}");
        output["version"] = json!(2);
        assert_eq!(faults_by(schema, &output).len(), 1);
    }
    assert_eq!(faults_by("baseline", &serde_json::from_str(&fixture("baseline-v1.json")).unwrap()), [""; 0]);
}

#[test]
fn the_configs_schema_refuses_what_toolvet_refuses() {
    let configs = [
        "min-scor = 1",
        "min-score = 101",
        "targets = ['opnai']",
        "rules.token-hog = {most = 1}",
        "rules.missing-enum = 'loud'",
        "[[ignore]]\ntool = 'a'",
    ];
    for config in configs {
        library_project().with("toolvet.toml", config).run("lint").expect(2);
        assert!(!faults_by("config", &toml_as_json(config)).is_empty(), "{config}");
    }
}
