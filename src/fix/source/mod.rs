//! Works out the patches that make a fix in source code. A rule describes its fix as edits to the tool as it is
//! served, and the language's rewriter finds the code that has the same effect.

mod outcome;

use std::ops::Range;

pub(super) use outcome::unintended_tools;
use rustc_hash::FxHashMap;

use crate::{
    document::{
        Node, NodeId,
        edit::{Action, Patch},
    },
    files::FileSystem,
    lint::Report,
    load,
    model::{Fix, Server, Tool},
    source::{
        FileId, Package, Span,
        rewrite::{Registration, Request, Rewriter, Sharing},
    },
};

/// Gives each fix of a server in source code its patches, and drops the fixes that cannot be written there.
pub(crate) fn prepare_fixes(report: &mut Report<'_>, files: &FileSystem) {
    let server = report.server;
    if server.code.is_none() {
        return;
    }
    let all_fixes = report
        .findings
        .iter_mut()
        .flat_map(|finding| finding.fix.as_deref_mut().into_iter().chain(&mut finding.more_fixes));
    add_patches(server, files, all_fixes.collect());
    for finding in &mut report.findings {
        let first = finding.fix.take().map(|fix| *fix);
        let all = first.into_iter().chain(std::mem::take(&mut finding.more_fixes));
        let mut writable = all.filter(|fix| !fix.code_patches.is_empty());
        finding.fix = writable.next().map(Box::new);
        finding.more_fixes = writable.collect();
    }
}

/// Sets `code_patches` on each fix that can be written.
pub(super) fn add_patches(server: &Server, files: &FileSystem, fixes: Vec<&mut Fix>) {
    let Some(code) = server.code.as_deref().filter(|_| !fixes.is_empty()) else { return };
    load::with_package(code, files, |package, language| {
        let sources = || load::all_sources(code, files, language);
        language.with_rewriter(package, |rewriter| {
            let writer = Writer::new(server, package, rewriter, Sharing::new(package, rewriter, &sources));
            for fix in fixes {
                if let Some((summary, patches)) = writer.write(fix) {
                    fix.code_patches = patches;
                    fix.summary = summary.unwrap_or(std::mem::take(&mut fix.summary));
                }
            }
        });
    });
}

struct Writer<'a> {
    server: &'a Server,
    rewriter: &'a dyn Rewriter,
    sharing: Sharing<'a>,
    /// The index of each tool, by its node.
    tools: FxHashMap<NodeId, usize>,
    /// The index among the tree's sources of each file.
    sources: FxHashMap<FileId, usize>,
    /// For each place that gives a value, the one tool that has the value, or `None` if several have.
    owners: FxHashMap<(usize, Range<usize>), Option<usize>>,
}

impl<'a> Writer<'a> {
    fn new(
        server: &'a Server,
        package: &'a Package<'a>,
        rewriter: &'a dyn Rewriter,
        sharing: Sharing<'a>,
    ) -> Self {
        let mut owners: FxHashMap<(usize, Range<usize>), Option<usize>> = FxHashMap::default();
        for tool in server.tools() {
            for node in tool.node().descendants().chain(tool.registration()) {
                let owner = owners.entry((node.source_index(), node.span())).or_insert(Some(tool.index));
                *owner = owner.filter(|&index| index == tool.index);
            }
        }
        let sources = server.tree.sources().iter().enumerate();
        Self {
            server,
            rewriter,
            sharing,
            tools: server.tools().map(|tool| (tool.node().id(), tool.index)).collect(),
            sources: sources
                .filter_map(|(index, source)| Some((package.open(source.id.path()?)?.id, index)))
                .collect(),
            owners,
        }
    }

    /// The fix's summary in the language's terms, if it has one, and its patches in order.
    fn write(&self, fix: &Fix) -> Option<(Option<String>, Vec<Patch>)> {
        let edits: Vec<(Node<'_>, &Action)> =
            fix.edits.iter().map(|edit| (self.server.node(edit.node), &edit.action)).collect();
        let index = edits[0].0.ancestors().find_map(|node| self.tools.get(&node.id()))?;
        let tool = self.server.tool(*index);
        if edits.iter().any(|&(node, action)| self.is_shared(node) || changes_a_name(tool, node, action)) {
            return None;
        }
        let type_change =
            fix.type_change.as_ref().map(|(schema, change)| (self.server.node(*schema), change));
        let registration =
            tool.registration().map(|place| Registration { place, is_shared: self.is_shared(place) });
        let rewrite = self.rewriter.rewrite(&Request { tool, edits, type_change, registration })?;
        if !rewrite.splices.iter().all(|(place, _)| self.sharing.is_own(*place, tool)) {
            return None;
        }
        let patch = |(place, text): (Span, String)| {
            Some(Patch { source: *self.sources.get(&place.file)?, range: place.range(), text })
        };
        let mut patches: Vec<Patch> =
            rewrite.imports.into_iter().chain(rewrite.splices).map(patch).collect::<Option<_>>()?;
        patches.sort_by_key(|patch| (patch.source, patch.range.start, patch.range.end));
        Some((rewrite.summary, patches))
    }

    /// Whether the same code gives this value to several tools, as a loop or a shared model does.
    fn is_shared(&self, node: Node<'_>) -> bool {
        self.owners.get(&(node.source_index(), node.span())) == Some(&None)
    }
}

/// The code that handles a call looks for the tool, its parameters and their values by name. It would have to
/// change too.
fn changes_a_name(tool: Tool<'_>, node: Node<'_>, action: &Action) -> bool {
    let parent_key = node.parent().and_then(Node::key);
    match action {
        Action::Rename(_) => parent_key == Some("properties"),
        Action::Replace(_) | Action::Splice(_) => {
            Some(node.id()) == tool.data().name
                || node.key() == Some("const")
                || matches!(parent_key, Some("enum" | "required"))
        }
        Action::Remove | Action::Add(..) | Action::Push(..) => false,
    }
}
