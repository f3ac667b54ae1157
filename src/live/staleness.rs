//! Whether a snapshot still says what the server does. What differs between runs or machines is no difference.

use std::{borrow::Cow, collections::BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value as Json;

use super::{Capture, snapshot::tool_text};
use crate::{
    document::{Kind, Node},
    model::Server,
};

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(crate) enum SnapshotStatus {
    Current,
    Written,
    Stale,
    Missing,
}

impl SnapshotStatus {
    pub(crate) fn fails(self) -> bool {
        matches!(self, Self::Stale | Self::Missing)
    }
}

/// The names of the tools that differ.
#[derive(Default)]
pub(crate) struct Drift {
    pub(crate) added: BTreeSet<String>,
    pub(crate) removed: BTreeSet<String>,
    pub(crate) changed: BTreeSet<String>,
}

impl Drift {
    pub(crate) fn between(saved: &Server, live: &Server) -> Self {
        let [old, new] = [saved, live].map(|server| {
            let mut by_name: FxHashMap<&str, Vec<String>> = FxHashMap::default();
            tools(server)
                .for_each(|tool| by_name.entry(name(tool)).or_default().push(essence(tool, Role::Keywords)));
            by_name.values_mut().for_each(|namesakes| namesakes.sort_unstable());
            by_name
        });
        let mut drift = Self::default();
        for &name in old.keys().chain(new.keys()) {
            match (old.get(name), new.get(name)) {
                (None, _) => drift.added.insert(name.to_owned()),
                (_, None) => drift.removed.insert(name.to_owned()),
                (old, new) => old != new && drift.changed.insert(name.to_owned()),
            };
        }
        drift
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.added.is_empty() && self.removed.is_empty() && self.changed.is_empty()
    }
}

/// The new snapshot. A tool that has not changed keeps its place and its spelling, so that a review shows no noise.
pub(crate) fn updated(saved: &Server, live: &Server, capture: &Capture) -> String {
    let places: FxHashMap<&str, (usize, Node<'_>)> =
        tools(saved).enumerate().map(|(at, tool)| (name(tool), (at, tool))).collect();
    let (mut place, mut seen): (usize, FxHashSet<&str>) = (0, FxHashSet::default());
    let mut ranked: Vec<(usize, Cow<'_, str>)> = Vec::new();
    for (tool, text) in tools(live).zip(&capture.tools) {
        let old = places.get(name(tool)).filter(|_| seen.insert(name(tool)));
        // A new tool follows the one that was served before it.
        place = old.map_or(place, |&(at, _)| at + 1);
        let same = old.filter(|(_, old)| {
            essence(*old, Role::Keywords) == essence(tool, Role::Keywords) && old.to_json() != tool.to_json()
        });
        ranked.push((place, same.and_then(|&(_, old)| tool_text(old)).map_or(text.into(), Cow::Owned)));
    }
    ranked.sort_by_key(|&(place, _)| place);
    capture.text_with(ranked.into_iter().map(|(_, text)| text).collect())
}

fn tools(server: &Server) -> impl Iterator<Item = Node<'_>> {
    server.node(server.list).items()
}

fn name(tool: Node<'_>) -> &str {
    tool.str_at("name").unwrap_or_default()
}

/// What the keys of an object are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Keywords,
    Names,
    Data,
}

fn essence(node: Node<'_>, role: Role) -> String {
    let member = |(key, value): (&str, Node<'_>)| {
        let text = match (role, key, value.as_str()) {
            (Role::Names, ..) => essence(value, Role::Keywords),
            (Role::Data, ..) | (_, "default" | "const" | "examples" | "_meta", _) => {
                essence(value, Role::Data)
            }
            (_, "enum" | "required" | "type", _) if value.is_array() => {
                format!("[{}]", sorted(value.items().map(|item| essence(item, Role::Data))))
            }
            (_, "properties" | "patternProperties" | "$defs" | "definitions", _) => {
                essence(value, Role::Names)
            }
            (_, "description", Some(text)) => Json::from_iter(text.trim().lines().map(str::trim)).to_string(),
            _ => essence(value, role),
        };
        format!("{}:{text}", Json::from(key))
    };
    match node.kind() {
        Kind::Object => format!("{{{}}}", sorted(node.entries().map(member))),
        Kind::Array => {
            format!("[{}]", node.items().map(|item| essence(item, role)).collect::<Vec<String>>().join(","))
        }
        Kind::Number => node.to_json().trim_end_matches(".0").to_owned(),
        _ => node.to_json(),
    }
}

fn sorted(texts: impl Iterator<Item = String>) -> String {
    let mut texts: Vec<String> = texts.collect();
    texts.sort_unstable();
    texts.join(",")
}
