//! Mutates the tree of a JSON or YAML input, since changed bytes seldom get past the parser.
//! The input stays text, so a crash can be given to the command line as it is.

use std::sync::LazyLock;

use fastrand::Rng;
use libfuzzer_sys::fuzzer_mutate;
use serde_json::{Value, json};

static KEYWORDS: LazyLock<Vec<(String, Vec<Value>)>> = LazyLock::new(|| {
    let table: serde_json::Map<_, _> = serde_yaml_ng::from_str(include_str!("keywords.yaml")).unwrap();
    table.into_iter().map(|(key, values)| (key, values.as_array().unwrap().clone())).collect()
});

/// For `fuzz_mutator!`. A NUL byte separates the files of one input.
pub fn mutate(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let rng = &mut Rng::with_seed(seed.into());
    match (rng.u8(..4) > 0).then(|| mutate_files(&data[..size], rng)).flatten() {
        Some(new) if new.len() <= most => {
            data[..new.len()].copy_from_slice(&new);
            new.len()
        }
        _ => fuzzer_mutate(data, size, most),
    }
}

fn mutate_files(data: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let mut files: Vec<&[u8]> = data.split(|&byte| byte == 0).collect();
    let from = rng.usize(..files.len());
    let json = serde_json::from_slice(files[from]).ok();
    let is_json = json.is_some();
    let mut root: Value = json.or_else(|| serde_yaml_ng::from_slice(files[from]).ok())?;
    edit(&mut root, rng)?;
    let text = match rng.u8(..20) {
        0 => format!("{root:#}"),
        1 => serde_yaml_ng::to_string(&root).ok()?,
        _ if is_json => root.to_string(),
        _ => serde_yaml_ng::to_string(&root).ok()?,
    };
    // `diff` needs two files that are nearly the same.
    let to = if rng.u8(..8) == 0 { rng.usize(..files.len()) } else { from };
    files[to] = text.as_bytes();
    Some(files.join(&0))
}

fn edit(root: &mut Value, rng: &mut Rng) -> Option<()> {
    let mut pointers = Vec::new();
    collect(root, String::new(), &mut pointers);
    let (at, other) = (rng.choice(&pointers)?, rng.choice(&pointers)?);
    let copy = root.pointer(other)?.clone();
    let (keyword, values) = rng.choice(&*KEYWORDS)?;
    let value = rng.choice(values)?.clone();
    let node = root.pointer_mut(at)?;
    match (rng.u8(..12), &mut *node) {
        (0, _) => *node = copy,
        (1, _) => *node = value,
        (2, Value::Object(_)) => {
            *node = match *rng.choice(&["allOf", "anyOf", "oneOf", "not", "items", "if", "properties"])? {
                "properties" => json!({"properties": {"a": node}}),
                key if key.ends_with("Of") => json!({key: [node]}),
                key => json!({key: node}),
            }
        }
        (3, Value::Object(entries)) => {
            let key = rng.choice(entries.keys())?.clone();
            entries.shift_remove(&key);
        }
        (4, Value::Object(entries)) => {
            // In a tool, a pointer starts at the schema.
            let pointer = other.split_once("putSchema").map_or(&**other, |(_, rest)| rest);
            entries.insert("$ref".into(), format!("#{pointer}").into());
        }
        (5, Value::Object(entries)) => drop(entries.insert(other.rsplit('/').next()?.into(), copy)),
        (6, Value::Object(entries)) => drop(entries.insert(keyword.clone(), copy)),
        (_, Value::Object(entries)) => drop(entries.insert(keyword.clone(), value)),
        (..5, Value::Array(items)) => drop(items.remove(rng.choice(0..items.len())?)),
        (..8, Value::Array(items)) => items.push(rng.choice(&*items)?.clone()),
        (_, Value::Array(items)) => items.push(value),
        (..7, Value::String(text)) => {
            let (mut bytes, size) = (text.clone().into_bytes(), text.len());
            bytes.resize(size + 32, 0);
            let size = fuzzer_mutate(&mut bytes, size, size + 32);
            *text = String::from_utf8_lossy(&bytes[..size]).into();
        }
        _ => {
            let own = KEYWORDS.iter().find(|(key, _)| at.rsplit('/').next() == Some(key));
            *node = rng.choice(own.map_or(values, |(_, values)| values))?.clone();
        }
    }
    Some(())
}

fn collect(node: &Value, pointer: String, all: &mut Vec<String>) {
    for (key, child) in node.as_object().into_iter().flatten() {
        collect(child, format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1")), all);
    }
    for (index, child) in node.as_array().into_iter().flatten().enumerate() {
        collect(child, format!("{pointer}/{index}"), all);
    }
    all.push(pointer);
}
