//! Turns the properties of a request body into arguments, if the body is a plain object.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::arguments::Argument;
use crate::{
    document::{Error, Node, NodeId},
    load::openapi::{Loader, schema::Side},
    model::subschemas::holds,
};

/// A body that is made of more schemas than this stays a single argument.
const MAX_BODY_PARTS: usize = 64;
/// These keywords constrain all of an object's properties together. A converter drops them, because they no
/// longer hold once the body's properties are mixed with the parameters.
const WHOLE_OBJECT_KEYWORDS: [&str; 5] =
    ["minProperties", "maxProperties", "dependentRequired", "additionalProperties", "unevaluatedProperties"];

impl Loader {
    /// Returns the body's properties as arguments, and the schema of the body alone. Returns `None` if the
    /// body is not a plain object.
    pub(super) fn flatten_body(&mut self, body: NodeId) -> Result<Option<(Vec<Argument>, NodeId)>, Error> {
        let Some(schema) = self.payload_schema(body)? else { return Ok(None) };
        let Some(parts) = self.plain_object_parts(schema)? else { return Ok(None) };
        let required: FxHashSet<String> = parts
            .iter()
            .flat_map(|&part| self.node(part).items_at("required"))
            .filter_map(Node::as_str)
            .map(str::to_owned)
            .collect();
        self.count_bytes(required.iter().map(String::len).sum(), body)?;
        let mut arguments: Vec<Argument> = Vec::new();
        let mut indexes: FxHashMap<String, usize> = FxHashMap::default();
        for &part in &parts {
            let Some(properties) = self.field(part, "properties") else { continue };
            let converted = self.convert_properties(properties, Side::Input)?;
            self.count_parameters(converted.len(), body)?;
            for (name, schema) in converted {
                let index = *indexes.entry(name.clone()).or_insert(arguments.len());
                match arguments.get_mut(index) {
                    Some(restated) => restated.schema = self.all_of(restated.schema, schema),
                    None => arguments.push(Argument {
                        is_required: required.contains(&name),
                        name,
                        parameter: None,
                        schema,
                    }),
                }
            }
        }
        let alone = self.body_alone(&arguments, &parts)?;
        Ok(Some((arguments, alone)))
    }

    /// The schema of the body without the parameters, which keeps the `WHOLE_OBJECT_KEYWORDS`.
    fn body_alone(&mut self, arguments: &[Argument], parts: &[NodeId]) -> Result<NodeId, Error> {
        let properties: Vec<(&str, NodeId)> =
            arguments.iter().map(|argument| (&*argument.name, argument.schema)).collect();
        let converted = self.tree.derive_object(&properties, parts[0]);
        let mut keywords = vec![("properties", converted)];
        for keyword in WHOLE_OBJECT_KEYWORDS {
            if let Some(value) = parts.iter().find_map(|&part| self.field(part, keyword)) {
                keywords.push((keyword, self.keep_as_written(value)?));
            }
        }
        let is_declared = |name: &str| {
            parts.iter().any(|&part| {
                self.node(part).get("properties").is_some_and(|all| all.has(name) || all.has("$ref"))
            })
        };
        // A property that is declared but was not converted is `readOnly`, so a call does not send it.
        let is_sent = |name: &Node<'_>| {
            name.as_str().is_some_and(|name| !is_declared(name) || self.node(converted).has(name))
        };
        let required: Vec<NodeId> = parts
            .iter()
            .flat_map(|&part| self.node(part).items_at("required"))
            .filter(is_sent)
            .map(Node::id)
            .collect();
        keywords.push(("required", self.tree.derive_array(&required, parts[0])));
        Ok(self.tree.derive_object(&keywords, parts[0]))
    }

    /// The schemas that make up a body through `$ref` and `allOf`. Returns `None` unless the body is an
    /// object that its `properties` describe completely.
    fn plain_object_parts(&mut self, schema: NodeId) -> Result<Option<Vec<NodeId>>, Error> {
        let mut parts: Vec<NodeId> = Vec::new();
        let mut pending = VecDeque::from([schema]);
        while let Some(part) = pending.pop_front() {
            if parts.contains(&part) {
                continue;
            }
            let node = self.node(part);
            let has_too_many_parts = parts.len() + node.items_at("allOf").count() > MAX_BODY_PARTS;
            if has_too_many_parts
                || node.entries().any(|(keyword, value)| prevents_flattening(keyword, value))
            {
                return Ok(None);
            }
            parts.push(part);
            pending.extend(node.items_at("allOf").map(Node::id));
            if node.str_at("$ref").is_some() {
                let Ok(target) = self.files.resolve(&mut self.tree, part)? else { return Ok(None) };
                self.record_reached(target);
                pending.push_back(target);
            }
        }
        let has_properties =
            parts.iter().any(|&part| self.node(part).entries_at("properties").next().is_some());
        Ok(has_properties.then_some(parts))
    }

    fn all_of(&mut self, first: NodeId, second: NodeId) -> NodeId {
        let both = self.tree.derive_array(&[first, second], first);
        self.tree.derive_object(&[("allOf", both)], first)
    }
}

/// Whether the keyword says something about a body that a list of its properties would lose, as `oneOf` does.
fn prevents_flattening(keyword: &str, value: Node<'_>) -> bool {
    match keyword {
        "type" => !std::iter::once(value).chain(value.items()).any(|name| name.as_str() == Some("object")),
        "properties" | "allOf" | "$defs" | "definitions" => false,
        "additionalProperties" | "unevaluatedProperties" => value.entries().len() > 0,
        _ => holds(keyword).is_some(),
    }
}
