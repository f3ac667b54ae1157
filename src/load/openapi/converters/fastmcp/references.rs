//! Follows `$ref` as far as FastMCP does, and lists the components that it puts under a tool's `$defs`.

use super::{
    FastMcp,
    fields::{Model, Version},
    refusals::is_valid_schema,
};
use crate::{
    document::{Error, Node, NodeId},
    load::openapi::{Loader, MAX_CHAIN_LENGTH, schema::KEYWORD_BYTES},
    model::{
        Effect,
        reference::{self, Unresolved},
        subschemas::subschemas,
    },
    text::display::code,
};

const COMPONENTS: &str = "#/components/schemas/";

/// What FastMCP makes of the outermost schema of a parameter, a body or a component.
pub(super) enum Outermost {
    Schema(NodeId),
    /// The reference leads to something that FastMCP takes for an empty schema.
    Emptied,
    Missing,
}

/// FastMCP decodes no escapes when it looks up a parameter, a body or their outermost schema.
fn has_escapes(reference: &str) -> bool {
    reference.contains('%') || reference.contains("~0") || reference.contains("~1")
}

/// The component that a reference points at or into.
pub(super) fn component_of<'a>(components: Node<'a>, reference: &str) -> Option<Node<'a>> {
    let (_, pointer) = reference::split(reference);
    let name = pointer.strip_prefix(&COMPONENTS[1..])?.split('/').next()?;
    components.at_pointer(&format!("/{name}"))
}

impl FastMcp {
    /// Pydantic takes an object with `$ref` for whichever of a reference and a schema has more of its fields.
    pub(super) fn is_reference(&self, object: Node<'_>) -> bool {
        if object.str_at("$ref").is_none() {
            return false;
        }
        let reference_fields = Model::Reference.fields(self.version).filter(|(field, ..)| object.has(field));
        self.count_schema_fields(object) <= reference_fields.count() || !is_valid_schema(object, self.version)
    }

    fn count_schema_fields(&self, schema: Node<'_>) -> usize {
        let own = Model::Schema.fields(self.version).filter(|(field, ..)| schema.has(field)).count();
        let inner = subschemas(schema)
            .map(|(.., inner)| self.count_schema_fields(inner).max(usize::from(inner.has("$ref"))));
        own + inner.sum::<usize>()
    }

    /// Whether FastMCP finds the parameter or the request body that is used here. If not, the loss is recorded.
    pub(super) fn finds(&self, loader: &mut Loader, written: NodeId, section: &str, what: &str) -> bool {
        let Some(reference) = loader.node(written).get("$ref") else { return true };
        let (node, text) = (reference.id(), reference.as_str().unwrap_or_default().to_owned());
        if self.needs_bundling
            || (text.starts_with(&format!("#/components/{section}/")) && !has_escapes(&text))
        {
            return true;
        }
        let message = format!("FastMCP cannot follow {}, so it leaves out {what}", code(&text));
        let help = "Move the definition under `components`, with a name that needs no escapes, and refer to it there.";
        loader.record_loss(Effect::LostInput, node, &text, message, help);
        false
    }

    /// Replaces a reference with its target, and so drops the keywords beside the `$ref`.
    pub(super) fn outermost(&self, loader: &mut Loader, written: NodeId) -> Result<Outermost, Error> {
        let mut schema = written;
        for _ in 0..MAX_CHAIN_LENGTH {
            let node = loader.node(schema);
            // From 3.1, a component is always a schema, even if it has nothing but a `$ref`.
            let is_component = node.parent().map(Node::id) == self.components;
            if !self.is_reference(node) || (is_component && self.version == Version::V31) {
                return Ok(Outermost::Schema(schema));
            }
            let text = node.str_at("$ref").unwrap_or_default().to_owned();
            let Some(target) = loader.target(schema)? else { return Ok(Outermost::Missing) };
            // FastMCP's models have another name for the field `schema`.
            let passes_schema_field =
                !text.starts_with(COMPONENTS) && text.split('/').any(|step| step == "schema");
            if !self.needs_bundling && (has_escapes(&text) || passes_schema_field) {
                record_lost_schema(loader, schema, &text);
                let is_emptied = !has_escapes(&text) && text.ends_with("/schema");
                return Ok(if is_emptied { Outermost::Emptied } else { Outermost::Missing });
            }
            schema = target;
        }
        loader.record_broken(written, Unresolved::Loop);
        Ok(Outermost::Missing)
    }

    /// Whether a `$ref` inside a schema still leads to its target once that is under `$defs`, where each `oneOf` has
    /// become an `anyOf`.
    fn survives(&self, reference: &str) -> bool {
        self.needs_bundling || (reference.starts_with(COMPONENTS) && !reference.contains("/oneOf/"))
    }

    /// The target of a schema's `$ref`, if FastMCP has it among the components. It records no fault.
    pub(super) fn component_target(
        &self,
        loader: &mut Loader,
        schema: NodeId,
    ) -> Result<Option<NodeId>, Error> {
        let Some(reference) = loader.node(schema).get("$ref").map(Node::written) else { return Ok(None) };
        let holder =
            reference.parent().filter(|_| reference.as_str().is_some_and(|text| self.survives(text)));
        let Some(holder) = holder.map(Node::id) else { return Ok(None) };
        let target = loader.files.resolve(&mut loader.tree, holder)?.ok();
        target.inspect(|&target| loader.record_reached(target));
        Ok(target)
    }

    /// Rewrites the value of a `$ref` to point into `$defs`. One that FastMCP cannot follow stays as it is.
    pub(super) fn convert_reference(&self, loader: &mut Loader, reference: NodeId) -> Result<NodeId, Error> {
        let node = loader.node(reference);
        let (Some(text), Some(holder), false) = (node.as_str(), node.parent(), node.is_derived()) else {
            return Ok(reference);
        };
        let (text, holder) = (text.to_owned(), holder.id());
        match loader.target(holder)? {
            Some(target) if self.survives(&text) => {
                let index = loader.inputs.index_of(loader.tree.node(target));
                loader.uses.listed.push(index);
                return Ok(refer_to(loader, index, reference));
            }
            Some(_) => record_lost_schema(loader, holder, &text),
            None => {}
        }
        loader.uses.has_dangling_reference = true;
        Ok(reference)
    }

    /// Lists under `$defs` each component that the schema names, even in a part that is then dropped, such as a
    /// `readOnly` property.
    pub(super) fn list_named_definitions(
        &mut self,
        loader: &mut Loader,
        schema: NodeId,
    ) -> Result<(), Error> {
        let Some(components) = self.components.map(|components| loader.tree.node(components)) else {
            return Ok(());
        };
        if !self.named_definitions.contains_key(&schema) {
            let mut named: Vec<Node<'_>> = Vec::new();
            for part in loader.tree.node(schema).descendants() {
                named.extend(part.str_at("$ref").and_then(|text| component_of(components, text)));
                if let Some(discriminator) = part.get("discriminator") {
                    named.extend(
                        self.subtypes(discriminator).into_iter().map(|(_, subtype)| part.with_id(subtype)),
                    );
                }
            }
            let indexes: Vec<usize> =
                named.into_iter().map(|target| loader.inputs.index_of(target)).collect();
            self.named_definitions.insert(schema, indexes);
        }
        let indexes = &self.named_definitions[&schema];
        loader.uses.listed.extend(indexes);
        loader.count_bytes(KEYWORD_BYTES * indexes.len(), schema)
    }
}

/// The value of a `$ref` to the definition with this index.
pub(super) fn refer_to(loader: &mut Loader, index: usize, place: NodeId) -> NodeId {
    loader.uses.reached.push(index);
    loader.tree.derive_string(&format!("#/$defs/{}", loader.inputs.name(index)), place)
}

fn record_lost_schema(loader: &mut Loader, holder: NodeId, reference: &str) {
    let message =
        format!("FastMCP cannot follow {}, so the tool lacks what is defined there", code(reference));
    let help = "Move the schema under `components/schemas`, with a name that needs no escapes, and refer to it there.";
    let node = loader.field(holder, "$ref").unwrap_or(holder);
    // The references into one union have one cause.
    let cause = reference.split_inclusive("/oneOf/").next().unwrap_or(reference);
    loader.record_loss(Effect::LostInput, node, cause, message, help);
}
