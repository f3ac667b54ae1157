//! Works out what each target would do with a server: accept it, degrade it or refuse it.

use std::collections::{BTreeMap, BTreeSet};

use roaring::RoaringBitmap;
use serde::Serialize;

use crate::{
    model::{Affected, Breach, Finding, Server, Severity},
    rules::SPECIFICATION,
};

/// If a limit's `effect` starts with one of these, the client rejects the tool instead of changing it.
const REFUSING_VERBS: [&str; 7] =
    ["refuses ", "refused ", "fails ", "could not find ", "loses the whole ", "dropped ", "breaks "];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Outcome {
    Refuses,
    Degrades,
    /// No confirmed limit of the target is broken. But a refusal was once reported, or the tools break the
    /// specification or an official SDK, or their schemas could not be read.
    Unknown,
    Accepts,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Verdict<'a> {
    pub(crate) target: &'a str,
    #[serde(rename = "verdict")]
    pub(crate) outcome: Outcome,
    /// The rules whose findings decide the outcome.
    pub(crate) rules: BTreeSet<&'a str>,
    /// How many tools have those findings.
    pub(crate) tools: usize,
    /// What the reports for people say in place of the outcome, with the worst impact first.
    #[serde(skip)]
    pub(crate) causes: Vec<Cause<'a>>,
}

/// What a broken limit means for a user of the client. It is finer than the [`Outcome`], because a limit can
/// be a warning or a note even though the client refuses something. From the worst to the mildest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Impact {
    Refuses,
    /// The client refuses on some routes only, or only when too many tools are switched on.
    MayRefuse,
    Degrades,
    /// A refusal was reported, but only once or long ago.
    Unconfirmed,
}

impl Impact {
    fn of(breach: &Breach) -> Option<Self> {
        // Findings quote the effect, so going by its verb keeps a verdict in step with their wording.
        let is_refusal = REFUSING_VERBS.iter().any(|verb| breach.effect.starts_with(verb));
        match breach.severity {
            Severity::Error => Some(Self::Refuses),
            Severity::Warning if is_refusal => Some(Self::MayRefuse),
            Severity::Warning => Some(Self::Degrades),
            Severity::Info => is_refusal.then_some(Self::Unconfirmed),
        }
    }
}

/// The broken limits of one target that have the same impact.
pub(crate) struct Cause<'a> {
    pub(crate) impact: Impact,
    /// The limits, by the rule that found them broken.
    pub(crate) breaches: BTreeMap<&'a str, BTreeSet<Breach>>,
    pub(crate) tools: RoaringBitmap,
}

impl Verdict<'_> {
    /// Whether the finding is behind one of the verdict's causes.
    pub(crate) fn rests_on(&self, finding: &Finding<'_>) -> bool {
        let mut listed = self.causes.iter().filter_map(|cause| cause.breaches.get(finding.rule));
        listed.any(|breaches| finding.breaches.iter().any(|breach| breaches.contains(breach)))
    }
}

/// A verdict uses the severity of each broken limit, and not the finding's severity. The config can change
/// the finding's severity, but not what a client does.
pub(super) fn judge<'a>(server: &Server, targets: &[&'a str], findings: &[Finding<'a>]) -> Vec<Verdict<'a>> {
    let mut verdicts: Vec<Verdict<'a>> =
        targets.iter().map(|target| judge_target(target, findings)).collect();
    // A client that refuses a prompt or a resource still gets the tools.
    let mut breaches =
        findings.iter().filter(|finding| finding.item.is_none()).flat_map(|finding| &finding.breaches);
    let breaks_specification =
        breaches.any(|breach| breach.target == Some(SPECIFICATION) && breach.severity == Severity::Error);
    if breaks_specification || server.unknown_reason().is_some() {
        for verdict in verdicts.iter_mut().filter(|verdict| verdict.outcome == Outcome::Accepts) {
            verdict.outcome = Outcome::Unknown;
        }
    }
    verdicts
}

fn judge_target<'a>(target: &'a str, findings: &[Finding<'a>]) -> Verdict<'a> {
    let mut causes = causes(target, findings);
    let outcome = match causes.first().map(|cause| cause.impact) {
        Some(Impact::Refuses) => Outcome::Refuses,
        Some(Impact::MayRefuse | Impact::Degrades) => Outcome::Degrades,
        Some(Impact::Unconfirmed) => Outcome::Unknown,
        None => Outcome::Accepts,
    };
    // Only the causes that decide the outcome are kept.
    match outcome {
        Outcome::Refuses => causes.truncate(1),
        Outcome::Degrades => causes.retain(|cause| cause.impact != Impact::Unconfirmed),
        Outcome::Unknown | Outcome::Accepts => {}
    }
    let mut rules: BTreeSet<&str> = BTreeSet::new();
    let mut tools = RoaringBitmap::new();
    for cause in &causes {
        rules.extend(cause.breaches.keys());
        tools |= &cause.tools;
    }
    Verdict { target, outcome, rules, tools: tools.len() as usize, causes }
}

fn causes<'a>(target: &str, findings: &[Finding<'a>]) -> Vec<Cause<'a>> {
    let mut causes: BTreeMap<Impact, Cause<'a>> = BTreeMap::new();
    for finding in findings.iter().filter(|finding| !finding.is_about_set) {
        for breach in finding.breaches.iter().filter(|breach| breach.target == Some(target)) {
            let Some(impact) = Impact::of(breach) else { continue };
            let empty = || Cause { impact, breaches: BTreeMap::new(), tools: RoaringBitmap::new() };
            let cause = causes.entry(impact).or_insert_with(empty);
            cause.breaches.entry(finding.rule).or_default().insert(*breach);
            match &finding.affected {
                // Thousands of operations may share a definition, so their sets are joined whole.
                Affected::Tools(shared) => cause.tools |= &**shared,
                other => cause.tools.extend(other.tools().map(|index| index as u32)),
            }
        }
    }
    causes.into_values().collect()
}
