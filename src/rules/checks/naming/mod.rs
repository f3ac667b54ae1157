//! The checks of the names of tools and parameters.

mod clashing_parameter;
mod colliding_names;
mod duplicate_item;
mod duplicate_name;
mod generic_name;
mod inconsistent_name;
mod missing_operation_id;
mod name_characters;
mod name_length;
mod prompt_name;
mod redundant_prefix;
mod shadowed_tool;

super::bind! {
    "clashing-parameter" => clashing_parameter::ClashingParameter,
    "colliding-names" => colliding_names::CollidingNames,
    "duplicate-item" => duplicate_item::DuplicateItem,
    "duplicate-name" => duplicate_name::DuplicateName,
    "generic-name" => generic_name::GenericName,
    "inconsistent-name" => inconsistent_name::InconsistentName,
    "missing-operation-id" => missing_operation_id::MissingOperationId,
    "name-characters" => name_characters::NameCharacters,
    "name-length" => name_length::NameLength,
    "prompt-name" => prompt_name::PromptName,
    "redundant-prefix" => redundant_prefix::RedundantPrefix,
    "shadowed-tool" => shadowed_tool::ShadowedTool,
}

use crate::{
    document::edit::Edit,
    model::{Fix, Occurrence, Severity, Tool},
    rules::Problem,
    text::display::{code, thousands},
};

/// A fix that renames the tool. An `operationId` is never renamed, because generated clients name methods after it.
fn rename(tool: Tool<'_>, name: &str) -> Option<Fix> {
    if tool.server.format.is_api_reference() {
        return None;
    }
    let node = tool.name_node()?;
    Fix::risky(format!("Rename {} to {}", code(tool.name()), code(name)), [Edit::replace(node, name)])
}

/// Whether some converter is still to fit the tool's name to the clients. A converter that the user named has done all
/// that it does.
fn is_repaired_later(tool: Tool<'_>) -> bool {
    tool.server.format.is_converted() && !tool.server.converter.is_exact()
}

/// Merges the problems into one warning that costs no points, because converters routinely repair names.
fn once_for_document<'a>(problems: impl IntoIterator<Item = (Tool<'a>, Problem)>) -> Option<Problem> {
    let (occurrences, problems): (Vec<Occurrence>, Vec<Problem>) = problems
        .into_iter()
        .map(|(tool, problem)| (Occurrence { tool: tool.index, message: problem.message.clone() }, problem))
        .unzip();
    let mut problems = problems.into_iter();
    let mut first = problems.next()?;
    first.occurrences = occurrences;
    let others: Vec<Problem> = problems.collect();
    if !others.is_empty() {
        first.message += &format!(" (and {} more like it)", thousands(others.len()));
    }
    first.places.extend(others.into_iter().flat_map(|other| other.places));
    // No client's limit is broken, because clients see only the repaired name.
    first.breaches.clear();
    Some(first.severity(Severity::Warning).points_fraction(0.0))
}
