//! Finds an OpenAPI path that has the same placeholder twice. See `rules/compat/repeated-placeholder.yaml`.

use rustc_hash::FxHashSet;

use crate::{
    model::Tool,
    rules::{Context, Problem, Rule},
    text::display::code,
};

pub(super) struct RepeatedPlaceholder;

impl Rule for RepeatedPlaceholder {
    fn tool(&self, tool: Tool<'_>, context: &mut Context<'_>) {
        let Some(operation) = tool.operation() else { return };
        let mut names =
            operation.route.path.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        let mut seen: FxHashSet<&str> = FxHashSet::default();
        let Some(repeated) = names.find(|&name| !seen.insert(name)) else { return };
        let placeholder = code(&format!("{{{repeated}}}"));
        let message = format!("the path {} has {placeholder} more than once", code(&operation.route.path));
        context.report(Problem::new(message).at(tool.node().parent().unwrap_or(tool.node())).field("path"));
    }
}
