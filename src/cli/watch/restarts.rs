//! Starts a live server again only when its source code or the config has changed. What it writes itself,
//! such as a cache, then restarts nothing.

use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
};

use crate::{
    cli::{arguments::Inputs, run::Run},
    config::Paths,
    document::Error,
    live::Capture,
    load::{Loaded, Store},
};

#[derive(Default)]
pub(super) struct Restarts {
    /// By the server's label, with a digest of the files that it was started from.
    captures: HashMap<String, (u64, Result<Capture, Error>)>,
    /// Those of the live servers, and of the snapshots that are read.
    pub(super) sources: Vec<Paths>,
}

impl Restarts {
    pub(super) fn read(&mut self, run: &Run<'_>, inputs: &Inputs) -> Result<Loaded, Error> {
        let servers = inputs.servers.named(&run.config)?;
        let mut loaded = if inputs.has_files() {
            run.read(&inputs.paths, &inputs.reading, Store::Disk)
        } else {
            Loaded::default()
        };
        let of_snapshots =
            loaded.servers.iter().map(|server| inputs.reading.sources(run.config.server_of(&server.source)));
        self.sources = of_snapshots.collect::<Result<_, _>>()?;
        for server in &servers {
            let sources = inputs.reading.sources(Some(server))?;
            if sources.is_empty() {
                return Err(server.error("there is nothing to watch; name its source code with `sources` in the config, or with `--sources`"));
            }
            let mut hasher = DefaultHasher::new();
            sources.sources().0.iter().chain(&run.config_file).for_each(|file| stamp(file, &mut hasher));
            let (label, digest) = (server.label(), hasher.finish());
            if self.captures.get(&label).is_none_or(|(known, _)| *known != digest) {
                self.captures.insert(label.clone(), (digest, run.capture(server)));
            }
            let capture = self.captures[&label].1.as_ref().map_err(Error::clone);
            loaded.keep(capture.and_then(|capture| run.read_capture(server, capture, &inputs.reading)));
            self.sources.push(sources);
        }
        Ok(loaded)
    }

    pub(super) fn files(&self) -> Vec<PathBuf> {
        self.sources.iter().flat_map(|sources| sources.sources().0).collect()
    }
}

/// Adds what changes when the file is saved.
pub(super) fn stamp(file: &Path, hasher: &mut DefaultHasher) {
    (file, file.metadata().and_then(|found| Ok((found.len(), found.modified()?))).ok()).hash(hasher);
}
