//! Collects the schemas that describe one object through `$ref` and `allOf`.

use rustc_hash::FxHashSet;

use super::{FastMcp, fields::lax_flag};
use crate::{
    document::{Error, Node, NodeId},
    load::openapi::{Loader, schema::KEYWORD_BYTES},
};

/// How many schemas are searched for `readOnly`, so that a long chain of `allOf` does not take quadratic time.
const MAX_SEARCHED_MEMBERS: usize = 64;

impl FastMcp {
    /// The schemas that make up this one, which comes last. Where two have the same property, the later one wins.
    pub(super) fn members(&self, loader: &mut Loader, schema: NodeId) -> Result<Vec<NodeId>, Error> {
        let mut members = self.last_members(loader, schema, usize::MAX)?;
        loader.count_bytes(KEYWORD_BYTES * members.len(), schema)?;
        members.reverse();
        Ok(members)
    }

    /// The members from the last to the first. A member that is reached twice keeps its later position.
    fn last_members(&self, loader: &mut Loader, schema: NodeId, max: usize) -> Result<Vec<NodeId>, Error> {
        let mut members: Vec<NodeId> = Vec::new();
        let mut seen: FxHashSet<NodeId> = FxHashSet::default();
        let mut pending: Vec<NodeId> = vec![schema];
        while let Some(member) = pending.pop().filter(|_| members.len() < max) {
            if seen.insert(member) {
                members.push(member);
                pending.extend(self.component_target(loader, member)?);
                pending.extend(loader.node(member).items_at("allOf").take(max).map(Node::id));
            }
        }
        Ok(members)
    }

    /// The `properties` of the schema's members.
    pub(super) fn property_tables(&self, loader: &mut Loader, schema: NodeId) -> Result<Vec<NodeId>, Error> {
        let members = self.last_members(loader, schema, MAX_SEARCHED_MEMBERS)?;
        Ok(members.into_iter().filter_map(|member| loader.field(member, "properties")).collect())
    }

    /// Whether any of these `properties` marks the property `readOnly`.
    pub(super) fn is_read_only_in(
        &self,
        loader: &mut Loader,
        tables: &[NodeId],
        name: &str,
    ) -> Result<bool, Error> {
        for &table in tables {
            let Some(property) = loader.field(table, name) else { continue };
            let members = self.last_members(loader, property, MAX_SEARCHED_MEMBERS)?;
            if members
                .into_iter()
                .any(|member| loader.node(member).get("readOnly").and_then(lax_flag) == Some(true))
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
