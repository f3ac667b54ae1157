//! The set of operations that share a change. Thousands of operations may share each of thousands of changes,
//! so the set is a bitmap rather than a list of names.

use std::{
    collections::BTreeSet,
    hash::{DefaultHasher, Hasher},
    sync::Arc,
};

use roaring::RoaringBitmap;
use serde::{Serialize, Serializer};

use crate::model::reach::unite;

/// A set of the old version's tools. Each is stored as its *rank*, the index of its name in the sorted list
/// of all names.
#[derive(Clone, Default)]
pub(crate) struct ToolSet<'a> {
    names: Arc<[&'a str]>,
    ranks: Arc<RoaringBitmap>,
    /// The tool that the change is shown on, which is not counted as a member.
    own: Option<u32>,
}

impl<'a> ToolSet<'a> {
    /// Creates an empty set. `names` must be sorted and have no duplicates.
    pub(super) fn among(names: Arc<[&'a str]>) -> Self {
        Self { names, ..Self::default() }
    }

    /// Each of these tools, together with the other tools that share its change.
    pub(super) fn union<'s>(parts: impl Iterator<Item = (&'a str, &'s Self)> + Clone) -> Self
    where
        'a: 's,
    {
        let shared = parts.clone().map(|(_, others)| others).filter(|others| !others.is_empty());
        let names = match shared.clone().next() {
            Some(others) => others.names.clone(),
            None => parts.clone().map(|(name, _)| name).collect::<BTreeSet<&str>>().into_iter().collect(),
        };
        let mut union = Self::among(names);
        shared.for_each(|others| union.insert_ranks(&others.ranks));
        parts.for_each(|(name, _)| union.insert(name));
        union
    }

    /// A number that is equal for equal sets.
    pub(super) fn hash(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.ranks.iter().filter(|&rank| Some(rank) != self.own).for_each(|rank| hasher.write_u32(rank));
        hasher.finish()
    }

    pub(super) fn rank(&self, name: &str) -> u32 {
        self.names.partition_point(|&known| known < name) as u32
    }

    pub(super) fn insert(&mut self, name: &str) {
        let rank = self.rank(name);
        Arc::make_mut(&mut self.ranks).insert(rank);
    }

    pub(super) fn insert_ranks(&mut self, ranks: &Arc<RoaringBitmap>) {
        unite(&mut self.ranks, ranks);
    }

    pub(super) fn leave_out(&mut self, name: &str) {
        let rank = self.rank(name);
        self.own = self.ranks.contains(rank).then_some(rank);
    }

    pub(super) fn contains(&self, name: &str) -> bool {
        self.ranks.contains(self.rank(name))
    }

    pub(crate) fn len(&self) -> usize {
        self.ranks.len() as usize - usize::from(self.own.is_some())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Yields the names in sorted order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &'a str> + '_ {
        self.ranks.iter().filter(|&rank| Some(rank) != self.own).map(|rank| self.names[rank as usize])
    }
}

impl Serialize for ToolSet<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

/// Joins the names in a set with NUL characters, for a fingerprint. Many changes share one set, and differ only in
/// which tool they leave out. So the joined text of the last set is cached, and that tool's name is cut from a copy.
#[derive(Default)]
pub(super) struct NameJoiner<'a> {
    last: ToolSet<'a>,
    /// Every name of the last set, each followed by a NUL.
    text: String,
    /// Where each name starts in `text`.
    starts: Vec<usize>,
}

impl<'a> NameJoiner<'a> {
    pub(super) fn join(&mut self, set: &ToolSet<'a>) -> String {
        if !Arc::ptr_eq(&set.names, &self.last.names) || set.ranks != self.last.ranks {
            *self = Self { last: set.clone(), ..Self::default() };
            for rank in set.ranks.iter() {
                self.starts.push(self.text.len());
                self.text.push_str(set.names[rank as usize]);
                self.text.push('\0');
            }
        }
        let mut joined = self.text.clone();
        if let Some(own) = set.own {
            let start = self.starts[set.ranks.range_cardinality(..own) as usize];
            joined.replace_range(start..=start + set.names[own as usize].len(), "");
        }
        joined.pop();
        joined
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reused_text_equals_the_names_joined_afresh() {
        let names = ["", "add_tree", "fell_tree", "größe"];
        let empty = ToolSet::among(names.into());
        let mut joiner = NameJoiner::default();
        for members in 0..1 << names.len() {
            for own in names {
                let mut set = empty.clone();
                for (index, name) in names.iter().enumerate() {
                    if members & (1 << index) != 0 {
                        set.insert(name);
                    }
                }
                set.leave_out(own);
                assert_eq!(joiner.join(&set), set.iter().collect::<Vec<&str>>().join("\0"));
            }
        }
    }
}
