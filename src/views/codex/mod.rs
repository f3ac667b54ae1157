//! Codex puts a server's tools in a namespace, keeps a few keywords of their schemas, and compacts a large schema.

mod compaction;
mod definitions;
mod filter;
mod names;

use compaction::bytes;
use rustc_hash::FxHashMap;
use serde_json::{Value as Json, json};

use super::{Content, Fate, Listed, Namespace, ONLY_FOR_APPS, lists_model};
use crate::{
    document::Node,
    model::{Server, Tool, unknown::INPUT_SCHEMA},
};

/// Of the tools that have the same name, only the first can be sent. Names are given out before any tool is dropped.
pub(super) fn fates(server_name: &str, tools: &[Listed<'_>]) -> Vec<Fate> {
    let mut holders: FxHashMap<&str, &Listed<'_>> = FxHashMap::default();
    for listed in tools {
        holders.entry(&listed.name).or_insert(listed);
    }
    let sent_names = names::assign(server_name, holders.keys().copied().collect());
    let fate = |listed: &Listed<'_>| {
        listed.accepted()?;
        let holder = holders[listed.name.as_str()];
        if holder.tool.index != listed.tool.index {
            return Err(holder.takes_the_name());
        }
        let visibility = listed.app_settings().and_then(|settings| settings.get("visibility"));
        if visibility.is_some_and(|visibility| visibility.is_array() && !lists_model(visibility)) {
            return Err(ONLY_FOR_APPS.to_owned());
        }
        Ok(sent_names[listed.name.as_str()].clone())
    };
    tools.iter().map(fate).collect()
}

pub(super) fn namespace(server_name: &str, instructions: &str) -> Namespace {
    let name = names::namespace(server_name);
    let description = match instructions.trim() {
        "" => format!("Tools in the {name} namespace."),
        instructions => instructions.to_owned(),
    };
    Namespace { name, description }
}

pub(super) fn rewrite(mut content: Content, tool: Tool<'_>) -> Content {
    mark_unknown_types(&mut content.schema, tool);
    let mut schema = filtered(content.schema);
    content.notes.extend(compaction::compact(&mut schema));
    Content { schema, ..content }
}

/// For each tool, the size that Codex compares with its limit. A shared OpenAPI component is measured only once, and
/// counts for every tool that reaches it. Filtering is slow, so a tool that cannot exceed `limit` gets `None`.
pub(crate) fn schema_bytes(server: &Server, limit: usize) -> Vec<Option<usize>> {
    let read = |node: Node<'_>| node.read::<Json>().unwrap_or_default();
    let mut shared: Vec<usize> = vec![0; server.tools.len()];
    for component in &server.components {
        let schema = filter::schema(&read(server.node(component.schema)));
        // A comma or the table's closing brace follows each entry.
        let entry = bytes(&component.name.as_str().into()) + ":,".len() + bytes(&schema);
        for tool in component.reached_by.iter() {
            shared[tool as usize] += entry;
        }
    }
    let size = |(tool, shared): (Tool<'_>, usize)| {
        if tool.has_inlined_references() {
            return Some(bytes(&filtered(tool.input_json()?)));
        }
        let root = tool.input_schema()?.node;
        let table = if shared == 0 { 0 } else { r#","$defs":{"#.len() + shared };
        (filter::most_bytes(root) + table > limit).then(|| bytes(&filtered(read(root))) + table)
    };
    server.tools().zip(shared).map(size).collect()
}

/// The input schema before it is compacted.
pub(crate) fn filtered(mut written: Json) -> Json {
    if let Json::Object(root) = &mut written
        && root.get("properties").is_none_or(Json::is_null)
    {
        root.insert("properties".to_owned(), json!({}));
    }
    let mut sent = filter::schema(&written);
    definitions::remove_unused(&mut sent, &written);
    sent
}

/// Codex empties a schema that has no type. That must not be shown where source code only hides the type.
fn mark_unknown_types(schema: &mut Json, tool: Tool<'_>) {
    for unknown in &tool.data().unknowns {
        let Some(pointer) = unknown.pointer.strip_prefix(INPUT_SCHEMA) else { continue };
        if let Some(holder) = schema.pointer_mut(pointer.strip_suffix("/type").unwrap_or(pointer))
            && holder["description"].is_string()
        {
            holder[filter::UNKNOWN_TYPE] = true.into();
        }
    }
}
