//! The `fix` command.

use std::{
    collections::BTreeSet,
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    rc::Rc,
};

use super::{
    Exit,
    arguments::{self, Format, Reading},
    output::{Destination, Output, write_file},
    run::Run,
};
use crate::{
    document::{Error, Source},
    fix::{self, BOILERPLATE, Changes, Choice, Fixed},
    load::{self, STANDARD_INPUT, Store, Texts, resolve},
    model::{Format as ServerFormat, Server, Severity},
    report::{FixRun, json, patch, text},
    text::display::{code, listed},
};

const CHANGED_MEANWHILE: &str = "it changed while it was being fixed";

pub(super) fn fix(mut run: Run<'_>, arguments: &arguments::Fix) -> Result<Exit, Error> {
    run.set_token_budget(run.config.gate.max_tokens);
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
    let snapshots: Vec<Server> = loaded.servers.extract_if(.., |server| server.is_captured).collect();
    for snapshot in &snapshots {
        let refusal = refusal(&run, snapshot);
        // One that only came along with other files does not fail the run.
        if loaded.servers.is_empty() || arguments.inputs.paths.iter().any(|path| *path == *snapshot.source) {
            run.output.fail(&refusal);
            loaded.errors.push(refusal);
        } else {
            run.output.complain(Severity::Warning, &refusal);
        }
    }
    let choice = Choice { allows_unsafe: arguments.allows_unsafe, rules: &arguments.only };
    let (mut changes, mut errors) = (Changes::default(), loaded.errors.clone());
    let mut servers: Vec<Fixed> = Vec::new();
    for server in &loaded.servers {
        let reload = |texts: &Texts| reload(&run, server, &arguments.inputs.reading, texts);
        match fix::fix(&run.linter, &reload, &choice, &mut changes) {
            Ok(fixed) => servers.push(fixed),
            Err(error) => errors.push(error),
        }
    }
    let piped =
        loaded.servers.iter().find(|server| server.source == STANDARD_INPUT).filter(|_| !arguments.diff);
    if let Some(server) = piped {
        run.output.plain(|out| out.write_all(text_of(server, &changes.texts).as_bytes()))?;
    }
    for (path, Source { name, text: original, .. }) in
        changes.originals.iter().filter(|(_, source)| source.name != STANDARD_INPUT && !arguments.diff)
    {
        if let Err(error) = replace(path, original, &changes.texts[path]) {
            errors.push(Error::in_file(name, format!("left as it is: {error}")));
        }
    }
    errors[loaded.errors.len()..].iter().for_each(|error| run.output.complain(Severity::Error, error));
    // What stands in a file that was not written is not fixed.
    let is_written =
        |fixed: &Fixed| fixed.applied.iter().all(|note| errors.iter().all(|error| error.file != note.file));
    servers.retain(is_written);
    let result = FixRun { servers, changes: &changes, errors: &errors, is_preview: arguments.diff };
    // Standard output may be taken by the fixed text, or by the patch.
    let has_patch = arguments.diff && matches!(arguments.format, Format::Text);
    if has_patch {
        run.output.styled(|out| patch::write(out, &result))?;
    }
    let aside = Output { to: Destination::StandardError, color: run.output.color };
    let output = if has_patch || piped.is_some() { &aside } else { run.output };
    match arguments.format {
        Format::Text => output.styled(|out| text::fix::write(out, &result, run.detail))?,
        Format::Json => output.plain(|out| json::fix(out, &result))?,
    }
    Ok(Exit::of(&errors, true))
}

fn refusal(run: &Run<'_>, snapshot: &Server) -> Error {
    let files: BTreeSet<&str> =
        snapshot.origins.by_node.values().map(|spot| spot.source.name.as_str()).collect();
    let source = match run.config.server_of(&snapshot.source) {
        _ if !files.is_empty() => listed(files.into_iter().map(code)),
        Some(server) => format!("the source code of {}", code(&server.endpoint.label())),
        None => "the server's source code".to_owned(),
    };
    Error::in_file(
        &snapshot.source,
        format!("this is a snapshot, so a fix here would be lost; edit {source}, and run `toolvet snapshot`"),
    )
}

fn text_of<'t>(piped: &'t Server, texts: &'t Texts) -> &'t str {
    texts.get(&resolve(Path::new(STANDARD_INPUT))).map_or(&piped.tree.sources()[0].text, |text| text)
}

fn reload(run: &Run<'_>, server: &Server, reading: &Reading, texts: &Texts) -> Result<Server, Error> {
    if server.source == STANDARD_INPUT {
        let options = load::Options { root: reading.root.clone(), ..load::Options::default() };
        let again = load::load_source(Source::new(STANDARD_INPUT, text_of(server, texts)), None, &options)?;
        return Ok(Server { name: server.name.clone(), ..again });
    }
    let count = if server.format == ServerFormat::OpenApi { 1 } else { usize::MAX };
    let files: Vec<PathBuf> =
        server.tree.sources().iter().take(count).map(|source| PathBuf::from(&source.name)).collect();
    let mut loaded = run.read_named(&files, reading, Store::Edited(Rc::new(texts.clone())));
    match (loaded.errors.pop(), loaded.servers.pop()) {
        (None, Some(server)) => Ok(server),
        (error, _) => Err(error.unwrap_or_else(|| Error::in_file(&server.source, CHANGED_MEANWHILE))),
    }
}

/// Writes the new text in the file's own encoding, unless the file no longer holds the original.
fn replace(path: &Path, original: &str, new: &str) -> io::Result<()> {
    let start = fs::read(path)?;
    let (encoding, mark) = encoding_rs::Encoding::for_bom(&start).unwrap_or((encoding_rs::UTF_8, 0));
    let encode = |text: &str| -> Vec<u8> {
        let unit = if encoding == encoding_rs::UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
        let body = if encoding == encoding_rs::UTF_8 {
            text.into()
        } else {
            text.encode_utf16().flat_map(unit).collect::<Vec<u8>>()
        };
        [&start[..mark], &body].concat()
    };
    write_file(path, |out| {
        out.write_all(&encode(new))?;
        // As late as can be: the new file takes the old one's place once this returns.
        if fs::read(path)? == encode(original) { Ok(()) } else { Err(io::Error::other(CHANGED_MEANWHILE)) }
    })
}
