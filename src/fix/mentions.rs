//! When a tool is renamed, so are the mentions of it in descriptions, and a request's choice of it.

use rustc_hash::FxHashMap;

use super::choice::Candidate;
use crate::{
    document::{
        Node,
        edit::{Edit, Splice},
    },
    model::{Server, walk},
};

/// Where a request to a provider names the tools that the model must call.
const CHOICE_KEYS: [&str; 6] =
    ["tool_choice", "toolChoice", "function_call", "tool_config", "functionCallingConfig", "toolConfig"];
const NAMING_KEYS: [&str; 3] = ["name", "allowedFunctionNames", "allowed_function_names"];

type Renames<'r> = FxHashMap<&'r str, &'r str>;

pub(super) fn follow(server: &Server, fixes: &[&Candidate<'_>]) -> Vec<Edit> {
    let renames: Renames<'_> = fixes.iter().filter_map(|candidate| renaming(candidate)).collect();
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
    let chosen = choices(server).filter_map(|name| Edit::replace(name, *renames.get(name.as_str()?)?));
    let edits = descriptions.filter_map(|description| renamed_in(description, &renames)).chain(chosen);
    edits.filter(|edit| !edit.is_hazardous(&server.tree)).collect()
}

fn renaming<'c>(candidate: &'c Candidate<'_>) -> Option<(&'c str, &'c str)> {
    let tool = candidate.tool?;
    let edit = candidate.fix.edits.iter().find(|edit| Some(edit.node) == tool.data().name)?;
    Some((tool.name(), edit.new_text()?))
}

fn choices(server: &Server) -> impl Iterator<Item = Node<'_>> {
    let list = server.node(server.list);
    let holds_tools = move |node: &Node<'_>| list.ancestors().any(|holder| holder.id() == node.id());
    let fields =
        list.ancestors().flat_map(|holder| CHOICE_KEYS.iter().filter_map(move |key| holder.get(key)));
    fields.filter(move |field| !holds_tools(field)).flat_map(Node::descendants).filter(|node| {
        node.key().or_else(|| node.parent()?.key()).is_some_and(|key| NAMING_KEYS.contains(&key))
    })
}

fn renamed_in(description: Node<'_>, renames: &Renames<'_>) -> Option<Edit> {
    let text = description.as_str()?;
    // Outside quotes, a name of letters alone may be an ordinary word.
    let words = text
        .split(|c: char| !c.is_alphanumeric() && !"_-./:".contains(c))
        .map(|word| word.trim_end_matches(['.', ':']))
        .filter(|word| !word.bytes().all(|byte| byte.is_ascii_lowercase()));
    let quoted = ['`', '"', '\''].into_iter().flat_map(|quote| {
        text.split_inclusive(quote).skip(1).filter_map(move |part| part.strip_suffix(quote))
    });
    let splice = |name: &str| {
        let start = name.as_ptr().addr() - text.as_ptr().addr();
        Some((start..start + name.len(), (*renames.get(name)?).to_owned()))
    };
    let mut splices: Vec<Splice> = words.chain(quoted).filter_map(splice).collect();
    splices.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
    splices.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end);
    if splices.is_empty() { None } else { Edit::splice(description, splices) }
}
