//! Finds a server, or a set of servers, that has more tools than a client allows.
//! See `rules/compat/too-many-tools.yaml`.

use crate::{
    model::Server,
    rules::{AppliedLimit, Context, Problem, Rule},
    text::display::{code, counted, thousands},
};

const CHOOSING_HELP: &str = "Choose the operations that a model needs, with `--tag`, `--path`, `--method`, `--only` \
                             or `--mark`, or under `[select]` in toolvet.toml.";

pub(super) struct TooManyTools;

impl Rule for TooManyTools {
    fn server(&self, server: &Server, context: &mut Context<'_>) {
        let problem = if server.format.is_converted() {
            let opening =
                if server.has_unchosen_tools() { "the chosen operations make" } else { "the document makes" };
            check(opening, server.tools.len(), context).map(|problem| problem.help(CHOOSING_HELP))
        } else {
            check("the server has", server.tools.len(), context)
        };
        context.problems.extend(problem);
        // The finding for a set is placed in its largest server, where there is most to switch off.
        if let Some(set) = context.server_set().filter(|set| set.is_largest(server))
            && let Some(problem) = check("together the servers have", set.tool_count(), context)
        {
            let help = format!(
                "Switch off the servers or tools that you do not need. The largest is {}, with {}.",
                code(server.source()),
                counted(server.tools.len(), "tool")
            );
            context.report(problem.help(help).field("set").about_set());
        }
    }
}

fn check(opening: &str, count: usize, context: &Context<'_>) -> Option<Problem> {
    let broken: Vec<AppliedLimit> =
        context.limits().filter(|applied| applied.limit.is_exceeded_by(count)).collect();
    // The message names the lowest of the most severe limits.
    let highest_severity = broken.iter().map(|applied| applied.limit.severity).max();
    let limits =
        broken.iter().map(|applied| applied.limit).filter(|limit| Some(limit.severity) == highest_severity);
    let max_tools = limits.filter_map(|limit| limit.max).min()?;
    let message = format!("{opening} {}, more than {}", counted(count, "tool"), thousands(max_tools));
    Some(Problem::new(message).only_breaks_limits(broken))
}
