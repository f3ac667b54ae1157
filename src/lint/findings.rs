//! Makes one finding of one cause, then orders and fingerprints them.

use std::{cmp::Reverse, path::Path, sync::Arc};

use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;

use super::Fingerprints;
use crate::{
    document::{Node, NodeId},
    model::{Affected, Finding, Format, Part, Server, Severity, Tool},
    rules::Registry,
};

pub(super) fn settle<'a>(
    mut findings: Vec<Finding<'a>>,
    server: &Server,
    registry: &Registry,
) -> Vec<Finding<'a>> {
    keep_one_per_cause(&mut findings, registry);
    if server.format == Format::OpenApi {
        findings = merge_shared(findings);
    }
    findings.sort_by_cached_key(|finding| {
        (Reverse(finding.severity), finding.node.source_index(), finding.node.span().start, finding.rule)
    });
    fingerprint(&mut findings, server);
    findings
}

/// What a finding is about: its tool, unless it is shared, and its path.
fn subject<'f>(finding: &'f Finding<'_>) -> (Option<usize>, Part, &'f str) {
    let tool = if let Affected::Tool(index) = finding.affected { Some(index) } else { None };
    (tool, finding.part, &finding.path)
}

/// Keeps a rule's gravest finding on each subject, unless the rule yields to one that is as grave there.
/// The finding that is kept names the clients of those that are not.
fn keep_one_per_cause(findings: &mut Vec<Finding<'_>>, registry: &Registry) {
    let yields_to: FxHashMap<&str, &[String]> =
        registry.definitions().map(|rule| (rule.id.as_str(), &rule.yields_to[..])).collect();
    let mut gravest: FxHashMap<_, (Severity, Reverse<usize>)> = FxHashMap::default();
    for (index, finding) in findings.iter().enumerate() {
        let rank = (finding.severity, Reverse(index));
        gravest
            .entry((finding.rule, subject(finding)))
            .and_modify(|best| *best = rank.max(*best))
            .or_insert(rank);
    }
    let heir = |(index, finding): (usize, &Finding<'_>)| {
        let on_subject = |rule: &str| gravest.get(&(rule, subject(finding))).copied();
        let others = yields_to[finding.rule].iter().filter_map(|other| on_subject(other));
        let graver = { others }.find(|&(severity, _)| severity >= finding.severity);
        // Outside a tool, findings with one path may still have causes of their own.
        let own = on_subject(finding.rule).filter(|_| subject(finding).0.is_some());
        graver.or(own).map(|(_, Reverse(heir))| heir).filter(|&heir| heir != index)
    };
    let heirs: Vec<Option<usize>> = findings.iter().enumerate().map(heir).collect();
    for index in 0..findings.len() {
        // Bounded, since users' rules may yield to each other in a ring.
        let line = std::iter::successors(heirs[index], |&heir| heirs[heir]).take(registry.entries.len());
        if let Some(heir) = line.last() {
            let breaches = std::mem::take(&mut findings[index].breaches);
            findings[heir].inherit(breaches);
            let fix = findings[index].fix.take().filter(|_| findings[index].rule == findings[heir].rule);
            findings[heir].more_fixes.extend(fix.map(|fix| *fix));
        }
    }
    let mut heirs = heirs.into_iter();
    findings.retain(|_| heirs.next().flatten().is_none());
}

/// Operations share parameters, bodies and schemas. A fault in one is reported once, where it is written.
fn merge_shared(findings: Vec<Finding<'_>>) -> Vec<Finding<'_>> {
    let mut merged: Vec<Finding<'_>> = Vec::new();
    let mut places: FxHashMap<(&str, NodeId), usize> = FxHashMap::default();
    for mut finding in findings {
        let place = *places.entry((finding.rule, finding.node.id())).or_insert(merged.len());
        let Some(first) = merged.get_mut(place) else {
            merged.push(finding);
            continue;
        };
        // The same property may matter more as one tool's argument than as another's detail.
        if finding.severity > first.severity {
            std::mem::swap(first, &mut finding);
        }
        first.inherit(std::mem::take(&mut finding.breaches));
        if finding.severity == first.severity {
            let mut tools = match std::mem::replace(&mut first.affected, Affected::Server) {
                Affected::Tools(tools) => tools,
                other => Arc::new(other.tools().map(|index| index as u32).collect::<RoaringBitmap>()),
            };
            Arc::make_mut(&mut tools).extend(finding.affected.tools().map(|index| index as u32));
            first.affected = if tools.is_empty() { Affected::Server } else { Affected::Tools(tools) };
        }
    }
    merged
}

fn fingerprint(findings: &mut [Finding<'_>], server: &Server) {
    let mut fingerprints = Fingerprints::default();
    for finding in findings {
        let mut names = [finding.tool, finding.partner].map(|tool| tool.map_or("", Tool::name));
        names.sort_unstable();
        let identity = match finding.shared_place(server) {
            Some(steps) => written_place(finding.node, steps, server),
            // A tool's `description` is not its parameter of that name.
            None if finding.part == Part::Field => [names[0], names[1], "", &finding.path].join("\0"),
            None => [names[0], names[1], &finding.path].join("\0"),
        };
        finding.fingerprint = fingerprints.next(&[finding.rule, &identity]);
    }
}

fn written_place(node: Node<'_>, mut steps: Vec<&str>, server: &Server) -> String {
    let folder = Path::new(&server.source).parent().unwrap_or(Path::new(""));
    let file = pathdiff::diff_paths(&node.source().name, folder)
        .filter(|_| node.source_index() > 0)
        .unwrap_or_default();
    steps.reverse();
    format!("{}\0{}", file.to_string_lossy().replace('\\', "/"), steps.join("\0"))
}
