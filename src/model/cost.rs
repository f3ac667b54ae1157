//! Counts what a tool costs: the `o200k_base` tokens of `{"name":…,"description":…,"inputSchema":…}`.

use rustc_hash::FxHashMap;

use super::{Item, ToolData, inlining::Inliner};
use crate::{
    document::{Kind, Node, NodeId, Tree},
    text::tokens::{self, Tally},
};

/// The tool as compact JSON. Parts that are absent, null or `skipped` are left out.
pub(crate) fn tool_json(tool: &ToolData, tree: &Tree, skipped: &impl Fn(NodeId) -> bool) -> String {
    let node = |id: Option<NodeId>| id.map(|id| tree.node(id));
    let parts = [
        ("name", node(tool.name)),
        ("description", node(tool.description)),
        ("inputSchema", tool.served_input(tree)),
    ];
    let mut members: Vec<String> = Vec::new();
    for (key, node) in parts {
        if let Some(node) = node
            && node.kind() != Kind::Null
        {
            members.push(format!("\"{key}\":{}", node.to_json_without(skipped)));
        }
    }
    format!("{{{}}}", members.join(","))
}

pub(crate) fn tool_tokens(tool: &ToolData, tree: &Tree) -> usize {
    tokens::count(&tool_json(tool, tree, &|_| false))
}

/// The tokens of the instructions' text, or of any other item as compact JSON. Clients show no model an item's
/// `icons` or `_meta`, so those are left out.
pub(crate) fn item_tokens(item: Item<'_>) -> usize {
    if let Some(text) = item.node.as_str() {
        return tokens::count(text);
    }
    let hidden = ["icons", "_meta"].map(|key| item.node.get(key).map(Node::id));
    tokens::count(&item.node.to_json_without(&|id| hidden.contains(&Some(id))))
}

/// The tokens of a set of `$defs` entries. Each entry is tokenized only once, however many tools contain it.
///
/// The tokenizer always splits between `,"` or `{"` and a letter or digit. The text from one entry's name to
/// the next entry's name can therefore be counted separately, and the sum of those counts is exact.
#[derive(Clone, Copy)]
pub(crate) struct DefinitionsCost {
    /// The sum for all entries, counting each as if another entry followed it.
    tokens: usize,
    last: LastEntry,
}

/// The last entry is followed by closing braces instead of another entry, so it has two counts.
#[derive(Clone, Copy)]
struct LastEntry {
    position: usize,
    before_another: usize,
    at_the_end: usize,
}

impl DefinitionsCost {
    /// `position` is the entry's index among all the definitions.
    pub(crate) fn of_one(name: &str, schema: Node<'_>, position: usize) -> Self {
        let entry = format!("{name}\":{}", schema.to_json());
        let before_another = tokens::count(&format!("{entry},\""));
        let at_the_end = tokens::count(&format!("{entry}}}}}}}"));
        Self { tokens: before_another, last: LastEntry { position, before_another, at_the_end } }
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        let last = if self.last.position > other.last.position { self.last } else { other.last };
        Self { tokens: self.tokens + other.tokens, last }
    }

    fn total(self) -> usize {
        self.tokens - self.last.before_another + self.last.at_the_end
    }
}

/// The tokens of a tool whose input schema ends in a `$defs` with these entries.
pub(crate) fn tokens_with_definitions(
    tool: &ToolData,
    tree: &Tree,
    definitions: Option<DefinitionsCost>,
) -> usize {
    let Some(definitions) = definitions else { return tool_tokens(tool, tree) };
    let json = tool_json(tool, tree, &|_| false);
    let unclosed = json.strip_suffix("}}").unwrap_or(&json);
    tokens::count(&format!("{unclosed},\"$defs\":{{\"")) + definitions.total()
}

/// The tokens of a tool whose references are inlined. `counted` is shared by all the tools of a server.
pub(crate) fn inlined_tokens<'a>(
    tool: &'a ToolData,
    tree: &'a Tree,
    inliner: Inliner<'a>,
    counted: &mut FxHashMap<NodeId, Tally>,
) -> usize {
    let mut tally = Tally::default();
    tally.push_str("{");
    for (key, text) in [("name", tool.name), ("description", tool.description)] {
        if let Some(text) = text {
            tally.push_str(&format!("\"{key}\":{},", tree.node(text).to_json()));
        }
    }
    tally.push_str("\"inputSchema\":");
    if let Some(input) = tool.served_input(tree) {
        inliner.count(input, &mut tally, counted);
    }
    tally.push_str("}");
    tally.total()
}
