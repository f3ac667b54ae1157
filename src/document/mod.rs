//! Parses JSON, YAML and TOML into one kind of tree, in which every node knows where it is written.

mod builder;
pub(crate) mod comments;
mod compact;
mod derive;
mod deserialize;
mod draft;
pub(crate) mod edit;
pub(crate) mod equality;
mod error;
mod json;
pub(crate) mod key_order;
mod node;
pub(crate) mod outline;
mod overlaid;
mod place;
mod placed;
pub(crate) mod pointer;
mod sharing;
mod source;
mod source_id;
mod sse;
mod syntax;
mod toml;
mod tree;
pub(crate) mod wrapping;
mod yaml;
mod yaml_scalar;

pub(crate) use draft::{Draft, SlotId};
pub(crate) use error::Cause;
pub use error::Error;
pub use node::Node;
pub(crate) use place::Place;
pub(crate) use placed::SourceRange;
pub(crate) use sharing::DATA_KEYS;
pub(crate) use source::{Position, Source, line_ending};
pub(crate) use source_id::SourceId;
pub(crate) use tree::{Kind, NodeId, Tree};

pub(crate) const MAX_FILE_BYTES: usize = 256 << 20;
pub(crate) const MAX_NESTING: usize = 200;
