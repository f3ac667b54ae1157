//! Turns the problems of a file into diagnostics.

use std::{collections::HashSet, path::Path};

use lsp_types::{Diagnostic, DiagnosticSeverity, NumberOrString, Range};

use super::{documents::Documents, positions, projects::Projects};
use crate::{
    document::Error,
    model::{Finding, Severity},
    text::display::printable,
    workspace::Problem,
};

pub(super) fn of_file(file: &Path, projects: &Projects, documents: &Documents) -> Vec<Diagnostic> {
    let diagnostic = |problem: Problem<'_>| match problem {
        Problem::Finding(_, finding) => of_finding(finding, file, documents),
        Problem::Fault(severity, error) => of_fault(severity, &error, file, documents),
    };
    let mut all: Vec<Diagnostic> =
        projects.around(file).flat_map(|project| project.problems(file)).map(diagnostic).collect();
    // Two servers that share a file may find the same fault in it.
    let mut seen = HashSet::new();
    all.retain(|diagnostic| {
        seen.insert((diagnostic.range, diagnostic.code.clone(), diagnostic.message.clone()))
    });
    all
}

pub(super) fn of_finding(finding: &Finding<'_>, file: &Path, documents: &Documents) -> Diagnostic {
    Diagnostic {
        range: range(finding, file, documents),
        code: Some(NumberOrString::String(finding.rule.to_owned())),
        message: format!("{}\n{}", finding.message, finding.help).trim_end().to_owned(),
        ..blank(finding.severity)
    }
}

pub(super) fn range(finding: &Finding<'_>, file: &Path, documents: &Documents) -> Range {
    let place = finding.place();
    documents.range(file, place.source, positions::underlined(&place))
}

fn of_fault(severity: Severity, error: &Error, file: &Path, documents: &Documents) -> Diagnostic {
    let source = documents.file_system().open(file).ok();
    let range =
        source.map(|source| documents.range(file, &source, positions::rest_of_line(&source, error.position)));
    Diagnostic {
        range: range.unwrap_or_default(),
        message: printable(&error.message()).into_owned(),
        ..blank(severity)
    }
}

fn blank(severity: Severity) -> Diagnostic {
    let severity = match severity {
        Severity::Error => DiagnosticSeverity::ERROR,
        Severity::Warning => DiagnosticSeverity::WARNING,
        // Editors show a hint without interrupting.
        Severity::Info => DiagnosticSeverity::HINT,
    };
    Diagnostic { severity: Some(severity), source: Some("toolvet".to_owned()), ..Diagnostic::default() }
}
