//! The `probe` command, once or as a monitor.

use std::{
    fs::{File, OpenOptions},
    io::{self, Write},
    path::Path,
    thread,
    time::{Instant, SystemTime},
};

use super::{Exit, arguments, output::Destination, run::Run};
use crate::{
    config::LiveServer,
    document::Error,
    probe::{self, Call, Plan, Probed, Status},
    report::{ProbeRun, TrialFormat, json, text},
};

const ITERATIONS: usize = 20;

pub(super) fn probe(mut run: Run<'_>, arguments: &arguments::Probe) -> Result<Exit, Error> {
    let servers = arguments.servers.named_or_all(&run.config)?;
    let plan = plan(arguments, &servers)?;
    let is_monitor = arguments.interval.is_some() || arguments.count.is_some();
    if is_monitor && !matches!(arguments.format, TrialFormat::Text | TrialFormat::Json) {
        return Err(Error::in_file("--format", "a monitor writes `text` or `json`"));
    }
    arguments.log.iter().try_for_each(|path| run.claims.add("--log", &Destination::File(path.clone())))?;
    let snapshots = run.config.snapshots();
    run.claims.spare(run.config_file.iter().chain(&snapshots).map(|path| path.as_path()))?;
    // A log that cannot be written shows before the first round.
    arguments.log.iter().try_for_each(|path| append(path, ""))?;
    let (mut worst, mut rounds_left) = (Exit::Passed, arguments.count.or((!is_monitor).then_some(1)));
    loop {
        let (start, time) =
            (Instant::now(), humantime::format_rfc3339_seconds(SystemTime::now()).to_string());
        let (probed, errors) = round(&run, &servers, &plan);
        let exit = Exit::of(&errors, probed.iter().all(|server| server.count(Status::Fail) == 0));
        if exit == Exit::CouldNotRun || !is_monitor {
            errors.iter().for_each(|error| run.output.fail(error));
        }
        let result =
            ProbeRun { time: &time, servers: &probed, errors: &errors, passed: exit == Exit::Passed };
        let line = json::line(|out| json::probe(out, &result));
        arguments.log.iter().try_for_each(|path| append(path, &line))?;
        match (arguments.format, is_monitor) {
            (TrialFormat::Text, true) => {
                run.output.styled(|out| text::probe::round(out, &result, run.detail))?
            }
            (_, true) => run.output.plain(|out| out.write_all(line.as_bytes()))?,
            (TrialFormat::Text, _) => {
                run.output.styled(|out| result.render(TrialFormat::Text, out, run.detail))?
            }
            (format, _) => run.output.plain(|out| result.render(format, out, run.detail))?,
        }
        worst = worst.worse(exit);
        rounds_left = rounds_left.map(|rounds| rounds - 1);
        if rounds_left == Some(0) || exit == Exit::CouldNotRun || run.output.is_unread() {
            return Ok(worst);
        }
        thread::sleep(arguments.interval.unwrap_or_default().saturating_sub(start.elapsed()));
    }
}

fn plan(arguments: &arguments::Probe, servers: &[LiveServer]) -> Result<Plan, Error> {
    if arguments.tool.is_some() && servers.len() > 1 {
        return Err(Error::in_file("--tool", "it calls a tool of one server; choose one with `--server`"));
    }
    // The error does not repeat the text, which may hold a secret.
    let parse = |text: &String| match serde_json::from_str::<serde_json::Value>(text) {
        Ok(object) if object.is_object() => Ok(object),
        Ok(_) => Err(Error::in_file("--args", "give a JSON object, such as `{\"title\": \"Dune\"}`")),
        Err(error) => Err(Error::in_file("--args", format!("invalid JSON: {error}"))),
    };
    let given = arguments.arguments.as_ref().map(parse).transpose()?;
    Ok(Plan {
        iterations: arguments.iterations.map_or(ITERATIONS, |count| count as usize),
        warmup: arguments.warmup as usize,
        call: arguments.tool.clone().map(|tool| Call {
            tool,
            arguments: given,
            is_repeated: arguments.iterations.is_some(),
        }),
    })
}

fn round(run: &Run<'_>, servers: &[LiveServer], plan: &Plan) -> (Vec<Probed>, Vec<Error>) {
    let mut errors: Vec<Error> = Vec::new();
    let probe = |server: &LiveServer| {
        let (probed, failure) =
            run.waiting_for(server, || probe::probe(&server.label(), &run.endpoint(server), plan));
        errors.extend(failure.map(|failure| failure.at(server.error(""))));
        probed
    };
    (servers.iter().map(probe).collect(), errors)
}

/// The file is opened for each line, so that it can be rotated.
fn append(path: &Path, line: &str) -> Result<(), Error> {
    let written = OpenOptions::new()
        .create(true)
        .append(true)
        .open(path)
        .and_then(|mut file: File| file.write_all(line.as_bytes()));
    written.map_err(|error: io::Error| Error::in_file(path.display(), format!("cannot be written: {error}")))
}
