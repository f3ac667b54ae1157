//! Takes out the findings of rules that are off, and those that the config ignores.

use std::{collections::BTreeSet, sync::Arc};

use roaring::RoaringBitmap;

use crate::{
    config::{Ignore, Settings},
    model::{Affected, Finding, Part, Server, Tool},
};

#[derive(Default)]
pub(crate) struct Suppressed<'a> {
    pub(crate) by_rules_off: usize,
    /// Each with the index of the first ignore that covers it.
    pub(crate) ignored: Vec<(Finding<'a>, usize)>,
    /// The indexes of the ignores that matched a finding.
    pub(crate) used_ignores: BTreeSet<usize>,
}

pub(super) fn apply<'a>(
    findings: &mut Vec<Finding<'a>>,
    server: &Server,
    settings: &Settings,
) -> Suppressed<'a> {
    let mut suppressed = Suppressed::default();
    findings.retain_mut(|finding| {
        let mut ignored_by: Option<usize> = None;
        for (index, ignore) in settings.ignores.iter().enumerate() {
            if let Some(is_whole) = lift(ignore, finding, server) {
                suppressed.used_ignores.insert(index);
                ignored_by = ignored_by.or(is_whole.then_some(index));
            }
        }
        let is_off = settings.is_off(finding.rule);
        suppressed.by_rules_off += usize::from(is_off);
        suppressed.ignored.extend(ignored_by.filter(|_| !is_off).map(|index| (finding.clone(), index)));
        !is_off && ignored_by.is_none()
    });
    suppressed
}

/// `None` if the ignore does not match. Otherwise whether it covers the whole finding: a shared one
/// stays for the tools that the ignore does not name.
fn lift<'a>(ignore: &Ignore, finding: &mut Finding<'a>, server: &Server) -> Option<bool> {
    let last_step = finding.path.rsplit('.').next().unwrap_or_default().trim_end_matches("[]");
    let on_parameter = ignore.parameter.as_ref().is_none_or(|glob| {
        !finding.path.is_empty()
            && finding.part != Part::Field
            && (glob.is_match(&finding.path) || glob.is_match(last_step))
    });
    if ignore.rule != finding.rule || !on_parameter {
        return None;
    }
    let Some(glob) = &ignore.tool else { return Some(true) };
    let is_named = |tool: Tool<'_>| glob.is_match(tool.name());
    let rest: RoaringBitmap = finding
        .affected
        .tools()
        .filter(|&index| !is_named(server.tool(index)))
        .map(|index| index as u32)
        .collect();
    if finding.partner.is_some_and(is_named) {
        return Some(true);
    }
    if rest.len() as usize == finding.affected.count() {
        return None;
    }
    let Some(first) = rest.min() else { return Some(true) };
    finding.tool = finding.tool.map(|tool| tool.server.tool(first as usize));
    finding.affected = Affected::Tools(Arc::new(rest));
    Some(false)
}
