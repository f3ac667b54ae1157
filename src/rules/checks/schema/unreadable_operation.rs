use openapiv3::{Operation, Parameter, RequestBody, Response, Schema};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{
    document::Node,
    model::{
        Tool,
        subschemas::{holds, subschemas},
    },
    rules::{Context, Problem, Rule},
    text::display::clip,
};

/// Emptied before a part is read, like every keyword that holds schemas. On a fault, `openapiv3`
/// reads each level twice, so nested parts would take exponential time.
const READ_APART: [&str; 7] =
    ["schema", "parameters", "responses", "callbacks", "encoding", "example", "examples"];

type Fault<'a> = (Node<'a>, String);

pub(super) struct UnreadableOperation;

impl Rule for UnreadableOperation {
    fn tool(&self, tool: Tool<'_>, context: &mut Context<'_>) {
        let root = tool.server.node(tool.server.list).ancestors().last();
        let version = root.and_then(|root| root.get("openapi")?.scalar());
        if version.is_some_and(|version| version.starts_with("3.0"))
            && let Some((node, cause)) = first_fault(tool.node())
        {
            let message = format!(
                "a strictly typed OpenAPI 3.0 reader refuses {}: {}",
                context.label(),
                clip(&cause, 200)
            );
            context.report(Problem::new(message).at(node));
        }
    }
}

fn first_fault(operation: Node<'_>) -> Option<Fault<'_>> {
    let responses = operation.entries_at("responses").filter(|(status, _)| !status.starts_with("x-"));
    operation
        .items_at("parameters")
        .find_map(with_schemas::<Parameter>)
        .or_else(|| operation.get("requestBody").and_then(with_schemas::<RequestBody>))
        .or_else(|| responses.map(|(_, response)| response).find_map(with_schemas::<Response>))
        .or_else(|| fault::<Operation>(operation))
}

fn with_schemas<T: DeserializeOwned>(part: Node<'_>) -> Option<Fault<'_>> {
    let holders = part.entries_at("content").map(|(_, media)| media).chain([part]);
    fault::<T>(part).or_else(|| holders.filter_map(|holder| holder.get("schema")).find_map(schema_fault))
}

fn schema_fault(schema: Node<'_>) -> Option<Fault<'_>> {
    fault::<Schema>(schema).or_else(|| subschemas(schema).find_map(|(.., inner)| schema_fault(inner)))
}

fn fault<T: DeserializeOwned>(part: Node<'_>) -> Option<Fault<'_>> {
    let error = (!part.has("$ref")).then(|| serde_json::from_value::<T>(shallow(part)).err())??;
    let cause = error.to_string();
    let lacks_schema = cause.contains("ParameterSchemaOrContent");
    Some((
        part,
        if lacks_schema {
            "a parameter needs a `schema`, and its `type` goes there".to_owned()
        } else {
            cause
        },
    ))
}

fn shallow(node: Node<'_>) -> Value {
    let entry = |(key, value): (&str, Node<'_>)| {
        let is_read_apart = READ_APART.contains(&key) || holds(key).is_some();
        let value = match (is_read_apart, value.is_object(), value.is_array()) {
            (true, true, _) => Value::Object(serde_json::Map::new()),
            (true, _, true) => Value::Array(Vec::new()),
            _ => shallow(value),
        };
        (key.to_owned(), value)
    };
    if node.is_object() {
        node.entries().filter(|(key, _)| !key.starts_with("x-")).map(entry).collect()
    } else {
        node.read().unwrap_or_default()
    }
}
