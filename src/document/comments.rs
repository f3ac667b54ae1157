//! Finds the comments of a JSON or YAML file, and the members and items that they may be about.

use std::ops::Range;

use granit_parser::{StrInput, TokenType};
use jsonc_parser::{ScannerOptions, tokens::Token};

use super::{
    Source,
    outline::{CommentStyle, Outline, Parts, Role},
    sse,
    syntax::is_yaml,
};

/// Returns `None` for an event stream, and for text that is not valid.
pub(crate) fn outline(source: &Source) -> Option<Outline> {
    if sse::payloads(&source.text).is_some() {
        None
    } else if is_yaml(source) {
        Some(Outline::new(CommentStyle::Hash, yaml_parts(&source.text)?))
    } else {
        Some(Outline::new(CommentStyle::Slashes, json_parts(&source.text)?))
    }
}

/// Whether the file's other readers are likely to accept a new comment. Most JSON parsers refuse one.
pub(crate) fn accepts_comments(source: &Source, outline: &Outline) -> bool {
    let is_json = outline.style == CommentStyle::Slashes || source.name.ends_with(".json");
    if !is_json {
        return true;
    }
    let has_several_values = outline.style == CommentStyle::Slashes && outline.outermost_count() > 1;
    !has_several_values && (source.name.ends_with(".jsonc") || !outline.comments().is_empty())
}

/// Turns a run of tokens into the spans of members and items.
#[derive(Default)]
struct Nesting {
    parts: Parts,
    /// The containers that are open, outermost first.
    levels: Vec<Level>,
    /// The end of the last token that has text.
    end: usize,
}

#[derive(Default)]
struct Level {
    has_brackets: bool,
    /// The start of the member or item that is being read.
    member: Option<usize>,
    /// The start of the YAML item that is being read. A list may be as far left as its key, and then has no
    /// level of its own.
    dash: Option<usize>,
}

impl Nesting {
    /// Takes a token that is a part of a member.
    fn content(&mut self, span: Range<usize>) {
        if let Some(level) = self.levels.last_mut().filter(|level| level.has_brackets) {
            level.member.get_or_insert(span.start);
        }
        if !span.is_empty() {
            self.end = span.end;
        }
    }

    fn open(&mut self, has_brackets: bool) {
        self.levels.push(Level { has_brackets, ..Level::default() });
    }

    fn end_member(&mut self) {
        let Some(level) = self.levels.last_mut() else { return };
        for start in level.dash.take().into_iter().chain(level.member.take()) {
            self.parts.define(start..self.end.max(start), Role::Member);
        }
    }

    fn close(&mut self) {
        self.end_member();
        self.levels.pop();
    }

    fn key(&mut self, start: usize) {
        if self.levels.last().is_some_and(|level| !level.has_brackets) {
            self.end_member();
        }
        if let Some(level) = self.levels.last_mut() {
            level.member.get_or_insert(start);
        }
    }

    fn dash(&mut self, start: usize) {
        if let Some(previous) = self.levels.last_mut().and_then(|level| level.dash.replace(start)) {
            self.parts.define(previous..self.end, Role::Member);
        }
        self.end = start + 1;
    }
}

fn json_parts(text: &str) -> Option<Parts> {
    let mut scanner = jsonc_parser::Scanner::new(text, &ScannerOptions::default());
    let mut nesting = Nesting::default();
    // Each top-level value is a definition too, since it may be a tool.
    nesting.open(true);
    while let Some(token) = scanner.scan().ok()? {
        let span = scanner.token_start()..scanner.token_end();
        match token {
            Token::CommentLine(_) | Token::CommentBlock(_) => nesting.parts.comments.push(span),
            Token::Comma => nesting.end_member(),
            Token::OpenBrace | Token::OpenBracket => {
                nesting.content(span);
                nesting.open(true);
            }
            Token::CloseBrace | Token::CloseBracket => {
                nesting.close();
                nesting.content(span);
                if nesting.levels.len() == 1 {
                    nesting.end_member();
                }
            }
            _ => nesting.content(span),
        }
    }
    Some(nesting.parts)
}

fn yaml_parts(text: &str) -> Option<Parts> {
    let mut nesting = Nesting::default();
    let mut scalars: Vec<Range<usize>> = Vec::new();
    for token in granit_parser::Scanner::new(StrInput::new(text)) {
        let (span, kind) = token.ok()?.into_parts();
        let Range { start, end } = span.byte_range()?;
        let span = start..start + text.get(start..end)?.trim_end().len();
        match kind {
            TokenType::BlockMappingStart { .. } | TokenType::BlockSequenceStart { .. } => nesting.open(false),
            TokenType::BlockEnd { .. } => nesting.close(),
            TokenType::FlowMappingStart { .. } | TokenType::FlowSequenceStart { .. } => {
                nesting.content(start..span.end.min(start + 1));
                nesting.open(true);
            }
            TokenType::FlowMappingEnd { .. } | TokenType::FlowSequenceEnd { .. } => {
                nesting.close();
                nesting.content(start..span.end.min(start + 1));
            }
            TokenType::FlowEntry { .. } => nesting.end_member(),
            TokenType::Key { .. } => nesting.key(start),
            TokenType::BlockEntry { .. } => nesting.dash(dash_in(text, nesting.end..start)?),
            // Like a comment, `---` may stand between another comment and the key that it is about.
            TokenType::DocumentStart { .. } => nesting.parts.comments.push(span),
            // The span of an empty block scalar may take in the comment on its first line.
            TokenType::Scalar { value, .. } if value.contains('#') => {
                scalars.push(span.clone());
                nesting.content(span);
            }
            _ => nesting.content(span),
        }
    }
    let mut parts = nesting.parts;
    parts.comments.extend(yaml_comments(text, &scalars));
    parts.comments.sort_by_key(|comment| comment.start);
    Some(parts)
}

/// The scanner places an item after its dash and any comment on that line. `gap` leads there from the last token.
fn dash_in(text: &str, gap: Range<usize>) -> Option<usize> {
    let last_line = text.get(gap.clone())?.rsplit(['\r', '\n']).next()?;
    Some(gap.end - last_line.len() + last_line.find('-')?)
}

/// The scanner skips comments. Outside its scalars, every `#` that follows a space starts one.
fn yaml_comments(text: &str, scalars: &[Range<usize>]) -> Vec<Range<usize>> {
    let mut comments: Vec<Range<usize>> = Vec::new();
    for start in memchr::memchr_iter(b'#', text.as_bytes()) {
        let next_scalar = scalars.get(scalars.partition_point(|scalar| scalar.end <= start));
        let is_text = next_scalar.into_iter().chain(comments.last()).any(|span| span.contains(&start));
        if !is_text && (start == 0 || text[..start].ends_with([' ', '\t', '\r', '\n'])) {
            comments
                .push(start..text[start..].find(['\r', '\n']).map_or(text.len(), |length| start + length));
        }
    }
    comments
}
