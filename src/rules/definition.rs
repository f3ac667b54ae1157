//! Reads a rule's YAML file. `docs/writing-rules.md` describes the format.

use std::{borrow::Cow, collections::BTreeMap};

use serde::{Deserialize, de::IgnoredAny};

#[cfg(test)]
use super::declarative::schema;
use super::{
    declarative::{Declarative, Scope},
    reads::Reads,
};
use crate::{
    document::{Error, Node, Source, SourceId, Tree},
    model::{Category, SchemaLibrary, Severity},
    text::display::{code, unknown},
};

/// These words have a meaning on the command line, so no rule can have one as its id.
const RESERVED_IDS: [&str; 3] = ["test", "targets", "boilerplate"];

/// A rule's option values, by name.
pub(crate) type Options = BTreeMap<String, usize>;

/// A toolvet rule. A custom rule needs only `id`, `on`, `assert` and `message`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(transform = schema::complete))]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Definition {
    /// The rule's unique name, such as `acme/id-format`.
    #[cfg_attr(test, schemars(pattern("^[a-z0-9/-]+$")))]
    pub(crate) id: String,
    category: Option<Category>,
    #[serde(default = "default_severity")]
    pub(crate) severity: Severity,
    /// The most that one finding adds to its tool's penalty.
    #[serde(default = "default_points")]
    pub(crate) points: u32,
    /// Replaces `points` when the finding is on a parameter.
    pub(crate) parameter_points: Option<u32>,
    /// Whether the rule's `info` findings cost points too. Set it if they are real gaps, and not just advice.
    #[serde(default)]
    pub(crate) info_deducts: bool,
    /// What the rule finds, in one sentence.
    #[serde(default)]
    pub(crate) summary: String,
    /// Why the fault matters.
    #[serde(default)]
    pub(crate) why: Cow<'static, str>,
    #[serde(default)]
    pub(crate) evidence: Vec<Cow<'static, str>>,
    /// Whole numbers that the config may set.
    #[serde(default)]
    pub(crate) options: BTreeMap<String, OptionDefinition>,
    /// Rules that take precedence. If one of them has a finding on the same tool and parameter, only that
    /// finding is reported.
    #[serde(default)]
    pub(crate) yields_to: Vec<String>,
    /// Whether the rule also checks the schemas in a tool's output.
    #[serde(default)]
    pub(crate) outputs: bool,
    /// The parts that could disprove a finding. If source code leaves one unknown, the finding is dropped. The
    /// default is the fields in `when` and `assert`, or for a check in Rust everything that it can see.
    pub(crate) reads: Option<Reads>,
    /// The parts that decide only how severe a finding is. If source code leaves one unknown, the finding is
    /// `info`. The default is the fields in `info-when`.
    pub(crate) weighs: Option<Reads>,
    /// The kinds of fault that a target's limit can name, each with a description. Only built-in rules have
    /// cases.
    #[serde(default)]
    pub(crate) cases: BTreeMap<String, String>,
    /// How to fix the fault. `{field}` is replaced by that field's value.
    #[serde(default)]
    pub(crate) help: String,
    /// How to fix the fault if `pydantic` or `zod` generated the schema.
    #[serde(default)]
    pub(crate) help_in: BTreeMap<SchemaLibrary, String>,
    /// What the rule checks: each server, tool, parameter, schema, item of one kind, or prompt's argument.
    pub(super) on: Option<Scope>,
    // `Declarative::read` and `examples` read the fields that start with `_` from the parsed file. They are
    // listed here so that serde accepts their keys.
    /// The rule applies only where this holds.
    #[serde(rename = "when")]
    #[cfg_attr(test, schemars(with = "Option<schema::Condition>"))]
    _when: Option<IgnoredAny>,
    /// The condition that must hold.
    #[serde(rename = "assert")]
    #[cfg_attr(test, schemars(with = "Option<schema::Condition>"))]
    _assert: Option<IgnoredAny>,
    /// Where this holds, the finding is only `info`.
    #[serde(rename = "info-when")]
    #[cfg_attr(test, schemars(with = "Option<schema::Condition>"))]
    _info_when: Option<IgnoredAny>,
    /// The field to point at.
    #[serde(rename = "at")]
    #[cfg_attr(test, schemars(with = "Option<schema::Field>"))]
    _at: Option<IgnoredAny>,
    /// What is wrong. `{field}` is replaced by that field's value.
    message: Option<String>,
    #[serde(rename = "examples")]
    _examples: Option<ExampleLists>,
    #[serde(skip, default = "no_source")]
    pub(crate) source: SourceId,
    /// The whole file, from which `examples` reads.
    #[serde(skip)]
    pub(super) text: Cow<'static, str>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct OptionDefinition {
    pub(crate) default: usize,
    #[serde(default)]
    pub(crate) about: String,
}

/// The examples that `toolvet rules test` runs. Each is a tool, a list of tools, a whole document or a file's
/// text.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct ExampleLists {
    #[serde(default, rename = "valid")]
    #[cfg_attr(test, schemars(with = "Vec<serde_json::Value>"))]
    _valid: Vec<IgnoredAny>,
    #[serde(default, rename = "invalid")]
    #[cfg_attr(test, schemars(with = "Vec<serde_json::Value>"))]
    _invalid: Vec<IgnoredAny>,
}

/// A placeholder, until `Definition::read` sets the real source.
fn no_source() -> SourceId {
    SourceId::Named(String::new())
}

fn default_severity() -> Severity {
    Severity::Warning
}

fn default_points() -> u32 {
    10
}

impl Definition {
    /// Reads a rule's file, and also its check if the file has an `assert`. `is_taken` says whether another
    /// rule already has an id.
    pub(super) fn read(
        source: Source,
        is_taken: impl Fn(&str) -> bool,
    ) -> Result<(Self, Option<Declarative>), Error> {
        let mut tree = Tree::default();
        let root = tree.add(source)?;
        let root = tree.node(root);
        if let Some(duplicate) = tree.duplicate_keys().first() {
            return Err(tree.node(duplicate.kept).error("this key is given twice"));
        }
        let mut definition: Self = root.read()?;
        let (id, place) = (&definition.id, root.get("id").unwrap_or(root));
        let is_id_character = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-' || c == '/';
        if id.is_empty() || !id.chars().all(is_id_character) {
            return Err(place
                .error("an id is made of lower-case letters, digits, `-` and `/`, as in `acme/id-format`"));
        }
        if RESERVED_IDS.contains(&id.as_str()) {
            return Err(
                place.error(format!("{} has a meaning on the command line; try `acme/{id}`", code(id)))
            );
        }
        if is_taken(id) {
            return Err(place.error(format!("there is already a rule {}", code(id))));
        }
        let check = if root.has("assert") { Some(Declarative::read(root, &definition)?) } else { None };
        if let Some(check) = &check {
            definition.reads.get_or_insert_with(|| check.reads());
            definition.weighs.get_or_insert_with(|| check.weighs());
        }
        // `toolvet rules` shows a summary for each rule, so the message serves as the default.
        if definition.summary.is_empty() {
            definition.summary = definition.message.clone().unwrap_or_default();
        }
        let Source { id, text, .. } = tree.into_sources().swap_remove(0);
        definition.source = id;
        definition.text = text.into();
        Ok((definition, check))
    }

    /// An error that points at a JSON pointer in the rule's file.
    pub(super) fn error_at(&self, pointer: &str, cause: String) -> Error {
        let mut tree = Tree::default();
        let root = tree.add(Source::with_id(self.source.clone(), &*self.text)).ok();
        let node = root.and_then(|root| tree.node(root).at_pointer(pointer));
        match node {
            Some(node) => node.error(cause),
            None => Error::new(self.source.clone(), cause),
        }
    }

    pub(crate) fn category(&self) -> Category {
        self.category.unwrap_or(match self.on {
            Some(Scope::Parameter | Scope::PromptArgument) => Category::Parameters,
            None | Some(Scope::Server | Scope::Schema) => Category::Schema,
            Some(_) => Category::Description,
        })
    }

    pub(crate) fn describe_points(&self) -> String {
        let points = match self.parameter_points {
            Some(points) => format!("{} on a tool, {points} on a parameter", self.points),
            None => self.points.to_string(),
        };
        match (self.info_deducts, self.severity) {
            (true, _) => format!("{points}, even as `info`"),
            (false, Severity::Info) if self.points > 0 => format!("{points}, but none as `info`"),
            (false, _) => points,
        }
    }

    pub(crate) fn default_options(&self) -> Options {
        self.options.iter().map(|(name, option)| (name.clone(), option.default)).collect()
    }

    /// Reads the value that the config or an example gives to an option. `other_keys` are the keys that may
    /// stand beside the options, such as `severity`. The error for an unknown name suggests those keys too.
    pub(crate) fn read_option(
        &self,
        name: &str,
        value: Node<'_>,
        other_keys: &[&str],
    ) -> Result<usize, Error> {
        if !self.options.contains_key(name) {
            let known = self.options.keys().map(String::as_str).chain(other_keys.iter().copied());
            return Err(value.error(unknown("option", name, known)));
        }
        value.read()
    }
}
