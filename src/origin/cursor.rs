//! Moves between tokens. A bracket stands for its whole group, and siblings share the bracket around them.

use std::{iter::successors, ops::Range};

use super::lexer::{File, Kind, Token};
use crate::model::Spot;

/// How many tokens one look around may take, so that a huge list costs no more than a small one.
pub(super) const REACH: usize = 2000;

#[derive(Clone, Copy)]
pub(super) struct At<'c> {
    pub(super) file: &'c File,
    pub(super) index: usize,
}

/// Some siblings in a row, with all that they hold.
#[derive(Clone)]
pub(super) struct Stretch<'c> {
    file: &'c File,
    range: Range<usize>,
}

impl PartialEq for At<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl<'c> At<'c> {
    pub(super) fn key(self) -> (usize, usize) {
        (std::ptr::from_ref(self.file).addr(), self.index)
    }

    fn token(self) -> &'c Token {
        &self.file.tokens[self.index]
    }

    fn at(self, index: usize) -> Option<Self> {
        (index < self.file.tokens.len()).then_some(Self { index, ..self })
    }

    pub(super) fn kind(self) -> Kind {
        self.token().kind
    }

    pub(super) fn text(self) -> &'c str {
        &self.file.source.text[self.token().span.clone()]
    }

    /// A word, or a string without its quotes.
    pub(super) fn content(self) -> &'c str {
        match self.kind() {
            Kind::Text => self
                .text()
                .trim_start_matches(char::is_alphabetic)
                .trim_matches('#')
                .trim_matches(['"', '\'', '`']),
            _ => self.text(),
        }
    }

    pub(super) fn word(self) -> Option<&'c str> {
        (self.kind() == Kind::Word).then(|| self.text())
    }

    pub(super) fn is(self, texts: &[&str]) -> bool {
        texts.contains(&self.text())
    }

    pub(super) fn indent(self) -> Option<usize> {
        self.token().indent
    }

    pub(super) fn parent(self) -> Option<Self> {
        self.at(self.token().parent?)
    }

    pub(super) fn next(self) -> Option<Self> {
        self.at(self.end()).filter(|next| next.kind() != Kind::Close)
    }

    pub(super) fn previous(self) -> Option<Self> {
        let before = self.at(self.index.checked_sub(1)?).filter(|before| before.kind() != Kind::Open)?;
        self.at(before.token().partner)
    }

    pub(super) fn next_is(self, texts: &[&str]) -> bool {
        self.next().is_some_and(|next| next.is(texts))
    }

    pub(super) fn previous_is(self, texts: &[&str]) -> bool {
        self.previous().is_some_and(|previous| previous.is(texts))
    }

    /// This token and the siblings after it.
    pub(super) fn onward(self) -> impl Iterator<Item = Self> {
        successors(Some(self), |at| at.next()).take(REACH)
    }

    pub(super) fn backward(self) -> impl Iterator<Item = Self> {
        successors(Some(self), |at| at.previous()).take(REACH)
    }

    fn end(self) -> usize {
        self.token().partner.max(self.index) + 1
    }

    pub(super) fn through(self, last: Self) -> Stretch<'c> {
        Stretch { file: self.file, range: self.index..last.end() }
    }

    /// What a bracket holds.
    pub(super) fn inside(self) -> Stretch<'c> {
        Stretch { file: self.file, range: self.index + 1..self.token().partner }
    }

    /// From here to the end of the item or the statement.
    pub(super) fn expression(self) -> Stretch<'c> {
        let goes_on = |at: &Self| {
            let is_continued =
                at.is(&[".", "+", "|", "?", ":"]) || at.previous_is(&["=", ".", "+", ":", "|", "=>"]);
            let is_joined =
                at.kind() == Kind::Text && at.previous().is_some_and(|before| before.kind() == Kind::Text);
            *at == self || is_joined || (!at.is(&[",", ";"]) && (at.indent().is_none() || is_continued))
        };
        self.through(self.onward().take_while(goes_on).last().unwrap_or(self))
    }

    pub(super) fn line_start(self) -> Self {
        self.backward().find(|at| at.indent().is_some()).unwrap_or(self)
    }

    /// From here to the end of the Python block that this line opens.
    pub(super) fn block(self) -> Stretch<'c> {
        let depth = self.line_start().indent().unwrap_or_default();
        let is_inside = |at: &Self| *at == self || at.indent().is_none_or(|indent| indent > depth);
        self.through(self.onward().take_while(is_inside).last().unwrap_or(self))
    }

    /// The Python function or class that it is in.
    pub(super) fn python_scope(self) -> Option<Stretch<'c>> {
        let mut depth = self.line_start().indent().filter(|&depth| depth > 0 && self.file.is_python())?;
        let is_further_out = |at: &Self| {
            at.indent().is_some_and(|indent| {
                indent < depth && {
                    depth = indent;
                    true
                }
            })
        };
        self.backward()
            .filter(is_further_out)
            .find(|head| head.is(&["class", "def", "async"]))
            .map(Self::block)
    }

    /// The brackets around it, or else its Python scope, or else its file.
    pub(super) fn enclosure(self) -> Stretch<'c> {
        let whole = Stretch { file: self.file, range: 0..self.file.tokens.len() };
        self.parent().map(Self::inside).or_else(|| self.python_scope()).unwrap_or(whole)
    }

    pub(super) fn spot(self) -> Spot {
        Spot { source: self.file.source.clone(), span: self.token().span.clone() }
    }
}

impl<'c> Stretch<'c> {
    pub(super) fn tokens(&self) -> impl Iterator<Item = At<'c>> + use<'c> {
        let (file, end) = (self.file, self.range.end.min(self.file.tokens.len()));
        (self.range.start..end).take(REACH).map(move |index| At { file, index })
    }

    pub(super) fn first(&self) -> Option<At<'c>> {
        self.tokens().next()
    }

    pub(super) fn siblings(&self) -> impl Iterator<Item = At<'c>> + use<'c> {
        let end = self.range.end;
        self.first().into_iter().flat_map(At::onward).take_while(move |at| at.index < end)
    }

    pub(super) fn holds(&self, at: At<'_>) -> bool {
        std::ptr::eq(self.file, at.file) && self.range.contains(&at.index)
    }
}
