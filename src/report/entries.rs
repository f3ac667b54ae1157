//! How the reports of `diff` word one entry: its tools, its places, its example and its state.

use serde_json::Value as Json;

use crate::{
    diff::{Change, Diff, Entry, Group, Impact, release::Release},
    document::Node,
    text::display::{MAX_LISTED_ITEMS, and_more, clip, counted, thousands},
};

/// In an example, a string or a list that exceeds these limits is cut, and its length is shown.
const MAX_STRING_LENGTH: usize = 48;
const MAX_ITEMS: usize = 6;
/// A method and a path are long, so an entry that breaks nothing names fewer of them.
const MAX_LISTED_OPERATIONS: usize = 3;

/// Formats a name from the input for one kind of report.
pub(super) type Show<'s> = &'s dyn Fn(&str) -> String;

/// Names a change's tool or item. An OpenAPI operation has its method, its path and its `operationId`.
pub(super) fn subject(diff: &Diff<'_>, change: &Change<'_>, show: Show<'_>) -> String {
    match change.item {
        Some(item) if item.id().is_empty() => item.kind.noun().to_owned(),
        Some(item) => format!("{} {}", item.kind.noun(), show(&item.masked_id())),
        None if change.kind() == "new-finding" && change.tool_mention.is_none() => "all tools".to_owned(),
        None if change.tool.is_empty() => "(no name)".to_owned(),
        None => match diff.route(change.tool).and_then(|route| route.id.as_deref()) {
            Some(id) => format!("{} ({})", short_name(diff, change.tool, show), show(id)),
            None => short_name(diff, change.tool, show),
        },
    }
}

fn short_name(diff: &Diff<'_>, tool: &str, show: Show<'_>) -> String {
    diff.route(tool).map_or_else(|| show(tool), |route| show(&route.to_string()))
}

fn is_about_operations(entry: Entry<'_>) -> bool {
    entry.diff.route(entry.change.tool).is_some()
}

/// Names the entry's tool, or else counts its tools and names at most `limit` of them.
pub(super) fn heading(entry: Entry<'_>, limit: usize, show: Show<'_>) -> String {
    if !entry.spans_tools() {
        return subject(entry.diff, entry.change, show);
    }
    let count = counted(entry.tool_count(), if is_about_operations(entry) { "operation" } else { "tool" });
    if limit == 0 {
        return count;
    }
    let names = entry.tools().take(limit).map(|tool| short_name(entry.diff, tool, show));
    format!("{count} ({})", and_more(names.collect(), entry.tool_count()))
}

/// Whether the entry says little but which tools it is about, so that none of them may be left out.
pub(super) fn is_list_of_tools(entry: Entry<'_>) -> bool {
    let is_about_tools =
        |group: &Group<'_>| group.paths == [""] && group.tools.len() == entry.changes().count();
    matches!(entry.change.kind(), "tool-added" | "deprecated") && entry.group.is_some_and(is_about_tools)
}

/// Pairs each entry with its heading, in a report that goes on to list the tools of a list of tools.
pub(super) fn with_headings<'a>(
    entries: &[Entry<'a>],
    is_verbose: bool,
    show: Show<'_>,
) -> Vec<(String, Entry<'a>)> {
    let limit = |entry: Entry<'_>| if is_list_of_tools(entry) { 0 } else { list_limit(entry, is_verbose) };
    entries.iter().map(|&entry| (heading(entry, limit(entry), show), entry)).collect()
}

/// How many names each of the entry's lists shows.
pub(super) fn list_limit(entry: Entry<'_>, is_verbose: bool) -> usize {
    if is_verbose {
        usize::MAX
    } else if is_about_operations(entry) && entry.change.impact() < Impact::Breaking {
        MAX_LISTED_OPERATIONS
    } else {
        MAX_LISTED_ITEMS
    }
}

/// The places that the heading and the message do not name, as pairs of a label and at most `limit` names.
pub(super) fn other_places(entry: Entry<'_>, limit: usize, show: Show<'_>) -> Vec<(&'static str, String)> {
    let Entry { diff, change, group } = entry;
    let (label, paths) = match group {
        Some(group) if group.names_paths => ("at", &[][..]),
        Some(group) => ("at", &group.paths[..]),
        None => ("also at", &change.also_at[..]),
    };
    let mut lists: Vec<(&'static str, String)> = Vec::new();
    if !paths.is_empty() {
        let name = |path: &String| if path.is_empty() { "the tool itself".to_owned() } else { show(path) };
        lists.push((label, and_more(paths.iter().take(limit).map(name).collect(), paths.len())));
    }
    let count = entry.tool_count() - 1;
    if count > 0 && !entry.spans_tools() {
        let others = entry.tools().skip(1).take(limit).map(|tool| short_name(diff, tool, show));
        lists.push(("also in", and_more(others.collect(), count)));
    }
    lists
}

/// The shared OpenAPI component that holds every change of the entry.
pub(super) fn component<'a>(entry: Entry<'a>) -> Option<&'a str> {
    let name = component_of(entry.diff, entry.change)?;
    entry.changes().all(|change| component_of(entry.diff, change) == Some(name)).then_some(name)
}

fn component_of<'a>(diff: &Diff<'a>, change: &Change<'a>) -> Option<&'a str> {
    diff.route(change.tool)?;
    let keys: Vec<&str> = change.place().ancestors().filter_map(Node::key).collect();
    match keys[..] {
        [.., name, _, "components"] | [.., name, "definitions"] => Some(name),
        _ => None,
    }
}

/// Remarks on how the config and `--accept` bear on the entry.
pub(super) fn remarks(entry: Entry<'_>, release: &Release<'_>) -> Vec<String> {
    let accepted = entry.changes().filter(|change| release.is_accepted(change)).count();
    let all = entry.changes().count();
    let acceptance = match release.acceptance(entry.change).and_then(|acceptance| acceptance.reason()) {
        _ if accepted == 0 => None,
        _ if accepted < all => Some(format!("{} of {} accepted", thousands(accepted), thousands(all))),
        Some(reason) => Some(format!("accepted: {reason}")),
        None => Some("accepted".to_owned()),
    };
    policy_remark(entry.change).into_iter().chain(acceptance).collect()
}

pub(super) fn policy_remark(change: &Change<'_>) -> Option<String> {
    change.original_impact().map(|original| format!("{original} without `[diff.impact]`"))
}

/// Returns a label and the example that demonstrates the change: its witness, or else a newly possible
/// result. For an entry of several tools, the label says which tool the example is for.
pub(super) fn example(entry: Entry<'_>, show: Show<'_>) -> Option<(String, String)> {
    let change = entry.change;
    let witness = change.witness().map(|arguments| ("now refused", "by", arguments));
    let (label, preposition, value) =
        witness.or(change.result.as_ref().map(|result| ("now possible", "from", result)))?;
    let label = if entry.spans_tools() {
        format!("{label} {preposition} {}", short_name(entry.diff, change.tool, show))
    } else {
        label.to_owned()
    };
    Some((label, abbreviated(value)))
}

fn abbreviated(value: &Json) -> String {
    match value {
        Json::String(text) if text.chars().count() > MAX_STRING_LENGTH => {
            format!(
                "{} ({})",
                Json::from(clip(text, MAX_STRING_LENGTH / 2)),
                counted(text.chars().count(), "character")
            )
        }
        Json::Array(items) if items.len() > MAX_ITEMS => {
            format!("[{}, …] ({})", abbreviated(&items[0]), counted(items.len(), "item"))
        }
        Json::Array(items) => {
            format!("[{}]", items.iter().map(abbreviated).collect::<Vec<String>>().join(", "))
        }
        Json::Object(members) => {
            let members = members
                .iter()
                .map(|(key, member)| format!("{}: {}", Json::from(&**key), abbreviated(member)));
            format!("{{{}}}", members.collect::<Vec<String>>().join(", "))
        }
        _ => value.to_string(),
    }
}
