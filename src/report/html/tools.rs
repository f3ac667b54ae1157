//! Renders the table of tools, and the pairs of similar tools.

use std::cmp::Reverse;

use maud::{Markup, html};
use rustc_hash::FxHashMap;

use super::{
    ServerPage, links,
    tool_sets::Tally,
    widgets::{bar, score},
};
use crate::{
    lint::pairs::{DEFAULT_MIN_SIMILARITY, Pairs},
    model::{Finding, Tool},
    text::display::{clip, counted, printable, thousands},
};

const LISTED_PAIRS: usize = 50;
const MAX_SHARED_WORDS_LENGTH: usize = 120;
/// The columns, each with its key in the page's links and its heading.
const COLUMNS: [(&str, &str); 4] =
    [("name", "Tool"), ("findings", "Findings"), ("tokens", "Tokens"), ("score", "Score")];

pub(super) fn cards(page: &ServerPage<'_>) -> Markup {
    html! { div.row.tools { (table(page)) (pairs(page)) } }
}

/// Renders a link to the tool's definition and findings.
pub(super) fn link(page: &ServerPage<'_>, tool: Tool<'_>) -> Markup {
    html! { a href=(page.links.tool(tool)) { (page.links.tool_name(tool)) } }
}

/// An operation's method and path, such as `GET /books/{id}`.
pub(super) fn route(page: &ServerPage<'_>, tool: Tool<'_>) -> Option<String> {
    tool.route().map(|route| page.safe(&route.to_string()))
}

/// An operation's `operationId` as it is written, which a converter may have changed to make the name.
pub(super) fn operation_id(page: &ServerPage<'_>, tool: Tool<'_>) -> Option<String> {
    tool.operation()?;
    Some(page.safe(tool.route()?.id.as_ref()?))
}

fn table(page: &ServerPage<'_>) -> Markup {
    let mut tools: Vec<Tool<'_>> = page.report.server.tools().collect();
    tools.sort_by_key(|tool| Reverse(tool.tokens()));
    let max_tokens = tools.first().map_or(1, |tool| tool.tokens().max(1));
    let tallies = page.tool_sets.tallies(tools.len());
    html! {
        section.card.tool-table id=(page.links.section("tools").id()) {
            div.title {
                h2 tabindex="-1" { "Tools" }
                output.count { (thousands(tools.len())) }
                input.scripted type="search" name="tools" placeholder="Search tools" aria-label="Search tools"
                    autocomplete="off";
            }
            p.narrowed.muted hidden {
                "These are the tools that have " a { "one finding" } ". "
                button.link type="button" { "Show all tools" }
            }
            table {
                thead { tr {
                    @for (key, heading) in COLUMNS {
                        th.number[key != "name"] data-column=(key)
                            aria-sort=[(key == "tokens").then_some("descending")] {
                            button.link type="button" disabled { (heading) }
                        }
                    }
                } }
                tbody { @for tool in tools { (row(page, tool, tallies[tool.index], max_tokens)) } }
            }
            p.empty.muted hidden { "No tool matches." }
            button.more type="button" hidden {}
        }
    }
}

fn row(page: &ServerPage<'_>, tool: Tool<'_>, findings: Tally, max_tokens: usize) -> Markup {
    let written_name = operation_id(page, tool).unwrap_or_else(|| links::shown_name(page.report, tool));
    let alias = Some(written_name).filter(|name| name != page.links.tool_name(tool));
    html! {
        tr data-tool=(tool.index) data-alias=[alias] {
            td { (link(page, tool)) @if let Some(route) = route(page, tool) { small { (route) } } }
            td class=[findings.worst] { (thousands(findings.count)) }
            td { (bar(tool.tokens() as f64 / max_tokens as f64, "info")) (thousands(tool.tokens())) }
            td { (score(page.report.scores.tools[tool.index])) }
        }
    }
}

fn pairs(page: &ServerPage<'_>) -> Markup {
    let report = page.report;
    let found = Pairs::find(report.server, DEFAULT_MIN_SIMILARITY);
    let indexes =
        |tools: [Tool<'_>; 2]| [tools[0].index.min(tools[1].index), tools[0].index.max(tools[1].index)];
    let reported: FxHashMap<[usize; 2], &Finding<'_>> = report
        .findings
        .iter()
        .filter_map(|finding| Some((indexes([finding.tool?, finding.partner?]), finding)))
        .collect();
    let scope = if found.is_exhaustive { "" } else { ", among each tool's likeliest neighbours" };
    html! {
        section.card {
            h2 { "Similar tools" }
            p.muted {
                @match found.pairs.len() {
                    0 => { "No two tools have a similarity of " (DEFAULT_MIN_SIMILARITY) " or more" (scope) "." }
                    count => {
                        (counted(count, "pair")) " at " (DEFAULT_MIN_SIMILARITY) " or more" (scope)
                        @if count > LISTED_PAIRS { "; these are the closest " (LISTED_PAIRS) }
                        ". A pair is a finding only if nothing tells its tools apart."
                    }
                }
            }
            ul.pairs {
                @for pair in found.pairs.iter().take(LISTED_PAIRS) {
                    li {
                        b.score { (format!("{:.2}", pair.similarity)) }
                        div {
                            (link(page, pair.tools[0])) span.muted { " and " } (link(page, pair.tools[1]))
                            small.muted { (printable(&clip(&found.shared_words(pair).join(", "), MAX_SHARED_WORDS_LENGTH))) }
                        }
                        @if let Some(finding) = reported.get(&indexes(pair.tools)) {
                            a.pill.fair href=(page.links.finding(finding)) { "finding" }
                        }
                    }
                }
            }
        }
    }
}
