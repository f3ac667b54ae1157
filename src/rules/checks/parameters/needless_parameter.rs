//! Finds a parameter that gives the model nothing to decide. See `rules/parameters/needless-parameter.yaml`.

use super::sibling_names;
use crate::{
    document::Node,
    model::{Parameter, Tool},
    rules::{
        Context, Problem, Rule,
        http::{self, Argument},
    },
    text::{
        display::code,
        lexicon::parameters::{
            AUDIT_FIELDS, AUTH_WORDS, CONFIRMATIONS, CREDENTIAL_NOUNS, CREDENTIALS, DUMMIES, NO_EFFECT,
            REQUEST_PARTS, TRANSPORT_HEADERS, WRAPPERS,
        },
        words::name_words,
    },
};

pub(super) struct NeedlessParameter;

impl Rule for NeedlessParameter {
    fn tool(&self, tool: Tool<'_>, context: &mut Context<'_>) {
        for argument in http::arguments(tool).into_iter().filter(is_fixed_header) {
            let label = context.subject.label_at(argument.key);
            let message = format!("{label} is an HTTP header, which a model has no reason to choose");
            let problem = Problem::new(message)
                .help("Remove the parameter, and set the header in the converter's HTTP client.")
                .habit("are HTTP headers that a model has no reason to choose");
            context.report(problem.at(argument.node()).path(argument.key));
        }
    }

    fn parameter(&self, parameter: Parameter<'_>, context: &mut Context<'_>) {
        // An API's other parameters serve other programs too.
        if context.format().is_api_reference() {
            return;
        }
        if is_set_by_server(parameter, context) {
            let message = format!(
                "{} is read-only, since the server sets it, but is offered as an input",
                context.label()
            );
            return context
                .report(Problem::new(message).habit("are set by the server, but offered as inputs"));
        }
        // A branch of a union needs its discriminator, although that has only one value.
        let is_in_branch = context.subject.site.is_some_and(|site| !site.is_static);
        if parameter.depth() != 1 || is_in_branch {
            return;
        }
        let problem = if is_wrapper(parameter) {
            wrapper(parameter, context)
        } else if TRANSPORT_HEADERS.contains(parameter.name()) && !parameter.schema().may_be("boolean") {
            Problem::new(format!(
                "{} is an HTTP header, which a model has no reason to choose",
                context.label()
            ))
        } else if is_dummy(parameter, context) {
            Problem::new(format!("{} has no effect", context.label()))
        } else if is_credential(parameter, context) {
            Problem::new(format!(
                "{} is a credential, which has to pass through the conversation",
                context.label()
            ))
            .help("Have the server read it from its environment, or from the client's authorisation.")
        } else if let Some(value) = only_value(parameter) {
            Problem::new(format!("{} is required, but can only be {}", context.label(), code(value)))
        } else {
            return;
        };
        context.report(problem);
    }
}

/// A header such as `Accept`, which every call must send with the same value.
fn is_fixed_header(argument: &Argument<'_>) -> bool {
    let has_choices = argument.schema.find("enum").is_some_and(|values| values.items().len() > 1);
    argument.location() == "header"
        && argument.is_required
        && TRANSPORT_HEADERS.contains(argument.name())
        && !has_choices
}

/// `params` alone, or `path` and `body` as in an HTTP request.
fn is_wrapper(parameter: Parameter<'_>) -> bool {
    let is_alone = WRAPPERS.contains(parameter.name()) && sibling_names(parameter).count() == 1;
    (is_alone || sibling_names(parameter).all(|name| REQUEST_PARTS.contains(name)))
        && parameter.schema().find("properties").is_some()
}

fn is_set_by_server(parameter: Parameter<'_>, context: &Context<'_>) -> bool {
    let is_audit_field = AUDIT_FIELDS.contains(parameter.name()) && parameter.depth() > 1 && {
        let verb = context.analysis.wording(parameter.tool()).name.iter().find(|word| word.is_action);
        verb.is_some_and(|verb| !verb.only_reads)
    };
    is_audit_field || parameter.schema().node.get("readOnly").is_some_and(Node::is_true)
}

fn is_dummy(parameter: Parameter<'_>, context: &Context<'_>) -> bool {
    DUMMIES.contains(parameter.name()) || context.claims().any(|claims| NO_EFFECT.is_in(claims.text))
}

fn is_credential(parameter: Parameter<'_>, context: &Context<'_>) -> bool {
    let is_auth_token =
        || parameter.name() == "token" && context.claims().any(|claims| AUTH_WORDS.is_in(claims.text));
    let manages_them = || name_words(parameter.tool().name()).any(|word| CREDENTIAL_NOUNS.contains(&word));
    (CREDENTIALS.contains(&parameter.name().replace(['_', '-'], "")) || is_auth_token()) && !manages_them()
}

fn wrapper(parameter: Parameter<'_>, context: &Context<'_>) -> Problem {
    let requires_fields = parameter.schema().find("required").is_some_and(|names| names.items().len() > 0);
    let fault = if requires_fields && !parameter.is_required() {
        ", and is optional although some of them are required"
    } else {
        ", which invites wrong nesting"
    };
    Problem::new(format!("{} only wraps the real parameters{fault}", context.label()))
        .help("Make its fields the parameters of the tool.")
}

fn only_value(parameter: Parameter<'_>) -> Option<&str> {
    let schema = parameter.schema().node;
    let mut values = schema.items_at("enum").chain(schema.get("const"));
    // A required `true` or "yes" is a confirmation.
    let is_deliberate =
        !parameter.is_required() || CONFIRMATIONS.iter().any(|start| parameter.name().starts_with(start));
    values.next().filter(|_| values.next().is_none() && !is_deliberate)?.as_str()
}
