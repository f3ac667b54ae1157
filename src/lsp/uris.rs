//! Converts between `file:` URIs and paths.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::Value as Json;

/// The characters that are percent-encoded when a path becomes a URI.
const RESERVED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'-').remove(b'.').remove(b'_').remove(b'~');
/// Characters that a URI may not contain, but that some editors do not encode, as in `app/[transport]/route.ts`.
const FORBIDDEN: &AsciiSet = &AsciiSet::EMPTY
    .add(b' ')
    .add(b'[')
    .add(b']')
    .add(b'{')
    .add(b'}')
    .add(b'|')
    .add(b'^')
    .add(b'`')
    .add(b'"')
    .add(b'<')
    .add(b'>');

/// Returns `None` for a document that is not a file, such as a new buffer or a version from git.
pub(super) fn to_path(uri: &Uri) -> Option<PathBuf> {
    if !uri.scheme()?.as_str().eq_ignore_ascii_case("file") {
        return None;
    }
    let path = percent_decode_str(uri.path().as_str()).decode_utf8().ok()?;
    let host =
        uri.authority().map(|authority| authority.as_str()).filter(|host| !["", "localhost"].contains(host));
    Some(match host {
        Some(host) => format!("//{host}{path}").into(),
        // The path starts with the drive, as in `/C:/server.py`.
        None if cfg!(windows) => path.trim_start_matches('/').into(),
        None => path.into_owned().into(),
    })
}

pub(super) fn from_path(path: &Path) -> Option<Uri> {
    let text = path.to_str()?;
    let after_scheme = if cfg!(windows) {
        // A canonical path has one of these two prefixes there.
        text.replace(r"\\?\UNC\", "").replace(r"\\?\", "/").replace('\\', "/")
    } else {
        text.to_owned()
    };
    format!("file://{}", utf8_percent_encode(&after_scheme, RESERVED)).parse().ok()
}

/// Encodes the forbidden characters in each URI of a message's parameters, which could not be read otherwise.
pub(super) fn repair(parameters: &mut Json) {
    match parameters {
        Json::Array(items) => items.iter_mut().for_each(repair),
        Json::Object(members) => {
            for (key, value) in members {
                match value {
                    Json::String(uri) if key == "uri" || key == "rootUri" => {
                        *uri = utf8_percent_encode(uri, FORBIDDEN).to_string();
                    }
                    other => repair(other),
                }
            }
        }
        _ => {}
    }
}
