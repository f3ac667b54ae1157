//! Finds keywords that a client removes before the model sees the schema.
//! See `rules/compat/dropped-keyword.yaml`.

use crate::{
    document::{Kind, Node},
    model::Tool,
    rules::{AppliedLimit, Context, Problem, Rule, http},
    text::display::{code, listed},
};

/// No model is likely to write a value that is too long for a `maxLength` of this size.
const GENEROUS_LENGTH: f64 = 255.0;

pub(super) struct DroppedKeyword;

impl Rule for DroppedKeyword {
    fn tool(&self, _: Tool<'_>, context: &mut Context<'_>) {
        let limits: Vec<AppliedLimit> = context.limits().collect();
        let mut dropped: Vec<(&str, Node<'_>)> = Vec::new();
        for (keyword, value) in context.subject.sites.iter().flat_map(|site| site.schema.node.entries()) {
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
            if is_new && limits.iter().any(|applied| applied.limit.refuses(keyword)) {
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

/// Whether an API has the keyword for its generated clients or its database, so that a model does not miss it.
fn is_for_generators(keyword: &str, value: Node<'_>) -> bool {
    match keyword {
        "format" => value.as_str().is_some_and(http::is_number_width),
        "maxLength" => value.as_f64().is_some_and(|length| length >= GENEROUS_LENGTH),
        "minLength" | "minimum" | "minItems" => {
            value.as_f64().is_some_and(|bound| bound == 0.0 || bound == 1.0)
        }
        // The API applies its default whether or not the model knows of it.
        "default" => true,
        _ => false,
    }
}
