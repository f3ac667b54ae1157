//! Drops the findings that rest on something that source code does not show. The checks run on the known parts
//! as if there were no others, and each rule's `reads` says which parts could have disproved its findings.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::{
    config::Settings,
    document::pointer::pointer_to,
    model::{
        Finding, ItemKind, Part, Schema, Server, Severity, Site, Tool,
        unknown::{INPUT_SCHEMA, OUTPUT_SCHEMA},
        unknown_keywords::Keywords,
        walk,
    },
    rules::{
        Definition, OUTPUT_PATH, Registry,
        reads::{ANY_KEYWORD, Reads, TOOL_NAME},
    },
};

/// If a schema has no place for a path, one of these keywords may still provide it.
const MEMBER_KEYWORDS: [&str; 3] = ["properties", "items", "additionalProperties"];

/// Also lowers a finding to `info` if something that its rule `weighs` is unknown.
pub(super) fn drop_doubtful<'a>(
    findings: &mut Vec<Finding<'a>>,
    server: &'a Server,
    registry: &'a Registry,
    settings: &Settings,
) {
    if !server.has_unknown_code() && !server.has_unknown_items() {
        return;
    }
    let mut doubts = Doubts::new(server, registry);
    findings.retain_mut(|finding| {
        let tools: Vec<Tool<'a>> = finding.tool.into_iter().chain(finding.partner).collect();
        if doubts.could_disprove(finding, &tools) {
            return false;
        }
        if settings.severity(finding.rule).is_none() && doubts.could_soften(finding, &tools) {
            finding.severity = Severity::Info;
        }
        true
    });
}

/// The schemas of a tool's input or output, by path.
type SitesByPath<'a> = FxHashMap<Rc<str>, Vec<Site<'a>>>;

/// Says whether the unknown parts of one server bear on a finding. The finding may be from another version of
/// the server, so each question names the tools that it is about. With no tools, it is about all of them.
pub(crate) struct Doubts<'a> {
    server: &'a Server,
    rules: FxHashMap<&'a str, Rule<'a>>,
    /// The key is the tool's index, and whether the schemas are those of its output.
    sites: FxHashMap<(usize, bool), SitesByPath<'a>>,
}

/// What a rule `reads` and what it `weighs`.
#[derive(Clone, Copy)]
struct Rule<'a> {
    reads: Option<Dependence<'a>>,
    weighs: Option<Dependence<'a>>,
}

#[derive(Clone, Copy)]
struct Dependence<'a> {
    parts: &'a Reads,
    /// The answer for `all-tools`, which is the same for every finding.
    is_unknown_in_server: bool,
}

impl<'a> Doubts<'a> {
    pub(crate) fn new(server: &'a Server, registry: &'a Registry) -> Self {
        let dependence =
            |parts: &'a Reads| Dependence { parts, is_unknown_in_server: hides_in_server(server, parts) };
        let rule = |definition: &'a Definition| {
            let [reads, weighs] =
                [&definition.reads, &definition.weighs].map(|parts| parts.as_ref().map(dependence));
            (definition.id.as_str(), Rule { reads, weighs })
        };
        Self { server, rules: registry.definitions().map(rule).collect(), sites: FxHashMap::default() }
    }

    fn could_disprove(&mut self, finding: &Finding<'_>, tools: &[Tool<'a>]) -> bool {
        match self.rules[finding.rule].reads {
            Some(reads) => self.hides(reads, finding, tools),
            None if !self.server.has_unknown_code() => false,
            None => tools.is_empty() || tools.iter().any(|tool| tool.hides("")),
        }
    }

    fn could_soften(&mut self, finding: &Finding<'_>, tools: &[Tool<'a>]) -> bool {
        self.rules[finding.rule].weighs.is_some_and(|weighs| self.hides(weighs, finding, tools))
    }

    /// Whether this server could have the finding of another version, although linting does not show it.
    pub(crate) fn could_conceal(&mut self, finding: &Finding<'_>, tools: &[Tool<'a>]) -> bool {
        if self.could_disprove(finding, tools) || self.could_soften(finding, tools) {
            return true;
        }
        // `reads` lists only what could disprove a finding, not what a rule needs in order to make one. So
        // assume that any unknown value in the same field could have hidden it.
        let Some(own_tool) = finding.tool else { return true };
        // A name is judged against those of the other tools.
        if finding.part == Part::Field && finding.path == TOOL_NAME && !self.server.unknown_tools().is_empty()
        {
            return tools.first().is_some_and(|tool| tool.name() == own_tool.name());
        }
        let place = finding.node.pointer();
        let pointer = place.strip_prefix(&own_tool.node().pointer()).unwrap_or_default();
        let field = pointer.split('/').nth(1).map_or(String::new(), |field| format!("/{field}"));
        tools.iter().any(|&tool| match field.as_str() {
            INPUT_SCHEMA | OUTPUT_SCHEMA if finding.partner.is_none() => {
                let sites = self.sites_of(finding, tool);
                tool.is_unknown(&field) || sites.iter().any(|site| site.schema.hides_for_value(Keywords::Any))
            }
            _ => tool.hides(if finding.partner.is_some() { "" } else { &field }),
        })
    }

    fn hides(&mut self, dependence: Dependence<'a>, finding: &Finding<'_>, tools: &[Tool<'a>]) -> bool {
        let server = self.server;
        if let Some(item) = finding.item {
            let hides_field = |field: &String| item.hides(field);
            return dependence.is_unknown_in_server || dependence.parts.item.iter().any(hides_field);
        }
        let mut hides = |tool: Tool<'a>| self.hides_in_tool(dependence.parts, finding, tool);
        dependence.is_unknown_in_server
            || if tools.is_empty() {
                server.tools().any(hides)
            } else {
                tools.iter().any(|&tool| hides(tool))
            }
    }

    fn hides_in_tool(&mut self, parts: &Reads, finding: &Finding<'_>, tool: Tool<'a>) -> bool {
        if tool.data().unknowns.is_empty() {
            return false;
        }
        let hides_in_root = match tool.input_schema() {
            Some(root) => keywords(&parts.root).any(|wanted| root.hides_for_value(wanted)),
            None => !parts.root.is_empty() && tool.is_unknown(INPUT_SCHEMA),
        };
        if hides_in_root || hides_field(tool, &parts.tool) {
            return true;
        }
        let sites = self.sites_of(finding, tool);
        if sites.is_empty() {
            return !(parts.schema.is_empty() && parts.nested.is_empty()) && tool.is_unknown(INPUT_SCHEMA);
        }
        let hides_in =
            |schema: Schema<'_>, list: &[String]| keywords(list).any(|wanted| schema.hides_for_value(wanted));
        sites.iter().any(|site| {
            hides_in(site.whole(), &parts.schema)
                || keywords(&parts.nested).any(|wanted| site.schema.hides_nested(wanted))
                || site.surroundings().any(|outer| hides_in(outer, &parts.parent))
        })
    }

    /// The schemas at the finding's path. A finding about the tool itself has the root of the input. If the
    /// tool has no such path, these are the schemas around it that may have it among their unknown members.
    fn sites_of(&mut self, finding: &Finding<'_>, tool: Tool<'a>) -> &[Site<'a>] {
        let is_output = finding.part == Part::Output;
        let by_path =
            self.sites.entry((tool.index, is_output)).or_insert_with(|| sites_by_path(tool, is_output));
        let path = if finding.part == Part::Field { "" } else { finding.path.as_str() };
        if let Some(sites) = by_path.get(path) {
            return sites;
        }
        let outer_paths = path.rmatch_indices(['.', '[']).map(|(at, _)| &path[..at]).chain([""]);
        let outer = outer_paths.filter_map(|path| by_path.get(path)).next().map_or(&[][..], Vec::as_slice);
        let may_have_more = |site: &Site<'_>| {
            MEMBER_KEYWORDS.iter().any(|keyword| site.schema.hides_for_value(Keywords::One(keyword)))
        };
        if outer.iter().any(may_have_more) { outer } else { &[] }
    }
}

fn sites_by_path(tool: Tool<'_>, is_output: bool) -> SitesByPath<'_> {
    let (root, path) =
        if is_output { (tool.output_schema(), OUTPUT_PATH) } else { (tool.input_schema(), "") };
    let mut by_path = SitesByPath::default();
    for site in root.into_iter().flat_map(|root| walk(root, path)) {
        by_path.entry(site.path.clone()).or_default().push(site);
    }
    by_path
}

fn hides_in_server(server: &Server, parts: &Reads) -> bool {
    let needs_every_tool = parts.all_tools.iter().any(|field| field == TOOL_NAME);
    let needs_instructions = parts.item.iter().any(|field| field == ItemKind::Instructions.key());
    (needs_every_tool && !server.unknown_tools().is_empty())
        || (needs_instructions && server.unknown_item_place(ItemKind::Instructions).is_some())
        || server.tools().any(|tool| hides_field(tool, &parts.all_tools))
}

fn hides_field(tool: Tool<'_>, fields: &[String]) -> bool {
    let pointer =
        |field: &str| field.split('.').fold(String::new(), |pointer, key| pointer_to(&pointer, key));
    fields.iter().any(|field| tool.hides(&pointer(field)))
}

fn keywords(list: &[String]) -> impl Iterator<Item = Keywords<'_>> {
    list.iter().map(|keyword| if keyword == ANY_KEYWORD { Keywords::Any } else { Keywords::One(keyword) })
}
