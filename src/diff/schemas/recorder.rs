//! Records each edit as one change, however many paths, alternatives and operations lead to it.

use std::sync::Arc;

use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;

use super::{
    comparison::{Flow, Label, SchemaEdit, Step},
    judge::Verdict,
    walk::Walk,
};
use crate::{
    diff::{
        ToolSet,
        change::{Change, Edit, Impact},
        logic::Formula,
        side::OLD,
    },
    document::{Node, NodeId},
    model::{Tool, impact::OUTPUT_PREFIX},
};

/// At most this many occurrences of an edit are judged. Judging stops earlier if one gives a witness.
const MAX_TRIES: usize = 4;

/// One place at which a walk met an edit.
#[derive(Clone, Copy)]
pub(super) struct Occurrence<'s, 'a> {
    pub(super) tools: [Tool<'a>; 2],
    pub(super) walk: &'s Walk<'a>,
    pub(super) site: usize,
    pub(super) edit: &'s SchemaEdit<'a>,
}

/// A key that is equal for all the occurrences of one edit.
#[derive(PartialEq, Eq, Hash)]
struct Identity<'a> {
    kind: &'static str,
    flow: Option<Flow>,
    nodes: [Option<NodeId>; 2],
    member: Option<&'a str>,
    detail: String,
    /// The tool's index and the site's `path_hash`. It is `None` if tools share definitions, since an edit
    /// can then belong to several tools.
    owner: Option<(usize, u64)>,
}

struct Entry<'a> {
    change: Change<'a>,
    tries: usize,
    /// The label of the alternative that has the edit. It is `None` if several alternatives have it.
    branch: Option<Label>,
}

/// Where an edit was met, for comparison with the place that its change names.
struct Location<'a> {
    tool: &'a str,
    path: String,
    branch: Option<Label>,
}

impl<'a> Entry<'a> {
    /// Whether this entry has a more severe impact than the other, or the same impact and a better proof.
    fn outranks(&self, other: &Self) -> bool {
        (self.change.impact(), self.change.has_example())
            > (other.change.impact(), other.change.has_example())
    }

    fn add_location(&mut self, location: Location<'a>) {
        if location.tool != self.change.tool {
            self.change.also_in.insert(location.tool);
        } else if location.path != self.change.path {
            self.change.also_at.push(location.path);
        } else if location.branch != self.branch {
            self.branch = None;
        }
    }
}

pub(super) struct Recorder<'a> {
    /// The empty set that each change's `also_in` starts from.
    no_tools: ToolSet<'a>,
    indexes: FxHashMap<Identity<'a>, usize>,
    entries: Vec<Entry<'a>>,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(no_tools: ToolSet<'a>) -> Self {
        Self { no_tools, indexes: FxHashMap::default(), entries: Vec::new() }
    }

    pub(super) fn rank(&self, tool: &str) -> u32 {
        self.no_tools.rank(tool)
    }

    /// Records that the tools with these ranks have the change too.
    pub(super) fn add_tools(&mut self, index: usize, ranks: &Arc<RoaringBitmap>) {
        self.entries[index].change.also_in.insert_ranks(ranks);
    }

    /// Returns the index of the edit's change, or `None` if the edit is not reported. `judge` is called only
    /// if its verdict could matter.
    pub(super) fn record(
        &mut self,
        occurrence: Occurrence<'_, 'a>,
        judge: impl FnOnce() -> Verdict,
    ) -> Option<usize> {
        let identity = occurrence.identity();
        let judged = || {
            let entry = occurrence.entry(judge());
            let is_reported =
                !occurrence.edit.is_reported_only_if_breaking || entry.change.impact() == Impact::Breaking;
            is_reported.then_some(entry)
        };
        let Some(&index) = self.indexes.get(&identity) else {
            let mut entry = judged()?;
            entry.change.also_in = self.no_tools.clone();
            let index = self.entries.len();
            self.entries.push(entry);
            self.indexes.insert(identity, index);
            return Some(index);
        };
        let entry = &mut self.entries[index];
        let is_worth_judging = entry.tries < MAX_TRIES
            && occurrence.edit.at_risk != Formula::FALSE
            && !entry.change.has_example();
        entry.tries += 1;
        let mut location = Location { tool: occurrence.tools[OLD].name(), path: String::new(), branch: None };
        // The path and the branch matter only within the tool that the change is shown on.
        if location.tool == entry.change.tool {
            location.path = occurrence.path();
            location.branch = occurrence.branch();
        }
        if is_worth_judging
            && let Some(better) = judged()
            && better.outranks(entry)
        {
            // This occurrence becomes the change, and the earlier occurrence is listed as another location.
            let earlier = std::mem::replace(entry, Entry { tries: entry.tries, ..better });
            entry.change.also_in = earlier.change.also_in;
            location =
                Location { tool: earlier.change.tool, path: earlier.change.path, branch: earlier.branch };
        }
        entry.add_location(location);
        Some(index)
    }

    pub(super) fn change(&self, index: usize) -> &Change<'a> {
        &self.entries[index].change
    }

    pub(super) fn into_changes(self) -> Vec<Change<'a>> {
        let finish = |Entry { mut change, branch, .. }: Entry<'a>| {
            if let Some(label) = branch {
                change.edit.detail += &label.detail;
                change.branch = Some(label.shown.to_string());
                change.message += &change.branch_note();
            }
            change
        };
        self.entries.into_iter().map(finish).collect()
    }
}

impl<'a> Occurrence<'_, 'a> {
    fn identity(self) -> Identity<'a> {
        let edit = &self.edit.edit;
        let is_shared = self.tools.iter().all(|tool| tool.server.format.shares_definitions());
        // A shared description is one change, even if both an input and an output use it.
        let is_shared_wording = is_shared && edit.is_wording();
        Identity {
            kind: edit.kind,
            flow: if is_shared_wording { None } else { Some(self.walk.flow) },
            nodes: [edit.old, edit.new].map(|node| node.map(Node::id)),
            member: self.edit.member,
            detail: edit.detail.clone(),
            owner: (!is_shared).then_some((self.tools[OLD].index, self.walk.sites[self.site].path_hash)),
        }
    }

    fn path(self) -> String {
        let above = self.walk.path(self.site);
        self.edit.member.map_or_else(|| above.clone(), |name| Step::Property(name).append_to(&above))
    }

    fn branch(self) -> Option<Label> {
        self.edit
            .branch
            .as_ref()
            .or(self.walk.sites[self.site].branch.as_ref())
            .map(|branch| branch.label.clone())
    }

    fn entry(self, verdict: Verdict) -> Entry<'a> {
        let path = self.path();
        let min_impact = self.edit.edit.impact;
        let subject = if path.is_empty() { "the input".to_owned() } else { format!("`{path}`") };
        let mut edit = Edit { impact: min_impact.max(verdict.impact), ..self.edit.edit.clone() };
        if verdict.impact == Impact::Breaking {
            edit.predicate += self.edit.suffix_if_breaking;
        }
        // An edit that is always breaking, such as a removed parameter, need not explain why it has no
        // witness.
        let reason = if min_impact == Impact::Breaking { None } else { verdict.reason };
        let mut change = Change {
            path,
            reason,
            member: self.edit.member,
            is_in_output: self.walk.flow == Flow::Output,
            ..Change::new(self.tools[OLD].name(), &subject, edit)
        };
        if self.walk.flow == Flow::Input {
            change.witness = verdict.example;
        } else if !change.edit.is_wording() {
            change.kind.insert_str(0, OUTPUT_PREFIX);
            // For a removed property, the example would show it with some arbitrary value, which is
            // confusing.
            if change.edit.kind != "property-removed" {
                change.result = verdict.example;
            }
        }
        Entry { change, tries: 1, branch: self.branch() }
    }
}
