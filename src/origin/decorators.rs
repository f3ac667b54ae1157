//! Functions that a decorator or an attribute makes tools of.

use super::{
    code::FUNCTIONS,
    cursor::{At, Stretch},
    lexer::{Kind, Syntax},
    naming::{self, Purpose},
};

const LONGEST_HEADER: usize = 100;

pub(super) struct Decorated<'c> {
    /// The name of the function.
    pub(super) function: At<'c>,
    pub(super) decorator: Stretch<'c>,
    /// Whether the decorator names the tool, in place of the function.
    pub(super) is_renamed: bool,
}

/// The function that this token starts a tool's decorator of.
pub(super) fn at(start: At<'_>) -> Option<Decorated<'_>> {
    let last = decorator_end(start)?;
    let names = if start.is(&["@"]) { start.through(last) } else { last.inside() };
    let is_last_of_path = |at: &At<'_>| at.kind() == Kind::Word && !at.next_is(&[".", "::"]);
    let name = names
        .siblings()
        .filter(is_last_of_path)
        .find(|at| naming::of_name(at.text()) == Purpose::DefinesTool)?;
    let mut arguments =
        name.next().filter(|list| list.is(&["("])).into_iter().flat_map(|list| list.inside().siblings());
    let is_name = |at: At<'_>| match at.previous() {
        _ if at.next_is(&["=", ":"]) => at.text().eq_ignore_ascii_case("name"),
        None => !at.content().contains(' '),
        Some(_) => false,
    };
    Some(Decorated {
        function: function_after(last)?,
        decorator: start.through(last),
        is_renamed: arguments.any(is_name),
    })
}

/// The last part of `@a.b(…)`, `#[…]` or `[…]`.
fn decorator_end(start: At<'_>) -> Option<At<'_>> {
    match start.text() {
        "@" => {
            let is_part =
                |at: &At<'_>| at.indent().is_none() && (at.is(&[".", "("]) || at.previous_is(&["@", "."]));
            start.onward().skip(1).take_while(is_part).last()
        }
        "#" => start.next().filter(|list| list.is(&["["])),
        "[" => (start.file.syntax == Syntax::Other && start.indent().is_some()).then_some(start),
        _ => None,
    }
}

fn function_after(decorator: At<'_>) -> Option<At<'_>> {
    let mut at = decorator;
    for _ in 0..LONGEST_HEADER {
        at = at.next().filter(|next| !next.is(&["{", ";", "=", "class"]))?;
        if let Some(last) = decorator_end(at) {
            at = last;
        } else if at.previous_is(&FUNCTIONS)
            || (at.kind() == Kind::Word && at.next_is(&["("]) && !at.is(&["pub"]))
        {
            return Some(at);
        }
    }
    None
}

/// Whether the Python function is a prompt or a resource.
pub(super) fn is_for_other_business(function: At<'_>) -> bool {
    let lines_above = function.line_start().backward().skip(1).filter(|at| at.indent().is_some());
    let names = lines_above
        .take_while(|at| at.is(&["@"]))
        .filter_map(|start| Some(start.through(decorator_end(start)?)))
        .flat_map(|decorator| decorator.siblings());
    { names }.any(|name| name.is(&["prompt", "resource"]))
}
