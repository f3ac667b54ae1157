//! Lists what a report shows: each group, and each change outside a group, with what breaks a call first.

use std::cmp::Reverse;

use super::{Change, Diff, Group, Impact};
use crate::text::word_diff::WordRun;

/// The parts of a report, in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Section {
    BreaksCalls,
    BreaksResults,
    Review,
    Compatible,
}

impl Change<'_> {
    pub(crate) fn section(&self) -> Section {
        match self.impact() {
            Impact::Breaking if self.is_in_output => Section::BreaksResults,
            Impact::Breaking => Section::BreaksCalls,
            Impact::Risky => Section::Review,
            Impact::Safe => Section::Compatible,
        }
    }
}

/// One change, or one group of changes.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub(crate) diff: &'a Diff<'a>,
    /// For a group, the member whose place and example are shown. All members have the same kind and impact.
    pub(crate) change: &'a Change<'a>,
    pub(crate) group: Option<&'a Group<'a>>,
}

impl<'a> Entry<'a> {
    pub(crate) fn of_change(diff: &'a Diff<'a>, change: &'a Change<'a>) -> Self {
        Self { diff, change, group: None }
    }

    pub(crate) fn changes(self) -> impl Iterator<Item = &'a Change<'a>> + Clone {
        let members = self.group.into_iter().flat_map(|group| &group.members);
        members
            .map(move |&index| &self.diff.changes[index])
            .chain(self.group.is_none().then_some(self.change))
    }

    pub(crate) fn fingerprint(self) -> &'a str {
        self.group.map_or(&self.change.fingerprint, |group| &group.fingerprint)
    }

    pub(crate) fn message(self) -> &'a str {
        self.group.map_or(&self.change.message, |group| &group.message)
    }

    pub(crate) fn words(self) -> &'a [WordRun] {
        self.group.map_or(&self.change.edit.words, |group| &group.words)
    }

    /// Every tool that has the edit, starting with that of `change`.
    pub(crate) fn tools(self) -> impl Iterator<Item = &'a str> {
        let own = self.change.tool;
        let all = self.group.map_or(&self.change.also_in, |group| &group.tools);
        [own].into_iter().chain(all.iter().filter(move |&tool| tool != own))
    }

    pub(crate) fn tool_count(self) -> usize {
        self.group.map_or(self.change.also_in.len() + 1, |group| group.tools.len())
    }

    /// Whether the entry belongs to several tools alike. An edit of a shared schema does not, because its path
    /// starts at one tool.
    pub(crate) fn spans_tools(self) -> bool {
        match self.group {
            Some(_) => self.changes().any(|change| change.tool != self.change.tool),
            None => self.change.path.is_empty() && !self.change.also_in.is_empty(),
        }
    }

    /// Within a section, lost and new tools come first. What needs review starts with behaviour and ends with prose.
    fn rank(self) -> (bool, bool, bool) {
        let change = self.change;
        let is_review = change.section() == Section::Review;
        let is_about_tool = change.is_loss_of_tool() || change.kind == "tool-added";
        let is_prose =
            matches!(change.edit.kind, "description-changed" | "title-changed" | "examples-changed");
        (!is_about_tool, is_review && is_prose, is_review && change.is_in_output)
    }
}

impl Diff<'_> {
    pub(crate) fn entries(&self) -> Vec<Entry<'_>> {
        let singles = self.changes.iter().filter(|change| change.group.is_none());
        let groups = self.groups.iter().map(|group| Entry {
            diff: self,
            change: &self.changes[group.members[0]],
            group: Some(group),
        });
        let mut entries: Vec<Entry<'_>> =
            singles.map(|change| Entry::of_change(self, change)).chain(groups).collect();
        entries.sort_by_cached_key(|entry| {
            let tools = if entry.spans_tools() { entry.tool_count() } else { 0 };
            let change = entry.change;
            (
                change.section(),
                entry.rank(),
                Reverse(tools),
                change.subject(),
                &change.path,
                entry.fingerprint(),
            )
        });
        entries
    }
}
