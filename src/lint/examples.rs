//! Runs a rule on the examples in its file.

use std::path::PathBuf;

use super::Linter;
use crate::{
    config::{RuleSetting, Settings},
    document::{Error, Source, SourceId},
    files::{FileSystem, UnsavedTexts},
    load::{Criterion, Options, Pattern, Select, load_source},
    model::Server,
    origin::Sources,
    rules::{Definition, Example, Neighbours},
};

/// Returns one entry for each of the rule's examples: `None` if it passed, or an error that says how it
/// failed.
pub(crate) fn run(linter: &Linter, rule: &Definition) -> Result<Vec<Option<Error>>, Error> {
    let failure =
        |example: Example| find_failure(linter, rule, &example).map(|cause| example.place.with_cause(cause));
    Ok(rule.examples()?.into_iter().map(failure).collect())
}

fn find_failure(linter: &Linter, rule: &Definition, example: &Example) -> Option<String> {
    let texts = example.neighbour.iter().chain([&example.input]);
    let servers = texts.map(|text| load(text, example));
    let mut servers: Vec<Server> = match servers.collect() {
        Ok(servers) => servers,
        Err(error) => return Some(format!("this example cannot be read: {}", error.message())),
    };
    if let Some(program) = &example.source {
        add_source_code(servers.last_mut()?, program);
    }
    let setting = RuleSetting { options: example.options.clone(), ..RuleSetting::default() };
    let settings = Settings {
        targets: example.targets.clone(),
        rules: [(rule.id.clone(), setting)].into(),
        ..Settings::default()
    };
    let neighbours = Neighbours::new(servers.iter(), |_| true).with_set(servers.iter().collect());
    let report = linter.lint_with(servers.last()?, &neighbours, &settings);
    match (report.findings.iter().find(|finding| finding.rule == rule.id), example.is_valid) {
        (Some(finding), true) => Some(format!("this valid example has a finding: {}", finding.message)),
        (None, false) => Some("this invalid example has no finding".to_owned()),
        _ => None,
    }
}

fn load(text: &str, example: &Example) -> Result<Server, Error> {
    let skipping =
        |name: &String| Pattern::new(Criterion::Skip, name, |cause| example.place.clone().with_cause(cause));
    let patterns = example.skip.iter().map(skipping).collect::<Result<_, _>>()?;
    let select = Select { patterns, converter: example.converter, ..Select::default() };
    let options = Options { select, ..Options::default() };
    let mut server = load_source(Source::new("example", text), &options)?;
    options.select.apply_to(&mut server);
    Ok(server)
}

/// The program exists only in memory, in a folder of its own.
fn add_source_code(snapshot: &mut Server, program: &str) {
    let path = PathBuf::from("/toolvet-example/server.py");
    let mut unsaved = UnsavedTexts::default();
    unsaved.insert(&SourceId::file(&path), program.into());
    let options = Options { files: FileSystem::default().with_unsaved(&unsaved), ..Options::default() };
    let sources = Sources::read(vec![path], &options);
    snapshot.origins = sources.locate(snapshot);
    sources.mark_differences(snapshot);
}
