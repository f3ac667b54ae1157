//! Finds signs that the handler takes more values of a parameter than the prose lists.
//!
//! An enum would lock those values out, and TypeScript would refuse the code that handles them.

use oxc_ast::AstKind;
use serde_json::Value as Json;

use super::{chain::receiver, codebase::Codebase, outline::Syntax};
use crate::{document::Node, model::parameter_of};

/// How many mentions of a parameter's name are looked at.
const MAX_MENTIONS: usize = 200;
/// The methods that give a string another spelling of the same value.
const RESPELLINGS: [&str; 3] = ["toLowerCase", "toUpperCase", "trim"];
/// The methods that look for a value in a collection.
const LOOKUPS: [&str; 3] = ["includes", "indexOf", "has"];

pub(super) fn has_others(codebase: &Codebase<'_>, schema: Node<'_>, values: &[Json]) -> bool {
    let Some((name, place)) = parameter_of(schema).and_then(|node| node.key().zip(codebase.syntax_of(node)))
    else {
        return false;
    };
    let handler = handler_near(place);
    let scopes: Vec<Syntax<'_>> = match handler {
        Some(handler) => vec![handler],
        None => codebase.file_and_importers(place.span().file, name),
    };
    let mentions = scopes.into_iter().flat_map(|scope| scope.mentions(name)).take(MAX_MENTIONS);
    let is_narrowed = handler.is_some() && place.outline.is_typescript();
    mentions
        .filter_map(expression_of)
        .flat_map(with_aliases)
        .any(|parameter| has_other_value(parameter, values) || (is_narrowed && is_reassigned(parameter)))
}

/// The function in the call or the object that has this part of a tool.
pub(super) fn handler_near(place: Syntax<'_>) -> Option<Syntax<'_>> {
    place.ancestors().take_while(|node| !node.kind().is_statement()).find_map(|owner| match owner.kind() {
        AstKind::CallExpression(call) if call.arguments.len() > 1 => {
            owner.children().last().filter(|last| last.is_function())
        }
        AstKind::ObjectExpression(_) => {
            owner.children().take(MAX_MENTIONS).filter_map(Syntax::value).find(|value| value.is_function())
        }
        _ => None,
    })
}

/// The `mode` or the `args.mode` that a name belongs to, or the `chosen` of `{ mode: chosen }`.
fn expression_of(name: Syntax<'_>) -> Option<Syntax<'_>> {
    let owner = name.parent()?;
    match (name.kind(), owner.kind()) {
        (AstKind::IdentifierName(_), AstKind::BindingProperty(_)) => owner.children().last(),
        (AstKind::IdentifierName(_), kind) => kind.is_member_expression_kind().then_some(owner),
        _ => Some(name),
    }
}

/// The expression, and the uses of a variable that it declares or is stored in.
fn with_aliases(parameter: Syntax<'_>) -> Vec<Syntax<'_>> {
    let declarator = parameter.consumer().filter(|owner| owner.kind().as_variable_declarator().is_some());
    let variable = declarator.and_then(|declarator| declarator.children().next()).unwrap_or(parameter);
    let is_declared = matches!(variable.kind(), AstKind::BindingIdentifier(_));
    let aliases = if is_declared { variable.references() } else { Vec::new() };
    [parameter].into_iter().chain(aliases.into_iter().take(MAX_MENTIONS)).collect()
}

fn has_other_value(parameter: Syntax<'_>, values: &[Json]) -> bool {
    let respelt = method_call_on(parameter, &RESPELLINGS);
    let is_listed = |text: &str| {
        let mut listed = values.iter().filter_map(Json::as_str);
        listed.any(|value| value == text || (respelt.is_some() && value.eq_ignore_ascii_case(text)))
    };
    paired_values(respelt.unwrap_or(parameter)).into_iter().any(|value| match value.without_casts().kind() {
        AstKind::NumericLiteral(number) => !values.iter().any(|value| value.as_f64() == Some(number.value)),
        _ => value.key().or(value.without_casts().as_string()).is_some_and(|text| !is_listed(text)),
    })
}

/// The call `value.method(…)`, if the method is one of these.
fn method_call_on<'a>(value: Syntax<'a>, methods: &[&str]) -> Option<Syntax<'a>> {
    let call = value.consumer()?.parent().filter(|call| receiver(*call) == Some(value))?;
    methods.contains(&call.method_name()?).then_some(call)
}

/// What the parameter is compared with, looked up among, or given as a default or as a further item.
fn paired_values(parameter: Syntax<'_>) -> Vec<Syntax<'_>> {
    if let Some(call) = method_call_on(parameter, &["push"]) {
        return call.arguments();
    }
    let Some(owner) = parameter.consumer() else { return Vec::new() };
    match owner.kind() {
        AstKind::BinaryExpression(comparison) if comparison.operator.is_equality() => {
            owner.children().collect()
        }
        AstKind::AssignmentPattern(_) => owner.children().collect(),
        AstKind::SwitchStatement(_) => {
            owner.children().skip(1).filter_map(|case| case.children().next()).collect()
        }
        AstKind::ComputedMemberExpression(_) => members(owner.children().next()),
        _ if owner.method_name().is_some_and(|name| LOOKUPS.contains(&name)) => members(receiver(owner)),
        _ => Vec::new(),
    }
}

/// The items of an array or a `Set`, or the properties of an object, also through a constant.
fn members(collection: Option<Syntax<'_>>) -> Vec<Syntax<'_>> {
    let Some(collection) = collection.map(|it| it.constant_value().unwrap_or(it)) else { return Vec::new() };
    match collection.kind() {
        AstKind::NewExpression(_) => {
            collection.children().filter(|it| it.is_array()).flat_map(Syntax::children).collect()
        }
        _ if collection.is_array() || collection.is_object() => collection.children().collect(),
        _ => Vec::new(),
    }
}

/// Whether the handler assigns to its own parameter, as in `mode = mode.trim()`, or to a variable taken from it.
fn is_reassigned(parameter: Syntax<'_>) -> bool {
    let is_taken_apart = |binding: Syntax<'_>| {
        binding.parent().is_some_and(|owner| matches!(owner.kind(), AstKind::BindingProperty(_)))
    };
    parameter.is_assigned()
        && parameter
            .leftmost()
            .binding()
            .is_some_and(|binding| binding.is_parameter() || is_taken_apart(binding))
}
