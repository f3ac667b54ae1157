//! The rules: how a rule is declared, what it can look at, and the built-in checks.
//!
//! A rule is a YAML file under `rules/`. If the file's `assert` cannot express the check, the rule also has a
//! Rust type that implements [`Rule`]. The engine calls the rule's hooks with a [`Context`], and the rule
//! reports a [`Problem`] for each fault. `checks/compat/type_array.rs` is a small example.

mod analysis;
mod checks;
mod context;
mod cycles;
mod declarative;
mod definition;
mod descriptions;
mod example;
mod facts;
mod hints;
mod http;
mod inputs;
mod neighbours;
mod problem;
pub(crate) mod reads;
mod registry;
mod server_set;
mod subject;
mod targets;
mod tool_names;
mod unchosen;
pub(crate) mod validity;
mod wording;

pub(crate) use analysis::Analysis;
pub(crate) use checks::{Access, SideEffects, side_effects};
pub use context::Context;
pub(crate) use context::RuleSetup;
pub(crate) use definition::{Definition, Options};
pub(crate) use descriptions::Descriptions;
pub(crate) use example::Example;
pub(crate) use facts::ServerFacts;
pub(crate) use neighbours::Neighbours;
pub use problem::Problem;
pub(crate) use registry::{Entry, Registry};
pub(crate) use subject::{OUTPUT_PATH, Subject};
pub(crate) use targets::{AppliedLimit, Known, Limit, SPECIFICATION, Selection, Target};
pub(crate) use wording::{Described, tool_vector};

use std::sync::LazyLock;

use crate::{
    model::{Parameter, Schema, Server, Tool},
    parallel,
    text::{safety::orders, vocabulary},
};

/// Builds the rules' lookup tables in the background, so that they are ready when the input has been read.
pub(crate) fn prepare() {
    parallel::spawn(|| {
        vocabulary::prepare();
        LazyLock::force(&orders::MATCHER);
        Target::all().count();
    });
}

/// A check that is written in Rust. Implement the hooks that you need, and call [`Context::report`] for each
/// fault.
///
/// The rule's id, severity and documentation come from its YAML file. The hooks are called from several
/// threads, and the tools are visited in no fixed order.
pub trait Rule: Send + Sync {
    /// Called once for each server.
    fn server(&self, _server: &Server, _context: &mut Context<'_>) {}

    /// Called once for each tool.
    fn tool(&self, _tool: Tool<'_>, _context: &mut Context<'_>) {}

    /// Called once for each parameter, at any depth.
    fn parameter(&self, _parameter: Parameter<'_>, _context: &mut Context<'_>) {}

    /// Called once for each schema in a tool's input, including the root. If the rule's file has `outputs:
    /// true`, it is also called for each schema in the tool's output.
    fn schema(&self, _schema: Schema<'_>, _context: &mut Context<'_>) {}
}
