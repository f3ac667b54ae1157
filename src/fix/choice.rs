//! Chooses the fixes to try in one pass.

use std::{borrow::Cow, collections::BTreeMap};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Note;
use crate::{
    document::{
        Node, NodeId, SourceId,
        edit::{Edit, Patch},
    },
    lint::{Report, savings},
    model::{Fix, Server, Tool},
    text::display::printable,
};

/// Used in place of a rule's id for the fixes that only save tokens.
pub(crate) const BOILERPLATE: &str = "boilerplate";

/// Which fixes the user asked for.
pub(crate) struct Choice<'c> {
    pub(crate) allows_unsafe: bool,
    /// The ids of the rules whose fixes are wanted. An empty list means all rules.
    pub(crate) rules: &'c [String],
}

pub(super) struct Candidate<'r> {
    pub(super) rule: &'r str,
    pub(super) tool: Option<Tool<'r>>,
    pub(super) fix: Cow<'r, Fix>,
}

impl Candidate<'_> {
    pub(super) fn note(&self, report: &Report<'_>) -> Note {
        let node = report.server.node(self.fix.edits[0].node);
        Note {
            rule: self.rule.to_owned(),
            tool: self.tool.map(|tool| printable(&report.mask.apply(tool.name())).into_owned()),
            summary: self.fix.summary.clone(),
            is_safe: self.fix.is_safe,
            file: node.source().id.clone(),
            position: node.position(),
        }
    }
}

impl Choice<'_> {
    /// Returns the chosen fixes that do not conflict with each other, and the number of unsafe fixes that
    /// were left out.
    pub(super) fn candidates<'r>(&self, report: &'r Report<'r>) -> (Vec<Candidate<'r>>, usize) {
        let server = report.server;
        let from_findings = report.findings.iter().flat_map(|finding| {
            let fixes = finding.fix.as_deref().into_iter().chain(&finding.more_fixes);
            fixes.map(|fix| Candidate { rule: finding.rule, tool: finding.tool, fix: Cow::Borrowed(fix) })
        });
        let boilerplate = savings::fixes(server).into_iter().map(|(tool, fix)| Candidate {
            rule: BOILERPLATE,
            tool: Some(tool),
            fix: Cow::Owned(fix),
        });
        let mut all: Vec<Candidate<'r>> = from_findings
            .chain(boilerplate)
            .filter(|candidate| self.rules.is_empty() || self.rules.iter().any(|rule| rule == candidate.rule))
            // The user did not name the files that standard input refers to, so they are not edited.
            .filter(|candidate| {
                server.id != SourceId::StandardInput
                    || candidate.fix.edits.iter().all(|edit| server.node(edit.node).source_index() == 0)
            })
            .collect();
        // Safe fixes go first, so that they win a conflict with an unsafe fix.
        all.sort_by_key(|candidate| !candidate.fix.is_safe);
        let mut claims = Claims::default();
        all.retain(|candidate| claims.try_claim(&candidate.fix, server));
        let count = all.len();
        all.retain(|candidate| candidate.fix.is_safe || self.allows_unsafe);
        let unsafe_left_out = count - all.len();
        let mut claimed_code = ClaimedCode::default();
        all.retain(|candidate| claimed_code.try_claim(&candidate.fix.code_patches));
        (all, unsafe_left_out)
    }
}

/// Tracks what the chosen fixes edit. If a fix discards a node that another fix edits, the later of the two
/// waits for the next pass.
#[derive(Default)]
struct Claims {
    edits: FxHashSet<Edit>,
    /// Every edited node and its ancestors. The value says whether the node is discarded.
    nodes: FxHashMap<NodeId, bool>,
}

impl Claims {
    /// Records the fix's edits and returns true, unless they conflict with earlier edits or only repeat them.
    fn try_claim(&mut self, fix: &Fix, server: &Server) -> bool {
        let node_and_ancestors = |edit: &Edit| server.node(edit.node).ancestors().map(Node::id);
        let new_edits: Vec<&Edit> = fix.edits.iter().filter(|edit| !self.edits.contains(edit)).collect();
        let conflicts = |edit: &&Edit| {
            let discards_edited_node = edit.discards() && self.nodes.contains_key(&edit.node);
            discards_edited_node || node_and_ancestors(edit).any(|node| self.nodes.get(&node) == Some(&true))
        };
        if new_edits.is_empty() || new_edits.iter().any(conflicts) {
            return false;
        }
        for edit in new_edits {
            for node in node_and_ancestors(edit) {
                let is_discarded = self.nodes.entry(node).or_default();
                *is_discarded |= node == edit.node && edit.discards();
            }
            self.edits.insert(edit.clone());
        }
        true
    }
}

/// Tracks the source code that the chosen fixes rewrite. A fix that touches it waits for the next pass.
#[derive(Default)]
struct ClaimedCode {
    /// By the index of the file and the start of the patch.
    patches: BTreeMap<(usize, usize), Vec<Patch>>,
}

impl ClaimedCode {
    fn try_claim(&mut self, patches: &[Patch]) -> bool {
        let conflicts = |new: &Patch| {
            // Claimed patches do not overlap, so only the last that start before this one ends can touch it.
            let nearest = self.patches.range(..=(new.source, new.range.end)).next_back();
            nearest.is_some_and(|(_, claimed)| {
                !claimed.contains(new) && claimed.iter().any(|patch| touch(patch, new))
            })
        };
        if patches.iter().any(conflicts) {
            return false;
        }
        for patch in patches {
            let claimed = self.patches.entry((patch.source, patch.range.start)).or_default();
            if !claimed.contains(patch) {
                claimed.push(patch.clone());
            }
        }
        true
    }
}

/// Two insertions at the same offset also conflict, because both might add the same comma or import.
fn touch(a: &Patch, b: &Patch) -> bool {
    a.source == b.source && a.range.start <= b.range.end && b.range.start <= a.range.end
}
