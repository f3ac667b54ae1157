//! The context that each hook of a rule receives: what the rule can look up, and how it reports a fault.
//!
//! A *limit* is something that one client refuses or mangles, as listed in `rules/targets/<id>.yaml`. Each
//! limit names the rule that enforces it. A rule can divide its faults into *cases*, which its YAML file
//! lists, so that a limit can apply to only some of them.

use super::{
    Analysis, AppliedLimit, Definition, Options, Problem, Selection, Subject, server_set::ServerSet,
    wording::Described,
};
use crate::{
    document::Node,
    model::{Format, Item, Owner, Tool},
    text::claims::Claims,
};

/// A rule, with its settings for one server.
pub(crate) struct RuleSetup<'a> {
    pub(crate) rule: &'a Definition,
    pub(crate) options: Options,
    /// The limits of the selected targets that this rule enforces.
    pub(crate) limits: &'a [AppliedLimit],
}

/// Passed to each hook of a [`Rule`](super::Rule). The rule reads its options here, and reports its problems.
pub struct Context<'a> {
    /// The server, tool, parameter or schema that the hook was called for.
    pub(crate) subject: Subject<'a>,
    /// Caches, and facts about the whole server.
    pub(crate) analysis: &'a Analysis<'a>,
    /// The parsed description, if the subject is a tool or a parameter that has one.
    pub(crate) described: Option<&'a Described<'a>>,
    /// The targets that the server is checked against.
    pub(crate) selection: &'a Selection,
    /// The rule that is running.
    pub(crate) setup: &'a RuleSetup<'a>,
    /// What the rule has reported in this call.
    pub(crate) problems: Vec<Problem>,
}

impl<'a> Context<'a> {
    /// Reports a fault of the server, tool, parameter or schema that the hook was called for.
    pub fn report(&mut self, problem: Problem) {
        self.problems.push(problem);
    }

    /// The value of an option that the rule's file declares, or `None` if it declares no such option.
    pub fn option(&self, name: &str) -> Option<usize> {
        self.setup.options.get(name).copied()
    }

    /// The subject's name for use in a message, such as `` `author` of `find_book` ``.
    pub(crate) fn label(&self) -> String {
        self.subject.label()
    }

    /// What prose claims about the parameter that is the subject: first its own description, and then what the
    /// tool's description says of it.
    pub(crate) fn claims(&self) -> impl Iterator<Item = Claims<'a>> + use<'a> {
        let (analysis, parameter) = (self.analysis, self.subject.parameter());
        let own = self.described.and_then(|described| Some(described.claims.as_ref()?.as_claims()));
        parameter.into_iter().flat_map(move |parameter| {
            let in_tool = analysis.wording(parameter.tool()).explanations(parameter.name());
            let in_tool = in_tool.filter(move |_| parameter.depth() == 1);
            own.into_iter().chain(in_tool.map(move |text| Claims::new(text, parameter.name())))
        })
    }

    /// Whether a strict mode, such as OpenAI's, applies to the subject. `required` must then list every
    /// property, even an optional one.
    pub(crate) fn requires_every_property(&self) -> bool {
        self.selection.limits("optional-property").iter().any(|applied| applied.applies_to(self.subject))
    }

    /// The format in which the server's tools are written.
    pub(crate) fn format(&self) -> Format {
        self.subject.server.format
    }

    /// The servers that are used together with the subject's, if there are any.
    pub(super) fn server_set(&self) -> Option<&'a ServerSet<'a>> {
        self.analysis.facts.neighbours.set_of(self.subject.server)
    }

    /// Whether any selected target has a limit for this rule. Use it to skip work that only matters to a
    /// limit.
    pub(crate) fn has_limits(&self) -> bool {
        !self.setup.limits.is_empty()
    }

    /// This rule's limits that apply to the subject.
    pub(crate) fn limits(&self) -> impl Iterator<Item = AppliedLimit> + Clone + use<'a> {
        let subject = self.subject;
        self.setup.limits.iter().copied().filter(move |applied| applied.applies_to(subject))
    }

    /// This rule's limits that apply to the subject and cover `case`, which is a key of `cases` in the rule's
    /// file.
    pub(crate) fn limits_for_case(
        &self,
        case: &'a str,
    ) -> impl Iterator<Item = AppliedLimit> + Clone + use<'a> {
        debug_assert!(self.setup.rule.cases.contains_key(case), "{} has no case {case}", self.setup.rule.id);
        let subject = self.subject;
        let limits = self.setup.limits.iter().copied();
        limits.filter(move |applied| applied.limit.covers(case) && applied.applies_to(subject))
    }

    /// Runs `check` with `tool` as the subject. A `server` hook uses this to report problems on one tool.
    pub(crate) fn with_tool(&mut self, tool: Tool<'_>, check: impl FnOnce(&mut Self)) {
        let previous_subject = self.subject;
        let first_new_problem = self.problems.len();
        let owner = Owner::Tool(tool.index);
        let tool = previous_subject.server.tool(tool.index);
        self.subject = Subject { owner, tool: Some(tool), ..previous_subject };
        check(self);
        for problem in &mut self.problems[first_new_problem..] {
            problem.owner = Some(owner);
        }
        self.subject = previous_subject;
    }

    /// Runs `check` with `item` as the subject. A `server` hook uses this to report problems on one item.
    pub(crate) fn with_item(&mut self, item: Item<'a>, check: impl FnOnce(&mut Self)) {
        let previous_subject = self.subject;
        let first_new_problem = self.problems.len();
        self.subject.item = Some(item);
        check(self);
        for problem in &mut self.problems[first_new_problem..] {
            problem.move_into(item);
        }
        self.subject = previous_subject;
    }

    /// Runs `check` on the instructions, and on each prompt, resource and resource template.
    pub(crate) fn for_each_item(&mut self, mut check: impl FnMut(Item<'a>, &mut Self)) {
        for item in self.subject.server.items() {
            self.with_item(item, |context| check(item, context));
        }
    }

    /// Runs `check` on each argument of the prompt that is the subject.
    pub(crate) fn for_each_argument(&mut self, mut check: impl FnMut(Node<'a>, &mut Self)) {
        for argument in self.subject.item.into_iter().flat_map(Item::arguments) {
            let first_new_problem = self.problems.len();
            self.subject.argument = Some(argument);
            check(argument, self);
            for problem in &mut self.problems[first_new_problem..] {
                problem.move_to_argument(argument);
            }
        }
        self.subject.argument = None;
    }

    /// Reports something that is valid in itself, but breaks the limits in `broken`. If `broken` is empty,
    /// nothing is reported and `problem` is not called.
    pub(crate) fn report_if_limits_broken(
        &mut self,
        broken: impl IntoIterator<Item = AppliedLimit>,
        problem: impl FnOnce(&Self) -> Problem,
    ) {
        let mut broken = broken.into_iter().peekable();
        if broken.peek().is_some() {
            self.problems.push(problem(self).only_breaks_limits(broken));
        }
    }
}
