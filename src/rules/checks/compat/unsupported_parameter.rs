//! Finds an OpenAPI parameter that a client cannot read or send.
//! See `rules/compat/unsupported-parameter.yaml`.

use crate::{
    model::Tool,
    rules::{Context, Problem, Rule, http},
    text::display::code,
};

pub(super) struct UnsupportedParameter;

impl Rule for UnsupportedParameter {
    fn tool(&self, tool: Tool<'_>, context: &mut Context<'_>) {
        if tool.operation().is_none() {
            return;
        }
        for argument in http::arguments(tool) {
            let Some(parameter) = argument.parameter else { continue };
            let (name, location) = (argument.name(), argument.location());
            let if_required = context.limits_for_case("required").filter(|_| argument.is_required);
            let limits = context.limits_for_case("location").chain(if_required);
            let broken = limits.filter(|applied| applied.limit.refuses(location));
            context.report_if_limits_broken(broken, |context| {
                Problem::new(format!("{} is sent in a {location}", context.subject.label_at(name)))
                    .at(parameter)
                    .path(name)
                    .habit("are sent in a header or a cookie")
            });
        }
        let of_path = tool.node().parent().into_iter().flat_map(|path| path.items_at("parameters"));
        for parameter in tool.node().items_at("parameters").chain(of_path) {
            let Some(reference) = parameter.str_at("$ref") else { continue };
            context.report_if_limits_broken(context.limits_for_case("reference"), |context| {
                let label = context.label();
                Problem::new(format!("{label} takes a parameter from the reference {}", code(reference)))
                    .at(parameter)
                    .field("parameters")
                    .places([reference])
                    .help("Write the parameter out in the operation.")
            });
        }
    }
}
