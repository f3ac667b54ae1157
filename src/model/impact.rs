//! The impacts and the kinds of the changes that `diff` reports. The config names both.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What a change does to a caller of the old version, from least to most severe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Impact {
    /// Proven compatible.
    Safe,
    /// Behaviour may change, or safety could not be proven.
    Risky,
    /// A call that was valid is now invalid, or a result loses a guarantee.
    Breaking,
}

impl fmt::Display for Impact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Safe => "safe",
            Self::Risky => "risky",
            Self::Breaking => "breaking",
        })
    }
}

pub(crate) const OUTPUT_PREFIX: &str = "output-";

/// Edits of what a model reads and a validator ignores.
pub(crate) const WORDING_KINDS: &[&str] = &[
    "description-changed",
    "title-changed",
    "default-changed",
    "examples-changed",
    "keyword-changed",
    "deprecated",
    "undeprecated",
];

/// Edits of which values a schema allows.
const CONSTRAINT_KINDS: &[&str] = &[
    "required-added",
    "required-removed",
    "type-narrowed",
    "type-widened",
    "type-changed",
    "enum-added",
    "enum-removed",
    "enum-value-added",
    "enum-value-removed",
    "bound-tightened",
    "bound-loosened",
    "bound-changed",
    "pattern-tightened",
    "pattern-loosened",
    "pattern-changed",
    "condition-tightened",
    "condition-loosened",
    "condition-changed",
    "alternative-added",
    "alternative-removed",
    "alternatives-tightened",
    "alternatives-loosened",
    "alternatives-changed",
    "discriminator-changed",
    "object-closed",
    "object-opened",
    "schema-narrowed",
    "schema-widened",
    "format-added",
    "format-removed",
    "format-changed",
    "unproven",
];

/// The kinds that have no counterpart with the prefix `output-`.
const OTHER_KINDS: &[&str] = &[
    "tool-added",
    "tool-removed",
    "tool-renamed",
    "annotation-changed",
    "field-changed",
    "new-finding",
    "parameter-added",
    "required-parameter-added",
    "parameter-removed",
    "parameter-renamed",
    "alternatives-overlap",
    "output-property-added",
    "output-property-removed",
    "output-property-renamed",
    "output-schema-added",
    "output-schema-removed",
    "body-required",
    "body-optional",
    "endpoint-changed",
    "parameter-moved",
    "serialization-changed",
    "request-media-type-changed",
    "response-media-type-changed",
    "success-status-changed",
    "request-body-changed",
    "response-body-changed",
    "response-header-removed",
    "security-changed",
    "base-url-changed",
    "instructions-changed",
    "prompt-added",
    "prompt-removed",
    "resource-added",
    "resource-removed",
    "resource-template-added",
    "resource-template-removed",
    "argument-added",
    "argument-removed",
    "argument-required",
    "argument-optional",
    "arguments-reordered",
    "variable-renamed",
];

/// Every kind that `[diff.impact]` can name.
pub(crate) fn change_kinds() -> Vec<String> {
    let of_schemas = [CONSTRAINT_KINDS, WORDING_KINDS].concat();
    let plain = OTHER_KINDS.iter().chain(&of_schemas).map(|&kind| kind.to_owned());
    plain.chain(of_schemas.iter().map(|kind| format!("{OUTPUT_PREFIX}{kind}"))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_lists_every_kind() {
        let manual = [include_str!("../../docs/changes.md"), include_str!("../../docs/items.md")].concat();
        for kind in [OTHER_KINDS, CONSTRAINT_KINDS, WORDING_KINDS].concat() {
            assert!(manual.contains(&format!("`{kind}`")), "{kind}");
        }
    }
}
