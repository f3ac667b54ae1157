//! The checks of a tool's MCP annotations, such as `readOnlyHint`, and of the side effects that they declare.

mod access;
mod action;
mod asides;
mod fixes;
mod hazard;
mod missing_annotation;
mod undeclared_side_effect;
mod wrong_annotation;

super::bind! {
    "missing-annotation" => missing_annotation::MissingAnnotation,
    "undeclared-side-effect" => undeclared_side_effect::UndeclaredSideEffect,
    "wrong-annotation" => wrong_annotation::WrongAnnotation,
}

pub(crate) use access::Access;
pub(crate) use undeclared_side_effect::{SideEffects, side_effects};

use crate::{
    document::{Kind, Node},
    model::Tool,
    rules::hints,
};

/// The hint's node, if the author has set it to `value`.
fn hint<'a>(tool: Tool<'a>, name: &str, value: bool) -> Option<Node<'a>> {
    hints::written(tool, name).filter(|node| node.kind() == Kind::Boolean && node.is_true() == value)
}
