//! The flags that several commands share.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use clap::{Args, ColorChoice, ValueEnum};

use super::{
    select::Choosing,
    servers::Servers,
    values::{score, seconds},
};
use crate::{
    config::{Config, FailOn},
    document::Error,
    load::Input,
    report::Detail,
    workspace::{self, GateOverrides},
};

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub(in crate::cli) struct Common {
    /// Write the result to a file
    #[arg(short, long, global = true, value_name = "FILE")]
    pub(in crate::cli) output: Option<PathBuf>,
    /// Use this config, not the nearest toolvet.toml
    #[arg(long, global = true, value_name = "FILE")]
    pub(in crate::cli) config: Option<PathBuf>,
    /// Check against these clients' limits, not the format's defaults
    #[arg(long, global = true, value_name = "A,B", value_delimiter = ',')]
    pub(in crate::cli) target: Vec<String>,
    /// Add the rule files in a folder
    #[arg(long, global = true, value_name = "DIR")]
    pub(in crate::cli) rules: Vec<PathBuf>,
    /// How long to wait for a live server to list its tools [default: 30], or for a model to answer [default: 120]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub(in crate::cli) timeout: Option<Duration>,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub(in crate::cli) color: ColorChoice,
    /// Print one line for each error and warning (with --verbose, for each note too), and no summary
    #[arg(short, long, global = true)]
    pub(in crate::cli) quiet: bool,
    /// List everything, `info` findings included
    #[arg(short, long, global = true)]
    pub(in crate::cli) verbose: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub(in crate::cli) enum Format {
    Text,
    Json,
}

#[derive(Args)]
pub(in crate::cli) struct Inputs {
    /// Tool files, source files, folders, or - for standard input [default: the config's files and snapshots, or this folder]
    #[arg(value_name = "INPUT")]
    pub(in crate::cli) paths: Vec<PathBuf>,
    #[command(flatten)]
    pub(in crate::cli) reading: Reading,
    #[command(flatten)]
    pub(in crate::cli) servers: Servers,
}

#[derive(Args)]
pub(in crate::cli) struct Reading {
    /// An OpenAPI `$ref` or an import may only name files inside this folder [default: the input's repository]
    #[arg(long, value_name = "DIR")]
    pub(in crate::cli) root: Option<PathBuf>,
    /// The server's name, which some clients put in front of each tool's name
    #[arg(long, value_name = "NAME")]
    pub(in crate::cli) server_name: Option<String>,
    /// Point findings at this source code: a glob, a file or a folder; repeat it for more
    #[arg(long, value_name = "GLOB")]
    pub(in crate::cli) sources: Vec<String>,
    #[command(flatten)]
    pub(in crate::cli) choosing: Choosing,
}

#[derive(Args)]
pub(in crate::cli) struct GateFlags {
    /// Fail on findings of this severity or higher [default: error]
    #[arg(long, value_name = "SEVERITY")]
    pub(in crate::cli) fail_on: Option<FailOnSeverity>,
    /// Fail if a server scores below this
    #[arg(long, value_name = "SCORE", value_parser = score)]
    pub(in crate::cli) min_score: Option<f64>,
    /// Fail if a server's tools cost more tokens than this
    #[arg(long, value_name = "TOKENS")]
    pub(in crate::cli) max_tokens: Option<usize>,
    /// Check the inputs as a set that one client uses, as --mcp-config and the config's inputs are checked
    #[arg(long)]
    pub(in crate::cli) together: bool,
    /// Fail if a set of servers has more tools than this in all
    #[arg(long, value_name = "TOOLS")]
    pub(in crate::cli) max_total_tools: Option<usize>,
    /// Fail if the tools of a set of servers cost more tokens than this in all
    #[arg(long, value_name = "TOKENS")]
    pub(in crate::cli) max_total_tokens: Option<usize>,
    /// Fail only on findings that are not in this baseline
    #[arg(long, value_name = "FILE")]
    pub(in crate::cli) baseline: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(in crate::cli) enum FailOnSeverity {
    Error,
    Warning,
    Never,
}

impl Common {
    pub(in crate::cli) fn detail(&self) -> Detail {
        Detail { is_quiet: self.quiet, is_verbose: self.verbose }
    }
}

impl Inputs {
    pub(in crate::cli) fn resolve(&self, config: &Config) -> Result<workspace::Inputs, Error> {
        let files = self.paths.iter().map(|path| input(path)).collect();
        Ok(workspace::Inputs { files, servers: self.servers.named(config)? })
    }
}

impl GateFlags {
    pub(super) fn is_about_set(&self) -> bool {
        self.together || self.max_total_tools.is_some() || self.max_total_tokens.is_some()
    }

    pub(in crate::cli) fn overrides(&self) -> GateOverrides {
        let fail_on = self.fail_on.map(|severity| match severity {
            FailOnSeverity::Error => FailOn::Error,
            FailOnSeverity::Warning => FailOn::Warning,
            FailOnSeverity::Never => FailOn::Never,
        });
        GateOverrides {
            fail_on,
            min_score: self.min_score,
            max_tokens: self.max_tokens,
            max_total_tools: self.max_total_tools,
            max_total_tokens: self.max_total_tokens,
        }
    }
}

pub(in crate::cli) fn input(path: &Path) -> Input {
    if is_standard_input(path) { Input::Stdin } else { Input::Path(path.to_owned()) }
}

pub(in crate::cli) fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}
