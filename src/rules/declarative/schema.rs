//! Generates the parts of `schemas/rule-file.schema.json` that no Rust type describes. It uses the same
//! tables as the code that reads a rule's file.

use std::borrow::Cow;

use indexmap::IndexSet;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};

use super::{condition::KEYS, field::ROOTS};

pub(crate) struct Condition;
pub(crate) struct Field;

pub(crate) fn complete(rule: &mut Schema) {
    rule.insert("required".to_owned(), json!(["id", "on", "assert", "message"]));
}

impl JsonSchema for Condition {
    fn schema_name() -> Cow<'static, str> {
        "Condition".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let (condition, field) = (generator.subschema_for::<Self>(), generator.subschema_for::<Field>());
        let value = |key: &str| match key {
            "all" | "any" => json!({"type": "array", "items": condition, "minItems": 1}),
            "not" => json!(condition),
            "field" => json!(field),
            "present" => json!({"type": "boolean"}),
            "equals" => json!(true),
            "one-of" => json!({"type": "array"}),
            "matches" => json!({"type": "string", "description": "In the syntax of Rust's `regex` crate."}),
            _ => json!({"anyOf": [{"type": "number"}, field]}),
        };
        json_schema!({
            "description": "`all`, `any` or `not`, or a `field` with tests that must all pass.",
            "type": "object",
            "properties": KEYS.iter().map(|&key| (key.to_owned(), value(key))).collect::<Map<String, Value>>(),
            "additionalProperties": false,
            "minProperties": 1,
            "if": {"required": ["field"]},
            "then": {"minProperties": 2},
            "else": {"maxProperties": 1, "propertyNames": {"enum": ["all", "any", "not"]}},
        })
    }
}

impl JsonSchema for Field {
    fn schema_name() -> Cow<'static, str> {
        "Field".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let names: IndexSet<&str> = ROOTS.iter().map(|&(name, ..)| name).collect();
        let names: Vec<&str> = names.into_iter().collect();
        json_schema!({"type": "string", "pattern": format!(r"^(tool\.|prompt\.)?({})(\..+)?$", names.join("|")), "examples": names})
    }
}
