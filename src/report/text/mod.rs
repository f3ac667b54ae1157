//! Writes reports for a terminal. The text always has colour codes, which the output stream strips when
//! colour is off.

mod cost_table;
pub(super) mod diff;
mod findings;
pub(crate) mod fix;
pub(crate) mod improve;
pub(super) mod lint;
pub(crate) mod probe;
pub(crate) mod rules;
mod set;
pub(crate) mod show;
pub(crate) mod similar;
pub(super) mod simulate;
pub(crate) mod snapshot;
pub(crate) mod tokens;
pub(crate) mod view;
pub(crate) mod watch;

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use super::Detail;
use crate::{document::Error, model::Severity, text::display::printable};

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const GOOD: Style = AnsiColor::Green.on_default();
const FAIR: Style = AnsiColor::Yellow.on_default();
const BAD: Style = AnsiColor::BrightRed.on_default();

fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Returns `error`, `warning` or `info`, in the severity's colour.
pub(crate) fn label(severity: Severity) -> String {
    paint(severity_style(severity).bold(), severity)
}

/// Returns the lines of an error, followed by the end of the server's standard error if there is any.
pub(crate) fn failure(error: &Error) -> Vec<String> {
    let mut lines = vec![format!("{}: {}", label(Severity::Error), printable(&error.to_string()))];
    if !error.log().is_empty() {
        lines.push(paint(DIM, "  The end of the server's standard error:"));
    }
    lines.extend(error.log().iter().map(|line| format!("  {} {}", paint(DIM, '|'), printable(line))));
    lines
}

fn severity_style(severity: Severity) -> Style {
    match severity {
        Severity::Error => BAD,
        Severity::Warning => FAIR,
        Severity::Info => AnsiColor::BrightBlue.on_default(),
    }
}

/// Wraps at spaces only, so that a URL or a flag stays on one line.
fn wrapping(width: usize) -> textwrap::Options<'static> {
    textwrap::Options::new(width)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit)
}

/// A bar of `width` cells, filled to `fraction` in eighths of a cell.
fn bar(fraction: f64, width: usize) -> String {
    let eighths = ((fraction * width as f64 * 8.0) as usize).clamp(1, width * 8);
    let part = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
    format!("{:width$}", "█".repeat(eighths / 8) + part)
}
