//! A limit: one thing that one client refuses or mangles. `docs/development.md` explains the YAML keys.

use serde::{Deserialize, Serialize};

use crate::{
    model::{Dialect, Severity},
    rules::Definition,
    text::display::{code, thousands},
};

/// Which of a tool's schemas a limit applies to.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Side {
    #[default]
    Input,
    Output,
    Both,
}

/// How a limit is known, from the strongest evidence to the weakest.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Known {
    /// The client was run.
    Run,
    /// The client's source code shows it.
    Source,
    /// The client's makers document it.
    Documented,
    /// Users reported it.
    Reported,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Limit {
    /// The id of the rule that enforces the limit.
    pub(crate) rule: String,
    /// The cases of the rule that the limit covers. An empty list covers all of them.
    #[serde(default)]
    pub(crate) cases: Vec<String>,
    #[serde(default)]
    pub(crate) side: Side,
    /// The dialect in which the client reads every schema, whichever dialect the schema declares.
    pub(crate) dialect: Option<Dialect>,
    /// Whether the limit applies only to the schemas that a draft-07 validator has to compile.
    #[serde(default)]
    pub(crate) compiled: bool,
    /// The keywords that the client does not look inside, so that the limit does not apply under them.
    #[serde(default)]
    pub(super) skips: Vec<String>,
    /// Whether the limit belongs to an MCP client, and so does not apply to tools that are sent straight to
    /// the API.
    #[serde(default)]
    pub(crate) mcp_only: bool,
    /// Whether the limit belongs to OpenAI's Chat Completions API, and so does not apply to tools in the
    /// format of the Responses API.
    #[serde(default)]
    pub(crate) chat_only: bool,
    /// Whether the limit belongs to a converter, or to a release of one, that `--converter` cannot name. It does not
    /// apply once the user has named theirs.
    #[serde(default)]
    pub(crate) other_converter: bool,
    pub(crate) max: Option<usize>,
    /// The keywords or formats that break the limit. If the list is empty, everything that is not in
    /// `allowed` breaks it.
    #[serde(default)]
    refused: Vec<String>,
    #[serde(default)]
    allowed: Vec<String>,
    /// The hints that a tool must set.
    #[serde(default)]
    pub(crate) required: Vec<String>,
    /// What the client puts before a name, with `{server}` for the server's name.
    #[serde(default)]
    pub(crate) prefix: String,
    /// The client cuts its prefix to this many characters.
    pub(crate) longest_prefix: Option<usize>,
    /// When the client shortens a name, it keeps this many characters at each end.
    pub(crate) kept_ends: Option<usize>,
    /// The characters that a name may contain besides ASCII letters and digits.
    pub(crate) punctuation: Option<String>,
    /// Whether a name must start with a letter or an underscore.
    #[serde(default)]
    letter_first: bool,
    pub(crate) client: String,
    /// What the client does when the limit is broken, as a phrase that follows its name: "drops the tool".
    pub(crate) effect: String,
    pub(crate) severity: Severity,
    /// Whether the limit rests on a single report. Its severity then holds only if the user chooses the
    /// target, and is `info` otherwise.
    #[serde(default)]
    pub(crate) unconfirmed: bool,
    pub(crate) known: Known,
    /// The version of the client that was run.
    pub(crate) version: Option<String>,
    pub(crate) source: String,
    /// Other sources that show the limit independently of `source`.
    #[serde(default)]
    pub(crate) more_sources: Vec<String>,
    pub(crate) date: String,
}

impl Limit {
    pub(crate) fn sources(&self) -> impl Iterator<Item = &str> {
        [&self.source].into_iter().chain(&self.more_sources).map(String::as_str)
    }

    /// Says how the limit is known, for the documentation of a target.
    pub(crate) fn how_known(&self) -> String {
        match self.known {
            Known::Run => format!("seen by running {}", self.version.as_deref().unwrap_or("it")),
            Known::Source => "seen in its source".to_owned(),
            Known::Documented => "documented".to_owned(),
            Known::Reported if self.unconfirmed => {
                "reported once, so `info` unless the target is chosen".to_owned()
            }
            Known::Reported => "reported".to_owned(),
        }
    }

    pub(crate) fn covers(&self, case: &str) -> bool {
        self.cases.is_empty() || self.cases.iter().any(|own| own == case)
    }

    pub(crate) fn refuses(&self, word: &str) -> bool {
        let has = |list: &[String]| list.iter().any(|listed| listed == word);
        if self.refused.is_empty() { !has(&self.allowed) } else { has(&self.refused) }
    }

    pub(crate) fn is_exceeded_by(&self, count: usize) -> bool {
        self.max.is_some_and(|max| count > max)
    }

    pub(crate) fn refuses_character(&self, c: char) -> bool {
        !c.is_ascii_alphanumeric() && self.punctuation.as_ref().is_some_and(|allowed| !allowed.contains(c))
    }

    pub(crate) fn refuses_start(&self, name: &str) -> bool {
        self.letter_first && name.starts_with(|c: char| !c.is_ascii_alphabetic() && c != '_')
    }

    /// How many characters the client adds to each name of this server.
    pub(crate) fn prefix_length(&self, server_name: &str) -> usize {
        let length = match self.prefix.split_once("{server}") {
            Some((before, after)) => before.len() + server_name.chars().count() + after.len(),
            None => self.prefix.len(),
        };
        length.min(self.longest_prefix.unwrap_or(usize::MAX))
    }

    /// Describes what breaks the limit, for the documentation of a target.
    pub(crate) fn condition(&self, rule: &Definition) -> String {
        let words = |list: &[String]| list.iter().map(|word| code(word)).collect::<Vec<String>>().join(", ");
        let cases: Vec<&str> =
            rule.cases.iter().filter(|(case, _)| self.covers(case)).map(|(_, text)| text.as_str()).collect();
        let subject = match cases[..] {
            [] => rule.summary.trim_end_matches('.').to_owned(),
            _ => cases.join("; "),
        };
        let mut details: Vec<String> = Vec::new();
        if let Some(max) = self.max {
            details.push(format!("at most {}", thousands(max)));
        }
        if !self.prefix.is_empty() {
            details.push(format!("counting {}", code(&self.prefix)));
        }
        if let Some(allowed) = &self.punctuation {
            details.push(format!("letters, digits and {} only", code(allowed)));
        }
        if self.letter_first {
            details.push("a letter or `_` first".to_owned());
        }
        if !self.refused.is_empty() {
            details.push(words(&self.refused));
        }
        if !self.required.is_empty() {
            details.push(words(&self.required));
        }
        if !self.allowed.is_empty() {
            details.push(format!("any but {}", words(&self.allowed)));
        }
        if let Some(dialect) = self.dialect {
            details.push(format!("read as {dialect}"));
        }
        match self.side {
            Side::Input => {}
            Side::Output => details.push("in the output schema".to_owned()),
            Side::Both => details.push("in either schema".to_owned()),
        }
        if details.is_empty() { subject } else { format!("{subject} ({})", details.join("; ")) }
    }
}
