//! Reads the parameters and the request body of an operation, of which a converter makes the input schema.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Loader, paths::Listed};
use crate::{
    document::{Error, Node, NodeId},
    model::{
        FlatBody,
        api_fields::{ApiKind, flag},
    },
    text::display::{code, listed},
};

/// The input schema, and where its properties come from.
pub(super) struct Input {
    pub(super) schema: NodeId,
    /// The form of the schema that a client gets, if that is another.
    pub(super) served: Option<NodeId>,
    pub(super) flat_body: Option<FlatBody>,
    pub(super) arguments: Vec<Option<NodeId>>,
    pub(super) reserved_headers: Vec<NodeId>,
    pub(super) body: Option<NodeId>,
}

/// A parameter or a request body, with its description. Since OpenAPI 3.1, a description may be written
/// beside a `$ref`, and it then overrides the description of the `$ref`'s target.
#[derive(Clone, Copy)]
pub(super) struct Declared {
    /// The object where it is used, which may be a reference.
    pub(super) written: NodeId,
    pub(super) node: NodeId,
    pub(super) description: Option<NodeId>,
}

/// A parameter of an operation, which its name and its location identify.
pub(super) struct Parameter {
    pub(super) name: String,
    /// The value of `in`, or an empty string if it is missing.
    pub(super) location: String,
    pub(super) declared: Declared,
}

/// Which of two parameters with the same name and location a converter keeps. Either way, the operation's own parameter
/// outranks that of its path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    /// The parameters of the operation come first.
    First,
    /// The parameters of the path item come first.
    Last,
}

/// The placeholders in a path that no parameter declares. Some API gateways add to the name in a placeholder,
/// as in `{proxy+}` and `{name=books/*}`.
fn undeclared_placeholders<'p>(path: &'p str, parameters: &[Parameter]) -> Vec<&'p str> {
    let declared: FxHashSet<&str> = parameters.iter().map(|parameter| parameter.name.as_str()).collect();
    let route = path.split(['#', '?']).next().unwrap_or_default();
    let placeholders = route.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    placeholders
        .filter(|written| {
            let bare = written.split(['=', ':']).next().unwrap_or_default().trim_matches(['+', '*']);
            !declared.contains(written) && !declared.contains(bare)
        })
        .collect()
}

impl Loader {
    pub(super) fn declared_body(&mut self, operation: NodeId) -> Result<Option<Declared>, Error> {
        let body = match self.field(operation, "requestBody") {
            Some(written) => self.declared(written)?,
            None => None,
        };
        if let Some(body) = body {
            self.record_object(ApiKind::RequestBody, body.node);
        }
        Ok(body)
    }

    /// The parameters of the operation and of its path. It records a placeholder that none of them declares.
    pub(super) fn parameters(
        &mut self,
        listed_operation: &Listed,
        keep: Keep,
    ) -> Result<Vec<Parameter>, Error> {
        let Listed { route, node: operation, items } = listed_operation;
        let broken_before = self.broken_references.len();
        let parameters = self.merged_parameters(*operation, items, keep)?;
        let missing = undeclared_placeholders(&route.path, &parameters);
        // If a parameter is behind a broken `$ref`, it might be the one that declares the placeholder.
        let has_broken_reference = self.broken_references.len() > broken_before;
        if !missing.is_empty() && !has_broken_reference {
            let names = listed(missing.iter().map(|name| code(&format!("{{{name}}}"))));
            let cause = format!(
                "the path has {names}, which no parameter declares, so no call can build its address"
            );
            self.record_unusable(*operation, cause).places = missing.into_iter().map(str::to_owned).collect();
        }
        Ok(parameters)
    }

    fn merged_parameters(
        &mut self,
        operation: NodeId,
        items: &[NodeId],
        keep: Keep,
    ) -> Result<Vec<Parameter>, Error> {
        let mut parameters: Vec<Parameter> = Vec::new();
        let mut indexes: FxHashMap<(String, String), usize> = FxHashMap::default();
        let mut holders: Vec<NodeId> = [operation].iter().chain(items).copied().collect();
        if keep == Keep::Last {
            holders.reverse();
        }
        for holder in holders {
            let Some(list) = self.follow_field(holder, "parameters")? else { continue };
            let list: Vec<NodeId> = self.node(list).items().map(Node::id).collect();
            self.count_parameters(list.len(), operation)?;
            let mut in_this_list: FxHashSet<usize> = FxHashSet::default();
            for written in list {
                let Some(parameter) = self.read_parameter(written)? else { continue };
                let key = (parameter.name.clone(), parameter.location.clone());
                let index = *indexes.entry(key).or_insert(parameters.len());
                let is_repeated_in_list = !in_this_list.insert(index);
                let Some(earlier) = parameters.get_mut(index) else {
                    parameters.push(parameter);
                    continue;
                };
                let lost = match keep {
                    Keep::First => parameter.declared,
                    Keep::Last => std::mem::replace(&mut earlier.declared, parameter.declared),
                };
                if is_repeated_in_list && !self.node(lost.node).is_same_json(self.node(earlier.declared.node))
                {
                    let cause = format!(
                        "the parameter {} is declared again in this list, so a converter drops one",
                        code(&parameter.name)
                    );
                    self.record_unusable(lost.node, cause);
                }
            }
        }
        Ok(parameters)
    }

    /// Returns `None` for a parameter that has no name, or is behind a broken reference.
    fn read_parameter(&mut self, written: NodeId) -> Result<Option<Parameter>, Error> {
        let Some(declared) = self.declared(written)? else { return Ok(None) };
        let text = |key: &str| self.node(self.field(declared.node, key)?).scalar().map(str::to_owned);
        let Some(name) = text("name") else {
            self.record_unusable(declared.node, "this parameter has no `name`, so a converter drops it");
            return Ok(None);
        };
        let location = text("in").unwrap_or_default();
        self.count_bytes(name.len() + location.len(), written)?;
        self.record_object(ApiKind::Parameter, declared.node);
        if location.is_empty() {
            let cause = format!("the parameter {} has no `in`, so no call can send it", code(&name));
            self.record_unusable(declared.node, cause);
        }
        Ok(Some(Parameter { name, location, declared }))
    }

    fn declared(&mut self, written: NodeId) -> Result<Option<Declared>, Error> {
        let chain = self.chain(written)?;
        let description = chain.nodes.iter().find_map(|&link| self.field(link, "description"));
        Ok(chain.target().map(|node| Declared { written, node, description }))
    }

    pub(super) fn is_required(&self, holder: NodeId) -> bool {
        flag(self.node(holder), "required") == Some(true)
    }
}
