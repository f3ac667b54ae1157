//! Says which changes are the same edit. Two changes get the same key only if one judgement covers both.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::replacements::{self, Replacement};
use crate::{
    diff::{Change, Impact, canonical::canonical},
    document::{Node, NodeId},
    text::{digest, words::lowercase_words},
};

/// The start of a timestamp, with each digit written as `0`.
const TIMESTAMP_SHAPE: &str = "0000-00-00T00:00";

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Key<'c> {
    kind: &'c str,
    /// The impact before `[diff.impact]`, so that a policy does not alter a group's fingerprint.
    impact: Impact,
    is_in_output: bool,
    reason: Option<&'static str>,
    pub(super) likeness: Likeness<'c>,
}

/// What the members of a group have in common.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Likeness<'c> {
    /// The same values before and after, on the same subject.
    Values { predicate: &'c str, detail: &'c str, subject: Subject<'c> },
    /// The same words were replaced. `name` is set if those words say too little without their subject.
    Text { predicate: &'c str, replacements: BTreeSet<Replacement>, name: Option<&'c str> },
    /// An example that a generator takes from the clock.
    Timestamp,
    /// The same new finding. Its message does not name the tool, and `text` is the string that it points at.
    Finding { message: String, text: Option<&'c str> },
    /// Safe additions to one object. The group's message names them all.
    NewIn { tool: &'c str, also_in: u64, parent: &'c str, predicate: &'c str, branch: Option<&'c str> },
}

/// What must be the same about the edited values.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Subject<'c> {
    Any,
    /// The words of the name, whatever their case and separators.
    Name(Vec<String>),
    /// The name and the name of its object, since `user.id` is not `order.id`.
    Member {
        parent: &'c str,
        name: &'c str,
    },
    /// The name and the `type` of a new property.
    NewMember {
        name: &'c str,
        types: Option<String>,
    },
    /// A hash of the values that the old `enum` listed.
    Enum(u64),
}

#[derive(Default)]
pub(super) struct Keys {
    /// Many changes may be in one long `enum`.
    enum_hashes: FxHashMap<NodeId, u64>,
}

impl Keys {
    /// Returns `None` for a change that always stands alone.
    pub(super) fn first<'c>(&mut self, change: &'c Change<'_>) -> Option<Key<'c>> {
        // To lose one tool is a different decision than to lose another.
        if change.tool.is_empty() || change.is_loss_of_tool() {
            return None;
        }
        let edit = &change.edit;
        let likeness = match edit.kind {
            "description-changed" | "title-changed" => text(change),
            "new-finding" => Likeness::Finding {
                message: edit.predicate.replace(change.tool_mention.as_ref()?, "each tool"),
                text: edit.new.and_then(Node::as_str),
            },
            "examples-changed" if is_new_timestamp(change) => Likeness::Timestamp,
            "examples-changed" => values(change, Subject::Any),
            "enum-value-added" | "enum-value-removed" => {
                let list = edit.old?;
                let hash = self.enum_hashes.entry(list.id()).or_insert_with(|| enum_hash(list));
                values(change, Subject::Enum(*hash))
            }
            _ => values(change, subject(change)),
        };
        Some(key(change, likeness))
    }
}

/// The key for a change that was alone with its first key.
pub(super) fn second<'c>(change: &'c Change<'_>) -> Option<Key<'c>> {
    let likeness = match change.edit.kind {
        "enum-value-added" | "enum-value-removed" => values(change, name(change)),
        "parameter-added" | "property-added" if change.impact().max(change.edit.impact) == Impact::Safe => {
            Likeness::NewIn {
                tool: change.tool,
                also_in: change.also_in.hash(),
                parent: change.path.strip_suffix(change.member?)?.trim_end_matches('.'),
                predicate: &change.edit.predicate,
                branch: change.branch.as_deref(),
            }
        }
        _ => return None,
    };
    // The message of new properties has no room for each one's other paths.
    let hides_paths = matches!(likeness, Likeness::NewIn { .. }) && !change.also_at.is_empty();
    (!hides_paths).then(|| key(change, likeness))
}

fn key<'c>(change: &'c Change<'_>, likeness: Likeness<'c>) -> Key<'c> {
    Key {
        kind: &change.kind,
        impact: change.edit.impact,
        is_in_output: change.is_in_output,
        reason: change.reason,
        likeness,
    }
}

fn values<'c>(change: &'c Change<'_>, subject: Subject<'c>) -> Likeness<'c> {
    Likeness::Values { predicate: &change.edit.predicate, detail: &change.edit.detail, subject }
}

fn text<'c>(change: &'c Change<'_>) -> Likeness<'c> {
    let replacements = replacements::in_words(&change.edit.words);
    let needs_name = replacements.iter().any(|replacement| replacement.needs_context);
    Likeness::Text {
        predicate: &change.edit.predicate,
        replacements,
        name: needs_name.then(|| last_name(&change.path)),
    }
}

fn subject<'c>(change: &'c Change<'_>) -> Subject<'c> {
    let kind = change.edit.kind;
    if ["bound-", "pattern-", "format-", "enum-"].iter().any(|family| kind.starts_with(family)) {
        return name(change);
    }
    let name = last_name(&change.path);
    if matches!(kind, "parameter-added" | "property-added") {
        let types = change.edit.new.and_then(|schema| schema.get("type")).map(canonical);
        return Subject::NewMember { name, types };
    }
    let parent = change.path.rsplit('.').nth(1).unwrap_or_default().trim_end_matches("[]");
    Subject::Member { parent, name }
}

fn name<'c>(change: &Change<'_>) -> Subject<'c> {
    Subject::Name(lowercase_words(last_name(&change.path)))
}

pub(super) fn last_name(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or_default()
}

/// `list` is an `enum`, or the schema that lists the values in another way.
fn enum_hash(list: Node<'_>) -> u64 {
    let values: BTreeSet<String> =
        if list.is_array() { list.items().map(canonical).collect() } else { [canonical(list)].into() };
    digest(&values.iter().map(String::as_str).collect::<Vec<&str>>())
}

/// Whether the only example was a timestamp, and is now another in the same form.
fn is_new_timestamp(change: &Change<'_>) -> bool {
    let shape = |node: Option<Node<'_>>| {
        let node = node?;
        let example = if node.items().len() == 1 { node.items().next()? } else { node };
        let shape = example.as_str()?.replace(|c: char| c.is_ascii_digit(), "0");
        shape.starts_with(TIMESTAMP_SHAPE).then_some(shape)
    };
    shape(change.edit.old).is_some_and(|old| Some(old) == shape(change.edit.new))
}
