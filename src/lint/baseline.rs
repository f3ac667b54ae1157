//! Baselines: the findings that a project has accepted for now, so that only new findings fail the gate.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, Write},
    rc::Rc,
};

use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::Report;
use crate::{
    document::{Error, Source, SourceId, Tree},
    model::{Category, Finding, Item, Severity, Tool},
    text::{digest, display::printable},
};

const VERSION: u32 = 1;
/// Stands between the two names in the entry for a pair of tools.
const PAIR_SEPARATOR: &str = " ~ ";
const NOT_A_BASELINE: &str = "this is not a baseline: it lacks `version` or `findings`";
const CONFLICT: &str = "a merge left a conflict here: keep the lines of both sides, and remove the markers";

/// The known errors and warnings, which do not fail `lint --baseline`.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Baseline {
    #[serde(rename = "version")]
    #[cfg_attr(test, schemars(extend("const" = VERSION)))]
    _version: u32,
    findings: BTreeSet<Entry>,
}

/// A known finding. Its tool, path and rule are only for people to read, and are not compared.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Entry {
    /// The tool file or OpenAPI document, relative to the baseline's folder.
    pub(crate) source: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) tool: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) path: String,
    pub(crate) rule: String,
    /// A finding whose severity has risen counts as new.
    pub(crate) severity: Severity,
    fingerprint: String,
    /// For a safety finding, a hash of the flagged text. The finding counts as new if that text changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    text_hash: Option<String>,
    /// For a finding that can cover several faults, a hash of each fault. The finding counts as new if it
    /// gains a fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    places: Option<BTreeSet<String>>,
}

/// What a baseline needs to know about files. Their names are relative to the baseline's folder.
pub(crate) struct Files<'f> {
    pub(crate) name: &'f dyn Fn(&SourceId) -> Rc<str>,
    pub(crate) exists: &'f dyn Fn(&str) -> bool,
    /// Whether the run would have read the file if it existed.
    pub(crate) is_in_scope: &'f dyn Fn(&str) -> bool,
    /// Whether the project still ships the tools that this run left out, so that their entries must stay.
    pub(crate) keeps_unchosen: bool,
}

impl Baseline {
    pub(crate) fn read(source: Source) -> Result<Self, Error> {
        if let Some(at) = source.text.find("\n<<<<<<<") {
            return Err(source.error(at + 1, CONFLICT));
        }
        // If a merge kept the last entry of both sides, there is no comma between the two.
        let missing_comma = Regex::new(r"(?-u)\}(\s*\n\s*\{)").expect("the pattern is valid");
        let mut tree = Tree::default();
        let root = tree.add(Source::with_id(source.id, missing_comma.replace_all(&source.text, "},$1")))?;
        let root = tree.node(root);
        let version = root.get("version").ok_or_else(|| root.error(NOT_A_BASELINE))?;
        if let Some(number) = version.as_f64()
            && number > f64::from(VERSION)
        {
            let cause =
                format!("this toolvet reads baselines of version {VERSION}; upgrade it to read {number}");
            return Err(version.error(cause));
        }
        if !root.has("findings") {
            return Err(root.error(NOT_A_BASELINE));
        }
        if version.read::<u32>()? != VERSION {
            return Err(version.error(format!("expected {VERSION}")));
        }
        root.read()
    }

    /// Writes one entry on each line and no totals, so that changes to different tools merge without
    /// conflicts.
    pub(crate) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{{\n  \"version\": {VERSION},\n  \"findings\": [")?;
        for (index, entry) in self.findings.iter().enumerate() {
            write!(out, "{}\n    {}", if index == 0 { "" } else { "," }, serde_json::to_string(entry)?)?;
        }
        writeln!(out, "\n  ]\n}}")
    }

    /// Replaces the entries of the servers that were linted with their current findings, and keeps the
    /// entries of other files.
    pub(crate) fn record(&mut self, reports: &[Report<'_>], files: &Files<'_>) {
        let matches = self.compare(reports, files);
        self.findings = self.findings.iter().filter(|entry| !matches.covers(entry)).cloned().collect();
        for report in reports {
            self.findings.extend(recordable(report).map(|finding| Entry::of(finding, report, files)));
        }
    }

    /// Marks the findings that are known, and returns the entries that are no longer found.
    pub(crate) fn apply(&self, reports: &mut [Report<'_>], files: &Files<'_>) -> Vec<Entry> {
        let matches = self.compare(reports, files);
        let findings = reports.iter_mut().flat_map(|report| &mut report.findings);
        let recordable = findings.filter(|finding| finding.severity > Severity::Info);
        for (finding, &is_known) in recordable.zip(&matches.known) {
            finding.is_baselined = is_known;
        }
        let is_fixed = |entry: &&Entry| matches.covers(entry) && !matches.found.contains(entry);
        self.findings.iter().filter(is_fixed).cloned().collect()
    }

    fn compare(&self, reports: &[Report<'_>], files: &Files<'_>) -> Matches<'_> {
        let mut by_source: BTreeMap<&str, Vec<&Entry>> = BTreeMap::new();
        for entry in &self.findings {
            by_source.entry(&entry.source).or_default().push(entry);
        }
        let homes = |report: &Report<'_>| {
            report.server.baseline_sources().map(files.name).collect::<BTreeSet<Rc<str>>>()
        };
        let linted: FxHashSet<Rc<str>> = reports.iter().flat_map(homes).collect();
        let mut matches = Matches::default();
        // A file that is gone may have been moved, so its entries can match the findings of a new file.
        let mut moved = EntriesByFingerprint::default();
        // Standard input or a live server may stand for any file that this run did not lint.
        let mut not_linted = EntriesByFingerprint::default();
        for (&source, entries) in &by_source {
            let is_gone = names_a_file(source) && !(files.exists)(source);
            if linted.contains(source) || (is_gone && (files.is_in_scope)(source)) {
                matches.covered_sources.insert(source);
            }
            if linted.contains(source) {
                continue;
            }
            if is_gone {
                moved.add(entries);
            } else {
                not_linted.add(entries);
            }
        }
        for report in reports {
            let mut own = EntriesByFingerprint::default();
            for home in homes(report) {
                if let Some(entries) = by_source.get(&*home) {
                    own.add(entries);
                }
            }
            if files.keeps_unchosen && report.server.has_unchosen_tools() {
                let unchosen: FxHashSet<&str> =
                    report.server.unchosen.tools.iter().map(|tool| &*tool.name).collect();
                // An entry for a shared definition or the whole server names no tool, and one for a pair names two.
                let may_be_unchosen = |entry: &&&Entry| {
                    entry.tool.is_empty()
                        || entry.tool.split(PAIR_SEPARATOR).any(|name| unchosen.contains(name))
                };
                matches.unchecked.extend(own.0.values().flatten().filter(may_be_unchosen));
            }
            // A warning that has become a note is not fixed.
            let notes = report.findings.iter().filter(|finding| finding.severity == Severity::Info);
            matches.found.extend(notes.filter_map(|note| own.0.get(note.fingerprint.as_str())).flatten());
            for finding in recordable(report) {
                let mut entries = own.0.get(finding.fingerprint.as_str()).cloned().unwrap_or_default();
                let home = (files.name)(report.server.baseline_source(finding.node, finding.tool.is_some()));
                if entries.is_empty() && !by_source.contains_key(&*home) {
                    entries.extend(moved.take(finding));
                    matches.covered_sources.extend(entries.iter().map(|entry| entry.source.as_str()));
                }
                if entries.is_empty() && !report.server.identity().is_file() {
                    entries.extend(not_linted.take(finding));
                }
                let text = flagged_text_hash(finding);
                let fits = |entry: &&&Entry| entry.severity >= finding.severity && entry.text_hash == text;
                let fitting: Vec<&Entry> = entries.iter().filter(fits).copied().collect();
                matches.known.push(!fitting.is_empty() && has_no_new_place(finding, &fitting));
                matches.found.extend(entries);
            }
        }
        matches
    }
}

/// A baseline stores the names of standard input and of live servers in angle brackets. Any other name is a file.
fn names_a_file(stored_source: &str) -> bool {
    !(stored_source.starts_with('<') && stored_source.ends_with('>'))
}

#[derive(Default)]
struct Matches<'b> {
    /// For each error and warning of the run, in order, whether the baseline has it.
    known: Vec<bool>,
    /// The entries that still have a finding.
    found: BTreeSet<&'b Entry>,
    /// The sources whose entries this run can confirm or remove: those that it linted, and those that were
    /// moved or deleted.
    covered_sources: FxHashSet<&'b str>,
    /// The entries of those sources that may be about tools which the run left out.
    unchecked: BTreeSet<&'b Entry>,
}

impl Matches<'_> {
    /// Whether this run can confirm or remove the entry.
    fn covers(&self, entry: &Entry) -> bool {
        self.covered_sources.contains(entry.source.as_str()) && !self.unchecked.contains(entry)
    }
}

#[derive(Default)]
struct EntriesByFingerprint<'b>(FxHashMap<&'b str, Vec<&'b Entry>>);

impl<'b> EntriesByFingerprint<'b> {
    fn add(&mut self, entries: &[&'b Entry]) {
        for &entry in entries {
            self.0.entry(&entry.fingerprint).or_default().push(entry);
        }
    }

    /// Removes and returns an entry for the finding. An entry of another file may match only one finding.
    fn take(&mut self, finding: &Finding<'_>) -> Option<&'b Entry> {
        self.0.get_mut(finding.fingerprint.as_str())?.pop()
    }
}

fn recordable<'r, 'a>(report: &'r Report<'a>) -> impl Iterator<Item = &'r Finding<'a>> {
    report.findings.iter().filter(|finding| finding.severity > Severity::Info)
}

/// A baseline accepts a safety finding only for the text that was reviewed. Otherwise it would also accept
/// any later attack in the same place.
fn flagged_text_hash(finding: &Finding<'_>) -> Option<String> {
    (finding.category == Category::Safety).then(|| {
        let texts = [finding.node.key(), finding.node.as_str()];
        let words: Vec<&str> = texts.into_iter().flatten().flat_map(str::split_ascii_whitespace).collect();
        format!("{:016x}", digest(&words))
    })
}

/// Whether the entries list every fault that the finding covers. An entry without `places`, as release 0.1.0
/// wrote it, covers every fault. After a git merge, a finding's faults may be spread over several entries.
fn has_no_new_place(finding: &Finding<'_>, entries: &[&Entry]) -> bool {
    let is_known = |place: String| {
        entries.iter().any(|entry| entry.places.as_ref().is_none_or(|known| known.contains(&place)))
    };
    place_hashes(finding).all(is_known)
}

/// Places are stored as 48-bit hashes, because a place may be the text of a credential.
fn place_hashes<'f>(finding: &'f Finding<'_>) -> impl Iterator<Item = String> + 'f {
    finding.places.iter().map(|place| format!("{:012x}", digest(&[place]) >> 16))
}

impl Entry {
    fn of(finding: &Finding<'_>, report: &Report<'_>, files: &Files<'_>) -> Self {
        let shown = |text: &str| printable(&report.mask.apply(text)).into_owned();
        // Nothing here may depend on the order of a file, or reordering the file would rewrite the baseline.
        let (tool, path) = match finding.shared_place(report.server) {
            Some(steps) => {
                let file =
                    (!finding.node.is_in_main_file()).then(|| (files.name)(&finding.node.home().source().id));
                (String::new(), format!("{}#/{}", file.unwrap_or_default(), steps.join("/")))
            }
            None => {
                let tools = finding.tool.into_iter().chain(finding.partner).map(Tool::name);
                let names: BTreeSet<&str> = tools.chain(finding.item.map(Item::id)).collect();
                (Vec::from_iter(names).join(PAIR_SEPARATOR), finding.path.clone())
            }
        };
        Self {
            source: (files.name)(report.server.baseline_source(finding.node, finding.tool.is_some()))
                .to_string(),
            tool: shown(&tool),
            path: shown(&path),
            rule: finding.rule.to_owned(),
            severity: finding.severity,
            fingerprint: finding.fingerprint.clone(),
            text_hash: flagged_text_hash(finding),
            places: (!finding.places.is_empty()).then(|| place_hashes(finding).collect()),
        }
    }
}
