use crate::{
    model::{Schema, Server, Tool},
    rules::{Context, Problem, Rule},
    text::display::{code, counted, thousands},
};

const LEAST_PARAMETERS: usize = 5;

pub(super) struct UndescribedParameters;

impl Rule for UndescribedParameters {
    fn server(&self, server: &Server, context: &mut Context<'_>) {
        let mut bare: Vec<(Tool<'_>, &str, Schema<'_>)> = Vec::new();
        for tool in server.tools().filter(|_| !context.is_openapi()) {
            let wording = context.analysis.wording(tool);
            let is_bare = |(name, schema): &(&str, Schema<'_>)| {
                schema.description().is_none()
                    && schema.node.is_object()
                    && !schema.node.has("const")
                    && schema.element().find("properties").is_none()
                    && wording.documentation(name).is_none()
                    && !wording.mentions(name)
            };
            bare.extend(
                tool.properties().into_iter().filter(is_bare).map(|(name, schema)| (tool, name, schema)),
            );
        }
        // By tools and not by parameters, or else adding a faulty parameter could raise the score.
        let (tools, all) = (bare.chunk_by(|a, b| a.0.index == b.0.index).count(), server.tools.len());
        let Some((tool, name, schema)) =
            bare.first().filter(|_| bare.len() >= LEAST_PARAMETERS && tools * 3 >= all)
        else {
            return;
        };
        let message = format!(
            "{} in {} of {} have no description, starting with {} of {}",
            counted(bare.len(), "parameter"),
            thousands(tools),
            counted(all, "tool"),
            code(name),
            code(tool.name())
        );
        context.report(Problem::new(message).at(schema.node).share(tools as f64 / all as f64));
    }
}
