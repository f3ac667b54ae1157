//! Adds up the cost of an OpenAPI document's operations in the groups by which a user can choose them.

use std::cmp::Reverse;

use indexmap::{IndexMap, IndexSet};

use crate::model::{Route, Server, Tool};

pub(crate) struct GroupCost<'a> {
    /// A tag, or the start of a path. `None` for the operations that have no tag.
    pub(crate) name: Option<&'a str>,
    pub(crate) tools: usize,
    pub(crate) tokens: usize,
}

/// The costliest tag first. It is empty if no operation has a tag.
pub(crate) fn by_tag(server: &Server) -> Vec<GroupCost<'_>> {
    if routes(server).all(|(_, route)| route.tags.is_empty()) {
        return Vec::new();
    }
    add_up(routes(server).flat_map(|(tool, route)| {
        let mut tags: IndexSet<Option<&str>> = route.tags.iter().map(|tag| Some(tag.as_str())).collect();
        if tags.is_empty() {
            tags.insert(None);
        }
        tags.into_iter().map(move |tag| (tag, tool))
    }))
}

/// Groups the operations by the first segment in which their paths differ, so that `/v1` does not make one group.
pub(crate) fn by_path(server: &Server) -> Vec<GroupCost<'_>> {
    let Some((_, first)) = routes(server).next() else { return Vec::new() };
    let shared_with_first =
        |route: &Route| first.path.split('/').zip(route.path.split('/')).take_while(|(a, b)| a == b).count();
    let shared = routes(server).map(|(_, route)| shared_with_first(route)).min().unwrap_or_default();
    add_up(routes(server).map(|(tool, route)| {
        let end = route.path.match_indices('/').nth(shared).map_or(route.path.len(), |(index, _)| index);
        (Some(&route.path[..end]), tool)
    }))
}

fn routes(server: &Server) -> impl Iterator<Item = (Tool<'_>, &Route)> {
    server.tools().filter_map(|tool| Some((tool, tool.route()?)))
}

fn add_up<'a>(members: impl Iterator<Item = (Option<&'a str>, Tool<'a>)>) -> Vec<GroupCost<'a>> {
    let mut groups: IndexMap<Option<&str>, GroupCost<'a>> = IndexMap::new();
    for (name, tool) in members {
        let group = groups.entry(name).or_insert(GroupCost { name, tools: 0, tokens: 0 });
        group.tools += 1;
        group.tokens += tool.tokens();
    }
    let mut costs: Vec<GroupCost<'a>> = groups.into_values().collect();
    costs.sort_by_key(|cost| (Reverse(cost.tokens), cost.name));
    costs
}
