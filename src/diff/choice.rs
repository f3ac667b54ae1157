//! Rewords the removal or addition of a tool that only left or entered the user's choice of tools.

use rustc_hash::FxHashMap;

use super::Change;
use crate::{
    model::{Route, Server, Tool, UnchosenTool},
    text::display::{code, listed},
};

/// The tools that one version has, but that the choice leaves out.
pub(super) struct Unchosen<'a> {
    server: Option<&'a Server>,
    by_name: FxHashMap<&'a str, &'a UnchosenTool>,
    by_endpoint: FxHashMap<String, &'a UnchosenTool>,
}

impl<'a> Unchosen<'a> {
    pub(super) fn of(server: Option<&'a Server>) -> Self {
        let tools = || server.into_iter().flat_map(|server| &server.unchosen.tools);
        Self {
            server,
            by_name: tools().map(|tool| (tool.name.as_str(), tool)).collect(),
            by_endpoint: tools().filter_map(|tool| Some((tool.route.as_ref()?.to_string(), tool))).collect(),
        }
    }

    fn find(&self, tool: Tool<'_>) -> Option<&'a UnchosenTool> {
        self.by_name.get(tool.name()).or_else(|| self.by_endpoint.get(&tool.route()?.to_string())).copied()
    }

    /// `change` says that the new version lacks the tool. An agent loses it either way, so only the words change.
    pub(super) fn explain_removal(&self, tool: Tool<'_>, mut change: Change<'a>) -> Change<'a> {
        let Some(kept) = self.find(tool) else { return change };
        let cause = if kept.name != tool.name() {
            format!(": it is now named {}", code(&kept.name))
        } else if let Some(tags) = tags_only_in(tool.route(), kept.route.as_ref()) {
            format!(": it lost {tags}")
        } else if let Some(route) = moved_from(tool, kept) {
            format!(": it is now {route}")
        } else {
            String::new()
        };
        change.message = format!("the tool still exists, but is no longer chosen{cause}");
        change.anchor = self.server.map(|server| server.node(kept.node).written());
        change
    }

    /// `change` says that the old version lacks the tool.
    pub(super) fn explain_addition(&self, tool: Tool<'_>, mut change: Change<'a>) -> Change<'a> {
        let Some(earlier) = self.find(tool) else { return change };
        let cause = if earlier.name != tool.name() {
            format!(": it was named {}", code(&earlier.name))
        } else if let Some(tags) = tags_only_in(tool.route(), earlier.route.as_ref()) {
            format!(": it gained {tags}")
        } else if let Some(route) = moved_from(tool, earlier) {
            format!(": it was {route}")
        } else {
            String::new()
        };
        change.edit.predicate = format!("already existed, and is now chosen{cause}");
        change.message = format!("the tool {}", change.edit.predicate);
        change
    }
}

fn tags_only_in(chosen: Option<&Route>, unchosen: Option<&Route>) -> Option<String> {
    let (chosen, unchosen) = chosen.zip(unchosen)?;
    let tags: Vec<String> =
        chosen.tags.iter().filter(|tag| !unchosen.tags.contains(tag)).map(|tag| code(tag)).collect();
    let noun = if tags.len() == 1 { "tag" } else { "tags" };
    (!tags.is_empty()).then(|| format!("the {noun} {}", listed(tags)))
}

/// The endpoint of the unchosen version, if it is not that of the chosen one.
fn moved_from(chosen: Tool<'_>, unchosen: &UnchosenTool) -> Option<String> {
    let endpoint = unchosen.route.as_ref()?.to_string();
    (endpoint != chosen.route()?.to_string()).then(|| code(&endpoint))
}
