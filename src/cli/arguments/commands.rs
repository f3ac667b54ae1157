//! The flags of each command.

use std::{path::PathBuf, time::Duration};

use clap::{
    Args, ValueEnum,
    builder::{NonEmptyStringValueParser, PathBufValueParser, TypedValueParser},
};

use super::{
    models::Models,
    reports::Reports,
    servers::{Connection, Servers},
    shared::{Format, GateFlags, Inputs, Reading},
    values::{baseline_file, interval, score, within},
};
use crate::{
    config::FailOnImpact,
    lint::pairs,
    report::{DiffFormat, LintFormat, TrialFormat},
    views::Client,
};

#[derive(Args)]
pub(in crate::cli) struct Fix {
    #[command(flatten)]
    pub(in crate::cli) inputs: Inputs,
    /// Show the changes as a diff, and write nothing
    #[arg(long)]
    pub(in crate::cli) diff: bool,
    /// Also apply the fixes that may change a tool's behaviour
    #[arg(long = "unsafe")]
    pub(in crate::cli) allows_unsafe: bool,
    /// Leave the OpenAPI document as it is, and add the fixes to this overlay, which is created if need be
    #[arg(long, value_name = "FILE")]
    pub(in crate::cli) write_overlay: Option<PathBuf>,
    /// The output format
    #[arg(long, default_value = "text")]
    pub(in crate::cli) format: Format,
}

#[derive(Args)]
pub(in crate::cli) struct Watch {
    #[command(flatten)]
    pub(in crate::cli) inputs: Inputs,
    #[command(flatten)]
    pub(in crate::cli) gate: GateFlags,
    /// The output format; with json, each report is lint's JSON on one line
    #[arg(long, default_value = "text")]
    pub(in crate::cli) format: Format,
}

#[derive(Args)]
pub(in crate::cli) struct Lint {
    #[command(flatten)]
    pub(in crate::cli) inputs: Inputs,
    #[command(flatten)]
    pub(in crate::cli) reports: Reports<LintFormat>,
    #[command(flatten)]
    pub(in crate::cli) gate: GateFlags,
    /// Record today's errors and warnings as the baseline
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(baseline_file))]
    pub(in crate::cli) write_baseline: Option<PathBuf>,
}

#[derive(Args)]
pub(in crate::cli) struct Diff {
    /// OLD and NEW. With --against, give the files or folders to compare. With a live server, give only OLD
    #[arg(value_name = "INPUT")]
    pub(in crate::cli) paths: Vec<PathBuf>,
    /// Read the old version from this git revision
    #[arg(long, value_name = "REV")]
    pub(in crate::cli) against: Option<String>,
    /// Pass if there is no old version yet
    #[arg(long)]
    pub(in crate::cli) allow_missing_base: bool,
    /// Fail on changes of this impact or higher [default: breaking]
    #[arg(long, value_name = "IMPACT")]
    pub(in crate::cli) fail_on: Option<FailOnImpact>,
    /// Fail if a server's score falls by more than this
    #[arg(long, value_name = "POINTS", value_parser = score)]
    pub(in crate::cli) max_score_drop: Option<f64>,
    /// Let the changes with these fingerprints pass, because they are intended
    #[arg(long, value_name = "FINGERPRINT", value_delimiter = ',')]
    pub(in crate::cli) accept: Vec<String>,
    #[command(flatten)]
    pub(in crate::cli) reports: Reports<DiffFormat>,
    #[command(flatten)]
    pub(in crate::cli) reading: Reading,
    #[command(flatten)]
    pub(in crate::cli) servers: Servers,
}

#[derive(Args)]
pub(in crate::cli) struct Snapshot {
    /// Write nothing, and fail if the snapshot is stale
    #[arg(long)]
    pub(in crate::cli) check: bool,
    /// Save the list even if the server has no tools and its snapshot has some
    #[arg(long, conflicts_with = "check")]
    pub(in crate::cli) allow_empty: bool,
    /// The format of the report. Note that -o names the snapshot file, not the report
    #[arg(long, default_value = "text")]
    pub(in crate::cli) format: Format,
    #[command(flatten)]
    pub(in crate::cli) servers: Servers,
}

#[derive(Args)]
pub(in crate::cli) struct Probe {
    /// The output format
    #[arg(long, default_value = "text")]
    pub(in crate::cli) format: TrialFormat,
    /// How many requests of each kind to time [default: 20, but a tool is called only once]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub(in crate::cli) iterations: Option<u32>,
    /// How many untimed requests to send first
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    pub(in crate::cli) warmup: u32,
    /// Call this tool, and then again with arguments that it should refuse
    #[arg(long, value_name = "NAME")]
    pub(in crate::cli) tool: Option<String>,
    /// The tool's arguments [default: made from its schema]
    #[arg(long = "args", value_name = "JSON", requires = "tool")]
    pub(in crate::cli) arguments: Option<String>,
    /// Repeat the probe at this interval
    #[arg(long, value_name = "SECONDS", value_parser = interval)]
    pub(in crate::cli) interval: Option<Duration>,
    /// Stop after this many rounds
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub(in crate::cli) count: Option<u64>,
    /// Append each round to this file, as a line of JSON
    #[arg(long, value_name = "FILE")]
    pub(in crate::cli) log: Option<PathBuf>,
    #[command(flatten)]
    pub(in crate::cli) servers: Servers,
}

#[derive(Args)]
pub(in crate::cli) struct Simulate {
    /// A YAML or JSON file of requests, each with the tool that should be picked
    #[arg(long, value_name = "FILE")]
    pub(in crate::cli) cases: PathBuf,
    /// Fail if less than this fraction of the cases passes, from 0 to 1
    #[arg(long, value_name = "FRACTION", value_parser = |text: &str| within(text, 1.0))]
    pub(in crate::cli) min_accuracy: Option<f64>,
    /// Run each case this many times with a model, to find flaky ones
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=100))]
    pub(in crate::cli) repeat: u8,
    /// The output format
    #[arg(long, default_value = "text")]
    pub(in crate::cli) format: TrialFormat,
    #[command(flatten)]
    pub(in crate::cli) inputs: Inputs,
    #[command(flatten)]
    pub(in crate::cli) models: Models,
}

#[derive(Clone, Copy, ValueEnum)]
pub(in crate::cli) enum CasesFormat {
    Yaml,
    Json,
}

#[derive(Args)]
pub(in crate::cli) struct Generate {
    /// How many queries the model writes for each tool, for each pair of similar tools, and that no tool fits
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=20))]
    pub(in crate::cli) queries: u8,
    /// The format of the cases [default: json if the -o file ends in .json, otherwise yaml]
    #[arg(long)]
    pub(in crate::cli) format: Option<CasesFormat>,
    #[command(flatten)]
    pub(in crate::cli) inputs: Inputs,
    #[command(flatten)]
    pub(in crate::cli) models: Models,
}

#[derive(Args)]
pub(in crate::cli) struct Improve {
    /// Also run these cases before and after each suggestion
    #[arg(long, value_name = "FILE")]
    pub(in crate::cli) cases: Option<PathBuf>,
    /// Apply the suggestions that help to the files
    #[arg(long)]
    pub(in crate::cli) write: bool,
    /// Ask about at most this many tools, starting with the lowest score
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..))]
    pub(in crate::cli) limit: u16,
    /// The output format
    #[arg(long, default_value = "text")]
    pub(in crate::cli) format: Format,
    #[command(flatten)]
    pub(in crate::cli) inputs: Inputs,
    #[command(flatten)]
    pub(in crate::cli) models: Models,
}

#[derive(Args)]
pub(in crate::cli) struct Mcp {
    /// The only folder in which the agent may read and write
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub(in crate::cli) root: PathBuf,
}

#[derive(Args)]
pub(in crate::cli) struct Init {
    /// The live server's name in the config [default: the name that the server reports]
    #[arg(long, value_name = "NAME")]
    pub(in crate::cli) server_name: Option<String>,
    /// Start the servers of a client's config, such as .mcp.json, and add each of them
    #[arg(long, value_name = "FILE", conflicts_with_all = ["server_name", "command", "url"])]
    pub(in crate::cli) mcp_config: Option<PathBuf>,
    /// Add only this server of --mcp-config; repeat it for more
    #[arg(long, value_name = "NAME", requires = "mcp_config")]
    pub(in crate::cli) server: Vec<String>,
    #[command(flatten)]
    pub(in crate::cli) connection: Connection,
}

#[derive(Clone, Copy, ValueEnum)]
pub(in crate::cli) enum ShowFormat {
    /// Each tool's description and parameters
    Text,
    /// Every server's tools, and what is unknown about them
    Json,
    /// A plain MCP tool list of one server
    Tools,
    /// One OpenAPI document as JSON, with its overlays applied
    #[value(name = "openapi")]
    OpenApi,
}

#[derive(Args)]
pub(in crate::cli) struct Show {
    #[command(flatten)]
    pub(in crate::cli) inputs: Inputs,
    /// Show the tools as this client sends them to its model, and mark what it changes
    #[arg(long = "as", value_name = "CLIENT")]
    pub(in crate::cli) client: Option<Client>,
    /// The output format
    #[arg(long, default_value = "text")]
    pub(in crate::cli) format: ShowFormat,
}

#[derive(Args)]
pub(in crate::cli) struct Tokens {
    #[command(flatten)]
    pub(in crate::cli) inputs: Inputs,
    /// The output format
    #[arg(long, default_value = "text")]
    pub(in crate::cli) format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
pub(in crate::cli) enum BadgeFormat {
    /// An image that you can commit
    Svg,
    /// JSON for the endpoint badge of shields.io
    Endpoint,
    /// The URL of a static badge at shields.io
    Url,
}

#[derive(Clone, Copy, ValueEnum)]
pub(in crate::cli) enum Metric {
    /// The score; with several servers, the lowest
    Score,
    /// The token cost; with several servers, the sum
    Tokens,
}

#[derive(Args)]
pub(in crate::cli) struct Badge {
    #[command(flatten)]
    pub(in crate::cli) inputs: Inputs,
    /// The format of the badge
    #[arg(long, default_value = "svg")]
    pub(in crate::cli) format: BadgeFormat,
    /// What the badge shows
    #[arg(long, default_value = "score")]
    pub(in crate::cli) metric: Metric,
    /// The text on the left side of the badge
    #[arg(long, value_name = "TEXT", value_parser = NonEmptyStringValueParser::new())]
    pub(in crate::cli) label: Option<String>,
}

#[derive(Args)]
pub(in crate::cli) struct Similar {
    #[command(flatten)]
    pub(in crate::cli) inputs: Inputs,
    /// The output format
    #[arg(long, default_value = "text")]
    pub(in crate::cli) format: Format,
    /// The minimum similarity to list, from 0 (every pair) to 1
    #[arg(long, value_name = "SIMILARITY", default_value_t = pairs::DEFAULT_MIN_SIMILARITY, value_parser = |text: &str| within(text, 1.0))]
    pub(in crate::cli) min: f64,
}

#[derive(Clone, Copy, ValueEnum)]
pub(in crate::cli) enum DocumentFormat {
    Text,
    Json,
    Markdown,
}

#[derive(Args)]
pub(in crate::cli) struct Rules {
    /// A rule to explain, `targets` for the clients' limits, or `test` to run every rule's examples
    pub(in crate::cli) id: Option<String>,
    /// The output format
    #[arg(long, default_value = "text")]
    pub(in crate::cli) format: DocumentFormat,
}
