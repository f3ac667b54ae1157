//! Compares two versions of a server, and says what each change does to an agent that still uses the old one.
//!
//! # Method
//!
//! 1. `tools` pairs each old tool with its new version, and compares names, descriptions and other fields.
//! 2. `schemas` compares the input and output schemas of each pair. It uses the solver in `logic` to prove
//!    that an edit is safe, or to find a value that shows a break.
//! 3. `http` compares how OpenAPI operations are called, which their schemas do not show.
//! 4. `items` compares the instructions, prompts, resources and resource templates.
//! 5. `findings` lints both versions, and turns new errors and safety warnings into changes.
//! 6. `unknown` reports the parts that source code does not show, which the other steps leave out.
//! 7. The changes are fingerprinted and get the impacts of the config. `groups` folds the repeats of an edit.
//! 8. `release` makes a decision for all the servers together.
//!
//! # Terms
//!
//! - An *edit* is one difference between the versions. A *change* is an edit together with its tool, its path
//!   and its final impact.
//! - A *group* holds the changes that are one edit repeated. An *entry* of a report is a group, or a change
//!   that is in none.
//! - The *impact* is `safe` only if that is proven. Whatever is neither proven safe nor known to break is
//!   `risky`.
//! - A *witness* is a set of arguments that the old schema accepts and the new schema refuses.
//! - A *side* is the old or the new version. An array of two holds `[old, new]` unless its comment says
//!   otherwise.
//! - A *fingerprint* identifies a change for `--accept`. It is a hash that includes `Edit::detail`, so any
//!   text that goes into a `detail` must stay the same from release to release.

mod anchor;
pub(crate) mod arguments;
mod canonical;
mod change;
mod choice;
mod entries;
mod fields;
mod findings;
mod groups;
mod http;
mod items;
mod logic;
mod matching;
pub(crate) mod release;
mod sameness;
mod schemas;
mod side;
mod tool_set;
mod tools;
mod unknown;

use std::{cmp::Reverse, panic::resume_unwind, thread};

pub use change::Change;
use choice::Unchosen;
pub(crate) use entries::{Entry, Section};
pub(crate) use groups::Group;
use matching::Matching;
use rustc_hash::FxHashMap;
use schemas::SchemaDiffer;
use side::{NEW, OLD};
use tool_set::NameJoiner;
pub(crate) use tool_set::ToolSet;

pub use crate::model::Impact;
use crate::{
    document::{Node, Place},
    lint::{Fingerprints, Linter, Report},
    model::{Finding, ItemKind, Route, Server, Tool, impact::change_kinds},
    parallel,
    text::{digest, safety::Mask},
};

/// The solver recurses through every definition of a large API. Only the stack pages that it uses take
/// memory.
const STACK_BYTES: usize = 256 << 20;
/// The stack that the solver assumes when it has no thread of its own.
const MIN_STACK_BYTES: usize = 1 << 20;
/// How many changes one thread fingerprints at a time.
const CHANGES_PER_CHUNK: usize = 256;

/// How a server changed between two versions.
pub struct Diff<'a> {
    /// The lint reports of the old and the new version. A server that was added or removed has only one.
    pub(crate) reports: [Option<Report<'a>>; 2],
    pub(crate) changes: Vec<Change<'a>>,
    groups: Vec<Group<'a>>,
    /// The OpenAPI operations, by the names that the changes have for them.
    routes: FxHashMap<&'a str, &'a Route>,
    pub(crate) fixed_findings: Vec<Finding<'a>>,
    pub(crate) new_findings: Vec<Finding<'a>>,
}

impl<'a> Diff<'a> {
    /// The changes, grouped by tool, with the most severe first.
    pub fn changes(&self) -> &[Change<'a>] {
        &self.changes
    }

    /// The report of the new server, or else of the old server.
    pub(crate) fn report(&self) -> &Report<'a> {
        self.reports.iter().flatten().last().expect("a diff has a side")
    }

    pub(crate) fn server(&self) -> &'a Server {
        self.report().server
    }

    /// The OpenAPI operation behind a change's tool, in the old version if that has it.
    pub(crate) fn route(&self, tool: &str) -> Option<&'a Route> {
        self.routes.get(tool).copied()
    }

    /// The kinds of item that only one version records, so that they could not be compared.
    pub(crate) fn not_compared(&self) -> Vec<ItemKind> {
        match &self.reports {
            [Some(old), Some(new)] => items::not_compared([old.server, new.server]),
            _ => Vec::new(),
        }
    }

    /// The place in the source code that defines what was changed. For a removal, it is the place of the
    /// container.
    pub(crate) fn origin(&self, change: &Change<'a>) -> Option<Place<'a>> {
        self.reports[NEW].as_ref()?.server.origin(change.edit.new.or(change.anchor)?)
    }
}

impl Linter {
    /// Compares two versions of a server. Both are linted, since a new error is a change too.
    pub fn diff<'a>(&'a self, old: &'a Server, new: &'a Server) -> Diff<'a> {
        self.diff_sides([Some(old), Some(new)])
    }

    pub(crate) fn diff_sides<'a>(&'a self, servers: [Option<&'a Server>; 2]) -> Diff<'a> {
        let tools = tools::pair(servers);
        let compare = |stack_bytes: usize| compare_tools(servers, &tools, stack_bytes);
        let (reports, mut changes) = thread::scope(|scope| {
            let other =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || compare(STACK_BYTES));
            let reports = servers.map(|server| server.map(|server| self.lint(server)));
            let changes = match other {
                Ok(other) => other.join().unwrap_or_else(|panic| resume_unwind(panic)),
                Err(_) => compare(MIN_STACK_BYTES),
            };
            (reports, changes)
        });
        let [fixed_findings, new_findings] = match &reports {
            [Some(old), Some(new)] => findings::compare([old, new], &tools.pairs, &self.registry),
            _ => Default::default(),
        };
        changes.extend(items::compare(servers));
        changes.extend(findings::as_changes(&new_findings, &tools.pairs));
        debug_assert!(have_listed_kinds(&changes));
        sort_and_fingerprint(&mut changes);
        changes.iter_mut().for_each(|change| change.apply_policy(&self.settings.impacts));
        put_most_severe_first(&mut changes);
        if let [_, Some(new)] = servers {
            anchor::set(&mut changes, new, &tools.pairs);
        }
        for report in reports.iter().flatten() {
            for change in &mut changes {
                hide_secrets(change, &report.mask);
            }
        }
        let mut groups = groups::fold(&mut changes);
        for report in reports.iter().flatten() {
            for group in &mut groups {
                group.message = report.mask.apply(&group.message).into_owned();
            }
        }
        let new_then_old = servers.into_iter().rev().flatten().flat_map(Server::tools);
        let routes = new_then_old.filter_map(|tool| Some((tool.name(), tool.route()?))).collect();
        Diff { reports, changes, groups, routes, fixed_findings, new_findings }
    }
}

/// A kind that is not listed could not be named in the config.
fn have_listed_kinds(changes: &[Change<'_>]) -> bool {
    let kinds = change_kinds();
    changes.iter().all(|change| kinds.contains(&change.kind))
}

fn compare_tools<'a>(
    servers: [Option<&'a Server>; 2],
    tools: &Matching<Tool<'a>>,
    stack_bytes: usize,
) -> Vec<Change<'a>> {
    // A shared edit is shown on the first tool that has it. Sorting the tools keeps that choice independent
    // of their order in the file.
    let mut pairs: Vec<[Tool<'a>; 2]> = tools.pairs.iter().map(|&(old, new)| [old, new]).collect();
    pairs.sort_by_key(|[old, _]| old.name());
    let mut names: Vec<&'a str> = pairs.iter().map(|[old, _]| old.name()).collect();
    names.dedup();
    let no_tools = ToolSet::among(names.into());
    let mut differ = SchemaDiffer::new(no_tools.clone(), stack_bytes);
    for &pair in &pairs {
        if tools::have_input_schemas(pair) {
            differ.compare_inputs(pair);
        }
    }
    for &pair in &pairs {
        if pair.iter().all(|tool| tool.output_schema().is_some()) {
            differ.compare_outputs(pair);
        }
    }
    let mut changes = differ.into_changes();
    changes.extend(http::compare_other_bodies(
        &pairs,
        SchemaDiffer::new(no_tools.clone(), stack_bytes),
        &changes,
    ));
    changes.extend(http::compare(&pairs, &no_tools));
    changes.extend(pairs.iter().copied().flat_map(unknown::of_tool).chain(unknown::of_server(servers)));
    changes.extend(pairs.into_iter().flat_map(tools::compare));
    // If a side is only one page of a list, a tool that it lacks may be on the next page.
    let [is_old_whole, is_new_whole] =
        servers.map(|server| server.is_none_or(|server| server.next_cursor.is_none()));
    if is_new_whole {
        let unchosen = Unchosen::of(servers[NEW]);
        for &tool in &tools.old {
            changes.push(unchosen.explain_removal(tool, unknown::of_missing_tool(tool, servers[NEW])));
        }
    }
    if is_old_whole {
        let unchosen = Unchosen::of(servers[OLD]);
        for &tool in &tools.new {
            changes.push(unchosen.explain_addition(tool, unknown::of_extra_tool(tool, servers[OLD])));
        }
    }
    changes
}

/// Removes duplicate changes, and fingerprints the rest.
fn sort_and_fingerprint(changes: &mut Vec<Change<'_>>) {
    changes.sort_by(|a, b| {
        a.subject()
            .cmp(&b.subject())
            .then_with(|| b.impact().cmp(&a.impact()))
            .then_with(|| a.path.cmp(&b.path))
            .then_with(|| a.kind.cmp(&b.kind))
            .then_with(|| a.edit.detail.cmp(&b.edit.detail))
    });
    // Several old tools with the same name may all have the same edit.
    changes.dedup_by(|a, b| {
        let is_same_place = a.edit.new.map(Node::id) == b.edit.new.map(Node::id);
        is_same_place && a.tool == b.tool && a.message == b.message && a.edit.detail == b.edit.detail
    });
    for change in changes.iter_mut() {
        change.also_in.leave_out(change.tool);
        change.also_at.sort_unstable();
        change.also_at.dedup();
    }
    let chunks: Vec<&[Change<'_>]> = changes.chunks(CHANGES_PER_CHUNK).collect();
    let digests = parallel::jobs(&chunks, |chunk| digests_of(chunk)).concat();
    let mut fingerprints = Fingerprints::default();
    for (change, digest) in changes.iter_mut().zip(digests) {
        change.fingerprint = fingerprints.for_digest(digest);
    }
}

/// Sorts each tool's changes by impact, and the tools by their most severe change.
fn put_most_severe_first(changes: &mut Vec<Change<'_>>) {
    changes.sort_by_key(|change| (change.subject(), Reverse(change.impact())));
    let tool_impacts: Vec<Impact> = changes
        .chunk_by(|a, b| a.subject() == b.subject())
        .flat_map(|group| vec![group[0].impact(); group.len()])
        .collect();
    let mut ranked: Vec<(Impact, Change<'_>)> = tool_impacts.into_iter().zip(changes.drain(..)).collect();
    ranked.sort_by_key(|&(tool_impact, _)| Reverse(tool_impact));
    changes.extend(ranked.into_iter().map(|(_, change)| change));
}

/// Hashes each change for its fingerprint. The hash includes every operation that has the change, so an earlier
/// `--accept` no longer matches once the change reaches another operation.
fn digests_of<'a>(changes: &[Change<'a>]) -> Vec<u64> {
    let mut joiner = NameJoiner::default();
    let digest_of = |change: &Change<'a>| {
        let also_in = joiner.join(&change.also_in);
        digest(&[
            &change.kind,
            change.tool,
            &change.path,
            &change.edit.detail,
            &also_in,
            &change.also_at.join("\0"),
        ])
    };
    changes.iter().map(digest_of).collect()
}

fn hide_secrets(change: &mut Change<'_>, mask: &Mask) {
    for text in change.edit.words.iter_mut().map(|stretch| &mut stretch.text).chain([&mut change.message]) {
        *text = mask.apply(text).into_owned();
    }
    for example in [&mut change.witness, &mut change.result] {
        if example.as_ref().map(ToString::to_string).is_some_and(|json| mask.apply(&json) != json) {
            *example = None;
            change.reason = Some("the example would show a credential");
        }
    }
}
