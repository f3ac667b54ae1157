//! Reads what prose claims about a parameter: its values, bounds, type, format and default, and when it is
//! required. Every rule that compares prose with a schema asks this reader. The words that it knows are in
//! `claims.yaml`, `value-lists.yaml` and `optionality.yaml` of `rules/lexicon`.

mod bounds;
mod defaults;
mod examples;
mod form;
mod lexer;
mod list_cues;
mod lists;
mod presence;

pub(crate) use bounds::{Bound, Measure, Side};
use defaults::StatedDefault;
pub(crate) use examples::{Argument, arguments};
pub(crate) use form::Form;
pub(crate) use lists::{Completeness, ValueList};
pub(crate) use presence::{Dependency, Presence};

/// A description's claims are near its start, so the rest of a very long one is not read.
const MAX_READ_BYTES: usize = 8192;

/// One text about one parameter. A claim is read when a rule asks for it, unless it has been read already.
#[derive(Clone, Copy)]
pub(crate) struct Claims<'a> {
    pub(crate) text: &'a str,
    /// The parameter's name.
    subject: &'a str,
    already_read: Option<&'a CommonClaims<'a>>,
}

/// The kinds of claim that rules ask for in nearly every description. They are read once for all those rules.
pub(crate) struct CommonClaims<'a> {
    text: &'a str,
    subject: &'a str,
    lists: Vec<ValueList<'a>>,
    bounds: Vec<Bound<'a>>,
    forms: Vec<(Form, &'a str)>,
}

impl<'a> CommonClaims<'a> {
    pub(crate) fn read(text: &'a str, subject: &'a str) -> Self {
        let claims = Claims::new(text, subject);
        Self { text, subject, lists: claims.lists(), bounds: claims.bounds(), forms: claims.forms() }
    }

    /// All the claims of the text. The common ones are not read again.
    pub(crate) fn as_claims(&self) -> Claims<'_> {
        Claims { already_read: Some(self), ..Claims::new(self.text, self.subject) }
    }
}

impl<'a> Claims<'a> {
    pub(crate) fn new(text: &'a str, subject: &'a str) -> Self {
        Self { text: &text[..text.floor_char_boundary(MAX_READ_BYTES)], subject, already_read: None }
    }

    /// The lists of two or more values, such as "One of 'a', 'b' or 'c'".
    pub(crate) fn lists(self) -> Vec<ValueList<'a>> {
        self.already_read.map_or_else(|| lists::read(self.text, self.subject), |read| read.lists.clone())
    }

    /// Each text in quotes or backticks.
    pub(crate) fn quoted(self) -> impl Iterator<Item = &'a str> {
        lexer::lex(self.text).into_iter().filter_map(|(token, _)| match token {
            lexer::Token::Quoted(text) => Some(text),
            _ => None,
        })
    }

    /// The least and greatest values or sizes, such as "1-50" or "at most 80 characters".
    pub(crate) fn bounds(self) -> Vec<Bound<'a>> {
        self.already_read.map_or_else(|| bounds::read(self.text), |read| read.bounds.clone())
    }

    /// The default, such as "defaults to 10", if the text gives exactly one and without a condition.
    pub(crate) fn default(self) -> Option<StatedDefault<'a>> {
        defaults::read(self.text)
    }

    /// Whether the text calls the parameter required or optional, without a condition.
    pub(crate) fn presence(self) -> Option<Presence<'a>> {
        presence::read(self.text)
    }

    /// Whether `presence` gives `Required`. This is faster if nothing else matters.
    pub(crate) fn says_required(self) -> bool {
        presence::is_required(self.text)
    }

    /// A need or a ban that depends on other arguments, such as "required if …" or "not together with …".
    pub(crate) fn dependency(self) -> Option<Dependency> {
        presence::dependency(self.text)
    }

    /// The types and formats that the text names, each with its words.
    pub(crate) fn forms(self) -> Vec<(Form, &'a str)> {
        self.already_read.map_or_else(|| form::read(self.text), |read| read.forms.clone())
    }

    /// The words by which the text says that the value is JSON, such as "JSON string".
    pub(crate) fn json_words(self) -> Option<&'a str> {
        form::json_words(self.text)
    }

    /// Whether the text shows what a value looks like, by an example, a named format or a link.
    pub(crate) fn shows_notation(self) -> bool {
        form::shows_notation(self.text)
    }

    /// The quoted examples of the whole value, such as "e.g. 'Emma'".
    pub(crate) fn examples(self) -> Vec<&'a str> {
        examples::read(self.text)
    }
}
