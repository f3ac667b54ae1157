//! The `improve` command.

use super::{
    arguments::{self, Format},
    exit::Exit,
    session::Session,
    simulate::{open_cases, warn_of_ignored_temperature},
};
use crate::{
    document::Error,
    files::UnsavedTexts,
    fix::Fixer,
    model::Server,
    report::{ImproveRun, json, text},
    simulate::{
        Offer,
        cases::Cases,
        suggestions::{Improver, tools_to_reword},
    },
    text::display::counted,
};

pub(super) fn improve(session: &Session<'_>, arguments: &arguments::Improve) -> Result<Exit, Error> {
    let model = arguments.models.one(session.workspace.options.timeout)?;
    let model = model.ok_or_else(|| {
        Error::usage("improve", "it needs a model; give `--provider` and `--model`, or `--base-url`")
    })?;
    warn_of_ignored_temperature(session, [&model]);
    let cases = arguments.cases.as_deref().map(|path| open_cases(session, path)).transpose()?;
    let loaded = session.load(&arguments.inputs)?.without_copies_in_code();
    if !loaded.errors.is_empty() {
        return Ok(Exit::of(&loaded.errors, false));
    }
    let server = only_server(session, &loaded.servers, arguments.write)?;
    let cases = match cases {
        Some(source) => Cases::read(source, &Offer::new([server])?)?.list,
        None => Vec::new(),
    };
    let linter = &session.workspace.linter;
    let report = linter.lint(server);
    let mut tools = tools_to_reword(&report);
    let left = tools.len().saturating_sub(arguments.limit.into());
    tools.truncate(arguments.limit.into());
    let reload = |texts: &UnsavedTexts| session.workspace.reload(server, texts);
    let fixer = Fixer { linter, files: &session.workspace.files, reload: &reload };
    // One request for each tool. The cases run once at the start, and again after each suggestion.
    let request_count = tools.len() + (tools.len() + 1) * cases.len();
    let improved = session.progress.asking(&model, request_count, |on_answer| {
        let improver = Improver { fixer, model: &model, cases: &cases, on_answer };
        improver.improve(&report, &tools)
    });
    let mut errors: Vec<Error> =
        if arguments.write { session.workspace.save_changes(&improved.changes) } else { Vec::new() };
    let is_written = arguments.write && errors.is_empty() && !improved.kept.is_empty();
    errors.extend(improved.failure.iter().map(|cause| Error::unreachable(&model.label(), cause)));
    session.output.fail_with(&errors);
    let after = reload(&improved.changes.texts)?;
    let reports = [report, linter.lint(&after)];
    let result = ImproveRun {
        model: &model,
        reports: &reports,
        improved: &improved,
        asked: tools.len(),
        left,
        is_written,
        errors: &errors,
    };
    match arguments.format {
        Format::Text => session.output.styled(|out| text::improve::write(out, &result, session.detail))?,
        Format::Json => session.output.plain(|out| json::improve(out, &result))?,
    }
    Ok(Exit::of(&errors, true))
}

fn only_server<'a>(
    session: &Session<'_>,
    servers: &'a [Server],
    will_write: bool,
) -> Result<&'a Server, Error> {
    let [server] = servers else {
        return Err(Error::usage("improve", format!("found {}; name one", counted(servers.len(), "server"))));
    };
    if will_write && !server.is_editable() {
        return Err(session.workspace.refusal_to_edit(server));
    }
    if will_write && !server.id.is_file() {
        return Err(Error::usage("--write", "standard input cannot be written to; name a file"));
    }
    Ok(server)
}
