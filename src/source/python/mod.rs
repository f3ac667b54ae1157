//! Reads tool definitions from Python, by running the code that defines them with unknown as a value.

mod attributes;
mod branches;
mod calls;
mod classes;
mod collections;
pub(super) mod comments;
mod comparisons;
mod conversion;
mod entry_points;
mod enums;
mod evaluator;
mod exceptions;
mod expressions;
mod frameworks;
mod heap;
mod imports;
mod library;
mod loops;
mod modules;
mod namespace;
mod objects;
mod operators;
mod outside;
mod pruning;
mod records;
mod rewrite;
mod schema;
mod scope;
mod side_effects;
mod signatures;
mod statements;
mod subscripts;
mod syntax;
mod text;
mod type_parameters;
mod unreached;
mod value;
mod versions;

use evaluator::Evaluator;
pub(super) use rewrite::with_rewriter;

use super::{Package, Reading};

/// Enough to clone and to drop the deepest tree that `syntax` lets through.
const STACK_BYTES: usize = 16 << 20;

pub(super) fn has_marks(text: &str) -> bool {
    frameworks::has_marks(text)
}

pub(super) fn read(package: &Package<'_>) -> Reading {
    stacker::maybe_grow(STACK_BYTES, STACK_BYTES, || {
        let mut evaluator = Evaluator::new(package);
        evaluator.run_package();
        let servers = frameworks::finish(&mut evaluator);
        Reading { servers, ..std::mem::take(&mut evaluator.reading) }
    })
}
