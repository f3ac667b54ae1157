//! Compares two versions of the servers, and decides whether the release passes.

mod sides;

use std::collections::BTreeSet;

use sides::Sides;
pub(crate) use sides::{DiffRequest, LiveVersions, Versions};

use super::Workspace;
use crate::{
    config::FailOnImpact,
    diff::{
        Impact,
        release::{Acceptance, Gate, Release, pair_servers},
    },
    document::{Cause, Error},
    files::FileSystem,
    load::Loaded,
    model::{ItemKind, Server, reference::Unresolved},
    text::display::code,
};

/// The flags of the gate. The first two replace the config's keys, and `accepted` adds to the config's list.
#[derive(Clone, Copy, Default)]
pub(crate) struct DiffGateOverrides<'a> {
    pub(crate) fail_on: Option<FailOnImpact>,
    pub(crate) max_score_drop: Option<f64>,
    pub(crate) accepted: &'a [String],
}

pub(crate) struct DiffOutcome<'a> {
    pub(crate) release: Release<'a>,
    /// The git revision that the old side was read from.
    pub(crate) revision: Option<&'a str>,
    /// Why the gate fails.
    pub(crate) failures: Vec<String>,
    /// The inputs that could not be read, or are incomplete.
    pub(crate) errors: Vec<Error>,
    /// What was wrong with the new version's inputs, and each accepted fingerprint that matches no change.
    pub(crate) warnings: Vec<Error>,
    pub(crate) files: &'a FileSystem,
    /// Whether both sides were read whole, and the gate passed.
    pub(crate) passed: bool,
}

impl Workspace {
    pub(crate) fn diff<'a>(&'a self, sides: &'a Sides, overrides: DiffGateOverrides<'a>) -> DiffOutcome<'a> {
        let revision = sides.revision.as_deref();
        let [mut old, new] = [Side::of(&sides.old, revision), Side::of(&sides.new, None)];
        old.unreadable.extend(sides.missing_bases.iter().cloned());
        let mut pairs = pair_servers([&old.servers, &new.servers], [&sides.folders[0], &sides.folders[1]]);
        // If an input could not be read, its server would look added or removed. So compare only the servers
        // that both sides have.
        if !old.unreadable.is_empty() || !new.unreadable.is_empty() {
            pairs.retain(|pair| pair.iter().all(Option::is_some));
        }
        let unlisted: Vec<Error> =
            pairs.iter().filter_map(|&[old, new]| unlisted_items(old?, new?)).collect();
        let errors = [old.unreadable, new.unreadable, old.incomplete, new.incomplete, unlisted].concat();
        let diffs = pairs.into_iter().map(|pair| self.linter.diff_sides(pair)).collect();
        let release = Release { diffs, gate: self.diff_gate(overrides), is_whole: errors.is_empty() };
        let failures = release.failures();
        let passed = errors.is_empty() && failures.is_empty();
        let mut warnings = sides.new.warnings.clone();
        if errors.is_empty() {
            warnings.extend(self.unused_accepts(&release, passed));
        }
        DiffOutcome { release, revision, failures, errors, warnings, files: &self.files, passed }
    }

    fn diff_gate<'a>(&'a self, overrides: DiffGateOverrides<'a>) -> Gate<'a> {
        let configured = &self.config.diff_gate;
        let fail_on = match overrides.fail_on.unwrap_or(configured.fail_on) {
            FailOnImpact::Breaking => Some(Impact::Breaking),
            FailOnImpact::Risky => Some(Impact::Risky),
            FailOnImpact::Never => None,
        };
        let flags = overrides.accepted.iter().map(|fingerprint| fingerprint.trim());
        let flags = flags
            .filter(|fingerprint| !fingerprint.is_empty())
            .map(|fingerprint| (fingerprint, Acceptance::Flag));
        let entries = (configured.accepted.iter()).map(|entry| {
            (entry.fingerprint.as_str(), Acceptance::Config { reason: entry.reason.as_deref() })
        });
        Gate {
            fail_on,
            max_score_drop: overrides.max_score_drop.or(configured.max_score_drop),
            accepted: flags.chain(entries).collect(),
        }
    }

    fn unused_accepts(&self, release: &Release<'_>, passed: bool) -> Vec<Error> {
        let unused: BTreeSet<&str> = release.unused_accepts().into_iter().collect();
        let flags =
            unused.iter().filter(|&fingerprint| release.gate.accepted[fingerprint] == Acceptance::Flag);
        let mut warnings: Vec<Error> = flags
            .map(|fingerprint| {
                Error::usage("--accept", format!("no change has the fingerprint {}", code(fingerprint)))
            })
            .collect();
        let entries = self.config.diff_gate.accepted.iter();
        let mut stale = entries.filter(|entry| unused.contains(entry.fingerprint.as_str()));
        // An entry may be for a tool that a flag leaves out of this run.
        if !self.is_narrowed_by_flags() {
            warnings.extend(stale.map(|entry| entry.unused.clone()));
        } else if !passed && let Some(entry) = stale.next() {
            let message = "this matches no change here; a change that tools share has another fingerprint if a flag leaves some of them out";
            warnings.push(entry.unused.clone().with_cause(Cause::Usage(message.to_owned())));
        }
        warnings
    }
}

/// One version, with the servers that can be compared set apart from those that cannot.
#[derive(Default)]
struct Side<'a> {
    servers: Vec<&'a Server>,
    unreadable: Vec<Error>,
    /// An error for each of `servers` whose tool list is only one page of a longer list.
    incomplete: Vec<Error>,
}

impl<'a> Side<'a> {
    fn of(loaded: &'a Loaded, revision: Option<&str>) -> Self {
        let mut side = Self { unreadable: loaded.errors.clone(), ..Self::default() };
        for server in &loaded.servers {
            if let Some(error) = missing_file(server) {
                side.unreadable.push(error);
                continue;
            }
            side.servers.push(server);
            side.incomplete
                .extend(server.next_cursor.map(|cursor| server.node(cursor).error(Cause::IncompleteList)));
        }
        if let Some(revision) = revision {
            for error in side.unreadable.iter_mut().chain(&mut side.incomplete) {
                *error = error.clone().in_revision(revision);
            }
        }
        side
    }
}

/// Returns an error if a `$ref` names a file that is missing or outside the root. Such a document cannot be
/// compared, because everything that the file defines would seem added or removed.
fn missing_file(server: &Server) -> Option<Error> {
    server.broken_references.iter().find_map(|broken| {
        let file = match &broken.cause {
            Unresolved::NoSuchFile => "a file that does not exist".to_owned(),
            Unresolved::OutsideRoot(root) => {
                format!("a file outside {}, which `--root` can widen", code(root))
            }
            _ => return None,
        };
        let message = format!("the document cannot be compared, since this refers to {file}");
        Some(server.node(broken.node).error(Cause::Unreadable(message)))
    })
}

/// Returns an error if the live server failed to list a kind of item that the old version has, because any of them
/// may be gone.
fn unlisted_items(old: &Server, new: &Server) -> Option<Error> {
    ItemKind::ALL.into_iter().find_map(|kind| {
        old.items_of(kind).next()?;
        let cause = new.failure_to_list(kind)?.as_str()?;
        let reason = format!("its {} cannot be compared: {cause}", kind.plural());
        Some(Error::new(new.id.clone(), Cause::Unreachable { reason, log: Box::default() }))
    })
}
