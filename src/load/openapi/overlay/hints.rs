//! Explains why a query selects nothing.

use indexmap::IndexSet;
use jsonpath_rust::parser::model::{Comparable, Comparison, Filter, FilterAtom, Literal, Segment, Selector};

use super::{
    actions::Dialect,
    bundle::Bundle,
    filter::Value,
    query::{DeadEnd, Search},
    syntax::Query,
};
use crate::{
    document::{Kind, SlotId},
    text::{
        display::{code, counted, listed, nearest},
        safety::Mask,
    },
};

/// The values under these keywords may be credentials, so a hint does not list them.
const VALUE_KEYWORDS: [&str; 4] = ["default", "const", "example", "value"];

const OLDER_DIALECT: &str = ": a filter tests the members of the object before it, so it takes the place of a step, \
    as in `$.paths.*[?@.operationId == 'x']`; to have it test that object, as older tools do, \
    add `x-speakeasy-jsonpath: legacy` to the overlay";

/// The end of a message that starts with "matches nothing". It is empty if there is nothing useful to say.
pub(super) fn why_unmatched(bundle: &mut Bundle<'_>, query: &Query, dialect: Dialect) -> String {
    if Search::new(bundle, query, Dialect::YamlPath).run().is_ok_and(|found| !found.is_empty()) {
        return OLDER_DIALECT.to_owned();
    }
    Search::new(bundle, query, dialect).hint().map_or_else(String::new, |hint| format!(": {hint}"))
}

impl Search<'_, '_> {
    fn hint(&mut self) -> Option<String> {
        let DeadEnd { segment, mut slots } = self.run_until_empty().ok()?.1?;
        let mut segment = &self.query.segments[segment];
        if let Segment::Descendant(inner) = segment {
            slots = self.containers_under(&slots).ok()?;
            segment = inner;
        }
        let selector = match segment {
            Segment::Selector(selector) => selector,
            Segment::Selectors(selectors) => selectors.first()?,
            Segment::Descendant(_) => return None,
        };
        let mut members: Vec<SlotId> = Vec::new();
        for &slot in &slots {
            members.extend(self.members(slot).ok()?);
        }
        match selector {
            Selector::Name(name) => self.missing_key(name, &slots, &members),
            Selector::Filter(filter) => self.missing_value(filter, &members),
            Selector::Index(_) if slots.len() == 1 && self.bundle.kind(slots[0]) == Kind::Array => {
                Some(format!("the list has {}", counted(members.len(), "item")))
            }
            _ => None,
        }
    }

    fn missing_key(&mut self, name: &str, containers: &[SlotId], members: &[SlotId]) -> Option<String> {
        let fault = format!("there is no key {}", code(name));
        if let [only] = *containers {
            if self.bundle.kind(only) == Kind::Array {
                return Some(format!(
                    "{fault} in a list; choose an item with a filter such as `[?@.name == 'x']`"
                ));
            }
            if self.bundle.resolved(only) == only
                && let Some(reference) = self.bundle.draft.get(only, "$ref")
            {
                let reference = code(self.bundle.draft.node(reference).as_str()?);
                return Some(format!(
                    "{fault} beside the `$ref`, which is not followed; target {reference} itself"
                ));
            }
        }
        let keys = members.iter().map(|&member| self.bundle.draft.key(member)).filter(|key| !key.is_empty());
        Some(fault + &suggestion(name, &keys.collect()))
    }

    /// Looks for a comparison with a string that no member has.
    fn missing_value(&mut self, filter: &Filter, members: &[SlotId]) -> Option<String> {
        let comparison = match filter {
            Filter::Or(parts) | Filter::And(parts) => {
                return parts.iter().find_map(|part| self.missing_value(part, members));
            }
            Filter::Atom(FilterAtom::Filter { expr, not: false }) => {
                return self.missing_value(expr, members);
            }
            Filter::Atom(FilterAtom::Comparison(comparison)) => &**comparison,
            Filter::Atom(_) => return None,
        };
        let (Comparison::Eq(operand, Comparable::Literal(Literal::String(wanted)))
        | Comparison::Eq(Comparable::Literal(Literal::String(wanted)), operand)) = comparison
        else {
            return None;
        };
        let mut values: Vec<String> = Vec::new();
        for &member in members {
            if let Value::Text(text) = self.operand(operand, member).ok()? {
                values.push(text.into_owned());
            }
        }
        let known: IndexSet<&str> = values.iter().map(String::as_str).collect();
        let is_missing = !known.contains(wanted.as_str());
        let compared = operand.to_string();
        let may_be_secrets = VALUE_KEYWORDS.iter().any(|keyword| compared.contains(keyword));
        let hint = if may_be_secrets { String::new() } else { suggestion(wanted, &known) };
        is_missing.then(|| format!("the filter finds no {}{}", code(wanted), Mask::default().apply(&hint)))
    }
}

fn suggestion(wanted: &str, known: &IndexSet<&str>) -> String {
    match nearest(wanted, known.iter().copied()) {
        Some(near) => format!("; did you mean {}?", code(near)),
        None if known.is_empty() => String::new(),
        None => format!("; the choices are {}", listed(known.iter().copied().map(code))),
    }
}
