//! One value of `--only`, `--skip`, `--tag`, `--path` or `--method`, and what it matches.

use globset::{GlobBuilder, GlobMatcher};

use super::Candidate;
use crate::document::{Cause, Error};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Criterion {
    Only,
    Skip,
    Tag,
    Path,
    Method,
}

impl Criterion {
    pub(crate) const ALL: [Self; 5] = [Self::Only, Self::Skip, Self::Tag, Self::Path, Self::Method];

    /// Its key under `[select]`.
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Only => "only",
            Self::Skip => "skip",
            Self::Tag => "tags",
            Self::Path => "paths",
            Self::Method => "methods",
        }
    }

    pub(super) fn is_about_names(self) -> bool {
        matches!(self, Self::Only | Self::Skip)
    }

    /// Tags, paths and methods say nothing about a tool that is no operation.
    pub(super) fn applies_to(self, tool: Candidate<'_>) -> bool {
        self.is_about_names() || tool.route.is_some()
    }

    /// The texts of the tool that a pattern is compared with.
    pub(super) fn texts_of(self, tool: Candidate<'_>) -> Vec<&str> {
        match (self, tool.route) {
            (Self::Only | Self::Skip, route) => {
                [tool.name].into_iter().chain(route.and_then(|route| route.id.as_deref())).collect()
            }
            (Self::Tag, Some(route)) => route.tags.iter().map(String::as_str).collect(),
            (Self::Path, Some(route)) => vec![&route.path],
            (Self::Method, Some(route)) => vec![&route.method],
            (_, None) => Vec::new(),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Pattern {
    pub(crate) criterion: Criterion,
    pub(crate) text: String,
    /// `None` if the text has no wildcard. Most have none, and compiling a glob is slow.
    glob: Option<GlobMatcher>,
    /// An error at the flag or the line of the config that gave the pattern. Its cause is filled in later.
    place: Error,
}

impl Pattern {
    /// `error_at` makes an error at the place where the pattern is written.
    pub(crate) fn new(
        criterion: Criterion,
        text: &str,
        error_at: impl Fn(String) -> Error,
    ) -> Result<Self, Error> {
        let glob = match criterion {
            Criterion::Only | Criterion::Skip if text.contains(['*', '?', '[', '{']) => {
                Some(GlobBuilder::new(text).build())
            }
            Criterion::Path if text.contains(['*', '?', '[']) => {
                Some(GlobBuilder::new(&path_glob(text)).literal_separator(true).build())
            }
            _ => None,
        };
        let glob = glob.transpose().map_err(|error| error_at(format!("invalid glob: {}", error.kind())))?;
        let glob = glob.map(|glob| glob.compile_matcher());
        Ok(Self { criterion, text: text.to_owned(), glob, place: error_at(String::new()) })
    }

    pub(crate) fn is_from_config(&self) -> bool {
        self.place.source.is_file()
    }

    pub(super) fn error(&self, message: String) -> Error {
        self.place.clone().with_cause(Cause::Usage(message))
    }

    pub(super) fn matches(&self, tool: Candidate<'_>) -> bool {
        self.criterion.texts_of(tool).into_iter().any(|text| self.matches_text(text))
    }

    pub(super) fn matches_text(&self, text: &str) -> bool {
        if self.criterion == Criterion::Method {
            return text.eq_ignore_ascii_case(&self.text);
        }
        // A name or a path may itself hold a character that is special in a glob.
        text == self.text || self.glob.as_ref().is_some_and(|glob| glob.is_match(text))
    }
}

/// In an API's path, braces mark a placeholder. A last `*` matches the rest of the path, as in a gateway's routes.
fn path_glob(text: &str) -> String {
    let escaped = text.replace('{', "[{]").replace('}', "[}]").replace(',', "[,]");
    if escaped.ends_with('*') && !escaped.ends_with("/**") {
        format!("{{{escaped},{escaped}/**}}")
    } else {
        escaped
    }
}

/// Splits a flag's value at its commas. A comma inside braces belongs to a glob, and one before a space to a tag.
pub(crate) fn split_list(value: &str) -> Vec<&str> {
    let mut parts: Vec<&str> = Vec::new();
    let (mut start, mut depth) = (0, 0_usize);
    for (index, character) in value.char_indices() {
        match character {
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            ',' if depth == 0 && !value[index + 1..].starts_with(' ') => {
                parts.push(&value[start..index]);
                start = index + 1;
            }
            _ => {}
        }
    }
    parts.push(&value[start..]);
    parts
}
