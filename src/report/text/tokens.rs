//! Writes the report of `tokens`: a bar for each tool, the boilerplate that could be removed, and the other items.

use std::io::{self, Write};

use super::{BOLD, DIM, Detail, GOOD, bar, cost_table, paint};
use crate::{
    lint::savings::Saving,
    model::{ItemKind, Server, Tool},
    report::{choosing::CostTable, summary},
    text::display::{clip, counted, printable, thousands},
};

const LISTED_TOOLS: usize = 30;
const BAR_WIDTH: usize = 30;
const MAX_NAME_LENGTH: usize = 80;

pub(crate) fn write(
    out: &mut dyn Write,
    servers: &[(&Server, Vec<Saving>)],
    detail: Detail,
) -> io::Result<()> {
    for (index, (server, savings)) in servers.iter().enumerate() {
        let gap = if index > 0 && !detail.is_quiet { "\n" } else { "" };
        let total = paint(BOLD, thousands(server.tokens()));
        let estimate = if server.has_estimated_tokens() { ", estimated from source code" } else { "" };
        let tools =
            if server.tools.is_empty() { "no tools".to_owned() } else { counted(server.tools.len(), "tool") };
        writeln!(
            out,
            "{gap}Tokens for {}: {total} in {tools} (o200k_base{estimate})",
            paint(BOLD, printable(&server.source))
        )?;
        if !detail.is_quiet {
            bars(out, server, detail)?;
            if let Some(table) = CostTable::of(server, detail) {
                cost_table::write(out, &table)?;
            }
            boilerplate(out, server, savings)?;
            other_items(out, server)?;
        }
    }
    if servers.len() > 1 && !detail.is_quiet {
        let total = thousands(servers.iter().map(|(server, _)| server.tokens()).sum());
        let tools = counted(servers.iter().map(|(server, _)| server.tools.len()).sum(), "tool");
        writeln!(out, "\nTokens for all {} servers: {} in {tools}", servers.len(), paint(BOLD, total))?;
    }
    Ok(())
}

fn bars(out: &mut dyn Write, server: &Server, detail: Detail) -> io::Result<()> {
    let mut tools: Vec<Tool<'_>> = server.tools().collect();
    tools.sort_by_key(|tool| std::cmp::Reverse(tool.tokens()));
    let (listed, rest) =
        tools.split_at(if detail.is_verbose { tools.len() } else { tools.len().min(LISTED_TOOLS) });
    for tool in listed {
        let length = tool.tokens() as f64 / listed[0].tokens() as f64;
        writeln!(
            out,
            "  {:>7} {} {}",
            thousands(tool.tokens()),
            paint(GOOD, bar(length, BAR_WIDTH)),
            printable(&clip(tool.name(), MAX_NAME_LENGTH))
        )?;
    }
    if !rest.is_empty() {
        let tokens = thousands(rest.iter().map(|tool| tool.tokens()).sum());
        writeln!(
            out,
            "  {tokens:>7} {}",
            paint(DIM, format_args!("in {}, which --verbose lists", counted(rest.len(), "cheaper tool")))
        )?;
    }
    Ok(())
}

fn boilerplate(out: &mut dyn Write, server: &Server, savings: &[Saving]) -> io::Result<()> {
    let total: usize = savings.iter().map(|saving| saving.tokens).sum();
    if total == 0 {
        return Ok(());
    }
    let percent = 100.0 * total as f64 / server.tokens() as f64;
    writeln!(out, "Boilerplate that could go: about {} ({percent:.1}%)", counted(total, "token"))?;
    savings.iter().try_for_each(|saving| {
        writeln!(
            out,
            "  {:>7} in {} ({}×)",
            thousands(saving.tokens),
            printable(&saving.message),
            thousands(saving.count)
        )
    })
}

fn other_items(out: &mut dyn Write, server: &Server) -> io::Result<()> {
    if server.items().next().is_some() {
        writeln!(out, "Apart from the tools:")?;
    }
    for kind in ItemKind::ALL {
        let Some(what) = summary::counted_items(server, kind) else { continue };
        writeln!(out, "  {:>7} in {what}", thousands(server.item_tokens(kind)))?;
    }
    Ok(())
}
