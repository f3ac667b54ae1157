use crate::{
    model::{Schema, Severity},
    rules::{Context, Problem, Rule, cycles::Loop},
    text::display::code,
};

pub(super) struct EndlessRef;

impl Rule for EndlessRef {
    fn schema(&self, schema: Schema<'_>, context: &mut Context<'_>) {
        if context.analysis.loop_closed_by(schema) == Some(Loop::Endless)
            && let Some(node) = schema.node.get("$ref")
        {
            let message = format!(
                "the reference {} in {} always leads back to itself, so no value can satisfy it",
                code(node.written().as_str().unwrap_or_default()),
                context.label()
            );
            // In OpenAPI, a union of subtypes that each extend it is an idiom, which many tools unwind.
            if schema.branches().iter().any(|branch| branch.node.written().has("discriminator"))
                && context.is_openapi()
            {
                let help =
                    "Move the shared properties into a schema of their own, which each subtype extends.";
                return context.report(
                    Problem::new(message).at(node).severity(Severity::Warning).share(0.25).help(help),
                );
            }
            let is_bare = schema.parts(&[]).iter().all(|part| part.node.has("$ref"));
            let broken = context.limits_on(if is_bare { "bare" } else { "nested" });
            context.report(Problem::new(message).at(node).also_breaking(broken));
        }
    }
}
