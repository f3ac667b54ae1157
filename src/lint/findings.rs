//! Turns the engine's raw findings into the final list: merges the duplicates, sorts them and gives each a
//! fingerprint.

use std::{cmp::Reverse, path::Path, sync::Arc};

use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;

use super::{Fingerprints, IgnoreComments, causes};
use crate::{
    config::Settings,
    document::{Node, NodeId},
    model::{Affected, Finding, ItemKind, Part, Server, Tool, reach::unite},
    rules::Registry,
};

pub(super) fn finalise<'a>(
    mut findings: Vec<Finding<'a>>,
    server: &Server,
    registry: &Registry,
    settings: &Settings,
    comments: &IgnoreComments<'_>,
) -> Vec<Finding<'a>> {
    causes::merge_same_faults(&mut findings, settings);
    causes::join_repeats(&mut findings);
    causes::drop_explained(&mut findings, registry, settings, comments);
    if server.format.shares_definitions() {
        findings = merge_shared(findings);
    }
    findings.sort_by_cached_key(|finding| {
        (Reverse(finding.severity), finding.node.source_index(), finding.node.span().start, finding.rule)
    });
    fingerprint(&mut findings, server);
    findings
}

/// OpenAPI operations share parameters, bodies and schemas. A fault in a shared part is reported once, where
/// it is written.
fn merge_shared(findings: Vec<Finding<'_>>) -> Vec<Finding<'_>> {
    let mut merged: Vec<Finding<'_>> = Vec::new();
    let mut indexes: FxHashMap<(&str, NodeId), usize> = FxHashMap::default();
    for mut finding in findings {
        let index = *indexes.entry((finding.rule, finding.node.id())).or_insert(merged.len());
        let Some(first) = merged.get_mut(index) else {
            merged.push(finding);
            continue;
        };
        // The same property can be more severe in one tool than in another, for example as a top-level
        // argument. The most severe finding is kept, and it affects only the tools where it has that
        // severity.
        if finding.severity > first.severity {
            std::mem::swap(first, &mut finding);
        }
        first.add_breaches(std::mem::take(&mut finding.breaches));
        first.places.append(&mut finding.places);
        if finding.severity == first.severity {
            let mut tools = match std::mem::replace(&mut first.affected, Affected::Server) {
                Affected::Tools(tools) => tools,
                other => Arc::new(other.tools().map(|index| index as u32).collect::<RoaringBitmap>()),
            };
            match &finding.affected {
                // Thousands of operations may share a schema, so their sets are joined whole.
                Affected::Tools(more) => unite(&mut tools, more),
                other => Arc::make_mut(&mut tools).extend(other.tools().map(|index| index as u32)),
            }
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
        // A server has only one text of instructions, so the finding's path is enough to identify it.
        if let Some(item) = finding.item.filter(|item| item.kind != ItemKind::Instructions) {
            names = [item.kind.key(), item.id()];
        }
        let identity = match finding.shared_place(server) {
            Some(steps) => written_place(finding.node, steps, server),
            // The extra separator tells a tool's `description` field from a parameter of the same name.
            None if finding.part == Part::Field => [names[0], names[1], "", &finding.path].join("\0"),
            None => [names[0], names[1], &finding.path].join("\0"),
        };
        finding.fingerprint = fingerprints.next(&[finding.rule, &identity]);
    }
}

/// Identifies a shared part by its file and the keys that lead to it. The main document has an empty file
/// name.
fn written_place(node: Node<'_>, mut steps: Vec<&str>, server: &Server) -> String {
    let folder = Path::new(&server.source).parent().unwrap_or(Path::new(""));
    let file =
        if node.is_in_main_file() { None } else { pathdiff::diff_paths(&node.home().source().name, folder) };
    let file = file.unwrap_or_default();
    steps.reverse();
    format!("{}\0{}", file.to_string_lossy().replace('\\', "/"), steps.join("\0"))
}
