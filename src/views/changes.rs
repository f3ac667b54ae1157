//! Compares a tool as it is written with the tool as it is sent. A client's model does not record its edits, so what a
//! report marks cannot differ from what it shows.

use serde::Serialize;
use serde_json::Value as Json;

use crate::document::{equality::are_equal, pointer::pointer_to};

/// The changes below a longer pointer are reported as one. Otherwise each would repeat the pointer, and the output
/// could grow quadratically.
const MAX_POINTER_BYTES: usize = 1000;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "ClientChange"))]
pub(crate) struct Change {
    /// An RFC 6901 pointer into the tool.
    pub(crate) pointer: String,
    pub(crate) kind: Kind,
    /// The value as it is written. It is absent if the client added the value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) written: Option<Json>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "ClientChangeKind"))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Removed,
    Added,
    Changed,
}

/// The values at one place in the two forms of a tool.
#[derive(Clone, Copy)]
pub(crate) struct Pair<'a> {
    pub(crate) written: Option<&'a Json>,
    pub(crate) sent: Option<&'a Json>,
}

impl<'a> Pair<'a> {
    /// The pairs inside two objects, or inside two lists of equally many objects. Members are in the order in which
    /// they are sent, and those that were removed come last. Other values are compared whole, and give `None`.
    pub(crate) fn members(self) -> Option<Vec<(String, Pair<'a>)>> {
        match (self.written?, self.sent?) {
            (Json::Object(written), Json::Object(sent)) => {
                let keys = sent.keys().chain(written.keys().filter(|key| !sent.contains_key(*key)));
                Some(
                    keys.map(|key| (key.clone(), Pair { written: written.get(key), sent: sent.get(key) }))
                        .collect(),
                )
            }
            (Json::Array(written), Json::Array(sent))
                if written.len() == sent.len() && sent.iter().any(Json::is_object) =>
            {
                let pairs = written.iter().zip(sent).map(|(a, b)| Pair { written: Some(a), sent: Some(b) });
                Some(pairs.enumerate().map(|(index, pair)| (index.to_string(), pair)).collect())
            }
            _ => None,
        }
    }

    /// What happened to the value as a whole, or `None` if it is sent as it is written.
    pub(crate) fn kind(self) -> Option<Kind> {
        match (self.written, self.sent) {
            // Reordered keys do not count as a change, and nor does writing 1.0 for 1.
            (Some(written), Some(sent)) => {
                (!are_equal(written, sent, |a, b| a.as_f64() == b.as_f64())).then_some(Kind::Changed)
            }
            (Some(_), None) => Some(Kind::Removed),
            (None, sent) => sent.map(|_| Kind::Added),
        }
    }

    pub(crate) fn changes(self) -> Vec<Change> {
        let mut changes: Vec<Change> = Vec::new();
        self.add_changes(String::new(), &mut changes);
        changes
    }

    fn add_changes(self, pointer: String, changes: &mut Vec<Change>) {
        if pointer.len() <= MAX_POINTER_BYTES
            && let Some(members) = self.members()
        {
            for (key, member) in members {
                member.add_changes(pointer_to(&pointer, &key), changes);
            }
        } else if let Some(kind) = self.kind() {
            changes.push(Change { pointer, kind, written: self.written.cloned() });
        }
    }
}
