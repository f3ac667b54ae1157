//! The subject of a hook: the server, tool, parameter, schema or item that a rule is looking at.

use crate::{
    document::Node,
    model::{
        Item, ItemKind, Owner, Parameter, Server, Site, Tool, subschemas::LATER_THAN_DRAFT7, written_path,
    },
    text::display::code,
};

/// The path of an output schema's root.
pub(crate) const OUTPUT_PATH: &str = "output";

#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub(crate) server: &'a Server,
    /// The server, tool or shared component that a problem counts against by default.
    pub(crate) owner: Owner,
    /// `None` in the `server` hook.
    pub(crate) tool: Option<Tool<'a>>,
    /// The current schema with its position in the tool. It is set in the `schema` and `parameter` hooks.
    pub(crate) site: Option<&'a Site<'a>>,
    /// Every schema, with its position, of the input, output or component that is being visited. In the
    /// `tool` hook, these are the schemas of the tool's input.
    pub(crate) sites: &'a [Site<'a>],
    /// Whether the subject is in the tool's output schema.
    pub(crate) is_output: bool,
    /// Set while a `server` hook checks the instructions, a prompt, a resource or a resource template.
    pub(crate) item: Option<Item<'a>>,
    /// Set while it checks an argument of that prompt.
    pub(crate) argument: Option<Node<'a>>,
}

impl<'a> Subject<'a> {
    pub(crate) fn of_server(server: &'a Server) -> Self {
        Self {
            server,
            owner: Owner::Server,
            tool: None,
            site: None,
            sites: &[],
            is_output: false,
            item: None,
            argument: None,
        }
    }

    /// The prompt's argument that is being checked, or else the item.
    pub(crate) fn item_node(self) -> Option<Node<'a>> {
        self.argument.or(self.item.map(|item| item.node))
    }

    /// Whether the subject is a prompt itself, and not one of its arguments.
    pub(crate) fn is_prompt(self) -> bool {
        self.argument.is_none() && self.item.is_some_and(|item| item.kind == ItemKind::Prompt)
    }

    /// The parameter that the current schema declares, if any. An output schema has no parameters.
    pub(crate) fn parameter(self) -> Option<Parameter<'a>> {
        if self.is_output {
            return None;
        }
        self.site?.parameter(self.tool?)
    }

    /// The node that a finding points at by default.
    pub(crate) fn node(self) -> Node<'a> {
        match (self.site, self.tool) {
            (Some(site), _) => site.schema.node,
            (None, Some(tool)) => tool.node(),
            (None, None) => self.item_node().unwrap_or(self.server.node(self.server.list)),
        }
    }

    /// Whether the schema is nested under one of these keywords. A shared component counts as being under
    /// `$defs`.
    pub(crate) fn is_under(self, keywords: &[&str]) -> bool {
        let Some(site) = self.site else { return false };
        if site.schema.has_shared_definitions() {
            return matches!(self.owner, Owner::Component(_)) && keywords.contains(&"$defs");
        }
        let root = site.schema.root().node.id();
        let inside = site.schema.node.ancestors().take_while(|node| node.id() != root);
        inside.filter_map(Node::key).any(|key| keywords.contains(&key))
    }

    /// Whether the schema is directly under `not`, where it does no harm if no value satisfies it.
    pub(crate) fn is_negated(self) -> bool {
        self.site.is_some_and(|site| site.keyword == "not")
    }

    /// Whether a draft-07 validator sees the schema. It skips the keywords that later dialects added.
    pub(crate) fn is_visible_to_draft7(self) -> bool {
        !self.is_under(&LATER_THAN_DRAFT7)
    }

    /// The subject's name for use in a message: `` `find_book` `` for a tool, or `` `author` of `find_book`
    /// `` for something inside a tool.
    pub(crate) fn label(self) -> String {
        self.label_with(self.site.map(|site| &*site.path))
    }

    /// The name that a message uses for another path in the same input or output.
    pub(crate) fn label_at(self, path: &str) -> String {
        self.label_with(Some(path))
    }

    fn label_with(self, path: Option<&str>) -> String {
        if let Some(item) = self.item {
            return match self.argument.map(|argument| argument.str_at("name")) {
                Some(Some(name)) => format!("the argument {} of {}", code(name), item.in_words()),
                Some(None) => format!("an argument of {}", item.in_words()),
                None => item.in_words(),
            };
        }
        let Some(tool) = self.tool else { return "the server".to_owned() };
        let tool_label = if tool.name().is_empty() {
            format!("tool {}", tool.index + 1)
        } else {
            code(tool.written_name())
        };
        match path {
            None => tool_label,
            Some("") => format!("the input of {tool_label}"),
            Some(OUTPUT_PATH) if self.is_output => format!("the output of {tool_label}"),
            Some(path) => match self.path_in_definition(path) {
                Some(path) if self.is_output => format!("{} in the output of {tool_label}", code(&path)),
                Some(path) => code(&path),
                None => format!("{} of {tool_label}", code(path)),
            },
        }
    }

    /// If the subject is in a shared OpenAPI schema, the path with that schema named as the document names it.
    fn path_in_definition(self, path: &str) -> Option<String> {
        let top =
            self.sites.first().filter(|top| top.schema.has_shared_definitions() && !top.schema.is_root())?;
        Some(match path.strip_prefix(&*top.path) {
            Some(rest) => written_path(top.schema.node) + rest,
            None => path.to_owned(),
        })
    }
}
