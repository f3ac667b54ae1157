//! Writes fixes into source code.

use crate::source::{Package, rewrite::Rewriter};

pub(in crate::source) fn with_rewriter(_package: &Package<'_>, _job: impl FnOnce(&dyn Rewriter)) {}
