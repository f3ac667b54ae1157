//! The `rules` command.

use super::{
    Exit,
    arguments::{self, DocumentFormat},
    run::Run,
};
use crate::{
    document::Error,
    lint::examples,
    report::{TargetLimits, json, reference, text},
    rules::{Definition, Limit, Target},
};

pub(super) fn rules(run: &Run<'_>, arguments: &arguments::Rules) -> Result<Exit, Error> {
    let (linter, id) = (&run.linter, arguments.id.as_deref());
    let rules: Vec<&Definition> = match id {
        Some("test") => return test_rules(run, arguments.format),
        Some("targets") => return targets(run, arguments.format),
        Some(id) => vec![linter.registry.find(id).map_err(|cause| Error::in_file("rules", cause))?],
        None => linter.registry.definitions().collect(),
    };
    match (arguments.format, id) {
        (DocumentFormat::Json, _) => run.output.plain(|out| json::rules(out, &rules, &linter.settings))?,
        (DocumentFormat::Text, None) => {
            run.output.styled(|out| text::rules::list(out, &rules, &linter.settings))?
        }
        (DocumentFormat::Text, Some(_)) => {
            let examples = rules[0].examples()?;
            run.output.styled(|out| text::rules::explain(out, rules[0], &examples, &linter.settings))?;
        }
        (DocumentFormat::Markdown, _) => {
            let rules: Vec<_> =
                rules.into_iter().map(|rule| Ok((rule, rule.examples()?))).collect::<Result<_, Error>>()?;
            run.output.plain(|out| reference::rules(out, &rules))?;
        }
    }
    Ok(Exit::Passed)
}

/// The chosen targets with those that they add to, or else all.
fn targets(run: &Run<'_>, format: DocumentFormat) -> Result<Exit, Error> {
    let chosen: Vec<&Target> = run.linter.settings.targets.iter().flat_map(|id| Target::find(id)).collect();
    let is_wanted = |target: &&Target| {
        chosen.is_empty()
            || chosen.iter().any(|one| one.id == target.id || one.extends.as_ref() == Some(&target.id))
    };
    let in_words =
        |limit: &'static Limit| Some((limit, limit.condition(run.linter.registry.find(&limit.rule).ok()?)));
    let targets: Vec<TargetLimits> = Target::all()
        .filter(is_wanted)
        .map(|target| TargetLimits { target, limits: target.limits.iter().filter_map(in_words).collect() })
        .collect();
    match format {
        DocumentFormat::Text => run.output.styled(|out| text::rules::targets(out, &targets))?,
        DocumentFormat::Json => run.output.plain(|out| json::targets(out, &targets))?,
        DocumentFormat::Markdown => run.output.plain(|out| reference::targets(out, &targets))?,
    }
    Ok(Exit::Passed)
}

fn test_rules(run: &Run<'_>, format: DocumentFormat) -> Result<Exit, Error> {
    let outcomes = run
        .linter
        .registry
        .definitions()
        .map(|rule| examples::run(&run.linter, rule))
        .collect::<Result<Vec<_>, _>>()?
        .concat();
    let count = outcomes.len();
    let failures: Vec<Error> = outcomes.into_iter().flatten().collect();
    match format {
        DocumentFormat::Text => run.output.styled(|out| text::rules::examples(out, count, &failures))?,
        DocumentFormat::Json => run.output.plain(|out| json::examples(out, count, &failures))?,
        DocumentFormat::Markdown => {
            return Err(Error::in_file("--format", "`rules test` writes `text` or `json`"));
        }
    }
    Ok(Exit::of(&[], failures.is_empty()))
}
