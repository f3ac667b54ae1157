//! Finds signs that the handler takes more values of a parameter than the prose lists. An enum would lock those out.

use ruff_python_ast::{AnyNodeRef, Expr, Pattern};
use ruff_text_size::{Ranged, TextRange};
use serde_json::Value as Json;

use super::{
    module::{Module, Project},
    names::{MAX_MENTIONS, within},
};
use crate::{document::Node, model::parameter_of};

pub(super) fn has_others(project: &Project<'_>, schema: Node<'_>, listed: &[Json]) -> bool {
    let Some(parameter) = parameter_of(schema) else { return false };
    let Some((name, (module, range))) = parameter.key().zip(project.locate(parameter)) else { return false };
    let path = module.path_to(range);
    let function = path.iter().rfind(|node| node.is_stmt_function_def());
    // The handler of a field or of a dict's entry may be anywhere in the file.
    let mentions: Vec<&TextRange> = match function.filter(|_| path.iter().any(|node| node.is_parameters())) {
        Some(function) => {
            within(module.names.mentions(name), function.range()).iter().take(MAX_MENTIONS).collect()
        }
        None => module
            .names
            .mentions(name)
            .iter()
            .chain(module.names.attributes(name))
            .chain(module.names.keys(name))
            .take(MAX_MENTIONS)
            .collect(),
    };
    let is_other = |value: &Expr| match value {
        Expr::StringLiteral(text) => {
            let mut texts = listed.iter().filter_map(Json::as_str);
            !text.value.is_empty() && !texts.any(|listed| listed.eq_ignore_ascii_case(text.value.to_str()))
        }
        Expr::NumberLiteral(number) => {
            let number = number.value.as_int().and_then(|number| number.as_u64());
            !listed.iter().any(|listed| listed.as_u64() == number)
        }
        _ => false,
    };
    mentions.into_iter().any(|&mention| {
        is_validator(&module, mention) || compared_values(&module, mention).into_iter().any(is_other)
    })
}

/// `field_validator("name")`. What the validator takes, or makes of a value, is not known.
fn is_validator(module: &Module, mention: TextRange) -> bool {
    let callee = module
        .expression_at(mention)
        .and_then(Expr::as_call_expr)
        .and_then(|call| module.names.resolve(&call.func));
    callee.is_some_and(|path| path.ends_with("validator"))
}

/// The values in `name == value`, `name.lower() in values`, `table[name]`, `table.get(name)` and `match name`.
fn compared_values(module: &Module, mention: TextRange) -> Vec<&Expr> {
    let is_method_call = |node: &AnyNodeRef<'_>| {
        node.start() == mention.start() && (node.is_expr_attribute() || node.is_expr_call())
    };
    let mut outer_nodes = module.path_to(mention).into_iter().rev();
    match outer_nodes.find(|node| node.range() != mention && !is_method_call(node)) {
        Some(AnyNodeRef::ExprCompare(test))
            if test.ops.iter().all(|op| op.is_eq() || op.is_not_eq() || op.is_in() || op.is_not_in()) =>
        {
            let is_left = test.left.range().contains_range(mention);
            test.comparators.iter().filter(|_| is_left).flat_map(|value| members(module, value)).collect()
        }
        Some(AnyNodeRef::ExprSubscript(item)) if item.slice.range().contains_range(mention) => {
            keys_of_table(module, &item.value)
        }
        Some(AnyNodeRef::Arguments(_)) => match outer_nodes.next() {
            Some(AnyNodeRef::ExprCall(call)) => {
                let method = call.func.as_attribute_expr().filter(|method| &method.attr == "get");
                method.map(|method| keys_of_table(module, &method.value)).unwrap_or_default()
            }
            _ => Vec::new(),
        },
        Some(AnyNodeRef::StmtMatch(choice)) => {
            choice.cases.iter().flat_map(|case| matched_values(&case.pattern)).collect()
        }
        _ => Vec::new(),
    }
}

/// The items of a collection or the keys of a dict, also through a constant. Any other value is its own member.
fn members<'m>(module: &'m Module, value: &'m Expr) -> Vec<&'m Expr> {
    match value_of(module, value) {
        Expr::List(list) => list.iter().collect(),
        Expr::Tuple(tuple) => tuple.iter().collect(),
        Expr::Set(set) => set.iter().collect(),
        Expr::Dict(dict) => dict.iter_keys().flatten().collect(),
        other => vec![other],
    }
}

fn keys_of_table<'m>(module: &'m Module, table: &'m Expr) -> Vec<&'m Expr> {
    value_of(module, table).as_dict_expr().into_iter().flat_map(|dict| dict.iter_keys().flatten()).collect()
}

/// The value of a constant, or else the expression itself.
fn value_of<'m>(module: &'m Module, expression: &'m Expr) -> &'m Expr {
    expression.as_name_expr().and_then(|name| module.constant(name)).unwrap_or(expression)
}

fn matched_values(pattern: &Pattern) -> Vec<&Expr> {
    match pattern {
        Pattern::MatchValue(only) => vec![&only.value],
        Pattern::MatchOr(choices) => choices.patterns.iter().flat_map(matched_values).collect(),
        _ => Vec::new(),
    }
}
