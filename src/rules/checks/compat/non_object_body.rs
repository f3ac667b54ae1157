//! Finds an OpenAPI request body that is not a plain object. See `rules/compat/non-object-body.yaml`.

use super::binary_body::takes_only_bytes;
use crate::{
    model::{Schema, Tool},
    rules::{Context, Problem, Rule, http},
};

pub(super) struct NonObjectBody;

impl Rule for NonObjectBody {
    fn tool(&self, tool: Tool<'_>, context: &mut Context<'_>) {
        let Some(body) = tool.operation().and_then(|operation| operation.body.as_ref()) else { return };
        let arguments = http::body_arguments(tool);
        if takes_only_bytes(&http::request_types(tool), &arguments) {
            return;
        }
        // In OpenAPI 2.0 the body is a parameter, which has no media types.
        let holder = tool.server.node(body.media.unwrap_or(body.node));
        let (cases, fault): (&[&str], &str) = match (holder.get("schema"), &arguments[..]) {
            (None, _) if body.media.is_some() && !holder.has("itemSchema") => {
                (&["no-schema"], "has no schema")
            }
            (Some(_), [only]) if http::is_whole_body(only.schema) => match shape(only.schema) {
                Some(shape) => shape,
                None => return,
            },
            _ => return,
        };
        let is_required = tool.server.node(body.node).get("required").is_some_and(|flag| flag.is_true());
        let broken: Vec<_> = cases.iter().flat_map(|case| context.limits_for_case(case)).collect();
        context.report_if_limits_broken(broken, |context| {
            Problem::new(format!("the request body of {} {fault}", context.label()))
                .at(holder.get("schema").unwrap_or(holder))
                .lower_warning_to_info_if(cases == ["no-schema"] && !is_required)
        });
    }
}

/// The cases that the body falls under, and its fault in words.
fn shape(schema: Schema<'_>) -> Option<(&'static [&'static str], &'static str)> {
    let parts = schema.parts(&["allOf"]);
    let has = |keyword: &str| parts.iter().any(|part| part.node.has(keyword));
    let has_type = |wanted: &str| parts.iter().any(|part| part.own_types().any(|name| name == wanted));
    let has_fields = parts.iter().any(|part| part.node.entries_at("properties").next().is_some());
    let is_union = has("oneOf") || has("anyOf");
    const MIXED: &str = "has properties both beside and inside the branches of a union";
    Some(match (has_type("object"), has_fields) {
        (true, true) if has_fields_only_in_branches(schema, &parts) => (&["mixed"], MIXED),
        (false, true) if has_fields_only_in_branches(schema, &parts) => (&["mixed", "union"], MIXED),
        (true, true) => return None,
        (true, false) if is_union => (&["no-properties"], "is a union"),
        (true, false) => (&["no-properties"], "is an object without named properties"),
        _ if has_type("array") => (&["array"], "is an array"),
        (false, true) if is_union => (&["union"], "is a union"),
        (false, false) if is_union => (&["union", "no-properties"], "is a union"),
        _ if has("type") => (&["scalar"], "is a single value"),
        _ => return None,
    })
}

/// `parts` are the schemas that always apply.
fn has_fields_only_in_branches(schema: Schema<'_>, parts: &[Schema<'_>]) -> bool {
    let is_common =
        |name: &str| parts.iter().any(|part| part.node.get("properties").is_some_and(|all| all.has(name)));
    http::fields(schema).any(|(name, _)| !is_common(name))
}
