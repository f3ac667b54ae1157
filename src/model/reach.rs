//! Works out which tools reach each vertex of a graph of references, without a separate search for each tool.

use std::sync::Arc;

use petgraph::{algo::kosaraju_scc, graph::DiGraph};
use roaring::RoaringBitmap;

/// For each vertex, the set of tools that reach it. `edges` lists the successors of each vertex, and `starts`
/// has a (tool, vertex) pair for each vertex that a tool refers to directly.
///
/// A vertex that is reached by the same tools as its predecessor shares that predecessor's set.
pub(crate) fn reached_by(
    edges: &[Vec<usize>],
    starts: impl Iterator<Item = (u32, usize)>,
) -> Vec<Arc<RoaringBitmap>> {
    let mut tools: Vec<Arc<RoaringBitmap>> = vec![Arc::default(); edges.len()];
    for (tool, vertex) in starts {
        Arc::make_mut(&mut tools[vertex]).insert(tool);
    }
    // Each group is a strongly connected component. In this order, a group comes after all that lead to it.
    for group in kosaraju_scc(&graph(edges)).into_iter().rev() {
        let mut all: Arc<RoaringBitmap> = Arc::default();
        for vertex in &group {
            unite(&mut all, &tools[vertex.index()]);
        }
        for vertex in &group {
            tools[vertex.index()] = all.clone();
        }
        for &successor in group.iter().flat_map(|vertex| &edges[vertex.index()]) {
            unite(&mut tools[successor], &all);
        }
    }
    tools
}

/// The vertices in an order in which each comes after its successors, except for those in a cycle with it.
pub(crate) fn successors_first(edges: &[Vec<usize>]) -> impl Iterator<Item = usize> {
    kosaraju_scc(&graph(edges)).into_iter().flatten().map(|vertex| vertex.index())
}

fn graph(edges: &[Vec<usize>]) -> DiGraph<(), ()> {
    let mut graph: DiGraph<(), ()> = DiGraph::with_capacity(edges.len(), 0);
    let vertices: Vec<_> = edges.iter().map(|_| graph.add_node(())).collect();
    for (from, successors) in edges.iter().enumerate() {
        graph.extend_with_edges(successors.iter().map(|&to| (vertices[from], vertices[to])));
    }
    graph
}

/// Adds `more` to `set`. A set is copied only if neither contains the other.
pub(crate) fn unite(set: &mut Arc<RoaringBitmap>, more: &Arc<RoaringBitmap>) {
    if Arc::ptr_eq(set, more) || more.is_empty() {
        return;
    }
    if set.len() <= more.len() && set.is_subset(more) {
        *set = more.clone();
    } else if !more.is_subset(set) {
        *Arc::make_mut(set) |= &**more;
    }
}
