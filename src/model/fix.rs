//! A fix that a rule offers for a finding.

use super::{Schema, Server, TypeChange};
use crate::document::{
    Node, NodeId,
    edit::{self, Edit, Patch},
};

/// Edits that together repair one fault.
#[derive(Clone)]
pub(crate) struct Fix {
    /// Whether every valid call stays valid and keeps its meaning.
    pub(crate) is_safe: bool,
    /// What the fix does, such as "Remove the repeats".
    pub(crate) summary: String,
    pub(crate) edits: Vec<Edit>,
    /// The schema that the edits change, and the change in terms that a schema library can express.
    pub(crate) type_change: Option<(NodeId, TypeChange)>,
    /// The patches that make the edits in source code. They are empty until `fix::source` works them out.
    pub(crate) code_patches: Vec<Patch>,
}

/// Each constructor returns `None` if there are no edits, or if one of them cannot be made.
impl Fix {
    pub(crate) fn new(
        is_safe: bool,
        summary: impl Into<String>,
        edits: impl IntoIterator<Item = Option<Edit>>,
    ) -> Option<Self> {
        let mut edits: Vec<Edit> = edits.into_iter().collect::<Option<_>>()?;
        // `collect` leaves room for more edits. That unused memory adds up over the thousands of fixes of a large server.
        edits.shrink_to_fit();
        let summary = summary.into();
        (!edits.is_empty()).then_some(Self {
            is_safe,
            summary,
            edits,
            type_change: None,
            code_patches: Vec::new(),
        })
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

    /// A fix that moves a member to another object, under the given key.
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

impl Fix {
    /// Returns `None` if the new type would refuse the parameter's default.
    pub(crate) fn changing_type(self, schema: Node<'_>, change: TypeChange) -> Option<Self> {
        (!change.refuses_default(schema)).then(|| Self { type_change: Some((schema.id(), change)), ..self })
    }

    /// The patches that make this fix alone, in order.
    pub(crate) fn patches(&self, server: &Server) -> Option<Vec<Patch>> {
        if server.code.is_some() {
            return Some(self.code_patches.clone());
        }
        edit::patches(&server.tree, &self.edits.iter().collect::<Vec<&Edit>>())
    }
}

impl<'a> Schema<'a> {
    /// The object in a file that has the schema's keywords. For a converted schema, this is the object that
    /// its `type` is written in.
    pub(crate) fn written_object(self) -> Option<Node<'a>> {
        let is_written = self.node.written().id() == self.node.id();
        if is_written {
            return Some(self.node);
        }
        let type_value = self.node.get("type")?;
        if type_value.key() == Some("type") { type_value.parent() } else { None }
    }
}
