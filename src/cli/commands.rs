//! The commands that need only one function.

use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;

use super::{
    Exit,
    arguments::{self, BadgeFormat, Format, Metric},
    output::Output,
    run::Run,
};
use crate::{
    document::Error,
    lint::{pairs::Pairs, savings},
    model::Server,
    report::{badge::Badge, json, text},
};

pub(super) fn tokens(run: &Run<'_>, arguments: &arguments::Tokens) -> Result<Exit, Error> {
    let loaded = run.load(&arguments.inputs)?;
    let servers: Vec<_> = loaded.servers.iter().map(|server| (server, savings::find(server))).collect();
    match arguments.format {
        Format::Text => run.output.styled(|out| text::tokens::write(out, &servers, run.detail))?,
        Format::Json => run.output.plain(|out| json::tokens(out, &servers, &loaded.errors))?,
    }
    Ok(Exit::of(&loaded.errors, true))
}

pub(super) fn similar(run: &Run<'_>, arguments: &arguments::Similar) -> Result<Exit, Error> {
    let loaded = run.load(&arguments.inputs)?;
    let servers: Vec<Pairs<'_>> =
        loaded.servers.iter().map(|server| Pairs::find(server, arguments.min)).collect();
    match arguments.format {
        Format::Text => {
            run.output.styled(|out| text::similar::write(out, &servers, arguments.min, run.detail))?
        }
        Format::Json => run.output.plain(|out| json::similar(out, &servers, &loaded.errors))?,
    }
    Ok(Exit::of(&loaded.errors, true))
}

pub(super) fn badge(run: &Run<'_>, arguments: &arguments::Badge) -> Result<Exit, Error> {
    let loaded = run.load(&arguments.inputs)?;
    let label = arguments.label.as_deref();
    let badge = match arguments.metric {
        Metric::Tokens => Some(Badge::tokens(loaded.servers.iter().map(Server::tokens).sum(), label)),
        Metric::Score => (run.lint(&loaded.servers).into_iter())
            .min_by(|a, b| a.score().total_cmp(&b.score()))
            .map(|lowest| Badge::score(lowest.scores.server, label)),
    };
    // A badge cannot say that it stands for only some of the inputs.
    let Some(badge) = badge.filter(|_| loaded.errors.is_empty()) else {
        return Ok(Exit::of(&loaded.errors, false));
    };
    run.output.plain(|out| match arguments.format {
        BadgeFormat::Svg => badge.svg(out),
        BadgeFormat::Endpoint => badge.endpoint(out),
        BadgeFormat::Url => badge.url(out),
    })?;
    Ok(Exit::Passed)
}

pub(super) fn completions(shell: Shell, output: &Output) -> Result<Exit, Error> {
    // The generator would panic on a closed pipe.
    let mut script: Vec<u8> = Vec::new();
    clap_complete::generate(shell, &mut arguments::Arguments::command(), "toolvet", &mut script);
    output.plain(|out| out.write_all(&script))?;
    Ok(Exit::Passed)
}
