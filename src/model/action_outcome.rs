//! What became of the actions of OpenAPI overlays.

use crate::document::{Error, SourceId};

/// One action, as it was applied to one document.
pub(crate) struct ActionOutcome {
    pub(crate) overlay: SourceId,
    /// The JSONPath as it is written.
    pub(crate) target: String,
    /// Present if the action did nothing.
    pub(crate) warning: Option<Error>,
}
