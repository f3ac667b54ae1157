//! A notice tells the user what was not checked, and why. It never fails a run.

use std::fmt;

use indexmap::IndexMap;

use crate::{
    document::{Cause, Error, Node},
    model::{Effect, Server, Severity, Skipped, unknown::UnknownReason},
    text::display::{code, counted},
};

/// How many places with unknown values are listed without `--verbose`.
const MAX_UNKNOWN_PLACES: usize = 5;

#[derive(Clone)]
pub(crate) struct Notice {
    /// A warning is always shown. An `info` notice is shown only with `--verbose`.
    pub(crate) severity: Severity,
    pub(crate) reason: Error,
}

impl Notice {
    /// Use this for something that the user may have expected to be checked.
    pub(crate) fn warning(reason: Error) -> Self {
        Self { severity: Severity::Warning, reason }
    }

    pub(crate) fn info(reason: Error) -> Self {
        Self { severity: Severity::Info, reason }
    }

    /// Notices about the parts of a server's own files that no rule checks.
    pub(crate) fn of_server(server: &Server, is_verbose: bool) -> Vec<Self> {
        let mut notices: Vec<Self> = Vec::new();
        match server.unknown_reason() {
            Some(reason @ UnknownReason::ManifestWithoutSchemas) => {
                let reason = format!(
                    "the tools' parameters, because {}; give the server itself, with `-- COMMAND`",
                    reason.in_words()
                );
                notices.push(Self::warning(Error::new(server.id.clone(), Cause::PassedOver(reason))));
            }
            Some(UnknownReason::ComputedAtRunTime) => {
                notices.extend(Self::of_unknown_code(server, is_verbose))
            }
            None => {}
        }
        if let Some(refusal) = server.conversion_faults.iter().find(|fault| fault.effect == Effect::Refusal) {
            let converter = server.converter.name();
            let reason = format!(
                "what {converter} really serves, since it refuses the document (rule `refused-document`); the tools here are those of a mended one"
            );
            notices.push(Self::warning(server.node(refusal.node).error(reason)));
        }
        if !is_verbose {
            return notices;
        }
        for &Skipped { node, reason } in &server.skipped {
            let node = server.node(node);
            let reason = node.key().map_or(reason.to_owned(), |key| format!("{}: {reason}", code(key)));
            notices.push(Self::info(node.error(Cause::PassedOver(reason))));
        }
        for file in &server.origins.unread_files {
            let reason = "this source file is too large or is not text, so no finding points into it";
            notices.push(Self::info(Error::in_file(file, Cause::PassedOver(reason.to_owned()))));
        }
        notices
    }

    /// One notice for each place in the source code that leaves something unknown.
    fn of_unknown_code(server: &Server, is_verbose: bool) -> Vec<Self> {
        let warning = |place: Node<'_>, reason: String| Self::warning(place.error(Cause::PassedOver(reason)));
        let mut notices: Vec<Self> = (server.unknown_tools().iter())
            .map(|&place| {
                warning(
                    server.node(place),
                    "any tools that are added here, whose names exist only when the code runs".to_owned(),
                )
            })
            .collect();
        let mut parts_by_place: IndexMap<String, (Node<'_>, Vec<String>)> = IndexMap::new();
        for tool in server.tools() {
            for unknown in &tool.data().unknowns {
                let place = server.node(unknown.place);
                let (_, parts) =
                    parts_by_place.entry(place.place().to_string()).or_insert((place, Vec::new()));
                parts.push(format!("{} of {}", unknown.in_words(), code(tool.name())));
            }
        }
        for (place, parts) in parts_by_place.into_values() {
            let others =
                if parts.len() > 1 { format!(" (and {} more)", parts.len() - 1) } else { String::new() };
            notices
                .push(warning(place, format!("{}{others}, which exists only when the code runs", parts[0])));
        }
        if !is_verbose && notices.len() > MAX_UNKNOWN_PLACES + 1 {
            let rest = counted(notices.split_off(MAX_UNKNOWN_PLACES).len(), "more place");
            let reason =
                format!("{rest} of this kind, which --verbose lists; `-- COMMAND` checks the live server");
            notices.push(Self::warning(Error::new(server.id.clone(), Cause::PassedOver(reason))));
        }
        notices
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: not checked: {}", self.reason.place(), self.reason.message())
    }
}
