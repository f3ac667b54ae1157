//! Finds a request body that a call needs, and that the tool does not require.
//! See `rules/parameters/optional-body.yaml`.

use crate::{
    document::{Node, edit::Edit},
    model::{Fix, Schema, Tool, api_fields::flag},
    rules::{
        Context, Problem, Rule,
        http::{self, Argument},
    },
    text::display::{and_more, code},
};

const MAX_LISTED_NAMES: usize = 3;
/// The fraction of the rule's points that is lost for an optional wrapper, which a model seldom leaves out.
const COST_OF_WRAPPER: f64 = 0.3;

pub(super) struct OptionalBody;

impl Rule for OptionalBody {
    fn tool(&self, tool: Tool<'_>, context: &mut Context<'_>) {
        let Some(operation) = tool.operation() else { return };
        let Some(body) = &operation.body else { return };
        let (body, method) = (tool.server.node(body.node), operation.route.method.as_str());
        if !matches!(method, "POST" | "PUT" | "PATCH" | "DELETE") {
            return;
        }
        let arguments = http::body_arguments(tool);
        let problem = match flag(body, "required") {
            None => not_required(tool, body, &arguments, context),
            Some(true) => optional_wrapper(&arguments, context),
            Some(false) => None,
        };
        context.problems.extend(problem.map(|problem| problem.info_if(method == "PATCH")));
    }
}

fn not_required(
    tool: Tool<'_>,
    body: Node<'_>,
    arguments: &[Argument<'_>],
    context: &Context<'_>,
) -> Option<Problem> {
    let needed = match (tool.flat_body(), arguments) {
        (Some(flat), _) => required_names(flat.alone.schema(&tool.server.tree))?,
        (None, [whole]) if requires_fields(whole.schema) => "it".to_owned(),
        (None, _) => return None,
    };
    let message = format!(
        "the request body of {} is not marked as required, so the tool does not require {needed}",
        context.label()
    );
    let fix = Fix::risky("Require the request body", [Edit::add(body, "required", true)]);
    Some(Problem::new(message).at(body).fix(fix).habit("do not require the body that they need"))
}

fn required_names(schema: Schema<'_>) -> Option<String> {
    let names: Vec<&str> = schema.node.items_at("required").filter_map(Node::as_str).collect();
    let listed: Vec<String> = names.iter().take(MAX_LISTED_NAMES).map(|name| code(name)).collect();
    (!names.is_empty()).then(|| and_more(listed, names.len()))
}

fn requires_fields(schema: Schema<'_>) -> bool {
    schema.branches().iter().any(|branch| branch.node.items_at("required").next().is_some())
}

fn optional_wrapper(arguments: &[Argument<'_>], context: &Context<'_>) -> Option<Problem> {
    let [only] = arguments else { return None };
    if only.is_required || !http::has_properties(only.schema) {
        return None;
    }
    let message =
        format!("{} holds the whole request body, but is optional", context.subject.label_at(only.key));
    let problem = Problem::new(message)
        .help(format!("Add {} to the `required` of the body's schema.", code(only.key)))
        .at(only.node())
        .path(only.key)
        .habit("hold a whole request body, but are optional");
    Some(problem.info_if(true).points_fraction(COST_OF_WRAPPER))
}
