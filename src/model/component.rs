//! A schema that the operations of an OpenAPI document share.

use std::sync::Arc;

use roaring::RoaringBitmap;

use super::{Schema, Server, Tool};
use crate::document::NodeId;

/// A component is stored once, and counts as part of every tool that reaches it.
pub(crate) struct Component {
    /// The name starts with an ASCII letter or digit. `DefinitionsCost` relies on that.
    pub(crate) name: String,
    pub(crate) schema: NodeId,
    /// The indexes of the tools whose input refers to the component, directly or through other components.
    pub(crate) reached_by: Arc<RoaringBitmap>,
    /// The tools that have the component in their `$defs`, unless their references are inlined. A converter may list
    /// a component that the tool does not use.
    pub(crate) listed_by: Arc<RoaringBitmap>,
}

impl Component {
    /// The first tool that reaches the component, and the component's schema.
    pub(crate) fn view<'a>(&self, server: &'a Server) -> Option<(Tool<'a>, Schema<'a>)> {
        let tool = server.tool(self.reached_by.min()? as usize);
        Some((tool, tool.input_schema()?.with_node(server.node(self.schema))))
    }
}
