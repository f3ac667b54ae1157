use crate::{
    model::Schema,
    rules::{Context, Problem, Rule, cycles::Loop},
    text::display::code,
};

pub(super) struct RecursiveRef;

impl Rule for RecursiveRef {
    fn schema(&self, schema: Schema<'_>, context: &mut Context<'_>) {
        let (case, way) = match context.analysis.loop_closed_by(schema) {
            Some(Loop::Optional) => ("optional", ""),
            Some(Loop::Required) => ("required", " through nothing optional or nullable"),
            Some(Loop::Endless) | None => return,
        };
        let Some(node) = schema.node.get("$ref") else { return };
        context.report_breaking(context.limits_on(case), |context| {
            let written = code(node.written().as_str().unwrap_or_default());
            let problem = Problem::new(format!("the reference {written} in {} leads back to itself{way}", context.label())).at(node);
            match case {
                "optional" => problem.help("Write the levels out to a fixed depth, or take a flat list whose items name their parent."),
                _ => problem,
            }
        });
    }
}
