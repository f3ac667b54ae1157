//! Writes the JSON outputs of `show`: the report, and the plain tool list.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value as Json;

use super::{
    Lazy, Origin, Servers, pretty,
    unknown::{self, UnknownItem, UnknownPart},
    write,
};
use crate::{
    document::Error,
    lint::Report,
    model::{Format, ItemKind, Server, Tool},
    text::safety::Mask,
    views::{
        Client, Namespace, SentTool, View, Written,
        changes::{Change, Pair},
    },
};

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct ShownServer<'a> {
    source: &'a str,
    format: Format,
    /// The tools in MCP's shape, whatever the input's format. Credentials are masked. With `--as`, each is
    /// `{name, description, inputSchema}` as the client sends it.
    #[cfg_attr(test, schemars(with = "Vec<Json>"))]
    tools: Lazy<'a, Written<Json>>,
    #[serde(flatten)]
    items: Items,
    /// The parts of the tools that the input does not show.
    unknown: Vec<UnknownPart<'a>>,
    /// The places in source code that may add tools whose names it does not show.
    unknown_tools: Vec<Origin<'a>>,
    /// What source code does not show of the instructions, prompts, resources and resource templates.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unknown_items: Vec<UnknownItem<'a>>,
    /// The tools that source code serves only under a condition.
    conditional: Vec<&'a str>,
    /// The entries of the list that are not in `tools`.
    dropped: Vec<Dropped>,
    /// Present with `--as`.
    #[serde(rename = "as", skip_serializing_if = "Option::is_none")]
    client_view: Option<ClientView<'a>>,
}

/// How a client came to send the `tools`.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ClientView<'a> {
    client: Client,
    /// The version of the client that was measured.
    client_version: &'static str,
    /// The server's name, from which the client makes its prefix or namespace.
    server_name: &'a str,
    /// Whether the name is the server's own or a placeholder, and so may not be the one in the client's config.
    server_name_guessed: bool,
    /// For Codex, the namespace that holds the tools.
    #[serde(skip_serializing_if = "Option::is_none")]
    namespace: Option<Namespace>,
    /// The tokens of the tools that are sent, in the form in which they are sent.
    tokens: usize,
    /// The tokens of all the tools as they are written.
    written_tokens: usize,
    /// One for each entry of the server's `tools`, in the same order.
    tools: Lazy<'a, ToolChanges>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ToolChanges {
    /// The name as it is sent.
    name: String,
    written_name: String,
    tokens: usize,
    written_tokens: usize,
    changes: Vec<Change>,
    /// The causes of the larger changes, in words.
    notes: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Dropped {
    tool: String,
    reason: String,
}

/// What the server offers besides its tools, as MCP serves it. A field is absent if the input does not have it.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
struct Items {
    #[serde(skip_serializing_if = "Option::is_none")]
    instructions: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    prompts: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    resources: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    resource_templates: Option<Json>,
}

#[derive(Serialize)]
struct ToolList<'a> {
    tools: Lazy<'a, Written<Json>>,
    #[serde(flatten)]
    items: Items,
}

impl<'a> ShownServer<'a> {
    fn new(server: &'a Server, tools: Lazy<'a, Written<Json>>, dropped: Vec<Dropped>) -> Self {
        Self {
            source: &server.source,
            format: server.format,
            tools,
            items: Items::default(),
            unknown: unknown::parts(server),
            unknown_tools: unknown::tools(server),
            unknown_items: Vec::new(),
            conditional: server.tools().filter(|tool| tool.is_conditional()).map(Tool::name).collect(),
            dropped,
            client_view: None,
        }
    }
}

pub(crate) fn show(out: &mut dyn Write, reports: &[Report<'_>], errors: &[Error]) -> io::Result<()> {
    let shown = reports.iter().map(|report @ Report { server, .. }| {
        let dropped = server.tools().filter(|tool| !tool.node().is_object()).map(dropped).collect();
        ShownServer {
            items: items(report),
            unknown_items: unknown::items(server),
            ..ShownServer::new(server, tools(report), dropped)
        }
    });
    write(out, Servers::new(shown, errors))
}

pub(crate) fn show_as(out: &mut dyn Write, views: &[View<'_>], errors: &[Error]) -> io::Result<()> {
    let shown = views.iter().map(|view| {
        let dropped = view
            .dropped()
            .map(|(tool, reason)| Dropped { tool: view.label(tool), reason: reason.to_owned() });
        ShownServer {
            client_view: Some(client_view(view)),
            ..ShownServer::new(view.server, sent_tools(view), dropped.collect())
        }
    });
    write(out, Servers::new(shown, errors))
}

/// Writes `{"tools": […]}`, which toolvet and other programs read as a tool file.
pub(crate) fn tool_list(out: &mut dyn Write, report: &Report<'_>) -> io::Result<()> {
    pretty(out, &ToolList { tools: tools(report), items: items(report) })
}

pub(crate) fn document(out: &mut dyn Write, document: Json) -> io::Result<()> {
    pretty(out, &Written(document))
}

pub(crate) fn sent_tool_list(out: &mut dyn Write, view: &View<'_>) -> io::Result<()> {
    pretty(out, &ToolList { tools: sent_tools(view), items: Items::default() })
}

fn sent_tools<'a>(view: &'a View<'_>) -> Lazy<'a, Written<Json>> {
    Lazy::new(view.sent().map(|tool| Written(tool.sent)))
}

fn client_view<'a>(view: &'a View<'_>) -> ClientView<'a> {
    let changes = |sent: SentTool<'_>| ToolChanges {
        name: sent.name().to_owned(),
        written_name: view.mask.apply(sent.tool.name()).into_owned(),
        tokens: sent.tokens(),
        written_tokens: sent.tool.tokens(),
        changes: Pair { written: Some(&sent.written), sent: Some(&sent.sent) }.changes(),
        notes: sent.notes,
    };
    ClientView {
        client: view.client,
        client_version: view.client.version(),
        server_name: &view.server_name,
        server_name_guessed: !view.server.is_name_given,
        namespace: view.namespace(),
        tokens: view.sent().map(|sent| sent.tokens()).sum(),
        written_tokens: view.server.tokens(),
        tools: Lazy::new(view.sent().map(changes)),
    }
}

fn dropped(tool: Tool<'_>) -> Dropped {
    let reason = format!("it is {}, not an object", tool.node().kind().noun());
    Dropped { tool: format!("tool {}", tool.index + 1), reason }
}

fn tools<'a>(Report { server, mask, .. }: &'a Report<'_>) -> Lazy<'a, Written<Json>> {
    let tools = (0..server.tools.len()).map(|index| server.tool(index));
    Lazy::new(tools.filter(|tool| tool.node().is_object()).map(|tool| Written(shown_tool(tool, mask))))
}

fn items(Report { server, mask, .. }: &Report<'_>) -> Items {
    let section = |kind: ItemKind| Some(mask.apply_to_json(server.item_section(kind)?.read().ok()?));
    Items {
        instructions: section(ItemKind::Instructions),
        prompts: section(ItemKind::Prompt),
        resources: section(ItemKind::Resource),
        resource_templates: section(ItemKind::ResourceTemplate),
    }
}

/// The tool in MCP's shape, with credentials masked.
pub(in crate::report) fn shown_tool(tool: Tool<'_>, mask: &Mask) -> Json {
    mask.apply_to_json(tool.in_mcp_shape())
}
