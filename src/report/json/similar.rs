//! Writes the JSON output of `similar`.

use std::io::{self, Write};

use serde::Serialize;

use super::{Lazy, Servers, write};
use crate::{document::Error, lint::pairs::Pairs, model::Tool};

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct PairedServer<'a> {
    source: &'a str,
    /// Whether every pair was compared.
    exhaustive: bool,
    /// The pairs, with the most similar first.
    pairs: Lazy<'a, NamedPair<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct NamedPair<'a> {
    tools: [&'a str; 2],
    /// The similarity, from 0 to 1.
    similarity: f64,
    shared_words: Vec<String>,
}

pub(crate) fn similar(out: &mut dyn Write, servers: &[Pairs<'_>], errors: &[Error]) -> io::Result<()> {
    let paired = servers.iter().map(|found| PairedServer {
        source: &found.server.source,
        exhaustive: found.is_exhaustive,
        pairs: Lazy::new(found.pairs.iter().map(|pair| NamedPair {
            tools: pair.tools.map(Tool::name),
            similarity: pair.similarity,
            shared_words: found.shared_words(pair),
        })),
    });
    write(out, Servers::new(paired, errors))
}
