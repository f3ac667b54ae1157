//! Finds keywords that a client removes before the model sees the schema.
//! See `rules/compat/dropped-keyword.yaml`.

use crate::{
    document::{Kind, Node},
    model::{Schema, Tool},
    rules::{AppliedLimit, Context, Problem, Rule, http},
    text::display::{code, listed},
};

/// No model is likely to write a value that is too long for a `maxLength` of this size.
const GENEROUS_LENGTH: f64 = 255.0;
/// Many parameters can share one description, so only its start is searched.
const MAX_SEARCHED_BYTES: usize = 1024;
/// Words by which a description gives the format of a date.
const DATE_FORMATS: [&str; 6] = ["ISO", "ISO8601", "RFC3339", "3339", "YYYY", "yyyy"];

pub(super) struct DroppedKeyword;

impl Rule for DroppedKeyword {
    fn tool(&self, _: Tool<'_>, context: &mut Context<'_>) {
        let limits: Vec<AppliedLimit> = context.limits().collect();
        let mut dropped: Vec<(&str, Node<'_>)> = Vec::new();
        let schemas = context.subject.sites.iter().map(|site| site.schema);
        let keywords = schemas.flat_map(|schema| schema.node.entries().map(move |entry| (schema, entry)));
        for (schema, (keyword, value)) in keywords {
            // No client drops the most common keywords, and a `null` default tells a model nothing.
            if matches!(keyword, "type" | "description" | "properties" | "required")
                || value.kind() == Kind::Null
            {
                continue;
            }
            if context.format().is_api_reference() && is_for_generators(keyword, value) {
                continue;
            }
            let is_new = dropped.iter().all(|&(known, _)| known != keyword);
            let is_dropped = || limits.iter().any(|applied| applied.limit.refuses(keyword));
            if is_new && is_dropped() && !is_in_description(keyword, value, schema) {
                dropped.push((keyword, value));
            }
        }
        let broken = limits
            .iter()
            .copied()
            .filter(|applied| dropped.iter().any(|(keyword, _)| applied.limit.refuses(keyword)));
        context.report_if_limits_broken(broken, |context| {
            let keywords = listed(dropped.iter().map(|(keyword, _)| code(keyword)));
            let drops_only_some = |applied: &AppliedLimit| {
                let count = dropped.iter().filter(|(keyword, _)| applied.limit.refuses(keyword)).count();
                0 < count && count < dropped.len()
            };
            let reservation =
                if limits.iter().any(drops_only_some) { ", and not every client drops each" } else { "" };
            Problem::new(format!("{} relies on {keywords}{reservation}", context.label()))
                .at(dropped[0].1)
                .places(dropped.iter().map(|&(keyword, _)| keyword))
        });
    }
}

/// Whether the description repeats the value, as the rule's help asks: "at most 50", or "an email address".
fn is_in_description(keyword: &str, value: Node<'_>, schema: Schema<'_>) -> bool {
    let Some(text) = schema.description().and_then(Node::as_str) else { return false };
    let Some(value) = value.scalar() else { return false };
    let is_date = keyword == "format" && value.starts_with("date");
    let value = value.strip_suffix(".0").unwrap_or(value);
    let is_gap = |c: char| !c.is_alphanumeric() && c != '_';
    let mut words = text[..text.floor_char_boundary(MAX_SEARCHED_BYTES)].split(is_gap);
    words.any(|word| word.eq_ignore_ascii_case(value) || (is_date && DATE_FORMATS.contains(&word)))
}

/// Whether an API has the keyword for its generated clients or its database, so that a model does not miss it.
fn is_for_generators(keyword: &str, value: Node<'_>) -> bool {
    match keyword {
        "format" => value.as_str().is_some_and(http::is_number_width),
        "maxLength" => value.as_f64().is_some_and(|length| length >= GENEROUS_LENGTH),
        "minLength" | "minimum" | "minItems" => {
            value.as_f64().is_some_and(|bound| bound == 0.0 || bound == 1.0)
        }
        // The API applies its default whether or not the model knows of it, and a model seldom repeats an item.
        "default" | "uniqueItems" => true,
        _ => false,
    }
}
