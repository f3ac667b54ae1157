//! Reads and writes the attributes of objects.

use std::rc::Rc;

use super::{
    classes::without_type_arguments,
    evaluator::Evaluator,
    frameworks,
    objects::{Body, Class, Function, Instance},
    outside::{Form, Outside},
    value::{Arguments, Kind, Value},
};
use crate::source::Span;

/// The start of the path of a method that is not the project's, on a value that is not from a library.
pub(super) const METHOD: &str = "<value>";

impl Evaluator<'_> {
    pub(super) fn attribute(&mut self, object: &Value, name: &str, span: Span) -> Value {
        self.find_attribute(object, name, span).unwrap_or(Value::unknown(span))
    }

    /// Returns `None` only if the object certainly has no such attribute.
    pub(super) fn find_attribute(&mut self, object: &Value, name: &str, span: Span) -> Option<Value> {
        let object = without_type_arguments(object);
        let found = self.nested(span, |ev| match &object.kind {
            Kind::Either(choices) => {
                let choices: Vec<_> = choices.iter().filter(|choice| !choice.is_none()).cloned().collect();
                Some(ev.fork_over(&choices, span, |ev, choice| ev.attribute(choice, name, span)))
            }
            Kind::Module(module) => ev.module_attribute(module, name, span),
            Kind::Function(function) => ev.function_attribute(function, object, name, span),
            Kind::Class(class) => ev.class_attribute(class, object, name, span),
            Kind::Instance(instance) => ev.instance_attribute(instance, object, name, span),
            Kind::Outside(outside) => Some(ev.outside_attribute(outside, object, name, span)),
            Kind::Path(path) => {
                ev.path_attribute(path, name, span).or_else(|| Some(ev.library_method(object, name, span)))
            }
            Kind::Unknown if frameworks::is_telling_method(name) => {
                Some(ev.library_method(object, name, span))
            }
            Kind::Unknown => Some(Value::unknown(span)),
            Kind::Str(_) | Kind::List(_) | Kind::Dict(_) => Some(ev.library_method(object, name, span)),
            Kind::None | Kind::Ellipsis | Kind::Bool(_) | Kind::Int(_) | Kind::Float(_) => None,
        });
        found.unwrap_or(Some(Value::unknown(span)))
    }

    /// An attribute that the code asks for in order to see whether it is there. A marker that the project puts on
    /// its own functions and classes is taken to be absent from a library's objects.
    pub(super) fn probe_attribute(&mut self, object: &Value, name: &str, span: Span) -> Option<Value> {
        let found = self.find_attribute(object, name, span)?;
        let is_own = match &object.kind {
            Kind::Function(_) | Kind::Either(_) => true,
            Kind::Class(class) => class.find(name).is_some(),
            Kind::Instance(instance) => instance.attributes.get(name).or(instance.class.find(name)).is_some(),
            _ => false,
        };
        (is_own || !found.is_opaque() || !self.markers.contains(name)).then_some(found)
    }

    /// A method that the language or a library gives to a value.
    pub(super) fn library_method(&mut self, receiver: &Value, name: &str, span: Span) -> Value {
        self.outside(&format!("{METHOD}.{name}"), Form::Attribute { receiver: receiver.clone() }, span)
    }

    fn function_attribute(
        &mut self,
        function: &Function,
        object: &Value,
        name: &str,
        span: Span,
    ) -> Option<Value> {
        match (name, &function.body) {
            ("__func__", Body::Bound { function, .. }) | ("func", Body::Partial { function, .. }) => {
                Some(function.clone())
            }
            ("__self__", Body::Bound { receiver, .. }) => Some(receiver.clone()),
            _ if function.attributes.get(name).is_some() => function.attributes.get(name),
            ("__func__", _) if function.role().is_some() => Some(object.clone()),
            ("__qualname__", _) => function.attributes.get("__name__"),
            ("__annotations__", _) => {
                let annotations = self.type_hints(object, span);
                function.attributes.define(name, annotations.clone());
                Some(annotations)
            }
            ("__dict__" | "__code__" | "__globals__" | "__defaults__", _) => Some(Value::unknown(span)),
            // fastmcp 2 replaces a function with a tool that holds it.
            ("fn" | "__call__", _) => Some(object.clone()),
            ("setter" | "deleter" | "getter", _) => Some(self.library_method(object, name, span)),
            _ => None,
        }
    }

    fn class_attribute(
        &mut self,
        class: &Rc<Class>,
        object: &Value,
        name: &str,
        span: Span,
    ) -> Option<Value> {
        if let Some(member) = class.find(name) {
            return Some(self.bind_member(member, object, span));
        }
        Some(match name {
            "__name__" | "__qualname__" => Value::string(&class.name, class.span),
            "__members__" => {
                let mut members = class.attributes.entries();
                members.retain(|(_, value)| matches!(value.kind, Kind::Instance(_)));
                self.record(members, span)
            }
            "__dict__" => self.record(class.attributes.entries(), span),
            "__mro__" => {
                let ancestors = class.ancestors.iter().map(Class::to_value);
                self.tuple(std::iter::once(object.clone()).chain(ancestors).collect(), span)
            }
            "__annotations__" => self.type_hints(object, span),
            "__subclasses__" => self.library_method(object, name, span),
            _ if class.has_unknown_base || name.starts_with("__") => Value::unknown(span),
            _ => match class.opaque_base()? {
                _ if class.is_record() => self.library_method(object, name, span),
                base => self.outside_attribute(
                    base,
                    &Value::new(Kind::Outside(Rc::clone(base)), span),
                    name,
                    span,
                ),
            },
        })
    }

    fn instance_attribute(
        &mut self,
        instance: &Instance,
        object: &Value,
        name: &str,
        span: Span,
    ) -> Option<Value> {
        let class = &instance.class;
        if let Some(own) = instance.attributes.get(name) {
            return Some(own);
        }
        if let Some(member) = class.find(name) {
            return Some(self.bind_member(member, object, span));
        }
        let outside_part = instance.outside_part.borrow().clone();
        Some(match (name, outside_part, class.find("__getattr__")) {
            ("__class__", ..) => Class::to_value(class),
            ("__dict__", ..) => self.record(instance.attributes.entries(), span),
            (_, Some(part), _) => self.attribute(&part, name, span),
            (_, _, Some(fallback)) => {
                self.call(&fallback, Arguments::new(vec![object.clone(), Value::string(name, span)], span))
            }
            _ if class.is_data_enum() => return self.find_attribute(&object.plain(), name, span),
            _ if class.is_record() && is_record_method(name) => self.library_method(object, name, span),
            _ if class.has_unknown_base || class.opaque_base().is_some() && !class.is_record() => {
                self.attribute(&Value::unknown(span), name, span)
            }
            _ => return None,
        })
    }

    /// What a member of a class is when it is reached through the class or through an instance.
    pub(super) fn bind_member(&mut self, member: Value, receiver: &Value, span: Span) -> Value {
        let Kind::Function(function) = &member.kind else { return member };
        let receiver = match (function.role().as_deref(), &receiver.kind) {
            _ if !matches!(function.body, Body::Code(_)) => return member,
            (Some("staticmethod"), _) => return member,
            (Some("classmethod"), Kind::Instance(instance)) => Class::to_value(&instance.class),
            (Some("classmethod"), _) => receiver.clone(),
            (Some(role @ ("property" | "cached_property")), Kind::Instance(instance)) => {
                let value = self.call(&member, Arguments::new(vec![receiver.clone()], span));
                if let Some(name) = function.attributes.get("__name__").and_then(|name| name.text())
                    && role == "cached_property"
                {
                    instance.attributes.define(&name, value.clone());
                }
                return value;
            }
            (_, Kind::Instance(_)) => receiver.clone(),
            _ => return member,
        };
        let (attributes, place) = (Rc::clone(&function.attributes), member.span);
        self.function(Body::Bound { function: member, receiver }, attributes, place)
    }

    fn outside_attribute(&mut self, outside: &Outside, object: &Value, name: &str, span: Span) -> Value {
        if let Some(value) = outside.attributes.get(frameworks::field_name(outside, name)) {
            return value;
        }
        match (&outside.form, name) {
            (Form::Call { .. }, _) if frameworks::is_unset_field(outside, name) => Value::none(span),
            (Form::Name, "__name__") if outside.is_object() => Value::string(outside.last(), span),
            (Form::Name, _) => self.import_outside(&format!("{}.{name}", outside.path), span),
            (Form::Subscript { items, .. } | Form::Union(items), "__args__") => {
                self.tuple(items.clone(), span)
            }
            _ => self.outside(
                &format!("{}.{name}", outside.path),
                Form::Attribute { receiver: object.clone() },
                span,
            ),
        }
    }

    /// `setattr`. An unknown name may be that of any of an instance's plain values.
    pub(super) fn set_named_attribute(&mut self, object: &Value, name: &Value, value: &Value) {
        if let Some(name) = name.text() {
            return self.set_attribute(object, &name, value.clone());
        }
        let Kind::Instance(instance) = &object.kind else { return };
        let inherited = instance.class.lineage().flat_map(|class| class.attributes.entries());
        for (name, old) in instance.attributes.entries().into_iter().chain(inherited) {
            if self.spend(1) && old.identity().is_none() && !name.starts_with("__") {
                let current = instance.attributes.get(&name).unwrap_or(old);
                self.store(&instance.attributes, &name, Value::either([current, value.clone()], value.span));
            }
        }
    }

    pub(super) fn set_attribute(&mut self, object: &Value, name: &str, value: Value) {
        if self.stop.is_some() {
            return;
        }
        let keeper = frameworks::keeper_of(self, object, name);
        let object = keeper.as_ref().unwrap_or(object);
        if matches!(object.kind, Kind::Function(_) | Kind::Class(_)) && is_marker(name) {
            self.markers.insert(name.into());
        }
        let (namespace, inherited) = match &object.kind {
            Kind::Either(choices) => {
                let choices: Vec<_> = choices.iter().filter(|choice| !choice.is_none()).cloned().collect();
                self.fork_over(&choices, value.span, |ev, choice| {
                    ev.set_attribute(choice, name, value.clone());
                    Value::none(value.span)
                });
                return;
            }
            Kind::Instance(instance) => (&instance.attributes, instance.class.find(name)),
            Kind::Class(class) => (&class.attributes, class.find(name)),
            Kind::Function(function) => (&function.attributes, None),
            Kind::Module(module) => (&module.globals, None),
            // Python refuses to set an attribute of a builtin.
            Kind::Outside(outside) if outside.is_builtin() => return,
            Kind::Outside(outside) => {
                return self.store(&outside.attributes, frameworks::field_name(outside, name), value);
            }
            _ => return,
        };
        // A branch that does not set the attribute leaves the inherited value.
        if let Some(inherited) = inherited.filter(|value| !matches!(value.kind, Kind::Function(_)))
            && namespace.get(name).is_none()
        {
            namespace.define(name, inherited);
        }
        self.store(namespace, name, value);
    }
}

fn is_record_method(name: &str) -> bool {
    name.starts_with("model_") || matches!(name, "dict" | "json" | "copy" | "schema" | "_asdict" | "_replace")
}

/// Whether a name such as `_tool_options` is too particular for a library to have it too.
fn is_marker(name: &str) -> bool {
    const STANDARD: [&str; 7] = ["name", "qualname", "doc", "module", "wrapped", "signature", "annotations"];
    name.contains('_') && !STANDARD.contains(&name.trim_matches('_'))
}
