//! The names that an object, a struct, a class or a parameter list declares.

use super::{
    cursor::{At, Stretch},
    lexer::Kind,
};

const SEPARATORS: [&str; 2] = [",", ";"];
const MODIFIERS: [&str; 5] = ["pub", "readonly", "val", "public", "["];

pub(super) struct Member<'c> {
    /// What clients would call it. Empty for a key that cannot be a parameter, since its value is a string.
    pub(super) name: &'c str,
    pub(super) place: At<'c>,
    pub(super) extent: Stretch<'c>,
}

/// Those written as `name: …`, as a lone `name`, or as a Go field with its tag.
pub(super) fn of_object(object: At<'_>) -> Vec<Member<'_>> {
    let is_struct = object.previous_is(&["struct"]);
    let member = |key| {
        let key: At<'_> = key;
        let starts_item = key.previous().is_none() || key.previous_is(&SEPARATORS);
        let extent = key.expression();
        let name = if is_struct {
            let tag = extent.siblings().find_map(|at| at.content().split_once("json:\""));
            let tag = tag.and_then(|(_, rest)| rest.split([',', '"']).next()).filter(|name| !name.is_empty());
            (starts_item || key.indent().is_some()).then(|| tag.unwrap_or(key.text()))?
        } else if starts_item && key.kind() == Kind::Word && (key.next().is_none() || key.next_is(&[","])) {
            key.text()
        } else {
            let colon = key.onward().skip(1).find(|at| !at.is(&["?"])).filter(|at| at.is(&[":", "=>"]))?;
            let is_plain_string = colon.next().is_some_and(|value| value.kind() == Kind::Text);
            (starts_item || key.indent().is_some() || key.previous_is(&MODIFIERS))
                .then(|| if is_plain_string { "" } else { key.content() })?
        };
        Some(Member { name, place: key, extent })
    };
    object
        .inside()
        .siblings()
        .filter(|at| matches!(at.kind(), Kind::Word | Kind::Text))
        .filter_map(member)
        .collect()
}

/// The annotated attributes of a Python class.
pub(super) fn of_class<'c>(class: &Stretch<'c>) -> Vec<Member<'c>> {
    let depth = class.siblings().find_map(At::indent);
    let is_attribute = |at: &At<'_>| {
        at.indent().is_some() && at.indent() == depth && at.kind() == Kind::Word && at.next_is(&[":"])
    };
    class.siblings().filter(is_attribute).map(|name| aliased(name, name.expression())).collect()
}

/// A parameter's name comes before its type, or else last before its default.
pub(super) fn of_signature(list: At<'_>) -> Vec<Member<'_>> {
    let tokens: Vec<At<'_>> = list.inside().siblings().collect();
    let parameter = |tokens: &[_]| {
        let tokens: &[At<'_>] = tokens;
        let head = tokens.split(|at| at.is(&[":", "="])).next()?;
        let name = head.iter().rev().find(|at| at.kind() == Kind::Word)?;
        Some(aliased(*name, tokens.first()?.through(*tokens.last()?)))
    };
    tokens.split(|at| at.is(&[","])).filter_map(parameter).collect()
}

/// Those made by a call with the name first, as in `WithString("title", …)`.
pub(super) fn of_calls<'c>(calls: &Stretch<'c>) -> Vec<Member<'c>> {
    const VERBS: [&str; 6] = ["with", "put", "add", "prop", "required", "optional"];
    let member = |list: At<'c>| {
        let callee = list.previous()?.word()?.to_ascii_lowercase();
        let is_wording = ["description", "title", "annotation"].iter().any(|word| callee.contains(word));
        let name = list.inside().first().filter(|first| first.kind() == Kind::Text && !is_wording)?;
        VERBS.iter().any(|verb| callee.starts_with(verb)).then(|| Member {
            name: name.content(),
            place: name,
            extent: list.inside(),
        })
    };
    calls.siblings().filter(|at| at.is(&["("])).filter_map(member).collect()
}

fn aliased<'c>(place: At<'c>, extent: Stretch<'c>) -> Member<'c> {
    let alias = extent
        .tokens()
        .filter(|at| at.is(&["alias"]) && at.next_is(&["="]))
        .find_map(|at| at.onward().nth(2));
    Member {
        name: alias.filter(|alias| alias.kind() == Kind::Text).unwrap_or(place).content(),
        place,
        extent,
    }
}
