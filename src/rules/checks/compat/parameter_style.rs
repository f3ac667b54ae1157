//! Finds an OpenAPI parameter that converters write into the request wrongly. See `rules/compat/parameter-style.yaml`.

use crate::{
    document::Node,
    model::{Schema, Server, Tool, api_fields::flag},
    rules::{
        Context, Problem, Rule,
        http::{self, Argument, Media},
    },
};

pub(super) struct ParameterStyle;

impl Rule for ParameterStyle {
    fn server(&self, server: &Server, context: &mut Context<'_>) {
        let mut first_list: Option<Node<'_>> = None;
        for tool in server.tools() {
            context.with_tool(tool, |context| check(tool, &mut first_list, context));
        }
    }
}

/// An API joins all its lists in one way, so their findings all point at `first_list` and are reported as one.
fn check<'a>(tool: Tool<'a>, first_list: &mut Option<Node<'a>>, context: &mut Context<'_>) {
    for argument in http::arguments(tool) {
        let Some(Style { case, what, habit }) = style(argument) else { continue };
        let node =
            if case == "delimited" { *first_list.get_or_insert(argument.node()) } else { argument.node() };
        context.report_if_limits_broken(context.limits_for_case(case), |context| {
            let label = context.subject.label_at(argument.key);
            Problem::new(format!("{label} is {what} in the {}", argument.location()))
                .at(node)
                .path(argument.key)
                .habit(habit)
                .lower_warning_to_info_if(!argument.is_required)
        });
    }
}

struct Style {
    case: &'static str,
    what: &'static str,
    habit: &'static str,
}

fn style(argument: Argument<'_>) -> Option<Style> {
    let parameter =
        argument.parameter.filter(|_| matches!(argument.location(), "query" | "path" | "header"))?;
    let schema = argument.schema;
    let (is_object, is_list) =
        (schema.may_be("object") || http::has_properties(schema), schema.may_be("array"));
    let is_json = parameter.entries_at("content").any(|(name, _)| Media::of(name) == Media::Json);
    let is_delimited = match parameter.str_at("style") {
        Some("pipeDelimited" | "spaceDelimited") => flag(parameter, "explode") != Some(true),
        _ => argument.location() == "query" && flag(parameter, "explode") == Some(false),
    };
    // The first row that applies decides.
    let (case, what, habit) = if is_json && is_object {
        ("json", "an object to be sent as JSON text", "are objects to be sent as JSON text")
    } else if (is_list && schema.element().may_be("object")) || (is_object && has_nested_object(schema)) {
        ("nested", "a value with objects inside it", "have objects inside them, outside the body")
    } else if is_object && !schema.may_be("string") && !schema.may_be("integer") {
        ("object", "an object", "are objects outside the body")
    } else if is_list && is_delimited {
        ("delimited", "a list to be joined into one value", "are lists to be joined into one value")
    } else {
        return None;
    };
    Some(Style { case, what, habit })
}

fn has_nested_object(schema: Schema<'_>) -> bool {
    http::fields(schema).any(|(_, field)| field.element().may_be("object"))
}
