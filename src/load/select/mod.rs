//! The user's choice of tools, from flags and from the config's `[select]`.

mod marks;
mod pattern;
mod unmatched;

pub(crate) use marks::Mark;
pub(super) use marks::{Marked, Marks};
pub(crate) use pattern::{Criterion, Pattern, split_list};

use super::Overlays;
use crate::model::{Converter, Route, Server};

#[derive(Clone, Default)]
pub(crate) struct Select {
    pub(crate) patterns: Vec<Pattern>,
    pub(crate) marks: Vec<Mark>,
    /// They change an OpenAPI document before its operations are chosen.
    pub(crate) overlays: Overlays,
    pub(crate) converter: Option<Converter>,
}

/// A tool, as far as a pattern can see it.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub(super) name: &'a str,
    pub(super) route: Option<&'a Route>,
}

impl Select {
    /// Each flag replaces the config's key of the same meaning, and leaves the other keys in force.
    pub(crate) fn over(&self, configured: Self) -> Self {
        let is_replaced = |old: &Pattern| self.patterns.iter().any(|new| new.criterion == old.criterion);
        let kept = configured.patterns.into_iter().filter(|pattern| !is_replaced(pattern));
        Self {
            patterns: self.patterns.iter().cloned().chain(kept).collect(),
            marks: if self.marks.is_empty() { configured.marks } else { self.marks.clone() },
            overlays: self.overlays.over(configured.overlays),
            converter: self.converter.or(configured.converter),
        }
    }

    /// Whether any tool can be left out.
    pub(crate) fn narrows(&self) -> bool {
        !self.patterns.is_empty() || !self.marks.is_empty()
    }

    /// Leaves out the unchosen tools of a server that is not an OpenAPI document.
    pub(crate) fn apply_to(&self, server: &mut Server) {
        if !self.patterns.is_empty() && !server.format.is_converted() {
            server.choose_tools(|name| self.chooses(Candidate { name, route: None }));
        }
    }

    /// A tool must match one pattern of each criterion that is given, and no pattern of `skip`.
    pub(super) fn chooses(&self, tool: Candidate<'_>) -> bool {
        let matches = |criterion: Criterion| self.patterns_of(criterion).any(|pattern| pattern.matches(tool));
        let is_given = |criterion: Criterion| self.patterns_of(criterion).next().is_some();
        Criterion::ALL.into_iter().all(|criterion| match criterion {
            Criterion::Skip => !matches(criterion),
            _ => !is_given(criterion) || !criterion.applies_to(tool) || matches(criterion),
        })
    }

    /// Whether an operation under this path could be chosen, if nothing else is known of it.
    pub(super) fn may_choose_path(&self, path: &str) -> bool {
        let mut patterns = self.patterns_of(Criterion::Path).peekable();
        patterns.peek().is_none() || patterns.any(|pattern| pattern.matches_text(path))
    }

    fn patterns_of(&self, criterion: Criterion) -> impl Iterator<Item = &Pattern> {
        self.patterns.iter().filter(move |pattern| pattern.criterion == criterion)
    }
}
