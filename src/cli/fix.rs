//! The `fix` command.

use std::{collections::BTreeSet, io::Write};

use super::{
    Exit,
    arguments::{self, Format, Reading},
    edits,
    output::{Destination, Output},
    run::Run,
};
use crate::{
    document::Error,
    fix::{self, BOILERPLATE, Changes, Choice, Fixed},
    load::{Loaded, STANDARD_INPUT, Texts, is_no_file},
    model::{Server, Severity},
    report::{FixRun, json, patch, text},
    text::display::{code, listed},
};

pub(super) fn fix(run: Run<'_>, arguments: &arguments::Fix) -> Result<Exit, Error> {
    for rule in arguments.only.iter().filter(|rule| *rule != BOILERPLATE) {
        run.linter.registry.find(rule).map_err(|cause| Error::in_file("--only", cause))?;
    }
    if arguments.inputs.servers.are_named() {
        return Err(Error::in_file(
            "fix",
            "a live server's tools are in its source code, which `toolvet lint` points at and `fix` does not edit",
        ));
    }
    let mut loaded = run.load(&arguments.inputs)?;
    for refusal in take_snapshots(&run, &mut loaded) {
        // One that only came along with other files does not fail the run.
        if loaded.servers.is_empty() || arguments.inputs.paths.iter().any(|path| *path == *refusal.file) {
            run.output.fail(&refusal);
            loaded.errors.push(refusal);
        } else {
            run.output.complain(Severity::Warning, &refusal);
        }
    }
    let choice = Choice { allows_unsafe: arguments.allows_unsafe, rules: &arguments.only };
    let mut repairs = Repairs::find(&run, &loaded, &arguments.inputs.reading, &choice);
    let piped =
        loaded.servers.iter().find(|server| server.source == STANDARD_INPUT).filter(|_| !arguments.diff);
    if let Some(server) = piped {
        run.output.plain(|out| out.write_all(edits::text_of(server, &repairs.changes.texts).as_bytes()))?;
    }
    if !arguments.diff {
        repairs.save();
    }
    let Repairs { servers, changes, errors } = repairs;
    errors[loaded.errors.len()..].iter().for_each(|error| run.output.complain(Severity::Error, error));
    let result = FixRun { servers, errors: &errors, is_preview: arguments.diff };
    // Standard output may be taken by the fixed text, or by the patch.
    let has_patch = arguments.diff && matches!(arguments.format, Format::Text);
    if has_patch {
        run.output.styled(|out| patch::write(out, &changes, &result.mask()))?;
    }
    let aside = Output { to: Destination::StandardError, color: run.output.color };
    let output = if has_patch || piped.is_some() { &aside } else { run.output };
    match arguments.format {
        Format::Text => output.styled(|out| text::fix::write(out, &result, run.detail))?,
        Format::Json => output.plain(|out| json::fix(out, &result))?,
    }
    Ok(Exit::of(&errors, true))
}

#[derive(Default)]
pub(super) struct Repairs {
    pub(super) servers: Vec<Fixed>,
    pub(super) changes: Changes,
    /// Those of loading come first.
    pub(super) errors: Vec<Error>,
}

impl Repairs {
    pub(super) fn find(run: &Run<'_>, loaded: &Loaded, reading: &Reading, choice: &Choice<'_>) -> Self {
        let mut repairs = Self { errors: loaded.errors.clone(), ..Self::default() };
        for server in &loaded.servers {
            let reload = |texts: &Texts| edits::reload(run, server, reading, texts);
            match fix::fix(&run.linter, &reload, choice, &mut repairs.changes) {
                Ok(fixed) => repairs.servers.push(fixed),
                Err(error) => repairs.errors.push(error),
            }
        }
        repairs
    }

    pub(super) fn save(&mut self) {
        self.errors.extend(edits::save(&self.changes));
        // What stands in a file that was not written is not fixed.
        self.servers.retain(|fixed| {
            fixed.applied.iter().all(|note| self.errors.iter().all(|error| error.file != note.file))
        });
    }
}

/// Takes them out, and says of each where its source is.
pub(super) fn take_snapshots(run: &Run<'_>, loaded: &mut Loaded) -> Vec<Error> {
    loaded
        .servers
        .extract_if(.., |server| server.is_captured)
        .map(|snapshot| refusal(run, &snapshot))
        .collect()
}

pub(super) fn refusal(run: &Run<'_>, snapshot: &Server) -> Error {
    let files: BTreeSet<&str> =
        snapshot.origins.by_node.values().map(|spot| spot.source.name.as_str()).collect();
    let source = match run.config.server_of(&snapshot.source) {
        _ if !files.is_empty() => listed(files.into_iter().map(code)),
        Some(server) => format!("the source code of {}", code(&server.endpoint.label())),
        None => "the server's source code".to_owned(),
    };
    let kind = if is_no_file(&snapshot.source) { "a live server" } else { "a snapshot" };
    Error::in_file(
        &snapshot.source,
        format!("this is {kind}, so a fix here would be lost; edit {source}, and run `toolvet snapshot`"),
    )
}
