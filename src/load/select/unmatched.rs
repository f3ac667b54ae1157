//! Explains a choice that matches nothing.

use indexmap::IndexSet;

use super::{Candidate, Criterion, Pattern};
use crate::{
    document::Error,
    model::Server,
    text::display::{code, listed, nearest},
};

impl Pattern {
    /// Whether the pattern, on its own, matches no tool of these servers. A config may serve inputs of several
    /// kinds, so its tags, paths and methods need no OpenAPI document.
    pub(crate) fn is_unmatched(&self, servers: &[&Server]) -> bool {
        let mut tools = candidates(servers).filter(|&tool| self.criterion.applies_to(tool)).peekable();
        let is_idle = self.is_from_config() && tools.peek().is_none();
        !is_idle && !tools.any(|tool| self.matches(tool))
    }

    /// The error for an unmatched pattern. It names the nearest text that the servers do have.
    pub(crate) fn mismatch(&self, servers: &[&Server]) -> Error {
        let criterion = self.criterion;
        if !criterion.is_about_names() && !servers.iter().any(|server| server.format.is_converted()) {
            return self.error(
                "this chooses among the operations of an OpenAPI document, and no input is one".into(),
            );
        }
        let known: IndexSet<&str> = candidates(servers).flat_map(|tool| criterion.texts_of(tool)).collect();
        let text = code(&self.text);
        let fault = match criterion {
            Criterion::Only | Criterion::Skip => format!("{text} matches no tool"),
            Criterion::Tag => format!("no operation has the tag {text}"),
            Criterion::Path => format!("{text} matches no path"),
            Criterion::Method => format!("no operation has the method {text}"),
        };
        self.error(match nearest_pattern(&self.text, &known) {
            Some(near) => format!("{fault}; did you mean {}?", code(&near)),
            None if known.is_empty() => format!("{fault}; there are none to choose from"),
            None => format!("{fault}; the choices are {}", listed(known.into_iter().map(code))),
        })
    }
}

/// For a glob such as `serch_*`, this corrects the text before the wildcard. Otherwise it returns a text that is
/// spelt almost like the pattern, or else one that contains it.
fn nearest_pattern(pattern: &str, known: &IndexSet<&str>) -> Option<String> {
    if let Some((start, rest)) = pattern.split_once('*')
        && let Some(prefix) = nearest_prefix(start, known)
    {
        return Some(format!("{prefix}*{rest}"));
    }
    let bare = pattern.trim_matches('*');
    let containing = || known.iter().copied().find(|text| !bare.is_empty() && text.contains(bare));
    nearest(bare, known.iter().copied()).or_else(containing).map(str::to_owned)
}

/// The start of a known text that `start` most likely misspells. It may be one character shorter or longer.
fn nearest_prefix<'k>(start: &str, known: &IndexSet<&'k str>) -> Option<&'k str> {
    let shortest = start.chars().count().checked_sub(1)?;
    let prefixes = known.iter().flat_map(|text| {
        let ends = text.char_indices().map(|(index, _)| index).chain([text.len()]);
        ends.skip(shortest).take(3).map(|end| &text[..end])
    });
    let ends_word = |text: &str| text.ends_with(['_', '/', '-']);
    let prefixes: IndexSet<&str> = prefixes.filter(|prefix| ends_word(prefix) == ends_word(start)).collect();
    nearest(start, prefixes).filter(|&prefix| prefix != start)
}

fn candidates<'s>(servers: &[&'s Server]) -> impl Iterator<Item = Candidate<'s>> {
    servers.iter().flat_map(|server| {
        let chosen = server.tools().map(|tool| Candidate { name: tool.name(), route: tool.route() });
        let unchosen = server.unchosen.tools.iter();
        chosen.chain(unchosen.map(|tool| Candidate { name: &tool.name, route: tool.route.as_ref() }))
    })
}
