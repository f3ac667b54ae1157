//! Writes the JSON output of `snapshot` and `probe`.

use std::{
    collections::BTreeSet,
    io::{self, Write},
};

use serde::Serialize;

use super::{Servers, write};
use crate::{
    live::staleness::{Differences, Drift, SnapshotStatus},
    model::ItemKind,
    probe::Probed,
    report::{ProbeRun, SnapshotRun},
};

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Saved<'a> {
    /// Whether every server was listed, and no snapshot is stale or missing.
    passed: bool,
    #[serde(flatten)]
    servers: Servers<'a, SavedServer<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct SavedServer<'a> {
    source: &'a str,
    /// The path of the snapshot file.
    file: &'a str,
    status: SnapshotStatus,
    tool_count: usize,
    /// The names of the tools that the saved list lacked.
    added: &'a BTreeSet<String>,
    removed: &'a BTreeSet<String>,
    changed: &'a BTreeSet<String>,
    /// The instructions, prompts and resource templates that differ from the saved ones.
    items: Vec<ChangedItem<'a>>,
    /// The kinds of item that the server has, and that the snapshot did not record, as one from toolvet 0.1.0 does not.
    unrecorded: &'a [ItemKind],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ChangedItem<'a> {
    kind: ItemKind,
    /// It is empty for the instructions.
    name: &'a str,
    /// `added`, `removed` or `changed`.
    change: &'static str,
}

fn changed_items(drift: &Drift) -> Vec<ChangedItem<'_>> {
    let mut items: Vec<ChangedItem<'_>> = Vec::new();
    for (&kind, Differences { added, removed, changed }) in &drift.items {
        for (change, names) in [("added", added), ("removed", removed), ("changed", changed)] {
            items.extend(names.iter().map(|name| ChangedItem { kind, name, change }));
        }
    }
    items
}

pub(crate) fn snapshot(out: &mut dyn Write, run: &SnapshotRun<'_>) -> io::Result<()> {
    let servers = run.lists.iter().map(|list| SavedServer {
        source: &list.server.source,
        file: list.file,
        status: list.status,
        tool_count: list.server.tools.len(),
        added: &list.drift.tools.added,
        removed: &list.drift.tools.removed,
        changed: &list.drift.tools.changed,
        items: changed_items(list.drift),
        unrecorded: &list.drift.unrecorded,
    });
    write(out, Saved { passed: run.passed, servers: Servers::new(servers, run.errors) })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Round<'a> {
    /// When the probe began, as an RFC 3339 time in UTC.
    time: &'a str,
    /// Whether every server was reached, and no check failed.
    passed: bool,
    #[serde(flatten)]
    servers: Servers<'a, &'a Probed>,
}

pub(crate) fn probe(out: &mut dyn Write, run: &ProbeRun<'_>) -> io::Result<()> {
    write(
        out,
        Round { time: run.time, passed: run.passed, servers: Servers::new(run.servers.iter(), run.errors) },
    )
}
