//! Finds a `default` that its own schema refuses. See `rules/schema/invalid-default.yaml`.

use serde_json::{Map, Value as Json, json};

use crate::{
    document::{Kind, Node, edit::Edit},
    model::{Fix, Mode, Schema, SchemaLibrary, TypeChange},
    rules::{Context, Problem, Rule},
    text::display::code,
};

/// A `null` default costs less, because it is so common: Python writes one for `author: str = None`.
const POINTS_FRACTION_FOR_NULL: f64 = 0.3;

pub(super) struct InvalidDefault;

impl Rule for InvalidDefault {
    fn schema(&self, schema: Schema<'_>, context: &mut Context<'_>) {
        let Some(default) = schema.node.get("default") else { return };
        // Gemini's schema format uses `null` for a keyword that is not set, and writes every enum value as a
        // string.
        let is_gemini = context.subject.tool.is_some_and(|tool| tool.mode() == Mode::Subset);
        if is_gemini {
            let is_unset = default.kind() == Kind::Null;
            if is_unset || (schema.node.has("enum") && default.kind() != Kind::String) {
                return;
            }
        }
        let Some(reason) = context.analysis.validity.refusal(schema, default) else { return };
        let message = format!(
            "the default {} of {} {reason}, so a call that repeats it is refused",
            code(&default.to_json()),
            context.label()
        );
        let problem = Problem::new(message).at(default);
        context.report(if default.kind() == Kind::Null {
            problem
                .points_fraction(POINTS_FRACTION_FOR_NULL)
                // Generators of OpenAPI documents write `null` to say that there is no default.
                .info_if(context.format().is_api_reference())
                .habit("have a `null` default that their type refuses")
                .fix(null_default_fix(schema, default, context))
                .help("Remove the default, or allow `null`. In Python, annotate the parameter as `T | None`.")
                .help_in(context.subject.tool, |maker| match maker {
                    SchemaLibrary::Pydantic => {
                        "With Pydantic, annotate it as `T | None = None`, or give it a real default."
                            .to_owned()
                    }
                    SchemaLibrary::Zod => {
                        "With Zod, add `.nullable()`, or write `.optional()` in place of `.default(null)`."
                            .to_owned()
                    }
                })
        } else if let Some(meant) = intended_default(schema, default, context) {
            let summary = format!("Write {}", code(&format!("\"default\": {meant}")));
            // Offer a fix only if the text stays the same apart from case and quotes, as when `"5"` becomes
            // `5`. A merely similar enum value appears only in the help.
            let is_same = |value: &Json| {
                default
                    .scalar()
                    .is_some_and(|text| text.eq_ignore_ascii_case(value.as_str().unwrap_or(&meant)))
            };
            let edit = serde_json::from_str(&meant)
                .ok()
                .filter(is_same)
                .and_then(|value| Edit::replace(default, value));
            problem.help(format!("{summary}.")).fix(Fix::risky(summary, [edit]))
        } else {
            problem
        });
    }
}

/// In source code, the default is what the handler gets for a missing argument, so it stays and the type changes.
fn null_default_fix(schema: Schema<'_>, default: Node<'_>, context: &Context<'_>) -> Option<Fix> {
    let has_library = context.subject.tool.is_some_and(|tool| tool.schema_library().is_some());
    if context.subject.server.code.is_none() || !has_library {
        return Fix::risky("Remove the default", [Edit::remove(default)]);
    }
    let keywords: Map<String, Json> = schema.node.read().ok()?;
    let (mut outer, branch): (Map<String, Json>, Map<String, Json>) = keywords
        .into_iter()
        .partition(|(key, _)| ["default", "description", "title"].contains(&key.as_str()));
    let mut branches: Vec<Json> = match branch.get("anyOf") {
        Some(Json::Array(branches)) if branch.len() == 1 => branches.clone(),
        _ => vec![branch.into()],
    };
    branches.push(json!({"type": "null"}));
    outer.insert("anyOf".to_owned(), branches.into());
    let fix = Fix::risky("Allow `null`", [Edit::replace(schema.node, outer)])?;
    fix.changing_type(schema.node, TypeChange::Nullable)
}

/// The JSON of the default that the author probably meant: the most similar enum value, or the same text as
/// another JSON type.
fn intended_default(schema: Schema<'_>, default: Node<'_>, context: &Context<'_>) -> Option<String> {
    let text = default.scalar()?;
    if let Some(values) = schema.find("enum") {
        let near = context.analysis.suggest(text, || values.items().filter_map(Node::scalar))?;
        return values
            .items()
            .find(|value| value.scalar() == Some(near))
            .map(Node::to_json)
            .filter(|json| *json != default.to_json());
    }
    let is_number = text
        .parse::<f64>()
        .is_ok_and(|number| schema.may_be("number") || (schema.may_be("integer") && number.fract() == 0.0));
    let is_flag = matches!(text, "true" | "false") && schema.may_be("boolean");
    match default.kind() {
        Kind::String => (is_number || is_flag).then(|| text.to_owned()),
        _ => (schema.may_be("string") && !is_number).then(|| format!("\"{text}\"")),
    }
}
