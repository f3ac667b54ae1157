//! Reads an overlay file, and checks it against the Overlay Specification.

use super::syntax::Query;
use crate::{
    document::{Error, Kind, Node, NodeId, Source, Tree},
    text::display::{code, unknown},
};

const ROOT_KEYS: [&str; 5] = ["overlay", "info", "extends", "actions", "$schema"];
const ACTION_KEYS: [&str; 5] = ["target", "description", "update", "copy", "remove"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Version {
    V1_0,
    V1_1,
}

/// What a filter such as `[?@.deprecated]` tests when it follows an object.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    /// It tests each member of the object.
    Rfc9535,
    /// It tests the object itself, as in the library that Speakeasy used at first.
    YamlPath,
}

pub(super) struct OverlayDocument {
    pub(super) version: Version,
    pub(super) dialect: Dialect,
    pub(super) actions: Vec<Action>,
}

pub(super) struct Action {
    pub(super) target: Query,
    pub(super) change: Change,
}

pub(super) enum Change {
    Remove,
    Update(NodeId),
    Copy(Query),
    /// Has a warning, unless the author plainly meant it.
    Nothing(Option<&'static str>),
}

/// Whether a file was meant to be an overlay, even if it is not a valid one.
pub(crate) fn is_overlay(root: Node<'_>) -> bool {
    let has_version = root.get("overlay").is_some_and(|version| version.scalar().is_some());
    has_version && (root.has("actions") || root.has("info"))
}

/// Checks an overlay without applying it. Returns its `extends`.
pub(crate) fn check_overlay(source: Source) -> Result<Option<String>, Error> {
    let mut tree = Tree::default();
    let root = tree.add(source)?;
    if let Some(duplicate) = tree.duplicate_keys().first() {
        let node = tree.node(duplicate.kept);
        return Err(node.error(format!("the key {} is given twice", code(node.key().unwrap_or_default()))));
    }
    OverlayDocument::read(tree.node(root))?;
    Ok(tree.node(root).str_at("extends").map(str::to_owned))
}

impl OverlayDocument {
    pub(super) fn read(root: Node<'_>) -> Result<Self, Error> {
        let version = read_version(root)?;
        check_keys(root, &ROOT_KEYS)?;
        let info = required(root, "info", Kind::Object)?;
        if let Some(key) = ["title", "version"].into_iter().find(|key| !info.has(key)) {
            return Err(info.error(format!("`info` needs a `{key}`")));
        }
        optional(root, "extends", Kind::String)?;
        let actions = required(root, "actions", Kind::Array)?;
        if actions.items().len() == 0 {
            return Err(actions.error("an overlay needs at least one action"));
        }
        let dialect = match root.str_at("x-speakeasy-jsonpath") {
            Some("legacy") => Dialect::YamlPath,
            _ => Dialect::Rfc9535,
        };
        let actions =
            actions.items().map(|action| Action::read(action, version)).collect::<Result<_, _>>()?;
        Ok(Self { version, dialect, actions })
    }
}

impl Action {
    fn read(action: Node<'_>, version: Version) -> Result<Self, Error> {
        if !action.is_object() {
            return Err(
                action.error(format!("an action should be an object, but is {}", action.kind().noun()))
            );
        }
        check_keys(action, &ACTION_KEYS)?;
        let target = Query::read(required(action, "target", Kind::String)?)?;
        let remove = optional(action, "remove", Kind::Boolean)?;
        let change = match (action.get("update"), optional(action, "copy", Kind::String)?) {
            (_, Some(copy)) if version == Version::V1_0 => {
                return Err(copy.error("version 1.0 has no `copy`; write `overlay: 1.1.0`"));
            }
            _ if remove.is_some_and(Node::is_true) => Change::Remove,
            (Some(_), Some(_)) => {
                Change::Nothing(Some("an action with both `update` and `copy` does nothing; split it in two"))
            }
            (Some(value), None) => Change::Update(value.id()),
            (None, Some(copy)) => Change::Copy(Query::read(copy)?),
            (None, None) if remove.is_some() => Change::Nothing(None),
            (None, None) => Change::Nothing(Some("this action has no `update`, `copy` or `remove`")),
        };
        Ok(Self { target, change })
    }
}

fn read_version(root: Node<'_>) -> Result<Version, Error> {
    let Some(node) = root.get("overlay") else {
        let is_document = root.has("openapi") || root.has("swagger");
        let what = if is_document { "an OpenAPI document, not an overlay" } else { "not an overlay" };
        return Err(root.error(format!("this is {what}: it has no version such as `overlay: 1.1.0`")));
    };
    let text = node.scalar().unwrap_or_default();
    match text.split('.').collect::<Vec<&str>>()[..] {
        ["1", "0"] | ["1", "0", _] => Ok(Version::V1_0),
        ["1", "1"] | ["1", "1", _] => Ok(Version::V1_1),
        _ => {
            Err(node
                .error(format!("version {} is not supported; toolvet reads Overlay 1.0 and 1.1", code(text))))
        }
    }
}

fn check_keys(object: Node<'_>, known: &[&str]) -> Result<(), Error> {
    match object.entries().find(|(key, _)| !known.contains(key) && !key.starts_with("x-")) {
        Some((key, value)) => Err(value.error(unknown("key", key, known.iter().copied()))),
        None => Ok(()),
    }
}

fn required<'a>(object: Node<'a>, key: &str, kind: Kind) -> Result<Node<'a>, Error> {
    optional(object, key, kind)?.ok_or_else(|| object.error(format!("`{key}` is missing")))
}

fn optional<'a>(object: Node<'a>, key: &str, kind: Kind) -> Result<Option<Node<'a>>, Error> {
    match object.get(key) {
        Some(value) if value.kind() != kind => {
            Err(value.error(format!("`{key}` should be {}, but is {}", kind.noun(), value.kind().noun())))
        }
        value => Ok(value),
    }
}
