//! The `diff` command.

use super::{
    arguments::{self, input, is_standard_input},
    delivery,
    exit::Exit,
    session::Session,
};
use crate::{
    config::Config,
    document::Error,
    text::display::counted,
    workspace::{DiffGateOverrides, DiffRequest, LiveVersions, Versions},
};

pub(super) fn diff(mut session: Session<'_>, arguments: &arguments::Diff) -> Result<Exit, Error> {
    delivery::claim(&mut session.claims, &arguments.reports)?;
    session.claims.protect(session.workspace.settings_and_overlays())?;
    let (workspace, output) = (&session.workspace, session.output);
    let request = DiffRequest {
        versions: versions(arguments, &workspace.config)?,
        allows_missing_base: arguments.allow_missing_base,
    };
    let sides = workspace.load_sides(&request, &mut |servers| session.capture(servers))?;
    output.warn_of(&sides.old.warnings);
    for side in [&sides.old, &sides.new] {
        session.claims.protect_inputs(side)?;
    }
    // The user cannot change an old revision, so do not list what toolvet left unchecked there.
    if arguments.against.is_none() {
        session.list_unchecked(&sides.old);
    }
    session.list_unchecked(&sides.new);

    let overrides = DiffGateOverrides {
        fail_on: arguments.fail_on,
        max_score_drop: arguments.max_score_drop,
        accepted: &arguments.accept,
    };
    let outcome = workspace.diff(&sides, overrides);
    output.fail_with(&outcome.errors);
    let is_delivered = delivery::deliver(&session, &arguments.reports, &outcome);
    output.warn_of(&outcome.warnings);
    let has_snapshot =
        sides.new.servers.iter().any(|server| workspace.config.server_of(&server.id).is_some());
    let is_unchanged = outcome.release.changes().next().is_none();
    if matches!(request.versions, Versions::Revision { .. }) && has_snapshot && is_unchanged {
        session.inform("only the snapshot was read; `--live` compares the server as it is now");
    }
    Ok(if is_delivered { Exit::of(&outcome.errors, outcome.passed) } else { Exit::CouldNotRun })
}

fn versions(arguments: &arguments::Diff, config: &Config) -> Result<Versions, Error> {
    let (paths, servers) = (&arguments.paths, arguments.servers.named(config)?);
    let piped = paths.iter().filter(|path| is_standard_input(path)).count();
    if piped > 0 && arguments.against.is_some() {
        return Err(Error::usage("--against", "standard input has no earlier version in git; name a file"));
    }
    if piped > 1 {
        return Err(Error::usage("diff", "only one side can be standard input"));
    }
    if !servers.is_empty() {
        return Ok(Versions::Live(LiveVersions {
            servers,
            old: paths.iter().map(|path| input(path)).collect(),
            revision: arguments.against.clone(),
            has_every_server: arguments.servers.are_all_named(),
        }));
    }
    match (&arguments.against, &paths[..]) {
        (Some(name), _) => Ok(Versions::Revision { name: name.clone(), paths: paths.clone() }),
        (None, [old, new]) => Ok(Versions::Files { old: input(old), new: input(new) }),
        (None, _) => {
            let found = counted(paths.len(), "input");
            Err(Error::usage("diff", format!("give OLD and NEW, or `--against REV`; found {found}")))
        }
    }
}
