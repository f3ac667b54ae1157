//! Gives a schema that has a `discriminator` the properties of all its subtypes, as optional ones.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    FastMcp, Keywords,
    references::{Outermost, component_of, refer_to},
};
use crate::{
    document::{Error, Node, NodeId},
    load::openapi::{Loader, schema::KEYWORD_BYTES},
};

/// A subtype's schema for a property is compared with at most this many others, to leave out a repeat.
const MAX_COMPARED_SCHEMAS: usize = 256;

/// For each component, the components whose `allOf` extends it.
pub(super) fn extended_by(components: Node<'_>) -> FxHashMap<NodeId, Vec<NodeId>> {
    let mut children: FxHashMap<NodeId, Vec<NodeId>> = FxHashMap::default();
    for (_, child) in components.entries() {
        let references = child.items_at("allOf").filter_map(|member| member.str_at("$ref"));
        let parents = references.filter_map(|reference| whole_component(components, reference));
        for parent in parents.filter(|parent| parent.id() != child.id()) {
            children.entry(parent.id()).or_default().push(child.id());
        }
    }
    children
}

/// The component that a reference, or a bare name in a `mapping`, stands for.
fn whole_component<'a>(components: Node<'a>, target: &str) -> Option<Node<'a>> {
    match target.matches('/').count() {
        0 => components.get(target),
        3 => component_of(components, target),
        _ => None,
    }
}

/// The text as Python's `repr` quotes it.
fn python_quoted(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\");
    if text.contains('\'') && !text.contains('"') {
        format!("\"{escaped}\"")
    } else {
        format!("'{}'", escaped.replace('\'', "\\'"))
    }
}

impl FastMcp {
    /// Each value of the discriminator with its subtype. A component that extends the discriminator's schema is
    /// selected by its own name, unless the `mapping` has it.
    pub(super) fn subtypes(&self, discriminator: Node<'_>) -> IndexMap<String, NodeId> {
        let mut subtypes: IndexMap<String, NodeId> = IndexMap::new();
        let components = self.components.filter(|_| discriminator.str_at("propertyName").is_some());
        let Some(components) = components.map(|components| discriminator.with_id(components)) else {
            return subtypes;
        };
        for (value, target) in discriminator.entries_at("mapping") {
            let subtype = target.as_str().and_then(|target| whole_component(components, target));
            subtypes.extend(subtype.map(|subtype| (value.to_owned(), subtype.id())));
        }
        let mapped: FxHashSet<NodeId> = subtypes.values().copied().collect();
        let children = discriminator.parent().and_then(|parent| self.extended_by.get(&parent.id()));
        for &child in children.into_iter().flatten().filter(|child| !mapped.contains(child)) {
            subtypes
                .entry(discriminator.with_id(child).key().unwrap_or_default().to_owned())
                .or_insert(child);
        }
        subtypes
    }

    /// Adds the subtypes' properties, and lists them in the description of the discriminating property.
    pub(super) fn add_subtypes(&self, loader: &mut Loader, keywords: &mut Keywords) -> Result<(), Error> {
        let Some(&discriminator) = keywords.get("discriminator") else { return Ok(()) };
        let subtypes = self.subtypes(loader.node(discriminator));
        if subtypes.is_empty() {
            return Ok(());
        }
        let own = keywords.get("properties").map(|&table| loader.entries(table));
        let mut properties: Keywords = own.into_iter().flatten().collect();
        let mut alternatives: IndexMap<String, Vec<NodeId>> = IndexMap::new();
        let mut variants: Vec<String> = Vec::new();
        for (value, &subtype) in &subtypes {
            let mut names: IndexSet<String> = IndexSet::new();
            for (name, schema) in self.member_properties(loader, subtype)? {
                if properties.contains_key(&name) {
                    continue;
                }
                let schemas = alternatives.entry(name.clone()).or_default();
                let is_same = |&other: &NodeId| loader.node(other).is_same_json(loader.node(schema));
                if !schemas.iter().take(MAX_COMPARED_SCHEMAS).any(is_same) {
                    schemas.push(schema);
                }
                names.insert(name);
            }
            if !names.is_empty() {
                variants.push(format!("{} uses {}", python_quoted(value), Vec::from_iter(names).join(", ")));
            }
        }
        for (name, schemas) in alternatives {
            properties.insert(
                name,
                if schemas.len() == 1 { schemas[0] } else { loader.combined("anyOf", &schemas) },
            );
        }
        let values: Vec<String> = subtypes.keys().map(|value| python_quoted(value)).collect();
        let mut note = format!("Selects the variant. Accepted values: {}.", values.join(", "));
        if !variants.is_empty() {
            note +=
                &format!(" {}. Send only the fields belonging to the selected variant.", variants.join("; "));
        }
        let tag_name = loader.node(discriminator).str_at("propertyName").unwrap_or_default().to_owned();
        let tag = properties.get(&tag_name).copied();
        let mut tag_keywords = match tag {
            Some(tag) => self.keywords(loader, tag),
            None => Keywords::from([("type".to_owned(), loader.tree.derive_string("string", discriminator))]),
        };
        loader.append_to_description(&mut tag_keywords, &note, discriminator);
        properties.insert(tag_name, loader.derive_keywords(&tag_keywords, tag.unwrap_or(discriminator)));
        let place = keywords.get("properties").copied().unwrap_or(discriminator);
        keywords.insert("properties".to_owned(), loader.derive_keywords(&properties, place));
        keywords.shift_remove("discriminator");
        Ok(())
    }

    /// The properties of all the schema's members, in order and with repeats.
    pub(super) fn member_properties(
        &self,
        loader: &mut Loader,
        schema: NodeId,
    ) -> Result<Vec<(String, NodeId)>, Error> {
        let mut properties: Vec<(String, NodeId)> = Vec::new();
        for member in self.members(loader, schema)? {
            properties.extend(
                loader.field(member, "properties").into_iter().flat_map(|table| loader.entries(table)),
            );
        }
        loader.count_bytes(properties.iter().map(|(name, _)| KEYWORD_BYTES + name.len()).sum(), schema)?;
        Ok(properties)
    }

    /// A component gains its subtypes' properties, unless it is a union of them already.
    pub(super) fn convert_definition(
        &mut self,
        loader: &mut Loader,
        written: NodeId,
    ) -> Result<NodeId, Error> {
        let schema = match self.outermost(loader, written)? {
            Outermost::Schema(schema) => schema,
            Outermost::Emptied | Outermost::Missing => {
                return Ok(loader.derive_keywords(&Keywords::new(), written));
            }
        };
        if !loader.node(schema).is_object() {
            return loader.keep_as_written(schema);
        }
        self.list_named_definitions(loader, schema)?;
        let mut keywords = self.keywords(loader, schema);
        if self.base(loader, schema).is_some() {
            self.add_subtypes(loader, &mut keywords)?;
        }
        if let Some(list) = keywords.get_mut("allOf").filter(|list| loader.node(**list).is_array()) {
            let members = loader.items(*list).into_iter().map(|member| self.extending_base(loader, member));
            let members: Vec<NodeId> = members.collect::<Result<_, _>>()?;
            *list = loader.tree.derive_array(&members, *list);
        }
        self.convert_keywords(loader, keywords, schema, &[])
    }

    /// Points a member of a subtype's `allOf` at the parent's base, so that it does not inherit the other subtypes.
    fn extending_base(&mut self, loader: &mut Loader, member: NodeId) -> Result<NodeId, Error> {
        let parent = self.component_target(loader, member)?;
        let Some(base) = parent.and_then(|parent| self.base(loader, parent)) else { return Ok(member) };
        let mut keywords = self.keywords(loader, member);
        keywords["$ref"] = refer_to(loader, base, keywords["$ref"]);
        Ok(loader.derive_keywords(&keywords, member))
    }

    /// For a component that gains its subtypes' properties, lists the definition without them and returns its index.
    fn base(&mut self, loader: &mut Loader, component: NodeId) -> Option<usize> {
        if !self.bases.contains_key(&component) {
            let node = loader.node(component);
            let is_component = node.parent().map(Node::id) == self.components;
            if !is_component || node.has("oneOf") || node.has("anyOf") {
                return None;
            }
            self.subtypes(node.get("discriminator")?).first()?;
            let name = format!("{}Base", node.key()?);
            let mut keywords = self.keywords(loader, component);
            keywords.shift_remove("discriminator");
            let schema = loader.derive_keywords(&keywords, component);
            self.bases.insert(component, loader.inputs.add(&name, schema));
        }
        let index = self.bases[&component];
        loader.uses.listed.push(index);
        Some(index)
    }
}
