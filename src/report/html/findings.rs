//! The findings by rule, and their filters. All are in the page, so it reads without its script too.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::{prose, severity, tools};
use crate::{
    lint::Report,
    model::{Finding, Severity, Tool},
    report::{LintRun, excerpt::Excerpt, summary},
    text::display::{counted, printable, thousands},
};

/// So many groups start unfolded.
const OPEN_GROUPS: usize = 3;

pub(super) fn card(run: &LintRun<'_>, report: &Report<'_>) -> Markup {
    html! {
        section.card.findings {
            h2 { "Findings" }
            @if report.findings.is_empty() { p.muted { "There are none." } } @else { (filters(report)) }
            @for (index, group) in summary::groups(report, |_| true).iter().enumerate() {
                @let first = group[0];
                @let rule = run.linter.registry.find(first.rule).ok();
                details.group data-severity=(first.severity) data-rule=(first.rule) open[index < OPEN_GROUPS] {
                    summary {
                        (severity(first.severity))
                        b { (first.rule) }
                        span.muted { (prose(rule.map_or("", |rule| rule.summary.trim_end()))) }
                        span.count { (thousands(group.len())) }
                    }
                    @if let Some(rule) = rule.filter(|rule| !rule.why.is_empty()) {
                        p.why.muted { (prose(rule.why.trim_end())) }
                    }
                    ol { @for finding in group { (row(report, finding)) } }
                    button.more type="button" hidden { "Show more" }
                }
            }
        }
    }
}

fn filters(report: &Report<'_>) -> Markup {
    let rules: BTreeSet<&str> = report.findings.iter().map(|finding| finding.rule).collect();
    let mut tools: Vec<Tool<'_>> = report.server.tools().collect();
    tools.sort_by_key(|tool| tool.name());
    let has_only_notes = report.count(Severity::Info) == report.findings.len();
    html! {
        form.filters.scripted autocomplete="off" {
            @for level in [Severity::Error, Severity::Warning, Severity::Info] {
                label.toggle {
                    input type="checkbox" name=(level) checked[level > Severity::Info || has_only_notes];
                    (level) span.count { (thousands(report.count(level))) }
                }
            }
            @if report.baselined() > 0 {
                label.toggle { input type="checkbox" name="fresh"; "new only" }
            }
            select name="rule" aria-label="Rule" {
                option value="" { "All rules" }
                @for rule in rules { option { (rule) } }
            }
            select name="tool" aria-label="Tool" {
                option value="" { "All tools" }
                @for tool in tools { option value=(tool.index) { (tools::name(tool)) } }
            }
            input type="search" name="words" placeholder="Search" aria-label="Search";
            button type="reset" { "Reset" }
            output.muted name="tally" {}
        }
    }
}

fn row(report: &Report<'_>, finding: &Finding<'_>) -> Markup {
    let tools = finding.affected.tools().chain(finding.partner.map(|tool| tool.index));
    html! {
        li data-tools=(ranges(tools)) data-fresh[summary::is_pressing(finding)] {
            p { (prose(&finding.message)) }
            p.place.muted {
                (printable(&summary::place(finding)))
                @if let sharers @ 2.. = finding.affected.count() { " · shared by " (counted(sharers, "tool")) }
                @if finding.is_baselined { " · in the baseline" }
            }
            @if finding.severity > Severity::Info {
                @let Excerpt { text, marked } = Excerpt::of(finding.node, &report.mask);
                pre { (text[..marked.start].trim_start()) mark { (text[marked.clone()]) } (text[marked.end..]) }
            }
            @if !finding.help.is_empty() { p.help { b { "Fix: " } (prose(finding.help.trim_end())) } }
        }
    }
}

/// Such as `0-41 77`, since a thousand operations may share one definition.
fn ranges(indexes: impl Iterator<Item = usize>) -> String {
    let indexes: Vec<usize> = indexes.collect();
    let runs = indexes.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<String>>().join(" ")
}
