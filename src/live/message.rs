//! The JSON-RPC envelope. A result stays text, so that duplicate keys and long numbers survive.

use serde::{Deserialize, Deserializer};
use serde_json::{Value as Json, value::RawValue};

pub(crate) const METHOD_NOT_FOUND: i64 = -32601;
pub(super) const UNSUPPORTED_VERSION: i64 = -32022;

pub(crate) type Answer = Result<Box<RawValue>, Refusal>;

#[derive(Clone, Default)]
pub(crate) struct Refusal {
    /// `None` for an HTTP error without a JSON-RPC one.
    pub(crate) code: Option<i64>,
    pub(crate) status: Option<u16>,
    pub(super) message: String,
    /// What to do about an HTTP status, after a semicolon.
    pub(super) hint: &'static str,
    /// The protocol revisions that the server offers in place of ours.
    pub(super) supported: Vec<String>,
}

pub(super) enum Message {
    /// Without an id where the server could not tell which request it was.
    Response(Option<u64>, Answer),
    Request {
        id: Json,
        method: String,
    },
    Notification,
}

#[derive(Deserialize)]
struct Envelope {
    jsonrpc: Option<Json>,
    #[serde(default)]
    id: Json,
    method: Option<String>,
    #[serde(default, deserialize_with = "even_if_null")]
    result: Option<Box<RawValue>>,
    error: Option<Json>,
}

fn even_if_null<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Box<RawValue>>, D::Error> {
    Deserialize::deserialize(from).map(Some)
}

/// `Ok(None)` for JSON that is no message, such as a line of a structured log.
pub(super) fn parse(text: &str) -> Result<Option<Message>, serde_json::Error> {
    let Envelope { jsonrpc, id, method, result, error } = serde_json::from_str(text)?;
    let number = id.as_u64().or_else(|| id.as_str()?.parse().ok());
    Ok(match (method, result, error) {
        _ if jsonrpc.is_none() => None,
        (_, _, Some(error)) => Some(Message::Response(number, Err(Refusal::of(&error)))),
        (_, Some(result), _) => Some(Message::Response(number, Ok(result))),
        (Some(_), ..) if id.is_null() => Some(Message::Notification),
        (Some(method), ..) => Some(Message::Request { id, method }),
        _ => None,
    })
}

impl Refusal {
    fn of(error: &Json) -> Self {
        Self {
            code: error["code"].as_i64(),
            status: None,
            hint: "",
            message: error["message"]
                .as_str()
                .or(error.as_str())
                .map_or_else(|| error.to_string(), str::to_owned),
            supported: strings(&error["data"]["supported"]),
        }
    }
}

pub(super) fn strings(list: &Json) -> Vec<String> {
    list.as_array().into_iter().flatten().filter_map(Json::as_str).map(str::to_owned).collect()
}
