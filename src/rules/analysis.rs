//! The caches and budgets that rules use. The engine splits the work on a server into chunks, and each chunk
//! has its own `Analysis`.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

use super::{
    ServerFacts,
    cycles::{Cycles, Loop},
    descriptions::start_of_shared,
    validity::Validity,
    wording::Wording,
};
use crate::{
    document::NodeId,
    model::{Parameter, Schema, Server, Tool},
    text::{display::nearest, safety::Mask},
};

/// How many misspelt names in one chunk of work get a "did you mean" suggestion.
const MAX_SUGGESTIONS: usize = 100;
/// How many known names are compared with one misspelt name.
const MAX_SUGGESTION_CANDIDATES: usize = 500;

pub(crate) struct Analysis<'a> {
    pub(crate) server: &'a Server,
    pub(crate) facts: &'a ServerFacts<'a>,
    pub(crate) validity: Validity,
    cycles: Cycles,
    /// The credentials found so far.
    pub(crate) mask: RefCell<Mask>,
    /// The strings that are known to contain no instruction to the model, by hash. This saves work, because
    /// two rules search for instructions and tools often repeat their texts.
    pub(crate) texts_without_instructions: RefCell<FxHashMap<u64, NodeId>>,
    suggestions_left: Cell<usize>,
}

impl<'a> Analysis<'a> {
    pub(crate) fn new(facts: &'a ServerFacts<'a>) -> Self {
        Self {
            server: facts.server,
            facts,
            validity: Validity::default(),
            cycles: Cycles::default(),
            mask: RefCell::default(),
            texts_without_instructions: RefCell::default(),
            suggestions_left: Cell::new(MAX_SUGGESTIONS),
        }
    }

    /// The kind of reference loop that this schema's `$ref` closes, if any.
    pub(super) fn loop_closed_by(&self, schema: Schema<'_>) -> Option<Loop> {
        self.cycles.closed_by(schema, &self.facts.cycles)
    }

    pub(crate) fn into_mask(self) -> Mask {
        self.mask.into_inner()
    }

    /// The parsed name and description of a tool.
    pub(crate) fn wording(&self, tool: Tool<'_>) -> &Wording<'a> {
        &self.facts.wordings[tool.index]
    }

    /// The entry of a top-level parameter in its tool's description, for example in an `Args:` section.
    pub(crate) fn documentation(&self, parameter: Parameter<'_>) -> Option<&'a str> {
        self.wording(parameter.tool()).documentation(parameter.name()).filter(|_| parameter.depth() == 1)
    }

    /// Whether any prose speaks of the parameter: its own description, its tool's or its parent's.
    pub(crate) fn is_explained(&self, parameter: Parameter<'_>) -> bool {
        parameter.description().is_some() || self.is_explained_by_tool_or_parent(parameter)
    }

    /// Whether the description of the tool, or of the parameter's parent object, mentions the parameter by
    /// name.
    pub(crate) fn is_explained_by_tool_or_parent(&self, parameter: Parameter<'_>) -> bool {
        let (wording, name) = (self.wording(parameter.tool()), parameter.name());
        let parent_text = parameter
            .parent()
            .or(parameter.component())
            .and_then(|parent| parent.description()?.as_str())
            .unwrap_or_default();
        let parent_text = start_of_shared(parent_text);
        wording.covers(name)
            || parent_text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
    }

    /// The known name that `name` most likely misspells. The search is slow, so it returns `None` once the
    /// chunk has used up its budget of suggestions.
    pub(crate) fn suggest<'k, I: Iterator<Item = &'k str>>(
        &self,
        name: &str,
        known: impl FnOnce() -> I,
    ) -> Option<&'k str> {
        let suggestions_left = self.suggestions_left.get().checked_sub(1)?;
        self.suggestions_left.set(suggestions_left);
        nearest(name, known().take(MAX_SUGGESTION_CANDIDATES))
    }
}
