//! Finds a tool whose hints do not say whether it changes anything, or that lacks a hint that a target requires.
//! See `rules/annotations/missing-annotation.yaml`.

use super::fixes::add_plain_hint;
use crate::{
    model::Tool,
    rules::{AppliedLimit, Context, Problem, Rule},
    text::display::{code, listed},
};

pub(super) struct MissingAnnotation;

impl Rule for MissingAnnotation {
    fn tool(&self, tool: Tool<'_>, context: &mut Context<'_>) {
        if !tool.server.format.has_mcp_fields() {
            return;
        }
        let annotations = tool.node().get("annotations");
        let place = annotations.unwrap_or(tool.node());
        let lacks = |hint: &str| !annotations.is_some_and(|annotations| annotations.has(hint));
        let missing_for = |applied: &AppliedLimit| -> Vec<String> {
            applied.limit.required.iter().filter(|hint| lacks(hint)).map(|hint| code(hint)).collect()
        };
        let broken = context.limits().filter(|applied| !missing_for(applied).is_empty());
        if lacks("readOnlyHint") && lacks("destructiveHint") {
            let message = format!(
                "{} has no hint that says whether it only reads, or what it may destroy",
                context.label()
            );
            let problem = Problem::new(message).habit("have no hint that says whether they change anything");
            return context.report(problem.at(place).fix(add_plain_hint(tool)).also_breaks_limits(broken));
        }
        for applied in broken {
            let message = format!("{} does not set {}", context.label(), listed(missing_for(&applied)));
            context.report(Problem::new(message).at(place).only_breaks_limits([applied]));
        }
    }
}
