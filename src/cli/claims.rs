//! Keeps what a run writes from replacing an input, or another of its results.

use std::path::Path;

use super::output::Destination;
use crate::{document::Error, load::resolve};

/// Each destination, by its canonical path, with the flag that named it.
#[derive(Default)]
pub(super) struct Claims(Vec<(&'static str, Destination)>);

impl Claims {
    pub(super) fn add(&mut self, flag: &'static str, to: &Destination) -> Result<(), Error> {
        let claimed = match to {
            // A device or a pipe takes any number of results.
            Destination::File(path) if path.exists() && !path.is_file() => return Ok(()),
            Destination::File(path) => Destination::File(resolve(path)),
            stream => stream.clone(),
        };
        match self.0.iter().find(|(_, taken)| *taken == claimed) {
            Some(("--output", Destination::StandardOutput)) => {
                Err(Error::in_file(flag, "the result of `--format` already goes to standard output"))
            }
            Some((other, _)) => {
                Err(Error::in_file(to, format!("`{other}` and `{flag}` would both write here")))
            }
            None => {
                self.0.push((flag, claimed));
                Ok(())
            }
        }
    }

    pub(super) fn spare<'p>(&self, inputs: impl Iterator<Item = &'p Path>) -> Result<(), Error> {
        if !self.0.iter().any(|(_, to)| matches!(to, Destination::File(path) if path.exists())) {
            return Ok(());
        }
        for input in inputs {
            let file = input.canonicalize().ok().map(Destination::File);
            if let Some((flag, _)) = self.0.iter().find(|(_, to)| Some(to) == file.as_ref()) {
                let cause = format!("this file is an input, so `{flag}` may not overwrite it");
                return Err(Error::in_file(input.display(), cause));
            }
        }
        Ok(())
    }
}
