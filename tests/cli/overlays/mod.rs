mod applying;
mod bad_input;
mod fixing;
mod inputs;
mod places;

use serde_json::Value;

use crate::support::*;

/// An overlay whose first action is on line 4.
fn overlay(version: &str, actions: &str) -> String {
    format!("overlay: {version}\ninfo: {{title: Test, version: '1'}}\nactions:\n{actions}\n")
}

pub(crate) fn orchard(actions: &str) -> Project {
    Project::new()
        .with("api.yaml", fixture("overlays/orchard.yaml"))
        .with("o.yaml", overlay("1.1.0", actions))
}

fn overlaid(project: &Project) -> Value {
    project.run("show api.yaml --overlay o.yaml --format openapi").expect(0).json()
}

fn linted(project: &Project) -> Value {
    project.run("lint api.yaml --overlay o.yaml --format json").server()
}

/// The path item, the operation and the shared parameter are each in a file of their own.
fn many_files(actions: &str) -> Project {
    let operation = "operationId: list_trees\nparameters:\n  - $ref: ../shared.yaml#/row\nresponses: {}\n";
    let shared = "row: {name: row, in: query, schema: {$ref: '#/number'}}\nnumber: {type: int, not: {$ref: '#/number'}}";
    Project::new()
        .with("api.yaml", "openapi: 3.1.0\npaths:\n  /trees: {$ref: paths/trees.yaml}\ncomponents: {schemas: {Id: {type: integer}}}")
        .with("paths/trees.yaml", "get: {$ref: list.yaml}\nx-sample: {$ref: broken.json}")
        .with("paths/list.yaml", operation)
        .with("paths/broken.json", "{")
        .with("shared.yaml", shared)
        .with("o.yaml", overlay("1.1.0", actions))
}
