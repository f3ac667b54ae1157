//! Writes the report of `lint` as one self-contained HTML page. The templates escape every value that they
//! are given.

mod clients;
mod definition;
mod excerpt;
mod filters;
mod findings;
mod links;
mod overview;
mod quoted;
mod schema;
mod schema_content;
mod set;
mod token_split;
mod tool_sets;
mod tools;
mod widgets;

use std::io::{self, Write};

use data_encoding::BASE64;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use sha2::{Digest, Sha256};

use self::{
    links::Links,
    tool_sets::ToolSets,
    widgets::{gate, prose, score},
};
use super::{LintOutcome, summary};
use crate::{
    lint::Report,
    text::display::{counted, printable},
};

const STYLE: &str = concat!(
    include_str!("style/base.css"),
    include_str!("style/overview.css"),
    include_str!("style/findings.css"),
    include_str!("style/tools.css"),
    include_str!("style/print.css"),
);
/// The files share one scope, and only the last does anything when it is loaded.
const SCRIPT: &str = concat!(
    "\"use strict\";\n",
    include_str!("script/elements.js"),
    include_str!("script/state.js"),
    include_str!("script/tools.js"),
    include_str!("script/definition.js"),
    include_str!("script/findings.js"),
    include_str!("script/server.js"),
    include_str!("script/page.js"),
);

/// What the cards of one server are rendered from.
struct ServerPage<'a> {
    run: &'a LintOutcome<'a>,
    report: &'a Report<'a>,
    /// Why the server fails the gate. It is empty if the server passes.
    failures: &'a [String],
    links: Links,
    tool_sets: ToolSets<'a>,
}

impl ServerPage<'_> {
    /// Text from the input, on one line, with credentials masked and hidden characters escaped.
    fn safe(&self, text: &str) -> String {
        printable(&self.report.mask.apply(text)).into_owned()
    }
}

pub(super) fn write(out: &mut dyn Write, run: &LintOutcome<'_>) -> io::Result<()> {
    let subject = match &run.servers[..] {
        [(only, _)] => printable(&only.server.source).into_owned(),
        servers => counted(servers.len(), "server"),
    };
    let servers = server_pages(run);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(security_policy());
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "toolvet: " (subject) }
                style { (PreEscaped(STYLE)) }
                script { (PreEscaped(SCRIPT)) }
            }
            body {
                header {
                    span.brand { "toolvet" }
                    h1 { (subject) }
                    (gate(run.passed))
                    nav aria-label="Sections" {
                        @if let Some(first) = servers.first() {
                            @for (section, name) in [("findings", "Findings"), ("tools", "Tools")] {
                                a href=(first.links.section(section)) data-section=(section) { (name) }
                            }
                        }
                        button #theme.scripted type="button" { "Light or dark" }
                    }
                }
                main {
                    (notices(run))
                    @if servers.len() > 1 { (index(run, &servers)) }
                    @if let Some(set) = &run.set { (set::card(run, set)) }
                    @for page in &servers { (server(page, servers.len() > 1)) }
                }
                footer {
                    "Made by toolvet " (env!("CARGO_PKG_VERSION")) ". Tokens are counted in o200k_base. "
                    "The verdicts rest on each client's known limits. No client was run on these tools."
                }
            }
        }
    };
    writeln!(out, "{}", page.0)
}

/// Even if some text were not escaped, this policy lets the browser run only this script and fetch nothing.
/// The bars need `style` attributes for their widths.
fn security_policy() -> String {
    let hash = |text: &str| format!("'sha256-{}'", BASE64.encode(&Sha256::digest(text)));
    format!(
        "default-src 'none'; script-src {}; style-src {}; style-src-attr 'unsafe-inline'; base-uri 'none'; \
         form-action 'none'; require-trusted-types-for 'script'",
        hash(SCRIPT),
        hash(STYLE)
    )
}

/// Returns the servers with the worst first.
fn server_pages<'a>(run: &'a LintOutcome<'a>) -> Vec<ServerPage<'a>> {
    let mut servers: Vec<_> = run.servers.iter().zip(Links::of_servers(run)).collect();
    servers.sort_by(|(a, _), (b, _)| summary::worst_first(a, b));
    let pages = servers.into_iter().map(|((report, failures), links)| ServerPage {
        run,
        report,
        failures,
        links,
        tool_sets: ToolSets::of(report),
    });
    pages.collect()
}

fn server(page: &ServerPage<'_>, has_heading: bool) -> Markup {
    html! {
        article.server id=(page.links.server().id()) data-key=(page.links.server_key) tabindex="-1" {
            @if has_heading { h2.source { (printable(&page.report.server.source)) } }
            (overview::cards(page))
            (findings::card(page))
            (tools::cards(page))
            (definition::card(page))
        }
    }
}

fn notices(run: &LintOutcome<'_>) -> Markup {
    html! {
        @if !run.errors.is_empty() {
            section.card.notice.bad {
                h2 { "Inputs that could not be used" }
                ul { @for error in run.errors { li { (prose(&error.to_string())) } } }
            }
        }
        @if let Some((sentence, entries)) = summary::fixed(run) {
            details.card.notice.good {
                summary { (prose(&sentence)) }
                ul { @for entry in entries { li { (prose(&summary::entry(entry))) } } }
            }
        }
    }
}

fn index(run: &LintOutcome<'_>, servers: &[ServerPage<'_>]) -> Markup {
    let headings = run.count_headings();
    html! {
        nav.card.servers aria-label="Servers" {
            h2 { "Servers" }
            table {
                thead { tr {
                    th { "Server" }
                    @for heading in ["Gate", "Score"].iter().chain(&headings) {
                        th.number { (heading) }
                    }
                } }
                tbody {
                    @for ServerPage { report, failures, links, .. } in servers {
                        tr {
                            td.name { a href=(links.server()) { (printable(&report.server.source)) } }
                            td.number { (gate(failures.is_empty())) }
                            td.number data-label="Score" { (score(report.scores.server)) }
                            @for (heading, count) in headings.iter().zip(run.count_cells(report)) {
                                td.number data-label=(heading) { (count) }
                            }
                        }
                    }
                }
            }
        }
    }
}
