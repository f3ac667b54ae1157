//! Writes Markdown for people to read on GitHub or GitLab. Text from an input is escaped, so it never becomes
//! markup.

mod diff;
mod lint;
mod probe;
mod simulate;
mod tool;

use std::io::{self, Write};

pub(super) use diff::diff;
pub(super) use lint::lint;
pub(super) use probe::probe;
pub(super) use simulate::simulate;
pub(crate) use tool::tool_card;

use super::Detail;
use crate::{
    document::Error,
    text::display::{counted, printable},
};

/// GitHub allows 65,536 characters in a comment, and the reports of `lint` and `diff` should fit in one
/// together.
const MAX_BYTES: usize = 32_000;

/// Renders the report with each of `drafts` in turn, which are settings for how much to list. Writes the
/// first result that is short enough, or else cuts the last result. With `--verbose`, it writes the first
/// result whatever its length.
fn fit<T>(
    out: &mut dyn Write,
    detail: Detail,
    drafts: impl IntoIterator<Item = T>,
    write: impl Fn(&mut Vec<u8>, T) -> io::Result<()>,
) -> io::Result<()> {
    let mut text: Vec<u8> = Vec::new();
    for draft in drafts {
        text.clear();
        write(&mut text, draft)?;
        if text.len() <= MAX_BYTES || detail.is_verbose {
            return out.write_all(&text);
        }
    }
    // No markup spans several lines, so the text can be cut after any line.
    let end = memchr::memrchr(b'\n', &text[..MAX_BYTES]).map_or(0, |at| at + 1);
    let rest = counted(memchr::memchr_iter(b'\n', &text[end..]).count(), "more line");
    out.write_all(&text[..end])?;
    writeln!(out, "\nTo fit in a comment, this leaves out {rest}. `--verbose` lists everything.")
}

fn unusable(out: &mut dyn Write, errors: &[Error]) -> io::Result<()> {
    if !errors.is_empty() {
        writeln!(out, "\nInputs that could not be used:\n")?;
    }
    errors
        .iter()
        .try_for_each(|error| writeln!(out, "- {}: {}", code(&error.place()), prose(&error.message())))
}

/// Wraps the text in a code span, where nothing is treated as markup, a link or a mention.
fn code(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    let text = printable(text);
    let gap = if longest_run > 0 || text.is_empty() { " " } else { "" };
    format!("{fence}{gap}{text}{gap}{fence}")
}

/// Escapes a message, and keeps the parts between backticks as code. A name that contains a backtick shifts
/// which parts are code, but every part is escaped either way.
fn prose(message: &str) -> String {
    let mut text = String::new();
    for (index, part) in message.split('`').enumerate().filter(|(_, part)| !part.is_empty()) {
        let is_code = index % 2 == 1;
        if is_code {
            push_code(&mut text, part);
            continue;
        }
        for (word_index, word) in printable(part).split(' ').enumerate() {
            if word_index > 0 {
                text.push(' ');
            }
            push_word(&mut text, word);
        }
    }
    text
}

fn push_word(text: &mut String, word: &str) {
    // GitHub and GitLab turn words such as `@name`, `#12` and URLs into links, even if the words are escaped.
    if word.contains(['@', '#']) || word.contains("://") || word.contains("www.") {
        push_code(text, word);
        return;
    }
    for c in word.chars() {
        if r"\*_[]<>&~|$!".contains(c) {
            text.push('\\');
        }
        text.push(c);
    }
}

fn push_code(text: &mut String, content: &str) {
    // Without a space, the backticks of two adjacent code spans would merge.
    if text.ends_with('`') {
        text.push(' ');
    }
    text.push_str(&code(content));
}
