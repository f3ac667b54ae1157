//! A finding, which is one fault that a rule found, and the types that describe it.

use std::{borrow::Cow, collections::BTreeSet, fmt, sync::Arc};

use roaring::RoaringBitmap;
use serde::{Deserialize, Serialize};

use super::{Fix, Item, Location, Server, Tool};
use crate::document::{Node, Place};

/// How much a finding matters. The values are in order from least to most severe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// Advice, or a gap that is too small to interrupt for.
    Info,
    /// A client mangles the tool, or a model is likely to misuse it.
    Warning,
    /// The definition is broken, or a client refuses it.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Info => "info",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Category {
    Schema,
    Naming,
    Description,
    Parameters,
    Annotations,
    Similarity,
    Tokens,
    Compat,
    Safety,
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// The tools whose score a finding lowers.
#[derive(Clone, Debug)]
pub(crate) enum Affected {
    /// The finding is about the server, and not about any one tool.
    Server,
    Tool(usize),
    /// The tools that share an OpenAPI component or parameter.
    Tools(Arc<RoaringBitmap>),
}

impl Affected {
    pub(crate) fn tools(&self) -> impl Iterator<Item = usize> + '_ {
        let one = if let Self::Tool(index) = self { Some(*index) } else { None };
        let many = if let Self::Tools(indexes) = self { Some(indexes.iter()) } else { None };
        one.into_iter().chain(many.into_iter().flatten().map(|index| index as usize))
    }

    pub(crate) fn count(&self) -> usize {
        match self {
            Self::Tools(indexes) => indexes.len() as usize,
            _ => self.tools().count(),
        }
    }
}

/// The part of a tool that a finding's path is in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Input,
    Output,
    Field,
}

/// What one client does about a fault.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Breach {
    /// The target that describes the client. A client that has no target of its own has none.
    pub(crate) target: Option<&'static str>,
    pub(crate) client: &'static str,
    pub(crate) effect: &'static str,
    pub(crate) severity: Severity,
}

/// One of the tools that a finding about a whole document stands for.
#[derive(Clone, Debug)]
pub(crate) struct Occurrence {
    pub(crate) tool: usize,
    /// What is wrong with that tool. Unlike a finding's message, it is neither masked nor escaped.
    pub(crate) message: String,
}

/// One fault, at one place.
#[derive(Clone)]
pub struct Finding<'a> {
    pub(crate) rule: &'a str,
    pub(crate) category: Category,
    pub(crate) severity: Severity,
    pub(crate) message: String,
    pub(crate) help: Cow<'a, str>,
    pub(crate) server: &'a Server,
    pub(crate) node: Node<'a>,
    /// Whether `node` is one keyword of the faulty schema, rather than the schema itself. If several keywords
    /// are at fault, the one that a rule points at may depend on their order in the file.
    pub(crate) is_on_keyword: bool,
    /// The tool at fault. If several tools are affected, this is the first.
    pub(crate) tool: Option<Tool<'a>>,
    /// The instructions, prompt, resource or resource template that a rule was checking.
    pub(crate) item: Option<Item<'a>>,
    /// Whether the fault arises only because the server is used together with others.
    pub(crate) is_about_set: bool,
    pub(crate) affected: Affected,
    /// The second tool, if the finding is about a pair of tools.
    pub(crate) partner: Option<Tool<'a>>,
    /// The parameter's path. It is empty for a finding about a tool or the server.
    pub(crate) path: String,
    pub(crate) part: Part,
    /// If the rule can find several faults at one path, this names each fault that the finding covers, such
    /// as each unsupported keyword of one schema. It is empty for other rules.
    pub(crate) places: BTreeSet<String>,
    /// If the finding reports one fault of many tools, each of them. The message describes the first.
    pub(crate) occurrences: Vec<Occurrence>,
    pub(crate) breaches: Vec<Breach>,
    pub(crate) fix: Option<Box<Fix>>,
    /// The fixes of the findings that were merged into this one.
    pub(crate) more_fixes: Vec<Fix>,
    /// The points that the finding adds to each affected tool's penalty.
    pub(crate) points: f64,
    /// The habit that the finding is a case of. See `Problem::habit`.
    pub(crate) habit: Option<&'static str>,
    /// The rules whose finding at the same node replaces this one. See `Problem::same_as`.
    pub(crate) same_as: &'static [&'static str],
    /// Whether the finding has no points only because its tool already pays for the habit.
    pub(crate) is_paid_for: bool,
    pub(crate) fingerprint: String,
    /// Whether the finding is in the baseline, in which case it does not fail the gate.
    pub(crate) is_baselined: bool,
}

impl<'a> Finding<'a> {
    /// The rule's id.
    pub fn rule(&self) -> &str {
        self.rule
    }

    /// How much the finding matters.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The tool at fault, unless the finding is about the whole server.
    pub fn tool(&self) -> Option<Tool<'a>> {
        self.tool
    }

    /// How to fix the fault.
    pub fn help(&self) -> &str {
        &self.help
    }

    /// The finding's file, line, column and JSON pointer.
    pub fn location(&self) -> Location<'a> {
        Location::of(self.node, Some(self.server))
    }

    /// An id that is unique in its server, and that stays the same when the file is reordered or reformatted.
    pub fn fingerprint(&self) -> &str {
        &self.fingerprint
    }

    /// Whether this is an `info` finding about a real gap, which lowers the score.
    pub(crate) fn is_costly_note(&self) -> bool {
        self.severity == Severity::Info && (self.points > 0.0 || self.is_paid_for)
    }

    /// Whether this is an `info` finding that costs nothing.
    pub(crate) fn is_advice(&self) -> bool {
        self.severity == Severity::Info && !self.is_costly_note()
    }

    /// The item that the finding is in. Unlike `item`, this also covers a fault of the file, such as a repeated key.
    pub(crate) fn surrounding_item(&self) -> Option<Item<'a>> {
        self.item.or_else(|| self.server.item_around(self.node))
    }

    /// The indexes of all the tools that the finding stands for.
    pub(crate) fn tools(&self) -> RoaringBitmap {
        let mut tools = match &self.affected {
            Affected::Tools(shared) => RoaringBitmap::clone(shared),
            other => other.tools().map(|index| index as u32).collect(),
        };
        tools.extend(self.partner.map(|partner| partner.index as u32));
        tools.extend(self.occurrences.iter().map(|occurrence| occurrence.tool as u32));
        tools
    }

    /// The place that the author should edit.
    pub(crate) fn place(&self) -> Place<'a> {
        self.server.place(self.node)
    }

    /// The targets whose limits the fault breaks.
    pub(crate) fn targets(&self) -> BTreeSet<&'static str> {
        self.breaches.iter().filter_map(|breach| breach.target).collect()
    }

    /// Adds the breaches of a finding that is merged into this one.
    pub(crate) fn add_breaches(&mut self, breaches: Vec<Breach>) {
        for breach in breaches {
            if !self.breaches.contains(&breach) {
                self.breaches.push(breach);
            }
        }
    }

    /// Names the place of a finding in a definition that operations can share, or returns `None` for any other finding.
    /// A tool's name would not identify the place for long, because operations start and stop using a definition.
    ///
    /// The result is the list of keys from the root. An item of a list is named by its `name`, never by its
    /// index.
    pub(crate) fn shared_place(&self, server: &Server) -> Option<Vec<&'a str>> {
        if !server.format.shares_definitions() {
            return None;
        }
        let is_shareable = match self.tool {
            Some(tool) => self.node.ancestors().all(|node| node.id() != tool.node().id()),
            None => !self.path.is_empty(),
        };
        if !is_shareable {
            return None;
        }
        let ancestors = self.node.ancestors().skip(if self.is_on_keyword { 1 } else { 0 });
        let mut steps: Vec<&str> = ancestors.filter_map(|node| node.key().or(node.str_at("name"))).collect();
        steps.reverse();
        Some(steps)
    }
}

/// Displays as `file:line:column: severity[rule]: message`.
impl fmt::Display for Finding<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.place().error(format!("{}[{}]: {}", self.severity, self.rule, self.message)).fmt(f)
    }
}
