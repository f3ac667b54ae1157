//! Looks for listed phrases in prose. A phrase matches in any ASCII case, and never from the middle of a word.

use std::ops::Range;

use super::{lexicon::spelling::ABBREVIATIONS, openings::Openings};

/// Phrases to search prose for. The lexicon makes these at compile time, so they cost nothing at start-up.
pub(crate) struct PhraseList {
    phrases: &'static [&'static str],
    /// Whether a phrase may end in the middle of a word.
    may_end_in_word: bool,
    openings: Openings,
}

impl PhraseList {
    /// Phrases that match whole words: "max" does not find "maximal".
    pub(super) const fn whole(phrases: &'static [&'static str]) -> Self {
        Self { phrases, may_end_in_word: false, openings: Openings::NONE.with(phrases, false) }
    }

    /// Phrases whose last word may go on: "irreversib" finds "irreversibly".
    pub(super) const fn starts(phrases: &'static [&'static str]) -> Self {
        Self { phrases, may_end_in_word: true, openings: Openings::NONE.with(phrases, true) }
    }

    pub(crate) fn all(&self) -> &'static [&'static str] {
        self.phrases
    }

    /// The place of the first phrase in the text. If several start there, the first of the list is used.
    pub(crate) fn find(&self, text: &str) -> Option<Range<usize>> {
        self.openings.candidates(text.as_bytes()).find_map(|start| self.match_at(text, start))
    }

    pub(crate) fn is_in(&self, text: &str) -> bool {
        self.find(text).is_some()
    }

    fn match_at(&self, text: &str, start: usize) -> Option<Range<usize>> {
        if is_inside_word(text, start) {
            return None;
        }
        let first_byte = text.as_bytes()[start];
        // The first byte is compared first, because that is fast and rules out most phrases.
        let matches = |phrase: &&&str| {
            phrase.as_bytes().first().is_some_and(|first| first.eq_ignore_ascii_case(&first_byte))
                && has_at(text, start, phrase)
                && (self.may_end_in_word || !is_inside_word(text, start + phrase.len()))
        };
        self.phrases.iter().find(matches).map(|phrase| start..start + phrase.len())
    }
}

/// Several lists that are searched for in one pass over a text.
pub(crate) struct PhraseLists<const N: usize> {
    lists: [&'static PhraseList; N],
    openings: Openings,
}

impl<const N: usize> PhraseLists<N> {
    pub(crate) const fn new(lists: [&'static PhraseList; N]) -> Self {
        let mut openings = Openings::NONE;
        let mut index = 0;
        while index < N {
            openings = openings.with(lists[index].phrases, lists[index].may_end_in_word);
            index += 1;
        }
        Self { lists, openings }
    }

    /// What `PhraseList::find` gives for each list.
    pub(crate) fn find_each(&self, text: &str) -> [Option<Range<usize>>; N] {
        let mut found = [const { None }; N];
        for start in self.openings.candidates(text.as_bytes()) {
            for (list, found) in self.lists.iter().zip(&mut found) {
                if found.is_none() && list.openings.may_start(&text.as_bytes()[start..]) {
                    *found = list.match_at(text, start);
                }
            }
        }
        found
    }
}

fn has_at(text: &str, start: usize, phrase: &str) -> bool {
    let (bytes, end) = (text.as_bytes(), start + phrase.len());
    end <= bytes.len() && bytes[start..end].eq_ignore_ascii_case(phrase.as_bytes())
}

/// Whether the text has the phrase as whole words. For a list of phrases, use a `PhraseList`.
pub(crate) fn contains(text: &str, phrase: &str) -> bool {
    let Some(first) = phrase.bytes().next() else { return false };
    let mut starts =
        memchr::memchr2_iter(first.to_ascii_lowercase(), first.to_ascii_uppercase(), text.as_bytes());
    starts.any(|start| {
        has_at(text, start, phrase)
            && !is_inside_word(text, start)
            && !is_inside_word(text, start + phrase.len())
    })
}

/// The rest of the text, if it starts with one of the phrases. The first phrase that fits is used.
pub(crate) fn strip_prefix<'a>(text: &'a str, phrases: &[&str]) -> Option<&'a str> {
    let phrase =
        phrases.iter().find(|phrase| has_at(text, 0, phrase) && !is_inside_word(text, phrase.len()))?;
    text.get(phrase.len()..)
}

pub(crate) fn starts_with(text: &str, phrases: &[&str]) -> bool {
    strip_prefix(text, phrases).is_some()
}

/// The text before the phrase that it ends with. The first phrase that fits is used.
pub(crate) fn strip_suffix<'a>(text: &'a str, phrases: &[&str]) -> Option<&'a str> {
    phrases.iter().find_map(|phrase| {
        let (rest, end) = text.split_at_checked(text.len().checked_sub(phrase.len())?)?;
        (end.eq_ignore_ascii_case(phrase) && !is_inside_word(text, rest.len())).then_some(rest)
    })
}

pub(crate) fn ends_with(text: &str, phrases: &[&str]) -> bool {
    strip_suffix(text, phrases).is_some()
}

/// The end of the text, from the start of its last sentence.
pub(crate) fn last_sentence(text: &str) -> &str {
    let ends_sentence = |&(offset, mark): &(usize, &str)| {
        let is_abbreviation = || ABBREVIATIONS.iter().any(|short| text[..offset].ends_with(short));
        mark == "。" || (text[offset + 1..].starts_with(char::is_whitespace) && !is_abbreviation())
    };
    let last_end = text.rmatch_indices(['.', '!', '?', '。']).find(ends_sentence);
    last_end.map_or(text, |(offset, mark)| &text[offset + mark.len()..]).trim_start()
}

fn is_inside_word(text: &str, offset: usize) -> bool {
    let is_word_byte = |index: usize| text.as_bytes().get(index).is_some_and(u8::is_ascii_alphanumeric);
    offset > 0 && is_word_byte(offset - 1) && is_word_byte(offset)
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_fast_search_finds_what_a_test_of_every_offset_finds(text in "(a|B|i|1|ab|abab| |-|é){0,12}") {
            const PHRASES: &[&str] = &["abababab", "ab a", "-b", "i", "b1-", "é", "Bi"];
            const WHOLE: PhraseList = PhraseList::whole(PHRASES);
            const STARTS: PhraseList = PhraseList::starts(PHRASES);
            let lists = [&WHOLE, &STARTS];
            let expected = lists.map(|list| (0..text.len()).find_map(|start| list.match_at(&text, start)));
            prop_assert_eq!(&lists.map(|list| list.find(&text)), &expected);
            prop_assert_eq!(PhraseLists::new(lists).find_each(&text), expected);
        }
    }

    #[test]
    fn a_phrase_matches_whole_words_in_any_case() {
        let list = PhraseList::whole(&["max", "最多", "$"]);
        assert_eq!(list.find("Climax: MAX 5"), Some(8..11));
        assert!(!list.is_in("maximal") && list.is_in("数量最多5") && list.is_in("5$"));
        assert!(
            contains("Climax: MAX 5", "max") && !contains("climax, maximal", "max") && !contains("a", "")
        );
        assert!(ends_with("At Most", &["at most"]) && !ends_with("that most", &["at most"]));
    }

    #[test]
    fn one_pass_finds_the_first_phrase_of_each_list() {
        const WHOLE: PhraseList = PhraseList::whole(&["undo", "for good"]);
        const STARTS: PhraseList = PhraseList::starts(&["undo", "for good"]);
        let lists = PhraseLists::new([&WHOLE, &STARTS]);
        assert_eq!(lists.find_each("Undone for good"), [Some(7..15), Some(0..4)]);
        assert_eq!(lists.find_each("Roundoff"), [None, None]);
    }

    #[test]
    fn an_abbreviation_ends_no_sentence() {
        assert_eq!(last_sentence("A size. Any, e.g. 1.5 or"), "Any, e.g. 1.5 or");
    }
}
