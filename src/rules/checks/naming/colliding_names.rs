//! Finds two names that become the same after a client rewrites them.
//! See `rules/naming/colliding-names.yaml`.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::once_for_document;
use crate::{
    model::{Owner, Server, Severity, Tool},
    rules::{AppliedLimit, Context, Limit, Problem, Rule},
    text::display::code,
};

pub(super) struct CollidingNames;

/// What a tool's name collides with.
struct Collision<'a> {
    other: Tool<'a>,
    /// The limits of the clients in which the two names become the same.
    limits: Vec<AppliedLimit>,
}

impl Rule for CollidingNames {
    fn server(&self, server: &Server, context: &mut Context<'_>) {
        let is_converted = context.format().is_converted();
        let mut document_problems: Vec<(Tool<'_>, Problem)> = Vec::new();
        for (index, Collision { other, limits }) in find_collisions(server, context) {
            let tool = server.tool(index);
            let Some(node) = tool.name_node() else { continue };
            let message =
                format!("the name {} becomes the same as {}", code(tool.name()), code(other.name()));
            let problem = Problem::new(message).at(node).only_breaks_limits(limits);
            if !is_converted {
                context.report(problem.owner(Owner::Tool(tool.index)).partner(other));
            } else if problem.breaches.iter().any(|breach| breach.severity > Severity::Info) {
                document_problems.push((tool, problem));
            }
        }
        context.problems.extend(once_for_document(document_problems));
        if server.converter.is_exact() {
            report_numbered_names(server, context);
        }
    }
}

/// Reports each tool that the converter tells from another only by a number.
fn report_numbered_names(server: &Server, context: &mut Context<'_>) {
    let by_name: FxHashMap<&str, Tool<'_>> = server.tools().map(|tool| (tool.name(), tool)).collect();
    let mut ids: FxHashSet<&str> = FxHashSet::default();
    for tool in server.tools() {
        let (Some(operation), Some(node)) = (tool.operation(), tool.name_node()) else { continue };
        // `duplicate-name` reports an `operationId` that is written twice.
        let is_duplicate = node.written().as_str().is_some_and(|id| !ids.insert(id));
        if !operation.renaming.is_numbered || is_duplicate {
            continue;
        }
        let first = tool.name().rsplit_once('_').and_then(|(name, _)| by_name.get(name));
        let Some((first, first_route)) = first.and_then(|first| Some((first, first.route()?))) else {
            continue;
        };
        let message = format!(
            "{} makes the name {} of both {} and {}, so it calls this one {}",
            server.converter.name(),
            code(first.name()),
            code(&first_route.to_string()),
            code(&operation.route.to_string()),
            code(tool.name())
        );
        let help = "Give each a short `operationId` of its own, with no `__` in it.";
        let problem =
            Problem::new(message).at(node).help(help).habit("have a number in place of a name of their own");
        context.report(problem.owner(Owner::Tool(tool.index)));
    }
}

/// The collisions, by the index of the tool to blame.
fn find_collisions<'s>(server: &'s Server, context: &Context<'_>) -> BTreeMap<usize, Collision<'s>> {
    // Of two colliding tools, the later one in this order gets the finding. Names that no client rewrites
    // come first, so that they are not blamed. Within each group the tools are sorted by name, so that
    // reordering the file changes nothing.
    let mut tools: Vec<Tool<'s>> = server.tools().collect();
    tools.sort_by_cached_key(|tool| {
        let may_be_rewritten = tool.name().contains(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        (may_be_rewritten, tool.name())
    });
    let mut collisions: BTreeMap<usize, Collision<'s>> = BTreeMap::new();
    for applied in context.limits() {
        let prefix = prefix_length(applied.limit, server);
        let mut first_uses: FxHashMap<String, Tool<'s>> = FxHashMap::default();
        for &tool in &tools {
            let first = *first_uses.entry(rewritten(tool.name(), applied.limit, prefix)).or_insert(tool);
            if first.name() != tool.name() {
                let collision =
                    collisions.entry(tool.index).or_insert(Collision { other: first, limits: Vec::new() });
                collision.limits.push(applied);
            }
        }
    }
    collisions
}

/// The length of the prefix that the client adds to each name. The prefix contains the server's name.
/// If that name is unknown, the longest prefix that the client allows is assumed.
fn prefix_length(limit: &Limit, server: &Server) -> usize {
    match &server.name {
        Some(name) => limit.prefix_length(name),
        None => limit.longest_prefix.unwrap_or(limit.prefix_length("")),
    }
}

/// The name after the client has replaced the characters that it refuses, and cut what does not fit.
fn rewritten(name: &str, limit: &Limit, prefix: usize) -> String {
    let mut name: String =
        name.chars().map(|c| if limit.refuses_character(c) || !c.is_ascii() { '_' } else { c }).collect();
    let Some(max) = limit.max else { return name };
    let room = max.saturating_sub(prefix);
    if name.len() <= room {
        return name;
    }
    match limit.kept_ends {
        // This client keeps both ends of the prefixed name, and cuts out the middle.
        Some(kept) => {
            let start = kept.saturating_sub(prefix).min(room);
            let end = name.len().saturating_sub(kept).max(start);
            name.replace_range(start..end, "...");
        }
        None => name.truncate(room),
    }
    name
}
