//! Writes the Markdown references of rules and targets, which are published as `docs/rules.md` and
//! `docs/targets.md`.

use std::io::{self, Write};

use super::TargetLimits;
use crate::rules::{Definition, Example, Target};

/// Each rule comes with its examples.
pub(crate) fn rules(out: &mut dyn Write, rules: &[(&Definition, Vec<Example>)]) -> io::Result<()> {
    writeln!(
        out,
        "# Rules\n\nWritten by `toolvet rules --format markdown`, from the files under `rules`. \
         An `info` finding costs no points unless its rule's \"Points\" say so.\n"
    )?;
    writeln!(out, "| Rule | Category | Severity | Finds |\n|---|---|---|---|")?;
    for (rule, _) in rules {
        let summary = prose(&rule.summary).replace('|', "\\|");
        writeln!(
            out,
            "| [`{}`](#{}) | {} | {} | {summary} |",
            rule.id,
            rule.id.replace('/', ""),
            rule.category(),
            rule.severity
        )?;
    }
    for (rule, examples) in rules {
        writeln!(
            out,
            "\n## {}\n\n{}\n\n**Fix:** {}\n",
            rule.id,
            prose(&format!("{} {}", rule.summary, rule.why)),
            prose(&rule.help)
        )?;
        writeln!(out, "- Points: {}", rule.describe_points())?;
        for (name, option) in &rule.options {
            writeln!(
                out,
                "- Option `{}`, by default {}: {}",
                prose(name),
                option.default,
                prose(&option.about)
            )?;
        }
        for evidence in &rule.evidence {
            writeln!(out, "- {}", prose(evidence))?;
        }
        let mut targets: Vec<String> = Target::limits_of(&rule.id)
            .map(|(target, _)| format!("[`{0}`](targets.md#{0})", target.id))
            .collect();
        targets.dedup();
        if !targets.is_empty() {
            writeln!(out, "- Limits: {}", targets.join(", "))?;
        }
        if let Some(example) = examples.iter().find(|example| !example.is_valid) {
            writeln!(out, "\nFor example:\n\n{}", textwrap::indent(&example.written, "    "))?;
        }
    }
    Ok(())
}

pub(crate) fn targets(out: &mut dyn Write, targets: &[TargetLimits]) -> io::Result<()> {
    writeln!(
        out,
        "# Targets\n\nWritten by `toolvet rules targets --format markdown`, from the files under `rules/targets`. \
         [Clients](clients.md) says how to choose targets, how the limits are known, and how to read the verdict."
    )?;
    for TargetLimits { target, limits } in targets {
        writeln!(out, "\n## {}\n\n{}", target.id, prose(&target.summary))?;
        if let Some(parent) = &target.extends {
            writeln!(out, "It adds to [`{parent}`](#{parent}).")?;
        }
        writeln!(out, "\n| Rule | Fault | Effect | Severity | How it is known |\n|---|---|---|---|---|")?;
        for (limit, condition) in limits {
            let rule = &limit.rule;
            let sources: Vec<String> = limit.sources().zip(1..).map(citation).collect();
            let evidence = format!("{}, {}: {}", limit.how_known(), limit.date, sources.join(", "));
            let fault = prose(condition);
            let effect = prose(&format!("{} {}", limit.client, limit.effect));
            writeln!(
                out,
                "| [`{rule}`](rules.md#{rule}) | {fault} | {effect} | {} | {evidence} |",
                limit.severity
            )?;
        }
    }
    Ok(())
}

/// A numbered link, or the name of a source that has no address.
fn citation((source, number): (&str, usize)) -> String {
    if source.starts_with("https://") { format!("[{number}]({source})") } else { prose(source) }
}

/// Puts the text on one line, and escapes links and HTML outside its code spans.
pub(super) fn prose(text: &str) -> String {
    let line = text.split_whitespace().collect::<Vec<&str>>().join(" ");
    let is_balanced =
        line.matches('`').count().is_multiple_of(2) && !line.contains("``") && !line.contains("\\`");
    let escape = |(index, part): (usize, &str)| {
        let is_code = index % 2 == 1 && is_balanced;
        if is_code {
            part.to_owned()
        } else {
            part.replace('\\', "\\\\").replace('<', "&lt;").replace('[', "\\[")
        }
    };
    line.split('`').enumerate().map(escape).collect::<Vec<String>>().join("`")
}
