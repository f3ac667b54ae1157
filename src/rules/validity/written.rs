//! Validates a value against a whole schema as it is written. This checks witnesses, the example values that
//! prove a breaking change. `jsonschema` follows the references itself, so a bug in toolvet's resolver cannot
//! confirm a wrong witness.

use jsonschema::{Draft, PatternCache, Registry, ValidationOptions, Validator, error::ValidationErrorKind};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Map, Value, json};

use super::{effort::Effort, keywords::is_schema, meta, values};
use crate::{
    document::{Node, NodeId, key_order::with_deep_keys_sorted},
    model::{
        Dialect, Mode, Schema, SchemaKey, reference,
        subschemas::{Holds, holds},
    },
};

/// The schema is registered at `ADDRESS`, and a root at `REFERRER` refers to it. The schema cannot be the
/// root itself, because the validator refuses a root that breaks its meta-schema.
const ADDRESS: &str = "json-schema:///";
const REFERRER: &str = "json-schema://referrer/";
/// How many schemas the effort estimates may visit in all. Each value that is checked adds to this budget.
const INITIAL_BUDGET: usize = 10_000_000;
const BUDGET_ADDED_PER_VALUE: usize = 2_000;

/// Caches one validator for each schema, because a tool may have many witnesses.
pub(crate) struct WrittenSchemas {
    compiled: FxHashMap<(SchemaKey, bool), Option<Compiled>>,
    patterns: PatternCache,
    budget: usize,
}

struct Compiled {
    validator: Validator,
    /// The schemas from which a keyword was removed because it cannot be compiled. If one of them applies to
    /// a value, the value's validity is unknown.
    incomplete: FxHashSet<NodeId>,
}

impl Default for WrittenSchemas {
    fn default() -> Self {
        Self { compiled: FxHashMap::default(), patterns: PatternCache::new(), budget: INITIAL_BUDGET }
    }
}

impl WrittenSchemas {
    /// Whether the value is valid in the dialect that the schema declares, or `None` if that cannot be
    /// decided.
    pub(crate) fn accepts(&mut self, root: Schema<'_>, value: &Value, asserts_formats: bool) -> Option<bool> {
        let options = || {
            jsonschema::options()
                .with_pattern_options(values::pattern_options())
                .with_pattern_cache(self.patterns.clone())
                .should_validate_formats(asserts_formats)
        };
        let compiled = self.compiled.entry((root.key(), asserts_formats));
        let Compiled { validator, incomplete } =
            compiled.or_insert_with(|| compile(root, options())).as_ref()?;
        self.budget += BUDGET_ADDED_PER_VALUE;
        let mut effort = Effort::new(incomplete, &mut self.budget);
        if !effort.is_affordable(root, value) {
            return None;
        }
        let value = &with_deep_keys_sorted(value.clone());
        let is_valid = validator.is_valid(value);
        if is_valid || !effort.meets_pattern {
            return Some(is_valid);
        }
        match validator.validate(value) {
            Err(error) if matches!(error.kind(), ValidationErrorKind::BacktrackLimitExceeded { .. }) => None,
            _ => Some(false),
        }
    }

    /// Frees the cached validators. Call it after each tool.
    pub(crate) fn clear(&mut self) {
        self.compiled.clear();
    }
}

fn compile(root: Schema<'_>, options: ValidationOptions<'_>) -> Option<Compiled> {
    let mut copier = Copier { options: &options, incomplete: FxHashSet::default() };
    let copy = copier.schema(root);
    let incomplete = copier.incomplete;
    let draft = match root.dialect() {
        Dialect::Draft4 => Draft::Draft4,
        Dialect::Draft6 => Draft::Draft6,
        Dialect::Draft7 => Draft::Draft7,
        Dialect::Draft2019 => Draft::Draft201909,
        Dialect::Draft2020 => Draft::Draft202012,
    };
    let registry =
        Registry::new().draft(draft).add(ADDRESS, draft.create_resource(copy)).ok()?.prepare().ok()?;
    let options = options.with_draft(draft).with_base_uri(REFERRER).with_registry(&registry);
    Some(Compiled { validator: options.build(&json!({"$ref": ADDRESS})).ok()?, incomplete })
}

/// Copies a schema without the keywords that the validator cannot compile, so that a fault in one parameter
/// does not prevent witnesses for the others. Everything else keeps its position, so references still
/// resolve.
struct Copier<'c> {
    options: &'c ValidationOptions<'c>,
    incomplete: FxHashSet<NodeId>,
}

impl Copier<'_> {
    fn schema(&mut self, schema: Schema<'_>) -> Value {
        if schema.node.is_array() {
            return schema.node.items().map(|item| self.schema(schema.with_node(item))).collect();
        }
        if !schema.node.is_object() {
            return schema.node.read().unwrap_or_default();
        }
        let mut copy: Map<String, Value> = Map::new();
        for (keyword, value) in schema.node.entries() {
            if !self.is_usable(schema, keyword, value) {
                let is_asserted = schema.assertions().any(|(_, asserted)| asserted.id() == value.id());
                if is_asserted {
                    self.incomplete.insert(schema.node.id());
                }
                continue;
            }
            let value = match holds(keyword) {
                Some(Holds::Schemas) => self.schema(schema.with_node(value)),
                Some(Holds::NamedSchemas) => value
                    .entries()
                    .map(|(name, inner)| (name, self.entry(keyword, schema.with_node(inner))))
                    .collect(),
                None => with_deep_keys_sorted(value.read().unwrap_or_default()),
            };
            copy.insert(keyword.to_owned(), value);
        }
        copy.into()
    }

    /// An entry that is not a schema is copied as `{}`, which allows everything. `Effort` keeps the validator
    /// from judging a value that such an entry applies to.
    fn entry(&mut self, keyword: &str, entry: Schema<'_>) -> Value {
        if is_schema(entry.node) || keyword == "dependencies" { self.schema(entry) } else { json!({}) }
    }

    fn is_usable(&self, schema: Schema<'_>, keyword: &str, value: Node<'_>) -> bool {
        let compiles = |source: &str| self.options.build(&json!({"pattern": source})).is_ok();
        let is_valid = || {
            let dialect = schema.dialect();
            // Draft-07 accepts every form of a keyword that the other dialects accept, except draft-04's boolean
            // `exclusiveMinimum` and `exclusiveMaximum`. So try draft-07 and the schema's own dialect.
            meta::is_plainly_valid(keyword, value, Dialect::Draft7, Mode::Plain)
                || [Dialect::Draft7, dialect]
                    .iter()
                    .any(|&one| meta::faults(schema.node, keyword, one).is_empty())
        };
        match keyword {
            // The root's dialect is passed to the validator separately, because clients tolerate typos in its
            // address.
            "$schema" => !schema.is_root() && value.as_str().and_then(Dialect::named).is_some(),
            "$ref" if value.as_str().is_some_and(reference::is_meta_schema) => true,
            "$ref" => schema.target().is_some() && !schema.has_ambiguous_reference(),
            "$dynamicRef" | "$recursiveRef" => false,
            "pattern" => value.as_str().is_some_and(compiles),
            "patternProperties" => is_valid() && value.entries().all(|(source, _)| compiles(source)),
            // Copy these keywords even if one entry is malformed, because a reference may point at another entry.
            "properties" | "$defs" | "definitions" => value.is_object(),
            _ => is_valid(),
        }
    }
}
