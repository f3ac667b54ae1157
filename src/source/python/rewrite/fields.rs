//! Gives a parameter or a field bounds or a description, as arguments of Pydantic's `Field`.

use std::borrow::Cow;

use ruff_python_ast::{AnyNodeRef, Expr, ExprCall};
use ruff_text_size::{Ranged, TextRange};
use serde_json::Value as Json;

use super::{
    draft::Draft,
    module::Module,
    sequence::Sequence,
    spelling::{joined, literal},
};
use crate::{
    document::Node,
    model::parameter_of,
    text::display::{code, listed},
};

const QUALIFIERS: [&str; 3] = ["typing.NotRequired", "typing.Required", "typing.ReadOnly"];

/// A parameter of a function, or a field of a class.
pub(super) struct Declaration<'m> {
    /// It is owned if the annotation is a string, because the expression is then parsed from that string.
    annotation: Cow<'m, Expr>,
    default: Option<&'m Expr>,
}

impl<'m> Declaration<'m> {
    pub(super) fn at(module: &'m Module, range: TextRange) -> Option<Self> {
        let mut path = module.path_to(range).into_iter().filter(|node| node.range() == range);
        let (annotation, default) = path.find_map(|node| match node {
            AnyNodeRef::ParameterWithDefault(parameter) => {
                Some((parameter.annotation()?, parameter.default()))
            }
            AnyNodeRef::StmtAnnAssign(field) => Some((&*field.annotation, field.value.as_deref())),
            _ => None,
        })?;
        let annotation = match annotation {
            Expr::StringLiteral(string) => Cow::Owned(module.unquoted(string)?),
            _ => Cow::Borrowed(annotation),
        };
        Some(Self { annotation, default })
    }

    /// The annotation without qualifiers such as `NotRequired`.
    pub(super) fn hint(&self, module: &Module) -> &Expr {
        let mut hint = &*self.annotation;
        while let Some([inner]) = QUALIFIERS.iter().find_map(|path| subscript_items(module, hint, path)) {
            hint = inner;
        }
        hint
    }

    fn is_quoted(&self) -> bool {
        matches!(self.annotation, Cow::Owned(_))
    }
}

/// The items between the brackets, if the expression is a subscript of this generic.
pub(super) fn subscript_items<'e>(
    module: &Module,
    expression: &'e Expr,
    generic: &str,
) -> Option<&'e [Expr]> {
    let subscript =
        expression.as_subscript_expr().filter(|subscript| module.names.is(&subscript.value, generic))?;
    Some(match &*subscript.slice {
        Expr::Tuple(items) => &items.elts,
        only => std::slice::from_ref(only),
    })
}

pub(super) fn as_field_call<'e>(module: &Module, expression: &'e Expr) -> Option<&'e ExprCall> {
    expression.as_call_expr().filter(|call| module.names.is(&call.func, "pydantic.Field"))
}

impl Draft<'_> {
    pub(super) fn add_bounds(&mut self, schema: Node<'_>, bounds: &[(&str, Json)]) -> Option<()> {
        let parameter = parameter_of(schema)?;
        // `Field` on `T | None` constrains the `T`. It cannot reach the items of a list.
        let outer = schema.parent().filter(|list| list.key() == Some("anyOf")).and_then(Node::parent);
        // A `format` means that the type is not `str` but, for example, `Path`, which takes no length limit.
        if outer.unwrap_or(schema).id() != parameter.id() || schema.has("enum") || schema.has("format") {
            return None;
        }
        let arguments = bounds.iter().map(|(keyword, value)| Some((argument_for(keyword)?, value)));
        let arguments: Vec<(&str, &Json)> = arguments.collect::<Option<_>>()?;
        self.add_field_arguments(parameter, &arguments)?;
        self.summary =
            Some(format!("Add {} in `Field`", listed(arguments.iter().map(|(name, _)| code(name)))));
        Some(())
    }

    pub(super) fn describe_parameter(&mut self, parameter: Node<'_>, description: &Json) -> Option<()> {
        self.add_field_arguments(parameter, &[("description", description)])
    }

    fn add_field_arguments(&mut self, parameter: Node<'_>, arguments: &[(&str, &Json)]) -> Option<()> {
        let (module, range) = self.project.locate(parameter)?;
        let declaration = Declaration::at(&module, range)?;
        if declaration.is_quoted() && arguments.iter().any(|(_, value)| value.is_string()) {
            return None;
        }
        let written =
            arguments.iter().map(|(name, value)| format!("{name}={}", literal(value, module.style.quote())));
        let written: Vec<String> = written.collect();
        let hint = declaration.hint(&module);
        let metadata = subscript_items(&module, hint, "typing.Annotated").and_then(|items| items.get(1..));
        // After a validator, Pydantic no longer puts a bound into the schema.
        let mut early_metadata =
            metadata.unwrap_or_default().iter().take_while(|item| !is_validator(&module, item));
        let existing = declaration.default.and_then(|default| as_field_call(&module, default));
        if let Some(call) = existing.or_else(|| early_metadata.find_map(|item| as_field_call(&module, item)))
        {
            let is_new = |name: &str| arguments.iter().all(|(added, _)| *added != name);
            if !call.arguments.keywords.iter().all(|keyword| keyword.arg.as_deref().is_some_and(is_new)) {
                return None;
            }
            self.add(&module, Sequence::of_arguments(&module, &call.arguments).append(&written));
            return Some(());
        }
        let field = self.type_name(&module, "pydantic", "Field", hint.range())?;
        let written = joined(written);
        match metadata {
            // fastmcp reads `Annotated[T, "text"]` as a description only if no other item follows the type.
            Some([text @ Expr::StringLiteral(_)]) if self.is_description(parameter, text) => {
                self.surround(&module, text, format!("{field}(description="), format!(", {written})"));
            }
            Some(items) => {
                let validator = items.iter().find(|item| is_validator(&module, item));
                match validator {
                    Some(item) => {
                        self.surround(&module, item, format!("{field}({written}), "), String::new())
                    }
                    None => {
                        self.surround(&module, items.last()?, String::new(), format!(", {field}({written})"))
                    }
                }
            }
            None => {
                let annotated = self.type_name(&module, "typing", "Annotated", hint.range())?;
                self.surround(&module, hint, format!("{annotated}["), format!(", {field}({written})]"));
            }
        }
        Some(())
    }

    fn is_description(&self, parameter: Node<'_>, text: &Expr) -> bool {
        let place = parameter.get("description").and_then(|description| self.project.locate(description));
        place.is_some_and(|(_, range)| range.contains_range(text.range()))
    }
}

fn is_validator(module: &Module, item: &Expr) -> bool {
    let callee = item.as_call_expr().and_then(|call| module.names.resolve(&call.func));
    callee.is_some_and(|path| path.ends_with("Validator"))
}

fn argument_for(keyword: &str) -> Option<&'static str> {
    Some(match keyword {
        "minimum" => "ge",
        "maximum" => "le",
        "minLength" | "minItems" => "min_length",
        "maxLength" | "maxItems" => "max_length",
        _ => return None,
    })
}
