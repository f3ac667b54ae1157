//! Measures an input schema in the ways that clients bound it.

use std::ops::AddAssign;

use rustc_hash::FxHashSet;

use crate::{
    document::{Kind, Node, NodeId},
    model::{
        Schema,
        subschemas::{Holds, held, holds},
    },
    rules::Limit,
};

#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    /// As compact JSON, with only the keywords that pass the client's filter.
    pub(super) bytes: usize,
    pub(super) properties: usize,
    pub(super) enum_values: usize,
    /// Of the names of properties and definitions, and of `enum` and `const` values.
    pub(super) characters: usize,
}

impl AddAssign for Size {
    fn add_assign(&mut self, other: Self) {
        self.bytes += other.bytes;
        self.properties += other.properties;
        self.enum_values += other.enum_values;
        self.characters += other.characters;
    }
}

impl Size {
    /// With the definitions that are in use, since clients prune the others.
    pub(super) fn of_input(root: Schema<'_>, filter: Option<&Limit>) -> Self {
        let mut references: Vec<Node<'_>> = Vec::new();
        let mut size = measure(root.node, filter, &mut references);
        let mut reached: FxHashSet<NodeId> = FxHashSet::default();
        while let Some(holder) = references.pop().filter(|_| !root.has_shared_definitions()) {
            let Some(target) = root.with_node(holder).target() else { continue };
            let is_table = |node: Node<'_>| matches!(node.key(), Some("$defs" | "definitions"));
            let mut entries = target.node.ancestors().zip(target.node.ancestors().skip(1));
            if let Some((entry, _)) = entries.find(|&(_, table)| is_table(table))
                && reached.insert(entry.id())
            {
                size += Self::of_name(entry.key().unwrap_or_default());
                size += measure(entry, filter, &mut references);
            }
        }
        size
    }

    pub(super) fn of_definition(name: &str, schema: Node<'_>, filter: Option<&Limit>) -> Self {
        let mut size = Self::of_name(name);
        size += measure(schema, filter, &mut Vec::new());
        size
    }

    /// A key, with its quotes, its colon and a comma.
    fn of_name(name: &str) -> Self {
        Self { bytes: string_bytes(name) + 2, characters: name.chars().count(), ..Self::default() }
    }
}

/// Leaves out the tables of definitions, and collects the schemas that have a `$ref`.
fn measure<'a>(schema: Node<'a>, filter: Option<&Limit>, references: &mut Vec<Node<'a>>) -> Size {
    if !schema.is_object() {
        return Size { bytes: json_bytes(schema), ..Size::default() };
    }
    let mut size = Size { bytes: 1, ..Size::default() };
    for (keyword, value) in
        schema.entries().filter(|(keyword, _)| !matches!(*keyword, "$defs" | "definitions"))
    {
        let mut part = Size { bytes: keyword.len() + 4, ..Size::default() };
        match holds(keyword).filter(|_| value.scalar().is_none()) {
            None => part.bytes += json_bytes(value),
            Some(Holds::Schemas) => part.bytes += value.items().len() + usize::from(value.is_array()),
            Some(Holds::NamedSchemas) => {
                part.bytes += 1 + usize::from(value.entries().len() == 0);
                value.entries().for_each(|(name, _)| part += Size::of_name(name));
            }
        }
        held(keyword, value).for_each(|(_, node)| part += measure(node, filter, references));
        let characters = |value: Node<'_>| value.as_str().map_or(0, |text| text.chars().count());
        match keyword {
            "$ref" => references.push(schema),
            "properties" => part.properties += value.entries().len(),
            "const" => part.characters += characters(value),
            "enum" => {
                part.enum_values += value.items().len();
                part.characters += value.items().map(characters).sum::<usize>();
            }
            _ => {}
        }
        if filter.is_some_and(|filter| filter.refuses(keyword)) {
            part.bytes = 0;
        }
        size += part;
    }
    size.bytes = size.bytes.max(2);
    size
}

fn json_bytes(node: Node<'_>) -> usize {
    match node.kind() {
        Kind::String => string_bytes(node.as_str().unwrap_or_default()),
        Kind::Array => (1 + node.items().map(|item| json_bytes(item) + 1).sum::<usize>()).max(2),
        _ => node.scalar().map_or_else(|| node.to_json().len(), str::len),
    }
}

fn string_bytes(text: &str) -> usize {
    2 + text.len() + text.bytes().filter(|&byte| (byte < b' ') | (byte == b'"') | (byte == b'\\')).count()
}
