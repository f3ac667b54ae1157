//! In Rust, because compiling the same as a pattern takes longer than reading all the other rules.

use crate::{
    model::Tool,
    rules::{Context, Problem, Rule},
    text::{lexicon::WordList, words::name_words},
};

const EMPTY_WORDS: WordList = WordList(
    "do run exec execute process handle handler perform call invoke manage action tool function func helper util \
     utility main foo bar misc data thing stuff untitled api",
);
/// Verbs, and the objects that leave them empty.
const EMPTY_PAIRS: [[WordList; 2]; 4] = [
    [
        WordList("do run execute process handle perform manage get set fetch update send"),
        WordList("it stuff something data"),
    ],
    [
        WordList("do process handle perform"),
        WordList("action operation task work request input item items thing things"),
    ],
    [WordList("run execute"), WordList("operation")],
    [WordList("execute"), WordList("action")],
];
const BARE_VERBS: WordList = WordList("get set list create update delete query test info");

pub(super) struct GenericName;

impl Rule for GenericName {
    fn tool(&self, tool: Tool<'_>, context: &mut Context<'_>) {
        let words: Vec<&str> = name_words(tool.name()).take(5).collect();
        let is_bare_verb = match words[..] {
            [only] => BARE_VERBS.contains(only),
            [verb, object] => verb.eq_ignore_ascii_case("get") && object.eq_ignore_ascii_case("info"),
            _ => false,
        };
        if let Some(node) = tool.name_node().filter(|_| is_bare_verb || is_empty(&words)) {
            let message = format!("the name {} does not say what the tool acts on", context.label());
            context.report(Problem::new(message).at(node).info_if(is_bare_verb));
        }
    }
}

fn is_empty(words: &[&str]) -> bool {
    match words {
        [rest @ .., number] if number.starts_with(|c: char| c.is_ascii_digit()) => is_empty(rest),
        [first, rest @ ..] if WordList("my new").contains(first) => is_empty(rest),
        [only] => only.len() == 1 || EMPTY_WORDS.contains(only),
        [verb, object] => {
            EMPTY_PAIRS.iter().any(|[verbs, objects]| verbs.contains(verb) && objects.contains(object))
        }
        _ => false,
    }
}
