//! The output formats of `lint`, `diff`, `probe` and `simulate`, and the choice of the module that writes
//! each format.

use std::io::{self, Write};

use super::{
    Detail, DiffOutcome, LintOutcome, ProbeRun, SimulationRun, alerts::Alerts, github, gitlab, html, json,
    junit, markdown, sarif, text,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LintFormat {
    Text,
    Json,
    Sarif,
    Github,
    Gitlab,
    Junit,
    Markdown,
    Html,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DiffFormat {
    Text,
    Json,
    Sarif,
    Github,
    Gitlab,
    Junit,
    Markdown,
}

#[derive(Clone, Copy)]
pub(crate) enum TrialFormat {
    Text,
    Json,
    Markdown,
    Junit,
}

impl ProbeRun<'_> {
    pub(crate) fn render(&self, format: TrialFormat, out: &mut dyn Write, detail: Detail) -> io::Result<()> {
        match format {
            TrialFormat::Text => text::probe::write(out, self, detail),
            TrialFormat::Json => json::probe(out, self),
            TrialFormat::Markdown => markdown::probe(out, self),
            TrialFormat::Junit => junit::probe(out, self),
        }
    }
}

impl SimulationRun<'_> {
    pub(crate) fn render(&self, format: TrialFormat, out: &mut dyn Write, detail: Detail) -> io::Result<()> {
        match format {
            TrialFormat::Text => text::simulate::write(out, self, detail),
            TrialFormat::Json => json::simulate(out, self),
            TrialFormat::Markdown => markdown::simulate(out, self, detail),
            TrialFormat::Junit => junit::simulate(out, self),
        }
    }
}

/// Renders the outcome of `lint` or `diff`, which share the code that delivers a report to CI.
pub(crate) trait Render {
    type Format: Copy + PartialEq + Send + Sync + 'static;
    const TEXT: Self::Format;
    const GITHUB: Self::Format;
    const MARKDOWN: Self::Format;

    /// Returns a warning if the format could not hold everything.
    fn render(&self, format: Self::Format, out: &mut dyn Write, detail: Detail)
    -> io::Result<Option<String>>;
}

impl Render for LintOutcome<'_> {
    type Format = LintFormat;
    const TEXT: LintFormat = LintFormat::Text;
    const GITHUB: LintFormat = LintFormat::Github;
    const MARKDOWN: LintFormat = LintFormat::Markdown;

    fn render(&self, format: LintFormat, out: &mut dyn Write, detail: Detail) -> io::Result<Option<String>> {
        match format {
            LintFormat::Text => text::lint::write(out, self, detail)?,
            LintFormat::Json => json::lint(out, self)?,
            LintFormat::Sarif => return sarif::lint(out, self, detail),
            LintFormat::Github => github::write(out, &Alerts::of_lint(self), detail)?,
            LintFormat::Gitlab => gitlab::write(out, &Alerts::of_lint(self), detail)?,
            LintFormat::Junit => junit::write(out, &Alerts::of_lint(self), detail)?,
            LintFormat::Markdown => markdown::lint(out, self, detail)?,
            LintFormat::Html => html::write(out, self)?,
        }
        Ok(None)
    }
}

impl Render for DiffOutcome<'_> {
    type Format = DiffFormat;
    const TEXT: DiffFormat = DiffFormat::Text;
    const GITHUB: DiffFormat = DiffFormat::Github;
    const MARKDOWN: DiffFormat = DiffFormat::Markdown;

    fn render(&self, format: DiffFormat, out: &mut dyn Write, detail: Detail) -> io::Result<Option<String>> {
        match format {
            DiffFormat::Text if self.release.diffs.is_empty() => {}
            DiffFormat::Text => text::diff::write(out, self, detail)?,
            DiffFormat::Json => json::diff(out, self)?,
            DiffFormat::Sarif => return sarif::diff(out, self, detail),
            DiffFormat::Github => github::write(out, &Alerts::of_diff(self), detail)?,
            DiffFormat::Gitlab => gitlab::write(out, &Alerts::of_diff(self), detail)?,
            DiffFormat::Junit => junit::write(out, &Alerts::of_each_change(self), detail)?,
            DiffFormat::Markdown => markdown::diff(out, self, detail)?,
        }
        Ok(None)
    }
}
