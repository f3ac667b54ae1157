//! Writes the `set` of `lint`'s JSON output.

use std::collections::BTreeMap;

use serde::Serialize;

use super::lint::{LocatedFinding, located_finding};
use crate::{
    lint::set::{Member, SetReport},
    model::Finding,
    report::{LintOutcome, set},
    rules::Access,
};

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct LintedSet<'a> {
    tools: usize,
    /// The tokens of all the servers' tools.
    tokens: usize,
    /// False if an input could not be read. The totals are then too low.
    complete: bool,
    /// Why the set fails the gate. Empty if it passes.
    failures: &'a [String],
    /// From the highest score to the lowest.
    servers: Vec<RankedServer<'a>>,
    /// The faults that arise only because the servers are used together. A `shadowed-tool` finding is also in its
    /// server's own `findings`, and the others are only here.
    findings: Vec<SetFinding<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct RankedServer<'a> {
    source: &'a str,
    score: f64,
    tools: usize,
    tokens: usize,
    /// How many tools read, write, destroy or run code. Each tool counts once, under the most dangerous thing that it
    /// can do.
    access: &'a BTreeMap<Access, usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct SetFinding<'a> {
    /// The `source` of the server that the finding points into.
    server: &'a str,
    #[serde(flatten)]
    finding: LocatedFinding<'a>,
}

pub(super) fn linted_set<'a>(run: &'a LintOutcome<'a>, set: &'a SetReport) -> LintedSet<'a> {
    let ranked = |Member { index, access }: &'a Member| {
        let (report, _) = &run.servers[*index];
        let server = report.server;
        RankedServer {
            source: &server.source,
            score: report.score(),
            tools: server.tools.len(),
            tokens: server.tokens(),
            access,
        }
    };
    let placed = |finding: &'a Finding<'a>| SetFinding {
        server: &finding.server.source,
        finding: located_finding(finding, usize::MAX),
    };
    LintedSet {
        tools: set.tools,
        tokens: set.tokens,
        complete: set.is_complete,
        failures: &set.failures,
        servers: set.members.iter().map(ranked).collect(),
        findings: run.set_findings().chain(set::shadowed(run, set)).map(placed).collect(),
    }
}
