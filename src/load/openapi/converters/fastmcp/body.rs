//! Reads a request body. FastMCP makes arguments of its properties, and keeps it whole only if it has none.

use indexmap::{IndexMap, IndexSet};

use super::{FastMcp, Keywords, arguments::Value, references::Outermost};
use crate::{
    document::{Error, Kind, Node, NodeId},
    load::openapi::{Loader, schema::KEYWORD_BYTES},
    model::Effect,
    text::display::{and_more, code},
};

/// FastMCP merges the target of a `$ref` into the keywords beside it only if the target has no other keywords.
const MERGEABLE: [&str; 12] = [
    "type",
    "properties",
    "required",
    "title",
    "description",
    "example",
    "examples",
    "deprecated",
    "discriminator",
    "oneOf",
    "allOf",
    "$ref",
];
/// These keywords constrain the body as a whole. The tool's schema lacks them, but `diff` compares them.
const WHOLE_OBJECT_KEYWORDS: [&str; 3] = ["minProperties", "maxProperties", "dependentRequired"];
const MAX_LISTED_NAMES: usize = 3;

pub(super) enum Body {
    Flat(Fields),
    Whole { name: String, value: Value },
}

/// A body whose properties become arguments.
pub(super) struct Fields {
    schema: NodeId,
    /// They include `properties`.
    keywords: Keywords,
    is_json: bool,
}

pub(super) struct ConvertedFields {
    pub(super) properties: Vec<(String, NodeId)>,
    pub(super) required: Vec<NodeId>,
    pub(super) additional_properties: Option<NodeId>,
    /// The schema of the body without the parameters.
    pub(super) alone: NodeId,
}

impl Body {
    /// The names with which a parameter clashes. They include those of the `readOnly` properties.
    pub(super) fn names(&self, loader: &Loader) -> Vec<String> {
        match self {
            Self::Flat(fields) => {
                loader.entries(fields.keywords["properties"]).into_iter().map(|(name, _)| name).collect()
            }
            Self::Whole { name, .. } => vec![name.clone()],
        }
    }
}

impl FastMcp {
    /// Returns `None` for a body that has no schema, which the tool cannot send.
    pub(super) fn read_body(&mut self, loader: &mut Loader, body: NodeId) -> Result<Option<Body>, Error> {
        let media_types =
            loader.field(body, "content").map(|content| loader.entries(content)).unwrap_or_default();
        let mut read: Option<(String, NodeId, Value)> = None;
        // The first schema is used, but the components of every media type are listed under `$defs`.
        for (media_type, media) in media_types {
            loader.count_bytes(KEYWORD_BYTES + media_type.len(), media)?;
            let Some(written) = loader.field(media, "schema") else { continue };
            let fault_count = loader.conversion_faults.len();
            let (schema, value) = match self.outermost(loader, written)? {
                Outermost::Schema(schema) => (schema, self.value(loader, body, written, schema)?),
                _ => (written, Value { keywords: Keywords::new(), holder: body, component: None }),
            };
            if read.is_none() {
                read = Some((media_type, schema, value));
            } else {
                loader.conversion_faults.truncate(fault_count);
            }
        }
        let Some((media_type, schema, mut value)) = read else { return Ok(None) };
        value.describe_if_undescribed(loader);
        if !self.merge_members(loader, &mut value, schema)? {
            return Ok(Some(Body::Whole { name: "body".to_owned(), value }));
        }
        self.add_subtypes(loader, &mut value.keywords)?;
        let has_properties =
            value.keywords.get("properties").is_some_and(|&table| loader.node(table).entries().len() > 0);
        if has_properties || loader.node(schema).has("allOf") {
            self.check_dropped_unions(loader, schema, &value.keywords, has_properties)?;
        }
        if !has_properties {
            return Ok(Some(Body::Whole { name: whole_body_name(loader, &value.keywords), value }));
        }
        let essence = media_type.split(';').next().unwrap_or_default().trim().to_lowercase();
        let is_json = essence == "application/json" || essence.ends_with("+json");
        Ok(Some(Body::Flat(Fields { schema, keywords: value.keywords, is_json })))
    }

    /// Replaces `allOf`, or a `$ref` that has properties beside it, with the properties of all the members. Returns false
    /// if a `$ref` has to stay, so that the body cannot be flattened.
    fn merge_members(&self, loader: &mut Loader, value: &mut Value, schema: NodeId) -> Result<bool, Error> {
        let keywords = &mut value.keywords;
        let (has_reference, has_all_of) = (keywords.contains_key("$ref"), keywords.contains_key("allOf"));
        let is_mergeable = !has_reference || self.has_mergeable_target(loader, schema)?;
        if has_all_of || (has_reference && is_mergeable && keywords.contains_key("properties")) {
            value.component = None;
            self.merge(loader, keywords, schema)?;
            keywords.retain(|keyword, _| keyword != "allOf" && !(is_mergeable && keyword == "$ref"));
        }
        if is_mergeable {
            return Ok(true);
        }
        keywords.retain(|keyword, table| keyword != "properties" || loader.node(*table).entries().len() > 0);
        if keywords.len() > 1
            && let Some(reference) = keywords.shift_remove("$ref")
        {
            let members = [
                loader.tree.derive_object(&[("$ref", reference)], schema),
                loader.derive_keywords(keywords, schema),
            ];
            *keywords = Keywords::from([("allOf".to_owned(), loader.tree.derive_array(&members, schema))]);
            value.component = None;
        }
        Ok(false)
    }

    fn merge(&self, loader: &mut Loader, keywords: &mut Keywords, schema: NodeId) -> Result<(), Error> {
        let has_all_of = keywords.contains_key("allOf");
        let mut properties = Keywords::new();
        for (name, mut property) in self.member_properties(loader, schema)? {
            if let Some(&earlier) = properties.get(&name)
                && !has_all_of
                && !loader.node(earlier).is_same_json(loader.node(property))
            {
                property = loader.combined("allOf", &[earlier, property]);
            }
            properties.insert(name, property);
        }
        let mut required: IndexMap<String, NodeId> = IndexMap::new();
        for member in self.members(loader, schema)? {
            for name in loader.node(member).items_at("required") {
                required.entry(name.scalar().unwrap_or_default().to_owned()).or_insert(name.id());
            }
            if let Some(discriminator) = loader.field(member, "discriminator").filter(|_| !has_all_of) {
                keywords.insert("discriminator".to_owned(), discriminator);
            }
        }
        keywords.insert("properties".to_owned(), loader.derive_keywords(&properties, schema));
        if !required.is_empty() {
            keywords.insert(
                "required".to_owned(),
                loader.tree.derive_array(&Vec::from_iter(required.into_values()), schema),
            );
        }
        Ok(())
    }

    fn has_mergeable_target(&self, loader: &mut Loader, schema: NodeId) -> Result<bool, Error> {
        let Some(target) = self.component_target(loader, schema)? else { return Ok(false) };
        let members = self.members(loader, target)?;
        Ok(members.into_iter().all(|member| {
            let member = loader.node(member);
            let has_subtypes =
                || member.get("discriminator").is_some_and(|tag| !self.subtypes(tag).is_empty());
            member.entries().all(|(keyword, value)| match keyword {
                "type" => value.as_str() == Some("object"),
                "oneOf" => has_subtypes(),
                _ => MERGEABLE.contains(&keyword) || value.kind() == Kind::Null,
            })
        }))
    }

    /// Records the properties that only a `oneOf` or an `anyOf` of the body declares, because FastMCP drops those.
    fn check_dropped_unions(
        &self,
        loader: &mut Loader,
        schema: NodeId,
        kept: &Keywords,
        is_flat: bool,
    ) -> Result<(), Error> {
        // A body that stays whole keeps its own unions, and loses only those of its members.
        for member in self.members(loader, schema)?.into_iter().filter(|&member| is_flat || member != schema)
        {
            for keyword in ["oneOf", "anyOf"] {
                let Some(union) = loader.field(member, keyword) else { continue };
                let mut lost: IndexSet<String> = IndexSet::new();
                for branch in loader.items(union) {
                    let names = self.member_properties(loader, branch)?.into_iter().map(|(name, _)| name);
                    let table = kept.get("properties").map(|&table| loader.node(table));
                    lost.extend(names.filter(|name| !table.is_some_and(|table| table.has(name))));
                }
                if !lost.is_empty() {
                    let names = and_more(
                        lost.iter().take(MAX_LISTED_NAMES).map(|name| code(name)).collect(),
                        lost.len(),
                    );
                    let message = format!(
                        "FastMCP drops this `{keyword}` of the request body, so the tool lacks {names}"
                    );
                    let help =
                        "Declare these properties beside the union too, or make the whole body one union.";
                    loader.record_loss(Effect::LostInput, union, keyword, message, help);
                }
            }
        }
        Ok(())
    }

    pub(super) fn convert_fields(
        &self,
        loader: &mut Loader,
        fields: Fields,
    ) -> Result<ConvertedFields, Error> {
        let Fields { schema, keywords, is_json } = fields;
        let table = keywords["properties"];
        let mut properties: Vec<(String, NodeId)> = Vec::new();
        let written = loader.entries(table);
        loader.count_parameters(written.len(), schema)?;
        for (name, property) in written {
            loader.count_bytes(KEYWORD_BYTES + name.len(), property)?;
            if !self.is_read_only_in(loader, &[table], &name)? {
                properties.push((name, self.convert(loader, property, &[])?));
            }
        }
        let required = match keywords.get("required") {
            Some(&list) => self.writable_names(loader, list, &[table])?,
            None => Vec::new(),
        };
        let mut alone = vec![
            ("properties", loader.tree.derive_object(&properties, schema)),
            ("required", loader.tree.derive_array(&required, schema)),
        ];
        for keyword in WHOLE_OBJECT_KEYWORDS {
            if let Some(&value) = keywords.get(keyword) {
                alone.push((keyword, loader.keep_as_written(value)?));
            }
        }
        let mut additional_properties: Option<NodeId> = None;
        if let Some(&others) = keywords.get("additionalProperties") {
            let node = loader.node(others);
            if is_json && (node.is_true() || node.is_object()) {
                additional_properties = Some(self.convert(loader, others, &[])?);
            } else if !node.is_object() {
                alone.push(("additionalProperties", others));
            }
        }
        Ok(ConvertedFields {
            properties,
            required,
            additional_properties,
            alone: loader.tree.derive_object(&alone, schema),
        })
    }
}

/// The name of a body that stays one argument comes from its schema's `title`.
fn whole_body_name(loader: &Loader, keywords: &Keywords) -> String {
    let title =
        keywords.get("title").filter(|_| !keywords.contains_key("$ref")).map(|&title| loader.node(title));
    let name = title.and_then(Node::as_str).unwrap_or("body").to_lowercase();
    if name.is_empty() || name.starts_with(|c: char| c.is_ascii_digit()) {
        return "body_data".to_owned();
    }
    name.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}
