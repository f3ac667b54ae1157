//! Works out what a coding agent sends to its model for each tool of a server.
//!
//! Each client's model follows the version that `Client::version` names, and `tests/lab` compares it with that program.
//! Whether a client refuses a definition is for the rules to say, so a view takes those drops as given.

pub(crate) mod changes;
pub(crate) mod claude_code;
pub(crate) mod codex;
mod gemini_cli;
mod javascript;

use std::collections::BTreeMap;

pub(crate) use javascript::Written;
use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::{
    document::Node,
    model::{
        ItemKind, Server, Tool,
        unknown::{DESCRIPTION, INPUT_SCHEMA},
    },
    text::{display::code, safety::Mask, tokens},
};

/// Stands for the name of a server that has none.
const PLACEHOLDER_NAME: &str = "server";
/// Nobody configures a server under a longer name, and every tool's name would repeat it.
const MAX_GUESSED_NAME_BYTES: usize = 128;
const ONLY_FOR_APPS: &str = "`_meta.ui.visibility` does not list `model`";

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Client {
    ClaudeCode,
    Codex,
    GeminiCli,
}

impl Client {
    /// The name that the targets' limits give the client.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::ClaudeCode => "Claude Code",
            Self::Codex => "Codex",
            Self::GeminiCli => "Gemini CLI",
        }
    }

    /// The version that was measured.
    pub(crate) fn version(self) -> &'static str {
        match self {
            Self::ClaudeCode => "2.1.358",
            Self::Codex => "0.177.3",
            Self::GeminiCli => "0.61.0",
        }
    }
}

/// The name under which a tool is sent, or the reason why it is not sent.
type Fate = Result<String, String>;

/// A tool as the input has it, with its credentials masked.
struct Listed<'a> {
    tool: Tool<'a>,
    name: String,
    /// Why the client refuses the definition, if it does.
    refusal: Option<&'a str>,
}

impl Listed<'_> {
    fn accepted(&self) -> Result<(), String> {
        self.refusal.map_or(Ok(()), |reason| Err(reason.to_owned()))
    }

    /// The `_meta.ui` of MCP Apps, which says whether the tool is for the model or only for the app.
    fn app_settings(&self) -> Option<Node<'_>> {
        self.tool.node().get("_meta")?.get("ui")
    }

    /// The reason to give for a tool that loses its name to this one.
    fn takes_the_name(&self) -> String {
        format!("tool {}, {}, gets the same name", self.tool.index + 1, code(&self.name))
    }
}

fn lists_model(visibility: Node<'_>) -> bool {
    visibility.items().any(|audience| audience.as_str() == Some("model"))
}

/// The parts of a tool that a client rewrites, besides its name.
struct Content {
    description: String,
    schema: Json,
    /// Explains the changes whose cause the comparison does not show.
    notes: Vec<String>,
}

/// One server's tools, as one client sends them.
pub(crate) struct View<'a> {
    pub(crate) client: Client,
    pub(crate) server: &'a Server,
    pub(crate) server_name: String,
    pub(crate) mask: Mask,
    /// One for each tool.
    fates: Vec<Fate>,
}

impl<'a> View<'a> {
    /// `refusals` has the reason for each tool that the client refuses, by the tool's index.
    pub(crate) fn new(
        client: Client,
        server: &'a Server,
        refusals: &BTreeMap<usize, String>,
        mask: Mask,
    ) -> Self {
        let is_plausible =
            |name: &&str| server.is_name_given || (1..=MAX_GUESSED_NAME_BYTES).contains(&name.len());
        let server_name = server.name.as_deref().filter(is_plausible).unwrap_or(PLACEHOLDER_NAME);
        let server_name = mask.apply(server_name).into_owned();
        let list = |tool| Listed {
            tool,
            name: mask.apply(Tool::name(tool)).into_owned(),
            refusal: refusals.get(&tool.index).map(String::as_str),
        };
        let has_name = |listed: &Listed<'_>| listed.tool.name_node().and_then(Node::as_str).is_some();
        let named: Vec<Listed<'_>> = server.tools().map(list).filter(has_name).collect();
        let named_fates = match client {
            Client::ClaudeCode => claude_code::fates(&server_name, &named),
            Client::Codex => codex::fates(&server_name, &named),
            Client::GeminiCli => gemini_cli::fates(&server_name, &named),
        };
        let nameless = |index| Err(refusals.get(&index).map_or("it has no name", String::as_str).to_owned());
        let mut fates: Vec<Fate> = (0..server.tools.len()).map(nameless).collect();
        for (listed, fate) in named.iter().zip(named_fates) {
            fates[listed.tool.index] = fate;
        }
        Self { client, server, server_name, mask, fates }
    }

    /// The group that holds the tools, if the client sends them in one.
    pub(crate) fn namespace(&self) -> Option<Namespace> {
        let instructions = self.server.item_section(ItemKind::Instructions).and_then(Node::as_str);
        matches!(self.client, Client::Codex)
            .then(|| codex::namespace(&self.server_name, &self.mask.apply(instructions.unwrap_or_default())))
    }

    /// The tools that are sent, in the order of the input. Each is built when it is needed, because the tools of an
    /// OpenAPI document together can be far larger than the document.
    pub(crate) fn sent(&self) -> impl Iterator<Item = SentTool<'a>> + Clone {
        let fates = self.fates.iter().enumerate();
        fates.filter_map(|(index, fate)| Some(self.send(self.server.tool(index), fate.as_ref().ok()?)))
    }

    /// The tools that are not sent, each with the reason.
    pub(crate) fn dropped(&self) -> impl Iterator<Item = (Tool<'a>, &str)> {
        let fates = self.fates.iter().enumerate();
        fates.filter_map(|(index, fate)| Some((self.server.tool(index), fate.as_ref().err()?.as_str())))
    }

    /// The name as the input has it, or the position of a tool that has none.
    pub(crate) fn label(&self, tool: Tool<'_>) -> String {
        match tool.name() {
            "" => format!("tool {}", tool.index + 1),
            name => self.mask.apply(name).into_owned(),
        }
    }

    fn send(&self, tool: Tool<'a>, name: &str) -> SentTool<'a> {
        // Mask first, because a credential that a client has cut or respelled may not be recognised.
        let mut written = json!({"name": self.mask.apply(tool.name())});
        if let Some(description) = tool.description_node().and_then(Node::as_str) {
            written["description"] = self.mask.apply(description).into();
        }
        if let Some(schema) = tool.input_json() {
            written["inputSchema"] = self.mask.apply_to_json(schema);
        }
        let content = Content {
            description: written["description"].as_str().unwrap_or_default().to_owned(),
            // The providers' formats let a tool without parameters leave out its schema.
            schema: written.get("inputSchema").cloned().unwrap_or_else(|| json!({"type": "object"})),
            notes: Vec::new(),
        };
        let Content { description, schema, notes } = match self.client {
            Client::ClaudeCode => claude_code::rewrite(content),
            Client::Codex => codex::rewrite(content, tool),
            Client::GeminiCli => gemini_cli::rewrite(content),
        };
        let mut sent = json!({"name": name});
        if !tool.is_unknown(DESCRIPTION) {
            sent["description"] = description.into();
        }
        if !tool.is_unknown(INPUT_SCHEMA) {
            sent["inputSchema"] = schema;
        }
        SentTool { tool, written, sent, notes }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Namespace {
    pub(crate) name: String,
    /// The server's instructions, or a stock sentence if it has none.
    pub(crate) description: String,
}

/// One tool before and after the client. Both forms are `{name, description, inputSchema}`, without the parts that are
/// unknown, and with credentials masked.
pub(crate) struct SentTool<'a> {
    pub(crate) tool: Tool<'a>,
    pub(crate) written: Json,
    pub(crate) sent: Json,
    pub(crate) notes: Vec<String>,
}

impl SentTool<'_> {
    pub(crate) fn name(&self) -> &str {
        self.sent["name"].as_str().unwrap_or_default()
    }

    pub(crate) fn tokens(&self) -> usize {
        tokens::count(&serde_json::to_string(&Written(&self.sent)).expect("any JSON value can be written"))
    }
}
