//! Tests which tool is picked for a request. No tool is ever run.

pub(crate) mod cases;
pub(crate) mod drafts;
mod expectation;
mod offer;
mod ranker;
pub(crate) mod suggestions;

use std::{cmp::Reverse, time::Duration};

use cases::Case;
use indexmap::IndexMap;
pub(crate) use offer::Offer;
use ranker::Ranker;
use serde::Serialize;
use serde_json::Value as Json;

use crate::{
    document::{Source, Tree},
    probe::Latency,
    provider::{Model, Question, Reply},
    rules::validity,
    text::display::code,
};

/// One try of one case.
#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Attempt {
    /// Null for no tool, and where there is an `error`.
    pub(crate) picked: Option<String>,
    pub(crate) passed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) arguments: Option<Json>,
    /// Why it did not pass.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) reason: Option<String>,
    /// Why the provider gave no answer. The accuracy then leaves it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) error: Option<String>,
    #[serde(skip)]
    is_wrong_pick: bool,
}

pub(crate) struct Outcome<'a> {
    pub(crate) case: &'a Case,
    /// At least one.
    pub(crate) attempts: Vec<Attempt>,
}

impl Outcome<'_> {
    /// The first that is wrong, or else the first without an answer, or else the first.
    pub(crate) fn telling(&self) -> &Attempt {
        let worst = self.attempts.iter().min_by_key(|attempt| (attempt.passed, attempt.error.is_some()));
        worst.expect("a case is tried at least once")
    }

    /// How many passed, and how many were answered.
    pub(crate) fn tally(&self) -> [usize; 2] {
        let answered = || self.attempts.iter().filter(|attempt| attempt.error.is_none());
        [answered().filter(|attempt| attempt.passed).count(), answered().count()]
    }

    pub(crate) fn is_flaky(&self) -> bool {
        let [passed, answered] = self.tally();
        0 < passed && passed < answered
    }
}

/// All the cases, with one model or with the ranker.
pub(crate) struct Trial<'a> {
    pub(crate) model: Option<&'a Model>,
    pub(crate) outcomes: Vec<Outcome<'a>>,
    /// Sent and received, as the provider counts them.
    pub(crate) tokens: [u64; 2],
    pub(crate) latency: Option<Latency>,
}

impl<'a> Trial<'a> {
    pub(crate) fn run(
        model: Option<&'a Model>,
        offer: &Offer<'_>,
        cases: &'a [Case],
        repeats: usize,
        on_answer: &(dyn Fn() + Sync),
    ) -> Self {
        let Some(asked) = model else {
            let ranker = Ranker::new(&offer.tools);
            let outcome = |case: &'a Case| Outcome {
                case,
                attempts: vec![pick(offer, case, ranker.pick(&case.query))],
            };
            return Self {
                model,
                outcomes: cases.iter().map(outcome).collect(),
                tokens: [0; 2],
                latency: None,
            };
        };
        let tools = &offer.declarations();
        let questions =
            cases.iter().flat_map(|case| (0..repeats).map(|_| Question { text: &case.query, tools }));
        let answers = asked.ask_all(&questions.collect::<Vec<Question<'_>>>(), on_answer);
        let outcomes = cases.iter().zip(answers.chunks(repeats)).map(|(case, answers)| {
            let attempts = answers.iter().map(|answer| match answer {
                Ok(reply) => judge(offer, case, reply),
                Err(cause) => Attempt { error: Some(cause.clone()), ..Attempt::default() },
            });
            Outcome { case, attempts: attempts.collect() }
        });
        let times: Vec<Duration> = answers.iter().flatten().map(|reply| reply.time).collect();
        Self {
            model,
            outcomes: outcomes.collect(),
            tokens: [0, 1].map(|way| {
                answers.iter().flatten().map(|reply| reply.tokens[way]).fold(0, u64::saturating_add)
            }),
            latency: (!times.is_empty()).then(|| Latency::of("request", times)),
        }
    }

    pub(crate) fn label(&self) -> String {
        self.model.map_or("offline".to_owned(), Model::label)
    }

    /// How many attempts passed, and how many were answered.
    pub(crate) fn tally(&self) -> [usize; 2] {
        [0, 1].map(|kind| self.outcomes.iter().map(|outcome| outcome.tally()[kind]).sum())
    }

    pub(crate) fn accuracy(&self) -> Option<f64> {
        let [passed, answered] = self.tally();
        (answered > 0).then(|| passed as f64 / answered as f64)
    }

    /// Whether its accuracy fails the gate.
    pub(crate) fn misses(&self, least: Option<f64>) -> bool {
        self.accuracy().zip(least).is_some_and(|(accuracy, least)| accuracy < least)
    }

    /// The provider's failures, each with the number of attempts that it cost.
    pub(crate) fn failures(&self) -> IndexMap<&str, usize> {
        let mut counts: IndexMap<&str, usize> = IndexMap::new();
        let errors = self
            .outcomes
            .iter()
            .flat_map(|outcome| &outcome.attempts)
            .filter_map(|attempt| attempt.error.as_deref());
        errors.for_each(|error| *counts.entry(error).or_default() += 1);
        counts
    }

    /// The commonest first.
    pub(crate) fn confusions(&self) -> Vec<Confusion<'_>> {
        let mut counts: IndexMap<[Option<&str>; 2], usize> = IndexMap::new();
        for Outcome { case, attempts } in &self.outcomes {
            for attempt in attempts.iter().filter(|attempt| attempt.is_wrong_pick) {
                *counts.entry([case.expected_tool.as_deref(), attempt.picked.as_deref()]).or_default() += 1;
            }
        }
        counts.sort_by_cached_key(|_, &count| Reverse(count));
        counts
            .into_iter()
            .map(|([expected_tool, picked], count)| Confusion { expected_tool, picked, count })
            .collect()
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Confusion<'a> {
    pub(crate) expected_tool: Option<&'a str>,
    pub(crate) picked: Option<&'a str>,
    pub(crate) count: usize,
}

pub(crate) fn tool_or_none(name: Option<&str>) -> String {
    name.map_or("no tool".to_owned(), code)
}

fn pick(offer: &Offer<'_>, case: &Case, index: Option<usize>) -> Attempt {
    let picked = index.map(|index| offer.tools[index].name());
    let passed = index == case.expected;
    let reason =
        format!("expected {}, picked {}", tool_or_none(case.expected_tool.as_deref()), tool_or_none(picked));
    Attempt {
        picked: picked.map(str::to_owned),
        passed,
        reason: (!passed).then_some(reason),
        is_wrong_pick: !passed,
        ..Attempt::default()
    }
}

fn judge(offer: &Offer<'_>, case: &Case, reply: &Reply) -> Attempt {
    let malformed = |reason: String| Attempt { reason: Some(reason), ..Attempt::default() };
    let (name, arguments) = match (&reply.flaw, &reply.call) {
        (Some(flaw), _) => return malformed(flaw.clone()),
        (None, None) => return pick(offer, case, None),
        (None, Some(call)) => call,
    };
    let Some(index) = offer.by_sent_name(name) else {
        return Attempt {
            picked: Some(name.clone()),
            ..malformed(format!("the model called {}, which is no tool", code(name)))
        };
    };
    let attempt = Attempt { arguments: arguments.as_ref().ok().cloned(), ..pick(offer, case, Some(index)) };
    let fault = |arguments: &Json| {
        let mut tree = Tree::default();
        let root = tree.add(Source::new("arguments.json", arguments.to_string())).ok()?;
        let refusal = offer.tools[index]
            .input_schema()
            .and_then(|schema| validity::judge(schema, tree.node(root))?.err());
        let unmet = || {
            case.expectations
                .iter()
                .find_map(|(name, expectation)| expectation.unmet(name, arguments.get(name)))
        };
        refusal.map(|reason| format!("the call {reason}")).or_else(unmet)
    };
    let reason =
        attempt.reason.clone().or_else(|| arguments.as_ref().map_or_else(|flaw| Some(flaw.clone()), fault));
    Attempt { passed: reason.is_none(), reason, ..attempt }
}
