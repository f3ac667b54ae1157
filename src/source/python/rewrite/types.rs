//! Changes a type hint: to a `Literal`, to `int`, or so that it allows `None`.

use ruff_python_ast::{AnyNodeRef, Expr, Number, Operator, StringFlags};
use ruff_text_size::{Ranged, TextRange};
use serde_json::Value as Json;

use super::{
    defaults::parameter_of,
    draft::Draft,
    fields::{Declaration, subscript_items},
    module::{Module, parts_of},
    spelling::{joined, literal, other_quote},
};
use crate::{document::Node, model::TypeChange, source::python::versions::Version};

/// The first Python in which `int | None` is a type.
const UNION_OPERATOR: Version = Version(3, 10, 0);
/// On a `Literal`, Pydantic drops these keywords or serves them under other names.
const NOT_ON_LITERALS: [&str; 7] =
    ["pattern", "format", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"];
const NUMBER_KEYWORDS: [&str; 5] = ["default", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"];

/// Where a built-in type such as `str` is named.
struct TypeName {
    range: TextRange,
    /// The quote around the annotation, if it is a string.
    enclosing_quote: Option<char>,
}

impl Draft<'_> {
    pub(super) fn change_type(&mut self, schema: Node<'_>, change: &TypeChange) -> Option<()> {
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
        let name = find_type(&module, range, if schema.str_at("type")? == "string" { "str" } else { "int" })?;
        let quote = name.enclosing_quote.map_or(module.style.quote(), other_quote);
        let values = joined(values.iter().map(|value| literal(value, quote)));
        if name.enclosing_quote.is_some_and(|enclosing| values.contains([enclosing, '\\'])) {
            return None;
        }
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
