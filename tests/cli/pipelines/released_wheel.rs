//! The build backend, through which pip and the hooks take a release's wheel.

use super::{github::GitHub, *};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const WHEEL: &str = concat!("toolvet-", env!("CARGO_PKG_VERSION"), "-py3-none-any.whl");
const FOREIGN_WHEEL: &str = concat!("toolvet-", env!("CARGO_PKG_VERSION"), "-py3-none-win_amd64.whl");
const PIP_WHEEL: &str = "python3 -m pip wheel --verbose --no-deps --wheel-dir target .";

struct Release {
    github: GitHub,
    source: Project,
    /// The release's files, and a `maturin` that leaves the file `built` in place of a build.
    files: Project,
}

impl Release {
    fn new() -> Self {
        let github = GitHub::start();
        let own = [
            ".gitignore",
            ".pre-commit-hooks.yaml",
            "Cargo.toml",
            "pyproject.toml",
            "build-backend/toolvet_backend.py",
            "build-backend/toolvet_release.py",
        ];
        let source = own.into_iter().fold(Project::new(), |source, file| source.with(file, own_file(file)));
        let source = source.with("src/main.rs", "fn main() {}").committed();
        source.git(&format!("tag --annotate --message=release {TAG}"));
        source.git(&format!("remote add origin {}/shop/toolvet.git", github.url()));

        let info = format!("toolvet-{VERSION}.dist-info");
        let maturin = format!(r#"cd "${{0%/*}}/.." && touch built && echo "$PWD/{WHEEL}""#);
        let files = with_program(small_toolvet(), "bin/maturin", &maturin)
            .with(
                &format!("{info}/METADATA"),
                format!("Metadata-Version: 2.1\nName: toolvet\nVersion: {VERSION}\n"),
            )
            .with(&format!("{info}/WHEEL"), "Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: py3-none-any\n")
            .with(&format!("{info}/RECORD"), "")
            .with(FOREIGN_WHEEL, "for another platform");
        let pack = format!(
            "mkdir -p toolvet-{VERSION}.data/scripts; mv toolvet toolvet-{VERSION}.data/scripts
            python3 -m zipfile --create {WHEEL} *.data *.dist-info
            sha256sum {FOREIGN_WHEEL} {WHEEL} >SHA256SUMS"
        );
        Outcome::of(&mut bash(&files, &pack)).expect(0);
        for file in [WHEEL, FOREIGN_WHEEL, "SHA256SUMS"] {
            github.state().release(file, fs::read(files.path(file)).unwrap());
        }
        github.state().release("COMMIT", source.git("rev-parse HEAD"));
        Self { github, source, files }
    }

    /// Runs a script in which pip uses the installed build requirements, and so needs no registry.
    fn run(&self, project: &Project, script: &str) -> Outcome {
        let script = format!(
            "export PYTHONPATH=$(python3 -c 'import maturin; print(maturin.__path__[0])')/..
            export PIP_NO_BUILD_ISOLATION=false PIP_NO_INDEX=1 PIP_NO_CACHE_DIR=1 MATURIN_NO_INSTALL_RUST=1
            {script} 2>&1"
        );
        let path = format!("{}:{}", self.files.path("bin").display(), env::var("PATH").unwrap());
        Outcome::of(bash(project, &script).env("PATH", path).env("PRE_COMMIT_HOME", self.files.path("home")))
    }

    /// Whether maturin has run since the last call.
    fn has_built(&self) -> bool {
        fs::remove_file(self.files.path("built")).is_ok()
    }

    #[track_caller]
    fn assert_builds(&self, reason: &str) {
        let log = self.run(&self.source, PIP_WHEEL).expect(0).stdout;
        assert!(self.has_built() && log.contains(reason), "{log}");
    }

    #[track_caller]
    fn assert_refused(&self, problem: &str) {
        let log = self.run(&self.source, PIP_WHEEL).expect(1).stdout;
        assert!(!self.has_built() && log.contains(problem) && !log.contains("Traceback"), "{log}");
    }
}

#[test]
#[ignore = "needs pre-commit, maturin and git"]
fn the_hook_installs_a_released_wheel_during_a_commit() {
    let release = Release::new();
    let url = format!("{}/shop/toolvet", release.github.url());
    let config = recipe(".pre-commit-config.yaml").replace("https://github.com/OWNER/toolvet", &url);
    let project = Project::new()
        .with(".pre-commit-config.yaml", config.replace("REV", TAG))
        .with("server.py", "")
        .committed()
        .with("server.py", fixture("library.py"));
    // The mock has no git objects, so git clones the folder. `commit --all` gives the hook a GIT_INDEX_FILE.
    let script = format!(
        "export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=url.file://{}.insteadOf GIT_CONFIG_VALUE_0={url}
        pre-commit install
        git -c user.name=Test -c user.email=test@example.com commit --all --message=next",
        release.source.path("").display()
    );
    let log = release.run(&project, &script).expect(1).stdout;
    assert!(log.contains("error[missing-description]") && log.contains("server.py"), "{log}");
    assert!(!release.has_built());
}

#[test]
#[ignore = "needs maturin and git"]
fn a_wheel_that_cannot_be_verified_is_an_error_and_not_a_build() {
    let release = Release::new();
    release.github.state().release(WHEEL, "something else");
    release.assert_refused("does not have the checksum that the release lists");
    release.github.state().release("SHA256SUMS", "");
    release.assert_refused("has no checksum for any wheel");
    release.github.state().withdraw("SHA256SUMS");
    release.assert_refused("SHA256SUMS could not be downloaded");
}

#[test]
#[ignore = "needs maturin and git"]
fn source_that_differs_from_the_release_is_built() {
    let release = Release::new();
    fs::write(release.source.path(".git/info/exclude"), "private.rs").unwrap();
    fs::write(release.source.path("src/private.rs"), "").unwrap();
    release.assert_builds("the checkout has changes");
    fs::rename(release.source.path("src/private.rs"), release.source.path("src/main.rs")).unwrap();
    release.assert_builds("the checkout has changes");
    release.source.git("commit --all --message=edited");
    release.source.git(&format!("tag --force {TAG}"));
    release.assert_builds("was built from another commit");
}

#[test]
#[ignore = "needs maturin and git"]
fn without_a_released_wheel_or_with_build_options_maturin_builds() {
    let release = Release::new();
    release.run(&release.source, &format!("MATURIN_PEP517_ARGS=--profile=dev {PIP_WHEEL}")).expect(0);
    assert!(release.has_built());
    release.github.state().release("SHA256SUMS", release.files.read("SHA256SUMS").lines().next().unwrap());
    release.assert_builds("no wheel for this platform");
    release.github.state().withdraw("COMMIT");
    release.assert_builds("COMMIT could not be downloaded");
}
