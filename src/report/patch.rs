//! What `fix` or `improve` would change, as a unified diff.

use std::{
    io::{self, Write},
    path::Path,
};

use anstyle::{AnsiColor, Style};
use similar::{Algorithm, ChangeTag, capture_diff_slices, group_diff_ops};

use crate::{
    fix::Changes,
    load::Base,
    text::{display::printable, safety::Mask},
};

const CONTEXT_LINES: usize = 3;
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub(crate) fn write(out: &mut impl Write, changes: &Changes, mask: &Mask) -> io::Result<()> {
    // `git apply` takes neither `./` nor an absolute path.
    let base = Base::beside(Path::new("patch"));
    for (path, original) in &changes.originals {
        let mark = if original.is_marked { BYTE_ORDER_MARK } else { "" };
        let texts = [&original.text, &*changes.texts[path]].map(|text| [mark, text].concat());
        let [old, new] = texts.each_ref().map(|text| text.split_inclusive('\n').collect::<Vec<&str>>());
        let name = base.name(&original.name);
        let (bold, name) = (Style::new().bold(), printable(&name));
        writeln!(out, "{bold}--- a/{name}{bold:#}\n{bold}+++ b/{name}{bold:#}")?;
        for hunk in group_diff_ops(capture_diff_slices(Algorithm::Myers, &old, &new), CONTEXT_LINES) {
            let (first, last) = (hunk[0], hunk[hunk.len() - 1]);
            let extent =
                |start: usize, end: usize| format!("{},{}", start + usize::from(end > start), end - start);
            let (from, to) = (
                extent(first.old_range().start, last.old_range().end),
                extent(first.new_range().start, last.new_range().end),
            );
            writeln!(out, "@@ -{from} +{to} @@")?;
            for change in hunk.iter().flat_map(|operation| operation.iter_changes(&old, &new)) {
                let is_first = change.old_index().or(change.new_index()) == Some(0);
                line(
                    out,
                    change.tag(),
                    change.value().split_at(if is_first { mark.len() } else { 0 }),
                    mask,
                )?;
            }
        }
    }
    Ok(())
}

/// Hidden characters are spelled out, or a preview of their removal would show two equal lines.
fn line(out: &mut impl Write, tag: ChangeTag, (mark, line): (&str, &str), mask: &Mask) -> io::Result<()> {
    let (sign, style) = match tag {
        ChangeTag::Equal => (' ', Style::new()),
        ChangeTag::Delete => ('-', AnsiColor::Red.on_default()),
        ChangeTag::Insert => ('+', AnsiColor::Green.on_default()),
    };
    let body = line.strip_suffix("\r\n").or(line.strip_suffix('\n')).unwrap_or(line);
    let shown = mask.apply(body).split('\t').map(printable).collect::<Vec<_>>().join("\t");
    match &line[body.len()..] {
        "" => writeln!(out, "{style}{sign}{mark}{shown}{style:#}\n\\ No newline at end of file"),
        end => write!(out, "{style}{sign}{mark}{shown}{style:#}{end}"),
    }
}
