//! Cosine similarity over stems with logarithmic counts, and a bounded search for neighbours.

use rustc_hash::FxHashMap;

use super::vocabulary::{Role, Term, Word};

/// A text looks for neighbours through this many of its rarest shared stems…
const PROBED_STEMS: usize = 8;
/// …and among this many texts on either side of it that have the stem.
const WINDOW: usize = 12;

/// A unit vector of stems. It depends on its own text alone.
pub(crate) struct Vector<'a> {
    /// In order of stem.
    entries: Vec<Entry<'a>>,
}

struct Entry<'a> {
    stem: Term,
    count: u32,
    weight: f32,
    spelling: &'a str,
}

impl<'a> Vector<'a> {
    pub(crate) fn new(mut words: Vec<Word<'a>>) -> Self {
        words.retain(|word| !word.is_grammar() && word.role != Role::Number);
        words.sort_by_key(|word| word.stem);
        let mut entries: Vec<Entry<'a>> = words
            .chunk_by(|a, b| a.stem == b.stem)
            .map(|same| Entry {
                stem: same[0].stem,
                count: same.len() as u32,
                weight: 1.0 + (same.len() as f32).ln(),
                spelling: same[0].text,
            })
            .collect();
        let length = entries.iter().map(|entry| f64::from(entry.weight).powi(2)).sum::<f64>().sqrt();
        entries.iter_mut().for_each(|entry| entry.weight /= length as f32);
        Self { entries }
    }

    /// How often the text has the stem.
    pub(crate) fn count(&self, stem: Term) -> usize {
        let found = self.entries.binary_search_by_key(&stem, |entry| entry.stem);
        found.map_or(0, |index| self.entries[index].count as usize)
    }

    /// From 0 to 1, in thousandths.
    pub(crate) fn similarity(&self, other: &Self) -> f64 {
        let cosine = self.overlap(other).fold(0.0, |sum, (_, share)| sum + share);
        (cosine * 1000.0).round() / 1000.0
    }

    /// The words that both texts have, weightiest first.
    pub(crate) fn shared_words(&self, other: &Self, limit: usize) -> Vec<String> {
        let mut shared: Vec<(String, f64)> =
            self.overlap(other).map(|(word, share)| (word.to_lowercase(), share)).collect();
        shared.sort_by(|a, b| b.1.total_cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
        shared.into_iter().take(limit).map(|(word, _)| word).collect()
    }

    fn overlap<'s>(&'s self, other: &'s Self) -> impl Iterator<Item = (&'a str, f64)> + 's {
        let (few, many) =
            if self.entries.len() <= other.entries.len() { (self, other) } else { (other, self) };
        few.entries.iter().filter_map(|entry| {
            let found = many.entries.binary_search_by_key(&entry.stem, |other| other.stem).ok()?;
            Some((entry.spelling, f64::from(entry.weight) * f64::from(many.entries[found].weight)))
        })
    }
}

/// Finds, for each of many texts, the few that may be like it, without comparing all pairs.
pub(crate) struct Neighbours<'v, 'a> {
    vectors: Vec<&'v Vector<'a>>,
    holders: FxHashMap<Term, Vec<usize>>,
}

impl<'v, 'a> Neighbours<'v, 'a> {
    pub(crate) fn new(vectors: Vec<&'v Vector<'a>>) -> Self {
        let mut holders: FxHashMap<Term, Vec<usize>> = FxHashMap::default();
        for (index, vector) in vectors.iter().enumerate() {
            for entry in &vector.entries {
                holders.entry(entry.stem).or_default().push(index);
            }
        }
        Self { vectors, holders }
    }

    /// The indexes of at most `limit` texts that share most of this one's rare stems.
    pub(crate) fn of(&self, index: usize, limit: usize) -> Vec<usize> {
        let entries = self.vectors[index].entries.iter();
        let mut shared: Vec<(&[usize], &str)> =
            entries.map(|entry| (&self.holders[&entry.stem][..], entry.spelling)).collect();
        shared.retain(|(holders, _)| holders.len() > 1);
        shared.sort_unstable_by_key(|&(holders, spelling)| (holders.len(), spelling));
        let mut votes: Vec<usize> = Vec::new();
        for (holders, _) in shared.into_iter().take(PROBED_STEMS) {
            let start = holders.partition_point(|&holder| holder < index).saturating_sub(WINDOW);
            votes.extend(holders[start..].iter().take(2 * WINDOW + 1).filter(|&&holder| holder != index));
        }
        votes.sort_unstable();
        let mut tally: Vec<&[usize]> = votes.chunk_by(|a, b| a == b).collect();
        tally.sort_by_key(|same| (std::cmp::Reverse(same.len()), same[0].abs_diff(index)));
        tally.into_iter().take(limit).map(|same| same[0]).collect()
    }
}
