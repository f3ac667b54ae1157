//! Renders the top of a server's page: its grade, what to fix first, its category scores and its coverage.

use maud::{Markup, html};

use super::{
    ServerPage, clients,
    widgets::{bar, prose, score, tone},
};
use crate::{
    lint::Report,
    model::Severity,
    report::{
        Detail,
        best_fixes::{BestFix, BestFixes},
        choosing::CostTable,
        summary,
    },
    text::display::{counted, listed, printable, thousands},
};

pub(super) fn cards(page: &ServerPage<'_>) -> Markup {
    html! {
        @if let Some(table) = CostTable::leading(page.report, Detail::default()) { (cost_table(page.report, &table)) }
        div.row.overview { (grade(page)) (categories(page.report)) (clients::card(page)) }
    }
}

fn cost_table(report: &Report<'_>, table: &CostTable) -> Markup {
    html! {
        section.card {
            h2 { (counted(report.server.tools.len(), "operation")) " are more than a client takes" }
            p.muted { "Choose some with " code { "--" (table.grouping) } "." }
            table {
                thead { tr { th { "By " (table.grouping) } th.number { "Operations" } th.number { "Tokens" } } }
                tbody {
                    @for row in &table.rows {
                        tr {
                            td.name { (row.name) }
                            td.number data-label="Operations" { (thousands(row.tools)) }
                            td.number data-label="Tokens" { (thousands(row.tokens)) }
                        }
                    }
                }
            }
            @if let Some(rest) = &table.left_out { p.muted { "The table leaves out " (rest) "." } }
        }
    }
}

fn grade(page: &ServerPage<'_>) -> Markup {
    let ServerPage { run, report, failures, .. } = *page;
    let overall = report.scores.server;
    let advice = report.count(Severity::Info) - report.costly_notes();
    html! {
        section.card {
            div.headline {
                div.ring.(tone(overall)) style={ "--score:" (overall.whole()) } {
                    b.grade { (overall.grade()) }
                    span { (overall.whole()) " of 100" }
                }
                dl.figures {
                    @for (name, count) in summary::Counts::HEADINGS.iter().zip(summary::Counts::of(report).columns()) {
                        div { dt { (name) } dd { (thousands(count)) } }
                    }
                    div { dt { "Advice" } dd { (thousands(advice)) } }
                }
            }
            @if let Some(standing) = summary::standing(report) { p.muted { (standing) "." } }
            @if !failures.is_empty() { p.failure.bad { "Failed: " (prose(&listed(failures.iter().cloned()))) } }
            (best_fixes(page))
            @for remark in summary::remarks(report, run) { p.muted { (prose(&remark)) "." } }
        }
    }
}

fn best_fixes(page: &ServerPage<'_>) -> Markup {
    let BestFixes { fixes, further_rules } = BestFixes::of(page.report, Detail::default());
    html! {
        @if !fixes.is_empty() {
            h2 { "Fix first" }
            ul.fixes { @for fix in &fixes { (best_fix(page, fix)) } }
        }
        @if further_rules > 0 {
            @let all = BestFixes::of(page.report, Detail { is_verbose: true, ..Detail::default() });
            details.further {
                summary { "and " (counted(further_rules, "more rule")) }
                ul.fixes { @for fix in &all.fixes[fixes.len()..] { (best_fix(page, fix)) } }
            }
        }
    }
}

fn best_fix(page: &ServerPage<'_>, fix: &BestFix<'_>) -> Markup {
    html! {
        li {
            b.score.good { (format!("{:+.1}", fix.gain)) }
            a href=(page.links.rule(fix.rule)) { (fix.rule) }
            span.muted { (fix.tally()) }
            @if let Some(note) = fix.example {
                small.muted {
                    (printable(&summary::place(note))) ": " (prose(&note.message))
                    @if let Some(help) = fix.brief_help() { br; b { "Fix: " } (prose(help)) }
                }
            }
        }
    }
}

fn categories(report: &Report<'_>) -> Markup {
    let shares = summary::shares(report);
    html! {
        section.card {
            h2 { "Categories" }
            div.categories {
                @for (category, &value) in &report.scores.categories {
                    span { (category) } (bar(value.tenths() / 100.0, tone(value))) (score(value))
                }
            }
            @if !shares.is_empty() {
                h2 { "Coverage" }
                div.coverage {
                    @for (name, share) in shares {
                        span { (name) }
                        b.score { (summary::out_of(share)) }
                        (bar(share.count as f64 / share.total as f64, "info"))
                    }
                }
            }
        }
    }
}
