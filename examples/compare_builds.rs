//! Shows where two builds of toolvet answer differently on a folder of real files.
//!
//! `cargo run --example compare_builds -- OLD NEW FOLDER`. It exits 1 if they differ. See `docs/testing.md`.

use std::{
    collections::BTreeSet,
    error::Error,
    io,
    path::{Path, PathBuf},
    process::{Command, ExitCode},
};

use rayon::prelude::*;
use serde_json::Value as Json;

const EXTENSIONS: [&str; 7] = ["json", "jsonc", "jsonl", "yaml", "yml", "sse", "txt"];
const OPT_IN_TARGETS: &str = "openai-strict,anthropic-strict,gemini-openapi,bedrock,windsurf";
/// Each is run on every file.
const COMMANDS: [&[&str]; 5] = [
    &["lint"],
    &["lint", "--target", OPT_IN_TARGETS],
    &["tokens"],
    &["similar"],
    &["fix", "--diff", "--unsafe"],
];
/// The names of two versions of one server differ only in these words, or in the digits of a version number.
const VERSION_WORDS: [&str; 5] = ["before", "after", "old", "new", ".ok"];
const MAX_LINES_SHOWN: usize = 12;
const MAX_LINE_LENGTH: usize = 400;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [old, new, folder] = &arguments[..] else { return Err("give OLD, NEW and FOLDER".into()) };
    let (old, new) = (old.canonicalize()?, new.canonicalize()?);
    check_commands(&old)?;
    let runs = runs(folder)?;
    let compare = |arguments: &Vec<String>| -> io::Result<Vec<String>> {
        Ok(differences(&answer(&old, folder, arguments)?, &answer(&new, folder, arguments)?))
    };
    let results: Vec<Vec<String>> = runs.par_iter().map(compare).collect::<io::Result<_>>()?;
    let changed: Vec<_> = runs.iter().zip(&results).filter(|(_, lines)| !lines.is_empty()).collect();
    for (arguments, lines) in &changed {
        println!("toolvet {}", arguments.join(" "));
        for line in lines.iter().take(MAX_LINES_SHOWN) {
            println!("  {}", &line[..line.floor_char_boundary(MAX_LINE_LENGTH)]);
        }
        if lines.len() > MAX_LINES_SHOWN {
            println!("  and {} more lines", lines.len() - MAX_LINES_SHOWN);
        }
    }
    println!("{} of {} runs differ.", changed.len(), runs.len());
    Ok(if changed.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Two builds that both refuse a command would seem to agree on every file.
fn check_commands(program: &Path) -> Result<(), Box<dyn Error>> {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/library.json");
    for command in COMMANDS {
        let output = Command::new(program).args(command).arg(&sample).output()?;
        if output.status.code() == Some(2) {
            let complaint = String::from_utf8_lossy(&output.stderr);
            return Err(format!("the old build refuses `{}`: {complaint}", command.join(" ")).into());
        }
    }
    Ok(())
}

/// The arguments of each run: every command on every file, a search of each top folder, and the diffs.
fn runs(folder: &Path) -> Result<Vec<Vec<String>>, Box<dyn Error>> {
    let (mut files, mut runs): (Vec<String>, Vec<Vec<String>>) = (Vec::new(), Vec::new());
    for entry in ignore::WalkBuilder::new(folder).sort_by_file_path(Path::cmp).build() {
        let entry = entry?;
        let name = entry.path().strip_prefix(folder)?.to_string_lossy().into_owned();
        if entry.depth() == 1 && entry.path().is_dir() {
            runs.push(vec!["lint".to_owned(), name]);
        } else if entry.path().extension().is_some_and(|found| EXTENSIONS.iter().any(|known| found == *known))
        {
            files.push(name);
        }
    }
    if files.is_empty() {
        return Err("the folder has no files to compare on".into());
    }
    let keys: Vec<String> = files.iter().map(|file| without_version(file)).collect();
    for (file, key) in files.iter().zip(&keys) {
        for command in COMMANDS {
            runs.push(command.iter().map(|word| word.to_string()).chain([file.clone()]).collect());
        }
        let is_base = Path::new(file).file_stem().is_some_and(|stem| stem == "old");
        for (other, other_key) in files.iter().zip(&keys).filter(|(other, _)| *other != file) {
            if key == other_key || (is_base && Path::new(file).parent() == Path::new(other).parent()) {
                runs.push(vec!["diff".to_owned(), file.clone(), other.clone()]);
            }
        }
    }
    Ok(runs)
}

fn without_version(file: &str) -> String {
    let (folder, name) = file.rsplit_once('/').unwrap_or(("", file));
    let name = VERSION_WORDS.iter().fold(name.to_owned(), |name, word| name.replace(word, ""));
    format!("{folder}/{}", name.replace(|c: char| c.is_ascii_digit(), ""))
}

/// The exit code, the errors and the JSON report, as one fact on each line.
fn answer(program: &Path, folder: &Path, arguments: &[String]) -> io::Result<BTreeSet<String>> {
    let output = Command::new(program).current_dir(folder).args(arguments).arg("--format=json").output()?;
    let mut facts: BTreeSet<String> =
        String::from_utf8_lossy(&output.stderr).lines().map(|line| format!("stderr: {line}")).collect();
    facts.insert(output.status.to_string());
    match serde_json::from_slice(&output.stdout) {
        Ok(report) => add_facts(&report, "", &mut facts),
        Err(_) => facts.extend(String::from_utf8_lossy(&output.stdout).lines().map(str::to_owned)),
    }
    Ok(facts)
}

/// An item of a list is identified by its name, so that a new finding does not make the later ones differ.
fn add_facts(value: &Json, path: &str, facts: &mut BTreeSet<String>) {
    match value {
        Json::Object(members) if !members.contains_key("fingerprint") => {
            members.iter().for_each(|(key, member)| add_facts(member, &format!("{path}/{key}"), facts));
        }
        Json::Object(members) => {
            let label = format!("{path}/{}", members["fingerprint"].as_str().unwrap_or_default());
            let (headline, details): (Vec<_>, Vec<_>) = members.iter().partition(|(key, _)| {
                ["rule", "kind", "severity", "impact", "message"].contains(&key.as_str())
            });
            for part in [headline, details] {
                let texts: Vec<String> = part.iter().map(|(key, member)| format!("{key}={member}")).collect();
                facts.insert(format!("{label}: {}", texts.join(" ")));
            }
        }
        Json::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                let name = ["source", "name", "target", "file"].iter().find_map(|key| item[key].as_str());
                match name {
                    _ if item.get("fingerprint").is_some() => add_facts(item, path, facts),
                    Some(name) => add_facts(item, &format!("{path}/{name}"), facts),
                    None => add_facts(item, &format!("{path}/{index}"), facts),
                }
            }
        }
        scalar => _ = facts.insert(format!("{path}: {scalar}")),
    }
}

fn differences(old: &BTreeSet<String>, new: &BTreeSet<String>) -> Vec<String> {
    let sign = |fact: &String| if old.contains(fact) { '-' } else { '+' };
    old.symmetric_difference(new).map(|fact| format!("{} {fact}", sign(fact))).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_new_finding_does_not_make_the_later_ones_differ() {
        let facts = |report: Json| {
            let mut facts = BTreeSet::new();
            add_facts(&report, "", &mut facts);
            facts
        };
        let [first, second] = ["a", "b"].map(|id| json!({"fingerprint": id, "rule": "missing-enum"}));
        let old = facts(json!({"score": 90, "findings": [second]}));
        let new = facts(json!({"score": 80, "findings": [first, second]}));
        assert_eq!(
            differences(&old, &new),
            [
                r#"+ /findings/a: fingerprint="a""#,
                r#"+ /findings/a: rule="missing-enum""#,
                "+ /score: 80",
                "- /score: 90"
            ]
        );
    }

    #[test]
    fn versions_of_one_server_are_paired() {
        assert_eq!(without_version("a/before.json"), without_version("a/after.json"));
        assert_eq!(without_version("api-v1.17.json"), without_version("api-v1.18.json"));
        assert_ne!(without_version("a/before.json"), without_version("b/after.json"));
    }
}
