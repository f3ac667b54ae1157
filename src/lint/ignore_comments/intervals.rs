//! Finds one of many ranges that holds a spot, in logarithmic time however they overlap.

use std::{cmp::Reverse, ops::Range};

use super::spots::Spot;

pub(super) struct Intervals<T> {
    /// Sorted by start.
    all: Vec<(Range<Spot>, T)>,
    /// For each range, the index of the one that ends last among it and those before it.
    furthest: Vec<usize>,
}

impl<T> Intervals<T> {
    pub(super) fn new(mut all: Vec<(Range<Spot>, T)>) -> Self {
        all.sort_by_key(|(range, _)| (range.start, Reverse(range.end)));
        let mut furthest: Vec<usize> = Vec::with_capacity(all.len());
        for (index, (range, _)) in all.iter().enumerate() {
            let earlier = furthest.last().copied().filter(|&earlier| all[earlier].0.end > range.end);
            furthest.push(earlier.unwrap_or(index));
        }
        Self { all, furthest }
    }

    /// The value of a range that holds the spot. The range that starts nearest to the spot is tried first.
    pub(super) fn holding(&self, spot: Spot) -> Option<&T> {
        let nearest = self.all.partition_point(|(range, _)| range.start <= spot).checked_sub(1)?;
        let candidates = [&self.all[nearest], &self.all[self.furthest[nearest]]];
        candidates.into_iter().find(|(range, _)| range.contains(&spot)).map(|(_, value)| value)
    }
}
