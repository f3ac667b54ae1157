//! Finds a path parameter that is optional, or that the path has no place for. See `rules/compat/path-parameter.yaml`.

use rustc_hash::FxHashSet;

use crate::{
    model::{Tool, api_fields::flag},
    rules::{Context, Problem, Rule, http},
};

pub(super) struct PathParameter;

impl Rule for PathParameter {
    fn tool(&self, tool: Tool<'_>, context: &mut Context<'_>) {
        let Some(route) = tool.route() else { return };
        let written = route.path.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        // Some gateways add to the name, as in `{proxy+}` and `{name=books/*}`.
        let with_bare_name = |name| [name, bare_name(name)];
        let placeholders: FxHashSet<&str> = written.flat_map(with_bare_name).collect();
        for argument in http::arguments(tool).into_iter().filter(|argument| argument.location() == "path") {
            let (fault, help) = if !placeholders.contains(argument.name()) {
                (
                    "is a path parameter that the path has no placeholder for, so its value is never sent",
                    "Add its placeholder to the path, move it to the query, or remove it.",
                )
            } else if !argument.is_required || flag(argument.node(), "required") == Some(false) {
                (
                    "is an optional path parameter, but no call can build the address without it",
                    "Write `required: true`. If the API also works without it, add a second path.",
                )
            } else {
                continue;
            };
            let message = format!("{} {fault}", context.subject.label_at(argument.key));
            context.report(Problem::new(message).help(help).at(argument.node()).path(argument.key));
        }
    }
}

fn bare_name(placeholder: &str) -> &str {
    placeholder.split(['=', ':']).next().unwrap_or_default().trim_matches(['+', '*'])
}
