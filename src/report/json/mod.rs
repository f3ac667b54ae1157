//! The JSON outputs. Programs rely on these fields: add to them, and never rename or drop one.
//! The comments on the types become the descriptions in `schemas/`.

mod diff;
mod fix;
mod item_tokens;
mod lint;
mod live;
mod operations;
mod rules;
#[cfg(test)]
mod schemas;
mod set;
mod show;
mod similar;
mod simulate;
mod tokens;
mod unknown;
mod writer;

use std::io::{self, Write};

pub(super) use diff::diff;
pub(crate) use diff::located_change;
pub(crate) use fix::fix;
pub(crate) use lint::{failed_lint, lint};
pub(crate) use live::{probe, snapshot};
pub(crate) use rules::{examples, listed_rule, rules, targets};
use serde::Serialize;
pub(super) use show::shown_tool;
pub(crate) use show::{document, sent_tool_list, show, show_as, tool_list};
pub(crate) use similar::similar;
pub(crate) use simulate::{failed_simulation, improve, simulate};
pub(crate) use tokens::tokens;
pub(super) use writer::{Lazy, pretty};

use crate::{
    document::{Error, Place},
    model::Location,
};

const VERSION: u32 = 1;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Versioned<T> {
    #[cfg_attr(test, schemars(extend("const" = VERSION)))]
    version: u32,
    #[serde(flatten)]
    body: T,
}

fn write(out: &mut dyn Write, body: impl Serialize) -> io::Result<()> {
    pretty(out, &Versioned { version: VERSION, body })
}

/// Renders a JSON output on one line. No JSON string contains a raw line break, so only the layout is
/// removed.
pub(crate) fn line(render: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> String {
    let mut text: Vec<u8> = Vec::new();
    render(&mut text).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&text).lines().map(str::trim_start).chain(["\n"]).collect()
}

/// A message about a file, or about a place in it.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Placed<'a> {
    file: String,
    line: Option<usize>,
    column: Option<usize>,
    message: String,
    /// The last lines of a failed server's standard error.
    #[serde(skip_serializing_if = "<[String]>::is_empty")]
    log: &'a [String],
}

pub(crate) fn placed(error: &Error) -> Placed<'_> {
    Placed {
        file: error.source.to_string(),
        line: error.position.map(|at| at.line),
        column: error.position.map(|at| at.column),
        message: error.message(),
        log: error.log(),
    }
}

/// A place in the source code.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Origin<'a> {
    file: &'a str,
    line: usize,
    column: usize,
}

impl<'a> From<Place<'a>> for Origin<'a> {
    fn from(place: Place<'a>) -> Self {
        let position = place.position();
        Self { file: &place.source.name, line: position.line, column: position.column }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Servers<'a, T> {
    servers: Vec<T>,
    /// The inputs that could not be read.
    errors: Vec<Placed<'a>>,
}

impl<'a, T> Servers<'a, T> {
    fn new(servers: impl Iterator<Item = T>, errors: &'a [Error]) -> Self {
        Self { servers: servers.collect(), errors: errors.iter().map(placed).collect() }
    }
}
