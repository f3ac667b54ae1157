//! Finds new text in a schema that no other edit reports, such as a description in an unused definition. A
//! model still reads such text.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    annotations::{annotations, edit_of},
    contents::with_all_inside,
    walk::Walk,
};
use crate::{
    diff::{canonical::text_of, change::Edit, side::NEW},
    document::{Node, NodeId},
    model::Schema,
    text::display::code,
};

pub(super) fn edits<'a>(walk: &Walk<'a>) -> Vec<Edit<'a>> {
    // An OpenAPI tool has only the definitions that it uses, and reading them all for each tool would be
    // slow.
    let [Some(old), Some(new)] = walk.roots.map(|root| root.filter(|root| !root.has_shared_definitions()))
    else {
        return Vec::new();
    };
    // For each keyword and text in the old schema, the properties that have it.
    let mut owners: FxHashMap<(&str, String), FxHashSet<Option<&str>>> = FxHashMap::default();
    for schema in with_all_inside(vec![old], &[]) {
        for (keyword, node) in annotations(schema) {
            owners.entry((keyword, text_of(node))).or_default().insert(property(schema));
        }
    }
    let reported = accounted_for(walk, new);
    let mut edits: Vec<Edit<'a>> = Vec::new();
    for schema in
        with_all_inside(vec![new], &[]).into_iter().filter(|schema| !reported.contains(&schema.node.id()))
    {
        for (keyword, node) in annotations(schema).filter(|(_, node)| !reported.contains(&node.id())) {
            // A text that moved from one property to another counts as new.
            let text = text_of(node);
            let name = property(schema);
            let is_old = |owners: &FxHashSet<Option<&str>>| {
                name.is_none() || owners.contains(&name) || owners.contains(&None)
            };
            if !text.is_empty() && !owners.get(&(keyword, text)).is_some_and(is_old) {
                let holder = schema.node.ancestors().find_map(Node::key).unwrap_or_default();
                let edit = edit_of(keyword, [None, Some(node)]);
                edits.extend(edit.map(|edit| Edit {
                    predicate: format!("{} under {}", edit.predicate, code(holder)),
                    ..edit
                }));
            }
        }
    }
    edits
}

/// The name of the property that this schema belongs to, if it is directly under `properties`.
fn property(schema: Schema<'_>) -> Option<&str> {
    schema.node.key().filter(|_| schema.node.ancestors().nth(1).and_then(Node::key) == Some("properties"))
}

/// The texts that already have an edit, and the schemas that an edit added as a whole.
fn accounted_for<'a>(walk: &Walk<'a>, root: Schema<'a>) -> FxHashSet<NodeId> {
    let mut texts: Vec<NodeId> = Vec::new();
    let mut added: Vec<Schema<'a>> = Vec::new();
    for (site, place) in walk.sites.iter().enumerate() {
        for edit in place.comparison.edits.iter().map(|edit| &edit.edit) {
            // The first word of a kind names what was edited, as in `parameter-added`.
            let subject = edit.kind.split_once('-').map_or(edit.kind, |(subject, _)| subject);
            if edit.is_wording() {
                texts.extend(edit.new.map(Node::id));
            } else if matches!(subject, "parameter" | "property" | "alternative")
                || edit.kind == "required-parameter-added"
            {
                added.extend(edit.new.map(|node| root.with_node(node)));
            } else if matches!(subject, "type" | "enum" | "unproven") {
                added.extend(walk.schemas(site)[NEW]);
            }
        }
    }
    with_all_inside(added, &[]).into_iter().map(|schema| schema.node.id()).chain(texts).collect()
}
