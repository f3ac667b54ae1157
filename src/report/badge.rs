//! Writes a badge as an SVG image, or as the JSON or URL from which shields.io draws it.

use std::io::{self, Write};

use maud::html;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;

use super::json::pretty;
use crate::{
    lint::Score,
    model::Server,
    text::display::{printable, thousands},
};

const PADDING: usize = 6;

/// The JSON that shields.io's endpoint badge reads.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Badge {
    schema_version: u32,
    label: String,
    message: String,
    /// A hexadecimal colour that is dark enough for white text.
    color: &'static str,
}

impl Badge {
    pub(crate) fn score(score: Score, label: Option<&str>) -> Self {
        let color = match score.grade() {
            'A' => "1a7f37",
            'B' => "5c7f0b",
            'C' => "9a6700",
            'D' => "bc4c00",
            _ => "cf222e",
        };
        Self::new(label.unwrap_or("toolvet"), format!("{} {}", score.grade(), score.whole()), color)
    }

    pub(crate) fn tokens(servers: &[Server], label: Option<&str>) -> Self {
        let about = if servers.iter().any(Server::has_estimated_tokens) { "~" } else { "" };
        let tokens = thousands(servers.iter().map(Server::tokens).sum());
        Self::new(label.unwrap_or("tool tokens"), format!("{about}{tokens}"), "0969da")
    }

    fn new(label: &str, message: String, color: &'static str) -> Self {
        Self { schema_version: 1, label: printable(label).into_owned(), message, color }
    }

    pub(crate) fn svg(&self, out: &mut dyn Write) -> io::Result<()> {
        let left = width(&self.label) + 2 * PADDING;
        let right = width(&self.message) + 2 * PADDING;
        let title = format!("{}: {}", self.label, self.message);
        let picture = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(left + right) height="20" role="img" aria-label=(title) {
                title { (title) }
                clipPath id="round" { rect width=(left + right) height="20" rx="3" {} }
                g clip-path="url(#round)" {
                    rect width=(left) height="20" fill="#555" {}
                    rect x=(left) width=(right) height="20" fill={ "#" (self.color) } {}
                }
                g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11" {
                    @for (x, text) in [(0, &self.label), (left, &self.message)] {
                        text x=(x + PADDING) y="14" textLength=(width(text)) lengthAdjust="spacingAndGlyphs" { (text) }
                    }
                }
            }
        };
        writeln!(out, "{}", picture.0)
    }

    pub(crate) fn endpoint(&self, out: &mut dyn Write) -> io::Result<()> {
        pretty(out, self)
    }

    pub(crate) fn url(&self, out: &mut dyn Write) -> io::Result<()> {
        // In this URL, a single dash separates the parts and a single underscore means a space, so both are
        // doubled.
        let [label, message] = [&self.label, &self.message].map(|text| {
            let encoded = utf8_percent_encode(text, NON_ALPHANUMERIC).to_string();
            encoded.replace("%2D", "--").replace("%5F", "__")
        });
        writeln!(out, "https://img.shields.io/badge/{label}-{message}-{}", self.color)
    }
}

/// Estimates the text's width in pixels. The SVG's `textLength` then stretches the text to that width in any
/// font.
fn width(text: &str) -> usize {
    let tenths_of_pixel = |c: char| match c {
        'i' | 'j' | 'l' => 30,
        ' ' | ',' | '.' | ':' | '\'' | 'f' | 'r' | 't' | 'I' | '-' | '/' | '(' | ')' => 43,
        'm' | 'w' | 'M' | 'W' | '%' | '@' => 100,
        'A'..='Z' => 75,
        '0'..='9' => 70,
        '\u{2e80}'.. => 110,
        _ => 65,
    };
    text.chars().map(tenths_of_pixel).sum::<usize>().div_ceil(10)
}
