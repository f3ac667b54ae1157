use super::need::{Need, need_for_description, schema_speaks};
use crate::{
    model::{Parameter, Tool},
    rules::{Context, Problem, Rule},
    text::display::{code, listed, thousands},
};

const LEAST_PARAMETERS: usize = 3;

pub(super) struct UndescribedInput;

impl Rule for UndescribedInput {
    fn tool(&self, tool: Tool<'_>, context: &mut Context<'_>) {
        let Some(root) = tool.input_schema().filter(|_| !context.is_openapi()) else { return };
        // An object's properties speak for it, and a description of the object may speak for them.
        let is_counted = |parameter: &Parameter<'_>| {
            let is_covered = parameter.parent().is_some_and(|parent| parent.description().is_some());
            !is_covered && (parameter.description().is_some() || !has_properties(*parameter))
        };
        let all = || context.subject.sites.iter().filter_map(|site| site.parameter(tool)).filter(is_counted);
        let is_bare = |parameter: &Parameter<'_>| {
            parameter.description().is_none()
                && !schema_speaks(parameter.schema())
                && need_for_description(*parameter, context) != Need::None
        };
        let mut bare: Vec<&str> = all().filter(is_bare).map(Parameter::name).collect();
        if bare.len() < LEAST_PARAMETERS || bare.len() * 2 < all().count() {
            return;
        }
        bare.sort_unstable();
        let message = format!(
            "{} of the {} parameters of {} have nothing but a name and a type: {}",
            thousands(bare.len()),
            thousands(all().count()),
            context.label(),
            listed(bare.iter().map(|name| code(name)))
        );
        context.report(Problem::new(message).at(root.node.get("properties").unwrap_or(root.node)));
    }
}

fn has_properties(parameter: Parameter<'_>) -> bool {
    parameter.schema().element().find("properties").is_some()
}
