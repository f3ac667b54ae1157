//! A file of drafted test cases.

use std::io::{self, Write};

use super::json::{line, pretty};
use crate::{simulate::drafts::Draft, text::display::printable};

pub(crate) fn json(out: &mut impl Write, drafts: &[Draft<'_>]) -> io::Result<()> {
    pretty(out, &drafts)
}

pub(crate) fn yaml(out: &mut impl Write, drafts: &[Draft<'_>], model: Option<&str>) -> io::Result<()> {
    match model {
        Some(model) => writeln!(
            out,
            "# Drafted by `toolvet gen` with the model {}. Read each case before you trust it.",
            printable(model)
        )?,
        None => writeln!(out, "# A skeleton from `toolvet gen`, made without a model.")?,
    }
    writeln!(
        out,
        "# In place of each TODO, write what a user would say. Then run `toolvet simulate --cases FILE`."
    )?;
    for Draft { query, expected_tool, note } in drafts {
        // A JSON string is a YAML one too, but for that one character.
        let [query, tool, note] = [Some(&**query), *expected_tool, Some(note)]
            .map(|text| line(|out| pretty(out, &text)).replace('\x7f', r"\u007f"));
        write!(out, "\n- query: {query}  expected_tool: {tool}  note: {note}")?;
    }
    Ok(())
}
