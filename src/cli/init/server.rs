//! Runs `init` for a live server: writes a config with the server's entry, and the server's first snapshot.

use super::{
    entry,
    new_files::{check_free, create},
    source_globs,
};
use crate::{
    cli::{exit::Exit, session::Session},
    config::{FILE_NAME, LiveServer, snapshot_name},
    document::{Cause, Error},
    live::Secrets,
    text::{
        display::{code, counted, listed, printable},
        words::portable_name,
    },
    workspace::{flaw_warnings, listing_failures},
};

const MAX_NAME_LENGTH: usize = 40;

const NEXT_STEPS: &str = "
Next, commit both files. Then:
  toolvet lint                        see the findings, from the snapshot and without the server
  toolvet snapshot                    save the list again after a change; --check fails if it is stale
  toolvet diff --against HEAD --live  see whether a change breaks an agent
  toolvet watch --live                restart and lint on every save
  toolvet probe                       check the protocol and the latency";

pub(super) fn init(session: &Session<'_>, live: &LiveServer, name: Option<&str>) -> Result<Exit, Error> {
    let files = &session.workspace.files;
    let endpoint = session.workspace.endpoint(live)?;
    if Secrets::of(&endpoint.address).are_in_address {
        let message = "this holds a secret, which does not belong in a config; pass it in an environment variable, or if it is no secret, write the `[servers.NAME]` table yourself";
        return Err(live.error(Cause::Usage, message));
    }
    let capture = session.capture_one(live)?;
    let server = capture.load(live.id())?;
    session.output.warn_of(&flaw_warnings(live, &capture));
    listing_failures(live, &capture).for_each(|(_, failure)| session.output.warn_of(&[failure]));
    let name = short_name(name.or(server.name.as_deref()).unwrap_or_default());
    let snapshot = snapshot_name(&name);
    check_free(files, &snapshot)?;
    let (sources, located) = source_globs::propose(files, &server, &live.sources.sources(files).0);
    let table = entry::table(&name, &endpoint, &sources, &snapshot);
    create(files, &snapshot, &capture.text())?;
    create(files, FILE_NAME, &entry::config_with(&[table]))?;
    let origins = match located {
        0 => "Found none of them in source code here. If you have it, name it under `sources`.".to_owned(),
        _ => format!(
            "Found {located} of them in {}.",
            printable(&listed(sources.iter().map(|glob| code(glob))))
        ),
    };
    let tools = counted(server.tools.len(), "tool");
    session.output.plain(|out| {
        writeln!(
            out,
            "The server {} has {tools}. {origins}\nWrote {FILE_NAME} and {snapshot}.\n{NEXT_STEPS}",
            code(&name)
        )
    })?;
    Ok(Exit::Passed)
}

/// Makes a name for the config from the name that the server reports, such as `library` from `@acme/library`.
fn short_name(announced: &str) -> String {
    let name = portable_name(announced.rsplit('/').next().unwrap_or_default()).to_ascii_lowercase();
    let name = name[..name.floor_char_boundary(MAX_NAME_LENGTH)].trim_matches(['_', '-']);
    if name.is_empty() { "server" } else { name }.to_owned()
}
