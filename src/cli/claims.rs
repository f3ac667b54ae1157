//! Tracks the files that a command will write, so that none overwrites an input or another result.

use std::path::Path;

use super::output::Destination;
use crate::{
    document::{Cause, Error},
    files::resolve,
    load::Loaded,
};

/// Each destination, by its canonical path, with the flag that named it.
#[derive(Default)]
pub(super) struct Claims(Vec<(&'static str, Destination)>);

impl Claims {
    pub(super) fn add(&mut self, flag: &'static str, to: &Destination) -> Result<(), Error> {
        let claimed = match to {
            // Any number of results may go to a device or a pipe, such as `/dev/null`.
            Destination::File(path) if path.exists() && !path.is_file() => return Ok(()),
            Destination::File(path) => Destination::File(resolve(path)),
            stream => stream.clone(),
        };
        match self.0.iter().find(|(_, taken)| *taken == claimed) {
            Some(("--output", Destination::StandardOutput)) => {
                Err(Error::usage(flag, "the result of `--format` already goes to standard output"))
            }
            Some((other, _)) => Err(Error::new(
                to.id(),
                Cause::Usage(format!("`{other}` and `{flag}` would both write here")),
            )),
            None => {
                self.0.push((flag, claimed));
                Ok(())
            }
        }
    }

    /// Fails if a result would go to the file, which the command writes in another way.
    pub(super) fn check_unclaimed(&self, flag: &'static str, file: &Path) -> Result<(), Error> {
        Self(self.0.clone()).add(flag, &Destination::File(file.to_owned()))
    }

    /// Fails if one of these files would be overwritten.
    pub(super) fn protect<'p>(&self, files: impl IntoIterator<Item = &'p Path>) -> Result<(), Error> {
        let replaces_a_file =
            self.0.iter().any(|(_, to)| matches!(to, Destination::File(path) if path.exists()));
        if !replaces_a_file {
            return Ok(());
        }
        for file in files {
            let Ok(canonical) = file.canonicalize().map(Destination::File) else { continue };
            if let Some((flag, _)) = self.0.iter().find(|(_, to)| *to == canonical) {
                let message = format!("this file is an input, so `{flag}` may not overwrite it");
                return Err(Error::in_file(file, Cause::Usage(message)));
            }
        }
        Ok(())
    }

    /// Protects the tool files, the source code that findings point at, and the snapshots of live servers.
    pub(super) fn protect_inputs(&self, loaded: &Loaded) -> Result<(), Error> {
        let origins = loaded.servers.iter().flat_map(|server| server.origins.by_node.values());
        let code = origins.filter_map(|origin| origin.source.id.path());
        let live_files = loaded.servers.iter().flat_map(|server| &server.live_files);
        let snapshots = live_files.filter_map(|live_files| live_files.snapshot_id.path());
        let unchosen = loaded.unchosen_files.iter().map(|file| file.as_path());
        self.protect(loaded.files().chain(unchosen).chain(code).chain(snapshots))
    }
}
