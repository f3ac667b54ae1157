//! What the JSON outputs say about an OpenAPI document's operations.

use serde::Serialize;

use crate::{
    lint::tags,
    model::{Finding, Route, Server, Tool},
};

/// Each of many findings may be shared by each of many operations. Past this many in all, the lists are cut.
const MAX_LISTED_OPERATIONS: usize = 200_000;
const MIN_LISTED_FOR_FINDING: usize = 3;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ApiRoute<'a> {
    method: &'a str,
    path: &'a str,
    /// As the document has it. Absent if the operation has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    operation_id: Option<&'a str>,
}

impl<'a> ApiRoute<'a> {
    pub(super) fn of(tool: Tool<'a>) -> Option<Self> {
        tool.route().map(Self::new)
    }

    pub(super) fn new(route: &'a Route) -> Self {
        Self { method: &route.method, path: &route.path, operation_id: route.id.as_deref() }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct NamedOperation<'a> {
    /// The name of the tool that the operation becomes.
    tool: &'a str,
    #[serde(flatten)]
    route: ApiRoute<'a>,
}

/// How many operations each of these findings may list.
pub(super) fn limit_for(findings: &[Finding<'_>]) -> usize {
    let counts = || findings.iter().map(|finding| finding.affected.count()).filter(|&count| count > 1);
    if counts().sum::<usize>() <= MAX_LISTED_OPERATIONS {
        return usize::MAX;
    }
    MIN_LISTED_FOR_FINDING.max(MAX_LISTED_OPERATIONS / counts().count())
}

pub(super) fn of_finding<'a>(finding: &Finding<'a>, limit: usize) -> Vec<NamedOperation<'a>> {
    if !finding.server.format.is_converted() {
        return Vec::new();
    }
    let tools = finding.tools().into_iter().take(limit).map(|index| finding.server.tool(index as usize));
    tools.filter_map(|tool| Some(NamedOperation { tool: tool.name(), route: ApiRoute::of(tool)? })).collect()
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct TagCost<'a> {
    /// Null for the operations that have no tag.
    tag: Option<&'a str>,
    tools: usize,
    tokens: usize,
}

pub(super) fn tag_costs(server: &Server) -> Vec<TagCost<'_>> {
    let costs = tags::by_tag(server).into_iter();
    costs.map(|cost| TagCost { tag: cost.name, tools: cost.tools, tokens: cost.tokens }).collect()
}
