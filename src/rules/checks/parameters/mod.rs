//! The checks of whether a model can tell what to pass for each parameter.

mod ambiguous_parameter;
mod ambiguous_update;
mod bound_mismatch;
mod credential_parameter;
mod default_mismatch;
mod dependency_in_prose;
mod deprecated_parameter;
mod enum_mismatch;
mod essential;
mod example_mismatch;
mod framework_parameter;
mod imprecise_id;
mod json_in_string;
mod missing_bound;
mod missing_enum;
mod missing_format;
pub(super) mod missing_id_source;
mod missing_pagination;
mod missing_parameters;
mod missing_unit;
pub(super) mod need;
mod needless_parameter;
mod number_for_integer;
mod optional_body;
mod paging;
mod parameter_description;
mod required_mismatch;
mod shapeless_object;
mod stated_bounds;
mod stated_values;
mod type_mismatch;
mod unbounded_limit;
mod undescribed_argument;
mod undescribed_parameters;
mod value_kind;

super::bind! {
    "ambiguous-parameter" => ambiguous_parameter::AmbiguousParameter,
    "ambiguous-update" => ambiguous_update::AmbiguousUpdate,
    "bound-mismatch" => bound_mismatch::BoundMismatch,
    "credential-parameter" => credential_parameter::CredentialParameter,
    "default-mismatch" => default_mismatch::DefaultMismatch,
    "dependency-in-prose" => dependency_in_prose::DependencyInProse,
    "deprecated-parameter" => deprecated_parameter::DeprecatedParameter,
    "enum-mismatch" => enum_mismatch::EnumMismatch,
    "example-mismatch" => example_mismatch::ExampleMismatch,
    "framework-parameter" => framework_parameter::FrameworkParameter,
    "imprecise-id" => imprecise_id::ImpreciseId,
    "json-in-string" => json_in_string::JsonInString,
    "missing-bound" => missing_bound::MissingBound,
    "missing-enum" => missing_enum::MissingEnum,
    "missing-format" => missing_format::MissingFormat,
    "missing-id-source" => missing_id_source::MissingIdSource,
    "missing-pagination" => missing_pagination::MissingPagination,
    "missing-parameters" => missing_parameters::MissingParameters,
    "missing-unit" => missing_unit::MissingUnit,
    "needless-parameter" => needless_parameter::NeedlessParameter,
    "number-for-integer" => number_for_integer::NumberForInteger,
    "optional-body" => optional_body::OptionalBody,
    "parameter-description" => parameter_description::ParameterDescription,
    "required-mismatch" => required_mismatch::RequiredMismatch,
    "shapeless-object" => shapeless_object::ShapelessObject,
    "type-mismatch" => type_mismatch::TypeMismatch,
    "unbounded-limit" => unbounded_limit::UnboundedLimit,
    "undescribed-argument" => undescribed_argument::UndescribedArgument,
    "undescribed-parameters" => undescribed_parameters::UndescribedParameters,
}

use crate::{
    document::Node,
    model::{Parameter, Schema, Tool},
    rules::{Context, Described},
    text::words::name_words,
};

/// A list that starts later than this many bytes into a description is usually about something else,
/// unless the text says that it lists the values.
const MAX_IMPLIED_LIST_OFFSET: usize = 200;
/// A search of the tool's description, or of the names beside a parameter, is repeated for each parameter.
/// These two limits keep that cheap in a very large tool.
const MAX_TOOL_DESCRIPTION_BYTES: usize = 4096;
const MAX_SIBLINGS: usize = 100;
/// A description of at most this many words is too short to tell its language.
const MAX_SHORT_DESCRIPTION_WORDS: usize = 8;

fn tool_text(tool: Tool<'_>) -> &str {
    let text = tool.description().unwrap_or_default();
    &text[..text.floor_char_boundary(MAX_TOOL_DESCRIPTION_BYTES)]
}

/// The names of the properties of the parameter's object, its own included.
fn sibling_names(parameter: Parameter<'_>) -> impl Iterator<Item = &str> {
    let properties = parameter.schema().node.ancestors().nth(1);
    properties
        .into_iter()
        .flat_map(|properties| properties.entries().take(MAX_SIBLINGS).map(|(name, _)| name))
}

/// The last word of a name that is not a number: `date` for `due_date` and for `date2`.
fn last_word(name: &str) -> &str {
    // Many rules ask this of every parameter, and most names end in a plain word: `shelf` or `shelf_id`.
    let ending =
        &name[name.bytes().rposition(|byte| !byte.is_ascii_lowercase()).map_or(0, |last| last + 1)..];
    if !ending.is_empty() && (ending.len() == name.len() || name[..name.len() - ending.len()].ends_with('_'))
    {
        return ending;
    }
    name_words(name).filter(|word| !word.starts_with(|c: char| c.is_ascii_digit())).last().unwrap_or_default()
}

fn is_id(name: &str) -> bool {
    last_word(name).trim_end_matches('s').eq_ignore_ascii_case("id")
}

/// The parameter's description, or else its schema. A finding on what prose says points here.
fn prose_node<'a>(parameter: Parameter<'a>) -> Node<'a> {
    parameter.schema().description().unwrap_or(parameter.schema().node)
}

/// Whether the prose about the parameter is English. A check that reports the lack of an English word must ask
/// this first. A short description is assumed to be in the same language as the tool's.
fn is_english(parameter: Parameter<'_>, context: &Context<'_>) -> bool {
    let in_tool =
        context.analysis.wording(parameter.tool()).described.as_ref().map(|tool| tool.prose.is_english);
    let shows_language = |own: &&Described<'_>| {
        in_tool.is_none() || own.prose.word_count > MAX_SHORT_DESCRIPTION_WORDS || !own.text.is_ascii()
    };
    let own = context.described.filter(shows_language).map(|own| own.prose.is_english);
    own.or(in_tool).unwrap_or(true)
}

/// Whether the schema allows these types and no other, apart from `null`.
fn takes_only(schema: Schema<'_>, allowed: &[&str]) -> bool {
    let branches = schema.branches();
    let types = branches.iter().flat_map(|branch| branch.own_types());
    let mut types = types.filter(|name| !name.eq_ignore_ascii_case("null")).peekable();
    types.peek().is_some() && types.all(|name| allowed.iter().any(|known| name.eq_ignore_ascii_case(known)))
}

fn is_numeric(schema: Schema<'_>) -> bool {
    takes_only(schema, &["integer", "number"])
}

fn lists_values(schema: Schema<'_>) -> bool {
    schema.find("enum").is_some() || schema.find("const").is_some()
}

/// The one branch that gives the parameter a type other than `null`, if a fix may edit it. Other parameters may
/// use the same definition through `$ref`, and an edit there would change them too.
fn editable_branch(schema: Schema<'_>) -> Option<Schema<'_>> {
    let branches = schema.branches();
    if branches.iter().any(|branch| branch.node.has("$ref")) {
        return None;
    }
    let mut typed = branches.into_iter().filter(|branch| branch.own_types().any(|name| name != "null"));
    let only = typed.next().filter(|_| typed.next().is_none())?;
    (only.own_types().filter(|name| *name != "null").count() == 1).then_some(only)
}
