//! The options that a front end, such as the command line, may set. They take precedence over the config.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use crate::{
    config::{self, Config, FailOn, Gate, Paths},
    files::FileSystem,
    load::Select,
};

#[derive(Clone, Default)]
pub(crate) struct Options {
    pub(crate) config: ConfigChoice,
    /// The config of the MCP client whose servers are inputs.
    pub(crate) client_config: Option<PathBuf>,
    pub(crate) rule_folders: Vec<PathBuf>,
    /// The ids of known targets.
    pub(crate) targets: Vec<String>,
    pub(crate) gate: GateOverrides,
    /// Whether one client uses all the inputs together, even if the config does not name them.
    pub(crate) are_inputs_together: bool,
    pub(crate) baseline: Option<PathBuf>,
    /// An OpenAPI `$ref` may name only files inside this folder. The default is the document's repository.
    pub(crate) reference_root: Option<PathBuf>,
    pub(crate) select: Select,
    /// Whether the job is `fix`, for which `--only` may name rules as well as tools.
    pub(crate) is_fixing: bool,
    /// The name that clients put before each tool's name.
    pub(crate) server_name: Option<String>,
    /// The source code that findings point at.
    pub(crate) sources: Paths,
    /// How long a live server gets to start and to list its tools.
    pub(crate) timeout: Option<Duration>,
    /// Whether the search of a folder also lists the files that it skips. That takes a second pass over each folder.
    pub(crate) lists_unsearched: bool,
}

#[derive(Clone, Default)]
pub(crate) enum ConfigChoice {
    /// The nearest config, from the working folder upward.
    #[default]
    Nearest,
    /// The config in the working folder, if there is one.
    InWorkingFolder,
    /// This file, which must exist.
    Named(PathBuf),
    None,
}

impl ConfigChoice {
    pub(crate) fn file(&self, files: &FileSystem) -> Option<PathBuf> {
        match self {
            Self::Nearest => Config::find(files),
            Self::InWorkingFolder => {
                files.exists(Path::new(config::FILE_NAME)).then(|| config::FILE_NAME.into())
            }
            Self::Named(file) => Some(file.clone()),
            Self::None => None,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct GateOverrides {
    pub(crate) fail_on: Option<FailOn>,
    pub(crate) min_score: Option<f64>,
    pub(crate) max_tokens: Option<usize>,
    pub(crate) max_total_tools: Option<usize>,
    pub(crate) max_total_tokens: Option<usize>,
}

impl GateOverrides {
    pub(super) fn applied_to(self, configured: Gate) -> Gate {
        Gate {
            fail_on: self.fail_on.unwrap_or(configured.fail_on),
            min_score: self.min_score.or(configured.min_score),
            max_tokens: self.max_tokens.or(configured.max_tokens),
            max_total_tools: self.max_total_tools.or(configured.max_total_tools),
            max_total_tokens: self.max_total_tokens.or(configured.max_total_tokens),
        }
    }
}
