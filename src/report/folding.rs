//! Groups the findings that have one cause, so that a human-readable report can show them as one entry.

use std::cmp::Reverse;

use indexmap::IndexMap;
use roaring::RoaringBitmap;
use rustc_hash::FxBuildHasher;

use crate::{
    lint::operations::route_in_words,
    model::{Affected, Finding, Part, Severity},
    text::{
        display::{code, counted, listed, printable},
        safety::Mask,
    },
};

/// An entry names this many of its tools, and counts the rest.
const NAMED_TOOLS: usize = 3;

/// Findings that an author would fix in one go. There is at least one.
pub(super) struct Cause<'r, 'a> {
    pub(super) findings: Vec<&'r Finding<'a>>,
}

/// What the findings of one cause have in common, besides their rule and severity.
#[derive(PartialEq, Eq, Hash)]
enum Likeness<'r> {
    /// A fault that authors repeat throughout a server, in the words that follow "12 parameters …".
    Habit(&'static str),
    /// The same fault in the same-named parameter or field of several tools. The message lacks the tool's name.
    Path { path: &'r str, message: String },
    /// The index of a finding that stands alone.
    Unique(usize),
}

fn likeness<'r>(finding: &'r Finding<'_>, index: usize) -> Likeness<'r> {
    match (finding.habit, finding.tool) {
        (Some(habit), _) => Likeness::Habit(habit),
        (None, Some(tool)) if !finding.path.is_empty() => {
            let mut message = finding.message.replace(&code(tool.written_name()), "");
            if let Some(route) = route_in_words(tool) {
                message = message.replace(&route, "");
            }
            Likeness::Path { path: &finding.path, message }
        }
        _ => Likeness::Unique(index),
    }
}

fn is_on_parameter(finding: &Finding<'_>) -> bool {
    !finding.path.is_empty() && finding.part != Part::Field
}

/// Returns the causes in the order of their first findings.
pub(super) fn fold<'r, 'a>(findings: &[&'r Finding<'a>]) -> Vec<Cause<'r, 'a>> {
    let mut causes: IndexMap<(&str, Severity, bool, Likeness<'_>), Cause<'r, 'a>, FxBuildHasher> =
        IndexMap::default();
    for (index, &finding) in findings.iter().enumerate() {
        let key = (finding.rule, finding.severity, finding.is_baselined, likeness(finding, index));
        causes.entry(key).or_insert_with(|| Cause { findings: Vec::new() }).findings.push(finding);
    }
    causes.into_values().collect()
}

/// Returns the causes with the most findings first, and those in the baseline last.
pub(super) fn widest_first<'r, 'a>(findings: &[&'r Finding<'a>]) -> Vec<Cause<'r, 'a>> {
    let mut causes = fold(findings);
    causes.sort_by_key(|cause| (cause.first().is_baselined, Reverse(cause.findings.len())));
    causes
}

/// Makes each finding a cause of its own.
pub(super) fn unfolded<'r, 'a>(findings: &[&'r Finding<'a>]) -> Vec<Cause<'r, 'a>> {
    findings.iter().map(|&finding| Cause { findings: vec![finding] }).collect()
}

pub(super) fn count_findings(causes: &[Cause<'_, '_>]) -> usize {
    causes.iter().map(|cause| cause.findings.len()).sum()
}

impl<'r, 'a> Cause<'r, 'a> {
    pub(super) fn first(&self) -> &'r Finding<'a> {
        self.findings[0]
    }

    pub(super) fn is_habit(&self) -> bool {
        self.first().habit.is_some() && self.findings.len() > 1
    }

    /// Says how many parameters and tools have the fault. `None` if there is only one finding.
    pub(super) fn extent(&self, mask: &Mask) -> Option<String> {
        let [first, _, ..] = self.findings[..] else { return None };
        let tools = self.tools();
        let tool_count = tools.len() as usize;
        let name = |index: u32| code(&mask.apply(first.server.tool(index as usize).written_name()));
        let unnamed = tool_count.saturating_sub(NAMED_TOOLS);
        let more = (unnamed > 0).then(|| counted(unnamed, "more tool"));
        let names = listed(tools.iter().take(NAMED_TOOLS).map(name).chain(more));
        let count = self.findings.len();
        let extent = match first.habit {
            Some(habit) if is_on_parameter(first) => {
                format!("{} {habit}, in {names}", counted(count, "parameter"))
            }
            Some(habit) => format!("{} {habit}: {names}", counted(tool_count, "tool")),
            None if tool_count == 1 => return None,
            None => {
                let path = code(&mask.apply(&first.path));
                format!("{path} has this fault in {}: {names}", counted(tool_count, "tool"))
            }
        };
        Some(printable(&extent).into_owned())
    }

    fn tools(&self) -> RoaringBitmap {
        let mut tools = RoaringBitmap::new();
        for finding in &self.findings {
            match &finding.affected {
                // Thousands of operations may share a definition, so their sets are joined whole.
                Affected::Tools(shared) => tools |= &**shared,
                other => tools.extend(other.tools().map(|index| index as u32)),
            }
        }
        tools
    }
}
