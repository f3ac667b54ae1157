//! The conditions of a declarative rule: tests on fields, combined with `all`, `any` and `not`.

use regex::Regex;

use super::{
    field::{Field, Root, Value},
    pattern,
};
use crate::{
    document::{Cause, Error, Kind, Node},
    rules::{Context, Definition},
    text::{display::unknown, words::prose_words},
};

/// With YAML aliases, a short file could otherwise expand to millions of conditions.
const MAX_CONDITIONS: usize = 200;

pub(super) const KEYS: [&str; 14] = [
    "all",
    "any",
    "not",
    "field",
    "present",
    "equals",
    "one-of",
    "matches",
    "min",
    "max",
    "min-length",
    "max-length",
    "min-words",
    "max-words",
];

pub(super) enum Condition {
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Not(Box<Condition>),
    /// Every test must pass.
    Tests(Field, Vec<Test>),
}

pub(super) enum Test {
    Present(bool),
    OneOf(Vec<serde_json::Value>),
    Matches(Regex),
    AtLeast(Measure, Bound),
    AtMost(Measure, Bound),
}

#[derive(Clone, Copy)]
pub(super) enum Measure {
    Number,
    Length,
    Words,
}

pub(super) enum Bound {
    Fixed(f64),
    /// The bound is the value of another field, which is usually one of the rule's options.
    Field(Field),
}

impl Condition {
    pub(super) fn check_size(node: Node<'_>) -> Result<(), Error> {
        let mut pending = vec![node];
        let mut count = 0;
        while let Some(next) = pending.pop() {
            pending.extend(next.items_at("all").chain(next.items_at("any")).chain(next.get("not")));
            count += 1;
            if count > MAX_CONDITIONS {
                return Err(node.error(Cause::PastLimit(format!(
                    "this is past the limit of {MAX_CONDITIONS} conditions"
                ))));
            }
        }
        Ok(())
    }

    pub(super) fn read(node: Node<'_>, rule: &Definition) -> Result<Self, Error> {
        if let Some((key, value)) = node.entries().find(|(key, _)| !KEYS.contains(key)) {
            return Err(value.error(unknown("key", key, KEYS)));
        }
        let list = |list: Node<'_>| match list.items().len() {
            0 => Err(list.error("expected a list of conditions")),
            _ => list.items().map(|item| Self::read(item, rule)).collect(),
        };
        match (node.entries().collect::<Vec<_>>().as_slice(), node.get("field")) {
            ([("all", items)], _) => Ok(Self::All(list(*items)?)),
            ([("any", items)], _) => Ok(Self::Any(list(*items)?)),
            ([("not", inner)], _) => Ok(Self::Not(Box::new(Self::read(*inner, rule)?))),
            (entries @ [_, _, ..], Some(field)) => {
                let field = Field::read(field, rule);
                let is_method = field.as_ref().is_ok_and(|field| field.root == Root::Method);
                let tests = entries
                    .iter()
                    .filter(|(key, _)| *key != "field")
                    .map(|&(key, value)| Test::read(key, value, rule, is_method));
                Ok(Self::Tests(field?, tests.collect::<Result<_, _>>()?))
            }
            _ => Err(node.error(
                "a condition is a `field` with a test such as `present`, or one of `all`, `any` and `not`",
            )),
        }
    }

    pub(super) fn fields(&self) -> Vec<&Field> {
        match self {
            Self::All(conditions) | Self::Any(conditions) => {
                conditions.iter().flat_map(Self::fields).collect()
            }
            Self::Not(condition) => condition.fields(),
            Self::Tests(field, tests) => {
                let bounds = tests.iter().filter_map(|test| match test {
                    Test::AtLeast(_, Bound::Field(bound)) | Test::AtMost(_, Bound::Field(bound)) => {
                        Some(bound)
                    }
                    _ => None,
                });
                bounds.chain([field]).collect()
            }
        }
    }

    pub(super) fn holds(&self, context: &Context<'_>) -> bool {
        match self {
            Self::All(conditions) => conditions.iter().all(|condition| condition.holds(context)),
            Self::Any(conditions) => conditions.iter().any(|condition| condition.holds(context)),
            Self::Not(condition) => !condition.holds(context),
            Self::Tests(field, tests) => {
                let value = field.value(context);
                tests.iter().all(|test| test.passes(value.as_ref(), context))
            }
        }
    }
}

impl Test {
    /// A test of a method ignores case, since documents write `get` and HTTP writes `GET`.
    fn read(key: &str, value: Node<'_>, rule: &Definition, is_method: bool) -> Result<Self, Error> {
        let bound = || match value.kind() {
            Kind::String => Field::read(value, rule).map(Bound::Field),
            _ => value.read().map(Bound::Fixed),
        };
        let one_of = |choices: Vec<serde_json::Value>| {
            let in_capitals = |choice: serde_json::Value| match choice.as_str() {
                Some(method) if is_method => method.to_uppercase().into(),
                _ => choice,
            };
            Self::OneOf(choices.into_iter().map(in_capitals).collect())
        };
        Ok(match key {
            "present" => Self::Present(value.read()?),
            "equals" => one_of(vec![value.read()?]),
            "one-of" => one_of(value.read()?),
            "matches" => {
                let flags = if is_method { "(?i)" } else { "" };
                let pattern = [flags, value.read()?].concat();
                Self::Matches(pattern::compile(&pattern).map_err(|cause| value.error(cause))?)
            }
            "min" => Self::AtLeast(Measure::Number, bound()?),
            "max" => Self::AtMost(Measure::Number, bound()?),
            "min-length" => Self::AtLeast(Measure::Length, bound()?),
            "max-length" => Self::AtMost(Measure::Length, bound()?),
            "min-words" => Self::AtLeast(Measure::Words, bound()?),
            "max-words" => Self::AtMost(Measure::Words, bound()?),
            _ => return Err(value.error(format!("`{key}` cannot stand beside `field`"))),
        })
    }

    /// An absent field passes `present: false` and any upper bound. It fails every other test.
    fn passes(&self, value: Option<&Value<'_>>, context: &Context<'_>) -> bool {
        let measured = |measure: &Measure, bound: &Bound| measure.of(value?).zip(bound.number(context));
        match self {
            Self::Present(wanted) => value.is_some() == *wanted,
            Self::OneOf(choices) => {
                value.is_some_and(|value| choices.iter().any(|choice| equals(value, choice)))
            }
            Self::Matches(pattern) => match value {
                Some(Value::Tags(tags)) => tags.iter().any(|tag| pattern.is_match(tag)),
                _ => value.and_then(Value::text).is_some_and(|text| pattern.is_match(text)),
            },
            Self::AtLeast(measure, bound) => {
                measured(measure, bound).is_some_and(|(actual, min)| actual >= min)
            }
            Self::AtMost(measure, bound) => {
                measured(measure, bound).is_none_or(|(actual, max)| actual <= max)
            }
        }
    }
}

impl Measure {
    fn of(self, value: &Value<'_>) -> Option<f64> {
        match (self, value) {
            (Self::Number, Value::Number(number)) => Some(*number),
            (Self::Number, _) => None,
            (Self::Length, _) => Some(value.length()? as f64),
            (Self::Words, _) => Some(prose_words(value.text()?).count() as f64),
        }
    }
}

impl Bound {
    fn number(&self, context: &Context<'_>) -> Option<f64> {
        match self {
            Self::Fixed(number) => Some(*number),
            Self::Field(field) => Measure::Number.of(&field.value(context)?),
        }
    }
}

fn equals(value: &Value<'_>, choice: &serde_json::Value) -> bool {
    match value {
        Value::Text(text) => choice.as_str() == Some(text),
        Value::Number(number) => choice.as_f64() == Some(*number),
        Value::Boolean(flag) => choice.as_bool() == Some(*flag),
        Value::Tags(tags) => {
            tags.iter().any(|tag| choice == tag) || *choice == serde_json::Value::from(*tags)
        }
        Value::Hints(hints) => choice.as_object() == Some(hints),
        Value::Container(node) => node.read::<serde_json::Value>().is_ok_and(|read| read == *choice),
    }
}
