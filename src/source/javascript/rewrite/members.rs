//! Adds and removes the members of a list with commas: properties, items or arguments.

use std::ops::Range;

use super::{
    Splices,
    outline::Syntax,
    spelling::{line_end, line_opening},
};

/// Inserts new members before `member`, and before the comments on the lines above it.
pub(super) fn insert_before(member: Syntax<'_>, previous: Option<Syntax<'_>>, texts: &[String]) -> Splices {
    if let Some(previous) = previous {
        return insert_after_with(previous, opening_of(member), texts);
    }
    let start = member.range().start;
    let gap = opening_of(member).unwrap_or(" ");
    vec![(member.outline.place(start..start), texts.iter().map(|text| format!("{text},{gap}")).collect())]
}

/// Inserts new members after `member`, each on its own line if `member` is.
pub(super) fn insert_after(member: Syntax<'_>, texts: &[String]) -> Splices {
    insert_after_with(member, opening_of(member), texts)
}

/// Fills an object or an array that has no members.
pub(super) fn fill(container: Syntax<'_>, texts: &[String]) -> Splices {
    let after_bracket = container.range().start + 1;
    let padding = if container.is_object() { " " } else { "" };
    let closing = if container.range().len() == 2 { padding } else { "" };
    let text = format!("{padding}{}{closing}", texts.join(", "));
    vec![(container.outline.place(after_bracket..after_bracket), text)]
}

/// Removes some of a container's members, with their commas. Returns `None` if a comment is in the way.
pub(super) fn remove<'a>(container: Syntax<'a>, is_removed: impl Fn(Syntax<'a>) -> bool) -> Option<Splices> {
    let members: Vec<Syntax<'a>> = container.children().collect();
    let kept_count = members.iter().rposition(|member| !is_removed(*member)).map_or(0, |last| last + 1);
    let mut ranges: Vec<Range<usize>> = Vec::new();
    for (member, next) in members[..kept_count].iter().zip(members.iter().skip(1)) {
        if is_removed(*member) {
            ranges.push(member.range().start..next.range().start);
        }
    }
    // The members at the end go with the comma before them, so a trailing comma stays if there is one.
    if let Some(last) = members[kept_count..].last() {
        ranges.push(match members[..kept_count].last() {
            Some(last_kept) => end_of(*last_kept)..end_of(*last),
            None => container.range().start + 1..container.range().end - 1,
        });
    }
    let outline = container.outline;
    // A comment after the last member would come to stand beside another one.
    let tail = members[kept_count..].last().map(|last| last.range().end..container.range().end);
    if ranges.iter().cloned().chain(tail).any(|range| outline.has_comment_in(range)) {
        return None;
    }
    Some(ranges.into_iter().map(|range| (outline.place(range), String::new())).collect())
}

fn opening_of(member: Syntax<'_>) -> Option<&str> {
    line_opening(member.outline.text(), member.range().start)
}

/// The end of a member, with any parentheses that are around it.
fn end_of(member: Syntax<'_>) -> usize {
    let outline = member.outline;
    let closing_bracket = member.parent().map_or(0, |container| container.range().end - 1);
    let mut end = member.range().end;
    loop {
        let next = outline.next_token(end);
        if next >= closing_bracket || !outline.text()[next..].starts_with(')') {
            return end;
        }
        end = next + 1;
    }
}

fn insert_after_with(member: Syntax<'_>, opening: Option<&str>, texts: &[String]) -> Splices {
    let (outline, end) = (member.outline, end_of(member));
    let at = |offset: usize| outline.place(offset..offset);
    let gap = opening.unwrap_or(" ");
    let added = texts.join(&format!(",{gap}"));
    let next = outline.next_token(end);
    let has_comma = outline.text()[next..].starts_with(',');
    let after_member = if has_comma { next + 1 } else { end };
    // A comment at the end of the line is about `member`, so the new members go below it.
    let comment_end = line_end(outline.text(), after_member).filter(|&line_end| {
        let rest = outline.text()[after_member..line_end].trim();
        opening.is_some() && (rest.starts_with("//") || (rest.starts_with("/*") && rest.ends_with("*/")))
    });
    match comment_end {
        None => vec![(at(end), format!(",{gap}{added}"))],
        Some(line_end) if has_comma => vec![(at(line_end), format!("{gap}{added},"))],
        Some(line_end) => vec![(at(end), ",".to_owned()), (at(line_end), format!("{gap}{added}"))],
    }
}
