//! Turns OpenAPI's schemas into JSON Schema. A `$ref` is rewritten to `$defs`, and never expanded.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Loader,
    converters::Conversion,
    keywords,
    naming::{UniqueNames, definition_name},
};
use crate::{
    document::{Error, Kind, Node, NodeId},
    model::{
        Owner, Payload, SchemaRoot, ToolData,
        api_fields::ApiKind,
        reference::{Unresolved, last_segment},
        subschemas::{Holds, holds},
    },
};

/// Roughly how much memory a keyword takes, on top of its text.
pub(super) const KEYWORD_BYTES: usize = 16;
/// `properties: {$ref: …}` is not valid JSON Schema, but bundlers allow it. Such a reference has to be
/// expanded in place, so only this many may be nested.
const MAX_FOLLOWED_PROPERTIES: usize = 4;
/// How many schemas behind a property's `$ref` and `allOf` are searched for `readOnly` or `writeOnly`.
const MAX_FLAG_HOLDERS: usize = 8;

/// A schema is converted once for each side, because `readOnly` and `writeOnly` make the two results differ.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Input,
    Output,
}

pub(super) struct Definition {
    pub(super) name: String,
    /// The written schema while the definition is pending, and the converted schema afterwards.
    pub(super) schema: NodeId,
    pub(super) uses: Uses,
}

/// What a tool's input or a definition refers to directly. Each number is the index of a definition.
#[derive(Default)]
pub(super) struct Uses {
    /// The definitions that the rules reach from it.
    pub(super) reached: Vec<usize>,
    /// The definitions that the converter puts under `$defs` for it.
    pub(super) listed: Vec<usize>,
    /// Whether it has a `$ref` that leads nowhere in the tool, which keeps a converter from inlining the others.
    pub(super) has_dangling_reference: bool,
}

#[derive(Default)]
pub(super) struct Definitions {
    entries: Vec<Definition>,
    by_node: FxHashMap<NodeId, usize>,
    names: UniqueNames,
    /// How many entries have been converted. The entries after them are pending.
    converted: usize,
}

impl Definitions {
    pub(super) fn into_entries(self) -> Vec<Definition> {
        self.entries
    }

    pub(super) fn name(&self, index: usize) -> &str {
        &self.entries[index].name
    }

    /// Adds a definition that the document does not have.
    pub(super) fn add(&mut self, name: &str, schema: NodeId) -> usize {
        let name = self.names.claim(&definition_name(name));
        self.entries.push(Definition { name, schema, uses: Uses::default() });
        self.entries.len() - 1
    }

    /// The index of the definition for this schema. A new definition is named after the schema's nearest key,
    /// or else after its file.
    pub(super) fn index_of(&mut self, target: Node<'_>) -> usize {
        if let Some(&index) = self.by_node.get(&target.id()) {
            return index;
        }
        let file = last_segment(&target.home().source().name);
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        let index = self.add(target.ancestors().find_map(Node::key).unwrap_or(stem), target.id());
        self.by_node.insert(target.id(), index);
        index
    }
}

impl Loader {
    pub(super) fn convert_schema(&mut self, schema: NodeId, side: Side) -> Result<NodeId, Error> {
        let node = self.node(schema);
        if node.is_array() {
            let branches: Vec<NodeId> = node.items().map(Node::id).collect();
            let branches: Vec<NodeId> = branches
                .into_iter()
                .map(|branch| self.convert_schema(branch, side))
                .collect::<Result<_, _>>()?;
            self.count_bytes(KEYWORD_BYTES * branches.len(), schema)?;
            Ok(self.tree.derive_array(&branches, schema))
        } else if node.is_object() {
            self.convert_keywords(self.entries(schema), side, schema)
        } else {
            self.keep_as_written(schema)
        }
    }

    pub(super) fn convert_keywords(
        &mut self,
        written: Vec<(String, NodeId)>,
        side: Side,
        place: NodeId,
    ) -> Result<NodeId, Error> {
        self.count_bytes(written.iter().map(|(keyword, _)| KEYWORD_BYTES + keyword.len()).sum(), place)?;
        // `modernise` drops `nullable`, so record a value of the wrong type here for a rule to report.
        let is_invalid_flag = |(keyword, value): &&(String, NodeId)| {
            matches!(keyword.as_str(), "nullable" | "x-nullable") && self.node(*value).kind() != Kind::Boolean
        };
        if let Some((_, flag)) = written.iter().find(is_invalid_flag)
            && let Some(holder) = self.node(*flag).parent()
        {
            self.record_object(ApiKind::Schema, holder.id());
        }
        let mut converted = keywords::modernise(&mut self.tree, written);
        let mut left_out: FxHashSet<String> = FxHashSet::default();
        for (keyword, value) in &mut converted {
            *value = match holds(keyword) {
                Some(Holds::Schemas) => self.convert_schema(*value, side)?,
                Some(Holds::NamedSchemas) if self.node(*value).is_object() => {
                    let properties = self.convert_properties(*value, side)?;
                    let kept = self.tree.derive_object(&properties, *value);
                    let names = self.node(*value).entries().map(|(name, _)| name);
                    left_out.extend(names.filter(|name| !self.node(kept).has(name)).map(str::to_owned));
                    kept
                }
                None if keyword == "$ref" => self.convert_reference(*value, side)?,
                _ => self.keep_as_written(*value)?,
            };
        }
        if !left_out.is_empty()
            && let Some((_, required)) = converted.iter_mut().find(|(keyword, _)| keyword == "required")
        {
            let is_kept = |name: &Node<'_>| name.as_str().is_none_or(|name| !left_out.contains(name));
            let names: Vec<NodeId> = self.node(*required).items().filter(is_kept).map(Node::id).collect();
            *required = self.tree.derive_array(&names, *required);
        }
        Ok(self.tree.derive_object(&converted, place))
    }

    /// Converts each property. The input leaves out the `readOnly` properties, and the output leaves out the
    /// `writeOnly` ones.
    pub(super) fn convert_properties(
        &mut self,
        properties: NodeId,
        side: Side,
    ) -> Result<Vec<(String, NodeId)>, Error> {
        let other_side_only = if side == Side::Input { "readOnly" } else { "writeOnly" };
        let mut converted: Vec<(String, NodeId)> = Vec::new();
        let Some(target) = self.follow(properties)? else { return Ok(converted) };
        let outer_depth = self.followed_properties.len();
        if target != properties {
            if outer_depth == MAX_FOLLOWED_PROPERTIES || self.followed_properties.contains(&target) {
                self.record_broken(properties, Unresolved::Loop);
                return Ok(converted);
            }
            self.followed_properties.push(target);
        }
        for (name, schema) in self.entries(target) {
            self.count_bytes(KEYWORD_BYTES + name.len(), schema)?;
            if !self.is_flagged(schema, other_side_only)? {
                converted.push((name, self.convert_schema(schema, side)?));
            }
        }
        self.followed_properties.truncate(outer_depth);
        Ok(converted)
    }

    /// Whether the keyword is true here, or behind `$ref` or `allOf`.
    fn is_flagged(&mut self, schema: NodeId, keyword: &str) -> Result<bool, Error> {
        let mut pending = vec![schema];
        for _ in 0..MAX_FLAG_HOLDERS {
            let Some(next) = pending.pop() else { break };
            let node = self.node(next);
            if let Some(flag) = node.get(keyword) {
                return Ok(flag.is_true());
            }
            pending.extend(node.items_at("allOf").take(MAX_FLAG_HOLDERS).map(Node::id));
            if node.str_at("$ref").is_some()
                && let Ok(target) = self.files.resolve(&mut self.tree, next)?
            {
                pending.push(target);
            }
        }
        Ok(false)
    }

    /// Rewrites a reference to point into `$defs`. A broken reference stays as it is written.
    fn convert_reference(&mut self, reference: NodeId, side: Side) -> Result<NodeId, Error> {
        let node = self.node(reference);
        if node.kind() != Kind::String {
            return Ok(reference);
        }
        let Some(holder) = node.ancestors().nth(1).map(Node::id) else { return Ok(reference) };
        let Some(target) = self.target(holder)? else { return Ok(reference) };
        let definitions = if side == Side::Input { &mut self.inputs } else { &mut self.outputs };
        let index = definitions.index_of(self.tree.node(target));
        if side == Side::Input {
            self.uses.reached.push(index);
            self.uses.listed.push(index);
        }
        Ok(self.tree.derive_string(&format!("#/$defs/{}", definitions.entries[index].name), reference))
    }

    /// Converts the pending definitions, including any that are first reached while doing so.
    pub(super) fn convert_pending(
        &mut self,
        conversion: &mut dyn Conversion,
        side: Side,
    ) -> Result<(), Error> {
        loop {
            let definitions = self.definitions(side);
            let index = definitions.converted;
            let Some(written) = definitions.entries.get(index).map(|definition| definition.schema) else {
                return Ok(());
            };
            definitions.converted += 1;
            // The loader does not track which tools use an output definition, so that definition's faults
            // belong to the server.
            self.owner = if side == Side::Input { Owner::Component(index) } else { Owner::Server };
            let schema = match side {
                Side::Input => conversion.definition(self, written)?,
                Side::Output => self.convert_schema(written, side)?,
            };
            let uses = std::mem::take(&mut self.uses);
            let definition = &mut self.definitions(side).entries[index];
            definition.schema = schema;
            definition.uses = uses;
        }
    }

    /// Builds the table of definitions for one side, and makes every tool look up its references there.
    pub(super) fn share_definitions(&mut self, side: Side, place: NodeId) {
        let entries: Vec<(String, NodeId)> =
            self.definitions(side).entries.iter().map(|entry| (entry.name.clone(), entry.schema)).collect();
        let table = self.tree.derive_object(&entries, place);
        for root in self.tools.iter_mut().flat_map(|tool| roots(tool, side)) {
            root.shared_definitions = Some(table);
            root.supports_nullable = true;
        }
    }

    fn definitions(&mut self, side: Side) -> &mut Definitions {
        if side == Side::Input { &mut self.inputs } else { &mut self.outputs }
    }
}

/// Every schema of the tool that was converted for this side.
fn roots(tool: &mut ToolData, side: Side) -> Vec<&mut SchemaRoot> {
    let mut roots: Vec<&mut SchemaRoot> = Vec::new();
    let mut payloads: Vec<&mut Payload> = Vec::new();
    let operation = tool.operation.as_deref_mut();
    if side == Side::Input {
        roots.extend(&mut tool.input);
        roots.extend(tool.flat_body.iter_mut().flat_map(|body| [&mut body.input, &mut body.alone]));
        payloads.extend(operation.and_then(|operation| operation.body.as_mut()));
    } else {
        roots.extend(&mut tool.output);
        let successes = operation.into_iter().flat_map(|operation| &mut operation.successes);
        payloads.extend(successes.map(|(_, response)| response));
    }
    for Payload { schema, variants, .. } in payloads {
        roots.extend(schema.iter_mut().chain(variants.iter_mut().map(|(_, root)| root)));
    }
    roots
}
