//! Reads the bounds that prose gives, such as "1-50", "max 100" or "at most 80 characters".

use std::ops::Range;

use crate::text::{
    lexicon::claims::{
        ADVICE, ALTERNATIVE_LINKS, CHARACTERS, CLAUSE_OPENERS, CONDITIONS, GLOSS_OPENERS, LENGTH_LIMITS,
        LOWER_BOUND_ENDINGS, LOWER_BOUNDS, OTHER_SUBJECTS, RANGE_LINKS, REQUIREMENTS, RESULT_VERBS,
        UPPER_BOUND_ENDINGS, UPPER_BOUNDS,
    },
    number::MAX_SAFE_INTEGER,
    phrases,
};

/// A number that comes later than this many bytes into a text is seldom a bound of the parameter itself.
const MAX_OFFSET: usize = 400;
/// A clause with more words than this before a number has a subject of its own.
const MAX_SUBJECTLESS_WORDS: usize = 5;
/// The digits after a comma that separates thousands.
const GROUP_DIGITS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Lower,
    Upper,
}

/// What a bound counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure<'a> {
    /// No noun follows the number.
    Unnamed,
    Characters,
    /// Any other noun, such as "results" or "minutes".
    Noun(&'a str),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bound<'a> {
    pub(crate) side: Side,
    pub(crate) value: f64,
    pub(crate) measure: Measure<'a>,
    /// Whether it limits what the tool returns, as in "Returns at most 50 books".
    pub(crate) is_on_result: bool,
}

struct Number {
    value: f64,
    span: Range<usize>,
}

/// The numbers in and after a Markdown table are about its rows.
fn has_table(text: &str) -> bool {
    text.contains("--|") || text.contains("-- |")
}

pub(super) fn read(text: &str) -> Vec<Bound<'_>> {
    let mut bounds: Vec<Bound<'_>> = Vec::new();
    let is_early =
        |number: &Number| number.span.start <= MAX_OFFSET && !has_table(&text[..number.span.start]);
    let mut numbers = numbers(text).take_while(is_early).peekable();
    while let Some(number) = numbers.next() {
        let before = phrases::last_sentence(&text[..number.span.start]);
        let upper_end = numbers.next_if(|next| is_range(before, &text[number.span.end..next.span.start]));
        let after = &text[upper_end.as_ref().unwrap_or(&number).span.end..];
        let sides = match upper_end {
            // In "0-3 = low", the range explains only some of the values.
            Some(_) if phrases::starts_with(after.trim_start(), GLOSS_OPENERS) => continue,
            Some(upper) if number.value < upper.value => {
                vec![(Side::Lower, number.value), (Side::Upper, upper.value)]
            }
            Some(_) => continue,
            None => {
                let Some(side) = side(before, after) else { continue };
                let is_raised = |next: &Number| {
                    next.value > number.value && offers_instead(&text[number.span.end..next.span.start])
                };
                if side == Side::Upper && numbers.peek().is_some_and(is_raised) {
                    continue;
                }
                vec![(side, number.value)]
            }
        };
        let is_first_sentence = before.len() == number.span.start;
        if !is_hedged(before, after) && !is_about_something_else(before, is_first_sentence) {
            bounds.extend(sides.into_iter().map(|(side, value)| Bound {
                side,
                value,
                measure: measure(after),
                is_on_result: RESULT_VERBS.is_in(last_clause(before)),
            }));
        }
    }
    without_conflicts(&bounds)
}

/// Two different bounds on one side hold in different cases, so neither is a bound of the parameter.
fn without_conflicts<'a>(bounds: &[Bound<'a>]) -> Vec<Bound<'a>> {
    let conflicts = |a: &Bound<'_>, b: &Bound<'_>| {
        let are_comparable = (a.measure == Measure::Characters) == (b.measure == Measure::Characters);
        a.side == b.side && a.value != b.value && are_comparable
    };
    bounds.iter().filter(|bound| !bounds.iter().any(|other| conflicts(bound, other))).copied().collect()
}

/// Whether the text between two numbers joins them, as in "1 to 4" or "between 1 (low) and 4".
fn is_range(before: &str, between: &str) -> bool {
    let between = between.trim();
    let remark = between.strip_prefix('(').and_then(|rest| rest.split_once(')'));
    let link = remark.map_or(between, |(_, link)| link.trim());
    let is_interval = link == "," && (before.ends_with("in [") || before.ends_with("ange ["));
    is_interval
        || RANGE_LINKS.contains(&link)
        || (link == "and" && phrases::ends_with(before.trim_end(), &["between"]))
}

/// Whether the number is only advice or an example, or holds only under a condition.
fn is_hedged(before: &str, after: &str) -> bool {
    let clause_before = before.rsplit([';', '\n', ')']).next().unwrap_or_default();
    let clause_after = after.split([',', ';', '.', '\n', '(', ')']).next().unwrap_or_default();
    [clause_before, clause_after].iter().any(|clause| ADVICE.is_in(clause) || CONDITIONS.is_in(clause))
}

/// "Split into chunks of at most 200", or a later sentence such as "The cover page shows at most 100".
fn is_about_something_else(before: &str, is_first_sentence: bool) -> bool {
    let clause = last_clause(before);
    let has_own_subject = !is_first_sentence
        && clause.split_whitespace().count() > MAX_SUBJECTLESS_WORDS
        && !REQUIREMENTS.is_in(clause);
    has_own_subject || OTHER_SUBJECTS.is_in(clause)
}

fn last_clause(text: &str) -> &str {
    text.rsplit([';', '\n', '(', ',']).next().unwrap_or_default()
}

/// Whether the text between two numbers offers the second instead, as in "max 100, or 500 with a card".
fn offers_instead(between: &str) -> bool {
    phrases::last_sentence(between) == between.trim_start()
        && phrases::ends_with(between.trim_end(), ALTERNATIVE_LINKS)
}

fn side(before: &str, after: &str) -> Option<Side> {
    let before = before.trim_end_matches([' ', ':', '：', '.', '`', '*']);
    let after = after.trim_start();
    let length_words = phrases::strip_prefix(after, CHARACTERS).map(str::trim_start);
    // "Under 200 characters" is one off, which does not matter for a length.
    let is_under = length_words.is_some() && phrases::ends_with(before, LENGTH_LIMITS);
    let after = length_words.unwrap_or(after);
    if is_under
        || phrases::ends_with(before, UPPER_BOUNDS)
        || phrases::starts_with(after, UPPER_BOUND_ENDINGS)
    {
        Some(Side::Upper)
    } else if phrases::ends_with(before, LOWER_BOUNDS) || phrases::starts_with(after, LOWER_BOUND_ENDINGS) {
        Some(Side::Lower)
    } else {
        None
    }
}

fn measure(after: &str) -> Measure<'_> {
    let after = after.trim_start_matches(' ');
    let noun = after.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    if phrases::starts_with(after, CHARACTERS) {
        Measure::Characters
    } else if noun.is_empty() || CLAUSE_OPENERS.contains(noun) {
        Measure::Unnamed
    } else {
        Measure::Noun(noun)
    }
}

/// The numbers that stand alone. Digits in a word, a date or a time, as in `v2`, `24h` or `10:30`, are skipped.
fn numbers(text: &str) -> impl Iterator<Item = Number> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        loop {
            let start = offset + text[offset..].bytes().position(|byte| byte.is_ascii_digit())?;
            let end = start + number_length(&text[start..]);
            offset = end;
            let (before, after) = (&text[..start], &text[end..]);
            if !stands_alone(before, after) {
                continue;
            }
            // In "1 (0-99 AD) to 21", the numbers in brackets only explain the 1.
            let remark =
                after.strip_prefix(" (").filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
            offset += remark.and_then(|_| after.find(')')).unwrap_or(0);
            let Ok(magnitude) = text[start..end].replace(',', "").parse::<f64>() else { continue };
            if magnitude >= MAX_SAFE_INTEGER {
                continue;
            }
            let before_sign = before.strip_suffix('-');
            let is_negative = before_sign.is_some_and(|rest| {
                !rest.trim_end_matches(' ').ends_with(|c: char| c.is_ascii_digit())
                    && !rest.ends_with(char::is_alphabetic)
            });
            return Some(if is_negative {
                Number { value: -magnitude, span: start - 1..end }
            } else {
                Number { value: magnitude, span: start..end }
            });
        }
    })
}

fn stands_alone(before: &str, after: &str) -> bool {
    let is_word_character = |c: char| c.is_ascii_alphabetic() || c == '_';
    let is_digit = |c: char| c.is_ascii_digit();
    let follows_digit = |mark: char| before.strip_suffix(mark).is_some_and(|rest| rest.ends_with(is_digit));
    let precedes_digit = |mark: char| after.strip_prefix(mark).is_some_and(|rest| rest.starts_with(is_digit));
    let is_in_word = before.ends_with(is_word_character)
        || after.starts_with(is_word_character)
        || after.strip_prefix('-').is_some_and(|rest| rest.starts_with(is_word_character));
    let is_in_time = [':', '/'].into_iter().any(|mark| follows_digit(mark) || precedes_digit(mark));
    let is_in_date = follows_digit('-') && precedes_digit('-');
    !is_in_word && !is_in_time && !is_in_date
}

/// The length of the number that the text starts with, such as `10,000` or `0.5`.
fn number_length(text: &str) -> usize {
    let digits_at = |offset: usize| text[offset..].bytes().take_while(u8::is_ascii_digit).count();
    let mut length = digits_at(0);
    while text[length..].starts_with(',') && digits_at(length + 1) == GROUP_DIGITS {
        length += 1 + GROUP_DIGITS;
    }
    if text[length..].starts_with('.') && digits_at(length + 1) > 0 {
        length += 1 + digits_at(length + 1);
    }
    length
}

#[cfg(test)]
mod tests {
    use super::{Measure, Side, read};

    #[test]
    fn bounds_are_read_in_many_wordings() {
        let cases = [
            ("How many (1-50).", Some(1.0), Some(50.0)),
            ("Between -90 and 90", Some(-90.0), Some(90.0)),
            ("From 1 (calm) to 4 (urgent)", Some(1.0), Some(4.0)),
            ("Default 20, max: 10,000.", None, Some(10_000.0)),
            ("Shelves (max=9)", None, Some(9.0)),
            ("At least 0.5", Some(0.5), None),
            ("Must be >= 2", Some(2.0), None),
            ("人数，1-10之间", Some(1.0), Some(10.0)),
            ("Hops (1-3 recommended)", None, None),
            ("A year, e.g. 1990-1999", None, None),
            ("From 1 (0-99 AD) to 21 (2000-2099)", Some(1.0), Some(21.0)),
            ("Warmth, in [0, 2]", Some(0.0), Some(2.0)),
            ("160 characters or fewer", None, Some(160.0)),
            ("Split into chunks of max 200 characters", None, None),
            ("The text. The spine of the book has room for at most 40 characters.", None, None),
            ("1-based line", None, None),
            ("Since 2020-01-31, at 10:30-11:30", None, None),
            ("Max 5, or max 50 with a card", None, None),
            ("Max 5, or 50 with a card", None, None),
            ("Max 5 for guests and 50 for members", None, None),
            ("At most 5 if lent", None, None),
        ];
        for (text, lower, upper) in cases {
            let on = |side| read(text).iter().find(|bound| bound.side == side).map(|bound| bound.value);
            assert_eq!((on(Side::Lower), on(Side::Upper)), (lower, upper), "{text}");
        }
    }

    #[test]
    fn a_bound_keeps_what_it_counts() {
        let measures = ["Max 9 chars", "Up to 9 minutes", "Max 9 per call"].map(|text| read(text)[0].measure);
        assert_eq!(measures, [Measure::Characters, Measure::Noun("minutes"), Measure::Unnamed]);
    }
}
