//! Adds a field, such as `annotations`, where a tool is registered or listed.

use oxc_ast::AstKind;
use serde_json::Value as Json;

use super::{Splices, codebase::Codebase, declared_types, members, outline::Syntax, spelling::Style};
use crate::{document::Node, model::Tool, source::javascript::versions::Version};

const SDK: &str = "@modelcontextprotocol/sdk";
const FASTMCP: &str = "fastmcp";
/// SDK 1.11.0 supports annotations too, but mistakes an empty Zod shape for the annotations.
const FIRST_SDK_WITH_ANNOTATIONS: Version = Version(1, 11, 1);
const FIRST_FASTMCP_WITH_ANNOTATIONS: Version = Version(1, 23, 2);
const REGISTERING_METHODS: [&str; 5] = ["tool", "registerTool", "registerToolTask", "addTool", "addTools"];

/// Where a tool's fields are written.
enum Site<'a> {
    /// `server.tool(name, description?, shape?, annotations?, handler)`.
    Arguments(Syntax<'a>),
    /// The config of `registerTool`, or an entry of the answer to `tools/list`.
    Object(Syntax<'a>),
    FastMcp(Syntax<'a>),
}

pub(super) fn is_registration(node: Syntax<'_>) -> bool {
    let is_app_tool =
        node.kind().as_call_expression().is_some_and(|call| call.callee.is_specific_id("registerAppTool"));
    is_app_tool || node.method_name().is_some_and(|name| REGISTERING_METHODS.contains(&name))
}

pub(super) fn add(codebase: &Codebase<'_>, tool: Tool<'_>, key: &str, value: &Json) -> Option<Splices> {
    let is_too_old = |library, first| {
        key == "annotations" && codebase.version_of(library).is_some_and(|version| version < first)
    };
    match site_of(codebase, tool)? {
        Site::Arguments(_)
            if is_too_old(SDK, FIRST_SDK_WITH_ANNOTATIONS) || codebase.replaces_tool_method() =>
        {
            None
        }
        Site::Arguments(call) => add_argument(call, tool, key, value),
        Site::FastMcp(_) if is_too_old(FASTMCP, FIRST_FASTMCP_WITH_ANNOTATIONS) => None,
        Site::Object(object) | Site::FastMcp(object) => {
            let is_allowed =
                object.property(key).is_none() && declared_types::allow_key(codebase, object, key);
            is_allowed.then(|| add_property(object, key, value))
        }
    }
}

fn site_of<'a>(codebase: &Codebase<'a>, tool: Tool<'_>) -> Option<Site<'a>> {
    let name = codebase.syntax_of(tool.name_node()?)?;
    // Any of these may be in a constant, so each is tried as a way to the registration.
    let parts =
        ["name", "description", "inputSchema", "execution"].iter().filter_map(|key| tool.node().get(key));
    let places: Vec<Syntax<'a>> = parts.filter_map(|part| codebase.syntax_of(part)).collect();
    let mut around = places.iter().flat_map(|place| {
        place.ancestors().take_while(|node| !node.kind().is_statement() && !node.is_function())
    });
    let registered = around.find_map(|node| registered_site(codebase, node, name));
    registered.or_else(|| listed_object(codebase, tool.node().get("inputSchema")?, name).map(Site::Object))
}

/// The site, if the node registers the tool of this name and no other.
fn registered_site<'a>(codebase: &Codebase<'a>, node: Syntax<'a>, name: Syntax<'a>) -> Option<Site<'a>> {
    if node.is_object() {
        let is_added =
            node.ancestors().take(3).any(|call| matches!(call.method_name(), Some("addTool" | "addTools")));
        let may_be_added = is_added || codebase.version_of(FASTMCP).is_some();
        let is_tool =
            may_be_added && node.property("execute").is_some() && node.property("inputSchema").is_none();
        return (is_tool && has_own_name(node, name)).then_some(Site::FastMcp(node));
    }
    if !is_registration(node) {
        return None;
    }
    let arguments = node.arguments();
    // `registerAppTool` takes the server first.
    let arguments = arguments.get(usize::from(node.method_name().is_none())..)?;
    let has_spread = arguments.iter().any(|argument| matches!(argument.kind(), AstKind::SpreadElement(_)));
    if has_spread || arguments.len() < 2 || !is_fixed_name(arguments[0], name) {
        return None;
    }
    if node.method_name() == Some("tool") {
        return Some(Site::Arguments(node));
    }
    let config = arguments[1].without_casts();
    Some(config.constant_value().unwrap_or(config)).filter(|config| config.is_object()).map(Site::Object)
}

/// The object that a handler of `tools/list` gives for the tool. The schema's place starts at its key in it.
fn listed_object<'a>(codebase: &Codebase<'a>, schema: Node<'_>, name: Syntax<'a>) -> Option<Syntax<'a>> {
    let property =
        codebase.syntax_of(schema)?.ancestors().take(2).find(|node| node.key() == Some("inputSchema"))?;
    let listed = property.parent()?;
    if has_own_name(listed, name) {
        return Some(listed);
    }
    // The handler copies each tool's fields from another object.
    let copy = listed.property("annotations")?.value()?;
    let original = name.consumer()?.parent().filter(|object| has_own_name(*object, name))?;
    let copied_name = listed.property("name")?.value()?;
    let owner = copy.text().strip_suffix(".annotations")?;
    (copied_name.text().strip_suffix(".name") == Some(owner)).then_some(original)
}

fn has_own_name<'a>(object: Syntax<'a>, name: Syntax<'a>) -> bool {
    object.property("name").and_then(Syntax::value).is_some_and(|value| is_fixed_name(value, name))
}

/// Whether the expression always gives this name. In a loop or a helper, the same code makes other tools too.
fn is_fixed_name<'a>(expression: Syntax<'a>, name: Syntax<'a>) -> bool {
    let is_fixed = |node: Syntax<'a>| match node.kind() {
        AstKind::IdentifierReference(_) => {
            node.is_in_type()
                || node.is_top_level()
                || node.text() == "exports"
                || node.constant_value() == Some(name)
        }
        AstKind::ThisExpression(_)
        | AstKind::ConditionalExpression(_)
        | AstKind::ComputedMemberExpression(_) => false,
        _ => true,
    };
    expression.descendants().all(is_fixed)
}

fn add_argument(call: Syntax<'_>, tool: Tool<'_>, key: &str, value: &Json) -> Option<Splices> {
    let arguments = call.arguments();
    let (handler, parts) = arguments.split_last()?;
    let text = [Style::near(call).value(value)];
    if key == "description" {
        return Some(members::insert_before(arguments[1], Some(arguments[0]), &text));
    }
    let shapes = parts.len().checked_sub(1 + usize::from(tool.description().is_some()))?;
    // The SDK takes the first object that holds no schema for the annotations, and the next for the handler.
    let is_ready = match shapes {
        0 => !call.outline.is_typescript() || has_no_parameters(*handler),
        1 => tool.node().get("inputSchema")?.has("properties") && parts.last()?.text() != "undefined",
        _ => false,
    };
    (key == "annotations" && is_ready).then(|| members::insert_before(*handler, parts.last().copied(), &text))
}

/// With annotations and no shape, the SDK's types give the handler's first parameter the type of the arguments.
fn has_no_parameters(handler: Syntax<'_>) -> bool {
    let mut lists = handler.children().filter_map(|child| child.kind().as_formal_parameters());
    handler.is_function() && lists.all(|parameters| parameters.items.is_empty() && parameters.rest.is_none())
}

/// A description follows the name. Any other field goes last, but before the handler.
fn add_property(object: Syntax<'_>, key: &str, value: &Json) -> Splices {
    let text = [Style::near(object).entry(key, value)];
    let properties: Vec<Syntax<'_>> = object.children().collect();
    let is_handler = |property: &Syntax<'_>| {
        matches!(property.key(), Some("execute" | "handler"))
            || property.value().is_some_and(Syntax::is_function)
    };
    let position = match key {
        "description" => {
            properties.iter().take_while(|other| matches!(other.key(), Some("name" | "title"))).count()
        }
        _ => properties.iter().position(is_handler).unwrap_or(properties.len()),
    };
    let previous = properties[..position].last().copied();
    match (previous, properties.get(position)) {
        (_, Some(&next)) => members::insert_before(next, previous, &text),
        (Some(last), None) => members::insert_after(last, &text),
        (None, None) => members::fill(object, &text),
    }
}
