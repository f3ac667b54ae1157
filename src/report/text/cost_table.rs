//! Writes the cost of an OpenAPI document's operations by tag.

use std::io::{self, Write};

use super::{DIM, GOOD, bar, paint};
use crate::{
    report::choosing::CostTable,
    text::display::{counted, thousands},
};

const BAR_WIDTH: usize = 30;

pub(super) fn write(out: &mut dyn Write, table: &CostTable) -> io::Result<()> {
    writeln!(out, "Tokens by {0}, to choose with --{0}", table.grouping)?;
    for row in &table.rows {
        let length = row.tokens as f64 / table.rows[0].tokens as f64;
        writeln!(
            out,
            "  {:>7} {} {} {}",
            thousands(row.tokens),
            paint(GOOD, bar(length, BAR_WIDTH)),
            row.name,
            paint(DIM, format_args!("({})", counted(row.tools, "operation")))
        )?;
    }
    match &table.left_out {
        Some(rest) => writeln!(out, "  {}", paint(DIM, format_args!("and {rest}, which --verbose lists"))),
        None => Ok(()),
    }
}
