use std::collections::{BTreeMap, hash_map::Entry};

use rustc_hash::FxHashMap;

use super::once_for_document;
use crate::{
    model::{Owner, Server, Severity, Tool},
    rules::{Applied, Context, Limit, Problem, Rule},
    text::display::code,
};

pub(super) struct CollidingNames;

impl Rule for CollidingNames {
    fn server(&self, server: &Server, context: &mut Context<'_>) {
        // By name, so that reordering the file changes nothing. Those that no client rewrites come first.
        let mut tools: Vec<Tool<'_>> = server.tools().collect();
        tools.sort_by_cached_key(|tool| {
            (tool.name().contains(|c: char| !c.is_ascii_alphanumeric() && c != '_'), tool.name())
        });
        // By the later tool: the earlier one, and the clients in which the two become equal.
        let mut clashes: BTreeMap<usize, (Tool<'_>, Vec<Applied>)> = BTreeMap::new();
        for applied in context.limits() {
            let prefix = prefix_length(applied.limit, server);
            let mut first_uses: FxHashMap<String, Tool<'_>> = FxHashMap::default();
            for &tool in &tools {
                match first_uses.entry(as_seen(tool.name(), applied.limit, prefix)) {
                    Entry::Occupied(first) if first.get().name() != tool.name() => {
                        clashes.entry(tool.index).or_insert((*first.get(), Vec::new())).1.push(applied);
                    }
                    entry => drop(entry.or_insert(tool)),
                }
            }
        }
        let problems = clashes.into_iter().filter_map(|(index, (first, broken))| {
            let tool = server.tool(index);
            let message =
                format!("the name {} becomes the same as {}", code(tool.name()), code(first.name()));
            Some((Problem::new(message).at(tool.name_node()?).breaking(broken), tool, first))
        });
        if context.is_openapi() {
            let problems = problems.map(|(problem, ..)| problem);
            let grave = problems
                .filter(|problem| problem.breaches.iter().any(|breach| breach.severity > Severity::Info));
            context.problems.extend(once_for_document(grave));
        } else {
            context.problems.extend(
                problems.map(|(problem, tool, first)| problem.owner(Owner::Tool(tool.index)).partner(first)),
            );
        }
    }
}

/// Users choose the server's name. Where it is unknown and the client bounds its prefix, that bound is taken.
fn prefix_length(limit: &Limit, server: &Server) -> usize {
    match &server.name {
        Some(name) => limit.prefix_length(name),
        None => limit.longest_prefix.unwrap_or(limit.prefix_length("")),
    }
}

/// The name once the client has replaced what it refuses and cut what does not fit.
fn as_seen(name: &str, limit: &Limit, prefix: usize) -> String {
    let mut seen: String =
        name.chars().map(|c| if limit.refuses_character(c) || !c.is_ascii() { '_' } else { c }).collect();
    if let Some(room) = limit.max.map(|max| max.saturating_sub(prefix)).filter(|&room| seen.len() > room) {
        match limit.kept_ends {
            Some(kept) => {
                let start = kept.saturating_sub(prefix).min(room);
                seen.replace_range(start..seen.len().saturating_sub(kept).max(start), "...");
            }
            None => seen.truncate(room),
        }
    }
    seen
}
