//! Compares the plain fields of two objects, such as two versions of a tool or of a prompt.

use std::collections::BTreeSet;

use super::{canonical::text_of, change::Edit};
use crate::document::{Kind, Node};

pub(super) fn text<'a>(kind: &'static str, noun: &str, nodes: [Option<Node<'a>>; 2]) -> Option<Edit<'a>> {
    let [old, new] = nodes.map(|node| node.map(text_of).unwrap_or_default());
    (old != new).then(|| Edit::of_text(kind, noun, nodes))
}

/// Reads a field from the object on each side. Some SDKs write an absent field as `null`, so that counts as
/// absent.
pub(super) fn fields<'a>(holders: [Option<Node<'a>>; 2], key: &str) -> [Option<Node<'a>>; 2] {
    holders.map(|holder| holder?.get(key).filter(|value| value.kind() != Kind::Null))
}

/// The fields whose values differ between the two objects.
pub(super) fn differing<'a>(
    holders: [Option<Node<'a>>; 2],
) -> impl Iterator<Item = (&'a str, [Option<Node<'a>>; 2])> {
    let keys: BTreeSet<&str> =
        holders.into_iter().flatten().flat_map(Node::entries).map(|(key, _)| key).collect();
    keys.into_iter().map(move |key| (key, fields(holders, key))).filter(|&(_, nodes)| match nodes {
        [Some(old), Some(new)] => !old.is_same_json(new),
        [old, new] => old.is_some() || new.is_some(),
    })
}
