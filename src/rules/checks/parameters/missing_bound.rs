//! Finds a range, a length or a count that is only in prose. See `rules/parameters/missing-bound.yaml`.

use serde_json::Value as Json;

use super::{
    editable_branch,
    stated_bounds::{StatedBound, stated_bounds},
};
use crate::{
    document::edit::Edit,
    model::{Fix, Parameter, Schema, SchemaLibrary, TypeChange},
    rules::{Context, Problem, Rule},
    text::{claims::Side, display::listed},
};

pub(super) struct MissingBound;

impl Rule for MissingBound {
    fn parameter(&self, parameter: Parameter<'_>, context: &mut Context<'_>) {
        let mut missing = stated_bounds(parameter, context);
        missing.retain(|bound| bound.declared.is_none());
        // In an API's long prose, a lone "0 or more" is seldom about the parameter, and goes without saying.
        let is_needless = |bound: &StatedBound<'_>| {
            context.format().is_api_reference() && bound.side == Side::Lower && bound.value.to_string() == "0"
        };
        if missing.iter().all(is_needless) {
            return;
        }
        let in_words = missing.iter().map(|bound| match bound.side {
            Side::Lower => format!("at least {}", bound.value),
            Side::Upper => format!("at most {}", bound.value),
        });
        let message = format!("{} has its limits only in prose: {}", context.label(), listed(in_words));
        let keywords = missing.iter().map(|bound| format!("`\"{}\": {}`", bound.keyword, bound.value));
        let problem = Problem::new(message)
            .help(format!("Add {}.", listed(keywords)))
            .help_in(context.subject.tool, |library| library_help(library, &missing))
            .places(missing.iter().map(|bound| bound.keyword))
            .fix(add_bounds(parameter.schema(), &missing));
        context.report(problem);
    }
}

fn library_help(library: SchemaLibrary, missing: &[StatedBound<'_>]) -> String {
    let pydantic = |bound: &StatedBound<'_>| {
        let argument = match bound.keyword {
            "minimum" => "ge",
            "maximum" => "le",
            "minLength" | "minItems" => "min_length",
            _ => "max_length",
        };
        format!("{argument}={}", bound.value)
    };
    let zod = |bound: &StatedBound<'_>| match bound.side {
        Side::Lower => format!(".min({})", bound.value),
        Side::Upper => format!(".max({})", bound.value),
    };
    match library {
        SchemaLibrary::Pydantic => {
            let arguments: Vec<String> = missing.iter().map(pydantic).collect();
            format!("With Pydantic, write `Annotated[T, Field({})]`.", arguments.join(", "))
        }
        SchemaLibrary::Zod => format!("With Zod, add `{}`.", missing.iter().map(zod).collect::<String>()),
    }
}

fn add_bounds(schema: Schema<'_>, missing: &[StatedBound<'_>]) -> Option<Fix> {
    let object = editable_branch(schema)?.written_object()?;
    let keyword_and_value =
        |bound: &StatedBound<'_>| Some((bound.keyword, bound.value.to_string().parse().ok()?));
    let bounds: Vec<(&str, Json)> = missing.iter().map(keyword_and_value).collect::<Option<_>>()?;
    let edit = |(keyword, value): &(&str, Json)| match object.get(keyword) {
        // Zod writes `MAX_SAFE_INTEGER` where there is no bound.
        Some(no_bound) => Edit::replace(no_bound, value.clone()),
        None => Edit::add(object, keyword, value.clone()),
    };
    let fix = Fix::risky("Add the limits to the schema", bounds.iter().map(edit))?;
    fix.changing_type(object, TypeChange::Bounds(bounds))
}
