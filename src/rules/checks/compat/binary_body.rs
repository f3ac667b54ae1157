//! Finds a request body, or a field of one, that takes the bytes of a file. See `rules/compat/binary-body.yaml`.

use crate::{
    document::Node,
    model::Tool,
    rules::{
        Context, Problem, Rule,
        http::{self, Argument, Media, MediaType},
    },
    text::display::code,
};

/// The fraction of the rule's points that is lost if a call can do without the file.
const COST_IF_OPTIONAL: f64 = 0.1;

pub(super) struct BinaryBody;

impl Rule for BinaryBody {
    fn tool(&self, tool: Tool<'_>, context: &mut Context<'_>) {
        let Some(operation) = tool.operation() else { return };
        let (types, arguments) = (http::request_types(tool), http::body_arguments(tool));
        if let Some(body) = &operation.body
            && takes_only_bytes(&types, &arguments)
        {
            let body = tool.server.node(body.node);
            let kind = types.iter().find(|offered| offered.media.is_binary());
            let shown = kind.map_or_else(|| "a file".to_owned(), |offered| code(offered.name));
            let message =
                format!("the request body of {} is {shown}, which a model cannot write", context.label());
            return context.report(Problem::new(message).at(body));
        }
        // JSON cannot hold raw bytes, so a string there is meant to be encoded, whatever its `format`.
        let has_json = operation.body.is_some() && types.iter().any(|offered| offered.media == Media::Json);
        if has_json {
            return;
        }
        for argument in &arguments {
            let Some((path, node)) = file_in(*argument, &types) else { continue };
            let is_needed =
                argument.is_required || arguments.len() == 1 || is_required_in_body(tool, argument.key);
            let message = format!(
                "{} is a file to upload, which a model cannot write",
                context.subject.label_at(&path)
            );
            let problem = Problem::new(message).at(node).path(path);
            context.report(if is_needed {
                problem
            } else {
                problem.info_if(true).points_fraction(COST_IF_OPTIONAL)
            });
        }
    }
}

/// Whether the whole body is one file, and no other media type offers a way around that.
pub(super) fn takes_only_bytes(types: &[MediaType<'_>], arguments: &[Argument<'_>]) -> bool {
    let is_text = |offered: &MediaType<'_>| offered.name.starts_with("text/") || offered.media == Media::Xml;
    let has_binary_types = !types.is_empty() && types.iter().all(|offered| offered.media.is_binary());
    match arguments {
        [] => has_binary_types,
        [only] if http::is_whole_body(only.schema) => {
            has_binary_types || (http::is_file(only.schema) && !types.iter().any(is_text))
        }
        _ => false,
    }
}

/// The path and the node of the file that the argument is, or that it has as a field.
fn file_in<'a>(argument: Argument<'a>, types: &[MediaType<'_>]) -> Option<(String, Node<'a>)> {
    if http::is_whole_body(argument.schema) {
        let (name, field) = http::fields(argument.schema).find(|&(_, field)| http::is_file(field))?;
        return Some((format!("{}.{name}", argument.key), field.node));
    }
    let is_encoded_as_file = |offered: &MediaType<'_>| {
        let encoding = offered.node.get("encoding").and_then(|fields| fields.get(argument.name()));
        let part_types = encoding.and_then(|encoding| encoding.str_at("contentType"));
        part_types.is_some_and(|names| names.split(',').all(|name| Media::of(name).is_binary()))
    };
    let is_file = http::is_file(argument.schema) || types.iter().any(is_encoded_as_file);
    is_file.then(|| (argument.key.to_owned(), argument.node()))
}

/// A body is optional unless it says otherwise, which documents often forget.
fn is_required_in_body(tool: Tool<'_>, key: &str) -> bool {
    let Some(body) = tool.flat_body() else { return false };
    body.alone.schema(&tool.server.tree).node.items_at("required").any(|name| name.as_str() == Some(key))
}
