use super::Schema;
use crate::document::{Node, edit::Edit};

/// Edits that together repair one fault.
#[derive(Clone)]
pub(crate) struct Fix {
    /// Whether every valid call stays valid, and means what it did.
    pub(crate) is_safe: bool,
    /// What it does, such as "Remove the repeats".
    pub(crate) summary: String,
    pub(crate) edits: Vec<Edit>,
}

/// Each is `None` if one of the edits cannot be made.
impl Fix {
    pub(crate) fn new(
        is_safe: bool,
        summary: impl Into<String>,
        edits: impl IntoIterator<Item = Option<Edit>>,
    ) -> Option<Self> {
        let edits: Vec<Edit> = edits.into_iter().collect::<Option<_>>()?;
        (!edits.is_empty()).then(|| Self { is_safe, summary: summary.into(), edits })
    }

    pub(crate) fn safe(
        summary: impl Into<String>,
        edits: impl IntoIterator<Item = Option<Edit>>,
    ) -> Option<Self> {
        Self::new(true, summary, edits)
    }

    pub(crate) fn risky(
        summary: impl Into<String>,
        edits: impl IntoIterator<Item = Option<Edit>>,
    ) -> Option<Self> {
        Self::new(false, summary, edits)
    }

    /// Takes a member to another object, under the given key.
    pub(crate) fn moving(
        summary: impl Into<String>,
        member: Node<'_>,
        to: Node<'_>,
        key: &str,
    ) -> Option<Self> {
        let value: serde_json::Value = member.written().read().ok()?;
        Self::risky(summary, [Edit::remove(member.written()), Edit::add(to, key, value)])
    }
}

impl<'a> Schema<'a> {
    /// The object in a file that holds the schema's keywords. A converted one is found by its `type`.
    pub(crate) fn written_object(self) -> Option<Node<'a>> {
        match self.node.written().id() == self.node.id() {
            true => Some(self.node),
            false => self.node.get("type").filter(|name| name.key() == Some("type"))?.parent(),
        }
    }
}
