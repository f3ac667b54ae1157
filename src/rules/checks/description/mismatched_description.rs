use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::name_fit::{Names, is_in_lead, is_in_opening};
use crate::{
    model::{Owner, Server, Tool},
    rules::{Analysis, Context, Problem, Rule, wording::Described},
    text::{
        display::{code, quote},
        lexicon::WordList,
        vocabulary::{self, Role, Term, Terms, Word},
        words::sentences,
    },
};

/// How many tools with a given word in their name are considered.
const CANDIDATES_PER_WORD: usize = 16;
const LONGEST_CIRCLE: usize = 16;
/// Among more tools than this, some name fits almost any sentence by chance.
const FEW_TOOLS: usize = 20;

/// A better fit alone proves little, because descriptions often name their neighbours' subjects.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Evidence {
    BetterFit,
    /// The other tool's own description does not fit it. That counts where the claims go round in a
    /// circle, or are widespread, as after a shift.
    OtherIsBereft,
    Conclusive,
}

pub(super) struct MismatchedDescription;

impl Rule for MismatchedDescription {
    fn server(&self, server: &Server, context: &mut Context<'_>) {
        let analysis = context.analysis;
        let names = Names::new(analysis);
        let index = by_rarest_words(server, &names);
        let best_claimant = |tool: Tool<'_>| {
            let described = analysis.wording(tool).described.as_ref();
            let described = described.filter(|described| {
                described.prose.is_english && !names.of(tool).is_empty() && names.fit(tool, described) < 1.0
            })?;
            let lead: Terms = described.prose.lead.iter().map(|word| word.meaning).collect();
            let candidates = lead
                .iter()
                .filter_map(|meaning| index.get(&meaning))
                .flat_map(|tools| tools.iter().take(CANDIDATES_PER_WORD));
            let claims = candidates
                .filter_map(|&other| Some((evidence(described, tool, other, &names, analysis)?, other)));
            let rank = |&(evidence, other): &(Evidence, Tool<'_>)| {
                (
                    evidence,
                    names.fit(other, described),
                    names.of(other).len(),
                    Reverse(other.name().to_owned()),
                )
            };
            claims.reduce(|best, next| if rank(&next) > rank(&best) { next } else { best })
        };
        let claims: Vec<Option<(Evidence, Tool<'_>)>> = server.tools().map(best_claimant).collect();
        let suspects =
            claims.iter().flatten().filter(|(evidence, _)| *evidence > Evidence::BetterFit).count();
        let is_widespread = suspects >= 3.max(claims.len() / 5);
        for (tool, claim) in server.tools().zip(&claims) {
            let other = match *claim {
                Some((Evidence::Conclusive, other)) => other,
                Some((Evidence::OtherIsBereft, other)) if is_widespread || is_in_circle(tool, &claims) => {
                    other
                }
                _ => continue,
            };
            let start = quote(sentences(tool.description().unwrap_or_default()).next().unwrap_or_default());
            let message = format!(
                "the description of {} fits {} better: {start}",
                code(tool.name()),
                code(other.name())
            );
            let help = format!(
                "Check whether it was copied or swapped, and say what {} itself does.",
                code(tool.name())
            );
            let problem = Problem::new(message).help(help).at(tool.description_node().unwrap_or(tool.node()));
            // An API has so many operations on the same things that a lone claim is mostly chance.
            let is_swap = is_in_circle(tool, &claims)
                && claim.is_some_and(|(evidence, _)| evidence == Evidence::Conclusive);
            let is_doubtful = context.is_openapi() && !is_widespread && !is_swap;
            context.report(problem.owner(Owner::Tool(tool.index)).info_if(is_doubtful));
        }
    }

    /// To delete in place of reading, or the reverse, needs no other tool to show it.
    fn tool(&self, tool: Tool<'_>, context: &mut Context<'_>) {
        let Some(described) = context.described else { return };
        let is_delete = |word: &Word<'_>| WordList("delete deletes").contains(word.text);
        let name = &context.analysis.wording(tool).name;
        let Some((named, said)) = name.first().zip(described.prose.lead.first()) else { return };
        let removal = || vocabulary::word("delete").meaning;
        let is_opposite =
            (is_delete(named) && said.only_reads && !described.prose.meanings.contains(removal()))
                || (named.only_reads && is_delete(said) && !described.name.contains(removal()));
        if is_opposite && tool.name_node().is_some_and(|node| !node.written().is_object()) {
            let message = format!(
                "the description of {} says the opposite of its verb {}: {}",
                context.label(),
                code(named.text),
                quote(described.text)
            );
            context.report(Problem::new(message).at(described.node));
        }
    }
}

fn is_in_circle(tool: Tool<'_>, claims: &[Option<(Evidence, Tool<'_>)>]) -> bool {
    let claimant = |claimed: &usize| {
        claims[*claimed].filter(|(evidence, _)| *evidence > Evidence::BetterFit).map(|(_, other)| other.index)
    };
    std::iter::successors(claimant(&tool.index), claimant)
        .take(LONGEST_CIRCLE)
        .any(|index| index == tool.index)
}

/// Files each tool under the two rarest words of its name: a description that fits it has one of them.
fn by_rarest_words<'s>(server: &'s Server, names: &Names<'_>) -> FxHashMap<Term, Vec<Tool<'s>>> {
    let mut uses: FxHashMap<Term, usize> = FxHashMap::default();
    server
        .tools()
        .flat_map(|tool| names.of(tool))
        .for_each(|word| *uses.entry(word.meaning).or_default() += 1);
    let mut tools: Vec<Tool<'s>> = server.tools().collect();
    tools.sort_by_key(|tool| tool.name());
    let mut index: FxHashMap<Term, Vec<Tool<'s>>> = FxHashMap::default();
    for tool in tools {
        let mut meanings: Vec<Term> = names.of(tool).iter().map(|word| word.meaning).collect();
        meanings.sort_by_key(|meaning| uses[meaning]);
        meanings.into_iter().take(2).for_each(|meaning| index.entry(meaning).or_default().push(tool));
    }
    index
}

/// `None` unless the description of `tool` fits the name of `other` better.
fn evidence(
    described: &Described<'_>,
    tool: Tool<'_>,
    other: Tool<'_>,
    names: &Names<'_>,
    analysis: &Analysis<'_>,
) -> Option<Evidence> {
    let other_fit = names.fit(other, described);
    if other_fit < 0.66
        || other_fit <= names.fit(tool, described)
        || analysis.wording(tool).mentions(other.name())
    {
        return None;
    }
    let theirs = analysis.wording(other).described.as_ref()?;
    let (own_name, other_name) = (names.of(tool), names.of(other));
    let matched: Vec<&Word<'_>> = other_name.iter().filter(|word| is_in_lead(word, described)).collect();
    if matched.iter().all(|word| own_name.iter().any(|own| own.meaning == word.meaning)) {
        return None;
    }
    let is_exchanged = names.fit(other, theirs) + 0.3 < other_fit
        && names.fit(tool, theirs) > names.fit(tool, described).max(0.6);
    let own_fit = names.loose_fit(tool, described);
    let lacks_objects =
        lacks_all(own_name.iter().filter(|word| !word.is_action && word.letters > 2), described);
    let lacks_action = lacks_all(own_name.iter().filter(|word| word.is_action), described)
        && takes_other_action(own_name, other_name, described);
    let has_other_objects = matched.iter().filter(|word| !word.is_action).count() >= 2;
    let opens_with_theirs = matched.iter().all(|word| is_in_opening(word, described));
    let is_no_chance = tool.server.tools.len() <= FEW_TOOLS && (own_fit == 0.0 || has_other_objects);
    let has_same_objects =
        own_name.iter().filter(|word| !word.is_action).all(|word| is_in_lead(word, described))
            && own_name.len() >= other_name.len();
    let is_plainly_theirs = (lacks_action && has_same_objects)
        || (lacks_objects && (is_no_chance || is_near_copy(described, theirs)));
    Some(
        if is_exchanged
            || (matched.len().min(own_name.len()) >= 2
                && other_fit == 1.0
                && opens_with_theirs
                && is_plainly_theirs)
        {
            Evidence::Conclusive
        } else if (lacks_objects
            || own_fit == 0.0
            || (matched.len() >= 2 && (lacks_action || own_fit <= 0.5)))
            && names.loose_fit(other, theirs) + 0.3 < other_fit
        {
            Evidence::OtherIsBereft
        } else {
            Evidence::BetterFit
        },
    )
}

/// Whether there are such words in the name, and the whole description has none of them.
fn lacks_all<'w>(words: impl Iterator<Item = &'w Word<'w>>, described: &Described<'_>) -> bool {
    // "Remove the tags" describes `untag`.
    let is_undone = |word: &Word<'_>| {
        let done = ["un", "Un", "dis", "Dis"].iter().find_map(|prefix| word.text.strip_prefix(prefix));
        done.is_some_and(|text| is_in_lead(&Word { text, ..*word }, described))
    };
    let mut words = words.peekable();
    words.peek().is_some()
        && words.all(|word| {
            !is_in_lead(word, described)
                && !is_undone(word)
                && !described.prose.meanings.contains(word.meaning)
        })
}

/// Whether the description opens with the other tool's action, and that cannot pass for this tool's.
fn takes_other_action(own_name: &[Word<'_>], other_name: &[Word<'_>], described: &Described<'_>) -> bool {
    let opening =
        described.prose.lead.iter().find(|word| !matches!(word.role, Role::Function | Role::Generic));
    let Some(opening) = opening.filter(|word| word.is_action) else { return false };
    // Verbs stray within these three kinds: an update adds, and a get lists.
    let kind = |action: &Word<'_>| {
        (
            action.only_reads,
            ["delete", "stop"].iter().any(|verb| vocabulary::word(verb).meaning == action.meaning),
        )
    };
    let passes_for = |own: &Word<'_>| {
        own.is_action && (kind(own) == kind(opening) || WordList("write patch").contains(own.text))
    };
    !own_name.iter().any(passes_for) && other_name.iter().any(|word| word.meaning == opening.meaning)
}

fn is_near_copy(first: &Described<'_>, second: &Described<'_>) -> bool {
    let (a, b) = (&first.prose.meanings, &second.prose.meanings);
    (a.beyond(b).count() + b.beyond(a).count()) * 3 <= a.len().max(b.len())
}
