//! Runs the rules on a server, and scores what they find. Nothing here reads or writes a file.

pub(crate) mod baseline;
mod causes;
pub(crate) mod coverage;
pub(crate) mod doubts;
mod engine;
pub(crate) mod examples;
mod findings;
mod fingerprints;
pub(crate) mod gate;
pub(crate) mod ignore_comments;
mod joining;
pub(crate) mod known_share;
mod messages;
pub(crate) mod operations;
pub(crate) mod pairs;
pub(crate) mod progress;
mod refusals;
pub(crate) mod savings;
mod score;
pub(crate) mod set;
pub(crate) mod standing;
mod suppress;
pub(crate) mod tags;
mod unchosen_secrets;
pub(crate) mod verdict;

use coverage::Coverage;
pub(crate) use fingerprints::Fingerprints;
use ignore_comments::{IgnoreComments, Usage};
pub(crate) use score::{Score, Scores};
pub(crate) use suppress::{Suppressed, Suppressor};
use verdict::Verdict;

use crate::{
    config::Settings,
    document::{Error, Source},
    model::{Finding, Server, Severity},
    parallel,
    rules::{Neighbours, Registry, Rule, Selection, Target},
    text::safety::Mask,
};

/// The rules and their settings.
pub struct Linter {
    pub(crate) registry: Registry,
    pub(crate) settings: Settings,
}

impl Default for Linter {
    /// The built-in rules, with their defaults. No config is read.
    fn default() -> Self {
        Self { registry: Registry::built_in(), settings: Settings::default() }
    }
}

impl Linter {
    /// Adds a rule of your own. `definition` is the text of its YAML file, which needs only an `id`.
    ///
    /// # Errors
    ///
    /// If the definition is invalid, or its id is taken.
    pub fn with_rule(mut self, definition: &str, check: impl Rule + 'static) -> Result<Self, Error> {
        self.registry.add(Source::new("<rule>", definition), Some(Box::new(check)))?;
        Ok(self)
    }

    /// Finds the server's faults, and scores it.
    pub fn lint<'a>(&'a self, server: &'a Server) -> Report<'a> {
        self.lint_with(server, &Neighbours::default(), &self.settings)
    }

    pub(crate) fn lint_with<'a>(
        &'a self,
        server: &'a Server,
        neighbours: &Neighbours<'_>,
        settings: &Settings,
    ) -> Report<'a> {
        let selection = Selection::new(&settings.targets, server);
        let job =
            engine::Job { server, registry: &self.registry, neighbours, settings, selection: &selection };
        let (mut findings, mut mask, parameters) = job.run();
        unchosen_secrets::add_to_mask(server, &mut mask);
        let mut comments = IgnoreComments::read(server, &self.registry);
        // A comment is still needed if its finding is dropped only because a value is unknown.
        if server.has_unknown_code() || server.has_unknown_items() {
            comments.record(&findings);
        }
        doubts::drop_doubtful(&mut findings, server, &self.registry, settings);
        let coverage = Coverage::new(server, parameters, &findings);
        let mut findings = findings::finalise(findings, server, &self.registry, settings, &comments);
        parallel::update(&mut findings, |finding| messages::finish(finding, &mask));
        let verdicts = verdict::judge(server, &selection.targets, &findings);
        comments.record(&findings);
        let mut suppressed = suppress::apply(&mut findings, settings, &comments);
        suppressed.comments = usage_with_any_target(comments, job);
        causes::weigh_habits_once(&mut findings);
        let active = self.registry.definitions().filter(|rule| !settings.is_off(&rule.id));
        Report {
            scores: Scores::new(server, &findings, active.map(|rule| rule.category()).collect()),
            coverage,
            verdicts,
            mask,
            server,
            findings,
            set_findings: Vec::new(),
            suppressed,
        }
    }
}

/// A comment may be for the limit of a client that is not selected. So before such a comment is called unused, the
/// rules run once more with every target.
fn usage_with_any_target<'a>(mut comments: IgnoreComments<'a>, job: engine::Job<'a, '_>) -> Vec<Usage<'a>> {
    let usage = comments.usage(job.settings);
    if !usage.iter().any(Usage::depends_on_targets) {
        return usage;
    }
    let targets: Vec<String> = Target::all().map(|target| target.id.clone()).collect();
    let (findings, ..) = engine::Job { selection: &Selection::new(&targets, job.server), ..job }.run();
    comments.record(findings.iter().filter(|finding| !finding.breaches.is_empty()));
    comments.usage(job.settings)
}

/// The result of running a [`Linter`] on one server.
pub struct Report<'a> {
    pub(crate) server: &'a Server,
    /// One for each selected target.
    pub(crate) verdicts: Vec<Verdict<'a>>,
    /// Hides the server's credentials in any text that is quoted from the server.
    pub(crate) mask: Mask,
    pub(crate) findings: Vec<Finding<'a>>,
    /// The faults that arise only in a set of servers, once `split_off_set_findings` has taken them out of `findings`.
    pub(crate) set_findings: Vec<Finding<'a>>,
    pub(crate) scores: Scores,
    pub(crate) coverage: Coverage,
    pub(crate) suppressed: Suppressed<'a>,
}

impl<'a> Report<'a> {
    /// The server's score, from 0 to 100, rounded down to one decimal.
    pub fn score(&self) -> f64 {
        self.scores.server.tenths()
    }

    /// The findings, with the most severe first. Findings of equal severity are in source order.
    pub fn findings(&self) -> &[Finding<'a>] {
        &self.findings
    }

    /// Such findings are ignored and baselined like any other, but they count against the set and not the server.
    pub(crate) fn split_off_set_findings(&mut self) {
        self.set_findings = self.findings.extract_if(.., |finding| finding.is_about_set).collect();
    }

    pub(crate) fn baselined(&self) -> usize {
        self.findings.iter().filter(|finding| finding.is_baselined).count()
    }

    pub(crate) fn costly_notes(&self) -> usize {
        self.findings.iter().filter(|finding| finding.is_costly_note()).count()
    }

    pub(crate) fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }
}
