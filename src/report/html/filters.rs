//! Renders the form that filters a server's findings. Each field is named after its key in the page's links.

use std::collections::BTreeSet;

use maud::{Markup, html};

use crate::{lint::Report, model::Severity};

pub(super) fn form(report: &Report<'_>) -> Markup {
    let rules: BTreeSet<&str> = report.findings.iter().map(|finding| finding.rule).collect();
    let verdicts = report.verdicts.iter();
    let targets: Vec<&str> = verdicts
        .filter(|verdict| report.findings.iter().any(|finding| verdict.rests_on(finding)))
        .map(|verdict| verdict.target)
        .collect();
    html! {
        form.filters.scripted autocomplete="off" role="search" aria-label="Findings" {
            input type="search" name="words" placeholder="Search findings and tools"
                aria-label="Search findings and tools";
            @for level in [Severity::Error, Severity::Warning, Severity::Info] {
                label.toggle { input type="checkbox" name=(level); (level) span.count {} }
            }
            label.toggle hidden[report.baselined() == 0] {
                input type="checkbox" name="new"; "new only" span.count {}
            }
            select name="rule" aria-label="Rule" {
                option value="" { "All rules" }
                @for rule in rules { option { (rule) } }
            }
            // The script adds the tools, from their table.
            select name="tool" aria-label="Tool" { option value="" { "All tools" } }
            select name="verdict" aria-label="Verdict" hidden[targets.is_empty()] {
                option value="" { "Any verdict" }
                @for target in targets { option value=(target) { "Behind " (target) "'s verdict" } }
            }
            button type="reset" { "Reset" }
        }
    }
}
