//! Indents valid JSON without reading it into values, which would lose a duplicate key or round a number.

use std::{borrow::Cow, iter::repeat_n};

use crate::document::{MAX_FILE_BYTES, MAX_NESTING};

/// `rewrite` sees the content of each string. `None` if the result would be past the size limit of a file.
pub(super) fn indented(
    json: &str,
    mut depth: usize,
    mut rewrite: impl FnMut(&str) -> Cow<'_, str>,
) -> Option<String> {
    let (mut text, mut rest) = (String::with_capacity(json.len() * 2), json.trim_start());
    let new_line = |text: &mut String, depth: usize| {
        text.push('\n');
        text.extend(repeat_n("  ", depth.min(MAX_NESTING)));
    };
    while let Some(first) = rest.chars().next() {
        let (token, after) = rest.split_at(if first == '"' { string_length(rest) } else { first.len_utf8() });
        rest = after.trim_start();
        match first {
            '}' | ']' => {
                depth = depth.saturating_sub(1);
                if !text.ends_with(['{', '[']) {
                    new_line(&mut text, depth);
                }
                text.push(first);
            }
            '{' | '[' | ',' => {
                depth += usize::from(first != ',');
                text.push(first);
                if !rest.starts_with(['}', ']']) {
                    new_line(&mut text, depth);
                }
            }
            ':' => text.push_str(": "),
            '"' => match rewrite(&serde_json::from_str::<String>(token).unwrap_or_else(|_| token.to_owned()))
            {
                Cow::Owned(other) => text.push_str(&serde_json::Value::from(other).to_string()),
                Cow::Borrowed(_) => text.push_str(token),
            },
            _ => text.push(first),
        }
        if text.len() > MAX_FILE_BYTES {
            return None;
        }
    }
    Some(text)
}

/// With both quotes.
fn string_length(text: &str) -> usize {
    let mut is_escaped = false;
    let end = text.bytes().skip(1).position(|byte| {
        let is_end = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    });
    end.map_or(text.len(), |end| end + 2)
}
