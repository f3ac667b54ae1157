//! Reads `toolvet: ignore[rule-id, …] reason` from the text of a comment.

use std::ops::Range;

use crate::text::display::code;

pub(super) const MARKER: &str = "toolvet:";
const FORM: &str = "`toolvet: ignore[rule-id] reason`";

pub(super) struct Directive<'a> {
    /// Each rule's id, with its offset in the file. There is at least one.
    pub(super) ids: Vec<(usize, &'a str)>,
    /// It may be empty.
    pub(super) reason: &'a str,
}

/// A comment that was meant as a directive but is malformed, with its offset and the cause.
pub(super) struct Malformed {
    pub(super) offset: usize,
    pub(super) cause: String,
}

/// The directives in one comment of `text`.
pub(super) fn read(text: &str, comment: Range<usize>) -> Vec<Result<Directive<'_>, Malformed>> {
    let whole = &text[comment.clone()];
    let body = if whole.starts_with("/*") { whole.strip_suffix("*/").unwrap_or(whole) } else { whole };
    let starts: Vec<usize> = body.match_indices(MARKER).map(|(start, _)| start).collect();
    let ends = starts.iter().copied().skip(1).chain([body.len()]);
    let directive = |(&start, end): (&usize, usize)| {
        let line = body[start..end].split(['\r', '\n']).next()?;
        read_one(&body[..start], line, comment.start + start).transpose()
    };
    starts.iter().zip(ends).filter_map(directive).collect()
}

/// `line` starts with the marker, which is at `offset` in the file. Returns `None` for prose about toolvet.
fn read_one<'a>(before: &str, line: &'a str, offset: usize) -> Result<Option<Directive<'a>>, Malformed> {
    let malformed = |cause: &str| Err(Malformed { offset, cause: format!("{cause}; write {FORM}") });
    let is_quoted_or_in_word = before.ends_with(|c: char| c.is_alphanumeric() || "_`'\"".contains(c));
    if is_quoted_or_in_word {
        return Ok(None);
    }
    let rest = line[MARKER.len()..].trim_start();
    let (verb, rest) =
        rest.split_at(rest.find(|c: char| !c.is_alphanumeric() && c != '-').unwrap_or(rest.len()));
    let opens_comment = before.trim_end_matches([' ', '\t']).ends_with(['#', '/', '*', '\r', '\n']);
    let list = match (verb, rest.trim_start().strip_prefix('[')) {
        ("ignore", Some(list)) => list,
        _ if !opens_comment => return Ok(None),
        ("ignore", None) => return malformed("this ignore comment has no list of rules"),
        ("", Some(_)) => return malformed("this comment lacks the word `ignore`"),
        (_, Some(_)) => return malformed(&format!("unknown directive {}", code(verb))),
        (_, None) if verb.starts_with("ignore-") => {
            return malformed(&format!("unknown directive {}", code(verb)));
        }
        (_, None) => return Ok(None),
    };
    let Some((inside, after)) = list.split_once(']') else {
        return malformed("the `[` of this ignore comment is not closed");
    };
    let mut ids: Vec<(usize, &str)> = Vec::new();
    let mut id_offset = offset + line.len() - list.len();
    for id in inside.split([',', ' ', '\t']) {
        if !id.is_empty() {
            ids.push((id_offset, id));
        }
        id_offset += id.len() + 1;
    }
    if ids.is_empty() {
        return malformed("the list of this ignore comment is empty");
    }
    Ok(Some(Directive { ids, reason: reason(after) }))
}

/// Leaves out any punctuation that introduces the reason, and another tool's directive that follows it.
fn reason(after_list: &str) -> &str {
    let end = [" # ", " // "].iter().filter_map(|opener| after_list.find(opener)).min();
    after_list[..end.unwrap_or(after_list.len())]
        .trim_start_matches([' ', '\t', ':', '-', '–', '—'])
        .trim_end()
}
