//! Offers the code actions: quick fixes, ignoring a finding, and all safe fixes of a file.

use std::path::Path;

use lsp_types::{CodeAction, CodeActionKind, CodeActionParams, Range, Uri, WorkspaceEdit};
use serde::{Deserialize, Serialize};

use super::{
    diagnostics,
    documents::{Documents, file_of},
    edits, ignoring,
    projects::Projects,
};
use crate::{
    files::resolve,
    fix::{Changes, Choice, prepare_fix},
    lint::Report,
    model::{Finding, Fix},
    workspace::{Problem, Project},
};

pub(super) const FIX_ALL: CodeActionKind = CodeActionKind::new("source.fixAll.toolvet");
/// Each fix is tried before it is offered, so a large selection gets actions only for its first findings.
const MAX_FINDINGS: usize = 10;
/// Editors ask for actions whenever the cursor moves. A larger server's fix is tried only once it is chosen.
const MAX_BYTES_TO_TRY_AT_ONCE: usize = 1 << 20;

/// What the editor can do, beyond what every editor can.
#[derive(Clone, Copy, Default)]
pub(super) struct Abilities {
    pub(super) resolves_edits: bool,
    pub(super) creates_files: bool,
}

pub(super) struct Actions<'a> {
    pub(super) projects: &'a Projects,
    pub(super) documents: &'a Documents,
    pub(super) abilities: Abilities,
}

/// Names a fix whose edit is left for `codeAction/resolve`.
#[derive(Serialize, Deserialize)]
struct FixId {
    uri: Uri,
    fingerprint: String,
    index: usize,
}

/// A finding, with what is needed to fix it.
struct Found<'a> {
    project: &'a Project,
    report: &'a Report<'a>,
    finding: &'a Finding<'a>,
}

impl Found<'_> {
    /// The finding's fixes that can be written. In source code that takes a second parse, so it is done when the
    /// editor asks for actions, and not at every keystroke.
    fn fixes(&self) -> impl Iterator<Item = Fix> {
        let proposed = self.finding.fix.as_deref().into_iter().chain(&self.finding.more_fixes);
        proposed
            .filter_map(|fix| prepare_fix(self.report.server, &self.project.workspace()?.files, fix.clone()))
    }
}

impl<'a> Actions<'a> {
    pub(super) fn offer(&self, request: &CodeActionParams) -> Vec<CodeAction> {
        let uri = &request.text_document.uri;
        let Some(file) = file_of(uri) else { return Vec::new() };
        let is_asked_for = |kind: &CodeActionKind| {
            let mut asked = request.context.only.iter().flatten();
            asked.any(|asked| format!("{}.", kind.as_str()).starts_with(&format!("{}.", asked.as_str())))
        };
        let mut actions: Vec<CodeAction> = Vec::new();
        if request.context.only.is_none() || is_asked_for(&CodeActionKind::QUICKFIX) {
            let near = self.findings_on_lines(&file, request.range);
            actions.extend(near.iter().flat_map(|found| self.quick_fixes(found, uri, &file)));
            actions.extend(near.iter().filter_map(|found| self.ignore(found, &file)));
        }
        if is_asked_for(&FIX_ALL) {
            actions.extend(self.fix_all(&file));
        }
        // A definition that several tools share has a finding for each, and one edit serves them all.
        let mut unique: Vec<CodeAction> = Vec::new();
        for action in actions {
            if !unique.iter().any(|known| known.edit.is_some() && known.edit == action.edit) {
                unique.push(action);
            }
        }
        unique
    }

    /// Adds the edit to an action that was offered without one. The error says why that is not possible.
    pub(super) fn resolve(&self, action: CodeAction) -> Result<CodeAction, String> {
        let Some(id) = action.data.clone().and_then(|data| serde_json::from_value::<FixId>(data).ok()) else {
            return Ok(action);
        };
        let gone = || "the file has changed, and no longer has this finding".to_owned();
        let file = file_of(&id.uri).ok_or_else(gone)?;
        let found =
            self.findings(&file).into_iter().find(|found| found.finding.fingerprint == id.fingerprint);
        let found = found.ok_or_else(gone)?;
        let fix = found.fixes().nth(id.index).ok_or_else(gone)?;
        let edit =
            self.try_fix(&found, fix).map_err(|reason| format!("the fix was not made, since {reason}"))?;
        Ok(CodeAction { edit, ..action })
    }

    fn findings(&self, file: &Path) -> Vec<Found<'a>> {
        let mut all: Vec<Found<'a>> = Vec::new();
        for project in self.projects.around(file) {
            for problem in project.problems(file) {
                if let Problem::Finding(report, finding) = problem {
                    all.push(Found { project, report, finding });
                }
            }
        }
        all
    }

    /// The findings on the lines of the range, starting with those that the range touches.
    fn findings_on_lines(&self, file: &Path, wanted: Range) -> Vec<Found<'a>> {
        let with_range = |found: Found<'a>| (diagnostics::range(found.finding, file, self.documents), found);
        let mut near: Vec<(Range, Found<'a>)> = self.findings(file).into_iter().map(with_range).collect();
        near.retain(|(range, _)| range.start.line <= wanted.end.line && wanted.start.line <= range.end.line);
        near.sort_by_key(|(range, _)| range.start > wanted.end || wanted.start > range.end);
        near.into_iter().take(MAX_FINDINGS).map(|(_, found)| found).collect()
    }

    fn quick_fixes(&self, found: &Found<'_>, uri: &Uri, file: &Path) -> Vec<CodeAction> {
        let bytes: usize = found.report.server.tree.sources().iter().map(|source| source.text.len()).sum();
        let is_deferred = self.abilities.resolves_edits && bytes > MAX_BYTES_TO_TRY_AT_ONCE;
        let action = |(index, fix): (usize, Fix)| {
            let title = if fix.is_safe { fix.summary.clone() } else { format!("{} (unsafe)", fix.summary) };
            let action = CodeAction { is_preferred: Some(fix.is_safe), ..self.quick_fix(title, found, file) };
            if is_deferred {
                let id = FixId { uri: uri.clone(), fingerprint: found.finding.fingerprint.clone(), index };
                return Some(CodeAction { data: serde_json::to_value(id).ok(), ..action });
            }
            Some(CodeAction { edit: Some(self.try_fix(found, fix).ok()??), ..action })
        };
        found.fixes().enumerate().filter_map(action).collect()
    }

    fn ignore(&self, found: &Found<'_>, file: &Path) -> Option<CodeAction> {
        let (title, edit) =
            ignoring::ignore(found.finding, found.project, self.documents, self.abilities.creates_files)?;
        Some(CodeAction { edit: Some(edit), ..self.quick_fix(title, found, file) })
    }

    fn quick_fix(&self, title: String, found: &Found<'_>, file: &Path) -> CodeAction {
        CodeAction {
            title,
            kind: Some(CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![diagnostics::of_finding(found.finding, file, self.documents)]),
            ..CodeAction::default()
        }
    }

    /// Tries the fix with the checks of `toolvet fix`.
    fn try_fix(&self, found: &Found<'_>, fix: Fix) -> Result<Option<WorkspaceEdit>, &'static str> {
        let Found { project, report, finding } = found;
        let Some(workspace) = project.workspace() else { return Ok(None) };
        let changes = workspace.with_fixer(report.server, |fixer| {
            fixer.attempt(report, &Changes::default(), finding.tool, fix)
        })?;
        let splices = changes.iter().map(|(source, text)| (source, edits::splices(&source.text, text)));
        Ok(edits::workspace_edit(splices, self.documents))
    }

    /// Editors run this on saving a file, so it changes no other file.
    fn fix_all(&self, file: &Path) -> Option<CodeAction> {
        let project = self.projects.around(file).next()?;
        let workspace = project.workspace()?;
        let choice = Choice { allows_unsafe: false, rules: &[] };
        let mut changes = Changes::default();
        for report in project.reports(file) {
            if report.findings.iter().any(|finding| finding.fix.is_some()) {
                workspace.with_fixer(report.server, |fixer| fixer.fix(&choice, &mut changes)).ok()?;
            }
        }
        let in_file =
            changes.iter().filter(|(source, _)| source.id.path().is_some_and(|path| resolve(path) == file));
        let splices = in_file.map(|(source, text)| (source, edits::splices(&source.text, text)));
        Some(CodeAction {
            title: "Apply toolvet's safe fixes".to_owned(),
            kind: Some(FIX_ALL),
            edit: Some(edits::workspace_edit(splices, self.documents)?),
            ..CodeAction::default()
        })
    }
}
