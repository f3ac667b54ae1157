//! Lists the operations under `paths`, and converts those that the user chose.

use rustc_hash::FxHashSet;

use super::{
    Loader,
    converters::{Conversion, Name},
    naming::UniqueNames,
};
use crate::{
    document::{Error, Kind, Node, NodeId},
    load::{
        Select, check_tool_count,
        select::{Candidate, Marked, Marks},
    },
    model::{Owner, Route, UnchosenTool, api_fields::ApiKind},
    text::{display::code, words::is_blank},
};

pub(super) const METHODS: [&str; 9] =
    ["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"];

/// An operation that has not been converted yet.
pub(super) struct Listed {
    pub(super) route: Route,
    pub(super) node: NodeId,
    /// The path item, followed by the path items that it refers to.
    pub(super) items: Vec<NodeId>,
}

/// An operation that is to become a tool.
pub(super) struct Chosen {
    pub(super) operation: Listed,
    pub(super) name: Name,
    /// The description that a mark gives, in place of the operation's own.
    pub(super) description: Option<NodeId>,
}

impl Loader {
    pub(super) fn convert_paths(
        &mut self,
        conversion: &mut dyn Conversion,
        root: NodeId,
        paths: NodeId,
        select: &Select,
    ) -> Result<(), Error> {
        let Some(paths) = self.follow(paths)? else { return Ok(()) };
        let mut operations: Vec<Listed> = Vec::new();
        for (path, item) in self.entries(paths) {
            if !path.starts_with("x-") {
                let first = operations.len();
                self.list_path_item(&path, item, select, &mut operations)?;
                conversion.order(&mut operations[first..]);
            }
        }
        let mut seen_items: FxHashSet<NodeId> = FxHashSet::default();
        for chosen in self.choose(conversion, operations, root, select)? {
            self.owner = Owner::Server;
            self.record_reached(chosen.operation.node);
            for &item in chosen.operation.items.iter().filter(|&&item| seen_items.insert(item)) {
                self.record_object(ApiKind::PathItem, item);
                self.record_reached(item);
            }
            self.convert_operation(conversion, chosen)?;
        }
        Ok(())
    }

    fn list_path_item(
        &mut self,
        path: &str,
        item: NodeId,
        select: &Select,
        operations: &mut Vec<Listed>,
    ) -> Result<(), Error> {
        let (broken_before, unusable_before) = (self.broken_references.len(), self.unusable_parts.len());
        // A path item may have operations of its own beside a `$ref`, so the whole chain is read.
        let items = self.chain(item)?.nodes;
        if items.last().is_some_and(|&last| !matches!(self.node(last).kind(), Kind::Object | Kind::Null)) {
            self.record_unusable(item, "this path is not an object, so it gives no tool");
        }
        let entries: Vec<(String, NodeId)> = items.iter().flat_map(|&item| self.entries(item)).collect();
        let mut methods: FxHashSet<String> = FxHashSet::default();
        for (method, written) in entries {
            if !METHODS.contains(&method.as_str()) {
                self.check_unknown_method(&method, path, written, select);
            } else if methods.insert(method.clone()) {
                check_tool_count(operations.len() + 1, self.node(written))?;
                let node = self.follow(written)?.unwrap_or(written);
                let route = self.route(&method, path, node);
                self.count_bytes(route.tags.iter().chain(&route.id).map(String::len).sum(), node)?;
                operations.push(Listed { route, node, items: items.clone() });
            }
        }
        // A broken path may hide a chosen operation, so its faults are kept unless `--path` rules that out.
        if !select.may_choose_path(path) {
            self.broken_references.truncate(broken_before);
            self.unusable_parts.truncate(unusable_before);
        } else if methods.is_empty() {
            items.into_iter().for_each(|item| self.record_object(ApiKind::PathItem, item));
        }
        Ok(())
    }

    /// Records an operation that gives no tool because its method is misspelt, unless it would not be chosen.
    fn check_unknown_method(&mut self, method: &str, path: &str, operation: NodeId, select: &Select) {
        let looks_like_operation =
            ["operationId", "responses"].iter().any(|key| self.node(operation).has(key));
        let cause = if METHODS.contains(&method.to_lowercase().as_str()) {
            "this method is not in lower case, so it gives no tool".to_owned()
        } else if looks_like_operation && !method.starts_with("x-") {
            format!("{} is not an OpenAPI method, so this operation gives no tool", code(method))
        } else {
            return;
        };
        let route = self.route(method, path, operation);
        if select.chooses(Candidate { name: route.id.as_deref().unwrap_or_default(), route: Some(&route) }) {
            self.record_unusable(operation, cause);
        }
    }

    fn route(&self, method: &str, path: &str, operation: NodeId) -> Route {
        let id = self.field(operation, "operationId").and_then(|id| self.node(id).scalar());
        Route {
            method: method.to_uppercase(),
            path: path.to_owned(),
            id: id.filter(|id| !is_blank(id)).map(str::to_owned),
            tags: self.node(operation).items_at("tags").filter_map(Node::scalar).map(str::to_owned).collect(),
        }
    }

    /// Names every operation, so that it can be chosen by its name, and sets aside the unchosen ones.
    fn choose(
        &mut self,
        conversion: &mut dyn Conversion,
        operations: Vec<Listed>,
        root: NodeId,
        select: &Select,
    ) -> Result<Vec<Chosen>, Error> {
        let holders =
            operations.iter().flat_map(|operation| [&operation.node].into_iter().chain(&operation.items));
        let marks = Marks::new(&select.marks, self.node(root), holders.map(|&holder| self.node(holder)));
        let mut chosen: Vec<Chosen> = Vec::new();
        let (mut all_names, mut chosen_names) = (UniqueNames::default(), UniqueNames::default());
        for operation in operations {
            let Marked { is_chosen, name: marked_name, description } =
                marks.read(self.node(operation.node), &operation.items);
            if let Some(fault) = conversion.omission(self, &operation) {
                let id = operation.route.id.as_deref().unwrap_or_default();
                if is_chosen && select.chooses(Candidate { name: id, route: Some(&operation.route) }) {
                    self.conversion_faults.push(fault);
                }
                continue;
            }
            let mut name = conversion.name(self, &operation, marked_name, &mut all_names)?;
            let text = self.node(name.node).as_str().unwrap_or_default();
            if is_chosen && select.chooses(Candidate { name: text, route: Some(&operation.route) }) {
                if conversion.numbers_only_chosen_tools() {
                    name = conversion.name(self, &operation, marked_name, &mut chosen_names)?;
                }
                chosen.push(Chosen { operation, name, description });
            } else {
                let tool = UnchosenTool {
                    name: text.to_owned(),
                    node: operation.node,
                    route: Some(operation.route),
                };
                self.unchosen.tools.push(tool);
            }
        }
        Ok(chosen)
    }
}
