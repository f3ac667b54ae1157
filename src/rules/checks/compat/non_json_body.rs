//! Finds a request body in a media type that converters send wrongly. See `rules/compat/non-json-body.yaml`.

use rustc_hash::FxHashMap;

use crate::{
    document::Node,
    model::{Server, Tool},
    rules::{
        Context, Problem, Rule,
        http::{self, Argument, Media},
    },
    text::display::{code, listed},
};

pub(super) struct NonJsonBody;

impl Rule for NonJsonBody {
    fn server(&self, server: &Server, context: &mut Context<'_>) {
        let mut first_uses: FxHashMap<&str, Node<'_>> = FxHashMap::default();
        for tool in server.tools() {
            context.with_tool(tool, |context| check(tool, &mut first_uses, context));
        }
    }
}

/// Whether a converter knows a media type is one question for the whole API. So the notes on a type all point at its
/// entry in `first_uses`, and are reported as one.
fn check<'a>(tool: Tool<'a>, first_uses: &mut FxHashMap<&'a str, Node<'a>>, context: &mut Context<'_>) {
    let Some(operation) = tool.operation() else { return };
    let (types, arguments) = (http::request_types(tool), http::body_arguments(tool));
    let is_plain_json = |name: &str| name.starts_with("application/json;") || name == "application/json";
    if types.iter().any(|offered| is_plain_json(offered.name) || offered.name == "*/*") {
        return;
    }
    let has_file = arguments.iter().any(|argument| http::is_file(argument.schema));
    let usable = types.iter().filter(|offered| !offered.media.is_binary());
    let Some(offered) = usable.min_by_key(|offered| offered.media == Media::Xml) else { return };
    // `binary-body` reports files.
    if arguments.is_empty() || has_file {
        return;
    }
    let nested: Vec<&Argument<'_>> = arguments.iter().filter(|argument| is_nested(argument)).collect();
    let takes_text =
        matches!(arguments[..], [only] if http::is_whole_body(only.schema) && only.schema.may_be("string"));
    let (case, habit) = match offered.media {
        Media::Xml if !takes_text => ("xml", "take their body only as XML"),
        Media::Form if !nested.is_empty() => ("nested-form", "take objects in a form"),
        _ => ("other", "do not take `application/json`"),
    };
    let body = operation.body.as_ref().map_or(tool.node(), |body| tool.server.node(body.node));
    let place = if tool.server.document().has("swagger") { body } else { offered.node };
    let place = if case == "other" { *first_uses.entry(offered.name).or_insert(place) } else { place };
    context.report_if_limits_broken(context.limits_for_case(case), |context| {
        let message = format!("{} takes its body as {}", context.label(), code(offered.name));
        let problem = if case == "nested-form" {
            let names = listed(nested.iter().map(|argument| code(argument.key)));
            Problem::new(format!("{message}, with objects in {names}"))
                .lower_warning_to_info_if(!nested.iter().any(|argument| argument.is_required))
        } else {
            Problem::new(format!("{message}, and not as `application/json`"))
        };
        problem.at(place).field("requestBody").habit(habit)
    });
}

fn is_nested(argument: &Argument<'_>) -> bool {
    !http::is_whole_body(argument.schema) && argument.schema.element().may_be("object")
}
