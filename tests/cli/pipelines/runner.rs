//! Runs the steps of `action.yml` as GitHub's runner would, with its files and variables.

use std::collections::BTreeMap;

use super::{github::GitHub, *};

pub(super) struct Job {
    pub(super) github: GitHub,
    pub(super) workspace: Project,
    pub(super) event: Value,
    pub(super) path: String,
    /// The revision that the Action is pinned to.
    pub(super) pin: &'static str,
}

#[derive(Default)]
pub(super) struct Finished {
    pub(super) code: i32,
    pub(super) log: String,
    pub(super) summary: String,
    pub(super) outputs: BTreeMap<String, String>,
}

impl Job {
    #[track_caller]
    pub(super) fn run(&self, inputs: &[(&str, &str)], code: i32) -> Finished {
        let action: Value = serde_yaml_ng::from_str(&own_file("action.yml")).unwrap();
        let files = Project::new().with("event", self.event.to_string()).with("summary", "").with("path", "");
        let mut context: BTreeMap<String, String> = BTreeMap::from(
            [("token", github::TOKEN), ("action_repository", "shop/toolvet"), ("action_ref", self.pin)]
                .map(|(key, value)| (format!("github.{key}"), value.to_owned())),
        );
        assert!(inputs.iter().all(|(name, _)| action["inputs"].get(name).is_some()));
        for (name, input) in action["inputs"].as_object().unwrap() {
            let given = inputs.iter().find(|(key, _)| key == name).map(|(_, value)| (*value).to_owned());
            context.insert(
                format!("inputs.{name}"),
                given.unwrap_or_else(|| evaluate(&input["default"], &context)),
            );
        }
        let mut finished = Finished::default();
        for step in list(&action["runs"]["steps"]) {
            fs::write(files.path("output"), "").unwrap();
            let outcome = Outcome::of(&mut self.shell(step, &files, &context));
            finished.log += &(outcome.stdout + &outcome.stderr);
            finished.code = outcome.code;
            for (key, value) in files.read("output").lines().map(|line| line.split_once('=').unwrap()) {
                context.insert(
                    format!("steps.{}.outputs.{key}", step["id"].as_str().unwrap()),
                    value.to_owned(),
                );
            }
            if outcome.code != 0 {
                break;
            }
        }
        assert_eq!(finished.code, code, "{}", finished.log);
        assert!(!finished.log.contains(github::TOKEN));
        let outputs = action["outputs"].as_object().unwrap().iter();
        finished.outputs =
            outputs.map(|(name, output)| (name.clone(), evaluate(&output["value"], &context))).collect();
        Finished { summary: files.read("summary"), ..finished }
    }

    fn shell(&self, step: &Value, files: &Project, context: &BTreeMap<String, String>) -> Command {
        let script = step["run"].as_str().unwrap();
        assert!(!script.contains("${{"), "an input could reach the shell as code");
        let mut bash = Command::new("bash");
        bash.args(["--noprofile", "--norc", "-eo", "pipefail", "-c", script]).env_clear();
        bash.current_dir(self.workspace.path(&evaluate(&step["working-directory"], context)));
        bash.env("PATH", files.read("path").replace('\n', ":") + &self.path);
        bash.envs([
            ("GITHUB_EVENT_PATH", files.path("event")),
            ("GITHUB_OUTPUT", files.path("output")),
            ("GITHUB_PATH", files.path("path")),
            ("GITHUB_STEP_SUMMARY", files.path("summary")),
            ("RUNNER_TEMP", files.path("")),
        ]);
        bash.envs([
            ("GITHUB_ACTIONS", "true"),
            ("GITHUB_ACTION_PATH", ROOT),
            ("GITHUB_API_URL", &self.github.url()),
            ("GITHUB_SERVER_URL", &self.github.url()),
            ("GITHUB_REPOSITORY", "shop/library"),
            ("GITHUB_REF", "refs/pull/7/merge"),
            ("GITHUB_SHA", self.workspace.git("rev-parse HEAD").trim()),
            ("RUNNER_OS", "Linux"),
            ("RUNNER_ARCH", "X64"),
        ]);
        bash.envs(
            step["env"].as_object().unwrap().iter().map(|(name, value)| (name, evaluate(value, context))),
        );
        bash
    }
}

/// A text, or one `${{ name }}`.
fn evaluate(value: &Value, context: &BTreeMap<String, String>) -> String {
    let text = value.as_str().unwrap_or_default();
    match text.strip_prefix("${{ ").and_then(|rest| rest.strip_suffix(" }}")) {
        Some(name) if name.starts_with("steps.") => context.get(name).cloned().unwrap_or_default(),
        Some(name) => context[name].clone(),
        None => text.to_owned(),
    }
}
