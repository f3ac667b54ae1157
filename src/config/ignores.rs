//! Reads the config's `[[ignore]]` entries, and matches findings against them.
//!
//! To stay fast with many entries, a finding is tested only against the entries that could match it. For example, an
//! entry for the tools `admin_*` is tested only if the tool's name or the parameter's path contains `admin_`.

use std::collections::BTreeMap;

use aho_corasick::AhoCorasick;
use globset::{GlobBuilder, GlobMatcher};

use super::{keys::IgnoreKeys, paths};
use crate::{
    document::{Error, Node, Source, Tree, line_ending},
    model::{Finding, Item, ItemKind, Part},
    rules::Registry,
    text::display::code,
};

pub(crate) struct Ignore {
    rule: String,
    tool: Option<GlobMatcher>,
    item: Option<GlobMatcher>,
    parameter: Option<GlobMatcher>,
    pub(crate) reason: Option<String>,
    /// The message to show if the entry matches no finding.
    pub(crate) unused: Error,
}

#[derive(Default)]
pub(crate) struct Ignores {
    pub(crate) all: Vec<Ignore>,
    by_rule: BTreeMap<String, Index>,
}

/// The ignores of one rule, as indexes into `Ignores::all`.
#[derive(Default)]
struct Index {
    /// The ignores whose globs have no literal text, and which must therefore always be tested.
    unindexed: Vec<usize>,
    indexed: Vec<usize>,
    /// One pattern for each of `indexed`: a text that the tool's name or the parameter's path must contain.
    literals: Option<AhoCorasick>,
}

impl Ignore {
    pub(super) fn read(keys: IgnoreKeys, node: Node<'_>, registry: &Registry) -> Result<Self, Error> {
        let IgnoreKeys { rule, reason, .. } = keys;
        registry.find(&rule).map_err(|cause| node.get("rule").unwrap_or(node).error(cause))?;
        // In a parameter's path, `[]` means a list's items. Escape the brackets, or the glob would read them
        // as a character class.
        let matcher = |node: Node<'_>| {
            let glob = paths::glob(&GlobBuilder::new(&node.read::<&str>()?.replace("[]", "[[][]]")));
            Ok(glob.map_err(|cause| node.error(cause))?.compile_matcher())
        };
        Ok(Self {
            tool: node.get("tool").map(matcher).transpose()?,
            item: node.get("item").map(matcher).transpose()?,
            parameter: node.get("parameter").map(matcher).transpose()?,
            unused: node.error(format!("this ignore of {} matches no finding", code(&rule))),
            rule,
            reason,
        })
    }

    fn matches(&self, tool: Option<&str>, path: Option<&str>) -> bool {
        let names_parameter = |glob: &GlobMatcher, path: &str| {
            let last_step = path.rsplit('.').next().unwrap_or_default().trim_end_matches("[]");
            glob.is_match(path) || glob.is_match(last_step)
        };
        let matches_tool = self.tool.as_ref().is_none_or(|glob| tool.is_some_and(|name| glob.is_match(name)));
        matches_tool
            && self.parameter.as_ref().is_none_or(|glob| path.is_some_and(|path| names_parameter(glob, path)))
    }

    /// Whether the entry could be about this tool.
    pub(crate) fn may_match_tool(&self, name: &str) -> bool {
        self.item.is_none() && self.tool.as_ref().is_none_or(|glob| glob.is_match(name))
    }

    pub(crate) fn matches_item(&self, item: Option<Item<'_>>) -> bool {
        let Some(glob) = &self.item else { return true };
        item.is_some_and(|item| glob.is_match(ignored_as(item)) || glob.is_match(item.name()))
    }

    /// Pieces of plain text that every match must contain. Only the text before the first and after the last
    /// character class, alternation or escape is used.
    fn literals(&self) -> impl Iterator<Item = &str> {
        let globs = self.tool.iter().chain(&self.parameter).map(|matcher| matcher.glob().glob());
        let ends = globs
            .flat_map(|glob| [glob.split(['[', '{', '\\']).next(), glob.rsplit([']', '}', '\\']).next()]);
        ends.flatten().flat_map(|end| end.split(['*', '?', '/'])).filter(|run| !run.is_empty())
    }
}

/// How an entry's `item` names the item.
fn ignored_as(item: Item<'_>) -> &str {
    if item.kind == ItemKind::Instructions { item.kind.key() } else { item.id() }
}

/// The text to append to a config, so that it ignores this finding. Returns `None` if the result would not be valid
/// TOML, as when the config has its ignores in an inline list.
pub(crate) fn ignore_entry(finding: &Finding<'_>, config: &str) -> Option<String> {
    // A JSON string is a TOML string too.
    let line = |key: &str, value: &str| format!("{key} = {}\n", serde_json::Value::from(value));
    let mut entry = format!("[[ignore]]\n{}", line("rule", finding.rule));
    if let Some(tool) = finding.tool.filter(|_| finding.affected.count() == 1) {
        entry += &line("tool", &globset::escape(tool.name()));
    }
    if let Some(item) = finding.item {
        // A URI may hold a credential, which must not be written to the config.
        let has_credential = item.masked_id() != item.id();
        let glob = if has_credential { "*".to_owned() } else { globset::escape(ignored_as(item)) };
        entry += &line("item", &glob);
    }
    if !finding.path.is_empty() && finding.part != Part::Field {
        let steps: Vec<String> = finding.path.split("[]").map(globset::escape).collect();
        entry += &line("parameter", &steps.join("[]"));
    }
    let gap = match config.chars().next_back() {
        None => "",
        Some('\n') => "\n",
        Some(_) => "\n\n",
    };
    let entry = [gap, &entry].concat().replace('\n', line_ending(config));
    Tree::default().add_toml(Source::new(super::FILE_NAME, [config, &entry].concat())).ok().map(|_| entry)
}

impl Ignores {
    pub(super) fn new(all: Vec<Ignore>) -> Self {
        let mut uses: BTreeMap<&str, usize> = BTreeMap::new();
        for literal in all.iter().flat_map(Ignore::literals) {
            *uses.entry(literal).or_default() += 1;
        }
        let mut by_rule: BTreeMap<String, Index> = BTreeMap::new();
        let mut literals: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for (position, ignore) in all.iter().enumerate() {
            let index = by_rule.entry(ignore.rule.clone()).or_default();
            match ignore.literals().min_by_key(|literal| uses[literal]) {
                Some(rarest) => {
                    index.indexed.push(position);
                    literals.entry(&ignore.rule).or_default().push(rarest);
                }
                None => index.unindexed.push(position),
            }
        }
        for (rule, index) in &mut by_rule {
            index.literals = literals.get(rule.as_str()).and_then(|texts| AhoCorasick::new(texts).ok());
            if index.literals.is_none() {
                index.unindexed.append(&mut index.indexed);
            }
        }
        Self { all, by_rule }
    }

    pub(crate) fn has_rule(&self, rule: &str) -> bool {
        self.by_rule.contains_key(rule)
    }

    /// The indexes of the ignores that match a finding. An index may be repeated. `path` is the parameter's
    /// path.
    pub(crate) fn matching(&self, rule: &str, tool: Option<&str>, path: Option<&str>) -> Vec<usize> {
        let Some(index) = self.by_rule.get(rule) else { return Vec::new() };
        let mut candidates = index.unindexed.clone();
        if let Some(literals) = &index.literals {
            let found = tool.into_iter().chain(path).flat_map(|text| literals.find_overlapping_iter(text));
            candidates.extend(found.map(|literal| index.indexed[literal.pattern().as_usize()]));
        }
        candidates.retain(|&position| self.all[position].matches(tool, path));
        candidates
    }
}
