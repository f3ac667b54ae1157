//! Analyses words: their stem, their synonyms, how much they say and what they cost in tokens.
//! A server repeats a few words many times, so each thread caches the results.

pub(crate) mod verbs;

use std::{cell::RefCell, sync::LazyLock};

use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::{FxHashMap, FxHashSet};

use self::verbs::Effect;
use super::{
    lexicon, tokens,
    words::{TYPICAL_WORD_BYTES, name_words, prose_words},
};

/// A longer run of letters is not a real word, so only its start is analysed.
const MAX_WORD_LENGTH: usize = 40;
const MAX_CACHED_WORDS: usize = 50_000;

/// Identifies a stem, or a group of stems that mean the same.
/// It is a hash, so that all threads agree on it without sharing a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Term(u32);

/// What a word contributes to a text. The lists are in `grammar.yaml` and `vocabulary.yaml` of `rules/lexicon`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// A word of English grammar, such as "the", "of" or "with".
    Function,
    /// A word of another language's grammar, such as "der" or "para".
    ForeignFunction,
    /// A word that is true of nearly every tool, such as "returns".
    Generic,
    /// A word that says nothing, such as "powerful".
    Filler,
    /// Dummy text, such as "asdf" or "lorem".
    Nonsense,
    Number,
    /// Any other word. It is assumed to carry meaning.
    Specific,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Word<'a> {
    pub(crate) text: &'a str,
    pub(crate) role: Role,
    pub(crate) stem: Term,
    /// Synonyms, such as "fetch" and "retrieve", have the same meaning.
    pub(crate) meaning: Term,
    /// Whether the word is one of the verbs under `synonyms` in `rules/lexicon/actions.yaml`.
    pub(crate) is_action: bool,
    /// Whether the word is an action that changes nothing, such as "get", "list" or "search".
    pub(crate) only_reads: bool,
    /// Whether the word is an action that deletes or ends something, such as "remove" or "kill".
    pub(crate) removes: bool,
    pub(crate) letters: u8,
    /// How many tokens the word costs in lower case, after a space.
    pub(crate) tokens: u8,
}

impl Word<'_> {
    pub(crate) fn is_grammar(&self) -> bool {
        matches!(self.role, Role::Function | Role::ForeignFunction)
    }
}

/// What the words of a group of synonyms have in common.
#[derive(Clone, Copy)]
struct Sense {
    meaning: Term,
    is_action: bool,
    effect: Option<Effect>,
}

/// The word lists as hash tables.
#[derive(Default)]
struct Lexicon {
    roles: FxHashMap<&'static str, Role>,
    /// The sense of each stem that has synonyms.
    senses: FxHashMap<Term, Sense>,
    vague_meanings: FxHashSet<Term>,
}

type Cache = FxHashMap<Box<str>, Word<'static>>;

static LEXICON: LazyLock<Lexicon> = LazyLock::new(Lexicon::new);

thread_local! {
    static CACHE: RefCell<Cache> = RefCell::default();
}

impl Lexicon {
    fn new() -> Self {
        let mut tables = Self::default();
        // If a word is in several lists, the last of them decides its role.
        for (list, role) in [
            (lexicon::vocabulary::NONSENSE, Role::Nonsense),
            (lexicon::vocabulary::FILLER, Role::Filler),
            (lexicon::vocabulary::GENERIC, Role::Generic),
            (lexicon::grammar::FOREIGN_FUNCTION_WORDS, Role::ForeignFunction),
            (lexicon::grammar::ENGLISH_FUNCTION_WORDS, Role::Function),
        ] {
            tables.roles.extend(list.words().map(|word| (word, role)));
        }
        for (groups, is_action) in
            [(lexicon::actions::SYNONYMS, true), (lexicon::vocabulary::SYNONYMS, false)]
        {
            for group in groups {
                let Some(first) = group.words().next() else { continue };
                let effect = if is_action { verbs::usual_effect(first) } else { None };
                let sense = Sense { meaning: stem(first), is_action, effect };
                tables.senses.extend(group.words().map(|word| (stem(word), sense)));
            }
        }
        tables.vague_meanings =
            lexicon::vocabulary::VAGUE.words().map(|word| tables.sense(stem(word)).meaning).collect();
        tables
    }

    fn sense(&self, stem: Term) -> Sense {
        self.senses.get(&stem).copied().unwrap_or(Sense { meaning: stem, is_action: false, effect: None })
    }
}

/// Builds the hash tables ahead of time. Otherwise they are built when the first word is analysed.
pub(crate) fn prepare() {
    LazyLock::force(&LEXICON);
}

/// Whether the term is so general that it fits almost any software, such as "process" or "system".
pub(crate) fn is_vague(meaning: Term) -> bool {
    LEXICON.vague_meanings.contains(&meaning)
}

/// Analyses each word of an identifier.
pub(crate) fn name(name: &str) -> Vec<Word<'_>> {
    CACHE.with_borrow_mut(|cache| name_words(name).map(|word| analyse_cached(cache, word)).collect())
}

/// Analyses each word of running text.
pub(crate) fn prose(text: &str) -> Vec<Word<'_>> {
    let mut words = Vec::with_capacity(text.len() / TYPICAL_WORD_BYTES);
    CACHE.with_borrow_mut(|cache| words.extend(prose_words(text).map(|word| analyse_cached(cache, word))));
    words
}

/// Analyses a single word.
pub(crate) fn word(text: &str) -> Word<'_> {
    CACHE.with_borrow_mut(|cache| analyse_cached(cache, text))
}

fn analyse_cached<'a>(cache: &mut Cache, text: &'a str) -> Word<'a> {
    if let Some(&cached) = cache.get(text) {
        return Word { text, ..cached };
    }
    if cache.len() == MAX_CACHED_WORDS {
        cache.clear();
    }
    let analysed = analyse(text);
    cache.insert(text.into(), analysed);
    Word { text, ..analysed }
}

/// Leaves `Word::text` empty, so that the result can outlive the text in the cache.
fn analyse(text: &str) -> Word<'static> {
    let mut after_space = String::with_capacity(MAX_WORD_LENGTH);
    after_space.push(' ');
    after_space.extend(text.chars().take(MAX_WORD_LENGTH).flat_map(char::to_lowercase));
    let lowercase = &after_space[1..];
    let stem = stem(lowercase);
    let sense = LEXICON.sense(stem);
    let role = match LEXICON.roles.get(lowercase) {
        Some(&role) => role,
        None if text.starts_with(|c: char| c.is_ascii_digit()) => Role::Number,
        None => Role::Specific,
    };
    Word {
        text: "",
        role,
        stem,
        meaning: sense.meaning,
        is_action: sense.is_action,
        only_reads: sense.effect == Some(Effect::Reads),
        removes: sense.effect == Some(Effect::Removes),
        letters: lowercase.chars().count() as u8,
        tokens: tokens::count(&after_space) as u8,
    }
}

/// Hashes the word's English stem with FNV-1a, which gives the same result on every platform.
fn stem(lowercase: &str) -> Term {
    const FNV_OFFSET_BASIS: u32 = 0x811c_9dc5;
    const FNV_PRIME: u32 = 0x0100_0193;
    let stem = Stemmer::create(Algorithm::English).stem(lowercase);
    Term(stem.bytes().fold(FNV_OFFSET_BASIS, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(FNV_PRIME)))
}

/// A set of terms, stored as a sorted list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Terms(Vec<Term>);

impl Terms {
    pub(crate) fn contains(&self, term: Term) -> bool {
        self.0.binary_search(&term).is_ok()
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Term> + '_ {
        self.0.iter().copied()
    }

    /// The terms of this set that are not in `other`.
    pub(crate) fn difference<'t>(&'t self, other: &'t Self) -> impl Iterator<Item = Term> + 't {
        self.iter().filter(|&term| !other.contains(term))
    }
}

impl FromIterator<Term> for Terms {
    fn from_iter<I: IntoIterator<Item = Term>>(terms: I) -> Self {
        let mut terms: Vec<Term> = terms.into_iter().collect();
        terms.sort_unstable();
        terms.dedup();
        Self(terms)
    }
}
