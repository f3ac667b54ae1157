//! Recognises from its content whether a document is an OpenAPI document or a list of tools, and finds that
//! list.

use super::{
    SNAPSHOT_KEY, SNAPSHOT_VERSION, dump,
    entries::{self, Entry},
    openapi::overlay::is_overlay,
};
use crate::{
    document::{Error, Kind, Node, NodeId, Tree, wrapping},
    model::{Format, ItemKind, ItemSection, Skipped},
    text::display::{code, quote},
};

const UNRELATED: &str = "no tool definitions here: expected a `tools` list, a list of tools, \
                         one tool with a name and a schema, or an OpenAPI document";

const OVERLAY: &str = "this is an OpenAPI overlay; name the document, and give this file with `--overlay`";
const SECOND_DOCUMENT: &str = "a second document starts here, and a file may hold only one";
const TOOLS_IN_AN_OBJECT: &str =
    "the tools are in an object, by name; write them as a list, and give each its `name`";

/// The reason why a parsed document could not be loaded as a server.
pub(super) struct Mismatch {
    pub(super) error: Error,
    pub(super) resemblance: Resemblance,
}

/// How much a document that could not be loaded resembles a tool file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Resemblance {
    None,
    /// The document is an OpenAPI overlay, whatever its name says.
    Overlay,
    /// The document contains a tool somewhere, as test data may.
    Slight,
    /// The file is not a single JSON or YAML value, so only a search of its text can show whether it was
    /// meant to contain tools.
    Unknown,
    /// The document was clearly meant to be a tool file.
    Certain,
}

impl Resemblance {
    fn with(self, error: Error) -> Mismatch {
        Mismatch { error, resemblance: self }
    }
}

pub(super) enum Shape {
    OpenApi(NodeId),
    Tools(ToolList),
}

pub(super) struct ToolList {
    pub(super) format: Format,
    pub(super) list: NodeId,
    pub(super) tools: Vec<NodeId>,
    /// Whether the document is a single tool without a list. Such files in one folder are joined into one
    /// server.
    pub(super) is_lone_tool: bool,
    /// False for a `tools` list that could belong to another program. A search skips such a file.
    pub(super) is_certain: bool,
    pub(super) server_name: Option<String>,
    pub(super) next_cursor: Option<NodeId>,
    pub(super) is_snapshot: bool,
    /// Whether the tools were dumped from Python's models, with field names in snake case.
    pub(super) is_dump: bool,
    pub(super) item_sections: Vec<ItemSection>,
    pub(super) skipped: Vec<Skipped>,
}

impl ToolList {
    fn new(format: Format, list: Node<'_>, tools: Vec<NodeId>) -> Self {
        Self {
            format,
            list: list.id(),
            tools,
            is_lone_tool: false,
            is_certain: true,
            server_name: None,
            next_cursor: None,
            is_snapshot: false,
            is_dump: false,
            item_sections: Vec::new(),
            skipped: Vec::new(),
        }
    }

    /// `declared` is the format that the rest of the document shows, such as MCP for a JSON-RPC reply.
    /// `holder` is the object that contains the list.
    fn of_entries(list: Node<'_>, entries: &[Entry<'_>], declared: Option<Format>, holder: Node<'_>) -> Self {
        let detected = entries::most_common_format(entries);
        let is_dump =
            declared.is_none() && detected == Some(Format::Anthropic) && dump::is_dump(holder, entries);
        let format = if is_dump {
            Format::Mcp
        } else {
            declared.or(detected).unwrap_or_else(|| format_without_schemas(entries))
        };
        let (built_in, own): (Vec<Entry<'_>>, Vec<Entry<'_>>) =
            entries.iter().partition(|&&entry| entries::is_built_in(entry, format));
        let reason = "a provider's built-in tool has no definition to check";
        Self {
            is_dump,
            skipped: built_in.iter().map(|entry| Skipped { node: entry.node.id(), reason }).collect(),
            ..Self::new(format, list, own.iter().map(|entry| entry.node.id()).collect())
        }
    }
}

impl ToolList {
    /// Records the instructions, prompts, resources and resource templates that `holder` has.
    fn read_items(&mut self, holder: Node<'_>) {
        for kind in ItemKind::ALL {
            let dumped = || dump::item_section(holder, kind).filter(|_| self.is_dump);
            let is_known = self.item_sections.iter().any(|section| section.kind == kind);
            if !is_known && let Some(node) = holder.get(kind.key()).or_else(dumped) {
                self.item_sections.push(ItemSection { kind, node: node.id() });
            }
        }
    }

    /// Records what `holder` has beside the tools: prompts and other items, a second list, and a page cursor.
    fn read_other_keys(&mut self, holder: Node<'_>) {
        self.read_items(holder);
        let second_list = holder.get("functions").map(Node::id).filter(|&functions| functions != self.list);
        self.skipped.extend(second_list.map(|node| Skipped { node, reason: "only the tools are checked" }));
        let mut cursors = ["nextCursor", "next_cursor"].iter().filter_map(|key| holder.get(key));
        self.next_cursor = cursors.find(|cursor| cursor.kind() != Kind::Null).map(Node::id);
    }
}

pub(super) fn detect(tree: &Tree, roots: &[NodeId]) -> Result<Shape, Mismatch> {
    let mut roots: Vec<Node<'_>> = roots.iter().map(|&root| tree.node(root)).collect();
    // A JSON-RPC batch is treated as a sequence of messages.
    if let [batch] = roots[..]
        && batch.items().len() > 0
        && batch.items().all(|item| item.has("jsonrpc"))
    {
        roots = batch.items().collect();
    }
    if let Some(list) = one_tool_each(&roots) {
        return Ok(Shape::Tools(list));
    }
    let root = choose_document(&roots)?;
    let mut versions = ["openapi", "swagger"].iter().filter_map(|key| root.get(key)?.scalar());
    if versions.any(|version| version.starts_with(|c: char| c.is_ascii_digit())) {
        return Ok(Shape::OpenApi(root.id()));
    }
    if is_overlay(root) {
        return Err(Resemblance::Overlay.with(root.error(OVERLAY)));
    }
    if let Some(about) = root.get(SNAPSHOT_KEY) {
        return snapshot(root, about).map(Shape::Tools).map_err(|error| Resemblance::Certain.with(error));
    }
    let mut list = tool_list(root)?;
    // A saved session has each kind of item in a reply of its own.
    for result in roots.iter().filter_map(|root| root.get("result")) {
        list.read_items(result);
    }
    let mut messages = roots.iter().flat_map(|root| [Some(*root), root.get("result")]).flatten();
    let announced = messages.find_map(|node| node.get("serverInfo")?.str_at("name"));
    let manifest_name = if list.format == Format::Mcpb { root.str_at("name") } else { None };
    list.server_name = announced.or(manifest_name).map(str::to_owned);
    Ok(Shape::Tools(list))
}

/// Everything in a snapshot's list is an MCP tool, even an entry that looks like another format. Only the
/// snapshot of a command that prints a tool list names another `format`.
fn snapshot(root: Node<'_>, about: Node<'_>) -> Result<ToolList, Error> {
    let version = about.get("version");
    let place = version.unwrap_or(about);
    match version.and_then(|node| node.read::<u32>().ok()) {
        Some(SNAPSHOT_VERSION) => {}
        Some(newer) if newer > SNAPSHOT_VERSION => {
            let cause = format!("this snapshot has the format version {newer}, which needs a newer toolvet");
            return Err(place.error(cause));
        }
        _ => return Err(place.error(format!("a snapshot needs `\"version\": {SNAPSHOT_VERSION}` here"))),
    }
    let list = root.get("tools").filter(|list| list.is_array());
    let list = list.ok_or_else(|| root.error("this snapshot has no `tools` list"))?;
    let mut tools = match about.get("format").map(Node::read::<Format>).transpose()? {
        None => ToolList::new(Format::Mcp, list, list.items().map(Node::id).collect()),
        Some(Format::OpenApi | Format::McpSource) => {
            return Err(about.error("a snapshot cannot have this `format`"));
        }
        format => {
            let entries: Vec<Entry<'_>> = list.items().flat_map(entries::unwrap).collect();
            ToolList::of_entries(list, &entries, format, root)
        }
    };
    tools.read_items(root);
    Ok(ToolList { server_name: about.str_at("server").map(str::to_owned), is_snapshot: true, ..tools })
}

/// Recognises JSON Lines with a tool on each line, or YAML with a tool in each document.
fn one_tool_each(roots: &[Node<'_>]) -> Option<ToolList> {
    let is_more_than_a_tool =
        |root: &Node<'_>| ["tools", "jsonrpc", "openapi", "swagger"].iter().any(|key| root.has(key));
    if roots.len() < 2 || roots.iter().any(is_more_than_a_tool) {
        return None;
    }
    let entries: Vec<Entry<'_>> = roots.iter().copied().flat_map(entries::unwrap).collect();
    let tools = entries.iter().filter(|entry| entry.is_named_tool()).count();
    let are_at_least_half_tools = tools > 0 && tools * 2 >= entries.len();
    are_at_least_half_tools.then(|| ToolList::of_entries(roots[0], &entries, None, roots[0]))
}

/// Picks the document with the tool list. A saved session may have other JSON-RPC messages around it.
fn choose_document<'a>(roots: &[Node<'a>]) -> Result<Node<'a>, Mismatch> {
    let Some(second) = roots.get(1) else { return Ok(roots[0]) };
    if !roots.iter().all(|root| root.has("jsonrpc")) {
        return Err(Resemblance::Unknown.with(second.error(SECOND_DOCUMENT)));
    }
    let mut lists = roots.iter().filter(|root| root.at_pointer("/result/tools").is_some());
    let list = lists.next();
    if let Some(second) = lists.next() {
        let error = second.error("a second tool list starts here; join the lists into one");
        return Err(Resemblance::Certain.with(error));
    }
    let error_reply = roots.iter().find(|root| root.has("error"));
    Ok(*list.or(error_reply).unwrap_or(&roots[0]))
}

fn tool_list(root: Node<'_>) -> Result<ToolList, Mismatch> {
    // The file may be a request that was saved together with its response.
    let message = match root.get("response") {
        Some(response) if response.is_object() && !root.has("tools") => response,
        _ => root,
    };
    reject_error_reply(message)?;
    let holders = [message.get("result"), root.get("toolConfig"), Some(message)];
    let holder = holders.into_iter().flatten().find(|holder| holder.has("tools")).unwrap_or(root);
    let is_manifest = (root.has("manifest_version") || root.has("dxt_version")) && root.has("server");
    let declared =
        if is_manifest { Some(Format::Mcpb) } else { message.has("jsonrpc").then_some(Format::Mcp) };

    let has_tools_key = holder.has("tools");
    let list = holder.get("tools").or(root.get("functions").filter(|list| list.is_array())).unwrap_or(root);
    let entries: Vec<Entry<'_>> = if list.is_array() {
        list.items().flat_map(entries::unwrap).collect()
    } else if is_manifest && !has_tools_key {
        Vec::new()
    } else {
        entries::unwrap(list)
    };
    let declared_for_list = if list.is_array() || entries.is_empty() { declared } else { None };
    let has_format = declared_for_list.or(entries::most_common_format(&entries)).is_some();
    let is_lone_tool = list.id() == root.id()
        && list.is_object()
        && matches!(entries[..], [only] if !only.node.ancestors().any(Node::is_array));
    let has_name = entries.iter().any(|entry| entry.node.has("name"));

    if !has_format && is_map_of_tools(list) {
        return Err(Resemblance::Certain.with(list.error(TOOLS_IN_AN_OBJECT)));
    }
    if !has_format && has_tools_key && !list.is_array() {
        let resemblance = if declared.is_some() { Resemblance::Certain } else { Resemblance::None };
        let error = list.error(format!("`tools` should be a list, but is {}", list.kind().noun()));
        return Err(resemblance.with(error));
    }
    let is_unrelated = if has_tools_key {
        // Other programs use `tools` for a list of names.
        !has_format && !entries.is_empty() && entries.iter().all(|entry| entry.node.kind() == Kind::String)
    } else if has_format {
        is_lone_tool && !has_name
    } else {
        let is_empty_list = root.is_array() && entries.is_empty();
        !is_empty_list
    };
    if is_unrelated {
        return Err(unrelated(root));
    }

    let has_schema = |entry: &Entry<'_>| entry.node.entries().any(|(_, value)| value.has("properties"));
    let mut tools = ToolList::of_entries(list, &entries, declared_for_list, holder);
    tools.is_lone_tool = is_lone_tool;
    tools.is_certain = declared.is_some() || (has_format && has_name) || entries.iter().any(has_schema);
    tools.read_other_keys(holder);
    Ok(tools)
}

fn reject_error_reply(message: Node<'_>) -> Result<(), Mismatch> {
    match message.get("error") {
        Some(error) if message.has("jsonrpc") && !message.has("result") => {
            let text = quote(error.str_at("message").unwrap_or_default());
            let cause = format!("this is a JSON-RPC error, not a tool list: {text}");
            Err(Resemblance::Certain.with(error.error(cause)))
        }
        _ => Ok(()),
    }
}

fn is_map_of_tools(object: Node<'_>) -> bool {
    let is_tool = |value: Node<'_>| {
        let has_name_or_description =
            |entry: &Entry<'_>| entry.node.str_at("name").or(entry.node.str_at("description")).is_some();
        entries::unwrap(value).iter().any(|entry| entry.format.is_some() && has_name_or_description(entry))
    };
    let tools = object.entries().filter(|&(_, value)| is_tool(value)).count();
    tools > 0 && (tools == object.entries().len() || object.key() == Some("tools"))
}

/// The error for a document that has no tool list. It is as specific as the document allows.
fn unrelated(root: Node<'_>) -> Mismatch {
    // A toolvet rule file has tools as its examples, and those are not misplaced.
    let is_rule_file = root.has("id") && root.has("examples");
    let is_tool =
        |node: &Node<'_>| node.is_object() && entries::unwrap(*node).iter().any(Entry::is_named_tool);
    if root.has("paths") && root.has("info") {
        Resemblance::Slight.with(
            root.error("this looks like an OpenAPI document, but has no `openapi` or `swagger` version"),
        )
    } else if root.str_at("description").is_some()
        && ["inputSchema", "input_schema"].iter().any(|key| root.has(key))
    {
        Resemblance::Slight.with(root.error("this looks like a tool, but has no `name`"))
    } else if !is_rule_file && let Some(tool) = root.descendants().find(is_tool) {
        let place = tool.parent().filter(|parent| parent.is_array()).unwrap_or(tool);
        let cause = format!(
            "there are tools at {}, where toolvet does not look; put them under a top-level `tools`",
            code(&place.pointer())
        );
        Resemblance::Slight.with(place.error(cause))
    } else if root.kind() == Kind::String
        && let Some(error) = wrapping::explain(root.source())
    {
        Resemblance::Unknown.with(error)
    } else if ItemKind::ALL.iter().any(|kind| root.has(kind.key())) {
        let cause = "there is no `tools` list here; to check only instructions, prompts or resources, add `\"tools\": []`";
        Resemblance::None.with(root.error(cause))
    } else {
        Resemblance::None.with(root.error(UNRELATED))
    }
}

/// The format of a list in which no entry has a schema. It is a provider's format if every entry is a
/// built-in tool of that provider, and MCP otherwise.
fn format_without_schemas(entries: &[Entry<'_>]) -> Format {
    let all_built_in = |format: &Format| {
        !entries.is_empty() && entries.iter().all(|&entry| entries::is_built_in(entry, *format))
    };
    // Anthropic's built-in tools have a `name`, and OpenAI's do not.
    let are_named = entries.iter().all(|entry| entry.node.has("name"));
    let provider = if are_named { Format::Anthropic } else { Format::OpenAi };
    [provider, Format::Gemini].into_iter().find(all_built_in).unwrap_or(Format::Mcp)
}
