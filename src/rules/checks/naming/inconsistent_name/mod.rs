//! Finds one thing under two names, and names in mixed styles. See `rules/naming/inconsistent-name.yaml`.

mod styles;
mod synonyms;
mod types;

use std::{cmp::Reverse, hash::Hash};

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::{
    model::Server,
    rules::{Context, Problem, Rule, inputs::Input},
};

pub(super) struct InconsistentName;

impl Rule for InconsistentName {
    fn server(&self, server: &Server, context: &mut Context<'_>) {
        // Other programs depend on the names of an API, so its owner cannot change them.
        if server.format.is_api_reference() {
            return;
        }
        let analysis = context.analysis;
        let mut all: Vec<&Input<'_>> = analysis.facts.inputs.iter().flatten().collect();
        // The order of the file must not decide which tool a message names.
        all.sort_by_cached_key(|input| (input.tool.name(), input.name));
        // Nested objects often mirror another system, so their properties are compared only by spelling.
        let inputs: Vec<&Input<'_>> = all.iter().copied().filter(|input| input.is_outermost).collect();
        let conventions = styles::Conventions::new(&inputs);

        // A parameter gets only the first finding, which is the most specific.
        let mut reported: FxHashSet<(usize, &str)> = FxHashSet::default();
        let found = synonyms::find(&all, &inputs, &conventions, analysis)
            .into_iter()
            .chain(types::find(&inputs))
            .chain(conventions.breaches(&inputs));
        for (input, problem) in found {
            if reported.insert((input.tool.index, input.name)) {
                context.report(problem);
            }
        }
        context.problems.extend(styles::of_tools(&analysis.facts.tools_by_name));
    }
}

type Found<'i> = Vec<(&'i Input<'i>, Problem)>;

/// Groups the items by a key, in the order of their first items. An item without a key is left out.
fn grouped<T: Copy, K: Hash + Eq>(
    items: &[T],
    key: impl Fn(T) -> Option<K>,
) -> IndexMap<K, Vec<T>, FxBuildHasher> {
    let mut groups: IndexMap<K, Vec<T>, FxBuildHasher> = IndexMap::default();
    for &item in items {
        if let Some(key) = key(item) {
            groups.entry(key).or_default().push(item);
        }
    }
    groups
}

/// The first item of the commonest variant. In a tie, the least variant wins.
fn commonest<T: Copy, V: Hash + Ord + Copy>(items: &[T], variant: impl Fn(T) -> Option<V>) -> Option<T> {
    let variants = grouped(items, variant);
    let (_, items) = variants.iter().min_by_key(|(variant, items)| (Reverse(items.len()), **variant))?;
    items.first().copied()
}
