//! The two HTTP transports, and the client that they share.

mod challenge;
mod client;
mod sse;
mod streamable;

pub(super) use challenge::Challenge;
pub(crate) use client::{agent, retry_after};
pub(super) use sse::Sse;
pub(super) use streamable::Streamable;
