//! Embeds every `rules/<category>/*.yaml`, so that a new file needs no registration. The part of each file
//! that a lint run needs is also embedded as JSON, which is several times faster to parse.

use std::{fmt::Write, fs, path::Path};

use serde_json::{Map, Value};

pub(crate) fn write(out: &Path) -> crate::Outcome {
    println!("cargo::rerun-if-changed=rules");
    let mut files: Vec<String> = Vec::new();
    for folder in fs::read_dir("rules")? {
        let folder = folder?;
        let holds_other_data =
            [crate::lexicon::FOLDER, crate::target_files::FOLDER].map(Path::new).contains(&&*folder.path());
        if !folder.path().is_dir() || holds_other_data {
            continue;
        }
        for file in fs::read_dir(folder.path())? {
            files.push(format!("rules/{}/{}", folder.file_name().display(), file?.file_name().display()));
        }
    }
    files.retain(|file| file.ends_with(".yaml"));
    files.sort();
    let mut rules = String::new();
    for file in files {
        let text = fs::read_to_string(&file)?;
        // The JSON leaves out the examples, which come last and make up most of a file.
        let head = text.split_once("\nexamples:").map_or(&*text, |(head, _)| head);
        let mut keys: Map<String, Value> =
            serde_yaml_ng::from_str(head).map_err(|error| format!("{file}: {error}"))?;
        let why: String = serde_json::from_value(keys.shift_remove("why").unwrap_or_default())
            .map_err(|error| format!("{file}: `why`: {error}"))?;
        let evidence: Option<Vec<String>> =
            serde_json::from_value(keys.shift_remove("evidence").unwrap_or_default())
                .map_err(|error| format!("{file}: `evidence`: {error}"))?;
        let (json, evidence) = (Value::Object(keys).to_string(), evidence.unwrap_or_default());
        writeln!(
            rules,
            "RuleFile {{ name: {file:?}, json: {json:?}, why: {why:?}, evidence: &{evidence:?}, text: {text:?} }},"
        )?;
    }
    Ok(fs::write(out.join("rule_files.rs"), format!("&[{rules}]"))?)
}
