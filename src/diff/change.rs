//! One difference between two versions, and what it does to an agent that still uses the old version.

use serde_json::Value as Json;

pub(super) use super::Impact;
use super::{
    ToolSet,
    canonical::{canonical, text_of},
};
use crate::{
    config::{ImpactPolicy, ImpactSetting},
    document::Node,
    model::{
        Item, ItemKind,
        impact::{OUTPUT_PREFIX, WORDING_KINDS},
    },
    text::{
        display::code,
        word_diff::{self, WordRun},
    },
};

/// The detail of an unproven edit that may be the removal of a tool.
pub(super) const MAYBE_REMOVED: &str = "missing";

/// What was edited, without the tool or the path at which the edit was found.
#[derive(Clone)]
pub(crate) struct Edit<'a> {
    pub(crate) kind: &'static str,
    /// The minimum impact. Reasoning about the schemas may raise it, but `[diff.impact]` never alters it.
    pub(crate) impact: Impact,
    /// The message without its subject, such as "is now required".
    pub(crate) predicate: String,
    /// The edited node in the old version. At least one of `old` and `new` is set.
    pub(crate) old: Option<Node<'a>>,
    pub(crate) new: Option<Node<'a>>,
    /// The values before and after, which go into the fingerprint. So `--accept` for this edit does not also
    /// accept a later edit of the same place.
    pub(crate) detail: String,
    /// For an edited text, the words that were kept, removed and added.
    pub(crate) words: Vec<WordRun>,
}

impl<'a> Edit<'a> {
    pub(super) fn new(
        kind: &'static str,
        impact: Impact,
        predicate: impl Into<String>,
        [old, new]: [Option<Node<'a>>; 2],
    ) -> Self {
        let [old, new] = [old, new].map(|node| node.map(Node::written));
        Self { kind, impact, predicate: predicate.into(), old, new, detail: String::new(), words: Vec::new() }
    }

    /// Whether the edit concerns only what a model reads, and nothing that a validator checks.
    pub(super) fn is_wording(&self) -> bool {
        WORDING_KINDS.contains(&self.kind)
    }

    pub(super) fn with_detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    /// A text that a model reads was added, changed or removed.
    pub(super) fn of_text(kind: &'static str, noun: &str, nodes: [Option<Node<'a>>; 2]) -> Self {
        let [old, new] = nodes.map(|node| node.map(text_of).unwrap_or_default());
        let predicate = match (old.is_empty(), new.is_empty()) {
            (true, _) => format!("now has a {noun}"),
            (_, true) => format!("no longer has a {noun}"),
            _ => format!("has another {noun}"),
        };
        let words = word_diff::compare(&old, &new);
        Self { words, ..Self::new(kind, Impact::Risky, predicate, nodes) }.with_detail([old, new].join("\0"))
    }

    /// The value of a keyword or field was added, changed or removed.
    pub(super) fn of_value(kind: &'static str, key: &str, nodes: [Option<Node<'a>>; 2]) -> Self {
        let shown = nodes.map(|node| node.map(|node| code(&format!("{key}: {}", node.to_json()))));
        let detail = nodes.map(|node| node.map(canonical).unwrap_or_default());
        Self::new(kind, Impact::Risky, had_and_has(shown), nodes)
            .with_detail(format!("{key}\0{}", detail.join("\0")))
    }

    pub(super) fn of_deprecation(nodes: [Option<Node<'a>>; 2]) -> Option<Self> {
        match nodes.map(|node| node.is_some_and(Node::is_true)) {
            [false, true] => Some(Self::new("deprecated", Impact::Risky, "is now deprecated", nodes)),
            [true, false] => Some(Self::new("undeprecated", Impact::Safe, "is no longer deprecated", nodes)),
            _ => None,
        }
    }
}

/// Words such as "now has X, and had Y". Some fingerprints include this text, so rewording it changes them.
pub(super) fn had_and_has(shown: [Option<String>; 2]) -> String {
    match shown {
        [Some(old), Some(new)] if old == new => format!("has a change inside {new}"),
        [Some(old), Some(new)] => format!("now has {new}, and had {old}"),
        [None, Some(new)] => format!("now has {new}"),
        [old, None] => format!("no longer has {}", old.unwrap_or_default()),
    }
}

/// One edit, with its impact.
#[derive(Clone)]
pub struct Change<'a> {
    pub(crate) edit: Edit<'a>,
    /// The edit's kind, with the prefix `output-` if the edit is in an output schema.
    pub(crate) kind: String,
    /// The tool's old name, if it had one. It is empty for a change to the whole server.
    pub(crate) tool: &'a str,
    /// The instructions, prompt, resource or resource template that changed, in its old version if it had one.
    pub(crate) item: Option<Item<'a>>,
    /// The other operations that share the edited part of an OpenAPI document.
    pub(crate) also_in: ToolSet<'a>,
    pub(crate) path: String,
    /// The name of the property that was added, removed or renamed, or whose being required changed.
    pub(super) member: Option<&'a str>,
    /// The label of the one alternative of a union that has the edit.
    pub(super) branch: Option<String>,
    /// For a new finding, the words with which its message names the tool.
    pub(crate) tool_mention: Option<String>,
    /// Whether the change concerns only what the tool returns.
    pub(crate) is_in_output: bool,
    /// The entry of `[diff.impact]` that gives the change another impact than that of its edit.
    pub(crate) policy: Option<&'a ImpactSetting>,
    /// The other parameters of the tool that refer to the edited definition.
    pub(crate) also_at: Vec<String>,
    pub(crate) message: String,
    /// Why a change is neither proven safe nor shown to break, or why it has no witness.
    pub(crate) reason: Option<&'static str>,
    pub(crate) witness: Option<Json>,
    /// A result that the new output schema allows and the old one does not.
    pub(crate) result: Option<Json>,
    pub(crate) fingerprint: String,
    /// The fingerprint of the group that the change is folded into.
    pub(crate) group: Option<String>,
    /// For a removal, the nearest place that the new version still has.
    pub(crate) anchor: Option<Node<'a>>,
}

impl<'a> Change<'a> {
    pub(super) fn new(tool: &'a str, subject: &str, edit: Edit<'a>) -> Self {
        Self {
            kind: edit.kind.to_owned(),
            tool,
            item: None,
            also_in: ToolSet::default(),
            path: String::new(),
            member: None,
            branch: None,
            tool_mention: None,
            is_in_output: [OUTPUT_PREFIX, "response-", "success-"]
                .iter()
                .any(|start| edit.kind.starts_with(start)),
            policy: None,
            also_at: Vec::new(),
            message: format!("{subject} {}", edit.predicate),
            reason: None,
            witness: None,
            result: None,
            fingerprint: String::new(),
            group: None,
            anchor: None,
            edit,
        }
    }

    /// What was done, such as `enum-value-removed`.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// What the change does to a caller of the old version, or else what the config's `[diff.impact]` says of its kind.
    pub fn impact(&self) -> Impact {
        self.policy.map_or(self.edit.impact, |setting| setting.impact)
    }

    /// The impact without `[diff.impact]`, if that differs.
    pub(crate) fn original_impact(&self) -> Option<Impact> {
        self.policy.map(|_| self.edit.impact)
    }

    pub(super) fn apply_policy(&mut self, policy: &'a ImpactPolicy) {
        // An edit of wording has the same kind in an input and an output, but a policy can tell them apart.
        let setting = if self.is_in_output && self.edit.is_wording() {
            policy.setting(&[&self.kind, &format!("{OUTPUT_PREFIX}{}", self.kind)], self.edit.impact)
        } else {
            policy.setting(&[&self.kind], self.edit.impact)
        };
        self.policy = setting.filter(|setting| setting.impact != self.edit.impact);
    }

    /// Whether an agent can no longer call the tool by its old name, or may be unable to.
    pub(super) fn is_loss_of_tool(&self) -> bool {
        let may_be_removed = self.kind == "unproven" && self.edit.detail == MAYBE_REMOVED;
        matches!(self.edit.kind, "tool-removed" | "tool-renamed") || may_be_removed
    }

    pub(super) fn has_example(&self) -> bool {
        self.witness.is_some() || self.result.is_some()
    }

    /// The end of the message, for an edit in one alternative of a union.
    pub(super) fn branch_note(&self) -> String {
        self.branch.as_ref().map(|label| format!(" (in {label})")).unwrap_or_default()
    }

    /// The tool's name, which for a renamed tool is the old name. It is empty for a change to the whole
    /// server.
    pub fn tool(&self) -> &str {
        self.tool
    }

    /// The change in words.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Arguments that the old input schema accepts and the new one refuses.
    pub fn witness(&self) -> Option<&Json> {
        self.witness.as_ref()
    }

    /// A key that is equal for the changes of one tool or item.
    pub(crate) fn subject(&self) -> (&'a str, Option<(ItemKind, &'a str)>) {
        (self.tool, self.item.map(|item| (item.kind, item.id())))
    }

    /// The change's place in the new file, or else in the old file.
    pub(crate) fn place(&self) -> Node<'a> {
        self.edit.new.or(self.edit.old).expect("an edit has a place")
    }

    pub(crate) fn is_placed_in_old(&self) -> bool {
        self.edit.new.is_none()
    }
}
