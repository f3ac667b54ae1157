use crate::{
    model::Tool,
    rules::{Context, Problem, Rule},
    text::display::code,
};

pub(super) struct ShadowedTool;

impl Rule for ShadowedTool {
    fn tool(&self, tool: Tool<'_>, context: &mut Context<'_>) {
        let Some((namesake, node)) = context.analysis.survey.neighbours.namesake(tool).zip(tool.name_node())
        else {
            return;
        };
        let other = namesake.tool;
        let source = code(other.server.source());
        let message = match other.name() == tool.name() {
            true => format!("{} has the name of a tool in {source}", context.label()),
            false => format!("the name {} looks like {} in {source}", context.label(), code(other.name())),
        };
        // A manifest beside a saved list, or one API in two formats, describes one tool twice.
        let is_same_tool = other.server.format != tool.server.format
            && (other.name(), other.description()) == (tool.name(), tool.description());
        context
            .report(Problem::new(message).at(node).info_if(!namesake.is_configured_together || is_same_tool));
    }
}
