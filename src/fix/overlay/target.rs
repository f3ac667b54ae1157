//! Writes the JSONPath of a place in a document, in a form that RFC 9535 and the older dialects read alike.

use std::rc::Rc;

use serde_json::Value as Json;

use super::links::Links;
use crate::document::Node;

/// A step from the root, with the steps before it. Its text is made only for the few places that a fix changes.
pub(super) enum Target<'a> {
    Root,
    Key(Rc<Target<'a>>, &'a str),
    Item {
        list: Rc<Target<'a>>,
        written_list: Node<'a>,
        index: usize,
        /// Whether the fixes leave the item's `name` and `in` as they are, so that a filter can rely on them.
        keeps_name: bool,
    },
}

impl<'a> Target<'a> {
    pub(super) fn text(&self, links: &Links<'a>) -> String {
        let mut steps: Vec<String> = Vec::new();
        let mut target = self;
        loop {
            target = match target {
                Self::Root => break,
                Self::Key(object, key) => {
                    steps.push(key_step(key));
                    object
                }
                Self::Item { list, written_list, index, keeps_name } => {
                    let filter = name_filter(*written_list, *index, links).filter(|_| *keeps_name);
                    steps.push(filter.unwrap_or_else(|| format!("[{index}]")));
                    list
                }
            };
        }
        steps.push("$".to_owned());
        steps.into_iter().rev().collect()
    }
}

/// What tells one parameter from another.
pub(super) fn name_and_location<'a>(item: Node<'a>, links: &Links<'a>) -> Option<[&'a str; 2]> {
    Some([links.text_at(item, "name")?, links.text_at(item, "in")?])
}

/// Selects a parameter by its name, which stays right when the document's owner adds or reorders parameters.
fn name_filter<'a>(list: Node<'a>, index: usize, links: &Links<'a>) -> Option<String> {
    let [name, location] = name_and_location(list.items().nth(index)?, links)?;
    let namesakes: Vec<Node<'a>> =
        list.items().filter(|&item| links.text_at(item, "name") == Some(name)).collect();
    if namesakes.len() == 1 {
        return Some(format!("[?(@.name == {})]", quoted(name)));
    }
    let is_unique =
        namesakes.iter().filter(|&&item| links.text_at(item, "in") == Some(location)).count() == 1;
    is_unique.then(|| format!("[?(@.name == {} && @.in == {})]", quoted(name), quoted(location)))
}

fn key_step(key: &str) -> String {
    let is_word = key.starts_with(|c: char| c.is_ascii_alphabetic())
        && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_word { format!(".{key}") } else { format!("[{}]", quoted(key)) }
}

/// JSONPath's strings in double quotes are those of JSON.
fn quoted(text: &str) -> String {
    let needs_escapes = text.contains(|c: char| c == '\'' || c == '\\' || c.is_control());
    if needs_escapes { Json::from(text).to_string() } else { format!("'{text}'") }
}
