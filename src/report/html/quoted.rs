//! Finds the words that a finding's message quotes, in the text that the finding is about.

use std::ops::Range;

use crate::model::{Category, Finding, Tool};

/// How `printable` starts the escape of a hidden character.
const ESCAPE_START: &str = "\\u{";

/// What a message quotes from the faulty text.
pub(super) struct Quoted<'m> {
    phrases: Vec<&'m str>,
    /// Whether the message speaks of prose, so that a description may be where the phrases come from.
    is_about_prose: bool,
    /// Whether hidden characters may be the fault. A message names them, but does not quote them.
    wants_hidden_characters: bool,
}

impl<'m> Quoted<'m> {
    pub(super) fn in_message(finding: &'m Finding<'_>) -> Self {
        let message = finding.message.as_str();
        let (before, prose, after) = split_at_quotation(message);
        // A message also quotes the names of its tool and parameter. They are not the faulty words.
        let subjects = [finding.tool.map_or("", Tool::name), &finding.path];
        let in_backticks = [before, after].into_iter().flat_map(|part| part.split('`').skip(1).step_by(2));
        let mut phrases: Vec<&str> = in_backticks
            .filter(|phrase| !subjects.contains(phrase))
            .map(|phrase| phrase.trim_matches('"'))
            .collect();
        // The prose may be one quotation with quotation marks of its own, or several quotations.
        phrases.push(prose);
        if prose.contains('"') {
            phrases.extend(prose.split('"').step_by(2));
        }
        phrases.retain(|phrase| !phrase.trim_end_matches('…').trim().is_empty());
        // In "has its limits only in prose: at most 100", the number is what was read from the text.
        if phrases.is_empty()
            && finding.breaches.is_empty()
            && let Some((_, detail)) = message.split_once(": ")
        {
            let words = detail.split([' ', ';']).map(|word| word.trim_end_matches(','));
            phrases.extend(words.filter(|word| word.starts_with(|c: char| c.is_ascii_digit())));
        }
        let wants_hidden_characters = finding.category == Category::Safety;
        let is_about_prose =
            !prose.is_empty() || message.contains("prose") || message.contains("description");
        Self { phrases, is_about_prose, wants_hidden_characters }
    }

    /// The quoted phrases that are not in this text, and should be looked for in a description.
    pub(super) fn said_elsewhere(mut self, text: &str) -> Self {
        self.phrases.retain(|phrase| self.is_about_prose && find(phrase, text).is_none());
        Self { wants_hidden_characters: false, ..self }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.phrases.is_empty() && !self.wants_hidden_characters
    }

    /// One range for each phrase that the text has. The text must be masked and escaped, as the message is.
    pub(super) fn find_in(&self, text: &str) -> Vec<Range<usize>> {
        let hidden = first_escape(text).filter(|_| self.wants_hidden_characters);
        self.phrases.iter().filter_map(|phrase| find(phrase, text)).chain(hidden).collect()
    }
}

/// Splits a message around the text between its outermost quotation marks. Marks in backticks do not open one.
fn split_at_quotation(message: &str) -> (&str, &str, &str) {
    let is_outside_backticks = |&at: &usize| message[..at].matches('`').count().is_multiple_of(2);
    let open = message.match_indices('"').map(|(at, _)| at).find(is_outside_backticks);
    match (open, message.rfind('"')) {
        (Some(open), Some(close)) if open < close => {
            (&message[..open], &message[open + 1..close], &message[close + 1..])
        }
        _ => (message, "", ""),
    }
}

/// Finds the phrase as whole words, and prefers a place where the text has it in quotes too.
fn find(phrase: &str, text: &str) -> Option<Range<usize>> {
    let is_clipped = phrase.ends_with('…');
    let phrase = phrase.trim_matches('…');
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let is_whole = |range: &Range<usize>| {
        let joins_before = phrase.starts_with(is_word) && text[..range.start].ends_with(is_word);
        let joins_after = phrase.ends_with(is_word) && text[range.end..].starts_with(is_word);
        !joins_before && (is_clipped || !joins_after)
    };
    let places = || text.match_indices(phrase).map(|(at, _)| at..at + phrase.len()).filter(is_whole);
    let is_in_quotes = |range: &Range<usize>| text[..range.start].ends_with(['`', '\'', '"']);
    let found = places().find(is_in_quotes).or_else(|| places().next())?;
    // A message may cut a word short, or a masked secret.
    let rest = &text[found.end..];
    let continues =
        |c: char| if c == '*' { phrase.ends_with('*') } else { is_word(c) && phrase.ends_with(is_word) };
    let after_word = rest.trim_start_matches(continues);
    Some(found.start..text.len() - after_word.len())
}

fn first_escape(text: &str) -> Option<Range<usize>> {
    let start = text.find(ESCAPE_START)?;
    Some(start..start + text[start..].find('}')? + 1)
}
