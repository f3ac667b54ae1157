//! The page and the badges in headless Chromium. The checks are in `tests/browser`, and the screenshots stay
//! in `target/tmp`.

use std::process::Command;

use super::*;

#[test]
#[ignore = "needs TOOLVET_NODE and chromium"]
fn the_page_works_and_the_badges_draw() {
    let project = Project::new()
        .with("bookshop.yaml", fixture("bookshop.yaml"))
        .with("hostile.json", hostile::server().to_string())
        .with("library.json", fixture("library.json"));
    let mut node = Command::new("node");
    node.current_dir(project.path("")).arg(format!("{ROOT}/tests/browser/report.mjs"));
    Outcome::of(node.args([env!("CARGO_BIN_EXE_toolvet"), env!("CARGO_TARGET_TMPDIR")])).expect(0);
}
