//! The page and the badges in headless Chromium. The screenshots stay in `target/tmp`.

use std::process::Command;

use super::*;

#[test]
#[ignore = "needs TOOLVET_NODE and chromium"]
fn the_page_filters_its_findings_and_the_badges_draw() {
    let project = Project::new()
        .with("bookshop.yaml", fixture("bookshop.yaml"))
        .with("hostile.json", hostile::server().to_string())
        .with("thousand.json", undescribed(1000).to_string())
        .with("library.json", fixture("library.json"));
    project.run("lint library.json --write-baseline known.json");
    let project = project.with("library.json", fixture("library.json").replace("Cancel a member", "TODO"));
    let pages = [
        ("report", "bookshop.yaml"),
        ("hostile", "hostile.json"),
        ("thousand", "thousand.json"),
        ("several", "bookshop.yaml library.json --baseline known.json"),
    ];
    for (name, inputs) in pages {
        project.run(&format!("lint {inputs} --report html={name}.html --report json={name}.report"));
    }
    project.run("badge bookshop.yaml -o score.svg").expect(0);
    project.run("badge thousand.json --metric tokens -o tokens.svg").expect(0);
    let mut node = Command::new("node");
    node.current_dir(project.path("")).arg(format!("{ROOT}/tests/browser/report.mjs"));
    Outcome::of(node.arg(env!("CARGO_TARGET_TMPDIR"))).expect(0);
}
