//! Appends large items to a list, each laid out on several lines.

use serde_json::Value as Json;

use super::{
    Action, Edit,
    block::start_of,
    matches_edits, patched, patches,
    spelling::{Line, Style},
};
use crate::document::{Node, Tree};

/// The text of the list's file with the items appended. Returns `None` if that would change anything else.
pub(crate) fn with_items(tree: &Tree, list: Node<'_>, items: &[Json]) -> Option<String> {
    let push = |item: &Json| Edit { node: list.id(), action: Action::Push(None, item.clone()) };
    let edits: Vec<Edit> = items.iter().map(push).collect();
    let edits = Vec::from_iter(&edits);
    let source = list.source();
    let text = if list.is_flow() {
        patched(&source.text, patches(tree, &edits)?.iter().map(|patch| (&patch.range, &patch.text)))
    } else {
        let indentation = " ".repeat(source.position(start_of(list.items().next()?)?).column - 1);
        let line_end = Style::of(list).line_end;
        let lines = block_yaml(&items.into());
        let added: String = lines.iter().map(|line| format!("{line_end}{indentation}{line}")).collect();
        let end = Line::at(source, list.end()).end;
        patched(&source.text, [(&(end..end), &added)])
    };
    matches_edits(tree, &edits, list.source_index(), &text).then_some(text)
}

/// The lines of a value in YAML's block style. A list of scalars stays on one line.
pub(crate) fn block_yaml(value: &Json) -> Vec<String> {
    let style = Style::PLAIN_YAML;
    let mut lines: Vec<String> = Vec::new();
    match value {
        Json::Object(entries) if is_block(value) => {
            for (key, value) in entries {
                if is_block(value) {
                    lines.push(format!("{}:", style.string(key)));
                    lines.extend(block_yaml(value).iter().map(|line| format!("  {line}")));
                } else {
                    lines.push(style.entry(key, value));
                }
            }
        }
        Json::Array(items) if is_block(value) => {
            for (index, line) in items.iter().flat_map(|item| block_yaml(item).into_iter().enumerate()) {
                lines.push(format!("{} {line}", if index == 0 { '-' } else { ' ' }));
            }
        }
        _ => lines.push(style.value(value)),
    }
    lines
}

fn is_block(value: &Json) -> bool {
    match value {
        Json::Object(entries) => !entries.is_empty(),
        Json::Array(items) => items.iter().any(Json::is_object),
        _ => false,
    }
}
