//! Decides whether a server passes.

use super::Report;
use crate::{
    config::{FailOn, Gate},
    model::{Finding, Severity},
    text::display::{counted, thousands},
};

/// Why the server fails. Empty if it passes.
pub(crate) fn failures(report: &Report<'_>, gate: Gate) -> Vec<String> {
    let new = if report.baselined() > 0 { "new " } else { "" };
    let failing = |severity: Severity| {
        let of_severity = report.findings.iter().filter(|finding| finding.severity == severity);
        let count = of_severity.filter(|finding| fails(finding, gate)).count();
        (count > 0).then(|| counted(count, &format!("{new}{severity}")))
    };
    [Severity::Error, Severity::Warning].into_iter().filter_map(failing).chain(misses(report, gate)).collect()
}

pub(crate) fn fails(finding: &Finding<'_>, gate: Gate) -> bool {
    !finding.is_baselined
        && match gate.fail_on {
            FailOn::Error => finding.severity == Severity::Error,
            FailOn::Warning => finding.severity >= Severity::Warning,
            FailOn::Never => false,
        }
}

/// The failures that are no finding's: the score and the tokens.
pub(crate) fn misses(report: &Report<'_>, gate: Gate) -> Vec<String> {
    let (score, tokens) = (report.score(), report.server.tokens());
    let low = gate
        .min_score
        .filter(|&least| score < least)
        .map(|least| format!("the score of {score:.1} is under {least}"));
    let costly = gate
        .max_tokens
        .filter(|&most| tokens > most)
        .map(|most| format!("{} tokens are more than {}", thousands(tokens), thousands(most)));
    low.into_iter().chain(costly).collect()
}
