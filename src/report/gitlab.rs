//! Writes GitLab's Code Quality report.

use std::{
    io::{self, Write},
    rc::Rc,
};

use serde_json::{Value as Json, json};

use super::{
    Detail,
    alerts::{Alert, Alerts, GateStatus},
    json::{Lazy, pretty},
};
use crate::{
    document::Error,
    model::Severity,
    text::{digest, display::printable},
};

/// Findings in the baseline are included, because GitLab itself compares the report with that of the target
/// branch.
pub(super) fn write(out: &mut dyn Write, alerts: &Alerts<'_>, detail: Detail) -> io::Result<()> {
    let shown = alerts.ranked(|alert| {
        if detail.is_quiet {
            alert.needs_attention(detail)
        } else {
            !matches!(alert.gate_status, GateStatus::Suppressed(_) | GateStatus::SuppressedInSource(_))
        }
    });
    let unusable = |(index, error): (usize, &Error)| {
        let file = alerts.repository.name(&error.source);
        // Without a location, the description has to name the input.
        let description = if alerts.file_of(error).is_some() { error.message() } else { error.to_string() };
        let issue = json!({
            "description": printable(&description),
            "check_name": "unusable-input",
            "fingerprint": format!("{:016x}", digest(&[&file, &error.message(), &index.to_string()])),
            "severity": "blocker",
        });
        located(issue, alerts.file_of(error).map(|file| (file, error.position.map_or(1, |at| at.line))))
    };
    let issues = shown.iter().map(|alert| issue(alerts, alert));
    pretty(out, &Lazy::new(alerts.errors.iter().enumerate().map(unusable).chain(issues)))
}

fn issue(alerts: &Alerts<'_>, alert: &Alert<'_>) -> Json {
    let issue = json!({
        "description": alert.message,
        "check_name": alert.rule,
        "fingerprint": alerts.identity(alert),
        "severity": match alert.severity {
            Severity::Error => "major",
            Severity::Warning => "minor",
            Severity::Info => "info",
        },
    });
    located(issue, alerts.region(alert).map(|region| (region.file, region.start.line)))
}

fn located(mut issue: Json, place: Option<(Rc<str>, usize)>) -> Json {
    if let Some((file, line)) = place {
        issue["location"] = json!({"path": &*file, "lines": {"begin": line}});
    }
    issue
}
