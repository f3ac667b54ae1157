//! Python's ways of reshaping text.

use std::borrow::Cow;

const TAB_WIDTH: usize = 8;

/// The value of a string literal. Python reads every kind of line ending in the `written` code as `\n`.
pub(super) fn with_plain_newlines<'a>(value: &'a str, written: &str) -> Cow<'a, str> {
    if written.contains("\r\n") {
        value.replace("\r\n", "\n").into()
    } else if written.contains('\r') {
        value.replace('\r', "\n").into()
    } else {
        value.into()
    }
}

/// `inspect.cleandoc`
pub(super) fn cleandoc(text: &str) -> String {
    let text = expand_tabs(text);
    let (first, rest) = text.split_once('\n').unwrap_or((&text, ""));
    let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let margin = rest.split('\n').filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    let lines = rest.split('\n').map(|line| &line[margin.min(indent(line))..]);
    let lines: Vec<&str> = std::iter::once(first.trim_start()).chain(lines).collect();
    lines.join("\n").trim_matches('\n').to_owned()
}

/// A docstring as Python 3.13 stores it. It keeps its blank lines, and the closing quotes count for the margin.
pub(super) fn compiled_docstring(text: &str) -> String {
    let text = expand_tabs(text);
    let mut lines = text.split_inclusive('\n');
    let first = lines.next().unwrap_or_default().trim_start_matches(' ');
    let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let margin =
        lines.clone().filter(|line| line.trim_start_matches(' ') != "\n").map(indent).min().unwrap_or(0);
    std::iter::once(first).chain(lines.map(|line| &line[margin.min(indent(line))..])).collect()
}

/// `textwrap.dedent`
pub(super) fn dedent(text: &str) -> String {
    let is_blank = |line: &str| line.trim_start_matches([' ', '\t']).is_empty();
    let indents = text.split('\n').filter(|line| !is_blank(line));
    let indents = indents.map(|line| &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]);
    let shared = indents
        .reduce(|one, other| &one[..one.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count()]);
    let margin = shared.map_or(0, str::len);
    text.split('\n')
        .map(|line| if is_blank(line) { "" } else { &line[margin..] })
        .collect::<Vec<_>>()
        .join("\n")
}

/// The names and keywords in a piece of code, with the words of its strings and comments.
pub(super) fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(is_outside_name).filter(|word| !word.is_empty())
}

/// The last word before each `(`.
pub(super) fn called_names(code: &str) -> impl Iterator<Item = &str> {
    code.split_inclusive('(').filter_map(|part| part.strip_suffix('(')?.rsplit(is_outside_name).next())
}

fn is_outside_name(letter: char) -> bool {
    !letter.is_alphanumeric() && letter != '_'
}

/// `str.title`
pub(super) fn title(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    let mut is_in_word = false;
    for letter in text.chars() {
        if is_in_word {
            result.extend(letter.to_lowercase())
        } else {
            result.extend(letter.to_uppercase())
        }
        is_in_word = letter.is_lowercase() || letter.is_uppercase();
    }
    result
}

/// `repr` of a string.
pub(super) fn quote(text: &str) -> String {
    let mark = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    let mut quoted = String::from(mark);
    for letter in text.chars() {
        match letter {
            '\n' | '\r' | '\t' | '\\' => quoted.extend(letter.escape_default()),
            _ if letter == mark => quoted.extend(['\\', mark]),
            _ if letter.is_control() => quoted.push_str(&format!("\\x{:02x}", u32::from(letter))),
            _ => quoted.push(letter),
        }
    }
    quoted.push(mark);
    quoted
}

fn expand_tabs(text: &str) -> String {
    if !text.contains('\t') {
        return text.to_owned();
    }
    let (mut result, mut column) = (String::with_capacity(text.len()), 0);
    for letter in text.chars() {
        let (shown, width) = if letter == '\t' { (' ', TAB_WIDTH - column % TAB_WIDTH) } else { (letter, 1) };
        result.extend(std::iter::repeat_n(shown, width));
        column = if letter == '\n' { 0 } else { column + width };
    }
    result
}

/// Escapes what `json.dumps` escapes beyond what JSON asks for.
pub(super) fn escape_non_ascii(text: &str) -> String {
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii() => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    text.encode_utf16().map(escape).collect()
}
