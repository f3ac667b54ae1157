//! The commands that need only one function.

use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;

use super::{
    Exit,
    arguments::{self, BadgeFormat, DocumentFormat, Format, Metric},
    output::Output,
    run::Run,
};
use crate::{
    document::Error,
    lint::{examples, pairs::Pairs, savings},
    model::Server,
    report::{TargetLimits, badge::Badge, json, reference, text},
    rules::{Definition, Limit, Target},
};

pub(super) fn tokens(run: &Run<'_>, arguments: &arguments::Tokens) -> Result<Exit, Error> {
    let loaded = run.load(&arguments.inputs)?;
    let servers: Vec<_> = loaded.servers.iter().map(|server| (server, savings::find(server))).collect();
    match arguments.format {
        Format::Text => run.output.styled(|out| text::tokens::write(out, &servers, run.detail))?,
        Format::Json => run.output.plain(|out| json::tokens(out, &servers, &loaded.errors))?,
    }
    Ok(Exit::of(&loaded.errors, true))
}

pub(super) fn similar(run: &Run<'_>, arguments: &arguments::Similar) -> Result<Exit, Error> {
    let loaded = run.load(&arguments.inputs)?;
    let servers: Vec<Pairs<'_>> =
        loaded.servers.iter().map(|server| Pairs::find(server, arguments.min)).collect();
    match arguments.format {
        Format::Text => {
            run.output.styled(|out| text::similar::write(out, &servers, arguments.min, run.detail))?
        }
        Format::Json => run.output.plain(|out| json::similar(out, &servers, &loaded.errors))?,
    }
    Ok(Exit::of(&loaded.errors, true))
}

pub(super) fn badge(mut run: Run<'_>, arguments: &arguments::Badge) -> Result<Exit, Error> {
    run.set_token_budget(run.config.gate.max_tokens);
    let loaded = run.load(&arguments.inputs)?;
    let label = arguments.label.as_deref();
    let badge = match arguments.metric {
        Metric::Tokens => Some(Badge::tokens(loaded.servers.iter().map(Server::tokens).sum(), label)),
        Metric::Score => (run.lint(&loaded.servers).into_iter())
            .min_by(|a, b| a.score().total_cmp(&b.score()))
            .map(|lowest| Badge::score(lowest.scores.server, label)),
    };
    // A badge cannot say that it stands for only some of the inputs.
    let Some(badge) = badge.filter(|_| loaded.errors.is_empty()) else {
        return Ok(Exit::of(&loaded.errors, false));
    };
    run.output.plain(|out| match arguments.format {
        BadgeFormat::Svg => badge.svg(out),
        BadgeFormat::Endpoint => badge.endpoint(out),
        BadgeFormat::Url => badge.url(out),
    })?;
    Ok(Exit::Passed)
}

pub(super) fn completions(shell: Shell, output: &Output) -> Result<Exit, Error> {
    // The generator would panic on a closed pipe.
    let mut script: Vec<u8> = Vec::new();
    clap_complete::generate(shell, &mut arguments::Arguments::command(), "toolvet", &mut script);
    output.plain(|out| out.write_all(&script))?;
    Ok(Exit::Passed)
}

pub(super) fn rules(run: &Run<'_>, arguments: &arguments::Rules) -> Result<Exit, Error> {
    let (linter, id) = (&run.linter, arguments.id.as_deref());
    let rules: Vec<&Definition> = match id {
        Some("test") => return test_rules(run, arguments.format),
        Some("targets") if linter.registry.find("targets").is_err() => return targets(run, arguments.format),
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
