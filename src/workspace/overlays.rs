//! Checks that the OpenAPI overlays in force, and each of their actions, apply to something.

use std::{
    collections::{HashMap, HashSet},
    path::PathBuf,
};

use indexmap::IndexMap;

use super::Workspace;
use crate::{
    document::{Cause, Error, SourceId},
    load::check_overlay,
    model::{ActionOutcome, Server},
    text::display::code,
};

impl Workspace {
    /// An error for each `--overlay` that was applied to no server. A config may serve inputs of several kinds, so its
    /// overlays need no document.
    pub(super) fn unused_overlays(&self, servers: &[&Server]) -> Vec<Error> {
        let applied: HashSet<&SourceId> =
            servers.iter().flat_map(|server| server.tree.overlays()).map(|overlay| &overlay.id).collect();
        let has_document = servers.iter().any(|server| server.format.is_converted());
        let error = |path: &PathBuf| {
            let message = match self.files.open(path).and_then(check_overlay) {
                Err(error) => return error,
                Ok(Some(extends)) if has_document => {
                    format!("this overlay extends {}, which is not among the inputs", code(&extends))
                }
                Ok(_) => "an overlay changes an OpenAPI document, and no input is one".to_owned(),
            };
            Error::in_file(path, Cause::Usage(message))
        };
        let named = self.options.select.overlays.paths.iter();
        named.filter(|path| !applied.contains(&SourceId::file(path))).map(error).collect()
    }
}

/// A warning for each action that did nothing to any of the servers, nor to any of their `earlier` versions.
pub(super) fn idle_actions(servers: &[Server], earlier: &[Server]) -> Vec<Error> {
    // An earlier version of the overlay may have the action on another line, so an action is known by its target.
    let mut changed_servers: HashMap<(&SourceId, &str), HashSet<usize>> = HashMap::new();
    for (index, server) in servers.iter().chain(earlier).enumerate() {
        for action in server.action_outcomes.iter().filter(|action| action.warning.is_none()) {
            changed_servers.entry((&action.overlay, &action.target)).or_default().insert(index);
        }
    }
    let mut warnings: IndexMap<String, Error> = IndexMap::new();
    for (index, server) in servers.iter().enumerate() {
        for ActionOutcome { overlay, target, warning } in &server.action_outcomes {
            let mut changed = changed_servers.get(&(overlay, target.as_str())).into_iter().flatten();
            if let Some(warning) = warning
                && !changed.any(|&other| other != index)
            {
                warnings.entry(warning.place()).or_insert_with(|| warning.clone());
            }
        }
    }
    warnings.into_values().collect()
}
