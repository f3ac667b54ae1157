//! Finds a name that is longer than a client allows. See `rules/naming/name-length.yaml`.

use super::{is_repaired_later, once_for_document};
use crate::{
    model::{Server, Tool},
    rules::{AppliedLimit, Context, Problem, Rule},
    text::display::{code, thousands},
};

pub(super) struct NameLength;

impl Rule for NameLength {
    fn server(&self, server: &Server, context: &mut Context<'_>) {
        if context.format().is_converted() {
            let find = |tool| if is_repaired_later(tool) { check(tool, context) } else { cut_name(tool) };
            let too_long = server.tools().filter_map(|tool| Some((tool, find(tool)?)));
            let problem = once_for_document(too_long);
            context.problems.extend(problem);
        }
    }

    fn tool(&self, tool: Tool<'_>, context: &mut Context<'_>) {
        if !is_repaired_later(tool) {
            context.problems.extend(check(tool, context));
        }
    }
}

fn check(tool: Tool<'_>, context: &Context<'_>) -> Option<Problem> {
    let length = tool.name().chars().count();
    let server_name = tool.server.name.as_deref().unwrap_or_default();
    let prefix_length = |applied: &AppliedLimit| applied.limit.prefix_length(server_name);
    let room = |applied: &AppliedLimit| {
        applied.limit.max.map_or(usize::MAX, |max| max.saturating_sub(prefix_length(applied)))
    };
    let broken: Vec<AppliedLimit> = context.limits().filter(|applied| length > room(applied)).collect();
    let max_length = broken.iter().map(room).min()?;
    let is_prefixed = broken.iter().any(|applied| room(applied) == max_length && prefix_length(applied) > 0);
    let prefix_note = if !is_prefixed {
        String::new()
    } else if server_name.is_empty() {
        " after a client's prefix".to_owned()
    } else {
        format!(" beside the server name {}", code(server_name))
    };
    let message = format!(
        "the name {} has {} characters, where {max_length} fit{prefix_note}",
        code(tool.name()),
        thousands(length)
    );
    let problem = if is_repaired_later(tool) {
        Problem::new(format!("{message}, so a converter cuts it")).places([tool.name()])
    } else {
        Problem::new(message).only_breaks_limits(broken)
    };
    Some(problem.at(tool.name_node()?).help(format!(
        "Shorten it to {max_length} characters or fewer, and move the detail to the description."
    )))
}

/// A problem if the converter has cut the name. If that made it collide, `colliding-names` reports it.
fn cut_name(tool: Tool<'_>) -> Option<Problem> {
    let renaming = tool.operation()?.renaming;
    let converter = tool.server.converter;
    let max_length = converter.max_name_length().filter(|_| renaming.is_cut && !renaming.is_numbered)?;
    let message =
        format!("{} cuts a name at {max_length} characters, here to {}", converter.name(), code(tool.name()));
    let help = format!("Give the operation an `operationId` of {max_length} characters or fewer.");
    Some(Problem::new(message).at(tool.name_node()?).places([tool.name()]).help(help))
}
