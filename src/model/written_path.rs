//! Names a shared OpenAPI schema after the place where it is written.
//!
//! A `$ref` may point at any schema, so its key under `$defs` may be as meaningless as `oneOf_4` or `schema_2`.

use super::{reference::last_segment, subschemas::holds};
use crate::document::Node;

/// The keys whose members have names that an author chose.
const NAMED_SECTIONS: [&str; 6] =
    ["schemas", "definitions", "$defs", "parameters", "requestBodies", "headers"];

/// The schema's name, such as `Pet`, or its path from the nearest schema that has one, such as `Pet.tags[]`.
pub(crate) fn written_path(schema: Node<'_>) -> String {
    let file = last_segment(&schema.source().name);
    let mut path = file.rsplit_once('.').map_or(file, |(stem, _)| stem).to_owned();
    let mut steps: Vec<Node<'_>> = schema.ancestors().collect();
    steps.pop();
    // Another file may be a plain table of schemas, or a table of such tables.
    let mut table_keys: Vec<&str> = Vec::new();
    while schema.source_index() > 0
        && let Some(key) = steps.last().and_then(|step| step.key()).filter(|key| !is_keyword(key))
    {
        table_keys.push(key);
        steps.pop();
    }
    if !table_keys.is_empty() {
        path = table_keys.join(".");
    }
    while let Some(step) = steps.pop() {
        match step.key() {
            Some("properties") if let Some(property) = steps.pop() => {
                path = format!("{path}.{}", property.key().unwrap_or_default());
            }
            Some(key)
                if NAMED_SECTIONS.contains(&key)
                    && let Some(member) = steps.pop() =>
            {
                path = member.key().or(member.str_at("name")).unwrap_or(key).to_owned();
            }
            Some("responses") if let Some(response) = steps.pop() => {
                let name = response.key().filter(|key| key.starts_with(char::is_uppercase));
                path = name.unwrap_or("response").to_owned();
            }
            Some("requestBody") => path = "body".to_owned(),
            Some("items" | "prefixItems") => path += "[]",
            Some("additionalProperties") => path += ".*",
            _ => {}
        }
    }
    path
}

fn is_keyword(key: &str) -> bool {
    holds(key).is_some()
        || NAMED_SECTIONS.contains(&key)
        || ["responses", "requestBody", "content", "schema"].contains(&key)
}
