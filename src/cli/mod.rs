//! Arguments in, exit code out.

mod arguments;
mod baseline;
mod claims;
mod commands;
mod diff;
mod fix;
mod init;
mod lint;
mod output;
mod reports;
mod run;
mod watch;

use std::{io, process::ExitCode};

use anstream::ColorChoice;
use arguments::{Arguments, Command};
use clap::Parser;
use output::{Destination, Output};
use run::Run;

use crate::{document::Error, model::Severity, report::github};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    Passed = 0,
    GateFailed = 1,
    CouldNotRun = 2,
    Incomplete = 3,
}

impl Exit {
    fn of(errors: &[Error], passed: bool) -> Self {
        match (errors, passed) {
            ([], true) => Self::Passed,
            ([], false) => Self::GateFailed,
            _ => Self::CouldNotRun,
        }
    }
}

/// Runs the `toolvet` command line on this process's arguments.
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
    let run = || Run::new(&common, &output);
    let outcome = match &command {
        Command::Lint(arguments) => run().and_then(|run| lint::lint(run, arguments)),
        Command::Diff(arguments) => run().and_then(|run| diff::diff(run, arguments)),
        Command::Fix(arguments) => run().and_then(|run| fix::fix(run, arguments)),
        Command::Watch(arguments) => watch::watch(&common, arguments, &output),
        Command::Tokens(arguments) => run().and_then(|run| commands::tokens(&run, arguments)),
        Command::Similar(arguments) => run().and_then(|run| commands::similar(&run, arguments)),
        Command::Badge(arguments) => run().and_then(|run| commands::badge(run, arguments)),
        Command::Rules(arguments) => run().and_then(|run| commands::rules(&run, arguments)),
        Command::Init => init::init(&output),
        Command::Completions { shell } => commands::completions(*shell, &output),
    };
    let exit = outcome.unwrap_or_else(|error| {
        output.complain(Severity::Error, &error);
        if is_ci && reports::is_in_github_actions() {
            // With standard error gone, there is nowhere left to say so.
            let _ = github::failure(&mut io::stderr(), &error);
        }
        Exit::CouldNotRun
    });
    ExitCode::from(exit as u8)
}
