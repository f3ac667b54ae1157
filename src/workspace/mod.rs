//! A workspace holds a config, its rules and a file system, and runs jobs on them such as lint, diff and fix.
//!
//! Every front end, such as the command line and the MCP server, calls this layer, so that all reach the same
//! verdict. The layer prints nothing and parses no arguments: each job returns a typed outcome, and the front
//! end decides how to show it.

mod baseline;
mod diff;
mod fix;
mod inputs;
mod lint;
mod live;
mod options;
mod overlays;
mod project;
mod select;
mod set;
mod snapshot;
mod sources;
mod views;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

pub(crate) use baseline::{BaselineComparison, BaselinePlan, Recording};
pub(crate) use diff::{DiffGateOverrides, DiffOutcome, DiffRequest, LiveVersions, Versions};
pub(crate) use fix::FixOutcome;
pub(crate) use inputs::Inputs;
pub(crate) use lint::LintOutcome;
pub(crate) use live::{Capturer, leak_warnings};
pub(crate) use options::{ConfigChoice, GateOverrides, Options};
pub(crate) use project::{Problem, Project, Root};
pub(crate) use snapshot::{SnapshotMode, TakenSnapshot, flaw_warnings, listing_failures};

use crate::{
    config::Config,
    document::{Cause, Error},
    files::FileSystem,
    lint::Linter,
    load::Notice,
    rules,
};

pub(crate) struct Workspace {
    pub(crate) files: FileSystem,
    pub(crate) linter: Arc<Linter>,
    /// The config, with the gate and the choice of tools in `options` applied. Its rule settings are in `linter` instead.
    pub(crate) config: Config,
    pub(crate) config_file: Option<PathBuf>,
    pub(crate) options: Options,
    /// The rules that `fix --only` names.
    pub(crate) rules_to_fix: Vec<String>,
}

impl Workspace {
    /// Reads the config and the rule files. The inputs are read later, by each job.
    pub(crate) fn open(files: FileSystem, mut options: Options) -> Result<Self, Error> {
        rules::prepare();
        let mut linter = Linter::default();
        for folder in &options.rule_folders {
            linter.registry.add_folder(&files, folder)?;
        }
        let config_file = options.config.file(&files);
        let mut config = match &config_file {
            Some(file) => Config::read(files.open(file)?, &files, &mut linter.registry)?,
            None => Config::default(),
        };
        linter.registry.check_references()?;
        config.gate = options.gate.applied_to(config.gate);
        let rules_to_fix = select::take_rules_to_fix(&mut options, &linter.registry);
        config.select = options.select.over(config.select);
        linter.settings = std::mem::take(&mut config.settings);
        linter.settings.token_budget = config.gate.max_tokens;
        if !options.targets.is_empty() {
            linter.settings.targets = options.targets.clone();
        }
        Ok(Self { files, linter: Arc::new(linter), config, config_file, options, rules_to_fix })
    }

    /// A notice for each entry of a rule folder that toolvet skipped, such as a subfolder.
    pub(crate) fn unread_rule_files(&self) -> impl Iterator<Item = Notice> {
        let reason = "only the visible YAML files directly in a folder of rules are read";
        let notice =
            |path: &PathBuf| Notice::info(Error::in_file(path, Cause::PassedOver(reason.to_owned())));
        self.linter.registry.skipped_files.iter().map(notice)
    }

    /// The files of the team's own rules.
    pub(crate) fn rule_files(&self) -> impl Iterator<Item = &Path> {
        self.linter.registry.custom_rules().filter_map(|rule| rule.source.path())
    }

    /// toolvet's config and the client's.
    pub(crate) fn config_files(&self) -> impl Iterator<Item = &Path> {
        [&self.config_file, &self.options.client_config].into_iter().filter_map(Option::as_deref)
    }

    /// The rule files, the configs and the baselines.
    pub(crate) fn settings_files(&self) -> impl Iterator<Item = &Path> {
        let baselines = [&self.config.baseline, &self.options.baseline];
        self.rule_files().chain(self.config_files()).chain(baselines.into_iter().filter_map(Option::as_deref))
    }

    /// An overlay is the user's file even in a run that has no document for it.
    pub(crate) fn settings_and_overlays(&self) -> impl Iterator<Item = &Path> {
        self.settings_files().chain(self.config.select.overlays.paths.iter().map(PathBuf::as_path))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::{document::SourceId, files::UnsavedTexts, load::Input};

    const TOOLS: &str = r#"{"tools": [{"name": "find_tree", "inputSchema": {"type": "object"}}]}"#;

    /// What an editor needs: the config, a rule, the tools and the source code all come from unsaved text.
    #[test]
    fn every_kind_of_file_is_read_as_unsaved_text() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        fs::create_dir(path("rules")).unwrap();
        fs::write(path("toolvet.toml"), "not a config").unwrap();
        let mut unsaved = UnsavedTexts::default();
        for (name, text) in [
            (
                "toolvet.toml",
                "rule-dirs = ['rules']\n[servers.orchard]\ncommand = ['none']\nsources = ['*.py']",
            ),
            ("rules/a.yaml", "id: a/never\non: tool\nassert: {field: name, matches: '^x'}\nmessage: no"),
            ("orchard.tools.json", TOOLS),
            ("server.py", "import fastmcp\nmcp = fastmcp.FastMCP()\n@mcp.tool\ndef find_tree(): ..."),
        ] {
            unsaved.insert(&SourceId::file(path(name)), text.into());
        }
        let options = Options { config: ConfigChoice::Named(path("toolvet.toml")), ..Options::default() };
        let workspace = Workspace::open(FileSystem::default().with_unsaved(&unsaved), options).unwrap();

        let loaded = workspace.load_files(&[Input::Path(path("orchard.tools.json"))]);
        let outcome = workspace.lint(&loaded, &BaselinePlan::default()).unwrap();
        let (report, _) = &outcome.servers[0];
        let finding = report.findings.iter().find(|finding| finding.rule == "a/never").unwrap();
        assert_eq!(finding.place().source.id, SourceId::file(path("server.py")));
        assert!(!outcome.passed);
    }
}
