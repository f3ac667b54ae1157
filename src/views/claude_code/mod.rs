//! Claude Code prefixes names, cleans up Unicode, merges the branches of a root combinator, and cuts long descriptions.

pub(crate) mod merge;

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashMap;
use serde_json::Value as Json;
use unicode_normalization::UnicodeNormalization;

use super::{
    Content, Fate, Listed, ONLY_FOR_APPS,
    javascript::{self, PROTOTYPE_KEY},
    lists_model,
};
use crate::{
    document::{Kind, Node},
    text::display::thousands,
};

/// In UTF-16 units.
const MAX_DESCRIPTION_LENGTH: usize = 4096;
const CUT_MARK: &str = "… [truncated]";
/// The names of the connectors of claude.ai start with this, and are tidied further.
const CONNECTOR_PREFIX: &str = "claude.ai ";

/// Format characters, those for private use, and those that are not assigned.
static REMOVED_CHARACTERS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[\p{Cf}\p{Co}\p{Cn}]").expect("the pattern is valid"));

/// Of the accepted tools that get the same name, only the first can be sent.
pub(super) fn fates(server_name: &str, tools: &[Listed<'_>]) -> Vec<Fate> {
    let prefix = format!("mcp__{}__", name_part(server_name));
    let mut holders: FxHashMap<String, &Listed<'_>> = FxHashMap::default();
    let fate = |listed| {
        Listed::accepted(listed)?;
        let name = format!("{prefix}{}", name_part(&clean(&listed.name)));
        let holder = *holders.entry(name.clone()).or_insert(listed);
        if holder.tool.index != listed.tool.index {
            return Err(holder.takes_the_name());
        }
        if listed.app_settings().is_some_and(hides_from_model) {
            Err(ONLY_FOR_APPS.to_owned())
        } else {
            Ok(name)
        }
    };
    tools.iter().map(fate).collect()
}

fn name_part(name: &str) -> String {
    let part = javascript::with_underscores(name, "-");
    if !name.starts_with(CONNECTOR_PREFIX) {
        return part;
    }
    part.split('_').filter(|word| !word.is_empty()).collect::<Vec<&str>>().join("_")
}

/// Settings of the wrong type hide the tool too.
fn hides_from_model(settings: Node<'_>) -> bool {
    match settings.kind() {
        Kind::Null => false,
        Kind::Object => settings
            .get("visibility")
            .is_some_and(|visibility| visibility.kind() != Kind::Null && !lists_model(visibility)),
        _ => true,
    }
}

pub(super) fn rewrite(Content { description, schema, mut notes }: Content) -> Content {
    let mut is_cleaned = false;
    let mut schema = clean_json(javascript::parsed_by_sdk(schema), &mut is_cleaned);
    let mut description = clean_and_record(description, &mut is_cleaned);
    if is_cleaned {
        notes.push(
            "Claude Code normalises text to Unicode NFKC, and removes invisible characters.".to_owned(),
        );
    }
    if let Json::Object(root) = &mut schema {
        root.retain(|_, value| !value.is_null());
    }
    if let Some(merged) = merge::root_combinators(&schema) {
        schema = merged.schema;
        description = if description.is_empty() {
            merged.constraint
        } else {
            format!("{}\n\n{description}", merged.constraint)
        };
        notes.push(
            "Claude Code merges the branches at the root into one object, and describes them in prose."
                .to_owned(),
        );
    }
    if let Some(end) = cut_offset(&description) {
        description.replace_range(end.., CUT_MARK);
        notes.push(format!(
            "Claude Code cuts a description after {} characters.",
            thousands(MAX_DESCRIPTION_LENGTH)
        ));
    }
    Content { description, schema: javascript::round_trip(schema), notes }
}

/// The offset of the first character that does not fit, if there is one.
fn cut_offset(description: &str) -> Option<usize> {
    let mut length = 0;
    description.find(|c: char| {
        length += c.len_utf16();
        length > MAX_DESCRIPTION_LENGTH
    })
}

fn clean(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    // Removing a character can bring together a letter and an accent, so normalise again afterwards.
    REMOVED_CHARACTERS.replace_all(&text.nfkc().collect::<String>(), "").nfkc().collect()
}

fn clean_and_record(text: String, is_cleaned: &mut bool) -> String {
    let cleaned = clean(&text);
    *is_cleaned |= cleaned != text;
    cleaned
}

fn clean_json(value: Json, is_cleaned: &mut bool) -> Json {
    match value {
        Json::String(text) => clean_and_record(text, is_cleaned).into(),
        Json::Array(items) => items.into_iter().map(|item| clean_json(item, is_cleaned)).collect(),
        Json::Object(members) => members
            .into_iter()
            .map(|(key, value)| (clean_and_record(key, is_cleaned), clean_json(value, is_cleaned)))
            .filter(|(key, _)| key != PROTOTYPE_KEY)
            .collect(),
        other => other,
    }
}
