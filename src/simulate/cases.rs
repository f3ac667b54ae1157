//! Reads a file of test cases, and checks the cases against the tools.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, de::IgnoredAny};

use super::{Offer, expectation::Expectation};
use crate::{
    document::{Error, Node, Source, Tree},
    model::Tool,
    rules::validity,
    text::display::{code, unknown},
};

/// `toolvet gen` puts this at the start of a query that the user still has to write.
pub(super) const BLANK: &str = "TODO:";

/// A request, and what should be called for it.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct CaseKeys {
    /// What a user says. A case whose query starts with `TODO:` is skipped.
    query: String,
    /// The tool's name, or null if no tool should be called. This key is required.
    expected_tool: Option<String>,
    /// Maps each parameter to its expected value, or to a condition: an object with `min`, `max`, `present`
    /// or `equals`.
    #[serde(rename = "expected_arguments")]
    #[cfg_attr(test, schemars(with = "Option<BTreeMap<String, serde_json::Value>>"))]
    _expected_arguments: Option<BTreeMap<String, IgnoredAny>>,
    /// A comment for people. toolvet ignores it.
    #[serde(rename = "note")]
    _note: Option<String>,
}

pub(crate) struct Case {
    pub(crate) query: String,
    pub(crate) expected_tool: Option<String>,
    /// The expected tool's index in `Offer::tools`. The index stays valid when the tool is renamed.
    pub(super) expected: Option<usize>,
    pub(super) expectations: Vec<(String, Expectation)>,
    pub(crate) line: usize,
}

pub(crate) struct Cases {
    pub(crate) file: String,
    pub(crate) list: Vec<Case>,
    /// How many cases were skipped because their query has not been written yet.
    pub(crate) blanks: usize,
    /// How many cases were skipped because the tool that they expect is not chosen.
    pub(crate) unchosen: usize,
}

impl Cases {
    pub(crate) fn read(source: Source, offer: &Offer<'_>) -> Result<Self, Error> {
        let file = source.name.clone();
        let mut tree = Tree::default();
        let root = tree.add(source)?;
        let root = tree.node(root);
        if let Some(duplicate) = tree.duplicate_keys().first() {
            return Err(tree
                .node(duplicate.kept)
                .error("this key is given twice; a new case starts with `-`"));
        }
        if !root.is_array() {
            return Err(root.error("expected a list of cases, each with a `query` and an `expected_tool`"));
        }
        let indexes: FxHashMap<&str, usize> = offer.tools.iter().map(|tool| tool.name()).zip(0..).collect();
        let (unchosen, wanted): (Vec<Node<'_>>, Vec<Node<'_>>) = root.items().partition(|case| {
            let expected = case.str_at("expected_tool");
            expected.is_some_and(|name| !indexes.contains_key(name) && offer.unchosen.contains(name))
        });
        let mut list: Vec<Case> =
            wanted.into_iter().map(|node| read_case(node, offer, &indexes)).collect::<Result<_, _>>()?;
        let blanks = list.extract_if(.., |case| case.query.starts_with(BLANK)).count();
        if !list.is_empty() {
            Ok(Self { file, list, blanks, unchosen: unchosen.len() })
        } else if !unchosen.is_empty() {
            Err(root.error("no case is left, since the tools that they expect are not chosen"))
        } else if blanks == 0 {
            Err(root.error("the list has no cases; `toolvet gen` drafts some"))
        } else {
            Err(root.error(format!(
                "every query still starts with `{BLANK}`; write what a user would say in its place"
            )))
        }
    }

    /// The tools that no case expects.
    pub(crate) fn uncovered<'a>(&self, offer: &Offer<'a>) -> Vec<&'a str> {
        let mut is_covered: Vec<bool> = vec![false; offer.tools.len()];
        for index in self.list.iter().filter_map(|case| case.expected) {
            is_covered[index] = true;
        }
        offer
            .tools
            .iter()
            .zip(is_covered)
            .filter(|(_, is_covered)| !is_covered)
            .map(|(tool, _)| tool.name())
            .collect()
    }
}

fn read_case(node: Node<'_>, offer: &Offer<'_>, indexes: &FxHashMap<&str, usize>) -> Result<Case, Error> {
    let CaseKeys { query, expected_tool, .. } = node.read()?;
    let named = node
        .get("expected_tool")
        .ok_or_else(|| node.error("this case has no `expected_tool`; write `null` for no tool"))?;
    if query.trim().is_empty() {
        return Err(node.get("query").unwrap_or(node).error("the query is empty"));
    }
    let find = |name: &String| {
        let hint = if name.eq_ignore_ascii_case("none") { ". For no tool, write `null`" } else { "" };
        let names = offer.tools.iter().map(|tool| tool.name());
        indexes.get(name.as_str()).copied().ok_or_else(|| named.error(unknown("tool", name, names) + hint))
    };
    let expected = expected_tool.as_ref().map(find).transpose()?;
    let mut expectations: Vec<(String, Expectation)> = Vec::new();
    for (name, value) in node.entries_at("expected_arguments") {
        let Some(index) = expected else {
            return Err(value.error("a case that expects no tool cannot expect arguments"));
        };
        expectations.push((name.to_owned(), read_expectation(offer.tools[index], name, value)?));
    }
    Ok(Case { query, expected_tool, expected, expectations, line: node.position().line })
}

/// Reads what a case expects of the parameter `name`, and refuses a value that no valid call could have.
fn read_expectation(tool: Tool<'_>, name: &str, value: Node<'_>) -> Result<Expectation, Error> {
    let known = parameters(tool);
    if !known.is_empty() && !known.contains(&name) {
        return Err(value.error(format!("for {}: {}", code(tool.name()), unknown("parameter", name, known))));
    }
    if Expectation::is_value(value)
        && let Some((_, schema)) = tool.properties().into_iter().find(|(known, _)| *known == name)
        && let Some(Err(reason)) = validity::judge(schema, value)
    {
        let hint = if value.is_object() { "; a range is written with `min` and `max`" } else { "" };
        let shown = code(&value.to_json());
        return Err(value.error(format!("no valid call could pass, since {shown} {reason}{hint}")));
    }
    Expectation::read(value)
}

fn parameters(tool: Tool<'_>) -> Vec<&str> {
    let branches = tool.input_schema().map(|schema| schema.branches()).unwrap_or_default();
    branches
        .into_iter()
        .flat_map(|branch| branch.node.entries_at("properties"))
        .map(|(name, _)| name)
        .collect()
}
