//! Arguments in, exit code out.

mod arguments;
mod baseline;
mod capture;
mod claims;
mod commands;
mod diff;
mod edits;
mod fix;
mod improve;
mod init;
mod lint;
mod mcp;
mod models;
mod output;
mod probe;
mod progress;
mod reports;
mod rules;
mod run;
mod servers;
mod simulate;
mod snapshot;
mod watch;

use std::{io, process::ExitCode};

use anstream::ColorChoice;
use arguments::{Arguments, Command};
use clap::Parser;
use output::{Destination, Output};
use run::Run;

use crate::{document::Error, report::github};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    Passed = 0,
    GateFailed = 1,
    CouldNotRun = 2,
    Incomplete = 3,
}

impl Exit {
    fn of(errors: &[Error], passed: bool) -> Self {
        let of_error = |error: &Error| if error.is_incomplete { Self::Incomplete } else { Self::CouldNotRun };
        errors.iter().map(of_error).fold(if passed { Self::Passed } else { Self::GateFailed }, Self::worse)
    }

    fn worse(self, other: Self) -> Self {
        [Self::CouldNotRun, Self::Incomplete, Self::GateFailed]
            .into_iter()
            .find(|exit| [self, other].contains(exit))
            .unwrap_or(Self::Passed)
    }
}

/// Runs the command line on this process's arguments. It is for the binary alone, and no part of the API.
#[doc(hidden)]
pub fn main() -> ExitCode {
    let Arguments { command, common } = Arguments::parse();
    let is_ci = match &command {
        Command::Lint(lint) => lint.reports.ci,
        Command::Diff(diff) => diff.reports.ci,
        _ => false,
    };
    let color = match common.color {
        clap::ColorChoice::Always => ColorChoice::Always,
        clap::ColorChoice::Auto if !is_ci => ColorChoice::Auto,
        _ => ColorChoice::Never,
    };
    let output =
        Output { to: common.output.as_deref().map_or(Destination::StandardOutput, Destination::of), color };
    let run = || Run::new(&common, &output).map(|run| Run { is_ci, ..run });
    let outcome = match &command {
        Command::Lint(arguments) => run().and_then(|run| lint::lint(run, arguments)),
        Command::Diff(arguments) => run().and_then(|run| diff::diff(run, arguments)),
        Command::Fix(arguments) => run().and_then(|run| fix::fix(run, arguments)),
        Command::Watch(arguments) => watch::watch(&common, arguments, &output),
        Command::Tokens(arguments) => run().and_then(|run| commands::tokens(&run, arguments)),
        Command::Similar(arguments) => run().and_then(|run| commands::similar(&run, arguments)),
        Command::Badge(arguments) => run().and_then(|run| commands::badge(&run, arguments)),
        Command::Rules(arguments) => run().and_then(|run| rules::rules(&run, arguments)),
        Command::Snapshot(arguments) => run().and_then(|run| snapshot::snapshot(&run, arguments)),
        Command::Probe(arguments) => run().and_then(|run| probe::probe(run, arguments)),
        Command::Simulate(arguments) => run().and_then(|run| simulate::simulate(&run, arguments)),
        Command::Gen(arguments) => run().and_then(|run| simulate::generate(&run, arguments)),
        Command::Improve(arguments) => run().and_then(|run| improve::improve(&run, arguments)),
        Command::Mcp(arguments) => mcp::mcp(&common, arguments, &output),
        Command::Init(arguments) => init::init(&common, arguments, &output),
        Command::Completions { shell } => commands::completions(*shell, &output),
    };
    let exit = outcome.unwrap_or_else(|error| {
        output.fail(&error);
        if is_ci && reports::is_in_github_actions() {
            // With standard error gone, there is nowhere left to say so.
            let _ = github::failure(&mut io::stderr(), &error);
        }
        Exit::of(&[error], false)
    });
    ExitCode::from(exit as u8)
}
