//! Makes the page's links. A link is a fragment such as `#server=a.json&tool=find_book`, which the script reads
//! as its state. It is also the id of the element that it leads to, so it works without the script too.

use maud::Render;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    lint::Report,
    model::{Finding, Tool},
    report::LintOutcome,
    text::display::{clip, printable},
};

const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'/').remove(b'~');
const MAX_NAME_LENGTH: usize = 120;

/// A fragment without its `#`. It has only ASCII letters, digits and harmless punctuation.
#[derive(Clone, Default)]
pub(super) struct Link(String);

impl Link {
    pub(super) fn with(&self, key: &str, value: &str) -> Self {
        let separator = if self.0.is_empty() { "" } else { "&" };
        Self(format!("{}{separator}{key}={}", self.0, utf8_percent_encode(value, ENCODED)))
    }

    /// The id of the element that the link leads to.
    pub(super) fn id(&self) -> &str {
        &self.0
    }
}

/// Renders as the value of an `href`.
impl Render for Link {
    fn render_to(&self, buffer: &mut String) {
        buffer.push('#');
        self.0.render_to(buffer);
    }
}

/// The links of one server. They are made of names and fingerprints, so they survive a new run.
pub(super) struct Links {
    pub(super) server_key: String,
    /// What each link starts with. It names the server only if the page has several.
    base: Link,
    tool_names: Vec<String>,
}

impl Links {
    /// Returns the links of each server, in the run's order.
    pub(super) fn of_servers(run: &LintOutcome<'_>) -> Vec<Self> {
        let reports = || run.servers.iter().map(|(report, _)| report);
        let keys = numbered_apart(reports().map(|report| printable(&report.server.source).into_owned()));
        let links = reports().zip(keys).map(|(report, server_key)| Self {
            base: match run.servers.len() {
                1 => Link::default(),
                _ => Link::default().with("server", &server_key),
            },
            server_key,
            tool_names: numbered_apart(report.server.tools().map(|tool| shown_name(report, tool))),
        });
        links.collect()
    }

    /// The tool's name as the page shows it. No other tool of the server has the same.
    pub(super) fn tool_name(&self, tool: Tool<'_>) -> &str {
        &self.tool_names[tool.index]
    }

    pub(super) fn server(&self) -> Link {
        Link::default().with("server", &self.server_key)
    }

    pub(super) fn section(&self, name: &str) -> Link {
        self.base.with("section", name)
    }

    pub(super) fn tool(&self, tool: Tool<'_>) -> Link {
        self.base.with("tool", self.tool_name(tool))
    }

    pub(super) fn component(&self, name: &str) -> Link {
        self.base.with("schema", name)
    }

    pub(super) fn finding(&self, finding: &Finding<'_>) -> Link {
        self.base.with("finding", &finding.fingerprint)
    }

    /// Leads to the table of the tools that have the finding.
    pub(super) fn tools_with(&self, finding: &Finding<'_>) -> Link {
        self.base.with("shared", &finding.fingerprint)
    }

    pub(super) fn rule(&self, rule: &str) -> Link {
        self.base.with("rule", rule)
    }

    /// Leads to the findings of a rule that a target's verdict rests on.
    pub(super) fn cause(&self, target: &str, rule: &str) -> Link {
        self.rule(rule).with("verdict", target)
    }
}

pub(super) fn shown_name(report: &Report<'_>, tool: Tool<'_>) -> String {
    match tool.name().trim() {
        "" => "(no name)".to_owned(),
        _ => printable(&clip(&report.mask.apply(tool.name()), MAX_NAME_LENGTH)).into_owned(),
    }
}

/// Adds a number to each name that was used before, as in `find_book (2)`.
fn numbered_apart(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut taken: FxHashSet<String> = FxHashSet::default();
    let mut last_numbers: FxHashMap<String, usize> = FxHashMap::default();
    let unique = names.map(|name| {
        let mut candidate = name.clone();
        while !taken.insert(candidate.clone()) {
            let number = last_numbers.entry(name.clone()).or_insert(1);
            *number += 1;
            candidate = format!("{name} ({number})");
        }
        candidate
    });
    unique.collect()
}
