use super::size::Size;
use crate::{
    document::Node,
    model::{Schema, Server, Tool},
    rules::{Applied, Context, Limit, Problem, Rule},
    text::display::{counted, thousands},
};

/// OpenAI bounds the characters of an enum only when it has more values than this.
const LONG_ENUM: usize = 250;

pub(super) struct SchemaSize;

impl Rule for SchemaSize {
    /// On the server, so that each shared OpenAPI component is measured once.
    fn server(&self, server: &Server, context: &mut Context<'_>) {
        if !context.has_limits() {
            return;
        }
        let filter: Option<&Limit> = context.limits_on("bytes").next().map(|applied| applied.limit);
        let mut shared: Vec<Size> = vec![Size::default(); server.tools.len()];
        for component in &server.components {
            let size = Size::of_definition(&component.name, server.node(component.schema), filter);
            component.reached_by.iter().for_each(|tool| shared[tool as usize] += size);
        }
        for (tool, mut size) in server.tools().zip(shared) {
            if let Some(root) = tool.input_schema() {
                size += Size::of_input(root, filter);
                context.about(tool, |context| check(tool, root, size, context));
            }
        }
    }

    fn schema(&self, schema: Schema<'_>, context: &mut Context<'_>) {
        let Some(values) = schema.node.get("enum").filter(|values| values.items().len() > LONG_ENUM) else {
            return;
        };
        let characters = values.items().filter_map(Node::as_str).map(|value| value.chars().count()).sum();
        context.report_breaking(
            context.limits_on("long-enum").filter(|applied| applied.limit.is_exceeded_by(characters)),
            |context| {
                Problem::new(format!(
                    "the values in the enum of {} have {}",
                    context.label(),
                    counted(characters, "character")
                ))
                .at(values)
                .help("Take a plain string, and offer a tool that lists or searches the values.")
            },
        );
    }
}

fn check(tool: Tool<'_>, root: Schema<'_>, size: Size, context: &mut Context<'_>) {
    let measures = [
        ("bytes", size.bytes, "bytes of input schema"),
        ("tokens", tool.tokens(), "tokens"),
        ("properties", size.properties, "properties"),
        ("enum-values", size.enum_values, "enum values"),
        ("characters", size.characters, "characters of names and listed values"),
    ];
    let (mut excesses, mut broken): (Vec<String>, Vec<Applied>) = (Vec::new(), Vec::new());
    for (case, count, noun) in measures {
        let exceeded = context.limits_on(case).filter(|applied| applied.limit.is_exceeded_by(count));
        if let Some(most) = exceeded.clone().filter_map(|applied| applied.limit.max).min() {
            excesses.push(format!("{} {noun} (the limit is {})", thousands(count), thousands(most)));
            broken.extend(exceeded);
        }
    }
    context.report_breaking(broken, |context| {
        Problem::new(format!("{} has {}", context.label(), excesses.join(" and ")))
            .at(root.node)
            .excused_if(context.is_openapi())
    });
}
