//! Reads and checks what a test case expects of one argument.

use serde::Deserialize;
use serde_json::{Number, Value as Json};

use crate::{
    document::{Error, Kind, Node, equality::are_equal},
    text::display::code,
};

const CONDITION_KEYS: [&str; 4] = ["equals", "min", "max", "present"];

/// In a case, an object with these keys is a condition on the argument. Any other value is the exact value
/// that the argument must have.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Expectation {
    /// The exact value. A case needs to write `equals` only if the expected object itself has a key such as `min`.
    equals: Option<Json>,
    min: Option<f64>,
    max: Option<f64>,
    present: Option<bool>,
}

impl Expectation {
    /// Whether the node is a literal value for the argument. A condition is not, and neither is `null`, which
    /// also matches an argument that is left out.
    pub(super) fn is_value(node: Node<'_>) -> bool {
        node.kind() != Kind::Null && !CONDITION_KEYS.iter().any(|key| node.has(key))
    }

    pub(super) fn read(node: Node<'_>) -> Result<Self, Error> {
        if !CONDITION_KEYS.iter().any(|key| node.has(key)) {
            return Ok(Self { equals: Some(node.read()?), ..Self::default() });
        }
        let condition = Self { equals: node.get("equals").map(Node::read).transpose()?, ..node.read()? };
        if let (Some(min), Some(max)) = (condition.min, condition.max)
            && min > max
        {
            return Err(node.error("`min` is above `max`, so no value could pass"));
        }
        Ok(condition)
    }

    /// Says why the argument does not meet the expectation. Returns `None` if it does.
    pub(super) fn unmet(&self, name: &str, given: Option<&Json>) -> Option<String> {
        let name = code(name);
        // Models often pass `null` for an argument that they mean to leave out.
        let Some(given) = given.filter(|value| !value.is_null()) else {
            let may_be_missing = self.present == Some(false) || self.equals == Some(Json::Null);
            return (!may_be_missing).then(|| format!("{name} is missing"));
        };
        let is_at_least = |min: f64| given.as_f64().is_some_and(|number| number >= min);
        let is_at_most = |max: f64| given.as_f64().is_some_and(|number| number <= max);
        let wanted = match self {
            Self { present: Some(false), .. } => "left out".to_owned(),
            Self { equals: Some(value), .. } if !are_equal(value, given, are_same_number) => {
                code(&value.to_string())
            }
            Self { min: Some(min), .. } if !is_at_least(*min) => {
                format!("at least {min}")
            }
            Self { max: Some(max), .. } if !is_at_most(*max) => format!("at most {max}"),
            _ => return None,
        };
        Some(format!("{name} is {}, and should be {wanted}", code(&given.to_string())))
    }
}

/// Treats 3 and 3.0 as equal. Two integers are compared exactly, because different large ids can round to one float.
fn are_same_number(a: &Number, b: &Number) -> bool {
    if a.is_f64() || b.is_f64() { a.as_f64() == b.as_f64() } else { a == b }
}
