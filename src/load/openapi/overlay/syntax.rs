//! Parses the JSONPath of a `target` or a `copy`. The syntax is that of RFC 9535, except that a name after a dot may be
//! any word, as in `.x-internal` or `.200`, which many overlays write.

use std::sync::LazyLock;

use jsonpath_rust::parser::{errors::JsonPathError, model::Segment, parse_json_path};
use regex::Regex;

use crate::{
    document::{Cause, Error, Node, NodeId},
    text::display::code,
};

/// The parser may read what is inside each pair of brackets twice, so its time doubles with each level.
const MAX_BRACKET_DEPTH: usize = 10;
const MAX_QUERY_BYTES: usize = 64 << 10;

/// Strings and numbers are tokens of their own, so that a dot inside one is not taken for the start of a name.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?sx)
        '(?:[^'\\]|\\.)*' | "(?:[^"\\]|\\.)*" | [0-9]+(?:\.[0-9]+)?
        | (?<dots>\.\.?) (?<name>[^\x00-\x20.\[\]()=!<>&|,~*'"\\]+)
        | \.\. | \.\[ | =~ | [!=]== | ."#;
    Regex::new(pattern).expect("the pattern is valid")
});

pub(super) struct Query {
    /// The string in the overlay.
    pub(super) node: NodeId,
    pub(super) segments: Vec<Segment>,
}

impl Query {
    pub(super) fn read(node: Node<'_>) -> Result<Self, Error> {
        let text =
            in_standard_form(node.as_str().unwrap_or_default().trim()).map_err(|cause| node.error(cause))?;
        match parse_json_path(&text) {
            Ok(query) => Ok(Self { node: node.id(), segments: query.segments }),
            Err(error) => {
                Err(node.error(format!("this is not JSONPath (RFC 9535): {}", explain(&error, &text))))
            }
        }
    }
}

/// Writes each name after a dot in brackets, and refuses the other forms that only older dialects have.
fn in_standard_form(query: &str) -> Result<String, Cause> {
    if query.len() > MAX_QUERY_BYTES {
        return Err(Cause::PastLimit(format!(
            "this query is past the limit of {} KiB",
            MAX_QUERY_BYTES >> 10
        )));
    }
    if !query.starts_with('$') {
        return Err("a JSONPath starts with `$`, as in `$.paths['/books'].get`".into());
    }
    let mut standard = String::with_capacity(query.len());
    let mut depth: usize = 0;
    for token in TOKEN.captures_iter(query) {
        if let Some(name) = token.name("name") {
            let dots = if &token["dots"] == ".." { ".." } else { "" };
            standard += &format!("{dots}['{}']", name.as_str());
            continue;
        }
        let text = if &token[0] == ".[" { "[" } else { &token[0] };
        match text {
            "[" | "(" => depth += 1,
            "]" | ")" => depth = depth.saturating_sub(1),
            "=~" => return Err("RFC 9535 has no `=~`; write a test such as `search(@.name, '^x-')`".into()),
            "===" | "!==" => return Err(format!("RFC 9535 has no `{text}`; write `{}`", &text[..2]).into()),
            "~" => {
                return Err(
                    "RFC 9535 has no `~` for a key; to rename one, `copy` its value and remove it".into()
                );
            }
            _ => {}
        }
        if depth > MAX_BRACKET_DEPTH {
            return Err(Cause::PastLimit(format!(
                "brackets nest past the limit of {MAX_BRACKET_DEPTH} levels"
            )));
        }
        standard += text;
    }
    Ok(standard)
}

fn explain(error: &JsonPathError, text: &str) -> String {
    let JsonPathError::PestError(error) = error else { return error.to_string() };
    let (line, column) = match error.line_col {
        pest::error::LineColLocation::Pos(start) | pest::error::LineColLocation::Span(start, _) => start,
    };
    let rest: String = text.lines().nth(line - 1).unwrap_or_default().chars().skip(column - 1).collect();
    if rest.is_empty() {
        "it ends too early; check its brackets and quotes".to_owned()
    } else {
        format!("it cannot be read from {} on", code(&rest))
    }
}
