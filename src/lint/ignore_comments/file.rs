//! Reads the ignore comments of one file, and works out what each of them covers.

use std::{ops::Range, path::Path};

use super::directive::{self, Directive, Malformed};
use crate::{
    document::{
        Source, SourceId, comments,
        outline::{Outline, Role},
    },
    model::Server,
    origin::lexical_outline,
    source::Language,
};

/// Which findings a scope covers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    /// The findings that point into the scope.
    Line,
    /// The findings on a tool's name, description or hints, if the finding or the tool is in the scope.
    Header,
    /// The findings that point into the scope, and every finding of a tool that is defined in it.
    Definition,
}

#[derive(Clone)]
pub(super) struct Scope {
    pub(super) reach: Reach,
    pub(super) span: Range<usize>,
}

pub(super) struct Comment<'a> {
    pub(super) start: usize,
    pub(super) directive: Directive<'a>,
    /// It is empty if the comment is about nothing that could have a finding.
    pub(super) scopes: Vec<Scope>,
}

pub(super) struct File<'a> {
    pub(super) source: &'a Source,
    pub(super) outline: Outline,
    pub(super) comments: Vec<Comment<'a>>,
    pub(super) malformed: Vec<Malformed>,
}

/// Whether a file of the server is JSON or YAML. Source code may import JSON.
pub(super) fn is_document(server: &Server, source: &Source) -> bool {
    let is_in_tree = server.tree.sources().as_ptr_range().contains(&std::ptr::from_ref(source));
    (is_in_tree && server.code.is_none()) || source.name.ends_with(".json")
}

impl<'a> File<'a> {
    /// Parses the file again. Returns `None` if that fails, or if the file cannot have comments.
    pub(super) fn read(server: &Server, source: &'a Source) -> Option<Self> {
        let (path, text) = (Path::new(&source.name), source.text.as_str());
        let outline = match Language::of(path) {
            // What a server sends must not decide how it is linted.
            _ if matches!(source.id, SourceId::LiveServer(_)) => None,
            _ if is_document(server, source) => comments::outline(source),
            Some(language) => language.outline(path, text),
            None => lexical_outline(path, text),
        }?;
        let (mut comments, mut malformed) = (Vec::new(), Vec::new());
        for run in outline.comments().chunk_by(|a, b| text[a.end..b.start].trim_start().is_empty()) {
            let next_code = text.len() - text[run.last()?.end..].trim_start().len();
            let mut follows_code = true;
            for span in run {
                follows_code &= !starts_line(text, span.start);
                for read in directive::read(text, span.clone()) {
                    match read {
                        Ok(directive) => {
                            let scopes = scopes(source, &outline, span, follows_code, next_code);
                            comments.push(Comment { start: span.start, directive, scopes });
                        }
                        Err(fault) => malformed.push(fault),
                    }
                }
            }
        }
        Some(Self { source, outline, comments, malformed })
    }
}

/// Whether only indentation comes before the offset on its line.
pub(super) fn starts_line(text: &str, offset: usize) -> bool {
    let before = text[..offset].trim_end_matches([' ', '\t']);
    before.is_empty() || before.ends_with(['\r', '\n'])
}

/// `next_code` is the offset of the first code after the comment.
fn scopes(
    source: &Source,
    outline: &Outline,
    comment: &Range<usize>,
    follows_code: bool,
    next_code: usize,
) -> Vec<Scope> {
    // A comment after the bare dash of a YAML item is about that item.
    let before_dash = source.text[..comment.start].trim_end_matches([' ', '\t']).strip_suffix('-');
    if let Some(item) = before_dash.and_then(|before| outline.definition_at(before.len())) {
        return vec![Scope { reach: Reach::Definition, span: item.span.clone() }];
    }
    let next_definition = outline.definition_at(next_code);
    let (_, next_line) = source.line_at(next_code);
    let is_inline = next_definition.is_some() && next_line.start < comment.end;
    if follows_code && !is_inline {
        let (_, line) = source.line_at(comment.start);
        let starts =
            [outline.start_of_string_ending_on(&line), start_of_wrapped(&source.text, outline, &line)];
        let start = starts.into_iter().flatten().fold(line.start, usize::min);
        let header = outline.header_on(&line).map(|span| Scope { reach: Reach::Header, span });
        return header.into_iter().chain([Scope { reach: Reach::Line, span: start..line.end }]).collect();
    }
    match next_definition {
        Some(definition) if definition.role == Role::Import => Vec::new(),
        Some(definition) => vec![Scope { reach: Reach::Definition, span: definition.span.clone() }],
        None if next_code >= next_line.end => Vec::new(),
        // The comment is in the middle of an expression.
        None => vec![Scope { reach: Reach::Line, span: next_code..next_line.end }],
    }
}

/// The start of the definition that the line closes. A formatter moves a comment to that line when it wraps the code.
fn start_of_wrapped(text: &str, outline: &Outline, line: &Range<usize>) -> Option<usize> {
    let code = Some(text[line.clone()].trim_start()).filter(|code| code.starts_with([')', ']', '}', '.']))?;
    let mut start: Option<usize> = None;
    for closed in outline.definitions_around(line.end - code.len()).take_while(|it| it.span.end <= line.end) {
        start = Some(closed.span.start);
        if closed.role != Role::Detail {
            break;
        }
    }
    start
}
