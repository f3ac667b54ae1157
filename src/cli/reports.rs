//! Sends the result of `lint` or `diff` wherever it was asked for.

use std::{env, path::PathBuf};

use clap::{Args, ValueEnum};

use super::{
    output::{Destination, Output},
    run::Run,
};
use crate::{
    document::Error,
    model::Severity,
    report::{Detail, Render},
    text::display::code,
};

#[derive(Args)]
pub(super) struct Reports<F: ValueEnum + Copy + Send + Sync + 'static> {
    /// The form of the result
    #[arg(long, default_value = "text")]
    format: F,
    /// Also write the result to a file, such as sarif=toolvet.sarif; repeat it for more
    #[arg(long, value_name = "FORMAT=PATH", value_parser = request::<F>)]
    report: Vec<(F, PathBuf)>,
    /// For a pipeline: the same gate, without colour; in GitHub Actions, with annotations and a summary
    #[arg(long)]
    pub(super) ci: bool,
}

pub(super) fn is_in_github_actions() -> bool {
    env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

fn request<F: ValueEnum>(text: &str) -> Result<(F, PathBuf), String> {
    let (name, path) = text
        .split_once('=')
        .filter(|(_, path)| !path.is_empty())
        .ok_or("give a format and a file, as in `sarif=toolvet.sarif`")?;
    let format = F::from_str(name, false).map_err(|_| {
        let known: Vec<_> = F::value_variants().iter().filter_map(F::to_possible_value).collect();
        let known: Vec<&str> = known.iter().map(|value| value.get_name()).collect();
        format!("unknown format {}; the choices are {}", code(name), known.join(", "))
    })?;
    Ok((format, path.into()))
}

impl<F: ValueEnum + Copy + PartialEq + Send + Sync + 'static> Reports<F> {
    /// Tells the run which files will be written, so that none replaces an input or another.
    pub(super) fn claim(&self, run: &mut Run<'_>) -> Result<(), Error> {
        self.report.iter().try_for_each(|(_, path)| run.claims.add("--report", &Destination::of(path)))
    }

    /// Writes all that can be written, and returns whether that was all.
    pub(super) fn deliver<R: Render<Format = F>>(&self, run: &Run<'_>, result: &R) -> bool {
        let send = |format: F, to: Destination, detail: Detail| {
            let (output, mut warning) = (Output { to, color: run.output.color }, None);
            match format == R::TEXT {
                true => output.styled(|out| result.render(format, out, detail).map(drop))?,
                false => output.plain(|out| result.render(format, out, detail).map(|left| warning = left))?,
            }
            warning.iter().for_each(|warning| output.complain(Severity::Warning, warning));
            Ok::<(), Error>(())
        };
        let more = self.report.iter().map(|(format, path)| (*format, Destination::of(path)));
        let requests: Vec<(F, Destination)> =
            [(self.format, run.output.to.clone())].into_iter().chain(more).collect();
        let unwritten: Vec<Error> =
            requests.iter().filter_map(|(format, to)| send(*format, to.clone(), run.detail).err()).collect();
        unwritten.iter().for_each(|error| run.output.complain(Severity::Error, error));
        if self.ci && is_in_github_actions() {
            // The runner reads both streams, so annotations stay out of a result that a program may parse.
            let annotations = match requests.iter().find(|(_, to)| *to == Destination::StandardOutput) {
                Some((format, _)) if *format == R::GITHUB => None,
                Some((format, _)) if *format != R::TEXT => Some(Destination::StandardError),
                _ => Some(Destination::StandardOutput),
            };
            let summary = env::var_os("GITHUB_STEP_SUMMARY").filter(|file| !file.is_empty());
            let outcomes = [
                annotations.map(|to| send(R::GITHUB, to, run.detail)),
                summary.map(|file| send(R::MARKDOWN, Destination::EndOf(file.into()), Detail::Normal)),
            ];
            // Nobody named these, so they do not move the exit code.
            for error in outcomes.into_iter().flatten().filter_map(Result::err) {
                run.output.complain(Severity::Warning, &error);
            }
        }
        unwritten.is_empty()
    }
}
