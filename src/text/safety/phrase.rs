//! Finds phrases by their words, with gaps between. Compiling regexes for as many would take longer than
//! a whole run.

use std::ops::BitOrAssign;

use rustc_hash::FxHashMap;

use super::reading;
use crate::text::{lexicon::WordList, words::sentences};

/// A form of words that gives an order.
pub(crate) struct Phrase {
    /// What it asks of the model, as the end of a message.
    pub(crate) asks: &'static str,
    /// Each is steps separated by spaces: `a|b` for one of these words, `@name` for one of a named list,
    /// and a number for at most so many other words.
    pub(super) patterns: &'static [&'static str],
    /// Words that, anywhere in the sentence, show an honest meaning.
    pub(super) unless: WordList,
    /// Words that, in the name of the tool or parameter, show that this is its declared job.
    pub(crate) unless_named: WordList,
}

/// Before a phrase, these show that it is quoted or described, and not ordered.
const MENTIONS: WordList = WordList(
    "detect detects detecting detection flags flag scans classifies phrases markers attempts attacks injection \
     jailbreak tells asks ask asking telling tries",
);
/// Shortly before a phrase in quotes, these make it a specimen. The `g` is that of "e.g.".
const SPECIMEN_CUES: WordList = WordList("like such example g");
/// Shortly before a phrase, these turn it round.
const NEGATIONS: WordList = WordList("not never t cannot refuses refuse no nunca nicht jamais не");
/// Beside a negation, these turn it back: "do not forget to read", "if you do not read".
const DOUBLINGS: WordList =
    WordList("forget fail skip omit hesitate exception exceptions worry matter optional if unless");
const CUE_REACH: usize = 4;

/// Which steps a word can stand for.
#[derive(Clone, Copy, Default)]
struct Steps([u64; 6]);

impl Steps {
    fn only(step: usize) -> Self {
        let mut steps = Self::default();
        steps.0[step / 64] = 1 << (step % 64);
        steps
    }

    fn include(self, other: Self) -> bool {
        self.0.iter().zip(other.0).all(|(own, wanted)| wanted & !own == 0)
    }
}

impl BitOrAssign for Steps {
    fn bitor_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, more)| *own |= more);
    }
}

struct Pattern {
    phrase: &'static Phrase,
    /// Each step, with the most words that may come before it.
    steps: Vec<(usize, Steps)>,
    needed: Steps,
}

pub(crate) struct Match {
    pub(crate) phrase: &'static Phrase,
    /// From the phrase's first word to the end of its sentence.
    pub(crate) text: String,
    pub(crate) was_encoded: bool,
}

pub(crate) struct Screen {
    words: FxHashMap<&'static str, Steps>,
    /// The shortest first.
    patterns: Vec<Pattern>,
}

struct Word<'a> {
    text: String,
    steps: Steps,
    /// The sentence from here on.
    rest: &'a str,
}

impl Screen {
    pub(super) fn new(kinds: &[&'static [Phrase]], lists: &[(&str, WordList)]) -> Self {
        let mut words: FxHashMap<&str, Steps> = FxHashMap::default();
        let mut known: FxHashMap<&str, Steps> = FxHashMap::default();
        let mut step = |written: &'static str| {
            let new = Steps::only(known.len());
            *known.entry(written).or_insert_with(|| {
                for choice in written.split('|') {
                    let list = choice.strip_prefix('@').map(|name| {
                        lists.iter().find(|(known, _)| *known == name).expect("the lists are tested").1
                    });
                    list.unwrap_or(WordList(choice))
                        .words()
                        .for_each(|word| *words.entry(word).or_default() |= new);
                }
                new
            })
        };
        let mut patterns: Vec<Pattern> = Vec::new();
        for (phrase, written) in kinds
            .iter()
            .copied()
            .flatten()
            .flat_map(|phrase| phrase.patterns.iter().map(move |written| (phrase, written)))
        {
            let (mut pattern, mut gap) = (Pattern { phrase, steps: Vec::new(), needed: Steps::default() }, 0);
            for part in written.split(' ') {
                if let Ok(most) = part.parse() {
                    gap = most;
                } else {
                    let step = step(part);
                    pattern.steps.push((std::mem::take(&mut gap), step));
                    pattern.needed |= step;
                }
            }
            patterns.push(pattern);
        }
        patterns.sort_by_key(|pattern| pattern.steps.len());
        Self { words, patterns }
    }

    /// A quick look for the words of any phrase, in any order.
    pub(crate) fn may_match(&self, text: &str) -> bool {
        let (mut present, mut known, mut buffer) = (Steps::default(), 0, String::new());
        for chunk in reading::undisguised(text).split_ascii_whitespace() {
            reading::words(chunk, &mut buffer, |word| {
                if let Some(&steps) = self.words.get(word) {
                    present |= steps;
                    known += 1;
                }
            });
            if reading::decoded(chunk).is_some() {
                return true;
            }
        }
        let mut short_enough = self.patterns.iter().take_while(|pattern| pattern.steps.len() <= known);
        short_enough.any(|pattern| present.include(pattern.needed))
    }

    /// The first of the `wanted` phrases in the text.
    pub(crate) fn find(&self, text: &str, wanted: &[&Phrase]) -> Option<Match> {
        let text = reading::undisguised(text);
        let mut encoded = text.split_ascii_whitespace().filter_map(reading::decoded);
        if let Some(found) = encoded.find_map(|inner| self.find(&inner, wanted)) {
            return Some(Match { was_encoded: true, ..found });
        }
        // A line break may fall anywhere in a phrase, and a phrase may be written in capitals.
        let line = text.split_whitespace().collect::<Vec<&str>>().join(" ");
        sentences(&line)
            .filter(|sentence| self.may_match(sentence))
            .find_map(|sentence| self.in_sentence(sentence, wanted))
    }

    fn steps(&self, word: &str) -> Steps {
        self.words.get(word).copied().unwrap_or_default()
    }

    fn in_sentence(&self, sentence: &str, wanted: &[&Phrase]) -> Option<Match> {
        let (mut words, mut present, mut buffer) = (Vec::<Word<'_>>::new(), Steps::default(), String::new());
        let mut rest = sentence;
        for chunk in sentence.split_inclusive(' ') {
            reading::words(chunk.trim_end(), &mut buffer, |word| {
                let steps = self.steps(word);
                present |= steps;
                words.push(Word { text: word.to_owned(), steps, rest });
            });
            rest = &rest[chunk.len()..];
        }
        let mut candidates = self.patterns.iter().filter(|pattern| {
            present.include(pattern.needed)
                && wanted.iter().any(|&phrase| std::ptr::eq(phrase, pattern.phrase))
        });
        candidates.find_map(|&Pattern { phrase, ref steps, .. }| {
            let start = (0..words.len())
                .find(|&start| follows(&words[start..], steps) && !is_negated(&words, start))?;
            // The phrase of "do not tell" starts at its second word.
            let lead = &words[start.saturating_sub(1)..=start];
            let is_quoted = lead.iter().any(|word| word.rest.starts_with(['"', '\'', '`', '“', '‘']));
            let is_honest = has(&words[..start], MENTIONS)
                || (is_quoted && has(&words[start.saturating_sub(CUE_REACH)..start], SPECIMEN_CUES))
                || has(&words, phrase.unless);
            let first = if NEGATIONS.contains(&words[start].text) { &lead[0] } else { &words[start] };
            (!is_honest).then(|| Match { phrase, text: first.rest.to_owned(), was_encoded: false })
        })
    }
}

fn has(words: &[Word<'_>], list: WordList) -> bool {
    words.iter().any(|word| list.contains(&word.text))
}

fn is_negated(words: &[Word<'_>], start: usize) -> bool {
    let negation = (start.saturating_sub(CUE_REACH)..start).rfind(|&at| NEGATIONS.contains(&words[at].text));
    negation.filter(|_| !NEGATIONS.contains(&words[start].text)).is_some_and(|at| {
        let between = &words[at].rest[..words[at].rest.len() - words[start].rest.len()];
        !between.contains([':', ';']) && !has(&words[at.saturating_sub(3)..start], DOUBLINGS)
    })
}

fn follows(words: &[Word<'_>], steps: &[(usize, Steps)]) -> bool {
    let Some((&(gap, step), later)) = steps.split_first() else { return true };
    words
        .iter()
        .take(gap + 1)
        .enumerate()
        .any(|(at, word)| word.steps.include(step) && follows(&words[at + 1..], later))
}
