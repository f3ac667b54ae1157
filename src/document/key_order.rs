//! Keeps the `jsonschema` crate from taking exponential time to compare two values.
//!
//! If two equal objects have their keys in different orders, the crate compares some members twice. That doubles
//! the time at each level of nesting.

use serde_json::Value;

/// The outer levels of a value are not sorted. If a value has several faults, the message then names the one that comes
/// first in the user's file.
const LEVELS_KEPT_IN_ORDER: usize = 4;

/// Sorts the keys of deeply nested objects. Use it on each value that a validator may compare with another, such as a
/// `const`, an `enum` or the value that is validated.
pub(crate) fn with_deep_keys_sorted(mut value: Value) -> Value {
    sort_below(LEVELS_KEPT_IN_ORDER, &mut value);
    value
}

fn sort_below(levels: usize, value: &mut Value) {
    match value {
        _ if levels == 0 => value.sort_all_objects(),
        Value::Array(items) => items.iter_mut().for_each(|item| sort_below(levels - 1, item)),
        Value::Object(members) => members.values_mut().for_each(|member| sort_below(levels - 1, member)),
        _ => {}
    }
}
