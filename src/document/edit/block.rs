//! Adds and removes the members of a YAML mapping or sequence that is written by indentation.

use super::{
    Members, Splice,
    spelling::{Line, Style},
};
use crate::document::Node;

pub(super) fn change(container: Node<'_>, members: &Members) -> Option<Vec<Splice>> {
    let (source, own, style) = (container.source(), container.own_members(), Style::of(container));
    let is_kept = |member: &Node<'_>| !members.removed.contains(&member.id());
    let kept: Vec<Node<'_>> = own.iter().copied().filter(is_kept).collect();
    let mut splices: Vec<Splice> = Vec::new();
    for (index, &member) in own.iter().enumerate().filter(|(_, member)| !is_kept(member)) {
        let (start, end) = (start_of(member)?, member.end());
        let (first, last) = (Line::at(source, start), Line::at(source, end));
        let next = own.get(index + 1).copied().filter(is_kept).and_then(start_of);
        splices.push(match (first.is_blank_before(), last.is_blank_after()) {
            // With nothing under it, the key above would mean null.
            _ if index == 0 && kept.is_empty() && container.entries().len() == own.len() => {
                (start..end, "{}".to_owned())
            }
            (true, true) => (first.start..last.next, String::new()),
            // The first key of a list's item stands behind the dash, where the next one can move up.
            (false, true) if next.is_some_and(|next| source.text[end..next].trim().is_empty()) => {
                (start..next?, String::new())
            }
            _ => (start..last.end - last.after().trim_start().len(), String::new()),
        });
    }
    let added = members.added(style);
    if !added.is_empty() {
        let first = start_of(*kept.first()?)?;
        let gap = format!("{}{}", style.line_end, " ".repeat(source.position(first).column - 1));
        let dash = if container.is_array() { "- " } else { "" };
        splices.push(match members.place(&kept) {
            Some(last) => {
                let end = Line::at(source, last.end()).end;
                (end..end, added.iter().map(|member| format!("{gap}{dash}{member}")).collect())
            }
            None => (first..first, added.iter().map(|member| format!("{member}{gap}")).collect()),
        });
    }
    Some(splices)
}

/// Its key, or its dash.
fn start_of(member: Node<'_>) -> Option<usize> {
    let start = member.span().start;
    match member.key() {
        Some(_) => Some(start),
        None => member.source().text[..start].trim_end().strip_suffix('-').map(str::len),
    }
}
