//! Reads the editor's messages. `lsp-server`'s own reader stops for good at a malformed message, and allocates
//! whatever length a header claims.

use std::{
    io::{self, BufRead, Read, Write},
    sync::mpsc::{self, Receiver},
    thread,
};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value as Json, json};

use crate::document::MAX_FILE_BYTES;

/// A message may hold a whole file, with escapes.
const MAX_MESSAGE_BYTES: u64 = 2 * MAX_FILE_BYTES as u64;
const MAX_HEADER_BYTES: u64 = 1024;

pub(super) type Incoming = Result<Message, Malformed>;

pub(super) struct Malformed {
    /// The id of the request, or `null` if it cannot be read.
    id: Json,
    code: ErrorCode,
    reason: String,
}

impl Malformed {
    fn unparsable(reason: String) -> Self {
        Self { id: Json::Null, code: ErrorCode::ParseError, reason }
    }

    pub(super) fn reply(self, output: &mut impl Write) -> io::Result<()> {
        let error = json!({"code": self.code as i32, "message": self.reason});
        let body = json!({"jsonrpc": "2.0", "id": self.id, "error": error}).to_string();
        write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
        output.flush()
    }
}

/// Reads on a thread of its own, until the input ends.
pub(super) fn listen(mut input: impl BufRead + Send + 'static) -> Receiver<Incoming> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        while let Ok(incoming) = read(&mut input) {
            if sender.send(incoming).is_err() {
                break;
            }
        }
    });
    receiver
}

fn read(input: &mut impl BufRead) -> io::Result<Incoming> {
    let Some(length) = read_content_length(input)?.filter(|&length| length <= MAX_MESSAGE_BYTES) else {
        let reason = format!("a message needs a `Content-Length` of at most {} MiB", MAX_MESSAGE_BYTES >> 20);
        return Ok(Err(Malformed::unparsable(reason)));
    };
    let mut body: Vec<u8> = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    Ok(parse(&body))
}

/// Reads the headers of a message.
fn read_content_length(input: &mut impl BufRead) -> io::Result<Option<u64>> {
    let mut length: Option<u64> = None;
    loop {
        let mut line: Vec<u8> = Vec::new();
        if input.take(MAX_HEADER_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let header = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if header.trim().is_empty() {
            return Ok(length);
        }
        // The body of a message without a length is still unread, and stands before the next message's header.
        if let Some((_, value)) = header.rsplit_once("content-length:") {
            length = value.trim().parse().ok();
        }
    }
}

fn parse(body: &[u8]) -> Incoming {
    let json: Json = serde_json::from_slice(body)
        .map_err(|error| Malformed::unparsable(format!("the message is not JSON: {error}")))?;
    let id = json.get("id").cloned().unwrap_or_default();
    match serde_json::from_value(json) {
        // A request whose id is of the wrong type would be taken for a notification.
        Ok(message) if id.is_null() || !matches!(message, Message::Notification(_)) => Ok(message),
        _ => {
            let reason =
                "a request needs a `method`, and an `id` that is a string or a 32-bit integer".to_owned();
            Err(Malformed { id, code: ErrorCode::InvalidRequest, reason })
        }
    }
}
