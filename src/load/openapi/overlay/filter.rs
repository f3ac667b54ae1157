//! Evaluates the filters of a JSONPath, such as `[?@.in == 'query']`.

use std::borrow::Cow;

use jsonpath_rust::parser::model::{
    Comparable, Comparison, Filter, FilterAtom, FnArg, Literal, SingularQuery, SingularQuerySegment, Test,
    TestFunction,
};
use regex::RegexBuilder;

use super::query::Search;
use crate::document::{Error, Kind, SlotId};

/// How many steps of a search it costs to compile a pattern.
const PATTERN_STEPS: usize = 10_000;
const MAX_PATTERN_BYTES: usize = 1 << 20;
/// Reading this much of a string costs one step.
const BYTES_PER_STEP: usize = 64;

/// One side of a comparison.
#[derive(PartialEq)]
pub(super) enum Value<'q> {
    /// The query selects no value.
    Nothing,
    Null,
    Boolean(bool),
    Number(f64),
    Text(Cow<'q, str>),
    Container(SlotId),
}

impl Search<'_, '_> {
    pub(super) fn passes(&mut self, filter: &Filter, current: SlotId) -> Result<bool, Error> {
        self.spend(1)?;
        match filter {
            Filter::Or(parts) => {
                parts.iter().try_fold(false, |any, part| Ok(any || self.passes(part, current)?))
            }
            Filter::And(parts) => {
                parts.iter().try_fold(true, |all, part| Ok(all && self.passes(part, current)?))
            }
            Filter::Atom(FilterAtom::Filter { expr, not }) => Ok(self.passes(expr, current)? != *not),
            Filter::Atom(FilterAtom::Test { expr, not }) => Ok(self.holds(expr, current)? != *not),
            Filter::Atom(FilterAtom::Comparison(comparison)) => self.compare(comparison, current),
        }
    }

    fn holds(&mut self, test: &Test, current: SlotId) -> Result<bool, Error> {
        let Test::Function(function) = test else { return Ok(!self.selected(test, current)?.is_empty()) };
        let (subject, pattern, is_whole) = match &**function {
            TestFunction::Match(subject, pattern) => (subject, pattern, true),
            TestFunction::Search(subject, pattern) => (subject, pattern, false),
            TestFunction::Custom(name, _) => {
                return Err(self.invalid(&format!("there is no function `{name}`")));
            }
            _ => return Err(self.invalid("`length`, `count` and `value` must be compared with something")),
        };
        let (Value::Text(subject), Value::Text(pattern)) =
            (self.argument(subject, current)?, self.argument(pattern, current)?)
        else {
            return Ok(false);
        };
        let pattern = if is_whole { format!(r"\A(?:{pattern})\z") } else { pattern.into_owned() };
        if !self.patterns.contains_key(&pattern) {
            self.spend(PATTERN_STEPS)?;
        }
        let compiled = self.patterns.entry(pattern).or_insert_with_key(|pattern| {
            RegexBuilder::new(pattern).crlf(true).size_limit(MAX_PATTERN_BYTES).build().ok()
        });
        Ok(compiled.as_ref().is_some_and(|regex| regex.is_match(&subject)))
    }

    fn selected(&mut self, query: &Test, current: SlotId) -> Result<Vec<SlotId>, Error> {
        match query {
            Test::RelQuery(segments) => self.follow(segments, current),
            Test::AbsQuery(query) => self.follow(&query.segments, self.bundle.root),
            Test::Function(_) => Err(self.invalid("`count` takes a query")),
        }
    }

    fn compare(&mut self, comparison: &Comparison, current: SlotId) -> Result<bool, Error> {
        let (left, right) = comparison.vals();
        let (left, right) = (self.operand(left, current)?, self.operand(right, current)?);
        Ok(match comparison {
            Comparison::Eq(..) => self.are_equal(&left, &right)?,
            Comparison::Ne(..) => !self.are_equal(&left, &right)?,
            Comparison::Lt(..) => is_less(&left, &right),
            Comparison::Gt(..) => is_less(&right, &left),
            Comparison::Lte(..) => is_less(&left, &right) || self.are_equal(&left, &right)?,
            Comparison::Gte(..) => is_less(&right, &left) || self.are_equal(&left, &right)?,
        })
    }

    /// Containers are compared as they are written, without following links.
    fn are_equal(&mut self, left: &Value<'_>, right: &Value<'_>) -> Result<bool, Error> {
        let (&Value::Container(left), &Value::Container(right)) = (left, right) else {
            return Ok(left == right);
        };
        let draft = &mut self.bundle.draft;
        let kind = draft.node(left).kind();
        let lefts: Vec<SlotId> = draft.members(left).collect();
        let rights: Vec<SlotId> = draft.members(right).collect();
        let have_same_size = kind == draft.node(right).kind() && lefts.len() == rights.len();
        self.spend(1 + lefts.len() + rights.len())?;
        if !have_same_size {
            return Ok(false);
        }
        for (member, at_same_index) in lefts.into_iter().zip(rights) {
            let key = self.bundle.draft.key(member).to_owned();
            let other =
                if kind == Kind::Array { Some(at_same_index) } else { self.bundle.draft.get(right, &key) };
            let (member, other) = (self.value_of(Some(member))?, self.value_of(other)?);
            if !self.are_equal(&member, &other)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn operand<'q>(
        &mut self,
        operand: &'q Comparable,
        current: SlotId,
    ) -> Result<Value<'q>, Error> {
        let (start, steps) = match operand {
            Comparable::Literal(literal) => return Ok(literal_value(literal)),
            Comparable::Function(function) => return self.call(function, current),
            Comparable::SingularQuery(SingularQuery::Current(steps)) => (current, steps),
            Comparable::SingularQuery(SingularQuery::Root(steps)) => (self.bundle.root, steps),
        };
        let mut slot = Some(start);
        for step in steps {
            let Some(container) = slot else { break };
            slot = match step {
                SingularQuerySegment::Name(name) => self.bundle.get(container, name),
                SingularQuerySegment::Index(index) => self.item(container, *index)?,
            };
        }
        self.value_of(slot)
    }

    fn call<'q>(&mut self, function: &'q TestFunction, current: SlotId) -> Result<Value<'q>, Error> {
        let count = match function {
            TestFunction::Value(argument) => return self.argument(argument, current),
            TestFunction::Count(FnArg::Test(query)) => self.selected(query, current)?.len(),
            TestFunction::Length(argument) => match self.argument(argument, current)? {
                Value::Text(text) => text.chars().count(),
                Value::Container(container) => self.members(container)?.len(),
                _ => return Ok(Value::Nothing),
            },
            _ => return Err(self.invalid("only `length`, `count` and `value` give a value")),
        };
        Ok(Value::Number(count as f64))
    }

    /// A query has a value only if it selects exactly one.
    fn argument<'q>(&mut self, argument: &'q FnArg, current: SlotId) -> Result<Value<'q>, Error> {
        let test = match argument {
            FnArg::Literal(literal) => return Ok(literal_value(literal)),
            FnArg::Filter(_) => return Err(self.invalid("a function takes a value, and not a condition")),
            FnArg::Test(test) => &**test,
        };
        if let Test::Function(function) = test {
            return self.call(function, current);
        }
        let selected = self.selected(test, current)?;
        self.value_of(selected.first().copied().filter(|_| selected.len() == 1))
    }

    fn value_of(&mut self, slot: Option<SlotId>) -> Result<Value<'static>, Error> {
        let Some(slot) = slot else { return Ok(Value::Nothing) };
        self.spend(self.bundle.draft.node(slot).scalar().map_or(0, str::len) / BYTES_PER_STEP)?;
        let node = self.bundle.draft.node(slot);
        Ok(match node.kind() {
            Kind::Null => Value::Null,
            Kind::Boolean => Value::Boolean(node.is_true()),
            Kind::Number => node.as_f64().map_or(Value::Nothing, Value::Number),
            Kind::String => Value::Text(node.as_str().unwrap_or_default().to_owned().into()),
            Kind::Array | Kind::Object => Value::Container(slot),
        })
    }

    fn invalid(&self, fault: &str) -> Error {
        self.bundle.error(self.query.node, format!("this is not JSONPath (RFC 9535): {fault}"))
    }
}

fn literal_value(literal: &Literal) -> Value<'_> {
    match literal {
        Literal::Null => Value::Null,
        Literal::Bool(flag) => Value::Boolean(*flag),
        Literal::Int(number) => Value::Number(*number as f64),
        Literal::Float(number) => Value::Number(*number),
        Literal::String(text) => Value::Text(text.into()),
    }
}

fn is_less(left: &Value<'_>, right: &Value<'_>) -> bool {
    match (left, right) {
        (Value::Number(left), Value::Number(right)) => left < right,
        (Value::Text(left), Value::Text(right)) => left < right,
        _ => false,
    }
}
