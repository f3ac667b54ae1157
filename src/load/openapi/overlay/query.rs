//! Finds the slots that a JSONPath selects. The `jsonpath-rust` crate only parses it, because its own search needs a
//! copy of the document, does not know of other files, and cannot be stopped.

use jsonpath_rust::parser::model::{Segment, Selector};
use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{actions::Dialect, bundle::Bundle, syntax::Query};
use crate::{
    document::{Cause, Error, Kind, SlotId},
    text::display::thousands,
};

/// One search may take this many steps, and `MAX_STEPS_PER_VALUE` more for each value that has been looked at.
const BASE_STEPS: usize = 1_000_000;
const MAX_STEPS_PER_VALUE: usize = 100;

pub(super) struct Search<'s, 't> {
    pub(super) bundle: &'s mut Bundle<'t>,
    pub(super) query: &'s Query,
    dialect: Dialect,
    steps: usize,
    /// The compiled patterns of `match` and `search`. An invalid one is `None`.
    pub(super) patterns: FxHashMap<String, Option<Regex>>,
}

impl<'s, 't> Search<'s, 't> {
    pub(super) fn new(bundle: &'s mut Bundle<'t>, query: &'s Query, dialect: Dialect) -> Self {
        Self { bundle, query, dialect, steps: 0, patterns: FxHashMap::default() }
    }

    /// The selected slots, each once.
    pub(super) fn run(&mut self) -> Result<Vec<SlotId>, Error> {
        Ok(self.run_until_empty()?.0)
    }

    /// Returns the selected slots. If there are none, it also returns the index of the first segment that found
    /// nothing, and the slots that this segment started from.
    pub(super) fn run_until_empty(&mut self) -> Result<(Vec<SlotId>, Option<DeadEnd>), Error> {
        let mut slots = vec![self.bundle.root];
        for (index, segment) in self.query.segments.iter().enumerate() {
            let mut found = self.segment(segment, &slots)?;
            if found.is_empty() {
                return Ok((found, Some(DeadEnd { segment: index, slots })));
            }
            let mut seen: FxHashSet<SlotId> = FxHashSet::default();
            found.retain(|&slot| seen.insert(slot));
            slots = found;
        }
        Ok((slots, None))
    }

    /// The result of a query inside a filter, in which a slot may repeat.
    pub(super) fn follow(&mut self, segments: &[Segment], start: SlotId) -> Result<Vec<SlotId>, Error> {
        segments.iter().try_fold(vec![start], |slots, segment| self.segment(segment, &slots))
    }

    fn segment(&mut self, segment: &Segment, slots: &[SlotId]) -> Result<Vec<SlotId>, Error> {
        let selectors = match segment {
            Segment::Selector(selector) => std::slice::from_ref(selector),
            Segment::Selectors(selectors) => selectors,
            Segment::Descendant(inner) => {
                let containers = self.containers_under(slots)?;
                return self.segment(inner, &containers);
            }
        };
        let mut found: Vec<SlotId> = Vec::new();
        for &slot in slots {
            for selector in selectors {
                self.select(selector, slot, &mut found)?;
            }
        }
        Ok(found)
    }

    /// The slots, and every container inside them. The target of a link is entered once, so a loop ends.
    pub(super) fn containers_under(&mut self, slots: &[SlotId]) -> Result<Vec<SlotId>, Error> {
        let mut containers: Vec<SlotId> = Vec::new();
        let mut entered: FxHashSet<SlotId> = FxHashSet::default();
        let mut pending: Vec<SlotId> = slots.iter().rev().copied().collect();
        while let Some(slot) = pending.pop() {
            self.spend(1)?;
            if self.bundle.draft.node(slot).scalar().is_some() {
                continue;
            }
            containers.push(slot);
            let first_new = pending.len();
            pending.extend(self.bundle.draft.members(slot));
            pending.extend(self.bundle.link(slot).filter(|&target| entered.insert(target)));
            pending[first_new..].reverse();
        }
        Ok(containers)
    }

    fn select(&mut self, selector: &Selector, slot: SlotId, found: &mut Vec<SlotId>) -> Result<(), Error> {
        self.spend(1)?;
        match selector {
            Selector::Name(name) => found.extend(self.bundle.get(slot, name)),
            Selector::Wildcard => found.extend(self.members(slot)?),
            Selector::Index(index) => found.extend(self.item(slot, *index)?),
            Selector::Slice(start, end, step) => {
                found.extend(slice(&self.items(slot)?, *start, *end, step.unwrap_or(1)));
            }
            Selector::Filter(filter) => {
                let tests_itself = self.dialect == Dialect::YamlPath && self.bundle.kind(slot) != Kind::Array;
                for candidate in if tests_itself { vec![slot] } else { self.members(slot)? } {
                    if self.passes(filter, candidate)? {
                        found.push(candidate);
                    }
                }
            }
        }
        Ok(())
    }

    pub(super) fn members(&mut self, slot: SlotId) -> Result<Vec<SlotId>, Error> {
        let members = self.bundle.members(slot);
        self.spend(members.len())?;
        Ok(members)
    }

    fn items(&mut self, slot: SlotId) -> Result<Vec<SlotId>, Error> {
        if self.bundle.kind(slot) == Kind::Array { self.members(slot) } else { Ok(Vec::new()) }
    }

    /// A negative index counts from the end.
    pub(super) fn item(&mut self, list: SlotId, index: i64) -> Result<Option<SlotId>, Error> {
        let items = self.items(list)?;
        let index = usize::try_from(from_start(index, items.len() as i64)).ok();
        Ok(index.and_then(|index| items.get(index)).copied())
    }

    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Error> {
        self.steps += steps;
        if self.steps <= BASE_STEPS + MAX_STEPS_PER_VALUE * self.bundle.draft.slot_count() {
            return Ok(());
        }
        let message = format!(
            "this query is past the limit of {} steps, plus {MAX_STEPS_PER_VALUE} for each value of the document; \
             use fewer `..` and `$` in its filters",
            thousands(BASE_STEPS)
        );
        Err(self.bundle.error(self.query.node, Cause::PastLimit(message)))
    }
}

/// Where a query that selects nothing lost its last slots.
pub(super) struct DeadEnd {
    pub(super) segment: usize,
    pub(super) slots: Vec<SlotId>,
}

fn from_start(index: i64, length: i64) -> i64 {
    if index < 0 { length + index } else { index }
}

fn slice(items: &[SlotId], start: Option<i64>, end: Option<i64>, step: i64) -> Vec<SlotId> {
    let length = items.len() as i64;
    // Going backward, the range ends after `start`, and begins after `end`.
    let bound = |index: i64| (from_start(index, length) + i64::from(step < 0)).clamp(0, length) as usize;
    let between = |low: Option<i64>, high: Option<i64>| {
        items.get(low.map_or(0, bound)..high.map_or(items.len(), bound)).unwrap_or_default().iter().copied()
    };
    let stride = step.unsigned_abs() as usize;
    match step {
        0 => Vec::new(),
        1.. => between(start, end).step_by(stride).collect(),
        _ => between(end, start).rev().step_by(stride).collect(),
    }
}
