//! Finds what makes FastMCP refuse a whole document. FastMCP reads all of it, so unchosen operations count too.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::fields::{Model, Presence, Shape, Version, lax_flag, lax_number};
use crate::{
    document::{Kind, Node, NodeId},
    load::openapi::paths::METHODS,
    model::{ConversionFault, Effect, Owner, reference, subschemas::subschemas},
    text::display::{clip, code, thousands},
};

const MAX_VALUE_CHARACTERS: usize = 40;

/// A value that does not have the shape of its field, or an object that lacks the field.
struct Mismatch<'a> {
    node: Node<'a>,
    model: Model,
    field: &'static str,
    /// `None` if the field is missing.
    expected: Option<Shape>,
}

struct Validation<'a> {
    version: Version,
    mismatches: Vec<Mismatch<'a>>,
}

fn refusal(node: Node<'_>, path: String, message: String, help: &'static str) -> ConversionFault {
    ConversionFault { effect: Effect::Refusal, node: node.id(), owner: Owner::Server, path, message, help }
}

fn and_others(count: usize) -> String {
    if count > 1 { format!(" (and {} more like it)", thousands(count - 1)) } else { String::new() }
}

pub(super) fn of_swagger(version: Node<'_>) -> ConversionFault {
    let message = "FastMCP does not read OpenAPI 2.0: it refuses a body or form parameter, and loses the types of \
                   all others";
    let help = "Convert the document to OpenAPI 3.0, for example with `swagger2openapi`.";
    refusal(version, "version".to_owned(), message.to_owned(), help)
}

/// One refusal for each field that is wrong, however often it is wrong.
pub(super) fn of_fields(document: Node<'_>, version: Version) -> Vec<ConversionFault> {
    let mut validation = Validation { version, mismatches: Vec::new() };
    validation.check_object(document, Model::Document);
    let mut groups: IndexMap<(Model, &str), Vec<Mismatch<'_>>> = IndexMap::new();
    for mismatch in validation.mismatches {
        groups.entry((mismatch.model, mismatch.field)).or_default().push(mismatch);
    }
    let of_group = |group: Vec<Mismatch<'_>>| {
        let first = &group[0];
        let (cause, help) = first.explain();
        let message =
            format!("FastMCP refuses the whole document, because {cause}{}", and_others(group.len()));
        refusal(first.node, format!("{:?}.{}", first.model, first.field), message, help)
    };
    groups.into_values().map(of_group).collect()
}

pub(super) fn is_valid_schema(schema: Node<'_>, version: Version) -> bool {
    let mut validation = Validation { version, mismatches: Vec::new() };
    validation.check_object(schema, Model::Schema);
    validation.mismatches.is_empty()
}

impl<'a> Validation<'a> {
    fn check_object(&mut self, object: Node<'a>, model: Model) {
        for &(field, shape, presence) in model.fields(self.version) {
            match object.get(field) {
                None if presence == Presence::Required => {
                    self.mismatches.push(Mismatch { node: object, model, field, expected: None });
                }
                Some(value) if value.kind() != Kind::Null || presence != Presence::Optional => {
                    self.check(value, shape, model, field);
                }
                _ => {}
            }
        }
    }

    fn check(&mut self, node: Node<'a>, shape: Shape, model: Model, field: &'static str) {
        // `of_outside_references` reports these, and bundling the document repairs them.
        if outside_reference(node).is_some() {
            return;
        }
        let fits = match shape {
            Shape::Any => true,
            Shape::Text => node.kind() == Kind::String,
            Shape::Flag => lax_flag(node).is_some(),
            Shape::Number => lax_number(node).is_some(),
            Shape::Positive => lax_number(node).is_some_and(|number| number > 0.0),
            Shape::Count => lax_number(node).is_some_and(|number| number >= 0.0 && number.fract() == 0.0),
            Shape::Choice(choices) => node.as_str().is_some_and(|text| choices.contains(&text)),
            Shape::OneOrList(inner) if !node.is_array() => return self.check(node, *inner, model, field),
            Shape::List(inner) | Shape::Filled(inner) | Shape::OneOrList(inner) => {
                node.items().for_each(|item| self.check(item, *inner, model, field));
                node.is_array() && (node.items().len() > 0 || !matches!(shape, Shape::Filled(_)))
            }
            Shape::Map(inner) => {
                node.entries().for_each(|(_, value)| self.check(value, *inner, model, field));
                node.is_object()
            }
            Shape::Object(inner) if node.is_object() => return self.check_object(node, inner),
            Shape::Object(_) => false,
            Shape::OrReference(_) if node.str_at("$ref").is_some() => true,
            Shape::OrFlag(_) if lax_flag(node).is_some() => true,
            Shape::OrReference(inner) | Shape::OrFlag(inner) => {
                return self.check(node, *inner, model, field);
            }
        };
        if !fits {
            self.mismatches.push(Mismatch { node, model, field, expected: Some(shape) });
        }
    }
}

impl Mismatch<'_> {
    /// The cause, and what to do about it.
    fn explain(&self) -> (String, &'static str) {
        let field = code(self.field);
        let Some(shape) = self.expected else {
            return (
                format!("this object has no {field}"),
                "Add the field, in the document or with an overlay.",
            );
        };
        let actual = match (self.node.kind(), self.node.scalar()) {
            (Kind::Number, Some(number)) => format!("the number {}", clip(number, MAX_VALUE_CHARACTERS)),
            (_, Some(text)) if !text.is_empty() => code(&clip(text, MAX_VALUE_CHARACTERS)),
            (kind, _) => kind.noun().to_owned(),
        };
        if self.field == "openapi" {
            let help = "Write the document as OpenAPI 3.1 or 3.0, with a version such as `\"3.1.1\"`.";
            return (
                format!("it reads only OpenAPI 3.0.0 to 3.0.4 and 3.1.0 to 3.1.2, and this is {actual}"),
                help,
            );
        }
        if matches!(shape, Shape::Filled(_)) && self.node.is_array() {
            return (
                format!("{field} is an empty list"),
                "Remove the list, in the document or with an overlay.",
            );
        }
        let expected = match shape {
            Shape::Text => "a string".to_owned(),
            Shape::Flag => "`true` or `false`".to_owned(),
            Shape::Number => "a number".to_owned(),
            Shape::Positive => "a number above 0".to_owned(),
            Shape::Count => "a whole number from 0".to_owned(),
            Shape::Choice(choices) => format!("one of {}", code(&choices.join(", "))),
            Shape::List(_) | Shape::Filled(_) => "a list".to_owned(),
            _ => "an object".to_owned(),
        };
        let subject = match self.node.key() {
            Some(key) if key != self.field => format!("{} in {field}", code(key)),
            Some(_) => field,
            None => format!("an item of {field}"),
        };
        let help = match shape {
            Shape::Object(Model::Schema) if self.node.kind() == Kind::Boolean => {
                "Write `{}` for a schema that allows anything, and `{not: {}}` for one that allows nothing."
            }
            _ => "Correct the value, in the document or with an overlay.",
        };
        (format!("{subject} is {actual}, and not {expected}"), help)
    }
}

/// The `$ref` of the object, if it names another file or an address on the network.
fn outside_reference(object: Node<'_>) -> Option<Node<'_>> {
    object.get("$ref").filter(|reference| reference.as_str().is_some_and(|text| !text.starts_with('#')))
}

/// One refusal for all the references to other files that FastMCP needs. It never reads those in an example or in the
/// response for an error.
pub(super) fn of_outside_references(document: Node<'_>, version: Version) -> Option<ConversionFault> {
    let sections = Model::Document.fields(version).filter_map(|(field, ..)| document.get(field));
    let mut references: Vec<Node<'_>> = sections.filter_map(outside_reference).collect();
    let mut pending: Vec<Node<'_>> = document.entries_at("paths").map(|(_, item)| item).collect();
    let mut seen: FxHashSet<NodeId> = FxHashSet::default();
    while let Some(part) = pending.pop() {
        if !seen.insert(part.id()) {
            continue;
        }
        match outside_reference(part) {
            Some(reference) => references.push(reference),
            None => pending
                .extend(part.str_at("$ref").and_then(|text| document.at_pointer(&reference::split(text).1))),
        }
        let successes = part.entries_at("responses").filter(|(status, _)| status.starts_with('2'));
        pending.extend(successes.chain(part.entries_at("content")).map(|(_, inner)| inner));
        let holders =
            METHODS.iter().chain(&["parameters", "requestBody", "responses", "schema", "properties"]);
        pending.extend(holders.filter_map(|key| part.get(key)).filter(|inner| {
            // The keys of these two are names, which must not be taken for keywords.
            !matches!(inner.key(), Some("responses" | "properties")) || outside_reference(*inner).is_some()
        }));
        pending.extend(part.items().chain(subschemas(part).map(|(.., inner)| inner)));
    }
    let first =
        *references.iter().min_by_key(|reference| (reference.source_index(), reference.span().start))?;
    let message = format!(
        "FastMCP does not follow the reference {} to another file{}, so it refuses the document or loses what is \
         defined there",
        code(first.as_str()?),
        and_others(references.len())
    );
    let help = "Bundle the document into one file, for example with `redocly bundle`. The other findings are for the \
                tools that you would then get.";
    Some(refusal(first, "files".to_owned(), message, help))
}
