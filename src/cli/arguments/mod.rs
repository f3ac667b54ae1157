//! The commands and their flags, and the workspace options that they stand for.

mod choices;
mod commands;
mod models;
mod reports;
mod select;
mod servers;
mod shared;
mod values;

use std::path::{Path, PathBuf};

use clap::{Parser, Subcommand};
pub(super) use commands::*;
pub(super) use reports::Reports;
pub(super) use shared::{Common, Format, Inputs, input, is_standard_input};
use shared::{GateFlags, Reading};

use crate::{
    config::Paths,
    document::Error,
    files::FileSystem,
    load::Select,
    rules::Target,
    workspace::{ConfigChoice, Options},
};

const EXIT_CODES: &str =
    "Exit codes: 0 passed, 1 the gate failed, 2 bad usage, config or input, 3 a server or a provider failed.";

/// Lints, scores and diffs the tool definitions that MCP servers and OpenAPI documents offer to language models.
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = EXIT_CODES)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub(super) command: Command,
    #[command(flatten)]
    pub(super) common: Common,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Report findings, a score and the token cost
    #[command(visible_alias = "check", after_help = format!("Example: toolvet lint tools.json --min-score 70\n\n{EXIT_CODES}"))]
    Lint(Lint),
    /// Check whether a new version breaks agents that were built on the old one
    #[command(
        override_usage = "toolvet diff [OPTIONS] OLD NEW\n       toolvet diff [OPTIONS] --against REV [INPUT]...\n       toolvet diff [OPTIONS] --against REV --server NAME\n       toolvet diff [OPTIONS] OLD -- COMMAND...",
        after_help = format!("Example: toolvet diff --against origin/main tools.json\n\n{EXIT_CODES}")
    )]
    Diff(Diff),
    /// Apply the automatic fixes, and keep the comments and layout of each file
    #[command(after_help = "Example: toolvet fix tools.json --unsafe --diff")]
    Fix(Fix),
    /// Lint again on every save, and show what changed
    #[command(after_help = "Example: toolvet watch tools.json")]
    Watch(Watch),
    /// Print the tools as toolvet reads them
    #[command(after_help = "Example: toolvet show src/server.py --as codex")]
    Show(Show),
    /// Show what each tool costs in tokens, and what could be saved
    #[command(after_help = "Example: toolvet tokens openapi.yaml")]
    Tokens(Tokens),
    /// List the pairs of tools that a model may confuse
    #[command(after_help = "Example: toolvet similar tools.json --min 0.8")]
    Similar(Similar),
    /// Make a badge of the score or of the token cost
    #[command(after_help = "Example: toolvet badge tools.json -o toolvet.svg")]
    Badge(Badge),
    /// List the rules, explain one, or run their examples
    #[command(after_help = "Example: toolvet rules missing-enum")]
    Rules(Rules),
    /// Save a live server's tool list, or fail if the saved one is stale
    #[command(after_help = format!("Example: toolvet snapshot --check\n\n{EXIT_CODES}"))]
    Snapshot(Snapshot),
    /// Check a live server's protocol, latency and health
    #[command(after_help = format!("Example: toolvet probe --tool search_books -- python server.py\n\n{EXIT_CODES}"))]
    Probe(Probe),
    /// Test which tool is picked for each request, by a model or by offline word matching
    #[command(after_help = format!("Example: toolvet simulate --cases cases.yaml --min-accuracy 0.9\n\n{EXIT_CODES}"))]
    Simulate(Simulate),
    /// Draft test cases for simulate; without a model, write a skeleton to fill in
    #[command(after_help = "Example: toolvet gen tools.json -o cases.yaml")]
    Gen(Generate),
    /// Ask a model for better names and descriptions, and show those that help
    #[command(
        after_help = "Example: toolvet improve tools.json --base-url http://localhost:11434/v1 --model NAME"
    )]
    Improve(Improve),
    /// Serve toolvet to a coding agent, as an MCP server over stdio
    #[command(after_help = "Example: toolvet mcp --root .")]
    Mcp(Mcp),
    /// Serve findings and fixes to an editor, as a language server over stdio
    #[command(after_help = "Example: toolvet lsp")]
    Lsp {
        /// Some editors always pass this flag
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Write a config for a live server, a client's servers or the tools in this folder; with none, write a sample
    #[command(after_help = "Example: toolvet init -- uv run server.py")]
    Init(Init),
    /// Print the script that completes commands and flags in a shell
    #[command(
        after_help = "Example: toolvet completions bash > ~/.local/share/bash-completion/completions/toolvet"
    )]
    Completions { shell: clap_complete::Shell },
}

impl Arguments {
    pub(super) fn is_ci(&self) -> bool {
        match &self.command {
            Command::Lint(lint) => lint.reports.ci,
            Command::Diff(diff) => diff.reports.ci,
            _ => false,
        }
    }

    /// Turns the flags into workspace options. An invalid `--sources` is left out, since it changes no
    /// finding. [`Self::sources`] returns the error for that flag.
    pub(super) fn options(&self) -> Result<Options, Error> {
        let (common, reading, gate) = (&self.common, self.reading(), self.gate());
        let known_target = |id: &String| match Target::find(id.trim()) {
            Ok(target) => Ok(target.id.clone()),
            Err(message) => Err(Error::usage("--target", message)),
        };
        Ok(Options {
            config: self.config_choice(),
            client_config: self.client_config().map(Path::to_owned),
            rule_folders: common.rules.clone(),
            targets: common.target.iter().map(known_target).collect::<Result<_, _>>()?,
            gate: gate.map(GateFlags::overrides).unwrap_or_default(),
            are_inputs_together: gate.is_some_and(GateFlags::is_about_set) || self.client_config().is_some(),
            baseline: gate.and_then(|gate| gate.baseline.clone()),
            reference_root: reading.and_then(|reading| reading.root.clone()),
            select: self.select()?,
            is_fixing: matches!(self.command, Command::Fix(_)),
            server_name: reading.and_then(|reading| reading.server_name.clone()),
            sources: self.sources().unwrap_or_default(),
            timeout: common.timeout,
            lists_unsearched: common.verbose,
        })
    }

    fn select(&self) -> Result<Select, Error> {
        let Some(reading) = self.reading() else { return Ok(Select::default()) };
        let mut select = reading.choosing.select()?;
        select.overlays.ignores_extends = !select.overlays.paths.is_empty() && self.names_one_file();
        if let Command::Fix(fix) = &self.command {
            select.overlays.destination = fix.write_overlay.clone();
        }
        Ok(select)
    }

    /// Whether the only input is one file, or two versions of one.
    fn names_one_file(&self) -> bool {
        let (paths, expected): (&[PathBuf], usize) = match &self.command {
            Command::Diff(diff) => (&diff.paths, if diff.against.is_some() { 1 } else { 2 }),
            _ => (self.inputs().map_or(&[], |inputs| &inputs.paths), 1),
        };
        paths.len() == expected && !paths.iter().any(|path| FileSystem::default().is_folder(path))
    }

    pub(super) fn config_choice(&self) -> ConfigChoice {
        self.common.config.clone().map_or(ConfigChoice::Nearest, ConfigChoice::Named)
    }

    pub(super) fn sources(&self) -> Result<Paths, Error> {
        Paths::new("--sources", self.reading().map_or(&[], |reading| &reading.sources))
    }

    pub(super) fn client_config(&self) -> Option<&Path> {
        match &self.command {
            Command::Diff(Diff { servers, .. })
            | Command::Snapshot(Snapshot { servers, .. })
            | Command::Probe(Probe { servers, .. }) => servers.mcp_config.as_deref(),
            Command::Init(init) => init.mcp_config.as_deref(),
            _ => self.inputs()?.servers.mcp_config.as_deref(),
        }
    }

    fn reading(&self) -> Option<&Reading> {
        match &self.command {
            Command::Diff(diff) => Some(&diff.reading),
            _ => Some(&self.inputs()?.reading),
        }
    }

    fn inputs(&self) -> Option<&Inputs> {
        match &self.command {
            Command::Lint(Lint { inputs, .. })
            | Command::Fix(Fix { inputs, .. })
            | Command::Watch(Watch { inputs, .. })
            | Command::Show(Show { inputs, .. })
            | Command::Tokens(Tokens { inputs, .. })
            | Command::Similar(Similar { inputs, .. })
            | Command::Badge(Badge { inputs, .. })
            | Command::Simulate(Simulate { inputs, .. })
            | Command::Gen(Generate { inputs, .. })
            | Command::Improve(Improve { inputs, .. }) => Some(inputs),
            Command::Diff(_)
            | Command::Rules(_)
            | Command::Snapshot(_)
            | Command::Probe(_)
            | Command::Mcp(_)
            | Command::Lsp { .. }
            | Command::Init(_)
            | Command::Completions { .. } => None,
        }
    }

    fn gate(&self) -> Option<&GateFlags> {
        match &self.command {
            Command::Lint(Lint { gate, .. }) | Command::Watch(Watch { gate, .. }) => Some(gate),
            _ => None,
        }
    }
}
