//! Words the parts of messages: quotations of users' text, counts, lists and suggestions.

use std::borrow::Cow;

pub(crate) use super::escape::{acts_on_display, command_brackets, printable};

const MAX_QUOTED_CHARACTERS: usize = 80;
/// How many items of a list a message shows.
pub(crate) const MAX_LISTED_ITEMS: usize = 6;
/// The choices for an unknown name are all shown if there are no more than this.
const MAX_LISTED_CHOICES: usize = 2 * MAX_LISTED_ITEMS;
/// A suggestion must be at least this similar to the unknown name, where 1 means equal.
const MIN_SIMILARITY: f64 = 0.5;

/// At most `limit` characters of the text, with an ellipsis where it was cut.
pub(crate) fn clip(text: &str, limit: usize) -> Cow<'_, str> {
    if text.len() <= limit {
        return text.into();
    }
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", text[..end].trim_end()).into(),
        None => text.into(),
    }
}

/// A name or value, in backticks.
pub(crate) fn code(text: &str) -> String {
    ["`", &clip(text, MAX_QUOTED_CHARACTERS), "`"].concat()
}

/// The start of some prose, on one line and in quotes.
pub(crate) fn quote(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().take(MAX_QUOTED_CHARACTERS).collect();
    format!("\"{}\"", clip(&words.join(" "), MAX_QUOTED_CHARACTERS))
}

/// A number with commas between the thousands, such as `12,345`.
pub(crate) fn thousands(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// A number with its noun, such as `1 tool` or `2 tools`.
pub(crate) fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", thousands(number), if number == 1 { "" } else { "s" })
}

/// A list such as `a, b and c`. A long list is cut short, and ends with `and 3 more`.
pub(crate) fn listed(items: impl IntoIterator<Item = String>) -> String {
    let mut items = items.into_iter();
    let shown: Vec<String> = items.by_ref().take(MAX_LISTED_ITEMS).collect();
    let count = shown.len() + items.count();
    and_more(shown, count)
}

/// A list such as `a, b and 3 more`, where `shown` holds the first items of `count` in all.
pub(crate) fn and_more(mut shown: Vec<String>, count: usize) -> String {
    let last = match count - shown.len() {
        0 => shown.pop().unwrap_or_default(),
        more => format!("{} more", thousands(more)),
    };
    if shown.is_empty() { last } else { format!("{} and {last}", shown.join(", ")) }
}

/// The known name that `name` most likely misspells.
pub(crate) fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = clip(name, MAX_QUOTED_CHARACTERS).to_lowercase();
    let length = name.chars().count();
    let letters = letter_counts(&name);
    let mut best: Option<(f64, &'a str)> = None;
    for candidate in known {
        let spelling = clip(candidate, MAX_QUOTED_CHARACTERS);
        let longer_length = length.max(spelling.chars().count()).max(1) as f64;
        let similarity_at = |distance: usize| 1.0 - distance as f64 / longer_length;
        let is_best = |similarity: f64| match best {
            Some((best_similarity, _)) => similarity > best_similarity,
            None => similarity >= MIN_SIMILARITY,
        };
        // One edit changes at most two letter counts. That gives a cheap lower bound on the edit distance,
        // which rules out most candidates.
        let count_differences: usize =
            letters.iter().zip(letter_counts(&spelling)).map(|(a, b)| usize::from(a.abs_diff(b))).sum();
        if !is_best(similarity_at(count_differences.div_ceil(2))) {
            continue;
        }
        let similarity = similarity_at(edit_distance(&name, &spelling.to_lowercase()));
        if is_best(similarity) {
            best = Some((similarity, candidate));
        }
    }
    best.map(|(_, candidate)| candidate)
}

/// How many edits turn one name into the other. Their common prefix and suffix are removed first, which is faster and
/// gives the same result.
fn edit_distance(a: &str, b: &str) -> usize {
    let shared_bytes = |pair: (char, char)| (pair.0 == pair.1).then(|| pair.0.len_utf8());
    let start: usize = a.chars().zip(b.chars()).map_while(shared_bytes).sum();
    let (a, b) = (&a[start..], &b[start..]);
    let end: usize = a.chars().rev().zip(b.chars().rev()).map_while(shared_bytes).sum();
    strsim::osa_distance(&a[..a.len() - end], &b[..b.len() - end])
}

/// How often the text has each ASCII letter. The two cases of a letter are 32 apart, so they share a count.
/// Other ASCII characters are added to the same counts, which keeps the lower bound valid.
fn letter_counts(text: &str) -> [u8; 32] {
    let mut counts = [0_u8; 32];
    for byte in text.bytes().filter(u8::is_ascii) {
        counts[usize::from(byte % 32)] += 1;
    }
    counts
}

/// The message for a name that is not among the known names. `what` is the kind of name, such as "rule".
pub(crate) fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let hint = match nearest(name, known.iter().copied()) {
        Some(near) => format!("; did you mean {}?", code(near)),
        None if known.is_empty() => "; there are none to choose from".to_owned(),
        None if known.len() > MAX_LISTED_ITEMS && known.len() <= MAX_LISTED_CHOICES => {
            format!("; the choices are {}", known.into_iter().map(code).collect::<Vec<String>>().join(", "))
        }
        None => format!("; the choices are {}", listed(known.into_iter().map(code))),
    };
    format!("unknown {what} {}{hint}", code(name))
}
