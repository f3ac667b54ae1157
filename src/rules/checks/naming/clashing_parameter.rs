//! Finds two inputs of an OpenAPI operation that have the same name.
//! See `rules/naming/clashing-parameter.yaml`.

use rustc_hash::FxHashMap;

use crate::{
    model::Tool,
    rules::{Context, Problem, Rule},
    text::display::code,
};

pub(super) struct ClashingParameter;

impl Rule for ClashingParameter {
    fn tool(&self, tool: Tool<'_>, context: &mut Context<'_>) {
        let (Some(operation), Some(root)) = (tool.operation(), tool.input_schema()) else { return };
        // The location and the key of the latest argument with each name.
        let mut uses: FxHashMap<&str, (&str, &str)> = FxHashMap::default();
        for (parameter, (key, schema)) in operation.arguments.iter().zip(root.node.entries_at("properties")) {
            let (name, location, node) = match parameter.map(|id| tool.server.node(id)) {
                Some(node) => {
                    (node.str_at("name").unwrap_or(key), node.str_at("in").unwrap_or_default(), node)
                }
                None if tool.flat_body().is_some() => (key, "body", schema),
                None => continue,
            };
            if let Some((earlier, earlier_key)) = uses.insert(name, (location, key)) {
                let label = context.subject.label_at(name);
                let mut message =
                    format!("{label} is declared twice, in {} and in {}", code(earlier), code(location));
                let converter = tool.server.converter;
                if converter.is_exact() {
                    message +=
                        &format!(", so {} offers {} and {}", converter.name(), code(earlier_key), code(key));
                }
                context.report(Problem::new(message).at(node).path(name));
            }
        }
    }
}
