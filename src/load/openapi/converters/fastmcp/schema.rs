//! Turns OpenAPI's schemas into JSON Schema as FastMCP does. It keeps `example` and the `x-` extensions.

use super::{
    FastMcp, Keywords,
    fields::{Model, Shape, Version, lax_flag, lax_number},
};
use crate::{
    document::{Error, Kind, Node, NodeId},
    load::openapi::{Loader, schema::KEYWORD_BYTES},
    model::subschemas::{Holds, holds},
};

const DROPPED: [&str; 7] =
    ["nullable", "discriminator", "readOnly", "writeOnly", "xml", "externalDocs", "deprecated"];
/// These keywords hold schemas, but FastMCP does not rewrite the references inside them.
const UNVISITED: [&str; 4] = ["$defs", "definitions", "dependencies", "additionalItems"];
/// A `$ref` inside these keywords is data.
const LITERAL: [&str; 5] = ["default", "const", "examples", "example", "enum"];
const COMBINATORS: [&str; 3] = ["allOf", "anyOf", "oneOf"];
/// Each keyword that makes a bound exclusive, and that bound.
const BOUNDS: [(&str, &str); 2] = [("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")];

impl FastMcp {
    /// A schema's keywords as they come out of FastMCP's models: in the models' order, with the models' types, and
    /// without nulls. A derived schema has been through that already.
    pub(super) fn keywords(&self, loader: &mut Loader, schema: NodeId) -> Keywords {
        let node = loader.node(schema);
        if node.is_derived() {
            return loader.entries(schema).into_iter().collect();
        }
        let model = if self.is_reference(node) { Model::Reference } else { Model::Schema };
        let mut keywords = Keywords::new();
        for &(keyword, shape, _) in model.fields(self.version) {
            if let Some(value) = loader.field(schema, keyword) {
                keywords.insert(keyword.to_owned(), loader.coerced(value, shape));
            }
        }
        for (keyword, value) in loader.node(schema).entries().filter(|(_, value)| value.kind() != Kind::Null)
        {
            keywords.entry(keyword.to_owned()).or_insert(value.id());
        }
        keywords
    }

    /// `outer_tables` are the `properties` of the schemas around this one that describe the same object.
    pub(super) fn convert(
        &self,
        loader: &mut Loader,
        schema: NodeId,
        outer_tables: &[NodeId],
    ) -> Result<NodeId, Error> {
        if loader.node(schema).is_array() {
            let branches =
                loader.items(schema).into_iter().map(|branch| self.convert(loader, branch, outer_tables));
            let branches: Vec<NodeId> = branches.collect::<Result<_, _>>()?;
            loader.count_bytes(KEYWORD_BYTES * branches.len(), schema)?;
            Ok(loader.tree.derive_array(&branches, schema))
        } else if loader.node(schema).is_object() {
            let keywords = self.keywords(loader, schema);
            self.convert_keywords(loader, keywords, schema, outer_tables)
        } else {
            loader.keep_as_written(schema)
        }
    }

    pub(super) fn convert_keywords(
        &self,
        loader: &mut Loader,
        mut keywords: Keywords,
        place: NodeId,
        outer_tables: &[NodeId],
    ) -> Result<NodeId, Error> {
        loader.count_bytes(keywords.keys().map(|keyword| KEYWORD_BYTES + keyword.len()).sum(), place)?;
        let mut tables: Vec<NodeId> = Vec::new();
        if ["properties", "required"]
            .iter()
            .chain(&COMBINATORS)
            .any(|&keyword| keywords.contains_key(keyword))
        {
            let whole = loader.derive_keywords(&keywords, place);
            tables = self.property_tables(loader, whole)?;
            tables.retain(|table| !outer_tables.contains(table));
            tables.extend(outer_tables);
            self.drop_read_only(loader, &mut keywords, &tables)?;
        }
        if self.version == Version::V30 {
            loader.allow_null(&mut keywords);
            loader.move_exclusive_bounds(&mut keywords);
        }
        if let Some(branches) = keywords.shift_remove("oneOf") {
            keywords.insert("anyOf".to_owned(), branches);
        }
        self.require_discriminator(loader, &mut keywords);
        keywords.retain(|keyword, _| !DROPPED.contains(&keyword.as_str()));
        for (keyword, value) in &mut keywords {
            let keyword = keyword.as_str();
            *value = match holds(keyword).filter(|_| !UNVISITED.contains(&keyword)) {
                Some(Holds::Schemas) if COMBINATORS.contains(&keyword) => {
                    self.convert(loader, *value, &tables)?
                }
                Some(Holds::Schemas) => self.convert(loader, *value, &[])?,
                Some(Holds::NamedSchemas) if loader.node(*value).is_object() => {
                    self.convert_named(loader, *value)?
                }
                None if keyword == "$ref" => self.convert_reference(loader, *value)?,
                _ => {
                    let is_local =
                        |part: Node<'_>| part.str_at("$ref").is_some_and(|text| text.starts_with('#'));
                    if !LITERAL.contains(&keyword) && loader.node(*value).descendants().any(is_local) {
                        loader.uses.has_dangling_reference = true;
                    }
                    loader.keep_as_written(*value)?
                }
            };
        }
        Ok(loader.derive_keywords(&keywords, place))
    }

    fn convert_named(&self, loader: &mut Loader, table: NodeId) -> Result<NodeId, Error> {
        let mut entries = loader.entries(table);
        for (name, schema) in &mut entries {
            loader.count_bytes(KEYWORD_BYTES + name.len(), *schema)?;
            *schema = self.convert(loader, *schema, &[])?;
        }
        Ok(loader.tree.derive_object(&entries, table))
    }

    fn drop_read_only(
        &self,
        loader: &mut Loader,
        keywords: &mut Keywords,
        tables: &[NodeId],
    ) -> Result<(), Error> {
        if let Some(table) = keywords.get_mut("properties").filter(|table| loader.node(**table).is_object()) {
            let mut kept: Vec<(String, NodeId)> = Vec::new();
            for (name, schema) in loader.entries(*table) {
                if !self.is_read_only_in(loader, tables, &name)? {
                    kept.push((name, schema));
                }
            }
            *table = loader.tree.derive_object(&kept, *table);
        }
        let Some(&list) = keywords.get("required") else { return Ok(()) };
        let kept = self.writable_names(loader, list, tables)?;
        if kept.len() == loader.node(list).items().len() {
            return Ok(());
        }
        if kept.is_empty() {
            keywords.shift_remove("required");
        } else {
            keywords["required"] = loader.tree.derive_array(&kept, list);
        }
        Ok(())
    }

    /// The items of a `required` list that are not `readOnly`.
    pub(super) fn writable_names(
        &self,
        loader: &mut Loader,
        list: NodeId,
        tables: &[NodeId],
    ) -> Result<Vec<NodeId>, Error> {
        let mut kept: Vec<NodeId> = Vec::new();
        for item in loader.items(list) {
            let name = loader.node(item).as_str().unwrap_or_default().to_owned();
            loader.count_bytes(name.len(), item)?;
            if !self.is_read_only_in(loader, tables, &name)? {
                kept.push(item);
            }
        }
        Ok(kept)
    }

    /// Makes each branch of a union require the discriminating property.
    fn require_discriminator(&self, loader: &mut Loader, keywords: &mut Keywords) {
        let name = keywords
            .get("discriminator")
            .and_then(|&discriminator| loader.field(discriminator, "propertyName"));
        let (Some(name), Some(list)) = (name, keywords.get_mut("anyOf")) else { return };
        let mut branches = loader.items(*list);
        for branch in &mut branches {
            let mut own = self.keywords(loader, *branch);
            let mut names = own.get("required").map(|&names| loader.items(names)).unwrap_or_default();
            let is_required = names.iter().any(|&other| loader.node(other).is_same_json(loader.node(name)));
            if loader.node(*branch).is_object() && !is_required {
                names.push(name);
                own.insert("required".to_owned(), loader.tree.derive_array(&names, *branch));
                *branch = loader.derive_keywords(&own, *branch);
            }
        }
        *list = loader.tree.derive_array(&branches, *list);
    }
}

impl Loader {
    /// The value with the type of its field. A bound becomes a float, so that `1` is served as `1.0`.
    fn coerced(&mut self, value: NodeId, shape: Shape) -> NodeId {
        let node = self.node(value);
        let coerced = match shape {
            Shape::Flag | Shape::OrFlag(_) => lax_flag(node).map(|flag| (Kind::Boolean, flag.to_string())),
            Shape::Number | Shape::Positive => lax_number(node)
                .and_then(serde_json::Number::from_f64)
                .map(|number| (Kind::Number, number.to_string())),
            Shape::Count
                if node.as_f64().is_none() || node.scalar().is_some_and(|text| text.contains('.')) =>
            {
                lax_number(node)
                    .filter(|count| count.is_finite())
                    .map(|count| (Kind::Number, count.to_string()))
            }
            _ => None,
        };
        match coerced {
            Some((kind, text)) if node.kind() != kind || node.scalar() != Some(&text) => {
                self.tree.derive_scalar(kind, &text, value)
            }
            _ => value,
        }
    }

    fn allow_null(&mut self, keywords: &mut Keywords) {
        let Some(&flag) = keywords.get("nullable").filter(|&&flag| self.node(flag).is_true()) else { return };
        let null_name = self.tree.derive_string("null", flag);
        let null_schema = self.tree.derive_object(&[("type", null_name)], flag);
        if let Some(name) = keywords.get_mut("type") {
            if self.node(*name).kind() == Kind::String {
                *name = self.tree.derive_array(&[*name, null_name], *name);
            }
        } else if let Some(list) = keywords.shift_remove("oneOf").or(keywords.get("anyOf").copied()) {
            keywords.insert("anyOf".to_owned(), self.extended(list, null_schema));
        } else if let Some(list) = keywords.shift_remove("allOf") {
            let all = self.tree.derive_object(&[("allOf", list)], list);
            keywords.insert("anyOf".to_owned(), self.tree.derive_array(&[all, null_schema], list));
        }
        if let Some(values) = keywords.get_mut("enum")
            && self.node(*values).items().all(|value| value.kind() != Kind::Null)
        {
            let null = self.tree.derive_scalar(Kind::Null, "null", flag);
            *values = self.extended(*values, null);
        }
    }

    /// Before 3.1, an exclusive bound is written as `minimum: 0` with `exclusiveMinimum: true`.
    fn move_exclusive_bounds(&self, keywords: &mut Keywords) {
        for (exclusive, bound) in BOUNDS {
            let flag = keywords.get(exclusive).map(|&flag| self.node(flag));
            let Some(flag) = flag.filter(|flag| flag.kind() == Kind::Boolean) else { continue };
            keywords.shift_remove(exclusive);
            if flag.is_true()
                && let Some(value) = keywords.shift_remove(bound)
            {
                keywords.insert(exclusive.to_owned(), value);
            }
        }
    }

    fn extended(&mut self, list: NodeId, item: NodeId) -> NodeId {
        let mut items = self.items(list);
        items.push(item);
        self.tree.derive_array(&items, list)
    }

    /// A schema that has only this combinator. There must be at least one branch.
    pub(super) fn combined(&mut self, combinator: &str, branches: &[NodeId]) -> NodeId {
        let list = self.tree.derive_array(branches, branches[0]);
        self.tree.derive_object(&[(combinator, list)], branches[0])
    }

    /// The description, unless it is empty.
    pub(super) fn description_in(&self, keywords: &Keywords) -> Option<Node<'_>> {
        keywords.get("description").map(|&text| self.node(text)).filter(|text| text.as_str() != Some(""))
    }

    /// `place` is used if there is no description yet.
    pub(super) fn append_to_description(&mut self, keywords: &mut Keywords, note: &str, place: NodeId) {
        let (text, place) = match self.description_in(keywords) {
            Some(own) => (format!("{} {note}", own.scalar().unwrap_or_default()), own.id()),
            None => (note.to_owned(), place),
        };
        keywords.insert("description".to_owned(), self.tree.derive_string(&text, place));
    }
}
