//! The fields of a declarative rule that come from an OpenAPI operation: its route, its tags and its hints.

use super::field::{Root, Value};
use crate::{
    document::Node,
    model::{Route, Tool},
    rules::{checks::HINTS, hints},
};

/// `steps` are the keys after the field's first dot.
pub(super) fn value<'a>(root: Root, steps: &[String], tool: Tool<'a>, route: &'a Route) -> Option<Value<'a>> {
    let known_hints = || HINTS.into_iter().filter_map(|name| Some((name, hints::value(tool, name)?)));
    Some(match (root, steps) {
        (Root::Method, []) => Value::Text(route.method.as_str().into()),
        (Root::ApiPath, []) => Value::Text(route.path.as_str().into()),
        (Root::OperationId, []) => Value::Text(route.id.as_deref()?.into()),
        (Root::Tags, []) if !route.tags.is_empty() => Value::Tags(&route.tags),
        (Root::Tags, [_length]) => Value::Number(route.tags.len() as f64),
        (Root::Title, []) => Value::of(hints::written(tool, "title")?)?,
        (Root::Annotations, []) => {
            Value::Hints(known_hints().map(|(name, value)| (name.to_owned(), value.into())).collect())
        }
        (Root::Annotations, [key]) if key == "length" => Value::Number(known_hints().count() as f64),
        (Root::Annotations, [key]) if key == "title" => Value::of(hints::written(tool, key)?)?,
        (Root::Annotations, [key]) if HINTS.contains(&key.as_str()) => {
            Value::Boolean(hints::value(tool, key)?)
        }
        _ => return None,
    })
}

pub(super) fn node<'a>(root: Root, steps: &[String], tool: Tool<'a>) -> Option<Node<'a>> {
    match root {
        Root::Method => Some(tool.node()),
        Root::ApiPath => tool.node().parent(),
        Root::OperationId => tool.node().get("operationId"),
        Root::Tags => tool.node().get("tags"),
        Root::Title => hints::written(tool, "title"),
        _ => hints::written(tool, steps.first()?),
    }
}
