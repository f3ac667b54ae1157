//! Writes the report of `similar`: pairs of tools, and the words that they share.

use std::io::{self, Write};

use super::{BOLD, DIM, Detail, paint};
use crate::{
    lint::pairs::Pairs,
    text::display::{clip, counted, printable},
};

const MAX_NAME_LENGTH: usize = 80;
const MAX_WORDS_LENGTH: usize = 200;

pub(crate) fn write(
    out: &mut dyn Write,
    servers: &[Pairs<'_>],
    threshold: f64,
    detail: Detail,
) -> io::Result<()> {
    for (index, found) in servers.iter().enumerate() {
        let count = match (found.pairs.len(), found.server.tools.len()) {
            (_, 0) => "no tools, so no pairs".to_owned(),
            (0, _) => "no pairs".to_owned(),
            (count, _) => counted(count, "pair"),
        };
        let scope = if found.is_exhaustive { "" } else { ", among each tool's likeliest neighbours" };
        let gap = if index > 0 { "\n" } else { "" };
        writeln!(
            out,
            "{gap}Similar in {}: {count} at {threshold} or more{scope}",
            paint(BOLD, printable(&found.server.source))
        )?;
        for pair in &found.pairs {
            let [first, second] =
                pair.tools.map(|tool| printable(&clip(tool.name(), MAX_NAME_LENGTH)).into_owned());
            writeln!(out, "  {}  {first} ~ {second}", paint(BOLD, format_args!("{:.2}", pair.similarity)))?;
            let words = found.shared_words(pair);
            if !detail.is_quiet && !words.is_empty() {
                writeln!(
                    out,
                    "        {}",
                    paint(DIM, format_args!("both have: {}", clip(&words.join(", "), MAX_WORDS_LENGTH)))
                )?;
            }
        }
    }
    Ok(())
}
