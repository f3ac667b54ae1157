//! Calls every rule's hooks on the server and on each of its tools, parameters and schemas.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{coverage::ParameterCounts, messages};
use crate::{
    config::Settings,
    document::NodeId,
    model::{Affected, Category, Finding, Item, ItemKind, Owner, Part, Schema, Server, Severity, Site, walk},
    parallel,
    rules::{
        Analysis, Context, Definition, Described, Descriptions, Entry, Neighbours, OUTPUT_PATH, Problem,
        Registry, Rule, RuleSetup, Selection, ServerFacts, Subject,
    },
    text::safety::Mask,
};

/// A fault that belongs to no tool lowers the whole score, so it costs only this fraction of its rule's
/// points.
const POINTS_FRACTION_OUTSIDE_TOOLS: f64 = 0.05;

/// The score measures how well a model can use the tools, so a fault in a prompt or a resource costs points only if it
/// is a safety fault. It then lowers the whole score, and so costs only this fraction of its rule's points.
const POINTS_FRACTION_IN_UNSAFE_ITEM: f64 = 0.25;

/// How many keys of a schema are searched for a finding's node. JSON Schema has fewer keywords than this.
const MAX_KEYWORDS: usize = 64;

/// Each list is split into at most `MAX_CHUNKS` chunks of at least `MIN_CHUNK_SIZE` items. Each chunk has its
/// own budgets for slow work, which can affect the findings, so the split must not depend on the machine.
const MAX_CHUNKS: usize = 16;
const MIN_CHUNK_SIZE: usize = 12;

/// A piece of work that one thread does. It holds a range of indexes into the rules, tools or components.
enum Chunk {
    /// Calls the `server` hook of these rules.
    Server(Range<usize>),
    Inputs(Range<usize>),
    Components(Range<usize>),
    Outputs(Range<usize>),
}

fn chunk_ranges(count: usize) -> impl Iterator<Item = Range<usize>> {
    let size = count.div_ceil(MAX_CHUNKS).max(MIN_CHUNK_SIZE);
    (0..count).step_by(size).map(move |start| start..count.min(start + size))
}

/// Everything that is needed to run the rules on one server.
#[derive(Clone, Copy)]
pub(super) struct Job<'a, 'r> {
    pub(super) server: &'a Server,
    pub(super) registry: &'a Registry,
    pub(super) neighbours: &'r Neighbours<'r>,
    pub(super) settings: &'r Settings,
    pub(super) selection: &'r Selection,
}

impl<'a> Job<'a, '_> {
    /// Returns the findings, a mask of the credentials that were found, and counts of the parameters. Rules
    /// that are off run too, so that the report can count what they would have found.
    pub(super) fn run(self) -> (Vec<Finding<'a>>, Mask, ParameterCounts) {
        let Self { server, settings, selection, .. } = self;
        let setup = |Entry { definition: rule, .. }: &'a Entry| RuleSetup {
            rule,
            options: settings.options(rule),
            limits: selection.limits(&rule.id),
        };
        let entries = &self.registry.entries[..];
        let setups: Vec<RuleSetup<'_>> = entries.iter().map(setup).collect();
        let facts = ServerFacts::new(server, self.neighbours);
        let tools = server.tools.len();
        // OpenAPI responses share definitions, so one chunk takes all the responses. That chunk takes the
        // longest, so it starts first.
        let mut chunks: Vec<Chunk> = if server.format.shares_definitions() {
            vec![Chunk::Outputs(0..tools)]
        } else {
            chunk_ranges(tools).map(Chunk::Outputs).collect()
        };
        let output_chunks = chunks.len();
        chunks.extend(chunk_ranges(entries.len()).map(Chunk::Server));
        chunks.extend(
            chunk_ranges(tools)
                .map(Chunk::Inputs)
                .chain(chunk_ranges(server.components.len()).map(Chunk::Components)),
        );
        let mut results = parallel::jobs(&chunks, |chunk| {
            let analysis = Analysis::new(&facts);
            let rules = if let Chunk::Server(rules) = chunk { rules.clone() } else { 0..entries.len() };
            let mut engine = Engine {
                server,
                settings,
                selection,
                entries: &entries[rules.clone()],
                setups: &setups[rules],
                analysis: &analysis,
                descriptions: Descriptions::default(),
                visited_outputs: FxHashSet::default(),
                findings: Vec::new(),
                parameters: ParameterCounts::default(),
            };
            engine.run(chunk);
            (engine.findings, engine.parameters, analysis.into_mask())
        });
        // Free the facts now, so that their memory can be reused for the list of all findings below.
        drop(facts);
        // Move the findings on outputs to the end. If the input and output schemas have the same fault, it is
        // then reported on the input.
        results.rotate_left(output_chunks);
        let mut findings = Vec::with_capacity(results.iter().map(|(found, ..)| found.len()).sum());
        let mut mask = Mask::default();
        let mut parameters = ParameterCounts::default();
        for (found, counts, secrets) in results {
            parameters += counts;
            findings.extend(found);
            mask.add_all(&secrets);
        }
        (findings, mask, parameters)
    }
}

/// Runs the rules on one chunk.
struct Engine<'a, 'r> {
    server: &'a Server,
    settings: &'r Settings,
    selection: &'r Selection,
    entries: &'a [Entry],
    /// One for each entry.
    setups: &'r [RuleSetup<'r>],
    analysis: &'r Analysis<'r>,
    descriptions: Descriptions<'a>,
    /// The shared definitions of OpenAPI responses that have been visited. Each is visited only for the first
    /// tool that reaches it.
    visited_outputs: FxHashSet<NodeId>,
    findings: Vec<Finding<'a>>,
    parameters: ParameterCounts,
}

impl<'a> Engine<'a, '_> {
    fn run(&mut self, chunk: &Chunk) {
        let Self { server, analysis, .. } = *self;
        let server_subject = Subject::of_server(server);
        let is_schema = |schema: &Schema<'_>| schema.node.is_object();
        let tools = |range: &Range<usize>| {
            let tools = range.clone().map(|index| server.tool(index)).filter(|tool| tool.node().is_object());
            tools.map(|tool| {
                (tool, Subject { owner: Owner::Tool(tool.index), tool: Some(tool), ..server_subject })
            })
        };
        match chunk {
            Chunk::Server(_) => self.call(server_subject, None, |rule, context| rule.server(server, context)),
            Chunk::Inputs(range) => {
                for (tool, subject) in tools(range) {
                    let sites =
                        tool.input_schema().filter(is_schema).map(|root| walk(root, "")).unwrap_or_default();
                    let subject = Subject { sites: &sites, ..subject };
                    let described = analysis.wording(tool).described.as_ref();
                    self.call(subject, described, |rule, context| rule.tool(tool, context));
                    self.call_inside(subject, &sites);
                }
            }
            Chunk::Outputs(range) => {
                for (tool, subject) in tools(range) {
                    if let Some(root) = tool.output_schema().filter(is_schema) {
                        self.call_on_output(subject, root);
                    }
                }
            }
            Chunk::Components(range) => {
                for index in range.clone() {
                    let component = &server.components[index];
                    if let Some((tool, schema)) = component.view(server) {
                        let owner = Owner::Component(index);
                        let sites = walk(schema, &component.name);
                        self.call_inside(Subject { owner, tool: Some(tool), ..server_subject }, &sites);
                    }
                }
            }
        }
    }

    fn call_on_output(&mut self, outer: Subject<'_>, root: Schema<'a>) {
        let mut pending: Vec<(Schema<'a>, &str)> = vec![(root, OUTPUT_PATH)];
        while let Some((schema, path)) = pending.pop() {
            let sites = &walk(schema, path);
            self.call_inside(Subject { is_output: true, ..outer }, sites);
            for (target, name) in sites.iter().filter_map(|site| site.schema.shared_target()) {
                if self.visited_outputs.insert(target.node.id()) {
                    pending.push((target, name));
                }
            }
        }
    }

    /// Calls the `schema` and `parameter` hooks for each of `sites`, which are a root schema and the schemas nested
    /// in it.
    fn call_inside(&mut self, outer: Subject<'_>, sites: &[Site<'a>]) {
        // The cache is moved out of `self` for the loop. Otherwise Rust would not allow `self.call`, which changes
        // `self`, while a description from the cache is in use.
        let mut descriptions = std::mem::take(&mut self.descriptions);
        for site in sites {
            let subject = Subject { site: Some(site), sites, ..outer };
            let parameter = subject.parameter();
            let mut described = None;
            if let Some(parameter) = parameter {
                self.parameters.count(parameter, self.analysis);
                described =
                    descriptions.describe(site, &self.analysis.wording(parameter.tool()).name_meanings);
            }
            self.call(subject, described, |rule, context| {
                rule.schema(site.schema, context);
                if let Some(parameter) = parameter {
                    rule.parameter(parameter, context);
                }
            });
        }
        self.descriptions = descriptions;
    }

    /// Calls one hook of every rule on one subject.
    fn call(
        &mut self,
        subject: Subject<'_>,
        described: Option<&Described<'_>>,
        hook: impl Fn(&dyn Rule, &mut Context<'_>),
    ) {
        let Self { analysis, selection, entries, setups, .. } = *self;
        let mut context =
            Context { subject, analysis, described, selection, setup: &setups[0], problems: Vec::new() };
        for (entry, setup) in entries.iter().zip(setups) {
            if subject.is_output && !entry.definition.outputs {
                continue;
            }
            context.setup = setup;
            hook(&*entry.check, &mut context);
            // This loop is hot, and most calls report nothing.
            if !context.problems.is_empty() {
                for problem in context.problems.drain(..) {
                    self.add(&entry.definition, problem, subject);
                }
            }
        }
    }

    /// Turns a problem into a finding.
    fn add(&mut self, rule: &'a Definition, problem: Problem, subject: Subject<'_>) {
        let server = self.server;
        let affected = match problem.owner.unwrap_or(subject.owner) {
            Owner::Server => Affected::Server,
            Owner::Tool(index) => Affected::Tool(index),
            Owner::Component(index) => Affected::Tools(server.components[index].reached_by.clone()),
        };
        let default_severity = severity(rule, &problem, subject);
        let severity = self.settings.severity(&rule.id).unwrap_or(default_severity);
        // A config that lowers a severity only quiets the finding. One that raises advice makes it cost.
        let is_real_gap = rule.info_deducts && !problem.is_only_about_limits;
        let is_only_advice = severity.max(default_severity) == Severity::Info && !is_real_gap;
        let points = if is_only_advice { 0.0 } else { points(rule, &problem, subject) };
        let tool = affected.tools().next().map(|index| server.tool(index));
        let node = server.node(problem.node_or(subject.node()).id()).written();
        let item = problem.item.map(|(kind, node)| Item { server, kind, node: server.node(node) });
        // In source code, only the definitions of tools can be rewritten.
        let is_fixable = server.is_editable() && (item.is_none() || server.code.is_none());
        // Keywords are compared by node and not by name, because a converter may have renamed the keyword.
        let mut keywords =
            subject.site.into_iter().flat_map(|site| site.schema.node.entries().take(MAX_KEYWORDS));
        self.findings.push(Finding {
            rule: &rule.id,
            category: rule.category(),
            severity,
            message: problem.message,
            help: messages::help(rule, problem.help, tool.filter(|_| !problem.has_library_help)),
            server,
            node,
            is_on_keyword: keywords.any(|(_, value)| value.written().id() == node.id()),
            tool,
            item,
            is_about_set: problem.is_about_set,
            affected,
            partner: problem.partner.map(|index| server.tool(index)),
            part: problem.part.unwrap_or(if subject.is_output { Part::Output } else { Part::Input }),
            path: problem
                .path
                .unwrap_or_else(|| subject.site.map(|site| site.path.to_string()).unwrap_or_default()),
            places: problem.places.into_iter().collect(),
            occurrences: problem.occurrences,
            breaches: problem.breaches,
            fix: problem.fix.filter(|_| is_fixable),
            more_fixes: Vec::new(),
            points,
            habit: problem.habit,
            same_as: problem.same_as,
            is_paid_for: false,
            fingerprint: String::new(),
            is_baselined: false,
        });
    }
}

/// The severity of a problem, unless the config sets one.
fn severity(rule: &Definition, problem: &Problem, subject: Subject<'_>) -> Severity {
    let own = problem.severity.unwrap_or(rule.severity);
    let highest = problem.breaches.iter().map(|breach| breach.severity).fold(own, Severity::max);
    // Not every OpenAPI-to-MCP converter turns a response into an output schema, so a fault in a response is
    // at most a warning.
    let is_response = subject.is_output && !subject.server.format.serves_output_schemas();
    match highest {
        Severity::Error if is_response => Severity::Warning,
        Severity::Warning if problem.lowers_warning_to_info => Severity::Info,
        other => other,
    }
}

fn points(rule: &Definition, problem: &Problem, subject: Subject<'_>) -> f64 {
    let full_points = match rule.parameter_points {
        Some(points) if subject.site.is_some() => points,
        _ => rule.points,
    };
    let points = f64::from(full_points) * problem.points_fraction;
    let is_in_listed_item = problem.item.is_some_and(|(kind, _)| kind != ItemKind::Instructions);
    if is_in_listed_item {
        if rule.category() == Category::Safety { points * POINTS_FRACTION_IN_UNSAFE_ITEM } else { 0.0 }
    } else if problem.owner == Some(Owner::Server) {
        points * POINTS_FRACTION_OUTSIDE_TOOLS
    } else {
        points
    }
}
