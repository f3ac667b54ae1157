//! Calls every rule's hooks on the server and on each of its tools, parameters and schemas.

use std::{panic::resume_unwind, thread};

use rustc_hash::FxHashSet;

use super::wording;
use crate::{
    config::Settings,
    document::NodeId,
    model::{Affected, Category, Finding, Format, Owner, Part, Schema, Server, Severity, walk},
    rules::{
        Analysis, Context, Definition, Described, Entry, Neighbours, OUTPUT_PATH, Problem, Registry, Rule,
        Selection, Setup, Subject,
    },
    text::safety::Mask,
};

const SHARE_OUTSIDE_TOOLS: f64 = 0.05;

/// JSON Schema has no more.
const MOST_KEYWORDS: usize = 64;

/// As much as the main thread has, since compiling a pattern recurses.
const STACK_BYTES: usize = 8 << 20;

/// The rules fall into two halves that share no work, so each has a thread.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Half {
    /// Those that read descriptions as words, which a declarative rule may do.
    Wording,
    Structure,
}

impl Half {
    fn of(rule: &Definition) -> Self {
        let is_structural = matches!(
            rule.category(),
            Category::Schema | Category::Annotations | Category::Compat | Category::Safety
        );
        if is_structural && !rule.is_declarative() { Self::Structure } else { Self::Wording }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Job<'a, 'r> {
    pub(super) server: &'a Server,
    pub(super) registry: &'a Registry,
    pub(super) neighbours: &'r Neighbours<'r>,
    pub(super) settings: &'r Settings,
    pub(super) selection: &'r Selection,
}

impl<'a> Job<'a, '_> {
    /// The findings, and the credentials among them. Rules that are off run too, so that the report can
    /// count what they would have found.
    pub(super) fn run(self) -> (Vec<Finding<'a>>, Mask) {
        thread::scope(|scope| {
            let structure = move || self.run_half(Half::Structure);
            let other = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, structure);
            let (mut findings, _) = self.run_half(Half::Wording);
            let (mut more, mask) = match other {
                Ok(other) => other.join().unwrap_or_else(|panic| resume_unwind(panic)),
                Err(_) => structure(),
            };
            findings.append(&mut more);
            (findings, mask)
        })
    }

    fn run_half(self, half: Half) -> (Vec<Finding<'a>>, Mask) {
        let entries: Vec<&Entry> =
            self.registry.entries.iter().filter(|entry| Half::of(&entry.definition) == half).collect();
        let setup = |Entry { definition: rule, .. }: &'a Entry| Setup {
            rule,
            options: self.settings.options(rule),
            limits: self.selection.limits(&rule.id),
        };
        let setups: Vec<Setup<'_>> = entries.iter().copied().map(setup).collect();
        let mut analysis = Analysis::new(self.server, self.neighbours);
        if half == Half::Wording {
            analysis.read_wording();
        }
        let engine = Engine {
            server: self.server,
            settings: self.settings,
            selection: self.selection,
            half,
            entries: &entries,
            setups: &setups,
            analysis: &analysis,
            visited_outputs: FxHashSet::default(),
            findings: Vec::new(),
        };
        (engine.run(), analysis.into_mask())
    }
}

struct Engine<'a, 'r> {
    server: &'a Server,
    settings: &'r Settings,
    selection: &'r Selection,
    half: Half,
    entries: &'r [&'a Entry],
    /// One for each entry.
    setups: &'r [Setup<'r>],
    analysis: &'r Analysis<'r>,
    /// The definitions that OpenAPI responses share. Each is visited for the first tool that reaches it.
    visited_outputs: FxHashSet<NodeId>,
    findings: Vec<Finding<'a>>,
}

impl<'a> Engine<'a, '_> {
    fn run(mut self) -> Vec<Finding<'a>> {
        let Self { server, analysis, half, .. } = self;
        let whole =
            Subject { server, owner: Owner::Server, tool: None, site: None, sites: &[], is_output: false };
        self.call(whole, None, |rule, context| rule.server(server, context));
        for tool in server.tools().filter(|tool| tool.node().is_object()) {
            let is_schema = |schema: &Schema<'_>| schema.node.is_object();
            let sites = tool.input_schema().filter(is_schema).map(|root| walk(root, "")).unwrap_or_default();
            let subject =
                Subject { owner: Owner::Tool(tool.index), tool: Some(tool), sites: &sites, ..whole };
            let wording = (half == Half::Wording).then(|| analysis.wording(tool));
            let described = wording.and_then(|wording| wording.described.as_ref());
            self.call(subject, described, |rule, context| rule.tool(tool, context));
            self.call_inside(subject);
            if let Some(root) = tool.output_schema().filter(is_schema) {
                self.call_on_output(subject, root);
            }
        }
        for (index, component) in server.components.iter().enumerate() {
            if let Some((tool, schema)) = component.view(server) {
                let sites = &walk(schema, &component.name);
                self.call_inside(Subject {
                    owner: Owner::Component(index),
                    tool: Some(tool),
                    sites,
                    ..whole
                });
            }
        }
        self.findings
    }

    fn call_on_output(&mut self, holder: Subject<'_>, root: Schema<'_>) {
        let mut pending: Vec<(Schema<'_>, &str)> = vec![(root, OUTPUT_PATH)];
        while let Some((schema, path)) = pending.pop() {
            let sites = &walk(schema, path);
            self.call_inside(Subject { sites, is_output: true, ..holder });
            let shared = sites.iter().filter_map(|site| site.schema.shared_target());
            pending.extend(shared.filter(|(target, _)| self.visited_outputs.insert(target.node.id())));
        }
    }

    fn call_inside(&mut self, holder: Subject<'_>) {
        for site in holder.sites {
            let subject = Subject { site: Some(site), ..holder };
            let parameter = subject.parameter();
            let described = parameter
                .filter(|_| self.half == Half::Wording)
                .and_then(|parameter| self.analysis.describe(parameter));
            self.call(subject, described.as_ref(), |rule, context| {
                rule.schema(site.schema, context);
                parameter.into_iter().for_each(|parameter| rule.parameter(parameter, context));
            });
        }
    }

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
            if entry.definition.outputs || !subject.is_output {
                context.setup = setup;
                hook(&*entry.check, &mut context);
                if !context.problems.is_empty() {
                    context
                        .problems
                        .drain(..)
                        .for_each(|problem| self.add(&entry.definition, problem, subject));
                }
            }
        }
    }

    fn add(&mut self, rule: &'a Definition, problem: Problem, subject: Subject<'_>) {
        let server = self.server;
        let affected = match problem.owner.unwrap_or(subject.owner) {
            Owner::Server => Affected::Server,
            Owner::Tool(index) => Affected::Tool(index),
            Owner::Component(index) => Affected::Tools(server.components[index].reached_by.clone()),
        };
        let points = rule.parameter_points.filter(|_| subject.site.is_some()).unwrap_or(rule.points);
        // A fault that belongs to no tool weighs on the whole score, so it costs a part of its points.
        let is_stray = problem.owner == Some(Owner::Server);
        let own_severity = problem.severity.unwrap_or(rule.severity);
        let gravest = problem.breaches.iter().map(|breach| breach.severity).fold(own_severity, Severity::max);
        // Not every converter makes an output schema of a response.
        let is_response = subject.is_output && server.format == Format::OpenApi;
        let severity = if is_response { gravest.min(Severity::Warning) } else { gravest };
        let tool = affected.tools().next().map(|index| server.tool(index));
        let node = server.node(problem.node.unwrap_or(subject.node().id())).written();
        // By node, since a converter may have given the keyword another name.
        let mut keywords =
            subject.site.into_iter().flat_map(|site| site.schema.node.entries().take(MOST_KEYWORDS));
        self.findings.push(Finding {
            rule: &rule.id,
            category: rule.category(),
            severity: self.settings.severity(&rule.id).unwrap_or(severity),
            message: problem.message,
            help: wording::help(rule, problem.help, tool.filter(|_| !problem.is_idiomatic)),
            server,
            node,
            is_on_keyword: keywords.any(|(_, value)| value.written().id() == node.id()),
            tool,
            affected,
            partner: problem.partner.map(|index| server.tool(index)),
            part: problem.part.unwrap_or(if subject.is_output { Part::Output } else { Part::Input }),
            path: problem
                .path
                .unwrap_or_else(|| subject.site.map(|site| site.path.to_string()).unwrap_or_default()),
            breaches: problem.breaches,
            fix: problem.fix.filter(|_| !server.is_captured),
            more_fixes: Vec::new(),
            points: f64::from(points) * problem.share * if is_stray { SHARE_OUTSIDE_TOOLS } else { 1.0 },
            fingerprint: String::new(),
            is_baselined: false,
        });
    }
}
