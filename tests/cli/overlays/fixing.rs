use serde_json::Value;

use super::{linted, many_files, orchard};
use crate::support::*;

const NOTE: &str = "# Keep this.\n- {target: $.info, update: {x-audience: agents}}  # And this.";

fn tools(project: &Project, arguments: &str) -> Value {
    let outcome = project.run(&format!("show api.yaml {arguments} --format tools")).expect(0);
    assert_eq!(outcome.stderr, "");
    outcome.json()
}

#[test]
fn a_written_overlay_gives_the_tools_that_fixing_in_place_gives() {
    let aliased = fixture("overlays/orchard.yaml")
        .replace("      parameters:", "      parameters: &shared")
        .replace("- name: fruit\n          in: query", "- name: row\n          in: cookie")
        .replace("      requestBody:", "      parameters: *shared\n      requestBody:")
        .replace("{type: int}", "{type: int, required: true, format: null, enum: [1, 1, 2]}");
    for name in ["new.yaml", "new.json"] {
        for project in [orchard(NOTE), orchard(NOTE).with("api.yaml", &aliased), many_files(NOTE)] {
            let (document, before) = (project.read("api.yaml"), tools(&project, ""));
            project.run(&format!("fix api.yaml --unsafe --write-overlay {name}")).expect(0);
            assert_eq!((project.read("api.yaml"), tools(&project, "")), (document, before.clone()));
            let (written, overlaid) = (project.read(name), tools(&project, &format!("--overlay {name}")));
            project.run(&format!("fix api.yaml --unsafe --write-overlay {name}")).expect(0);
            assert_eq!(project.read(name), written);

            project.run("fix api.yaml --unsafe").expect(0);
            assert_eq!(overlaid, tools(&project, ""));
            assert_ne!(overlaid, before);
        }
    }
}

#[test]
fn an_existing_overlay_is_extended_and_a_preview_writes_nothing() {
    let project = orchard(NOTE);
    let original = project.read("o.yaml");
    let preview = project.run("fix api.yaml --write-overlay o.yaml --diff").expect(0).stdout;
    assert!(preview.contains("+++ b/o.yaml") && !preview.contains("b/api.yaml"), "{preview}");
    assert_eq!(project.read("o.yaml"), original);

    project.run("fix api.yaml --write-overlay o.yaml").expect(0);
    let added = project.read("o.yaml").strip_prefix(&original).unwrap().to_owned();
    assert!(added.contains("parameters[?(@.name == 'row')].schema"), "{added}");
    assert_eq!(findings(&linted(&project), "invalid-schema").len(), 0);
}

#[test]
fn a_file_that_cannot_take_the_fixes_is_left_alone() {
    let project = orchard(NOTE).with("notes.yaml", "mine: true").with("tools.json", fixture("library.json"));
    project.run("fix api.yaml --write-overlay notes.yaml").assert_refused("this is not an overlay");
    project
        .run("fix api.yaml --write-overlay api.yaml")
        .assert_refused("an OpenAPI document, not an overlay");
    project.run("fix tools.json --write-overlay new.yaml").assert_refused("name one OpenAPI document");
    project.run("fix api.yaml --write-overlay new.yaml -o new.yaml").assert_refused("would both write here");
    assert_eq!(project.read("notes.yaml"), "mine: true");
    assert!(!project.path("new.yaml").exists());
}

#[test]
fn a_plain_fix_edits_each_text_in_its_own_file() {
    let actions = "- {target: $..variety.type, update: String}
- {target: $.paths.*.*, update: {parameters: [{name: age, in: query, schema: {type: Integer}}]}}";
    let project = orchard(actions);
    let (document, overlay) = (project.read("api.yaml"), project.read("o.yaml"));
    project.run("fix api.yaml --overlay o.yaml").expect(0);
    assert_eq!(project.read("api.yaml"), document.replace("type: int}", "type: integer}"));
    assert_eq!(project.read("o.yaml"), overlay.replace("String", "string").replace("Integer", "integer"));
}

#[test]
fn a_fix_that_would_change_what_a_target_selects_is_not_made() {
    let project = orchard("- {target: \"$..[?@.type == 'int']\", update: {minimum: 1}}");
    let report = project.run("fix api.yaml --overlay o.yaml").expect(0).stdout;
    assert!(report.contains("an overlay would then give another result"), "{report}");
    assert_eq!(project.read("api.yaml"), fixture("overlays/orchard.yaml").replace("strng", "string"));
}

#[test]
fn a_shared_part_is_targeted_through_a_chosen_operation() {
    let paths = "/beds: {get: {operationId: list_beds, parameters: [$ref: row.yaml]}}, \
                 /trees: {get: {operationId: list_trees, parameters: [$ref: row.yaml]}}";
    let project = Project::new()
        .with("api.yaml", format!("openapi: 3.1.0\npaths: {{{paths}}}"))
        .with("row.yaml", "{name: row, in: query, schema: {type: int}}");
    project.run("fix api.yaml --only list_trees --write-overlay o.yaml").expect(0);
    let written = project.read("o.yaml");
    assert!(written.contains("/trees") && !written.contains("/beds"), "{written}");
}
