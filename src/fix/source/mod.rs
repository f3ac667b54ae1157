//! Works out the patches that make a fix in source code. A rule describes its fix as edits to the tool as it is
//! served, and the language's rewriter finds the code that has the same effect.

mod outcome;
mod risks;

use std::ops::Range;

pub(super) use outcome::unintended_tools;
use risks::{changes_a_name, claims_read_only, may_refuse_unknown_default};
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
    text::lexicon::annotations::WRITING_CODE,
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

/// Does the same as `prepare_fixes` for one fix. Returns `None` if it cannot be written in the server's source code.
pub(crate) fn prepare_fix(server: &Server, files: &FileSystem, mut fix: Fix) -> Option<Fix> {
    add_patches(server, files, vec![&mut fix]);
    (server.code.is_none() || !fix.code_patches.is_empty()).then_some(fix)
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
    package: &'a Package<'a>,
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
            package,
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
        if type_change.is_some_and(|(schema, change)| may_refuse_unknown_default(tool, schema, change))
            || (edits.iter().any(|(_, action)| claims_read_only(action)) && self.seems_to_write(tool))
        {
            return None;
        }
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

    /// Whether the code of the tool has a call that changes something, such as `requests.post(…)`.
    fn seems_to_write(&self, tool: Tool<'_>) -> bool {
        let parts = [tool.input_schema().map(|schema| schema.node), tool.registration()];
        let places = parts.into_iter().flatten().filter_map(|node| self.package.span_of(node));
        places.filter_map(|place| self.rewriter.handler_near(place)).any(|handler| {
            let code = &self.package.file(handler.file).text[handler.range()];
            WRITING_CODE.iter().any(|sign| code.contains(sign))
        })
    }

    /// Whether the same code gives this value to several tools, as a loop or a shared model does.
    fn is_shared(&self, node: Node<'_>) -> bool {
        self.owners.get(&(node.source_index(), node.span())) == Some(&None)
    }
}
