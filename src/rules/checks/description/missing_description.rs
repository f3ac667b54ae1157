//! Finds a tool without a description. See `rules/description/missing-description.yaml`.

use crate::{
    document::Kind,
    model::Tool,
    rules::{Context, Problem, Rule},
    text::display::quote,
};

pub(super) struct MissingDescription;

impl Rule for MissingDescription {
    fn tool(&self, tool: Tool<'_>, context: &mut Context<'_>) {
        if let Some(text) = tool.description().filter(|_| tool.has_made_up_description()) {
            let (label, converter) = (context.label(), tool.server.converter.name());
            let message = format!("{label} has no description, so {converter} serves {}", quote(text));
            return context.report(Problem::new(message).at(tool.node()));
        }
        let node = tool.description_node();
        // A description that is a number or an object is reported by another rule.
        let has_wrong_type = node.is_some_and(|node| !matches!(node.kind(), Kind::String | Kind::Null));
        if tool.description().is_some() || has_wrong_type {
            return;
        }
        // Some clients accept a missing description, but refuse one that is `null` or empty.
        let case = match node {
            Some(node) if node.kind() == Kind::Null && tool.server.format.has_mcp_fields() => Some("null"),
            Some(node) if node.as_str() == Some("") => Some("empty"),
            _ => None,
        };
        let problem =
            Problem::new(format!("{} has no description", context.label())).at(node.unwrap_or(tool.node()));
        context.report(
            problem.also_breaks_limits(case.into_iter().flat_map(|case| context.limits_for_case(case))),
        );
    }
}
