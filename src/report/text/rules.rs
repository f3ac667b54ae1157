//! Writes the reports of `rules`: the list of rules, the explanation of one rule, the targets, and the
//! results of running the rules' examples.

use std::io::{self, Write};

use super::{BOLD, DIM, label, paint, severity_style, wrapping};
use crate::{
    config::Settings,
    document::Error,
    model::Severity,
    report::{TargetLimits, evidence},
    rules::{Definition, Example},
    text::display::printable,
};

const WRAP_WIDTH: usize = 90;
const SEVERITY_WIDTH: usize = "warning".len();

pub(crate) fn list(out: &mut dyn Write, rules: &[&Definition], settings: &Settings) -> io::Result<()> {
    let mut rules = rules.to_vec();
    rules.sort_by_key(|rule| rule.category());
    let width = rules.iter().map(|rule| rule.id.len()).max().unwrap_or_default();
    for category in rules.chunk_by(|a, b| a.category() == b.category()) {
        writeln!(out, "{}", paint(BOLD, category[0].category()))?;
        for rule in category {
            writeln!(
                out,
                "  {:width$}  {}  {}",
                rule.id,
                level(rule, settings, SEVERITY_WIDTH),
                printable(rule.summary.trim())
            )?;
        }
    }
    writeln!(out, "\n`toolvet rules ID` explains one, and `toolvet rules targets` lists the clients' limits.")
}

pub(crate) fn explain(
    out: &mut dyn Write,
    rule: &Definition,
    examples: &[Example],
    settings: &Settings,
) -> io::Result<()> {
    writeln!(
        out,
        "{} ({}, {}; points: {})",
        paint(BOLD, &rule.id),
        rule.category(),
        level(rule, settings, 0),
        rule.describe_points()
    )?;
    let values = settings.options(rule);
    let options =
        rule.options.iter().map(|(name, option)| format!("{name} = {}: {}", values[name], option.about));
    let sections: [(&str, Vec<String>); 5] = [
        ("Finds", vec![rule.summary.clone()]),
        ("Why it matters", vec![rule.why.to_string()]),
        ("How to fix it", [&rule.help].into_iter().chain(rule.help_in.values()).cloned().collect()),
        ("Options", options.collect()),
        ("Evidence", evidence(rule)),
    ];
    let wrapping = wrapping(WRAP_WIDTH).initial_indent("  ").subsequent_indent("  ").break_words(false);
    for (heading, paragraphs) in
        sections.iter().filter(|(_, paragraphs)| paragraphs.iter().any(|text| !text.is_empty()))
    {
        writeln!(out, "\n{}", paint(BOLD, heading))?;
        paragraphs
            .iter()
            .flat_map(|text| textwrap::wrap(text.trim(), &wrapping))
            .try_for_each(|line| writeln!(out, "{}", printable(&line)))?;
    }
    for (heading, is_valid) in [("Reported", false), ("Not reported", true)] {
        if let Some(example) = examples.iter().find(|example| example.is_valid == is_valid) {
            writeln!(out, "\n{}", paint(BOLD, heading))?;
            example.written.lines().try_for_each(|line| writeln!(out, "  {}", printable(line)))?;
        }
    }
    Ok(())
}

pub(crate) fn targets(out: &mut dyn Write, targets: &[TargetLimits]) -> io::Result<()> {
    for TargetLimits { target, limits } in targets {
        let parent =
            target.extends.as_ref().map(|parent| format!(" It adds to `{parent}`.")).unwrap_or_default();
        writeln!(out, "{}: {}{parent}", paint(BOLD, &target.id), target.summary)?;
        for (limit, condition) in limits {
            writeln!(out, "  {}[{}]: {condition}", label(limit.severity), limit.rule)?;
            let sources = limit.sources().collect::<Vec<&str>>().join(", ");
            let evidence = format!("({}, {}: {sources})", limit.how_known(), limit.date);
            writeln!(out, "    {} {} {}", limit.client, limit.effect, paint(DIM, evidence))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

pub(crate) fn examples(out: &mut dyn Write, count: usize, failures: &[Error]) -> io::Result<()> {
    failures.iter().try_for_each(|failure| {
        writeln!(out, "{}: {}", label(Severity::Error), printable(&failure.to_string()))
    })?;
    writeln!(out, "Examples: {} passed, {} failed", count - failures.len(), failures.len())
}

fn level(rule: &Definition, settings: &Settings, width: usize) -> String {
    let severity = settings.severity(&rule.id).unwrap_or(rule.severity);
    if settings.is_off(&rule.id) {
        paint(DIM, format_args!("{:width$}", "off"))
    } else {
        paint(severity_style(severity), format_args!("{severity:width$}"))
    }
}
