//! The commands `simulate` and `gen`.

use std::path::Path;

use super::{Exit, arguments, models, output::Destination, run::Run};
use crate::{
    document::{Error, Source},
    load::{Loaded, STANDARD_INPUT},
    model::Severity,
    provider::Model,
    report::{Detail, SimulationRun, TrialFormat, drafts, json},
    simulate::{Offer, Trial, cases::Cases, drafts::Plan},
    text::display::counted,
};

pub(super) fn simulate(run: &Run<'_>, arguments: &arguments::Simulate) -> Result<Exit, Error> {
    let models = arguments.models.all(run)?;
    let source = open_cases(run, &arguments.cases)?;
    let loaded = run.load(&arguments.inputs)?;
    let Some(offer) = whole_offer(&loaded)? else {
        if matches!(arguments.format, TrialFormat::Json) {
            run.output.plain(|out| json::failed_simulation(out, &loaded.errors))?;
        }
        return Ok(Exit::of(&loaded.errors, false));
    };
    let cases = Cases::read(source, &offer)?;
    let repeats = usize::from(arguments.repeat);
    let trials = models.iter().map(Option::as_ref).map(|model| {
        let trial =
            |on_answer: &(dyn Fn() + Sync)| Trial::run(model, &offer, &cases.list, repeats, on_answer);
        model.map_or_else(|| trial(&|| ()), |model| run.asking(model, cases.list.len() * repeats, trial))
    });
    let trials: Vec<Trial<'_>> = trials.collect();
    let failures = |trial: &Trial<'_>| {
        let failure = |(cause, count): (&str, usize)| {
            models::failure(&trial.label(), &format!("{cause}. {} had no answer", counted(count, "request")))
        };
        trial.failures().into_iter().map(failure).collect::<Vec<Error>>()
    };
    let errors: Vec<Error> = trials.iter().flat_map(failures).collect();
    errors.iter().for_each(|error| run.output.fail(error));
    let result = SimulationRun {
        passed: errors.is_empty() && !trials.iter().any(|trial| trial.misses(arguments.min_accuracy)),
        cases: &cases,
        uncovered: cases.uncovered(&offer),
        trials,
        min_accuracy: arguments.min_accuracy,
        errors: &errors,
    };
    match arguments.format {
        TrialFormat::Text => run.output.styled(|out| result.render(TrialFormat::Text, out, run.detail))?,
        format => run.output.plain(|out| result.render(format, out, run.detail))?,
    }
    Ok(Exit::of(&errors, result.passed))
}

pub(super) fn open_cases(run: &Run<'_>, path: &Path) -> Result<Source, Error> {
    run.claims.spare([path].into_iter())?;
    if path.as_os_str() == "-" {
        Source::read(STANDARD_INPUT, std::io::stdin().lock(), 0)
    } else {
        Source::open(path)
    }
}

/// `None` if an input could not be read, since a pick among fewer tools would prove nothing.
fn whole_offer(loaded: &Loaded) -> Result<Option<Offer<'_>>, Error> {
    match (Offer::new(&loaded.servers)?, loaded.servers.first()) {
        _ if !loaded.errors.is_empty() => Ok(None),
        (offer, Some(server)) if offer.tools.is_empty() => {
            Err(Error::in_file(&server.source, "there are no tools to choose from"))
        }
        (offer, _) => Ok(Some(offer)),
    }
}

pub(super) fn generate(run: &Run<'_>, arguments: &arguments::Generate) -> Result<Exit, Error> {
    let model = arguments.models.one(run)?;
    let file = if let Destination::File(path) = &run.output.to { Some(path) } else { None };
    if let Some(path) =
        file.filter(|path| path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0))
    {
        return Err(Error::in_file(path.display(), "this file exists already, and `gen` never overwrites"));
    }
    // The requests would be paid for, and lost.
    if let Some(folder) =
        file.and_then(|path| path.parent()).filter(|folder| !Path::new(".").join(folder).is_dir())
    {
        return Err(Error::in_file(folder.display(), "there is no such folder to write to"));
    }
    let loaded = run.load(&arguments.inputs)?;
    let Some(offer) = whole_offer(&loaded)? else { return Ok(Exit::of(&loaded.errors, false)) };
    let plan = Plan::new(&loaded.servers, &offer);
    let ask = |model: &Model| {
        run.asking(model, plan.requests(), |on_answer| plan.ask(model, arguments.queries.into(), on_answer))
    };
    let drafted = model.as_ref().map_or_else(|| plan.skeleton(), ask);
    let label = model.as_ref().map(Model::label);
    let errors: Vec<Error> =
        label.iter().zip(&drafted.failure).map(|(label, cause)| models::failure(label, cause)).collect();
    errors.iter().for_each(|error| run.output.fail(error));
    if !errors.is_empty() && !drafted.has_queries() {
        return Ok(Exit::Incomplete);
    }
    let is_json = arguments
        .format
        .map_or(file.is_some_and(|path| path.extension().is_some_and(|kind| kind == "json")), |format| {
            matches!(format, arguments::CasesFormat::Json)
        });
    run.output.plain(|out| {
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
        run.output.complain(Severity::Warning, &warning);
    }
    if let Some(path) = file.filter(|_| run.detail != Detail::Quiet) {
        run.output.complain(
            Severity::Info,
            &format!("wrote {} to {}", counted(drafted.cases.len(), "case"), path.display()),
        );
    }
    Ok(Exit::of(&errors, true))
}
