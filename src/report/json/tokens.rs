//! Writes the JSON output of `tokens`.

use std::io::{self, Write};

use serde::Serialize;

use super::{
    Servers,
    item_tokens::ItemTokens,
    lint::NamedItem,
    operations::{self, TagCost},
    write,
};
use crate::{
    document::Error,
    lint::savings::Saving,
    model::{Format, Server},
};

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct CountedServer<'a> {
    source: &'a str,
    format: Format,
    /// The total tokens of the server's tools, in the `o200k_base` encoding.
    tokens: usize,
    /// Present if the tools were read from source code.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    tokens_estimated: bool,
    tools: Vec<CountedTool<'a>>,
    /// The cost of an OpenAPI document's operations by tag, the highest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tags: Vec<TagCost<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    item_tokens: Option<ItemTokens>,
    /// The instructions, prompts, resources and resource templates.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    items: Vec<CountedItem<'a>>,
    /// Boilerplate that could be removed.
    savings: &'a [Saving],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct CountedTool<'a> {
    name: &'a str,
    tokens: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct CountedItem<'a> {
    #[serde(flatten)]
    item: NamedItem<'a>,
    tokens: usize,
}

pub(crate) fn tokens(
    out: &mut dyn Write,
    servers: &[(&Server, Vec<Saving>)],
    errors: &[Error],
) -> io::Result<()> {
    let counted = servers.iter().map(|(server, savings)| CountedServer {
        source: &server.source,
        format: server.format,
        tokens: server.tokens(),
        tokens_estimated: server.has_estimated_tokens(),
        tools: server.tools().map(|tool| CountedTool { name: tool.name(), tokens: tool.tokens() }).collect(),
        tags: operations::tag_costs(server),
        item_tokens: ItemTokens::of(server),
        items: server.items().map(|item| CountedItem { item: item.into(), tokens: item.tokens() }).collect(),
        savings,
    });
    write(out, Servers::new(counted, errors))
}
