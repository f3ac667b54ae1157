//! Writes the JSON output of `diff`.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value as Json;

use super::{
    Lazy, Location, Origin, Placed,
    lint::{LocatedFinding, NamedItem, located_findings},
    operations::ApiRoute,
    placed, write,
};
use crate::{
    diff::{
        Diff, Entry, Impact, ToolSet,
        release::{Acceptance, Decision, Release},
    },
    lint::Report,
    model::{Finding, ItemKind},
    report::{DiffOutcome, entries},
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
    /// The edits that several of `changes` repeat.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    groups: Vec<FoldedChanges<'a>>,
    /// The fingerprints that were passed to `--accept`, or that the config accepts, but match no change.
    unused_accepts: Vec<&'a str>,
    /// What was wrong with the new version's inputs, such as an overlay's action that matched nothing, and each of
    /// `unused_accepts` that should be removed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<Placed<'a>>,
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

pub(crate) fn diff(out: &mut dyn Write, run: &DiffOutcome<'_>) -> io::Result<()> {
    let release = &run.release;
    let changes = release.diffs.iter().flat_map(|diff| diff.changes.iter().map(move |change| (diff, change)));
    let entries = release.diffs.iter().flat_map(Diff::entries);
    write(
        out,
        Compared {
            passed: run.passed,
            decision: release.decision(),
            failures: &run.failures,
            revision: run.revision,
            servers: Lazy::new(release.diffs.iter().map(compared_server)),
            changes: Lazy::new(
                changes.map(|(diff, change)| located_change(Entry::of_change(diff, change), release)),
            ),
            groups: entries.filter_map(|entry| folded_changes(entry, release)).collect(),
            unused_accepts: release.unused_accepts(),
            warnings: run.warnings.iter().map(placed).collect(),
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
    /// Present if the tool is an OpenAPI operation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) operation: Option<ApiRoute<'a>>,
    /// The name of the shared OpenAPI component that was edited.
    #[serde(skip_serializing_if = "Option::is_none")]
    component: Option<&'a str>,
    pub(crate) kind: &'a str,
    pub(crate) impact: Impact,
    /// The impact without the config's `[diff.impact]`. Present only if that differs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) original_impact: Option<Impact>,
    /// The key of `[diff.impact]` that replaced `original_impact`.
    #[serde(skip_serializing_if = "Option::is_none")]
    impact_set_by: Option<&'a str>,
    /// Present and true if the change concerns only what the tool returns.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    in_output: bool,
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
    pub(crate) fingerprint: &'a str,
    /// The fingerprint of the entry of `groups` that has this change.
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<&'a str>,
    pub(crate) accepted: bool,
    /// The reason that the config gives for accepting the change.
    #[serde(skip_serializing_if = "Option::is_none")]
    accept_reason: Option<&'a str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct FoldedChanges<'a> {
    /// The value to pass to `--accept` if all of `changes` are intended.
    fingerprint: &'a str,
    kind: &'a str,
    impact: Impact,
    message: String,
    server: &'a str,
    /// Every tool that has the edit.
    #[cfg_attr(test, schemars(with = "&[&str]"))]
    tools: &'a ToolSet<'a>,
    /// The fingerprints of the group's changes.
    changes: Vec<&'a str>,
    /// Whether every one of `changes` is accepted.
    accepted: bool,
}

fn folded_changes<'a>(entry: Entry<'a>, release: &Release<'a>) -> Option<FoldedChanges<'a>> {
    Some(FoldedChanges {
        tools: &entry.group?.tools,
        fingerprint: entry.fingerprint(),
        kind: &entry.change.kind,
        impact: entry.change.impact(),
        message: message_with_words(entry),
        server: &entry.diff.server().source,
        changes: entry.changes().map(|change| change.fingerprint.as_str()).collect(),
        accepted: release.is_entry_accepted(entry),
    })
}

fn message_with_words(entry: Entry<'_>) -> String {
    let excerpt = word_diff::abridged(entry.words(), word_diff::marked);
    if excerpt.is_empty() {
        entry.message().to_owned()
    } else {
        format!("{}: {}", entry.message(), clip(&excerpt, MAX_EXCERPT_LENGTH))
    }
}

/// For a group, the message and the fingerprint are the group's, and the rest is about its first change.
pub(crate) fn located_change<'a>(entry: Entry<'a>, release: &Release<'a>) -> LocatedChange<'a> {
    let Entry { diff, change, .. } = entry;
    LocatedChange {
        tool: if change.tool.is_empty() { None } else { Some(change.tool) },
        item: change.item.map(NamedItem::from),
        kind: &change.kind,
        impact: change.impact(),
        operation: diff.route(change.tool).map(ApiRoute::new),
        component: entries::component(entry),
        original_impact: change.original_impact(),
        impact_set_by: change.policy.map(|setting| setting.key.as_str()),
        in_output: change.is_in_output,
        message: message_with_words(entry),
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
        fingerprint: entry.fingerprint(),
        group: change.group.as_deref(),
        accepted: release.is_entry_accepted(entry),
        accept_reason: release.acceptance(change).and_then(Acceptance::reason),
    }
}
