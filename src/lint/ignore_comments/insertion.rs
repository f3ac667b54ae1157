//! Works out the edit that makes a comment ignore one finding.

use super::{
    file::{File, Reach, Scope, is_document, starts_line},
    spots::is_about_tool_itself,
};
use crate::{
    document::{
        Place, Source,
        comments::accepts_comments,
        edit::Splice,
        outline::{CommentStyle, Role},
    },
    model::Finding,
};

/// The edit for "ignore here", and the file that it applies to. Returns `None` if that file may not have comments.
pub(crate) fn insertion<'a>(finding: &Finding<'a>) -> Option<(&'a Source, Splice)> {
    let server = finding.server;
    // The next capture would overwrite a comment in a snapshot.
    let Place { source, span } =
        if server.is_captured { server.origin(finding.node)? } else { finding.place() };
    let file = File::read(server, source)?;
    if is_document(server, source) && !accepts_comments(source, &file.outline) {
        return None;
    }
    let (offset, text) =
        longer_list(&file, finding, span.start).or_else(|| new_comment(&file, finding.rule, span.start))?;
    Some((source, (offset..offset, text)))
}

/// Adds the rule to the narrowest comment that covers the offset.
fn longer_list(file: &File<'_>, finding: &Finding<'_>, offset: usize) -> Option<(usize, String)> {
    let covers = |scope: &Scope| {
        scope.span.contains(&offset) && (scope.reach != Reach::Header || is_about_tool_itself(finding))
    };
    let scopes =
        file.comments.iter().flat_map(|comment| comment.scopes.iter().map(move |scope| (comment, scope)));
    let (comment, _) = scopes.filter(|(_, scope)| covers(scope)).min_by_key(|(_, scope)| scope.span.len())?;
    let &(start, last_id) = comment.directive.ids.last()?;
    Some((start + last_id.len(), format!(", {}", finding.rule)))
}

/// Puts a comment in front of the smallest definition around the offset that can have one.
fn new_comment(file: &File<'_>, rule: &str, offset: usize) -> Option<(usize, String)> {
    let (source, style) = (file.source, file.outline.style);
    let directive = format!("toolvet: ignore[{rule}]");
    let above = |start: usize| {
        let (_, line) = source.line_at(start);
        let indentation = &source.text[line.start..start];
        let opener = if style == CommentStyle::Hash { "#" } else { "//" };
        (line.start, format!("{indentation}{opener} {directive}{}", line_break(&source.text, line.end)))
    };
    for definition in file.outline.definitions_around(offset) {
        let start = definition.span.start;
        match definition.role {
            Role::Import => return None,
            Role::RestOfFunction => {}
            _ if starts_line(&source.text, start) => return Some(above(start)),
            Role::Member if style == CommentStyle::Slashes => {
                return Some((start, format!("/* {directive} */ ")));
            }
            Role::Member | Role::Detail => {}
        }
    }
    // What is in no definition, such as the bracket that opens a YAML file, is covered by its line.
    let (_, line) = source.line_at(offset);
    let code_start = line.end - source.text[line.clone()].trim_start_matches([' ', '\t']).len();
    file.outline.definitions_around(code_start).next().is_none().then(|| above(code_start))
}

/// The break that ends the line, or the file's first if this line has none.
fn line_break(text: &str, line_end: usize) -> &'static str {
    let start = if line_end < text.len() { Some(line_end) } else { text.find(['\r', '\n']) };
    match start.map(|start| &text[start..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    }
}
