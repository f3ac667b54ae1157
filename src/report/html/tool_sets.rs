//! Decides which tools each finding belongs to. The search, the tool menu and the table of tools all go by
//! this, so they agree.

use std::sync::Arc;

use indexmap::IndexMap;
use roaring::RoaringBitmap;
use rustc_hash::FxBuildHasher;

use crate::{
    lint::Report,
    model::{Affected, Finding, Severity},
};

/// Each set is stored, and written to the page, only once, because a thousand operations may share a
/// definition that has a thousand findings.
pub(super) struct ToolSets<'a>(IndexMap<Key<'a>, ToolSet, FxBuildHasher>);

struct ToolSet {
    tools: RoaringBitmap,
    tally: Tally,
}

/// How many findings there are, and how severe the worst is.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) count: usize,
    pub(super) worst: Option<Severity>,
}

impl Tally {
    fn add(&mut self, other: Self) {
        self.count += other.count;
        self.worst = self.worst.max(other.worst);
    }
}

/// Identifies a set of tools without comparing its members.
#[derive(PartialEq, Eq, Hash)]
struct Key<'a> {
    /// The address of the set, if several tools share the definition.
    shared: Option<*const RoaringBitmap>,
    first_tool: Option<usize>,
    partner: Option<usize>,
    /// The fingerprint, if the finding has its own list of occurrences.
    listed_by: Option<&'a str>,
}

impl<'a> Key<'a> {
    fn of(finding: &'a Finding<'_>) -> Self {
        Self {
            shared: if let Affected::Tools(tools) = &finding.affected {
                Some(Arc::as_ptr(tools))
            } else {
                None
            },
            first_tool: finding.affected.tools().next(),
            partner: finding.partner.map(|tool| tool.index),
            listed_by: (!finding.occurrences.is_empty()).then_some(&finding.fingerprint),
        }
    }
}

impl<'a> ToolSets<'a> {
    pub(super) fn of(report: &'a Report<'_>) -> Self {
        let mut sets: IndexMap<Key<'a>, ToolSet, FxBuildHasher> = IndexMap::default();
        for finding in &report.findings {
            let new_set = || ToolSet { tools: finding.tools(), tally: Tally::default() };
            let set = sets.entry(Key::of(finding)).or_insert_with(new_set);
            set.tally.add(Tally { count: 1, worst: Some(finding.severity) });
        }
        Self(sets)
    }

    /// The position of the finding's set among those of `as_ranges`.
    pub(super) fn number(&self, finding: &'a Finding<'_>) -> Option<usize> {
        self.0.get_index_of(&Key::of(finding))
    }

    /// Writes each set as ranges of tool indexes, such as `0-41 77`.
    pub(super) fn as_ranges(&self) -> impl Iterator<Item = String> {
        self.0.values().map(|set| ranges(&set.tools))
    }

    /// The findings of each tool, by the tool's index.
    pub(super) fn tallies(&self, tool_count: usize) -> Vec<Tally> {
        let mut tallies: Vec<Tally> = vec![Tally::default(); tool_count];
        for set in self.0.values() {
            for tool in &set.tools {
                tallies[tool as usize].add(set.tally);
            }
        }
        tallies
    }
}

fn ranges(tools: &RoaringBitmap) -> String {
    let indexes: Vec<u32> = tools.iter().collect();
    let runs = indexes.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<String>>().join(" ")
}
