//! The small commands, each of which is one function: `tokens`, `similar`, `badge`, `mcp`, `lsp` and
//! `completions`.

use std::{
    env,
    io::{self, BufReader},
    path::Path,
};

use clap::CommandFactory;
use clap_complete::Shell;

use super::{
    arguments::{self, Arguments, BadgeFormat, Format, Metric},
    exit::Exit,
    output::Output,
    session::Session,
};
use crate::{
    document::{Cause, Error, SourceId},
    files::{FileSystem, resolve},
    lint::{pairs::Pairs, savings},
    lsp, mcp,
    report::{badge::Badge, json, text},
    workspace::ConfigChoice,
};

pub(super) fn tokens(session: &Session<'_>, arguments: &arguments::Tokens) -> Result<Exit, Error> {
    let loaded = session.load(&arguments.inputs)?;
    let servers: Vec<_> = loaded.servers.iter().map(|server| (server, savings::find(server))).collect();
    match arguments.format {
        Format::Text => session.output.styled(|out| text::tokens::write(out, &servers, session.detail))?,
        Format::Json => session.output.plain(|out| json::tokens(out, &servers, &loaded.errors))?,
    }
    Ok(Exit::of(&loaded.errors, true))
}

pub(super) fn similar(session: &Session<'_>, arguments: &arguments::Similar) -> Result<Exit, Error> {
    let loaded = session.load(&arguments.inputs)?;
    let servers: Vec<Pairs<'_>> =
        loaded.servers.iter().map(|server| Pairs::find(server, arguments.min)).collect();
    match arguments.format {
        Format::Text => {
            session.output.styled(|out| text::similar::write(out, &servers, arguments.min, session.detail))?
        }
        Format::Json => session.output.plain(|out| json::similar(out, &servers, &loaded.errors))?,
    }
    Ok(Exit::of(&loaded.errors, true))
}

pub(super) fn badge(session: &Session<'_>, arguments: &arguments::Badge) -> Result<Exit, Error> {
    let loaded = session.load(&arguments.inputs)?.without_copies_in_code();
    let label = arguments.label.as_deref();
    let badge = match arguments.metric {
        Metric::Tokens => Some(Badge::tokens(&loaded.servers, label)),
        Metric::Score => (session.workspace.reports(&loaded.servers).into_iter())
            .min_by(|a, b| a.score().total_cmp(&b.score()))
            .map(|lowest| Badge::score(lowest.scores.server, label)),
    };
    // If an input could not be read, write no badge, because a badge cannot show that it is incomplete.
    let Some(badge) = badge.filter(|_| loaded.errors.is_empty()) else {
        return Ok(Exit::of(&loaded.errors, false));
    };
    session.output.plain(|out| match arguments.format {
        BadgeFormat::Svg => badge.svg(out),
        BadgeFormat::Endpoint => badge.endpoint(out),
        BadgeFormat::Url => badge.url(out),
    })?;
    Ok(Exit::Passed)
}

pub(super) fn mcp(all: &Arguments, arguments: &arguments::Mcp) -> Result<Exit, Error> {
    let unusable = |error: io::Error| {
        Error::in_file(&arguments.root, Cause::Unreadable(format!("cannot be the root: {error}")))
    };
    env::set_current_dir(&arguments.root).map_err(unusable)?;
    let files = FileSystem::default().confined_to(Path::new(".")).map_err(unusable)?;
    mcp::serve(files, all.options()?, io::stdin().lock(), io::stdout().lock())?;
    Ok(Exit::Passed)
}

pub(super) fn lsp(all: &Arguments) -> Result<Exit, Error> {
    let mut options = all.options()?;
    if let ConfigChoice::Named(file) = &mut options.config {
        FileSystem::default().open(file)?;
        *file = resolve(file);
    }
    let was_shut_down = lsp::serve(options, BufReader::new(io::stdin()), io::stdout().lock())
        .map_err(|error| Error::unwritable(SourceId::Named("standard output".to_owned()), &error))?;
    // The protocol asks for exit code 1 if the editor leaves without a shutdown.
    Ok(Exit::of(&[], was_shut_down))
}

pub(super) fn completions(shell: Shell, output: &Output) -> Result<Exit, Error> {
    // Generate into memory first, because `clap_complete` would panic on a closed pipe.
    let mut script: Vec<u8> = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "toolvet", &mut script);
    output.plain(|out| out.write_all(&script))?;
    Ok(Exit::Passed)
}
