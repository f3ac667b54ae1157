use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Output, Stdio},
};

use serde_json::{Value, json};
use tempfile::TempDir;

pub(crate) const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub(crate) struct Outcome {
    pub(crate) code: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Outcome {
    pub(crate) fn of(command: &mut Command) -> Self {
        Self::from_output(command.output().unwrap_or_else(|error| panic!("{command:?}: {error}")))
    }

    fn from_output(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code().expect("no signal"),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub(crate) fn expect(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        self
    }

    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}: {}{}", self.stdout, self.stderr))
    }

    /// The only server of a JSON report.
    pub(crate) fn server(&self) -> Value {
        let mut report = self.json();
        assert_eq!(list(&report["servers"]).len(), 1, "{}", self.stderr);
        report["servers"][0].take()
    }

    #[track_caller]
    pub(crate) fn assert_refused(&self, expected: &str) {
        assert_eq!(self.code, 2, "{}{}", self.stdout, self.stderr);
        assert!(self.stderr.contains(expected), "expected {expected:?} in {:?}", self.stderr);
    }
}

pub(crate) fn command(folder: impl AsRef<Path>, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_toolvet"));
    command.current_dir(folder).args(arguments).env_remove("CLICOLOR_FORCE").env_remove("GITHUB_ACTIONS");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub(crate) fn run_with_input(folder: impl AsRef<Path>, arguments: &[&str], input: &[u8]) -> Outcome {
    let mut child = command(folder, arguments).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    Outcome::from_output(child.wait_with_output().unwrap())
}

/// Runs in the repository. Arguments are separated by spaces.
pub(crate) fn run(arguments: &str) -> Outcome {
    run_in(ROOT, arguments)
}

pub(crate) fn run_in(folder: impl AsRef<Path>, arguments: &str) -> Outcome {
    run_with_input(folder, &arguments.split_whitespace().collect::<Vec<_>>(), b"")
}

/// Pipes a document into a command that writes JSON, and returns its one server.
pub(crate) fn piped(arguments: &str, document: &Value) -> Value {
    let arguments: Vec<_> = arguments.split_whitespace().chain(["-", "--format", "json"]).collect();
    run_with_input(ROOT, &arguments, document.to_string().as_bytes()).server()
}

pub(crate) fn lint(document: &Value) -> Value {
    piped("lint", document)
}

/// A scratch folder that is a repository of its own.
pub(crate) struct Project(TempDir);

impl Project {
    pub(crate) fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        fs::create_dir(project.path(".git")).unwrap();
        project
    }

    pub(crate) fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn run(&self, arguments: &str) -> Outcome {
        run_in(self.0.path(), arguments)
    }

    pub(crate) fn git(&self, arguments: &str) -> String {
        let settings =
            ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
        let mut git = Command::new("git");
        git.current_dir(self.path("")).env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE");
        let output = git.args(settings).args(arguments.split(' ')).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub(crate) fn committed(self) -> Self {
        ["init -q", "add -A", "commit -q --allow-empty -m next"]
            .into_iter()
            .for_each(|step| _ = self.git(step));
        self
    }
}

/// The folder of other people's files; see `docs/testing.md`.
pub(crate) fn data() -> PathBuf {
    std::env::var_os("TOOLVET_DATA").expect("TOOLVET_DATA names the data folder").into()
}

pub(crate) fn fixture(name: &str) -> String {
    own_file(&format!("fixtures/{name}"))
}

/// A fixture that is a YAML list, with its merge keys applied.
pub(crate) fn yaml_cases(name: &str) -> Vec<Value> {
    let mut cases: serde_yaml_ng::Value = serde_yaml_ng::from_str(&fixture(name)).unwrap();
    cases.apply_merge().unwrap();
    serde_yaml_ng::from_value(cases).unwrap()
}

/// A file of the repository.
pub(crate) fn own_file(name: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join(name)).unwrap()
}

pub(crate) fn library() -> Value {
    serde_json::from_str(&fixture("library.json")).unwrap()
}

pub(crate) fn tool(name: &str, description: &str, properties: Value) -> Value {
    json!({"name": name, "description": description, "inputSchema": {"type": "object", "properties": properties}})
}

/// Reverses every object, and each list whose order has no meaning.
pub(crate) fn reversed(value: &Value, key: &str) -> Value {
    match value {
        Value::Object(members) => {
            members.iter().rev().map(|(key, member)| (key, reversed(member, key))).collect()
        }
        Value::Array(items) if ["anyOf", "oneOf", "enum", "required", "tools"].contains(&key) => {
            items.iter().rev().map(|item| reversed(item, "")).collect()
        }
        Value::Array(items) => items.iter().map(|item| reversed(item, "")).collect(),
        _ => value.clone(),
    }
}

pub(crate) fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("not a list: {value}"))
}

/// One field of each item.
pub(crate) fn each<'a>(items: &'a Value, field: &str) -> Vec<&'a str> {
    list(items).iter().map(|item| item[field].as_str().unwrap()).collect()
}

pub(crate) fn findings<'a>(server: &'a Value, rule: &str) -> Vec<&'a Value> {
    list(&server["findings"]).iter().filter(|finding| finding["rule"] == rule).collect()
}

/// The errors and warnings.
pub(crate) fn alarms(server: &Value) -> Value {
    list(&server["findings"]).iter().filter(|finding| finding["severity"] != "info").cloned().collect()
}

pub(crate) fn gravity(severity: &Value) -> usize {
    ["none", "info", "warning", "error"].iter().position(|name| severity == name).unwrap()
}

pub(crate) fn score(server: &Value) -> f64 {
    server["score"].as_f64().unwrap()
}

/// The parts of a report that must be the same however the tools are formatted.
pub(crate) fn essence(server: &Value) -> Value {
    let mut findings: Vec<_> = list(&server["findings"])
        .iter()
        .map(|f| json!([f["fingerprint"], f["severity"], f["message"]]).to_string())
        .collect();
    findings.sort();
    json!({"score": server["score"], "tokens": server["tokens"], "tools": server["tools"], "findings": findings})
}

/// Counts a tool's tokens with `tiktoken-rs`, as an independent check of toolvet's count.
pub(crate) fn oracle_tokens(tool: &Value) -> usize {
    let parts = ["name", "description", "inputSchema"].into_iter().filter(|key| !tool[key].is_null());
    let compact = Value::Object(parts.map(|key| (key.to_owned(), tool[key].clone())).collect()).to_string();
    tiktoken_rs::o200k_base_singleton().encode_ordinary(&compact).len()
}
