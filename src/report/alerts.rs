//! Converts findings and changes to alerts, the common form that SARIF, GitHub, GitLab and JUnit reports are
//! written from.

use std::{borrow::Cow, rc::Rc};

use super::{Detail, DiffOutcome, LintOutcome, entries};
use crate::{
    diff::{Diff, Entry, Impact, release::Acceptance},
    document::{Error, Node, Place, Position, SourceId},
    files::{FileSystem, RelativeNames},
    lint::{Report, Suppressor, gate},
    model::{Finding, Fix, Server, Severity, Tool},
    text::{
        digest,
        display::{MAX_LISTED_ITEMS, clip, code, printable},
        safety::Mask,
        word_diff,
    },
};

const MAX_DETAIL_LENGTH: usize = 400;

pub(super) struct Alerts<'a> {
    pub(super) command: &'static str,
    pub(super) servers: Vec<ServerAlerts<'a>>,
    pub(super) errors: &'a [Error],
    pub(super) repository: RelativeNames,
    files: &'a FileSystem,
}

/// The alerts of one server.
pub(super) struct ServerAlerts<'a> {
    pub(super) server: &'a Server,
    pub(super) mask: &'a Mask,
    pub(super) alerts: Vec<Alert<'a>>,
    /// The reasons why the gate fails that are not alerts, such as a low score.
    pub(super) gate_failures: Vec<String>,
}

pub(super) struct Alert<'a> {
    /// A rule's id, or a change's kind.
    pub(super) rule: &'a str,
    pub(super) severity: Severity,
    pub(super) message: Cow<'a, str>,
    pub(super) help: Cow<'a, str>,
    /// The tool's name. It is empty for an alert about the whole server.
    pub(super) tool: &'a str,
    pub(super) gate_status: GateStatus<'a>,
    pub(super) fingerprint: &'a str,
    pub(super) fix: Option<&'a Fix>,
    pub(super) node: Node<'a>,
    pub(super) server: &'a Server,
}

/// How an alert affects the gate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GateStatus<'a> {
    Failing,
    /// The alert is not severe enough to fail the gate.
    Passing,
    Baselined,
    /// An ignore in the config, or an accepted fingerprint, suppresses the alert for this reason.
    Suppressed(&'a str),
    /// An ignore comment suppresses the alert for this reason, which is text from the input.
    SuppressedInSource(&'a str),
}

/// A range in a file that GitHub or GitLab can annotate.
pub(super) struct Region {
    /// The path from the root of the repository.
    pub(super) file: Rc<str>,
    pub(super) start: Position,
    /// The column just past the end. The range never goes beyond its first line, because GitHub shows an
    /// alert on a pull request only if all of the alert's lines are in the diff.
    pub(super) end_column: usize,
}

impl Alert<'_> {
    /// Whether the alert is neither in the baseline nor suppressed.
    pub(super) fn is_open(&self) -> bool {
        matches!(self.gate_status, GateStatus::Failing | GateStatus::Passing)
    }

    /// Whether the alert is open, and is an error or a warning. With `--verbose`, a note counts too.
    pub(super) fn needs_attention(&self, detail: Detail) -> bool {
        self.is_open() && (self.severity > Severity::Info || detail.is_verbose)
    }
}

impl<'a> Alerts<'a> {
    pub(super) fn of_lint(run: &'a LintOutcome<'a>) -> Self {
        let server_alerts = |(report, _): &'a (Report<'a>, Vec<String>)| {
            let gate_status = |finding: &Finding<'_>| {
                if gate::fails(finding, run.gate) {
                    GateStatus::Failing
                } else if finding.is_baselined {
                    GateStatus::Baselined
                } else {
                    GateStatus::Passing
                }
            };
            let kept = report
                .findings
                .iter()
                .chain(&report.set_findings)
                .map(|finding| (finding, gate_status(finding)));
            let ignored = report.suppressed.ignored.iter().map(|(finding, suppressor)| match *suppressor {
                Suppressor::Config(index) => {
                    let reason = run.linter.settings.ignores.all[index].reason.as_deref();
                    (finding, GateStatus::Suppressed(reason.unwrap_or("An ignore in the config matches it.")))
                }
                Suppressor::Comment("") => {
                    (finding, GateStatus::SuppressedInSource("An ignore comment covers it."))
                }
                Suppressor::Comment(reason) => (finding, GateStatus::SuppressedInSource(reason)),
            });
            let alert = |(finding, gate_status): (&'a Finding<'a>, GateStatus<'a>)| Alert {
                rule: finding.rule,
                severity: finding.severity,
                message: finding.message.as_str().into(),
                help: printable(finding.help.trim_end()),
                tool: finding.tool.map_or("", Tool::name),
                gate_status,
                fingerprint: &finding.fingerprint,
                fix: finding.fix.as_deref(),
                node: finding.node,
                server: report.server,
            };
            ServerAlerts {
                server: report.server,
                mask: &report.mask,
                alerts: kept.chain(ignored).map(alert).collect(),
                gate_failures: gate::missed_thresholds(report, run.gate),
            }
        };
        let mut servers: Vec<ServerAlerts<'a>> = run.servers.iter().map(server_alerts).collect();
        // These formats have no place for a set, so its totals fail the server that has the most tokens.
        if let Some(set) = &run.set
            && let Some(largest) =
                set.members.iter().max_by_key(|member| servers[member.index].server.tokens())
        {
            servers[largest.index].gate_failures.extend(set.exceeded_totals.iter().cloned());
        }
        Self {
            command: "lint",
            servers,
            errors: run.errors,
            repository: RelativeNames::from_repository(),
            files: run.files,
        }
    }

    /// One alert for each entry, so a repeated edit is one alert.
    pub(super) fn of_diff(run: &'a DiffOutcome<'a>) -> Self {
        Self::of_entries(run, Diff::entries)
    }

    /// One alert for each change, for a format that gives each tool its own verdict.
    pub(super) fn of_each_change(run: &'a DiffOutcome<'a>) -> Self {
        Self::of_entries(run, |diff| {
            diff.changes.iter().map(|change| Entry::of_change(diff, change)).collect()
        })
    }

    fn of_entries(run: &'a DiffOutcome<'a>, entries_of: impl Fn(&'a Diff<'a>) -> Vec<Entry<'a>>) -> Self {
        let release = &run.release;
        let gate_status = |entry: Entry<'a>| match release.acceptance(entry.change) {
            _ if release.entry_fails(entry) => GateStatus::Failing,
            _ if !release.is_entry_accepted(entry) => GateStatus::Passing,
            Some(Acceptance::Config { reason }) => {
                GateStatus::Suppressed(reason.unwrap_or("The config accepts it."))
            }
            _ => GateStatus::Suppressed("It was passed with --accept."),
        };
        let server_alerts = |diff: &'a Diff<'a>| {
            let alert = |entry: Entry<'a>| Alert {
                rule: &entry.change.kind,
                severity: severity_of(entry.change.impact()),
                message: entry_message(entry).into(),
                help: entry_help(entry).into(),
                tool: entry.change.tool,
                gate_status: gate_status(entry),
                fingerprint: entry.fingerprint(),
                fix: None,
                node: entry.change.anchor.unwrap_or(entry.change.place()),
                server: diff.server(),
            };
            ServerAlerts {
                server: diff.server(),
                mask: &diff.report().mask,
                alerts: entries_of(diff).into_iter().map(alert).collect(),
                gate_failures: release.score_miss(diff).into_iter().collect(),
            }
        };
        let servers = release.diffs.iter().map(server_alerts).collect();
        Self {
            command: "diff",
            servers,
            errors: &run.errors,
            repository: RelativeNames::from_repository(),
            files: run.files,
        }
    }

    /// Returns the wanted alerts, most important first, because GitHub and GitLab show only a limited number.
    pub(super) fn ranked(&self, is_wanted: impl Fn(&Alert<'a>) -> bool) -> Vec<&Alert<'a>> {
        let all = self.servers.iter().flat_map(|server_alerts| &server_alerts.alerts);
        let mut alerts: Vec<&Alert<'a>> = all.filter(|alert| is_wanted(alert)).collect();
        alerts.sort_by_key(|alert| (!alert.is_open(), std::cmp::Reverse(alert.severity)));
        alerts
    }

    /// Returns `None` for standard input, and for a live server whose source file is unknown.
    pub(super) fn region(&self, alert: &Alert<'_>) -> Option<Region> {
        self.region_at(alert.server, alert.server.place(alert.node))
    }

    pub(super) fn region_at(&self, server: &Server, Place { source, span }: Place<'_>) -> Option<Region> {
        if matches!(source.id, SourceId::StandardInput | SourceId::LiveServer(_)) {
            let file = self.repository.name_of(server.origins.main_file.as_ref()?).into();
            return Some(Region { file, start: Position { line: 1, column: 1 }, end_column: 1 });
        }
        let end = span.end.min(source.line_at(span.start).1.end).max(span.start);
        Some(Region {
            file: self.repository.name(&source.id),
            start: source.position(span.start),
            end_column: source.position(end).column,
        })
    }

    /// Returns `None` for an error about a flag, a live server, a git revision or a file that does not exist.
    pub(super) fn file_of(&self, error: &Error) -> Option<Rc<str>> {
        self.files.is_file(error.source.path()?).then(|| self.repository.name(&error.source))
    }

    /// Returns an id that is unique across files. The alert's own fingerprint is unique only within its
    /// server.
    pub(super) fn identity(&self, alert: &Alert<'_>) -> String {
        let home = self.repository.name(alert.server.baseline_source(alert.node, !alert.tool.is_empty()));
        format!("{:016x}", digest(&[&home, alert.fingerprint]))
    }
}

fn severity_of(impact: Impact) -> Severity {
    match impact {
        Impact::Breaking => Severity::Error,
        Impact::Risky => Severity::Warning,
        Impact::Safe => Severity::Info,
    }
}

fn entry_message(entry: Entry<'_>) -> String {
    let change = entry.change;
    let heading = entries::heading(entry, MAX_LISTED_ITEMS, &code);
    let subject = match change.subject() {
        ("", None) => String::new(),
        (_, None) => format!(" to {heading}"),
        (_, Some(_)) => format!(" to the {heading}"),
    };
    let policy = entries::policy_remark(change).map(|remark| format!(" ({remark})")).unwrap_or_default();
    printable(&format!("{} change{subject}: {}{policy}", change.impact(), entry.message())).into_owned()
}

fn entry_help(entry: Entry<'_>) -> String {
    let labelled = |label: &str, text: &str| {
        let (first_letter, rest) = label.split_at(1);
        let line = format!("{}{rest}: {}", first_letter.to_uppercase(), clip(text, MAX_DETAIL_LENGTH));
        printable(&line).into_owned()
    };
    let mut lines: Vec<String> = Vec::new();
    let words = word_diff::abridged(entry.words(), word_diff::marked);
    if !words.is_empty() {
        lines.push(labelled("words", &words));
    }
    if let Some((label, example)) = entries::example(entry, &code) {
        lines.push(labelled(&label, &example));
    }
    if let Some(reason) = entry.change.reason {
        lines.push(labelled("note", reason));
    }
    for (label, names) in entries::other_places(entry, MAX_LISTED_ITEMS, &code) {
        lines.push(labelled(label, &names));
    }
    if entry.change.impact() > Impact::Safe {
        lines.push(format!("If it is intended, pass `--accept {}`.", entry.fingerprint()));
        if let (None, Some(group)) = (entry.group, &entry.change.group) {
            lines.push(format!("To pass every repeat of this edit, pass `--accept {group}`."));
        }
    }
    lines.join("\n")
}
