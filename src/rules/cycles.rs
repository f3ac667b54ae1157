//! Finds the references that lead back to a schema around them.

use std::{
    cell::RefCell,
    sync::{Arc, Mutex, PoisonError},
};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    document::{Node, NodeId},
    model::{Schema, subschemas::held},
};

/// How hard a loop of references is to leave, easiest first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Loop {
    /// Some step is optional, nullable or a list that may be empty.
    Optional,
    /// Every step is required, but a union offers a way out.
    Required,
    /// No finite value satisfies it.
    Endless,
}

/// The schemas whose `$ref` closes a loop.
type Loops = FxHashMap<NodeId, Loop>;

/// The loops among an OpenAPI document's definitions, for input and for output, which all threads consult.
#[derive(Default)]
pub(crate) struct SharedCycles(Mutex<FxHashMap<NodeId, Arc<Loops>>>);

/// By the scope in which references are resolved.
#[derive(Default)]
pub(crate) struct Cycles(RefCell<FxHashMap<NodeId, Arc<Loops>>>);

impl Cycles {
    /// Each loop is blamed on one reference, the last on the way round.
    pub(crate) fn closed_by(&self, schema: Schema<'_>, shared: &SharedCycles) -> Option<Loop> {
        schema.node.get("$ref")?;
        let table = schema.shared_definitions();
        let find = || match table {
            Some(table) => {
                let find = || {
                    Graph::from(by_name(table.entries()).map(|(_, node)| schema.with_node(node)))
                        .loops()
                        .into()
                };
                shared
                    .0
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .entry(table.id())
                    .or_insert_with(find)
                    .clone()
            }
            None => Graph::from([schema.root()].into_iter()).loops().into(),
        };
        let scope = table.unwrap_or(schema.root().node).id();
        self.0.borrow_mut().entry(scope).or_insert_with(find).get(&schema.node.id()).copied()
    }
}

/// The way round starts and turns by name, so that reordering a file does not move the blame.
fn by_name<'a>(named: impl Iterator<Item = (&'a str, Node<'a>)>) -> std::vec::IntoIter<(&'a str, Node<'a>)> {
    let mut named: Vec<(&str, Node<'_>)> = named.collect();
    named.sort_by_key(|&(name, _)| name);
    named.into_iter()
}

#[derive(Clone, Copy)]
struct Edge {
    to: usize,
    is_reference: bool,
    /// Whether a value of the source must hold, or be, a value of the destination.
    is_required: bool,
}

/// A schema, or the list of an `anyOf` or `oneOf`.
struct Vertex<'a> {
    schema: Schema<'a>,
    is_union: bool,
    edges: Vec<Edge>,
}

#[derive(Default)]
struct Graph<'a> {
    vertices: Vec<Vertex<'a>>,
    indexes: FxHashMap<(NodeId, bool), usize>,
}

impl<'a> Graph<'a> {
    fn from(starts: impl Iterator<Item = Schema<'a>>) -> Self {
        let mut graph = Self::default();
        for start in starts {
            graph.index(start, false);
        }
        let mut next = 0;
        while let Some(&Vertex { schema, is_union, .. }) = graph.vertices.get(next) {
            graph.vertices[next].edges = if is_union { graph.choices(schema) } else { graph.steps(schema) };
            next += 1;
        }
        graph
    }

    fn index(&mut self, schema: Schema<'a>, is_union: bool) -> usize {
        *self.indexes.entry((schema.node.id(), is_union)).or_insert_with(|| {
            self.vertices.push(Vertex { schema, is_union, edges: Vec::new() });
            self.vertices.len() - 1
        })
    }

    fn choices(&mut self, union: Schema<'a>) -> Vec<Edge> {
        let named = union.node.items().map(|node| (node.str_at("$ref").unwrap_or_default(), node));
        let branches = by_name(named).map(|(_, node)| union.with_node(node));
        let is_required = !branches.clone().any(Schema::is_nullable);
        branches
            .map(|branch| Edge { to: self.index(branch, false), is_reference: false, is_required })
            .collect()
    }

    fn steps(&mut self, schema: Schema<'a>) -> Vec<Edge> {
        let has_no_choice = !schema.is_nullable() && schema.own_types().count() <= 1;
        let mut edges: Vec<Edge> = Vec::new();
        let mut add = |schema: Schema<'a>, keyword: &str, is_required: bool| {
            edges.push(Edge {
                to: self.index(schema, matches!(keyword, "anyOf" | "oneOf")),
                is_reference: keyword == "$ref",
                is_required: is_required && has_no_choice,
            });
        };
        let required: FxHashSet<&str> = schema.node.items_at("required").filter_map(Node::as_str).collect();
        let has_items = schema.node.get("minItems").and_then(Node::as_f64).is_some_and(|least| least >= 1.0);
        // Without its type, a schema also admits values that hold nothing.
        let is_only = |wanted: &str| schema.own_types().any(|name| name.eq_ignore_ascii_case(wanted));
        for (keyword, value) in by_name(schema.node.entries()) {
            match keyword {
                "$defs" | "definitions" => {}
                "$ref" => schema.target().into_iter().for_each(|target| add(target, keyword, true)),
                "anyOf" | "oneOf" => add(schema.with_node(value), keyword, true),
                _ => by_name(held(keyword, value)).for_each(|(name, node)| {
                    let is_required = match keyword {
                        "properties" => is_only("object") && required.contains(name),
                        "items" => {
                            is_only("array")
                                && has_items
                                && value.is_object()
                                && !schema.node.has("prefixItems")
                        }
                        _ => keyword == "allOf",
                    };
                    add(schema.with_node(node), keyword, is_required);
                }),
            }
        }
        edges
    }

    fn loops(&self) -> FxHashMap<NodeId, Loop> {
        let closers = |kind: Loop, follows: &dyn Fn(Edge) -> bool| {
            let holders = self.closing_references(follows).into_iter();
            holders.map(move |holder| (self.vertices[holder].schema.node.id(), kind))
        };
        let mut loops: FxHashMap<NodeId, Loop> = closers(Loop::Optional, &|_| true).collect();
        if !loops.is_empty() {
            let is_finite = self.finite();
            loops.extend(closers(Loop::Required, &|edge| edge.is_required && is_finite[edge.to]));
            loops.extend(closers(Loop::Endless, &|edge| edge.is_required && !is_finite[edge.to]));
        }
        loops
    }

    /// For each vertex: whether some value of it ends.
    fn finite(&self) -> Vec<bool> {
        let mut dependants: Vec<Vec<usize>> = vec![Vec::new(); self.vertices.len()];
        let mut lacking: Vec<usize> = Vec::new();
        for (index, vertex) in self.vertices.iter().enumerate() {
            let required = vertex.edges.iter().filter(|edge| edge.is_required);
            required.clone().for_each(|edge| dependants[edge.to].push(index));
            lacking.push(required.count().min(if vertex.is_union { 1 } else { usize::MAX }));
        }
        let mut settled: Vec<usize> = (0..lacking.len()).filter(|&index| lacking[index] == 0).collect();
        while let Some(index) = settled.pop() {
            for &dependant in &dependants[index] {
                settled.extend((lacking[dependant] == 1).then_some(dependant));
                lacking[dependant] = lacking[dependant].saturating_sub(1);
            }
        }
        lacking.into_iter().map(|count| count == 0).collect()
    }

    /// A depth-first search with a stack of its own, since a chain of references may be very long.
    fn closing_references(&self, follows: &dyn Fn(Edge) -> bool) -> Vec<usize> {
        #[derive(Clone, Copy, PartialEq, Eq)]
        enum State {
            New,
            Open,
            /// Left, or already the start of a reported loop.
            Done,
        }
        let mut states: Vec<State> = vec![State::New; self.vertices.len()];
        let mut closers: Vec<usize> = Vec::new();
        // Each vertex on the way, its next edge, and the holder of the last reference before it.
        let mut way: Vec<(usize, usize, Option<usize>)> = Vec::new();
        for start in 0..self.vertices.len() {
            if states[start] == State::New {
                states[start] = State::Open;
                way.push((start, 0, None));
            }
            while let Some((index, next, holder)) = way.pop() {
                let Some(&edge) = self.vertices[index].edges.get(next) else {
                    states[index] = State::Done;
                    continue;
                };
                way.push((index, next + 1, holder));
                let holder = if edge.is_reference { Some(index) } else { holder };
                match states[edge.to] {
                    State::New if follows(edge) => {
                        states[edge.to] = State::Open;
                        way.push((edge.to, 0, holder));
                    }
                    State::Open if follows(edge) => {
                        states[edge.to] = State::Done;
                        closers.extend(holder);
                    }
                    _ => {}
                }
            }
        }
        closers
    }
}
