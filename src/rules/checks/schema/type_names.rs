//! The type that a name which is none stands for.

use indexmap::IndexSet;
use serde_json::Value as Json;

use crate::{
    document::{Kind, Node, edit::Edit},
    model::{Fix, Schema},
    rules::validity::keywords::{TYPES, takes},
    text::{
        display::{code, nearest},
        lexicon::WordList,
    },
};

/// What programming languages and databases call JSON Schema's types.
const TYPE_ALIASES: [(&str, WordList); 7] = [
    (
        "integer",
        WordList(
            "int long short bigint int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 i32 i64 u32 u64 usize",
        ),
    ),
    ("number", WordList("float double decimal numeric real num float32 float64 f32 f64")),
    (
        "string",
        WordList(
            "str text char varchar date datetime date-time time timestamp uuid url uri email file path bytes binary enum",
        ),
    ),
    ("boolean", WordList("bool")),
    ("array", WordList("list tuple set vec slice sequence arraylist")),
    ("object", WordList("dict dictionary map hash hashmap record json struct obj")),
    ("null", WordList("none nil nonetype void undefined")),
];

/// Aliases that say more than their type, or that may mean another.
const DOUBTFUL: WordList = WordList(
    "date datetime date-time time timestamp uuid url uri email file path bytes binary enum char decimal bigint \
     tuple set json hash void undefined",
);

/// The type that a name from some programming language stands for.
pub(super) fn meant_type(written: &str) -> Option<&'static str> {
    let written = written.trim();
    let head = written.split(['[', '<', '(']).next().unwrap_or(written);
    let by_alias =
        TYPE_ALIASES.iter().find(|(name, aliases)| name.eq_ignore_ascii_case(head) || aliases.contains(head));
    if written.ends_with("[]") {
        Some("array")
    } else {
        by_alias.map(|&(name, _)| name).or_else(|| nearest(written, TYPES))
    }
}

/// The type, and whether the name can mean nothing else.
fn reading(written: &str) -> Option<(&'static str, bool)> {
    let written = written.trim();
    // `list[str]` says what it holds, which a bare `array` would lose.
    let meant = meant_type(written).filter(|_| !written.contains(['[', '<', '(', '|', ',', '?']))?;
    let is_alias = TYPE_ALIASES
        .iter()
        .any(|(name, aliases)| name.eq_ignore_ascii_case(written) || aliases.contains(written));
    let is_slip = meant.len() > 4
        && !written.ends_with('s')
        && strsim::osa_distance(&written.to_lowercase(), meant) == 1;
    (is_alias || is_slip).then_some((meant, !DOUBTFUL.contains(written)))
}

/// Corrects every name in a `type`, if all can be read.
pub(super) fn fix(value: Node<'_>, schema: Schema<'_>) -> Option<Fix> {
    let of_item = |item: Node<'_>| {
        if item.kind() == Kind::Null { Some(("null", true)) } else { reading(item.as_str()?) }
    };
    let readings: Vec<(&str, bool)> = match value.as_str() {
        Some(text) => text.split(['|', ',']).map(reading).collect::<Option<_>>()?,
        None => value.items().map(of_item).collect::<Option<_>>()?,
    };
    let names: Vec<&str> =
        readings.iter().map(|&(name, _)| name).collect::<IndexSet<&str>>().into_iter().collect();
    let new: Json = match names[..] {
        [] => return None,
        [name] if !value.is_array() && (name != "null" || !schema.knows_nullable()) => name.into(),
        // Before 3.1, OpenAPI has neither a list of types nor `null`.
        _ if schema.knows_nullable() && !value.written().is_array() => return None,
        _ => names.into(),
    };
    let mut seen: IndexSet<&str> = IndexSet::new();
    let correct = |(item, &(name, _)): (Node<'_>, &(&'static str, bool))| match seen.insert(name) {
        true => (item.as_str() != Some(name)).then(|| Edit::replace(item, name)),
        false => Some(Edit::remove(item)),
    };
    let edits: Vec<Option<Edit>> = match value.is_array() {
        true => value.items().zip(&readings).filter_map(correct).collect(),
        false => vec![Edit::replace(value, new.clone())],
    };
    Fix::new(readings.iter().all(|&(_, is_sure)| is_sure), format!("Write {}", code(&new.to_string())), edits)
}

pub(super) fn is_surely_object(written: &str) -> bool {
    reading(written) == Some(("object", true))
}

/// Whether a key that is no keyword holds a schema or a type's name. A repair around it would only hide that.
pub(in crate::rules::checks) fn has_stray_parameter(schema: Node<'_>) -> bool {
    schema.entries().any(|(key, value)| {
        takes(key).is_none()
            && !key.starts_with("x-")
            && (value.is_object() || value.as_str().and_then(reading).is_some())
    })
}
