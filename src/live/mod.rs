//! A raw MCP client. It keeps each tool and prompt exactly as it was sent, whereas an SDK would drop a field or
//! refuse the whole list.

mod canonical;
mod capture;
mod endpoint;
mod events;
mod failure;
mod handshake;
mod headers;
mod http;
mod items;
mod layout;
mod listing;
mod message;
mod offering;
mod printed;
mod process;
mod secrecy;
mod secrets;
mod session;
mod snapshot;
pub(crate) mod staleness;
mod stdio;
mod transport;
mod unnamed_secrets;
pub(crate) mod wire;

pub(crate) use capture::{Capture, capture};
pub(crate) use endpoint::{
    Address, Endpoint, MODERN, NEWEST_LEGACY, NamedSecret, Program, Protocol, REVISIONS, Site, seconds,
};
pub(crate) use failure::{Failure, Kind as FailureKind};
pub(crate) use handshake::{Greeting, connect};
pub(crate) use headers::secret_in;
pub(crate) use http::{agent, retry_after};
pub(crate) use listing::{List, Listing, list_tools};
pub(crate) use message::{Answer, METHOD_NOT_FOUND, result_of};
pub(crate) use offering::Offering;
pub(crate) use process::wait_for_servers;
pub(crate) use secrecy::{is_secret_as_a_whole, is_unexplained, looks_like_credential};
pub(crate) use secrets::{Secrets, may_hold_secret};
pub(crate) use session::Session;
pub(crate) use transport::Deadline;

/// Reads a stream as the HTTP transport does.
#[cfg(any(fuzzing, test))]
pub(crate) fn read_events(stream: &[u8]) {
    let mut events = events::Events::new(stream);
    while let Ok(Some(event)) = events.next_event() {
        let _ = message::parse(&String::from_utf8_lossy(&event.into_message().0), |_| true);
    }
}
