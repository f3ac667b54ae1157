//! Adds and removes the members of a YAML mapping or sequence in block style, which is written by
//! indentation.

use std::ops::Range;

use super::{
    MemberChanges, Splice,
    spelling::{Line, Style},
};
use crate::document::Node;

/// Returns `None` if the change cannot be written in this container.
pub(super) fn change(container: Node<'_>, changes: &MemberChanges) -> Option<Vec<Splice>> {
    let source = container.source();
    let own = container.own_members();
    let style = Style::of(container);
    let is_kept = |member: &Node<'_>| !changes.removed.contains(&member.id());
    let kept: Vec<Node<'_>> = own.iter().copied().filter(is_kept).collect();
    let empties_mapping = kept.is_empty() && container.entries().len() == own.len();
    let mut splices: Vec<Splice> = Vec::new();
    for (index, &member) in own.iter().enumerate().filter(|(_, member)| !is_kept(member)) {
        if index == 0 && empties_mapping {
            // A key with nothing under it would mean null, so write an empty mapping.
            splices.push((start_of(member)?..member.end(), "{}".to_owned()));
        } else {
            let next_kept = own.get(index + 1).copied().filter(is_kept);
            splices.push((range_to_remove(member, next_kept)?, String::new()));
        }
    }

    let added = changes.added_texts(style);
    if added.is_empty() {
        return Some(splices);
    }
    let first_start = start_of(*kept.first()?)?;
    let indentation = " ".repeat(source.position(first_start).column - 1);
    let gap = format!("{}{indentation}", style.line_end);
    let dash = if container.is_array() { "- " } else { "" };
    splices.push(match changes.insert_after(&kept) {
        Some(previous) => {
            let end = Line::at(source, previous.end()).end;
            (end..end, added.iter().map(|member| format!("{gap}{dash}{member}")).collect())
        }
        None => (first_start..first_start, added.iter().map(|member| format!("{member}{gap}")).collect()),
    });
    Some(splices)
}

/// `next_kept` is the member directly after this one, unless that member is removed too.
fn range_to_remove(member: Node<'_>, next_kept: Option<Node<'_>>) -> Option<Range<usize>> {
    let source = member.source();
    let start = start_of(member)?;
    let end = member.end();
    let first_line = Line::at(source, start);
    let last_line = Line::at(source, end);
    if last_line.is_blank_after() {
        if first_line.is_blank_before() {
            return Some(first_line.start..last_line.next);
        }
        // The first key of a list item shares its line with the dash, so the next key moves up to that line.
        if let Some(next_start) = next_kept.and_then(start_of)
            && source.text[end..next_start].trim().is_empty()
        {
            return Some(start..next_start);
        }
    }
    Some(start..last_line.end - last_line.after().trim_start().len())
}

/// The offset of the member's key, or of its dash in a sequence.
pub(super) fn start_of(member: Node<'_>) -> Option<usize> {
    let start = member.span().start;
    match member.key() {
        Some(_) => Some(start),
        None => member.source().text[..start].trim_end().strip_suffix('-').map(str::len),
    }
}
