//! Recognises a document by its content.

use super::{
    SNAPSHOT_KEY, SNAPSHOT_VERSION,
    entries::{self, Entry},
};
use crate::{
    document::{Error, Kind, Node, NodeId, Tree},
    model::Format,
    text::display::quote,
};

const UNRELATED: &str = "no tool definitions here: expected a `tools` list, a list of tools, \
                         one tool with a name and a schema, or an OpenAPI document";

pub(super) enum Shape {
    OpenApi(NodeId),
    Tools(ToolList),
}

pub(super) struct ToolList {
    pub(super) format: Format,
    pub(super) list: NodeId,
    pub(super) tools: Vec<NodeId>,
    /// Whether the document is one bare tool, which its neighbours in the folder join.
    pub(super) is_lone_tool: bool,
    /// False for a `tools` list that could be anyone's, which a search passes over.
    pub(super) is_certain: bool,
    pub(super) server_name: Option<String>,
    pub(super) next_cursor: Option<NodeId>,
    pub(super) is_snapshot: bool,
}

pub(super) fn detect(tree: &Tree, roots: &[NodeId]) -> Result<Shape, Error> {
    let roots: Vec<Node<'_>> = roots.iter().map(|&root| tree.node(root)).collect();
    let root = choose_document(&roots)?;
    if ["openapi", "swagger"]
        .iter()
        .filter_map(|key| root.get(key)?.scalar())
        .any(|version| version.starts_with(|c: char| c.is_ascii_digit()))
    {
        return Ok(Shape::OpenApi(root.id()));
    }
    if let Some(about) = root.get(SNAPSHOT_KEY) {
        return snapshot(root, about).map(Shape::Tools);
    }
    let mut list = tool_list(root)?;
    let announced = roots
        .iter()
        .flat_map(|root| [Some(*root), root.get("result")])
        .flatten()
        .find_map(|node| node.get("serverInfo")?.str_at("name"));
    let manifest_name = root.str_at("name").filter(|_| list.format == Format::Mcpb);
    list.server_name = announced.or(manifest_name).map(str::to_owned);
    Ok(Shape::Tools(list))
}

/// Whatever a server lists is one of its tools, even if it is in another format.
fn snapshot(root: Node<'_>, about: Node<'_>) -> Result<ToolList, Error> {
    let version = about.get("version");
    match version.and_then(|node| node.read::<u32>().ok()) {
        Some(SNAPSHOT_VERSION) => {}
        Some(newer @ 2..) => {
            let cause = format!("this snapshot has the format version {newer}, which takes a newer toolvet");
            return Err(version.unwrap_or(about).error(cause));
        }
        _ => {
            return Err(version
                .unwrap_or(about)
                .error(format!("a snapshot needs `\"version\": {SNAPSHOT_VERSION}` here")));
        }
    }
    let list = root.get("tools").filter(|list| list.is_array());
    let list = list.ok_or_else(|| root.error("this snapshot has no `tools` list"))?;
    Ok(ToolList {
        format: Format::Mcp,
        list: list.id(),
        tools: list.items().map(Node::id).collect(),
        is_lone_tool: false,
        is_certain: true,
        server_name: about.str_at("server").map(str::to_owned),
        next_cursor: None,
        is_snapshot: true,
    })
}

/// A saved session may hold other JSON-RPC messages around the tool list.
fn choose_document<'a>(roots: &[Node<'a>]) -> Result<Node<'a>, Error> {
    let Some(second) = roots.get(1) else { return Ok(roots[0]) };
    if !roots.iter().all(|root| root.has("jsonrpc")) {
        return Err(second.error("a second document starts here, and a file may hold only one"));
    }
    let mut lists = roots.iter().filter(|root| root.at_pointer("/result/tools").is_some());
    match (lists.next(), lists.next()) {
        (_, Some(second)) => Err(second.error("a second tool list starts here; join the lists into one")),
        (list, None) => Ok(*list.or(roots.iter().find(|root| root.has("error"))).unwrap_or(&roots[0])),
    }
}

fn tool_list(root: Node<'_>) -> Result<ToolList, Error> {
    if let Some(error) = root.get("error").filter(|_| root.has("jsonrpc") && !root.has("result")) {
        let message = quote(error.str_at("message").unwrap_or_default());
        return Err(error.error(format!("this is a JSON-RPC error, not a tool list: {message}")));
    }
    let holder = ["result", "toolConfig"]
        .iter()
        .filter_map(|key| root.get(key))
        .find(|holder| holder.has("tools"))
        .unwrap_or(root);
    let is_manifest = (root.has("manifest_version") || root.has("dxt_version")) && root.has("server");
    let declared = if is_manifest { Some(Format::Mcpb) } else { root.has("jsonrpc").then_some(Format::Mcp) };
    let keyed = holder.get("tools");
    let list = keyed.or(root.get("functions").filter(|list| list.is_array())).unwrap_or(root);
    let entries: Vec<Entry<'_>> = match list.kind() {
        Kind::Array => list.items().flat_map(entries::unwrap).collect(),
        _ if is_manifest && keyed.is_none() => Vec::new(),
        _ => entries::unwrap(list),
    };
    let shown =
        declared.filter(|_| list.is_array() || entries.is_empty()).or(entries::prevailing_format(&entries));
    let is_lone_tool = list.id() == root.id()
        && matches!(entries[..], [only] if list.is_object() && !only.node.ancestors().any(Node::is_array));
    let has_name = entries.iter().any(|entry| entry.node.has("name"));
    let is_unrelated = match (keyed, shown) {
        (Some(_), Some(_)) => false,
        (Some(_), None) if !list.is_array() => {
            return Err(list.error(format!("`tools` should be a list, but is {}", list.kind().noun())));
        }
        (Some(_), None) => {
            !entries.is_empty() && entries.iter().all(|entry| entry.node.kind() == Kind::String)
        }
        (None, Some(_)) => is_lone_tool && !has_name,
        (None, None) => !(root.is_array() && entries.is_empty()),
    };
    if is_unrelated {
        return Err(root.error(UNRELATED));
    }
    let format = shown.unwrap_or_else(|| format_without_schemas(&entries));
    Ok(ToolList {
        format,
        list: list.id(),
        tools: entries
            .iter()
            .filter(|&&entry| !entries::is_built_in(entry, format))
            .map(|entry| entry.node.id())
            .collect(),
        is_lone_tool,
        is_certain: declared.is_some()
            || (shown.is_some() && has_name)
            || entries.iter().any(|entry| entry.node.entries().any(|(_, value)| value.has("properties"))),
        server_name: None,
        is_snapshot: false,
        next_cursor: holder.get("nextCursor").filter(|cursor| cursor.kind() != Kind::Null).map(Node::id),
    })
}

/// A request may offer only its provider's built-in tools. Any other list is taken for MCP.
fn format_without_schemas(entries: &[Entry<'_>]) -> Format {
    let all_built_in = |format: &Format| {
        !entries.is_empty() && entries.iter().all(|&entry| entries::is_built_in(entry, *format))
    };
    let named = entries.iter().all(|entry| entry.node.has("name"));
    [if named { Format::Anthropic } else { Format::OpenAi }, Format::Gemini]
        .into_iter()
        .find(all_built_in)
        .unwrap_or(Format::Mcp)
}
