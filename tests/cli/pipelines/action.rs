use super::{github::GitHub, runner::Job, *};

/// A pull request that changes the library, in a shallow clone of its merge. The base gained a server after the
/// event was made. Returns the origin too, which must outlive the job.
fn pull_request(tools: &str) -> (Job, Project) {
    let origin =
        Project::new().with("api/tools.json", fixture("library.json")).with("package.json", "{}").committed();
    let base = origin.git("rev-parse HEAD");
    origin.git("tag v1");
    let origin = origin.with("api/tools.json", tools).committed();
    let head = origin.git("rev-parse HEAD");
    origin.git("checkout -q -b trunk v1");
    let later = json!([tool("ring_bell", "Ring the bell at the front desk once.", json!({}))]);
    let origin = origin.with("later.json", later.to_string()).committed();
    origin.git("checkout -q -b merged");
    origin.git(&format!("merge -q --no-ff --no-edit {}", head.trim()));
    let workspace = Project::new();
    workspace.git("init -q");
    workspace.git(&format!("remote add origin file://{}", origin.path("").display()));
    workspace.git("fetch -q --no-tags --depth=1 origin merged");
    workspace.git("checkout -q FETCH_HEAD");
    let head = json!({"sha": head.trim(), "repo": {"full_name": "shop/library"}});
    let event = json!({"pull_request": {"number": 7, "base": {"sha": base.trim()}, "head": head}});
    (Job { github: GitHub::start(), workspace, event, path: path_with_toolvet(), pin: "main" }, origin)
}

fn body(comment: &Value) -> &str {
    comment["body"].as_str().unwrap()
}

#[test]
#[ignore = "needs git, jq and curl"]
fn a_breaking_pull_request_fails_with_outputs_annotations_and_one_comment() {
    let (job, _origin) = pull_request(&fixture("library-next.json"));
    let quoting =
        |id| json!({"id": id, "user": {"login": "visitor", "type": "User"}, "body": "<!-- toolvet -->"});
    job.github.state().comments.extend((0..130).map(quoting));
    let finished = job.run(&[("diff", "true")], 1);
    let outputs = ["score", "grade", "decision", "breaking", "exit-code"].map(|name| &finished.outputs[name]);
    assert_eq!(outputs.map(|value| value.trim_end_matches(".0")), ["87.7", "B", "blocked", "2", "1"]);
    assert!(finished.log.contains("\n::error title=toolvet diff%3A tool-removed,file=api/tools.json,"));
    assert!(finished.summary.contains("toolvet lint: passed") && finished.summary.contains("**blocked**"));
    let comment = job.github.state().comments[130].clone();
    let (_, diff) = body(&comment).split_once("## Tool changes").unwrap();
    assert!(diff.contains("**blocked**") && !diff.contains("ring_bell"), "{comment}");

    job.run(&[("diff", "true"), ("accept", "3bda6714a0d33919\n79b6caf3730bf436\n")], 0);
    let state = job.github.state();
    assert_eq!((state.comments.len(), &state.comments[0], state.uploads.len()), (131, &quoting(0), 0));
    assert!(body(&state.comments[130]).contains("(accepted)"));
}

#[test]
#[ignore = "needs git, jq and curl"]
fn the_upload_has_only_open_errors_and_warnings_and_each_use_has_its_own_name() {
    let (mut job, _origin) = pull_request(&fixture("library.json"));
    job.workspace = job.workspace.with("api/toolvet.toml", "[[ignore]]\nrule = 'missing-enum'");
    job.run(&[], 0);
    let finished = job.run(&[("sarif", "true"), ("working-directory", "api"), ("fail-on", "warning")], 1);
    assert_eq!(finished.outputs["decision"], "");
    assert!(finished.log.contains("code scanning refused the SARIF: Disabled."));
    let state = job.github.state();
    assert_eq!((state.comments.len(), &state.uploads[0]["ref"]), (2, &json!("refs/pull/7/merge")));
    let packed = Project::new().with("packed", state.uploads[0]["sarif"].as_str().unwrap());
    let mut unpack = Command::new("bash");
    let log =
        Outcome::of(unpack.current_dir(packed.path("")).args(["-c", "base64 -d <packed | gunzip"])).json();
    let run = &log["runs"][0];
    assert_eq!(each(&run["results"], "ruleId"), ["unknown-reference"]);
    assert_eq!(
        run["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
        "api/tools.json"
    );
    assert_eq!(run["automationDetails"]["id"], "toolvet/api/");
}

#[test]
#[ignore = "needs git, jq and curl"]
fn a_fork_calls_no_api_and_a_refusal_only_warns() {
    let (mut job, _origin) = pull_request(&fixture("library.json"));
    job.github.state().is_read_only = true;
    let log = job.run(&[("sarif", "true")], 0).log;
    assert!(
        log.contains(
            "403, Resource not accessible by integration. The job needs the permission pull-requests"
        )
    );
    assert!(log.contains("::warning title=toolvet::the SARIF was not uploaded"), "{log}");
    job.github.state().requests = 0;
    job.event["pull_request"]["head"]["repo"]["full_name"] = json!("visitor/library");
    let finished = job.run(&[("sarif", "true"), ("min-score", "99")], 1);
    assert_eq!((job.github.state().requests, finished.summary.contains("toolvet lint: failed")), (0, true));
}

#[test]
#[ignore = "needs git, jq and curl"]
fn a_head_that_is_behind_its_base_is_compared_with_the_fork_point() {
    let (mut job, origin) = pull_request(&fixture("library.json").replace("three weeks", "a month"));
    job.event["pull_request"]["base"]["sha"] = json!(origin.git("rev-parse trunk").trim());
    let check_out = |revision: &str| {
        job.workspace.git(&format!("fetch -q --depth=1 origin {revision}"));
        job.workspace.git("checkout -q FETCH_HEAD");
        job.run(&[("diff", "true")], 0)
    };
    let finished = check_out(job.event["pull_request"]["head"]["sha"].as_str().unwrap());
    assert_eq!((&*finished.outputs["decision"], &*finished.outputs["breaking"]), ("review", "0"));
    assert!(
        !finished.log.contains("neither the pull request")
            && check_out("trunk").log.contains("neither the pull request")
    );
}

#[test]
#[ignore = "needs git, jq and curl"]
fn a_broken_base_can_be_repaired() {
    let (mut job, _origin) = pull_request("{\"tools\": [{");
    job.run(&[("diff", "true")], 2);
    job.workspace = job.workspace.with("api/tools.json", fixture("library.json"));
    let finished = job.run(&[("base", "HEAD"), ("paths", "api")], 0);
    assert!(
        finished.log.contains("only the others were compared") && finished.outputs["decision"].is_empty()
    );
}

#[test]
#[ignore = "needs git, jq and curl"]
fn a_push_compares_only_with_a_named_base() {
    let (mut job, _origin) = pull_request(&fixture("library-next.json"));
    job.event = json!({});
    assert_eq!(job.run(&[("diff", "true")], 0).outputs["decision"], "");
    for base in ["v1", "trunk", "origin/trunk"] {
        assert_eq!(job.run(&[("base", base)], 1).outputs["breaking"], "2");
    }
    assert_eq!(job.run(&[("base", &"0".repeat(40))], 0).outputs["decision"], "safe");
    assert!(job.run(&[("base", "absent")], 2).log.contains("could not be fetched"));
    assert_eq!(job.github.state().requests, 0);
}

#[test]
#[ignore = "needs git, jq and curl"]
fn inputs_stay_text_and_a_run_that_broke_says_so() {
    let (mut job, _origin) = pull_request(&fixture("library.json"));
    job.workspace = job.workspace.with("-my $(touch made) tools.json", fixture("library.json"));
    assert_eq!(job.run(&[("paths", " -my $(touch made) tools.json\r\n\napi\n")], 0).outputs["tokens"], "432");
    for input in ["config", "base", "min-score", "diff", "paths"] {
        job.run(&[(input, "--upload-pack=touch made; \"`touch made`\""), ("name", "$(touch made) -->")], 2);
    }
    assert!(!job.workspace.path("made").exists());
    let finished = job.run(&[("config", "absent.toml"), ("sarif", "true")], 2);
    let state = job.github.state();
    assert!(body(&state.comments[0]).contains("could not run") && state.uploads.is_empty());
    assert_eq!(finished.outputs["score"], "");
}

const ARCHIVE: &str = "toolvet-Linux-X64.tar.gz";
const RELEASED_COMMIT: &str = "1111111111111111111111111111111111111111";
const OTHER_COMMIT: &str = "2222222222222222222222222222222222222222";

/// A job with no toolvet installed, pinned to a release. Returns the folders too, which must outlive the job.
fn pinned_to_a_release() -> (Job, [Project; 2]) {
    let (mut job, origin) = pull_request(&fixture("library.json"));
    // A real build takes minutes, and `.ci/installs` makes one.
    let cargo = r#"[ "$1 $2 $3 $5" = "install --locked --path --root" ] && cp "${0%/*}/../toolvet" "$6/bin""#;
    let release = with_program(small_toolvet(), "bin/cargo", cargo);
    let pack = format!("tar -czf {ARCHIVE} ./toolvet; sha256sum toolvet-* >SHA256SUMS");
    Outcome::of(&mut bash(&release, &pack)).expect(0);
    for file in [ARCHIVE, "SHA256SUMS"] {
        job.github.state().release(file, fs::read(release.path(file)).unwrap());
    }
    job.github.state().release("COMMIT", format!("{RELEASED_COMMIT}\n"));
    job.github.state().tag(RELEASED_COMMIT);
    job.path = format!("{}:/usr/local/bin:/usr/bin:/bin", release.path("bin").display());
    job.pin = TAG;
    (job, [origin, release])
}

#[test]
#[ignore = "needs git, jq and curl"]
fn a_released_commit_is_downloaded_and_anything_else_builds() {
    let (mut job, _folders) = pinned_to_a_release();
    let builds = |job: &Job| job.run(&[], 0).log.contains("built from source");
    for (pin, is_built) in [("main", true), (OTHER_COMMIT, true), (RELEASED_COMMIT, false), (TAG, false)] {
        job.pin = pin;
        assert_eq!(builds(&job), is_built, "{pin}");
    }
    job.github.state().tag(OTHER_COMMIT);
    assert!(builds(&job), "the tag was moved");
    job.github.state().tag(RELEASED_COMMIT);
    job.github.state().release("SHA256SUMS", format!("{}  toolvet-macOS-X64.tar.gz\n", "0".repeat(64)));
    assert!(builds(&job), "the release has no archive for this runner");
    job.github.state().withdraw("SHA256SUMS");
    job.github.state().withdraw("COMMIT");
    assert!(builds(&job), "the tag has no release");
}

#[test]
#[ignore = "needs git, jq and curl"]
fn an_archive_that_cannot_be_verified_fails_the_job() {
    let (job, _folders) = pinned_to_a_release();
    job.github.state().release(ARCHIVE, "something else");
    assert!(job.run(&[], 2).log.contains("does not have the checksum"));
    for file in [ARCHIVE, "SHA256SUMS"] {
        job.github.state().withdraw(file);
        assert!(job.run(&[], 2).log.contains(&format!("{file} of {TAG} could not be downloaded")));
    }
}

#[test]
#[ignore = "needs git, jq and curl"]
fn a_command_is_linted_live_and_compared_with_its_snapshot_on_the_base() {
    let (mut job, _origin) = pull_request(&fixture("library.json"));
    let next: Value = serde_json::from_str(&fixture("library-next.json")).unwrap();
    job.workspace = (job.workspace.with("my server.sh", crate::live::script("echo \"$1\" >argument", &[])))
        .with("list.json", next.to_string());
    let command = ("command", "sh 'my server.sh' '$(touch ran)'");
    let finished = job.run(&[command, ("paths", "api/tools.json"), ("diff", "true")], 1);
    assert_eq!(
        ["score", "decision"].map(|name| finished.outputs[name].trim_end_matches(".0")),
        ["87.7", "blocked"]
    );
    assert_eq!(job.workspace.read("argument"), "$(touch ran)\n");
    job.run(&[("command", "sh 'my server.sh")], 2);
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    assert!(
        job.run(&[("url", &format!("http://{closed}/mcp"))], 3).log.contains("the connection was refused")
    );
}
