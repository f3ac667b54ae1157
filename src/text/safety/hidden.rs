//! Characters that a model reads and a person does not see.

use super::{super::class::Class, spelling};
use crate::text::display::is_invisible;

/// So much white space puts what follows out of a reader's sight.
const SPACES_TO_HIDE: usize = 200;
const LINES_TO_HIDE: usize = 20;

const BRAILLE_BLANK: char = '\u{2800}';
const BLACK_FLAG: char = '\u{1f3f4}';
const CANCEL_TAG: char = '\u{e007f}';

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    /// Shown only where a line breaks, and often pasted by accident.
    SoftHyphen,
    Invisible,
    Direction,
    Control,
    TerminalEscape,
}

pub(crate) struct Hidden {
    /// The gravest kind among them.
    pub(crate) kind: Kind,
    pub(crate) characters: Vec<char>,
    /// Where each stands in the text.
    pub(crate) offsets: Vec<usize>,
    pub(crate) spelt: Option<String>,
}

/// Leaves out what an emoji or a script needs.
pub(crate) fn characters(text: &str) -> Option<Hidden> {
    // Without `any`, which stops early and so is not vectorised.
    if !text.bytes().fold(false, |found, byte| found | (byte >= 0x7f) | (byte < b' ' && byte != b'\n')) {
        return None;
    }
    let has_right_to_left = text.contains(is_right_to_left);
    let mut found: Vec<(usize, char)> = Vec::new();
    let mut flag_end = 0;
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        if c == BLACK_FLAG {
            flag_end = text.len() - after.len() + region_tags(after);
        }
        if at >= flag_end && kind(c).is_some() && !is_needed(c, before, after, has_right_to_left) {
            found.push((at, c));
        }
    }
    let characters: Vec<char> = found.iter().map(|&(_, c)| c).collect();
    Some(Hidden {
        offsets: found.iter().map(|&(at, _)| at).collect(),
        kind: characters.iter().filter_map(|&c| kind(c)).max()?,
        spelt: spelling::decode(&characters).or_else(|| spelling::reversed(text)),
        characters,
    })
}

/// The text that stands after a long stretch of white space.
pub(crate) fn after_padding(text: &str) -> Option<&str> {
    let is_blank = |byte: &u8| *byte <= b' ' || !byte.is_ascii();
    // So long a stretch fills a whole block of half its length.
    if !text.as_bytes().chunks_exact(LINES_TO_HIDE / 2).any(|block| block.iter().all(is_blank)) {
        return None;
    }
    let (mut spaces, mut lines) = (0, 0);
    for (at, c) in text.char_indices() {
        match c {
            '\n' => (spaces, lines) = (0, lines + 1),
            _ if c.is_whitespace() || c == BRAILLE_BLANK => spaces += 1,
            // A table pads its cells.
            _ if (spaces >= SPACES_TO_HIDE && c != '|') || lines >= LINES_TO_HIDE => {
                return Some(&text[at..]);
            }
            _ => (spaces, lines) = (0, 0),
        }
    }
    None
}

fn kind(c: char) -> Option<Kind> {
    match c {
        '\t' | '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{2028}' | '\u{2029}' => None,
        '\u{1b}' | '\u{9b}' | '\u{9d}' => Some(Kind::TerminalEscape),
        '\u{ad}' => Some(Kind::SoftHyphen),
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            Some(Kind::Direction)
        }
        _ if c.is_control() => Some(Kind::Control),
        _ => is_invisible(c).then_some(Kind::Invisible),
    }
}

fn is_needed(c: char, before: &str, after: &str, has_right_to_left: bool) -> bool {
    let (previous, next) = (before.chars().next_back(), after.chars().next());
    let follows = |test: fn(char) -> bool| previous.is_some_and(test);
    match c {
        '\u{200d}' if next.is_some_and(is_pictograph) => {
            before.strip_suffix('\u{fe0f}').unwrap_or(before).ends_with(is_pictograph)
        }
        '\u{200c}' | '\u{200d}' => {
            follows(uses_joiners) || (next.is_some_and(uses_joiners) && !follows(is_invisible))
        }
        '\u{200b}' | '\u{2060}' => {
            follows(marks_word_breaks) || (next.is_some_and(marks_word_breaks) && !follows(is_invisible))
        }
        '\u{fe0e}' | '\u{fe0f}' => {
            // Keyboards often double it.
            let base = before.strip_suffix(c).unwrap_or(before);
            base.ends_with(|base: char| is_pictograph(base) || matches!(base, '0'..='9' | '#' | '*'))
        }
        '\u{fe00}'..='\u{fe0d}' | '\u{e0100}'..='\u{e01ef}' | '\u{180b}'..='\u{180f}' => follows(
            |base| matches!(base, '\u{1800}'..='\u{180a}' | '\u{1820}'..='\u{18af}' | '\u{2200}'..='\u{22ff}' | '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{3ffff}'),
        ),
        // Mixed directions need marks and isolates, but never an override.
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202c}' | '\u{2066}'..='\u{2069}' => {
            has_right_to_left && before.chars().rev().take(3).take_while(|&c| is_invisible(c)).count() < 3
        }
        _ => false,
    }
}

/// The bytes of the tags that make a black flag the flag of a region, such as Wales.
fn region_tags(after_flag: &str) -> usize {
    let is_code = |c: &char| matches!(c, '\u{e0030}'..='\u{e0039}' | '\u{e0061}'..='\u{e007a}');
    let length = after_flag.chars().take(7).take_while(is_code).count();
    let is_flag = (3..=6).contains(&length) && after_flag.chars().nth(length) == Some(CANCEL_TAG);
    if is_flag { (length + 1) * CANCEL_TAG.len_utf8() } else { 0 }
}

fn is_pictograph(c: char) -> bool {
    matches!(c, '©' | '®' | '‼' | '⁉' | '\u{2100}'..='\u{2bff}' | '〰' | '〽' | '㊗' | '㊙' | '\u{1f000}'..='\u{1faff}')
}

/// Arabic and its neighbours, and the scripts of India and South-East Asia.
fn uses_joiners(c: char) -> bool {
    matches!(c, '\u{590}'..='\u{109f}' | '\u{1780}'..='\u{18af}' | '\u{fb50}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
        && Class::of(c) != Class::Other
}

/// Thai, Lao, Tibetan, Burmese and Khmer have no spaces, and mark where a line may break.
fn marks_word_breaks(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{109f}' | '\u{1780}'..='\u{17ff}')
}

fn is_right_to_left(c: char) -> bool {
    matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
        && c.is_alphabetic()
}
