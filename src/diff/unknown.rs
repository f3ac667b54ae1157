//! Reports what source code leaves unknown, so that a diff of it is never called safe.

use std::collections::BTreeSet;

use super::{
    change::{Change, Edit, Impact, MAYBE_REMOVED},
    items,
    side::{NEW, OLD},
    tools::{self, SUBJECT, place},
};
use crate::{
    document::Node,
    model::{Item, ItemKind, Server, Tool, unknown::Unknown},
    text::display::listed,
};

/// One change for all the unknown parts of a tool, and one if it has become conditional.
pub(super) fn of_tool(tools: [Tool<'_>; 2]) -> impl Iterator<Item = Change<'_>> {
    let in_code = tools.into_iter().filter(|tool| tool.server.code.is_some());
    let places = tools.map(|tool| Some(place(tool)));
    let mut edits = Vec::from_iter(of_parts(in_code.flat_map(|tool| &tool.data().unknowns), places));
    // A snapshot does not say whether its tools were conditional.
    if tools[OLD].server.code.is_some() && !tools[OLD].is_conditional() && tools[NEW].is_conditional() {
        let edit = Edit::new("unproven", Impact::Risky, "is now served only under a condition", places);
        edits.push(edit.with_detail("conditional"));
    }
    edits.into_iter().map(move |edit| Change::new(tools[OLD].name(), SUBJECT, edit))
}

fn of_parts<'a>(parts: impl Iterator<Item = &'a Unknown>, places: [Option<Node<'a>>; 2]) -> Option<Edit<'a>> {
    let parts: BTreeSet<String> = parts.map(Unknown::in_words).collect();
    if parts.is_empty() {
        return None;
    }
    let predicate =
        format!("may have changed in {}, which the code does not show", listed(parts.iter().cloned()));
    Some(
        Edit::new("unproven", Impact::Risky, predicate, places).with_detail(Vec::from_iter(parts).join("\0")),
    )
}

/// The change for an old tool that the new version does not list.
pub(super) fn of_missing_tool<'a>(tool: Tool<'a>, new: Option<&Server>) -> Change<'a> {
    let predicate = match new {
        Some(new) if !new.unknown_tools().is_empty() => {
            "was removed, unless it is among the tools that the code does not show"
        }
        Some(new) if new.code.is_none() && tool.is_conditional() => {
            "was removed, unless its condition was not met"
        }
        _ => return tools::removed(tool),
    };
    let edit = Edit::new("unproven", Impact::Risky, predicate, [Some(place(tool)), None]);
    Change::new(tool.name(), SUBJECT, edit.with_detail(MAYBE_REMOVED))
}

/// The change for a new tool that the old version does not list.
pub(super) fn of_extra_tool<'a>(tool: Tool<'a>, old: Option<&Server>) -> Change<'a> {
    let predicate = match old {
        Some(old) if !old.unknown_tools().is_empty() => {
            "is new, unless it was among the tools that the code does not show"
        }
        Some(old) if old.code.is_none() && tool.is_conditional() => {
            "is new, unless its condition was not met"
        }
        _ => return tools::added(tool),
    };
    let edit = Edit::new("unproven", Impact::Risky, predicate, [None, Some(place(tool))]);
    Change::new(tool.name(), SUBJECT, edit.with_detail("extra"))
}

/// One change for all the tools whose names are unknown.
pub(super) fn of_server(servers: [Option<&Server>; 2]) -> Option<Change<'_>> {
    let places = servers.map(|server| Some(server?.node(*server?.unknown_tools().first()?)));
    let predicate = "has tools whose names exist only when the code runs, and they may have changed";
    (places.iter().any(Option::is_some))
        .then(|| Change::new("", "the server", Edit::new("unproven", Impact::Risky, predicate, places)))
}

/// One edit for all the unknown parts of a prompt or a resource template. An unknown part of a concrete resource is not
/// reported, because resources may change at any time.
pub(super) fn in_item(items: [Item<'_>; 2]) -> Option<Edit<'_>> {
    let parts = items.into_iter().filter(|item| item.kind != ItemKind::Resource).flat_map(Item::unknowns);
    of_parts(parts, items.map(|item| Some(items::place(item))))
}

/// If the new version may still have an item that it does not list, returns the message that says so.
pub(super) fn doubt_about_removal(item: Item<'_>, new: &Server) -> Option<&'static str> {
    if new.unknown_item_place(item.kind).is_some() {
        Some("was removed, unless it is among those that the code does not show")
    } else {
        (new.code.is_none() && item.is_conditional())
            .then_some("was removed, unless its condition was not met")
    }
}

/// One change for the instructions, or for all the items of a kind, that are unknown.
pub(super) fn of_items(servers: [Option<&Server>; 2], kind: ItemKind) -> Option<Change<'_>> {
    let places = servers.map(|server| server?.unknown_item_place(kind));
    if kind == ItemKind::Resource || places.iter().all(Option::is_none) {
        return None;
    }
    let predicate =
        format!("has {} that exist only when the code runs, and they may have changed", kind.plural());
    let edit = Edit::new("unproven", Impact::Risky, predicate, places).with_detail(kind.key());
    Some(Change::new("", "the server", edit))
}
