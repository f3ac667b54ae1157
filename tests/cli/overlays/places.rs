use serde_json::{Value, json};

use super::{linted, many_files, orchard};
use crate::support::*;

fn places(server: &Value, rule: &str) -> Vec<Value> {
    findings(server, rule).iter().map(|it| json!([it["file"], it["line"], it["pointer"]])).collect()
}

fn fingerprints(server: &Value) -> Vec<&str> {
    let mut all = each(&server["findings"], "fingerprint");
    all.sort_unstable();
    all
}

#[test]
fn a_finding_is_placed_where_its_text_is_written() {
    let project = orchard(
        "- {target: '$.paths.*.get.parameters[0]', remove: true}
- target: $.paths.*.get.parameters
  update:
    name: age
    in: query
    schema: {type: intger}",
    );
    let server = linted(&project);
    assert_eq!(
        places(&server, "invalid-schema"),
        [
            json!(["api.yaml", 32, "/components/schemas/Tree/properties/variety/type"]),
            json!(["o.yaml", 9, "/actions/1/update/schema/type"])
        ]
    );
    // The parameter has moved up in the list, but not in the file.
    assert!(
        places(&server, "missing-enum")[0][2]
            .as_str()
            .unwrap()
            .starts_with("/paths/~1trees/get/parameters/1")
    );
    let text = project.run("lint api.yaml --overlay o.yaml --verbose").stdout;
    assert!(text.contains("o.yaml:9:14") && text.contains("--> o.yaml:6:3\n  |\n6 |   update:"), "{text}");
    let annotations = project.run("lint api.yaml --overlay o.yaml --format github").stdout;
    assert!(annotations.contains("file=o.yaml,line=9,"), "{annotations}");
}

#[test]
fn a_baseline_holds_when_an_overlay_repeats_the_faulty_text() {
    let same_types = "- {target: \"$..[?@.type == 'int']\", update: {type: int, x-seen: true}}
- {target: \"$..[?@.operationId]\", update: {x-seen: true}}";
    let shared = format!("{same_types}\n- {{target: $..variety.type, update: strng}}");
    for project in [orchard(&shared), many_files(same_types)] {
        let plain = project.run("lint api.yaml --format json").server();
        assert_eq!(fingerprints(&linted(&project)), fingerprints(&plain));
        assert!(places(&linted(&project), "invalid-schema").iter().all(|place| place[0] == "o.yaml"));
        project.run("lint api.yaml --write-baseline plain.json");
        project.run("lint api.yaml --overlay o.yaml --write-baseline overlaid.json");
        assert_eq!(project.read("plain.json"), project.read("overlaid.json"));
    }
}

#[test]
fn comments_in_the_overlay_and_in_the_document_cover_overlaid_text() {
    let project = orchard(
        "- {target: $..variety.type, update: strin}
# toolvet: ignore[invalid-schema] The gateway reads this.
- {target: \"$..[?@.type == 'int'].type\", update: long}",
    );
    let document =
        project.read("api.yaml").replace("    Tree:", "    # toolvet: ignore[invalid-schema]\n    Tree:");
    let outcome = project.with("api.yaml", document).run("lint api.yaml --overlay o.yaml --format json");
    assert_eq!(places(&outcome.server(), "invalid-schema"), [] as [Value; 0]);
    assert_eq!(outcome.stderr, "");
}

#[test]
fn a_broken_reference_in_an_overlay_is_a_finding_there() {
    let project = orchard("- {target: $..requestBody..schema, update: {$ref: '#/components/schemas/Tre'}}");
    assert_eq!(places(&linted(&project), "dangling-ref"), [json!(["o.yaml", 4, "/actions/0/update/$ref"])]);
}
