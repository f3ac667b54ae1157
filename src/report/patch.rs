//! Writes what `fix` or `improve` would change, as a unified diff.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use similar::{Algorithm, ChangeTag, DiffOp, capture_diff_slices, group_diff_ops};

use crate::{
    document::Source,
    files::RelativeNames,
    fix::Changes,
    text::{display::printable, safety::Mask},
};

const CONTEXT_LINES: usize = 3;
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub(crate) struct FilePatch {
    pub(crate) name: String,
    /// The lines of each hunk, starting with its `@@` header.
    pub(crate) hunks: Vec<Vec<Line>>,
}

pub(crate) struct Line {
    /// The text starts with `+`, `-` or a space, and has no line end.
    pub(crate) text: String,
    style: Style,
    end: &'static str,
}

impl Line {
    fn plain(text: String) -> Self {
        Self { text, style: Style::new(), end: "\n" }
    }
}

pub(crate) fn write(out: &mut dyn Write, changes: &Changes, mask: &Mask) -> io::Result<()> {
    let bold = Style::new().bold();
    for FilePatch { name, hunks } in files(changes, mask) {
        writeln!(out, "{bold}--- a/{name}{bold:#}\n{bold}+++ b/{name}{bold:#}")?;
        for Line { text, style, end } in hunks.iter().flatten() {
            write!(out, "{style}{text}{style:#}{end}")?;
        }
    }
    Ok(())
}

pub(crate) fn files(changes: &Changes, mask: &Mask) -> Vec<FilePatch> {
    // `git apply` accepts neither `./` nor an absolute path.
    let names = RelativeNames::from_working_folder();
    let patch = |(original, text): (&Source, &str)| FilePatch {
        name: printable(&names.name(&original.id)).into_owned(),
        hunks: hunks(original, text, mask),
    };
    changes.iter().map(patch).collect()
}

fn hunks(original: &Source, new_text: &str, mask: &Mask) -> Vec<Vec<Line>> {
    let mark = if original.has_byte_order_mark { BYTE_ORDER_MARK } else { "" };
    let texts = [&*original.text, new_text].map(|text| [mark, text].concat());
    let [old, new] = texts.each_ref().map(|text| text.split_inclusive('\n').collect::<Vec<&str>>());
    let hunk = |operations: Vec<DiffOp>| {
        let mut lines = vec![Line::plain(header(&operations))];
        for change in operations.iter().flat_map(|operation| operation.iter_changes(&old, &new)) {
            let is_first_line = change.old_index().or(change.new_index()) == Some(0);
            let (mark, line) = change.value().split_at(if is_first_line { mark.len() } else { 0 });
            lines.push(changed_line(change.tag(), mark, line, mask));
            if !line.ends_with('\n') {
                lines.push(Line::plain("\\ No newline at end of file".to_owned()));
            }
        }
        lines
    };
    let operations = capture_diff_slices(Algorithm::Myers, &old, &new);
    group_diff_ops(operations, CONTEXT_LINES).into_iter().map(hunk).collect()
}

fn header(operations: &[DiffOp]) -> String {
    let first = operations[0];
    let last = operations[operations.len() - 1];
    // Lines count from 1, but an empty range names the line before it.
    let range = |start: usize, end: usize| format!("{},{}", start + usize::from(end > start), end - start);
    let old = range(first.old_range().start, last.old_range().end);
    let new = range(first.new_range().start, last.new_range().end);
    format!("@@ -{old} +{new} @@")
}

/// Shows invisible characters as escapes. Otherwise the preview of their removal would show two equal lines.
fn changed_line(tag: ChangeTag, byte_order_mark: &str, line: &str, mask: &Mask) -> Line {
    let (sign, style) = match tag {
        ChangeTag::Equal => (' ', Style::new()),
        ChangeTag::Delete => ('-', AnsiColor::Red.on_default()),
        ChangeTag::Insert => ('+', AnsiColor::Green.on_default()),
    };
    let end = if line.ends_with("\r\n") { "\r\n" } else { "\n" };
    let body = line.strip_suffix(end).unwrap_or(line);
    let shown = mask.apply(body).split('\t').map(printable).collect::<Vec<_>>().join("\t");
    Line { text: format!("{sign}{byte_order_mark}{shown}"), style, end }
}
