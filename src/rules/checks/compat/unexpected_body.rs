//! Finds a request body on a method for which HTTP defines none. See `rules/compat/unexpected-body.yaml`.

use crate::{
    model::Tool,
    rules::{Context, Problem, Rule, http},
    text::display::code,
};

pub(super) struct UnexpectedBody;

impl Rule for UnexpectedBody {
    fn tool(&self, tool: Tool<'_>, context: &mut Context<'_>) {
        let Some(operation) = tool.operation() else { return };
        let method = operation.route.method.as_str();
        // FastMCP sends the body of a `DELETE`.
        let may_be_dropped = method == "DELETE" && !tool.server.converter.is_exact();
        if !matches!(method, "GET" | "HEAD") && !may_be_dropped {
            return;
        }
        let Some(&first) = http::body_arguments(tool).first() else { return };
        let node = operation.body.as_ref().map_or(first.node(), |body| tool.server.node(body.node));
        let harm = if method == "DELETE" { "some converters drop" } else { "`fetch` refuses to send" };
        let message = format!("{} has a request body, which {harm} with {}", context.label(), code(method));
        context.report(Problem::new(message).at(node).field("requestBody").info_if(method == "DELETE"));
    }
}
