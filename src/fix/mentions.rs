//! When a fix renames a tool, this also renames the tool in descriptions and in a request's `tool_choice`.

use rustc_hash::FxHashMap;

use super::choice::Candidate;
use crate::{
    document::{
        Node,
        edit::{Edit, Splice},
    },
    model::{Server, walk},
};

/// The fields in which a request to a provider names the tools that the model must call.
const CHOICE_KEYS: [&str; 6] =
    ["tool_choice", "toolChoice", "function_call", "tool_config", "functionCallingConfig", "toolConfig"];
/// The keys inside those fields whose values are tool names.
const NAMING_KEYS: [&str; 3] = ["name", "allowedFunctionNames", "allowed_function_names"];

/// Maps each old tool name to its new name.
type Renames<'r> = FxHashMap<&'r str, &'r str>;

/// Returns the edits that update every mention of the tools that `fixes` rename.
pub(super) fn update(server: &Server, fixes: &[&Candidate<'_>]) -> Vec<Edit> {
    let renames: Renames<'_> = fixes.iter().filter_map(|candidate| old_and_new_name(candidate)).collect();
    if renames.is_empty() {
        return Vec::new();
    }
    let descriptions = server.tools().flat_map(|tool| {
        let sites = tool.input_schema().map(|root| walk(root, "")).unwrap_or_default();
        sites
            .into_iter()
            .filter_map(|site| site.schema.node.get("description"))
            .chain(tool.description_node())
    });
    // A tool that the choice leaves out must not keep the old name either.
    let unchosen = server.unchosen.tools.iter().flat_map(|tool| server.node(tool.node).descendants());
    let descriptions = descriptions.chain(unchosen.filter_map(|node| node.get("description")));
    let chosen =
        chosen_tool_names(server).filter_map(|name| Edit::replace(name, *renames.get(name.as_str()?)?));
    let edits =
        descriptions.filter_map(|description| rename_in_description(description, &renames)).chain(chosen);
    edits.filter(|edit| !edit.is_hazardous(&server.tree)).collect()
}

/// Returns the tool's old and new name, if the fix renames a tool.
fn old_and_new_name<'c>(candidate: &'c Candidate<'_>) -> Option<(&'c str, &'c str)> {
    let tool = candidate.tool?;
    let edit = candidate.fix.edits.iter().find(|edit| Some(edit.node) == tool.data().name)?;
    Some((tool.name(), edit.new_text()?))
}

/// Returns the tool names in the `tool_choice`, or its equivalent, of the request around the tool list.
fn chosen_tool_names(server: &Server) -> impl Iterator<Item = Node<'_>> {
    let list = server.node(server.list);
    let contains_tool_list =
        move |node: &Node<'_>| list.ancestors().any(|ancestor| ancestor.id() == node.id());
    let is_tool_name = |node: &Node<'_>| {
        // An item of a list has no key, so the key of the list is used.
        let key = node.key().or_else(|| node.parent()?.key());
        key.is_some_and(|key| NAMING_KEYS.contains(&key))
    };
    list.ancestors()
        .flat_map(|ancestor| CHOICE_KEYS.iter().filter_map(move |key| ancestor.get(key)))
        .filter(move |field| !contains_tool_list(field))
        .flat_map(Node::descendants)
        .filter(is_tool_name)
}

fn rename_in_description(description: Node<'_>, renames: &Renames<'_>) -> Option<Edit> {
    let text = description.as_str()?;
    // Outside quotes, a name that has only lowercase letters may be an ordinary word, so it is skipped.
    let words = text
        .split(|c: char| !c.is_alphanumeric() && !"_-./:".contains(c))
        .map(|word| word.trim_end_matches(['.', ':']))
        .filter(|word| !word.bytes().all(|byte| byte.is_ascii_lowercase()));
    let quoted = ['`', '"', '\''].into_iter().flat_map(|quote| {
        text.split_inclusive(quote).skip(1).filter_map(move |part| part.strip_suffix(quote))
    });
    let splice = |name: &str| {
        // `name` is a slice of `text`, so the distance between their addresses is its offset.
        let start = name.as_ptr().addr() - text.as_ptr().addr();
        Some((start..start + name.len(), (*renames.get(name)?).to_owned()))
    };
    let mut splices: Vec<Splice> = words.chain(quoted).filter_map(splice).collect();
    // Where matches overlap, keep the match that starts first, and then the longest.
    splices.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
    splices.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end);
    if splices.is_empty() { None } else { Edit::splice(description, splices) }
}
