//! Adds the method, the path and the `operationId` to the message of a finding about an OpenAPI operation.

use crate::{
    model::{Finding, Tool},
    text::display::{clip, code, counted},
};

const MAX_ROUTE_CHARACTERS: usize = 200;

pub(super) fn name_operations(finding: &mut Finding<'_>) {
    let first_occurrence = finding.occurrences.first().map(|occurrence| finding.server.tool(occurrence.tool));
    if let Some(tool) = finding.tool.or(first_occurrence) {
        name_operation(&mut finding.message, tool, finding.affected.count().saturating_sub(1));
    }
    if let Some(partner) = finding.partner {
        name_operation(&mut finding.message, partner, 0);
    }
    for occurrence in &mut finding.occurrences {
        name_operation(&mut occurrence.message, finding.server.tool(occurrence.tool), 0);
    }
}

/// The method and the path, as a message gives them.
pub(crate) fn route_in_words(tool: Tool<'_>) -> Option<String> {
    Some(clip(&tool.route()?.to_string(), MAX_ROUTE_CHARACTERS).into_owned())
}

/// Puts the route after the tool's name, or at the end if the message does not name the tool. `others` is the number
/// of further operations that share the definition.
fn name_operation(message: &mut String, tool: Tool<'_>, others: usize) {
    let Some(route) = route_in_words(tool).filter(|route| !has_route(message, route)) else { return };
    let others =
        if others > 0 { format!(", and {}", counted(others, "more operation")) } else { String::new() };
    let end_of_first = |text: &str| message.find(text).map(|start| start + text.len());
    // In "`search` of `search`", the first name is a parameter's.
    let end_of = |name: &str| end_of_first(&format!("{name} of {name}")).or_else(|| end_of_first(name));
    let written_name = code(tool.written_name());
    let has_id = tool.route().is_some_and(|route| route.id.is_some());
    let id = if has_id { format!("{written_name}, ") } else { String::new() };
    if let Some(end) = end_of(&written_name) {
        message.insert_str(end, &format!(" ({route}{others})"));
    } else if let Some(end) = end_of(&code(tool.name())) {
        message.insert_str(end, &format!(" ({id}{route}{others})"));
    } else {
        *message += &format!(" (in {id}{route}{others})");
    }
}

/// `GET /trees/all` does not count as `GET /trees`.
fn has_route(message: &str, route: &str) -> bool {
    let ends_route = |rest: &str| rest.is_empty() || rest.starts_with([' ', ',', ')', '`', '"']);
    message.match_indices(route).any(|(start, _)| ends_route(&message[start + route.len()..]))
}
