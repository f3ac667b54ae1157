//! Parses the descriptions of parameters. Many tools take the same parameters, so each result is kept for reuse.

use std::{cell::RefCell, collections::hash_map::Entry};

use rustc_hash::FxHashMap;

use super::wording::{Described, meanings};
use crate::{
    model::Site,
    text::{
        claims::CommonClaims,
        gibberish::Form,
        mentions::mentions,
        prose::Prose,
        vocabulary::{self, Term, Terms, Word},
    },
};

const MAX_SHARED_DESCRIPTION_BYTES: usize = 2048;
/// The cache is emptied once its texts add up to this size, because a parsed text takes many times the memory of the
/// text itself.
const MAX_KEPT_BYTES: usize = 64 << 10;

#[derive(Default)]
pub(crate) struct Descriptions<'a> {
    by_name_and_text: FxHashMap<(&'a str, &'a str), Box<Parsed<'a>>>,
    kept_bytes: usize,
}

struct Parsed<'a> {
    described: Described<'a>,
    look_ups: LookUps,
}

/// How a description is read can depend on its tool's name: "Lorem ipsum" is dummy text, except in `make_lorem_ipsum`.
/// This lists each word that the parser looked for in the tool's name, and whether it was there. The cached result is
/// reused for another tool only if that tool's name gives the same answers.
type LookUps = Vec<(Term, bool)>;

impl<'a> Descriptions<'a> {
    /// Returns `None` unless the site declares a parameter that has a description. `tool_name` has the meanings of
    /// the words in the name of its tool.
    pub(crate) fn describe(&mut self, site: &Site<'a>, tool_name: &Terms) -> Option<&Described<'a>> {
        let (name, node) = (site.property_name()?, site.schema.description()?);
        let text = node.as_str()?;
        let is_own = site.schema.node.get("description").is_some_and(|own| own.id() == node.id());
        let text = if is_own { text } else { start_of_shared(text) };
        if self.kept_bytes > MAX_KEPT_BYTES {
            *self = Self::default();
        }
        let parsed = match self.by_name_and_text.entry((name, text)) {
            Entry::Occupied(entry) => {
                let parsed = entry.into_mut();
                let Parsed { described, look_ups } = &mut **parsed;
                described.node = node;
                if look_ups.iter().any(|&(word, was_found)| tool_name.contains(word) != was_found) {
                    (described.prose, *look_ups) = read_prose(described.text, &described.name, tool_name);
                }
                parsed
            }
            Entry::Vacant(entry) => {
                self.kept_bytes += name.len() + text.len();
                let claims = Some(Box::new(CommonClaims::read(text, name)));
                let name = meanings(&vocabulary::name(name));
                let (prose, look_ups) = read_prose(text, &name, tool_name);
                let described = Described { node, text, prose, mentions: mentions(text), name, claims };
                entry.insert(Box::new(Parsed { described, look_ups }))
            }
        };
        Some(&parsed.described)
    }
}

/// Many parameters can share one description, through their parent object or a `$ref`. Only the start of such
/// a description is read, because the rules read it again for each parameter.
pub(super) fn start_of_shared(description: &str) -> &str {
    &description[..description.floor_char_boundary(MAX_SHARED_DESCRIPTION_BYTES)]
}

fn read_prose<'a>(text: &'a str, name: &Terms, tool_name: &Terms) -> (Prose<'a>, LookUps) {
    let look_ups: RefCell<LookUps> = RefCell::default();
    let is_in_tool_name = |word: Term| {
        let is_found = tool_name.contains(word);
        look_ups.borrow_mut().push((word, is_found));
        is_found
    };
    let is_subject = |word: &Word<'_>| name.contains(word.meaning) || is_in_tool_name(word.meaning);
    let prose = Prose::read(text, Form::Phrase, &is_subject, &|_| false);
    (prose, look_ups.into_inner())
}
