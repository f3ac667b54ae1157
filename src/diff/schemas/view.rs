//! Expands the references, `allOf`s and unions in the schemas of one value, to give a flat list of
//! alternatives.

use std::{collections::BTreeSet, rc::Rc};

use rustc_hash::FxHashSet;

use crate::{
    diff::{
        canonical::canonical,
        logic::{Formula, Kinds, Logic, Value},
    },
    document::{Node, NodeId},
    model::{NullFlag, Schema},
};

/// If the alternatives have more schemas than this in total, the value's unions are not expanded.
const MAX_PARTS: usize = 20_000;
/// A branch with one of these keywords describes the value. A branch with none of them, such as
/// `{"required": ["id"]}`, only adds a condition.
const DESCRIBING: [&str; 8] =
    ["type", "enum", "const", "properties", "items", "prefixItems", "$ref", "allOf"];

#[derive(Clone, Copy)]
pub(super) struct Keyword<'a> {
    pub(super) holder: Schema<'a>,
    pub(super) name: &'a str,
    pub(super) value: Node<'a>,
}

impl<'a> Keyword<'a> {
    pub(super) fn schema(self) -> Schema<'a> {
        self.holder.with_node(self.value)
    }

    pub(super) fn formula(self, logic: &mut Logic<'a>) -> Formula {
        logic.keyword(self.holder, self.name, self.value)
    }

    fn offers_alternatives(self) -> bool {
        let describes = |branch: Node<'_>| {
            DESCRIBING.iter().chain(&["anyOf", "oneOf"]).any(|key| branch.has(key))
                || self.holder.with_node(branch).null_flag() == NullFlag::Only
        };
        // A lone branch always applies, so its keywords count as the holder's own.
        let is_lone = self.value.items().len() == 1;
        matches!(self.name, "anyOf" | "oneOf") && (is_lone || self.value.items().any(describes))
    }
}

/// The result of choosing one branch from each union.
#[derive(Clone, Default)]
pub(super) struct Alternative<'a> {
    /// The schemas that apply together, outermost first.
    pub(super) parts: Vec<Schema<'a>>,
    /// The validating keywords of the parts, except for the references and unions that have been expanded.
    keywords: Vec<Keyword<'a>>,
    /// The branch taken at each union.
    pub(super) branches: Vec<Schema<'a>>,
    /// The kinds that its `type` names, or else those that its other keywords allow.
    pub(super) kinds: Kinds,
    /// The values that its `enum` and `const` allow, if it has either.
    pub(super) values: Option<Rc<[Value]>>,
}

impl<'a> Alternative<'a> {
    pub(super) fn keywords(&self, names: &[&str]) -> Vec<Keyword<'a>> {
        self.keywords.iter().copied().filter(|keyword| names.contains(&keyword.name)).collect()
    }

    pub(super) fn properties(&self) -> impl Iterator<Item = (&'a str, Schema<'a>)> + use<'a> {
        let lists = self.keywords(&["properties"]).into_iter();
        lists.flat_map(|list| {
            list.value.entries().map(move |(name, node)| (name, list.holder.with_node(node)))
        })
    }

    /// Lists each keyword twice, with and without its value, for measuring how alike two alternatives are.
    pub(super) fn written_keywords(&self) -> BTreeSet<(&'a str, Option<String>)> {
        self.keywords
            .iter()
            .flat_map(|keyword| [(keyword.name, None), (keyword.name, Some(canonical(keyword.value)))])
            .collect()
    }

    /// A formula for the values that satisfy the chosen branches.
    pub(super) fn guard(&self, logic: &mut Logic<'a>) -> Formula {
        conjunction(logic, &self.branches)
    }

    /// Adds the schemas, and those behind their `$ref` and `allOf`.
    fn extend(&mut self, schemas: &[Schema<'a>]) {
        let mut seen: FxHashSet<NodeId> = self.parts.iter().map(|part| part.node.id()).collect();
        let mut next = self.parts.len();
        self.parts.extend(schemas.iter().filter(|schema| seen.insert(schema.node.id())));
        while let Some(&holder) = self.parts.get(next) {
            next += 1;
            for (name, value) in holder.assertions() {
                let inner: Vec<Schema<'a>> = match name {
                    "allOf" => value.items().map(|node| holder.with_node(node)).collect(),
                    "$ref" => holder.target().into_iter().collect(),
                    _ => Vec::new(),
                };
                if inner.is_empty() {
                    self.keywords.push(Keyword { holder, name, value });
                }
                self.parts.extend(inner.into_iter().filter(|schema| seen.insert(schema.node.id())));
            }
        }
    }

    /// Sets `kinds` and `values`. `whole` is the formula for all the alternatives together.
    fn describe(&mut self, logic: &mut Logic<'a>, whole: Formula) {
        let guard = self.guard(logic);
        let possible = logic.kinds(whole) & logic.kinds(guard);
        let mut formulas = |names: &[&str]| {
            self.keywords(names).iter().map(|keyword| keyword.formula(logic)).collect::<Vec<Formula>>()
        };
        let types = formulas(&["type"]);
        let lists = formulas(&["enum", "const"]);
        let declared = types.iter().map(|&formula| logic.kinds(formula)).reduce(|a, b| a & b);
        self.kinds = declared.map_or(possible, |declared| declared | (possible & Kinds::NULL));
        let lists = lists.into_iter().filter_map(|list| logic.listed_values(list));
        self.values =
            lists.reduce(|a, b| a.iter().copied().filter(|value| b.binary_search(value).is_ok()).collect());
    }
}

pub(super) struct View<'a> {
    pub(super) formula: Formula,
    pub(super) alternatives: Vec<Alternative<'a>>,
    /// The `oneOf`s among the unions that were expanded.
    pub(super) exclusive_unions: Vec<Keyword<'a>>,
    /// The outermost schema, if the value has any.
    pub(super) node: Option<Node<'a>>,
    /// Whether the value counts as declaring its properties, even if it has none.
    pub(super) is_declaring: bool,
}

impl<'a> View<'a> {
    pub(super) fn new(logic: &mut Logic<'a>, schemas: &[Schema<'a>]) -> Self {
        let mut whole = Alternative::default();
        whole.extend(schemas);
        let (mut alternatives, exclusive_unions) =
            expand_unions(&whole).unwrap_or_else(|| (vec![whole], Vec::new()));
        let formula = conjunction(logic, schemas);
        for alternative in &mut alternatives {
            alternative.describe(logic, formula);
        }
        Self {
            formula,
            alternatives,
            exclusive_unions,
            node: schemas.first().map(|schema| schema.node),
            is_declaring: false,
        }
    }

    pub(super) fn kinds(&self) -> Kinds {
        self.alternatives.iter().fold(Kinds::NONE, |kinds, alternative| kinds | alternative.kinds)
    }

    pub(super) fn of_kind(&self, kinds: Kinds) -> impl Iterator<Item = &Alternative<'a>> {
        self.alternatives.iter().filter(move |alternative| alternative.kinds.meets(kinds))
    }

    /// Returns the keyword's node, if exactly one of the keywords in `names` is present. Otherwise returns
    /// the union, or else the whole schema.
    pub(super) fn place_of(&self, names: &[&str]) -> Option<Node<'a>> {
        let found = self.alternatives.iter().flat_map(|alternative| alternative.keywords(names));
        let mut nodes: Vec<Node<'a>> = found.map(|keyword| keyword.value).collect();
        nodes.dedup_by_key(|node| node.id());
        let union =
            self.alternatives.first().and_then(|first| first.branches.first()?.node.ancestors().nth(1));
        if let [only] = nodes[..] { Some(only) } else { union.or(self.node) }
    }
}

pub(super) fn conjunction<'a>(logic: &mut Logic<'a>, schemas: &[Schema<'a>]) -> Formula {
    let parts: Vec<Formula> = schemas.iter().map(|&schema| logic.schema(schema)).collect();
    logic.all(parts)
}

/// Returns the alternatives, and the `oneOf`s that were expanded. Returns `None` if they exceed `MAX_PARTS`.
fn expand_unions<'a>(whole: &Alternative<'a>) -> Option<(Vec<Alternative<'a>>, Vec<Keyword<'a>>)> {
    let mut finished: Vec<Alternative<'a>> = Vec::new();
    let mut exclusive: Vec<Keyword<'a>> = Vec::new();
    let mut pending = vec![whole.clone()];
    let mut size = 0;
    while let Some(mut alternative) = pending.pop() {
        let Some(at) = alternative.keywords.iter().position(|keyword| keyword.offers_alternatives()) else {
            finished.push(alternative);
            continue;
        };
        let union = alternative.keywords.remove(at);
        if union.name == "oneOf" && exclusive.iter().all(|known| known.value.id() != union.value.id()) {
            exclusive.push(union);
        }
        let mut references: FxHashSet<&str> = FxHashSet::default();
        let is_new = |branch: &Node<'a>| {
            branch.entries().len() > 1
                || branch.str_at("$ref").is_none_or(|address| references.insert(address))
        };
        let branches: Vec<Node<'a>> = union.value.items().filter(is_new).collect();
        for branch in branches.into_iter().rev().map(|node| union.holder.with_node(node)) {
            let mut chosen = alternative.clone();
            chosen.extend(&[branch]);
            chosen.branches.push(branch);
            size += chosen.parts.len();
            if size > MAX_PARTS {
                return None;
            }
            pending.push(chosen);
        }
    }
    Some((finished, exclusive))
}
