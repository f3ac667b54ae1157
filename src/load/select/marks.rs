//! Reads the marks with which generators of MCP servers choose, name and describe an API's operations.

use serde::Deserialize;

use crate::{
    document::{Node, NodeId},
    model::api_fields::flag,
    text::words::is_blank,
};

/// A field of an OpenAPI operation that says whether it becomes a tool.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Mark {
    XMcp,
    XSpeakeasyMcp,
    XInternal,
    Deprecated,
}

impl Mark {
    pub(crate) const ALL: [Self; 4] = [Self::XMcp, Self::XSpeakeasyMcp, Self::XInternal, Self::Deprecated];

    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::XMcp => "x-mcp",
            Self::XSpeakeasyMcp => "x-speakeasy-mcp",
            Self::XInternal => "x-internal",
            Self::Deprecated => "deprecated",
        }
    }

    /// Whether the operation has the mark, and the mark suggests that its tool is left out or renamed. Teams do ship
    /// deprecated operations.
    pub(crate) fn is_meant_for_tools(self, operation: Node<'_>) -> bool {
        match self {
            Self::XMcp | Self::XSpeakeasyMcp => operation.has(self.key()),
            Self::XInternal => self.verdict(operation) == Some(false),
            Self::Deprecated => false,
        }
    }

    /// Whether the mark on this object lets operations in. Returns `None` if it does not say.
    fn verdict(self, holder: Node<'_>) -> Option<bool> {
        let value = holder.get(self.key())?;
        match self {
            Self::XMcp if value.is_object() => flag(value, "enabled"),
            Self::XSpeakeasyMcp if value.is_object() => flag(value, "disabled").map(|is_off| !is_off),
            Self::XMcp | Self::XSpeakeasyMcp => flag(holder, self.key()),
            Self::XInternal | Self::Deprecated => flag(holder, self.key()).map(|is_marked| !is_marked),
        }
    }
}

/// The marks that the user asked for, as one document uses them.
pub(in crate::load) struct Marks<'m> {
    marks: &'m [Mark],
    /// Whether an operation that has no `x-mcp` is chosen.
    x_mcp_default: bool,
}

/// What the marks say of one operation.
pub(in crate::load) struct Marked {
    pub(in crate::load) is_chosen: bool,
    pub(in crate::load) name: Option<NodeId>,
    pub(in crate::load) description: Option<NodeId>,
}

impl<'m> Marks<'m> {
    /// `holders` are all the operations and path items of the document.
    pub(in crate::load) fn new<'n>(
        marks: &'m [Mark],
        document: Node<'_>,
        holders: impl Iterator<Item = Node<'n>>,
    ) -> Self {
        let verdicts: Vec<bool> = holders.filter_map(|holder| Mark::XMcp.verdict(holder)).collect();
        // Generators differ in their default. If the marks only let operations in, the others are meant to stay out.
        let is_opt_in = verdicts.contains(&true) && !verdicts.contains(&false);
        Self { marks, x_mcp_default: Mark::XMcp.verdict(document).unwrap_or(!is_opt_in) }
    }

    /// A mark on the operation outranks one on its path items.
    pub(in crate::load) fn read(&self, operation: Node<'_>, items: &[NodeId]) -> Marked {
        let lets_in = |&mark: &Mark| {
            let mut holders =
                [operation].into_iter().chain(items.iter().map(|&item| operation.with_id(item)));
            let default = mark != Mark::XMcp || self.x_mcp_default;
            holders.find_map(|holder| mark.verdict(holder)).unwrap_or(default)
        };
        let text = |key: &str| {
            let mut texts = self.marks.iter().filter_map(|mark| operation.get(mark.key())?.get(key));
            texts.find(|text| text.as_str().is_some_and(|text| !is_blank(text))).map(Node::id)
        };
        Marked {
            is_chosen: self.marks.iter().all(lets_in),
            name: text("name").or_else(|| text("toolName")),
            description: text("description"),
        }
    }
}
