//! The hints of a tool, such as `readOnlyHint`. An OpenAPI operation gets them from its marks and its method.

use crate::{
    document::{Kind, Node},
    model::Tool,
};

/// The methods that HTTP defines as safe, which means that they change nothing.
const SAFE_METHODS: [&str; 5] = ["GET", "HEAD", "OPTIONS", "TRACE", "QUERY"];
/// The marks that can hold hints. The first outranks the second.
const MARKS: [&str; 2] = ["x-mcp", "x-speakeasy-mcp"];

/// The field of this name that the author wrote, in an MCP tool's `annotations` or in an operation's mark.
pub(super) fn written<'a>(tool: Tool<'a>, name: &str) -> Option<Node<'a>> {
    if tool.route().is_none() {
        return tool.node().get("annotations").filter(|_| tool.server.format.has_mcp_fields())?.get(name);
    }
    let marks = MARKS.iter().filter_map(|key| tool.node().get(key));
    // Speakeasy has the hints directly in its mark, and other generators under `annotations`.
    let mut holders = marks.flat_map(|mark| mark.get("annotations").into_iter().chain([mark]));
    holders.find_map(|holder| holder.get(name))
}

/// The hint's value. One that the author wrote outranks the method.
pub(super) fn value(tool: Tool<'_>, name: &str) -> Option<bool> {
    match written(tool, name).filter(|node| node.kind() == Kind::Boolean) {
        Some(node) => Some(node.is_true()),
        None => implied_by_method(tool, name),
    }
}

fn implied_by_method(tool: Tool<'_>, name: &str) -> Option<bool> {
    let method = tool.route()?.method.as_str();
    let is_safe = SAFE_METHODS.contains(&method);
    match name {
        "readOnlyHint" => Some(is_safe),
        "idempotentHint" => Some(is_safe || matches!(method, "PUT" | "DELETE")),
        // The other methods may only add something, or may overwrite it.
        "destructiveHint" if is_safe || method == "DELETE" => Some(!is_safe),
        _ => None,
    }
}

/// Whether the tool is an operation that counts as read-only only because of its method.
pub(super) fn is_read_only_by_method(tool: Tool<'_>) -> bool {
    written(tool, "readOnlyHint").is_none() && implied_by_method(tool, "readOnlyHint") == Some(true)
}
