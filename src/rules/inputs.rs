//! Lists the outer parameters of a tool, for the rules that compare parameters across a server.

use rustc_hash::FxHashSet;

use crate::{
    document::{Node, NodeId},
    model::{Owner, Schema, Tool},
    rules::Problem,
    text::{
        display::code,
        lexicon::ids,
        vocabulary::{self, Word},
        words::name_words,
    },
};

/// Many parameters can refer to one object, so only this many of its properties are listed for each.
const MAX_NESTED_PROPERTIES: usize = 64;
/// Many parameters can share one description, so only its start is read.
const MAX_DESCRIPTION_BYTES: usize = 1024;

/// A top-level parameter, or a property of one.
pub(crate) struct Input<'a> {
    pub(crate) tool: Tool<'a>,
    pub(crate) name: &'a str,
    pub(crate) words: Box<[Word<'a>]>,
    pub(crate) schema: Schema<'a>,
    /// Empty if there is none.
    pub(crate) description: &'a str,
    /// Whether every call must have it.
    pub(crate) is_required: bool,
    /// Whether it is top-level, or in an object that is the tool's only parameter.
    pub(crate) is_outermost: bool,
    pub(crate) parent: Option<Parent<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Parent<'a> {
    name: &'a str,
    is_list: bool,
}

impl<'a> Input<'a> {
    pub(crate) fn path(&self) -> String {
        match self.parent {
            Some(Parent { name, is_list: true }) => format!("{name}[].{}", self.name),
            Some(Parent { name, is_list: false }) => format!("{name}.{}", self.name),
            None => self.name.to_owned(),
        }
    }

    /// The name for use in a message, such as `` `author` of `find_book` ``.
    pub(crate) fn label(&self) -> String {
        format!("{} of {}", code(&self.path()), code(self.tool.name()))
    }

    /// A problem of this parameter, for a `server` hook to report.
    pub(crate) fn problem(&self, message: String) -> Problem {
        Problem::new(message).at(self.schema.node).owner(Owner::Tool(self.tool.index)).path(self.path())
    }

    /// Whether the description has every word of the name.
    fn is_named_in_description(&self) -> bool {
        let text = vocabulary::prose(self.description);
        self.words.iter().all(|word| text.iter().any(|said| said.meaning == word.meaning))
    }

    /// Whether this parameter has the very description of `other`, which speaks of that parameter and not of
    /// this one: `shelf_code` and `book_code` are both "The code of the book."
    pub(crate) fn has_description_of(&self, other: &Self) -> bool {
        let ([own, .., last], [others, .., others_last]) = (&self.words[..], &other.words[..]) else {
            return false;
        };
        // Across tools, `from_date` may well be "The start date", like `start_date`.
        let is_about_other_tool = || {
            let names = |input: &Self| {
                name_words(input.tool.name()).any(|word| vocabulary::word(word).meaning == others.meaning)
            };
            names(other) && !names(self)
        };
        own.meaning != others.meaning
            && last.meaning == others_last.meaning
            && self.description == other.description
            && (self.tool.index == other.tool.index || is_about_other_tool())
            && other.is_named_in_description()
            && !self.is_named_in_description()
    }

    /// If the name ends in a word such as `id`, the words before that one.
    pub(crate) fn identified(&self) -> Option<&[Word<'a>]> {
        let (last, rest) = self.words.split_last()?;
        ids::ENDINGS.contains(last.text).then_some(rest)
    }
}

/// An API's parameters cannot be renamed and its users have its manual, so an operation lists none.
pub(super) fn inputs(tool: Tool<'_>) -> Vec<Input<'_>> {
    let Some(root) = tool.input_schema().filter(|_| !tool.server.format.is_api_reference()) else {
        return Vec::new();
    };
    let mut properties = tool.properties();
    // The order of the keys must not decide what is reported.
    properties.sort_by_key(|&(name, _)| name);
    // Many parameters can refer to one object, whose properties are listed only for the first.
    let mut listed_objects: FxHashSet<NodeId> = FxHashSet::default();
    let required = required_names(root, usize::MAX);
    let mut inputs: Vec<Input<'_>> = Vec::with_capacity(properties.len());
    for &(name, schema) in &properties {
        let is_required = required.contains(name);
        inputs.push(Input { is_required, ..top_level(tool, name, schema) });
        let element = schema.element();
        let Some(object) = element.branches().into_iter().find(|branch| branch.node.has("properties")) else {
            continue;
        };
        if !listed_objects.insert(object.node.id()) {
            continue;
        }
        let parent = Parent { name, is_list: element.node.id() != schema.node.id() };
        let required = required_names(object, MAX_NESTED_PROPERTIES);
        let nested = object.node.entries_at("properties").take(MAX_NESTED_PROPERTIES);
        inputs.extend(nested.map(|(name, node)| Input {
            is_required: is_required && required.contains(name),
            is_outermost: properties.len() == 1 && !parent.is_list,
            parent: Some(parent),
            ..top_level(tool, name, object.with_node(node))
        }));
    }
    inputs
}

fn top_level<'a>(tool: Tool<'a>, name: &'a str, schema: Schema<'a>) -> Input<'a> {
    let text = schema.description().and_then(Node::as_str).unwrap_or_default();
    Input {
        tool,
        name,
        // The copy has no spare capacity, which would add up over the parameters of a large server.
        words: vocabulary::name(name).as_slice().into(),
        schema,
        description: &text[..text.floor_char_boundary(MAX_DESCRIPTION_BYTES)],
        is_required: false,
        is_outermost: true,
        parent: None,
    }
}

fn required_names(object: Schema<'_>, limit: usize) -> FxHashSet<&str> {
    object.node.items_at("required").take(limit).filter_map(Node::as_str).collect()
}
