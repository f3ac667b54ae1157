//! Works out which components each tool refers to, directly or through other components, and from that how
//! many tokens each tool costs.

use std::sync::Arc;

use indexmap::IndexMap;
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;

use super::{
    past_size_limit,
    schema::{Definition, Uses},
};
use crate::{
    document::{Cause, Error, MAX_FILE_BYTES, NodeId, Tree},
    model::{
        Component, Converter, ToolData,
        cost::{DefinitionsCost, inlined_tokens, tokens_with_definitions},
        inlining::{Extent, Inliner},
        reach::{reached_by, successors_first},
    },
    parallel,
    text::{display::thousands, tokens::Tally},
};

/// Every tool contains all the components that it reaches, so the work can grow with the square of the
/// document's size.
const MAX_REFERENCES_FOLLOWED: u64 = 200_000_000;
/// Roughly the quotes, commas and brackets that JSON needs for one value.
const PUNCTUATION_BYTES: usize = 4;

/// Some entries of a `$defs`, added up.
#[derive(Clone, Copy)]
struct Entries {
    cost: DefinitionsCost,
    extent: Extent,
}

impl Entries {
    fn plus(self, other: Self) -> Self {
        Self { cost: self.cost.plus(other.cost), extent: self.extent.plus(other.extent) }
    }
}

/// Sets each tool's token count, and returns the components. `tool_uses` has each tool's direct references.
pub(super) fn components_and_costs(
    tree: &Tree,
    tools: &mut [ToolData],
    tool_uses: &[Uses],
    definitions: Vec<Definition>,
    converter: Converter,
) -> Result<Vec<Component>, Error> {
    let reached_by = tools_of_each(&definitions, tool_uses, |uses| &uses.reached);
    let mut all_uses = tool_uses.iter().chain(definitions.iter().map(|definition| &definition.uses));
    let listed_by = if all_uses.all(|uses| uses.listed == uses.reached) {
        reached_by.clone()
    } else {
        tools_of_each(&definitions, tool_uses, |uses| &uses.listed)
    };
    let table = tools.first().and_then(|tool| tool.input.as_ref()?.shared_definitions);
    let inlining = table.map(|table| Inliner { definitions: tree.node(table) }).zip(converter.max_inlined());
    let extents = inlining.map(|(inliner, _)| extents(tree, inliner, &definitions)).unwrap_or_default();
    let listed = listed_entries(tree, tools, &definitions, &listed_by, &extents)?;
    let is_inlined = match inlining {
        Some((inliner, max)) => {
            let measure = |(tool, uses): (&ToolData, &Uses)| match tool.served_input(tree) {
                Some(input) if !uses.has_dangling_reference => inliner.extent(input, &extents),
                _ => Extent::ENDLESS,
            };
            let own: Vec<Extent> = tools.iter().zip(tool_uses).map(measure).collect();
            choose_inlined(tree, tools, &own, &listed, max)?
        }
        None => vec![false; tools.len()],
    };
    let totals = parallel::map(tools.len(), |index| {
        let cost = listed[index].map(|entries| entries.cost);
        (!is_inlined[index]).then(|| tokens_with_definitions(&tools[index], tree, cost))
    });
    let mut counted: FxHashMap<NodeId, Tally> = FxHashMap::default();
    for (tool, tokens) in tools.iter_mut().zip(totals) {
        let when_inlined = || Some(inlined_tokens(tool, tree, inlining?.0, &mut counted));
        tool.tokens = tokens.or_else(when_inlined).unwrap_or_default();
    }
    let sets = reached_by.into_iter().zip(listed_by);
    let components = definitions.into_iter().zip(sets).map(|(definition, (reached_by, listed_by))| {
        Component { name: definition.name, schema: definition.schema, reached_by, listed_by }
    });
    Ok(components.collect())
}

/// For each definition, the tools that lead to it along the given kind of edge.
fn tools_of_each(
    definitions: &[Definition],
    tool_uses: &[Uses],
    edges_of: fn(&Uses) -> &Vec<usize>,
) -> Vec<Arc<RoaringBitmap>> {
    let edges: Vec<Vec<usize>> =
        definitions.iter().map(|definition| edges_of(&definition.uses).clone()).collect();
    let starts =
        (0..).zip(tool_uses).flat_map(|(tool, uses)| edges_of(uses).iter().map(move |&used| (tool, used)));
    reached_by(&edges, starts)
}

/// The extent of each definition, by its schema.
fn extents<'a>(
    tree: &'a Tree,
    inliner: Inliner<'a>,
    definitions: &[Definition],
) -> FxHashMap<NodeId, Extent> {
    let edges: Vec<Vec<usize>> =
        definitions.iter().map(|definition| definition.uses.reached.clone()).collect();
    let mut extents: FxHashMap<NodeId, Extent> = FxHashMap::default();
    for index in successors_first(&edges) {
        let Definition { schema, uses, .. } = &definitions[index];
        let extent = if uses.has_dangling_reference {
            Extent::ENDLESS
        } else {
            inliner.extent(tree.node(*schema), &extents)
        };
        extents.insert(*schema, extent);
    }
    extents
}

/// For each tool, the sum of the entries in its `$defs`.
fn listed_entries(
    tree: &Tree,
    tools: &[ToolData],
    definitions: &[Definition],
    listed_by: &[Arc<RoaringBitmap>],
    extents: &FxHashMap<NodeId, Extent>,
) -> Result<Vec<Option<Entries>>, Error> {
    // A tool's `$defs` is sorted by name. The order matters, because the last entry costs a different number of tokens.
    let mut by_name: Vec<usize> = (0..definitions.len()).collect();
    by_name.sort_unstable_by_key(|&at| &definitions[at].name);
    let entries: Vec<Entries> = parallel::map(by_name.len(), |position| {
        let Definition { name, schema, .. } = &definitions[by_name[position]];
        let cost = DefinitionsCost::of_one(name, tree.node(*schema), position);
        Entries { cost, extent: extents.get(schema).copied().unwrap_or_default() }
    });
    // To save work, first add up the components that are listed by the same set of tools.
    let mut groups: IndexMap<*const RoaringBitmap, (&RoaringBitmap, Entries)> = IndexMap::new();
    for (&at, entry) in by_name.iter().zip(entries) {
        let group = groups.entry(Arc::as_ptr(&listed_by[at]));
        group.and_modify(|(_, sum)| *sum = sum.plus(entry)).or_insert((&listed_by[at], entry));
    }
    let references_followed: u64 = groups.values().map(|(listing, _)| listing.len()).sum();
    if references_followed > MAX_REFERENCES_FOLLOWED {
        let cause = format!(
            "the operations are past the limit of {} references reached in all",
            thousands(MAX_REFERENCES_FOLLOWED as usize)
        );
        return Err(tree.node(tools[tools.len() - 1].node).error(Cause::PastLimit(cause)));
    }
    let mut sums: Vec<Option<Entries>> = vec![None; tools.len()];
    for (listing, entries) in groups.into_values() {
        for tool in listing {
            let sum = &mut sums[tool as usize];
            *sum = Some(sum.map_or(entries, |sum| sum.plus(entries)));
        }
    }
    Ok(sums)
}

/// Marks the tools whose references the converter inlines, and returns that mark for each tool. `own` has the extent of
/// each tool's input schema.
fn choose_inlined(
    tree: &Tree,
    tools: &mut [ToolData],
    own: &[Extent],
    listed: &[Option<Entries>],
    max: Extent,
) -> Result<Vec<bool>, Error> {
    let mut marks: Vec<bool> = vec![false; tools.len()];
    let mut total_bytes = 0;
    for (index, tool) in tools.iter_mut().enumerate() {
        let Some(served) = tool.operation.as_mut().and_then(|operation| operation.served_input.as_mut())
        else {
            continue;
        };
        let Some(Entries { extent, .. }) = listed[index] else { continue };
        // The converter expands the `$defs` too, and only then removes them with their text.
        let definitions = Extent { text_bytes: 0, ..extent }.one_level_down().one_level_down();
        if own[index].plus(definitions).fits(max) {
            served.is_inlined = true;
            marks[index] = true;
            total_bytes += own[index].text_bytes + PUNCTUATION_BYTES * own[index].nodes;
        }
        if total_bytes > MAX_FILE_BYTES {
            return Err(past_size_limit(tree.node(tool.node)));
        }
    }
    Ok(marks)
}
