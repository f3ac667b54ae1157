//! Reads the config file, `toolvet.toml`, and the configs of MCP clients.

mod clients;
mod diff;
mod former;
mod ignores;
mod keys;
mod paths;
mod select;
mod servers;
mod settings;

use std::path::{Path, PathBuf};

pub(crate) use clients::ClientConfig;
pub(crate) use diff::{DiffGate, FailOnImpact, ImpactPolicy, ImpactSetting};
pub(crate) use former::{FormerInputs, former_select};
pub(crate) use ignores::ignore_entry;
use ignores::{Ignore, Ignores};
pub(crate) use keys::Keys;
use keys::Level;
pub(crate) use paths::Paths;
pub(crate) use servers::{LiveServer, SNAPSHOT_ENDING, snapshot_name};
pub(crate) use settings::{FailOn, Gate, RuleSetting, Settings};

use crate::{
    document::{Cause, Error, Node, Source, SourceId, Tree},
    files::{FileSystem, resolve},
    load::{Exclusions, Select},
    model::Severity,
    rules::{Definition, Registry, Target},
    text::display::code,
};

pub(crate) const FILE_NAME: &str = "toolvet.toml";

#[derive(Default)]
pub(crate) struct Config {
    pub(crate) settings: Settings,
    pub(crate) gate: Gate,
    pub(crate) diff_gate: DiffGate,
    pub(crate) server_name: Option<String>,
    pub(crate) baseline: Option<PathBuf>,
    pub(crate) exclusions: Exclusions,
    pub(crate) select: Select,
    /// The folder that paths in the config are relative to.
    folder: PathBuf,
    files: Paths,
    pub(crate) servers: Vec<LiveServer>,
}

impl Config {
    /// The nearest `toolvet.toml` from the working folder upward, as a relative path.
    pub(crate) fn find(files: &FileSystem) -> Option<PathBuf> {
        let here = std::env::current_dir().ok()?;
        pathdiff::diff_paths(Self::find_above(files, &here)?, here)
    }

    /// The nearest `toolvet.toml` from this absolute folder upward.
    pub(crate) fn find_above(files: &FileSystem, folder: &Path) -> Option<PathBuf> {
        folder.ancestors().map(|above| above.join(FILE_NAME)).find(|file| files.is_file(file))
    }

    /// Reads a config, and adds the rules in its `rule-dirs` to the registry, because the config's settings
    /// may name those rules.
    pub(crate) fn read(source: Source, files: &FileSystem, registry: &mut Registry) -> Result<Self, Error> {
        let folder = source.id.path().and_then(Path::parent).unwrap_or(Path::new("")).to_owned();
        let mut tree = Tree::default();
        let root = tree.add_toml(source)?;
        let root = tree.node(root);
        let keys: Keys = root.read()?;
        for rules in &keys.rule_dirs {
            registry.add_folder(files, &folder.join(rules))?;
        }
        for target in root.items_at("targets") {
            Target::find(target.read()?).map_err(|cause| target.error(cause))?;
        }
        if let Some(node) = root.get("min-score") {
            Gate::check_score(node.read()?).map_err(|cause| node.error(cause))?;
        }
        let rule = |(id, node): (&str, Node<'_>)| {
            let definition = registry.find(id).map_err(|cause| node.error(cause))?;
            Ok((id.to_owned(), rule_setting(definition, node)?))
        };
        let servers = root.entries_at("servers").map(|entry| LiveServer::read(entry, &folder));
        let servers: Vec<LiveServer> = servers.collect::<Result<_, _>>()?;
        servers::check_snapshots(&servers)?;
        let ignores = keys.ignore.into_iter().zip(root.items_at("ignore"));
        let ignores = ignores.map(|(keys, node)| Ignore::read(keys, node, registry));
        Ok(Self {
            settings: Settings {
                token_budget: keys.max_tokens,
                targets: keys.targets,
                rules: root.entries_at("rules").map(rule).collect::<Result<_, Error>>()?,
                ignores: Ignores::new(ignores.collect::<Result<_, _>>()?),
                impacts: ImpactPolicy::read(root)?,
            },
            gate: Gate {
                fail_on: keys.fail_on.unwrap_or_default(),
                min_score: keys.min_score,
                max_tokens: keys.max_tokens,
                max_total_tools: keys.max_total_tools,
                max_total_tokens: keys.max_total_tokens,
            },
            diff_gate: DiffGate::read(keys.diff, root)?,
            server_name: keys.server_name,
            baseline: keys.baseline.map(|file| folder.join(file)),
            exclusions: paths::exclusions(&folder, root)?,
            select: select::read(keys.select, root, &folder)?,
            files: Paths::read(&folder, root.items_at("files"))?,
            servers,
            folder,
        })
    }

    /// The folder that a run without inputs covers.
    pub(crate) fn scope(&self) -> &Path {
        if self.files.is_empty() && self.servers.is_empty() { Path::new(".") } else { &self.folder }
    }

    /// The files and folders that contain everything that a run without inputs reads.
    pub(crate) fn roots(&self, files: &FileSystem) -> Vec<PathBuf> {
        let roots = [self.files.roots(files), self.snapshots()].concat();
        if roots.is_empty() { vec![".".into()] } else { roots }
    }

    pub(crate) fn snapshots(&self) -> Vec<PathBuf> {
        self.servers.iter().flat_map(|server| &server.entry).map(|entry| entry.snapshot.clone()).collect()
    }

    fn server_named(&self, name: &str) -> Option<&LiveServer> {
        self.servers.iter().find(|server| server.entry.as_ref().is_some_and(|entry| entry.name == name))
    }

    /// The server whose snapshot this file is.
    pub(crate) fn server_of(&self, source: &SourceId) -> Option<&LiveServer> {
        if self.servers.is_empty() {
            return None;
        }
        let file = resolve(source.path()?);
        self.servers
            .iter()
            .find(|server| server.entry.as_ref().is_some_and(|entry| resolve(&entry.snapshot) == file))
    }

    /// The paths that the `files` key names, and the servers' snapshots. Also returns an error for each entry
    /// that matches nothing.
    pub(crate) fn inputs(&self, files: &FileSystem) -> (Vec<PathBuf>, Vec<Error>) {
        let (mut paths, mut errors) = self.files.find(files);
        for server in &self.servers {
            let Some(entry) = &server.entry else { continue };
            // A server that is configured only for `probe` needs no snapshot, if `exclude` names that file.
            if files.exists(&entry.snapshot) || self.exclusions.cover(files, &entry.snapshot) {
                paths.push(entry.snapshot.clone());
            } else {
                let file = code(&entry.snapshot.to_string_lossy());
                let message = format!(
                    "there is no snapshot {file}; run `toolvet snapshot`, pass `--live`, or name that file under `exclude`"
                );
                errors.push(server.error(Cause::Unreadable, &message));
            }
        }
        (paths, errors)
    }
}

/// Reads a rule's setting, which is `"off"`, a severity, or a table of `severity` and options.
fn rule_setting(rule: &Definition, node: Node<'_>) -> Result<RuleSetting, Error> {
    let level_node = if node.is_object() { node.get("severity") } else { Some(node) };
    let level: Option<Level> = level_node.map(Node::read).transpose()?;
    let options = node.entries().filter(|(key, _)| *key != "severity");
    Ok(RuleSetting {
        is_off: matches!(level, Some(Level::Off)),
        severity: level.and_then(|level| match level {
            Level::Off => None,
            Level::Info => Some(Severity::Info),
            Level::Warning => Some(Severity::Warning),
            Level::Error => Some(Severity::Error),
        }),
        options: options
            .map(|(name, value)| Ok((name.to_owned(), rule.read_option(name, value, &["severity"])?)))
            .collect::<Result<_, Error>>()?,
    })
}
