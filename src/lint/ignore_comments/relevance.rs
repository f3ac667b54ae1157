//! Decides whether a run has seen enough to call a comment unused.

use std::{collections::BTreeSet, ops::Range};

use rustc_hash::FxHashSet;

use super::{
    file::Comment,
    intervals::Intervals,
    spots::{CommentedFiles, Spot},
};
use crate::{
    document::{Node, NodeId},
    model::{Schema, Tool, api_fields::SHAREABLE_SECTIONS},
};

pub(super) struct Relevance {
    /// Where the parts of the server are written.
    loaded: BTreeSet<Spot>,
    /// The ranges that belong to this server alone, including what is no part of a tool, such as a function's body.
    owned: Intervals<()>,
    /// Where the values are that source code does not show, and the tools that have them.
    unknown: BTreeSet<Spot>,
}

impl Relevance {
    pub(super) fn new(files: &CommentedFiles<'_>) -> Self {
        let server = files.server;
        let mut visited: FxHashSet<NodeId> = FxHashSet::default();
        let mut loaded: BTreeSet<Spot> = files.of_node(server.node(server.list)).collect();
        let mut unknown: BTreeSet<Spot> = BTreeSet::new();
        let mut owned: Vec<Range<Spot>> = owned_documents(files);
        for tool in server.tools() {
            loaded.extend(parts_of(tool, &mut visited).into_iter().flat_map(|part| files.of_node(part)));
            loaded.extend(files.of_registration(tool));
            owned.extend(files.definitions_of(tool));
            for value in tool.data().unknowns.iter().filter(|_| server.code.is_some()) {
                let outer_pointers = value.pointer.rmatch_indices('/').map(|(at, _)| &value.pointer[..at]);
                let mut pointers = [value.pointer.as_str()].into_iter().chain(outer_pointers);
                let holder = pointers.find_map(|pointer| tool.node().at_pointer(pointer));
                let nodes = holder.into_iter().chain([server.node(value.place)]);
                unknown.extend(nodes.flat_map(|node| files.of_node(node)).chain(files.of_tool(tool)));
            }
        }
        for item in server.items() {
            loaded.extend(
                item.node.descendants().flat_map(|part| files.of_node(part)).chain(files.of_item(item)),
            );
            for value in item.unknowns() {
                unknown.extend(files.of_node(server.node(value.place)).chain(files.of_item(item)));
            }
        }
        unknown
            .extend(server.unknown_items().iter().flat_map(|&(_, place)| files.of_node(server.node(place))));
        unknown.extend(server.unknown_tools().iter().flat_map(|&place| files.of_node(server.node(place))));
        Self { loaded, unknown, owned: Intervals::new(owned.into_iter().map(|range| (range, ())).collect()) }
    }

    /// Whether the comment is about this server. If not, it may be for one that this run did not load.
    pub(super) fn is_loaded(&self, file: usize, comment: &Comment<'_>) -> bool {
        comment.scopes.is_empty()
            || self.owned.holding(Spot { file, offset: comment.start }).is_some()
            || holds_any(&self.loaded, file, comment)
    }

    /// Whether the comment covers something unknown, which may have the fault.
    pub(super) fn covers_unknown(&self, file: usize, comment: &Comment<'_>) -> bool {
        holds_any(&self.unknown, file, comment)
    }
}

fn holds_any(spots: &BTreeSet<Spot>, file: usize, comment: &Comment<'_>) -> bool {
    comment.scopes.iter().any(|scope| spots.range(Spot::range(file, &scope.span)).next().is_some())
}

/// The nodes of the tool and of the components that it reaches, except those that were visited before.
fn parts_of<'a>(tool: Tool<'a>, visited: &mut FxHashSet<NodeId>) -> Vec<Node<'a>> {
    let mut parts: Vec<Node<'a>> = Vec::new();
    let schemas = [tool.input_schema(), tool.output_schema()].into_iter().flatten();
    let mut pending: Vec<(Node<'a>, Option<Schema<'a>>)> = vec![(tool.node(), None)];
    pending.extend(schemas.map(|root| (root.node, Some(root))));
    while let Some((node, root)) = pending.pop() {
        if visited.insert(node.id()) {
            let target =
                root.and_then(|root| root.with_node(node).shared_target()).map(|(target, _)| target.node);
            let children = node.items().chain(node.entries().map(|(_, value)| value));
            pending.extend(children.chain(target).map(|child| (child, root)));
            parts.push(node);
        }
    }
    parts
}

/// A whole tool list, or an OpenAPI document's main file without the components that other documents may use.
fn owned_documents(files: &CommentedFiles<'_>) -> Vec<Range<Spot>> {
    let server = files.server;
    let shares_files = server.code.is_some() || server.has_unchosen_tools();
    let sources = if shares_files { &[] } else { server.tree.sources() };
    let is_api = server.format.shares_definitions();
    let mut owned: Vec<Range<Spot>> = Vec::new();
    for source in sources.iter().take(if is_api { 1 } else { usize::MAX }) {
        let Some(file) = files.index_of(source) else { continue };
        let outline = &files.all[file].outline;
        let sections =
            server.document().entries().filter(|(key, _)| is_api && SHAREABLE_SECTIONS.contains(key));
        let sections = sections.filter(|(_, section)| !section.is_in_overlay());
        let mut start = 0;
        for section in sections.filter_map(|(_, section)| outline.definition_at(section.span().start)) {
            owned.push(Spot::range(file, &(start..section.span.start)));
            start = section.span.end;
        }
        owned.push(Spot::range(file, &(start..source.text.len())));
    }
    owned
}
