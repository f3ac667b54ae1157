//! The ordering and the wording that the text, Markdown and HTML reports of `lint` share.

use std::cmp::Ordering;

use super::{LintOutcome, choosing};
use crate::{
    lint::{
        Report,
        baseline::Entry,
        coverage::{Coverage, Share},
        known_share,
        standing::Standing,
        verdict::{Cause, Impact},
    },
    model::{Finding, ItemKind, Server, Severity, unknown::UnknownReason},
    text::display::{code, counted, listed, thousands},
};

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// Orders the servers that fail the gate first, and then by rising score.
pub(super) fn worst_first(
    (a, a_failures): &(Report<'_>, Vec<String>),
    (b, b_failures): &(Report<'_>, Vec<String>),
) -> Ordering {
    a_failures.is_empty().cmp(&b_failures.is_empty()).then(a.score().total_cmp(&b.score()))
}

/// The headline numbers of one server.
pub(super) struct Counts {
    pub(super) tools: usize,
    pub(super) tokens: usize,
    pub(super) errors: usize,
    pub(super) warnings: usize,
    pub(super) costly_notes: usize,
}

impl Counts {
    pub(super) const HEADINGS: [&str; 5] = ["Tools", "Tokens", "Errors", "Warnings", "Costly notes"];

    pub(super) fn of(report: &Report<'_>) -> Self {
        Self {
            tools: report.server.tools.len(),
            tokens: report.server.tokens(),
            errors: report.count(Severity::Error),
            warnings: report.count(Severity::Warning),
            costly_notes: report.costly_notes(),
        }
    }

    /// Returns the numbers in the order of `HEADINGS`.
    pub(super) fn columns(&self) -> [usize; 5] {
        [self.tools, self.tokens, self.errors, self.warnings, self.costly_notes]
    }
}

/// Groups the findings by rule and severity. The most severe groups come first, and then the groups whose
/// fixes would raise the score most. Only a document with too many operations starts with that instead.
pub(super) fn groups<'r, 'a>(
    report: &Report<'a>,
    findings: &'r [Finding<'a>],
    is_shown: impl Fn(&Finding<'a>) -> bool,
) -> Vec<Vec<&'r Finding<'a>>> {
    let mut shown: Vec<&Finding<'a>> = findings.iter().filter(|finding| is_shown(finding)).collect();
    let gain = |finding: &Finding<'_>| report.scores.gains.get(finding.rule).copied().unwrap_or_default();
    shown.sort_by(|a, b| {
        let lead = choosing::leads_report(b).cmp(&choosing::leads_report(a));
        let rank = lead.then(b.severity.cmp(&a.severity)).then(gain(b).total_cmp(&gain(a)));
        rank.then(a.rule.cmp(b.rule)).then(a.is_baselined.cmp(&b.is_baselined))
    });
    shown.chunk_by(|a, b| (a.severity, a.rule) == (b.severity, b.rule)).map(<[_]>::to_vec).collect()
}

/// Whether a finding is listed without `--verbose`.
pub(super) fn is_listed_by_default(finding: &Finding<'_>) -> bool {
    finding.severity > Severity::Info && !finding.is_baselined
}

/// Counts the findings of each kind, as in "Found 0 errors, 2 warnings and 5 notes that cost points".
pub(super) fn found(report: &Report<'_>) -> String {
    let Counts { errors, warnings, costly_notes, .. } = Counts::of(report);
    let advice = report.count(Severity::Info) - costly_notes;
    let mut counts = vec![counted(errors, "error"), counted(warnings, "warning")];
    if costly_notes > 0 {
        counts.push(notes_that_cost(costly_notes));
    }
    if advice > 0 {
        counts.push(counted(advice, "note") + " of advice");
    }
    format!("Found {}", listed(counts))
}

pub(super) fn notes_that_cost(count: usize) -> String {
    format!("{} that {} points", counted(count, "note"), if count == 1 { "costs" } else { "cost" })
}

/// Returns the shares that apply to the server, each with its name.
pub(super) fn shares(report: &Report<'_>) -> Vec<(&'static str, Share)> {
    let Coverage { parameters_described, choices_listed, side_effects_declared } = report.coverage;
    let named = [
        ("parameters described", parameters_described),
        ("choices listed", choices_listed),
        ("side effects declared", side_effects_declared),
    ];
    named.into_iter().filter_map(|(name, share)| Some((name, share?))).collect()
}

pub(super) fn out_of(Share { count, total }: Share) -> String {
    format!("{} of {}", thousands(count), thousands(total))
}

pub(super) fn coverage(report: &Report<'_>) -> Option<String> {
    let shares: Vec<String> =
        shares(report).into_iter().map(|(name, share)| format!("{name} {}", out_of(share))).collect();
    (!shares.is_empty()).then(|| format!("Coverage: {}", shares.join(", ")))
}

/// Says what the score is worth: its place among those of published servers, or else how much of the server
/// it covers.
pub(super) fn standing(report: &Report<'_>) -> Option<String> {
    if let Some(percent) = known_share::percent(report.server).filter(|&percent| percent < 100) {
        let limit = if report.scores.server.is_graded() { "" } else { ", which is too little for a grade" };
        return Some(format!(
            "The score covers only the {percent}% of the definitions that could be read from the code{limit}"
        ));
    }
    let Standing { better_than, better_than_percent, sample_size, sample_date } = Standing::of(report)?;
    let (year, month) = sample_date.split_once('-')?;
    let month = MONTHS.get(month.parse::<usize>().ok()?.checked_sub(1)?)?;
    let servers = counted(sample_size, "published MCP server");
    // "0%" and "100%" would sound like claims about every server that there is.
    let place = match better_than {
        0 => format!("No better than any in a sample of {servers}"),
        _ if better_than == sample_size => format!("Better than all in a sample of {servers}"),
        _ => format!("Better than {better_than_percent}% of {servers}"),
    };
    // The sample was scored with every rule on.
    let is_lifted = report.suppressed.by_rules_off + report.suppressed.ignored.len() > 0;
    Some(format!(
        "{place} ({month} {year}){}",
        if is_lifted { ", with some findings not scored" } else { "" }
    ))
}

/// The server's tokens, as in "216 tokens" or "an estimated 216 tokens".
pub(super) fn tokens(server: &Server) -> String {
    let tokens = counted(server.tokens(), "token");
    if server.has_estimated_tokens() { format!("an estimated {tokens}") } else { tokens }
}

/// Says what the server offers besides its tools, as in "Also checked: the instructions and 2 prompts, with 310 tokens".
pub(super) fn items(server: &Server) -> Option<String> {
    let kinds: Vec<String> =
        ItemKind::ALL.into_iter().filter_map(|kind| counted_items(server, kind)).collect();
    let tokens = counted(ItemKind::ALL.into_iter().map(|kind| server.item_tokens(kind)).sum(), "token");
    (!kinds.is_empty()).then(|| format!("Also checked: {}, with {tokens}", listed(kinds)))
}

/// "the instructions", or "2 prompts". `None` if the server has no item of this kind.
pub(super) fn counted_items(server: &Server, kind: ItemKind) -> Option<String> {
    match (kind, server.items_of(kind).count()) {
        (_, 0) => None,
        (ItemKind::Instructions, _) => Some("the instructions".to_owned()),
        (_, count) => Some(counted(count, kind.noun())),
    }
}

/// Says how much the source code leaves unknown. `None` for any other input.
pub(super) fn unknown_in_code(server: &Server) -> Option<String> {
    server.code.as_ref()?;
    let counts = || server.tools.iter().map(|tool| tool.unknowns.len()).filter(|&count| count > 0);
    let mut unknown: Vec<String> = Vec::new();
    if counts().next().is_some() {
        unknown.push(format!(
            "{} in {}",
            counted(counts().sum(), "value"),
            counted(counts().count(), "tool")
        ));
    }
    if !server.unknown_tools().is_empty() {
        unknown
            .push(format!("the tools that are added in {}", counted(server.unknown_tools().len(), "place")));
    }
    let has_unknown = |&kind: &ItemKind| {
        server.unknown_item_place(kind).is_some()
            || server.items_of(kind).any(|item| !item.unknowns().is_empty())
    };
    unknown.extend(ItemKind::ALL.into_iter().filter(has_unknown).map(|kind| match kind {
        ItemKind::Instructions => "the instructions".to_owned(),
        _ => format!("some of the {}", kind.plural()),
    }));
    (!unknown.is_empty())
        .then(|| format!("Unknown until the code runs, and not checked: {}", listed(unknown)))
}

/// The remarks under a server's score in the Markdown and HTML reports.
pub(super) fn remarks(report: &Report<'_>, run: &LintOutcome<'_>) -> impl Iterator<Item = String> {
    let estimate = "The tokens are estimated from source code".to_owned();
    let remarks = [
        report.server.has_estimated_tokens().then_some(estimate),
        items(report.server),
        unknown_in_code(report.server),
        fixable(report),
        baseline_note(report),
        not_scored(report, run),
    ];
    choosing::remarks(report, run).into_iter().chain(remarks.into_iter().flatten())
}

/// Says why some verdicts are `unknown` rather than `accepts`.
pub(super) fn why_unknown(report: &Report<'_>) -> &'static str {
    report.server.unknown_reason().map_or("mcp refuses it", UnknownReason::in_words)
}

/// The targets that have a cause with this impact, each with its rules, such as "root-combinator (2 tools)".
pub(super) fn causes<'r>(report: &'r Report<'_>, impact: Impact) -> impl Iterator<Item = (&'r str, String)> {
    report.verdicts.iter().filter_map(move |verdict| {
        let cause = verdict.causes.iter().find(|cause| cause.impact == impact)?;
        Some((verdict.target, rules_and_tools(cause)))
    })
}

fn rules_and_tools(cause: &Cause<'_>) -> String {
    let rules = listed(cause.breaches.keys().map(|&rule| rule.to_owned()));
    match cause.tools.len() as usize {
        0 => rules,
        tools => format!("{rules} ({})", counted(tools, "tool")),
    }
}

pub(super) fn not_scored(report: &Report<'_>, run: &LintOutcome<'_>) -> Option<String> {
    let ignored = report.suppressed.ignored.len();
    if ignored == 0 && run.rules_off.is_empty() {
        return None;
    }
    Some(format!(
        "Not scored: {} ignored, and {} from {} switched off",
        counted(ignored, "finding"),
        report.suppressed.by_rules_off,
        counted(run.rules_off.len(), "rule")
    ))
}

/// Counts notes too, because `toolvet fix` applies a fix whatever the severity of its finding.
pub(super) fn fixable(report: &Report<'_>) -> Option<String> {
    let mut commands: Vec<&str> = report.findings.iter().filter_map(fix_command).collect();
    commands.sort_by_key(|command| command.len());
    let counts =
        commands.chunk_by(|a, b| a == b).map(|same| format!("{} with {}", thousands(same.len()), same[0]));
    (!commands.is_empty()).then(|| format!("Fixable: {}", listed(counts)))
}

/// Returns the command that fixes the finding, if it has a fix.
pub(super) fn fix_command(finding: &Finding<'_>) -> Option<&'static str> {
    let is_safe = finding.fix.as_ref()?.is_safe && finding.more_fixes.iter().all(|fix| fix.is_safe);
    Some(if is_safe { "`toolvet fix`" } else { "`toolvet fix --unsafe`" })
}

pub(super) fn baseline_note(report: &Report<'_>) -> Option<String> {
    let known = report.baselined();
    if known == 0 {
        return None;
    }
    let new = report.findings.iter().filter(|finding| is_listed_by_default(finding)).count();
    Some(format!("Baseline: {} known, and {} new", counted(known, "finding"), thousands(new)))
}

/// Returns a sentence about the baseline's entries that match no current finding, and those entries.
pub(super) fn fixed<'r>(run: &'r LintOutcome<'_>) -> Option<(String, &'r [Entry])> {
    let baseline = run.baseline.as_ref().filter(|baseline| !baseline.fixed.is_empty())?;
    let (verb, object) = if baseline.fixed.len() == 1 { ("is", "it") } else { ("are", "them") };
    let sentence = format!(
        "{} in the baseline {verb} fixed, or no longer checked. `--write-baseline {}` drops {object}, and records any new ones.",
        counted(baseline.fixed.len(), "finding"),
        baseline.file.display()
    );
    Some((sentence, &baseline.fixed))
}

pub(super) fn entry(entry: &Entry) -> String {
    let names = [&entry.path, &entry.tool].into_iter().filter(|name| !name.is_empty());
    let subject: Vec<String> = names.map(|name| code(name)).collect();
    let on = if subject.is_empty() { "" } else { " on " };
    format!("{}{on}{} in {}", entry.rule, subject.join(" of "), code(&entry.source))
}

pub(super) fn place(finding: &Finding<'_>) -> String {
    finding.place().to_string()
}
