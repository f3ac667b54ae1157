//! Fills in the `{field}` placeholders of a rule's message or help. Any other brace is literal text.

use super::field::{Field, Value};
use crate::{
    document::{Error, Node},
    rules::{Context, Definition},
    text::display::{clip, thousands},
};

const MAX_VALUE_CHARACTERS: usize = 200;
/// Whole numbers below this are shown with thousands separators. An `f64` holds them all exactly.
const MAX_GROUPED_NUMBER: f64 = 1e15;

#[derive(Default)]
pub(super) struct Template {
    /// Each placeholder, with the text before it.
    parts: Vec<(String, Field)>,
    /// The text after the last placeholder.
    tail: String,
}

impl Template {
    pub(super) fn read(node: Node<'_>, rule: &Definition) -> Result<Self, Error> {
        let mut template = Self::default();
        let is_field = |name: &str| {
            name.starts_with(char::is_alphabetic)
                && name.chars().all(|c| c.is_alphanumeric() || "-._$".contains(c))
        };
        let mut pieces = node.read::<&str>()?.trim().split('{');
        template.tail.push_str(pieces.next().unwrap_or_default());
        for piece in pieces {
            match piece.split_once('}') {
                Some((name, rest)) if is_field(name) => {
                    let field = Field::parse(name, rule).map_err(|cause| node.error(cause))?;
                    let text_before = std::mem::replace(&mut template.tail, rest.to_owned());
                    template.parts.push((text_before, field));
                }
                _ => {
                    template.tail.push('{');
                    template.tail.push_str(piece);
                }
            }
        }
        Ok(template)
    }

    pub(super) fn render(&self, context: &Context<'_>) -> String {
        let show = |value: Value<'_>| match value {
            Value::Text(text) => clip(&text, MAX_VALUE_CHARACTERS).into_owned(),
            Value::Number(number) if number.fract() == 0.0 && (0.0..MAX_GROUPED_NUMBER).contains(&number) => {
                thousands(number as usize)
            }
            Value::Number(number) => number.to_string(),
            Value::Boolean(flag) => flag.to_string(),
            Value::Tags(tags) => clip(&tags.join(", "), MAX_VALUE_CHARACTERS).into_owned(),
            Value::Hints(hints) => serde_json::Value::Object(hints).to_string(),
            Value::Container(node) => clip(&node.to_json(), MAX_VALUE_CHARACTERS).into_owned(),
        };
        let filled = self
            .parts
            .iter()
            .map(|(before, field)| before.clone() + &field.value(context).map(show).unwrap_or_default());
        filled.collect::<String>() + &self.tail
    }
}
