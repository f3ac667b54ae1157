//! toolvet as a language server. It starts no command, opens no connection and writes no file.

mod actions;
mod diagnostics;
mod documents;
mod edits;
mod hover;
mod ignoring;
mod positions;
mod projects;
mod publisher;
mod session;
mod transport;
mod uris;

use std::{
    collections::HashSet,
    io::{self, BufRead, Write},
    sync::mpsc::RecvTimeoutError,
    time::Duration,
};

use lsp_server::{ErrorCode, Message, RequestId, Response};
use lsp_types::notification::{Cancel, Exit, Notification as _};
use session::Session;
use transport::Incoming;

use crate::workspace::Options;

/// How often the disk is checked for changes that were made outside the editor.
const POLL_INTERVAL: Duration = Duration::from_millis(500);

/// Serves one editor until it says `exit` or closes the input. Returns whether it asked for a shutdown first.
pub(crate) fn serve(
    options: Options,
    input: impl BufRead + Send + 'static,
    mut output: impl Write,
) -> io::Result<bool> {
    let incoming = transport::listen(input);
    let mut session = Session::new(options);
    loop {
        // Everything that is waiting is taken at once, so that a burst of keystrokes costs one lint.
        let batch: Vec<Incoming> = match incoming.recv_timeout(POLL_INTERVAL) {
            Ok(first) => [first].into_iter().chain(incoming.try_iter()).collect(),
            Err(RecvTimeoutError::Timeout) => Vec::new(),
            Err(RecvTimeoutError::Disconnected) => return Ok(session.is_shut_down()),
        };
        let cancelled = cancelled_requests(&batch);
        for item in batch {
            match item {
                Err(malformed) => malformed.reply(&mut output)?,
                Ok(Message::Notification(notification)) if notification.method == Exit::METHOD => {
                    return Ok(session.is_shut_down());
                }
                Ok(Message::Notification(notification)) => session.take_notice(notification, &mut output)?,
                Ok(Message::Request(request)) if cancelled.contains(&request.id) => {
                    let reply = Response::new_err(
                        request.id,
                        ErrorCode::RequestCanceled as i32,
                        "cancelled".to_owned(),
                    );
                    Message::from(reply).write(&mut output)?;
                }
                Ok(Message::Request(request)) => {
                    session.publish(&mut output)?;
                    Message::from(session.answer(request)).write(&mut output)?;
                }
                // The server asks the editor nothing.
                Ok(Message::Response(_)) => {}
            }
        }
        session.publish(&mut output)?;
    }
}

fn cancelled_requests(batch: &[Incoming]) -> HashSet<RequestId> {
    let cancelled_id = |message: &Message| match message {
        Message::Notification(notification) if notification.method == Cancel::METHOD => {
            serde_json::from_value(notification.params.get("id")?.clone()).ok()
        }
        _ => None,
    };
    batch.iter().flatten().filter_map(cancelled_id).collect()
}
