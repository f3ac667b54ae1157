//! Collects the splices of one fix.

use ruff_text_size::Ranged;

use super::{
    container::Changes,
    module::{Module, Project, bytes},
};
use crate::{
    document::edit::Splice,
    source::{
        Span,
        rewrite::{Request, Rewrite},
    },
};

/// A method that returns `None` could not write its change.
pub(super) struct Draft<'a> {
    pub(super) project: &'a Project<'a>,
    pub(super) request: &'a Request<'a>,
    pub(super) summary: Option<String>,
    pub(super) splices: Vec<(Span, String)>,
    pub(super) imports: Vec<(Span, String)>,
    /// The commas in a container depend on all of its changes together, so these are written last.
    pub(super) containers: Vec<Changes>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(project: &'a Project<'a>, request: &'a Request<'a>) -> Self {
        Self {
            project,
            request,
            summary: None,
            splices: Vec::new(),
            imports: Vec::new(),
            containers: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, module: &Module, splices: impl IntoIterator<Item = Splice>) {
        self.splices.extend(splices.into_iter().map(|(range, text)| (module.span(range), text)));
    }

    pub(super) fn replace(&mut self, module: &Module, node: &impl Ranged, text: String) {
        self.add(module, [(bytes(node), text)]);
    }

    /// Puts text on both sides of a node. The node's own bytes stay free for another fix.
    pub(super) fn surround(&mut self, module: &Module, node: &impl Ranged, before: String, after: String) {
        let (start, end) = (node.start().into(), node.end().into());
        let sides = [(start..start, before), (end..end, after)];
        self.add(module, sides.into_iter().filter(|(_, text)| !text.is_empty()));
    }

    pub(super) fn finish(mut self) -> Option<Rewrite> {
        for changes in std::mem::take(&mut self.containers) {
            self.add(&changes.container.module, changes.splices()?);
        }
        self.splices.sort_by_key(|(span, _)| (span.file, span.start, span.end));
        let are_disjoint = self.splices.is_sorted_by(|(a, _), (b, _)| a.file < b.file || a.end <= b.start);
        are_disjoint.then_some(Rewrite {
            summary: self.summary,
            splices: self.splices,
            imports: self.imports,
        })
    }
}
