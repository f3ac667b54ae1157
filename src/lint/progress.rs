//! What changed from one run to the next.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::Report;
use crate::model::{Finding, Severity};

/// Each server as it last was when it could be read, so that a half-typed file loses nothing.
#[derive(Default)]
pub(crate) struct History {
    servers: BTreeMap<String, Standing>,
    has_begun: bool,
}

struct Standing {
    score: f64,
    tokens: usize,
    /// By fingerprint.
    findings: IndexMap<(String, Severity), Past>,
}

/// A finding of an earlier run.
pub(crate) struct Past {
    pub(crate) rule: String,
    pub(crate) severity: Severity,
    pub(crate) message: String,
}

pub(crate) struct Progress<'r> {
    /// One for each report.
    pub(crate) servers: Vec<Moved<'r>>,
    /// The sources that are no longer among the inputs.
    pub(crate) gone: Vec<String>,
    pub(crate) is_first: bool,
}

pub(crate) struct Moved<'r> {
    /// The score and the tokens before. `None` for a server that is new.
    pub(crate) before: Option<(f64, usize)>,
    pub(crate) new: Vec<&'r Finding<'r>>,
    pub(crate) old: Vec<&'r Finding<'r>>,
    pub(crate) fixed: Vec<Past>,
}

impl History {
    /// `is_whole` is false if an input could not be read, which may be a server that only seems gone.
    pub(crate) fn advance<'r>(
        &mut self,
        reports: impl Iterator<Item = &'r Report<'r>>,
        least: Severity,
        is_whole: bool,
    ) -> Progress<'r> {
        let mut earlier = std::mem::take(&mut self.servers);
        let mut servers: Vec<Moved<'r>> = Vec::new();
        for report in reports {
            let key = |finding: &Finding<'_>| (finding.fingerprint.clone(), finding.severity);
            let shown = report.findings.iter().filter(|finding| finding.severity >= least);
            let past = |finding: &Finding<'_>| {
                (
                    key(finding),
                    Past {
                        rule: finding.rule.to_owned(),
                        severity: finding.severity,
                        message: finding.message.clone(),
                    },
                )
            };
            let now = Standing {
                score: report.score(),
                tokens: report.server.tokens(),
                findings: shown.clone().map(past).collect(),
            };
            let then = earlier.remove(&report.server.source);
            let was_there = |finding: &&Finding<'_>| {
                then.as_ref().is_some_and(|then| then.findings.contains_key(&key(finding)))
            };
            let (old, new) = shown.filter(|finding| !finding.is_baselined).partition(was_there);
            let before = then.as_ref().map(|then| (then.score, then.tokens));
            let fixed = then
                .into_iter()
                .flat_map(|then| then.findings)
                .filter(|(key, _)| !now.findings.contains_key(key));
            servers.push(Moved { before, new, old, fixed: fixed.map(|(_, past)| past).collect() });
            self.servers.insert(report.server.source.clone(), now);
        }
        if !is_whole {
            self.servers.append(&mut earlier);
        }
        Progress {
            servers,
            gone: earlier.into_keys().collect(),
            is_first: !std::mem::replace(&mut self.has_begun, true),
        }
    }
}
