//! The targets and limits that one server is checked against.

use super::{Limit, SPECIFICATION, Target, limit::Side};
use crate::{
    model::{Breach, Dialect, Format, Mode, Server, Severity, Tool},
    rules::Subject,
};

/// A limit that applies in this run, together with the selected target that has or inherits it.
#[derive(Clone, Copy)]
pub(crate) struct AppliedLimit {
    target: &'static Target,
    pub(crate) limit: &'static Limit,
    /// If this is set, the limit applies only to the tools that are written in this mode.
    mode: Option<Mode>,
    /// Whether the user chose the target, as opposed to getting it by default.
    is_chosen: bool,
}

impl AppliedLimit {
    pub(crate) fn applies_to(&self, subject: Subject<'_>) -> bool {
        let is_on_side = match self.limit.side {
            Side::Input => !subject.is_output,
            Side::Output => subject.is_output,
            Side::Both => true,
        };
        if !is_on_side || (subject.is_output && !subject.server.format.serves_output_schemas()) {
            return false;
        }
        if subject.tool.is_some_and(|tool| !self.applies_to_tool(tool)) {
            return false;
        }
        if self.limit.compiled && !subject.site.is_some_and(|site| site.is_compiled) {
            return false;
        }
        if self.limit.skips.iter().any(|keyword| subject.is_under(&[keyword])) {
            return false;
        }
        self.limit.dialect != Some(Dialect::Draft7) || subject.is_visible_to_draft7()
    }

    pub(crate) fn applies_to_tool(&self, tool: Tool<'_>) -> bool {
        self.mode.is_none_or(|mode| tool.mode() == mode)
    }

    /// What a finding records about breaking this limit.
    pub(crate) fn breach(&self) -> Breach {
        let Limit { client, effect, severity, unconfirmed, .. } = self.limit;
        Breach {
            target: (!self.target.always).then_some(&self.target.id),
            client,
            effect,
            severity: if *unconfirmed && !self.is_chosen { Severity::Info } else { *severity },
        }
    }
}

pub(crate) struct Selection {
    pub(crate) targets: Vec<&'static str>,
    /// Sorted by rule.
    limits: Vec<AppliedLimit>,
}

impl Selection {
    /// Selects the chosen targets. If none are chosen, it selects the default targets for the server's format
    /// and for the modes of its tools.
    pub(crate) fn new(chosen: &[String], server: &Server) -> Self {
        let format = server.format;
        let selected = Target::all().filter(|target| is_selected(target, chosen, server));
        let limits_of = |target: &'static Target| {
            let is_chosen = chosen.contains(&target.id);
            let has_one_mode = chosen.is_empty() && !target.always && target.strict_as.is_none();
            let mode = has_one_mode.then_some(target.mode);
            let inherited =
                target.extends.iter().flat_map(|id| Target::find(id)).flat_map(|parent| &parent.limits);
            // A target for another mode of the same provider, such as its strict mode, also inherits the limits of that
            // provider's MCP clients. A target for a different client inherits only the limits of the API.
            let inherited = inherited.filter(|limit| !limit.mcp_only || target.mode != Mode::Plain);
            let apply = move |limit: &'static Limit| AppliedLimit { target, limit, mode, is_chosen };
            let strict =
                target.strict_as.iter().flat_map(|id| Target::find(id)).flat_map(|other| &other.limits);
            let strict = strict.map(move |limit| AppliedLimit { mode: Some(Mode::Strict), ..apply(limit) });
            inherited.chain(&target.limits).map(apply).chain(strict)
        };
        // In the Responses API, `type` is a field of the function. In Chat Completions, it is outside the
        // function.
        let is_responses = format == Format::OpenAi && server.tools().all(|tool| tool.node().has("type"));
        // Source code seldom shows which of the two an agent framework uses.
        let may_be_responses = is_responses || format == Format::AgentSource;
        let mut limits: Vec<AppliedLimit> = selected
            .clone()
            .flat_map(limits_of)
            .filter(|applied| !applied.limit.mcp_only || format.is_served_by_mcp())
            .filter(|applied| !applied.limit.chat_only || !may_be_responses)
            .filter(|applied| !applied.limit.other_converter || !server.converter.is_exact())
            .collect();
        limits.sort_by_key(|applied| &applied.limit.rule);
        Self {
            targets: selected.filter(|target| !target.always).map(|target| target.id.as_str()).collect(),
            limits,
        }
    }

    pub(crate) fn limits(&self, rule: &str) -> &[AppliedLimit] {
        let start = self.limits.partition_point(|applied| applied.limit.rule.as_str() < rule);
        let rest = &self.limits[start..];
        &rest[..rest.partition_point(|applied| applied.limit.rule == rule)]
    }
}

fn is_selected(target: &Target, chosen: &[String], server: &Server) -> bool {
    if target.always {
        return true;
    }
    let format = server.format;
    if !chosen.is_empty() {
        // The specification applies to tools that were written for MCP, whichever targets are chosen.
        let is_written_for_mcp = format.is_served_by_mcp() && !format.is_converted();
        return chosen.contains(&target.id) || (target.id == SPECIFICATION && is_written_for_mcp);
    }
    if !server.sent_as().iter().any(|format| target.default_for.contains(format)) {
        return false;
    }
    if server.tools.is_empty() || target.strict_as.is_some() {
        return target.mode == Mode::Plain;
    }
    server.tools().map(Tool::mode).any(|mode| mode == target.mode)
}
