//! Declarative checks, which a rule's YAML file defines with `on`, `when`, `assert` and `message`.

mod condition;
mod field;
mod item_field;
mod operation_field;
mod pattern;
#[cfg(test)]
pub(super) mod schema;
mod template;

use condition::Condition;
use field::Field;
use serde::Deserialize;
use template::Template;

use super::{Context, Definition, Problem, Rule, reads::Reads};
use crate::{
    document::{Error, Node},
    model::{ItemKind, Parameter, Schema, Server, Tool},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(super) enum Scope {
    Server,
    Tool,
    Parameter,
    Schema,
    Instructions,
    Prompt,
    PromptArgument,
    Resource,
    ResourceTemplate,
}

impl Scope {
    /// The kind of item that the scope is, or is in.
    fn item_kind(self) -> Option<ItemKind> {
        match self {
            Self::Server | Self::Tool | Self::Parameter | Self::Schema => None,
            Self::Instructions => Some(ItemKind::Instructions),
            Self::Prompt | Self::PromptArgument => Some(ItemKind::Prompt),
            Self::Resource => Some(ItemKind::Resource),
            Self::ResourceTemplate => Some(ItemKind::ResourceTemplate),
        }
    }
}

pub(super) struct Declarative {
    scope: Scope,
    when: Option<Condition>,
    assert: Condition,
    info_when: Option<Condition>,
    at: Option<Field>,
    message: Template,
    help: Template,
}

impl Declarative {
    pub(super) fn read(root: Node<'_>, rule: &Definition) -> Result<Self, Error> {
        let required = |key: &str| root.get(key).ok_or_else(|| root.error(format!("`{key}` is missing")));
        let optional = |key: &str| root.get(key).map(|node| Condition::read(node, rule)).transpose();
        for key in ["when", "assert", "info-when"] {
            if let Some(condition) = root.get(key) {
                Condition::check_size(condition)?;
            }
        }
        Ok(Self {
            scope: required("on")?.read()?,
            when: optional("when")?,
            assert: Condition::read(required("assert")?, rule)?,
            info_when: optional("info-when")?,
            at: root.get("at").map(|node| Field::read(node, rule)).transpose()?,
            message: Template::read(required("message")?, rule)?,
            help: root.get("help").map(|node| Template::read(node, rule)).transpose()?.unwrap_or_default(),
        })
    }

    pub(super) fn reads(&self) -> Reads {
        parts_in(self.when.iter().chain([&self.assert]))
    }

    pub(super) fn weighs(&self) -> Reads {
        parts_in(self.info_when.iter())
    }

    fn check(&self, scope: Scope, context: &mut Context<'_>) {
        let applies = scope == self.scope && self.when.as_ref().is_none_or(|when| when.holds(context));
        if !applies || self.assert.holds(context) {
            return;
        }
        let node = self.at.as_ref().and_then(|field| field.node(context)).unwrap_or(context.subject.node());
        let is_only_advice = self.info_when.as_ref().is_some_and(|condition| condition.holds(context));
        context.report(
            Problem::new(self.message.render(context))
                .help(self.help.render(context))
                .at(node)
                .info_if(is_only_advice)
                .also_breaks_limits(context.limits()),
        );
    }
}

fn parts_in<'c>(conditions: impl Iterator<Item = &'c Condition>) -> Reads {
    let mut reads = Reads::default();
    for field in conditions.flat_map(Condition::fields) {
        field.add_to(&mut reads);
    }
    reads
}

impl Rule for Declarative {
    fn server(&self, _: &Server, context: &mut Context<'_>) {
        let Some(kind) = self.scope.item_kind() else { return self.check(Scope::Server, context) };
        for item in context.subject.server.items_of(kind) {
            context.with_item(item, |context| match self.scope {
                Scope::PromptArgument => {
                    context.for_each_argument(|_, context| self.check(self.scope, context))
                }
                _ => self.check(self.scope, context),
            });
        }
    }

    fn tool(&self, _: Tool<'_>, context: &mut Context<'_>) {
        self.check(Scope::Tool, context);
    }

    fn parameter(&self, _: Parameter<'_>, context: &mut Context<'_>) {
        self.check(Scope::Parameter, context);
    }

    fn schema(&self, _: Schema<'_>, context: &mut Context<'_>) {
        self.check(Scope::Schema, context);
    }
}
