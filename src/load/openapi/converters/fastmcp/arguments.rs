//! Combines an operation's parameters and request body into one input schema. Every parameter becomes an argument,
//! even the `Authorization` header.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::{
    FastMcp, Keywords,
    body::Body,
    references::{Outermost, refer_to},
    text_at,
};
use crate::{
    document::{Error, Node, NodeId},
    load::openapi::{
        Loader,
        arguments::{Input, Keep, Parameter},
        paths::Listed,
    },
    model::{Effect, FlatBody, SchemaRoot},
    text::{
        display::code,
        words::{is_blank, loose_key},
    },
};

/// The schema of a parameter or of a whole body, before it is converted.
pub(super) struct Value {
    pub(super) keywords: Keywords,
    /// The parameter or the request body.
    pub(super) holder: NodeId,
    /// The `$ref` that FastMCP replaced, and its target, if `keywords` add only a description or an example to that.
    pub(super) component: Option<(NodeId, NodeId)>,
}

/// One property of a tool's input.
#[derive(Clone, Copy)]
struct Argument {
    /// `None` for an argument that comes from the body.
    parameter: Option<NodeId>,
    /// The schema that the rules check.
    checked: NodeId,
    served: NodeId,
}

/// The input schema as far as it has been built.
#[derive(Default)]
struct Arguments {
    by_name: IndexMap<String, Argument>,
    required: Vec<NodeId>,
    additional_properties: Option<NodeId>,
}

impl FastMcp {
    pub(super) fn combine_arguments(&mut self, loader: &mut Loader, listed: &Listed) -> Result<Input, Error> {
        let mut parameters: Vec<(Parameter, Value)> = Vec::new();
        for parameter in loader.parameters(listed, Keep::First)? {
            let value = self.parameter_value(loader, &parameter)?;
            parameters.extend(value.map(|value| (parameter, value)));
        }
        let declared = loader.declared_body(listed.node)?;
        let declared =
            declared.filter(|body| self.finds(loader, body.written, "requestBodies", "the request body"));
        let body_node = declared.map(|body| body.node);
        let body = body_node.map(|node| self.read_body(loader, node)).transpose()?.flatten();
        let mut arguments = Arguments::default();
        let body_names = body.as_ref().map(|body| body.names(loader)).unwrap_or_default();
        self.add_parameters(loader, &mut arguments, parameters, body_names)?;
        let flat_body = match body_node.zip(body) {
            Some((node, body)) => self.add_body(loader, &mut arguments, node, body, listed.node)?,
            None => None,
        };
        Ok(Input {
            schema: arguments.schema(loader, |argument| argument.checked, listed.node),
            served: Some(arguments.schema(loader, |argument| argument.served, listed.node)),
            flat_body,
            arguments: arguments.by_name.values().map(|argument| argument.parameter).collect(),
            reserved_headers: Vec::new(),
            body: body_node,
        })
    }

    /// Returns `None` for a parameter that FastMCP leaves out.
    fn parameter_value(
        &mut self,
        loader: &mut Loader,
        parameter: &Parameter,
    ) -> Result<Option<Value>, Error> {
        let Parameter { name, declared, .. } = parameter;
        if !self.finds(loader, declared.written, "parameters", &format!("the parameter {}", code(name))) {
            return Ok(None);
        }
        let first_media =
            loader.node(declared.node).entries_at("content").next().map(|(_, media)| media.id());
        let schema = loader.field(declared.node, "schema").or_else(|| loader.field(first_media?, "schema"));
        let mut value = Value { keywords: Keywords::new(), holder: declared.node, component: None };
        if let Some(written) = schema {
            match self.outermost(loader, written)? {
                Outermost::Schema(schema) => value = self.value(loader, declared.node, written, schema)?,
                Outermost::Emptied => {}
                Outermost::Missing => return Ok(None),
            }
        }
        if let Some(example) = loader.field(declared.node, "example") {
            value.keywords.retain(|keyword, _| keyword != "example" && keyword != "examples");
            value.keywords.insert("example".to_owned(), example);
        }
        value.describe_if_undescribed(loader);
        check_description(loader, parameter, &value);
        Ok(Some(value))
    }

    /// `schema` is what the `written` schema of the parameter or body leads to.
    pub(super) fn value(
        &mut self,
        loader: &mut Loader,
        holder: NodeId,
        written: NodeId,
        schema: NodeId,
    ) -> Result<Value, Error> {
        self.list_named_definitions(loader, schema)?;
        let reference = loader.field(written, "$ref").filter(|_| schema != written);
        Ok(Value { keywords: self.keywords(loader, schema), holder, component: reference.zip(Some(schema)) })
    }

    /// A parameter whose name clashes gets its location as a suffix, as in `id__path`.
    fn add_parameters(
        &self,
        loader: &mut Loader,
        arguments: &mut Arguments,
        parameters: Vec<(Parameter, Value)>,
        body_names: Vec<String>,
    ) -> Result<(), Error> {
        let mut uses: FxHashMap<String, usize> = FxHashMap::default();
        for name in parameters.iter().map(|(parameter, _)| parameter.name.clone()).chain(body_names) {
            *uses.entry(name).or_default() += 1;
        }
        for (Parameter { mut name, location, declared }, mut value) in parameters {
            let is_required = loader.is_required(declared.node);
            if uses[&name] > 1 {
                name = format!("{name}__{location}");
                let (initial, rest) = location.split_at_checked(1).unwrap_or_default();
                let note = format!("({}{rest} parameter)", initial.to_uppercase());
                loader.append_to_description(&mut value.keywords, &note, declared.node);
            }
            let argument = Argument { parameter: Some(declared.node), ..self.argument(loader, value)? };
            arguments.add(loader, name, argument, is_required);
        }
        Ok(())
    }

    fn argument(&self, loader: &mut Loader, value: Value) -> Result<Argument, Error> {
        let Value { keywords, holder, component } = value;
        let served = self.convert_keywords(loader, keywords, holder, &[])?;
        let Some((reference, target)) = component else {
            return Ok(Argument { parameter: None, checked: served, served });
        };
        let index = loader.inputs.index_of(loader.tree.node(target));
        let mut entries = vec![("$ref", refer_to(loader, index, reference))];
        for keyword in ["description", "example"] {
            let added =
                loader.field(served, keyword).filter(|&value| Some(value) != loader.field(target, keyword));
            entries.extend(added.map(|value| (keyword, value)));
        }
        Ok(Argument { parameter: None, checked: loader.tree.derive_object(&entries, holder), served })
    }

    fn add_body(
        &self,
        loader: &mut Loader,
        arguments: &mut Arguments,
        node: NodeId,
        body: Body,
        operation: NodeId,
    ) -> Result<Option<FlatBody>, Error> {
        let is_required = loader.is_required(node);
        let flat = match body {
            Body::Whole { name, value } => {
                let argument = self.argument(loader, value)?;
                arguments.add(loader, name, argument, is_required);
                return Ok(None);
            }
            Body::Flat(fields) => self.convert_fields(loader, fields)?,
        };
        for (name, schema) in flat.properties {
            arguments.add(loader, name, Argument { parameter: None, checked: schema, served: schema }, false);
        }
        arguments.additional_properties = flat.additional_properties;
        let parameter_count = arguments.required.len();
        arguments.required.extend(flat.required);
        let with_body = arguments.schema(loader, |argument| argument.checked, operation);
        // A call may leave out an optional body, so none of its properties is required.
        if !is_required {
            arguments.required.truncate(parameter_count);
        }
        Ok(Some(FlatBody {
            node,
            is_required,
            input: SchemaRoot::new(with_body),
            alone: SchemaRoot::new(flat.alone),
        }))
    }
}

impl Value {
    /// The description of the parameter or body is used only if its schema has none.
    pub(super) fn describe_if_undescribed(&mut self, loader: &Loader) {
        if loader.description_in(&self.keywords).is_none()
            && let Some(text) = text_at(loader.node(self.holder), "description")
        {
            self.keywords.insert("description".to_owned(), text.id());
        }
    }
}

/// Records the loss of a parameter's description, if the one that is served does not contain it.
fn check_description(loader: &mut Loader, parameter: &Parameter, value: &Value) {
    let Some(written) = parameter.declared.description.map(|text| loader.node(text)) else { return };
    let served = loader.description_in(&value.keywords);
    let (text, served_text) =
        (written.as_str().unwrap_or_default(), served.and_then(Node::as_str).unwrap_or_default());
    if text == served_text || is_blank(text) || loose_key(served_text).contains(&loose_key(text)) {
        return;
    }
    let name = code(&parameter.name);
    let (message, help) = if loader.field(value.holder, "description") == Some(written.id()) {
        (
            format!("FastMCP drops the description of the parameter {name}, because its schema has one too"),
            "Move this text into the schema's description, or remove that one.",
        )
    } else {
        (
            format!("FastMCP drops the description of the parameter {name}, because it is beside a `$ref`"),
            "Write the parameter out here, in place of the reference.",
        )
    };
    loader.record_loss(Effect::LostDescription, written.id(), &parameter.name, message, help);
}

impl Arguments {
    fn add(&mut self, loader: &mut Loader, name: String, argument: Argument, is_required: bool) {
        if is_required {
            self.required.push(loader.tree.derive_string(&name, argument.checked));
        }
        self.by_name.insert(name, argument);
    }

    fn schema(&self, loader: &mut Loader, form: fn(&Argument) -> NodeId, operation: NodeId) -> NodeId {
        let properties: Vec<(&String, NodeId)> =
            self.by_name.iter().map(|(name, argument)| (name, form(argument))).collect();
        let mut keywords = vec![
            ("type", loader.tree.derive_string("object", operation)),
            ("properties", loader.tree.derive_object(&properties, operation)),
            ("required", loader.tree.derive_array(&self.required, operation)),
        ];
        keywords.extend(self.additional_properties.map(|schema| ("additionalProperties", schema)));
        loader.tree.derive_object(&keywords, operation)
    }
}
