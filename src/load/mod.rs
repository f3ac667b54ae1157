//! Loads tool files, OpenAPI documents and source code into servers.

mod code;
mod dump;
mod entries;
mod hints;
mod inputs;
mod notice;
mod openapi;
mod search;
mod select;
mod shape;
mod split;
mod tool_list;
mod triage;

use std::path::PathBuf;

pub(crate) use code::{SourceReading, all_sources, asks_for_capture, is_built, is_test, with_package};
pub(crate) use inputs::{Input, Loaded, load_all};
pub(crate) use notice::Notice;
pub(crate) use openapi::overlay::{Overlays, check_overlay};
pub(crate) use search::{Exclusions, has_tool_extension, is_candidate, literal_start, matching_files};
pub(crate) use select::{Criterion, Mark, Pattern, Select, split_list};
use shape::Shape;
pub(crate) use split::Splitter;

use crate::{
    document::{Cause, Error, Node, Source, Tree},
    files::FileSystem,
    model::Server,
    text::display::thousands,
};

pub(crate) const MAX_TOOLS: usize = 100_000;
/// The key that marks a file as a snapshot. Its value has the version of the snapshot format.
pub(crate) const SNAPSHOT_KEY: &str = "_toolvet";
pub(crate) const SNAPSHOT_VERSION: u32 = 1;

#[derive(Clone, Default)]
pub(crate) struct Options {
    /// The folder that file references may not leave. By default this is the document's repository.
    pub(crate) root: Option<PathBuf>,
    pub(crate) exclusions: Exclusions,
    /// Which operations of an OpenAPI document become tools. Other servers are loaded whole.
    pub(crate) select: Select,
    pub(crate) files: FileSystem,
    /// Whether a search also reports what it skips, which needs a second pass over each folder.
    pub(crate) is_verbose: bool,
}

pub(crate) fn load_source(source: Source, options: &Options) -> Result<Server, Error> {
    let mut tree = Tree::default();
    let roots = tree.add_stream(source)?;
    let shape = shape::detect(&tree, &roots).map_err(|mismatch| mismatch.error)?;
    build(tree, shape, options)
}

fn build(tree: Tree, shape: Shape, options: &Options) -> Result<Server, Error> {
    let id = tree.sources()[0].id.clone();
    match shape {
        Shape::OpenApi(root) => openapi::load(id, tree, root, options),
        Shape::Tools(list) => tool_list::load(id, tree, list),
    }
}

fn check_tool_count(count: usize, place: Node<'_>) -> Result<(), Error> {
    if count > MAX_TOOLS {
        let message = format!("the server is past the limit of {} tools", thousands(MAX_TOOLS));
        return Err(place.error(Cause::PastLimit(message)));
    }
    Ok(())
}
