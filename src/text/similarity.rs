//! Measures how alike two texts are by the cosine of their word stems, and finds the texts worth comparing.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::vocabulary::{Role, Term, Word};

/// The search for a text's neighbours uses at most this many of its stems, the rarest first.
const MAX_SEARCHED_STEMS: usize = 8;
/// Of the texts that share a stem, the search considers this many before the text and this many after it.
const WINDOW: usize = 12;

/// `part / whole`. An empty whole counts as 1, so that the result is always a number.
pub(crate) fn ratio(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}

/// A text as a unit vector of stems. A stem's weight grows with the logarithm of its count.
/// The weights do not depend on other texts, so adding a tool cannot change the similarity of two others.
pub(crate) struct Vector<'a> {
    /// Sorted by stem.
    entries: Box<[Entry<'a>]>,
}

struct Entry<'a> {
    stem: Term,
    count: u32,
    weight: f32,
    /// The first word of the text that has this stem.
    spelling: &'a str,
}

impl<'a> Vector<'a> {
    pub(crate) fn new(mut words: Vec<Word<'a>>) -> Self {
        words.retain(|word| !word.is_grammar() && word.role != Role::Number);
        words.sort_by_key(|word| word.stem);
        let mut entries: Box<[Entry<'a>]> = words
            .chunk_by(|a, b| a.stem == b.stem)
            .map(|same| Entry {
                stem: same[0].stem,
                count: same.len() as u32,
                weight: 1.0 + (same.len() as f32).ln(),
                spelling: same[0].text,
            })
            .collect();
        let length = entries.iter().map(|entry| f64::from(entry.weight).powi(2)).sum::<f64>().sqrt();
        for entry in &mut entries {
            entry.weight /= length as f32;
        }
        Self { entries }
    }

    /// How often the text has the stem.
    pub(crate) fn count(&self, stem: Term) -> usize {
        let found = self.entries.binary_search_by_key(&stem, |entry| entry.stem);
        found.map_or(0, |index| self.entries[index].count as usize)
    }

    /// The cosine similarity, from 0 to 1, rounded to three decimal places.
    pub(crate) fn similarity(&self, other: &Self) -> f64 {
        let cosine = self.overlap(other).fold(0.0, |sum, (_, weight)| sum + weight);
        (cosine * 1000.0).round() / 1000.0
    }

    /// The words that both texts have. Those that add most to the similarity come first.
    pub(crate) fn shared_words(&self, other: &Self, limit: usize) -> Vec<String> {
        let mut shared: Vec<(String, f64)> =
            self.overlap(other).map(|(word, weight)| (word.to_lowercase(), weight)).collect();
        shared.sort_by(|a, b| b.1.total_cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
        shared.into_iter().take(limit).map(|(word, _)| word).collect()
    }

    /// Each word that both texts have, and what it adds to the cosine.
    fn overlap<'s>(&'s self, other: &'s Self) -> impl Iterator<Item = (&'a str, f64)> + 's {
        let (few, many) =
            if self.entries.len() <= other.entries.len() { (self, other) } else { (other, self) };
        few.entries.iter().filter_map(|entry| {
            let found = many.entries.binary_search_by_key(&entry.stem, |other| other.stem).ok()?;
            Some((entry.spelling, f64::from(entry.weight) * f64::from(many.entries[found].weight)))
        })
    }
}

/// An index of many texts. It finds the few that may be similar to a given text, without comparing all pairs.
pub(crate) struct Neighbours<'v, 'a> {
    vectors: Vec<&'v Vector<'a>>,
    /// The indexes of the texts that have each stem, in ascending order.
    texts_by_stem: FxHashMap<Term, Vec<usize>>,
}

impl<'v, 'a> Neighbours<'v, 'a> {
    pub(crate) fn new(vectors: Vec<&'v Vector<'a>>) -> Self {
        let mut texts_by_stem: FxHashMap<Term, Vec<usize>> = FxHashMap::default();
        for (index, vector) in vectors.iter().enumerate() {
            for entry in &vector.entries {
                texts_by_stem.entry(entry.stem).or_default().push(index);
            }
        }
        Self { vectors, texts_by_stem }
    }

    /// The indexes of at most `limit` texts that share the most rare stems with the text at `index`.
    pub(crate) fn of(&self, index: usize, limit: usize) -> Vec<usize> {
        let entries = self.vectors[index].entries.iter();
        let mut shared_stems: Vec<(&[usize], &str)> =
            entries.map(|entry| (&self.texts_by_stem[&entry.stem][..], entry.spelling)).collect();
        shared_stems.retain(|(texts, _)| texts.len() > 1);
        shared_stems.sort_unstable_by_key(|&(texts, spelling)| (texts.len(), spelling));

        // Each stem gives one vote to each nearby text that has it.
        let mut votes: Vec<usize> = Vec::with_capacity(MAX_SEARCHED_STEMS * (2 * WINDOW + 1));
        for (texts, _) in shared_stems.into_iter().take(MAX_SEARCHED_STEMS) {
            let start = texts.partition_point(|&text| text < index).saturating_sub(WINDOW);
            votes.extend(texts[start..].iter().take(2 * WINDOW + 1).filter(|&&text| text != index));
        }
        votes.sort_unstable();
        // The most votes rank first. A tie goes to the text whose index is nearer to `index`, and then to the lower index.
        let rank = |votes: &[usize]| (Reverse(votes.len()), votes[0].abs_diff(index), votes[0]);
        let mut ranks: Vec<(Reverse<usize>, usize, usize)> =
            votes.chunk_by(|a, b| a == b).map(rank).collect();
        if ranks.len() > limit {
            ranks.select_nth_unstable(limit);
            ranks.truncate(limit);
        }
        ranks.sort_unstable();
        ranks.into_iter().map(|(.., text)| text).collect()
    }
}
