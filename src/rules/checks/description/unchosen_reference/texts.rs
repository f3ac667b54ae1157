//! Finds the unchosen tools that a text names, links to, or gives the route or the title of.

use crate::{
    model::UnchosenTool,
    rules::{Context, unchosen::UnchosenIndex},
    text::{
        lexicon::{debris::HTTP_METHODS, http, references::SUCCESSIONS},
        mentions::QUOTES,
        words::{name_words, prose_words, sentences},
    },
};

/// A title has at most this many words.
const MAX_TITLE_WORDS: usize = 10;
/// The word that tells the reader to call a tool is among this many before the reference.
const MAX_WORDS_AFTER_VERB: usize = 3;
/// Those words are looked for in this many bytes.
const MAX_LOOK_BACK: usize = 60;

pub(super) struct Reference<'a> {
    pub(super) tool: &'a UnchosenTool,
    /// Whether the text sends a model to the tool, and does not merely point at its documentation.
    pub(super) is_needed: bool,
}

/// A reference in a sentence.
struct Found<'a, 't> {
    tool: &'a UnchosenTool,
    /// The slice of the sentence at which the reference starts.
    start: &'t str,
    /// Whether it has the tool's name or route, so that it reads as something to call.
    is_exact: bool,
}

pub(super) fn references<'a>(text: &str, context: &Context<'a>) -> Vec<Reference<'a>> {
    let index = context.analysis.facts.unchosen();
    let is_required_parameter = context.subject.parameter().is_some_and(|parameter| parameter.is_required());
    let mut references: Vec<Reference<'a>> = Vec::new();
    for sentence in sentences(text) {
        let mut found = links(sentence, index);
        found.extend(quoted_titles(sentence, index));
        found.extend(in_words(sentence, context));
        if found.is_empty() {
            continue;
        }
        let is_reading_advice = http::READING_ADVICE.is_in(sentence);
        let is_prerequisite = is_required_parameter
            || prose_words(sentence).any(|word| http::PREREQUISITE_WORDS.contains(word));
        for Found { tool, start, is_exact } in found {
            let end = start.as_ptr().addr() - sentence.as_ptr().addr();
            let before = &sentence[sentence.floor_char_boundary(end.saturating_sub(MAX_LOOK_BACK))..end];
            // "Replaces `find_books`" tells of a tool that is meant to be left out.
            if SUCCESSIONS.is_in(before) {
                continue;
            }
            let last_words = before.rsplit(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
            let is_invited =
                last_words.take(MAX_WORDS_AFTER_VERB).any(|word| http::CALLING_WORDS.contains(word));
            let is_needed = !context.format().is_api_reference()
                || (!is_reading_advice && (is_prerequisite || (is_exact && is_invited)));
            references.push(Reference { tool, is_needed });
        }
    }
    references
}

/// Markdown and HTML links, by their address or their text.
fn links<'a, 't>(sentence: &'t str, index: &UnchosenIndex<'a>) -> Vec<Found<'a, 't>> {
    let markdown = sentence.split('[').skip(1).filter_map(|rest| {
        let (text, rest) = rest.split_once("](")?;
        Some((text, rest.split([')', ' ']).next()?))
    });
    let html = sentence.split("<a ").skip(1).filter_map(|rest| {
        let (attributes, rest) = rest.split_once('>')?;
        Some((rest.split('<').next()?, attributes.split_once("href=")?.1.split(['"', '\'']).nth(1)?))
    });
    let found = markdown.chain(html).filter_map(|(text, address)| {
        let tool = index.documented_at(address).or_else(|| index.titled(text))?;
        Some(Found { tool, start: text, is_exact: index.named(text.trim_matches(QUOTES)).is_some() })
    });
    found.collect()
}

/// A summary in quotes, backticks or bold, such as "List the shelves".
fn quoted_titles<'a, 't>(sentence: &'t str, index: &UnchosenIndex<'a>) -> Vec<Found<'a, 't>> {
    let quoted = ["\"", "`", "**"].into_iter().flat_map(|quote| sentence.split(quote).skip(1).step_by(2));
    let titles = quoted.filter(|text| text.contains(' '));
    titles
        .filter_map(|text| Some(Found { tool: index.titled(text)?, start: text, is_exact: false }))
        .collect()
}

/// Names, routes such as `GET /shelves`, and titles as in "the List Shelves endpoint".
fn in_words<'a, 't>(sentence: &'t str, context: &Context<'a>) -> Vec<Found<'a, 't>> {
    let index = context.analysis.facts.unchosen();
    let is_gap = |c: char| c.is_whitespace() || !c.is_ascii() || "()[],;|".contains(c);
    let chunks: Vec<&str> = sentence.split(is_gap).filter(|chunk| !chunk.is_empty()).collect();
    let words: Vec<&str> = chunks.iter().map(|chunk| bare(chunk)).collect();
    let mut found: Vec<Found<'a, 't>> = Vec::new();
    for (at, &word) in words.iter().enumerate() {
        let next = words.get(at + 1).copied().unwrap_or_default();
        if let Some(tool) = index.named(word).filter(|_| is_name_of_tool(chunks[at], next, context)) {
            found.push(Found { tool, start: chunks[at], is_exact: true });
        } else if HTTP_METHODS.contains(word) && !word.contains(char::is_lowercase) {
            let mut following = words[at + 1..].iter().take(MAX_WORDS_AFTER_VERB);
            let address = following.find(|word| word.starts_with('/') || word.contains("://"));
            let tool = address.and_then(|address| index.at_route(word, address));
            found.extend(tool.map(|tool| Found { tool, start: chunks[at], is_exact: true }));
        } else if http::OPERATION_NOUNS.contains(word) {
            let mut starts = at.saturating_sub(MAX_TITLE_WORDS)..at.saturating_sub(1);
            found.extend(starts.find_map(|start| {
                let tool = index.titled(&words[start..at].concat())?;
                Some(Found { tool, start: chunks[start], is_exact: false })
            }));
        }
    }
    found
}

fn bare(chunk: &str) -> &str {
    let chunk = chunk.trim_start_matches("<code>").split("</").next().unwrap_or_default();
    chunk.trim_start_matches(QUOTES).trim_end_matches(|c: char| QUOTES.contains(&c) || ".:!?".contains(c))
}

/// A tool's name may also be an ordinary word, or the name of a parameter or of a value.
fn is_name_of_tool(chunk: &str, next_word: &str, context: &Context<'_>) -> bool {
    let name = bare(chunk);
    let is_single_word = name_words(name).nth(1).is_none();
    let is_quoted = chunk.starts_with(QUOTES);
    if next_word.eq_ignore_ascii_case("tool") || (is_quoted && http::OPERATION_NOUNS.contains(next_word)) {
        return true;
    }
    if is_single_word {
        let is_in_list = !context.format().is_api_reference();
        return is_quoted && is_in_list && !context.analysis.facts.is_known_identifier(name);
    }
    // Where source code hides some names, any name may be one of them.
    context.subject.server.has_unknown_code() || !context.analysis.facts.is_known_identifier(name)
}
