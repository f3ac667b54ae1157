//! `init` without a live server: a config for the tool files and the source code in this folder, or for a sample if there are none.

use std::collections::BTreeSet;

use super::{
    client,
    new_files::{CONFIG_TEMPLATE, check_free, create, quoted},
};
use crate::{
    cli::{exit::Exit, output::Output},
    config::FILE_NAME,
    document::Error,
    files::FileSystem,
    load::{self, Input},
    model::{Server, Severity},
    text::display::{counted, listed, printable},
};

const SAMPLE: &str = include_str!("sample.json.in");
const SAMPLE_NAMES: [&str; 2] = ["tools.json", "sample-tools.json"];
/// With more files than this, the config names their folders.
const MAX_LISTED: usize = 12;

const NEXT_STEPS: &str = "
Next:
  toolvet lint         see the findings and the score
  toolvet show         see the tools as toolvet reads them
  toolvet watch        lint again on every save";
const WITH_FINDINGS: &str = "
To fail only on new findings, run `toolvet lint --write-baseline toolvet-baseline.json`,
and set `baseline` in the config.";
const WITH_SAMPLE: &str = "
If your server is written in a language or a framework that toolvet does not read, delete both files
and run `toolvet init -- COMMAND`, such as `toolvet init -- go run .`.";

pub(super) fn init(files: &FileSystem, output: &Output) -> Result<Exit, Error> {
    let options = load::Options { files: files.clone(), ..load::Options::default() };
    let loaded = load::load_all(&[Input::Path(".".into())], &options);
    // The search reports an error on a folder that has no tool files. `init` expects that case, so it keeps
    // only the errors about files.
    let is_about_file = |error: &&Error| error.source.path().is_some_and(|path| files.is_file(path));
    let broken: Vec<&Error> = loaded.errors.iter().filter(is_about_file).collect();
    loaded.unchecked(false).iter().for_each(|notice| output.tell(notice.severity, notice));
    broken.iter().for_each(|error| output.tell(Severity::Warning, error));

    let inputs =
        loaded.servers.iter().map(input_of).chain(broken.iter().map(|error| error.source.to_string()));
    let mut names: BTreeSet<String> =
        inputs.map(|name| name.replace(std::path::MAIN_SEPARATOR, "/")).collect();
    // With `.` as an input, the other entries would add nothing.
    if names.contains(".") {
        names.retain(|name| name == ".");
    }
    // Write no sample, because `init --mcp-config` would then refuse to overwrite the sample's config.
    if names.is_empty()
        && let Some(offer) = client::offer(files, "init")
    {
        output.plain(|out| writeln!(out, "Found no tools, and wrote nothing.\n{offer}"))?;
        return Ok(Exit::Passed);
    }
    let (found, last_step) = if names.is_empty() {
        let free_name = SAMPLE_NAMES.into_iter().find(|name| check_free(files, name).is_ok());
        let name = free_name.unwrap_or(SAMPLE_NAMES[0]);
        create(files, name, SAMPLE)?;
        names.insert(name.to_owned());
        (format!("Found no tools, so wrote {name}: a sample with a few faults to try."), WITH_SAMPLE)
    } else {
        let tools = counted(loaded.servers.iter().map(|server| server.tools.len()).sum(), "tool");
        let servers = loaded.servers.iter().map(|server| &server.id);
        let found_in: BTreeSet<String> =
            servers.chain(broken.iter().map(|error| &error.source)).map(ToString::to_string).collect();
        (format!("Found {tools} in {}.", printable(&listed(found_in))), WITH_FINDINGS)
    };
    let inputs = format!(
        "# What toolvet reads when it is given no input: files, folders or globs.\nfiles = {}",
        files_value(names)
    );
    create(files, FILE_NAME, &CONFIG_TEMPLATE.replace("INPUTS", &inputs))?;
    let offer = client::offer(files, "lint").map(|offer| format!("\n\n{offer}")).unwrap_or_default();
    output.plain(|out| writeln!(out, "{found}\nWrote {FILE_NAME}.\n{NEXT_STEPS}\n{last_step}{offer}"))?;
    Ok(Exit::Passed)
}

/// For source code this is the whole package, so that tools in files that are added later are read too.
fn input_of(server: &Server) -> String {
    match &server.code {
        Some(code) if code.folder.starts_with("..") => ".".to_owned(),
        Some(code) => code.folder.display().to_string(),
        None => server.id.to_string(),
    }
}

/// The value of the `files` key. While the list is too long, its deepest entries are replaced by their folders.
fn files_value(mut files: BTreeSet<String>) -> String {
    while files.len() > MAX_LISTED {
        let deepest = files.iter().map(|file| file.matches('/').count()).max().unwrap_or_default();
        let shorten = |file: &String| match file.rsplit_once('/') {
            _ if file.matches('/').count() < deepest => file.clone(),
            folder => folder.map_or(".", |(folder, _)| folder).to_owned(),
        };
        files = files.iter().map(shorten).collect();
    }
    let quoted: Vec<String> = files.iter().map(|file| quoted(&globset::escape(file))).collect();
    match &quoted[..] {
        [only] => format!("[{only}]"),
        _ => format!("[\n  {},\n]", quoted.join(",\n  ")),
    }
}
