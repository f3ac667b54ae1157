//! Lists the ignore comments that are malformed, and those that match no finding.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::{IgnoreComments, file::Comment, relevance::Relevance, spots::Spot};
use crate::{
    config::Settings,
    document::{Error, Source, SourceId},
    lint::Report,
    rules::Target,
    text::display::code,
};

/// These rules compare a server with an input that the run may lack, so a comment for one is never called unused.
const ABOUT_OTHER_INPUTS: [&str; 2] = ["shadowed-tool", "stale-snapshot"];

/// Which comments of one file a server needs. Each rule id in a comment is identified by its offset.
pub(crate) struct Usage<'a> {
    source: &'a Source,
    /// The ids that match a finding, or that may match one which this run cannot see.
    needed: Vec<usize>,
    unused: Vec<(usize, &'a str)>,
    /// The offset and the cause of each fault.
    malformed: Vec<(usize, String)>,
}

impl<'a> IgnoreComments<'a> {
    /// Call it after all findings have been recorded.
    pub(in crate::lint) fn usage(&self, settings: &Settings) -> Vec<Usage<'a>> {
        let mut relevance: Option<Relevance> = None;
        let mut usages: Vec<Usage<'a>> = Vec::new();
        for (index, file) in self.files.all.iter().enumerate() {
            let malformed = file.malformed.iter().map(|fault| (fault.offset, fault.cause.clone())).collect();
            let mut usage = Usage { source: file.source, needed: Vec::new(), unused: Vec::new(), malformed };
            for comment in &file.comments {
                for &(offset, rule) in &comment.directive.ids {
                    if let Err(cause) = self.registry.find(rule) {
                        usage.malformed.push((offset, cause));
                    } else if settings.is_off(rule)
                        || ABOUT_OTHER_INPUTS.contains(&rule)
                        || self.is_used(index, comment, rule)
                    {
                        usage.needed.push(offset);
                    } else {
                        let relevance = relevance.get_or_insert_with(|| Relevance::new(&self.files));
                        if relevance.covers_unknown(index, comment) {
                            usage.needed.push(offset);
                        } else if relevance.is_loaded(index, comment) {
                            usage.unused.push((offset, rule));
                        }
                    }
                }
            }
            usages.push(usage);
        }
        usages
    }

    fn is_used(&self, file: usize, comment: &Comment<'_>, rule: &str) -> bool {
        comment.scopes.iter().any(|scope| self.has_finding(rule, scope.reach, Spot::range(file, &scope.span)))
    }
}

impl Usage<'_> {
    /// Whether an unused id names a rule that enforces the limit of a client, so that another target may need it.
    pub(in crate::lint) fn depends_on_targets(&self) -> bool {
        let rules: BTreeSet<&str> = self.unused.iter().map(|&(_, rule)| rule).collect();
        rules.into_iter().any(|rule| Target::limits_of(rule).next().is_some())
    }
}

/// The comments that are malformed, and the ids that none of the reports has a use for, in order of their place.
pub(crate) fn unused(reports: &[&Report<'_>]) -> Vec<Error> {
    // A file is known by its text, because two servers may reach it by different paths.
    let mut needed: FxHashMap<&str, BTreeSet<usize>> = FxHashMap::default();
    let usages = || reports.iter().flat_map(|report| &report.suppressed.comments);
    for usage in usages() {
        needed.entry(&usage.source.text).or_default().extend(&usage.needed);
    }
    let mut warnings = malformed_by_place(reports);
    for Usage { source, unused, .. } in usages() {
        let needed = &needed[source.text.as_str()];
        for &(offset, rule) in unused.iter().filter(|(offset, _)| !needed.contains(offset)) {
            let cause = format!("this ignore of {} matches no finding", code(rule));
            warnings.insert((&source.id, offset), source.error(offset, cause));
        }
    }
    warnings.into_values().collect()
}

/// Only the comments that are malformed, or that name an unknown rule.
pub(crate) fn malformed(reports: &[&Report<'_>]) -> Vec<Error> {
    malformed_by_place(reports).into_values().collect()
}

fn malformed_by_place<'r>(reports: &[&'r Report<'_>]) -> BTreeMap<(&'r SourceId, usize), Error> {
    let mut warnings: BTreeMap<(&SourceId, usize), Error> = BTreeMap::new();
    for report in reports {
        for Usage { source, malformed, .. } in &report.suppressed.comments {
            for (offset, cause) in malformed {
                warnings.insert((&source.id, *offset), source.error(*offset, &*report.mask.apply(cause)));
            }
        }
    }
    warnings
}
