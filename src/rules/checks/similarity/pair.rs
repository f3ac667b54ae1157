//! Decides whether a model could confuse two tools.

use std::collections::BTreeSet;

use super::contrasts::{are_one_and_many, are_opposites, is_plural, name_different_things, own_words};
use crate::{
    document::Node,
    model::Tool,
    rules::{
        inputs::Input,
        wording::{Described, Wording},
    },
    text::{
        lexicon::similar_tools::{
            ADMISSIONS, EMPTY_NOUNS, FACTS, FETCHING, GUIDANCE, IGNORED_IN_NAMES, LISTING_WORDS,
            RESERVATIONS, VAGUE_GUIDANCE,
        },
        similarity::ratio,
        vocabulary::{self, Role, Term, Terms, Word},
        words::{MAX_NAME_WORDS, lowercase_words, prose_words, same_wording_key},
    },
};

/// Comparing the parameters of a larger tool with those of each candidate would take too long.
const MAX_COMPARED_PARAMETERS: usize = 200;
/// Only this much of a description is searched for the name of the other tool.
const MAX_SEARCHED_BYTES: usize = 4096;
/// The subject of a description is among this many of its first words, not counting grammar words.
const OPENING_WORDS: usize = 6;
/// Two first sentences with fewer meaningful words than this may agree by chance.
const MIN_SUBJECT_WORDS: usize = 2;

// "Similarity" is the cosine over the words of two tools' names, descriptions and parameters.
// "Overlap" is the fraction of the two descriptions' meaningful words that are in both.

// The thresholds for names that mean the same.
const SAME_NAME_MIN_SIMILARITY: f64 = 0.45;
const SAME_NAME_MIN_OVERLAP: f64 = 0.4;
/// A different number of parameters suggests a different job, so more overlap is needed.
const SAME_NAME_MIN_OVERLAP_IF_PARAMETERS_DIFFER: f64 = 0.6;

// The thresholds for names that differ in meaning.
const OTHER_NAME_MIN_SIMILARITY: f64 = 0.6;
const OTHER_NAME_MIN_OVERLAP: f64 = 0.75;
/// Less overlap is needed if both tools read the same object with the same parameters.
const SAME_READ_MIN_OVERLAP: f64 = 0.5;

/// Why two tools could be confused. The surest reason is the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Confusion {
    /// Both read the same thing from the same arguments, by their first sentences.
    SameReading,
    /// Either name would do for either description.
    NamesFitBoth,
    /// One is a special case of the other, and takes the same arguments.
    SpecialCase,
    /// One says that it does what the other does.
    Admitted,
    SameJob,
}

/// A key that is equal for names that mean the same, such as `get_user`, `fetchUserInfo` and `user_get_v2`.
pub(super) fn name_key(name: &[Word<'_>]) -> Vec<Term> {
    // A single digit at the end is a version. Any other number is part of the meaning.
    let name = match name {
        [rest @ .., last] if last.role == Role::Number && last.letters == 1 => rest,
        _ => name,
    };
    let mut words: Vec<&Word<'_>> =
        name.iter().filter(|word| !IGNORED_IN_NAMES.contains(word.text)).collect();
    // The verb may stand anywhere, but the order of the other words matters, as in `miles_to_leagues`.
    words.sort_by_key(|word| !word.is_action);
    words.into_iter().map(|word| word.meaning).collect()
}

/// The words with which a description says when to choose its tool.
pub(super) fn guidance() -> Terms {
    GUIDANCE.words().map(|word| vocabulary::word(word).stem).collect()
}

/// Two tools that are being compared.
pub(super) struct Pair<'p> {
    pub(super) tools: [Tool<'p>; 2],
    pub(super) wordings: [&'p Wording<'p>; 2],
    pub(super) inputs: [&'p [Input<'p>]; 2],
    pub(super) name_keys: [&'p [Term]; 2],
    pub(super) similarity: f64,
}

impl Pair<'_> {
    pub(super) fn confusion(&self, guidance: &Terms) -> Option<Confusion> {
        let [Some(first), Some(second)] = self.wordings.map(|wording| wording.described.as_ref()) else {
            return None;
        };
        let have_same_description = first.prose.meanings == second.prose.meanings
            && (first.text == second.text || same_wording_key(first.text) == same_wording_key(second.text));
        let confusion = if have_same_description {
            // If the names differ in meaning, `duplicate-description` reports the pair instead.
            self.names_mean_the_same().then_some(Confusion::SameJob)?
        } else if self.admits_duplicate(0, first) || self.admits_duplicate(1, second) {
            Confusion::Admitted
        } else {
            let confusion = self.resemblance(first, second)?;
            let is_explained =
                self.says_when_to_choose(0, first, guidance) || self.says_when_to_choose(1, second, guidance);
            (!is_explained).then_some(confusion)?
        };
        let (a, b) = (self.name(0), self.name(1));
        let is_clear = are_one_and_many(a, b) || are_opposites(a, b) || name_different_things(a, b);
        (!is_clear).then_some(confusion)
    }

    fn resemblance(&self, first: &Described<'_>, second: &Described<'_>) -> Option<Confusion> {
        let may_be_same_job = self.names_mean_the_same() || self.similarity >= OTHER_NAME_MIN_SIMILARITY;
        if may_be_same_job && self.do_the_same_job(first, second) {
            Some(Confusion::SameJob)
        } else if self.is_special_case(0) || self.is_special_case(1) {
            Some(Confusion::SpecialCase)
        } else if self.names_fit_both(first, second) {
            Some(Confusion::NamesFitBoth)
        } else {
            self.read_the_same(first, second).then_some(Confusion::SameReading)
        }
    }

    /// `fetch_url`: "Download a web page as text." beside `scrape_page`: "Get the text content of a web page."
    fn read_the_same(&self, first: &Described<'_>, second: &Described<'_>) -> bool {
        let reads = |word: &Word<'_>| {
            word.only_reads
                || FETCHING.contains(word.text)
                || word.text.strip_suffix('s').is_some_and(|verb| FETCHING.contains(verb))
        };
        let subject = |described: &Described<'_>| -> Option<BTreeSet<(Term, bool)>> {
            let (_, rest) = described.prose.lead.split_first().filter(|(verb, _)| reads(verb))?;
            let tells = |word: &&Word<'_>| {
                matches!(word.role, Role::Specific | Role::Number) && !EMPTY_NOUNS.contains(word.text)
            };
            Some(rest.iter().filter(tells).map(|word| (word.meaning, is_plural(word))).collect())
        };
        let required = |side: usize| -> BTreeSet<&str> {
            self.inputs[side].iter().filter(|input| input.is_required).map(|input| input.name).collect()
        };
        // A word that only one name has tells the tools apart, unless both descriptions or a parameter have it.
        let name_adds_nothing = |side: usize, subject: &BTreeSet<(Term, bool)>| {
            own_words(self.name(side), self.name(1 - side)).into_iter().all(|word| {
                reads(word)
                    || word.role != Role::Specific
                    || EMPTY_NOUNS.contains(word.text)
                    || subject.iter().any(|(meaning, _)| *meaning == word.meaning)
                    || required(side).contains(word.text)
            })
        };
        subject(first).is_some_and(|own| {
            own.len() >= MIN_SUBJECT_WORDS
                && subject(second).as_ref() == Some(&own)
                && required(0) == required(1)
                && !self.differ_only_in_order()
                && name_adds_nothing(0, &own)
                && name_adds_nothing(1, &own)
        })
    }

    fn name(&self, side: usize) -> &[Word<'_>] {
        let name = &self.wordings[side].name;
        &name[..name.len().min(MAX_NAME_WORDS)]
    }

    fn names_mean_the_same(&self) -> bool {
        !self.name_keys[0].is_empty() && self.name_keys[0] == self.name_keys[1]
    }

    /// `delete_map_item` beside `delete_item`, which both take only `item_id`.
    fn is_special_case(&self, side: usize) -> bool {
        let (special, general) = (self.name_keys[side], self.name_keys[1 - side]);
        let ([verb, kind @ .., object], [general_verb, general_object]) = (special, general) else {
            return false;
        };
        let is_id_of_object = |input: &Input<'_>| {
            input.is_required
                && input
                    .identified()
                    .is_some_and(|words| words.last().is_some_and(|word| word.meaning == *object))
        };
        !kind.is_empty()
            && (verb, object) == (general_verb, general_object)
            && self.inputs[side].iter().any(is_id_of_object)
            && self.take_the_same_parameters()
    }

    /// `list_loans`: "Get the loan history." beside `loan_history`: "List past loans."
    fn names_fit_both(&self, first: &Described<'_>, second: &Described<'_>) -> bool {
        let verbs = [0, 1].map(|side| self.name(side).iter().find(|word| word.is_action));
        let describes_reading =
            |described: &Described<'_>| described.prose.lead.first().is_some_and(|word| word.only_reads);
        let have_same_action = match verbs {
            [Some(a), Some(b)] => a.meaning == b.meaning || (a.only_reads && b.only_reads),
            [Some(verb), None] | [None, Some(verb)] => {
                verb.only_reads && describes_reading(first) && describes_reading(second)
            }
            [None, None] => false,
        };
        if !have_same_action || self.only_one_searches() || self.differ_only_in_order() {
            return false;
        }
        // A word such as `info` is ignored only beside the same verb: `get_shelf_info` is like `get_shelf`,
        // but `get_file_info` is not like `read_file`.
        let have_same_verb = verbs[0].map(|verb| verb.stem) == verbs[1].map(|verb| verb.stem);
        let differences = [0, 1].map(|side| {
            let mut words = own_words(self.name(side), self.name(1 - side));
            words.retain(|word| {
                let is_empty = word.is_grammar() || (have_same_verb && IGNORED_IN_NAMES.contains(word.text));
                !word.only_reads && !is_empty && !LISTING_WORDS.contains(word.text)
            });
            words
        });
        // `shelves_get` beside `shelves_list`.
        let gets_one_of_list = |side: usize| {
            let lists = |side: usize| verbs[side].is_some_and(|verb| LISTING_WORDS.contains(verb.text));
            let picks_one = |input: &Input<'_>| input.is_required && input.identified().is_some();
            // `get_shelf_books` returns a list too, unless it needs one more argument to pick an item.
            let required = |side: usize| self.inputs[side].iter().filter(|input| input.is_required).count();
            let gets_many = verbs[side].is_some()
                && required(side) > 0
                && required(side) == required(1 - side)
                && self.name(side).last().is_some_and(|last| {
                    !last.is_action && is_plural(last) && !IGNORED_IN_NAMES.contains(last.text)
                });
            !lists(side)
                && !gets_many
                && lists(1 - side)
                && (differences[side].is_empty() || self.inputs[side].iter().any(picks_one))
        };
        let opens_with = |described: &Described<'_>, words: &[&Word<'_>]| {
            let opening =
                || described.prose.lead.iter().filter(|word| !word.is_grammar()).take(OPENING_WORDS);
            let are_facts = |a: &Word<'_>, b: &Word<'_>| FACTS.contains(a.text) && FACTS.contains(b.text);
            words
                .iter()
                .all(|word| opening().any(|said| said.meaning == word.meaning || are_facts(said, word)))
        };
        // A bare `fetch` shares no object with any name, but a bare `search` overlaps with other searches.
        let share_subject = self.name(0).iter().any(|word| {
            self.wordings[1].name_meanings.contains(word.meaning)
                && (!word.is_action || word.text == "search")
        });
        share_subject
            && differences.iter().any(Vec::is_empty)
            && (verbs.iter().flatten().all(|verb| verb.only_reads) || self.take_the_same_parameters())
            && !gets_one_of_list(0)
            && !gets_one_of_list(1)
            && opens_with(second, &differences[0])
            && opens_with(first, &differences[1])
    }

    fn only_one_searches(&self) -> bool {
        let search = vocabulary::word("search").meaning;
        self.wordings[0].name_meanings.contains(search) != self.wordings[1].name_meanings.contains(search)
    }

    /// `convert_miles_to_leagues` and `convert_leagues_to_miles`
    fn differ_only_in_order(&self) -> bool {
        !self.names_mean_the_same() && self.wordings[0].name_meanings == self.wordings[1].name_meanings
    }

    /// "Same as `find_book`." An alias that is marked as deprecated is on its way out already.
    fn admits_duplicate(&self, side: usize, described: &Described<'_>) -> bool {
        let other = self.tools[1 - side].name();
        if !self.wordings[side].mentions(other) {
            return false;
        }
        let text = searched(described);
        let admits = |(at, _): (usize, &str)| {
            let before = text[..at].trim_end_matches([' ', '\n', '`', '\'', '"']).trim_end_matches(" the");
            let next = prose_words(text[at + other.len()..].split('.').next().unwrap_or_default()).next();
            // A tool may differ in nothing but its name.
            let has_reservation = next.is_some_and(|word| RESERVATIONS.contains(word))
                && !prose_words(&text[at..]).take(MAX_NAME_WORDS).any(|word| word == "name");
            ADMISSIONS.iter().any(|phrase| before.ends_with(phrase)) && !has_reservation
        };
        text.match_indices(other).any(admits)
            && !text.to_lowercase().contains("deprecated")
            && self.parameters(0) == self.parameters(1)
    }

    /// The decision table. The first row that applies decides.
    fn do_the_same_job(&self, first: &Described<'_>, second: &Described<'_>) -> bool {
        let (a, b) = (&first.prose.meanings, &second.prose.meanings);
        let shared_words = a.len() - a.difference(b).count();
        let overlap = ratio(shared_words, a.len() + b.len() - shared_words);
        let one_contains_the_other = shared_words > 0 && shared_words == a.len().min(b.len());

        if !self.names_mean_the_same() {
            // `search_books` and `get_books`, which both take only `title`.
            if self.read_the_same_object() && self.take_the_same_parameters() {
                return overlap >= SAME_READ_MIN_OVERLAP;
            }
            // `lend_book` and `issue_book`, which both open with "Hand a book to a member".
            return overlap >= OTHER_NAME_MIN_OVERLAP && open_alike(first, second);
        }
        // `get_user` and `getUser`.
        if lowercase_words(self.tools[0].name()) == lowercase_words(self.tools[1].name()) {
            return true;
        }
        // `get_user` and `fetch_user`, which both take only `user_id`.
        if overlap >= SAME_NAME_MIN_OVERLAP && self.take_the_same_parameters() {
            return true;
        }
        // `search_books` and `find_books`, with other parameters but much the same description.
        let min_overlap = if self.tools[0].properties().len() == self.tools[1].properties().len() {
            SAME_NAME_MIN_OVERLAP
        } else {
            SAME_NAME_MIN_OVERLAP_IF_PARAMETERS_DIFFER
        };
        self.similarity >= SAME_NAME_MIN_SIMILARITY && (overlap >= min_overlap || one_contains_the_other)
    }

    /// Whether the tool on one side of the pair, 0 or 1, tells a model how to choose between the two.
    fn says_when_to_choose(&self, side: usize, described: &Described<'_>, guidance: &Terms) -> bool {
        let other = self.tools[1 - side].name();
        let names_other_tool = self.wordings[side].mentions(other)
            || (other.contains(['-', '.']) && searched(described).contains(other));
        let is_deprecated = self.tools[side].node().get("deprecated").is_some_and(Node::is_true);
        let gives_guidance = guidance.iter().any(|meaning| described.prose.meanings.contains(meaning))
            && !VAGUE_GUIDANCE.iter().any(|phrase| described.text.contains(phrase));
        names_other_tool || is_deprecated || gives_guidance
    }

    /// Whether each name is one reading verb and the same other words.
    fn read_the_same_object(&self) -> bool {
        let object_read = |side: usize| {
            let name = &self.wordings[side].name;
            let rest: Vec<Word<'_>> = name.iter().copied().filter(|word| !word.only_reads).collect();
            let has_one_reading_verb = rest.len() + 1 == name.len();
            (has_one_reading_verb && !rest.is_empty()).then(|| name_key(&rest))
        };
        object_read(0).is_some_and(|first| Some(first) == object_read(1))
    }

    fn take_the_same_parameters(&self) -> bool {
        let are_few = self.inputs.iter().all(|inputs| inputs.len() <= MAX_COMPARED_PARAMETERS);
        let first = if are_few { self.parameters(0) } else { BTreeSet::new() };
        !first.is_empty() && first == self.parameters(1)
    }

    fn parameters(&self, side: usize) -> BTreeSet<&str> {
        let top_level = self.tools[side].properties().into_iter().map(|(name, _)| name);
        let wrapped = self.inputs[side].iter().filter(|input| input.is_outermost).map(|input| input.name);
        top_level.chain(wrapped).collect()
    }
}

fn searched<'d>(described: &Described<'d>) -> &'d str {
    &described.text[..described.text.floor_char_boundary(MAX_SEARCHED_BYTES)]
}

/// Whether the first sentences say the same, and nothing after them explains why the names differ.
fn open_alike(first: &Described<'_>, second: &Described<'_>) -> bool {
    let name_differences: Terms =
        first.name.difference(&second.name).chain(second.name.difference(&first.name)).collect();
    // Names with the same words differ only in order or in a number, which marks a direction or a version.
    if name_differences.is_empty() {
        return false;
    }
    // A single word can tell related tools apart, so every meaningful word must match, and so must plurals.
    let lead_key = |described: &Described<'_>| -> Vec<(Term, bool)> {
        let is_meaningful = |word: &&Word<'_>| {
            matches!(word.role, Role::Specific | Role::Number) || name_differences.contains(word.meaning)
        };
        let words = described.prose.lead.iter().filter(is_meaningful);
        words.map(|word| (word.meaning, !word.is_action && is_plural(word))).collect()
    };
    let is_explained =
        |meaning: Term| first.prose.meanings.contains(meaning) != second.prose.meanings.contains(meaning);
    lead_key(first) == lead_key(second) && !name_differences.iter().any(is_explained)
}
