//! The tools that a model is offered, under names that every provider accepts.

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value as Json, json};

use crate::{
    document::Error,
    model::{Server, Tool},
    provider::Declaration,
    text::{
        display::{clip, code, quote},
        safety::Mask,
        words::{is_portable, portable_name},
    },
};

const MAX_NAME_LENGTH: usize = 64;
/// A rewritten name is cut to this length, which leaves room for a number that makes it unique.
const MAX_STEM_LENGTH: usize = 56;

pub(crate) struct Offer<'a> {
    pub(crate) tools: Vec<Tool<'a>>,
    /// The name under which each tool is sent to the provider, in the order of `tools`.
    sent_names: IndexSet<String>,
    /// The names of the tools that the user's choice leaves out.
    pub(super) unchosen: FxHashSet<&'a str>,
}

impl<'a> Offer<'a> {
    /// Offers the tools of several servers together, as a client does. If one server has two tools with the
    /// same name, only the first is offered.
    pub(crate) fn new(servers: impl IntoIterator<Item = &'a Server>) -> Result<Self, Error> {
        let servers: Vec<&Server> = servers.into_iter().collect();
        let unchosen =
            servers.iter().flat_map(|server| &server.unchosen.tools).map(|tool| &*tool.name).collect();
        let mut tools: Vec<Tool<'a>> = Vec::new();
        let mut owners: FxHashMap<&str, &Server> = FxHashMap::default();
        for tool in servers.into_iter().flat_map(Server::tools).filter(|tool| !tool.name().is_empty()) {
            match owners.insert(tool.name(), tool.server) {
                None => tools.push(tool),
                Some(other) if std::ptr::eq(other, tool.server) => {}
                Some(other) => {
                    let cause = format!(
                        "{} has a tool {} too, so no case could tell them apart; name one input",
                        code(&other.source),
                        code(tool.name())
                    );
                    return Err(tool.server.place(tool.node()).error(cause));
                }
            }
        }
        let mut sent_names: IndexSet<String> = IndexSet::new();
        let mut number = 1;
        for name in tools.iter().map(|tool| tool.name()) {
            if is_accepted_name(name) {
                sent_names.insert(name.to_owned());
                continue;
            }
            let mut stem = portable_name(name);
            if !has_accepted_start(&stem) {
                stem.insert_str(0, "tool_");
            }
            stem.truncate(MAX_STEM_LENGTH);
            let mut sent = stem.clone();
            while owners.contains_key(sent.as_str()) || sent_names.contains(&sent) {
                number += 1;
                sent = format!("{stem}_{number}");
            }
            sent_names.insert(sent);
        }
        Ok(Self { tools, sent_names, unchosen })
    }

    /// Returns the index of the tool that the model called. The tool's real name is accepted too, because the
    /// model may have read it in a description.
    pub(super) fn by_sent_name(&self, name: &str) -> Option<usize> {
        self.sent_names.get_index_of(name).or_else(|| self.tools.iter().position(|tool| tool.name() == name))
    }

    pub(super) fn declarations(&self) -> Vec<Declaration> {
        let declare = |(tool, name): (&Tool<'_>, &String)| Declaration {
            name: name.clone(),
            description: tool.description().unwrap_or_default().to_owned(),
            schema: schema(*tool),
        };
        self.tools.iter().zip(&self.sent_names).map(declare).collect()
    }
}

fn is_accepted_name(name: &str) -> bool {
    name.len() <= MAX_NAME_LENGTH && name.chars().all(is_portable) && has_accepted_start(name)
}

fn has_accepted_start(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
}

/// Returns the tool's input schema, or an empty one, since a provider needs an object.
pub(super) fn schema(tool: Tool<'_>) -> Json {
    tool.input_json().filter(Json::is_object).unwrap_or_else(|| json!({"type": "object", "properties": {}}))
}

/// Returns the tool's definition for a prompt. Credentials are masked, so that they are not sent to the
/// provider.
pub(super) fn in_full(tool: Tool<'_>) -> String {
    const MAX_CHARACTERS: usize = 32_000;
    let json = json!({"name": tool.name(), "description": tool.description(), "inputSchema": schema(tool)})
        .to_string();
    clip(&Mask::default().apply(&json), MAX_CHARACTERS).into_owned()
}

/// Whether `in_full` has to cut the definition. An uncut definition is JSON, and so ends in a brace.
pub(super) fn is_too_long(tool: Tool<'_>) -> bool {
    in_full(tool).ends_with('…')
}

/// Lists tools for a prompt, each by its name and the start of its description.
pub(super) fn in_brief<'a>(tools: impl Iterator<Item = Tool<'a>>) -> String {
    const MAX_TOOLS: usize = 60;
    let line = |tool: Tool<'_>| {
        let description = Mask::default().apply(tool.description().unwrap_or_default());
        format!("- {}: {}\n", code(tool.name()), quote(&description))
    };
    tools.take(MAX_TOOLS).map(line).collect()
}
