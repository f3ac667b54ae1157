//! Converts one operation into a tool, and chooses the tool's name and description.

use super::{
    Converter,
    paths::{Chosen, Listed},
    schema::Side,
};
use crate::text::words::{is_blank, portable_name};
use crate::{
    document::{Error, Node, NodeId},
    model::{Mode, Operation, Owner, Route, SchemaRoot, ToolData, api_fields::ApiKind},
};

impl Converter {
    pub(super) fn convert_operation(&mut self, chosen: Chosen) -> Result<(), Error> {
        let Chosen { operation: Listed { route, node: operation, items }, name, description } = chosen;
        self.owner = Owner::Tool(self.tools.len());
        let description = match description {
            Some(marked) => Some(self.keep_as_written(marked)?),
            None => self.description(operation, &items)?,
        };
        self.record_object(ApiKind::Operation, operation);
        let input = self.input(&route.path, operation, &items)?;
        self.tool_uses.push(std::mem::take(&mut self.uses));
        let body = input.body.map(|body| self.request_body(body)).transpose()?;
        let (successes, output) = self.responses(operation)?;
        let servers = [operation].iter().chain(&items).find_map(|&holder| {
            self.field(holder, "servers").filter(|&list| self.node(list).items().len() > 0)
        });
        let call = Operation {
            route,
            servers,
            arguments: input.arguments,
            reserved_headers: input.reserved_headers,
            body,
            successes,
        };
        self.convert_pending(Side::Output)?;
        self.convert_pending(Side::Input)?;
        self.tools.push(ToolData {
            node: operation,
            name: Some(name),
            description,
            input: Some(SchemaRoot::new(input.schema)),
            flat_body: input.flat_body.map(Box::new),
            operation: Some(Box::new(call)),
            output: output.map(SchemaRoot::new),
            mode: Mode::Plain,
            tokens: 0,
            unknowns: Vec::new(),
        });
        Ok(())
    }

    /// `marked` is the name that a mark gives, which takes the place of the `operationId`.
    pub(super) fn name(&mut self, listed: &Listed, marked: Option<NodeId>) -> Result<NodeId, Error> {
        let (operation, Route { method, path, .. }) = (listed.node, &listed.route);
        let method = method.to_lowercase();
        let id = marked.or(self.field(operation, "operationId"));
        let written = id.and_then(|id| self.node(id).scalar()).unwrap_or_default().to_owned();
        let repaired = portable_name(&written);
        let wanted = if repaired.is_empty() { portable_name(&format!("{method} {path}")) } else { repaired };
        let unique = self.tool_names.claim(&wanted);
        // If repairing a name makes it clash, as when `get book` becomes a second `get_book`, a converter
        // adds a number. If the author wrote the same `operationId` twice, the name stays as written, so that
        // a rule can report it.
        let name = if wanted == written { wanted } else { unique };
        self.count_bytes(name.len(), operation)?;
        Ok(self.tree.derive_string(&name, id.unwrap_or(operation)))
    }

    /// Joins the `summary` and `description` of the operation, or else those of its path item. The summary is
    /// left out if the description starts with it.
    fn description(&mut self, operation: NodeId, items: &[NodeId]) -> Result<Option<NodeId>, Error> {
        let texts = |&holder: &NodeId| -> Vec<Node<'_>> {
            let fields = ["summary", "description"].into_iter().filter_map(|key| self.node(holder).get(key));
            fields.filter(|node| node.as_str().is_some_and(|text| !is_blank(text))).collect()
        };
        let Some(parts) = [operation].iter().chain(items).map(texts).find(|parts| !parts.is_empty()) else {
            return Ok(None);
        };
        let place = parts[parts.len() - 1].id();
        let trimmed: Vec<&str> = parts.iter().filter_map(|part| part.as_str()).map(str::trim).collect();
        let text = match trimmed[..] {
            [summary, description] if description.starts_with(summary.trim_end_matches('.')) => {
                description.to_owned()
            }
            _ => trimmed.join("\n\n"),
        };
        self.count_bytes(text.len(), place)?;
        Ok(Some(self.tree.derive_string(&text, place)))
    }
}
