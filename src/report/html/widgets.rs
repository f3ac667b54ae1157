//! The small pieces of markup that several cards use.

use maud::{Markup, html};

use crate::{lint::Score, model::Severity, text::display::printable};

pub(super) fn gate(has_passed: bool) -> Markup {
    html! { @if has_passed { span.pill.good { "passed" } } @else { span.pill.bad { "failed" } } }
}

pub(super) fn severity(severity: Severity) -> Markup {
    html! { span.pill.(severity) { (severity) } }
}

pub(super) fn score(score: Score) -> Markup {
    html! { b.score.(tone(score)) { (score.whole()) } }
}

/// Returns the CSS class that colours a score.
pub(super) fn tone(score: Score) -> &'static str {
    match score.grade() {
        'A' => "good",
        'B' | 'C' => "fair",
        'D' | 'F' => "bad",
        _ => "plain",
    }
}

pub(super) fn bar(fraction: f64, tone: &str) -> Markup {
    html! { span.bar.(tone) { i style=(format!("width:{:.1}%", fraction * 100.0)) {} } }
}

/// Renders a message, with the parts between backticks as code.
pub(super) fn prose(text: &str) -> Markup {
    html! {
        @for (index, part) in printable(text).split('`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}
