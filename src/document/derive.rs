//! Creates derived nodes, which are not in any file, such as the tool that an OpenAPI operation becomes.
//!
//! Each derived node is linked to a node that is written in a file, and its findings are reported there.

use super::{
    Kind, NodeId, Tree,
    tree::{Extent, Link, Member, NodeData},
};

impl Tree {
    pub(crate) fn derive_string(&mut self, text: &str, derived_from: NodeId) -> NodeId {
        self.derive_scalar(Kind::String, text, derived_from)
    }

    /// `text` is the content of a string, or the JSON text of any other scalar.
    pub(crate) fn derive_scalar(&mut self, kind: Kind, text: &str, derived_from: NodeId) -> NodeId {
        let content = self.store_text(text);
        self.derive(kind, content, derived_from)
    }

    pub(crate) fn derive_array(&mut self, items: &[NodeId], derived_from: NodeId) -> NodeId {
        let members: Vec<Member> =
            items.iter().map(|&value| Member { key: Extent::default(), key_offset: 0, value }).collect();
        let content = self.store_members(Kind::Array, &members);
        self.derive(Kind::Array, content, derived_from)
    }

    /// The keys must be distinct.
    pub(crate) fn derive_object(
        &mut self,
        entries: &[(impl AsRef<str>, NodeId)],
        derived_from: NodeId,
    ) -> NodeId {
        let members: Vec<Member> = entries
            .iter()
            .map(|(key, value)| Member { key: self.store_text(key.as_ref()), key_offset: 0, value: *value })
            .collect();
        let content = self.store_members(Kind::Object, &members);
        self.derive(Kind::Object, content, derived_from)
    }

    fn derive(&mut self, kind: Kind, content: Extent, derived_from: NodeId) -> NodeId {
        let written = self.node(derived_from).written().id();
        self.store_node(NodeData { kind, content, link: Link::Derived(written), ..*self.data(written) })
    }
}
