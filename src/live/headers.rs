//! The headers of an HTTP request: the user's credentials, and those in which MCP mirrors a call.

use std::env;

use serde_json::Value as Json;
use ureq::http::{HeaderName, HeaderValue};

use super::{Site, transport::Headers};
use crate::text::display::code;

pub(super) const VERSION: &str = "MCP-Protocol-Version";
pub(super) const SESSION: &str = "Mcp-Session-Id";

pub(super) fn credentials(site: &Site) -> Result<Headers, String> {
    let bearer = site.bearer_env.iter().map(|variable| {
        let token = secret_in(variable)?;
        Ok((
            "Authorization".to_owned(),
            format!("Bearer {}", token.strip_prefix("Bearer ").unwrap_or(&token)),
        ))
    });
    let others = site.header_env.iter().map(|(header, variable)| match HeaderName::try_from(header) {
        Ok(_) => Ok((
            header.clone(),
            secret_in(variable).map_err(|cause| format!("for the header {}, {cause}", code(header)))?,
        )),
        Err(_) => Err("a header's name holds only letters, digits and hyphens".to_owned()),
    });
    bearer.chain(others).collect()
}

pub(crate) fn secret_in(variable: &str) -> Result<String, String> {
    // What stands for a name may be the secret itself, by mistake.
    let is_name = variable.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_');
    let named = if is_name {
        format!("the environment variable {}", code(variable))
    } else {
        "the environment variable that was named".to_owned()
    };
    let hint = if is_name { "" } else { "; give a variable's name, and not its value" };
    match env::var(variable).unwrap_or_default().trim() {
        "" => Err(format!("{named} is not set, or is empty{hint}")),
        value if HeaderValue::try_from(value).is_err() => {
            Err(format!("{named} holds a character that no header can"))
        }
        value => Ok(value.to_owned()),
    }
}

pub(super) fn of_call(name: &str, schema: &Json, arguments: &Json) -> Headers {
    let mut headers: Headers = vec![("Mcp-Name".to_owned(), encoded(name))];
    let mut pending: Vec<(&Json, &Json)> = vec![(schema, arguments)];
    while let Some((schema, value)) = pending.pop() {
        let text = match value {
            Json::String(text) => Some(encoded(text)),
            Json::Bool(_) | Json::Number(_) => Some(value.to_string()),
            _ => None,
        };
        let name = schema["x-mcp-header"].as_str().map(|name| format!("Mcp-Param-{name}"));
        headers.extend(name.filter(|name| HeaderName::try_from(name).is_ok()).zip(text));
        pending.extend(
            value.as_object().into_iter().flatten().map(|(key, member)| (&schema["properties"][key], member)),
        );
    }
    headers
}

fn encoded(text: &str) -> String {
    let is_plain = text.trim() == text && text.bytes().all(|byte| (b' '..=b'~').contains(&byte));
    match is_plain && !text.starts_with("=?base64?") {
        true => text.to_owned(),
        false => format!("=?base64?{}?=", data_encoding::BASE64.encode(text.as_bytes())),
    }
}
