//! Adds and removes the members of a container in brackets: JSON, and YAML's flow style.

use super::{
    Members, Splice,
    spelling::{Line, Style},
};
use crate::document::Node;

pub(super) fn change(container: Node<'_>, members: &Members) -> Option<Vec<Splice>> {
    let (text, own, style) = (&container.source().text, container.own_members(), Style::of(container));
    let kept: Vec<Node<'_>> =
        own.iter().copied().filter(|member| !members.removed.contains(&member.id())).collect();
    let commas: Vec<Option<usize>> = own.iter().map(|member| comma_after(text, member.end())).collect();
    // Without a trailing comma, the members after the last that stays take the comma before them along.
    let has_trailing_comma = commas.last().is_some_and(Option::is_some);
    let is_in_tail = |member: Node<'_>| {
        !has_trailing_comma && kept.last().is_some_and(|last| last.span().start <= member.span().start)
    };
    let mut splices: Vec<Splice> = Vec::new();
    for (index, &member) in own.iter().enumerate() {
        let is_removed = members.removed.contains(&member.id());
        let is_last_kept = !is_removed && is_in_tail(member);
        splices.extend(commas[index].filter(|_| is_last_kept).map(|comma| (comma..comma + 1, String::new())));
        if is_removed {
            splices.extend(removal(member, commas[index], is_in_tail(member)));
        }
    }
    let added = members.added(style);
    if !added.is_empty() {
        splices.extend(match (members.place(&kept), kept.first()) {
            (Some(last), _) => {
                after(last, comma_after(text, last.end()).filter(|_| !is_in_tail(last)), &added, style)
            }
            (None, Some(&first)) => {
                let (start, gap) = (first.span().start, gap_before(first, style));
                vec![(start..start, added.iter().map(|member| format!("{member},{gap}")).collect())]
            }
            (None, None) if own.is_empty() => {
                let inside = container.value_span().start + 1;
                vec![(inside..inside, added.join(&format!(",{}", style.space)))]
            }
            (None, None) => return None,
        });
    }
    Some(splices)
}

/// A member with its comma, and with its line if it has that to itself. A comment stays.
fn removal(member: Node<'_>, comma: Option<usize>, is_in_tail: bool) -> Vec<Splice> {
    let text = &member.source().text;
    let (start, end) = (member.span().start, member.end());
    let adjoining = comma.filter(|&comma| text[end..comma].trim_matches([' ', '\t']).is_empty());
    let end = adjoining.map_or(end, |comma| comma + 1);
    let (first, last) = (Line::at(member.source(), start), Line::at(member.source(), end));
    let range = match (first.is_blank_before(), last.is_blank_after()) {
        (true, true) => first.start..last.next,
        (false, _) if is_in_tail || last.is_blank_after() => {
            text[..start].trim_end_matches([' ', '\t']).len()..end
        }
        // YAML's comments need the space before them.
        (false, _) if last.after().trim_start().starts_with('#') => start..end,
        _ => start..text.len() - text[end..].trim_start_matches([' ', '\t']).len(),
    };
    let distant = comma.filter(|_| adjoining.is_none()).map(|comma| comma..comma + 1);
    [range].into_iter().chain(distant).map(|range| (range, String::new())).collect()
}

/// `comma` is the one that will follow the member.
fn after(member: Node<'_>, comma: Option<usize>, added: &[String], style: Style) -> Vec<Splice> {
    let (end, gap) = (member.end(), gap_before(member, style));
    let line = Line::at(member.source(), comma.map_or(end, |comma| comma + 1));
    let rest = line.after().trim_start_matches([',', ' ', '\t']);
    // A comment at the end of the member's line stays with it.
    if gap.contains(['\n', '\r']) && (rest.starts_with("//") || rest.starts_with('#')) {
        let lines = gap.clone() + &added.join(&format!(",{gap}")) + if comma.is_some() { "," } else { "" };
        let first_comma = comma.is_none().then(|| (end..end, ",".to_owned()));
        return first_comma.into_iter().chain([(line.end..line.end, lines)]).collect();
    }
    vec![(end..end, added.iter().map(|member| format!(",{gap}{member}")).collect())]
}

/// What divides a new member from this one.
fn gap_before(member: Node<'_>, style: Style) -> String {
    let line = Line::at(member.source(), member.span().start);
    if line.is_blank_before() { style.line_end.to_owned() + line.before() } else { style.space.to_owned() }
}

fn comma_after(text: &str, offset: usize) -> Option<usize> {
    let mut rest = text[offset..].trim_start();
    loop {
        rest = match rest.strip_prefix("/*") {
            Some(comment) => comment.split_once("*/")?.1,
            None if rest.starts_with("//") || rest.starts_with('#') => rest.split_once(['\n', '\r'])?.1,
            None => return rest.starts_with(',').then(|| text.len() - rest.len()),
        }
        .trim_start();
    }
}
