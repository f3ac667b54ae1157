//! A chain of method calls, such as `z.number().int().optional()`.

use std::iter;

use oxc_ast::AstKind;

use super::{outline::Syntax, spelling::line_opening};
use crate::source::Span;

pub(super) struct Chain<'a> {
    /// The calls in the order in which they run. There is at least one.
    pub(super) calls: Vec<Syntax<'a>>,
}

impl<'a> Chain<'a> {
    /// The whole chain that a call belongs to, and the call's position in it.
    pub(super) fn around(call: Syntax<'a>) -> Option<(Self, usize)> {
        let earlier = |call: &Syntax<'a>| receiver(*call).filter(|receiver| receiver.is_call());
        let later =
            |call: &Syntax<'a>| call.consumer()?.parent().filter(|next| receiver(*next) == Some(*call));
        let mut calls: Vec<Syntax<'a>> = iter::successors(call.is_call().then_some(call), earlier).collect();
        let position = calls.len().checked_sub(1)?;
        calls.reverse();
        calls.extend(iter::successors(later(&call), later));
        Some((Self { calls }, position))
    }

    /// The name of the method or function at a position. It is empty if there is none.
    pub(super) fn name(&self, position: usize) -> &'a str {
        let name = |call: &Syntax<'a>| call.method_name().or_else(|| call.children().next()?.name());
        self.calls.get(position).and_then(name).unwrap_or_default()
    }

    pub(super) fn names_from(&self, first: usize) -> impl Iterator<Item = &'a str> {
        (first..self.calls.len()).map(|position| self.name(position))
    }

    /// The module from which the chain's first name is imported.
    pub(super) fn module(&self) -> Option<&'a str> {
        self.calls[0].children().next()?.leftmost().imported_from()
    }

    /// Inserts calls such as `.int()` after a position. Each gets its own line if its neighbour has one.
    pub(super) fn insert_after(&self, position: usize, new_calls: &[String]) -> (Span, String) {
        let call = self.calls[position];
        let at = |offset: usize| call.outline.place(offset..offset);
        let next = self.calls.get(position + 1).copied();
        if let Some((dot, opening)) = next.filter(|_| call.with_casts() == call).and_then(dot_at_line_start) {
            return (at(dot), new_calls.iter().flat_map(|new| [new, opening]).collect());
        }
        let own_line = dot_at_line_start(call).filter(|_| next.is_none());
        let opening = own_line.map_or("", |(_, opening)| opening);
        (at(call.range().end), new_calls.iter().flat_map(|new| [opening, new]).collect())
    }
}

/// The `a` of `a.b()`.
pub(super) fn receiver(call: Syntax<'_>) -> Option<Syntax<'_>> {
    let callee = call.children().next().filter(|_| call.is_call())?;
    let is_method = matches!(callee.kind(), AstKind::StaticMemberExpression(_));
    Some(callee.children().next().filter(|_| is_method)?.without_casts())
}

/// The offset of a method call's dot and the line's opening before it, if the dot starts its line.
fn dot_at_line_start(call: Syntax<'_>) -> Option<(usize, &str)> {
    let text = call.outline.text();
    let dot = call.outline.next_token(receiver(call)?.range().end);
    Some((dot, line_opening(text, dot).filter(|_| text[dot..].starts_with('.'))?))
}
