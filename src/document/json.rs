//! Parses JSON into the tree. Comments and trailing commas are allowed.

use jsonc_parser::{
    Scanner, ScannerOptions,
    errors::{ParseError, ParseErrorKind},
    tokens::Token,
};

use super::{Error, Kind, NodeId, builder::Builder};
use crate::text::display::code;

const STRICT: ScannerOptions = ScannerOptions {
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// Reads every top-level value of `text`. Offsets in `text` must match those in the builder's source.
pub(super) fn parse(builder: &mut Builder<'_>, text: &str) -> Result<Vec<NodeId>, Error> {
    let mut parser = Parser { builder, text, scanner: Scanner::new(text, &STRICT) };
    let mut roots: Vec<NodeId> = Vec::new();
    loop {
        let token = match parser.next() {
            Ok(None) => return Ok(roots),
            // Only objects may follow the first value, as in JSON Lines.
            Ok(Some(token)) if roots.is_empty() || token == Token::OpenBrace => token,
            Err(error) if roots.is_empty() => return Err(error),
            Ok(Some(
                Token::CloseBrace | Token::CloseBracket | Token::Comma | Token::Colon | Token::OpenBracket,
            )) => {
                return Err(parser.unexpected("the end of the file"));
            }
            _ => {
                let cause = "expected the end of the file, but other text follows, such as a log line";
                return Err(parser.error(parser.scanner.token_start(), cause));
            }
        };
        roots.push(parser.value(token)?);
    }
}

struct Parser<'p, 'b, 't> {
    builder: &'p mut Builder<'b>,
    text: &'t str,
    scanner: Scanner<'t>,
}

impl<'t> Parser<'_, '_, 't> {
    fn value(&mut self, token: Token<'t>) -> Result<NodeId, Error> {
        let span = self.scanner.token_start()..self.scanner.token_end();
        match token {
            Token::OpenBrace => self.container(Kind::Object, &Token::CloseBrace),
            Token::OpenBracket => self.container(Kind::Array, &Token::CloseBracket),
            Token::String(text) => Ok(self.builder.scalar(Kind::String, &text, span)),
            Token::Number(text) => Ok(self.builder.number(text, span)),
            Token::Boolean(_) => Ok(self.builder.scalar(Kind::Boolean, token.as_str(), span)),
            Token::Null => Ok(self.builder.scalar(Kind::Null, "null", span)),
            _ => Err(self.unexpected("a value")),
        }
    }

    fn container(&mut self, kind: Kind, closer: &Token<'t>) -> Result<NodeId, Error> {
        let start = self.scanner.token_start();
        self.builder.open(start)?;
        loop {
            match self.next_inside(start)? {
                token if token == *closer => break,
                token if kind == Kind::Object => self.member(token, start)?,
                token => {
                    let item = self.value(token)?;
                    self.builder.item(item);
                }
            }
            match self.next_inside(start)? {
                Token::Comma => {}
                token if token == *closer => break,
                _ => return Err(self.unexpected(&format!("`,` or `{}`", closer.as_str()))),
            }
        }
        Ok(self.builder.close(kind, start..self.scanner.token_end()))
    }

    fn member(&mut self, key: Token<'t>, object_start: usize) -> Result<(), Error> {
        let Token::String(key) = key else { return Err(self.unexpected("a key in double quotes")) };
        let key_offset = self.scanner.token_start();
        if self.next_inside(object_start)? != Token::Colon {
            return Err(self.unexpected("`:`"));
        }
        let token = self.next_inside(object_start)?;
        let value = self.value(token)?;
        self.builder.member(&key, key_offset, value);
        Ok(())
    }

    /// The next token inside a container, where the end of the file is an error.
    #[inline(always)]
    fn next_inside(&mut self, container_start: usize) -> Result<Token<'t>, Error> {
        self.next()?.ok_or_else(|| self.unclosed(container_start))
    }

    /// The next token that is not a comment. Without inlining, passing the token up takes a fifth of the parser's time.
    #[inline(always)]
    fn next(&mut self) -> Result<Option<Token<'t>>, Error> {
        loop {
            match self.scanner.scan() {
                Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) => {}
                // The scanner accepts a string that spans lines, which would hide a missing quote.
                Ok(Some(Token::String(_)))
                    if memchr::memchr(b'\n', self.token_text().as_bytes()).is_some() =>
                {
                    let cause =
                        "this string is not closed on its line; a line break inside one is written `\\n`";
                    return Err(self.error(self.scanner.token_start(), cause));
                }
                Ok(token) => return Ok(token),
                Err(error) => return Err(self.bad_token(&error)),
            }
        }
    }

    #[cold]
    fn unclosed(&self, container_start: usize) -> Error {
        let opened = self.builder.source.position(container_start).line;
        let opener = &self.text[container_start..=container_start];
        let cause = format!("the file ends before the `{opener}` on line {opened} is closed");
        self.error(self.text.trim_end().len(), &cause)
    }

    #[cold]
    fn bad_token(&self, error: &ParseError) -> Error {
        if !matches!(error.kind(), ParseErrorKind::UnexpectedToken) {
            return self.error(error.range().start, &error.kind().to_string().to_lowercase());
        }
        let start = self.scanner.token_start();
        let word = self.text[start..].split([',', ':', '}', ']', ' ', '\r', '\n']).next().unwrap_or_default();
        let cause = match word {
            "True" | "False" | "None" => {
                "is not valid here: it is Python, and JSON has `true`, `false` and `null`"
            }
            _ => "is not valid here without double quotes",
        };
        self.error(start, &format!("{} {cause}", code(word)))
    }

    fn token_text(&self) -> &'t str {
        &self.text[self.scanner.token_start()..self.scanner.token_end()]
    }

    fn unexpected(&self, expected: &str) -> Error {
        self.error(
            self.scanner.token_start(),
            &format!("expected {expected}, found {}", code(self.token_text())),
        )
    }

    fn error(&self, offset: usize, cause: &str) -> Error {
        self.builder.source.error(offset.min(self.text.len()), format!("invalid JSON: {cause}"))
    }
}
