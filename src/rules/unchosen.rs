//! An index of the tools that the user left out, by each of the ways in which a text can refer to a tool.

use rustc_hash::FxHashMap;

use crate::{
    document::Node,
    model::{Route, Server, UnchosenTool},
    text::words::{loose_key, name_words},
};

/// A path in a text may start with this many segments that the document leaves to its `servers`, as `/api/v2` does.
const MAX_BASE_SEGMENTS: usize = 3;

/// The tools by one kind of key. The value is `None` if a chosen tool has the key, or several tools do.
#[derive(Default)]
struct Table<'a>(FxHashMap<String, Option<&'a UnchosenTool>>);

impl<'a> Table<'a> {
    fn add(&mut self, key: String, tool: Option<&'a UnchosenTool>) {
        let known = self.0.entry(key).or_insert(tool);
        if known.map(|known| known.node) != tool.map(|tool| tool.node) {
            *known = None;
        }
    }

    fn get(&self, key: &str) -> Option<&'a UnchosenTool> {
        *self.0.get(key)?
    }
}

#[derive(Default)]
pub(crate) struct UnchosenIndex<'a> {
    /// Each tool's name, and its `operationId`.
    names: Table<'a>,
    /// Each name, title and summary of several words, without its case and punctuation.
    titles: Table<'a>,
    routes: Table<'a>,
    /// The address under each operation's `externalDocs`.
    addresses: Table<'a>,
}

impl<'a> UnchosenIndex<'a> {
    pub(super) fn new(server: &'a Server) -> Self {
        let mut index = Self::default();
        if !server.has_unchosen_tools() {
            return index;
        }
        for tool in server.tools() {
            index.add(tool.name(), tool.node(), tool.route(), None);
        }
        for tool in &server.unchosen.tools {
            index.add(&tool.name, server.node(tool.node), tool.route.as_ref(), Some(tool));
        }
        index
    }

    fn add(&mut self, name: &str, node: Node<'_>, route: Option<&Route>, tool: Option<&'a UnchosenTool>) {
        let id = route.and_then(|route| route.id.as_deref());
        for name in [name].into_iter().chain(id) {
            self.names.add(name.to_owned(), tool);
        }
        // A description starts with its own summary, which may be the name of another operation.
        if let (None, Some(summary)) = (tool, node.str_at("summary")) {
            self.names.add(summary.to_owned(), None);
        }
        // A text may call a chosen operation by the end of its path, as `addMember` for `/teams/{id}/addMember`.
        if let (None, Some(route)) = (tool, route) {
            self.names.add(route.path.rsplit('/').next().unwrap_or_default().to_owned(), None);
        }
        let titles = [Some(name), id, node.str_at("title"), node.str_at("summary")].into_iter().flatten();
        for title in titles.filter(|title| name_words(title).nth(1).is_some()) {
            self.titles.add(loose_key(title), tool);
        }
        if let Some(route) = route {
            self.routes.add(route_key(&route.method, &segments(&route.path)), tool);
        }
        if let Some(address) = node.get("externalDocs").and_then(|docs| docs.str_at("url")) {
            self.addresses.add(address.to_owned(), tool);
        }
    }

    pub(super) fn named(&self, name: &str) -> Option<&'a UnchosenTool> {
        self.names.get(name)
    }

    pub(super) fn titled(&self, title: &str) -> Option<&'a UnchosenTool> {
        self.titles.get(&loose_key(title))
    }

    /// The operation at a path or a URL, whatever its placeholders are called.
    pub(super) fn at_route(&self, method: &str, address: &str) -> Option<&'a UnchosenTool> {
        let path = match address.split_once("://") {
            Some((_, rest)) => rest.split_once('/')?.1,
            None => address,
        };
        let segments = segments(path);
        let mut starts = 0..segments.len().min(MAX_BASE_SEGMENTS + 1);
        *starts.find_map(|start| self.routes.0.get(&route_key(method, &segments[start..])))?
    }

    /// The operation that a link leads to. A manual's addresses mostly end in the `operationId` or the summary.
    pub(super) fn documented_at(&self, address: &str) -> Option<&'a UnchosenTool> {
        let ending = address.trim_end_matches('/').rsplit(['/', '#']).next()?;
        self.addresses.get(address).or_else(|| self.titled(ending.trim_start_matches("operation-")))
    }
}

/// The segments of a path, with each placeholder written as `{}`.
fn segments(path: &str) -> Vec<&str> {
    let without_query = path.split('?').next().unwrap_or_default();
    let segments = without_query.split('/').filter(|segment| !segment.is_empty());
    segments.map(|segment| if segment.starts_with(['{', ':', '<', '$']) { "{}" } else { segment }).collect()
}

fn route_key(method: &str, segments: &[&str]) -> String {
    format!("{} /{}", method.to_uppercase(), segments.join("/"))
}
