use super::{orchard, overlay};
use crate::{support::*, watch::Watching};

const RENAME: &str = "- {target: $..post.operationId, update: add_tree}";

fn renamed_in(project: &Project, arguments: &str) -> Vec<String> {
    let shown = project.run(&format!("show {arguments} --format json")).expect(0).json();
    let renamed =
        list(&shown["servers"]).iter().filter(|server| each(&server["tools"], "name").contains(&"add_tree"));
    renamed.map(|server| server["source"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn overlays_apply_in_order_and_before_the_choice() {
    let second =
        overlay("1.0.0", "- {target: \"$..[?@.operationId == 'add_tree']\", update: {tags: [agent]}}");
    let project = orchard(RENAME)
        .with("more/2.yaml", second)
        .with("toolvet.toml", "[select]\noverlays = ['o.yaml', 'more/2.yaml']\ntags = ['agent']");
    let shown = run_in(project.path("more"), "show ../api.yaml --format tools").expect(0).json();
    assert_eq!(each(&shown["tools"], "name"), ["add_tree"]);
    project.run("show api.yaml --overlay more/2.yaml --overlay o.yaml").assert_refused("`agent`");
}

#[test]
fn extends_chooses_among_several_documents() {
    let with = |extends: &str| {
        let project = orchard(&format!("{RENAME}\nextends: {extends}"));
        project
            .with("b.yaml", fixture("overlays/orchard.yaml"))
            .with("c.yaml", fixture("overlays/orchard.yaml"))
    };
    assert_eq!(renamed_in(&with("./b.yaml"), ". --overlay o.yaml"), ["b.yaml"]);
    assert_eq!(renamed_in(&with("./b.yaml"), "b.yaml c.yaml o.yaml --overlay o.yaml"), ["b.yaml"]);
    assert_eq!(renamed_in(&with("./b.yaml"), "c.yaml --overlay o.yaml"), ["c.yaml"]);
    assert_eq!(renamed_in(&with("https://example.com/b.yaml"), ". --overlay o.yaml").len(), 3);
    with("b.yaml")
        .run("lint api.yaml c.yaml --overlay o.yaml")
        .assert_refused("o.yaml: this overlay extends `b.yaml`");

    let configured = with("b.yaml").with("toolvet.toml", "[select]\noverlays = ['o.yaml']");
    assert_eq!(renamed_in(&configured, "c.yaml"), [""; 0]);
    let changes = configured.run("diff c.yaml b.yaml --format json").expect(0).json();
    assert_eq!(list(&changes["changes"]).len(), 0);
}

#[test]
fn a_search_passes_over_an_overlay_and_naming_one_says_what_to_do() {
    let text = overlay("1.0.0", RENAME);
    let project =
        orchard(RENAME).with("openapi.overlay.yaml", "overlay: [").with("fixes.openapi.yaml", &text);
    assert_eq!(project.run("lint --fail-on never").expect(0).stderr, "");
    project.run("lint o.yaml").assert_refused("give this file with `--overlay`");
    project.run("lint api.yaml --overlay o.yaml -o o.yaml").assert_refused("this file is an input");
}

#[test]
fn a_diff_warns_only_of_a_target_that_matches_on_neither_side() {
    let project = orchard("- {target: $..post, update: {summary: Plant}}\n- {target: $..put, remove: true}");
    let without_post = project.read("api.yaml").replace("post:", "patch:");
    let project = project.with("new.yaml", without_post);
    for sides in ["api.yaml new.yaml", "new.yaml api.yaml"] {
        let stderr = project.run(&format!("diff {sides} --overlay o.yaml")).stderr;
        assert!(stderr.contains("o.yaml:5:") && stderr.lines().count() == 1, "{stderr}");
        let report = project.run(&format!("diff {sides} --overlay o.yaml --format json")).json();
        assert_eq!(report["warnings"][0]["line"], 5);
    }
}

#[test]
#[ignore = "needs git"]
fn a_revision_has_its_own_overlay_or_none() {
    let kinds = |project: &Project| {
        let report = project.run("diff --against HEAD api.yaml --overlay o.yaml --format json").json();
        let kinds = each(&report["changes"], "kind").into_iter().filter(|kind| kind.starts_with("tool-"));
        kinds.collect::<String>()
    };
    let removal = overlay("1.0.0", "- {target: $..post, remove: true}");
    let project =
        Project::new().with("api.yaml", fixture("overlays/orchard.yaml")).committed().with("o.yaml", removal);
    assert_eq!(kinds(&project), "tool-removed");
    let project = project.committed();
    assert_eq!(kinds(&project), "");
    assert_eq!(kinds(&project.with("o.yaml", overlay("1.0.0", "- {target: $, update: {}}"))), "tool-added");

    let (project, elsewhere) = (orchard(RENAME).committed(), orchard(RENAME));
    let outside = elsewhere.path("o.yaml");
    project.run(&format!("diff --against HEAD api.yaml --overlay {}", outside.display())).expect(0);
}

#[test]
fn watch_follows_the_overlay() {
    let watching = Watching::start(orchard(RENAME), &["api.yaml", "--overlay", "o.yaml"]);
    watching.expect("2 tools");
    watching.save("o.yaml", "overlay: 7");
    watching.expect("error: o.yaml:1:");
    watching.save("o.yaml", &overlay("1.0.0", "- {target: $..post, remove: true}"));
    watching.expect("1 tool,");
}
