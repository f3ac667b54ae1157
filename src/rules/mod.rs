//! The rules: how one is declared, what it may look at, and the built-in ones.

mod analysis;
mod checks;
mod context;
mod cycles;
mod declarative;
mod definition;
mod neighbours;
mod problem;
mod registry;
mod subject;
mod survey;
mod targets;
pub(crate) mod validity;
mod wording;

pub(crate) use analysis::Analysis;
pub use context::Context;
pub(crate) use context::Setup;
pub(crate) use definition::{Definition, Example, Options};
pub(crate) use neighbours::Neighbours;
pub use problem::Problem;
pub(crate) use registry::{Entry, Registry};
pub(crate) use subject::{OUTPUT_PATH, Subject};
pub(crate) use survey::Survey;
pub(crate) use targets::{Applied, Limit, SPECIFICATION, Selection, Target};
pub(crate) use wording::{Described, tool_vector};

use std::sync::LazyLock;

use crate::{
    model::{Parameter, Schema, Server, Tool},
    parallel,
    text::{safety::orders, vocabulary},
};

/// Starts on the tables that the rules need, so that they are ready once the input is read.
pub(crate) fn prepare() {
    parallel::meanwhile(|| {
        vocabulary::prepare();
        LazyLock::force(&orders::SCREEN);
        Target::all().count();
    });
}

/// A check that needs an algorithm. Implement the hooks that it needs, and call [`Context::report`].
///
/// Its id, severity and documentation come from the rule's YAML file. The hooks are called from several
/// threads, and for the tools in no fixed order.
pub trait Rule: Send + Sync {
    /// Called once for each server.
    fn server(&self, _server: &Server, _context: &mut Context<'_>) {}

    /// Called once for each tool.
    fn tool(&self, _tool: Tool<'_>, _context: &mut Context<'_>) {}

    /// Called once for each parameter, at any depth.
    fn parameter(&self, _parameter: Parameter<'_>, _context: &mut Context<'_>) {}

    /// Called once for each schema in a tool's input, the root included. With `outputs: true` in the
    /// rule's file, also for each in its output.
    fn schema(&self, _schema: Schema<'_>, _context: &mut Context<'_>) {}
}
