//! Reads the config's `[select]`.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::{
    document::{Error, Node},
    load::{Criterion, Mark, Overlays, Pattern, Select},
    model::Converter,
};

/// The tools that you ship. A tool must match one entry of each key that is given.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct SelectKeys {
    /// Globs for the tools' names, or for OpenAPI also their `operationId`s.
    #[serde(default, rename = "only")]
    _only: Vec<String>,
    /// Globs for the names of the tools to leave out.
    #[serde(default, rename = "skip")]
    _skip: Vec<String>,
    /// The tags of the OpenAPI operations.
    #[serde(default, rename = "tags")]
    _tags: Vec<String>,
    /// Globs for the paths of the OpenAPI operations.
    #[serde(default, rename = "paths")]
    _paths: Vec<String>,
    /// The HTTP methods of the OpenAPI operations.
    #[serde(default, rename = "methods")]
    _methods: Vec<String>,
    /// The marks in an OpenAPI document that choose, name and describe its operations.
    #[serde(default)]
    marks: Vec<Mark>,
    /// The OpenAPI overlays to apply, in order, before the operations are chosen.
    #[serde(default)]
    overlays: Vec<PathBuf>,
    /// The program that makes the tools of an OpenAPI document.
    converter: Option<Converter>,
}

/// `config` is the root of the config, which is in `folder`.
pub(super) fn read(keys: SelectKeys, config: Node<'_>, folder: &Path) -> Result<Select, Error> {
    let mut patterns: Vec<Pattern> = Vec::new();
    for criterion in Criterion::ALL {
        for node in config.get("select").into_iter().flat_map(|table| table.items_at(criterion.key())) {
            patterns.push(Pattern::new(criterion, node.read()?, |cause| node.error(cause))?);
        }
    }
    let paths = keys.overlays.iter().map(|path| folder.join(path)).collect();
    let overlays = Overlays { paths, ..Overlays::default() };
    Ok(Select { patterns, overlays, marks: keys.marks, converter: keys.converter })
}
