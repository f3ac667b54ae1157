//! Finds edits whose result would parse as intended, but would lose or change something else that the author
//! wrote, such as a comment or the aliases of a YAML anchor.

use super::{Action, Edit, spelling::Line};
use crate::document::{Node, Tree};

impl Edit {
    pub(crate) fn is_hazardous(&self, tree: &Tree) -> bool {
        if tree.has_overlaid_changes() {
            return self.is_lost_in_overlay(tree)
                || self.as_written(tree).is_hazardous(tree.without_overlaid_changes());
        }
        let node = tree.node(self.node);
        let loses_comment = || self.discards() && contains_comment(node);
        let is_scalar_with_aliases = || node.scalar().is_some() && node.sharing().is_some();
        let is_both_schema_and_data =
            || node.ancestors().filter_map(Node::sharing).any(|sharing| sharing.has_other_role);
        self.leaves_yaml_marker(node)
            || loses_comment()
            || is_scalar_with_aliases()
            || is_both_schema_and_data()
    }

    /// Whether the edit would leave a YAML tag (`!`), anchor (`&`) or key indicator (`?`) in front of
    /// something that it was not written for. For example, replacing the value in `!!str 5` with a number
    /// would leave the tag in front of that number.
    fn leaves_yaml_marker(&self, node: Node<'_>) -> bool {
        let word_before =
            |offset: usize| Line::at(node.source(), offset).before().split_whitespace().next_back();
        match &self.action {
            Action::Remove => {
                word_before(node.span().start).is_some_and(|word| word == "?" || word.starts_with(['!', '&']))
            }
            Action::Replace(value) => {
                !value.is_string()
                    && word_before(node.value_span().start).is_some_and(|word| word.starts_with('!'))
            }
            _ => false,
        }
    }
}

/// Every comment starts with `#` or `/`. So the node contains a comment if its text has more of these
/// characters than its keys and scalars do.
fn contains_comment(node: Node<'_>) -> bool {
    let count_markers = |text: &str| text.matches(['#', '/']).count();
    let in_text = node.source().text.get(node.span().start..node.end()).map_or(0, count_markers);
    let keys_and_scalars = node.descendants().flat_map(|inner| [inner.key(), inner.scalar()]).flatten();
    in_text > keys_and_scalars.map(count_markers).sum::<usize>()
}
