//! Reproductions of public bug reports, and the official client. See `docs/testing.md`.

use std::{
    fs,
    io::Write,
    path::PathBuf,
    process::{Command, Stdio},
};

use serde_json::{Value, json};

use crate::{
    faults::{faults, tools_of},
    support::*,
};

struct Case {
    folder: PathBuf,
    file: String,
    target: String,
    pointer: String,
    least_severity: Value,
}

impl Case {
    fn all() -> Vec<Self> {
        ["cases", "open-cases"].into_iter().flat_map(|name| Self::in_folder(data().join(name))).collect()
    }

    fn in_folder(folder: PathBuf) -> Vec<Self> {
        let table = fs::read_to_string(folder.join("cases.tsv")).unwrap();
        let mut rows = table.lines().map(|row| row.split('\t').collect::<Vec<_>>());
        let heading = rows.next().unwrap();
        let cases: Vec<_> = rows
            .map(|row| {
                let cell = |name| row[heading.iter().position(|column| *column == name).unwrap()].to_owned();
                Self {
                    folder: folder.clone(),
                    file: cell("file"),
                    target: cell("target"),
                    pointer: cell("pointer"),
                    least_severity: cell("least_severity").into(),
                }
            })
            .collect();
        assert!(!cases.is_empty());
        cases
    }

    fn files(&self) -> [String; 2] {
        [self.file.clone(), self.file.replace(".json", ".ok.json")]
    }

    fn findings_in(&self, file: &str) -> Vec<Value> {
        let target = if self.target == "any" { String::new() } else { format!("--target {}", self.target) };
        let server = run_in(self.folder.clone(), &format!("lint {file} {target} --format json")).server();
        list(&server["findings"]).to_vec()
    }
}

#[test]
#[ignore = "needs TOOLVET_DATA"]
fn every_reported_fault_is_found_at_its_place_and_its_twin_has_no_error() {
    let mut wrong = Vec::new();
    for case in Case::all() {
        let [faulty, twin] = case.files().map(|file| case.findings_in(&file));
        let there = faulty.iter().filter(|finding| finding["pointer"] == case.pointer);
        let found = there.map(|finding| gravity(&finding["severity"])).max().unwrap_or(0);
        match gravity(&case.least_severity) {
            0 if found > 0 => wrong.push(format!("{} is lifted", case.file)),
            least if found < least => wrong.push(format!("{} is missed", case.file)),
            _ => {}
        }
        if twin.iter().any(|finding| finding["severity"] == "error") {
            wrong.push(format!("the twin of {} has an error", case.file));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// For each list of tools: why the official client refuses it, or `null`.
fn refusals(servers: &[Value]) -> Vec<Value> {
    assert!(std::env::var_os("TOOLVET_NODE").is_some(), "TOOLVET_NODE names the folder with the SDK");
    let mut node = Command::new("node");
    node.current_dir(ROOT).arg("tests/sdk/list-tools.mjs").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = node.spawn().unwrap();
    let (mut input, lines) = (child.stdin.take().unwrap(), servers.iter().map(|tools| format!("{tools}\n")));
    let lines: String = lines.collect();
    std::thread::spawn(move || input.write_all(lines.as_bytes()));
    let output = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    let answers: Vec<Value> = output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(answers.len(), servers.len());
    answers
}

/// Each list that the client refuses must have an error, and each list that toolvet says it refuses must be refused.
fn assert_the_client_agrees(servers: &[Value]) {
    let mut refused = 0;
    for (tools, refusal) in servers.iter().zip(refusals(servers)) {
        let server = piped("lint --target mcp", &json!({"tools": tools}));
        let errors = list(&server["findings"]).iter().filter(|finding| finding["severity"] == "error");
        let mut clients = errors.flat_map(|finding| finding["clients"].as_array().into_iter().flatten());
        let is_said_to_be_lost = clients.any(|client| client["effect"] == "loses the whole list");
        assert_eq!(is_said_to_be_lost, !refusal.is_null(), "{refusal}: {tools:.500}");
        refused += usize::from(is_said_to_be_lost);
    }
    println!("the client refuses {refused} of {}", servers.len());
    assert!(0 < refused && refused < servers.len());
}

#[test]
#[ignore = "needs TOOLVET_DATA and TOOLVET_NODE"]
fn the_official_client_agrees_on_the_reported_faults_and_real_servers() {
    let cases = Case::in_folder(data().join("cases"));
    let cases = cases.iter().flat_map(|case| case.files().map(|file| case.folder.join(file)));
    let real = fs::read_dir(data().join("corpus/mcp/current")).unwrap().map(|entry| entry.unwrap().path());
    let tools = |file| serde_json::from_slice::<Value>(&fs::read(file).unwrap()).unwrap()["tools"].take();
    assert_the_client_agrees(&cases.chain(real).map(tools).collect::<Vec<_>>());
}

#[test]
#[ignore = "needs TOOLVET_NODE"]
fn the_official_client_agrees_on_the_fixtures() {
    let spellings = |file| {
        let of_fault = |fault: Value| [list(&fault["faulty"]), &[fault["sound"].clone()]].concat();
        faults(file).into_iter().flat_map(of_fault)
    };
    let in_output = |schema| {
        let properties = json!({"isbn": {"type": "string"}, "p": schema});
        json!({"outputSchema": {"type": "object", "properties": properties, "$defs": {"Year": {"type": "integer"}}}})
    };
    let all = spellings("tools").chain(spellings("parameters").map(in_output));
    assert_the_client_agrees(&all.map(|spelling| tools_of(&spelling).into()).collect::<Vec<_>>());
}
