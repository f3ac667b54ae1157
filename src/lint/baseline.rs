//! The findings that a project has agreed to live with, so that only new ones fail the gate.

use std::{
    collections::BTreeSet,
    io::{self, Write},
    rc::Rc,
};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::Report;
use crate::{
    document::{Error, Source, Tree},
    load::STANDARD_INPUT,
    model::{Finding, Severity, Tool},
    text::display::printable,
};

const VERSION: u32 = 1;
const NOT_A_BASELINE: &str = "this is no baseline: it lacks `version` or `findings`";
const CONFLICT: &str = "a merge left a conflict here: keep the lines of both sides, and remove the markers";

/// The errors and warnings that `lint --baseline` passes.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Baseline {
    #[serde(rename = "version")]
    #[cfg_attr(test, schemars(extend("const" = VERSION)))]
    _version: u32,
    findings: BTreeSet<Entry>,
}

/// A known finding. Its tool, path and rule are there for readers, and are not compared.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Entry {
    /// The tool file or OpenAPI document, from the baseline's folder.
    pub(crate) source: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) tool: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) path: String,
    pub(crate) rule: String,
    /// A finding that has become graver counts as new.
    pub(crate) severity: Severity,
    fingerprint: String,
}

/// The files as a baseline sees them, from its own folder.
pub(crate) struct Files<'f> {
    pub(crate) name: &'f dyn Fn(&str) -> Rc<str>,
    pub(crate) exists: &'f dyn Fn(&str) -> bool,
}

impl Baseline {
    pub(crate) fn read(source: Source) -> Result<Self, Error> {
        if let Some((at, _)) = source.text.match_indices("\n<<<<<<<").next() {
            return Err(source.error(at + 1, CONFLICT));
        }
        let mut tree = Tree::default();
        let root = tree.add(source)?;
        let root = tree.node(root);
        let version = root.get("version").ok_or_else(|| root.error(NOT_A_BASELINE))?;
        match version.as_f64() {
            Some(number) if number > f64::from(VERSION) => Err(version.error(format!(
                "this toolvet reads baselines of version {VERSION}; upgrade it to read {number}"
            ))),
            _ if !root.has("findings") => Err(root.error(NOT_A_BASELINE)),
            _ if version.read::<u32>()? != VERSION => Err(version.error(format!("expected {VERSION}"))),
            _ => root.read(),
        }
    }

    /// One entry on each line and no totals, so that edits to different tools merge.
    pub(crate) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        write!(out, "{{\n  \"version\": {VERSION},\n  \"findings\": [")?;
        for (index, entry) in self.findings.iter().enumerate() {
            write!(out, "{}\n    {}", if index == 0 { "" } else { "," }, serde_json::to_string(entry)?)?;
        }
        writeln!(out, "\n  ]\n}}")
    }

    /// Takes today's findings for the servers that were linted, and keeps the entries of the other files.
    pub(crate) fn record(&mut self, reports: &[Report<'_>], files: &Files<'_>) {
        let outdated: FxHashSet<String> =
            homes(reports, files).map(|home| home.to_string()).chain(self.lost_sources(files)).collect();
        self.findings.retain(|entry| !outdated.contains(&entry.source));
        for report in reports {
            let grave = report.findings.iter().filter(|finding| finding.severity > Severity::Info);
            self.findings.extend(grave.map(|finding| Entry::of(finding, report, files)));
        }
    }

    /// Marks the findings that are known, and returns the entries that are no longer found.
    pub(crate) fn apply(&self, reports: &mut [Report<'_>], files: &Files<'_>) -> Vec<Entry> {
        let mut by_source: FxHashMap<(&str, &str), Vec<&Entry>> = FxHashMap::default();
        let lost = self.lost_sources(files);
        let linted: FxHashSet<Rc<str>> = homes(reports, files).collect();
        // A file that is gone may have been moved, and standard input may be any file that was not named.
        let (mut moved, mut unnamed) = (Pool::default(), Pool::default());
        for entry in &self.findings {
            by_source.entry((&entry.source, &entry.fingerprint)).or_default().push(entry);
            if !linted.contains(entry.source.as_str()) {
                let pool = if lost.contains(&entry.source) { &mut moved } else { &mut unnamed };
                pool.entry(&entry.fingerprint).or_default().push(entry);
            }
        }
        let mut found: BTreeSet<&Entry> = BTreeSet::new();
        for report in reports {
            let server = report.server;
            for finding in report.findings.iter_mut().filter(|finding| finding.severity > Severity::Info) {
                let fingerprint = finding.fingerprint.as_str();
                // Either tool of a pair may be blamed, and each may have a file of its own.
                let nodes =
                    [Some(finding.node), finding.tool.map(Tool::node), finding.partner.map(Tool::node)];
                let own = nodes.into_iter().flatten().map(|node| (files.name)(server.home(node)));
                let own: Vec<&Entry> =
                    own.flat_map(|home| by_source.get(&(&*home, fingerprint)).cloned()).flatten().collect();
                let entries = match own.is_empty() {
                    false => own,
                    true => take(&mut moved, fingerprint)
                        .or_else(|| {
                            (server.source == STANDARD_INPUT).then(|| take(&mut unnamed, fingerprint))?
                        })
                        .into_iter()
                        .collect(),
                };
                finding.is_baselined = entries.iter().any(|entry| entry.severity >= finding.severity);
                found.extend(entries);
            }
        }
        let is_checked =
            |entry: &&Entry| linted.contains(entry.source.as_str()) || lost.contains(&entry.source);
        self.findings.iter().filter(is_checked).filter(|entry| !found.contains(entry)).cloned().collect()
    }

    fn lost_sources(&self, files: &Files<'_>) -> FxHashSet<String> {
        let sources: BTreeSet<&str> = self.findings.iter().map(|entry| entry.source.as_str()).collect();
        sources.into_iter().filter(|source| !(files.exists)(source)).map(str::to_owned).collect()
    }
}

/// Entries by fingerprint. Each passes one finding.
type Pool<'b> = FxHashMap<&'b str, Vec<&'b Entry>>;

fn take<'b>(pool: &mut Pool<'b>, fingerprint: &str) -> Option<&'b Entry> {
    pool.get_mut(fingerprint)?.pop()
}

fn homes<'r>(reports: &'r [Report<'_>], files: &'r Files<'_>) -> impl Iterator<Item = Rc<str>> {
    reports.iter().flat_map(|report| report.server.homes()).map(|home| (files.name)(home))
}

impl Entry {
    fn of(finding: &Finding<'_>, report: &Report<'_>, files: &Files<'_>) -> Self {
        let shown = |text: &str| printable(&report.mask.apply(text)).into_owned();
        // Whatever depends on the order of a file would rewrite the line when that changes.
        let (tool, path) = match finding.shared_place(report.server) {
            Some(steps) => {
                let file =
                    (finding.node.source_index() > 0).then(|| (files.name)(&finding.node.source().name));
                (String::new(), format!("{}#/{}", file.unwrap_or_default(), steps.join("/")))
            }
            None => {
                let names: BTreeSet<&str> =
                    finding.tool.into_iter().chain(finding.partner).map(Tool::name).collect();
                (Vec::from_iter(names).join(" ~ "), finding.path.clone())
            }
        };
        Self {
            source: (files.name)(report.server.home(finding.node)).to_string(),
            tool: shown(&tool),
            path: shown(&path),
            rule: finding.rule.to_owned(),
            severity: finding.severity,
            fingerprint: finding.fingerprint.clone(),
        }
    }
}
