//! Finds an operation that returns only bytes or a stream of events. See `rules/compat/unreadable-response.yaml`.

use crate::{
    model::{Payload, Tool},
    rules::{
        Context, Problem, Rule,
        http::{self, Media},
    },
    text::display::code,
};

pub(super) struct UnreadableResponse;

impl Rule for UnreadableResponse {
    fn tool(&self, tool: Tool<'_>, context: &mut Context<'_>) {
        let Some(operation) = tool.operation() else { return };
        let with_content = |response: &&Payload| response.schema.is_some() || response.media.is_some();
        let responses: Vec<&Payload> =
            operation.successes.iter().map(|(_, response)| response).filter(with_content).collect();
        let results: Option<Vec<(Media, String)>> =
            responses.iter().map(|response| unreadable_result(tool, response)).collect();
        let Some((media, shown)) = results.and_then(|results| results.into_iter().next()) else { return };
        let label = context.label();
        let problem = match media {
            // A stream that answers a `POST` usually ends with the answer.
            Media::EventStream => {
                Problem::new(format!("{label} returns a stream of events, and a converter waits for its end"))
                    .help("Leave the operation out, or offer one that returns the events so far as JSON.")
                    .info_if(operation.route.method != "GET")
            }
            // Some converters pass an image on as one.
            Media::Image => {
                Problem::new(format!("{label} returns {shown}, which some converters decode as text"))
                    .info_if(true)
            }
            _ => Problem::new(format!("{label} returns {shown}, whose bytes a model cannot read")),
        };
        context.report(problem.at(tool.server.node(responses[0].node)).field("responses"));
    }
}

/// The kind of the response and its name in a message, unless it is offered in a form that a model can read.
fn unreadable_result(tool: Tool<'_>, response: &Payload) -> Option<(Media, String)> {
    let types = http::response_types(tool, response);
    let schema = response.schema.as_ref().map(|root| root.schema(&tool.server.tree));
    let is_unreadable = |media: Media| media.is_binary() || media == Media::EventStream;
    if let Some(first) = types.first()
        && types.iter().all(|offered| is_unreadable(offered.media))
    {
        // An object with fields is JSON under a careless media type.
        let is_mislabelled = first.media.is_binary() && schema.is_some_and(http::has_properties);
        return (!is_mislabelled).then(|| (first.media, code(first.name)));
    }
    let has_text_type = types.iter().any(|offered| {
        offered.name.starts_with("text/") || matches!(offered.media, Media::Json | Media::Xml)
    });
    (schema.is_some_and(http::is_file) && !has_text_type).then(|| (Media::Binary, "a file".to_owned()))
}
