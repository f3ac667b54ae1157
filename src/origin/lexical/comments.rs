//! Finds the comments in a language that has no reader. Each line of its code counts as a definition.

use std::path::Path;

use super::lexer::{Syntax, comment_length, tokenize};
use crate::document::outline::{CommentStyle, Outline, Parts, Role};

/// Returns `None` for a language that is not known.
pub(crate) fn outline(path: &Path, text: &str) -> Option<Outline> {
    let syntax = Syntax::of(path)?;
    let tokens = tokenize(text, syntax);
    let mut parts = Parts::default();
    for line in tokens.chunk_by(|token, next| !next.starts_line || &text[token.span.clone()] == "\\") {
        parts.define(line.first()?.span.start..line.last()?.span.end, Role::Member);
    }
    // Only spaces and comments lie between tokens.
    let gap_starts = [0].into_iter().chain(tokens.iter().map(|token| token.span.end));
    for mut offset in gap_starts {
        loop {
            let rest = text[offset..].trim_start();
            let Some(length) = comment_length(rest, syntax) else { break };
            let start = text.len() - rest.len();
            offset = start + length;
            parts.comments.push(start..offset);
        }
    }
    Some(Outline::new(
        if syntax == Syntax::Script { CommentStyle::Hash } else { CommentStyle::Slashes },
        parts,
    ))
}
