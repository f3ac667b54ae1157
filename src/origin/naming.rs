//! What the name of a call or a type says of its arguments.

use super::{cursor::At, lexer::Kind};
use crate::text::{lexicon::WordList, words::lowercase_words};

/// With one of these, a call is about something else, or uses a tool that is defined elsewhere.
const OTHER_BUSINESS: WordList = WordList(
    "prompt resource call invoke use run execute exec handle dispatch get find has is remove delete unregister \
     enable disable update track log trace check assert expect mock result error request response choice annotations",
);
const MAKERS: WordList = WordList("register add new define create make build");
/// These say only that the word before them is being made.
const CONSTRUCTORS: [&str; 5] = ["new", "builder", "define", "from_function", "name"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    DefinesTool,
    Other,
    Unknown,
}

pub(super) fn of_name(name: &str) -> Purpose {
    let words = lowercase_words(name);
    let is_tool = |word: &String| word == "tool";
    let is_made = words.first().is_some_and(|first| MAKERS.contains(first)) && words.iter().any(is_tool);
    let is_other = |word: &String| OTHER_BUSINESS.contains(word);
    if words.first().into_iter().chain(words.last()).any(is_other) {
        Purpose::Other
    } else if words.iter().any(is_other) {
        Purpose::Unknown
    } else if is_made || words.last().is_some_and(is_tool) {
        Purpose::DefinesTool
    } else {
        Purpose::Unknown
    }
}

/// Of the call or the struct that this bracket opens.
pub(super) fn of_group(group: At<'_>) -> Purpose {
    let mut before = group.backward().skip(1).peekable();
    // Type arguments stand between the name and the bracket.
    if before.next_if(|at| at.is(&[">"])).is_some() {
        before.by_ref().take(20).find(|at| at.is(&["<"]));
    }
    let is_link = |at: &At<'_>| {
        at.is(&[".", "::", "!"]) || at.is(&CONSTRUCTORS) || (at.is(&["("]) && at.inside().first().is_none())
    };
    match before.find(|at| !is_link(at)) {
        Some(name) if name.kind() == Kind::Word && group.indent().is_none_or(|_| !group.is(&["("])) => {
            of_name(name.text())
        }
        // An object that is an argument serves its call.
        _ => match group.parent().filter(|call| group.is(&["{"]) && call.is(&["("])) {
            Some(call) => of_group(call),
            None => Purpose::Unknown,
        },
    }
}
