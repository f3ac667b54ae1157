//! Recognises the edits that are harmless in JSON, but in source code may break the handler or misdescribe it.

use serde_json::Value as Json;

use crate::{
    document::{Node, edit::Action},
    model::{Tool, TypeChange, parameter_of},
};

const READ_ONLY_HINT: &str = "readOnlyHint";

/// The code that handles a call looks for the tool, its parameters and their values by name. It would have to
/// change too.
pub(super) fn changes_a_name(tool: Tool<'_>, node: Node<'_>, action: &Action) -> bool {
    let parent_key = node.parent().and_then(Node::key);
    match action {
        Action::Rename(_) => parent_key == Some("properties"),
        Action::Replace(_) | Action::Splice(_) => {
            Some(node.id()) == tool.data().name
                || node.key() == Some("const")
                || matches!(parent_key, Some("enum" | "required"))
        }
        Action::Remove | Action::Add(..) | Action::Push(..) => false,
    }
}

/// A default that exists only when the code runs may be any value.
pub(super) fn may_refuse_unknown_default(tool: Tool<'_>, schema: Node<'_>, change: &TypeChange) -> bool {
    let Some(parameter) = parameter_of(schema).filter(|_| !matches!(change, TypeChange::Nullable)) else {
        return false;
    };
    let pointer = parameter.pointer();
    tool.is_unknown(&format!("{}/default", pointer.strip_prefix(&tool.node().pointer()).unwrap_or_default()))
}

pub(super) fn claims_read_only(action: &Action) -> bool {
    match action {
        Action::Add(key, Json::Bool(true)) => key == READ_ONLY_HINT,
        Action::Add(key, hints) => key == "annotations" && hints[READ_ONLY_HINT] == true,
        _ => false,
    }
}
