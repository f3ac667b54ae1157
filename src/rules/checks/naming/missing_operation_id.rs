//! Finds an OpenAPI operation that has no `operationId`. See `rules/naming/missing-operation-id.yaml`.

use crate::{
    document::{Kind, Node},
    model::Tool,
    rules::{Context, Problem, Rule},
    text::display::code,
};

pub(super) struct MissingOperationId;

impl Rule for MissingOperationId {
    fn tool(&self, tool: Tool<'_>, context: &mut Context<'_>) {
        let Some(operation) = tool.operation() else { return };
        let is_given = |id: Node<'_>| id.kind() != Kind::Null && id.as_str() != Some("");
        if tool.node().get("operationId").is_some_and(is_given) {
            return;
        }
        let route = code(&operation.route.to_string());
        let mut message = format!("{route} has no `operationId`");
        let converter = tool.server.converter;
        if converter.is_exact() {
            message += &format!(", so {} names it {}", converter.name(), code(tool.name()));
        }
        let problem = Problem::new(message).habit("have no `operationId`");
        context.report(problem.also_breaks_limits(context.limits()));
    }
}
