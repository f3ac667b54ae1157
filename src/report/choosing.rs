//! What the reports say about the choice of tools, and the table that helps to make one.

use super::{Detail, LintOutcome, summary};
use crate::{
    lint::{
        Report,
        tags::{self, GroupCost},
    },
    load::Mark,
    model::{Finding, Server},
    text::display::{clip, counted, printable, thousands},
};

const LISTED_GROUPS: usize = 15;
const MAX_NAME_CHARACTERS: usize = 80;

/// Whether this is the finding that an OpenAPI document has more operations than a client takes. A report starts with
/// it, because the other findings may be in operations that will never be shipped.
pub(super) fn leads_report(finding: &Finding<'_>) -> bool {
    finding.rule == "too-many-tools"
        && finding.server.format.is_converted()
        && !finding.is_about_set
        && summary::is_listed_by_default(finding)
}

/// The cost of a document's operations by tag, or by path if its tags do not divide it.
pub(super) struct CostTable {
    /// "tag" or "path", which is also the name of the flag that chooses a row.
    pub(super) grouping: &'static str,
    pub(super) rows: Vec<CostRow>,
    /// Such as "12 cheaper tags".
    pub(super) left_out: Option<String>,
}

pub(super) struct CostRow {
    pub(super) name: String,
    pub(super) tools: usize,
    pub(super) tokens: usize,
}

impl CostTable {
    /// Returns `None` if there would be fewer than two rows.
    pub(super) fn of(server: &Server, detail: Detail) -> Option<Self> {
        let by_tag = tags::by_tag(server);
        let (grouping, suffix, groups) =
            if by_tag.len() > 1 { ("tag", "", by_tag) } else { ("path", "*", tags::by_path(server)) };
        let listed = if detail.is_verbose { groups.len() } else { groups.len().min(LISTED_GROUPS) };
        let row = |&GroupCost { name, tools, tokens }: &GroupCost<'_>| {
            let name = name.map(|name| format!("{}{suffix}", printable(&clip(name, MAX_NAME_CHARACTERS))));
            CostRow { name: name.unwrap_or_else(|| "(no tag)".to_owned()), tools, tokens }
        };
        (groups.len() > 1).then(|| Self {
            grouping,
            rows: groups[..listed].iter().map(row).collect(),
            left_out: (listed < groups.len())
                .then(|| counted(groups.len() - listed, &format!("cheaper {grouping}"))),
        })
    }

    /// The table, if the report starts with too many operations.
    pub(super) fn leading(report: &Report<'_>, detail: Detail) -> Option<Self> {
        report.findings.iter().any(leads_report).then(|| Self::of(report.server, detail))?
    }
}

/// Says how many tools were chosen, and which of the document's marks were not followed.
pub(super) fn remarks(report: &Report<'_>, run: &LintOutcome<'_>) -> Vec<String> {
    let server = report.server;
    let noun = if server.format.is_converted() { "operation" } else { "tool" };
    let mut remarks: Vec<String> = Vec::new();
    if server.has_unchosen_tools() {
        remarks.push(format!(
            "Chosen: {} of {}",
            thousands(server.tools.len()),
            counted(server.total_tools(), noun)
        ));
    } else if report.findings.iter().any(leads_report) {
        let all = counted(server.tools.len(), noun);
        remarks.push(format!(
            "This is the score of all {all}; `--tag`, `--path` and `--only` choose those that you ship"
        ));
    }
    let operations = || server.tools().filter(|tool| tool.route().is_some());
    for mark in Mark::ALL.into_iter().filter(|mark| !run.marks.contains(mark)) {
        let marked = operations().filter(|tool| mark.is_meant_for_tools(tool.node())).count();
        if marked > 0 {
            let (key, marked) = (mark.key(), counted(marked, "operation"));
            remarks.push(format!("`--mark {key}` would follow the `{key}` of {marked}"));
        }
    }
    remarks
}
