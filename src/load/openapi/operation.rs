//! An operation's name, description and result.

use super::{Converter, schema::Side};
use crate::text::words::{is_blank, portable_name};
use crate::{
    document::{Error, Node, NodeId},
    model::{Mode, Owner, SchemaRoot, ToolData},
};

/// What a response counts for against the size limit, besides its schema.
const RESPONSE_BYTES: usize = 64;

impl Converter {
    /// `items` is the path item, and those that it refers to.
    pub(super) fn convert_operation(
        &mut self,
        method: &str,
        path: &str,
        operation: NodeId,
        items: &[NodeId],
    ) -> Result<(), Error> {
        self.owner = Owner::Tool(self.tools.len());
        let operation = self.follow(operation)?.unwrap_or(operation);
        let name = self.name(method, path, operation)?;
        let description = self.description(operation, items)?;
        let (input, flat_body) = self.input_schema(path, operation, items)?;
        self.tool_uses.push(std::mem::take(&mut self.uses));
        let output = self.output_schema(operation)?;
        self.convert_pending(Side::Output)?;
        self.convert_pending(Side::Input)?;
        self.tools.push(ToolData {
            node: operation,
            name: Some(name),
            description,
            input: Some(SchemaRoot::new(input)),
            flat_body: flat_body.map(Box::new),
            output: output.map(SchemaRoot::new),
            mode: Mode::Plain,
            tokens: 0,
        });
        Ok(())
    }

    fn name(&mut self, method: &str, path: &str, operation: NodeId) -> Result<NodeId, Error> {
        let id = self.field(operation, "operationId");
        let written = id.and_then(|id| self.node(id).scalar()).unwrap_or_default().to_owned();
        let repaired = portable_name(&written);
        let wanted = if repaired.is_empty() { portable_name(&format!("{method} {path}")) } else { repaired };
        let unique = self.tool_names.claim(&wanted);
        // A converter numbers the clashes that it caused. One that the author wrote is a finding.
        let name = if wanted == written { wanted } else { unique };
        self.charge(name.len(), operation)?;
        Ok(self.tree.derive_string(&name, id.unwrap_or(operation)))
    }

    fn description(&mut self, operation: NodeId, items: &[NodeId]) -> Result<Option<NodeId>, Error> {
        let texts = |&holder: &NodeId| -> Vec<Node<'_>> {
            let fields = ["summary", "description"].into_iter().filter_map(|key| self.node(holder).get(key));
            fields.filter(|node| node.as_str().is_some_and(|text| !is_blank(text))).collect()
        };
        let Some(parts) = [operation].iter().chain(items).map(texts).find(|parts| !parts.is_empty()) else {
            return Ok(None);
        };
        let place = parts[parts.len() - 1].id();
        let text = match parts.iter().filter_map(|part| part.as_str()).map(str::trim).collect::<Vec<&str>>()[..]
        {
            [summary, description] if description.starts_with(summary.trim_end_matches('.')) => {
                description.to_owned()
            }
            ref texts => texts.join("\n\n"),
        };
        self.charge(text.len(), place)?;
        Ok(Some(self.tree.derive_string(&text, place)))
    }

    /// The schema of the first successful response. The others are converted to check their references.
    fn output_schema(&mut self, operation: NodeId) -> Result<Option<NodeId>, Error> {
        let mut responses =
            self.field(operation, "responses").map(|responses| self.entries(responses)).unwrap_or_default();
        responses.retain(|(status, _)| !status.starts_with("x-"));
        responses.sort_unstable();
        self.charge(responses.len() * RESPONSE_BYTES, operation)?;
        let mut successes: Vec<Option<NodeId>> = Vec::new();
        for (status, response) in responses {
            let written =
                self.follow(response)?.map(|response| self.payload_schema(response)).transpose()?.flatten();
            let schema = written.map(|schema| self.convert_schema(schema, Side::Output)).transpose()?;
            successes.extend(status.starts_with('2').then_some(schema));
        }
        Ok(successes.first().copied().flatten())
    }

    /// The schema of a parameter, body or response: its own, or that of its media type, JSON for choice.
    pub(super) fn payload_schema(&mut self, holder: NodeId) -> Result<Option<NodeId>, Error> {
        if let Some(schema) = self.field(holder, "schema") {
            return Ok(Some(schema));
        }
        let preference = |media_type: &str| {
            ["application/json", "json", "form", ""].iter().position(|part| media_type.contains(part))
        };
        let media =
            self.node(holder).entries_at("content").min_by_key(|&(media_type, _)| preference(media_type));
        let Some(media) = media.map(|(_, media)| media.id()) else { return Ok(None) };
        Ok(self
            .follow(media)?
            .and_then(|media| self.field(media, "schema").or(self.field(media, "itemSchema"))))
    }
}
