//! Combines an operation's parameters and request body into one input schema.

use rustc_hash::FxHashMap;

use crate::{
    document::{Error, Node, NodeId},
    load::openapi::{
        Loader,
        arguments::{Declared, Input, Keep, Parameter},
        naming::UniqueNames,
        paths::Listed,
        schema::Side,
    },
    model::{FlatBody, SchemaRoot},
    text::words::is_blank,
};

/// The OpenAPI specification says to ignore header parameters with these names.
const RESERVED_HEADERS: [&str; 3] = ["accept", "content-type", "authorization"];
/// The fields of a parameter that do not describe its value. In OpenAPI 2.0, all its other fields make up its
/// schema.
const PARAMETER_FIELDS: [&str; 9] =
    ["name", "in", "required", "schema", "content", "style", "explode", "allowEmptyValue", "allowReserved"];

/// One property of a tool's input.
pub(super) struct Argument {
    pub(super) name: String,
    /// The parameter's node and its `in`. It is `None` for an argument that comes from the body.
    pub(super) parameter: Option<(NodeId, String)>,
    pub(super) schema: NodeId,
    /// For an argument from the body, this is whether it is required in the calls that send a body.
    pub(super) is_required: bool,
}

impl Loader {
    pub(super) fn default_input(&mut self, listed: &Listed) -> Result<Input, Error> {
        let operation = listed.node;
        let mut body = self.declared_body(operation)?;
        let parameters = self.parameters(listed, Keep::Last)?;
        let mut arguments: Vec<Argument> = Vec::new();
        let mut reserved_headers: Vec<NodeId> = Vec::new();
        for Parameter { name, location, declared: parameter } in parameters {
            if location == "body" {
                if let Some(lost) = body.replace(parameter) {
                    self.record_unusable(
                        lost.node,
                        "the operation has another body, so a converter drops this one",
                    );
                }
            } else if location == "header" && RESERVED_HEADERS.contains(&name.to_lowercase().as_str()) {
                reserved_headers.push(parameter.node);
            } else {
                let is_required = location == "path" || self.is_required(parameter.node);
                let schema = self.described_schema(parameter)?;
                arguments.push(Argument {
                    name,
                    parameter: Some((parameter.node, location)),
                    schema,
                    is_required,
                });
            }
        }
        let (schema, flat_body) = match body {
            Some(body) => self.with_body(&mut arguments, body, operation)?,
            None => (self.object_of(&arguments, operation), None),
        };
        let arguments =
            arguments.into_iter().map(|argument| argument.parameter.map(|(node, _)| node)).collect();
        Ok(Input {
            schema,
            served: None,
            flat_body,
            arguments,
            reserved_headers,
            body: body.map(|body| body.node),
        })
    }

    /// Adds the body's arguments, and returns the input schema.
    fn with_body(
        &mut self,
        arguments: &mut Vec<Argument>,
        body: Declared,
        operation: NodeId,
    ) -> Result<(NodeId, Option<FlatBody>), Error> {
        let first_from_body = arguments.len();
        let is_required = self.is_required(body.node);
        let Some((properties, alone)) = self.flatten_body(body.node)? else {
            let schema = self.described_schema(body)?;
            arguments.push(Argument { name: "body".to_owned(), parameter: None, schema, is_required });
            return Ok((self.object_of(arguments, operation), None));
        };
        arguments.extend(properties);
        let with_body = self.object_of(arguments, operation);
        let input = if is_required {
            with_body
        } else {
            // A call may leave out an optional body, so none of the body's properties is required in the
            // input.
            for argument in &mut arguments[first_from_body..] {
                argument.is_required = false;
            }
            self.object_of(arguments, operation)
        };
        let flat_body = FlatBody {
            node: body.node,
            is_required,
            input: SchemaRoot::new(with_body),
            alone: SchemaRoot::new(alone),
        };
        Ok((input, Some(flat_body)))
    }

    /// The schema of a parameter or of a whole body, with the description and the example that are written
    /// beside it.
    fn described_schema(&mut self, declared: Declared) -> Result<NodeId, Error> {
        let mut keywords = match self.payload_schema(declared.node)? {
            Some(schema) => self.entries(schema),
            None => self
                .entries(declared.node)
                .into_iter()
                .filter(|(key, _)| !PARAMETER_FIELDS.contains(&key.as_str()))
                .collect(),
        };
        let is_blank_text = |node: &NodeId| self.node(*node).as_str().is_none_or(is_blank);
        if let Some(description) = declared.description.filter(|node| !is_blank_text(node)) {
            keywords.retain(|(key, _)| key != "description");
            keywords.push(("description".to_owned(), description));
        }
        let holder = self.node(declared.node);
        let named_example = || holder.entries_at("examples").find_map(|(_, example)| example.get("value"));
        let example = holder.get("example").or(holder.get("x-example")).or_else(named_example).map(Node::id);
        let has_own_example = keywords.iter().any(|(key, _)| key == "example" || key == "examples");
        if !has_own_example && let Some(example) = example {
            keywords.push(("example".to_owned(), example));
        }
        self.convert_keywords(keywords, Side::Input, declared.node)
    }

    /// Builds the object schema that has these arguments as its properties. If names clash, a property of the
    /// body keeps its name, and a parameter gets its location as a suffix, as in `id__path`.
    fn object_of(&mut self, arguments: &[Argument], operation: NodeId) -> NodeId {
        let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
        for argument in arguments {
            *uses.entry(&argument.name).or_default() += 1;
        }
        let mut names = UniqueNames::default();
        let mut properties: Vec<(String, NodeId)> = Vec::new();
        let mut required: Vec<NodeId> = Vec::new();
        for argument in arguments {
            let name = match &argument.parameter {
                Some((_, location)) if uses[argument.name.as_str()] > 1 => {
                    names.claim(&format!("{}__{location}", argument.name))
                }
                _ => names.claim(&argument.name),
            };
            if argument.is_required {
                required.push(self.tree.derive_string(&name, argument.schema));
            }
            properties.push((name, argument.schema));
        }
        let mut keywords = vec![
            ("type", self.tree.derive_string("object", operation)),
            ("properties", self.tree.derive_object(&properties, operation)),
        ];
        if !required.is_empty() {
            keywords.push(("required", self.tree.derive_array(&required, operation)));
        }
        self.tree.derive_object(&keywords, operation)
    }
}
