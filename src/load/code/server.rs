//! Builds a server from what a reader found. Every node is placed in the source code.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use rustc_hash::FxHashMap;

use crate::{
    document::{
        Cause, Error, Kind, MAX_NESTING, NodeId, Source, SourceId, SourceRange, Tree, pointer::pointer_to,
    },
    load::{check_tool_count, tool_list},
    model::{
        CodeFile, Format, ItemCode, ItemKind, ItemSection, SchemaLibrary, Server, SourceCode, ToolCode,
        ToolData,
        unknown::{Extent, Unknown},
    },
    source::{Audience, Data, FileId, Items, Json, Package, Provider, SchemaStyle, ServerDefinition, Span},
};

/// A package, and how reports name its files.
pub(super) struct NamedPackage<'a> {
    pub(super) package: Package<'a>,
    pub(super) inputs: Arc<[CodeFile]>,
    /// If set, paths are shown relative to this folder.
    pub(super) working_folder: Option<PathBuf>,
}

impl NamedPackage<'_> {
    pub(super) fn shown(&self, path: &Path) -> PathBuf {
        let relative = self.working_folder.as_ref().and_then(|folder| pathdiff::diff_paths(path, folder));
        match relative {
            Some(relative) if relative.as_os_str().is_empty() => PathBuf::from("."),
            Some(relative) => relative,
            None => path.to_owned(),
        }
    }

    pub(super) fn error(&self, span: Span, cause: impl Into<Cause>) -> Error {
        self.source(span.file).error(span.start as usize, cause)
    }

    fn source(&self, id: FileId) -> Source {
        let file = self.package.file(id);
        Source::with_id(SourceId::file(self.shown(&file.path)), file.text.as_str())
    }
}

pub(super) fn build(package: &NamedPackage<'_>, definition: &ServerDefinition) -> Result<Server, Error> {
    let mut builder =
        Builder { package, tree: Tree::default(), sources: FxHashMap::default(), unknowns: Vec::new() };
    // The file that makes the server is the tree's first source.
    let list_range = builder.range(definition.span);
    let (format, sent_as) = formats(&definition.audience);
    let mut tools: Vec<ToolData> = Vec::new();
    for tool in &definition.tools {
        let node = builder.node(&tool.json, &mut Vec::new());
        let unknowns = std::mem::take(&mut builder.unknowns);
        let data = tool_list::tool(&builder.tree, builder.tree.node(node), format);
        tools.push(data.with_unknowns(unknowns, &builder.tree));
    }
    let entries: Vec<(&str, NodeId)> = tools.iter().map(|tool| ("", tool.node)).collect();
    let list = builder.tree.place_container(Kind::Array, &entries, list_range);
    let (item_sections, items) = if format == Format::McpSource {
        builder.items(&definition.items, definition.span)
    } else {
        Default::default()
    };
    let sections = item_sections.iter().map(|section| (section.kind.key(), section.node));
    let members: Vec<(&str, NodeId)> = [("tools", list)].into_iter().chain(sections).collect();
    builder.container(Kind::Object, &members, definition.span);
    check_tool_count(tools.len(), builder.tree.node(list))?;

    let code = SourceCode {
        folder: package.shown(&package.package.folder),
        inputs: Arc::clone(&package.inputs),
        files: package.package.opened_paths().iter().map(|path| package.shown(path)).collect(),
        tools: (definition.tools.iter())
            .map(|tool| ToolCode {
                library: library(tool.style),
                is_conditional: tool.is_conditional,
                registration: tool.registration.map(|span| builder.marker(span)),
            })
            .collect(),
        unknown_tools: definition.unknown_tools.iter().map(|&span| builder.marker(span)).collect(),
        items,
        unknown_items: definition.items.unknown().map(|(kind, span)| (kind, builder.marker(span))).collect(),
        sent_as,
    };
    let id = builder.tree.sources()[0].id.clone();
    Ok(Server {
        code: Some(Box::new(code)),
        item_sections,
        ..Server::new(id, format, builder.tree, list, tools)
    })
}

/// The server's format, and the formats in which its tools are sent on.
fn formats(audience: &Audience) -> (Format, Vec<Format>) {
    let format_of = |provider: &Provider| match provider {
        Provider::Anthropic => Format::Anthropic,
        Provider::OpenAi => Format::OpenAi,
        Provider::Gemini => Format::Gemini,
        Provider::Bedrock => Format::Bedrock,
    };
    match audience {
        Audience::McpClients => (Format::McpSource, vec![Format::Mcp]),
        Audience::Providers(providers) if providers.is_empty() => {
            (Format::AgentSource, vec![Format::Anthropic, Format::OpenAi, Format::Gemini])
        }
        Audience::Providers(providers) => (Format::AgentSource, providers.iter().map(format_of).collect()),
    }
}

fn library(style: SchemaStyle) -> Option<SchemaLibrary> {
    match style {
        SchemaStyle::TypeHints => Some(SchemaLibrary::Pydantic),
        SchemaStyle::Zod => Some(SchemaLibrary::Zod),
        SchemaStyle::JsonSchema => None,
    }
}

/// A list of nothing but unknown items counts too. As `enum: []`, it would allow no value at all.
fn is_wholly_unknown(json: &Json) -> bool {
    let is_unknown = |json: &Json| matches!(json.data, Data::Unknown);
    match &json.data {
        Data::Array(items) => !items.is_empty() && items.iter().all(is_unknown),
        _ => is_unknown(json),
    }
}

struct Builder<'a> {
    package: &'a NamedPackage<'a>,
    tree: Tree,
    /// The index in the tree of each file that has a node.
    sources: FxHashMap<FileId, usize>,
    /// The unknown parts of the tool or the item that is being built.
    unknowns: Vec<Unknown>,
}

impl Builder<'_> {
    /// Every list gets a section, even an empty one, because the code shows that it is empty.
    fn items(&mut self, items: &Items, server: Span) -> (Vec<ItemSection>, FxHashMap<NodeId, ItemCode>) {
        let mut sections: Vec<ItemSection> = Vec::new();
        let mut code: FxHashMap<NodeId, ItemCode> = FxHashMap::default();
        for kind in ItemKind::ALL {
            let mut entries: Vec<(&str, NodeId)> = Vec::new();
            for item in items.known().filter(|item| item.kind == kind) {
                let node = self.node(&item.json, &mut Vec::new());
                let unknowns = std::mem::take(&mut self.unknowns);
                let registration = self.marker(item.registration);
                code.insert(node, ItemCode { unknowns, is_conditional: item.is_conditional, registration });
                entries.push(("", node));
            }
            let section = match kind {
                ItemKind::Instructions => entries.first().map(|&(_, text)| text),
                _ => Some(self.container(Kind::Array, &entries, server)),
            };
            sections.extend(section.map(|node| ItemSection { kind, node }));
        }
        (sections, code)
    }

    /// `steps` lead from the tool or the item to this value.
    fn node(&mut self, json: &Json, steps: &mut Vec<String>) -> NodeId {
        match &json.data {
            Data::Null => self.scalar(Kind::Null, "null", json.span),
            Data::Boolean(value) => self.scalar(Kind::Boolean, &value.to_string(), json.span),
            Data::Number(number) => self.scalar(Kind::Number, &number.to_string(), json.span),
            Data::String(text) => self.scalar(Kind::String, text, json.span),
            Data::Array(items) if steps.len() < MAX_NESTING && !is_wholly_unknown(json) => {
                self.array(items, json.span, steps)
            }
            Data::Object(object) if steps.len() < MAX_NESTING => {
                if let Some(span) = object.unknown_rest {
                    self.record_unknown(steps, Extent::MoreMembers, span);
                }
                let members = object.members.iter();
                let entries: Vec<(&str, NodeId)> = members
                    .filter_map(|(key, value)| Some((key.as_str(), self.member(key, value, steps)?)))
                    .collect();
                self.container(Kind::Object, &entries, json.span)
            }
            Data::Unknown | Data::Array(_) | Data::Object(_) => {
                self.record_unknown(steps, Extent::Whole, json.span);
                self.container(Kind::Object, &[], json.span)
            }
        }
    }

    /// An unknown member is left out. A property stays, since its name is known even if its schema is not.
    fn member(&mut self, key: &str, value: &Json, steps: &mut Vec<String>) -> Option<NodeId> {
        let names_a_schema = steps.iter().rev().take_while(|step| *step == "properties").count() % 2 == 1
            || steps.last().is_some_and(|step| step == "$defs");
        steps.push(key.to_owned());
        let node = self.node(value, steps);
        steps.pop();
        (names_a_schema || !is_wholly_unknown(value)).then_some(node)
    }

    fn array(&mut self, items: &[Json], span: Span, steps: &mut Vec<String>) -> NodeId {
        let is_unknown = |item: &&Json| is_wholly_unknown(item);
        if let Some(unknown) = items.iter().find(is_unknown) {
            self.record_unknown(steps, Extent::MoreMembers, unknown.span);
        }
        let mut entries: Vec<(&str, NodeId)> = Vec::new();
        for item in items.iter().filter(|item| !is_unknown(item)) {
            steps.push(entries.len().to_string());
            entries.push(("", self.node(item, steps)));
            steps.pop();
        }
        self.container(Kind::Array, &entries, span)
    }

    fn record_unknown(&mut self, steps: &[String], extent: Extent, span: Span) {
        let pointer = steps.iter().fold(String::new(), |pointer, step| pointer_to(&pointer, step));
        let place = self.marker(span);
        self.unknowns.push(Unknown { pointer, extent, place });
    }

    /// A node that only marks a place, and is no part of a tool.
    fn marker(&mut self, span: Span) -> NodeId {
        self.scalar(Kind::Null, "null", span)
    }

    fn scalar(&mut self, kind: Kind, text: &str, span: Span) -> NodeId {
        let range = self.range(span);
        self.tree.place_scalar(kind, text, range)
    }

    fn container(&mut self, kind: Kind, entries: &[(&str, NodeId)], span: Span) -> NodeId {
        let range = self.range(span);
        self.tree.place_container(kind, entries, range)
    }

    fn range(&mut self, span: Span) -> SourceRange {
        let add_source = || self.tree.add_unparsed(self.package.source(span.file));
        SourceRange { source: *self.sources.entry(span.file).or_insert_with(add_source), range: span.range() }
    }
}
