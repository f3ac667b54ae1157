//! The `fix` command.

use std::path::{Path, PathBuf};

use super::{
    arguments::{self, Format},
    exit::Exit,
    output::{Destination, Output},
    session::Session,
};
use crate::{
    document::{Error, SourceId},
    fix::Choice,
    load::Loaded,
    model::Severity,
    report::{json, patch, text},
};

pub(super) fn fix(session: &Session<'_>, arguments: &arguments::Fix) -> Result<Exit, Error> {
    let (workspace, output) = (&session.workspace, session.output);
    if let Some(path) = &arguments.write_overlay {
        session.claims.check_unclaimed("--write-overlay", path)?;
    }
    let loaded = load_editable(session, &arguments.inputs)?;
    let choice = Choice { allows_unsafe: arguments.allows_unsafe, rules: &workspace.rules_to_fix };
    let mut outcome = match &arguments.write_overlay {
        Some(path) => workspace.find_fixes_as_overlay(&loaded, &choice, path)?,
        None => workspace.find_fixes(&loaded, &choice),
    };

    let piped = loaded.servers.iter().find(|server| server.id == SourceId::StandardInput);
    let piped = piped.filter(|_| arguments.write_overlay.is_none());
    if !arguments.diff {
        if let Some(server) = piped {
            let text = outcome.changes.texts.get(&server.id).unwrap_or(&server.tree.sources()[0].text);
            output.plain(|out| out.write_all(text.as_bytes()))?;
        }
        workspace.save_fixes(&mut outcome);
    }
    // Skip the errors from loading, which `load_editable` has already printed.
    outcome.errors[loaded.errors.len()..].iter().for_each(|error| output.tell(Severity::Error, error));

    let prints_patch = arguments.diff && matches!(arguments.format, Format::Text);
    if prints_patch {
        output.styled(|out| patch::write(out, &outcome.changes, &outcome.mask()))?;
    }
    let is_output_taken = prints_patch || (piped.is_some() && !arguments.diff);
    let standard_error = Output { to: Destination::StandardError, color: output.color };
    let output = if is_output_taken { &standard_error } else { output };
    match arguments.format {
        Format::Text => output.styled(|out| text::fix::write(out, &outcome, session.detail))?,
        Format::Json => output.plain(|out| json::fix(out, &outcome))?,
    }
    if let Some(path) = &arguments.write_overlay
        && !arguments.diff
        && outcome.errors.is_empty()
    {
        explain_overlay(session, path, outcome.changes.iter().next().is_some());
    }
    Ok(Exit::of(&outcome.errors, true))
}

fn explain_overlay(session: &Session<'_>, path: &Path, is_written: bool) {
    let in_force = &session.workspace.config.select.overlays.paths;
    if !is_written {
        session.inform(&format!("there is nothing to write to {}", path.display()));
    } else if !in_force.iter().any(|other| other == path) {
        // The flag replaces the config's list, so it must name every overlay.
        let paths = in_force.iter().map(PathBuf::as_path).chain([path]);
        let flags: Vec<String> = paths.map(|path| format!("--overlay {}", path.display())).collect();
        let (flags, path) = (flags.join(" "), path.display());
        session.inform(&format!("to use the fixes, pass `{flags}`, or add {path} to `[select] overlays`"));
    }
}

/// Loads the inputs, and leaves out the snapshots, which `fix` does not edit.
fn load_editable(session: &Session<'_>, inputs: &arguments::Inputs) -> Result<Loaded, Error> {
    if inputs.servers.are_named() {
        let message = "a live server's tools are in its source code, so name that code instead";
        return Err(Error::usage("fix", message));
    }
    let mut loaded = session.load(inputs)?;
    for reminder in session.workspace.swap_snapshots_for_code(&mut loaded, &inputs.paths) {
        session.inform(&reminder.to_string());
    }
    for refusal in session.workspace.take_out_uneditable(&mut loaded) {
        let was_named = inputs.paths.iter().any(|path| refusal.source.path() == Some(path));
        // Such an input fails the run only if the user named it, or if there is nothing else to fix.
        if was_named || loaded.servers.is_empty() {
            session.output.fail(&refusal);
            loaded.errors.push(refusal);
        } else {
            session.output.tell(Severity::Warning, &refusal);
        }
    }
    Ok(loaded)
}
