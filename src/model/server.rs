//! A server: its tools, its other items, and the tree that they are written in.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::{
    ActionOutcome, Component, ConversionFault, Converter, Format, ItemSection, LiveServerFiles, Origins,
    SourceCode, Tool, ToolData, Unchosen, api_fields::ApiObject,
};
use crate::document::{Node, NodeId, SourceId, Tree};

/// The part of a server that a finding belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Owner {
    Server,
    Tool(usize),
    Component(usize),
}

/// A `$ref` in an OpenAPI document that the loader could not follow.
pub(crate) struct BrokenReference {
    pub(crate) node: NodeId,
    pub(crate) owner: Owner,
    pub(crate) cause: super::reference::Unresolved,
}

/// A part of an OpenAPI document that was meant to be a tool or a parameter, but cannot be converted.
pub(crate) struct UnusablePart {
    pub(crate) node: NodeId,
    pub(crate) owner: Owner,
    pub(crate) cause: String,
    /// The names of the parameters or methods at fault.
    pub(crate) places: Vec<String>,
}

/// A part of an input that no rule checks. This is not a fault, and only `--verbose` reports it.
#[derive(Clone, Copy)]
pub(crate) struct Skipped {
    pub(crate) node: NodeId,
    pub(crate) reason: &'static str,
}

/// A list of tools that a model is offered together.
pub struct Server {
    pub(crate) id: SourceId,
    /// The id as reports show it.
    pub(crate) source: String,
    /// The server's name, if it is known. Clients put it before each tool's name.
    pub(crate) name: Option<String>,
    /// Whether the user gave the name. Otherwise it is the server's own, and a client's config may have another.
    pub(crate) is_name_given: bool,
    pub(crate) format: Format,
    /// What made the tools of an OpenAPI document. Any other server has the default.
    pub(crate) converter: Converter,
    pub(crate) tree: Tree,
    /// The list of tools, where a finding about the whole server is placed.
    pub(crate) list: NodeId,
    pub(crate) tools: Vec<ToolData>,
    pub(crate) unchosen: Unchosen,
    /// The actions of the OpenAPI overlays that were applied.
    pub(crate) action_outcomes: Vec<ActionOutcome>,
    pub(crate) item_sections: Vec<ItemSection>,
    pub(crate) components: Vec<Component>,
    pub(crate) broken_references: Vec<BrokenReference>,
    pub(crate) unusable_parts: Vec<UnusablePart>,
    pub(crate) conversion_faults: Vec<ConversionFault>,
    pub(crate) api_objects: Vec<ApiObject>,
    /// The security schemes of an OpenAPI document, by name.
    pub(crate) security_schemes: FxHashMap<String, NodeId>,
    pub(crate) skipped: Vec<Skipped>,
    /// The `nextCursor`, which is present when the list is only one page of a longer list.
    pub(crate) next_cursor: Option<NodeId>,
    /// Whether the tools came from a live server or its snapshot, so that they can be changed only in the
    /// source code.
    pub(crate) is_captured: bool,
    /// Present if the tools were read from source code.
    pub(crate) code: Option<Box<SourceCode>>,
    pub(crate) origins: Origins,
    pub(crate) live_files: Option<Box<LiveServerFiles>>,
}

impl Server {
    pub(crate) fn new(id: SourceId, format: Format, tree: Tree, list: NodeId, tools: Vec<ToolData>) -> Self {
        Self {
            source: id.to_string(),
            id,
            name: None,
            is_name_given: false,
            format,
            converter: Converter::Default,
            tree,
            list,
            tools,
            unchosen: Unchosen::default(),
            action_outcomes: Vec::new(),
            item_sections: Vec::new(),
            components: Vec::new(),
            broken_references: Vec::new(),
            unusable_parts: Vec::new(),
            conversion_faults: Vec::new(),
            api_objects: Vec::new(),
            security_schemes: FxHashMap::default(),
            skipped: Vec::new(),
            next_cursor: None,
            is_captured: false,
            code: None,
            origins: Origins::default(),
            live_files: None,
        }
    }

    /// The file or folder that the server was read from.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The tools, in source order.
    pub fn tools(&self) -> impl ExactSizeIterator<Item = Tool<'_>> {
        (0..self.tools.len()).map(|index| self.tool(index))
    }

    /// The `o200k_base` tokens of all tools together.
    pub fn tokens(&self) -> usize {
        self.tools().map(Tool::tokens).sum()
    }

    /// The source under which a baseline records a finding. If each tool has its own file, a server with one tool is
    /// named after that file, and a server with more tools after their folder. So that adding a second tool does not
    /// invalidate the baseline, a finding about a tool is recorded under the tool's own file.
    pub(crate) fn baseline_source<'a>(&'a self, node: Node<'a>, is_about_tool: bool) -> &'a SourceId {
        let has_own_file = is_about_tool && !self.format.is_one_document() && self.live_files.is_none();
        // The id of source code depends on which folder was named, but its files do not.
        if has_own_file || self.code.is_some() { &node.source().id } else { self.identity() }
    }

    /// Every source under which a baseline could record a finding of this server.
    pub(crate) fn baseline_sources(&self) -> impl Iterator<Item = &SourceId> {
        let tool_files = if self.format.is_one_document() { &[] } else { self.tree.sources() };
        tool_files.iter().map(|source| &source.id).chain([self.identity()])
    }

    /// The source that identifies the server. For a live server in the config, this is its snapshot.
    pub(crate) fn identity(&self) -> &SourceId {
        self.live_files.as_ref().map_or(&self.id, |live_files| &live_files.snapshot_id)
    }

    /// The files that the definitions were read from.
    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        let parsed = if self.code.is_some() { &[] } else { self.tree.sources() };
        let code = self.code.iter().flat_map(|code| &code.files).map(PathBuf::as_path);
        parsed.iter().filter_map(|source| source.id.path()).chain(code)
    }

    /// The local files that broken `$ref`s name. Creating such a file may repair the reference.
    pub(crate) fn missing_files(&self) -> impl Iterator<Item = PathBuf> {
        self.broken_references.iter().filter_map(|broken| {
            let node = self.node(broken.node);
            let (address, _) = super::reference::split(node.as_str().or(node.str_at("$ref"))?);
            let is_local_file = !address.is_empty() && !address.contains("//");
            let base = if node.is_in_overlay() { self.document() } else { node };
            base.source().id.path().filter(|_| is_local_file).map(|file| file.with_file_name(&*address))
        })
    }

    /// The formats in which the tools reach a client or a model's API.
    pub(crate) fn sent_as(&self) -> &[Format] {
        self.code.as_ref().map_or(std::slice::from_ref(&self.format), |code| &code.sent_as)
    }

    /// Source code does not settle every detail of what is served, such as the keys that a newer SDK adds.
    pub(crate) fn has_estimated_tokens(&self) -> bool {
        self.code.is_some()
    }

    /// Whether a fix can be written to the server's files. A snapshot would only be overwritten.
    pub(crate) fn is_editable(&self) -> bool {
        !self.is_captured
    }

    /// The root of an OpenAPI document's first file.
    pub(crate) fn document(&self) -> Node<'_> {
        let list = self.node(self.list);
        list.ancestors().last().unwrap_or(list)
    }

    pub(crate) fn tool(&self, index: usize) -> Tool<'_> {
        Tool { server: self, index }
    }

    pub(crate) fn node(&self, id: NodeId) -> Node<'_> {
        self.tree.node(id)
    }
}

impl std::fmt::Debug for Server {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Server").field("source", &self.source).finish_non_exhaustive()
    }
}
