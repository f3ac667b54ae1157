//! Splits a tool's tokens among its parts, so that the parts add up to the tool's count.

use crate::{
    document::Node,
    model::{Tool, cost},
    text::tokens,
};

/// The keywords under which a schema keeps the definitions that its references point at.
pub(super) const DEFINITION_KEYWORDS: [&str; 2] = ["$defs", "definitions"];

pub(super) struct TokenSplit {
    name: usize,
    description: usize,
    /// For each property of the input schema, in order.
    pub(super) parameters: Vec<usize>,
    /// The tool's own `$defs`, or the OpenAPI components that it reaches.
    definitions: usize,
    total: usize,
}

impl TokenSplit {
    pub(super) fn of(tool: Tool<'_>) -> Self {
        let input = tool.input_schema().map(|schema| schema.node);
        let entries = |keyword: &'static str| {
            let members = input.into_iter().flat_map(move |input| input.entries_at(keyword));
            members.map(|(name, schema)| of_entry(name, schema))
        };
        let definitions = if tool.operation().is_some() {
            tool.tokens().saturating_sub(cost::tool_tokens(tool.data(), &tool.server.tree))
        } else {
            DEFINITION_KEYWORDS.into_iter().flat_map(entries).sum()
        };
        Self {
            name: tool.name_node().map_or(0, of_text),
            description: tool.description_node().map_or(0, of_text),
            parameters: entries("properties").collect(),
            definitions,
            total: tool.tokens(),
        }
    }

    /// Each part's name and tokens. The last is the rest: punctuation, `required` and the root's other keywords.
    pub(super) fn parts(&self) -> [(&'static str, usize); 5] {
        let parameters: usize = self.parameters.iter().sum();
        let rest = self.total.saturating_sub(self.name + self.description + parameters + self.definitions);
        [
            ("name", self.name),
            ("description", self.description),
            ("parameters", parameters),
            ("definitions", self.definitions),
            ("the rest", rest),
        ]
    }
}

/// The tokens of a named schema. The tokenizer joins the punctuation between two entries, so an entry is
/// counted from its first letter to the quote that opens the next name.
pub(super) fn of_entry(name: &str, schema: Node<'_>) -> usize {
    let name = name.trim_start_matches(|c: char| !c.is_alphanumeric());
    tokens::count(&format!("{name}\":{},\"", schema.to_json()))
}

fn of_text(text: Node<'_>) -> usize {
    tokens::count(text.to_json().trim_matches('"'))
}
