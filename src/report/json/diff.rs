//! Writes the JSON output of `diff`.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value as Json;

use super::{
    Lazy, Location, Origin, Placed,
    lint::{LocatedFinding, NamedItem, located_findings},
    placed, write,
};
use crate::{
    diff::{Change, Diff, Impact, ToolSet, release::Decision},
    lint::Report,
    model::{Finding, ItemKind},
    report::DiffOutcome,
    text::{
        display::clip,
        word_diff::{self, WordRun},
    },
};

/// The maximum length of the word diff that is appended to a change's message.
const MAX_EXCERPT_LENGTH: usize = 400;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Compared<'a> {
    /// Whether both versions were read completely and the gate passed.
    passed: bool,
    decision: Decision,
    /// Why the gate fails.
    failures: &'a [String],
    /// The git revision that the old version was read from. Null if it was not read from git.
    revision: Option<&'a str>,
    servers: Lazy<'a, ComparedServer<'a>>,
    changes: Lazy<'a, LocatedChange<'a>>,
    /// The fingerprints that were passed to `--accept` but match no change.
    unused_accepts: Vec<&'a str>,
    /// Errors about a version that could not be read, or is incomplete.
    errors: Vec<Placed<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ComparedServer<'a> {
    source: &'a str,
    /// Null for a server that is new.
    old: Option<Side<'a>>,
    /// Null for a server that is gone.
    new: Option<Side<'a>>,
    score_change: Option<f64>,
    token_change: i64,
    /// The kinds of item that only one version records, so that they could not be compared.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    not_compared: Vec<ItemKind>,
    new_findings: Lazy<'a, LocatedFinding<'a>>,
    fixed_findings: Lazy<'a, LocatedFinding<'a>>,
    /// The new `info` findings that cost points. Absent from the reports of release 0.1.
    new_notes: Lazy<'a, LocatedFinding<'a>>,
    /// The fixed `info` findings that cost points. Absent from the reports of release 0.1.
    fixed_notes: Lazy<'a, LocatedFinding<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Side<'a> {
    source: &'a str,
    score: f64,
    grade: char,
    tokens: usize,
    tools: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum Version {
    Old,
    New,
}

pub(crate) fn diff(out: &mut impl Write, run: &DiffOutcome<'_>) -> io::Result<()> {
    let release = &run.release;
    let changes = release.diffs.iter().flat_map(|diff| diff.changes.iter().map(move |change| (diff, change)));
    write(
        out,
        Compared {
            passed: run.passed,
            decision: release.decision(),
            failures: &run.failures,
            revision: run.revision,
            servers: Lazy::new(release.diffs.iter().map(compared_server)),
            changes: Lazy::new(
                changes.map(|(diff, change)| located_change(diff, change, release.is_accepted(change))),
            ),
            unused_accepts: release.unused_accepts(),
            errors: run.errors.iter().map(placed).collect(),
        },
    )
}

fn compared_server<'a>(diff: &'a Diff<'a>) -> ComparedServer<'a> {
    let side = |report: &Report<'a>| Side {
        source: &report.server.source,
        score: report.score(),
        grade: report.scores.server.grade(),
        tokens: report.server.tokens(),
        tools: report.server.tools.len(),
    };
    let [old, new] = diff.reports.each_ref().map(|report| report.as_ref().map(side));

    ComparedServer {
        source: &diff.server().source,
        old,
        new,
        score_change: diff.score_change(),
        token_change: diff.token_change(),
        not_compared: diff.not_compared(),
        new_findings: errors_and_warnings(&diff.new_findings),
        fixed_findings: errors_and_warnings(&diff.fixed_findings),
        new_notes: notes(&diff.new_findings),
        fixed_notes: notes(&diff.fixed_findings),
    }
}

fn errors_and_warnings<'a>(findings: &'a [Finding<'a>]) -> Lazy<'a, LocatedFinding<'a>> {
    located_findings(findings, |finding| !finding.is_costly_note())
}

fn notes<'a>(findings: &'a [Finding<'a>]) -> Lazy<'a, LocatedFinding<'a>> {
    located_findings(findings, Finding::is_costly_note)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct LocatedChange<'a> {
    /// The tool's name in the old version. Null for a change to the whole server.
    pub(crate) tool: Option<&'a str>,
    /// Present if the change is to the server's instructions, or to a prompt or a resource.
    #[serde(skip_serializing_if = "Option::is_none")]
    item: Option<NamedItem<'a>>,
    pub(crate) kind: &'a str,
    pub(crate) impact: Impact,
    pub(crate) message: String,
    #[serde(skip_serializing_if = "str::is_empty")]
    path: &'a str,
    /// Arguments that the old schema accepts and the new one refuses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) witness: Option<&'a Json>,
    /// A result that the new output schema allows and the old one does not.
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<&'a Json>,
    /// Why the change could not be proven safe, or why it has no witness.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) reason: Option<&'a str>,
    #[serde(skip_serializing_if = "<[WordRun]>::is_empty")]
    words: &'a [WordRun],
    #[serde(skip_serializing_if = "ToolSet::is_empty")]
    #[cfg_attr(test, schemars(with = "&[&str]"))]
    also_in: &'a ToolSet<'a>,
    #[serde(skip_serializing_if = "<[String]>::is_empty")]
    also_at: &'a [String],
    server: &'a str,
    /// The version that `file` belongs to. It is `old` for something that was removed.
    side: Version,
    #[serde(flatten)]
    pub(crate) location: Location<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) origin: Option<Origin<'a>>,
    /// The value to pass to `--accept` if the change is intended.
    fingerprint: &'a str,
    accepted: bool,
}

pub(crate) fn located_change<'a>(
    diff: &'a Diff<'a>,
    change: &'a Change<'a>,
    accepted: bool,
) -> LocatedChange<'a> {
    let excerpt = word_diff::abridged(&change.edit.words, word_diff::marked);
    LocatedChange {
        tool: if change.tool.is_empty() { None } else { Some(change.tool) },
        item: change.item.map(NamedItem::from),
        kind: &change.kind,
        impact: change.impact(),
        message: if excerpt.is_empty() {
            change.message.clone()
        } else {
            format!("{}: {}", change.message, clip(&excerpt, MAX_EXCERPT_LENGTH))
        },
        path: &change.path,
        witness: change.witness(),
        result: change.result.as_ref(),
        reason: change.reason,
        words: &change.edit.words,
        also_in: &change.also_in,
        also_at: &change.also_at,
        server: &diff.server().source,
        side: if change.is_placed_in_old() { Version::Old } else { Version::New },
        location: Location::of(change.place(), (!change.is_placed_in_old()).then(|| diff.server())),
        origin: diff.origin(change).map(Origin::from),
        fingerprint: &change.fingerprint,
        accepted,
    }
}
