//! Since 4.5, Zod shortens a union of bare types, and folds an intersection of objects into one object.

use indexmap::IndexSet;

use crate::source::{
    Data, Json, Span,
    javascript::zod::keywords::{Keywords, as_list, distinct, is_equal, is_unknown, type_names},
};

const OBJECT_KEYS: [&str; 4] = ["type", "properties", "required", "additionalProperties"];

/// Writes `anyOf: [{ type: "string" }, { type: "null" }]` as `type: ["string", "null"]`.
pub(super) fn shorten_union(json: &mut Keywords) {
    let Some(options) = json.get("anyOf").and_then(as_list).filter(|_| !json.has("type")) else { return };
    let known: Vec<_> = options.iter().filter(|option| !is_unknown(option)).collect();
    let Some(names) = known.iter().map(|option| bare_types(option)).collect::<Option<Vec<_>>>() else {
        return;
    };
    if known.len() < options.len() {
        json.object.unknown_rest = Some(json.span);
    } else if let Some(first_type) = known.first().and_then(|option| option.get("type")) {
        json.set("type", type_names(names.concat(), first_type.span));
    }
    json.remove("anyOf");
}

fn bare_types(schema: &Json) -> Option<Vec<&str>> {
    let Data::Object(object) = &schema.data else { return None };
    let types = schema.get("type").filter(|_| object.members.len() == 1 && object.unknown_rest.is_none())?;
    as_list(types).unwrap_or(std::slice::from_ref(types)).iter().map(Json::as_str).collect()
}

/// The keywords that stand in place of `allOf`. Returns `None` if it stays.
pub(super) fn fold_intersection(parts: &[Json], span: Span) -> Option<Keywords> {
    if parts.iter().any(is_unknown) {
        return Some(Keywords::unknown(span));
    }
    let union = parts.iter().enumerate().find_map(|(index, part)| {
        ["oneOf", "anyOf"].into_iter().find_map(|key| Some((index, key, as_list(part.get(key)?)?)))
    });
    let Some((index, key, options)) = union else {
        return fold_objects(&parts.iter().collect::<Vec<_>>(), span);
    };
    if !Keywords::of(parts[index].clone()).has_only(key) {
        return None;
    }
    let others = || parts[..index].iter().chain(&parts[index + 1..]);
    let folded =
        options.iter().map(|option| fold_objects(&others().chain([option]).collect::<Vec<_>>(), span));
    Some(Keywords::new(span).with_list(key, folded.collect::<Option<Vec<_>>>()?))
}

fn fold_objects(objects: &[&Json], span: Span) -> Option<Keywords> {
    if !objects.iter().all(|object| is_plain_object(object)) {
        return None;
    }
    let mut properties = Keywords::new(span);
    let mut names = IndexSet::new();
    for listed in objects.iter().filter_map(|object| object.get("properties")) {
        let listed = Keywords::of(listed.clone()).object;
        properties.object.unknown_rest = properties.object.unknown_rest.or(listed.unknown_rest);
        names.extend(listed.members.into_keys());
    }
    for name in &names {
        let schemas = objects.iter().filter_map(|object| {
            object
                .get("properties")
                .and_then(|properties| properties.get(name))
                .or_else(|| rule_for_other_keys(object))
        });
        let schemas = distinct_schemas(schemas);
        properties.set(
            name,
            match schemas.as_slice() {
                [only] => (*only).clone(),
                _ => fold_objects(&schemas, span).unwrap_or_else(|| all_of(&schemas, span)).into(),
            },
        );
    }
    let lists = objects.iter().filter_map(|object| object.get("required"));
    let required =
        distinct(lists.flat_map(|names| as_list(names).unwrap_or(std::slice::from_ref(names))).cloned());
    let json = Keywords::typed("object", span).with("properties", properties).with_required(required);
    let is_closed = |object: &&Json| {
        object.get("additionalProperties").is_some_and(|others| matches!(others.data, Data::Boolean(false)))
    };
    Some(match distinct_schemas(objects.iter().filter_map(|object| rule_for_other_keys(object))).as_slice() {
        _ if objects.iter().all(is_closed) => json.with_flag("additionalProperties", false),
        [] => json,
        [only] => json.with("additionalProperties", (*only).clone()),
        several => json.with("additionalProperties", all_of(several, span)),
    })
}

fn is_plain_object(schema: &Json) -> bool {
    let Data::Object(object) = &schema.data else { return false };
    schema.get("type").and_then(Json::as_str) == Some("object")
        && object.members.keys().all(|key| OBJECT_KEYS.contains(&key.as_str()))
}

fn rule_for_other_keys(object: &Json) -> Option<&Json> {
    object.get("additionalProperties").filter(|rule| match &rule.data {
        Data::Object(rule) => !rule.members.is_empty(),
        data => matches!(data, Data::Unknown),
    })
}

fn distinct_schemas<'a>(schemas: impl Iterator<Item = &'a Json>) -> Vec<&'a Json> {
    let mut kept: Vec<&Json> = Vec::new();
    for schema in schemas {
        if !kept.iter().any(|other| is_equal(other, schema)) {
            kept.push(schema);
        }
    }
    kept
}

fn all_of(schemas: &[&Json], span: Span) -> Keywords {
    Keywords::new(span).with_list("allOf", schemas.iter().copied().cloned())
}
