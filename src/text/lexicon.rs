//! The word lists of `rules/lexicon/*.yaml`. The build makes a module of each file and a constant of each
//! list, so `filler` in `vocabulary.yaml` is `lexicon::vocabulary::FILLER`.

use std::cmp::Ordering;

use super::{
    phrases::PhraseList,
    word_slot::{EMPTY_SLOT, first_slot, word_bit},
};

/// A set of words in lower case.
#[derive(Clone, Copy)]
pub(crate) struct WordList {
    /// The words, separated by single spaces.
    text: &'static str,
    /// A hash table with linear probing, which the build writes. A slot holds the offset of a word in `text`.
    slots: &'static [u16],
    /// The bitwise OR of each word's `word_bit`. If the bit of a word is not set here, the word is not in the list.
    word_bits: u64,
}

impl WordList {
    pub(crate) const EMPTY: Self = Self { text: "", slots: &[EMPTY_SLOT], word_bits: 0 };

    pub(crate) fn words(self) -> impl Iterator<Item = &'static str> {
        self.text.split_ascii_whitespace()
    }

    /// Whether the list has the word, ignoring ASCII case.
    #[inline]
    pub(crate) fn contains(self, word: &str) -> bool {
        self.word_bits & word_bit(word.as_bytes()) != 0 && self.search(word.as_bytes())
    }

    fn search(&self, word: &[u8]) -> bool {
        if word.is_empty() {
            return false;
        }
        let mut slot = first_slot(word, self.slots.len());
        while self.slots[slot] != EMPTY_SLOT {
            if self.has_at(usize::from(self.slots[slot]), word) {
                return true;
            }
            // The number of slots is a power of two.
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        false
    }

    fn has_at(&self, start: usize, word: &[u8]) -> bool {
        let (list, end) = (self.text.as_bytes(), start + word.len());
        let ends_word = end == list.len() || (end < list.len() && list[end] == b' ');
        // A text such as "int long" must not match two words that are neighbours in the list.
        ends_word && list[start..end].eq_ignore_ascii_case(word) && !word.contains(&b' ')
    }
}

/// A long list of ASCII words in lower case, sorted and separated by single spaces. It is one string because
/// the operating system would have to relocate every entry of a `&[&str]` when the program starts.
#[derive(Clone, Copy)]
pub(crate) struct SortedWords(&'static str);

impl SortedWords {
    /// Finds a word, given in lower case, by binary search.
    pub(crate) fn contains(self, word: &str) -> bool {
        let mut rest = self.0;
        while !rest.is_empty() {
            let middle = rest.len() / 2;
            let start = rest[..middle].rfind(' ').map_or(0, |space| space + 1);
            let end = rest[middle..].find(' ').map_or(rest.len(), |space| middle + space);
            rest = match word.cmp(&rest[start..end]) {
                Ordering::Equal => return true,
                Ordering::Less => rest[..start].trim_end(),
                Ordering::Greater => rest[end..].trim_start(),
            };
        }
        false
    }
}

include!(concat!(env!("OUT_DIR"), "/lexicon.rs"));

#[cfg(test)]
mod tests {
    use super::{WordList, english_verbs::ONLY_VERBS, vocabulary::FILLER};

    #[test]
    fn a_word_list_matches_only_whole_single_words() {
        for word in FILLER.words() {
            assert!(FILLER.contains(word) && FILLER.contains(&word.to_ascii_uppercase()), "{word}");
            assert!(!FILLER.contains(&format!("{word}_")) && !WordList::EMPTY.contains(word), "{word}");
        }
        assert!(!FILLER.contains(FILLER.text) && !FILLER.contains(""));
    }

    #[test]
    fn a_sorted_list_finds_all_of_its_words_and_no_others() {
        for word in ONLY_VERBS.0.split(' ') {
            assert!(ONLY_VERBS.contains(word), "{word}");
            assert!(!ONLY_VERBS.contains(&format!("{word}_")), "{word}");
        }
        for word in ["", "a", "rene", "table", "zzz", "é"] {
            assert!(!ONLY_VERBS.contains(word), "{word}");
        }
    }
}
