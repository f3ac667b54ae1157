//! What each language provides so that a fix can be made in its source code.
//!
//! A rewriter only proposes text. `fix` reads the new code again, and keeps it only if the tools come out as the
//! fix intended.

mod sharing;
mod text;

pub(crate) use sharing::Sharing;
pub(super) use text::WrittenText;

use super::{FileId, Package, Span};
use crate::{
    document::{Node, edit::Action},
    model::{Tool, TypeChange},
};

pub(crate) trait Rewriter {
    /// Returns `None` if the change cannot be written cleanly, or might break the program.
    fn rewrite(&self, request: &Request<'_>) -> Option<Rewrite>;

    /// The code that handles a tool's calls, if it is written together with this part of the tool.
    fn handler_near(&self, place: Span) -> Option<Span>;

    /// The named definition that other code could reach this place through.
    fn holder(&self, place: Span) -> Option<Holder>;

    /// The places in one file whose behaviour would change with the holder. An import, an export or a use as a
    /// mere type does not count.
    fn uses(&self, holder: &Holder, file: FileId) -> Vec<Span>;
}

/// One fix for one tool.
pub(crate) struct Request<'a> {
    pub(crate) tool: Tool<'a>,
    /// The edits to the tool as it is served.
    pub(crate) edits: Vec<(Node<'a>, &'a Action)>,
    /// What the edits mean for one schema. It is `None` for edits that are not about a type.
    pub(crate) type_change: Option<(Node<'a>, &'a TypeChange)>,
    pub(crate) registration: Option<Registration<'a>>,
}

/// The code that takes a tool's options, such as its hints.
#[derive(Clone, Copy)]
pub(crate) struct Registration<'a> {
    pub(crate) place: Node<'a>,
    /// Whether the same code registers other tools too, as it does in a loop.
    pub(crate) is_shared: bool,
}

pub(crate) struct Rewrite {
    /// What is written, in the language's terms, such as "Add `.int()`". Without it, the fix keeps its own summary.
    pub(crate) summary: Option<String>,
    /// Each place in the tool's definition, and its new text.
    pub(crate) splices: Vec<(Span, String)>,
    /// The splices that add imports. Two fixes that need the same import must give the same splice.
    pub(crate) imports: Vec<(Span, String)>,
}

/// A constant, a class, or a function that returns a part of a tool.
pub(crate) struct Holder {
    pub(crate) name: String,
    /// The whole definition.
    pub(crate) span: Span,
}

impl Package<'_> {
    /// Where a node of a server is written. Returns `None` if the file has changed since the server was read.
    pub(crate) fn span_of(&self, node: Node<'_>) -> Option<Span> {
        let file = self.open(node.source().id.path()?)?;
        let range = node.span();
        let is_unchanged = file.text.len() == node.source().text.len()
            && file.text.get(range.clone()) == node.source().text.get(range.clone());
        is_unchanged.then_some(Span { file: file.id, start: range.start as u32, end: range.end as u32 })
    }
}
