//! The `lint` command.

use super::{arguments, delivery, exit::Exit, output::Destination, session::Session};
use crate::{document::Error, model::Severity, text::display::counted, workspace::Recording};

const STALE_HINT: &str = "the source is newer than the snapshot that was read; `--live` lints it as it is now, and `toolvet snapshot` saves it";

pub(super) fn lint(mut session: Session<'_>, arguments: &arguments::Lint) -> Result<Exit, Error> {
    delivery::claim(&mut session.claims, &arguments.reports)?;
    session.claims.protect(session.workspace.settings_and_overlays())?;
    // Claim this file only after the check above, because `--write-baseline` may overwrite the baseline that
    // the config names.
    if let Some(file) = &arguments.write_baseline {
        session.claims.add("--write-baseline", &Destination::File(file.clone()))?;
        session.claims.protect(session.workspace.rule_files().chain(session.workspace.config_files()))?;
    }
    let (workspace, output) = (&session.workspace, session.output);
    let inputs = arguments.inputs.resolve(&workspace.config)?;
    let plan = workspace.plan_baseline(&inputs, arguments.write_baseline.as_deref())?;
    let loaded = session.load_inputs(&inputs)?;
    let outcome = workspace.lint(&loaded, &plan)?;

    match &outcome.recording {
        Some(Recording::Written { file, findings }) => {
            session.inform(&format!("recorded {} in {}", counted(*findings, "finding"), file.display()));
        }
        Some(Recording::Refused(error)) => output.tell(Severity::Error, error),
        None => {}
    }
    let is_delivered = delivery::deliver(&session, &arguments.reports, &outcome);
    outcome.unused_ignores.iter().for_each(|unused| output.tell(Severity::Warning, unused));
    if !arguments.reports.ci && outcome.may_be_stale() {
        session.inform(STALE_HINT);
    }
    let exit = if is_delivered { Exit::of(outcome.errors, outcome.passed) } else { Exit::CouldNotRun };
    // The process ends now, and the system frees its memory faster than dropping each finding would.
    std::mem::forget(outcome);
    std::mem::forget(loaded);
    Ok(exit)
}
