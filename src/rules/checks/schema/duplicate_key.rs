//! Finds an object that has the same key twice. See `rules/schema/duplicate-key.yaml`.

use rustc_hash::FxHashMap;

use crate::{
    document::{Node, NodeId},
    model::{Owner, Server, Severity},
    rules::{Context, Problem, Rule},
    text::display::{clip, code},
};

const POINTS_FRACTION_FOR_EQUAL_VALUES: f64 = 0.1;
const MAX_KEY_CHARACTERS: usize = 100;

pub(super) struct DuplicateKey;

impl Rule for DuplicateKey {
    fn server(&self, server: &Server, context: &mut Context<'_>) {
        if server.tree.duplicate_keys().is_empty() {
            return;
        }
        let tools: FxHashMap<NodeId, usize> =
            server.tools().map(|tool| (tool.node().written().id(), tool.index)).collect();
        let is_unchosen = server.unchosen_parts();
        for duplicate in server.tree.duplicate_keys() {
            let lost = server.node(duplicate.overwritten);
            let kept = server.node(duplicate.kept);
            if !kept.is_attached() || is_unchosen(kept) {
                continue;
            }
            let key = code(kept.key().unwrap_or_default());
            let line = lost.position().line;
            let problem = if lost.to_json() == kept.to_json() {
                Problem::new(format!("the key {key} repeats the one on line {line}"))
                    .severity(Severity::Warning)
                    .points_fraction(POINTS_FRACTION_FOR_EQUAL_VALUES)
            } else {
                Problem::new(format!("the key {key} is given twice, and its value on line {line} is lost"))
            };
            let owner = kept
                .ancestors()
                .find_map(|node| tools.get(&node.id()))
                .map_or(Owner::Server, |&tool| Owner::Tool(tool));
            let inside_tool = kept.ancestors().take_while(|node| !tools.contains_key(&node.id()));
            let mut keys: Vec<_> =
                inside_tool.filter_map(Node::key).map(|key| clip(key, MAX_KEY_CHARACTERS)).collect();
            keys.reverse();
            context.report(problem.at(kept).owner(owner).path(keys.join(".")));
        }
    }
}
