//! What different regex engines make of a `pattern`.

use fancy_regex::Expr;
use regress::{Flags, Regex};

use crate::document::Node;

/// A longer pattern is not compiled, and is taken to be sound.
const LONGEST_COMPILED: usize = 16 << 10;

#[derive(Default)]
pub(crate) struct Pattern {
    /// Why JavaScript cannot compile it in Unicode mode, which is the mode that validators use.
    pub(crate) unicode_error: Option<String>,
    /// Whether JavaScript compiles it in some mode.
    pub(crate) is_ecmascript: bool,
    /// Whether it is valid in the syntax of Python, PCRE or Rust.
    pub(crate) is_valid_elsewhere: bool,
    pub(crate) has_lookaround: bool,
    pub(crate) has_backreference: bool,
    pub(crate) has_word_boundary: bool,
    pub(crate) has_unicode_property: bool,
    pub(crate) has_bracket_in_class: bool,
    /// The escapes that Unicode mode refuses and that stand for nothing but their character, each with the
    /// offset of its backslash.
    pub(crate) needless_escapes: Vec<(usize, char)>,
}

/// The patterns that a schema has itself, each with the node to point at.
pub(crate) fn patterns(schema: Node<'_>) -> impl Iterator<Item = (&str, Node<'_>)> {
    let own = schema.get("pattern").and_then(|node| Some((node.as_str()?, node)));
    own.into_iter().chain(schema.entries_at("patternProperties"))
}

impl Pattern {
    pub(super) fn read(source: &str) -> Self {
        let compile =
            |unicode: bool| Regex::with_flags(source, Flags { unicode, no_opt: true, ..Flags::default() });
        let error = (source.len() <= LONGEST_COMPILED).then(|| compile(true).err()).flatten();
        let mut pattern = Self {
            is_ecmascript: error.is_none() || compile(false).is_ok(),
            is_valid_elsewhere: error.is_some() && is_valid_elsewhere(source),
            unicode_error: error.map(|error| error.text.to_lowercase()),
            ..Self::default()
        };
        pattern.scan(source);
        pattern
    }

    pub(crate) fn is_broken(&self) -> bool {
        !self.is_ecmascript && !self.is_valid_elsewhere
    }

    fn scan(&mut self, source: &str) {
        let (mut characters, mut is_in_class) = (source.chars(), false);
        while let Some(c) = characters.next() {
            let rest = characters.as_str();
            match c {
                '\\' => match characters.next() {
                    Some('p' | 'P') => self.has_unicode_property |= characters.as_str().starts_with('{'),
                    Some('1'..='9' | 'k') => self.has_backreference |= !is_in_class,
                    Some('b' | 'B') => self.has_word_boundary |= !is_in_class,
                    Some('-') if is_in_class => {}
                    Some(escaped)
                        if !escaped.is_ascii_alphanumeric() && !r"^$\.*+?()[]{}|/".contains(escaped) =>
                    {
                        self.needless_escapes.push((source.len() - rest.len() - 1, escaped));
                    }
                    _ => {}
                },
                '[' => self.has_bracket_in_class |= std::mem::replace(&mut is_in_class, true),
                ']' => is_in_class = false,
                '(' if !is_in_class => {
                    self.has_lookaround |=
                        ["?=", "?!", "?<=", "?<!"].iter().any(|opening| rest.starts_with(opening));
                }
                _ => {}
            }
        }
    }
}

/// Only parses, since a short pattern can compile to gigabytes. `fancy-regex` reads the groups and flags
/// of Python and PCRE, but leaves classes to the `regex` crate.
fn is_valid_elsewhere(source: &str) -> bool {
    let is_faulty = |expression: &Expr| match expression {
        Expr::Delegate { inner, .. } => regex_syntax::ast::parse::Parser::new().parse(inner).is_err(),
        Expr::Repeat { lo, hi, .. } => lo > hi,
        _ => false,
    };
    // Of Python's flags, it lacks the one for ASCII.
    let flags = source.strip_prefix("(?").and_then(|rest| rest.split_once(')'));
    let rest = flags.filter(|(flags, _)| !flags.is_empty() && flags.chars().all(|c| "aiLmsux".contains(c)));
    Expr::parse_tree(rest.map_or(source, |(_, rest)| rest))
        .is_ok_and(|tree| !is_faulty(&tree.expr) && !tree.expr.has_descendant(is_faulty))
}
