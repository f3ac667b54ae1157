//! Renders a JSON Schema as nested lists of parameters. A `$ref` becomes a link to a definition that is
//! rendered once, so a cycle is never expanded.

use indexmap::{IndexMap, IndexSet};
use maud::{Markup, PreEscaped, html};
use rustc_hash::FxHashSet;

use super::{
    ServerPage,
    links::Link,
    schema_content::Content,
    token_split::{self, DEFINITION_KEYWORDS},
};
use crate::{
    document::{Node, NodeId, pointer::pointer_to},
    model::{Schema, Tool, unknown::INPUT_SCHEMA},
    text::display::{counted, printable, thousands},
};

/// A schema that is nested deeper than this is shown as JSON.
const MAX_DEPTH: usize = 16;

/// Renders the schemas of one tool, and collects the local definitions that they refer to.
pub(super) struct Outline<'p, 'a> {
    page: &'p ServerPage<'p>,
    tool: Tool<'a>,
    definitions: IndexMap<NodeId, (&'a str, Schema<'a>)>,
}

impl<'p, 'a> Outline<'p, 'a> {
    pub(super) fn new(page: &'p ServerPage<'p>, tool: Tool<'a>) -> Self {
        Self { page, tool, definitions: IndexMap::new() }
    }

    /// Renders the tool's input schema. `tokens` has a count for each of the schema's own properties.
    pub(super) fn input(&mut self, root: Schema<'a>, tokens: &[usize]) -> Markup {
        let content = Content::of(root);
        let properties_pointer = pointer_to(INPUT_SCHEMA, "properties");
        let mut rows: Vec<Markup> = Vec::new();
        for (index, &(name, schema)) in content.properties.iter().enumerate() {
            let remarks = html! {
                @if content.required.contains(name) { " " em { "required" } }
                @if let Some(location) = self.location(index) { " " small { "in " (location) } }
                @if self.tool.hides(&pointer_to(&properties_pointer, name)) { " " small { "not fully known" } }
                @if let Some(&count) = tokens.get(index) { span.tokens { (thousands(count)) } }
            };
            rows.push(self.row(html! { b { (self.page.safe(name)) } }, schema, remarks, 1));
        }
        rows.extend(self.other_rows(&content, 1));
        html! {
            (self.root_type(root))
            (self.text_and_keywords(&content))
            @if !rows.is_empty() { ul.parameters { @for row in rows { (row) } } }
        }
    }

    pub(super) fn output(&mut self, root: Schema<'a>) -> Markup {
        html! { (self.root_type(root)) (self.body(root, 0)) }
    }

    /// Renders an OpenAPI component, which all the tools that refer to it share.
    pub(super) fn component(&mut self, name: &str, schema: Schema<'a>) -> Markup {
        self.definition(&self.page.links.component(&self.page.safe(name)), name, schema)
    }

    /// Renders the tool's own `$defs`, used or not, and whatever else its references point at.
    pub(super) fn local_definitions(&mut self) -> Markup {
        let mut rendered: Vec<Markup> = Vec::new();
        // Rendering a definition can add further ones.
        while let Some((_, &(name, schema))) = self.definitions.get_index(rendered.len()) {
            rendered.push(self.definition(&self.local_link(rendered.len()), name, schema));
        }
        html! {
            @if !rendered.is_empty() {
                details.local-definitions {
                    summary { (counted(rendered.len(), "definition")) }
                    @for definition in rendered { (definition) }
                }
            }
        }
    }

    fn definition(&mut self, link: &Link, name: &str, schema: Schema<'a>) -> Markup {
        html! {
            div.schema id=(link.id()) {
                p {
                    b { (self.page.safe(name)) } " " span.type { (self.type_of(schema)) } " "
                    small { (counted(token_split::of_entry(name, schema.node), "token")) }
                }
                (self.body(schema, 0))
            }
        }
    }

    /// Renders the type of an input or output schema, unless it is a plain object. Also takes in its `$defs`.
    fn root_type(&mut self, root: Schema<'a>) -> Markup {
        for (name, node) in DEFINITION_KEYWORDS.iter().flat_map(|keyword| root.node.entries_at(keyword)) {
            self.definitions.entry(node.id()).or_insert((name, root.with_node(node)));
        }
        let kind = self.type_of(root);
        let is_plain = kind.0.is_empty() || kind.0.eq_ignore_ascii_case("object");
        html! { @if !is_plain { p { span.type { (kind) } } } }
    }

    /// Where an operation sends one of its arguments, such as `query`.
    fn location(&self, index: usize) -> Option<String> {
        match self.tool.operation()?.arguments.get(index)? {
            Some(parameter) => Some(self.page.safe(self.tool.server.node(*parameter).str_at("in")?)),
            None => Some("body".to_owned()),
        }
    }

    fn row(&mut self, label: Markup, schema: Schema<'a>, remarks: Markup, depth: usize) -> Markup {
        html! {
            li {
                p { (label) " " span.type { (self.type_of(schema)) } (remarks) }
                (self.body(schema, depth))
            }
        }
    }

    fn other_rows(&mut self, content: &Content<'a>, depth: usize) -> Vec<Markup> {
        let rows = content.others.iter().map(|(label, schema)| {
            self.row(html! { i { (self.page.safe(label.trim_end())) } }, *schema, html! {}, depth)
        });
        rows.collect()
    }

    /// Renders all that a schema says, except for its type. Its parameters start open only at depth 0.
    fn body(&mut self, schema: Schema<'a>, depth: usize) -> Markup {
        if depth > MAX_DEPTH {
            return html! { pre { (self.page.safe(&schema.node.to_json())) } };
        }
        let content = Content::of(schema);
        let mut rows: Vec<Markup> = Vec::new();
        for &(name, property) in &content.properties {
            let remarks = html! { @if content.required.contains(name) { " " em { "required" } } };
            rows.push(self.row(html! { b { (self.page.safe(name)) } }, property, remarks, depth + 1));
        }
        rows.extend(self.other_rows(&content, depth + 1));
        let noun = if content.others.is_empty() { "field" } else { "part" };
        html! {
            (self.text_and_keywords(&content))
            @if !rows.is_empty() {
                details open[depth == 0] {
                    summary { (counted(rows.len(), noun)) }
                    ul.parameters { @for row in rows { (row) } }
                }
            }
        }
    }

    fn text_and_keywords(&self, content: &Content<'a>) -> Markup {
        let declared: FxHashSet<&str> = content.properties.iter().map(|&(name, _)| name).collect();
        let undeclared: Vec<&&str> =
            content.required.iter().filter(|name| !declared.contains(*name)).collect();
        html! {
            @for text in &content.descriptions { (description(self.page, text)) }
            (keywords(self.page, content.keywords.iter().copied()))
            @if !undeclared.is_empty() {
                p.keywords { span { "required" @for name in undeclared { " " code { (self.page.safe(name)) } } } }
            }
        }
    }

    /// Renders a type such as "array of string or null". It is empty if the schema names no type.
    fn type_of(&mut self, schema: Schema<'a>) -> Markup {
        if !schema.node.is_object() {
            return html! { code { (self.page.safe(&schema.node.to_json())) } };
        }
        let items = schema.node.get("items").filter(|items| items.is_object());
        let item_type = items.map(|items| self.type_of(schema.with_node(items))).unwrap_or_default();
        let has_item_type = !item_type.0.is_empty();
        let is_array = |name: &str| name.eq_ignore_ascii_case("array");
        let mut own: Vec<Markup> = Vec::new();
        // One spelling of each type is enough, and more would repeat the items' type at every level.
        let mut seen: FxHashSet<String> = FxHashSet::default();
        for name in schema.own_types().filter(|name| seen.insert(name.to_lowercase())) {
            own.push(
                html! { (self.page.safe(name)) @if has_item_type && is_array(name) { " of " (item_type) } },
            );
        }
        if has_item_type && !schema.own_types().any(is_array) {
            own.push(html! { "items of " (item_type) });
        }
        let mut all: Vec<Markup> = vec![joined(own, " or "), self.reference(schema)];
        for (keyword, separator) in [("anyOf", " or "), ("oneOf", " or "), ("allOf", " and ")] {
            let branches = schema.node.items_at(keyword).map(|node| self.type_of(schema.with_node(node)));
            all.push(joined(branches.collect(), separator));
        }
        joined(all, ", ")
    }

    /// Renders the schema's `$ref` as a link to its definition.
    fn reference(&mut self, schema: Schema<'a>) -> Markup {
        let Some(written) = schema.node.str_at("$ref") else { return html! {} };
        let (name, link) = if let Some((_, name)) = schema.shared_target() {
            (name, self.page.links.component(&self.page.safe(name)))
        } else if let Some(target) = schema.target() {
            let name = written.rsplit('/').next().unwrap_or(written);
            let entry = self.definitions.entry(target.node.id());
            let index = entry.index();
            entry.or_insert((name, target));
            (name, self.local_link(index))
        } else {
            return html! { "unresolved " code { (self.page.safe(written)) } };
        };
        html! { a.ref href=(link) { (self.page.safe(name)) } }
    }

    fn local_link(&self, index: usize) -> Link {
        self.page.links.tool(self.tool).with("schema", &index.to_string())
    }
}

/// Joins the distinct parts that are not empty.
fn joined(parts: Vec<Markup>, separator: &str) -> Markup {
    let distinct: IndexSet<String> = parts.into_iter().map(Markup::into_string).collect();
    let distinct: Vec<String> = distinct.into_iter().filter(|part| !part.is_empty()).collect();
    PreEscaped(distinct.join(separator))
}

/// Renders prose with its line breaks.
pub(super) fn description(page: &ServerPage<'_>, text: &str) -> Markup {
    let text = page.report.mask.apply(text).replace('\t', "    ");
    // The first line of a docstring is not indented, but the others are.
    let (first, rest) = text.trim().split_once('\n').unwrap_or((text.trim(), ""));
    html! {
        p.text {
            (printable(first.trim_end()))
            @for line in textwrap::dedent(rest).lines() { "\n" (printable(line)) }
        }
    }
}

/// Renders each key with its value as JSON, or with each of its values if it is an `enum`.
pub(super) fn keywords<'a>(
    page: &ServerPage<'_>,
    entries: impl Iterator<Item = (&'a str, Node<'a>)>,
) -> Markup {
    let entries: Vec<(&str, Node<'_>)> = entries.collect();
    let json = |value: Node<'_>| html! { " " code { (page.safe(&value.to_json())) } };
    html! {
        @if !entries.is_empty() {
            p.keywords {
                @for (key, value) in entries {
                    span {
                        (page.safe(key))
                        @if key == "enum" && value.items().len() > 0 {
                            @for item in value.items() { (json(item)) }
                        } @else {
                            (json(value))
                        }
                    }
                    " "
                }
            }
        }
    }
}
