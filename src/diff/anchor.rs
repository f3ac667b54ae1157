//! Where the new version had what it lost. A forge can mark only the lines of the new file.

use rustc_hash::FxHashMap;

use super::Change;
use crate::{
    document::Node,
    model::{Server, Tool},
};

pub(super) fn set<'a>(changes: &mut [Change<'a>], new: &'a Server, tools: &[(Tool<'a>, Tool<'a>)]) {
    let by_old_name: FxHashMap<&str, (Tool<'a>, Tool<'a>)> =
        tools.iter().map(|&pair| (pair.0.name(), pair)).collect();
    let list = new.node(new.list).written();
    for change in changes.iter_mut().filter(|change| change.is_placed_in_old()) {
        let pair = by_old_name.get(change.tool).map(|(old, new)| [old.node(), new.node()].map(Node::written));
        change.anchor = Some(pair.map_or(list, |tool| survivor(change.place(), tool)));
    }
}

/// The innermost container of a lost node that the new version still has, or else its tool.
fn survivor<'a>(lost: Node<'a>, [old_tool, new_tool]: [Node<'a>; 2]) -> Node<'a> {
    let mut line: Vec<Node<'a>> = lost.ancestors().take_while(|node| node.id() != old_tool.id()).collect();
    let is_in_tool = line.len() < lost.ancestors().count();
    let start = match is_in_tool {
        true => new_tool,
        // A shared definition is found from the root of the tool's own file.
        false if lost.source_index() == old_tool.source_index() => {
            line.pop();
            new_tool.ancestors().last().unwrap_or(new_tool)
        }
        false => return new_tool,
    };
    // An index may mean another item now, so the way ends at a list.
    let steps = line.iter().rev().scan(start, |reached, node| {
        *reached = reached.get(node.key()?)?;
        Some(*reached)
    });
    steps.last().unwrap_or(new_tool)
}
