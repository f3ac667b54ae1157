//! Writes the JSON output of `fix`.

use std::io::{self, Write};

use serde::Serialize;

use super::{Servers, write};
use crate::{
    fix::{Figures, Note},
    report::FixOutcome,
};

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Repaired<'a> {
    /// Whether `--diff` was given, so that nothing was written.
    preview: bool,
    #[serde(flatten)]
    servers: Servers<'a, FixedServer<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct FixedServer<'a> {
    source: &'a str,
    before: Figures,
    after: Figures,
    fixes: Vec<ListedFix<'a>>,
    /// The fixes that were tried and not kept.
    withheld: Vec<ListedFix<'a>>,
    /// How many more fixes `--unsafe` would add.
    unsafe_fixes: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ListedFix<'a> {
    /// A rule's id, or `boilerplate`.
    rule: &'a str,
    tool: Option<&'a str>,
    summary: &'a str,
    safe: bool,
    file: String,
    /// Why the fix was withheld.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
}

pub(crate) fn fix(out: &mut dyn Write, run: &FixOutcome) -> io::Result<()> {
    let servers = run.servers.iter().map(|server| FixedServer {
        source: &server.source,
        before: server.figures[0],
        after: server.figures[1],
        fixes: server.applied.iter().map(|note| listed(note, None)).collect(),
        withheld: server.withheld.iter().map(|(note, reason)| listed(note, Some(reason))).collect(),
        unsafe_fixes: server.unsafe_fixes,
    });
    write(out, Repaired { preview: run.is_preview, servers: Servers::new(servers, &run.errors) })
}

fn listed<'a>(note: &'a Note, reason: Option<&'a str>) -> ListedFix<'a> {
    let Note { rule, tool, summary, is_safe, file, .. } = note;
    ListedFix { rule, tool: tool.as_deref(), summary, safe: *is_safe, file: file.to_string(), reason }
}
