//! Claude Code leaves out a tool that Anthropic's API would refuse for its top-level keys or as an invalid schema.
//! Before that check, it removes the root's `null` keywords and merges the root's branches into one object.

use rustc_hash::FxHashSet;

use super::fault::{Fault, Refusals, set_keywords};
use crate::{
    document::{Kind, Node},
    model::{
        Dialect, Mode, Schema,
        subschemas::{held, subschemas},
    },
    rules::validity::meta,
    views::claude_code::merge::{KEPT_ROOT_KEYWORDS, is_checked_dialect, is_plain_key},
};

const COMBINATORS: [&str; 3] = ["anyOf", "oneOf", "allOf"];

pub(super) fn read(schema: Schema<'_>) -> Refusals<'_> {
    let mut refusals = Refusals::new();
    let root = schema.node;
    if !schema.is_root() {
        check_schema(root, &mut refusals);
        return refusals;
    }
    let is_merged = set_keywords(root).any(|(keyword, _)| COMBINATORS.contains(&keyword));
    check_root_forms(root, is_merged, &mut refusals);
    if !declares_checked_dialect(root) {
        return refusals;
    }
    for (keyword, value) in set_keywords(root) {
        if !is_merged || KEPT_ROOT_KEYWORDS.contains(&keyword) {
            check_keyword(root, keyword, value, &mut refusals);
            held(keyword, value).for_each(|(_, inner)| check_schema(inner, &mut refusals));
        }
    }
    if is_merged {
        merged_properties(schema).for_each(|property| check_schema(property, &mut refusals));
    }
    refusals
}

/// What is checked whichever dialect the schema declares.
fn check_root_forms<'a>(root: Node<'a>, is_merged: bool, refusals: &mut Refusals<'a>) {
    for (keyword, value) in set_keywords(root) {
        let is_names = || value.is_array() && value.items().all(|name| name.kind() == Kind::String);
        let expected = match keyword {
            "anyOf" | "oneOf" | "allOf" if !value.is_array() => "a list",
            "properties" if !value.is_object() => "an object",
            "required" if !is_names() => "a list of strings",
            _ => continue,
        };
        refusals.push((value, Fault::WrongForm(expected)));
    }
    // A merge leaves out the properties that have such a key.
    if !is_merged {
        let refused = root.entries_at("properties").filter(|(key, _)| !is_plain_key(key));
        refusals.extend(refused.map(|(_, property)| (property, Fault::RefusedKey)));
    }
}

fn declares_checked_dialect(root: Node<'_>) -> bool {
    match root.get("$schema").filter(|dialect| dialect.kind() != Kind::Null) {
        Some(dialect) => dialect.as_str().is_some_and(is_checked_dialect),
        None => true,
    }
}

/// The properties of the root and of its branches. Of those with the same name, only the first can
/// cause a refusal.
fn merged_properties(root: Schema<'_>) -> impl Iterator<Item = Node<'_>> {
    let branches = COMBINATORS.iter().flat_map(move |keyword| root.node.items_at(keyword));
    let mut names: FxHashSet<&str> = FxHashSet::default();
    // A branch that is a reference adds nothing here, because the definitions are checked anyway.
    std::iter::once(root.node)
        .chain(branches)
        .flat_map(|object| object.entries_at("properties"))
        .filter(move |&(name, property)| property.is_object() && is_plain_key(name) && names.insert(name))
        .map(|(_, property)| property)
}

fn check_schema<'a>(schema: Node<'a>, refusals: &mut Refusals<'a>) {
    for (keyword, value) in schema.entries() {
        check_keyword(schema, keyword, value, refusals);
    }
    subschemas(schema).for_each(|(_, _, inner)| check_schema(inner, refusals));
}

fn check_keyword<'a>(schema: Node<'a>, keyword: &str, value: Node<'a>, refusals: &mut Refusals<'a>) {
    if !meta::is_plainly_valid(keyword, value, Dialect::Draft2020, Mode::Plain) {
        let faults = meta::faults(schema, keyword, Dialect::Draft2020);
        refusals.extend(faults.into_iter().map(|node| (node, Fault::InvalidKeyword)));
    }
}
