//! The `improve` command.

use super::{
    Exit,
    arguments::{self, Format},
    edits, fix, models,
    run::Run,
    simulate::open_cases,
};
use crate::{
    document::Error,
    load::{Texts, is_no_file},
    report::{ImproveRun, json, text},
    simulate::{
        Offer,
        cases::Cases,
        suggestions::{Improver, in_need},
    },
    text::display::counted,
};

pub(super) fn improve(run: &Run<'_>, arguments: &arguments::Improve) -> Result<Exit, Error> {
    let model = arguments.models.one(run)?;
    let model = model.ok_or_else(|| {
        Error::in_file("improve", "it needs a model; give `--provider` and `--model`, or `--base-url`")
    })?;
    let cases = arguments.cases.as_deref().map(|path| open_cases(run, path)).transpose()?;
    let loaded = run.load(&arguments.inputs)?;
    let server = match &loaded.servers[..] {
        _ if !loaded.errors.is_empty() => return Ok(Exit::of(&loaded.errors, false)),
        [only] if arguments.write && only.is_captured => return Err(fix::refusal(run, only)),
        [only] if arguments.write && is_no_file(&only.source) => {
            return Err(Error::in_file("--write", "standard input is no file to write"));
        }
        [only] => only,
        many => {
            return Err(Error::in_file(
                "improve",
                format!("found {}; name one", counted(many.len(), "server")),
            ));
        }
    };
    let cases = cases
        .map(|source| Cases::read(source, &Offer::new([server])?))
        .transpose()?
        .map(|cases| cases.list)
        .unwrap_or_default();
    let report = run.linter.lint(server);
    let mut tools = in_need(&report);
    let left = tools.drain(tools.len().min(arguments.limit.into())..).count();
    let reload = |texts: &Texts| edits::reload(run, server, &arguments.inputs.reading, texts);
    let improved = run.asking(&model, tools.len() + (tools.len() + 1) * cases.len(), |on_answer| {
        Improver { linter: &run.linter, model: &model, reload: &reload, cases: &cases, on_answer }
            .improve(&report, &tools)
    });
    let mut errors: Vec<Error> = if arguments.write { edits::save(&improved.changes) } else { Vec::new() };
    let is_written = arguments.write && errors.is_empty() && !improved.kept.is_empty();
    errors.extend(improved.failure.iter().map(|cause| models::failure(&model.label(), cause)));
    errors.iter().for_each(|error| run.output.fail(error));
    let after = reload(&improved.changes.texts)?;
    let reports = [report, run.linter.lint(&after)];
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
        Format::Text => run.output.styled(|out| text::improve::write(out, &result, run.detail))?,
        Format::Json => run.output.plain(|out| json::improve(out, &result))?,
    }
    Ok(Exit::of(&errors, true))
}
