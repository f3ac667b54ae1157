//! Reads and writes JSON pointers, as RFC 6901 defines them.

use std::borrow::Cow;

/// Escapes a key for use in a pointer: `~` becomes `~0`, and `/` becomes `~1`.
pub(crate) fn escape(key: &str) -> Cow<'_, str> {
    if key.contains(['~', '/']) { key.replace('~', "~0").replace('/', "~1").into() } else { key.into() }
}

/// Reverses `escape`.
pub(crate) fn unescape(step: &str) -> Cow<'_, str> {
    if step.contains('~') { step.replace("~1", "/").replace("~0", "~").into() } else { step.into() }
}

/// The keys and indexes of a pointer.
pub(crate) fn pointer_steps(pointer: &str) -> impl Iterator<Item = Cow<'_, str>> {
    pointer.split('/').skip(1).map(unescape)
}

/// The pointer to a member of the value at `pointer`.
pub(crate) fn pointer_to(pointer: &str, key: &str) -> String {
    format!("{pointer}/{}", escape(key))
}
