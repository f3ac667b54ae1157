//! Compares `serde_json` values. For the nodes of a parsed file, use `Node::is_same_json`.

use serde_json::{Number, Value as Json};

/// Whether two values are the same JSON, whatever the order of their keys.
pub(crate) fn are_equal(a: &Json, b: &Json, are_same_number: fn(&Number, &Number) -> bool) -> bool {
    let are_alike = |a: &Json, b: &Json| are_equal(a, b, are_same_number);
    match (a, b) {
        (Json::Number(a), Json::Number(b)) => are_same_number(a, b),
        (Json::Array(a), Json::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| are_alike(a, b))
        }
        (Json::Object(a), Json::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| are_alike(a, b)))
        }
        _ => a == b,
    }
}
