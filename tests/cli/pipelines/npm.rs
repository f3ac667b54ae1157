//! The npm packages, as `npm/pack.mjs` packs them and npm installs them.

use std::{
    io::{BufRead, BufReader},
    os::unix::process::ExitStatusExt,
    process::Stdio,
};

use super::{
    github::{GitHub, release_path},
    *,
};

const MAIN: &str = concat!("toolvet-", env!("CARGO_PKG_VERSION"), ".tgz");
const LAUNCHER: &str = "node_modules/.bin/toolvet";
const HERE: &str = "$(node --print 'process.platform + \"-\" + process.arch')";
const INSTALL: &str = "npm install --no-audit --no-fund --no-update-notifier --cache cache --prefix .";

/// Packs the project's `toolvet` into `packed`.
fn pack(project: &Project, arguments: &str) {
    let script = format!("node '{ROOT}/npm/pack.mjs' --out packed {arguments}");
    Outcome::of(bash(project, &script).env("npm_config_update_notifier", "false")).expect(0);
}

#[test]
#[ignore = "needs npm"]
fn a_releases_url_installs_only_this_platforms_binary() {
    let (github, release) = (GitHub::start(), small_toolvet());
    let url = github.url() + release_path("").trim_end_matches('/');
    pack(&release, &format!("--url {url} {HERE}=toolvet win32-x64=toolvet"));
    for file in fs::read_dir(release.path("packed")).unwrap().map(Result::unwrap) {
        github.state().release(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap());
    }
    let project = Project::new().with("my server.py", fixture("library.py"));
    let shell = |script: &str| Outcome::of(&mut bash(&project, script));

    shell(&format!("{INSTALL} --omit=optional {url}/{MAIN}")).expect(0);
    shell(LAUNCHER).assert_refused("npm install --include=optional");

    shell(&format!("{INSTALL} --include=optional")).expect(0);
    assert!(project.read("package-lock.json").contains("node_modules/toolvet-win32-x64"));
    assert!(!project.path("node_modules/toolvet-win32-x64").exists());
    let report = shell(&format!("{LAUNCHER} lint 'my server.py'")).expect(1).stdout;
    assert!(report.contains("error[missing-description]"), "{report}");
    let piped = shell(&format!("{LAUNCHER} lint - --format json <'{ROOT}/fixtures/library.json'"));
    assert_eq!(essence(&piped.expect(0).server()), essence(&lint(&library())));

    let on_another_cpu = "Object.defineProperty(process, 'arch', {value: 's390x'})";
    shell(&format!("node --eval \"{on_another_cpu}; require('./{LAUNCHER}')\""))
        .assert_refused("-s390x.\nTo build it with Rust");
}

#[test]
#[ignore = "needs npm"]
fn the_launcher_passes_signals_on_and_ends_as_the_binary_did() {
    // It ends by itself, so that a lost signal fails the test and does not hang it.
    let waiting = "trap 'exit 7' TERM; echo ready; for _ in $(seq 200); do sleep 0.05; done";
    let project = with_program(Project::new(), "toolvet", waiting);
    pack(&project, &format!("{HERE}=toolvet"));
    Outcome::of(&mut bash(&project, &format!("{INSTALL} --offline ./packed/*.tgz"))).expect(0);
    for (signal, ending) in [("TERM", (Some(7), None)), ("INT", (None, Some(2))), ("HUP", (None, Some(1)))] {
        let mut launcher = Command::new(project.path(LAUNCHER)).stdout(Stdio::piped()).spawn().unwrap();
        BufReader::new(launcher.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        Outcome::of(&mut bash(&project, &format!("kill -{signal} {}", launcher.id()))).expect(0);
        let status = launcher.wait().unwrap();
        assert_eq!((status.code(), status.signal()), ending, "{signal}");
    }
}
