//! Converts one operation into a tool.

use super::{
    Loader,
    converters::Conversion,
    paths::{Chosen, Listed},
    schema::Side,
};
use crate::{
    document::Error,
    model::{Mode, Operation, Owner, SchemaRoot, ServedInput, ToolData, api_fields::ApiKind},
};

impl Loader {
    pub(super) fn convert_operation(
        &mut self,
        conversion: &mut dyn Conversion,
        chosen: Chosen,
    ) -> Result<(), Error> {
        let Chosen { operation: listed, name, description } = chosen;
        let operation = listed.node;
        self.owner = Owner::Tool(self.tools.len());
        let description = match description {
            Some(marked) => Some(self.keep_as_written(marked)?),
            None => conversion.description(self, &listed)?,
        };
        self.record_object(ApiKind::Operation, operation);
        let input = conversion.input(self, &listed)?;
        let Listed { route, items, .. } = listed;
        self.tool_uses.push(std::mem::take(&mut self.uses));
        let body = input.body.map(|body| self.request_body(conversion, body)).transpose()?;
        let (successes, output) = self.responses(operation)?;
        let servers = [operation].iter().chain(&items).find_map(|&holder| {
            self.field(holder, "servers").filter(|&list| self.node(list).items().len() > 0)
        });
        let call = Operation {
            route,
            renaming: name.renaming,
            served_input: input.served.map(|schema| ServedInput { schema, is_inlined: false }),
            servers,
            arguments: input.arguments,
            reserved_headers: input.reserved_headers,
            body,
            successes,
        };
        self.convert_pending(conversion, Side::Output)?;
        self.convert_pending(conversion, Side::Input)?;
        self.tools.push(ToolData {
            node: operation,
            name: Some(name.node),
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
}
