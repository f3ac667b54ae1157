//! Finds names whose case style differs from that of most others.

use super::{Found, commonest};
use crate::{
    model::{Owner, Tool},
    rules::{Problem, inputs::Input},
    text::{case_style::CaseStyle, display::code, words::is_portable},
};

/// The fraction of the rule's points that a name in another style costs.
const COST: f64 = 0.5;

/// A mixed name is usually a prefix in one style and the rest in another, so it is no sign of either.
/// A name such as `x-branch-code` is an HTTP header.
fn pure_style(name: &str) -> Option<CaseStyle> {
    CaseStyle::of(name).filter(|&style| style != CaseStyle::Mixed && !name.starts_with("x-"))
}

/// How most of a server's parameters are written.
pub(super) struct Conventions<'i> {
    /// A parameter in the usual case style.
    styled: Option<&'i Input<'i>>,
    /// A parameter that ends in the usual one of `Id` and `ID`.
    id: Option<&'i Input<'i>>,
}

impl<'i> Conventions<'i> {
    pub(super) fn new(inputs: &[&'i Input<'i>]) -> Self {
        Self { styled: commonest(inputs, |input| pure_style(input.name)), id: commonest(inputs, id_ending) }
    }

    /// If `input` is not in the server's usual case style, returns a parameter that is.
    fn example_of_usual_style(&self, input: &Input<'_>) -> Option<&'i Input<'i>> {
        let style = pure_style(input.name)?;
        self.styled.filter(|usual| Some(style) != pure_style(usual.name))
    }

    /// If `input` ends in `Id` where most parameters end in `ID`, or the reverse, returns one of those parameters.
    fn example_of_usual_ending(&self, input: &Input<'_>) -> Option<&'i Input<'i>> {
        let ending = id_ending(input)?;
        self.id.filter(|usual| Some(ending) != id_ending(usual))
    }

    /// If the name breaks a convention, a message that says how.
    fn breach(&self, input: &Input<'_>) -> Option<String> {
        if let Some(usual) = self.example_of_usual_style(input) {
            return Some(message(&input.label(), input.name, usual.name));
        }
        let usual = self.example_of_usual_ending(input)?;
        Some(format!("{} capitalises \"id\" differently from {}", input.label(), usual.label()))
    }

    pub(super) fn are_kept_by(&self, input: &Input<'_>) -> bool {
        self.example_of_usual_style(input).is_none() && self.example_of_usual_ending(input).is_none()
    }

    pub(super) fn breaches(&self, inputs: &[&'i Input<'i>]) -> Found<'i> {
        let found = |&input: &&'i Input<'i>| {
            let problem = input.problem(self.breach(input)?).help("Write all parameter names in one style.");
            Some((input, problem.points_fraction(COST).habit("are named in another style than the rest")))
        };
        inputs.iter().filter_map(found).collect()
    }
}

/// 0 for `Id` and 1 for `ID`, so that `Id` wins a tie.
fn id_ending(input: &Input<'_>) -> Option<usize> {
    let last = input.words.last().filter(|_| input.words.len() > 1)?.text.trim_end_matches('s');
    ["Id", "ID"].iter().position(|ending| *ending == last)
}

pub(super) fn of_tools(tools_by_name: &[Tool<'_>]) -> Vec<Problem> {
    // A name that clients refuse has to change anyway, and sets no style.
    let mut tools: Vec<Tool<'_>> =
        tools_by_name.iter().copied().filter(|tool| tool.name().chars().all(is_portable)).collect();
    let Some(usual) = commonest(&tools, |tool| pure_style(tool.name())) else { return Vec::new() };
    let problem = |tool: Tool<'_>| {
        Problem::new(message(&code(tool.name()), tool.name(), usual.name()))
            .help("Write all tool names in one style.")
            .at(tool.name_node().unwrap_or(tool.node()))
            .owner(Owner::Tool(tool.index))
            .points_fraction(COST)
    };
    tools.retain(|tool| pure_style(tool.name()).is_some_and(|style| Some(style) != pure_style(usual.name())));
    tools.into_iter().map(problem).collect()
}

fn message(label: &str, name: &str, usual: &str) -> String {
    let style = |name| pure_style(name).map_or("", CaseStyle::name);
    format!("{label} is in {}, while names such as {} are in {}", style(name), code(usual), style(usual))
}
