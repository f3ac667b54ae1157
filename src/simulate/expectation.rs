//! What a case expects of one argument.

use serde::Deserialize;
use serde_json::Value as Json;

use crate::{
    document::{Error, Kind, Node},
    text::display::code,
};

const KEYS: [&str; 4] = ["equals", "min", "max", "present"];

/// An object of these keys is a condition. Any other value must be equal.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Expectation {
    /// For an object that has one of these keys itself.
    equals: Option<Json>,
    min: Option<f64>,
    max: Option<f64>,
    present: Option<bool>,
}

impl Expectation {
    /// Whether the node is what the argument itself should be. `null` also stands for one that is left out.
    pub(super) fn is_value(node: Node<'_>) -> bool {
        node.kind() != Kind::Null && !KEYS.iter().any(|key| node.has(key))
    }

    pub(super) fn read(node: Node<'_>) -> Result<Self, Error> {
        if !KEYS.iter().any(|key| node.has(key)) {
            return Ok(Self { equals: Some(node.read()?), ..Self::default() });
        }
        let condition = Self { equals: node.get("equals").map(Node::read).transpose()?, ..node.read()? };
        match condition.min.zip(condition.max).is_some_and(|(min, max)| min > max) {
            true => Err(node.error("`min` is above `max`, so no value could pass")),
            false => Ok(condition),
        }
    }

    pub(super) fn unmet(&self, name: &str, given: Option<&Json>) -> Option<String> {
        let name = code(name);
        // Models spell "left out" as `null` too.
        let Some(given) = given.filter(|value| !value.is_null()) else {
            let is_fine = self.present == Some(false) || self.equals == Some(Json::Null);
            return (!is_fine).then(|| format!("{name} is missing"));
        };
        let is =
            |fits: fn(f64, f64) -> bool, bound: f64| given.as_f64().is_some_and(|number| fits(number, bound));
        let wanted = match self {
            Self { present: Some(false), .. } => "left out".to_owned(),
            Self { equals: Some(value), .. } if !is_equal(value, given) => code(&value.to_string()),
            Self { min: Some(min), .. } if !is(|number, min| number >= min, *min) => {
                format!("at least {min}")
            }
            Self { max: Some(max), .. } if !is(|number, max| number <= max, *max) => format!("at most {max}"),
            _ => return None,
        };
        Some(format!("{name} is {}, and should be {wanted}", code(&given.to_string())))
    }
}

/// 3 and 3.0 are one number.
fn is_equal(a: &Json, b: &Json) -> bool {
    match (a, b) {
        (Json::Number(a), Json::Number(b)) if a.is_f64() || b.is_f64() => a.as_f64() == b.as_f64(),
        (Json::Array(a), Json::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_equal(a, b))
        }
        (Json::Object(a), Json::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| is_equal(a, b)))
        }
        _ => a == b,
    }
}
