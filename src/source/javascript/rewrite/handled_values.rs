//! Finds signs that the handler takes more values of a parameter than the prose lists.
//!
//! An enum would lock those values out, and TypeScript would refuse the code that handles them.

use oxc_ast::AstKind;
use serde_json::Value as Json;

use super::{codebase::Codebase, outline::Syntax};
use crate::document::Node;

/// How many mentions of a parameter's name are looked at.
const MAX_MENTIONS: usize = 200;

pub(super) fn has_others(codebase: &Codebase<'_>, schema: Node<'_>, values: &[Json]) -> bool {
    let parameter = schema.ancestors().find(|node| node.parent().and_then(Node::key) == Some("properties"));
    let Some((name, place)) = parameter.and_then(|node| node.key().zip(codebase.syntax_of(node))) else {
        return false;
    };
    let is_other = |value: Syntax<'_>| match value.without_casts().kind() {
        AstKind::StringLiteral(text) => !values.iter().any(|value| value == text.value.as_str()),
        AstKind::NumericLiteral(number) => !values.iter().any(|value| value.as_f64() == Some(number.value)),
        _ => false,
    };
    // The handler is in the call or the object that has the schema, or else anywhere in the file.
    let owner =
        place.ancestors().take_while(|node| !node.kind().is_statement()).find(|node| has_handler(*node));
    let mentions = owner.unwrap_or(place.outline.root()).mentions(name).take(MAX_MENTIONS);
    mentions.filter_map(expression_of).any(|parameter| {
        let is_narrowed = owner.is_some() && place.outline.is_typescript();
        paired_values(parameter).into_iter().any(is_other) || (is_narrowed && is_reassigned(parameter))
    })
}

fn has_handler(node: Syntax<'_>) -> bool {
    match node.kind() {
        AstKind::CallExpression(call) => call.arguments.len() > 1 && node.children().any(Syntax::is_function),
        AstKind::ObjectExpression(_) => {
            node.children().take(MAX_MENTIONS).filter_map(Syntax::value).any(Syntax::is_function)
        }
        _ => false,
    }
}

/// The `mode` or the `args.mode` that a name belongs to.
fn expression_of(name: Syntax<'_>) -> Option<Syntax<'_>> {
    match name.kind() {
        AstKind::IdentifierName(_) => name.parent().filter(|owner| owner.kind().is_member_expression_kind()),
        _ => Some(name),
    }
}

/// What the parameter is compared with, or given as a default.
fn paired_values(parameter: Syntax<'_>) -> Vec<Syntax<'_>> {
    let Some(owner) = parameter.consumer() else { return Vec::new() };
    match owner.kind() {
        AstKind::BinaryExpression(comparison) if comparison.operator.is_equality() => {
            owner.children().collect()
        }
        AstKind::AssignmentPattern(_) => owner.children().collect(),
        AstKind::SwitchStatement(_) => {
            owner.children().skip(1).filter_map(|case| case.children().next()).collect()
        }
        _ => Vec::new(),
    }
}

/// Whether the handler assigns to its own parameter, as in `mode = mode.trim()`.
fn is_reassigned(parameter: Syntax<'_>) -> bool {
    parameter.is_assigned() && parameter.leftmost().binding().is_some_and(Syntax::is_parameter)
}
