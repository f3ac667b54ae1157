//! Checks whether two schemas are written the same way, including all that they refer to. The order of keys
//! does not count.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::canonical::canonical;
use crate::{
    document::Node,
    model::{
        Schema, SchemaKey,
        subschemas::{Holds, holds},
    },
};

/// Validators ignore these keywords.
const WORDING: [&str; 6] = ["description", "title", "default", "examples", "deprecated", "$comment"];

type Pair<'a> = [Schema<'a>; 2];

pub(super) struct Sameness {
    ignored: &'static [&'static str],
    known: FxHashMap<[SchemaKey; 2], bool>,
}

impl Sameness {
    /// Every keyword counts.
    pub(super) fn of_text() -> Self {
        Self { ignored: &[], known: FxHashMap::default() }
    }

    /// Descriptions and other wording are ignored.
    pub(super) fn of_meaning() -> Self {
        Self { ignored: &WORDING, ..Self::of_text() }
    }

    /// Whether the schemas are the same. Each pair of definitions is compared once. If a pair differs, so
    /// does every pair that refers to it.
    pub(super) fn holds<'a>(&mut self, old: Schema<'a>, new: Schema<'a>) -> bool {
        let keys = |pair: Pair<'a>| pair.map(Schema::key);
        // Each pair that has been reached, with the indexes of the pairs that refer to it.
        let mut referrers: IndexMap<[SchemaKey; 2], (Pair<'a>, Vec<usize>), FxBuildHasher> =
            IndexMap::from_iter([(keys([old, new]), ([old, new], Vec::new()))]);
        let mut different: Vec<usize> = Vec::new();
        let mut next = 0;
        while let Some((&key, &(pair, _))) = referrers.get_index(next) {
            let mut targets: Vec<Pair<'a>> = Vec::new();
            let is_alike =
                self.known.get(&key).copied().unwrap_or_else(|| self.are_alike(pair, &mut targets));
            self.known.insert(key, is_alike);
            if is_alike {
                for target in targets {
                    let (_, indexes) = referrers.entry(keys(target)).or_insert((target, Vec::new()));
                    indexes.push(next);
                }
            } else {
                different.push(next);
            }
            next += 1;
        }
        while let Some(index) = different.pop() {
            let (pair, indexes) = &mut referrers[index];
            self.known.insert(keys(*pair), false);
            different.append(indexes);
        }
        self.known[&keys([old, new])]
    }

    /// Compares two schemas without following references. The targets of their references are added to
    /// `targets`.
    fn are_alike<'a>(&self, [old, new]: Pair<'a>, targets: &mut Vec<Pair<'a>>) -> bool {
        let mut inner =
            |a: Node<'a>, b: Node<'a>| self.are_alike([old.with_node(a), new.with_node(b)], targets);
        if !old.node.is_object() || !new.node.is_object() {
            return old.node.has_shape_of(new.node, &mut inner);
        }
        let counted =
            |schema: Schema<'a>| schema.node.entries().filter(|(keyword, _)| !self.ignored.contains(keyword));
        // Converting an OpenAPI schema drops these keywords, so they are read from the schema as it is
        // written.
        let unconverted = |schema: Schema<'a>| {
            let discriminator = schema.node.written().get("discriminator").map(canonical);
            (schema.null_flag(), schema.parameter_deprecation().is_some(), discriminator)
        };
        let is_matched = |(keyword, a): (&str, Node<'a>)| {
            new.node.get(keyword).is_some_and(|b| match holds(keyword) {
                Some(Holds::Schemas) => inner(a, b),
                Some(Holds::NamedSchemas) => a.has_shape_of(b, &mut inner),
                None => a.is_same_json(b),
            })
        };
        let is_alike = counted(old).count() == counted(new).count()
            && unconverted(old) == unconverted(new)
            && counted(old).all(is_matched);
        let may_lead_anywhere = old.node.has("$dynamicRef")
            || old.node.has("$recursiveRef")
            || old.has_ambiguous_reference()
            || new.has_ambiguous_reference();
        if may_lead_anywhere {
            targets.push([old.root(), new.root()]);
        }
        match (old.target(), new.target()) {
            (Some(a), Some(b)) => targets.push([a, b]),
            (None, None) if outside_address(old) == outside_address(new) => {}
            _ => return false,
        }
        is_alike
    }
}

/// The absolute address of a reference to another document. It depends on the `$id`s around the reference.
fn outside_address(schema: Schema<'_>) -> Option<String> {
    let written = schema.node.str_at("$ref").filter(|_| !schema.has_shared_definitions())?;
    Some(schema.resources().absolute(schema.node, written))
}
