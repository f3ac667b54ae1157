//! Collects the schemas that other schemas contain or refer to.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::view::Keyword;
use crate::{
    diff::canonical::canonical,
    document::NodeId,
    model::{
        Schema,
        subschemas::{held, subschemas},
    },
};

/// A fingerprint follows references from at most this many of the schemas inside an edit.
const MAX_FINGERPRINTED: usize = 1_000;

/// The schemas directly under these keywords.
pub(super) fn held_by<'a>(keywords: impl IntoIterator<Item = Keyword<'a>>) -> Vec<Schema<'a>> {
    let schemas = |keyword: Keyword<'a>| {
        held(keyword.name, keyword.value).map(move |(_, node)| keyword.holder.with_node(node))
    };
    keywords.into_iter().flat_map(schemas).collect()
}

/// Returns the schemas with everything that they contain or refer to, except for the `known` schemas.
pub(super) fn with_all_inside<'a>(schemas: Vec<Schema<'a>>, known: &[Schema<'a>]) -> Vec<Schema<'a>> {
    with_inside(schemas, known, usize::MAX)
}

fn with_inside<'a>(mut schemas: Vec<Schema<'a>>, known: &[Schema<'a>], most: usize) -> Vec<Schema<'a>> {
    let mut seen: FxHashSet<NodeId> = known.iter().map(|part| part.node.id()).collect();
    let mut next = 0;
    while next < most
        && let Some(&schema) = schemas.get(next)
    {
        let inner = subschemas(schema.node).map(|(.., node)| schema.with_node(node)).chain(schema.target());
        schemas.extend(inner.filter(|inner| seen.insert(inner.node.id())));
        next += 1;
    }
    schemas
}

/// The text that stands for these schemas in a fingerprint. It includes the definitions that they refer to,
/// and does not depend on their order.
pub(super) fn fingerprint_text(schemas: &[Schema<'_>]) -> String {
    let targets =
        with_inside(schemas.to_vec(), &[], MAX_FINGERPRINTED).into_iter().filter_map(Schema::target);
    let mut seen: FxHashSet<NodeId> = FxHashSet::default();
    let distinct = schemas.iter().copied().chain(targets).filter(|schema| seen.insert(schema.node.id()));
    distinct.map(|schema| canonical(schema.node)).collect::<BTreeSet<String>>().into_iter().collect()
}
