//! The tools that the user's choice leaves out of a server.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Route, Server, api_fields::SHAREABLE_SECTIONS};
use crate::document::{Node, NodeId};

pub(crate) struct UnchosenTool {
    pub(crate) name: String,
    /// The tool's object, or its OpenAPI operation.
    pub(crate) node: NodeId,
    pub(crate) route: Option<Route>,
}

#[derive(Default)]
pub(crate) struct Unchosen {
    pub(crate) tools: Vec<UnchosenTool>,
    /// The path items of an OpenAPI document's chosen operations, and the targets of the `$ref`s that they reach.
    pub(crate) reached: FxHashSet<NodeId>,
}

impl Server {
    pub(crate) fn has_unchosen_tools(&self) -> bool {
        !self.unchosen.tools.is_empty()
    }

    /// How many tools the input has, whether they were chosen or not.
    pub(crate) fn total_tools(&self) -> usize {
        self.tools.len() + self.unchosen.tools.len()
    }

    /// Leaves out the tools whose names are not chosen. An OpenAPI document's loader chooses for itself, before it
    /// converts anything.
    pub(crate) fn choose_tools(&mut self, is_chosen: impl Fn(&str) -> bool) {
        let mut new_indexes: FxHashMap<usize, usize> = FxHashMap::default();
        let mut unchosen: Vec<UnchosenTool> = Vec::new();
        for tool in self.tools() {
            if is_chosen(tool.name()) {
                new_indexes.insert(tool.index, new_indexes.len());
            } else {
                unchosen.push(UnchosenTool {
                    name: tool.name().to_owned(),
                    node: tool.data().node,
                    route: None,
                });
            }
        }
        self.unchosen.tools.append(&mut unchosen);
        retain_indexes(&mut self.tools, &new_indexes);
        if let Some(code) = &mut self.code {
            retain_indexes(&mut code.tools, &new_indexes);
        }
        let origins = &mut self.origins;
        let libraries = std::mem::take(&mut origins.libraries).into_iter();
        origins.libraries =
            libraries.filter_map(|(old, library)| Some((*new_indexes.get(&old)?, library))).collect();
        origins.stale_tools.retain(|stale| is_chosen(&stale.name));
        for stale in &mut origins.stale_tools {
            stale.index = stale.index.and_then(|old| new_indexes.get(&old).copied());
        }
    }

    /// Returns a test for whether a node is in an unchosen tool, or in a definition that only such tools reach.
    pub(crate) fn unchosen_parts(&self) -> impl Fn(Node<'_>) -> bool {
        let unchosen: FxHashSet<NodeId> =
            self.unchosen.tools.iter().map(|tool| self.node(tool.node).written().id()).collect();
        move |node| {
            if unchosen.is_empty() {
                return false;
            }
            let is_known =
                |node: &Node<'_>| unchosen.contains(&node.id()) || self.unchosen.reached.contains(&node.id());
            if let Some(part) = node.ancestors().find(is_known) {
                return !self.unchosen.reached.contains(&part.id());
            }
            let section = node.ancestors().skip(1).filter_map(Node::key).last();
            let is_definition =
                !node.is_in_main_file() || section.is_some_and(|key| SHAREABLE_SECTIONS.contains(&key));
            self.format.shares_definitions() && is_definition
        }
    }
}

fn retain_indexes<T>(list: &mut Vec<T>, kept: &FxHashMap<usize, usize>) {
    let numbered = std::mem::take(list).into_iter().enumerate();
    *list = numbered.filter(|(index, _)| kept.contains_key(index)).map(|(_, item)| item).collect();
}
