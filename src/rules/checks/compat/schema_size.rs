//! Finds an input schema that is larger than a client allows. See `rules/compat/schema-size.yaml`.

use super::size::Size;
use crate::{
    document::Node,
    model::{Schema, Server, Tool},
    rules::{AppliedLimit, Context, Problem, Rule},
    text::display::{counted, thousands},
    views::codex,
};

/// OpenAI limits the total length of an enum's values only if the enum has more values than this.
const LONG_ENUM: usize = 250;

pub(super) struct SchemaSize;

impl Rule for SchemaSize {
    /// The tools are measured in the `server` hook, so that each shared OpenAPI component is measured only
    /// once.
    fn server(&self, server: &Server, context: &mut Context<'_>) {
        if !context.has_limits() {
            return;
        }
        let byte_limit = context.limits_for_case("bytes").filter_map(|applied| applied.limit.max).min();
        let bytes = byte_limit.map(|limit| codex::schema_bytes(server, limit)).unwrap_or_default();
        let mut shared: Vec<Size> = vec![Size::default(); server.tools.len()];
        for component in &server.components {
            let size = Size::of_definition(&component.name, server.node(component.schema));
            for tool in component.reached_by.iter() {
                shared[tool as usize] += size;
            }
        }
        for (tool, mut size) in server.tools().zip(shared) {
            if let Some(root) = tool.input_schema() {
                size += Size::of_input(root);
                let bytes = bytes.get(tool.index).copied().flatten().unwrap_or(0);
                context.with_tool(tool, |context| check(tool, root, size, bytes, context));
            }
        }
    }

    fn schema(&self, schema: Schema<'_>, context: &mut Context<'_>) {
        let Some(values) = schema.node.get("enum").filter(|values| values.items().len() > LONG_ENUM) else {
            return;
        };
        let characters = values.items().filter_map(Node::as_str).map(|value| value.chars().count()).sum();
        let broken =
            context.limits_for_case("long-enum").filter(|applied| applied.limit.is_exceeded_by(characters));
        context.report_if_limits_broken(broken, |context| {
            let length = counted(characters, "character");
            Problem::new(format!("the values in the enum of {} have {length}", context.label()))
                .at(values)
                .help("Take a plain string, and offer a tool that lists or searches the values.")
        });
    }
}

fn check(tool: Tool<'_>, root: Schema<'_>, size: Size, bytes: usize, context: &mut Context<'_>) {
    let mut excesses: Vec<String> = Vec::new();
    let mut broken: Vec<AppliedLimit> = Vec::new();
    let mut compare = |case: &'static str, count: usize, noun: &str| {
        let exceeded = context.limits_for_case(case).filter(|applied| applied.limit.is_exceeded_by(count));
        if let Some(max) = exceeded.clone().filter_map(|applied| applied.limit.max).min() {
            excesses.push(format!("{} {noun} (the limit is {})", thousands(count), thousands(max)));
            broken.extend(exceeded);
        }
    };
    compare("bytes", bytes, "bytes of input schema");
    compare("tokens", tool.tokens(), "tokens");
    compare("properties", size.properties, "properties");
    compare("enum-values", size.enum_values, "enum values");
    compare("characters", size.characters, "characters of names and listed values");
    context.report_if_limits_broken(broken, |context| {
        // Other programs depend on an API's schemas, so its author can seldom shrink them.
        Problem::new(format!("{} has {}", context.label(), excesses.join(" and ")))
            .at(root.node)
            .lower_warning_to_info_if(context.format().is_api_reference())
    });
}
