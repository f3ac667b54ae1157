//! Recognises common mistakes in saving JSON, such as HTTP headers or a code fence around it. A parser would
//! say only that the file is invalid.

use std::sync::LazyLock;

use regex::Regex;

use super::{Error, Source};

/// Only this many bytes at the start of the file are searched.
const MAX_SEARCHED_BYTES: usize = 1 << 20;

/// Pairs of a pattern and its message. The first pattern that matches wins, and its group `at` gives the
/// position.
const CAUSES: [(&str, &str); 9] = [
    (r"(?m)^(?<at><<<<<<< )", "a merge left a conflict here; resolve it, and remove the markers"),
    (
        r"\A\s*(?:[^\s{\[](?s:.*?)\n)??(?<at>```|~~~)",
        "this is a Markdown code fence; keep only the text between the fences",
    ),
    (
        r"(?i)\A\s*(?<at>(?:< )?HTTP/[0-9]|(?:content-length|content-type): )",
        "the file starts with HTTP headers; save only the body, which `curl` does without `-i`",
    ),
    (
        r"\A\s*(?<at><[!?a-zA-Z])",
        "this is an HTML or XML page, perhaps an error or a login page in place of the download",
    ),
    (
        r#"\A\s*(?<at>"\s*[{\[])"#,
        "this is JSON that was encoded a second time, as one string; save the string's content",
    ),
    (
        r"\A\s*(?<at>\[?[A-Za-z0-9_.]+\([A-Za-z0-9_]+=|[A-Za-z0-9_]+=\S|[\[{][\s\[{]*'[^'\n]*'\s*:)",
        "this is a Python `repr`, not JSON; write it with `json.dumps`, or with Pydantic's `model_dump_json(by_alias=True, exclude_none=True)`",
    ),
    (
        r"\A\s*(?<at>export |(?:const|let|var) |[A-Za-z0-9_.]+ = [\[{])",
        "this is source code, not JSON; save only the value, as JSON",
    ),
    (
        r#"\A\s*(?<at>[^\s{\[/#\-]|\[[A-Za-z0-9 ])(?s:.*?)\n(?:\[\s*)?\{\s*""#,
        "other text comes before the JSON, such as a log line; remove it, and have the server log to standard error",
    ),
    (
        r"(?m)^[ -]*[A-Za-z$][A-Za-z0-9_-]*:(?<at>\u{a0})",
        "this is a no-break space, as in text copied from a web page; put an ordinary space after the colon",
    ),
];

/// Explains why a file could not be used, or returns `None` if it shows none of the common mistakes. Call
/// this only for a file that has already failed.
pub(crate) fn explain(source: &Source) -> Option<Error> {
    static PATTERNS: LazyLock<[Regex; 9]> =
        LazyLock::new(|| CAUSES.map(|(pattern, _)| Regex::new(pattern).expect("the pattern is valid")));
    let start = &source.text[..source.text.floor_char_boundary(MAX_SEARCHED_BYTES)];
    for (pattern, (_, cause)) in PATTERNS.iter().zip(CAUSES) {
        if let Some(found) = pattern.captures(start).and_then(|captures| captures.name("at")) {
            return Some(source.error(found.start(), cause));
        }
    }
    None
}
