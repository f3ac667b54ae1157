use super::{orchard, overlay};
use crate::support::*;

const LINT: &str = "lint api.yaml --overlay o.yaml --fail-on never";

#[test]
fn a_target_that_matches_nothing_is_a_warning_with_the_nearest_match() {
    for (target, hint) in [
        ("$.paths['/tress'].get", "there is no key `/tress`; did you mean `/trees`?"),
        ("$.paths.*[?@.operationId == 'list_tres']", "did you mean `list_trees`?"),
        ("$..parameters[?@.in == 'query' && @.name == 'friut']", "did you mean `fruit`?"),
        ("$..parameters[2]", "the list has 2 items"),
        ("$..parameters.row", "choose an item with a filter"),
        ("$..requestBody..schema.properties", "target `#/components/schemas/Tree` itself"),
    ] {
        let stderr = orchard(&format!("- target: {target}\n  remove: true")).run(LINT).expect(0).stderr;
        assert!(
            stderr.contains("o.yaml:4:3: this target matches nothing") && stderr.contains(hint),
            "{stderr}"
        );
    }
}

#[test]
fn a_broken_action_is_refused_at_its_line() {
    for (action, expected) in [
        ("- remove: true", "4:3: `target` is missing"),
        ("- {target: $, updat: {}}", "4:15: unknown key `updat`; did you mean `update`?"),
        ("- {target: $.info, remove: 'yes'}", "4:20: `remove` should be a boolean"),
        ("- target: $.info\n  target: $.paths", "5:3: the key `target` is given twice"),
        ("- {target: paths, remove: true}", "4:4: a JSONPath starts with `$`"),
        ("- {target: '$.paths[/trees]', remove: true}", "4:4: this is not JSONPath"),
        ("- {target: '$..[?(@.name =~ /a/)]', remove: true}", "4:4: RFC 9535 has no `=~`; write"),
        ("- {target: $.info, update: text}", "4:4: this target selects an object, and a string"),
        ("- {target: $..get.*, update: {}}", "4:4: this target selects both"),
        ("- {target: $.info, copy: $.paths.*.*}", "4:20: `copy` must select one value, and matches 2"),
        ("- {target: $, remove: true}", "4:4: the root of a document cannot be removed"),
        ("- {target: $.paths, remove: true}", "4:4: this action removes `paths`"),
        ("- {target: $, update: {openapi: 9.0.0}}", "4:24: version `9.0.0` is not supported"),
        (
            "- {target: $..Tree, remove: true}",
            "4:4: this action removes `Tree`, but api.yaml:24:22 still refers",
        ),
    ] {
        orchard(action).run(LINT).assert_refused(&format!("o.yaml:{expected}"));
    }
}

#[test]
fn an_unusable_overlay_is_refused() {
    for (text, expected) in [
        (overlay("2.0.0", "- {target: $}"), "1:1: version `2.0.0` is not supported"),
        (overlay("1.0.0", "- {target: $, copy: $.info}"), "4:15: version 1.0 has no `copy`"),
        (overlay("1.0.0", "  []"), "3:1: an overlay needs at least one action"),
        (fixture("overlays/orchard.yaml"), "1:1: this is an OpenAPI document, not an overlay"),
    ] {
        orchard("").with("o.yaml", text).run(LINT).assert_refused(&format!("o.yaml:{expected}"));
    }
    let project = orchard("- {target: $, update: {}}").with("tools.json", fixture("library.json"));
    project.run("lint api.yaml --overlay gone.yaml").assert_refused("gone.yaml: cannot be read");
    project
        .run("lint tools.json --overlay o.yaml")
        .assert_refused("o.yaml: an overlay changes an OpenAPI document");
}

#[test]
fn what_would_blow_up_is_refused_at_a_limit() {
    let list = format!("- {{target: $, update: {{x-list: [{}]}}}}\n", "a".repeat(100_000));
    let doubling = list + &"- {target: $.x-list, copy: $.x-list}\n".repeat(40);
    let nested = format!("{}1{}", "{a: ".repeat(150), "}".repeat(150));
    let deep = format!(
        "- {{target: $.info, update: {nested}}}\n- {{target: '$..[?@.a == 1]', update: {{b: {nested}}}}}"
    );
    for (actions, expected) in [
        (doubling, "past the limit of 64 MiB"),
        (deep, "past the limit of 200 levels"),
        (
            "- {target: '$..[?$..[?$..[?$..[?$..*]]]]', remove: true}".to_owned(),
            "past the limit of 1,000,000 steps",
        ),
        (format!("- target: $[?{}@{}]", "(".repeat(99), ")".repeat(99)), "past the limit of 10 levels"),
    ] {
        orchard(&actions).run(LINT).assert_refused(expected);
    }
}
