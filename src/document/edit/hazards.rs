//! Edits that would parse as meant, and still lose or change something that the author wrote.

use super::{Action, Edit, spelling::Line};
use crate::document::{Node, Tree};

impl Edit {
    pub(crate) fn is_hazardous(&self, tree: &Tree) -> bool {
        let node = tree.node(self.node);
        let word_before =
            |offset: usize| Line::at(node.source(), offset).before().split_whitespace().next_back();
        let is_marked = |word: &str| word == "?" || word.starts_with(['!', '&']);
        let strands_mark = match &self.action {
            Action::Remove => word_before(node.span().start).is_some_and(is_marked),
            Action::Replace(value) => {
                !value.is_string()
                    && word_before(node.value_span().start).is_some_and(|word| word.starts_with('!'))
            }
            _ => false,
        };
        strands_mark
            || (self.discards() && holds_comment(node))
            || (node.scalar().is_some() && node.sharing().is_some())
            || node.ancestors().filter_map(Node::sharing).any(|sharing| sharing.has_other_role)
    }
}

/// Every comment starts with a sign that no key or scalar accounts for.
fn holds_comment(node: Node<'_>) -> bool {
    let signs = |text: &str| text.matches(['#', '/']).count();
    let written = node.source().text.get(node.span().start..node.end()).map_or(0, signs);
    written > node.descendants().flat_map(|inner| [inner.key(), inner.scalar()]).flatten().map(signs).sum()
}
