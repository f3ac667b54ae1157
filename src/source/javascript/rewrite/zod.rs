//! Changes what a Zod schema accepts.

use oxc_ast::AstKind;
use serde_json::Value as Json;

use super::{
    Splices,
    chain::{Chain, receiver},
    codebase::Codebase,
    literals::is_plain_data,
    outline::Syntax,
    spelling::Style,
};
use crate::{
    document::Node,
    model::TypeChange,
    source::{Span, javascript::zod::Release},
};

/// The calls whose result takes `.min()` and `.max()`.
const BOUNDED: [&str; 8] = ["number", "int", "int32", "uint32", "float32", "float64", "string", "array"];
/// The checks that a new bound is written after.
const LOWER_CHECKS: [&str; 9] =
    ["int", "finite", "trim", "min", "gt", "gte", "positive", "nonnegative", "nonempty"];
const UPPER_CHECKS: [&str; 5] = ["max", "lt", "lte", "negative", "nonpositive"];
/// The methods that every schema has, and that may give a schema of the same kind.
const KIND_KEEPERS: [&str; 5] = ["describe", "meta", "refine", "superRefine", "brand"];
/// The methods that every schema has, and that wrap it in another.
const WRAPPERS: [&str; 10] = [
    "optional",
    "nullable",
    "nullish",
    "default",
    "prefault",
    "catch",
    "array",
    "transform",
    "pipe",
    "readonly",
];
const FALLBACKS: [&str; 3] = ["default", "prefault", "catch"];

/// A summary of a change, and its splices.
type Change = (String, Splices);

/// Whether a call made the schema. In a literal, the type is a string or a list.
pub(super) fn is_zod(codebase: &Codebase<'_>, schema: Node<'_>) -> bool {
    let made_by = ["type", "anyOf"].iter().find_map(|key| codebase.syntax_of(schema.get(key)?));
    made_by.is_some_and(Syntax::is_call)
}

pub(super) fn change_type(codebase: &Codebase<'_>, schema: Node<'_>, change: &TypeChange) -> Option<Change> {
    let typed = || Chain::around(codebase.syntax_of(schema.get("type")?)?);
    match change {
        TypeChange::Enum(values) => list_values(codebase, schema, typed()?, values),
        TypeChange::Bounds(bounds) => add_bounds(typed()?, bounds),
        TypeChange::Integer => {
            let (chain, position) = typed().filter(|(chain, position)| chain.name(*position) == "number")?;
            // Before Zod 4.6, `.int()` hides the bounds that come before it.
            add_calls(&chain, position, &[".int()".to_owned()])
        }
        TypeChange::Nullable => allow_null(codebase, schema),
    }
}

/// Adds `.describe()` to a parameter.
pub(super) fn describe(codebase: &Codebase<'_>, parameter: Node<'_>, text: &str) -> Option<(Span, String)> {
    let (chain, last) = parameter_chain(codebase, parameter).filter(|(chain, _)| has_methods(chain))?;
    let call = format!(".describe({})", Style::near(chain.calls[last]).string(text));
    Some(chain.insert_after(last, &[call]))
}

fn add_calls(chain: &Chain<'_>, position: usize, calls: &[String]) -> Option<Change> {
    let names: String =
        calls.iter().filter_map(|call| call.split('(').next()).map(|name| format!("{name}()")).collect();
    has_methods(chain).then(|| (format!("Add `{names}`"), vec![chain.insert_after(position, calls)]))
}

/// Whether the schema is one of Zod's with methods. Those of Zod Mini have hardly any.
fn has_methods(chain: &Chain<'_>) -> bool {
    let is_method =
        |name: &str| [&WRAPPERS[..], &LOWER_CHECKS, &UPPER_CHECKS, &["describe"]].concat().contains(&name);
    chain.names_from(1).any(is_method)
        || chain.module().is_some_and(|module| is_zod_module(module) && !module.contains("mini"))
}

fn is_zod_module(module: &str) -> bool {
    module.trim_start_matches("npm:").split(['/', '@']).next() == Some("zod")
}

fn add_bounds((chain, position): (Chain<'_>, usize), bounds: &[(&str, Json)]) -> Option<Change> {
    if !BOUNDED.contains(&chain.name(position)) {
        return None;
    }
    let method_of = |keyword: &str| if keyword.starts_with("min") { "min" } else { "max" };
    let calls: Vec<String> =
        bounds.iter().map(|(keyword, value)| format!(".{}({value})", method_of(keyword))).collect();
    let adds_upper = bounds.iter().any(|(keyword, _)| UPPER_CHECKS.contains(&method_of(keyword)));
    let comes_first =
        |name: &&str| LOWER_CHECKS.contains(name) || (adds_upper && UPPER_CHECKS.contains(name));
    let checks = chain.names_from(position + 1).take_while(comes_first).count();
    add_calls(&chain, position + checks, &calls)
}

/// Puts `.nullable()` before `.default(null)`, and before the description, which is to stay outside it.
fn allow_null(codebase: &Codebase<'_>, schema: Node<'_>) -> Option<Change> {
    // `Infinity` is served as `null` too.
    let null = codebase
        .syntax_of(schema.get("default")?)
        .filter(|it| matches!(it.kind(), AstKind::NullLiteral(_)))?;
    // A cast of the `null` shows that the handler's types do not expect one.
    let (chain, position) = Chain::around(null.parent()?)?;
    let stays_outside =
        |position: &usize| *position > 0 && matches!(chain.name(*position), "describe" | "meta" | "optional");
    let previous = (0..position).rev().find(|position| !stays_outside(position))?;
    (chain.name(position) == "default").then(|| add_calls(&chain, previous, &[".nullable()".to_owned()]))?
}

/// Puts a list of values in place of `z.string()` or of `z.number().int()`.
fn list_values<'a>(
    codebase: &Codebase<'a>,
    schema: Node<'_>,
    (chain, position): (Chain<'a>, usize),
    values: &[Json],
) -> Option<Change> {
    // `.nullable()` stays in the chain, and goes on allowing `null`.
    let values: Vec<Json> = values.iter().filter(|value| !value.is_null()).cloned().collect();
    let constructor = chain.calls[0];
    let zod = receiver(constructor).filter(|zod| !zod.text().ends_with("coerce"))?;
    // A schema in a constant gets more methods where the parameter is written.
    let continued = parameter_chain(codebase, schema)
        .map(|(chain, _)| chain)
        .filter(|other| other.calls[0] != constructor);
    let continuation = continued.iter().filter(|other| !other.calls[0].span().contains(constructor.span()));
    let needless = chain.calls[position + 1..].iter().take_while(|call| only_refuses_blanks(**call)).count();
    let last = position + needless;
    let later = chain.calls[last + 1..].iter().chain(continuation.flat_map(|other| &other.calls));
    if !suit_a_list(&later.copied().collect::<Vec<_>>(), &values)
        || has_declared_class(constructor)
        || is_after_a_transform(&chain)
    {
        return None;
    }
    let style = Style::near(constructor);
    let name = constructor.children().next()?.children().last()?;
    let list = style.value(&values.clone().into());
    if chain.name(0) == "string" && position == 0 && values.iter().all(Json::is_string) {
        // Options such as an error message mean the same for an enum.
        let (end, rest) = match constructor.arguments().first() {
            Some(_) if needless > 0 => return None,
            Some(options) => (options.range().start, ", "),
            None => (chain.calls[last].range().end, ")"),
        };
        let splice = replacement(name, end, format!("enum({list}{rest}"))?;
        return Some(("Write `z.enum([…])`".to_owned(), vec![splice]));
    }
    let replaced = &chain.calls[..=position];
    let is_number = chain.names_from(0).take(position + 1).all(|name| matches!(name, "number" | "int"));
    if !is_number
        || needless > 0
        || !values.iter().all(Json::is_number)
        || replaced.iter().any(|call| !call.arguments().is_empty())
    {
        return None;
    }
    let (summary, text) = match codebase.zod_release(chain.module().filter(|module| is_zod_module(module))?) {
        Release::Zod4(_) => ("Write `z.literal([…])`", format!("literal({list})")),
        Release::Zod3 if values.len() > 1 => {
            let literals: Vec<String> =
                values.iter().map(|value| format!("{}.literal({value})", zod.text())).collect();
            ("Write a union of `z.literal(…)`", format!("union([{}])", literals.join(", ")))
        }
        Release::Zod3 => return None,
    };
    Some((summary.to_owned(), vec![replacement(name, chain.calls[position].range().end, text)?]))
}

/// `.min(1)`, `.nonempty()` and `.trim()`, which a list of values makes needless.
fn only_refuses_blanks(call: Syntax<'_>) -> bool {
    match call.method_name() {
        Some("min") => call.arguments().first().is_some_and(|least| least.text() == "1"),
        other => matches!(other, Some("nonempty" | "trim")),
    }
}

/// In `z.preprocess(change, schema)` and `other.pipe(schema)`, the schema sees another value than the caller sent.
fn is_after_a_transform(chain: &Chain<'_>) -> bool {
    let owner = chain.calls.last().and_then(|call| call.consumer());
    matches!(owner.and_then(Syntax::method_name), Some("preprocess" | "pipe"))
}

/// Whether the schema's constant has a type such as `z.ZodString`, which a list of values would not fit.
fn has_declared_class(schema: Syntax<'_>) -> bool {
    let declarator = schema.ancestors().find_map(|node| node.kind().as_variable_declarator());
    let annotation = declarator.and_then(|declarator| declarator.type_annotation.as_ref());
    let declared = annotation.map_or("", |annotation| annotation.span.source_text(schema.outline.text()));
    declared.contains("ZodString") || declared.contains("ZodNumber")
}

/// Replaces the code from a name up to an offset, unless it has a comment.
fn replacement(name: Syntax<'_>, end: usize, text: String) -> Option<(Span, String)> {
    let range = name.range().start..end;
    (!name.outline.has_comment_in(range.clone())).then(|| (name.outline.place(range), text))
}

/// Whether the calls still work and type-check on a list of values, which lacks `.min()`, `.trim()` and the like.
fn suit_a_list(calls: &[Syntax<'_>], values: &[Json]) -> bool {
    let names = || calls.iter().map(|call| call.method_name().unwrap_or_default());
    let first_change = names().find(|name| !KIND_KEEPERS.contains(name));
    let is_listed = |fallback: Syntax<'_>| match fallback.kind() {
        AstKind::StringLiteral(text) => values.iter().any(|value| value == text.value.as_str()),
        AstKind::NumericLiteral(number) => values.iter().any(|value| value.as_f64() == Some(number.value)),
        AstKind::ArrayExpression(_) | AstKind::NullLiteral(_) => is_plain_data(fallback),
        _ => false,
    };
    let fallbacks = calls.iter().zip(names()).filter(|(_, name)| FALLBACKS.contains(name));
    let mut fallbacks = fallbacks.flat_map(|(call, _)| call.arguments()).map(Syntax::without_casts);
    first_change.is_none_or(|name| WRAPPERS.contains(&name))
        && fallbacks.all(|fallback| is_listed(fallback.constant_value().unwrap_or(fallback)))
}

/// The chain of calls that is the value of a parameter's key, and the index of its last call.
fn parameter_chain<'a>(codebase: &Codebase<'a>, parameter: Node<'_>) -> Option<(Chain<'a>, usize)> {
    let key = codebase.syntax_of(parameter)?;
    Chain::around(
        key.parent()
            .filter(|property| property.key().is_some() && property.key() == parameter.key())?
            .value()?,
    )
}
