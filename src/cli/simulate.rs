//! The commands `simulate` and `gen`.

use std::path::Path;

use super::{arguments, exit::Exit, output::Destination, session::Session};
use crate::{
    document::{Cause, Error, Source},
    files::FileSystem,
    load::Loaded,
    model::Severity,
    provider::Model,
    report::{SimulationRun, TrialFormat, drafts, json},
    simulate::{Offer, Trial, cases::Cases, drafts::Plan},
    text::display::counted,
};

pub(super) fn simulate(session: &Session<'_>, arguments: &arguments::Simulate) -> Result<Exit, Error> {
    let models = arguments.models.all(session.workspace.options.timeout)?;
    warn_of_ignored_temperature(session, models.iter().flatten());
    let source = open_cases(session, &arguments.cases)?;
    let loaded = session.load(&arguments.inputs)?.without_copies_in_code();
    let Some(offer) = whole_offer(&loaded)? else {
        if matches!(arguments.format, TrialFormat::Json) {
            session.output.plain(|out| json::failed_simulation(out, &loaded.errors))?;
        }
        return Ok(Exit::of(&loaded.errors, false));
    };
    let cases = Cases::read(source, &offer)?;
    if cases.unchosen > 0 {
        session.inform(&format!("skipped {} for tools that are not chosen", counted(cases.unchosen, "case")));
    }
    let repeats = usize::from(arguments.repeat);
    let mut trials: Vec<Trial<'_>> = Vec::new();
    let mut errors: Vec<Error> = Vec::new();
    for model in &models {
        let run = |on_answer: &(dyn Fn() + Sync)| {
            Trial::run(model.as_ref(), &offer, &cases.list, repeats, on_answer)
        };
        let trial = match model {
            Some(model) => session.progress.asking(model, cases.list.len() * repeats, run),
            None => run(&|| ()),
        };
        for (cause, count) in trial.failures() {
            let reason = format!("{cause}. {} had no answer", counted(count, "request"));
            errors.push(Error::unreachable(&trial.label(), &reason));
        }
        trials.push(trial);
    }
    session.output.fail_with(&errors);
    let result = SimulationRun {
        passed: errors.is_empty() && !trials.iter().any(|trial| trial.misses(arguments.min_accuracy)),
        cases: &cases,
        uncovered: cases.uncovered(&offer),
        trials,
        min_accuracy: arguments.min_accuracy,
        errors: &errors,
    };
    match arguments.format {
        TrialFormat::Text => {
            session.output.styled(|out| result.render(TrialFormat::Text, out, session.detail))?
        }
        format => session.output.plain(|out| result.render(format, out, session.detail))?,
    }
    Ok(Exit::of(&errors, result.passed))
}

pub(super) fn warn_of_ignored_temperature<'a>(
    session: &Session<'_>,
    models: impl IntoIterator<Item = &'a Model>,
) {
    for model in models.into_iter().filter(|model| model.may_ignore_temperature()) {
        let warning = format!("{}: recent Gemini models accept `--temperature` but ignore it", model.label());
        session.output.tell(Severity::Warning, &warning);
    }
}

pub(super) fn open_cases(session: &Session<'_>, path: &Path) -> Result<Source, Error> {
    session.claims.protect([path])?;
    let files = &session.workspace.files;
    if arguments::is_standard_input(path) { files.open_standard_input() } else { files.open(path) }
}

/// Returns the tools to choose from, or `None` if an input could not be read. A correct pick among only some
/// of the tools would prove nothing.
fn whole_offer(loaded: &Loaded) -> Result<Option<Offer<'_>>, Error> {
    let offer = Offer::new(&loaded.servers)?;
    if !loaded.errors.is_empty() {
        return Ok(None);
    }
    match loaded.servers.first() {
        Some(server) if offer.tools.is_empty() => {
            Err(Error::new(server.id.clone(), "there are no tools to choose from"))
        }
        _ => Ok(Some(offer)),
    }
}

pub(super) fn generate(session: &Session<'_>, arguments: &arguments::Generate) -> Result<Exit, Error> {
    let model = arguments.models.one(session.workspace.options.timeout)?;
    warn_of_ignored_temperature(session, &model);
    let file = if let Destination::File(path) = &session.output.to { Some(path) } else { None };
    if let Some(path) = file {
        check_new_file(&session.workspace.files, path)?;
    }
    let loaded = session.load(&arguments.inputs)?.without_copies_in_code();
    let Some(offer) = whole_offer(&loaded)? else { return Ok(Exit::of(&loaded.errors, false)) };
    let plan = Plan::new(&loaded.servers, &offer);
    let ask = |model: &Model| {
        session
            .progress
            .asking(model, plan.requests(), |on_answer| plan.ask(model, arguments.queries.into(), on_answer))
    };
    let drafted = model.as_ref().map_or_else(|| plan.skeleton(), ask);
    let label = model.as_ref().map(Model::label);
    let errors: Vec<Error> =
        label.iter().zip(&drafted.failure).map(|(label, cause)| Error::unreachable(label, cause)).collect();
    session.output.fail_with(&errors);
    if !errors.is_empty() && !drafted.has_queries() {
        return Ok(Exit::Incomplete);
    }
    let is_json = arguments
        .format
        .map_or(file.is_some_and(|path| path.extension().is_some_and(|kind| kind == "json")), |format| {
            matches!(format, arguments::CasesFormat::Json)
        });
    session.output.plain(|out| {
        if is_json {
            drafts::json(out, &drafted.cases)
        } else {
            drafts::yaml(out, &drafted.cases, label.as_deref())
        }
    })?;
    if drafted.unusable > 0 {
        let warning = format!(
            "the model gave no queries for {}, whose cases are left blank",
            counted(drafted.unusable, "request")
        );
        session.output.tell(Severity::Warning, &warning);
    }
    if let Some(path) = file {
        session.inform(&format!("wrote {} to {}", counted(drafted.cases.len(), "case"), path.display()));
    }
    Ok(Exit::of(&errors, true))
}

/// Checks that the output file is new and that its folder exists. Call this before asking a model, so that
/// the user does not pay for answers that cannot be saved.
fn check_new_file(files: &FileSystem, path: &Path) -> Result<(), Error> {
    let refusal =
        |path: &Path, message: &str| Err(Error::in_file(path, Cause::Unwritable(message.to_owned())));
    if files.has_content(path) {
        return refusal(path, "this file exists already, and `gen` never overwrites");
    }
    match path.parent() {
        Some(folder) if !files.is_folder(&Path::new(".").join(folder)) => {
            refusal(folder, "there is no such folder to write to")
        }
        _ => Ok(()),
    }
}
