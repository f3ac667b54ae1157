//! The fields that a declarative rule can read from its subject, such as `name` or `schema.type`.

use std::borrow::Cow;

use super::{Scope, item_field, operation_field};
use crate::text::words::is_blank;
use crate::{
    document::{Error, Kind, Node},
    model::{Tool, subschemas::holds},
    rules::{
        Context, Definition,
        checks::{HINTS, misspelt},
        reads::{ANY_KEYWORD, Reads, TOOL_NAME},
        validity::keywords::KEYWORDS,
    },
    text::{display::unknown, tokens, words::lowercase_words},
};

/// The first part of a field's name, before any dot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Root {
    Subject,
    Format,
    Options,
    Name,
    NameWords,
    Title,
    Description,
    DescriptionTokens,
    Tokens,
    ToolCount,
    ParameterCount,
    Path,
    Required,
    Depth,
    Schema,
    Annotations,
    Instructions,
    Text,
    Uri,
    MimeType,
    ArgumentCount,
    Method,
    /// The path of an operation. `Path` is the way to a parameter or a schema.
    ApiPath,
    Tags,
    OperationId,
}

/// Each root's name in a rule's file, and the scopes in which it is available.
pub(super) const ROOTS: [(&str, Root, &[Scope]); 25] = {
    use Scope::{
        Instructions, Parameter, Prompt, PromptArgument, Resource, ResourceTemplate, Schema, Server, Tool,
    };
    const ALL: &[Scope] =
        &[Server, Tool, Parameter, Schema, Instructions, Prompt, PromptArgument, Resource, ResourceTemplate];
    const NAMED: &[Scope] = &[Tool, Parameter, Prompt, PromptArgument, Resource, ResourceTemplate];
    [
        ("subject", Root::Subject, ALL),
        ("format", Root::Format, ALL),
        ("options", Root::Options, ALL),
        ("name", Root::Name, &[Server, Tool, Parameter, Prompt, PromptArgument, Resource, ResourceTemplate]),
        ("name-words", Root::NameWords, NAMED),
        ("title", Root::Title, &[Tool, Prompt, PromptArgument, Resource, ResourceTemplate]),
        (
            "description",
            Root::Description,
            &[Tool, Parameter, Schema, Prompt, PromptArgument, Resource, ResourceTemplate],
        ),
        ("description-tokens", Root::DescriptionTokens, NAMED),
        ("tokens", Root::Tokens, &[Server, Tool, Instructions, Prompt, Resource, ResourceTemplate]),
        ("tool-count", Root::ToolCount, &[Server]),
        ("parameter-count", Root::ParameterCount, &[Tool]),
        ("path", Root::Path, &[Parameter, Schema]),
        ("required", Root::Required, &[Parameter, PromptArgument]),
        ("depth", Root::Depth, &[Parameter]),
        ("schema", Root::Schema, &[Tool, Parameter, Schema]),
        ("annotations", Root::Annotations, &[Tool, Resource, ResourceTemplate]),
        ("instructions", Root::Instructions, &[Server]),
        ("text", Root::Text, &[Instructions]),
        ("uri", Root::Uri, &[Resource, ResourceTemplate]),
        ("mime-type", Root::MimeType, &[Resource, ResourceTemplate]),
        ("argument-count", Root::ArgumentCount, &[Prompt]),
        ("method", Root::Method, &[Tool]),
        ("path", Root::ApiPath, &[Tool]),
        ("tags", Root::Tags, &[Tool]),
        ("operation-id", Root::OperationId, &[Tool]),
    ]
};

pub(super) struct Field {
    /// The scope that the field is read from. It is the scope in the rule's `on`, unless the field's name
    /// starts with `tool.` or `prompt.`.
    pub(super) scope: Scope,
    pub(super) root: Root,
    /// The keys below `schema`, `annotations` or `options`.
    pub(super) steps: Vec<String>,
}

pub(super) enum Value<'a> {
    Text(Cow<'a, str>),
    Number(f64),
    Boolean(bool),
    /// A list or an object.
    Container(Node<'a>),
    /// The tags of an operation. A test of the text passes if any tag passes it.
    Tags(&'a [String]),
    /// The hints of an operation, which are written in no one place.
    Hints(serde_json::Map<String, serde_json::Value>),
}

impl<'a> Value<'a> {
    pub(super) fn of(node: Node<'a>) -> Option<Self> {
        Some(match node.kind() {
            Kind::Null => return None,
            Kind::Boolean => Self::Boolean(node.is_true()),
            Kind::Number => Self::Number(node.as_f64()?),
            Kind::String => Self::Text(node.as_str()?.into()),
            Kind::Array | Kind::Object => Self::Container(node),
        })
    }

    pub(super) fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The number of characters in a string, items in a list or entries in an object.
    pub(super) fn length(&self) -> Option<usize> {
        match self {
            Self::Text(text) => Some(text.chars().count()),
            Self::Container(node) => Some(node.items().len() + node.entries().len()),
            Self::Tags(tags) => Some(tags.len()),
            Self::Hints(hints) => Some(hints.len()),
            _ => None,
        }
    }
}

impl Field {
    pub(super) fn read(node: Node<'_>, rule: &Definition) -> Result<Self, Error> {
        Self::parse(node.read()?, rule).map_err(|cause| node.error(cause))
    }

    pub(super) fn parse(text: &str, rule: &Definition) -> Result<Self, String> {
        let (scope, text) = match (rule.on.unwrap_or(Scope::Server), text.split_once('.')) {
            (Scope::Parameter | Scope::Schema, Some(("tool", rest))) => (Scope::Tool, rest),
            (Scope::PromptArgument, Some(("prompt", rest))) => (Scope::Prompt, rest),
            (scope, _) => (scope, text),
        };
        let mut steps: Vec<String> = text.split('.').map(str::to_owned).collect();
        let name = steps.remove(0);
        let available = || ROOTS.iter().filter(|(_, _, scopes)| scopes.contains(&scope));
        let Some(&(_, root, _)) = available().find(|(known, ..)| *known == name) else {
            return Err(unknown("field", &name, available().map(|(known, ..)| *known)));
        };
        // A rule can read any key of a schema or of the annotations. But refuse a misspelling of a known key,
        // such as `schema.tpye`, because the field would always be absent and the author would not notice.
        let known: Vec<&'static str> = match root {
            Root::Schema => KEYWORDS
                .iter()
                .map(|&(keyword, _)| keyword)
                .chain(["length", "example", "nullable"])
                .collect(),
            Root::Annotations if scope != Scope::Tool => {
                vec!["audience", "priority", "lastModified", "length"]
            }
            Root::Annotations => HINTS.into_iter().chain(["title", "length"]).collect(),
            _ => Vec::new(),
        };
        if let Some(step) = steps.first()
            && !known.contains(&step.as_str())
            && !step.starts_with("x-")
            && let Some(meant) = misspelt(step, known.into_iter())
        {
            return Err(format!("unknown field `{name}.{step}`; did you mean `{name}.{meant}`?"));
        }
        match root {
            Root::Options if !rule.options.contains_key(&steps.join(".")) => {
                Err(unknown("option", &steps.join("."), rule.options.keys().map(String::as_str)))
            }
            Root::Options | Root::Schema | Root::Annotations => Ok(Self { scope, root, steps }),
            Root::Tags if steps == ["length"] => Ok(Self { scope, root, steps }),
            _ if steps.is_empty() => Ok(Self { scope, root, steps }),
            _ => Err(format!("`{name}` has no fields inside it")),
        }
    }

    /// Whether the value comes from the instructions, a prompt, a resource or a resource template.
    fn is_in_item(&self) -> bool {
        let is_general = matches!(self.root, Root::Subject | Root::Format | Root::Options);
        self.root == Root::Instructions || (self.scope.item_kind().is_some() && !is_general)
    }

    /// The subject's tool, if it is an OpenAPI operation and the field's value comes from that.
    fn operation<'a>(&self, context: &Context<'a>) -> Option<Tool<'a>> {
        let is_of_operation = matches!(
            self.root,
            Root::Method | Root::ApiPath | Root::Tags | Root::OperationId | Root::Title | Root::Annotations
        );
        context.subject.tool.filter(|tool| is_of_operation && tool.route().is_some())
    }

    /// Adds the parts of a server that the field's value comes from.
    pub(super) fn add_to(&self, reads: &mut Reads) {
        if self.is_in_item() {
            return reads.item.extend(item_field::keys(self).iter().map(|&key| key.to_owned()));
        }
        let add =
            |list: &mut Vec<String>, parts: &[&str]| list.extend(parts.iter().map(|&part| part.to_owned()));
        let key = self.steps.first().map(String::as_str).filter(|&key| key != "length");
        // A keyword such as `items` has schemas in it, which have keywords of their own.
        let plain_keyword = key.filter(|keyword| holds(keyword).is_none());
        match (self.root, self.scope) {
            (
                Root::Subject
                | Root::Format
                | Root::Options
                | Root::Name
                | Root::NameWords
                | Root::Path
                | Root::Depth
                | Root::Instructions
                | Root::Text
                | Root::Uri
                | Root::MimeType
                | Root::ArgumentCount
                | Root::Method
                | Root::ApiPath
                | Root::Tags
                | Root::OperationId,
                _,
            ) => {}
            (Root::Title, _) => add(&mut reads.tool, &["title", "annotations.title"]),
            (Root::Description | Root::DescriptionTokens, Scope::Tool) => {
                add(&mut reads.tool, &["description"])
            }
            (Root::Description | Root::DescriptionTokens, _) => add(&mut reads.schema, &["description"]),
            (Root::Tokens, Scope::Server) => {
                add(&mut reads.all_tools, &[TOOL_NAME, "description", "inputSchema"])
            }
            (Root::Tokens, _) => add(&mut reads.tool, &["description", "inputSchema"]),
            (Root::ToolCount, _) => add(&mut reads.all_tools, &[TOOL_NAME]),
            (Root::ParameterCount, _) => add(&mut reads.root, &["properties"]),
            (Root::Required, _) => add(&mut reads.parent, &["required"]),
            (Root::Annotations, _) => {
                reads.tool.push(key.map_or("annotations".to_owned(), |hint| format!("annotations.{hint}")));
            }
            (Root::Schema, scope) => match (plain_keyword, scope) {
                (Some(keyword), Scope::Tool) => add(&mut reads.root, &[keyword]),
                (Some(keyword), _) => add(&mut reads.schema, &[keyword]),
                (None, Scope::Tool) => add(&mut reads.tool, &["inputSchema"]),
                (None, _) => add(&mut reads.nested, &[ANY_KEYWORD]),
            },
        }
    }

    /// `None` if the field is absent, null or a blank description.
    pub(super) fn value<'a>(&self, context: &Context<'a>) -> Option<Value<'a>> {
        if self.is_in_item() {
            return item_field::value(self, context.subject);
        }
        if let Some(tool) = self.operation(context) {
            return operation_field::value(self.root, &self.steps, tool, tool.route()?);
        }
        let subject = context.subject;
        let server = subject.server;
        let count = |count: usize| Value::Number(count as f64);
        let name = || match self.scope {
            Scope::Server => server.name.as_deref(),
            Scope::Tool => subject.tool.map(Tool::name),
            _ => subject.site?.property_name(),
        };
        Some(match self.root {
            Root::Subject => Value::Text(subject.label().into()),
            Root::Format => Value::Text(server.format.id().into()),
            Root::Options => count(context.option(&self.steps.join("."))?),
            Root::Name => Value::Text(name()?.into()),
            Root::NameWords => Value::Text(lowercase_words(name()?).join(" ").into()),
            Root::Description => Value::of(self.node(context)?)
                .filter(|value| value.text().is_none_or(|text| !is_blank(text)))?,
            Root::DescriptionTokens => {
                count(self.node(context).and_then(Node::as_str).map_or(0, tokens::count))
            }
            Root::Tokens => count(subject.tool.map_or_else(|| server.tokens(), Tool::tokens)),
            Root::ToolCount => count(server.tools.len()),
            Root::ParameterCount => count(subject.tool?.properties().len()),
            Root::Path => Value::Text((*subject.site?.path).into()),
            Root::Required => Value::Boolean(subject.parameter()?.is_required()),
            Root::Depth => count(subject.parameter()?.depth()),
            Root::Instructions | Root::Text | Root::Uri | Root::MimeType | Root::ArgumentCount => {
                return None;
            }
            Root::Method | Root::ApiPath | Root::Tags | Root::OperationId => return None,
            Root::Title | Root::Schema | Root::Annotations => match self.steps.split_last() {
                Some((last, steps)) if last == "length" => {
                    count(Value::of(self.node_at(context, steps)?)?.length()?)
                }
                _ => Value::of(self.node(context)?)?,
            },
        })
    }

    /// The node that holds the field's value, if the field is written in the input.
    pub(super) fn node<'a>(&self, context: &Context<'a>) -> Option<Node<'a>> {
        if self.is_in_item() {
            item_field::node(self, context.subject)
        } else if let Some(tool) = self.operation(context) {
            operation_field::node(self.root, &self.steps, tool)
        } else {
            self.node_at(context, &self.steps)
        }
    }

    fn node_at<'a>(&self, context: &Context<'a>, steps: &[String]) -> Option<Node<'a>> {
        let tool = context.subject.tool?;
        let schema = || {
            if self.scope == Scope::Tool { tool.input_schema() } else { Some(context.subject.site?.schema) }
        };
        let (start, steps) = match (self.root, self.scope, steps) {
            (Root::Name | Root::NameWords, Scope::Tool, _) => (tool.name_node()?, steps),
            (Root::Description | Root::DescriptionTokens, Scope::Tool, _) => {
                (tool.description_node()?, steps)
            }
            (Root::Description | Root::DescriptionTokens, ..) => (schema()?.description()?, steps),
            (Root::Title, ..) => {
                (tool.node().get("title").or(tool.node().at_pointer("/annotations/title"))?, steps)
            }
            (Root::Annotations, ..) => (tool.node().get("annotations")?, steps),
            // A rule with `on: schema` is called separately for each branch and each referenced schema. A rule on a
            // tool or a parameter is not, so for that rule, look for the keyword in the branches and references too.
            (Root::Schema, Scope::Tool | Scope::Parameter, [keyword, rest @ ..]) => {
                (schema()?.find(keyword)?, rest)
            }
            (Root::Schema, ..) => (schema()?.node, steps),
            _ => return None,
        };
        steps.iter().try_fold(start, |node, step| node.child(step))
    }
}
