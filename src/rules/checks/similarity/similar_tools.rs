//! Finds two tools that seem to do the same job. See `rules/similarity/similar-tools.yaml`.

use rustc_hash::FxHashMap;

use super::{
    across_servers,
    pair::{Confusion, Pair, guidance, name_key},
};
use crate::{
    model::{Owner, Server, Tool},
    rules::{Context, Problem, Rule, wording::Wording},
    text::{display::code, similarity::Neighbours, vocabulary::Term},
};

/// Each tool is compared with at most this many of the tools that share rare words with it.
const MAX_CANDIDATES: usize = 8;
/// The fraction of the rule's points that is lost if a careful model can still tell the tools apart.
const COST_IF_DOUBTFUL: f64 = 0.3;

pub(super) struct SimilarTools;

impl Rule for SimilarTools {
    fn server(&self, server: &Server, context: &mut Context<'_>) {
        across_servers::report(server, context);
        let analysis = context.analysis;
        let mut tools: Vec<Tool<'_>> = analysis.facts.tools_by_name.clone();
        tools.retain(|tool| !tool.name().is_empty());
        let wordings: Vec<&Wording<'_>> = tools.iter().map(|&tool| analysis.wording(tool)).collect();
        let name_keys: Vec<Vec<Term>> = wordings.iter().map(|wording| name_key(&wording.name)).collect();
        let neighbours = Neighbours::new(wordings.iter().map(|wording| &wording.vector).collect());
        let guidance = guidance();

        let by_key: FxHashMap<&[Term], usize> = name_keys.iter().map(Vec::as_slice).zip(0..).collect();

        let mut last_with_key: FxHashMap<&[Term], usize> = FxHashMap::default();
        // For each tool that has been checked, the index of the similar tool that its finding names, if it
        // has a finding.
        let mut partners: Vec<Option<usize>> = Vec::new();
        for (index, &tool) in tools.iter().enumerate() {
            let previous_with_key = last_with_key.insert(&name_keys[index], index);
            // The key of `delete_item`, for `delete_map_item`.
            let general = match name_keys[index][..] {
                [verb, _, .., object] if !server.format.is_api_reference() => {
                    by_key.get(&[verb, object][..]).copied()
                }
                _ => None,
            };
            let mut best: Option<(usize, Confusion, f64)> = None;
            for other in
                neighbours.of(index, MAX_CANDIDATES).into_iter().chain(previous_with_key).chain(general)
            {
                let is_already_reported = partners.get(other) == Some(&Some(index));
                if is_already_reported || tools[other].name() == tool.name() {
                    continue;
                }
                let both = [index, other];
                let pair = Pair {
                    tools: both.map(|side| tools[side]),
                    wordings: both.map(|side| wordings[side]),
                    inputs: both.map(|side| &analysis.facts.inputs[tools[side].index][..]),
                    name_keys: both.map(|side| &name_keys[side][..]),
                    similarity: wordings[index].vector.similarity(&wordings[other].vector),
                };
                // An API has an operation for each special case, and its owner would not merge them.
                let is_wanted = |confusion: &Confusion| {
                    *confusion == Confusion::SameJob || !server.format.is_api_reference()
                };
                if let Some(confusion) = pair.confusion(&guidance).filter(is_wanted)
                    && best.is_none_or(|(_, surest, similarity)| {
                        (confusion, pair.similarity) > (surest, similarity)
                    })
                {
                    best = Some((other, confusion, pair.similarity));
                }
            }
            partners.push(best.map(|(other, ..)| other));
            if let Some((other, confusion, similarity)) = best {
                let problem = confusable(tool, tools[other], confusion, similarity);
                context.report(problem.info_if(server.format.is_api_reference()));
            }
        }
    }
}

fn confusable(tool: Tool<'_>, other: Tool<'_>, confusion: Confusion, similarity: f64) -> Problem {
    let name = code(tool.name());
    let other_name = code(other.name());
    let fault = match confusion {
        Confusion::SameJob => "read as the same job",
        Confusion::Admitted => "are said to do the same",
        Confusion::SpecialCase => "take the same arguments for a general job and a special case of it",
        Confusion::SameReading => "read the same thing from the same arguments",
        Confusion::NamesFitBoth => "have names that fit each other's descriptions",
    };
    let message = format!(
        "{name} and {other_name} {fault} (similarity {similarity:.2}), and neither says when to choose it"
    );
    let help = format!(
        "Merge them, or say in each description how it differs: \"Use this for …; for …, use {other_name}.\""
    );
    let problem = Problem::new(message).help(help).at(tool.name_node().unwrap_or(tool.node()));
    let is_doubtful = confusion < Confusion::Admitted;
    let cost = if is_doubtful { COST_IF_DOUBTFUL } else { 1.0 };
    problem.owner(Owner::Tool(tool.index)).partner(other).info_if(is_doubtful).points_fraction(cost)
}
