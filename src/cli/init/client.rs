//! Runs `init` for a client's config: writes a config with an entry for each server, and the first snapshots.

use super::{
    entry,
    new_files::{check_free, create},
    rehearsal::rehearse,
    shareable,
};
use crate::{
    cli::{exit::Exit, session::Session},
    config::{ClientConfig, FILE_NAME, LiveServer, SNAPSHOT_ENDING},
    document::{Cause, Error},
    files::FileSystem,
    live::{Capture, Endpoint, Secrets},
    text::display::{code, counted, listed, printable},
    workspace::{flaw_warnings, listing_failures},
};

const NEXT_STEPS: &str = "
Next, commit these files. Then:
  toolvet lint              see the findings, from the snapshots and without the servers
  toolvet snapshot --check  fail if a server has changed
  toolvet snapshot          save the servers as they are now";

/// A server that answered, ready to be written.
struct Pinned {
    table: String,
    snapshot: String,
    text: String,
    tool_count: usize,
    notes: Vec<String>,
}

/// The lines that offer the clients' configs of this folder, or `None` if it has none.
pub(super) fn offer(files: &FileSystem, command: &str) -> Option<String> {
    let found = ClientConfig::find(files);
    let commands: String =
        found.iter().map(|file| format!("\n  toolvet {command} --mcp-config {file}")).collect();
    let names = listed(found.iter().map(|&file| file.to_owned()));
    (!found.is_empty()).then(|| {
        format!("Found MCP servers in {names}, and started none. If you trust their commands, run:{commands}")
    })
}

/// A server that fails is left out, and the others are still written.
pub(super) fn init(session: &Session<'_>, servers: &[LiveServer]) -> Result<Exit, Error> {
    let files = &session.workspace.files;
    let mut pinned: Vec<Pinned> = Vec::new();
    let mut errors: Vec<Error> = Vec::new();
    for (server, capture) in servers.iter().zip(session.capture(servers)) {
        match capture.and_then(|capture| pin(session, server, &capture)) {
            Ok(server) => pinned.push(server),
            Err(error) => errors.push(error),
        }
    }
    session.output.fail_with(&errors);
    if pinned.is_empty() {
        return Ok(Exit::of(&errors, true));
    }
    let mut lines: Vec<String> = Vec::new();
    for Pinned { snapshot, text, tool_count, notes, .. } in &pinned {
        if check_free(files, snapshot).is_ok() {
            create(files, snapshot, text)?;
            lines.push(format!("Wrote {snapshot}, with {}.", counted(*tool_count, "tool")));
        } else {
            lines.push(format!("Kept {snapshot}, which exists already."));
        }
        lines.extend(notes.iter().map(|note| format!("  {}", printable(note))));
    }
    let tables: Vec<String> = pinned.into_iter().map(|server| server.table).collect();
    create(files, FILE_NAME, &entry::config_with(&tables))?;
    let left_out = match errors.len() {
        0 => String::new(),
        count => format!(" It leaves out {}; see above.", counted(count, "server")),
    };
    lines.push(format!("Wrote {FILE_NAME}, with {}.{left_out}", counted(tables.len(), "server")));
    session.output.plain(|out| writeln!(out, "{}\n{NEXT_STEPS}", lines.join("\n")))?;
    Ok(Exit::of(&errors, true))
}

fn pin(session: &Session<'_>, server: &LiveServer, capture: &Capture) -> Result<Pinned, Error> {
    let entry = server.entry.as_ref().expect("a client's server has an entry");
    let snapshot = entry.snapshot.to_string_lossy().into_owned();
    let name = snapshot.strip_suffix(SNAPSHOT_ENDING).unwrap_or(&snapshot);
    let endpoint = session.workspace.endpoint(server)?;
    let mut shareable = shareable::of(name, &endpoint.address).ok_or_else(|| {
        let message = "its command or URL holds a secret, which does not belong in a config; pin it with `toolvet snapshot --mcp-config FILE`";
        server.error(Cause::Usage, message)
    })?;
    let capture = &rehearse(&endpoint, capture, &mut shareable);
    // The server may also find a secret by itself, as in a `.env` file.
    let text = Secrets::of(&endpoint.address).without(&capture.text());
    session.output.warn_of(&flaw_warnings(server, capture));
    listing_failures(server, capture).for_each(|(_, failure)| session.output.warn_of(&[failure]));
    if name != entry.name {
        shareable.notes.push(format!("the server {} is named {}", code(&entry.name), code(name)));
    }
    if !entry.tool_filter.is_empty() {
        shareable
            .notes
            .push("it has all of its tools; only `--mcp-config` applies the client's filter".to_owned());
    }
    Ok(Pinned {
        table: entry::table(name, &Endpoint { address: shareable.address, ..endpoint }, &[], &snapshot),
        text,
        tool_count: capture.load(server.id())?.tools.len(),
        notes: shareable.notes,
        snapshot,
    })
}
