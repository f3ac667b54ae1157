//! Works out which components each tool reaches, and so what it costs.

use std::sync::Arc;

use roaring::RoaringBitmap;

use super::schema::Definition;
use crate::{
    document::{Error, Tree},
    model::{
        Component, ToolData,
        cost::{DefinitionCost, definitions_tokens, tokens_with_definitions},
    },
    parallel,
    text::display::thousands,
};

/// Every tool holds all that it reaches, so this work can grow with the square of the document.
const MOST_REFERENCES_FOLLOWED: usize = 200_000_000;

/// Sets each tool's tokens, and returns the components. `tool_uses` has each tool's direct references.
pub(super) fn settle(
    tree: &Tree,
    tools: &mut [ToolData],
    tool_uses: &[Vec<usize>],
    mut definitions: Vec<Definition>,
) -> Result<Vec<Component>, Error> {
    let costs: Vec<DefinitionCost> = parallel::map(definitions.len(), |at| {
        DefinitionCost::new(&definitions[at].name, tree.node(definitions[at].schema))
    });
    let mut shared_tokens: Vec<Option<usize>> = Vec::with_capacity(tools.len());
    for definition in &mut definitions {
        definition.uses.sort_unstable();
        definition.uses.dedup();
    }
    let mut reached_by: Vec<RoaringBitmap> = vec![RoaringBitmap::new(); definitions.len()];
    let mut last_visitor: Vec<Option<usize>> = vec![None; definitions.len()];
    let mut followed = 0;
    for (index, (tool, uses)) in tools.iter().zip(tool_uses).enumerate() {
        let mut reached: Vec<usize> = Vec::new();
        let mut pending = uses.clone();
        while let Some(next) = pending.pop() {
            followed += 1;
            if last_visitor[next].replace(index) != Some(index) {
                reached.push(next);
                reached_by[next].insert(index as u32);
                pending.extend(&definitions[next].uses);
            }
        }
        if followed > MOST_REFERENCES_FOLLOWED {
            let cause = format!(
                "the operations are past the limit of {} references reached in all",
                thousands(MOST_REFERENCES_FOLLOWED)
            );
            return Err(tree.node(tool.node).error(cause));
        }
        // `$defs` is in order of name, and only its last entry is counted differently.
        if let Some(last) = (0..reached.len()).max_by_key(|&at| &definitions[reached[at]].name) {
            let end = reached.len() - 1;
            reached.swap(last, end);
        }
        shared_tokens.push(definitions_tokens(&reached.iter().map(|&at| &costs[at]).collect::<Vec<_>>()));
    }
    let totals = parallel::map(tools.len(), |index| {
        tokens_with_definitions(&tools[index], tree, shared_tokens[index])
    });
    tools.iter_mut().zip(totals).for_each(|(tool, tokens)| tool.tokens = tokens);
    let component = |(definition, tools): (Definition, RoaringBitmap)| Component {
        name: definition.name,
        schema: definition.schema,
        reached_by: Arc::new(tools),
    };
    Ok(definitions.into_iter().zip(reached_by).map(component).collect())
}
