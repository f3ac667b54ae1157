//! Facts about a whole server, which are computed once and shared by all rules and threads.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::{
    Neighbours,
    cycles::SharedCycles,
    inputs::{Input, inputs},
    tool_names::ToolNames,
    unchosen::UnchosenIndex,
    wording::{Wording, boilerplate},
};
use crate::{
    document::Node,
    model::{
        Server, Tool,
        unknown::{DESCRIPTION, INPUT_SCHEMA, OUTPUT_SCHEMA},
        unknown_keywords::Keywords,
        walk,
    },
    parallel,
    text::uri_template,
};

/// `has_mostly_uninformative_descriptions` is false unless at least this many descriptions are uninformative.
const MIN_UNINFORMATIVE_DESCRIPTIONS: usize = 3;

pub(crate) struct ServerFacts<'a> {
    pub(crate) server: &'a Server,
    pub(crate) neighbours: &'a Neighbours<'a>,
    /// A rule that picks one of several tools uses this order, so that reordering the file changes no finding.
    pub(super) tools_by_name: Vec<Tool<'a>>,
    /// The parsed name and description of each tool, by the tool's index.
    pub(super) wordings: Vec<Wording<'a>>,
    /// The outer parameters of each tool, by the tool's index.
    pub(super) inputs: Vec<Vec<Input<'a>>>,
    pub(super) cycles: SharedCycles,
    /// Whether more than half of the tools have no description that adds anything to the name.
    pub(super) has_mostly_uninformative_descriptions: bool,
    /// `None` if source code does not show them all.
    identifiers: OnceLock<Option<FxHashSet<String>>>,
    tool_names: OnceLock<ToolNames>,
    unchosen: UnchosenIndex<'a>,
}

impl<'a> ServerFacts<'a> {
    pub(crate) fn new(server: &'a Server, neighbours: &'a Neighbours<'a>) -> Self {
        let boilerplate = boilerplate(server);
        let wordings =
            parallel::map(server.tools.len(), |index| Wording::new(server.tool(index), &boilerplate));
        let is_uninformative =
            |tool: &Tool<'_>| wordings[tool.index].is_uninformative() && !tool.is_unknown(DESCRIPTION);
        let uninformative = server.tools().filter(is_uninformative).count();
        let mut tools_by_name: Vec<Tool<'a>> = server.tools().collect();
        tools_by_name.sort_by_cached_key(|tool| tool.name());
        Self {
            tools_by_name,
            has_mostly_uninformative_descriptions: uninformative >= MIN_UNINFORMATIVE_DESCRIPTIONS
                && uninformative * 2 > wordings.len(),
            server,
            neighbours,
            wordings,
            inputs: parallel::map(server.tools.len(), |index| inputs(server.tool(index))),
            cycles: SharedCycles::default(),
            identifiers: OnceLock::new(),
            tool_names: OnceLock::new(),
            unchosen: UnchosenIndex::new(server),
        }
    }

    pub(super) fn tool_names(&self) -> &ToolNames {
        self.tool_names.get_or_init(|| ToolNames::new(&self.tools_by_name, &self.wordings))
    }

    pub(super) fn unchosen(&self) -> &UnchosenIndex<'a> {
        &self.unchosen
    }

    /// Whether this is the name of a tool, a property, an item or its argument, or an `enum`, `const` or `default`
    /// value, anywhere in the server. If source code hides some of those, any name may be one.
    pub(crate) fn is_known_identifier(&self, name: &str) -> bool {
        let list = || (!hides_identifiers(self.server)).then(|| identifiers(self.server));
        self.identifiers.get_or_init(list).as_ref().is_none_or(|identifiers| identifiers.contains(name))
    }
}

/// An unknown default does not count. It is common, and prose seldom names one as if it were an identifier.
fn hides_identifiers(server: &Server) -> bool {
    let hides_in = |tool: Tool<'_>| {
        let mut roots = [tool.input_schema(), tool.output_schema()].into_iter().flatten();
        [INPUT_SCHEMA, OUTPUT_SCHEMA].iter().any(|field| tool.is_unknown(field))
            || roots.any(|root| {
                ["properties", "enum", "const"]
                    .iter()
                    .any(|keyword| root.hides_nested(Keywords::One(keyword)))
            })
    };
    server.has_unknown_code() && (!server.unknown_tools().is_empty() || server.tools().any(hides_in))
}

fn identifiers(server: &Server) -> FxHashSet<String> {
    let own = server.tools().flat_map(|tool| [tool.input_schema(), tool.output_schema()]).flatten();
    let shared = server.components.iter().filter_map(|component| Some(component.view(server)?.1));
    let mut names: FxHashSet<&str> = server.tools().map(Tool::name).collect();
    for site in own.chain(shared).flat_map(|root| walk(root, "")) {
        let node = site.schema.node;
        let values =
            node.items_at("enum").chain(["const", "default"].into_iter().filter_map(|key| node.get(key)));
        names.extend(values.filter_map(Node::as_str).chain(site.property_name()));
    }
    for item in server.items() {
        names.insert(item.name());
        names.extend(item.arguments().filter_map(|argument| argument.str_at("name")));
        let expressions = uri_template::expressions(item.id()).unwrap_or_default();
        names.extend(
            expressions.iter().flat_map(|expression| &expression.variables).map(|variable| variable.name),
        );
    }
    names.into_iter().map(str::to_owned).collect()
}
