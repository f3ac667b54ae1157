//! Sorts a schema's keywords by how the page shows them: as prose, as plain values, or as rows of their own.

use indexmap::IndexSet;

use super::token_split::DEFINITION_KEYWORDS;
use crate::{
    document::Node,
    model::{
        Schema,
        subschemas::{held, holds},
    },
};

const UNIONS: [&str; 2] = ["anyOf", "oneOf"];

/// What a schema says beside its type.
#[derive(Default)]
pub(super) struct Content<'a> {
    pub(super) descriptions: IndexSet<&'a str>,
    pub(super) keywords: Vec<(&'a str, Node<'a>)>,
    pub(super) properties: Vec<(&'a str, Schema<'a>)>,
    pub(super) required: IndexSet<&'a str>,
    /// The subschemas that need a row of their own, each with its label.
    pub(super) others: Vec<(String, Schema<'a>)>,
}

impl<'a> Content<'a> {
    pub(super) fn of(schema: Schema<'a>) -> Self {
        let mut content = Self::default();
        content.add(schema);
        content
    }

    fn add(&mut self, schema: Schema<'a>) {
        let properties = schema.node.entries_at("properties");
        self.properties.extend(properties.map(|(name, node)| (name, schema.with_node(node))));
        for (keyword, value) in schema.node.entries() {
            let subschemas: Vec<(&str, Schema<'a>)> =
                held(keyword, value).map(|(name, node)| (name, schema.with_node(node))).collect();
            match (keyword, value.as_str()) {
                ("type" | "$ref" | "$schema", Some(_)) => {}
                ("type", _) if value.is_array() => {}
                ("description", Some(text)) => self.descriptions.extend([text]),
                ("required", _) if value.is_array() => {
                    self.required.extend(value.items().filter_map(Node::scalar))
                }
                ("properties", _) if value.is_object() => {}
                _ if schema.is_root() && DEFINITION_KEYWORDS.contains(&keyword) && value.is_object() => {}
                _ if holds(keyword).is_none() || subschemas.is_empty() => {
                    self.keywords.push((keyword, value))
                }
                _ => self.add_subschemas(keyword, value, subschemas),
            }
        }
    }

    fn add_subschemas(&mut self, keyword: &str, value: Node<'a>, subschemas: Vec<(&str, Schema<'a>)>) {
        let is_union = UNIONS.contains(&keyword);
        if is_union && subschemas.iter().all(|(_, branch)| has_only_type(*branch)) {
            return;
        }
        // These describe the parameter's own value, or each of its items, so they read best as part of it.
        let is_part_of_parent = keyword == "allOf"
            || (keyword == "items" && value.is_object())
            || (is_union && subschemas.iter().filter(|(_, branch)| !is_null(*branch)).count() == 1);
        for (number, (name, subschema)) in (1..).zip(subschemas) {
            if is_part_of_parent {
                self.add(subschema);
            } else if value.is_array() {
                self.others.push((format!("{keyword} {number}"), subschema));
            } else {
                self.others.push((format!("{keyword} {name}"), subschema));
            }
        }
    }
}

fn has_only_type(schema: Schema<'_>) -> bool {
    schema.node.entries().len() == 1 && (schema.node.has("type") || schema.node.has("$ref"))
}

fn is_null(schema: Schema<'_>) -> bool {
    schema.node.str_at("type") == Some("null")
}
