//! The parts of `$ref` resolution that tool schemas and OpenAPI documents share.

use std::borrow::Cow;

/// Why a `$ref` cannot be resolved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Unresolved {
    NoSuchPlace,
    NoSuchFile,
    /// The references lead only to each other.
    Loop,
    Network,
    /// The file is outside the folder that references may not leave. The text is that folder's path.
    OutsideRoot(String),
}

/// The address before the `#` and the fragment after it, both percent-decoded.
pub(crate) fn split(reference: &str) -> (Cow<'_, str>, Cow<'_, str>) {
    let (address, fragment) = reference.split_once('#').unwrap_or((reference, ""));
    let decode = |text| percent_encoding::percent_decode_str(text).decode_utf8_lossy();
    (decode(address), decode(fragment))
}

pub(crate) fn last_segment(address: &str) -> &str {
    address.rsplit('/').next().unwrap_or(address)
}

pub(crate) fn is_pointer(fragment: &str) -> bool {
    fragment.is_empty() || fragment.starts_with('/')
}

/// Whether opening the address would make a network connection. On Windows, `//host/share` does.
pub(crate) fn is_remote(address: &str) -> bool {
    address.contains("://") || address.replace('\\', "/").starts_with("//")
}

/// Whether the reference names the meta-schema of a dialect, as it does in a parameter whose value is a
/// schema.
pub(crate) fn is_meta_schema(reference: &str) -> bool {
    super::Dialect::named(reference).is_some()
}
