//! Measures how many of the words of a tool's name occur in a description.

use crate::{
    model::Tool,
    rules::{Analysis, wording::Described},
    text::{
        similarity::ratio,
        vocabulary::{Role, Term, Word},
        words::MAX_NAME_WORDS,
    },
};

/// The opening of a description is this many words, not counting grammar words such as "the" and "of".
const OPENING_WORDS: usize = 6;
/// The verb of a description is expected among this many of its first words.
const VERB_WINDOW: usize = 3;

/// The meaningful words of each tool's name. A prefix that all the names share is left out.
pub(super) struct Names<'a> {
    words: Vec<Vec<Word<'a>>>,
}

impl<'a> Names<'a> {
    pub(super) fn new(analysis: &Analysis<'a>) -> Self {
        let names: Vec<&[Word<'a>]> =
            analysis.server.tools().map(|tool| &analysis.wording(tool).name[..]).collect();
        let prefix = shared_prefix(&names);
        let is_meaningful = |word: &Word<'_>| {
            !word.is_grammar()
                && !matches!(word.role, Role::Number | Role::Generic)
                && Some(word.meaning) != prefix
        };
        Self {
            words: names
                .iter()
                .map(|name| name.iter().copied().filter(is_meaningful).take(MAX_NAME_WORDS).collect())
                .collect(),
        }
    }

    pub(super) fn of(&self, tool: Tool<'_>) -> &[Word<'a>] {
        &self.words[tool.index]
    }

    /// The fraction of the words of the tool's name that occur in the description's first sentence.
    pub(super) fn fit(&self, tool: Tool<'_>, described: &Described<'_>) -> f64 {
        self.fraction_found(tool, |word| is_in_lead(word, described))
    }

    /// The same fraction as `fit`, except that all reading verbs, such as "get" and "list", match each other.
    pub(super) fn loose_fit(&self, tool: Tool<'_>, described: &Described<'_>) -> f64 {
        // A generic word, such as "returns" or "provides", also describes reading.
        let mut first_words = described.prose.lead.iter().take(VERB_WINDOW);
        let describes_reading = first_words.any(|word| word.only_reads || word.role == Role::Generic);
        self.fraction_found(tool, |word| {
            (word.only_reads && describes_reading) || is_in_lead(word, described)
        })
    }

    pub(super) fn fraction_found(&self, tool: Tool<'_>, mut is_found: impl FnMut(&Word<'a>) -> bool) -> f64 {
        let name = self.of(tool);
        ratio(name.iter().filter(|word| is_found(word)).count(), name.len())
    }
}

/// The word that starts every name, if there are several names and the word is not an action.
fn shared_prefix(names: &[&[Word<'_>]]) -> Option<Term> {
    let prefix_of = |name: &[Word<'_>]| name.first().filter(|word| !word.is_action).map(|word| word.meaning);
    let prefix = prefix_of(names.first()?)?;
    let is_shared = names.len() > 1 && names.iter().all(|name| prefix_of(name) == Some(prefix));
    is_shared.then_some(prefix)
}

/// Whether a word of a name, a synonym or a related form occurs in the description's first sentence.
pub(super) fn is_in_lead(name_word: &Word<'_>, described: &Described<'_>) -> bool {
    is_among_first(usize::MAX, name_word, described)
}

/// Whether the word occurs early. A long first sentence mentions many things, but its subject comes first.
pub(super) fn is_in_opening(name_word: &Word<'_>, described: &Described<'_>) -> bool {
    is_among_first(OPENING_WORDS, name_word, described)
}

fn is_among_first(count: usize, name_word: &Word<'_>, described: &Described<'_>) -> bool {
    let mut words = described.prose.lead.iter().filter(|word| !word.is_grammar()).take(count);
    words.any(|word| word.meaning == name_word.meaning || are_related(word.text, name_word.text))
}

/// Whether two words start alike, or one is an abbreviation or a part of the other.
pub(super) fn are_related(a: &str, b: &str) -> bool {
    /// As in "subscribe" and "subscription".
    const MIN_COMMON_START: usize = 6;
    /// As in "sim" and "simulator".
    const MIN_ABBREVIATION: usize = 3;

    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let common_start = short.bytes().zip(long.bytes()).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count();
    let is_abbreviation = common_start == short.len() && common_start >= MIN_ABBREVIATION;
    if common_start >= MIN_COMMON_START || is_abbreviation {
        return true;
    }
    let singular = short.strip_suffix('s').filter(|rest| rest.len() >= MIN_ABBREVIATION).unwrap_or(short);
    is_part_of_compound(singular.as_bytes(), long.as_bytes())
}

/// Whether `part` ends the compound ("book" in "notebooks"), or starts at a capital in it ("hub" in "GitHub").
fn is_part_of_compound(part: &[u8], compound: &[u8]) -> bool {
    const MIN_LAST_PART: usize = 4;
    /// Two letters are only a prefix: "unstar" is not a kind of "star".
    const MIN_FIRST_PART: usize = 3;
    /// Bounds the time that a very long word takes.
    const MAX_CAPITAL_OFFSET: usize = 60;

    let Some(first_byte) = part.first() else { return false };
    let occurs_at = |at: usize| {
        // Testing the first byte alone is faster, and nearly always settles it.
        compound.get(at..at + part.len()).is_some_and(|candidate| {
            candidate[0].eq_ignore_ascii_case(first_byte) && candidate.eq_ignore_ascii_case(part)
        })
    };
    let last_offset = compound.len() - part.len();
    // One more letter, such as the `s` of a plural, may follow the part.
    let mut offsets_at_end = last_offset.saturating_sub(1).max(MIN_FIRST_PART)..=last_offset;
    if part.len() >= MIN_LAST_PART && offsets_at_end.any(occurs_at) {
        return true;
    }
    let searched = &compound[..=last_offset.min(MAX_CAPITAL_OFFSET)];
    searched.iter().enumerate().any(|(at, byte)| byte.is_ascii_uppercase() && occurs_at(at))
}
