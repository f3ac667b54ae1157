//! Finds the tools that were added, removed or renamed, and compares the fields of the tools in both
//! versions.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{
    canonical::text_of,
    change::{Change, Edit, Impact},
    fields::{differing, fields, text},
    matching::Matching,
    side::{NEW, OLD},
};
use crate::{
    document::{Node, pointer::pointer_to},
    model::{Server, Tool, unknown},
    rules::tool_vector,
    text::{display::code, words::lowercase_words},
};

pub(super) const SUBJECT: &str = "the tool";
/// Two tools with the same parameters must be worded this similarly to count as a rename.
const MIN_SIMILARITY: f64 = 0.7;
/// MCP's hints, each with its default.
const HINTS: [(&str, bool); 4] =
    [("readOnlyHint", false), ("destructiveHint", true), ("idempotentHint", false), ("openWorldHint", true)];
/// These fields are compared elsewhere, so `other_fields` skips them.
const COMPARED_APART: [&str; 8] =
    ["name", "description", "title", "annotations", "deprecated", "outputSchema", "output_schema", "type"];

pub(super) fn pair<'a>([old, new]: [Option<&'a Server>; 2]) -> Matching<Tool<'a>> {
    let mut tools =
        Matching::new(old.into_iter().flat_map(Server::tools), new.into_iter().flat_map(Server::tools));
    // If several tools have the same name, the unchanged tools are paired first.
    tools.by_unique(|tool| Some(tool.name()));
    tools.by(|tool| Some((tool.name(), tool.description(), parameters(tool))));
    tools.by(|tool| Some(tool.name()));
    // If the old version has several tools with one name and the new version has fewer, an agent may be using
    // any of the old tools. So each of them is compared with the new tool.
    let new_by_name: FxHashMap<&str, Tool<'a>> =
        tools.pairs.iter().map(|&(_, new)| (new.name(), new)).collect();
    let duplicates =
        tools.old.extract_if(.., |tool| !tool.name().is_empty() && new_by_name.contains_key(tool.name()));
    tools.pairs.extend(duplicates.map(|tool| (tool, new_by_name[tool.name()])));
    // The remaining steps look for renames. On one page of a list, a missing tool may just be on another
    // page. It may also be among the tools that source code does not show.
    if [old, new].into_iter().flatten().any(|server| server.next_cursor.is_some())
        || new.is_some_and(|new| !new.unknown_tools().is_empty())
    {
        return tools;
    }
    tools.by_unique(|tool| Some(lowercase_words(tool.name()).concat()));
    tools.by_unique(endpoint);
    tools.by_unique(|tool| {
        let description = tool.description_node().map(text_of).filter(|text| !text.is_empty())?;
        Some((description, parameters(tool)))
    });
    tools.by_likeness(|old, new| {
        let [before, after] = [old, new].map(|tool| BTreeSet::from_iter(lowercase_words(tool.name())));
        let is_related = before.is_subset(&after)
            || after.is_subset(&before)
            || (old.description().is_some() && old.description() == new.description());
        if !is_related || !parameters(old).is_subset(&parameters(new)) || required(old) != required(new) {
            return None;
        }
        let similarity = tool_vector(old).similarity(&tool_vector(new));
        (similarity >= MIN_SIMILARITY).then_some(similarity)
    });
    tools
}

fn parameters(tool: Tool<'_>) -> BTreeSet<&str> {
    tool.properties().into_iter().map(|(name, _)| name).collect()
}

fn required(tool: Tool<'_>) -> BTreeSet<&str> {
    tool.input_schema()
        .into_iter()
        .flat_map(|schema| schema.node.items_at("required"))
        .filter_map(Node::as_str)
        .collect()
}

fn endpoint(tool: Tool<'_>) -> Option<String> {
    tool.route().map(ToString::to_string)
}

pub(super) fn removed(tool: Tool<'_>) -> Change<'_> {
    Change::new(
        tool.name(),
        SUBJECT,
        Edit::new("tool-removed", Impact::Breaking, "was removed", [Some(place(tool)), None]),
    )
}

pub(super) fn added(tool: Tool<'_>) -> Change<'_> {
    Change::new(
        tool.name(),
        SUBJECT,
        Edit::new("tool-added", Impact::Safe, "is new", [None, Some(place(tool))]),
    )
}

pub(super) fn place(tool: Tool<'_>) -> Node<'_> {
    tool.name_node().unwrap_or(tool.node())
}

/// False if either input schema is unknown, as in an MCPB manifest.
pub(super) fn have_input_schemas(tools: [Tool<'_>; 2]) -> bool {
    tools.iter().all(|tool| !tool.is_unknown(unknown::INPUT_SCHEMA))
}

fn is_known(tools: [Tool<'_>; 2], pointer: &str) -> bool {
    tools.iter().all(|tool| !tool.hides(pointer))
}

/// Compares everything about a tool except the contents of its schemas.
pub(super) fn compare<'a>(tools: [Tool<'a>; 2]) -> impl Iterator<Item = Change<'a>> {
    let [old, new] = tools;
    let places = tools.map(|tool| Some(place(tool)));
    let mut edits: Vec<Edit<'a>> = Vec::new();
    if old.name() != new.name() {
        let predicate = format!("was renamed to {}", code(new.name()));
        edits.push(Edit::new("tool-renamed", Impact::Breaking, predicate, places).with_detail(new.name()));
    }
    if is_known(tools, unknown::DESCRIPTION) {
        edits.extend(text("description-changed", "description", tools.map(Tool::description_node)));
    }
    let is_in_manifest =
        |tool: &Tool<'_>| tool.server.code.is_none() && tool.is_unknown(unknown::INPUT_SCHEMA);
    if tools.iter().any(is_in_manifest) && tools.iter().any(|tool| tool.input_schema().is_some()) {
        edits.push(Edit::new(
            "unproven",
            Impact::Risky,
            "has a schema on one side only, so its parameters cannot be compared",
            places,
        ));
    }
    match tools.map(|tool| tool.output_schema().map(|schema| schema.node)) {
        _ if tools.iter().any(|tool| tool.is_unknown(unknown::OUTPUT_SCHEMA)) => {}
        nodes @ [Some(_), None] => edits.push(Edit::new(
            "output-schema-removed",
            Impact::Breaking,
            "no longer has an output schema",
            nodes,
        )),
        nodes @ [None, Some(_)] => {
            edits.push(Edit::new("output-schema-added", Impact::Safe, "now has an output schema", nodes))
        }
        _ => {}
    }
    if is_known(tools, "/deprecated") {
        edits.extend(Edit::of_deprecation(fields(tools.map(|tool| Some(tool.node())), "deprecated")));
    }
    // Fields are compared only if both versions have the same format. A field that the new format cannot
    // express does not count as removed.
    if tools.iter().all(|tool| tool.server.format.is_converted()) {
        edits.extend(moved(tools));
    } else if old.server.format.has_fields_of(new.server.format) {
        edits.extend(other_fields(tools));
    }
    edits.into_iter().map(move |edit| Change::new(old.name(), SUBJECT, edit))
}

fn moved(tools: [Tool<'_>; 2]) -> Option<Edit<'_>> {
    let (old, new) = endpoint(tools[OLD]).zip(endpoint(tools[NEW])).filter(|(old, new)| old != new)?;
    let predicate = format!("now calls {}, and called {}", code(&new), code(&old));
    Some(
        Edit::new("endpoint-changed", Impact::Risky, predicate, tools.map(|tool| Some(tool.node())))
            .with_detail(new),
    )
}

/// The impact of a change to a tool's `execution` field.
fn execution_impact(nodes: [Option<Node<'_>>; 2]) -> Impact {
    let [old, new] =
        nodes.map(|node| node.and_then(|node| node.str_at("taskSupport")).unwrap_or("forbidden"));
    if old == new {
        let has_other_settings = nodes.iter().flatten().any(|node| node.entries().len() > 1);
        if has_other_settings { Impact::Risky } else { Impact::Safe }
    } else if new == "optional" {
        Impact::Safe
    } else {
        // A client may have to call the tool in a different way.
        Impact::Breaking
    }
}

fn other_fields<'a>(tools: [Tool<'a>; 2]) -> Vec<Edit<'a>> {
    let holders = tools.map(|tool| Some(tool.node()));
    let annotations = fields(holders, "annotations");
    let own = fields(holders, "title");
    let annotated = fields(annotations, "title");
    // A title may be on the tool, in its annotations, or in both. Clients may prefer either.
    let changed_title = [[own, annotated], [annotated, own]].into_iter().find_map(|[first, second]| {
        text("title-changed", "title", [OLD, NEW].map(|side| first[side].or(second[side])))
    });
    let is_title_known = is_known(tools, "/title") && is_known(tools, "/annotations/title");
    let mut edits = Vec::from_iter(changed_title.filter(|_| is_title_known));
    let is_compared = |key: &str| key != "title" && is_known(tools, &pointer_to("/annotations", key));
    for (key, nodes) in differing(annotations).filter(|&(key, _)| is_compared(key)) {
        let default = HINTS.iter().find(|(hint, _)| *hint == key).map(|&(_, default)| default.to_string());
        let [old, new] = nodes.map(|node| node.map(Node::to_json).or(default.clone()));
        let mut edit = Edit::of_value("annotation-changed", key, nodes);
        if old == new {
            edit.impact = Impact::Safe;
            edit.predicate += ", which is the default";
        }
        edits.push(edit);
    }
    let schema_keys = tools[OLD].server.format.schema_keys();
    let is_compared = |key: &str| {
        !COMPARED_APART.contains(&key) && !schema_keys.contains(&key) && is_known(tools, &pointer_to("", key))
    };
    for (key, nodes) in differing(holders).filter(|&(key, _)| is_compared(key)) {
        let impact = match key {
            "icons" => Impact::Safe,
            "execution" => execution_impact(nodes),
            _ => Impact::Risky,
        };
        edits.push(Edit { impact, ..Edit::of_value("field-changed", key, nodes) });
    }
    edits
}
