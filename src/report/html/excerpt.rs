//! Renders the text that a finding is about: its start, and the words that the message quotes, which are marked.

use std::ops::Range;

use maud::{Markup, html};

use super::quoted::Quoted;
use crate::{
    document::{Node, Place},
    model::Finding,
    text::{display::printable, safety::Mask},
};

/// How much of the start of a text is shown, if no marked words lie beyond it.
const HEAD_LINES: usize = 6;
const HEAD_BYTES: usize = 320;
/// How much of its line is shown on each side of a mark, or of the faulty value.
const CONTEXT_BYTES: usize = 60;
/// How far a cut may move to keep a word whole.
const MAX_WORD_BYTES: usize = 20;
const MAX_MARKS: usize = 8;
/// How much of a value is searched for the quoted words: its source text, and the nodes inside it.
const MAX_SEARCHED_BYTES: usize = 16 * 1024;
const MAX_SEARCHED_NODES: usize = 500;
/// A secret may begin before the text that is shown, or end after it.
const MASK_MARGIN_BYTES: usize = 200;

/// A text that is masked and escaped, with the rest of its first and last lines.
struct Excerpt {
    before: String,
    text: String,
    after: String,
    marks: Vec<Range<usize>>,
}

pub(super) fn of(finding: &Finding<'_>, mask: &Mask) -> Markup {
    let quoted = Quoted::in_message(finding);
    // Unlike `Finding::place`, this never falls back on a live server's entry in the config.
    let place = finding.server.origin(finding.node).unwrap_or_else(|| finding.node.place());
    let mut best = Excerpt::of_source(place, &quoted, mask);
    if quoted.is_empty() {
        return best.render();
    }
    // The source may spell the words with escapes or line breaks, or take them from a constant. An operation's
    // description is also joined from two fields.
    let tool_description = finding.tool.and_then(|tool| tool.description_node());
    let own_description = tool_description.filter(|text| text.written().id() == finding.node.id());
    for node in finding.node.descendants().take(MAX_SEARCHED_NODES).chain(own_description) {
        let decoded = Excerpt::of_string(node, &quoted, mask);
        if let Some(better) = decoded.filter(|decoded| decoded.marks.len() > best.marks.len()) {
            best = better;
        }
    }
    // A finding on a schema can quote a description that is written elsewhere, which is then shown too.
    let rest = quoted.said_elsewhere(&best.text);
    let sibling = finding.node.parent().and_then(|schema| schema.get("description"));
    let is_searched = |node: &Node<'_>| node.as_str().is_some_and(|text| text.len() <= MAX_SEARCHED_BYTES);
    let descriptions =
        sibling.into_iter().chain(tool_description).filter(|node| !rest.is_empty() && is_searched(node));
    let second = descriptions
        .filter_map(|node| Excerpt::of_string(node, &rest, mask))
        .find(|excerpt| !excerpt.marks.is_empty());
    html! { (best.render()) @if let Some(second) = second { (second.render()) } }
}

impl Excerpt {
    fn of_source(Place { source, span }: Place<'_>, quoted: &Quoted<'_>, mask: &Mask) -> Self {
        let all = &source.text;
        let searched_end = all.floor_char_boundary(span.end.min(span.start + MAX_SEARCHED_BYTES));
        let span = span.start..span.start + all[span.start..searched_end].trim_end().len();
        let (first_line, last_line) = (source.line_at(span.start).1, source.line_at(span.end).1);
        let start = all.ceil_char_boundary(span.start.saturating_sub(CONTEXT_BYTES).max(first_line.start));
        let end = all.floor_char_boundary((span.end + CONTEXT_BYTES).min(last_line.end)).max(span.end);
        let wider = all.floor_char_boundary(start.saturating_sub(MASK_MARGIN_BYTES))
            ..all.ceil_char_boundary(end + MASK_MARGIN_BYTES);
        let masked = mask.apply(&all[wider.clone()]);
        let part = |range: Range<usize>| {
            masked[range.start - wider.start..range.end - wider.start].replace('\t', " ")
        };
        let indent = indentation(&all[first_line.start..span.start]);
        let lines: Vec<String> = part(span.clone())
            .lines()
            .enumerate()
            .map(|(number, line)| if number == 0 { line } else { &line[indentation(line).min(indent)..] })
            .map(|line| printable(line).into_owned())
            .collect();
        let text = lines.join("\n");
        let is_start_cut = start > first_line.start + indent;
        Self {
            before: ellipsis(is_start_cut).to_owned() + &printable(part(start..span.start).trim_start()),
            after: printable(&part(span.end..end)).into_owned() + ellipsis(end < last_line.end),
            marks: quoted.find_in(&text),
            text,
        }
    }

    /// The value of a string on one line, as a message quotes it. `None` for any other node.
    fn of_string(node: Node<'_>, quoted: &Quoted<'_>, mask: &Mask) -> Option<Self> {
        let masked = mask.apply(node.as_str()?);
        let text = printable(&masked.split_whitespace().collect::<Vec<&str>>().join(" ")).into_owned();
        let before = node.key().map(|key| format!("{}: ", printable(&mask.apply(key)))).unwrap_or_default();
        Some(Self { before, after: String::new(), marks: quoted.find_in(&text), text })
    }

    fn render(mut self) -> Markup {
        self.marks.truncate(MAX_MARKS);
        let marks = merged(std::mem::take(&mut self.marks));
        let windows = self.windows(&marks);
        let shown_end = windows.last().map_or(0, |window| window.end);
        html! {
            pre {
                @if !self.before.is_empty() { span { (self.before) } }
                @for (index, window) in windows.iter().enumerate() {
                    @if index > 0 { span { (self.gap(windows[index - 1].end..window.start)) } }
                    (self.with_marks(window, &marks))
                }
                @if shown_end < self.text.len() {
                    span { " …" }
                } @else if !self.after.is_empty() {
                    span { (self.after) }
                }
            }
        }
    }

    /// The parts of the text that are shown, in order. The first starts the text, and each mark lies in one.
    fn windows(&self, marks: &[Range<usize>]) -> Vec<Range<usize>> {
        let text = &self.text;
        let lines_end = text.match_indices('\n').nth(HEAD_LINES - 1).map_or(text.len(), |(at, _)| at);
        let mut head_end = if lines_end > HEAD_BYTES { word_end(text, HEAD_BYTES) } else { lines_end };
        if marks.iter().any(|mark| mark.start >= head_end) {
            head_end = word_end(text, head_end.min(CONTEXT_BYTES));
        }
        let around_marks = marks.iter().map(|mark| {
            let line_start = text[..mark.start].rfind('\n').map_or(0, |at| at + 1);
            let line_end = text[mark.end..].find('\n').map_or(text.len(), |at| mark.end + at);
            let start = word_start(text, mark.start.saturating_sub(CONTEXT_BYTES));
            start.max(line_start)..word_end(text, mark.end + CONTEXT_BYTES).min(line_end)
        });
        merged(std::iter::once(0..head_end).chain(around_marks).collect())
    }

    /// What stands in for a part of the text that is left out.
    fn gap(&self, left_out: Range<usize>) -> &'static str {
        match &self.text[left_out] {
            "\n" => "\n",
            " " => " ",
            text if text.ends_with('\n') => " …\n",
            text if text.contains('\n') => " …\n… ",
            _ => " … ",
        }
    }

    fn with_marks(&self, window: &Range<usize>, marks: &[Range<usize>]) -> Markup {
        let mut parts: Vec<Markup> = Vec::new();
        let mut start = window.start;
        for mark in marks.iter().filter(|mark| window.contains(&mark.start)) {
            parts.push(html! { (self.text[start..mark.start]) mark { (self.text[mark.clone()]) } });
            start = mark.end;
        }
        html! { @for part in parts { (part) } (self.text[start..window.end]) }
    }
}

fn ellipsis(is_cut: bool) -> &'static str {
    if is_cut { "…" } else { "" }
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// The end of the word at `offset`, or `offset` itself if the word is too long.
fn word_end(text: &str, offset: usize) -> usize {
    let offset = text.ceil_char_boundary(offset);
    let rest = text[offset..].find([' ', '\n']).unwrap_or(text.len() - offset);
    if rest <= MAX_WORD_BYTES { offset + rest } else { offset }
}

/// The start of the word at `offset`, or `offset` itself if the word is too long.
fn word_start(text: &str, offset: usize) -> usize {
    let offset = text.floor_char_boundary(offset);
    let start = text[..offset].rfind([' ', '\n']).map_or(0, |at| at + 1);
    if offset - start <= MAX_WORD_BYTES { start } else { offset }
}

/// Sorts the ranges, and joins those that touch.
fn merged(mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    ranges.sort_by_key(|range| range.start);
    let mut joined: Vec<Range<usize>> = Vec::new();
    for range in ranges {
        match joined.last_mut() {
            Some(last) if range.start <= last.end => last.end = last.end.max(range.end),
            _ => joined.push(range),
        }
    }
    joined
}
