//! Converts a Zod 4 schema as `z.toJSONSchema` does, in each minor version.

mod analysis;
mod composites;
mod options;
mod scalars;
mod simplify;

use indexmap::IndexMap;
pub(crate) use options::{Options, Target};

use super::{
    Side, convert_each,
    keywords::{DRAFT_7, Keywords, as_list, is_equal, text_weight, weight},
    limit::{Walk, Walker},
    schema::{Kind, Primitive, Release, Schema, UnionKind, Wrapper},
};
use crate::{
    document::pointer::escape,
    source::{
        Data, Json, Span,
        javascript::{Evaluator, value::Value},
        json::merge,
    },
};

/// `z.toJSONSchema(schema, options)`.
pub(super) fn call(evaluator: &mut Evaluator<'_>, schema: &Value, options: &Value) -> Json {
    match Options::read(evaluator, options) {
        Some(options) => convert_each(schema, |schema| convert(evaluator, schema, options)),
        None => Json::unknown(options.span),
    }
}

pub(crate) fn convert(evaluator: &mut Evaluator<'_>, schema: &Schema, options: Options) -> Json {
    let mut converter = Converter { walk: Walk::new(evaluator), options, names: IndexMap::new() };
    converter.names = converter.name_definitions(schema);
    let root = match converter.names.get(schema) {
        Some(Some(_)) => converter.convert(schema),
        _ => converter.definition(schema),
    };
    let mut definitions = Keywords::new(schema.span);
    for (schema, name) in converter.names.clone() {
        if let Some(name) = name {
            definitions.set(&name, converter.definition(&schema));
        }
    }
    if converter.walk.is_cut_short {
        return Json::unknown(schema.span);
    }
    let start = Keywords::new(schema.span);
    let mut json = match options.target {
        Target::Draft7 => start.with_text("$schema", DRAFT_7),
        Target::Draft2020 => start.with_text("$schema", "https://json-schema.org/draft/2020-12/schema"),
        Target::OpenApi => start,
    }
    .with_all(root.object);
    if !definitions.object.members.is_empty() {
        json.set(converter.definitions_key(), definitions);
    }
    json.into()
}

struct Converter<'e, 'p> {
    walk: Walk<'e, 'p>,
    options: Options,
    /// The schemas that are written as a reference, with the name of each one's definition.
    names: IndexMap<Schema, Option<String>>,
}

impl<'e, 'p> Walker<'e, 'p> for Converter<'e, 'p> {
    fn walk(&mut self) -> &mut Walk<'e, 'p> {
        &mut self.walk
    }
}

impl Converter<'_, '_> {
    fn definitions_key(&self) -> &'static str {
        if self.options.target == Target::Draft2020 { "$defs" } else { "definitions" }
    }

    fn convert(&mut self, schema: &Schema) -> Keywords {
        let target = match self.names.get(schema) {
            None => return self.definition(schema),
            Some(None) => "#".to_owned(),
            Some(Some(name)) => {
                format!("#/{}/{}", self.definitions_key(), escape(name))
            }
        };
        if !self.walk.spend(text_weight(&target), schema) {
            return Keywords::unknown(schema.span);
        }
        Keywords::new(schema.span).with_text("$ref", &target)
    }

    fn definition(&mut self, schema: &Schema) -> Keywords {
        let json = self.descend(schema, |converter| match &schema.parent {
            Some(parent) if converter.is_referred_to(parent) => converter.extension_of(parent, schema),
            _ => converter.written_out(schema),
        });
        json.unwrap_or(Keywords::unknown(schema.span))
    }

    /// Whether the schema, or one that it is a copy of, is written as a reference.
    fn is_referred_to(&self, schema: &Schema) -> bool {
        std::iter::successors(Some(schema), |schema| schema.parent.as_ref())
            .any(|schema| self.names.contains_key(schema))
    }

    /// A reference to the parent, with the keywords that its copy changes.
    fn extension_of(&mut self, parent: &Schema, schema: &Schema) -> Keywords {
        if !self.names.contains_key(parent) {
            return Keywords::unknown(schema.span);
        }
        let (inherited, mut json) = (self.written_out(parent), self.written_out(schema));
        json.object.members.retain(|key, value| inherited.get(key).is_none_or(|old| !is_equal(old, value)));
        let reference = self.convert(parent);
        if schema.release.is_since_4(3) && self.inner_of(schema).is_some() {
            return json.with_all(reference.object);
        }
        self.with_inner(json, reference)
    }

    fn written_out(&mut self, schema: &Schema) -> Keywords {
        if schema.release == Release::Zod3 {
            return Keywords::unknown(schema.span);
        }
        let is_since = |minor| schema.release.is_since_4(minor);
        let mut json = Keywords::new(schema.span);
        if !is_since(3) {
            json = json.with_all(schema.metadata.clone());
        }
        json = json.with_all(self.own_keywords(schema).object).with_all(schema.metadata.clone());
        if is_since(4) {
            json.remove("id");
        }
        if self.options.side == Side::Input {
            // A default is a value after the transform, so it does not describe the input.
            if (json.has("default") || json.has("examples")) && self.transforms(schema) {
                json.remove("default");
                json.remove("examples");
            }
            if let Kind::Wrapped(Wrapper::Prefault(fallback), _) = &schema.kind
                && let Some(default) = &fallback.json
            {
                json.set("default", default.clone());
            }
        }
        if let Some(inner) = self.inner_of(schema) {
            let inner = self.convert(&inner);
            json = self.with_inner(json, inner);
        }
        if is_since(5) {
            self.simplify(schema, &mut json);
        }
        json
    }

    fn simplify(&mut self, schema: &Schema, json: &mut Keywords) {
        if self.options.target != Target::OpenApi {
            simplify::shorten_union(json);
        }
        if let (Kind::Intersection(..), Some(all_of)) = (&schema.kind, json.get("allOf")) {
            let parts = as_list(all_of).unwrap_or_default();
            // Folding copies the other parts into each option of a union.
            let options = parts.iter().filter_map(|part| as_list(part.get("anyOf").or(part.get("oneOf"))?));
            let copies = parts.len() + options.map(<[Json]>::len).sum::<usize>();
            let folded = match self.walk.spend(weight(all_of) * copies, schema) {
                true => simplify::fold_intersection(parts, schema.span),
                false => Some(Keywords::unknown(schema.span)),
            };
            if let Some(folded) = folded {
                json.remove("allOf");
                *json = json.clone().with_all(folded.object);
            }
        }
    }

    /// The schema whose keywords a wrapper takes over.
    fn inner_of(&mut self, schema: &Schema) -> Option<Schema> {
        match &schema.kind {
            Kind::Wrapped(Wrapper::Nullable, _) if self.options.target != Target::OpenApi => None,
            Kind::Wrapped(_, inner) => Some(inner.clone()),
            Kind::Pipe(input, output) => Some(self.shown_end(input, output).clone()),
            Kind::Lazy(_) | Kind::Getter(_) => Some(schema.resolved(self.walk.evaluator)),
            _ => None,
        }
    }

    /// Adds the keywords that the wrapper does not set itself. Older drafts allow nothing beside `$ref`.
    fn with_inner(&self, wrapper: Keywords, inner: Keywords) -> Keywords {
        if inner.has("$ref") && self.options.target != Target::Draft2020 {
            return wrapper.with_list("allOf", [inner]);
        }
        let own = wrapper.object.clone();
        wrapper.with_all(inner.object).with_all(own)
    }

    fn own_keywords(&mut self, schema: &Schema) -> Keywords {
        let (span, target) = (schema.span, self.options.target);
        let json = Keywords::new(span);
        match &schema.kind {
            Kind::Opaque => Keywords::unknown(span),
            Kind::Either(schemas) => {
                let each = schemas.iter().map(|schema| Json::from(self.convert(schema)));
                each.reduce(merge).map_or(Keywords::unknown(span), Keywords::of)
            }
            Kind::Primitive { primitive, .. } => self.primitive(*primitive, schema),
            Kind::Literal(values) => scalars::literal(schema, values, target),
            Kind::Enum { values, is_native } => scalars::enumeration(schema, values, *is_native),
            Kind::Array(element) => {
                scalars::item_counts(schema).with_text("type", "array").with("items", self.convert(element))
            }
            Kind::Tuple { items, rest } => self.tuple(schema, items, rest.as_ref()),
            Kind::Object(shape) => self.object(shape, span),
            Kind::Record { keys, values, is_partial } => self.record(keys, values, *is_partial, span),
            Kind::Union { options, kind } => {
                let is_exclusive = *kind != UnionKind::Plain && schema.release.is_since_4(1);
                json.with_list(
                    if is_exclusive { "oneOf" } else { "anyOf" },
                    options.iter().map(|option| self.convert(option)),
                )
            }
            Kind::Intersection(first, second) => json.with_list("allOf", self.intersected([first, second])),
            Kind::Wrapped(Wrapper::Nullable, _) if target == Target::OpenApi => {
                json.with_flag("nullable", true)
            }
            Kind::Wrapped(Wrapper::Nullable, inner) => {
                json.with_list("anyOf", [self.convert(inner), Keywords::typed("null", span)])
            }
            Kind::Wrapped(Wrapper::Readonly, _) => json.with_flag("readOnly", true),
            Kind::Wrapped(Wrapper::Default(fallback) | Wrapper::Catch(fallback), _) => match &fallback.json {
                Some(default) => json.with("default", default.clone()),
                None => json,
            },
            Kind::Wrapped(..) | Kind::Pipe(..) | Kind::Lazy(_) | Kind::Getter(_) => json,
            Kind::Set(_) => self.unrepresentable("z.set()", span),
            Kind::Map(..) => self.unrepresentable("z.map()", span),
            Kind::Transform => self.unrepresentable("the result of a transform", span),
            Kind::Custom => self.unrepresentable("z.custom() or z.instanceof()", span),
        }
    }

    fn primitive(&mut self, primitive: Primitive, schema: &Schema) -> Keywords {
        let (span, target) = (schema.span, self.options.target);
        match primitive {
            Primitive::String => scalars::string(schema, target),
            Primitive::Number => scalars::number(schema, target),
            Primitive::Boolean => Keywords::typed("boolean", span),
            Primitive::Null if target == Target::OpenApi => Keywords::typed("string", span)
                .with_flag("nullable", true)
                .with_list("enum", [Json::new(Data::Null, span)]),
            Primitive::Null => Keywords::typed("null", span),
            Primitive::Any | Primitive::Unknown => Keywords::new(span),
            Primitive::Never => Keywords::new(span).with("not", Keywords::new(span)),
            Primitive::BigInt => self.unrepresentable("z.bigint()", span),
            Primitive::Date => self.unrepresentable("z.date()", span),
            Primitive::Undefined => self.unrepresentable("z.undefined()", span),
            Primitive::Void => self.unrepresentable("z.void()", span),
        }
    }

    fn unrepresentable(&mut self, what: &str, span: Span) -> Keywords {
        if self.options.allows_unrepresentable {
            return Keywords::new(span);
        }
        let message =
            format!("Zod 4 cannot write {what} as JSON Schema and throws, so no tool can be listed");
        self.walk.evaluator.warn(span, message);
        Keywords::unknown(span)
    }
}
