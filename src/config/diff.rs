//! Reads the config's `[diff]`: the gate, the accepted changes and the impact of each kind of change.

use std::collections::BTreeMap;

use globset::GlobBuilder;
use serde::{Deserialize, de::IgnoredAny};

use super::{Gate, paths};
use crate::{
    document::{Error, Node},
    model::{Impact, impact::change_kinds},
    text::display::{code, nearest},
};

const FINGERPRINT_DIGITS: usize = 16;

/// The policy of `toolvet diff`.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct DiffKeys {
    /// `diff` fails on changes of this impact or higher. The default is `breaking`.
    fail_on: Option<FailOnImpact>,
    /// `diff` fails if a server's score falls by more than this.
    #[cfg_attr(test, schemars(range(min = 0, max = 100)))]
    max_score_drop: Option<f64>,
    /// The intended changes, which pass the gate: each a fingerprint, or a table of `fingerprint` and `reason`.
    #[serde(default, rename = "accept")]
    #[cfg_attr(test, schemars(schema_with = "schema::accept"))]
    _accept: Vec<IgnoredAny>,
    /// The impact of each kind of change. A key may be a glob, such as `output-*`, which leaves safe changes alone.
    #[serde(default, rename = "impact")]
    #[cfg_attr(test, schemars(schema_with = "schema::impact"))]
    _impact: BTreeMap<String, IgnoredAny>,
}

/// An intended change.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct AcceptKeys {
    /// The fingerprint that `toolvet diff` prints.
    fingerprint: String,
    /// Why the change is intended. The reports show it.
    reason: Option<String>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(crate) enum FailOnImpact {
    #[default]
    Breaking,
    Risky,
    Never,
}

#[derive(Default)]
pub(crate) struct DiffGate {
    pub(crate) fail_on: FailOnImpact,
    pub(crate) max_score_drop: Option<f64>,
    pub(crate) accepted: Vec<Accepted>,
}

pub(crate) struct Accepted {
    pub(crate) fingerprint: String,
    pub(crate) reason: Option<String>,
    /// The message to show if the entry matches no change.
    pub(crate) unused: Error,
}

impl DiffGate {
    /// `config` is the root of the config.
    pub(super) fn read(keys: DiffKeys, config: Node<'_>) -> Result<Self, Error> {
        let Some(table) = config.get("diff") else { return Ok(Self::default()) };
        if let Some(node) = table.get("max-score-drop") {
            Gate::check_score(node.read()?).map_err(|cause| node.error(cause))?;
        }
        Ok(Self {
            fail_on: keys.fail_on.unwrap_or_default(),
            max_score_drop: keys.max_score_drop,
            accepted: table.items_at("accept").map(Accepted::read).collect::<Result<_, _>>()?,
        })
    }
}

impl Accepted {
    fn read(entry: Node<'_>) -> Result<Self, Error> {
        let AcceptKeys { fingerprint, reason } = if entry.is_object() {
            entry.read()?
        } else {
            AcceptKeys { fingerprint: entry.read()?, reason: None }
        };
        let node = entry.get("fingerprint").unwrap_or(entry);
        let shown = code(&fingerprint);
        if !is_fingerprint(&fingerprint) {
            return Err(node.error(format!(
                "{shown} is not a fingerprint; copy the {FINGERPRINT_DIGITS} characters that `toolvet diff` prints under the change"
            )));
        }
        let unused = node.error(format!(
            "no change has the accepted fingerprint {shown}; remove it if the old version already has that change"
        ));
        Ok(Self { fingerprint, reason, unused })
    }
}

/// Changes that would have the same fingerprint are told apart by a suffix such as `-2`.
fn is_fingerprint(text: &str) -> bool {
    let (hash, repeat) = text.split_once('-').unwrap_or((text, "1"));
    hash.len() == FINGERPRINT_DIGITS
        && hash.chars().all(|c| matches!(c, '0'..='9' | 'a'..='f'))
        && repeat.parse::<usize>().is_ok()
}

/// `[diff.impact]`, with each glob replaced by the kinds that it matches.
#[derive(Default)]
pub(crate) struct ImpactPolicy {
    by_kind: BTreeMap<String, ImpactSetting>,
}

#[derive(Clone)]
pub(crate) struct ImpactSetting {
    /// The kind or the glob, as the config writes it.
    pub(crate) key: String,
    pub(crate) impact: Impact,
    is_glob: bool,
}

impl ImpactSetting {
    /// A kind outranks a glob, and a longer key outranks a shorter one. So the order of the keys does not matter.
    fn precedence(&self) -> (bool, usize, Impact) {
        (!self.is_glob, self.key.len(), self.impact)
    }
}

impl ImpactPolicy {
    /// `config` is the root of the config.
    pub(super) fn read(config: Node<'_>) -> Result<Self, Error> {
        let mut policy = Self::default();
        for (key, node) in config.get("diff").into_iter().flat_map(|table| table.entries_at("impact")) {
            let kinds = kinds_matching(key).map_err(|cause| node.error(cause))?;
            let setting =
                ImpactSetting { key: key.to_owned(), impact: node.read()?, is_glob: kinds != [key] };
            for kind in kinds {
                if policy.by_kind.get(&kind).is_none_or(|known| known.precedence() < setting.precedence()) {
                    policy.by_kind.insert(kind, setting.clone());
                }
            }
        }
        Ok(policy)
    }

    /// The setting for a change that has these names and this impact. A glob leaves a safe change alone, or else
    /// `"output-*" = "risky"` would flag every new field of a result.
    pub(crate) fn setting(&self, kinds: &[&str], impact: Impact) -> Option<&ImpactSetting> {
        let settings = kinds.iter().filter_map(|&kind| self.by_kind.get(kind));
        let applicable = settings.filter(|setting| !setting.is_glob || impact > Impact::Safe);
        applicable.max_by_key(|setting| setting.precedence())
    }
}

fn kinds_matching(key: &str) -> Result<Vec<String>, String> {
    let glob = paths::glob(&GlobBuilder::new(key))?.compile_matcher();
    let known = change_kinds();
    let matching: Vec<String> = known.iter().filter(|kind| glob.is_match(kind)).cloned().collect();
    if !matching.is_empty() {
        return Ok(matching);
    }
    // The nearest name to a glob is the nearest start of a kind.
    let starts: Vec<String> = (known.iter().filter(|_| key.ends_with('*')))
        .flat_map(|kind| kind.match_indices('-').map(|(end, _)| format!("{}-*", &kind[..end])))
        .collect();
    let hint = match nearest(key, starts.iter().chain(&known).map(String::as_str)) {
        Some(near) => format!("did you mean {}?", code(near)),
        None => "`toolvet diff` prints each change's kind before its fingerprint".to_owned(),
    };
    Err(format!("unknown kind of change {}; {hint}", code(key)))
}

#[cfg(test)]
mod schema {
    use schemars::{Schema, SchemaGenerator, json_schema};
    use serde_json::{Map, json};

    use super::{AcceptKeys, Impact, change_kinds};

    pub(super) fn accept(generator: &mut SchemaGenerator) -> Schema {
        let table = generator.subschema_for::<AcceptKeys>();
        json_schema!({"type": "array", "items": {"anyOf": [{"type": "string"}, table]}})
    }

    pub(super) fn impact(generator: &mut SchemaGenerator) -> Schema {
        let impact = generator.subschema_for::<Impact>();
        json_schema!({
            "type": "object",
            "properties": change_kinds().into_iter().map(|kind| (kind, json!(impact))).collect::<Map<_, _>>(),
            "patternProperties": {"[*?\\[{]": impact},
            "additionalProperties": false,
        })
    }
}
