//! Finds a description that a framework made from the name of a function, or from a route.
//! See `rules/description/generated-description.yaml`.

use crate::{
    model::Tool,
    rules::{Context, Problem, wording::Described},
    text::{
        display::quote,
        lexicon::debris,
        mentions::is_compound,
        words::{loose_key, name_words},
    },
};

pub(super) fn check(described: &Described<'_>, context: &Context<'_>) -> Option<Problem> {
    let tool = context.subject.tool.filter(|_| context.subject.site.is_none())?;
    let text = described.text.trim();
    let (summary, rest) = text.split_once('\n').unwrap_or((text, ""));
    let (summary, rest) = (summary.trim_end(), rest.trim_start());
    let has_generated_sections = debris::GENERATED_SECTIONS.iter().any(|heading| rest.starts_with(heading));
    if !rest.is_empty() && !has_generated_sections {
        return None;
    }
    let source = if is_route(summary) {
        "its route"
    } else if is_operation_id(summary, tool)
        || (is_title(summary) && is_from_function(summary, tool, has_generated_sections))
    {
        "the name of its function"
    } else {
        return None;
    };
    Some(Problem::new(format!(
        "{} has only a summary that a framework made from {source}: {}",
        context.label(),
        quote(summary)
    )))
}

/// For example, "GET /books" or "Executes GET /books".
fn is_route(summary: &str) -> bool {
    let mut words = summary.split(' ').rev();
    let (Some(path), Some(method)) = (words.next(), words.next()) else { return false };
    path.starts_with('/')
        && debris::HTTP_METHODS.contains(method)
        && !method.contains(char::is_lowercase)
        && words.all(|word| debris::ROUTE_WORDS.contains(word))
}

/// For example, "listBooks()", or "listBooks" of `listBooksUsingGET`.
fn is_operation_id(summary: &str, tool: Tool<'_>) -> bool {
    let function = summary.trim_end_matches("()");
    let id = tool.route().and_then(|route| route.id.as_deref()).unwrap_or_default();
    let rest = id.strip_prefix(function).filter(|_| is_compound(function) && !function.contains(' '));
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with("Using"))
}

/// Whether the text is what Python's `str.title` makes of an identifier.
fn is_title(summary: &str) -> bool {
    summary
        .split(' ')
        .all(|word| word.chars().all(char::is_alphanumeric) && !word.starts_with(char::is_lowercase))
}

/// FastAPI names an operation after its function, its path and its method, unless the author sets the name.
fn is_from_function(summary: &str, tool: Tool<'_>, has_generated_sections: bool) -> bool {
    let (name, function) = (loose_key(tool.name()), loose_key(summary));
    let Some(route) = name.strip_prefix(&function).filter(|_| !function.is_empty()) else { return false };
    let ends_in_method =
        name_words(tool.name()).last().is_some_and(|word| debris::HTTP_METHODS.contains(word));
    // FastMCP cuts the name at the first path parameter, and so loses the method.
    let has_route = !route.is_empty() && (ends_in_method || route.starts_with("api"));
    let validation_error = tool.node().get("responses").and_then(|responses| responses.get("422"));
    let is_fastapi =
        validation_error.and_then(|response| response.str_at("description")) == Some("Validation Error");
    has_route || has_generated_sections || is_fastapi
}
