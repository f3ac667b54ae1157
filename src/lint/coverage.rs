//! Measures how much a server declares of what a model needs to know. Coverage does not affect the score, and
//! the config does not affect coverage. What is unknown is not counted.

use std::ops::AddAssign;

use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::{
    model::{Finding, Parameter, Server, Tool, unknown::DESCRIPTION},
    parallel,
    rules::{Analysis, SideEffects, side_effects},
};

/// The rule that finds a choice whose values the schema does not list.
const UNLISTED_CHOICE: &str = "missing-enum";

/// A share is absent if the server has nothing of its kind.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Coverage {
    /// Of the parameters at any depth, those that have a description, or that their tool or parent explains.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) parameters_described: Option<Share>,
    /// Of the parameters that take one of a few values, those that have an `enum` or a `const`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) choices_listed: Option<Share>,
    /// Of the tools that delete, overwrite, send, pay or run code, those that declare it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) side_effects_declared: Option<Share>,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Share {
    pub(crate) count: usize,
    /// Never 0.
    pub(crate) total: usize,
}

impl Share {
    fn new(count: usize, total: usize) -> Option<Self> {
        (total > 0).then_some(Self { count, total })
    }
}

impl Coverage {
    /// `findings` are those of the engine, before any is merged or suppressed.
    pub(super) fn new(server: &Server, parameters: ParameterCounts, findings: &[Finding<'_>]) -> Self {
        let unlisted_choices: FxHashSet<(Option<usize>, &str)> = findings
            .iter()
            .filter(|finding| finding.rule == UNLISTED_CHOICE)
            .map(|finding| (finding.tool.map(|tool| tool.index), finding.path.as_str()))
            .collect();
        let known = parallel::map(server.tools.len(), |index| known_side_effects(server.tool(index)));
        let effects: Vec<SideEffects> =
            known.into_iter().flatten().filter(|&effect| effect != SideEffects::None).collect();
        let declared = effects.iter().filter(|&&effect| effect == SideEffects::Declared).count();
        Self {
            parameters_described: Share::new(parameters.described, parameters.all),
            choices_listed: Share::new(parameters.enumerated, parameters.enumerated + unlisted_choices.len()),
            side_effects_declared: Share::new(declared, effects.len()),
        }
    }
}

/// `None` if an unknown part may declare them.
fn known_side_effects(tool: Tool<'_>) -> Option<SideEffects> {
    let may_declare = || [DESCRIPTION, "/annotations"].iter().any(|field| tool.hides(field));
    Some(side_effects(tool)).filter(|&effects| effects != SideEffects::Undeclared || !may_declare())
}

/// The engine counts the parameters as it visits them, which saves a second walk.
#[derive(Clone, Copy, Default)]
pub(super) struct ParameterCounts {
    all: usize,
    described: usize,
    enumerated: usize,
}

impl ParameterCounts {
    pub(super) fn count(&mut self, parameter: Parameter<'_>, analysis: &Analysis<'_>) {
        let is_described = analysis.is_explained(parameter);
        let branches = parameter.schema().element().branches();
        let is_enumerated = branches.iter().any(|branch| branch.node.has("enum") || branch.node.has("const"));
        let is_counted = is_described || !parameter.hides_explanation();
        *self +=
            Self { all: is_counted.into(), described: is_described.into(), enumerated: is_enumerated.into() };
    }
}

impl AddAssign for ParameterCounts {
    fn add_assign(&mut self, other: Self) {
        self.all += other.all;
        self.described += other.described;
        self.enumerated += other.enumerated;
    }
}
