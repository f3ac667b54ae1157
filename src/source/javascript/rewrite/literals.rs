//! Makes the edits to a tool or a schema that is written as object and array literals.

use indexmap::IndexMap;
use oxc_ast::AstKind;
use rustc_hash::FxHashSet;
use serde_json::{Value as Json, json};

use super::{Splices, codebase::Codebase, declared_types, members, outline::Syntax, spelling::Style, zod};
use crate::{
    document::{Node, edit::Action},
    source::Span,
};

/// The edits of one fix. Those to the members of one literal are made together, since they share commas.
pub(super) struct LiteralEdits<'c, 'a> {
    codebase: &'c Codebase<'a>,
    splices: Splices,
    containers: IndexMap<Span, Container<'a>>,
}

struct Container<'a> {
    literal: Syntax<'a>,
    /// The indexes of the members to remove.
    removed: FxHashSet<u32>,
    /// The new members, each with its key if the literal is an object.
    added: Vec<(Option<String>, Json)>,
}

impl<'c, 'a> LiteralEdits<'c, 'a> {
    pub(super) fn new(codebase: &'c Codebase<'a>) -> Self {
        Self { codebase, splices: Splices::new(), containers: IndexMap::new() }
    }

    /// Returns `None` if the node is not written as a literal.
    pub(super) fn add(&mut self, node: Node<'_>, action: &Action) -> Option<()> {
        match action {
            Action::Replace(value) => {
                let member = self.member_of(node)?;
                let old = member.value().unwrap_or(member.without_casts());
                let style = Style::near(old);
                self.splices.push((is_plain_data(old).then(|| old.span())?, style.value(value)));
            }
            Action::Rename(key) => {
                let property = self.member_of(node)?;
                let old = property.children().next()?;
                let mut new = Style::near(property.parent()?).key(key);
                if property.kind().as_object_property()?.shorthand {
                    new = format!("{new}: {}", old.text());
                }
                self.splices.push((old.span(), new));
            }
            Action::Remove => {
                let member = self.member_of(node).filter(|member| is_plain_data(*member))?;
                self.container(member.parent()?).removed.insert(member.index);
            }
            Action::Add(key, value) => self.add_entry(node, key, value.clone())?,
            Action::Push(Some(key), item) => self.add_entry(node, key, json!([item]))?,
            Action::Push(None, item) => {
                let array = self.codebase.syntax_of(node).filter(|array| array.is_array())?;
                self.container(array).added.push((None, item.clone()));
            }
            Action::Splice(_) => return None,
        }
        Some(())
    }

    pub(super) fn into_splices(mut self) -> Option<Splices> {
        for container in self.containers.values() {
            self.splices.extend(container.splices()?);
        }
        self.splices.sort_by_key(|(place, _)| (place.file, place.start, place.end));
        let are_apart = self.splices.is_sorted_by(|(a, _), (b, _)| a.file != b.file || a.end <= b.start);
        are_apart.then_some(self.splices)
    }

    fn add_entry(&mut self, node: Node<'_>, key: &str, value: Json) -> Option<()> {
        let object = self.object_of(node)?;
        // The key may be there with a value such as `undefined`.
        if object.property(key).is_some() || !declared_types::allow_key(self.codebase, object, key) {
            return None;
        }
        self.container(object).added.push((Some(key.to_owned()), value));
        Some(())
    }

    fn container(&mut self, literal: Syntax<'a>) -> &mut Container<'a> {
        let new = || Container { literal, removed: FxHashSet::default(), added: Vec::new() };
        self.containers.entry(literal.span()).or_insert_with(new)
    }

    /// The property or the item in which the node is written.
    fn member_of(&self, node: Node<'_>) -> Option<Syntax<'a>> {
        self.member_around(node).or_else(|| self.object_of(node.parent()?)?.property(node.key()?))
    }

    /// Returns `None` if the node's value is written elsewhere, as it is for a shorthand property.
    fn member_around(&self, node: Node<'_>) -> Option<Syntax<'a>> {
        let syntax = self.codebase.syntax_of(node)?;
        let Some(key) = node.key() else {
            let array = self.codebase.syntax_of(node.parent()?).filter(|array| array.is_array());
            return Some(syntax.with_casts()).filter(|item| item.parent() == array);
        };
        // An object's place may be its key, or reach from its key to its end.
        let property = if syntax.key().is_some() { syntax } else { syntax.consumer()? };
        (property.key() == Some(key)).then_some(property)
    }

    fn object_of(&self, node: Node<'_>) -> Option<Syntax<'a>> {
        let syntax = self.codebase.syntax_of(node)?;
        let in_place =
            if syntax.is_object() { Some(syntax) } else { self.member_around(node).and_then(Syntax::value) };
        if let Some(object) = in_place.filter(|value| value.is_object()) {
            return Some(object);
        }
        if zod::is_zod(self.codebase, node) {
            return None;
        }
        // The object is in a constant, or a function returns it. It is found through the place of a member.
        node.entries().filter_map(|(_, value)| self.member_around(value)?.parent()).last()
    }
}

impl Container<'_> {
    fn splices(&self) -> Option<Splices> {
        let is_removed = |member: Syntax<'_>| self.removed.contains(&member.index);
        let mut splices = members::remove(self.literal, is_removed)?;
        if self.added.is_empty() {
            return Some(splices);
        }
        let style = Style::near(self.literal);
        let text_of = |(key, value): &(Option<String>, Json)| match key {
            Some(key) => style.entry(key, value),
            None => style.value(value),
        };
        let texts: Vec<String> = self.added.iter().map(text_of).collect();
        let adds = |wanted: &str| self.added.iter().any(|(key, _)| key.as_deref() == Some(wanted));
        let kept: Vec<Syntax<'_>> = self.literal.children().filter(|member| !is_removed(*member)).collect();
        // By convention `type` comes first, and `enum` or `properties` right after it.
        let type_property = kept.iter().find(|member| member.key() == Some("type"));
        splices.extend(match (kept.first(), kept.last()) {
            (Some(&first), _) if adds("type") => members::insert_before(first, None, &texts),
            (_, Some(last)) => {
                let previous = type_property.filter(|_| adds("enum") || adds("properties")).unwrap_or(last);
                members::insert_after(*previous, &texts)
            }
            _ if self.removed.is_empty() => members::fill(self.literal, &texts),
            _ => return None,
        });
        Some(splices)
    }
}

/// Whether the code has no comment, and no name or call whose effect would be lost with it.
pub(super) fn is_plain_data(code: Syntax<'_>) -> bool {
    let is_active = |node: Syntax<'_>| match node.kind() {
        AstKind::IdentifierReference(_) => !node.is_in_type(),
        AstKind::ThisExpression(_) | AstKind::CallExpression(_) => true,
        _ => false,
    };
    !code.outline.has_comment_in(code.range()) && !code.descendants().any(is_active)
}
