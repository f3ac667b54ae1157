//! The `lint` command.

use std::path::PathBuf;

use super::{Exit, arguments, baseline::BaselineFile, output::Destination, run::Run};
use crate::{
    config::Gate,
    document::Error,
    lint::{Report, gate},
    model::Severity,
    report::LintRun,
};

pub(super) fn lint(mut run: Run<'_>, arguments: &arguments::Lint) -> Result<Exit, Error> {
    let gate = Gate {
        fail_on: arguments.fail_on.unwrap_or(run.config.gate.fail_on),
        min_score: arguments.min_score.or(run.config.gate.min_score),
        max_tokens: arguments.max_tokens.or(run.config.gate.max_tokens),
    };
    run.set_token_budget(gate.max_tokens);
    arguments.reports.claim(&mut run)?;
    run.claims.spare(arguments.baseline.iter().chain(&run.config.baseline).map(PathBuf::as_path))?;
    if let Some(file) = &arguments.write_baseline {
        run.claims.add("--write-baseline", &Destination::File(file.clone()))?;
    }
    let scope = run.scope(&arguments.inputs);
    let baseline_at = |path| BaselineFile { path, scope: &scope };
    // A baseline that is being written passes what it records, unless another is named.
    let written = arguments.write_baseline.as_deref().map(baseline_at);
    let configured = run.config.baseline.as_deref().filter(|_| written.is_none());
    let given = arguments.baseline.as_deref().or(configured).map(baseline_at);
    let known = given.as_ref().map(BaselineFile::read).transpose()?;

    let loaded = run.load(&arguments.inputs)?;
    let settings = &run.linter.settings;
    let mut reports = run.lint(&loaded.servers);
    let recorded =
        written.as_ref().map(|file| file.write(&reports, &loaded.errors, &run)).transpose()?.flatten();
    let baseline =
        given.zip(known).or(written.zip(recorded)).map(|(file, known)| file.compare(&known, &mut reports));
    let failures: Vec<Vec<String>> = reports.iter().map(|report| gate::failures(report, gate)).collect();
    let servers: Vec<(Report<'_>, Vec<String>)> = reports.into_iter().zip(failures).collect();
    let exit = Exit::of(&loaded.errors, servers.iter().all(|(_, failures)| failures.is_empty()));
    // An input that could not be read may be the one that an ignore is for.
    let is_unused = |index: &usize| {
        loaded.errors.is_empty()
            && !servers.iter().any(|(report, _)| report.suppressed.used_ignores.contains(index))
    };
    let result = LintRun {
        unused_ignores: (0..settings.ignores.len())
            .filter(is_unused)
            .map(|index| &settings.ignores[index].unused)
            .collect(),
        rules_off: settings.rules.keys().map(String::as_str).filter(|rule| settings.is_off(rule)).collect(),
        errors: &loaded.errors,
        passed: exit == Exit::Passed,
        linter: &run.linter,
        servers,
        gate,
        baseline,
    };
    let is_delivered = arguments.reports.deliver(&run, &result);
    result.unused_ignores.iter().for_each(|unused| run.output.complain(Severity::Warning, unused));
    Ok(if is_delivered { exit } else { Exit::CouldNotRun })
}
