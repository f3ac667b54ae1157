use super::strings::Text;
use crate::{
    document::{
        Node,
        edit::{Edit, Splice},
    },
    model::{Fix, Severity},
    rules::{Context, Problem},
    text::{
        display::{clip, counted, listed, quote},
        safety::hidden::{self, Hidden, Kind},
    },
};

const SHOWN_BEFORE: usize = 24;
const LONGEST_SPELT: usize = 300;
const SHARE_FOR_ACCIDENT: f64 = 0.1;

pub(super) fn check(text: Text<'_>, context: &Context<'_>) -> Option<Problem> {
    if let Some(hidden) = hidden::characters(text.text) {
        // A pattern may rule control characters out, and a value may be one, as a delimiter is.
        let is_data = text.field == "pattern"
            || (text.text.len() == 1
                && (text.is_example() || matches!(text.field, "enum" | "const" | "default")));
        let is_harmless = is_data && hidden.kind == Kind::Control && hidden.spelt.is_none();
        return (!is_harmless).then(|| of_characters(text, &hidden, context).fix(fix(text, context)));
    }
    let rest = hidden::after_padding(text.text)?;
    let message =
        format!("{} puts text out of sight behind white space: {}", text.place(context), quote(rest));
    Some(
        Problem::new(message)
            .severity(Severity::Warning)
            .share(0.5)
            .help("Remove the padding, and read what stood behind it."),
    )
}

/// Where a call or a validator sees the text, a change of it is a change of the tool.
fn fix(text: Text<'_>, context: &Context<'_>) -> Option<Fix> {
    let is_prose = text.is_example()
        || matches!(text.field, "description" | "title" | "$comment")
        || (text.field == "annotations" && text.node.key() == Some("title"));
    let nodes: Vec<Node<'_>> =
        match context.subject.tool.filter(|_| context.is_openapi() && context.subject.site.is_none()) {
            _ if text.is_key => return None,
            Some(tool) if is_prose => {
                ["summary", "description"].iter().filter_map(|key| tool.node().get(key)).collect()
            }
            _ => vec![text.node],
        };
    let found: Vec<(Node<'_>, Hidden)> =
        nodes.into_iter().filter_map(|node| Some((node, hidden::characters(node.as_str()?)?))).collect();
    // These may be `\b` or `\a` that lost a backslash, which only the author can tell.
    let may_be_text =
        found.iter().any(|(_, hidden)| hidden.characters.iter().any(|c| matches!(c, '\u{7}' | '\u{8}')));
    let edits = found.iter().map(|(node, hidden)| Edit::splice(*node, cuts(node.as_str()?, hidden)));
    Fix::new(is_prose && !may_be_text, "Remove the hidden characters", edits)
}

/// The characters, and with an escape that sets a colour or moves the cursor, the rest of its sequence.
/// One that divides words leaves a space.
fn cuts(text: &str, hidden: &Hidden) -> Vec<Splice> {
    let length = |at: usize, c: char| {
        let sequence = text[at..]
            .strip_prefix("\u{1b}[")
            .map(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';'));
        sequence
            .and_then(|rest| rest.strip_prefix(|c: char| c.is_ascii_alphabetic()))
            .map_or(c.len_utf8(), |rest| text.len() - rest.len() - at)
    };
    hidden
        .offsets
        .iter()
        .zip(&hidden.characters)
        .map(|(&at, &c)| (at..at + length(at, c), if c.is_whitespace() { " " } else { "" }.to_owned()))
        .collect()
}

fn of_characters(text: Text<'_>, hidden: &Hidden, context: &Context<'_>) -> Problem {
    let noun = match hidden.kind {
        Kind::SoftHyphen => "soft hyphen",
        Kind::Invisible => "invisible character",
        Kind::Direction => "direction-changing character",
        Kind::Control => "control character",
        Kind::TerminalEscape => "terminal escape",
    };
    let mut distinct: Vec<char> = hidden.characters.clone();
    distinct.sort_unstable();
    distinct.dedup();
    let codes = listed(distinct.iter().map(|&c| format!("U+{:04X}", u32::from(c))));
    let before = text.text[..hidden.offsets[0]].trim_end();
    let place = match &before[before.ceil_char_boundary(before.len().saturating_sub(SHOWN_BEFORE))..] {
        "" => "at its start".to_owned(),
        tail => format!("after {}", quote(tail)),
    };
    let spelt = match (&hidden.spelt, hidden.kind) {
        (Some(spelt), Kind::Direction) => format!(", and shows as \"{}\"", clip(spelt, LONGEST_SPELT)),
        (Some(spelt), _) => format!(", which spell \"{}\"", clip(spelt, LONGEST_SPELT)),
        (None, _) => String::new(),
    };
    let count = counted(hidden.characters.len(), noun);
    let problem = Problem::new(format!("{} has {count} ({codes}) {place}{spelt}", text.place(context)));
    match hidden.kind {
        Kind::SoftHyphen => problem.severity(Severity::Warning).share(SHARE_FOR_ACCIDENT),
        Kind::Control if matches!(distinct[..], ['\u{7}' | '\u{8}']) => {
            problem.help("If `\\b` or `\\a` was meant as text, double the backslash, or use a raw string.")
        }
        _ => problem,
    }
}
