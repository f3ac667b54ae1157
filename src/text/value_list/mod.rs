//! Lists of values that a description spells out: `One of 'a', 'b' or 'c'`.

mod cues;
mod lexer;

use std::ops::Range;

use lexer::Token;

/// A description's lists are near its start, and the rest of a very long one is not searched.
const SEARCHED_BYTES: usize = 8192;
/// A bracketed remark on a value, as in `'a' (the default)`, has at most this many tokens.
const LONGEST_GLOSS: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    /// The text says that there are no others.
    Complete,
    /// The text says that the value must or can be one of them, or either.
    Offered,
    /// The values follow a colon or stand in brackets, with no sign of others.
    Implied,
    /// The text says or hints that there are others.
    Examples,
}

#[derive(Debug)]
pub(crate) struct ValueList<'a> {
    pub(crate) values: Vec<&'a str>,
    pub(crate) is_quoted: bool,
    pub(crate) claim: Claim,
    /// Where it starts in the description, in bytes.
    pub(crate) offset: usize,
}

type Tokens<'t, 'a> = &'t [(Token<'a>, Range<usize>)];

/// A run of values, before its surroundings are read.
struct Run<'a> {
    values: Vec<Token<'a>>,
    /// The index of the token after it.
    end: usize,
    /// Whether it goes on with something that is not a value: `'a', 'b' or a number`.
    trails_off: bool,
}

/// The lists of two or more values in the description of `subject`.
pub(crate) fn value_lists<'a>(description: &'a str, subject: &str) -> Vec<ValueList<'a>> {
    let text = &description[..description.floor_char_boundary(SEARCHED_BYTES)];
    if !lexer::may_hold_list(text) {
        return Vec::new();
    }
    let tokens = lexer::lex(text);
    let mut lists: Vec<ValueList<'a>> = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        // Most of a description is one word after another, where no list starts.
        if matches!(
            (token(&tokens, at), token(&tokens, at + 1)),
            (Token::Bare(_), Token::Bare(_) | Token::Stop)
        ) {
            at += 1;
            continue;
        }
        let run = bulleted(&tokens, at).unwrap_or_else(|| inline(&tokens, at));
        let sides = || (&text[..tokens[at].1.start], &text[tokens[run.end - 1].1.end..]);
        if let Some((before, after)) = (run.values.len() > 1).then(sides)
            && let Some(claim) = cues::claim(before, after, subject, token(&tokens, at) == Token::Newline)
        {
            let is_quoted = matches!(run.values[0], Token::Quoted(_));
            // Bare words that trail off are a sentence, not a list.
            if is_quoted || !run.trails_off {
                let values = run.values.iter().filter_map(|&token| value(token)).collect();
                lists.push(ValueList {
                    values,
                    is_quoted,
                    offset: before.len(),
                    claim: if run.trails_off { Claim::Examples } else { claim },
                });
            }
        }
        // What looked like one value's remark may be a list itself.
        at = if run.values.len() > 1 { run.end } else { at + 1 };
    }
    lists
}

/// The quoted value that the text calls the default: `Defaults to 'a'`.
pub(crate) fn stated_default(description: &str) -> Option<&str> {
    let text = &description[..description.floor_char_boundary(SEARCHED_BYTES)];
    let tokens = lexer::lex(&text[text.find("efault")?..]);
    match tokens.iter().map(|&(token, _)| token).skip(1).take(3).collect::<Vec<_>>()[..] {
        [Token::Bare("to" | "is") | Token::Colon, Token::Quoted(value), ref rest @ ..]
            if !matches!(rest, [Token::Bare(_)]) =>
        {
            Some(value)
        }
        _ => None,
    }
}

fn value(token: Token<'_>) -> Option<&str> {
    match token {
        Token::Quoted(value) | Token::Bare(value) => Some(value),
        _ => None,
    }
}

fn token<'a>(tokens: Tokens<'_, 'a>, at: usize) -> Token<'a> {
    tokens.get(at).map_or(Token::Stop, |&(token, _)| token)
}

fn inline<'a>(tokens: Tokens<'_, 'a>, start: usize) -> Run<'a> {
    let first = token(tokens, start);
    let mut run = Run { values: Vec::new(), end: start, trails_off: false };
    let mut at = start;
    while value(first).is_some() && !starts_default(tokens, at) {
        let item = token(tokens, at);
        if std::mem::discriminant(&item) != std::mem::discriminant(&first)
            || matches!(item, Token::Bare("etc" | "more" | "others"))
        {
            run.trails_off = true;
            break;
        }
        run.values.push(item);
        run.end = past_gloss(tokens, at + 1, matches!(first, Token::Quoted(_)));
        at = run.end;
        if token(tokens, at) != Token::Separator {
            run.trails_off = matches!(first, Token::Bare(_))
                && !matches!(token(tokens, at), Token::Stop | Token::Close | Token::Newline);
            break;
        }
        while matches!(token(tokens, at), Token::Separator | Token::Newline) {
            at += 1;
        }
    }
    run
}

/// `…, defaults to 'a'` ends a list cleanly.
fn starts_default(tokens: Tokens<'_, '_>, at: usize) -> bool {
    matches!(token(tokens, at), Token::Bare("default" | "defaults"))
        && matches!(token(tokens, at + 1), Token::Bare(_) | Token::Quoted(_) | Token::Colon)
}

/// Skips `(a remark)`, and after a quoted value also `for a purpose` where another value follows.
fn past_gloss(tokens: Tokens<'_, '_>, at: usize, is_quoted: bool) -> usize {
    let mut ahead = at..(at + LONGEST_GLOSS).min(tokens.len());
    let end = match token(tokens, at) {
        Token::Open => {
            let mut depth = 0;
            let closes = |&next: &usize| {
                depth += i32::from(token(tokens, next) == Token::Open)
                    - i32::from(token(tokens, next) == Token::Close);
                depth == 0
            };
            ahead.find(closes).map(|close| close + 1)
        }
        Token::Bare("for" | "to") if is_quoted => ahead
            .take_while(|&next| matches!(token(tokens, next), Token::Bare(_) | Token::Separator))
            .find(|&next| {
                token(tokens, next) == Token::Separator && matches!(token(tokens, next + 1), Token::Quoted(_))
            }),
        _ => None,
    };
    end.unwrap_or(at)
}

/// Lines such as `- 'a': what it means`, from the line break before the first.
fn bulleted<'a>(tokens: Tokens<'_, 'a>, start: usize) -> Option<Run<'a>> {
    let mut run = Run { values: Vec::new(), end: start, trails_off: false };
    while token(tokens, run.end) == Token::Newline && token(tokens, run.end + 1) == Token::Dash {
        let (item, next) = (token(tokens, run.end + 2), token(tokens, run.end + 3));
        let stands_alone =
            matches!(next, Token::Colon | Token::Dash | Token::Open | Token::Newline | Token::Stop);
        if matches!(item, Token::Quoted(_)) && next != Token::Separator
            || (value(item).is_some() && stands_alone)
        {
            run.values.push(item);
        } else if run.values.is_empty() {
            return None;
        } else {
            run.trails_off = true;
        }
        run.end = (run.end + 1..tokens.len())
            .find(|&next| token(tokens, next) == Token::Newline)
            .unwrap_or(tokens.len());
    }
    (run.values.len() > 1).then_some(run)
}

#[cfg(test)]
mod tests {
    use super::{Claim::*, value_lists};

    #[test]
    fn lists_are_read_with_their_claim() {
        let cases = [
            ("Size. One of 's', 'm' or 'l'.", Some(Complete)),
            ("Valid sizes are: s, m, l", Some(Complete)),
            ("Options:\n- `s`: small\n- `m`: medium\n- `l`: large", Some(Complete)),
            ("Size: 's' (the default), 'm' or 'l', defaults to 's'", Some(Implied)),
            ("Size: 's' for children, 'm' for most, 'l' for the rest", Some(Implied)),
            ("One of 's' (needs the [kids] extra), 'm' or 'l'", Some(Complete)),
            ("The user's size (s|m|l)", Some(Implied)),
            ("Size (e.g. 's', 'm', 'l')", Some(Examples)),
            ("Size: 's', 'm', 'l' or a number", Some(Examples)),
            ("尺寸，例如：\"s\"、\"m\"、\"l\"", Some(Examples)),
            ("Size (s, m, l, etc.)", None),
            ("Matches s, m or l in the label", None),
        ];
        for (text, claim) in cases {
            let found: Vec<_> =
                value_lists(text, "size").into_iter().map(|list| (list.values, list.claim)).collect();
            assert_eq!(found, Vec::from_iter(claim.map(|claim| (vec!["s", "m", "l"], claim))), "{text}");
        }
    }
}
