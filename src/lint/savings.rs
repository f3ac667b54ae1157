//! Finds boilerplate: tokens that a server could drop without telling the model any less.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    document::{Kind, Node, NodeId, edit::Edit},
    model::{Fix, Schema, Server, Site, Tool, walk},
    text::{
        display::quote,
        number::MAX_SAFE_INTEGER,
        safety::credentials,
        tokens,
        words::{lowercase_words, sentences},
    },
};

/// A repeated sentence is reported if it appears at least this often, and has at least this many tokens.
const MIN_REPEATS: usize = 3;
const MIN_SENTENCE_TOKENS: usize = 8;
const MAX_LISTED_SENTENCES: usize = 5;
/// A longer pattern beside a standard `format` is assumed to be a generator's version of that format.
const MAX_SHORT_PATTERN_BYTES: usize = 60;
const STANDARD_FORMATS: [&str; 8] =
    ["email", "uuid", "date", "date-time", "time", "duration", "ipv4", "ipv6"];

#[derive(serde::Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Saving {
    pub(crate) kind: &'static str,
    pub(crate) message: String,
    pub(crate) tokens: usize,
    pub(crate) count: usize,
}

/// A kind of keyword that tells the model nothing.
struct Boilerplate {
    id: &'static str,
    message: &'static str,
    /// Whether a keyword of the site's schema, with this value, is of this kind.
    covers: for<'a> fn(&Site<'a>, &str, Node<'a>) -> bool,
}

const BOILERPLATE: [Boilerplate; 5] = [
    Boilerplate {
        id: "dialect-marker",
        message: "`$schema` markers",
        covers: |_, keyword, _| keyword == "$schema",
    },
    Boilerplate {
        id: "generated-title",
        message: "titles that repeat a name",
        covers: |site, keyword, value| keyword == "title" && is_generated_title(site, value),
    },
    Boilerplate {
        id: "safe-integer-bound",
        message: "bounds of ±9007199254740991",
        covers: |_, keyword, value| {
            matches!(keyword, "minimum" | "maximum")
                && value.as_f64().is_some_and(|bound| bound.abs() == MAX_SAFE_INTEGER)
        },
    },
    Boilerplate {
        id: "pattern-beside-format",
        message: "long patterns that spell out a `format`",
        covers: |site, keyword, value| {
            keyword == "pattern"
                && site.schema.node.str_at("format").is_some_and(|format| STANDARD_FORMATS.contains(&format))
                && value.as_str().is_some_and(|pattern| pattern.len() > MAX_SHORT_PATTERN_BYTES)
        },
    },
    Boilerplate {
        id: "null-default",
        message: "`null` defaults",
        covers: |_, keyword, value| keyword == "default" && value.kind() == Kind::Null,
    },
];

/// The possible savings, with the largest first. Each is counted separately, so their sum is only an
/// estimate.
pub(crate) fn find(server: &Server) -> Vec<Saving> {
    let own = server.tools().filter_map(|tool| Some((tool.input_schema()?, 1)));
    let shared = server
        .components
        .iter()
        .filter_map(|component| Some((component.view(server)?.1, component.reached_by.len() as usize)));
    let mut totals: BTreeMap<&'static str, Saving> = BTreeMap::new();
    // A shared component is sent once for each tool that uses it.
    for (schema, copies) in own.chain(shared) {
        for saving in in_schema(schema) {
            let total = totals.entry(saving.kind).or_insert(Saving { tokens: 0, count: 0, ..saving });
            total.tokens += saving.tokens * copies;
            total.count += saving.count * copies;
        }
    }
    let mut savings: Vec<Saving> = totals
        .into_values()
        .chain([indentation(server)])
        .chain(repeated_sentences(server))
        .filter(|saving| saving.tokens > 0)
        .collect();
    savings.sort_by_key(|saving| std::cmp::Reverse(saving.tokens));
    savings
}

/// A fix for each keyword that is boilerplate, and for each indented description. An OpenAPI document gets
/// none, because other programs use those keywords. Nor does source code, where a library writes them.
pub(crate) fn fixes(server: &Server) -> Vec<(Tool<'_>, Fix)> {
    let mut fixes: Vec<(Tool<'_>, Fix)> = Vec::new();
    if server.format.is_api_reference() || server.code.is_some() {
        return fixes;
    }
    for tool in server.tools() {
        for site in tool.input_schema().map(|root| walk(root, "")).unwrap_or_default() {
            for (keyword, value) in site.schema.node.entries() {
                if let Some(kind) = BOILERPLATE.iter().find(|kind| (kind.covers)(&site, keyword, value))
                    && let Some(fix) = Fix::risky(format!("Remove {}", kind.message), [Edit::remove(value)])
                {
                    fixes.push((tool, fix));
                }
            }
        }
        if let Some(fix) = indentation_fix(tool) {
            fixes.push((tool, fix));
        }
    }
    fixes
}

fn indentation_fix(tool: Tool<'_>) -> Option<Fix> {
    let old = tool.description().filter(|text| text.contains("\n "))?;
    let new = unindented(old)?;
    if old.trim() == new {
        return None;
    }
    Fix::risky("Remove the indentation of descriptions", [Edit::replace(tool.description_node()?, new)])
}

/// Removes indentation as Python does from a docstring, whose first line is not indented like the others.
/// Returns `None` for a single line.
fn unindented(text: &str) -> Option<String> {
    let (first, rest) = text.split_once('\n')?;
    Some(format!("{first}\n{}", textwrap::dedent(rest)).trim().to_owned())
}

/// The saving for each kind of boilerplate in one schema. It is measured by counting the tokens again without
/// those keywords.
fn in_schema(root: Schema<'_>) -> Vec<Saving> {
    let sites = walk(root, "");
    let mut savings: Vec<Saving> = Vec::new();
    for kind in &BOILERPLATE {
        let mut nodes: FxHashSet<NodeId> = FxHashSet::default();
        for site in &sites {
            let covered =
                site.schema.node.entries().filter(|&(keyword, value)| (kind.covers)(site, keyword, value));
            nodes.extend(covered.map(|(_, value)| value.id()));
        }
        if nodes.is_empty() {
            continue;
        }
        let with = tokens::count(&root.node.to_json());
        let without = tokens::count(&root.node.to_json_without(&|node| nodes.contains(&node)));
        savings.push(Saving {
            kind: kind.id,
            message: kind.message.to_owned(),
            tokens: with.saturating_sub(without),
            count: nodes.len(),
        });
    }
    savings
}

/// Pydantic makes each property's title from its key, and the root's title from the function's name and
/// `Arguments`.
fn is_generated_title(site: &Site<'_>, title: Node<'_>) -> bool {
    let title = title.as_str().unwrap_or_default();
    let name = site.property_name().or(site.schema.node.key()).unwrap_or_default();
    lowercase_words(title).concat() == lowercase_words(name).concat()
        || (site.path.is_empty() && title.ends_with("Arguments"))
}

fn indentation(server: &Server) -> Saving {
    let cost = |text: &str| tokens::count(&serde_json::Value::from(text).to_string());
    let saved = |text: &str| cost(text).checked_sub(cost(&unindented(text)?)).filter(|&tokens| tokens > 0);
    let each: Vec<usize> = server.tools().filter_map(|tool| saved(tool.description()?)).collect();
    Saving {
        kind: "indentation",
        message: "indented or padded descriptions".to_owned(),
        tokens: each.iter().sum(),
        count: each.len(),
    }
}

/// Finds sentences that many descriptions repeat. Each could be written once, in the server's instructions.
fn repeated_sentences(server: &Server) -> Vec<Saving> {
    let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
    for sentence in server.tools().filter_map(|tool| tool.description()).flat_map(sentences) {
        let is_argument_list = sentence.starts_with("Args") && sentence.contains('\n');
        if !is_argument_list {
            *uses.entry(sentence).or_default() += 1;
        }
    }
    let mut savings: Vec<Saving> = Vec::new();
    for (sentence, count) in uses.into_iter().filter(|&(_, count)| count >= MIN_REPEATS) {
        let tokens = tokens::count(sentence);
        // The message quotes the sentence, so one that holds a credential is left out.
        if tokens >= MIN_SENTENCE_TOKENS && credentials::in_text(sentence).is_empty() {
            savings.push(Saving {
                kind: "repeated-sentence",
                message: format!("copies of {}", quote(sentence)),
                tokens: tokens * (count - 1),
                count,
            });
        }
    }
    savings.sort_by(|a, b| b.tokens.cmp(&a.tokens).then_with(|| a.message.cmp(&b.message)));
    savings.truncate(MAX_LISTED_SENTENCES);
    savings
}
