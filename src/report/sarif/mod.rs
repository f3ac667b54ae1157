//! Writes SARIF 2.1.0, in the subset that GitHub code scanning reads.

mod rules;

use std::io::{self, Write};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::{
    Detail, DiffOutcome, LintOutcome,
    alerts::{Alert, Alerts, GateStatus, Region},
    json::{Lazy, pretty},
};
use crate::{
    document::{Error, edit::Patch},
    model::{Fix, Severity},
    text::{
        display::{counted, printable, thousands},
        safety::Mask,
    },
};

/// GitHub refuses a run that has more results than this.
const MAX_RESULTS: usize = 25_000;
const ESCAPED_IN_URI: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

#[derive(Serialize)]
struct Log<'a> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run<'a>; 1],
}

#[derive(Serialize)]
struct Run<'a> {
    #[serde(flatten)]
    head: Json,
    results: Lazy<'a, Json>,
}

/// Returns a warning if results were left out.
pub(super) fn lint(out: &mut dyn Write, run: &LintOutcome<'_>, detail: Detail) -> io::Result<Option<String>> {
    write(out, &Alerts::of_lint(run), rules::of_lint(run.linter), detail)
}

pub(super) fn diff(out: &mut dyn Write, run: &DiffOutcome<'_>, detail: Detail) -> io::Result<Option<String>> {
    write(out, &Alerts::of_diff(run), rules::of_diff(&run.release), detail)
}

fn write(
    out: &mut dyn Write,
    alerts: &Alerts<'_>,
    rules: Vec<Json>,
    detail: Detail,
) -> io::Result<Option<String>> {
    let mut shown = alerts.ranked(|alert| !detail.is_quiet || alert.needs_attention(detail));
    let warning = (shown.len() > MAX_RESULTS).then(|| {
        format!(
            "the SARIF leaves out the {} that matter least, since GitHub takes at most {}",
            counted(shown.len() - MAX_RESULTS, "result"),
            thousands(MAX_RESULTS)
        )
    });
    shown.truncate(MAX_RESULTS);
    let notifications: Vec<Json> = (alerts.errors.iter().map(|error| notification(alerts, error)))
        .chain(warning.iter().map(|warning| json!({"level": "warning", "message": message(warning)})))
        .collect();
    let head = json!({
        "tool": {"driver": {
            "name": "toolvet",
            "version": env!("CARGO_PKG_VERSION"),
            "semanticVersion": env!("CARGO_PKG_VERSION"),
            "rules": rules,
        }},
        "invocations": [{
            "executionSuccessful": alerts.errors.is_empty(),
            "toolExecutionNotifications": notifications,
        }],
        "originalUriBaseIds": {"%SRCROOT%": {"description": {"text": "The root of the repository."}}},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
    });
    let indexes: FxHashMap<&str, usize> =
        rules.iter().filter_map(|rule| rule["id"].as_str()).zip(0..).collect();
    // SARIF requires `suppressions` either on every result of a run or on none.
    let has_suppressions = shown.iter().any(|alert| !alert.is_open());
    let mut mask = Mask::default();
    alerts.servers.iter().for_each(|server| mask.add_all(server.mask));
    let results = shown.iter().map(|alert| {
        let mut result = result(alerts, alert, indexes[alert.rule]);
        if has_suppressions {
            result["suppressions"] = suppressions(alert.gate_status, &mask);
        }
        if let Some(fix) = alert.fix.and_then(|fix| replacements(alerts, alert, fix)) {
            result["fixes"] = json!([fix]);
        }
        result
    });
    let runs = [Run { head, results: Lazy::new(results) }];
    pretty(out, &Log { schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs })?;
    Ok(warning)
}

fn result(alerts: &Alerts<'_>, alert: &Alert<'_>, rule_index: usize) -> Json {
    let located = |region: Region| {
        let range = json!({
            "startLine": region.start.line,
            "startColumn": region.start.column,
            "endLine": region.start.line,
            "endColumn": region.end_column,
        });
        location(&region.file, range)
    };
    json!({
        "ruleId": alert.rule,
        "ruleIndex": rule_index,
        "level": level(alert.severity),
        "message": message(format!("{}.\n{}", alert.message, alert.help).trim_end()),
        "locations": Vec::from_iter(alerts.region(alert).map(located)),
        // GitHub reads only this key. Without it, GitHub hashes the line, and loses track of an alert
        // whenever the file is reformatted.
        "partialFingerprints": {"primaryLocationLineHash": alerts.identity(alert)},
        "properties": {"fingerprint": alert.fingerprint},
    })
}

/// Converts a fix to SARIF, if all its edits are in one file.
fn replacements(alerts: &Alerts<'_>, alert: &Alert<'_>, fix: &Fix) -> Option<Json> {
    let tree = &alert.server.tree;
    let patches = fix.patches(alert.server)?;
    let source = &tree.sources()[patches.first()?.source];
    if !source.id.is_file() || patches.iter().any(|patch| patch.source != patches[0].source) {
        return None;
    }
    let replacement = |patch: &Patch| {
        let start = source.position(patch.range.start);
        let end = source.position(patch.range.end);
        json!({
            "deletedRegion": {"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column},
            "insertedContent": {"text": patch.text},
        })
    };
    let warning = if fix.is_safe { "" } else { " This may change the tool's behaviour." };
    Some(json!({
        "description": message(&format!("{}.{warning}", fix.summary)),
        "artifactChanges": [{
            "artifactLocation": artifact(&alerts.repository.name(&source.id)),
            "replacements": patches.iter().map(replacement).collect::<Json>(),
        }],
        "properties": {"safe": fix.is_safe},
    }))
}

fn suppressions(gate_status: GateStatus<'_>, mask: &Mask) -> Json {
    let (kind, justification) = match gate_status {
        GateStatus::Failing | GateStatus::Passing => return json!([]),
        GateStatus::Baselined => ("external", "It is in the baseline.".to_owned()),
        GateStatus::Suppressed(reason) => ("external", reason.to_owned()),
        GateStatus::SuppressedInSource(reason) => ("inSource", printable(&mask.apply(reason)).into_owned()),
    };
    json!([{"kind": kind, "status": "accepted", "justification": justification}])
}

fn notification(alerts: &Alerts<'_>, error: &Error) -> Json {
    let (line, column) = error.position.map_or((1, 1), |at| (at.line, at.column));
    let place =
        alerts.file_of(error).map(|file| location(&file, json!({"startLine": line, "startColumn": column})));
    json!({
        "level": "error",
        "message": message(&printable(&error.to_string())),
        "locations": Vec::from_iter(place),
    })
}

fn location(file: &str, region: Json) -> Json {
    json!({"physicalLocation": {"artifactLocation": artifact(file), "region": region}})
}

fn artifact(file: &str) -> Json {
    json!({"uri": utf8_percent_encode(file, ESCAPED_IN_URI).to_string(), "uriBaseId": "%SRCROOT%"})
}

fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info => "note",
    }
}

/// Escapes the text, because in a SARIF message `{0}` is a placeholder and `[a](b)` is a link.
fn message(text: &str) -> Json {
    json!({"text": text.replace('{', "{{").replace('}', "}}").replace("](", r"]\(")})
}
