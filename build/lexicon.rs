//! Compiles `rules/lexicon/*.yaml` into constants: a module for each file, and a constant for each list.
//! A list that no code uses is therefore a compiler warning. `docs/built-in-rules.md` gives the format.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Write,
    fs,
    path::Path,
};

use serde_json::{Map, Value};

#[path = "../src/text/word_slot.rs"]
mod word_slot;

use word_slot::{EMPTY_SLOT, first_slot, word_bit};

pub(crate) const FOLDER: &str = "rules/lexicon";

const EXPECTED_KEYS: &str = "give `about` and exactly one of `words`, `sorted-words`, `groups`, `phrases`, \
                             `whole-phrases` and `phrase-starts`";
/// Most words that are looked up are not in the list. In a sparse table, such a lookup ends at its first slot.
const SLOTS_PER_WORD: usize = 4;

/// The lists of each file, by its name without `.yaml`.
type Lexicon = BTreeMap<String, Map<String, Value>>;

pub(crate) fn write(out: &Path) -> crate::Outcome {
    let mut files =
        fs::read_dir(FOLDER)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "yaml"));
    files.sort();
    let mut lexicon = Lexicon::new();
    for file in files {
        let lists = serde_yaml_ng::from_str(&fs::read_to_string(&file)?)
            .map_err(|error| format!("{}: {error}", file.display()))?;
        lexicon.insert(file.file_stem().unwrap_or_default().to_string_lossy().into_owned(), lists);
    }
    let mut code = String::new();
    for (topic, lists) in &lexicon {
        writeln!(code, "pub(crate) mod {} {{", topic.replace('-', "_"))?;
        for (name, list) in lists {
            code += &constant(name, list, &lexicon)
                .map_err(|cause| format!("{FOLDER}/{topic}.yaml: `{name}`: {cause}"))?;
        }
        writeln!(code, "}}")?;
    }
    Ok(fs::write(out.join("lexicon.rs"), code)?)
}

/// The Rust source of the constant for one list.
fn constant(name: &str, list: &Value, lexicon: &Lexicon) -> Result<String, String> {
    let about = list["about"].as_str().ok_or("`about` must say what the list holds")?;
    let mut contents = list.as_object().into_iter().flatten().filter(|(key, _)| *key != "about");
    let (Some((kind, content)), None) = (contents.next(), contents.next()) else {
        return Err(EXPECTED_KEYS.to_owned());
    };
    let (rust_type, value) = match kind.as_str() {
        "words" => ("super::WordList", word_list(&with_included_lists(content, lexicon)?)?),
        "sorted-words" => ("super::SortedWords", sorted_words(content)?),
        "groups" => ("&[super::WordList]", groups(content)?),
        "phrases" => ("&[&str]", phrases(content)?),
        "whole-phrases" => {
            ("&super::PhraseList", format!("&super::PhraseList::whole({})", phrases(content)?))
        }
        "phrase-starts" => {
            ("&super::PhraseList", format!("&super::PhraseList::starts({})", phrases(content)?))
        }
        _ => return Err(EXPECTED_KEYS.to_owned()),
    };
    let name = name.to_uppercase().replace('-', "_");
    Ok(format!("#[doc = {about:?}]\npub(crate) const {name}: {rust_type} = {value};\n"))
}

/// Replaces each `@topic.list` with the words of that list.
fn with_included_lists(text: &Value, lexicon: &Lexicon) -> Result<Value, String> {
    let mut all: Vec<&str> = Vec::new();
    for word in words(text)? {
        let Some((topic, name)) = word.strip_prefix('@').and_then(|path| path.split_once('.')) else {
            all.push(word);
            continue;
        };
        let included = lexicon.get(topic).and_then(|lists| lists.get(name)?["words"].as_str());
        let included = included.filter(|words| !words.contains('@'));
        all.extend(
            included
                .ok_or(format!("`{word}` must name a list of `words` that includes no other"))?
                .split_whitespace(),
        );
    }
    Ok(all.join(" ").into())
}

fn word_list(text: &Value) -> Result<String, String> {
    let words = words(text)?;
    let mut slots = vec![EMPTY_SLOT; (words.len() * SLOTS_PER_WORD).next_power_of_two()];
    let mut offset = 0;
    for word in &words {
        let mut slot = first_slot(word.as_bytes(), slots.len());
        while slots[slot] != EMPTY_SLOT {
            slot = (slot + 1) % slots.len();
        }
        let start = u16::try_from(offset).ok().filter(|&start| start != EMPTY_SLOT);
        slots[slot] = start.ok_or("the list is too long for `words`; use `sorted-words`")?;
        offset += word.len() + 1;
    }
    let word_bits = words.iter().fold(0, |bits, word| bits | word_bit(word.as_bytes()));
    Ok(format!(
        "super::WordList {{ text: {:?}, slots: &{slots:?}, word_bits: {word_bits} }}",
        words.join(" ")
    ))
}

fn sorted_words(text: &Value) -> Result<String, String> {
    let mut words = words(text)?;
    if let Some(word) = words.iter().find(|word| !word.is_ascii()) {
        return Err(format!("`{word}` is not ASCII, as `sorted-words` must be"));
    }
    words.sort_unstable();
    Ok(format!("super::SortedWords({:?})", words.join(" ")))
}

fn groups(list: &Value) -> Result<String, String> {
    let list = list.as_array().ok_or("write the groups as a list")?;
    let groups: Vec<String> = list.iter().map(word_list).collect::<Result<_, _>>()?;
    Ok(format!("&[{}]", groups.join(", ")))
}

fn phrases(list: &Value) -> Result<String, String> {
    let list = list.as_array().ok_or("write the phrases as a list")?;
    let texts: Option<Vec<&str>> = list.iter().map(Value::as_str).collect();
    let texts = texts.ok_or("each phrase must be text; put it in quotes")?;
    check_unique(&texts)?;
    Ok(format!("&{texts:?}"))
}

fn words(text: &Value) -> Result<Vec<&str>, String> {
    let text = text.as_str().ok_or("write the words as one text, with spaces between them")?;
    let words: Vec<&str> = text.split_whitespace().collect();
    if let Some(word) = words.iter().find(|word| word.bytes().any(|byte| byte.is_ascii_uppercase())) {
        return Err(format!("write `{word}` in lower case"));
    }
    check_unique(&words)?;
    Ok(words)
}

fn check_unique(entries: &[&str]) -> Result<(), String> {
    let mut seen: BTreeSet<&str> = BTreeSet::new();
    match entries.iter().find(|entry| !seen.insert(entry)) {
        Some(entry) => Err(format!("`{entry}` is listed twice")),
        None => Ok(()),
    }
}
