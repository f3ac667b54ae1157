//! Turns splices of a string's value into splices of the literals that spell it.
//!
//! The value need not equal the literals' text. A library may have dedented it or taken a part of it, and a
//! template may have added to it. So each splice is found by the text that it replaces.

use rustc_hash::FxHashMap;

use crate::{document::edit::Splice, source::Span};

/// How many characters on each side of a text are compared, to tell its occurrences apart.
const CONTEXT_CHARACTERS: usize = 40;
/// Comparing contexts takes quadratic time, so a text with more occurrences than this is given up.
const MAX_COMPARED_OCCURRENCES: usize = 64;

/// The decoded text of some literals, with the place of each character.
#[derive(Default)]
pub(in crate::source) struct WrittenText {
    decoded: String,
    /// For each character, its offset in `decoded` and the bytes that spell it.
    places: Vec<(usize, Span)>,
}

/// The offsets at which one text occurs.
struct Occurrences {
    in_value: Vec<usize>,
    in_literals: Vec<usize>,
}

impl WrittenText {
    /// Appends the next character. `place` is the character itself, or the escape that stands for it.
    pub(in crate::source) fn push(&mut self, character: char, place: Span) {
        self.places.push((self.decoded.len(), place));
        self.decoded.push(character);
    }

    /// Returns `None` if a replaced text is not plainly in one literal, or if a new text might need an escape.
    pub(in crate::source) fn splices(&self, value: &str, splices: &[Splice]) -> Option<Vec<(Span, String)>> {
        let mut occurrences: FxHashMap<&str, Occurrences> = FxHashMap::default();
        let in_file = splices.iter().map(|(range, new)| {
            let old = value.get(range.clone()).filter(|old| !old.is_empty())?;
            if !new.chars().all(|c| c.is_ascii_alphanumeric() || "_-./: ".contains(c)) {
                return None;
            }
            let Occurrences { in_value, in_literals } = occurrences.entry(old).or_insert_with(|| {
                Occurrences { in_value: offsets(value, old), in_literals: offsets(&self.decoded, old) }
            });
            let start = if in_value.len() == in_literals.len() {
                in_literals[in_value.binary_search(&range.start).ok()?]
            } else {
                self.best_by_context(in_literals, old.len(), &value[..range.start], &value[range.end..])?
            };
            Some((self.place_of(start, start + old.len())?, new.clone()))
        });
        in_file.collect()
    }

    /// The one occurrence whose surroundings are most like `before` and `after`.
    fn best_by_context(&self, starts: &[usize], length: usize, before: &str, after: &str) -> Option<usize> {
        if starts.len() > MAX_COMPARED_OCCURRENCES {
            return None;
        }
        let likeness = |start: usize| {
            shared_length(self.decoded[..start].chars().rev(), before.chars().rev())
                + shared_length(self.decoded[start + length..].chars(), after.chars())
        };
        let mut ranked: Vec<(usize, usize)> = starts.iter().map(|&start| (likeness(start), start)).collect();
        ranked.sort_unstable();
        let (best_likeness, start) = ranked.pop()?;
        let next_likeness = ranked.pop().map_or(0, |(likeness, _)| likeness);
        (best_likeness > next_likeness).then_some(start)
    }

    /// The bytes that spell a range of the decoded text, if nothing else stands between them.
    fn place_of(&self, start: usize, end: usize) -> Option<Span> {
        let index_of = |wanted: usize| self.places.partition_point(|&(offset, _)| offset < wanted);
        let places = &self.places[index_of(start)..index_of(end)];
        let is_unbroken = places.is_sorted_by(|(_, a), (_, b)| a.file == b.file && a.end == b.start);
        let ((_, first), (_, last)) = (places.first()?, places.last()?);
        is_unbroken.then_some(Span { end: last.end, ..*first })
    }
}

fn offsets(text: &str, wanted: &str) -> Vec<usize> {
    text.match_indices(wanted).map(|(offset, _)| offset).collect()
}

/// How many characters two texts start with in common. Indentation and line breaks are passed over.
fn shared_length(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    let is_visible = |c: &char| !c.is_ascii_whitespace();
    let pairs = a.filter(is_visible).zip(b.filter(is_visible));
    pairs.take(CONTEXT_CHARACTERS).take_while(|(a, b)| a == b).count()
}
