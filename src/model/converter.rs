//! The programs that make tools of an OpenAPI document, and the ways in which they differ.
//! Code outside the loader asks for one of these properties. `load::openapi::converters` does the converting.

use serde::{Deserialize, Serialize};

use super::{Owner, inlining::Extent};
use crate::document::NodeId;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Converter {
    // What converters commonly do.
    #[default]
    Default,
    // `FastMCP.from_openapi`.
    FastMcp,
}

impl Converter {
    /// The subject of a sentence in a message.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Default => "a converter",
            Self::FastMcp => "FastMCP",
        }
    }

    /// Whether this is one real program. Its tools are then exactly what a client gets, so a name that a client refuses
    /// cannot be expected to be repaired on the way.
    pub(crate) fn is_exact(self) -> bool {
        self != Self::Default
    }

    /// Whether a tool's description is only the operation's `description`, if there is one.
    pub(crate) fn drops_summary(self) -> bool {
        self == Self::FastMcp
    }

    /// The length at which the converter cuts a tool's name.
    pub(crate) fn max_name_length(self) -> Option<usize> {
        (self == Self::FastMcp).then_some(56)
    }

    /// How large an input schema may become for the converter to inline its references. It is `None` for a converter
    /// that never inlines.
    pub(crate) fn max_inlined(self) -> Option<Extent> {
        (self == Self::FastMcp).then_some(Extent { nodes: 100_000, depth: 128, text_bytes: 5_000_000 })
    }
}

/// Something in a document that the chosen converter cannot take.
pub(crate) struct ConversionFault {
    pub(crate) effect: Effect,
    pub(crate) node: NodeId,
    pub(crate) owner: Owner,
    /// Identifies the fault among those of its owner, whatever the wording.
    pub(crate) path: String,
    pub(crate) message: String,
    pub(crate) help: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effect {
    /// The converter makes no server of the document.
    Refusal,
    LostOperation,
    /// A tool lacks an argument, or something that a call needs to know about one.
    LostInput,
    /// The converter serves another description in place of this one.
    LostDescription,
}
