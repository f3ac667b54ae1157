//! Works on all the servers of two versions: pairs the old with the new, decides whether the release is safe,
//! needs review or is blocked, and applies the gate.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    path::Path,
};

use serde::Serialize;

use super::{
    Change, Diff, Entry, Impact,
    matching::Matching,
    side::{NEW, OLD},
};
use crate::{
    files::without_leading_dot,
    model::{Server, Tool},
    text::display::{code, counted},
};

/// A server whose file was moved must keep this fraction of its tool names to be recognised.
const MIN_TOOLS_KEPT: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Decision {
    Safe,
    Review,
    Blocked,
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

pub(crate) struct Gate<'g> {
    /// Changes of this impact or a more severe impact fail the gate.
    pub(crate) fail_on: Option<Impact>,
    pub(crate) max_score_drop: Option<f64>,
    /// The fingerprints of the changes and groups that pass whatever their impact.
    pub(crate) accepted: BTreeMap<&'g str, Acceptance<'g>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Acceptance<'g> {
    Flag,
    Config { reason: Option<&'g str> },
}

impl<'g> Acceptance<'g> {
    pub(crate) fn reason(self) -> Option<&'g str> {
        match self {
            Self::Flag => None,
            Self::Config { reason } => reason,
        }
    }
}

pub(crate) struct Release<'a> {
    pub(crate) diffs: Vec<Diff<'a>>,
    pub(crate) gate: Gate<'a>,
    /// False if a side could not be read, or is only one page of a list.
    pub(crate) is_whole: bool,
}

impl<'a> Release<'a> {
    pub(crate) fn changes(&self) -> impl Iterator<Item = &Change<'a>> {
        self.diffs.iter().flat_map(|diff| &diff.changes)
    }

    pub(crate) fn acceptance(&self, change: &Change<'_>) -> Option<Acceptance<'a>> {
        fingerprints(change).find_map(|fingerprint| self.gate.accepted.get(fingerprint)).copied()
    }

    pub(crate) fn is_accepted(&self, change: &Change<'_>) -> bool {
        self.acceptance(change).is_some()
    }

    pub(crate) fn is_entry_accepted(&self, entry: Entry<'_>) -> bool {
        entry.changes().all(|change| self.is_accepted(change))
    }

    pub(crate) fn entry_fails(&self, entry: Entry<'_>) -> bool {
        entry.changes().any(|change| self.fails(change))
    }

    pub(crate) fn decision(&self) -> Decision {
        match self.changes().map(Change::impact).max() {
            Some(Impact::Breaking) => Decision::Blocked,
            Some(Impact::Safe) | None if self.is_whole => Decision::Safe,
            _ => Decision::Review,
        }
    }

    pub(crate) fn fails(&self, change: &Change<'_>) -> bool {
        self.gate.fail_on.is_some_and(|least| change.impact() >= least) && !self.is_accepted(change)
    }

    /// The reasons why the gate fails. It is empty if the gate passes.
    pub(crate) fn failures(&self) -> Vec<String> {
        let failing = |impact: Impact| {
            let count =
                self.changes().filter(|change| change.impact() == impact && self.fails(change)).count();
            (count > 0).then(|| counted(count, &format!("{impact} change")))
        };
        let misses = self.diffs.iter().filter_map(|diff| self.score_miss(diff));
        [Impact::Breaking, Impact::Risky].into_iter().filter_map(failing).chain(misses).collect()
    }

    pub(crate) fn score_miss(&self, diff: &Diff<'_>) -> Option<String> {
        let drop = -diff.score_change()?;
        let most = self.gate.max_score_drop?;
        let source = code(&diff.server().source);
        (drop > most).then(|| format!("the score of {source} fell by {drop:.1}, which is more than {most}"))
    }

    pub(crate) fn unused_accepts(&self) -> Vec<&'a str> {
        let used: BTreeSet<&str> = self.changes().flat_map(fingerprints).collect();
        self.gate.accepted.keys().copied().filter(|fingerprint| !used.contains(fingerprint)).collect()
    }
}

/// The fingerprints that accept a change: its own, and that of its group.
fn fingerprints<'c>(change: &'c Change<'_>) -> impl Iterator<Item = &'c str> {
    [change.fingerprint.as_str()].into_iter().chain(change.group.as_deref())
}

impl Diff<'_> {
    /// The change of the score, rounded to one decimal as the scores are.
    pub(crate) fn score_change(&self) -> Option<f64> {
        let [Some(old), Some(new)] = &self.reports else { return None };
        Some(((new.score() - old.score()) * 10.0).round() / 10.0)
    }

    pub(crate) fn tokens(&self) -> [usize; 2] {
        self.reports.each_ref().map(|report| report.as_ref().map_or(0, |report| report.server.tokens()))
    }

    pub(crate) fn token_change(&self) -> i64 {
        let [before, after] = self.tokens();
        after as i64 - before as i64
    }
}

/// Pairs each old server with the new server that took its place. `folders` are the folders in which each
/// side's files were found.
pub(crate) fn pair_servers<'a>(
    servers: [&[&'a Server]; 2],
    folders: [&Path; 2],
) -> Vec<[Option<&'a Server>; 2]> {
    let [old, new] = [OLD, NEW].map(|side| servers[side].iter().map(move |&server| (server, folders[side])));
    let mut matching = Matching::new(old, new);
    matching.pair_if_sole();
    matching.by(|(server, folder)| Some(inside(server.identity().path()?, folder)));
    // A file that was moved still has most of its tools.
    matching.by_likeness(|(old, _), (new, _)| {
        let [old, new] = [old, new].map(|server| server.tools().map(Tool::name).collect::<BTreeSet<&str>>());
        let kept = old.intersection(&new).count() as f64 / old.len().max(1) as f64;
        (kept >= MIN_TOOLS_KEPT).then_some(kept)
    });
    let mut pairs: Vec<[Option<&'a Server>; 2]> =
        matching.pairs.iter().map(|(old, new)| [Some(old.0), Some(new.0)]).collect();
    pairs.extend(matching.old.iter().map(|old| [Some(old.0), None]));
    pairs.extend(matching.new.iter().map(|new| [None, Some(new.0)]));
    pairs
}

/// The path of a file, relative to the folder in which it was found.
pub(crate) fn inside<'f>(file: &'f Path, folder: &Path) -> &'f Path {
    file.strip_prefix(without_leading_dot(folder)).unwrap_or(file)
}
