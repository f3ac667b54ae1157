//! Loads a server with edited texts, and writes those to their files.

use std::{
    fs, io,
    path::{Path, PathBuf},
    rc::Rc,
};

use super::{arguments::Reading, output::write_file, run::Run};
use crate::{
    document::{Error, Source},
    fix::Changes,
    load::{self, Store, Texts, is_no_file, resolve},
    model::{Format, Server},
};

const CHANGED_MEANWHILE: &str = "it changed while it was being fixed";

pub(super) fn text_of<'t>(piped: &'t Server, texts: &'t Texts) -> &'t str {
    texts.get(&resolve(Path::new(&piped.source))).map_or(&piped.tree.sources()[0].text, |text| text)
}

pub(super) fn reload(
    run: &Run<'_>,
    server: &Server,
    reading: &Reading,
    texts: &Texts,
) -> Result<Server, Error> {
    if is_no_file(&server.source) {
        let options = load::Options { root: reading.root.clone(), ..load::Options::default() };
        let again = load::load_source(Source::new(&server.source, text_of(server, texts)), None, &options)?;
        return Ok(Server { name: server.name.clone(), ..again });
    }
    let count = if server.format == Format::OpenApi { 1 } else { usize::MAX };
    let files: Vec<PathBuf> =
        server.tree.sources().iter().take(count).map(|source| PathBuf::from(&source.name)).collect();
    let mut loaded = run.read_named(&files, reading, Store::Edited(Rc::new(texts.clone())));
    match (loaded.errors.pop(), loaded.servers.pop()) {
        (None, Some(server)) => Ok(server),
        (error, _) => Err(error.unwrap_or_else(|| Error::in_file(&server.source, CHANGED_MEANWHILE))),
    }
}

/// Returns an error for each file that could not be written.
pub(super) fn save(changes: &Changes) -> Vec<Error> {
    let files = changes.originals.iter().filter(|(_, source)| !is_no_file(&source.name));
    let unwritten = files.filter_map(|(path, source)| {
        Some((source, replace(path, &source.text, &changes.texts[path]).err()?))
    });
    unwritten.map(|(source, error)| Error::in_file(&source.name, format!("left as it is: {error}"))).collect()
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
