//! Gives each removal a place in the new version, because GitHub and GitLab can annotate only the lines of
//! the new file.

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
    for change in changes.iter_mut().filter(|change| change.is_placed_in_old() && change.anchor.is_none()) {
        if let Some(item) = change.item {
            change.anchor = Some(new.item_section(item.kind).map_or(list, Node::written));
            continue;
        }
        let pair = by_old_name.get(change.tool).map(|(old, new)| [old.node(), new.node()].map(Node::written));
        change.anchor = Some(pair.map_or(list, |tool| survivor(change.place(), tool)));
    }
}

/// The innermost container of a removed node that the new version still has, or else the new tool.
fn survivor<'a>(lost: Node<'a>, [old_tool, new_tool]: [Node<'a>; 2]) -> Node<'a> {
    let mut containers: Vec<Node<'a>> =
        lost.ancestors().take_while(|node| node.id() != old_tool.id()).collect();
    let is_in_tool = containers.len() < lost.ancestors().count();
    let mut current = if is_in_tool {
        new_tool
    } else if lost.home().id() == old_tool.home().id() {
        // The path to a shared definition starts at the root of the tool's file.
        containers.pop();
        new_tool.ancestors().last().unwrap_or(new_tool)
    } else {
        return new_tool;
    };
    let mut innermost = new_tool;
    for container in containers.iter().rev() {
        // An item of a list has no key, and its index may mean a different item in the new version. So stop
        // at the list.
        let Some(next) = container.key().and_then(|key| current.get(key)) else { break };
        current = next;
        innermost = next;
    }
    innermost
}
