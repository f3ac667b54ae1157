//! A dict, a list or a call whose members are those of an object or an array in a tool.

use std::rc::Rc;

use ruff_python_ast::{AnyNodeRef, ArgOrKeyword, ExprCall, ExprDict, StringFlags};
use ruff_text_size::{Ranged, TextRange};
use serde_json::Value as Json;

use super::{
    module::{Module, bytes},
    sequence::Sequence,
    spelling::{entry, is_snake_case_field, literal, snake_case_field},
};
use crate::document::edit::Splice;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Dict,
    List,
    Call,
}

pub(super) struct Member {
    /// It is `None` for an item of a list, a positional argument, a spread and a computed key.
    pub(super) key: Option<(String, TextRange)>,
    pub(super) value: TextRange,
    is_spread: bool,
    /// The whole member, as far as its node reaches.
    range: TextRange,
}

pub(super) struct Container {
    pub(super) module: Rc<Module>,
    pub(super) form: Form,
    pub(super) brackets: TextRange,
    pub(super) members: Vec<Member>,
    pub(super) quote: char,
    /// Whether the protocol's fields are spelt as in `read_only_hint`.
    pub(super) has_snake_case: bool,
}

impl Container {
    pub(super) fn of(module: &Rc<Module>, node: AnyNodeRef<'_>) -> Option<Self> {
        let mut quote = module.style.quote();
        let (form, brackets, members) = match node {
            AnyNodeRef::ExprDict(dict) => {
                let first_key = dict.iter_keys().flatten().find_map(|key| key.as_string_literal_expr());
                quote =
                    first_key.map_or(quote, |key| key.value.first_literal_flags().quote_style().as_char());
                (Form::Dict, dict.range, entries(dict))
            }
            AnyNodeRef::ExprCall(call) => (Form::Call, call.arguments.range, arguments(call)),
            AnyNodeRef::ExprList(list) => {
                let items = list.iter().map(|item| Member {
                    key: None,
                    value: item.range(),
                    is_spread: item.is_starred_expr(),
                    range: item.range(),
                });
                (Form::List, list.range, items.collect())
            }
            _ => return None,
        };
        let has_snake_case = members.iter().filter_map(Member::name).any(is_snake_case_field);
        Some(Self { module: Rc::clone(module), form, brackets, members, quote, has_snake_case })
    }

    /// The index of the one member that has this key.
    pub(super) fn position(&self, key: &str) -> Option<usize> {
        let mut indexes = (0..self.members.len()).filter(|&index| self.members[index].has_key(key));
        indexes.next().filter(|_| indexes.next().is_none())
    }

    pub(super) fn has_key(&self, key: &str) -> bool {
        self.members.iter().any(|member| member.has_key(key))
    }

    pub(super) fn has_spread(&self) -> bool {
        self.members.iter().any(|member| member.is_spread)
    }

    /// A key as this container spells it, without quotes. A keyword argument must be a plain name.
    pub(super) fn spelt<'k>(&self, key: &'k str) -> Option<&'k str> {
        let is_name = key.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_')
            && !["", "else", "if", "not"].contains(&key);
        let key = if self.has_snake_case { snake_case_field(key) } else { key };
        (self.form == Form::Dict || is_name).then_some(key)
    }

    pub(super) fn member_text(&self, key: &str, value: &Json) -> Option<String> {
        match self.form {
            Form::Dict => Some(entry(self.spelt(key)?, value, self.quote)),
            Form::Call => Some(format!("{}={}", self.spelt(key)?, literal(value, self.quote))),
            Form::List => None,
        }
    }
}

impl Member {
    fn name(&self) -> Option<&str> {
        self.key.as_ref().map(|(name, _)| name.as_str())
    }

    fn has_key(&self, key: &str) -> bool {
        self.name().is_some_and(|name| name == key || name == snake_case_field(key))
    }
}

fn entries(dict: &ExprDict) -> Vec<Member> {
    let members = dict.iter().map(|item| {
        let key = item.key.as_ref().and_then(|key| key.as_string_literal_expr());
        Member {
            key: key.map(|key| (key.value.to_string(), key.range)),
            value: item.value.range(),
            is_spread: item.key.is_none(),
            range: item.range(),
        }
    });
    members.collect()
}

fn arguments(call: &ExprCall) -> Vec<Member> {
    let members = call.arguments.iter_source_order().map(|argument| {
        let (key, is_spread) = match argument {
            ArgOrKeyword::Arg(value) => (None, value.is_starred_expr()),
            ArgOrKeyword::Keyword(keyword) => (keyword.arg.as_ref(), keyword.arg.is_none()),
        };
        let key = key.map(|name| (name.to_string(), name.range));
        Member { key, value: argument.value().range(), is_spread, range: argument.range() }
    });
    members.collect()
}

/// The members that one fix removes from a container and adds to it.
pub(super) struct Changes {
    pub(super) container: Container,
    pub(super) removed: Vec<usize>,
    /// The index of the member that each goes before, and its text.
    pub(super) added: Vec<(usize, String)>,
}

impl Changes {
    pub(super) fn splices(&self) -> Option<Vec<Splice>> {
        let Container { module, brackets, members, .. } = &self.container;
        let sequence =
            Sequence::new(module, bytes(brackets), members.iter().map(|member| member.range.end()));
        let (mut removed, mut added) = (self.removed.clone(), self.added.clone());
        removed.sort_unstable();
        removed.dedup();
        added.sort_by_key(|(index, _)| *index);
        let mut splices = sequence.remove(&removed)?;
        for group in added.chunk_by(|(a, _), (b, _)| a == b) {
            // A new member is inserted after an existing one, so the same fix must not remove that one.
            let kept_before = (0..group[0].0).rfind(|index| !removed.contains(index));
            if kept_before.is_none() && removed.first() == Some(&0) {
                return None;
            }
            let texts: Vec<String> = group.iter().map(|(_, text)| text.clone()).collect();
            splices.extend(sequence.insert(kept_before.map_or(0, |index| index + 1), &texts));
        }
        Some(splices)
    }
}
