//! Edits the parts of a tool that are written as dicts, lists or keyword arguments.

use std::rc::Rc;

use ruff_python_ast::{AnyNodeRef, Expr};
use ruff_text_size::{Ranged, TextRange};
use serde_json::Value as Json;

use super::{
    container::{Changes, Container, Form},
    draft::Draft,
    fields::as_field_call,
    lines::has_comment,
    module::{Module, item_at},
    spelling::{is_camel_case_field, literal, string},
};
use crate::{
    document::Node,
    text::display::{code, listed},
};

/// The arguments of `Field` that go into the schema under their own names.
const FIELD_KEYWORDS: [&str; 2] = ["description", "title"];

impl Draft<'_> {
    pub(super) fn replace_value(&mut self, node: Node<'_>, value: &Json) -> Option<()> {
        let (module, range) = self.project.locate(node)?;
        let written = value_at(&module, range).filter(|written| spells(written, node))?;
        let old_text = module.parsed.text(written.range());
        if has_comment(old_text) || self.is_from_elsewhere(node, &module, written.range()) {
            return None;
        }
        let quote = old_text.chars().next().filter(|first| "\"'".contains(*first));
        self.replace(&module, written, literal(value, quote.unwrap_or(module.style.quote())));
        self.summarise_hints(node.key().map(|key| (key, value)));
        Some(())
    }

    pub(super) fn rename_member(&mut self, node: Node<'_>, key: &str) -> Option<()> {
        let is_field_keyword = FIELD_KEYWORDS.contains(&key);
        let (container, index) =
            self.member(node).or_else(|| self.field_argument(node).filter(|_| is_field_keyword))?;
        let (_, old) = container.members[index].key.as_ref().filter(|_| !container.has_key(key))?;
        let key = container.spelt(key)?;
        let new = if container.form == Form::Dict { string(key, container.quote) } else { key.to_owned() };
        self.replace(&container.module, old, new);
        Some(())
    }

    pub(super) fn remove_member(&mut self, node: Node<'_>) -> Option<()> {
        let (container, index) = self.member(node)?;
        // A `**spread` may have the same key, and its value would apply once this member is removed.
        if container.has_spread() {
            return None;
        }
        self.changes_to(container).removed.push(index);
        Some(())
    }

    pub(super) fn add_member(&mut self, object: Node<'_>, key: &str, value: &Json) -> Option<()> {
        let mut container = self.container(object).filter(|container| !container.has_key(key))?;
        if container.members.is_empty() && container.form == Form::Call {
            container.has_snake_case = self.uses_snake_case(&container.module);
        }
        // By convention `type` is the first keyword of a schema, and `enum` or `properties` comes right after it.
        let index = match (key, container.position("type")) {
            ("type", _) if container.form == Form::Dict => 0,
            ("enum" | "properties", Some(index)) => index + 1,
            _ => container.members.len(),
        };
        let text = container.member_text(key, value)?;
        self.changes_to(container).added.push((index, text));
        self.summarise_hints([(key, value)]);
        Some(())
    }

    pub(super) fn push_item(&mut self, list: Node<'_>, item: &Json) -> Option<()> {
        let container = self.container(list).filter(|container| container.form == Form::List)?;
        let added = (container.members.len(), literal(item, container.quote));
        self.changes_to(container).added.push(added);
        Some(())
    }

    /// Names the hints among these members in the summary, with Python's values.
    pub(super) fn summarise_hints<'v>(&mut self, members: impl IntoIterator<Item = (&'v str, &'v Json)>) {
        let hints = members.into_iter().filter(|(key, value)| is_camel_case_field(key) && value.is_boolean());
        let hints: Vec<String> =
            hints.map(|(key, value)| code(&format!("{key}={}", literal(value, '"')))).collect();
        if !hints.is_empty() {
            let start = self.summary.take().map_or("Set".to_owned(), |earlier| earlier + " and");
            self.summary = Some(format!("{start} {}", listed(hints.into_iter())));
        }
    }

    pub(super) fn changes_to(&mut self, container: Container) -> &mut Changes {
        let is_same = |changes: &Changes| {
            Rc::ptr_eq(&changes.container.module, &container.module)
                && changes.container.brackets == container.brackets
        };
        let index = self.containers.iter().position(is_same).unwrap_or_else(|| {
            self.containers.push(Changes { container, removed: Vec::new(), added: Vec::new() });
            self.containers.len() - 1
        });
        &mut self.containers[index]
    }

    /// Whether the value is neither written in place nor a constant. It may be the argument of a helper,
    /// and `holders` cannot tell what else uses such a value.
    fn is_from_elsewhere(&self, node: Node<'_>, module: &Module, written: TextRange) -> bool {
        let is_in_place =
            self.member(node).is_some_and(|(container, index)| container.members[index].value == written);
        let is_own_default = node.key() == Some("default")
            && node
                .parent()
                .and_then(|parameter| self.project.locate(parameter))
                .is_some_and(|(home, range)| std::ptr::eq(&*home, module) && range.contains_range(written));
        let parent = module.path_to(written).into_iter().rfind(|parent| parent.range() != written);
        let is_constant = parent.is_some_and(|parent| parent.is_stmt_assign() || parent.is_stmt_ann_assign());
        !(is_in_place || is_own_default || is_constant)
    }

    /// The container in which a node is written as a member, and its index there.
    fn member(&self, node: Node<'_>) -> Option<(Container, usize)> {
        let parent = node.parent()?;
        let container = self.container(parent)?;
        let index = if parent.is_array() {
            let is_item_for_item = !container.has_spread() && container.members.len() == parent.items().len();
            parent.items().position(|item| item.id() == node.id()).filter(|_| is_item_for_item)?
        } else {
            container.position(node.key()?)?
        };
        Some((container, index))
    }

    /// Like `member`, for a keyword that Pydantic does not know, and so copies from `Field` into the schema.
    fn field_argument(&self, node: Node<'_>) -> Option<(Container, usize)> {
        let (module, range) = self.project.locate(node)?;
        let call = module.path_to(range).into_iter().rfind(|node| node.is_expr_call())?;
        as_field_call(&module, module.expression_at(call.range())?)?;
        let container = Container::of(&module, call)?;
        let index = container.position(node.key()?)?;
        Some((container, index))
    }

    fn container(&self, node: Node<'_>) -> Option<Container> {
        if node.id() == self.request.tool.node().id() {
            return self.registration();
        }
        let (module, range) = self.project.locate(node)?;
        let written = value_at(&module, range)?;
        if is_container(&module, written) {
            let container = Container::of(&module, written.into())?;
            return Some(container).filter(|container| (container.form == Form::List) == node.is_array());
        }
        // An object that comes from a constant or a function is found by a member that is written in it.
        node.entries().find_map(|(key, member)| {
            let (module, range) = self.project.locate(member)?;
            let dict = module
                .path_to(range)
                .into_iter()
                .rfind(|node| node.is_expr_dict() && node.range() != range)?;
            let container = Container::of(&module, dict)?;
            let own = &container.members[container.position(key)?];
            let is_member = own.value == range || own.key.as_ref()?.1.start() == range.start();
            let is_whole = container.members.len() == node.entries().len() && !container.has_spread();
            (is_member && is_whole).then_some(container)
        })
    }
}

/// The value at a node's range. For an object that is a member of another, the range starts at its key.
fn value_at(module: &Module, range: TextRange) -> Option<&Expr> {
    let path = module.path_to(range);
    match path.iter().rfind(|node| node.range() != range || node.is_keyword())? {
        AnyNodeRef::Keyword(keyword) => Some(&keyword.value),
        AnyNodeRef::ExprDict(dict) => Some(&item_at(&dict.items, range)?.value),
        _ => module.expression_at(range),
    }
}

fn is_container(module: &Module, expression: &Expr) -> bool {
    match expression {
        Expr::Dict(_) | Expr::List(_) => true,
        Expr::Call(call) => ["builtins.dict", "mcp.types.ToolAnnotations"]
            .iter()
            .any(|path| module.names.is(&call.func, path)),
        _ => false,
    }
}

/// Whether the expression is a literal for the node's value, and not code that a library made the value of.
fn spells(expression: &Expr, node: Node<'_>) -> bool {
    match expression {
        Expr::StringLiteral(string) => node.as_str() == Some(string.value.to_str()),
        Expr::NumberLiteral(_) => node.as_f64().is_some(),
        Expr::UnaryOp(signed) => signed.operand.is_number_literal_expr() && node.as_f64().is_some(),
        Expr::BooleanLiteral(flag) => node.to_json() == flag.value.to_string(),
        Expr::NoneLiteral(_) => node.to_json() == "null",
        Expr::List(list) => {
            node.is_array()
                && list.len() == node.items().len()
                && list.iter().zip(node.items()).all(|(written, item)| spells(written, item))
        }
        Expr::Dict(dict) => {
            node.is_object()
                && dict.len() == node.entries().len()
                && dict.iter_values().zip(node.entries()).all(|(written, (_, value))| spells(written, value))
        }
        _ => false,
    }
}
