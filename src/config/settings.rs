//! The settings of a run, which come from the config and the flags.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{ImpactPolicy, ignores::Ignores};
use crate::{
    model::Severity,
    rules::{Definition, Options},
};

#[derive(Default)]
pub(crate) struct Settings {
    /// If this is empty, each format's default targets apply.
    pub(crate) targets: Vec<String>,
    pub(crate) rules: BTreeMap<String, RuleSetting>,
    pub(crate) ignores: Ignores,
    pub(crate) impacts: ImpactPolicy,
    /// The gate's `max-tokens`. It is also the limit of the `token-budget` rule, unless the config sets that
    /// rule's `max` option.
    pub(crate) token_budget: Option<usize>,
}

#[derive(Default)]
pub(crate) struct RuleSetting {
    pub(crate) is_off: bool,
    /// Replaces the severity of every finding of the rule.
    pub(crate) severity: Option<Severity>,
    pub(crate) options: Options,
}

impl Settings {
    pub(crate) fn is_off(&self, rule: &str) -> bool {
        self.rules.get(rule).is_some_and(|setting| setting.is_off)
    }

    pub(crate) fn severity(&self, rule: &str) -> Option<Severity> {
        self.rules.get(rule)?.severity
    }

    pub(crate) fn options(&self, rule: &Definition) -> Options {
        let mut options = rule.default_options();
        if rule.id == "token-budget"
            && let Some(budget) = self.token_budget
        {
            options.insert("max".to_owned(), budget);
        }
        if let Some(setting) = self.rules.get(&rule.id) {
            options.extend(setting.options.clone());
        }
        options
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(crate) enum FailOn {
    #[default]
    Error,
    Warning,
    Never,
}

/// The conditions that each server, and the set of servers that are used together, must meet for the run to pass.
#[derive(Clone, Copy, Default)]
pub(crate) struct Gate {
    pub(crate) fail_on: FailOn,
    pub(crate) min_score: Option<f64>,
    pub(crate) max_tokens: Option<usize>,
    pub(crate) max_total_tools: Option<usize>,
    pub(crate) max_total_tokens: Option<usize>,
}

impl Gate {
    pub(crate) fn check_score(score: f64) -> Result<f64, String> {
        if (0.0..=100.0).contains(&score) {
            Ok(score)
        } else {
            Err("a score is a number from 0 to 100".to_owned())
        }
    }
}
