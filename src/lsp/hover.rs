//! Finds the tool under the cursor, and describes it.

use std::path::Path;

use lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind, Position, Range};

use super::{documents::Documents, positions, projects::Projects};
use crate::{
    document::{Node, Place, SourceId},
    files::resolve,
    lint::Report,
    model::Tool,
    report::tool_card,
};

pub(super) fn hover(
    file: &Path,
    cursor: Position,
    projects: &Projects,
    documents: &Documents,
) -> Option<Hover> {
    let is_in_file = |source: &SourceId| source.path().is_some_and(|path| resolve(path) == file);
    let mut on_line: Vec<(Range, &Report<'_>, Tool<'_>)> = Vec::new();
    for report in projects.around(file).flat_map(|project| project.reports(file)) {
        for tool in report.server.tools() {
            for place in headings(tool) {
                if positions::position(place.source, place.span.start).line == cursor.line
                    && is_in_file(&place.source.id)
                {
                    on_line.push((
                        documents.range(file, place.source, positions::underlined(&place)),
                        report,
                        tool,
                    ));
                }
            }
        }
    }
    // One line may have several tools, so the shortest range under the cursor wins.
    let distance = |range: &Range| {
        let is_under_cursor = range.start <= cursor && cursor <= range.end;
        (!is_under_cursor, range.end.line, range.end.character.abs_diff(range.start.character))
    };
    let (range, report, tool) = on_line.into_iter().min_by_key(|(range, ..)| distance(range))?;
    let contents = MarkupContent { kind: MarkupKind::Markdown, value: tool_card(report, tool) };
    let is_under_cursor = range.start <= cursor && cursor <= range.end;
    Some(Hover { contents: HoverContents::Markup(contents), range: is_under_cursor.then_some(range) })
}

/// The places that stand for the whole tool: its name, its start, and in source code its function.
fn headings<'a>(tool: Tool<'a>) -> Vec<Place<'a>> {
    let server = tool.server;
    let function = tool.input_schema().filter(|_| server.code.is_some()).map(|schema| schema.node);
    let nodes: Vec<Node<'a>> =
        [tool.name_node(), Some(tool.node()), function].into_iter().flatten().map(Node::written).collect();
    let in_source_code = server.origin(tool.node());
    nodes.into_iter().map(Node::place).chain(in_source_code).collect()
}
