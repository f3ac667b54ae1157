//! The `snapshot` command.

use std::path::Path;

use super::{
    arguments::{self, Format},
    exit::Exit,
    output::{Destination, Output},
    session::Session,
};
use crate::{
    config::LiveServer,
    document::{Cause, Error},
    report::{SavedList, SnapshotRun, json, text},
    workspace::{SnapshotMode, TakenSnapshot, flaw_warnings, listing_failures},
};

pub(super) fn snapshot(session: &Session<'_>, arguments: &arguments::Snapshot) -> Result<Exit, Error> {
    let workspace = &session.workspace;
    let servers = arguments.servers.named_or_all(&workspace.config)?;
    let named_file = match (&session.output.to, &servers[..]) {
        (Destination::File(path), [_]) => Some(path.as_path()),
        (Destination::File(_), _) => {
            return Err(Error::usage(
                "--output",
                "it takes the snapshot of one server; choose one with `--server`",
            ));
        }
        (_, [only]) if only.entry.is_none() && !arguments.check => return print(session, only),
        _ => None,
    };
    let files: Vec<&Path> =
        servers.iter().map(|server| file_of(server, named_file)).collect::<Result<_, _>>()?;
    let mode = match (arguments.check, arguments.allow_empty) {
        (true, _) => SnapshotMode::Check,
        (_, true) => SnapshotMode::SaveEvenIfEmpty,
        _ => SnapshotMode::Save,
    };
    let mut snapshots: Vec<TakenSnapshot> = Vec::new();
    let mut errors: Vec<Error> = Vec::new();
    for ((server, file), list) in servers.iter().zip(files).zip(session.capture(&servers)) {
        match workspace.snapshot(server, file, mode, list) {
            Ok(mut taken) => {
                errors.append(&mut taken.errors);
                snapshots.push(taken);
            }
            Err(error) => errors.push(error),
        }
    }
    snapshots.iter().for_each(|taken| session.output.warn_of(&taken.warnings));
    session.output.fail_with(&errors);

    let lists = snapshots.iter().map(|TakenSnapshot { file, status, drift, saved, live, .. }| {
        let diff =
            saved.as_ref().filter(|_| drift.is_stale()).map(|saved| workspace.linter.diff(saved, live));
        SavedList { server: live, file, status: *status, drift, diff }
    });
    let exit = Exit::of(&errors, snapshots.iter().all(|taken| !taken.status.fails()));
    let result = SnapshotRun { lists: lists.collect(), errors: &errors, passed: exit == Exit::Passed };
    // `--output` names the snapshot, so the report always goes to standard output.
    let output = Output { to: Destination::StandardOutput, color: session.output.color };
    match arguments.format {
        Format::Text => output.styled(|out| text::snapshot::write(out, &result, session.detail))?,
        Format::Json => output.plain(|out| json::snapshot(out, &result))?,
    }
    Ok(exit)
}

fn file_of<'a>(server: &'a LiveServer, named: Option<&'a Path>) -> Result<&'a Path, Error> {
    let configured = server.entry.as_ref().map(|entry| entry.snapshot.as_path());
    named
        .or(configured)
        .ok_or_else(|| server.error(Cause::Usage, "name the file of its snapshot with `-o FILE`"))
}

fn print(session: &Session<'_>, server: &LiveServer) -> Result<Exit, Error> {
    let capture = session.capture_one(server)?;
    // Check that toolvet can load the list before printing it.
    capture.load(server.id())?;
    session.output.warn_of(&flaw_warnings(server, &capture));
    listing_failures(server, &capture).for_each(|(_, failure)| session.output.warn_of(&[failure]));
    session.output.plain(|out| out.write_all(capture.text().as_bytes()))?;
    Ok(Exit::Passed)
}
