//! Writes fixes into TypeScript and JavaScript.
//!
//! Each value of a tool knows where it is written. `outline` finds the syntax at that place, and `zod`,
//! `literals`, `strings` and `registration` each rewrite one kind of it.

mod chain;
mod codebase;
mod declared_types;
mod handled_values;
mod holders;
mod literals;
mod members;
mod names;
mod outline;
mod registration;
mod spelling;
mod strings;
mod uses;
mod zod;

use oxc_allocator::Allocator;

use crate::{
    document::edit::Action,
    model::TypeChange,
    source::{
        FileId, Package, Span,
        rewrite::{Holder, Request, Rewrite, Rewriter},
    },
};
use codebase::Codebase;
use literals::LiteralEdits;
use outline::Syntax;

/// Places in the code, each with its new text.
type Splices = Vec<(Span, String)>;

pub(in crate::source) fn with_rewriter(package: &Package<'_>, job: impl FnOnce(&dyn Rewriter)) {
    let allocator = Allocator::default();
    job(&Codebase::new(package, &allocator));
}

impl Rewriter for Codebase<'_> {
    fn rewrite(&self, request: &Request<'_>) -> Option<Rewrite> {
        let (summary, splices) = match request.type_change {
            Some((schema, TypeChange::Enum(values))) if handled_values::has_others(self, schema, values) => {
                return None;
            }
            Some((schema, change)) if zod::is_zod(self, schema) => {
                let (summary, splices) = zod::change_type(self, schema, change)?;
                (Some(summary), splices)
            }
            _ => (None, make_edits(self, request)?),
        };
        // Zod's functions are reached through the name that the schema already uses, so nothing is imported.
        Some(Rewrite { summary, splices, imports: Vec::new() })
    }

    fn handler_near(&self, place: Span) -> Option<Span> {
        handled_values::handler_near(self.syntax_at(place)?).map(Syntax::span)
    }

    fn holder(&self, place: Span) -> Option<Holder> {
        holders::holder_of(self.syntax_at(place)?)
    }

    fn uses(&self, holder: &Holder, file: FileId) -> Vec<Span> {
        uses::uses_in(self, holder, file)
    }
}

fn make_edits(codebase: &Codebase<'_>, request: &Request<'_>) -> Option<Splices> {
    let mut splices = Splices::new();
    let mut literals = LiteralEdits::new(codebase);
    for &(node, action) in &request.edits {
        match action {
            Action::Splice(changes) => splices.extend(strings::splice(codebase, node, changes)?),
            Action::Replace(value) if node.key() == Some("description") && node.as_str().is_some() => {
                splices.push(strings::replace(codebase, node, value.as_str()?)?);
            }
            Action::Add(key, value) if node.id() == request.tool.node().id() => {
                splices.extend(registration::add(codebase, request.tool, key, value)?);
            }
            Action::Add(key, value) if key == "description" && zod::is_zod(codebase, node) => {
                splices.push(zod::describe(codebase, node, value.as_str()?)?);
            }
            _ => literals.add(node, action)?,
        }
    }
    splices.extend(literals.into_splices()?);
    Some(splices)
}
