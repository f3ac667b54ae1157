//! Gathers the tools of each agent framework into one list, with the providers that the code shows.

use std::{collections::BTreeSet, mem};

use indexmap::{IndexMap, IndexSet, map::Entry};
use rustc_hash::FxHashSet;

use super::{langchain, vercel};
use crate::source::{
    Audience, Json, Provider, SchemaStyle, Span,
    definition::ToolDefinition,
    javascript::{Evaluator, value::Value, zod::keywords::is_equal},
};

#[derive(Default)]
pub(super) struct AgentTools {
    /// Each tool, with the call that made it.
    pub(super) tools: Vec<(ToolDefinition, Span)>,
    pub(super) unknown_tools: Vec<Span>,
    pub(super) providers: BTreeSet<Provider>,
}

impl AgentTools {
    pub(super) fn add(&mut self, json: Json, style: SchemaStyle, is_conditional: bool, origin: Span) {
        self.tools.push((ToolDefinition { json, style, is_conditional, registration: None }, origin));
    }

    /// Notes the provider of a model id such as `openai/gpt-5` or `anthropic:claude-sonnet-4-5`.
    pub(super) fn note_model(&mut self, model: &Value) {
        let prefixes =
            model.alternatives().iter().filter_map(|model| Some(model.as_str()?.split_once(['/', ':'])?.0));
        self.providers.extend(prefixes.filter_map(provider_named));
    }
}

/// The provider behind the name of a package or the prefix of a model id.
pub(super) fn provider_named(name: &str) -> Option<Provider> {
    Some(match name {
        "openai" | "azure" | "azure_openai" => Provider::OpenAi,
        "anthropic" | "google-vertex/anthropic" => Provider::Anthropic,
        "google" | "google-genai" | "google-vertex" | "google-vertexai" => Provider::Gemini,
        "amazon-bedrock" | "bedrock" | "aws" => Provider::Bedrock,
        _ => return None,
    })
}

/// Lists the agents' tools, once all the code is read.
pub(crate) fn finish(evaluator: &mut Evaluator<'_>) {
    vercel::add_unused_tools(evaluator);
    langchain::add_tools(evaluator);
    let state = mem::take(&mut evaluator.frameworks);
    for list in [state.vercel, state.langchain, state.openai_agents] {
        add_list(evaluator, list);
    }
}

fn add_list(evaluator: &mut Evaluator<'_>, list: AgentTools) {
    // Code that only passes on the tools of others defines none.
    let Some(&(_, span)) = list.tools.first() else { return };
    let id = evaluator.add_server(None, span, Audience::Providers(list.providers.into_iter().collect()));
    let server = &mut evaluator.servers[id].definition;
    let (named, unnamed): (Vec<_>, Vec<_>) =
        list.tools.into_iter().partition(|(tool, _)| name_of(tool).is_some());
    // A factory may run several times, and without its arguments.
    let named_origins: FxHashSet<_> = named.iter().map(|(_, origin)| *origin).collect();
    let mut unknown_tools: IndexSet<_> = list.unknown_tools.into_iter().collect();
    unknown_tools.extend(
        unnamed.into_iter().map(|(_, origin)| origin).filter(|origin| !named_origins.contains(origin)),
    );
    let mut by_name = IndexMap::new();
    for (tool, origin) in named {
        match by_name.entry(name_of(&tool).map(str::to_owned)) {
            Entry::Vacant(entry) => _ = entry.insert((tool, origin)),
            // Another agent has its own tool of this name. That is no clash, but one list cannot hold both.
            Entry::Occupied(first)
                if first.get().1 != origin && !is_equal(&first.get().0.json, &tool.json) =>
            {
                unknown_tools.insert(origin);
            }
            Entry::Occupied(_) => {}
        }
    }
    server.tools = by_name.into_values().map(|(tool, _)| tool).collect();
    server.unknown_tools = unknown_tools.into_iter().collect();
}

fn name_of(tool: &ToolDefinition) -> Option<&str> {
    tool.json.get("name")?.as_str()
}
