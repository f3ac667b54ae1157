//! The keys of `toolvet.toml`. Their doc comments become the descriptions in `schemas/config.schema.json`.

use std::{collections::BTreeMap, path::PathBuf};

use serde::{Deserialize, de::IgnoredAny};

#[cfg(test)]
use super::servers::ServerKeys;
use super::{FailOn, diff::DiffKeys, select::SelectKeys};

// A field that starts with `_` only checks the value's type. The value is read from the tree instead, so that
// an error in it can be given a line and a column.
/// The settings in `toolvet.toml`. Paths are relative to that file.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Keys {
    /// Globs, files or folders to read when no input is given.
    #[serde(default, rename = "files")]
    _files: Vec<String>,
    /// Globs to leave out, even when named on the command line.
    #[serde(default, rename = "exclude")]
    _exclude: Vec<String>,
    /// The clients whose limits are checked. They replace the default targets of the input's format.
    #[serde(default)]
    #[cfg_attr(test, schemars(schema_with = "schema::targets"))]
    pub(super) targets: Vec<String>,
    /// Folders of your own rule files.
    #[serde(default)]
    pub(super) rule_dirs: Vec<PathBuf>,
    /// The server's name, which clients put before each tool's name.
    pub(super) server_name: Option<String>,
    /// A file of known findings, which do not fail the gate.
    pub(super) baseline: Option<PathBuf>,
    /// `lint` fails on findings of this severity or higher. The default is `error`.
    pub(super) fail_on: Option<FailOn>,
    /// `lint` fails if a server's score is lower than this.
    #[cfg_attr(test, schemars(range(min = 0, max = 100)))]
    pub(super) min_score: Option<f64>,
    /// `lint` fails if a server's tools cost more tokens than this.
    pub(super) max_tokens: Option<usize>,
    /// `lint` fails if the servers that are used together have more tools than this in all.
    pub(super) max_total_tools: Option<usize>,
    /// `lint` fails if the tools of the servers that are used together cost more tokens than this in all.
    pub(super) max_total_tokens: Option<usize>,
    /// Settings for each rule: `off`, a severity, or a table of `severity` and options.
    #[serde(default, rename = "rules")]
    #[cfg_attr(test, schemars(schema_with = "schema::rules"))]
    _rules: BTreeMap<String, IgnoredAny>,
    #[serde(default)]
    pub(super) ignore: Vec<IgnoreKeys>,
    #[serde(default)]
    pub(super) select: SelectKeys,
    #[serde(default)]
    pub(super) diff: DiffKeys,
    /// Live servers, by name.
    #[serde(default, rename = "servers")]
    #[cfg_attr(test, schemars(with = "BTreeMap<String, ServerKeys>"))]
    _servers: BTreeMap<String, IgnoredAny>,
}

/// Findings to leave out of the report, the score and the gate.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct IgnoreKeys {
    /// The rule's id.
    pub(super) rule: String,
    /// A glob for the tool's name.
    #[serde(rename = "tool")]
    _tool: Option<String>,
    /// `instructions`, or a glob for the name of a prompt, or the name or URI of a resource or resource template.
    #[serde(rename = "item")]
    _item: Option<String>,
    /// A glob for the parameter's name or path, or the name of a prompt's argument.
    #[serde(rename = "parameter")]
    _parameter: Option<String>,
    /// A note for readers, which SARIF gives as the justification.
    pub(super) reason: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(super) enum Level {
    Off,
    Info,
    Warning,
    Error,
}

/// The parts of the schema that come from the registries, so that an editor can offer their ids.
#[cfg(test)]
mod schema {
    use schemars::{Schema, SchemaGenerator, json_schema};
    use serde_json::{Map, json};

    use super::Level;
    use crate::rules::{Definition, Registry, Target};

    pub(super) fn targets(_: &mut SchemaGenerator) -> Schema {
        let ids: Vec<&String> =
            Target::all().filter(|target| !target.always).map(|target| &target.id).collect();
        json_schema!({"type": "array", "items": {"enum": ids}})
    }

    pub(super) fn rules(generator: &mut SchemaGenerator) -> Schema {
        let level = generator.subschema_for::<Level>();
        let count = json!({"type": "integer", "minimum": 0});
        let setting = |rule: &Definition| {
            let mut table =
                json!({"type": "object", "properties": {"severity": level}, "additionalProperties": false});
            for (name, option) in &rule.options {
                table["properties"][name] = json!({"description": option.about, "type": "integer", "minimum": 0, "default": option.default});
            }
            (rule.id.clone(), json!({"description": rule.summary.trim_end(), "anyOf": [level, table]}))
        };
        let own_table =
            json!({"type": "object", "properties": {"severity": level}, "additionalProperties": count});
        json_schema!({
            "type": "object",
            "properties": Registry::built_in().definitions().map(setting).collect::<Map<_, _>>(),
            "additionalProperties": {"description": "A rule of your own.", "anyOf": [level, own_table]},
        })
    }
}
