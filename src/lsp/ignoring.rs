//! Makes the edit that ignores one finding: a comment where the file may have one, and else an entry in the config.

use lsp_types::{
    CreateFile, DocumentChangeOperation, DocumentChanges, OneOf, OptionalVersionedTextDocumentIdentifier,
    Range, ResourceOp, TextDocumentEdit, TextEdit, WorkspaceEdit,
};

use super::{documents::Documents, edits};
use crate::{config, lint::ignore_comments, model::Finding, workspace::Project};

/// The action's title and its edit.
pub(super) fn ignore(
    finding: &Finding<'_>,
    project: &Project,
    documents: &Documents,
    can_create_files: bool,
) -> Option<(String, WorkspaceEdit)> {
    if let Some((source, splice)) = ignore_comments::insertion(finding) {
        let edit = edits::workspace_edit([(source, vec![splice])], documents)?;
        return Some((format!("Ignore {} here", finding.rule), edit));
    }
    let edit = match &project.root.config {
        Some(file) => {
            let source = documents.file_system().open(file).ok()?;
            let end = source.text.len();
            let entry = config::ignore_entry(finding, &source.text)?;
            edits::workspace_edit([(&source, vec![(end..end, entry)])], documents)?
        }
        None if can_create_files => new_config(config::ignore_entry(finding, "")?, project, documents)?,
        None => return None,
    };
    Some((format!("Ignore {} here, in {}", finding.rule, config::FILE_NAME), edit))
}

fn new_config(text: String, project: &Project, documents: &Documents) -> Option<WorkspaceEdit> {
    let uri = documents.uri(&project.root.folder.join(config::FILE_NAME))?;
    let create = ResourceOp::Create(CreateFile { uri: uri.clone(), options: None, annotation_id: None });
    let write = TextDocumentEdit {
        text_document: OptionalVersionedTextDocumentIdentifier { uri, version: None },
        edits: vec![OneOf::Left(TextEdit::new(Range::default(), text))],
    };
    let operations = vec![DocumentChangeOperation::Op(create), DocumentChangeOperation::Edit(write)];
    Some(WorkspaceEdit {
        document_changes: Some(DocumentChanges::Operations(operations)),
        ..WorkspaceEdit::default()
    })
}
