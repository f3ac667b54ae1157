//! Finds a description that gives another type or format than the schema.
//! See `rules/parameters/type-mismatch.yaml`.

use super::{is_numeric, lists_values, prose_node, takes_only};
use crate::{
    document::Node,
    model::{Parameter, Schema},
    rules::{Context, Problem, Rule},
    text::{
        claims::{Claims, Form},
        display::quote,
        lexicon::claims::{ARRAY_SIGNS, ENCODED_LIST_SIGNS, LIST_OPENERS},
        phrases,
        words::sentences,
    },
};

pub(super) struct TypeMismatch;

impl Rule for TypeMismatch {
    fn parameter(&self, parameter: Parameter<'_>, context: &mut Context<'_>) {
        let problem = context.claims().find_map(|claims| mismatch(parameter, claims, context));
        context.problems.extend(problem);
    }
}

fn mismatch(parameter: Parameter<'_>, claims: Claims<'_>, context: &Context<'_>) -> Option<Problem> {
    let schema = parameter.schema();
    // The later sentences about an object or a list are often about its parts.
    let has_parts = schema.element().may_be("object");
    let first_sentence = || Claims::new(sentences(claims.text).next().unwrap_or_default(), parameter.name());
    let claims = if has_parts { first_sentence() } else { claims };
    let (text, forms) = (claims.text, claims.forms());
    if forms.is_empty() || schema.is_partly_unknown() {
        return None;
    }
    let is_api = context.format().is_api_reference();
    for &(form, words) in &forms {
        let Some(declared) = contradiction(form, words, &forms, text, schema) else { continue };
        // An API's prose describes the URL, where a list is text and a single value is a list of one.
        if is_api
            && matches!(
                form,
                Form::SeparatedText | Form::OneOrMany | Form::JsonText | Form::Array | Form::Boolean
            )
        {
            continue;
        }
        // "By default, the total in the response is set to `null`."
        let is_about_response = |sentence: &str| sentence.contains(words) && sentence.contains("response");
        if form == Form::Null && sentences(text).any(is_about_response) {
            continue;
        }
        let message = format!(
            "the description of {} says {}, but its schema {declared}",
            context.label(),
            quote(words)
        );
        // "A list of titles" may be a string after all, with a separator that nothing names.
        let is_minor = form == Form::OneOrMany
            || words.to_lowercase().contains("list")
            || (is_api && form == Form::Null);
        return Some(Problem::new(message).at(prose_node(parameter)).info_if(is_minor));
    }
    None
}

/// What the schema says instead, if it refuses a value of the form that `words` name.
fn contradiction(
    form: Form,
    words: &str,
    forms: &[(Form, &str)],
    text: &str,
    schema: Schema<'_>,
) -> Option<&'static str> {
    let is_encoded = forms.iter().any(|(other, _)| matches!(other, Form::JsonText | Form::SeparatedText));
    let is_array = takes_only(schema, &["array"]);
    let is_scalar = takes_only(schema, &["string", "integer", "number", "boolean"]);
    let format = schema.find("format").and_then(Node::as_str);
    let refuses_null = || {
        let branches = schema.branches();
        schema.node.has("type") && !branches.iter().any(|branch| branch.is_nullable())
    };
    match form {
        Form::Array if is_scalar && !is_encoded && !ENCODED_LIST_SIGNS.is_in(text) => Some("takes no array"),
        Form::OneOrMany if is_array && !phrases::starts_with(text, LIST_OPENERS) => {
            Some("takes only an array")
        }
        Form::SeparatedText if is_array && !ARRAY_SIGNS.is_in(text) => Some("takes only an array"),
        Form::JsonText
            if takes_only(schema, &["object", "array"]) && words.to_lowercase().contains("string") =>
        {
            Some("takes no string")
        }
        Form::Null if refuses_null() => Some("refuses `null`"),
        Form::Date | Form::DateTime | Form::IsoText if is_numeric(schema) => Some("takes a number"),
        Form::Boolean | Form::Integer if takes_only(schema, &["string"]) && !lists_values(schema) => {
            Some("takes only a string")
        }
        Form::Date | Form::LocalDate | Form::UnixTime if format == Some("date-time") => {
            Some("has the format `date-time`")
        }
        Form::DateTime | Form::LocalDate | Form::UnixTime if format == Some("date") => {
            Some("has the format `date`")
        }
        _ => None,
    }
}
