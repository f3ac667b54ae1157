//! Applies the user's choice of tools to the loaded servers, and checks that it matches something.

use std::path::Path;

use super::{Options, Workspace, overlays::idle_actions};
use crate::{
    document::{Cause, Error},
    fix::BOILERPLATE,
    load::{Criterion, Input, Loaded, Notice, Pattern},
    model::Server,
    rules::Registry,
    text::display::{code, counted, nearest},
};

/// Takes the values of `fix --only` that name rules out of the choice of tools.
pub(super) fn take_rules_to_fix(options: &mut Options, registry: &Registry) -> Vec<String> {
    let names_rule = |pattern: &mut Pattern| {
        options.is_fixing
            && pattern.criterion == Criterion::Only
            && (pattern.text == BOILERPLATE || registry.find(&pattern.text).is_ok())
    };
    options.select.patterns.extract_if(.., names_rule).map(|pattern| pattern.text).collect()
}

impl Workspace {
    /// Call this after the origins are added, because a snapshot is compared with its source code as a whole.
    pub(super) fn choose_tools(&self, loaded: &mut Loaded) {
        loaded.servers.iter_mut().for_each(|server| self.config.select.apply_to(server));
    }

    /// Whether a flag leaves out tools that the project still ships, so that their ignores and baseline entries stay.
    pub(super) fn is_narrowed_by_flags(&self) -> bool {
        self.options.select.narrows()
    }

    /// Removes the servers that have no chosen tool. A faulty choice removes them all, so that no job acts on it.
    pub(super) fn check_choice(&self, loaded: &mut Loaded, were_inputs_named: bool) {
        let is_whole = loaded.errors.is_empty();
        if is_whole {
            loaded.warnings.extend(idle_actions(&loaded.servers, &[]));
        }
        // An input that could not be read may hold the tools that seem to be missing. But `fix` must not edit on a guess.
        if is_whole || (self.options.is_fixing && !loaded.servers.is_empty()) {
            let errors = self.choice_errors(&Vec::from_iter(&loaded.servers), were_inputs_named);
            loaded.refuse_choice(errors);
        }
        drop_servers_without_choice(loaded);
    }

    /// An error for each overlay or pattern that matches nothing, or else for a choice that leaves no tool at all.
    pub(super) fn choice_errors(&self, servers: &[&Server], were_inputs_named: bool) -> Vec<Error> {
        let unused_overlays = self.unused_overlays(servers);
        if !unused_overlays.is_empty() {
            return unused_overlays;
        }
        let patterns = self.config.select.patterns.iter();
        let mut unmatched: Vec<&Pattern> = patterns.filter(|pattern| pattern.is_unmatched(servers)).collect();
        // The config chooses for all of its inputs, and this run may have only some of them.
        if were_inputs_named && unmatched.iter().any(|pattern| pattern.is_from_config()) {
            let inputs: Vec<Input> = self.default_paths(&self.files).0.into_iter().map(Input::Path).collect();
            let others =
                self.load_without_origins(&self.files, &inputs, self.config.exclusions.clone()).servers;
            let all: Vec<&Server> = servers.iter().copied().chain(&others).collect();
            unmatched.retain(|pattern| !pattern.is_from_config() || pattern.is_unmatched(&all));
        }
        if !unmatched.is_empty() {
            return unmatched.into_iter().map(|pattern| self.mismatch(pattern, servers)).collect();
        }
        if servers.iter().any(|server| !server.tools.is_empty()) {
            return Vec::new();
        }
        let emptied = servers.iter().filter(|server| server.has_unchosen_tools());
        emptied.map(|server| Error::new(server.id.clone(), Cause::Usage(nothing_chosen(server)))).collect()
    }

    fn mismatch(&self, pattern: &Pattern, servers: &[&Server]) -> Error {
        let error = pattern.mismatch(servers);
        let may_be_rule =
            self.options.is_fixing && pattern.criterion == Criterion::Only && !pattern.is_from_config();
        let rules = self.linter.registry.definitions().map(|rule| rule.id.as_str()).chain([BOILERPLATE]);
        let Some(rule) = nearest(&pattern.text, rules).filter(|_| may_be_rule) else { return error };
        let message = format!("unknown rule or tool {}; did you mean {}?", code(&pattern.text), code(rule));
        error.with_cause(Cause::Usage(message))
    }
}

pub(super) fn drop_servers_without_choice(loaded: &mut Loaded) {
    let is_emptied = |server: &mut Server| server.tools.is_empty() && server.has_unchosen_tools();
    for server in loaded.servers.extract_if(.., is_emptied) {
        let reason = Cause::PassedOver(nothing_chosen(&server));
        loaded.notices.push(Notice::warning(Error::new(server.id.clone(), reason)));
        loaded.unchosen_files.extend(server.files().map(Path::to_owned));
    }
}

fn nothing_chosen(server: &Server) -> String {
    format!("the choice leaves none of its {}", counted(server.total_tools(), "tool"))
}
