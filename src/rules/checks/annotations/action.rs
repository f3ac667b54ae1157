//! What a tool does to the world, where its name and its description agree on that.

use crate::{
    model::Tool,
    text::{
        lexicon::WordList,
        words::{name_words, prose_words, sentences},
    },
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Reading,
    Change,
    Removal,
}

const VERBS: [(Action, WordList); 3] = [
    (
        Action::Reading,
        WordList("get list search read find fetch retrieve describe show view lookup count return query"),
    ),
    (
        Action::Removal,
        WordList(
            "delete remove drop destroy erase purge wipe truncate overwrite uninstall terminate kill revoke",
        ),
    ),
    (
        Action::Change,
        WordList(
            "create add insert append update edit modify change patch replace set write save store upload move rename \
             send post publish submit deploy install merge push commit cancel close archive assign approve reject \
             transfer pay refund reset clear restart enable disable upsert invite grant restore revert",
        ),
    ),
];

/// Words that turn a verb of change into a look at one, or that name what is only worked out and returned.
const HARMLESS: WordList = WordList(
    "preview dry simulate simulation plan validate check estimate diff status history log logs suggest suggestion \
     suggestions draft numbers integers sum chart diagram plot summary url link snippet string strings whitespace \
     duplicates days hours minutes stopwords punctuation accents background guide docs instructions",
);
const DISCLAIMERS: [&str; 8] = [
    "read-only",
    "read only",
    "does not ",
    "doesn't ",
    "without ",
    "no side effect",
    "never ",
    "nothing is ",
];
/// A tool that reads may change something on the side, and say so.
const SIDE_EFFECTS: WordList = WordList(
    "mark marks consume consumes download downloads cache caches credits generate generates execute executes run runs start starts",
);

/// The action, and the verb in the name that tells it. To confirm reading takes the whole description,
/// so that is done only on request.
pub(super) fn action<'a>(tool: Tool<'a>, may_be_reading: bool) -> Option<(Action, &'a str)> {
    let description = tool.description().unwrap_or_default();
    let in_name = || name_words(tool.name()).filter_map(|word| Some((of_verb(word)?, word)));
    let opening = || prose_words(sentences(description).next().unwrap_or_default());
    // Where the name has no verb, only the plainest is taken from the description.
    let deletion =
        || Some((Action::Removal, opening().take(2).find(|word| WordList("delete deletes").contains(word))?));
    let (action, verb) = in_name()
        .next()
        .or_else(deletion)
        .filter(|&(action, _)| may_be_reading || action != Action::Reading)?;
    let described = opening().take(4).find_map(of_verb);
    if action == Action::Reading {
        let changes = |word: &str| {
            SIDE_EFFECTS.contains(word) || of_verb(word).is_some_and(|other| other != Action::Reading)
        };
        let is_pure = || !name_words(tool.name()).chain(prose_words(description)).any(changes);
        return (described == Some(action) && is_pure()).then_some((action, verb));
    }
    // These three are never nouns, so a prefix may stand before them.
    let is_first =
        name_words(tool.name()).next() == Some(verb) || WordList("create delete remove").contains(verb);
    let is_confirmed = match described {
        Some(described) => described != Action::Reading,
        // In `post_list` the verb is a noun.
        None => {
            is_first
                && in_name().all(|(other, _)| other != Action::Reading)
                && name_words(tool.name()).count() > 1
        }
    };
    let is_disclaimed = || {
        let text = description.to_lowercase();
        action == Action::Change
            && DISCLAIMERS.iter().any(|disclaimer| text.contains(disclaimer) && !text.contains("without ask"))
    };
    let is_harmless = || {
        name_words(tool.name()).chain(opening().take(4)).any(|word| HARMLESS.contains(word) && word != verb)
    };
    (is_confirmed && !is_harmless() && !is_disclaimed()).then_some((action, verb))
}

fn of_verb(word: &str) -> Option<Action> {
    let stems = [Some(word), word.strip_suffix('s'), word.strip_suffix("es")];
    VERBS
        .iter()
        .find(|(_, verbs)| stems.iter().flatten().any(|stem| verbs.contains(stem)))
        .map(|&(action, _)| action)
}
