//! Changes a type hint: to a `Literal`, to `int`, or so that it allows `None`.

use ruff_python_ast::{AnyNodeRef, Expr, Number, Operator, StringFlags, helpers::map_callable};
use ruff_text_size::{Ranged, TextRange};
use serde_json::Value as Json;

use super::{
    draft::Draft,
    fields::{Declaration, subscript_items},
    lines::line_start,
    module::{Module, parts_of},
    names::MAX_MENTIONS,
    spelling::{joined, literal, other_quote},
};
use crate::{
    document::Node,
    model::{TypeChange, parameter_of},
    source::python::versions::Version,
};

/// The first Python in which `int | None` is a type.
const UNION_OPERATOR: Version = Version(3, 10, 0);
/// Values that are longer than this together would overflow the line.
const MAX_INLINE_VALUES_BYTES: usize = 70;
/// On a `Literal`, Pydantic drops these keywords or serves them under other names.
const NOT_ON_LITERALS: [&str; 7] =
    ["pattern", "format", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"];
const NUMBER_KEYWORDS: [&str; 5] = ["default", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"];
/// The methods by which a function's parameters also become those of a prompt, a command or a route.
const OTHER_REGISTRARS: [&str; 11] = [
    "prompt",
    "add_prompt",
    "add_api_route",
    "resource",
    "command",
    "route",
    "get",
    "post",
    "put",
    "patch",
    "delete",
];

/// Where a built-in type such as `str` is named.
struct TypeName {
    range: TextRange,
    /// The quote around the annotation, if it is a string.
    enclosing_quote: Option<char>,
}

impl Draft<'_> {
    pub(super) fn change_type(&mut self, schema: Node<'_>, change: &TypeChange) -> Option<()> {
        let (module, range) = self.project.locate(parameter_of(schema).unwrap_or(schema))?;
        if is_also_registered_otherwise(&module, range) {
            return None;
        }
        match change {
            TypeChange::Enum(values) => self.write_literal(schema, values),
            TypeChange::Bounds(bounds) => self.add_bounds(schema, bounds),
            TypeChange::Integer => self.write_int(schema),
            TypeChange::Nullable => self.allow_none(schema),
        }
    }

    /// Like `refer_to`, for a name in an annotation.
    pub(super) fn type_name(
        &mut self,
        module: &Module,
        library: &str,
        name: &str,
        at: TextRange,
    ) -> Option<String> {
        if self.may_resolve_elsewhere(module, at) {
            return None;
        }
        self.refer_to(module, library, name, at)
    }

    fn write_literal(&mut self, schema: Node<'_>, values: &[Json]) -> Option<()> {
        if NOT_ON_LITERALS.iter().any(|keyword| schema.has(keyword)) {
            return None;
        }
        let (module, range) = self.project.locate(schema.get("type")?)?;
        if is_behind_validator(&module, range) {
            return None;
        }
        let name = find_type(&module, range, if schema.str_at("type")? == "string" { "str" } else { "int" })?;
        if values.iter().any(|value| value == "null") && self.parses_text_as_json(&module, range) {
            return None;
        }
        let quote = name.enclosing_quote.map_or(module.style.quote(), other_quote);
        let values: Vec<String> = values.iter().map(|value| literal(value, quote)).collect();
        let values = match name.enclosing_quote {
            Some(enclosing) if values.iter().any(|value| value.contains([enclosing, '\\'])) => return None,
            Some(_) => joined(values),
            None => laid_out(&module, name.range, values),
        };
        let literal_type = self.type_name(&module, "typing", "Literal", name.range)?;
        self.replace(&module, &name.range, format!("{literal_type}[{values}]"));
        self.summary = Some("Write the values as a `Literal`".to_owned());
        Some(())
    }

    fn write_int(&mut self, schema: Node<'_>) -> Option<()> {
        let (module, range) = self.project.locate(schema.get("type")?)?;
        let name = find_type(&module, range, "float")?;
        module.names.origin("int", name.range).filter(|origin| origin == "builtins.int")?;
        self.replace(&module, &name.range, "int".to_owned());
        self.summary = Some("Write `int`".to_owned());
        if let Some(parameter) = parameter_of(schema) {
            self.drop_fractions(parameter);
        }
        Some(())
    }

    /// Writes a default or a bound such as `10.0` as `10`, where it is in the parameter's own declaration.
    fn drop_fractions(&mut self, parameter: Node<'_>) {
        let Some((module, declaration)) = self.project.locate(parameter) else { return };
        let numbers = parameter
            .descendants()
            .filter(|node| node.key().is_some_and(|key| NUMBER_KEYWORDS.contains(&key)));
        for node in numbers.filter(|node| node.source_index() == parameter.source_index()) {
            let Some((_, range)) = self.project.locate(node) else { continue };
            let value = match module.path_to(range).last() {
                Some(AnyNodeRef::Keyword(keyword)) => Some(&keyword.value),
                _ => module.expression_at(range),
            };
            for part in value.filter(|_| declaration.contains_range(range)).map(parts_of).unwrap_or_default()
            {
                let is_float =
                    part.as_number_literal_expr().is_some_and(|it| matches!(it.value, Number::Float(_)));
                let whole = module.parsed.text(part.range()).split_once('.').filter(|(whole, fraction)| {
                    is_float && !whole.is_empty() && fraction.bytes().all(|digit| digit == b'0')
                });
                if let Some((whole, _)) = whole {
                    self.replace(&module, part, whole.to_owned());
                }
            }
        }
    }

    fn allow_none(&mut self, schema: Node<'_>) -> Option<()> {
        let (module, range) = self.project.locate(schema)?;
        let declaration = Declaration::at(&module, range)?;
        if self.may_take_json_text(schema) && self.parses_text_as_json(&module, range) {
            return None;
        }
        let mut hint = declaration.hint(&module);
        while let Some([inner, ..]) = subscript_items(&module, hint, "typing.Annotated") {
            hint = inner;
        }
        let is_old_python = self.project.versions().python.is_some_and(|oldest| oldest < UNION_OPERATOR);
        let is_union = hint.as_bin_op_expr().is_some_and(|union| union.op == Operator::BitOr);
        let prefers_optional = is_old_python || module.style.optional.holds() == Some(true);
        if let Some([_, .., last]) = subscript_items(&module, hint, "typing.Union") {
            self.surround(&module, last, String::new(), ", None".to_owned());
        } else if hint.is_string_literal_expr() || (prefers_optional && !is_union) {
            let optional = self.type_name(&module, "typing", "Optional", hint.range())?;
            self.surround(&module, hint, format!("{optional}["), "]".to_owned());
        } else if is_union || matches!(hint, Expr::Name(_) | Expr::Attribute(_) | Expr::Subscript(_)) {
            self.surround(&module, hint, String::new(), " | None".to_owned());
        } else {
            return None;
        }
        self.summary = Some("Allow `None` in the type".to_owned());
        Some(())
    }

    /// The official SDK leaves a parameter's part of the docstring in the tool's description, so that counts too.
    fn may_take_json_text(&self, parameter: Node<'_>) -> bool {
        let name = parameter.key().unwrap_or_default();
        let docstring = self.request.tool.description().unwrap_or_default();
        let own_lines = docstring.lines().filter(|line| line.contains(name));
        let mut texts = own_lines.chain([name]).chain(parameter.str_at("description"));
        parameter.str_at("type") == Some("string") && texts.any(|text| text.to_lowercase().contains("json"))
    }
}

/// A long list gets a line for each value, as formatters give it, unless it is on the line of a `def`.
fn laid_out(module: &Module, at: TextRange, values: Vec<String>) -> String {
    let start = usize::from(at.start());
    let line = &module.text()[line_start(module.text(), start)..start];
    let code = line.trim_start_matches([' ', '\t']);
    let length: usize = values.iter().map(|value| value.len() + ", ".len()).sum();
    if length <= MAX_INLINE_VALUES_BYTES || code.starts_with("def ") || code.starts_with("async def ") {
        return joined(values);
    }
    let (indent, newline) = (&line[..line.len() - code.len()], module.style.newline);
    let step = if indent.contains('\t') { "\t" } else { "    " };
    let lines: String = values.iter().map(|value| format!("{newline}{indent}{step}{value},")).collect();
    format!("{lines}{newline}{indent}")
}

/// The built-in type at the range, or its one mention in the quoted annotation that is there.
fn find_type(module: &Module, range: TextRange, builtin: &str) -> Option<TypeName> {
    let path = format!("builtins.{builtin}");
    let expression = module.expression_at(range)?;
    let Expr::StringLiteral(string) = expression else {
        return module.names.is(expression, &path).then_some(TypeName { range, enclosing_quote: None });
    };
    let annotation = module.unquoted(string)?;
    let mut mentions = parts_of(&annotation);
    mentions.retain(|part| module.names.is(part, &path));
    let [only] = mentions[..] else { return None };
    let enclosing_quote = Some(string.value.first_literal_flags().quote_style().as_char());
    Some(TypeName { range: only.range(), enclosing_quote })
}

fn is_also_registered_otherwise(module: &Module, parameter: TextRange) -> bool {
    let path = module.path_to(parameter);
    let Some(AnyNodeRef::StmtFunctionDef(function)) = path.into_iter().rfind(|node| node.is_statement())
    else {
        return false;
    };
    let decorators = function.decorator_list.iter().map(|decorator| &decorator.expression);
    // `server.prompt(function)` and `server.prompt()(function)`
    let mentions = module.names.mentions(&function.name).iter().take(MAX_MENTIONS);
    let calls = mentions.filter_map(|&mention| match module.around(mention)? {
        AnyNodeRef::ExprCall(call) => Some(&*call.func),
        _ => None,
    });
    let callees = decorators.chain(calls).map(map_callable);
    callees.filter_map(Expr::as_attribute_expr).any(|method| OTHER_REGISTRARS.contains(&method.attr.as_str()))
}

/// In `Annotated[str, BeforeValidator(…)]`, the type sees another value than the caller sent.
fn is_behind_validator(module: &Module, hint: TextRange) -> bool {
    let Some(AnyNodeRef::ExprTuple(items)) = module.around(hint) else { return false };
    let mut calls = items.iter().filter_map(Expr::as_call_expr);
    calls.any(|call| module.names.resolve(&call.func).is_some_and(|path| path.ends_with(".BeforeValidator")))
}
