//! What a description says, once padding is set aside.

use std::cell::LazyCell;

use super::{
    gibberish::{self, Form, Gibberish},
    vocabulary::{self, Role, Terms, Word},
    words::sentences,
};

/// A first sentence that runs longer has left its topic.
const LEAD_WORDS: usize = 40;

#[derive(Default)]
pub(crate) struct Prose<'a> {
    /// The first sentence that is neither boilerplate nor gibberish.
    pub(crate) lead: Vec<Word<'a>>,
    /// The meanings of the specific words, outside boilerplate, gibberish and later sentences that say nothing.
    pub(crate) meanings: Terms,
    pub(crate) word_count: usize,
    /// The filler words, those of the sentences that say nothing included.
    pub(crate) filler: Terms,
    /// Set when most of the text is gibberish.
    pub(crate) gibberish: Option<Gibberish>,
    pub(crate) is_english: bool,
}

impl<'a> Prose<'a> {
    /// `subject` says whether a word names the thing described. Such a word is never filler.
    pub(crate) fn read(
        text: &'a str,
        form: Form,
        subject: &dyn Fn(&Word<'_>) -> bool,
        is_boilerplate: &dyn Fn(&str) -> bool,
    ) -> Self {
        let mut prose = Self::default();
        let (mut kept, mut padding): (Vec<Word<'a>>, Vec<Word<'a>>) = (Vec::new(), Vec::new());
        let mut gibberish_bytes = 0;
        let has_own_sentence = LazyCell::new(|| !sentences(text).all(is_boilerplate));
        let is_substance = |word: &Word<'_>| {
            word.role == Role::Specific && (!vocabulary::is_vague(word.meaning) || subject(word))
        };
        for sentence in sentences(text) {
            let mut words = vocabulary::prose(sentence);
            read_in_context(&mut words, subject);
            let is_shared = is_boilerplate(sentence) && *has_own_sentence;
            if !is_shared && let Some(kind) = gibberish::judge(sentence, &words, form, subject) {
                gibberish_bytes += sentence.len() + 1;
                prose.gibberish.get_or_insert(kind);
                continue;
            }
            // A label such as "Important." is not yet the topic.
            let has_topic = prose.lead.len() > 1;
            let is_news = |word: &Word<'_>| {
                is_substance(word) && prose.lead.iter().all(|said| said.meaning != word.meaning)
            };
            if (is_shared || has_topic) && says_little(&words, &is_news, subject) {
                padding.extend(words);
            } else if !is_shared {
                prose.lead.extend(words.iter().take(if has_topic { 0 } else { LEAD_WORDS }));
                if kept.is_empty() { kept = words } else { kept.extend(words) }
            }
        }
        prose.word_count = kept.len();
        prose.meanings =
            kept.iter().filter(|word| word.role == Role::Specific).map(|word| word.meaning).collect();
        prose.filler = kept
            .iter()
            .chain(&padding)
            .filter(|word| word.role == Role::Filler)
            .map(|word| word.stem)
            .collect();
        let kept_bytes: usize = kept.iter().map(|word| word.text.len() + 1).sum();
        // A sentence of a language without short words can pass for word salad, but seldom all of them.
        let most_kept =
            if prose.gibberish == Some(Gibberish::WordSalad) { gibberish_bytes / 4 } else { gibberish_bytes };
        prose.gibberish = prose.gibberish.filter(|_| kept_bytes < most_kept);
        prose.is_english = is_english(&kept);
        prose
    }

    /// The number of different words that inform. Generic ones count only in a plain first sentence,
    /// where they complete a thought ("Returns the current time") and are not padding.
    pub(crate) fn informative_words(&self) -> usize {
        let is_plain = self.lead.iter().filter(|word| word.role == Role::Filler).count() < 2;
        let completes =
            self.lead.iter().any(|word| matches!(word.role, Role::Generic | Role::Filler | Role::Number));
        self.meanings.len() + usize::from(is_plain && completes)
    }
}

/// Whether a sentence has no substance, or has mostly generalities and nothing of its subject.
fn says_little(
    words: &[Word<'_>],
    is_substance: &dyn Fn(&Word<'_>) -> bool,
    subject: &dyn Fn(&Word<'_>) -> bool,
) -> bool {
    let substance = || words.iter().filter(|word| is_substance(word));
    let (count, all) = (substance().count(), words.iter().filter(|word| !word.is_grammar()).count());
    let is_concrete = || substance().any(subject) || words.iter().any(|word| word.role == Role::Number);
    count == 0 || (count * 5 <= all * 2 && !is_concrete())
}

fn read_in_context(words: &mut [Word<'_>], subject: &dyn Fn(&Word<'_>) -> bool) {
    let mut follows_article = false;
    for word in words {
        if word.role == Role::Filler && subject(word) {
            word.role = Role::Specific;
        }
        // In "search for a query", the query is no second verb.
        if word.is_action && follows_article {
            word.meaning = word.stem;
        }
        follows_article = matches!(word.text, "a" | "an" | "the");
    }
}

fn is_english(words: &[Word<'_>]) -> bool {
    let count = |test: fn(&Word<'_>) -> bool| words.iter().filter(|word| test(word)).count();
    let foreign = count(|word| word.role == Role::ForeignFunction || !word.text.is_ascii());
    let english = count(|word| {
        word.letters > 2 && matches!(word.role, Role::Function | Role::Generic) || word.is_action
    });
    // English words are nearly all single tokens, and other languages' are not.
    english > foreign * 2 || (foreign == 0 && count(|word| word.tokens == 1) * 5 >= words.len() * 4)
}
