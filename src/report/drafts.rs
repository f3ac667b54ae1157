//! Writes the test cases that `toolvet gen` drafted, as JSON or YAML.

use std::io::{self, Write};

use super::json::{line, pretty};
use crate::{simulate::drafts::Draft, text::display::printable};

pub(crate) fn json(out: &mut dyn Write, drafts: &[Draft<'_>]) -> io::Result<()> {
    pretty(out, &drafts)
}

pub(crate) fn yaml(out: &mut dyn Write, drafts: &[Draft<'_>], model: Option<&str>) -> io::Result<()> {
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
        write!(out, "\n- query: {}", yaml_line(Some(query)))?;
        write!(out, "  expected_tool: {}", yaml_line(*expected_tool))?;
        write!(out, "  note: {}", yaml_line(Some(note)))?;
    }
    Ok(())
}

/// Returns a YAML string or `null`, followed by a line break. A JSON string is also valid YAML, except that
/// YAML does not allow a raw DEL character.
fn yaml_line(text: Option<&str>) -> String {
    line(|out| pretty(out, &text)).replace('\x7f', r"\u007f")
}
