//! Finds a description that belongs to another tool. See `rules/description/mismatched-description.yaml`.
//!
//! `Signals::measure` compares a description with the name of its own tool and with the name of another.
//! `Signals::evidence` decides what those signals prove. The server hook then reports the strong cases.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    contradicted_verb::contradicted_verb,
    name_fit::{Names, is_in_lead, is_in_opening},
};
use crate::{
    model::{Owner, Server, Tool},
    rules::{Analysis, Context, Problem, Rule, wording::Described},
    text::{
        display::{code, quote},
        lexicon::{actions, grammar},
        similarity::ratio,
        vocabulary::{Role, Term, Terms, Word},
        words::name_words,
        words::sentences,
    },
};

// A "fit" is the fraction of a name's words that occur in the first sentence of a description.

/// A description may belong to another tool only if it has about two thirds of the words of that tool's name.
const MIN_OTHER_FIT: f64 = 0.66;
/// One fit is clearly better than another if it is higher by more than this.
const CLEAR_FIT_MARGIN: f64 = 0.3;
/// Two descriptions count as swapped only if the other tool's description fits this tool's name better than this.
const SWAPPED_FIT: f64 = 0.6;
const MAX_POOR_FIT: f64 = 0.5;
/// One matching word is often chance.
const MIN_MATCHED_WORDS: usize = 2;
/// In a larger server, some name fits almost any sentence by chance.
const MAX_SMALL_SERVER_TOOLS: usize = 20;
/// A description is a near copy of another if at most this fraction of their words differ.
const MAX_NEAR_COPY_DIFFERENCE: f64 = 1.0 / 3.0;
/// Objects with shorter names, such as `id`, are too often left out of a good description.
const MIN_OBJECT_LETTERS: u8 = 3;
/// Mismatches are widespread if they affect at least this many tools, and at least one tool in five.
const MIN_WIDESPREAD_TOOLS: usize = 3;
const WIDESPREAD_ONE_IN: usize = 5;

// These two limits bound the time that a large server takes.
const MAX_CANDIDATES_PER_WORD: usize = 16;
const MAX_CYCLE_LENGTH: usize = 16;

pub(super) struct MismatchedDescription;

impl Rule for MismatchedDescription {
    fn server(&self, server: &Server, context: &mut Context<'_>) {
        let names = Names::new(context.analysis);
        let index = index_by_rarest_words(&context.analysis.facts.tools_by_name, &names);
        let matches: Vec<Option<Match<'_>>> =
            server.tools().map(|tool| best_match(tool, &index, &names, context.analysis)).collect();
        let suspects = matches.iter().flatten().filter(|found| found.evidence > Evidence::Weak).count();
        let is_widespread = suspects >= MIN_WIDESPREAD_TOOLS.max(matches.len() / WIDESPREAD_ONE_IN);

        for (tool, found) in server.tools().zip(&matches) {
            let Some(found) = found else { continue };
            let is_reported = match found.evidence {
                Evidence::Conclusive => true,
                Evidence::Suggestive => is_widespread || is_in_cycle(tool, &matches),
                Evidence::Weak => false,
            };
            if !is_reported {
                continue;
            }
            // An API has so many operations on the same objects that one description often fits another
            // operation's name by chance.
            let is_swap = found.evidence == Evidence::Conclusive && is_in_cycle(tool, &matches);
            let is_doubtful = context.format().is_api_reference() && !is_widespread && !is_swap;
            context.report(mismatch(tool, found.other).info_if(is_doubtful));
        }
    }

    fn tool(&self, tool: Tool<'_>, context: &mut Context<'_>) {
        context.problems.extend(contradicted_verb(tool, context));
    }
}

fn mismatch(tool: Tool<'_>, other: Tool<'_>) -> Problem {
    let name = code(tool.name());
    let first_sentence = quote(sentences(tool.description().unwrap_or_default()).next().unwrap_or_default());
    Problem::new(format!("the description of {name} fits {} better: {first_sentence}", code(other.name())))
        .help(format!("Check whether it was copied or swapped, and say what {name} itself does."))
        .at(tool.description_node().unwrap_or(tool.node()))
        .owner(Owner::Tool(tool.index))
}

/// How sure it is that a description belongs to another tool.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Evidence {
    /// The other name only fits better. That proves little, because descriptions often mention related tools' objects.
    Weak,
    /// The other tool also seems to have the wrong description. This is reported only if such matches are
    /// widespread or form a cycle (A has B's description, B has C's, and C has A's), as when all descriptions
    /// have shifted by one tool.
    Suggestive,
    Conclusive,
}

/// Another tool whose name fits a description better than the name of the description's own tool.
#[derive(Clone, Copy)]
struct Match<'s> {
    other: Tool<'s>,
    evidence: Evidence,
}

/// What a description has in common with its own tool's name, and with the name of another tool.
/// In a name such as `create_shelf`, `create` is the action and `shelf` is an object.
struct Signals {
    /// Each of the two descriptions fits the other tool's name better than its own.
    are_swapped: bool,
    /// The description opens with every word of the other name, and both names have several words.
    opens_with_other_name: bool,
    /// The description has the objects of its own name, but the action of the other name.
    has_only_wrong_action: bool,
    /// The description has none of the objects of its own name.
    lacks_own_objects: bool,
    /// The server is small, and the description has either no word of its own tool's name, or several objects
    /// of the other name.
    is_unlikely_by_chance: bool,
    /// The two descriptions have nearly the same words.
    is_near_copy: bool,
    /// The description lacks its own name's objects, or has several words of the other name and little of its own.
    fits_own_name_poorly: bool,
    /// The description fits the other name clearly better than the other tool's own description does.
    beats_other_description: bool,
}

impl Signals {
    /// The decision table. The first row that applies decides.
    fn evidence(&self) -> Evidence {
        match self {
            // `lend_book`: "Renew a loan." and `renew_loan`: "Lend a book."
            Self { are_swapped: true, .. } => Evidence::Conclusive,
            // `delete_shelf`: "Create a shelf for good." beside `create_shelf`.
            Self { opens_with_other_name: true, has_only_wrong_action: true, .. } => Evidence::Conclusive,
            // `pay_fine`: "Renew a loan by a week." beside `renew_loan`, in a small server.
            Self {
                opens_with_other_name: true,
                lacks_own_objects: true,
                is_unlikely_by_chance: true,
                ..
            } => Evidence::Conclusive,
            // `get_author`: "Get a shelf by its code." beside `get_shelf`: "Get one shelf by its code."
            Self { opens_with_other_name: true, lacks_own_objects: true, is_near_copy: true, .. } => {
                Evidence::Conclusive
            }
            // `page_click`: "Take a screenshot." beside `page_screenshot`: "Hover over an element."
            Self { fits_own_name_poorly: true, beats_other_description: true, .. } => Evidence::Suggestive,
            // `get_shelf`: "List the books on one shelf." beside `list_books`.
            _ => Evidence::Weak,
        }
    }

    /// Returns `None` unless `described`, the description of `tool`, fits the name of `other` better.
    fn measure(
        described: &Described<'_>,
        tool: Tool<'_>,
        other: Tool<'_>,
        other_fit: f64,
        names: &Names<'_>,
        analysis: &Analysis<'_>,
    ) -> Option<Self> {
        let own_fit = names.fit(tool, described);
        // `batch_add` does what `add_book` does, so it is described in that tool's words.
        let is_batch = name_words(tool.name()).any(|word| ["batch", "bulk"].contains(&word));
        if other_fit <= own_fit || is_batch || analysis.wording(tool).mentions(other.name()) {
            return None;
        }
        let other_described = analysis.wording(other).described.as_ref()?;
        let own_name = names.of(tool);
        let other_name = names.of(other);
        let matched: Vec<&Word<'_>> = other_name.iter().filter(|word| is_in_lead(word, described)).collect();
        let is_in_own_name = |word: &Word<'_>| own_name.iter().any(|own| own.meaning == word.meaning);
        if matched.iter().all(|word| is_in_own_name(word)) {
            return None;
        }

        let own_actions = own_name.iter().filter(|word| word.is_action);
        let own_objects = || own_name.iter().filter(|word| !word.is_action);
        let has_wrong_action =
            lacks_all(own_actions, described) && opens_with_other_action(own_name, other_name, described);
        let lacks_own_objects =
            lacks_all(own_objects().filter(|word| word.letters >= MIN_OBJECT_LETTERS), described);
        let matched_objects = matched.iter().filter(|word| !word.is_action).count();
        let has_several_matches = matched.len() >= MIN_MATCHED_WORDS;
        let own_loose_fit = names.loose_fit(tool, described);
        let is_clearly_worse = |fit: f64| fit + CLEAR_FIT_MARGIN < other_fit;
        Some(Self {
            are_swapped: is_clearly_worse(names.fit(other, other_described))
                && names.fit(tool, other_described) > own_fit.max(SWAPPED_FIT),
            opens_with_other_name: has_several_matches
                && own_name.len() >= MIN_MATCHED_WORDS
                && other_fit == 1.0
                && matched.iter().all(|word| is_in_opening(word, described)),
            has_only_wrong_action: has_wrong_action
                && own_name.len() >= other_name.len()
                && own_objects().all(|word| is_in_lead(word, described)),
            lacks_own_objects,
            is_unlikely_by_chance: tool.server.tools.len() <= MAX_SMALL_SERVER_TOOLS
                && (own_loose_fit == 0.0 || matched_objects >= MIN_MATCHED_WORDS),
            is_near_copy: is_near_copy(described, other_described),
            fits_own_name_poorly: lacks_own_objects
                || own_loose_fit == 0.0
                || (has_several_matches && (has_wrong_action || own_loose_fit <= MAX_POOR_FIT)),
            beats_other_description: is_clearly_worse(names.loose_fit(other, other_described)),
        })
    }
}

/// The tool that the description of `tool` most likely belongs to, if another name fits it better.
fn best_match<'s>(
    tool: Tool<'_>,
    index: &FxHashMap<Term, Vec<Tool<'s>>>,
    names: &Names<'_>,
    analysis: &Analysis<'_>,
) -> Option<Match<'s>> {
    let described = analysis.wording(tool).described.as_ref()?;
    if !described.prose.is_english || names.of(tool).is_empty() || names.fit(tool, described) == 1.0 {
        return None;
    }
    // The name breaks ties, so that the order of the tools makes no difference.
    let rank = |Match { other, evidence }: Match<'s>| {
        (evidence, names.fit(other, described), names.of(other).len(), Reverse(other.name()))
    };
    let lead: Terms = described.prose.lead.iter().map(|word| word.meaning).collect();
    let mut best: Option<Match<'s>> = None;
    let mut compared: FxHashSet<usize> = FxHashSet::default();
    // The names share many words, so each word is searched for only once.
    let mut searched: FxHashMap<&str, bool> = FxHashMap::default();
    for candidates in lead.iter().filter_map(|meaning| index.get(&meaning)) {
        for &other in
            candidates.iter().take(MAX_CANDIDATES_PER_WORD).filter(|other| compared.insert(other.index))
        {
            let other_fit = names.fraction_found(other, |word| {
                *searched.entry(word.text).or_insert_with(|| is_in_lead(word, described))
            });
            if other_fit < MIN_OTHER_FIT {
                continue;
            }
            let Some(signals) = Signals::measure(described, tool, other, other_fit, names, analysis) else {
                continue;
            };
            let found = Match { other, evidence: signals.evidence() };
            if best.is_none_or(|best| rank(found) > rank(best)) {
                best = Some(found);
            }
        }
    }
    best
}

/// Whether going from `tool` to the tool that its description fits, and so on, leads back to `tool`. A weak
/// match ends the search.
fn is_in_cycle(tool: Tool<'_>, matches: &[Option<Match<'_>>]) -> bool {
    let mut index = tool.index;
    for _ in 0..MAX_CYCLE_LENGTH {
        match matches[index] {
            Some(found) if found.evidence > Evidence::Weak => index = found.other.index,
            _ => return false,
        }
        if index == tool.index {
            return true;
        }
    }
    false
}

/// Lists each tool under the two rarest words of its name. A description that fits the name nearly always has
/// one of those words.
fn index_by_rarest_words<'s>(
    tools_by_name: &[Tool<'s>],
    names: &Names<'_>,
) -> FxHashMap<Term, Vec<Tool<'s>>> {
    let mut uses: FxHashMap<Term, usize> = FxHashMap::default();
    for word in tools_by_name.iter().flat_map(|&tool| names.of(tool)) {
        *uses.entry(word.meaning).or_default() += 1;
    }
    let mut index: FxHashMap<Term, Vec<Tool<'s>>> = FxHashMap::default();
    for &tool in tools_by_name {
        let mut meanings: Vec<Term> = names.of(tool).iter().map(|word| word.meaning).collect();
        meanings.sort_by_key(|meaning| uses[meaning]);
        for meaning in meanings.into_iter().take(2) {
            index.entry(meaning).or_default().push(tool);
        }
    }
    index
}

/// Whether there is at least one word, and the whole description has none of the words.
fn lacks_all<'w>(words: impl Iterator<Item = &'w Word<'w>>, described: &Described<'_>) -> bool {
    // "Remove the tags" describes `untag`.
    let occurs_without_prefix = |word: &Word<'_>| {
        let rest = grammar::NEGATING_PREFIXES.iter().find_map(|prefix| word.text.strip_prefix(prefix));
        rest.is_some_and(|text| is_in_lead(&Word { text, ..*word }, described))
    };
    let occurs = |word: &Word<'_>| {
        is_in_lead(word, described)
            || occurs_without_prefix(word)
            || described.prose.meanings.contains(word.meaning)
    };
    let mut words = words.peekable();
    words.peek().is_some() && !words.any(occurs)
}

/// Whether the description opens with the other name's verb, and that verb cannot describe what this tool
/// does. For example, "Create" cannot describe `delete_shelf`.
fn opens_with_other_action(
    own_name: &[Word<'_>],
    other_name: &[Word<'_>],
    described: &Described<'_>,
) -> bool {
    let opening =
        described.prose.lead.iter().find(|word| !matches!(word.role, Role::Function | Role::Generic));
    let Some(opening) = opening.filter(|word| word.is_action) else { return false };
    // Verbs fall into three groups: those that read, those that remove, and all the rest. Authors choose
    // freely within a group. For example, an `update` tool "adds", and a `get` tool "lists".
    let is_compatible = |own: &Word<'_>| {
        let is_same_kind = own.only_reads == opening.only_reads && own.removes == opening.removes;
        own.is_action && (is_same_kind || actions::ANY_EFFECT.contains(own.text))
    };
    !own_name.iter().any(is_compatible) && other_name.iter().any(|word| word.meaning == opening.meaning)
}

fn is_near_copy(first: &Described<'_>, second: &Described<'_>) -> bool {
    let (a, b) = (&first.prose.meanings, &second.prose.meanings);
    let different_words = a.difference(b).count() + b.difference(a).count();
    ratio(different_words, a.len().max(b.len())) <= MAX_NEAR_COPY_DIFFERENCE
}
