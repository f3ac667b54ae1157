//! Writes the JSON output of `rules`.

use std::{
    borrow::Cow,
    io::{self, Write},
};

use serde::Serialize;

use super::{Placed, placed, write};
use crate::{
    config::Settings,
    document::Error,
    model::{Category, Severity},
    report::TargetLimits,
    rules::{Definition, Known, Options},
};

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Rules<'a> {
    rules: Vec<ListedRule<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ListedRule<'a> {
    id: &'a str,
    category: Category,
    severity: Severity,
    enabled: bool,
    points: u32,
    /// Whether the rule's `info` findings cost points too.
    info_deducts: bool,
    summary: &'a str,
    why: &'a str,
    help: &'a str,
    evidence: &'a [Cow<'static, str>],
    options: Options,
}

pub(crate) fn rules(out: &mut dyn Write, rules: &[&Definition], settings: &Settings) -> io::Result<()> {
    write(out, Rules { rules: rules.iter().map(|rule| listed_rule(rule, settings)).collect() })
}

pub(crate) fn listed_rule<'a>(rule: &'a Definition, settings: &Settings) -> ListedRule<'a> {
    ListedRule {
        id: &rule.id,
        category: rule.category(),
        severity: settings.severity(&rule.id).unwrap_or(rule.severity),
        enabled: !settings.is_off(&rule.id),
        points: rule.points,
        info_deducts: rule.info_deducts,
        summary: &rule.summary,
        why: &rule.why,
        help: &rule.help,
        evidence: &rule.evidence,
        options: settings.options(rule),
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Tested<'a> {
    passed: bool,
    examples: usize,
    failures: Vec<Placed<'a>>,
}

pub(crate) fn examples(out: &mut dyn Write, count: usize, failures: &[Error]) -> io::Result<()> {
    write(
        out,
        Tested {
            passed: failures.is_empty(),
            examples: count,
            failures: failures.iter().map(placed).collect(),
        },
    )
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Targets<'a> {
    targets: Vec<ListedTarget<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ListedTarget<'a> {
    id: &'a str,
    summary: &'a str,
    extends: Option<&'a str>,
    limits: Vec<ListedLimit<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ListedLimit<'a> {
    rule: &'a str,
    condition: &'a str,
    client: &'a str,
    effect: &'a str,
    severity: Severity,
    known: Known,
    /// The version of the client that was run.
    #[serde(skip_serializing_if = "Option::is_none")]
    client_version: Option<&'a str>,
    source: &'a str,
    /// Other sources that show the limit independently of `source`.
    more_sources: &'a [String],
    date: &'a str,
}

pub(crate) fn targets(out: &mut dyn Write, targets: &[TargetLimits]) -> io::Result<()> {
    let listed = targets.iter().map(|TargetLimits { target, limits }| ListedTarget {
        id: &target.id,
        summary: &target.summary,
        extends: target.extends.as_deref(),
        limits: limits
            .iter()
            .map(|(limit, condition)| ListedLimit {
                rule: &limit.rule,
                condition,
                client: &limit.client,
                effect: &limit.effect,
                severity: limit.severity,
                known: limit.known,
                client_version: limit.version.as_deref().filter(|_| limit.known == Known::Run),
                source: &limit.source,
                more_sources: &limit.more_sources,
                date: &limit.date,
            })
            .collect(),
    });
    write(out, Targets { targets: listed.collect() })
}
